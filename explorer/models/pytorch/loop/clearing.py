"""Notices a loop that never clears its gradients, or clears them before the optimiser has used them."""

from collections.abc import Callable, Iterable
from weakref import ref

from torch import Tensor
from torch.optim.optimizer import register_optimizer_step_pre_hook

from ...findings.evidence import Clearing

Grads = dict[int, tuple[Tensor, int]]  # each `grad` that there is, with its version, by its weight's id
Left = dict[int, tuple[ref[Tensor], int]]  # the same of an update, which must not keep them in memory


class ClearingCheck:
    """It follows one step. `measured` gives that step's gradients at the activation functions."""

    def __init__(self, left: Left, measured: Callable[[], Iterable[Tensor | None]]) -> None:
        self._left, self._measured = left, measured
        self._filled: list[Tensor] = []
        self._last: Grads = {}  # of the last of those weights, as backpropagation left it
        self._is_stale = self._is_cleared = False
        self._hook = register_optimizer_step_pre_hook(self._before_update)

    def are_left_over(self, grads: Grads) -> bool:
        """A backward pass that was not seen, as of a penalty on the weights, may have given them new values."""
        return all(
            (left := self._left.get(weight)) and left[0]() is grad and left[1] == version and grad.any()
            for weight, (grad, version) in grads.items()
        )

    def after_backward(self, filled: list[Tensor], is_stale: bool | None) -> None:
        """`is_stale` says whether it added to the last update's gradients, and is None unless it is the first."""
        self._filled, self._last, self._is_cleared = filled, grads_of(filled[-1:]), False
        self._is_stale = self._is_stale if is_stale is None else is_stale

    def _before_update(self, *_: object) -> None:
        """Afterwards would be too late, since an optimiser may clear the gradients itself once it has used them."""
        self._is_cleared = bool(self._filled) and all(each.grad is None for each in self._filled)
        if changed_since(self._last, self._filled[-1:]) and not have_gradient(self._filled):
            # Zeros may also be what backpropagation gave, as it does for a fitted hinge loss.
            self._is_cleared = any(each is not None and each.any() for each in self._measured())

    def fault(self, has_optimiser: bool) -> Clearing:
        """Ask as the step ends. A loop that updates by hand has rightly cleared its gradients by then."""
        return "too soon" if has_optimiser and self._is_cleared else "never" if self._is_stale else None

    def stop(self) -> None:
        self._hook.remove()
        self._measured = tuple  # which would keep the whole step in a cycle of references


def grads_of(weights: list[Tensor]) -> Grads:
    return {id(each): (grad, grad._version) for each in weights if (grad := each.grad) is not None}


def left_in(weights: list[Tensor]) -> Left:
    return {id(each): (ref(grad), grad._version) for each in weights if (grad := each.grad) is not None}


def changed_since(before: Grads, weights: list[Tensor]) -> list[Tensor]:
    """The weights whose `grad` is new, or has been written to."""
    return [
        each
        for each in weights
        if (grad := each.grad) is not None
        and not ((then := before.get(id(each))) and then[0] is grad and then[1] == grad._version)
    ]


def have_gradient(weights: list[Tensor]) -> bool:
    return any(each.grad is not None and each.grad.any() for each in weights)
