"""The server's side of a run: streaming, cancelling and limits."""

import json
import queue
import threading

import pytest

from explorer.runs.descent import paths
from explorer.runs.experiments import SIGNAL, TRAINING
from explorer.runs.request import Request
from explorer.runs.signal import signal
from explorer.runs.training import race
from explorer_app.computing import batch, cache, visitors
from explorer_app.computing.carried import carried_settings
from explorer_app.views import figures

LONG = {**TRAINING["classic"], "units": ["relu"], "epochs": 500, "seeds": 1}


class Page:
    def __init__(self):
        self.inbox, self.left = queue.Queue(), threading.Event()
        self.visitor = visitors.Visitor(figures()["training"], self.inbox.put)

    def ask(self, number, **changes):
        self.visitor.ask({"id": number, "view": "training", "run": "race", "values": LONG | changes}, self.left.is_set)
        return self

    def outcome(self):
        """The message that ends a run, with all of that run's steps: the last may have come just before it."""
        messages = [self.inbox.get(timeout=30)]
        while not {"done", "error"} & messages[-1].keys():
            messages.append(self.inbox.get(timeout=30))
        last = messages[-1]
        return last | {
            "steps": [step for each in messages if each["id"] == last["id"] for step in each.get("steps", [])]
        }

    def leave(self):
        self.left.set()
        for thread in self.visitor._threads.values():
            thread.shutdown()


def test_a_new_run_cancels_the_old():
    page = Page().ask(1)
    assert page.inbox.get(timeout=30).keys() - {"result"} == {"id", "progress"}
    last = page.ask(2, epochs=1).outcome()
    assert (last["id"], json.loads(last["result"])["stops"]["epoch"]) == (2, [0, 1])


def test_a_full_server_says_so_and_a_visitor_who_leaves_frees_a_place():
    busy = [Page().ask(1) for _ in range(visitors.MAX_SLOW_RUNS)]
    for page in busy:
        page.inbox.get(timeout=30)
    assert "limit of 4 runs" in Page().ask(1).outcome()["error"]
    for page in busy:
        page.leave()
    assert not any(message.get("done") for page in busy for message in page.inbox.queue)
    assert Page().ask(1, epochs=1).outcome()["done"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [({"width": 10**6}, "from 1 to 256"), ({"units": ["nope"]}, "nope"), ({"path": "/"}, "no such run")],
)
def test_a_request_is_held_to_the_controls_bounds(changes, words):
    assert words in Page().ask(1, **changes).outcome()["error"]


def carried(view, *states):
    return {run.request(settings) for run in view.runs for settings in carried_settings(view, run, states)}


@pytest.mark.parametrize(("view", "run", "experiments"), [("signal", signal, SIGNAL), ("training", race, TRAINING)])
def test_a_preset_is_the_same_request_for_a_page_and_for_a_claim(view, run, experiments):
    assert {Request.of(run, settings) for settings in experiments.values()} == carried(figures()[view])


def test_the_cache_is_used_and_a_damaged_or_unwritable_one_only_costs_time(tmp_path, monkeypatch):
    monkeypatch.setenv("ACTIVATION_EXPLORER_CACHE", str(tmp_path))
    request = Request.of(paths, {"batch": "1", "seed": 0})
    fresh = batch.compute([request])
    cache.store(request, ['"kept"'])
    assert batch.compute([request]) == {request: ['"kept"']}
    [stored] = tmp_path.rglob("*.gz")
    stored.write_bytes(stored.read_bytes()[:-9])
    assert batch.compute([request]) == fresh
    monkeypatch.setenv("ACTIVATION_EXPLORER_CACHE", str(stored))
    assert batch.compute([request]) == fresh


def test_a_baked_formula_is_fitted_once_for_each_target():
    view = figures()["approximation"]
    added = carried(view, {"formula": "z^2"}) - carried(view)
    assert sorted(request.run.__name__ for request in added) == ["approximation"] * 4 + ["compiled"]
