"""How well a model already fits, and what its weights say about a gradient of 0."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from ...findings.evidence import Answers, LossEvidence, Weights
from ..tensors import is_dense
from .terms import Objective, Term, objective_of

ANY_ANSWER = (0, -1e4, 1e4)  # outputs so far apart that no loss which reads them is 0 at all three
MOST_ANSWERS = 4096  # of a regression's outputs and targets, that the rules read


class Fit:
    """Compares the loss with that of a constant answer, batch by batch."""

    def __init__(self, loss_of: Callable[[Any, Any], Tensor] | None) -> None:
        self._loss_of = loss_of
        self._loss = self._constant = 0.0
        self._is_zero: bool | None = None
        self._first: Objective | None = None
        self._waiting: tuple[float, Tensor, Tensor] | None = None  # the last batch's loss, output and target

    def read(self, loss: Tensor | None, outputs: Sequence[Tensor]) -> None:
        """Call it before backpropagation."""
        if self._first is None and loss is not None:
            self._first = objective_of(loss, outputs)

    def evidence(self) -> LossEvidence:
        """Where the loss cannot be called on another answer, the first batch's terms stand in for it."""
        first = _evidence_of(self._first)
        return first._replace(share=lambda: first.share() if (share := self.share()) is None else share)

    def add(self, loss: Tensor | None, output: Any, target: Any) -> None:
        if loss is None or not is_dense(loss) or loss.is_complex():
            return
        value = float(loss.detach().mean())
        self._is_zero = value == 0 and self._is_zero is not False
        if self._loss_of and _is_array(output) and _is_array(target) and output.is_floating_point():
            self._waiting = value, output.detach(), target

    def compare(self) -> None:
        """Call it before the next batch runs. The last batch is compared only if a finding asks for `share`."""
        if not self._waiting:
            return
        (value, output, target), self._waiting = self._waiting, None
        # A loss that is 0 for any answer, as cross-entropy over one logit is, shows no fit.
        if value == 0 and all(self.loss_at(torch.full_like(output, each), target) == 0 for each in ANY_ANSWER):
            self._is_zero = False
        constant = self.loss_at(output.mean(0).expand_as(output), target)
        # The mean of confident logits is a poor answer itself, and would flatter the model. Equal logits are not.
        if value < constant and (at_zero := self.loss_at(torch.zeros_like(output), target)) > 0:
            constant = min(constant, at_zero)
        self._loss, self._constant = self._loss + value, self._constant + constant

    def loss_at(self, answer: Tensor, target: Tensor) -> float:
        assert self._loss_of
        try:
            with torch.random.fork_rng([]):
                return float(self._loss_of(answer.requires_grad_().clone(), target.clone()).detach().mean())
        except Exception:  # a loss that needs the model's own graph, as a physics-informed one does
            return math.nan

    def share(self) -> float | None:
        """The loss as a share of the constant answer's."""
        self.compare()
        if self._is_zero:
            return 0.0
        return self._loss / self._constant if self._loss >= 0 and 0 < self._constant < math.inf else None


class Progress:
    """The loss at each step that `watch` has measured."""

    def __init__(self) -> None:
        self._losses: dict[int, float] = {}

    def add(self, step: int, objective: Objective | None) -> LossEvidence:
        evidence = _evidence_of(objective)
        if evidence.value is not None:
            self._losses[step] = evidence.value
        return evidence._replace(by_step=self._losses)


def _evidence_of(objective: Objective | None) -> LossEvidence:
    if objective is None:
        return LossEvidence()
    value, terms = objective
    counted = [_counted_labels(each) for each in terms if each.kind == "binary"]
    labels = [float(end) for each in counted if each.numel() for end in each.aminmax()]
    ends = (min(labels), max(labels)) if labels else None
    return LossEvidence(partial(_share_of, terms), _answers_in(terms), ends, value)


def _counted_labels(term: Term) -> Tensor:
    return term.target if term.weight is None else term.target.masked_select(term.weight != 0)


def _share_of(terms: Sequence[Term]) -> float | None:
    """That of the term which fits worst. Where all examples have one target, a constant answer is no yardstick."""
    shares = []
    for loss_of, output, target, *_ in terms:
        if target.ndim and not torch.equal(target[1:], target[:-1]):
            fit = Fit(loss_of)
            with torch.autocast(output.device.type, enabled=False):  # which refuses binary cross-entropy
                fit.add(torch.tensor(fit.loss_at(output.clone(), target)), output, target)
                shares.append(math.inf if (share := fit.share()) is None else share)
    return max(shares, default=None)


def _answers_in(terms: Sequence[Term]) -> Answers | None:
    """A sample, from a loss that has just one regression term."""
    distances = [each for each in terms if each.kind == "distance"]
    if len(distances) != 1:
        return None
    _, output, target, *_ = distances[0]
    stride = output.numel() // MOST_ANSWERS | 1  # odd, so that it meets every column of a picture
    return Answers(*(each.flatten()[::stride].cpu().double().numpy() for each in (output, target)))


def _is_array(value: Any) -> bool:
    return isinstance(value, Tensor) and is_dense(value) and value.ndim > 0 and value.numel() > 0


def weights_of(model: nn.Module) -> Weights:
    return Weights(
        lambda: [name for name, w in model.named_parameters() if "bias" not in name and w.numel() and not w.any()],
        lambda: [*dict.fromkeys(name for each in model.modules() if "Norm" in (name := type(each).__name__))],
    )
