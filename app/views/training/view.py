"""Training: a race between units, from the same draws and batches."""

from pathlib import Path

from explorer.runs.experiments import TRAINING
from explorer.runs.training import race
from explorer.runs.units import MAX_UNITS

from ...components.controls import FormulaBox, Segments, Slider, Switch
from ...components.layout import Box, More, Note, Plot, Presets, column, play, results, row
from ...components.state import choice, count, number, switch
from ...components.units import unit_list, unit_sliders
from ...components.view import Preset, Sweep, View
from ..networks import BIAS, SEED, SHAPE, UNITS, WEIGHTS, RandomWeights, network_runs
from .charts import draw_race

MAX_EPOCHS = 500
DATA = {
    "digits": "Digits",
    "tasks": "Two tasks",
    "spirals": "Spirals",
    "disc": "Disc",
    "ripple": "Ripple",
    "wave": "Wave",
}
FIRST = TRAINING["classic"]


class TrainingState(RandomWeights):
    units = unit_list(FIRST["units"], "The activations that race.", MAX_UNITS)
    data = choice(FIRST["data"], DATA, "Data", "What they learn.", "dataset")
    depth = count(FIRST["depth"], (1, 12), "Depth", "Hidden layers.", "layers")
    width = count(FIRST["width"], (1, 256), "Width", "Units in each.")
    wide = switch(False, "Also one wide layer", "Each activation also races as one layer with as many parameters.")
    optimiser = choice(
        FIRST["optimiser"], {"sgd": "SGD", "adam": "Adam"}, "Optimiser", "How steps are taken.", "optimizer"
    )
    rate = number(FIRST["rate"], (1e-4, 10), 0.001, "Learning rate", "The size of a step.", "lr", "learning rate")
    anneal = switch(False, "Cosine decay", "The rate falls to 0 along a cosine.")
    batch = count(FIRST["batch"], (1, 2048), "Batch", "Examples in a step.", "batch size")
    decay = number(0, (0, 0.1), 0.001, "Weight decay", "Adds decay × weight to each weight's gradient.", "weight decay")
    epochs = count(FIRST["epochs"], (1, MAX_EPOCHS), "Epochs", "Passes over the training set.")
    seeds = count(FIRST["seeds"], (1, 5), "Seeds", "Networks for each activation, from consecutive seeds.")
    epoch = count(MAX_EPOCHS, (0, MAX_EPOCHS), "Probe epoch", "The epoch on show; past the last, the last.", "probe")


class Training(View):
    State = TrainingState
    state: TrainingState
    folder = Path(__file__).parent
    question = "Does the activation change how a network learns?"
    hint = "Pick a race, then press Play or drag the probe."
    first_picture = "preset=spirals"
    summary = (
        "Networks that differ only in their activation, trained from the same draws and batches: their errors epoch by "
        "epoch, the gradient at each layer, and which hidden units are dead or saturated."
    )
    runs = network_runs(race, draw_race, FIRST)
    presets = {
        "classic": Preset(
            "Sigmoid, tanh, ReLU", TRAINING["classic"], "How much gradient reaches layer 1 at the start?"
        ),
        "softplus": Preset("Softplus", TRAINING["softplus"], "Does a smooth ReLU learn faster?"),
        "unusual": Preset("cos and RBF", TRAINING["unusual"], "Two activations that nobody would pick."),
        "learned": Preset("Learned shapes", TRAINING["learned"], "PReLU learns its α, and maxout its lines."),
        "dying": Preset("Dying ReLUs", TRAINING["dying"], "A large rate knocks units off, and few come back."),
        "rescue": Preset("Leaky rescue", TRAINING["rescue"], "Every unit starts switched off."),
        "linear": Preset("Small tanh", TRAINING["linear"], "While its weights are small, tanh is nearly the identity."),
        "spirals": Preset("Spirals", TRAINING["spirals"], "Each activation leaves its own shape in the boundary."),
        "ripple": Preset(
            "Deep or wide: ripple", TRAINING["ripple"], "Equal parameters, on a wave of a distance: a composition."
        ),
        "wide": Preset("Deep or wide: digits", TRAINING["wide"], "Equal parameters, on the digits."),
        "forgetting": Preset(
            "Forgetting", TRAINING["forgetting"], "Halfway, the pixels are shuffled. The test stays on the first task."
        ),
    }
    sweeps = [Sweep("epoch", seconds=6, loops=False)]
    essentials = ["presets"]
    pages = {"Units": ["errors", "maps"], "Gradient": ["errors", "gradient"]}
    figure = [row(column(Plot("errors"), probe="epoch"), Plot("gradient"), wide_first=True), Plot("maps")]
    toolbar = [play()]
    controls = [
        Presets("Races"),
        UNITS,
        More(
            "Settings",
            [
                FormulaBox(),
                Segments("data"),
                *SHAPE,
                *WEIGHTS,
                BIAS,
                Segments("optimiser"),
                Slider("rate", stops="round"),
                Slider("batch", stops="doubling"),
                Slider("decay", stops="round"),
                Slider("epochs", stops="round"),
                SEED,
                Slider("seeds"),
                Box("switches", [Switch("anneal"), Switch("wide")]),
                *unit_sliders("units"),
            ],
        ),
    ]
    readings = results(
        "At the probe's epoch",
        Note(
            "Lines and numbers are medians over the seeds that have not diverged, and bands their range; the maps are "
            "of the first seed. The gradient is drawn at the start, where the race is even. Later (faint) "
            "it is also small wherever a network has little left to learn."
        ),
        Note("Digits: Alpaydin and Kaynak, UCI, CC BY 4.0.", when={"data": ["digits", "tasks"]}),
    )
