"""Python for the browser: Pyodide, NumPy and our own code, as the files of a site."""

import hashlib
import inspect
import io
import json
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

from ..components.view import Views
from ..computing.cache import files_of
from ..computing.on_demand import INDEX
from ..packing.assets import VENDOR, WEB
from .archives import bytecode_key, is_for_browser, packed, unzipped
from .figures import source_for_browser
from .licences import runtime_notices

# Compressed, since many hosts compress nothing. Named .gz, they would reach a page inflated from some hosts.
AT_START = ["stdlib.bin", "interpreter.bin", "numpy.bin", "explorer.bin"]
ON_DEMAND = ["stdlib-rest.zip", "numpy-rest.zip"]
# By their name in a site. A browser refuses a module of the wrong type, and stock nginx has no type for .mjs.
LIBRARY_FILES = {
    "pyodide.js": "pyodide/pyodide.mjs",
    "pyodide.asm.mjs.js": "pyodide/pyodide.asm.mjs",
    **{name: f"pyodide/{name}" for name in (*AT_START, *ON_DEMAND) if name != "explorer.bin"},
}


class Runtime(NamedTuple):
    files: dict[str, bytes]  # by their path in a site
    settings: dict[str, Any]  # what a page needs to know
    spare: list[str]  # the paths of files that no view of the site is expected to ask for


def runtime_for(views: Views) -> Runtime:
    files = {name: (VENDOR / path).read_bytes() for name, path in LIBRARY_FILES.items()}
    index = {name: {"size": len(files[name]), "modules": _modules_in(files[name])} for name in ON_DEMAND}
    files["explorer.bin"] = packed(_compiled(python_files(views)) | {INDEX: json.dumps(index).encode()})
    files |= {path.name: path.read_bytes() for path in sorted((WEB / "hosts/worker").glob("*.js"))}
    files |= {f"licences/{name}": text for name, text in runtime_notices().items()}
    # Named by content, so that a browser's cache never mixes two versions.
    folder = f"python-{hashlib.sha256(b''.join(files.values())).hexdigest()[:12]}"
    settings = {
        "worker": f"{folder}/worker.js",
        "sizes": {name: len(files[name]) for name in AT_START},
        "lock": json.loads((VENDOR / "pyodide/pyodide-lock.json").read_bytes()),
    }
    spare = [] if _own_figures(views) else [f"{folder}/{name}" for name in ON_DEMAND]
    return Runtime({f"{folder}/{name}": content for name, content in files.items()}, settings, spare)


def python_files(views: Views) -> dict[str, bytes]:
    """The source of what the worker imports: the mathematics, param, the views, and the instructor's own figures."""
    packages = files_of("param") | files_of("explorer_app")
    code = {name: content for name, content in packages.items() if name.endswith(".py")}
    own = {f"{kind.__module__}.py": source_for_browser(Path(inspect.getfile(kind))) for kind in _own_figures(views)}
    wanted = {name: content for name, content in (files_of("explorer") | code).items() if is_for_browser(name)}
    # A site carries every result of the Models view, so only an instructor's figure can need the reports' code.
    return wanted | own if own else {name: wanted[name] for name in wanted if not name.startswith("explorer/models/")}


def mathematics() -> dict[str, bytes]:
    """`explorer` without the claims. They hold the lessons' solutions, and an export computes those that it shows."""
    return {name: text for name, text in files_of("explorer").items() if not name.startswith("explorer/claims/")}


def _own_figures(views: Views) -> list[type]:
    return [type(view) for view in views.values() if not type(view).__module__.startswith("explorer_app.")]


def _compiled(files: dict[str, bytes]) -> dict[str, bytes]:
    """Bytecode in place of each module that is as it was when the package was built. The browser compiles any other."""
    bytecode = unzipped((VENDOR / "pyodide/bytecode.zip").read_bytes())
    found = ((name, content, bytecode.get(bytecode_key(name, content))) for name, content in files.items())
    return {f"{name}c" if code else name: code or content for name, content, code in found}


def _modules_in(archive: bytes) -> list[str]:
    paths = (name for name in zipfile.ZipFile(io.BytesIO(archive)).namelist() if name.endswith((".py", ".so")))
    return [path.partition(".")[0].removesuffix("/__init__").replace("/", ".") for path in paths]
