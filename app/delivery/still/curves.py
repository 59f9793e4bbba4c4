"""What the still's plots show. It looks as views/curves/graphs.js and markers.js draw it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from explorer.graph.stable import normal_density
from explorer.unit import Unit

from ...components.palette import dashes_of, hue_of
from ...components.run import Values
from ...components.words import short
from ...packing.assets import TEMPLATES
from .axes import CROWDED, Quantity, heights, range_of, ticks
from .paths import Frame, breaks_at, sides

GRAPHS: dict[str, tuple[Quantity, str]] = {
    "output": ("value", "Output g(z)"),
    "slope": ("slope", "Derivative g′(z)"),
    "bend": ("bend", "Second derivative g″(z)"),
}
STRIPE = 10  # pixels for which each of several coinciding curves is on top


class Line(NamedTuple):
    """Its sizes are in pixels, where the type is 14 pixels high."""

    path: str
    hue: str
    width: float
    alpha: float = 1
    dash: Sequence[int] = ()


class Dot(NamedTuple):
    z: float
    y: float
    size: float
    fill: str
    edge: str = "paper"
    width: float = 1


def plots(units: Sequence[Unit], values: Values, shown: Sequence[str]) -> dict[str, Markup]:
    """The HTML of each plot in `shown`."""
    window, z = values["window"], values["z"]
    shared = {"units": units, "values": values, "hue_of": hue_of, "short": short, "ticks": ticks}
    macros = vars(TEMPLATES.get_template("still-plots.html").make_module(shared))
    graphs = [name for name in shown if name in GRAPHS]
    drawn = {}
    for name in graphs:
        quantity, title = GRAPHS[name]
        frame = Frame(quantity, window, range_of(units, quantity, window, z))
        bell = _bell(frame, values) if name == "output" and values["inputs"] else ""
        marks = _lines(frame, units, values), _gap_marks(frame, units), _probe_dots(frame, units, z)
        drawn[name] = macros["graph"](name, title, frame, bell, *marks, name == graphs[-1])
    if "lanes" in shown:
        drawn["lanes"] = macros["lanes"](Frame("slope", window, (0, 1)), not graphs)
    return drawn


def _lines(frame: Frame, units: Sequence[Unit], values: Values) -> Iterator[Line]:
    """From the bottom up."""
    is_crowded, ends = len(units) > CROWDED, np.array([-frame.window, frame.window], dtype=float)
    focus = values["focus"] if values["focus"] in values["show"] else ["formula", *values["show"]][-1]
    hues = {unit: hue_of(unit.name) for unit in units}
    widths = {unit: 2.6 if not is_crowded else 3.6 if unit.name == focus else 1.6 for unit in units}
    dashes = dict(zip(units, dashes_of(list(hues.values())), strict=True))
    for unit in units if frame.quantity == "value" else ():
        for slope, intercept in unit.lines:
            yield Line(frame.polyline(ends, slope * ends + intercept), hues[unit], 1, 0.3)
        if values["flat"] and (regions := unit.flat_regions(values["threshold"], ends)):
            glow = "".join(frame.trace(unit, start, stop) for start, stop, _ in regions)
            yield Line(glow, hues[unit], 13, 0.1 if is_crowded else 0.2)
    for unit in sorted(units, key=lambda unit: unit.name == focus):
        yield Line(frame.trace(unit), hues[unit], widths[unit], dash=dashes[unit])
    for unit, path, turn, count in frame.shared_stretches(units):
        yield Line(path, hues[unit], widths[unit], dash=(0, turn * STRIPE, STRIPE, (count - turn - 1) * STRIPE))


def _gap_marks(frame: Frame, units: Sequence[Unit]) -> Iterator[Dot]:
    """Open circles at both sides of each gap, and a filled one where the unit has a value there."""
    for unit in units:
        hue = hue_of(unit.name)
        for z in (z for z in unit.joins if abs(z) <= frame.window and breaks_at(unit, frame.quantity, z)):
            yield from (Dot(z, y, 8, "paper", hue, 1.75) for y in sides(unit, frame.quantity, z))
            if frame.quantity == "value":
                yield Dot(z, float(unit(z)), 8, hue, hue, 1.75)


def _probe_dots(frame: Frame, units: Sequence[Unit], z: float) -> Iterator[Dot]:
    dots = []
    for unit in units:
        hue = hue_of(unit.name)
        if frame.quantity != "value" and breaks_at(unit, frame.quantity, z):
            dots += [Dot(z, y, 11, "paper", hue, 2.2) for y in sides(unit, frame.quantity, z)]
        else:
            dots.append(Dot(z, float(heights(unit, frame.quantity, z)), 11, hue))
    # A dot that later ones cover is drawn larger, and shows as a ring around them.
    for i, dot in enumerate(dots):
        covering = sum(abs(frame.down(later.y) - frame.down(dot.y)) < 1 for later in dots[i + 1 :])
        yield dot._replace(size=11 + 6 * min(covering, 2))


def _bell(frame: Frame, values: Values) -> str:
    """Its tails beyond the window are left for the page to clip."""
    floor, ceiling = frame.range
    scores = np.arange(-50, 51) / 12
    ys = floor + 0.8 * (ceiling - floor) * normal_density(scores) / normal_density(0.0)
    return frame.polyline(values["mean"] + values["spread"] * scores, ys)
