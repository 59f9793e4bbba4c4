"""A row of a comparison is reused wherever its own settings are unchanged."""

import json
from collections import OrderedDict
from unittest.mock import Mock

import pytest

from explorer.runs import signal, training
from explorer.runs.experiments import SIGNAL, TRAINING
from explorer_app.computing import batch, rows
from explorer_app.views.registry import figures

SMALL = {
    "training": TRAINING["dying"] | {"data": "disc", "width": 4, "epochs": 3, "seeds": 2},
    "signal": SIGNAL["born_dead"] | {"depth": 3},
}
# A change, and how many rows are then new.
CHANGES = [
    ({"leaky_relu.alpha": 0.2}, 1),
    ({"units": ["tanh", "relu"]}, 1),
    ({"units": ["leaky_relu"]}, 0),
    ({"formula": "abs(z)"}, 1),
    ({"init": "he", "gain": 3}, 0),
    ({"init": "gain", "gain": 2}, 0),
    ({"init": "lecun"}, 2),
    ({"seed": 1}, 2),
    ({"skip": True, "compare": True, "rival": "no_skips"}, 2),
]


def results(steps):
    return [step for step in steps if json.loads(step).keys() != {"progress"}]


@pytest.mark.parametrize("slug", SMALL)
def test_only_changed_rows_are_computed_and_the_steps_are_those_of_a_fresh_run(slug, monkeypatch):
    view = figures()[slug]
    run, start = view.runs[0], view.defaults | SMALL[slug]
    first = list(run.request(run.settings(start)).steps())
    for changes, new in CHANGES:
        monkeypatch.setattr(rows, "_recent", OrderedDict())
        rows.remember_run(run, run.settings(start), first)
        settings = run.settings(start | changes)
        assert len(rows.missing_rows(run, settings)) == new, changes
        assert results(rows.steps_reusing_rows(run, settings)) == results(run.request(settings).steps()), changes
        assert rows.missing_rows(run, settings) == []

    # As a row from another machine would, this one differs from what would be computed here.
    key, row = next(iter(rows.rows_of(run, run.settings(start), first).items()))
    rows.remember({key: json.dumps([part | {"from": "elsewhere"} for part in json.loads(row)])})
    assert "elsewhere" in "".join(rows.steps_reusing_rows(run, run.settings(start | CHANGES[0][0])))


@pytest.mark.parametrize(
    ("slug", "module", "one_row"), [("training", training, "train_seeds"), ("signal", signal, "_pass_through")]
)
def test_a_batch_computes_each_row_once(slug, module, one_row, tmp_path, monkeypatch):
    monkeypatch.setenv("ACTIVATION_EXPLORER_CACHE", str(tmp_path))
    view = figures()[slug]
    run, start = view.runs[0], view.defaults | SMALL[slug]
    # The last joins two that have no row in common.
    compared = [["relu"], ["cos"], ["tanh", "abs"], ["abs", "relu"]]
    requests = [run.request(run.settings(start | {"units": units})) for units in compared]
    fresh = {request: results(request.steps()) for request in requests}
    monkeypatch.setattr(module, one_row, spy := Mock(wraps=getattr(module, one_row)))
    assert {request: results(steps) for request, steps in batch.compute(requests, parallel=False).items()} == fresh
    assert spy.call_count == 4
