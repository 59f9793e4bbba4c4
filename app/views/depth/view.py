"""Depth: folding a line, and cutting up the plane."""

from pathlib import Path

from explorer.runs.construction import MAX_FOLDS, PLANE_DEPTH, folds, regions

from ...components.controls import Segments, Slider, Typed
from ...components.layout import Note, Plot, column, results, row
from ...components.run import Run
from ...components.state import State, choice, count, number
from ...components.view import Sweep, View
from .charts import draw_folds, draw_regions

FOLDS, REGIONS = {"topic": "folds"}, {"topic": "regions"}


class DepthState(State):
    topic = choice(
        "folds", {"folds": "Folding a line", "regions": "Regions of the plane"}, "Topic", "One input, or two."
    )
    layers = count(4, (1, MAX_FOLDS), "Layers", "Folds, of two ReLUs each.", "folds")
    x = number(0.7, (0, 1), 0.001, "Probe x", "The input that the probe follows.", "z", "probe")
    network = choice(
        "random",
        {"random": "Random", "folded": "Built to fold"},
        "Weights",
        "Random, or built to fold the plane into many regions.",
    )
    width = count(6, (2, 8), "Units per layer", "In two dimensions, each layer's width.")
    depth = count(3, (1, PLANE_DEPTH), "Layers", "In two dimensions, how many layers.")
    seed = count(0, (0, 3), "Seed", "The random weights.")


class Depth(View):
    State = DepthState
    state: DepthState
    folder = Path(__file__).parent
    question = {
        "folds": "What can depth do that width cannot?",
        "regions": "Into how many pieces does a network cut the plane?",
    }
    hint = {
        "folds": "Add a layer, and drag the probe through the folds.",
        "regions": "Add layers, then switch to weights built to fold.",
    }
    summary = (
        "Each layer of two ReLUs folds a line and doubles its straight pieces, while one layer gains a piece per unit; "
        "and the polygons into which a small ReLU network cuts the plane."
    )
    runs = [Run(folds, draw_folds, when=FOLDS), Run(regions, draw_regions, when=REGIONS)]
    facts = ("pieces",)
    sweeps = [Sweep("x", FOLDS, seconds=16), Sweep("depth", REGIONS)]
    essentials = ["layers", "depth"]
    pages = {
        "Folds": ["folds", "output", "shallow"],
        "Pieces": ["output", "pieces"],
        "Plane": ["plane"],
        "Counts": ["counts"],
    }
    figure = [
        row(
            column(Plot("folds"), Plot("output"), Plot("shallow"), probe="x"),
            Plot("pieces"),
            wide_first=True,
            when=FOLDS,
        ),
        row(Plot("plane"), Plot("counts"), wide_first=True, when=REGIONS),
    ]
    controls = [
        Slider("layers", "blue", when=FOLDS),
        Typed("x", "At x =", when=FOLDS),
        Slider("depth", "blue", when=REGIONS),
        Slider("width", when=REGIONS),
        Segments("network", when=REGIONS),
        Slider("seed", when=REGIONS | {"network": "random"}),
    ]
    readings = results(
        "Counts",
        Note(
            "A layer computes |2x − 1| = ReLU(2x − 1) + ReLU(1 − 2x). Pieces are counted exactly from each network's "
            "weights. The random networks have two layers, and are counted for x within a million of 0.",
            when=FOLDS,
        ),
        Note(
            "In each polygon every unit stays on or stays off, so the network is linear there. The dashed line is a "
            "lower bound on the most regions that any weights can give (Montúfar, Pascanu, Cho and Bengio, 2014). It "
            "is no ceiling: a narrow random network may pass it, while a wide, deep one falls far short.",
            when=REGIONS,
        ),
    )
