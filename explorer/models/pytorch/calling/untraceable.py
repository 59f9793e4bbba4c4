"""Recognises the parts of a model that cannot be traced, and gives the reasons that `report.unseen` lists."""

import torch
from torch import nn

from ...schema import MOST_LAYERS

MOST_CALLS = 20_000  # in one pass, with each step in time counted

NOT_REPLAYED = "PyTorch runs its gates in one kernel, and this call cannot be replayed, as with dropout on a GPU."
NOT_DENSE = "Its input is sparse, nested, quantised, complex or inside torch.vmap."
TOO_MANY = f"A report holds only the first {MOST_LAYERS:,} layers, from {MOST_CALLS:,} calls of activation functions."
FAST_PATH = "In eval mode it may run as one kernel, and looking inside would change its result. inspect sees into it."
REENTRANT = "CheckpointFunctionBackward"
TRANSPARENT = {"BackwardHookFunctionBackward", "RecurrentResultBackward", REENTRANT}


def module_reason(module: nn.Module) -> str:
    """Why this module cannot be traced, or "" if it can."""
    if isinstance(module, torch.jit.ScriptModule):
        return "It is TorchScript, which runs outside Python. Inspect the module that it was made from."
    if isinstance(module, nn.DataParallel) and len(module.device_ids) > 1:
        return "It runs copies of its module on several GPUs. Inspect that module, on one GPU."
    package = type(module).__module__
    if package.startswith("torch.ao.nn.") and ".quantized" in package:
        return "It is quantised. Inspect the model before it is converted."
    return ""


def has_fast_path(module: nn.Module) -> bool:
    """Whether it may run as one fused kernel. PyTorch stops doing so under a hook, which changes the result."""
    kinds = nn.TransformerEncoder, nn.TransformerEncoderLayer, nn.MultiheadAttention
    return (
        not module.training
        and any(type(module).forward is kind.forward for kind in kinds)
        and any(getattr(each, "batch_first", False) for each in module.modules())
    )


def node_reason(node: object, was_seen: bool) -> str:
    """Why the operation behind this autograd node could not be traced, or "" if it could."""
    name = type(node).__name__
    if name in TRANSPARENT:
        return ""
    if isinstance(node, torch.autograd.function.BackwardCFunction):
        return f"It uses the custom autograd Function {name.removesuffix('Backward')}, whose derivative is not known."
    return "" if was_seen else "It uses a result that was computed out of sight, as by a TorchScript function."
