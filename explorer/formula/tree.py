"""A formula as it was written."""

from collections.abc import Iterator
from typing import NamedTuple

COMPARISONS = ("<", ">", "≤", "≥")


class Node(NamedTuple):
    """Only while it is being read does a tree hold a `word`: None, True, inf, a type or something quoted."""

    kind: str  # z, number, constant, parameter, negate, and, a sign such as + or ≤, or a function's name
    operands: tuple["Node", ...] = ()
    name: str = ""  # of a number, constant, parameter or word

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.operands)

    @property
    def uses_z(self) -> bool:
        return any(node.kind == "z" for node in self.walk())

    @property
    def is_condition(self) -> bool:
        """Whether it is always 0 or 1."""
        joined = self.kind in ("and", "max") and all(operand.is_condition for operand in self.operands)
        return joined or self.kind in COMPARISONS

    @property
    def is_whole(self) -> bool:
        """Whether it is written as 0, 1, 2 and so on."""
        return self.kind == "number" and float(self.name) >= 0 and float(self.name).is_integer()

    def is_number(self, value: float) -> bool:
        return self.kind == "number" and float(self.name) == value

    def is_word(self, *words: str) -> bool:
        return self.kind == "word" and self.name in words


def apply(kind: str, *operands: Node | float) -> Node:
    return Node(kind, tuple(each if isinstance(each, Node) else number(each) for each in operands))


def number(value: float) -> Node:
    return Node("number", name=str(value))


def power(base: Node, exponent: Node) -> Node:
    return apply("exp", exponent) if base == Node("constant", name="e") else apply("pow", base, exponent)
