"""What one pass shows of a model beyond its activation functions: its inputs, connections, output and loss.

`calls` number the pass's calls of activation functions. Other names than `Wiring.layers` are
those of modules with weights, such as nn.Linear.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

CONSTANT = 1e-3  # the variation of an output, as `Output` defines it, below which it counts as the same for all


class Inputs(NamedTuple):
    """The model's input, as the first weights receive it."""

    reader: str
    calls: Sequence[int]
    size: float  # the root mean square
    low: float
    high: float
    result_size: float  # the root mean square of what the reader makes of them
    imbalance: float  # the largest feature's standard deviation over the median feature's
    is_normalised_next: bool


class Row(NamedTuple):
    """Linear layers, each of which feeds the next and nothing else."""

    names: Sequence[str]
    calls: Sequence[int]  # the activation functions that follow


class Cut(NamedTuple):
    """Weights that shape the output and should learn, but that autograd's graph does not reach."""

    names: Sequence[str]
    calls: Sequence[int]


class Output(NamedTuple):
    """A variation is the standard deviation from example to example, as a share of the root mean square."""

    examples: int
    variation: float
    head: str  # the last linear layer
    width: int  # how many outputs it has
    before_head: float  # the variation of its input
    after_head: float  # and of its result
    afterwards: str  # the last operation after it, if there is one
    starts_small: bool  # whether a residual branch is scaled to almost 0, as some initialisations do on purpose


class Loss(NamedTuple):
    """A classification loss, or one term of it."""

    applies: Literal["softmax", "sigmoid", "nothing"]  # to what it is given; NLLLoss applies nothing
    is_given: str  # the result of this function, such as "softmax", "relu" or "linear"; "" for any other
    calls: Sequence[int]  # that function, if it is a layer


class Distance(NamedTuple):
    """A regression loss, or one term of it."""

    shape: tuple[int, ...]  # of the predictions
    broadcast: tuple[int, ...] | None  # the shape of the differences, if each prediction meets every target
    calls: Sequence[int]  # the activation function that gives the predictions, if one does


class Dropout(NamedTuple):
    name: str
    rate: float


class Stray(NamedTuple):
    """The weights of a linear layer that the model does not hold, or that were initialised during the pass."""

    name: str  # of the module that used them
    shape: tuple[int, ...]
    is_held: bool
    is_new: bool


class Wiring(NamedTuple):
    inputs: Sequence[Inputs]
    rows: Sequence[Row]
    is_linear: bool  # whether the whole model is one affine map, but for `between` and a function on its output
    between: Sequence[str]  # the max pooling or normalisations in such a model
    cut: Cut | None
    output: Output | None  # None unless the batch has several examples that differ
    losses: Sequence[Loss] | None  # None if no loss was seen
    raw: Sequence[int] = ()  # the calls that no linear layer comes before
    idle: Sequence[int] = ()  # the gates that multiply zeros, such as a recurrent cell's first state
    trunk: Sequence[int] = ()  # the calls whose weights no skip connection goes around
    discarded: Sequence[int] = ()  # the calls whose result is lost, while their input goes on into the next weights
    last: Sequence[int] = ()  # the calls that give the model's output
    distances: Sequence[Distance] = ()
    batch_softmax: tuple[int, ...] | None = None  # the shape of class scores whose softmax runs over the examples
    dropout: Dropout | None = None  # the one with the highest rate, of those that were on
    stray: Stray | None = None
    layers: Sequence[str] = ()  # for each call, the name of its layer in the report
