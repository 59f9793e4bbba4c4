"""Joins ES modules into one script, which needs no request and so works from a file or in a notebook.

It reads the forms that ESLint holds the source to: `import { a, b } from "./x.js"`, and `export` before a declaration.
"""

import posixpath
import re
from collections.abc import Callable, Collection, Iterable
from graphlib import TopologicalSorter

IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.M)
EXPORT = re.compile(r"^export (?=(?:async )?(?:function|class|const) (\w+))", re.M)
COMMENT = re.compile(r"^ *(?://.*|/\*\*(?:(?!\*/)[\s\S])*\*/)\n", re.M)  # those with a line to themselves

Source = Callable[[str], str]  # a module's code by its path


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def needed_by(entries: Iterable[str], source: Source) -> list[str]:
    """Each module after those that it imports."""
    imports: dict[str, list[str]] = {}
    wanted = list(entries)
    for path in wanted:
        if path not in imports:
            imports[path] = [_beside(path, relative) for _, relative in IMPORT.findall(source(path))]
            wanted += imports[path]
    return list(TopologicalSorter(imports).static_order())


def link(entries: Iterable[str], source: Source, without: Collection[str] = ()) -> str:
    """Statements that put each module's exports into an object called `modules`, by its path."""

    def statement(path: str) -> str:
        def binding(found: re.Match[str]) -> str:
            return f'const {found[1].replace(" as ", ": ")} = modules["{_beside(path, found[2])}"];'

        body = IMPORT.sub(binding, COMMENT.sub("", source(path)))
        exports = f"return {{ {', '.join(EXPORT.findall(body))} }};"
        return f'modules["{path}"] ??= (() => {{\n{EXPORT.sub("", body)}{exports}\n}})();\n'

    return "".join(statement(path) for path in needed_by(entries, source) if path not in without)
