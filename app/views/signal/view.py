"""Signal: a batch forwards and a gradient back, through many random layers."""

from pathlib import Path

from explorer.analysis.flat import THRESHOLD
from explorer.runs.experiments import SIGNAL
from explorer.runs.signal import signal
from explorer.runs.units import MAX_UNITS

from ...components.controls import FormulaBox, Slider
from ...components.layout import More, Note, Plot, Presets, column, results, row
from ...components.state import count, number
from ...components.units import unit_list, unit_sliders
from ...components.view import Preset, View
from ..networks import BIAS, SEED, SHAPE, UNITS, WEIGHTS, RandomWeights, network_runs
from .charts import draw_signal

MAX_DEPTH = 100
FIRST = SIGNAL["vanishing"]


class SignalState(RandomWeights):
    units = unit_list(FIRST["units"], "The activations side by side.", MAX_UNITS)
    depth = count(FIRST["depth"], (1, MAX_DEPTH), "Depth", "How many layers.", "layers")
    width = count(FIRST["width"], (1, 512), "Width", "Units in each layer.")
    bias_variance = number(0, (0, 1), 0.01, "Bias variance", "The biases' variance around their start.")
    layer = count(
        12, (1, MAX_DEPTH), "Probe layer", "The layer whose histograms show; past the last, the last.", "probe"
    )


class Signal(View):
    State = SignalState
    state: SignalState
    folder = Path(__file__).parent
    question = "Does a gradient survive the trip back through a deep network?"
    hint = "Drag the probe through the layers."
    summary = (
        "Random inputs pushed through a deep random network: the variance and the gradient's size at each layer, "
        "beside the mean-field prediction, and where the pre-activations land on each activation's flat regions."
    )
    runs = network_runs(signal, draw_signal, FIRST)
    presets = {
        "vanishing": Preset(
            "Vanishing gradient", SIGNAL["vanishing"], "Follow each gradient from the last layer back to the first."
        ),
        "xavier": Preset("ReLU, Xavier", SIGNAL["xavier"], "ReLU drops half of its input's power at every layer."),
        "he": Preset("ReLU, He", SIGNAL["he"], "Twice the weight variance makes up for that half."),
        "selu": Preset("SELU's fixed point", SIGNAL["selu"], "Which variance stays at 1, with no normalisation layer?"),
        "edge": Preset(
            "Edge of chaos", SIGNAL["edge"], "At this weight variance tanh's gradient neither grows nor fades."
        ),
        "chaos": Preset(
            "Past the edge", SIGNAL["chaos"], "With larger weights tanh saturates, and yet its gradient grows."
        ),
        "born_dead": Preset(
            "Born dead", SIGNAL["born_dead"], "One dead layer stops a narrow network. Try other seeds."
        ),
        "bias": Preset("Bias 0.1", SIGNAL["bias"], "The same narrow networks, started with a small positive bias."),
    }
    essentials = ["presets"]
    pages = {"By layer": ["variance", "gradient"], "Histograms": ["variance", "histograms"]}
    figure = [
        row(
            column(Plot("variance"), Plot("gradient", 1.1), probe="layer"),
            Plot("histograms"),
            wide_first=True,
        )
    ]
    controls = [
        Presets("Presets"),
        UNITS,
        *WEIGHTS,
        *SHAPE,
        BIAS,
        More(
            "Seed, bias variance, your own formula",
            [SEED, Slider("bias_variance"), FormulaBox(), *unit_sliders("units")],
        ),
    ]
    readings = results(
        "At the probe's layer",
        Note(
            f"Flat means |g′| < {THRESHOLD}. Saturated inputs land in a flat tail, where the slope fades to 0. "
            "A dead unit has no gradient on any input of the batch. Any other small slope is weak. The pale bands are "
            "the mean-field prediction."
        ),
    )
