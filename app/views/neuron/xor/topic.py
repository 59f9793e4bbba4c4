"""XOR: two hidden units placed by hand, and then hidden layers that learn it from random starts, or fail to."""

from explorer.construction.xor import ROUNDING, TEXTBOOK_LINES
from explorer.learning.xor import MERGED, RATE, STARTS, STEPS, SURE
from explorer.runs.xor import PER_UNIT, WIDTHS, xor_starts
from explorer.unit import activation

from ....components.controls import Preset, Segments, Slider, Typed
from ....components.layout import Note, Plot, column, row
from ....components.run import Run, Values
from ....components.state import State, choice, count, numbers
from ....components.topic import Topic
from ....components.units import units_in_use
from ..state import ACTIVATION_KEYS
from .outcomes import HEADINGS, draw_outcomes

HAND, LEARN = {"mode": "hand"}, {"mode": "learn"}


class XorState(State):
    mode = choice("hand", {"hand": "By hand", "learn": "By learning"}, "Weights", "XOR: who sets the weights.")
    hidden_lines = numbers(
        (1.4, 0.4, 0.2, 0.4, 1.4, 0.2),
        (-100, 100),
        range(6, 7),
        "Each w₁, w₂, b",
        "XOR by hand: the first hidden unit's two weights and its bias, and then the second's.",
    )
    width = choice("2", {str(width): str(width) for width in WIDTHS}, "Width", "XOR by learning: the hidden units.")
    start = count(0, (0, STARTS - 1), "Seed", "XOR by learning: the seed of the run that is on show.")


def with_defaults(name: str) -> Values:
    """An activation with its usual parameters, and no formula in its place."""
    usual = {f"{name}.{key}": value for key, value in activation(name).parameters.items()}
    return {"unit": name, "formula": "", **usual}


def _by_hand(title: str, values: Values) -> Preset:
    return Preset(title, {**HAND, **values}, question="Which hidden units separate the classes?")


def _trained(title: str, unit: str) -> Preset:
    return Preset(title, {**LEARN, **with_defaults(unit)}, question="Does training find a solution?")


XOR = Topic(
    "xor",
    "XOR",
    question="Why does XOR need a hidden layer?",
    hint="Can one line separate the hidden points? Try by hand, and then by learning.",
    State=XorState,
    figure=[
        column(
            row(column(Plot("xor_shares")), column(Plot("xor_starts")), when=LEARN),
            row(column(Plot("xor_inputs")), column(Plot("xor_hidden"))),
            Plot("xor_sums", when=HAND),
        )
    ],
    toolbar=[Segments("mode")],
    controls=[
        Typed("hidden_lines", when=HAND),
        Segments("width", when=LEARN),
        Slider("start", "ink", when=LEARN),
    ],
    notes=[
        Note(
            "A unit's z is 0 on its line. Its arrow is its weights: it points to where z is positive, and is longer "
            "where z is steeper. A line can separate the classes exactly when the segments that join them do not meet. "
            "Textbook is the solution in Goodfellow, Bengio and Courville, Deep Learning, §6.1.",
            when=HAND,
        ),
        Note(
            f"Each run has random initial weights and zero biases, and takes {STEPS:,} steps of Adam at {RATE} on "
            f"the cross-entropy. It has learned if it gives every point's class {SURE:.0%} or more. Any other gets the "
            f"first of these that is true. Slow: it learns in {STEPS:,} more steps. Dead units: they leave fewer than "
            "two alive. Saturated: at a point not yet learned, every unit is flat and one saturates. Linear: every "
            "unit is linear on the four points. Merged: two hidden points of different classes are within "
            f"{MERGED:.0%} of the distance between the farthest two. Flat at a point: every unit is flat there, as on "
            "a leaky ReLU's left, and it is not learned. The interval is Wilson's.",
            when=LEARN,
        ),
    ],
    presets={
        "xor_textbook": _by_hand("Textbook", {**with_defaults("relu"), "hidden_lines": list(TEXTBOOK_LINES)}),
        "xor_unbent": _by_hand("Linear units", with_defaults("identity")),
        "xor_relu": _trained("Train ReLU", "relu"),
        "xor_tanh": _trained("Train tanh", "tanh"),
        "xor_leak": _trained("Train leaky ReLU", "leaky_relu"),
        "xor_identity": _trained("Train identity", "identity"),
    },
    pages={"Seeds": ["xor_shares", "xor_starts"], "Planes": ["xor_inputs", "xor_hidden"]},
    essentials=["mode"],
    runs=[Run(xor_starts, draw_outcomes, LEARN, slow=True, keys=ACTIVATION_KEYS, narrow=units_in_use)],
    facts=["parted", "learned"],
    data={"headings": HEADINGS, "per_unit": PER_UNIT, "rounding": ROUNDING},
    script="xor/draw.js",
    style="xor/style.css",
    snippet="xor/snippet_xor.py",
)
