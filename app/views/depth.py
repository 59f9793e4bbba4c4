"""Depth: folding a line, and cutting up the plane."""

from typing import Any

import param
from bokeh.models import Plot

from explorer.runs.construction import MAX_FOLDS, PLANE_DEPTH

from ..frame.state import choice, count, number
from ..frame.view import View
from ..parts.controls import Control, segments, slider
from ..parts.plots import layered_plot


class DepthState(param.Parameterized):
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


class DepthView(View):
    name = "depth"
    title = "Depth"
    hint = {
        "folds": "Add a layer, and drag the probe through the folds.",
        "regions": "Add layers, then switch to weights built to fold.",
    }
    summary = (
        "Each layer of two ReLUs folds a line and doubles its straight pieces, while one layer gains a piece per unit; "
        "and the polygons into which a small ReLU network cuts the plane."
    )
    State = DepthState
    runs = {"folds": (), "regions": ("network", "width", "seed")}
    facts = ("pieces",)

    def plots(self) -> list[Plot]:
        return [
            layered_plot("folds", "lines probe dots"),
            layered_plot("output", "grid lines probe dots"),
            layered_plot("shallow", "grid lines probe"),
            *(layered_plot(name, "grid areas lines marks") for name in ("pieces", "counts")),
            layered_plot("plane", "areas lines"),
        ]

    def controls(self) -> list[Control]:
        parameters: Any = self.State.param
        return [
            segments(parameters.topic, tabs=True),
            segments(parameters.network),
            slider(parameters.x, track=False, label="At x ="),
            *(slider(parameters[key], hue="blue") for key in ("layers", "depth")),
            *(slider(parameters[key]) for key in ("width", "seed")),
        ]
