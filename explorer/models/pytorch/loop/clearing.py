"""Notices a loop that never clears its gradients, or clears them before the optimiser has used them."""

from weakref import ref

from torch import Tensor
from torch.nn.utils import get_total_norm
from torch.optim.optimizer import register_optimizer_step_pre_hook

from ...findings.evidence import Clearing
from ..tensors import is_dense

Grads = dict[int, tuple[Tensor, int]]  # each `grad` that there is, with its version, by its weight's id
Left = dict[int, tuple[ref[Tensor], int]]  # the same of an update, which must not keep them in memory


class ClearingCheck:
    """It follows one step.

    Gradients of 0 at the update were cleared only if backpropagation gave others. Reading those takes time, so it is
    done only if it `expects_zeros`: in a loop's first step, and after a step that `found_zeros`.
    """

    def __init__(self, left: Left, expects_zeros: bool) -> None:
        self._left, self._expects_zeros = left, expects_zeros
        self.found_zeros = self._were_usable = False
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
        self._were_usable = self._expects_zeros and have_gradient(filled) and _have_finite_norm(filled)

    def _before_update(self, *_: object) -> None:
        """Afterwards would be too late, since an optimiser may clear the gradients itself once it has used them."""
        are_none = bool(self._filled) and all(each.grad is None for each in self._filled)
        self.found_zeros = bool(changed_since(self._last, self._filled[-1:])) and not have_gradient(self._filled)
        self._is_cleared = are_none or (self.found_zeros and self._were_usable)

    def fault(self, has_optimiser: bool) -> Clearing:
        """Ask as the step ends. A loop that updates by hand has rightly cleared its gradients by then."""
        return "too soon" if has_optimiser and self._is_cleared else "never" if self._is_stale else None

    def stop(self) -> None:
        self._hook.remove()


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


def _have_finite_norm(weights: list[Tensor]) -> bool:
    """Clipping scales gradients to 0 if their norm overflows."""
    grads = [grad for each in weights if (grad := each.grad) is not None and is_dense(grad)]
    return bool(get_total_norm(grads).isfinite())
