"""Runs a model forwards and backwards on each batch, and leaves it as it was."""

import random
from collections.abc import Callable, Mapping
from functools import partial
from itertools import chain
from typing import Any, Literal

import numpy as np
import torch
from torch import Tensor, nn

from ..contents import Moment, Unseen
from ..findings import Evidence, diagnose
from ..report import Report
from .calling.batches import (
    Batch,
    batches_in,
    copy_for_model,
    count_examples,
    described,
    parameters_of,
    required_by,
    split,
)
from .calling.masks import Masks, masks_of
from .calling.outputs import loss_in_output, prediction_in, random_gradient, results_in
from .calling.parts import is_keras, named_parts
from .intercepting import OVERRIDE, replicas_left_alone
from .losses.fit import Fit, weights_of
from .state.preserving import BeforeWrite, BeforeWrites, preserved
from .tensors import is_dense, map_leaves
from .tracing.detecting import TracedModel
from .tracing.model_statistics import ModelStatistics
from .tracing.tracer import Tracer

Loss = Callable[..., Any]
GradientSource = Literal["loss", "random"] | None


def inspect_model(model: nn.Module, given: Any, loss: Loss | None, mask: Any, seed: int, nearly_dead: float) -> Report:
    weights = [*model.parameters()]
    if any(map(nn.parameter.is_lazy, weights)):
        raise ValueError("The model's lazy layers have no weights yet. Run it once, and then inspect it.")
    if any(each.is_meta for each in weights):
        raise ValueError("The model has weights on the meta device, which holds no numbers. Load them first.")
    if any(each.is_inference() for each in weights):
        raise ValueError("The model was made under inference_mode, so it can have no gradient. Make it outside.")
    if is_keras(model) and not model.built:
        raise ValueError("The Keras model has no weights yet. Run it once, and then inspect it.")
    traced, statistics, examples = TracedModel(model), ModelStatistics(), 0
    source: GradientSource = None
    device, generator = device_of(model), torch.Generator().manual_seed(seed)
    dtype = next((each.dtype for each in weights if each.is_floating_point()), torch.get_default_dtype())
    needs_target = loss is not None and required_by(loss) > 1
    shufflers = [getattr(each, "generator", None) for each in (given, getattr(given, "sampler", None))]
    held = (model, loss, mask, *shufflers)
    with (
        torch.inference_mode(False),
        torch.enable_grad(),
        replicas_left_alone(),
        preserved(held, device) as before_write,
    ):
        _seed(seed, device)
        loss_of = None if loss is None else partial(_loss_of, loss, before_write)
        fit = Fit(loss_of if needs_target else None)
        for _, module in named_parts(model):
            vars(module).pop(OVERRIDE, None)  # so that an active `watch` does not count these passes
        traced.frozen = {id(each) for each in weights if not each.requires_grad}
        for weight in weights:
            weight.requires_grad_(weight.is_floating_point())
        for each in batches_in(given, model, needs_target):
            fit.compare()
            copy = map_leaves(partial(copy_for_model, device=device, dtype=dtype), split(each, model, needs_target))
            batch = copy._replace(args=tuple(map(_with_gradient, copy.args)))
            named = {**(each if isinstance(each, Mapping) else {}), **batch.kwargs}
            masks = masks_of(model, batch.args, named, mask(each) if callable(mask) else mask)
            examples += count_examples(model, batch.args, batch.kwargs)
            source = _add(Tracer(traced, before_write), model, batch, masks, loss_of, generator, statistics, fit)
        if not examples:
            raise ValueError("batch holds no examples. A generator can be read only once.")
        layers = statistics.layers(nearly_dead)
        if mask is not None and layers and not statistics.has_masked:
            raise ValueError("mask fits no layer. It needs the shape (examples, positions), with 0 at padding.")
        evidence = Evidence(
            layers, gradient_from=source, loss=fit.evidence(), weights=weights_of(model), wiring=statistics.wiring
        )
        moment = Moment(None, examples, source, layers, *diagnose(evidence))  # which may call the loss again
    return Report(traced.title, [moment], [Unseen(*each) for each in traced.unseen])


def device_of(model: nn.Module) -> torch.device:
    return next((each.device for each in chain(model.parameters(), model.buffers())), torch.device("cpu"))


def _seed(seed: int, device: torch.device) -> None:
    """Seeds dropout, shuffling and augmentation, through only the generators that `preserved` restores."""
    random.seed(seed)
    np.random.seed(seed % 2**32)  # noqa: NPY002
    torch.default_generator.manual_seed(seed)
    if device.type != "cpu":
        torch.get_device_module(device).set_rng_state(torch.Generator(device).manual_seed(seed).get_state(), device)


def _with_gradient(value: Any) -> Any:
    """Makes an input require a gradient, since an activation may come before any weights."""
    is_float = isinstance(value, Tensor) and value.is_floating_point() and is_dense(value)
    return value.requires_grad_().clone() if is_float else value


def _add(
    tracer: Tracer,
    model: nn.Module,
    batch: Batch,
    masks: Masks,
    loss_of: Callable[[Any, Any], Tensor] | None,
    generator: torch.Generator,
    statistics: ModelStatistics,
    fit: Fit,
) -> GradientSource:
    try:
        output = _output(tracer, model, batch)
        value = loss_in_output(output) if loss_of is None else loss_of(output, batch.target)
        tracer.add_loss(value)
        fit.read(value, results_in(output))
        starts = results_in(output if value is None else value.mean())
        edges = [edge for call in tracer.calls for edge in call.edges]
        if starts and edges:
            gradients = None if value is not None else [random_gradient(each, masks, generator) for each in starts]
            if tracer.has_reentrant_checkpoint:  # which does not support autograd.grad
                torch.autograd.backward(starts, gradients)
            else:
                torch.autograd.grad(starts, edges, gradients, allow_unused=True)
        statistics.add(tracer.calls, masks)
        statistics.wiring = statistics.wiring or tracer.wiring()
    finally:
        tracer.release()
    fit.add(value, output, batch.target)
    return None if not (starts and edges) else "random" if value is None else "loss"


def _output(tracer: Tracer, model: nn.Module, batch: Batch) -> Any:
    try:
        return tracer.run(model, batch.args, batch.kwargs)
    except Exception as error:
        error.add_note(f"inspect read the batch as model({described(batch)}).")
        raise


def _loss_of(loss: Loss, before_write: BeforeWrite, output: Any, target: Any) -> Tensor:
    is_built_in = str(getattr(loss, "__module__", "")).startswith(("torch.nn", "keras."))
    if is_built_in and isinstance(target, Mapping):
        raise ValueError("This loss takes a target, so each dict must hold one under labels, target or y.")
    if is_built_in and not isinstance(output, Tensor):
        output = prediction_in(output)
    args: tuple[Any, ...] = (output,)
    if required_by(loss) > 1:
        is_target_first = parameters_of(loss)[0].name == "y_true"  # as in Keras
        args = (target, output) if is_target_first else (output, target)
    with BeforeWrites(before_write):
        value = loss(*args)
    if not isinstance(value, Tensor) or (not value.requires_grad and results_in(output)):
        raise ValueError("loss must return a tensor that is computed from the output, without .item() or .detach().")
    return value
