"""What a report holds: summaries of each activation's inputs, and never the inputs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..printable import printable_code
from ..unit import Unit
from .histogram import Histogram

NEARLY_DEAD = 0.01  # the default threshold: the share of its inputs on which a nearly dead unit is active, at most

# A gate multiplies another signal, and an output squashes the model's result. Both are meant to saturate.
Role = Literal["hidden", "gate", "output"]


class TimeStep(NamedTuple):
    """A recurrent layer at one step in time. A number is None where it is not finite or was not measured."""

    step: int  # from 0, in the order in which the layer reads the sequence
    size: float | None  # the mean absolute pre-activation
    gradient: float | None  # the mean absolute gradient there


@dataclass(unsafe_hash=True)  # not frozen, which would make each one several times slower to create
class Layer:
    """One call of an activation, or all of its steps in time.

    Shares are of its finite inputs, and a number is None where there is none.
    """

    name: str
    unit: Unit
    width: int  # how many units
    inputs: int  # how many values each unit was given
    histogram: Histogram
    mean: float | None
    spread: float | None  # the standard deviation
    low: float | None
    high: float | None
    negative_share: float
    flat_share: float
    dead: int  # units with no gradient on any input
    stuck: int  # units that are flat on every input, the dead among them
    rare: int  # units with a gradient on only a few inputs
    enough: bool  # whether the inputs suffice to call those units dead
    gradient: float | None  # its root mean square, at the inputs
    non_finite: int = 0  # inputs
    non_finite_gradients: int = 0
    note: str = ""
    role: Role | None = "hidden"  # None in a file of version 1
    steps: int = 0  # in time, over its longest sequence; 0 if it is not recurrent
    # Evenly spaced steps, from the first to the last, or to the first whose pre-activations are not finite.
    over_time: Sequence[TimeStep] = field(default=(), repr=False)
    identical: bool | None = None  # whether all its units get the same input and the same gradient
    pinned: int | None = None  # of an output: units that stay at the same flat end on every input
    blocked_share: float | None = None  # of an output: those at a flat end that holds back the loss's correction
    nearly_dead: int | None = None  # units that leave the flat region, but on at most the threshold's share of inputs
    nearly_dead_threshold: float | None = None
    # The indices of the "dead", "saturated" and "nearly_dead" units, or None where a file did not keep them.
    indices: Mapping[str, Sequence[int]] | None = field(default=None, repr=False, hash=False)

    @property
    def is_recurrent(self) -> bool:
        return self.steps > 0

    @property
    def dead_share(self) -> float:
        return self.dead / self.width

    @property
    def dead_units(self) -> list[int] | None:
        return self._listed("dead")

    @property
    def saturated_units(self) -> list[int] | None:
        """Units that are flat on every input, but not dead."""
        return self._listed("saturated")

    @property
    def nearly_dead_units(self) -> list[int] | None:
        return self._listed("nearly_dead")

    def _listed(self, state: str) -> list[int] | None:
        """A list, because a tensor would read a tuple as one index for each of its axes."""
        return None if self.indices is None else list(self.indices[state])


class Finding(NamedTuple):
    kind: str
    layers: tuple[int, ...]  # by their place in the report
    says: str
    evidence: str
    remedy: str  # a thing to try
    is_alarm: bool = True  # or only a remark

    def __repr__(self) -> str:
        return printable_code(f"Finding({', '.join(f'{name}={value!r}' for name, value in self._asdict().items())})")


class Check(NamedTuple):
    """A fault that was looked for, or that could not be."""

    kind: str  # of the finding that it would give
    what: str  # the fault in a few words, to follow "Checked for", such as "dead units"
    why_not: str = ""  # empty if the check was made, and otherwise a clause such as "no loss was given"


class Unseen(NamedTuple):
    """A part of the model that could not be looked into."""

    name: str
    why: str


class Moment(NamedTuple):
    """The layers as measured at one time: in a call of `inspect`, or at one step of a training loop."""

    step: int | None  # of the training loop, if there was one
    examples: int
    gradient_from: Literal["loss", "random"] | None
    layers: Sequence[Layer]
    findings: Sequence[Finding]
    checks: Sequence[Check] | None = None  # None where they were not recorded, as in a file of version 1


@dataclass
class Contents:
    """The data of a `Report`. `layers`, `findings` and `checks` are those of its last moment."""

    title: str
    moments: list[Moment] = field(default_factory=list)
    unseen: list[Unseen] = field(default_factory=list)
    about: Mapping[str, str] = field(default_factory=dict)  # such as where the model and the inputs came from

    @property
    def layers(self) -> Sequence[Layer]:
        return self.moments[-1].layers if self.moments else ()

    @property
    def findings(self) -> Sequence[Finding]:
        return self.moments[-1].findings if self.moments else ()

    @property
    def checks(self) -> Sequence[Check] | None:
        return self.moments[-1].checks if self.moments else None
