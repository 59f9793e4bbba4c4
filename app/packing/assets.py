"""Finds the files that are not Python."""

import base64
import re
from importlib.resources import files
from pathlib import Path

import jinja2

APP = Path(__file__).parent.parent
WEB = APP / "web"
ASSETS = Path(str(files("explorer_app.assets")))
VENDOR = ASSETS / "vendor"  # the browser's libraries, which setup.py fetches

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ASSETS / "templates"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def font(name: str) -> str:
    """As the `src` of a font that a page carries inside itself."""
    return f"url(data:font/woff2;base64,{base64.b64encode((ASSETS / f'fonts/{name}.woff2').read_bytes()).decode()})"


def styles(*names: str) -> str:
    """Without their comments. Later files override earlier ones."""
    return re.sub(r"(?s)/\*.*?\*/", "", "".join(read(ASSETS / f"styles/{name}.css") for name in names))
