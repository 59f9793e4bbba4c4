"""The names that `import explorer` gives."""

from .analysis.flat import Region
from .analysis.properties import Interval, Properties
from .catalogue import names
from .construction.approximation import approximate
from .construction.breakpoints import breakpoints
from .construction.factorisation import face, factorise
from .construction.folding import folded_plane, folding_network, montufar_bound, zigzag_network
from .construction.layers import collapse, random_layers
from .construction.maxout_fit import fit_maxout
from .construction.regions import linear_regions
from .construction.softmax import softmax, softmax_slopes
from .formula.unit import from_formula
from .learning.cost import cost_per_element
from .learning.depth_sweep import train_to_budget
from .learning.descent import output_losses, zigzag
from .learning.propagation import propagate
from .learning.training import train
from .models.api import inspect, watch
from .models.report import load_report
from .unit import Unit, activation

__all__ = [
    "Interval", "Properties", "Region", "Unit", "activation", "approximate", "breakpoints", "collapse",
    "cost_per_element", "face", "factorise", "fit_maxout", "folded_plane", "folding_network", "from_formula",
    "inspect", "linear_regions", "load_report", "montufar_bound", "names", "output_losses", "propagate",
    "random_layers", "softmax", "softmax_slopes", "train", "train_to_budget", "watch", "zigzag", "zigzag_network",
]  # fmt: skip
