"""Finds the tensors in a model's output from which a backward pass starts."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor

from ..losses.graph import reached_from
from ..tensors import is_dense, tensors_in
from .masks import Masks

EXTRA_OUTPUTS = ("hidden_states", "attentions", "past_key_values", "encoder_last_hidden_state")


def results_in(output: Any) -> list[Tensor]:
    """The tensors that a gradient can come back through."""
    if isinstance(output, Mapping):
        output = [value for key, value in output.items() if not str(key).endswith(EXTRA_OUTPUTS)] or output
    elif not isinstance(output, Tensor | tuple) and hasattr(output, "__dict__"):  # such as a distribution
        output = vars(output)
    return [each for each in tensors_in(output) if each.requires_grad]


def _part(output: Any, name: str) -> Any:
    return output.get(name) if isinstance(output, Mapping) else getattr(output, name, None)


def prediction_in(output: Any) -> Any:
    """What a library's loss is to be given, of all that the model returned."""
    if isinstance(logits := _part(output, "logits"), Tensor):
        return logits
    return next((each for each in results_in(output) if each.ndim), output)


def loss_in_output(output: Any) -> Tensor | None:
    """The loss, if the model computes one itself: what it calls `loss`, or a number that sums up all its results."""
    if isinstance(output, Tensor):
        return None if output.ndim else output
    if isinstance(named := _part(output, "loss"), Tensor):
        return named
    results = results_in(output)
    # A penalty, such as a VAE's KL term, misses some layers, and a loss's own terms lie behind it in the graph.
    numbers = {each.grad_fn: each for each in results if not each.ndim and each.grad_fn}
    if not numbers:
        return None
    needed = {*numbers, *filter(_uses_weight, reached_from(each.grad_fn for each in results))}
    return next((each for node, each in numbers.items() if needed <= reached_from([node]).keys()), None)


def _uses_weight(node: Any) -> bool:
    return any(hasattr(each, "variable") for each, _ in node.next_functions)


def random_gradient(result: Tensor, masks: Masks, generator: torch.Generator) -> Tensor:
    """Standard normal, and 0 at padding. It is drawn in float32, so that every precision gets the same."""
    wanted = masks.rows("", tuple(result.shape[:-1])) if result.ndim > 2 and is_dense(result) else None
    if wanted is None or wanted.all():
        return torch.randn(result.shape, generator=generator, dtype=torch.float32, device="cpu").to(result)
    gradient = torch.zeros(len(wanted), result.shape[-1], dtype=torch.float32, device="cpu")
    gradient[wanted] = torch.randn(
        int(wanted.sum()), result.shape[-1], generator=generator, dtype=torch.float32, device="cpu"
    )
    return gradient.reshape(result.shape).to(result)
