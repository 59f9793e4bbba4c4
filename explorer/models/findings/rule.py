"""The one form of a rule: what it looks for, what it needs, and a function from the evidence to a finding."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..contents import Finding
from .evidence import Evidence

Find = Callable[[Evidence], Finding | None]


class Need(NamedTuple):
    """Something without which a rule can tell nothing."""

    is_met: Callable[[Evidence], bool]
    otherwise: str  # why the rule could not be checked, as a clause


@dataclass(frozen=True)
class Rule:
    kind: str
    checks: str  # what it looks for, in a few words
    find: Find
    needs: Sequence[Need]
    explains: Sequence[str]  # the kinds that follow from its alarm, which are not reported after it
    excused_by_fit: bool  # whether its alarm is only a remark in a network that has learnt


def rule(
    kind: str, checks: str, needs: Sequence[Need] = (), explains: Sequence[str] = (), excused_by_fit: bool = False
) -> Callable[[Find], Rule]:
    return lambda find: Rule(kind, checks, find, needs, explains, excused_by_fit)


TOO_FEW = "there are too few inputs"
HIDDEN_LAYER = Need(lambda evidence: bool(evidence.hidden), "no hidden layer was seen")
DEPTH = Need(lambda evidence: len(evidence.chain) > 2, "there are fewer than three feed-forward hidden layers")
GRADIENT = Need(lambda evidence: any(each.gradient is not None for each in evidence.layers), "no gradient was measured")
