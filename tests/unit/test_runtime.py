"""Fetching Python for the browser."""

import json
from pathlib import Path

import pytest
from harness import free_port

from explorer_app.cli import main
from explorer_app.delivery import runtime
from explorer_app.delivery.writing import MANIFEST, write_site


@pytest.fixture
def offline(tmp_path, monkeypatch):
    """An empty cache of downloads, and a registry on this machine that does not answer."""
    monkeypatch.setattr(runtime, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setenv("npm_config_registry", f"http://127.0.0.1:{free_port()}/")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))


def test_live_fails_without_the_runtime_and_the_earlier_export_stays(tmp_path, offline, capsys):
    write_site(tmp_path / "site", {"index.html": b"earlier"}, force=False)
    assert main(["export", str(tmp_path / "site"), "--live"]) == 1
    assert "Pyodide 314.0.8 could not be fetched: npm said" in capsys.readouterr().err
    assert (tmp_path / "site/index.html").read_bytes() == b"earlier"


def test_by_default_the_site_is_written_and_what_it_lacks_is_said(tmp_path, exports, offline, capsys):
    assert main(["export", str(tmp_path / "site")]) == 0
    assert "no formula box" in capsys.readouterr().err
    written, with_python = (
        any(name.endswith(".wasm") for name in json.loads((folder / MANIFEST).read_text()))
        for folder in (tmp_path / "site", exports / "course/week 3")
    )
    assert (written, with_python) == (False, True)


def test_a_tampered_download_is_refused_and_not_kept(tmp_path, offline, monkeypatch):
    monkeypatch.setattr(runtime, "_fetch", lambda download, folder: Path(folder, download.file).write_text("tampered"))
    with pytest.raises(ValueError, match="expected SHA-256"):
        runtime.runtime_for(live=True, views={})
    assert list((tmp_path / "cache/runtime").iterdir()) == []


def test_it_is_fetched_with_no_node_on_the_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(runtime, "cache_folder", lambda: tmp_path)
    assert any(name.endswith("pyodide.asm.wasm") for name in runtime.runtime_for(live=True, views={}).files)
