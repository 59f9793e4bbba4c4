"""The variance and the gradient at each layer, and one layer's pre-activations over each unit's flat regions."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from explorer import Unit
from explorer.learning.propagation import HISTOGRAM_REACH

from ...components.charts import Area, Axis, By, Chart, Line, Name, Scene, Table, Text, band, log_span, rule
from ...components.run import Step, Values
from ...components.units import code_of
from ...components.words import percent, reading
from ..networks import names_of, units_of

REACH = (-HISTOGRAM_REACH, HISTOGRAM_REACH)
SHADES = {"zero": ("no gradient", 0.42), "saturating": ("saturating", 0.24), "weak": ("weak", 0.1)}


@dataclass
class Lane:
    """What the steps so far say of one unit."""

    unit: Unit
    name: Name
    facts: Step = field(default_factory=dict)
    layers: dict[int, Step] = field(default_factory=dict)
    gradients: dict[int, float] = field(default_factory=dict)

    def at(self, layer: int, quantity: str) -> Any:
        return self.gradients.get(layer) if quantity == "gradient" else self.layers.get(layer, {}).get(quantity)

    @property
    def ending(self) -> str:
        if not (at := self.facts.get("exploded_at")):
            return ""
        fate = f"is undefined in layer {at - 1}" if self.facts["undefined"] else f"exploded at layer {at}"
        return f"{self.name.label} {fate}"

    @property
    def outcome(self) -> str:
        born = self.facts.get("born_dead") or {}
        odds = (
            f"{percent(born['share'])} of {born['networks']} such networks are born dead." if born.get("share") else ""
        )
        if self.ending:
            return f"{self.ending}."
        if dead := [i for i, layer in self.layers.items() if layer["dead"] == 1]:
            return f"{self.name.label} is dead at layer {dead[0]}. {odds}".strip()
        return odds and f"This {self.name.label} network happens to live, but {odds}"


def _lanes(steps: list[Step], settings: Values) -> list[Lane]:
    units = units_of(settings)
    lanes = [Lane(unit, name) for unit, name in zip(units, names_of(units), strict=True)]
    for step in steps:
        lane = lanes[step["unit"]]
        lane.facts |= step.get("facts", {})
        if "layer" in step:
            lane.layers[len(lane.layers) + 1] = step["layer"]
        elif "gradient" in step:
            lane.gradients[settings["depth"] - len(lane.gradients)] = step["gradient"]
    return lanes


def _through_layers(lanes: list[Lane], quantity: str, title: str, captions: list[str], x: Axis, xs: range) -> Chart:
    predicted = [lane.facts.get(quantity, [None] * len(xs)) for lane in lanes]
    measured = [[lane.at(layer, quantity) for layer in xs] for lane in lanes]
    names = [lane.name for lane in lanes]
    ended = [lane for lane in lanes if lane.ending and (quantity == "gradient" or not lane.at(1, quantity))]
    return Chart(
        title,
        [
            [
                Line(xs, ys, f"{name.label}, predicted", name.hue, 7, alpha=0.2, labelled=False)
                for name, ys in zip(names, predicted, strict=True)
            ],
            [
                Line(xs, ys, name.label, name.hue, 2.2, name.dash, dots=len(xs) < 12, followed=True)
                for name, ys in zip(names, measured, strict=True)
            ],
            [
                Text((1 + len(xs)) / 2, "top", lane.ending, lane.name.hue, "center", dy=1 + 1.3 * i)
                for i, lane in enumerate(ended)
            ],
        ],
        x,
        Axis(
            range=log_span(y for ys in ([1], *predicted, *measured) for y in ys),
            log=True,
            zero=any(0 in ys for ys in measured),
        ),
        " ".join(
            f"{name.label}: {reading(ys[0])} at the first layer and {reading(ys[-1])} at the last."
            for name, ys in zip(names, measured, strict=True)
        ),
        captions,
        left=4,
        right=7,
    )


def _histogram(lane: Lane, floor: int, height: float, layers: range) -> list[Any]:
    """One lane of the chart, which reaches from `floor` to one above it."""
    marks: list[Any] = [
        rule(REACH, [floor, floor]),
        Text(REACH[0], floor + 1, lane.name.label, lane.name.hue, style="bold", dy=0.9),
    ]
    for start, stop, kind in lane.unit.flat_regions(window=REACH):
        word, alpha = SHADES[kind]
        marks.append(band([start, stop], [floor] * 2, [floor + height] * 2, "flat-fill", alpha))
        marks.append(Text((start + stop) / 2, floor + height, word, "flat", "center", dy=0.8, within=(start, stop)))
    outlines, captions = {}, {}
    for at in (at for at in layers if at in lane.layers):
        below, *bins, above = lane.layers[at]["histogram"]
        heights = floor + 0.86 * height * np.repeat(bins, 2) / max(*bins, 0.04)
        outlines[at] = np.r_[floor, heights, floor].round(3)
        flat, unseen = percent(lane.layers[at]["flat"]), f"{percent(below + above)} beyond ±{HISTOGRAM_REACH}"
        is_inside = below + above <= 0.05
        captions[at] = [f"{flat} land where flat", f"{flat} flat"] if is_inside else [f"{flat} flat, {unseen}", unseen]
    if lane.ending:
        captions[len(captions) + 1] = ["undefined" if lane.facts["undefined"] else "exploded"]
    if outlines:
        edges = np.repeat(np.linspace(*REACH, len(outlines[1]) // 2), 2)
        outlines[len(outlines) + 1] = np.full(len(edges), floor)
        marks.append(
            Area(edges, By("layer", {at: ys for at, ys in outlines.items() if at in layers}), lane.name.hue, 0.8)
        )
    caption = By("layer", {at: captions.get(min(at, len(captions)) if lane.ending else at, []) for at in layers})
    spare = 0.6 * len(lane.name.label) + 0.6
    return [*marks, Text(REACH[1], floor + 1, caption, "muted", "right", dy=0.9, within=REACH, spare=spare)]


def draw_signal(steps: list[Step], settings: Values) -> Scene:
    lanes, layers = _lanes(steps, settings), range(1, settings["depth"] + 1)
    x = (1, len(layers)) if len(layers) > 1 else (0.5, 1.5)

    def words(at: int) -> str:
        return " ".join(
            f"{lane.name.label}: {percent(lane.at(at, 'flat'))} land where flat; {percent(lane.at(at, 'saturated'))} "
            f"saturated, {percent(lane.at(at, 'no_gradient'))} with no gradient."
            for lane in lanes
            if at in lane.layers
        )

    def table(at: int) -> Table:
        columns = ((reading, "variance"), (reading, "gradient"), (percent, "saturated"), (percent, "dead"))
        rows = [(lane.name, *(write(lane.at(at, quantity)) for write, quantity in columns)) for lane in lanes]
        return Table([f"Layer {at}", "Variance", "Gradient", "Saturated", "Dead"], rows)

    height = min(0.4 * len(lanes), 1 - 0.075 * len(lanes))  # of a lane, under its heading
    histograms = Chart(
        By("layer", {at: f"Pre-activations in layer {at}" for at in layers}),
        [
            mark
            for i, lane in enumerate(lanes)
            for mark in _histogram(lane, len(lanes) - 1 - i, max(height, 0.5), layers)
        ],
        Axis("z", REACH),
        Axis(range=(0, max(len(lanes), 1)), ticks=[]),
        By("layer", {at: words(at) for at in layers}),
        left=1.2,
    )
    forwards, backwards = ["pale: mean-field prediction", "pale: predicted"], ["it travels right to left"]
    return Scene(
        {
            "variance": _through_layers(
                lanes, "variance", "Variance, forwards", forwards, Axis(range=x, ticks=[]), layers
            ),
            "gradient": _through_layers(
                lanes, "gradient", "Gradient size, backwards", backwards, Axis("layer", x, whole=True), layers
            ),
            "histograms": histograms,
        },
        " ".join(filter(None, (lane.outcome for lane in lanes)))
        if lanes
        else "Choose an activation to send a signal through.",
        By("layer", {at: table(at) for at in layers}),
        snippet={
            "units": f"[{', '.join(code_of(lane.unit) for lane in lanes)}]",
            "weight_variances": str([lane.facts.get("gain", 1) for lane in lanes]),
            "layer": By("layer", {at: str(at) for at in layers}),
        },
    )
