"""PyTorch code that rebuilds a dense network. It is only text: nothing here imports PyTorch."""

from collections.abc import Sequence
from itertools import pairwise

from ..formula.unit import TypedUnit
from ..graph.expression import lift, variable
from ..graph.program import Program
from ..graph.pytorch import function_lines
from ..unit import Unit

NO_WEIGHTS = "LAYERS = []"  # the line that the weights replace
MODULES = {
    "relu": "ReLU()",
    "leaky_relu": "LeakyReLU({alpha})",
    "prelu": "LeakyReLU({alpha})",  # its slope is not learned here
    "elu": "ELU({alpha})",
    "selu": "SELU()",
    "relu6": "ReLU6()",
    "softplus": "Softplus(threshold=40)",
    "gelu": "GELU()",
    "gelu_tanh": 'GELU("tanh")',
    "silu": "SiLU()",
    "mish": "Mish()",
    "sigmoid": "Sigmoid()",
    "tanh": "Tanh()",
    "identity": "Identity()",
}

OWN_MODULE = '''
# {name}
def value(z):
    {value}


def slope(z):
    {slope}


class WithSlope(torch.autograd.Function):
    """Autograd alone would give NaN wherever a branch that is not taken has no slope."""

    @staticmethod
    def forward(ctx, z):
        ctx.save_for_backward(z)
        return value(z.double()).to(z.dtype, copy=True)

    @staticmethod
    def backward(ctx, gradient):
        return gradient * slope(ctx.saved_tensors[0].double()).to(gradient.dtype)


class Activation(nn.Module):
    def forward(self, z):
        return WithSlope.apply(z)

'''

SCRIPT = '''"""A network from Activation Explorer. For rows (x1, x2), it scores class 0 (orange) and 1 (blue)."""

import torch
from torch import nn
{definitions}
model = nn.Sequential(
    {modules},
)

{weights}

for linear, layer in zip(model[::2], LAYERS):
    linear.load_state_dict({{name: torch.tensor(numbers) for name, numbers in layer.items()}})

if __name__ == "__main__":
    print(model)
    print("Probabilities at (0.5, 0.5):", model(torch.tensor([[0.5, 0.5]])).softmax(dim=1)[0].tolist())
'''


def value_and_slope(unit: Unit) -> list[list[str]]:
    """The lines of two functions of the tensor z."""
    if isinstance(unit, TypedUnit):
        programs = [unit.compiled.plain[quantity] for quantity in ("value", "slope")]
    else:
        functions = (unit.definition.value, unit.definition.derivative)
        programs = [Program(lift(function(variable("z"), **unit.parameters))) for function in functions]
    return [function_lines(program, unit.parameters) for program in programs]


def _own_module(unit: Unit) -> str:
    value, slope = ("\n    ".join(lines) for lines in value_and_slope(unit))
    return OWN_MODULE.format(name=ascii(unit), value=value, slope=slope)


def pytorch_script(unit: Unit, sizes: Sequence[int]) -> str:
    """Put a list of {"weight": rows, "bias": numbers} in NO_WEIGHTS' place. PReLU and maxout keep a fixed shape."""
    known = MODULES.get(unit.name)
    activation = f"nn.{known.format(**unit.parameters)}" if known else "Activation()"
    modules = f",\n    {activation},\n    ".join(f"nn.Linear({n}, {m})" for n, m in pairwise(sizes))
    return SCRIPT.format(definitions="" if known else f"\n{_own_module(unit)}", modules=modules, weights=NO_WEIGHTS)
