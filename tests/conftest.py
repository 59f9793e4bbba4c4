import os
import subprocess

import pytest
from filelock import FileLock
from harness import COMMAND, ROOT
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ["OMP_NUM_THREADS"] = "1"  # on arrays this small, more threads only wait for each other
# Never the user's own cache. Runs in it are keyed by the code, so none goes stale.
os.environ["ACTIVATION_EXPLORER_CACHE"] = str(ROOT / ".pytest_cache/explorer")


def pytest_addoption(parser):
    parser.addoption("--served", action="store_true", help="take the lessons from a server, and export no site")


@pytest.fixture(scope="session")
def exports(tmp_path_factory, worker_id):
    """A folder with one file, fig.html, a site under a sub-path and one without Python, all written by the command."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "exports"  # made once, for all of pytest's workers
    with FileLock(f"{folder}.lock"):
        folder.mkdir(exist_ok=True)
        for target, *options in (["fig.html"], ["course/week 3/"], ["plain/", "--no-live"]):
            if not (folder / target).exists():
                subprocess.run([*COMMAND, "export", target, *options], cwd=folder, check=True, capture_output=True)
    return folder
