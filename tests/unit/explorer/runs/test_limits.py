"""Whatever a page may ask for either runs within its memory, or is refused at once in words."""

import json
import os
import subprocess
import sys
import tracemalloc
from itertools import product

import numpy as np
import pytest
from harness import ROOT
from support.peak_memory import EXAMPLES, few_digits

import explorer
from explorer.learning import chunks, network, training
from explorer.learning.datasets import DATASETS
from explorer.optimisers import OPTIMISERS
from explorer.runs.checkpoints import MAPPED_UNITS
from explorer.runs.comparison import models_of
from explorer.runs.construction import approximation, folds, regions
from explorer.runs.experiments import SIGNAL, TRAINING
from explorer.runs.limits import BASE_MEGABYTES, MAX_MEGABYTES, megabytes
from explorer.runs.request import Request
from explorer.runs.signal import signal
from explorer.runs.training import compare_training

COMPARISON = {**TRAINING["classic"], "epochs": 1}
LARGE = COMPARISON | {"depth": 12, "width": 256, "batch": 2048, "optimiser": "adam", "decay": 0.1}
MAXOUT = {"units": ["maxout"], "maxout.k": 8}
LONG_FORMULA = "*".join(f"cos(z/{i})" for i in range(2, 12))
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads the process's memory from /proc")


def steps_of(run, settings):
    return [json.loads(step) for step in Request.of(run, settings).steps()]


def refusal(settings):
    try:
        next(Request.of(compare_training, settings).steps())
    except ValueError as error:
        return str(error)
    return None


def estimate(settings):
    given = dict(settings)
    data = DATASETS[given.pop("data")]()
    models = models_of(given["units"], data, given["wide"], given)
    return megabytes(models, data)


def peak_under_the_cap(run, settings):
    name = f"{run.__module__}:{run.__name__}"
    command = [sys.executable, ROOT / "tests/support/peak_memory.py", name, json.dumps(settings), str(MAX_MEGABYTES)]
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # several crawl while other tests hold the cores
    done = subprocess.run(command, env=one_thread, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return float(done.stdout)


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        (MAXOUT, "Try fewer seeds, fewer maxout pieces, SGD or a smaller network."),
        (MAXOUT | {"optimiser": "sgd"}, "Try fewer seeds, fewer maxout pieces or a smaller network."),
        (MAXOUT | {"seeds": 1, "wide": True}, "Try no wide layer, fewer maxout pieces, SGD or a smaller network."),
        (
            {"units": ["relu", "tanh", "elu", "abs"]},
            "Try fewer seeds, fewer activation functions, SGD or a smaller network.",
        ),
        (MAXOUT | {"norm": "batch", "seeds": 1}, "Try fewer maxout pieces, a smaller batch or a smaller network."),
        (
            MAXOUT | {"seeds": 2, "init": "lecun", "rival": "he"},
            "Try fewer seeds, no baseline, fewer maxout pieces, SGD",
        ),
    ],
)
def test_a_comparison_that_needs_too_much_memory_is_refused_with_what_to_lower(changes, advice):
    assert f"the limit is 500 MB. {advice}" in refusal(LARGE | changes)


def traced_megabytes(run, settings):
    tracemalloc.start()
    try:
        steps_of(run, settings)
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.slow
@on_linux
def test_the_widest_comparison_that_is_accepted_runs_under_the_cap_and_near_its_estimate():
    races = (LARGE | MAXOUT | {"seeds": 3, "width": width} for width in range(256, 0, -1))
    widest = next(each for each in races if estimate(each) <= MAX_MEGABYTES)
    assert widest["width"] < 256
    sizes = [64, *[widest["width"]] * widest["depth"], 10]
    assert network.examples_at_once(explorer.activation("maxout", k=8), sizes, seeds=3) <= EXAMPLES
    assert 0.6 * estimate(widest) < peak_under_the_cap(compare_training, widest) < estimate(widest)


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes", [{"units": ["prelu", "leaky_relu", "abs", "relu"]}, MAXOUT | {"wide": True, "depth": 3}]
)
def test_the_estimate_follows_the_arrays_of_several_entrants(changes, monkeypatch):
    monkeypatch.setitem(DATASETS, "digits", few_digits)
    monkeypatch.setattr(network, "MAX_TRACE", 2**16)  # so that the weights dominate, as they do near the limit
    settings = LARGE | changes | {"width": 48}
    assert traced_megabytes(compare_training, settings) == pytest.approx(estimate(settings) - BASE_MEGABYTES, rel=0.15)


@pytest.mark.slow
@pytest.mark.parametrize("changes", [{}, {"skip": True, "gated": ["reglu"]}])
def test_the_estimate_holds_the_whole_batch_that_batch_norm_needs(changes, monkeypatch):
    monkeypatch.setattr(network, "MAX_TRACE", 2**16)
    settings = LARGE | changes | {"units": ["relu"], "norm": "batch", "width": 32, "seeds": 1, "rate": 0.001}
    assert traced_megabytes(compare_training, settings) == pytest.approx(estimate(settings) - BASE_MEGABYTES, rel=0.15)


@pytest.mark.slow
@on_linux
@pytest.mark.parametrize(
    ("run", "settings"),
    [
        (signal, SIGNAL["he"] | {"units": ["tanh"], "depth": 100, "width": 512}),
        (signal, SIGNAL["he"] | {"units": [], "formula": LONG_FORMULA, "depth": 2, "width": 8}),
        (compare_training, LARGE | {"units": [], "formula": LONG_FORMULA, "depth": 1, "data": "wave"}),
        (approximation, {"formula": LONG_FORMULA, "target": "jump"}),
        (regions, {"network": "folded", "width": 8, "seed": 0}),
        (folds, {}),
    ],
)
def test_the_largest_of_the_other_runs_take_half_of_the_cap_at_most(run, settings):
    assert peak_under_the_cap(run, settings) < MAX_MEGABYTES / 2


@pytest.mark.parametrize("unit", ["tanh", "prelu", "maxout"])
@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_working_in_chunks_changes_no_number(unit, optimiser, monkeypatch):
    settings = {"depth": 2, "width": 6, "batch": 150, "epochs": 2, "seeds": 2, "decay": 0.01, "optimiser": optimiser}
    settings["dropout"] = 0.3 * (optimiser == "sgd")
    whole = explorer.train(unit, "spirals", **settings)
    monkeypatch.setattr(network, "MAX_TRACE", 1000)
    monkeypatch.setattr(chunks, "CHUNK_SIZE", 50)
    monkeypatch.setattr(training, "CHUNK_SIZE", 7)
    chunked = explorer.train(unit, "spirals", **settings)
    for name in ("train_loss", "test_loss", "gradient", "dead", "saturated", "alpha"):
        np.testing.assert_allclose(getattr(chunked, name), getattr(whole, name), rtol=1e-9)


def test_a_wide_variant_may_be_far_wider_than_any_slider():
    settings = COMPARISON | {"units": ["relu"], "data": "spirals", "depth": 2, "width": 256, "wide": True, "seeds": 1}
    first, *_, last = steps_of(compare_training, settings)
    deep, wide = first["models"]
    assert (wide["width"], wide["parameters"]) == (13_414, pytest.approx(deep["parameters"], abs=2))
    assert len(last["states"][1]["map"][0]) == MAPPED_UNITS
    assert last["states"][1]["tests"] == [
        explorer.train("relu", "spirals", depth=1, width=13_414, epochs=1).test_error[1, 0]
    ]


def test_a_huge_maxout_layer_counts_its_pieces_as_work():
    settings = LARGE | MAXOUT | {"wide": True, "data": "spirals", "width": 200, "seeds": 2, "optimiser": "sgd"}
    assert "a minute's work" in refusal(settings)
    assert "a larger batch" not in refusal(settings)  # it already holds every example


@pytest.mark.slow
def test_every_corner_of_a_comparisons_size_starts_or_names_a_limit():
    corners = {"data": ["digits", "spirals", "wave"], "depth": [1, 2, 12], "width": [1, 256], "wide": [False, True]}
    corners |= {"units": [[], ["prelu"], ["maxout"]], "maxout.k": [8], "seeds": [1, 5], "epochs": [1, 500]}
    refusals = {refusal(COMPARISON | dict(zip(corners, values, strict=True))) for values in product(*corners.values())}
    assert None in refusals
    assert [words for words in refusals - {None} if "Try " not in words] == []


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", explorer.names())
def test_every_unit_gets_through_the_corners_of_weights_and_rates(name):
    for gain, bias, width in product((0.01, 20), (-10, 2), (1, 9)):
        start = {"units": [name], "init": "gain", "gain": gain, "bias": bias, "width": width}
        deep = SIGNAL["he"] | start | {"depth": 100 if width > 1 else 2, "bias_variance": int(bias > 0)}
        fast = (
            COMPARISON
            | start
            | {"data": "disc" if bias > 0 else "wave", "depth": 12, "rate": 10, "batch": 512, "seeds": 1}
        )
        assert steps_of(signal, deep)[-1]["progress"] == steps_of(compare_training, fast)[-1]["progress"] == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"sizes": [10**5, 10**5]}, "the limit is 33,554,432"),
        ({"sizes": [1000] * 100}, "the limit is 33,554,432"),
        ({"sizes": range(1, 10**12)}, "1 to 10,000 layers"),
        ({"sizes": [3]}, "1 to 10,000 layers"),
        ({"sizes": 3}, "1 to 10,000 layers"),
        ({"sizes": [0, 2]}, "each size"),
        ({"sizes": [2, 2.5]}, "each size"),
        ({"sizes": [2, 2], "bias_spread": -1}, "bias_spread"),
    ],
)
def test_random_layers_refuses_what_it_cannot_make(arguments, words):
    with pytest.raises(ValueError, match=words):
        explorer.random_layers(seed=0, **arguments)
