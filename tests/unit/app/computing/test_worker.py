import json
from collections import OrderedDict

import pytest

from explorer.learning import network, products, training
from explorer_app import Training
from explorer_app.computing import rows, worker

VIEW = Training()
RUN = VIEW.runs[0]


class Second:
    """Stands in for the other worker, which often has no result ready."""

    def __init__(self, request):
        self.request, self.keys = request, None

    def start(self, keys):
        self.keys = keys.split()
        self.messages = worker.second_half(*self.request, keys)

    def take(self):
        return json.loads(next(self.messages)).get("result")


def request_for(link):
    values = VIEW.defaults | {"epochs": 3, "seeds": 3, "depth": 2, "width": 4} | VIEW.read_link(link)
    return "explorer_app.views.training.view:Training", RUN.name, json.dumps({key: values[key] for key in RUN.keys})


def last_answer(request, second=None):
    *_, last = worker.answer(*request, second)
    assert json.loads(last).get("done"), last
    return last


@pytest.fixture(autouse=True)
def no_rows(monkeypatch):
    monkeypatch.setattr(rows, "_recent", OrderedDict())


@pytest.mark.parametrize(
    "link",
    [
        "units=sigmoid,tanh,relu",
        "units=relu&formula=z*tanh(z)&wide=1&rival=he&seeds=1",
        "units=prelu&data=spirals&dropout=0.2&norm=batch&optimiser=adam",
        "units=maxout&seeds=1",
        "units=elu,relu&gated=swiglu&rate=5",
    ],
)
def test_two_workers_give_what_one_does_to_the_last_digit(link, monkeypatch):
    monkeypatch.setattr(products, "HAS_BLAS", False)
    monkeypatch.setattr(training, "MEASURED_AT_ONCE", 2048)
    monkeypatch.setattr(network, "MAX_TRACE", 2**17)  # so that the number of seeds decides how examples are grouped
    request = request_for(link)
    divided = last_answer(request, Second(request))
    assert worker.rows_wanted(*request) == "[]"
    rows._recent.clear()
    assert divided == last_answer(request)


def test_only_rows_that_are_not_known_are_divided():
    last_answer(request_for("units=tanh"))
    request = request_for("units=sigmoid,tanh,relu")
    missing = json.loads(worker.rows_wanted(*request))
    last_answer(request, first := Second(request))
    last_answer(request, again := Second(request))
    assert (len(missing), first.keys, again.keys) == (2, missing, None)
