"""Descent: the zig-zag, output units and their losses, what each activation function costs, and cos on MNIST."""

from explorer.learning.descent import MAX_STEPS
from explorer.runs.descent import REACH, costs, losses, paths

from ...components.controls import Segments, Slider, Sweep, Typed
from ...components.layout import Box, Note, Plot, column, row
from ...components.run import Run
from ...components.state import State, choice, count, number
from ...components.topic import Topic
from ...components.view import View
from .charts import draw_losses, draw_paths
from .costs import draw_costs
from .mnist import MNIST
from .output_units import OUTPUT_UNITS


class ZigzagState(State):
    batch = choice(
        "1", {str(2**power): str(2**power) for power in range(7)}, "Batch size", "Examples in a step.", "batch size"
    )
    seed = count(0, (0, 3), "Seed", "The examples drawn.")
    step = count(MAX_STEPS, (0, MAX_STEPS), "Probe step", "How much of each path shows.")


ZIGZAG = Topic(
    "zigzag",
    "Zig-zag",
    question="Why do all-positive inputs make gradient descent zig-zag?",
    hint="Press Play, then raise the batch size.",
    State=ZigzagState,
    runs=[Run(paths, draw_paths, chart_defaults=False)],
    figure=[column(row(Plot("positive"), Plot("centred")), column(Plot("distance"), probe="step"))],
    pages={"Positive": ["positive", "distance"], "Centred": ["centred", "distance"]},
    sweeps=[Sweep("step", loops=False)],
    controls=[Segments("batch"), Slider("seed")],
    essentials=["batch"],
    notes=[
        Note(
            "One example's gradient is its error times its inputs. If both inputs are positive, it points into one of "
            "the two shaded quadrants, and at the start neither holds the minimum. A batch can mix the two, but "
            "the valley stays narrow."
        )
    ],
    snippet="snippet_zigzag.py",
)


class LossState(State):
    z = number(-5, (-REACH, REACH), 0.01, "Probe z", "The output's pre-activation.", "x", "probe")
    y = choice("1", {"0": "0", "1": "1"}, "Label y", "The correct class.", "label")


LOSS = Topic(
    "loss",
    "Output loss",
    question="Which loss keeps a wrong output learning?",
    hint="Drag the probe to where the output is confidently wrong.",
    State=LossState,
    runs=[Run(losses, draw_losses, chart_defaults=False)],
    figure=[column(Plot("loss"), Plot("gradient"), probe="z")],
    toolbar=[],
    controls=[Segments("y"), Typed("z", "At z =")],
    essentials=["y"],
    notes=[
        Note(
            "Squared error, ½ (σ(z) − y)², gives the gradient (σ(z) − y) σ′(z). Cross-entropy gives σ(z) − y: its "
            "logarithm undoes the sigmoid's exponential."
        )
    ],
    script="loss.js",
    snippet="snippet_loss.py",
)


class CostState(State):
    among = choice("common", {"common": "Common", "all": "All"}, "Activation functions", "Whose costs are compared.")


COST = Topic(
    "cost",
    "Cost",
    question="What does each activation function cost to compute?",
    hint="Count the operations, then see whether NumPy's times follow them.",
    State=CostState,
    runs=[Run(costs, draw_costs, chart_defaults=False)],
    # The empty box tells style.css to make room for every bar.
    figure=[row(Plot("operations"), Plot("costs")), Box("all-costs", when={"among": "all"})],
    pages={"Operations": ["operations"], "NumPy's time": ["costs"]},
    essentials=["among"],
    notes=[
        Note(
            "Operations are counted in each formula as Curves prints it, a repeated part once. Tanh is always written "
            "out in exponentials, also inside another formula. Each of exp, ln, Φ, sin, cos and arctan counts as one "
            "function, which a processor works out from many simple steps."
        ),
        Note(
            "NumPy passes over the array once for each call, so its one tuned call for tanh can beat leaky ReLU's few. "
            "These versions also guard their tails' precision. A framework's fused kernels rank differently, and in a "
            "real network the matrix products usually cost far more."
        ),
    ],
    snippet="snippet_cost.py",
)


class Descent(View):
    topics = [ZIGZAG, LOSS, OUTPUT_UNITS, COST, MNIST]
    slides = [["positive", "centred", "distance"], ["loss", "gradient"], ["output_loss", "output_gradient"]]
    summary = (
        "Two weights descending a loss from all-positive and from centred inputs; the gradient of a sigmoid output "
        "under squared error and under cross-entropy; linear, sigmoid and softmax outputs with their losses; each "
        "activation function's operations, with NumPy's time; and a recorded comparison of cos and ReLU on MNIST."
    )
    style = "style.css"
