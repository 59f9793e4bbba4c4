"""A picture at each rank, and the same random weights without and with a non-linearity."""

import numpy as np

from explorer.catalogue import DEFINITIONS

from ...components.charts import Axis, By, Card, Chart, Dot, Gallery, Line, Picture, Scene, Table, rule, span
from ...components.palette import hue_of
from ...components.run import Step, Values
from ...components.words import percent, plural, short


def draw_factors(steps: list[Step], settings: Values) -> Scene:
    matrix, left, right = (np.array(steps[0][name]) for name in ("matrix", "left", "right"))
    errors, size = dict(enumerate(steps[0]["errors"], 1)), len(matrix)

    def picture(levels: np.ndarray) -> Picture:
        return Picture(Picture.encoded(np.round(levels * 32) / 32), size, ("orange", "well", "blue"))

    words = By("q", {q: f"Rank {q}: {percent(error)} error" for q, error in errors.items()})
    copy = Card(words, square=By("q", {q: picture(left[:, :q] @ right[:q]) for q in errors}))
    description = f"A {size} by {size} matrix that shows a face, and its closest copy of the chosen rank."
    return Scene(
        {
            "pictures": Gallery([Card(f"A {size} × {size} matrix", square=picture(matrix)), copy], description),
            "error": Chart(
                "Error of the picture",
                [Line(list(errors), list(errors.values()), "error", labelled=False)],
                Axis("rank q", (0, size)),
                Axis(range=(-0.03, 1), percent=True),
                f"It falls from {percent(errors[1])} at rank 1 to {percent(errors[size])} at rank {size}.",
                cursor=By("q", {q: [Dot(q, error, "blue", 13)] for q, error in errors.items()}),
                left=4,
            ),
        },
        facts={"error": By("q", errors)},
    )


def _verdict(depth: int, stack: Step) -> str:
    slope, intercept = stack["line"]
    line = f"{short(slope, 3)}x {'−' if intercept < 0 else '+'} {short(abs(intercept), 3)}"
    layers = f"{plural(depth, 'hidden layer')} and {stack['weights']} parameters"
    return f"With the identity, {layers} collapse to two numbers: y = {line}."


def _side(name: str, unit: str, depth: int, stack: Step, output: list[float], description: str) -> dict[str, Chart]:
    x, label = (-stack["reach"], stack["reach"]), DEFINITIONS[unit].label

    def line(ys: list[float], name: str, width: float, alpha: float) -> Line:
        return Line(np.linspace(*x, len(ys)).round(4), ys, name, hue_of(unit), width, alpha=alpha, labelled=False)

    hidden = [line(ys, f"unit {i}", 1.6, 0.6) for i, ys in enumerate(stack[name], 1)]
    return {
        f"{name}_units": Chart(
            f"{label}: the units of layer {depth}",
            [rule(x, [0, 0]), *hidden],
            Axis(range=x, ticks=[]),
            Axis(range=span(np.ravel(stack[name]))),
            description,
        ),
        name: Chart(
            f"{label}: the network's output",
            [rule(x, [0, 0]), line(output, "output", 3.6, 1)],
            Axis("input x", x),
            Axis(range=span(output, 0.15)),
            description,
        ),
    }


def draw_stack(steps: list[Step], settings: Values) -> Scene:
    stacks, charts = dict(enumerate(steps, 1)), {}
    for depth, stack in stacks.items():
        straight = [stack["line"][0] * end * stack["reach"] + stack["line"][1] for end in (-1, 1)]
        bent = "The same weights, with a non-linearity between the layers."
        charts[depth] = _side("straight", "identity", depth, stack, straight, _verdict(depth, stack))
        charts[depth] |= _side("bent", settings["unit"], depth, stack, stack["output"], bent)
    rows = [
        [plural(depth, "hidden layer"), str(stack["weights"]), *(short(part, 3) for part in stack["line"])]
        for depth, stack in stacks.items()
    ]
    return Scene(
        {name: By("depth", {depth: charts[depth][name] for depth in stacks}) for name in charts[1]},
        By("depth", {depth: _verdict(depth, stack) for depth, stack in stacks.items()}),
        Table(["Identity stack", "Parameters", "Slope", "Intercept"], rows),
        snippet={"sizes": By("depth", {depth: str(stack["sizes"]) for depth, stack in stacks.items()})},
    )
