"""Running statistics for every layer of a model, fed with the activation calls of one pass after another."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from ...contents import Layer, Role
from ...layer_statistics import LayerStatistics
from ...schema import MOST_LAYERS
from ...time_statistics import TimeStatistics
from ...wiring import Wiring
from ..calling.masks import Masks
from ..tensors import as_rows
from .calls import Call

# A cell's first forget gate multiplies only zeros, and its last state may be the output, so the earlier role wins.
ROLES: tuple[Role, ...] = ("gate", "hidden", "output")

Selected = tuple[Call, Tensor | None]  # a call, and which of its inputs count if not all do


class ModelStatistics:
    def __init__(self) -> None:
        self.has_masked = False
        self.wiring: Wiring | None = None  # of the first pass
        self._layers: dict[tuple[str, int, int, str], LayerStatistics] = {}
        self._roles: dict[LayerStatistics, Role] = {}
        self._names: dict[str, int] = {}  # how many layers have each

    def add(self, calls: Sequence[Call], masks: Masks) -> None:
        uses: dict[str, int] = {}
        places: dict[Call | int, int] = {}  # of each layer, among those of its name
        # A loop's steps in time are many small calls, which are quicker to measure together.
        groups: dict[tuple[LayerStatistics, bool, bool], list[Selected]] = {}
        for call in calls:
            name = f"{call.path}.{call.label}" if call.path and call.label else call.path or call.label
            if (identity := call if call.layer is None else call.layer) not in places:
                places[identity] = uses[name] = uses.get(name, 0) + 1
            z = _gate_half(call, call.z)
            key = (name, places[identity], width := z.shape[call.axis], call.unit.name)
            if not (layer := self._layers.get(key)):
                if len(self._layers) >= MOST_LAYERS:
                    continue
                count = self._names[name] = self._names.get(name, 0) + 1
                shown, note = name if count == 1 else f"{name} #{count}", " ".join(dict.fromkeys(call.notes))
                layer = self._layers[key] = LayerStatistics(shown, call.unit, width, note)
            if self._roles.setdefault(layer, call.role) != call.role:
                self._roles[layer] = min(self._roles[layer], call.role, key=ROLES.index)
            call.name = layer.name
            group = groups.setdefault((layer, call.slopes is None, call.gradient is None), [])
            group.append((call, self._wanted(call, z, masks)))
        for (layer, *_), group in groups.items():
            _add_calls(layer, group)

    def _wanted(self, call: Call, z: Tensor, masks: Masks) -> Tensor | None:
        """Which of the call's inputs are not padding, or None for all."""
        if masks.is_empty and call.masks.is_empty:
            return None
        shape = (*z.shape[: call.axis], *z.shape[call.axis + 1 :])
        wanted = masks.rows(call.path, shape, call.is_time_first)
        self.has_masked |= wanted is not None
        if wanted is None:
            wanted = call.masks.rows(call.path, shape, call.is_time_first)
        return None if wanted is None or wanted.all() else wanted

    def layers(self, nearly_dead: float) -> list[Layer]:
        return [each.layer(nearly_dead, role) for each, role in self._roles.items()]


def _add_calls(layer: LayerStatistics, group: list[Selected]) -> None:
    zs, slopes, gradients, steps = [], [], [], []
    for call, wanted in group:
        zs.append(z := as_rows(_gate_half(call, call.z), call.axis, wanted))
        if call.slopes is not None:
            slopes.append(as_rows(call.slopes, call.axis, wanted))
        if call.gradient is not None:
            gradients.append(as_rows(_gate_half(call, call.gradient), call.axis, wanted))
        if call.role == "output" and call.glu_axis is None:
            at_result = None if call.result_gradient is None else as_rows(call.result_gradient, call.axis, wanted)
            layer.output.add(z, gradients[-1] if gradients else None, at_result)
        if isinstance(call.steps, Tensor):
            steps.append((call.steps if wanted is None else call.steps[wanted]).numpy())
        elif call.layer is not None:
            steps.append(np.full(len(z), call.steps))
    z, gradient = _joined(zs), _joined(gradients)
    layer.add(z, _joined(slopes))
    if gradient is not None:
        layer.add_gradient(gradient)
    if steps:
        layer.over_time = layer.over_time or TimeStatistics()
        layer.over_time.add(_joined(steps), z, gradient)


def _joined(arrays: list[NDArray[Any]]) -> Any:
    return np.concatenate(arrays) if len(arrays) > 1 else arrays[0] if arrays else None


def _gate_half(call: Call, tensor: Tensor) -> Tensor:
    return tensor if call.glu_axis is None else tensor.chunk(2, call.glu_axis)[1]
