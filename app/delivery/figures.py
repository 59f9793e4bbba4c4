"""An instructor's own figures, from `--figure FILE`."""

import importlib.util
import re
import sys
import traceback
from pathlib import Path

from ..components.view import View


def figures_in(path: Path) -> list[type[View]]:
    """Runs the file, and gives each `View` that it defines."""
    name = "figure_" + re.sub(r"\W", "_", path.stem)
    spec = importlib.util.spec_from_file_location(name, path)
    if not (spec and spec.loader and path.is_file()):
        raise ValueError(f"{path} is not a Python file.")
    if name in sys.modules and sys.modules[name].__file__ != spec.origin:
        raise ValueError(f"{path}: two figures' files have this name. Rename one.")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        defined = (each for each in vars(module).values() if isinstance(each, type) and each.__module__ == name)
        found = [type(each()) for each in defined if issubclass(each, View)]
    except Exception as error:
        lines = [step.lineno for step in traceback.extract_tb(error.__traceback__) if step.filename == spec.origin]
        raise ValueError(f"{path}{f', line {lines[-1]}' if lines else ''}: {type(error).__name__}: {error}") from None
    if not found:
        raise ValueError(f"{path} defines no figure: a class that derives from explorer_app.View.")
    return found
