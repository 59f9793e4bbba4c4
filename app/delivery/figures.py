"""An instructor's own figures, from `--figure FILE`."""

import ast
import importlib.util
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from ..components.guards import located
from ..components.view import View

IN_BROWSER = {"numpy", "param", "explorer", "explorer_app", *sys.stdlib_module_names}


def figures_in(path: Path) -> list[type[View]]:
    """Runs the file, and gives each `View` that it defines."""
    name = "figure_" + re.sub(r"\W", "_", path.stem)
    spec = importlib.util.spec_from_file_location(name, path)
    if not (spec and spec.loader and path.is_file()):
        raise ValueError(f"{path} is not a Python file.")
    if name in sys.modules and sys.modules[name].__file__ != spec.origin:
        raise ValueError(f"{path}: two figures' files have this name. Rename one.")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    with located(str(spec.origin), str(path)):
        spec.loader.exec_module(module)
        defined = (each for each in vars(module).values() if isinstance(each, type) and each.__module__ == name)
        found = [type(each()) for each in defined if issubclass(each, View)]
    if not found:
        raise ValueError(f"{path} defines no figure: a class that derives from explorer_app.View.")
    return found


def source_for_browser(path: Path) -> bytes:
    """Refused here, where the instructor is, and not later in a student's browser."""
    source = path.read_bytes()
    for line, package in _imports(ast.parse(source)):
        if package not in IN_BROWSER:
            raise ValueError(
                f"{path.name}, line {line}: Python in a browser has no {package}. Use only NumPy, param, explorer "
                "and the standard library, or add --no-live for pages that show what the export computes."
            )
    return source


def _imports(node: ast.AST) -> Iterator[tuple[int, str]]:
    """Except those under an `if` or a `try`, which a browser may well get past."""
    if isinstance(node, ast.Import):
        yield from ((node.lineno, alias.name.partition(".")[0]) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield node.lineno, (node.module or "").partition(".")[0]
    elif not isinstance(node, ast.If | ast.Try):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child)
