"""What a browser's worker (web/hosts/worker/) calls.

A request is three texts: the view's module and class, the run's name, and its values as JSON.
"""

import base64
import json
import pickle
import pkgutil
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any, Protocol

from ..components.run import Run, Values
from ..components.view import View
from .answers import answers, checked, failure
from .rows import missing_rows, remember, steps_reusing_rows


class SecondWorker(Protocol):
    """Another worker of the same page, which answers with `second_half`."""

    def start(self, keys: str) -> None: ...

    def take(self) -> str | None:
        """Its next result, if that has come."""


def answer(origin: str, name: str, values: str, second: SecondWorker | None = None) -> Iterator[str]:
    try:
        run, settings = _checked(origin, name, values)
        aids = {"partner": partial(_results_from, second)} if second and is_divisible(origin, name) else {}
        yield from map(json.dumps, answers(run, settings, steps_reusing_rows(run, settings, **aids)))
    except Exception as error:
        yield json.dumps(failure(error))


def is_divisible(origin: str, name: str) -> bool:
    return any(run.name == name and run.rows and run.rows.second_half for run in _view_from(origin).runs)


def second_half(origin: str, name: str, values: str, keys: str) -> Iterator[str]:
    try:
        run, settings = _checked(origin, name, values)
        compute = run.rows and run.rows.second_half
        assert compute
        for result in compute(keys.split(), **json.loads(run.request(settings).settings)):
            yield json.dumps({} if result is None else {"result": base64.b64encode(pickle.dumps(result)).decode()})
    except Exception as error:
        yield json.dumps(failure(error))


def _results_from(second: SecondWorker, keys: list[str]) -> Iterator[Any]:
    second.start(" ".join(keys))
    return (result and pickle.loads(base64.b64decode(result)) for result in iter(second.take, ""))


def rehearse(origin: str, name: str, values: str) -> Iterator[None]:
    """Runs as far as the second picture and keeps nothing, so that a real request finds its code and data loaded.

    The first is drawn before any training, and a browser optimises only the code that has run.
    """
    with suppress(Exception):  # a real request will say why
        run, settings = _checked(origin, name, values)
        pictures = 0
        for message in answers(run, settings, run.request(settings).steps()):
            if (pictures := pictures + ("result" in message)) == 2:
                return
            yield


def rows_wanted(origin: str, name: str, values: str) -> str:
    """The keys of the run's rows that are not known yet, as JSON. The export may carry some of them."""
    try:
        return json.dumps(missing_rows(*_checked(origin, name, values)))
    except ValueError:  # the run itself will say why
        return "[]"


def store_row(key: str, row: str) -> None:
    json.loads(row)  # a damaged download fails now, while it can still be tried again
    remember({key: row})


def _checked(origin: str, name: str, values: str) -> tuple[Run, Values]:
    return checked(_view_from(origin), name, json.loads(values))


@cache
def _view_from(origin: str) -> View:
    view: View = pkgutil.resolve_name(origin)()
    return view
