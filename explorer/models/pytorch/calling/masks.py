"""Which positions of a batch are padding."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from .... import checks
from .batches import by_name


class Masks(NamedTuple):
    """Each mask is True at a real position, and False at padding."""

    source: Tensor | None = None
    target: Tensor | None = None
    has_decoder: bool = False  # whether a decoder reads a second sequence, which `target` masks

    @property
    def is_empty(self) -> bool:
        return self.source is None and self.target is None

    def rows(self, path: str, shape: tuple[int, ...], is_time_first: bool = False) -> Tensor | None:
        """Which inputs of that shape are not padding, flattened. None if no mask applies."""
        is_encoder = "encoder" in path and "decoder" not in path
        mask = self.target if self.has_decoder and not is_encoder else self.source
        if mask is None:
            return None
        if shape == (mask.numel(),):
            return mask.reshape(-1)
        for each in (mask.T, mask)[:: 1 if is_time_first else -1] if mask.ndim == 2 else (mask,):
            if shape[: each.ndim] == each.shape:
                return each.reshape(*each.shape, *[1] * (len(shape) - each.ndim)).expand(shape).reshape(-1)
        return None


def masks_of(model: nn.Module, args: tuple[Any, ...], kwargs: Mapping[str, Any], given: Any = None) -> Masks:
    if given is None and not kwargs and len(args) == 1 and isinstance(args[0], Tensor):
        return Masks()
    named = by_name(model, args, kwargs)
    if given is None and not any(str(name).endswith(("mask", "labels")) for name in named):
        return Masks()

    def first(real: str, *padding: str) -> Tensor | None:
        for name in (real, *padding):
            mask = named.get(name)
            if isinstance(mask, Tensor) and mask.ndim == 2:
                return (mask != 0 if name == real else mask == 0).cpu()
        return None

    source = first("attention_mask", "src_key_padding_mask", "key_padding_mask")
    target = first("decoder_attention_mask", "tgt_key_padding_mask")
    is_pair = getattr(getattr(model, "config", None), "is_encoder_decoder", False) or {"src", "tgt"} <= named.keys()
    has_decoder = bool(is_pair) and any("encoder" in name for name, _ in model.named_modules())
    if given is not None:
        source = _real_positions(given)
    if has_decoder and target is None and isinstance(labels := named.get("labels"), Tensor) and labels.ndim == 2:
        target = labels.cpu() != -100  # how transformers marks a target's padding
    if "tgt" in named and "src" not in named and source is None:
        source = target
    return Masks(source, target, has_decoder)


def _real_positions(mask: Any) -> Tensor:
    numbers = mask if isinstance(mask, Tensor) else torch.tensor(checks.real_array("mask", mask).copy())
    if not numbers.any():
        raise ValueError("mask is 0 everywhere. It must be 1 at real positions, and 0 at padding.")
    return numbers.cpu() != 0
