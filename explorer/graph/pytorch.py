"""Prints a program as the lines of a PyTorch function of the tensor z."""

from collections.abc import Mapping

import numpy as np

from .expression import OPERATIONS, Value
from .program import Program

# Any other operation has a function of the same name, which takes only tensors.
WRITTEN = {
    "add": "{0} + {1}",
    "subtract": "{0} - {1}",
    "multiply": "{0} * {1}",
    "divide": "{0} / {1}",
    "negative": "-{0}",
    "power": "torch.pow({0}, {1})",
    "greater": "{0} > {1}",
    "times": "torch.where(({0} == 0) | ({1} == 0), 0.0, {0} * {1})",
}


def _number(value: Value) -> str:
    return repr(float(value)).replace("inf", "torch.inf").replace("nan", "torch.nan")


def _tensor(operand: Value) -> str:
    return operand if isinstance(operand, str) else f"z.new_tensor({_number(operand)})"


def _call(operation: str, operands: list[Value]) -> str:
    if operation in WRITTEN:
        return WRITTEN[operation].format(*(each if isinstance(each, str) else _number(each) for each in operands))
    return f"torch.{operation}({', '.join(map(_tensor, operands))})"


def function_lines(program: Program, parameters: Mapping[str, float]) -> list[str]:
    """Whatever does not depend on z is worked out here, since Python would refuse a constant such as 1 / 0."""
    lines: list[str] = []
    results: list[Value] = []  # a tensor's name, or a number
    for operation, *given in program.steps:
        if operation not in OPERATIONS:
            leaf = given[0]
            results.append(leaf if leaf == "z" else np.float64(parameters[leaf] if operation == "variable" else leaf))
            continue
        operands = [results[i] for i in given]
        if operation == "where" and not isinstance(operands[0], str):
            results.append(operands[1 if operands[0] else 2])
        elif any(isinstance(each, str) for each in operands):
            results.append(f"t{len(lines)}")
            lines.append(f"{results[-1]} = {_call(operation, operands)}")
        else:
            with np.errstate(all="ignore"):
                results.append(OPERATIONS[operation].numpy(*operands))
    last = results[program.outputs[0]]
    return [*lines, f"return {last if isinstance(last, str) else f'torch.full_like(z, {_number(last)})'}"]
