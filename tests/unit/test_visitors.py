"""The server's side of a run: streaming, cancelling and limits."""

import json
import queue
import threading
from functools import partial

import pytest

from explorer.runs.presets import TRAINING
from explorer.runs.request import Request
from explorer_app.frame.requests import checked_request, exported_requests, usual_requests
from explorer_app.runs import batch, cache, live
from explorer_app.views import FIGURES

LONG = {**TRAINING["classic"].values, "units": ["relu"], "epochs": 500, "seeds": 1}


class Page:
    def __init__(self):
        self.inbox, self.left = queue.Queue(), threading.Event()
        self.visitor = live.Visitor(
            partial(checked_request, FIGURES["training"]), lambda _: False, self.inbox.put, self.left.is_set
        )

    def ask(self, number, **changes):
        self.visitor.ask({"id": number, "run": "race", "settings": LONG | changes})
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
    assert page.inbox.get(timeout=30).keys() == {"id", "steps"}
    last = page.ask(2, epochs=1).outcome()
    assert (last["id"], json.loads(last["steps"][-1])["epoch"]) == (2, 1)


def test_a_full_server_says_so_and_a_visitor_who_leaves_frees_a_place():
    busy = [Page().ask(1) for _ in range(live.MAX_HEAVY_RUNS)]
    for page in busy:
        page.inbox.get(timeout=30)
    assert "limit of 4 runs" in Page().ask(1).outcome()["error"]
    for page in busy:
        page.leave()
    assert not any(message.get("done") for page in busy for message in page.inbox.queue)
    assert Page().ask(1, epochs=1).outcome()["done"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [({"width": 10**6}, "at most 256"), ({"units": ["nope"]}, "nope"), ({"path": "/"}, "no such run")],
)
def test_a_request_is_held_to_the_controls_bounds(changes, words):
    assert words in Page().ask(1, **changes).outcome()["error"]


@pytest.mark.parametrize(("view", "run"), [("signal", "signal"), ("training", "race")])
def test_a_preset_is_the_same_request_for_a_page_and_for_a_claim(view, run):
    assert {Request.of(run, preset.values) for preset in FIGURES[view].presets.values()} == usual_requests(
        FIGURES[view]
    )


def test_the_cache_is_used_and_a_damaged_or_unwritable_one_only_costs_time(tmp_path, monkeypatch):
    monkeypatch.setenv("ACTIVATION_EXPLORER_CACHE", str(tmp_path))
    request = Request.of("paths", {"batch": "1", "seed": 0})
    fresh = batch.compute([request])
    cache.store(request, ['"kept"'])
    assert batch.compute([request]) == {request: ['"kept"']}
    [stored] = tmp_path.rglob("*.gz")
    stored.write_bytes(stored.read_bytes()[:-9])
    assert batch.compute([request]) == fresh
    monkeypatch.setenv("ACTIVATION_EXPLORER_CACHE", str(stored))
    assert batch.compute([request]) == fresh


def test_a_baked_formula_is_fitted_once_for_each_target():
    view = FIGURES["approximation"]
    added = set(exported_requests(view, {"formula": "z^2"})) - usual_requests(view)
    assert sorted(request.run for request in added) == ["approximation"] * 4 + ["formula"]
