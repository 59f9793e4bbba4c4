"""Running statistics for every layer of a model, fed with the activation calls of one pass after another."""

from collections.abc import Sequence

import torch
from torch import Tensor

from ..contents import Layer, Role
from ..layer_statistics import LayerStatistics
from ..schema import MOST_LAYERS
from ..time_statistics import TimeStatistics
from ..wiring import Wiring
from .calls import Call
from .masks import Masks
from .tensors import as_rows

# A cell's first forget gate multiplies only zeros, and its last state may be the output, so the earlier role wins.
ROLES: tuple[Role, ...] = ("gate", "hidden", "output")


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
            _add_call(layer, call, z, self._wanted(call, z, masks))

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


def _add_call(layer: LayerStatistics, call: Call, z: Tensor, wanted: Tensor | None) -> None:
    rows, gradient = as_rows(z, call.axis, wanted), None
    layer.add(rows, None if call.slopes is None else as_rows(call.slopes, call.axis, wanted))
    if call.gradient is not None:
        gradient = as_rows(_gate_half(call, call.gradient), call.axis, wanted)
        layer.add_gradient(gradient)
    if call.role == "output" and call.glu_axis is None:
        at_result = None if call.result_gradient is None else as_rows(call.result_gradient, call.axis, wanted)
        layer.output.add(rows, gradient, at_result)
    if call.layer is not None:
        steps = torch.as_tensor(call.steps, device="cpu")
        steps = steps.expand(len(rows)) if not steps.ndim else steps if wanted is None else steps[wanted]
        layer.over_time = layer.over_time or TimeStatistics()
        layer.over_time.add(steps.numpy(), rows, gradient)


def _gate_half(call: Call, tensor: Tensor) -> Tensor:
    return tensor if call.glu_axis is None else tensor.chunk(2, call.glu_axis)[1]
