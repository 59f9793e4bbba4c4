"""The rows of recent comparisons, so that a row whose settings are unchanged is not computed again.

A row is one network of a comparison. On an exported site, reuse also keeps its numbers as they were.
Training can be chaotic, and a browser does not round as the exporter did.
"""

import json
import threading
from collections import OrderedDict
from collections.abc import Iterator

from ..components.run import Run, Values

KEPT = 64

_recent: OrderedDict[str, str] = OrderedDict()  # JSON by key, the longest unused first
_lock = threading.Lock()


def rows_of(run: Run, settings: Values, steps: list[str]) -> dict[str, str]:
    """A finished run's rows as JSON, by key."""
    rows = run.rows.split([json.loads(step) for step in steps]) if run.rows else []
    return {key: json.dumps(row, separators=(",", ":")) for key, row in zip(keys_of(run, settings), rows, strict=True)}


def missing_rows(run: Run, settings: Values) -> list[str]:
    keys = keys_of(run, settings)
    known = _recall(keys)
    return [key for key in keys if key not in known]


def remember(rows: dict[str, str]) -> None:
    with _lock:
        _recent.update(rows)
        while len(_recent) > KEPT:
            _recent.popitem(last=False)


def remember_run(run: Run, settings: Values, steps: list[str]) -> None:
    if missing_rows(run, settings):
        remember(rows_of(run, settings, steps))


def steps_reusing_rows(run: Run, settings: Values, **aids: object) -> Iterator[str]:
    request = run.request(settings)
    if not run.rows:
        yield from request.steps()
        return
    steps = []
    known = {key: json.loads(row) for key, row in _recall(keys_of(run, settings)).items()}
    for step in request.steps(known=known, **aids):
        steps.append(step)
        yield step
    remember_run(run, settings, steps)


def keys_of(run: Run, settings: Values) -> list[str]:
    return run.rows.keys(**json.loads(run.request(settings).settings)) if run.rows else []


def _recall(keys: list[str]) -> dict[str, str]:
    with _lock:
        known = {key: _recent[key] for key in keys if key in _recent}
        for key in known:
            _recent.move_to_end(key)
    return known
