"""Turns a formula's tree into graphs of its value and its exact derivative."""

import math
from functools import cache, reduce
from itertools import permutations
from typing import NamedTuple

import numpy as np

from ..catalogue import DEFINITIONS
from ..definition import finish
from ..graph.calculus import chain, differentiate
from ..graph.expression import Expression, Value, lift, variable
from .functions import FUNCTIONS, Function
from .tree import Node

CONSTANTS = {"e": math.e, "pi": math.pi}


class Graphs(NamedTuple):
    value: Expression
    slope: Expression
    bend: Expression
    guards: list[Expression]  # a change of sign in one is a place where the formula may switch branch
    sums: list[Expression]  # where one passes 0, as z − 200 does, the formula may have fine detail


class Dual(NamedTuple):
    value: Value  # both are Expressions
    slope: Value


def graphs_of(tree: Node) -> Graphs:
    tracer = _Tracer()
    value, slope = tracer.trace(tree)
    tracer.watch_bases()
    value = finish(variable("z"), value)
    return Graphs(value, finish(value, slope), finish(value, differentiate(slope, "z")), tracer.guards, tracer.sums)


def _beside_one(node: Node) -> Node | None:
    """u, if the node is 1 + u or u + 1."""
    others = [operand for operand in node.operands if not operand.is_number(1)]
    return others[0] if node.kind == "+" and len(others) == 1 else None


def _stable(node: Node) -> Node:
    """The usual ways to write a sigmoid, softplus, log1p or expm1, as forms that neither overflow nor cancel."""
    added = _beside_one(node.operands[-1]) if node.operands else None
    if added and node.kind == "log":
        return Node("softplus", added.operands) if added.kind == "exp" else Node("log1p", (added,))
    if added and node.kind == "/" and added.kind == "exp":
        if node.operands[0] == added:
            return Node("sigmoid", added.operands)
        return Node("*", (node.operands[0], Node("sigmoid", (Node("negate", added.operands),))))
    if node.kind == "-" and node.operands[0].is_number(1) and node.operands[1].kind == "exp":
        return Node("negate", (Node("expm1", node.operands[1].operands),))
    if node.kind == "-" and node.operands[0].kind == "exp" and node.operands[1].is_number(1):
        return Node("expm1", node.operands[0].operands)
    return node


def _squared(node: Node) -> Node | None:
    """u, if the node is u²."""
    is_power = node.kind == "pow" and node.operands[1].is_number(2)
    is_product = node.kind == "*" and node.operands[0] == node.operands[1]
    return node.operands[0] if is_power or is_product or node.kind == "square" else None


def _beside_square(root: Node, u: Node) -> Node | None:
    """c, if the root is √(u² + c)."""
    is_root = root.kind == "sqrt" or (root.kind == "pow" and root.operands[1].is_number(0.5))
    terms = root.operands[0].operands if is_root and root.operands[0].kind == "+" else ()
    return next((c for square, c in permutations(terms, 2) if _squared(square) == u), None)


def _sum(*terms: Expression) -> Expression:
    left = [term for term in terms if term.leaf != 0]
    return sum(left[1:], left[0]) if left else lift(0)


def _choose(test: Value, if_so: Dual, if_not: Dual) -> Dual:
    return Dual(*(np.where(test, a, b) for a, b in zip(if_so, if_not, strict=True)))


class _Tracer:
    """Carries each part's slope along with its value, so that catalogue units bring their own precise derivatives."""

    def __init__(self) -> None:
        self.guards: list[Expression] = []
        self.sums: list[Expression] = []
        self.whole_powers: list[Expression] = []
        self.trace = cache(self._trace)

    def guard(self, about: Dual, *expressions: Value) -> None:
        if about.slope.leaf != 0:
            self.guards += map(lift, expressions)

    def watch_bases(self) -> None:
        """A whole power needs no join, which is costly, unless it makes a guard touch 0 unseen, as in √(u²)."""
        guarded: set[int] = set()
        for guard in self.guards:
            guard.fold(lambda node, _: guarded.add(id(node)))
        for power in self.whole_powers:
            (self.guards if id(power) in guarded else self.sums).append(power.operands[0])

    def _trace(self, node: Node) -> Dual:
        node = _stable(node)
        if not node.operands:
            leaf = (
                variable(node.name or "z")
                if node.kind in ("z", "parameter")
                else lift(CONSTANTS.get(node.name, node.name))
            )
            return Dual(leaf, lift(node.kind == "z"))
        operands = [self.trace(operand) for operand in node.operands]
        if node.kind in ("max", "min"):
            return reduce(lambda a, b: self.extreme(node.kind, a, b), operands)
        if node.kind == "where":
            self.guard(operands[0], operands[0].value)
            return _choose(np.abs(operands[0].value) > 0, *operands[1:])
        if node.kind in FUNCTIONS or node.kind in DEFINITIONS:
            function, u = FUNCTIONS.get(node.kind) or _unit_function(node.kind, operands[1:]), operands[0]
            self.guard(u, *function.guards(u.value))
            return Dual(finish(u.value, lift(function.value(u.value))), chain(lift(function.slope(u.value)), u.slope))
        if node.kind == "negate":
            return self.combine("-", Dual(lift(0), lift(0)), operands[0])
        if node.kind == "/":
            self.guard_factors(node.operands[1])
        combined = self.combine(node.kind, *operands)
        if node.kind == "pow" and not node.operands[1].is_whole:
            self.guard(operands[0], operands[0].value)
        elif node.kind == "pow" and operands[0].slope.leaf != 0:
            self.whole_powers.append(combined.value)
        if node.kind in ("+", "-") and [each.slope.leaf == 0 for each in operands].count(True) == 1:
            self.sums.append(combined.value)
        return self.by_conjugate(node, combined) if node.kind in ("+", "-") else combined

    def by_conjugate(self, node: Node, direct: Dual) -> Dual:
        """√(u² + c) ± u, as in Squareplus, cancels on one side. There it is c over its conjugate, which does not."""
        for root, u in permutations(node.operands):
            if c := _beside_square(root, u):
                a, b = map(self.trace, node.operands)
                # a ± b = (a² − b²) / (a ∓ b), and a² − b² is c if the root comes first, or else −c.
                is_sum, negated = node.kind == "+", Node("negate", (c,))
                conjugate = self.combine("-" if is_sum else "+", a, b)
                quotient = self.combine("/", self.trace(c if root is node.operands[0] else negated), conjugate)
                return _choose((-1 if is_sum else 1) * self.trace(u).value > 0, quotient, direct)
        return direct

    def guard_factors(self, divisor: Node) -> None:
        """Each factor by itself, since a square reaches 0 without changing sign."""
        if divisor.kind in ("*", "pow", "square"):
            for factor in divisor.operands[: 2 if divisor.kind == "*" else 1]:
                self.guard_factors(factor)
        else:
            traced = self.trace(divisor)
            self.guard(traced, traced.value)

    def extreme(self, kind: str, a: Dual, b: Dual) -> Dual:
        difference = self.combine("-", a, b)
        self.guard(difference, difference.value)
        first_wins = a.value > b.value if kind == "max" else b.value > a.value
        return Dual((np.maximum if kind == "max" else np.minimum)(a.value, b.value), _choose(first_wins, a, b).slope)

    def combine(self, sign: str, a: Dual, b: Dual) -> Dual:
        if sign == "+":
            return Dual(a.value + b.value, _sum(a.slope, b.slope))
        if sign == "-":
            return Dual(a.value - b.value, _sum(a.slope, chain(lift(-1), b.slope)))
        if sign in ("*", "and"):
            return Dual(a.value * b.value, _sum(chain(b.value, a.slope), chain(a.value, b.slope)))
        if sign == "/":
            quotient = a.value / b.value
            return Dual(quotient, chain(1 / b.value, _sum(a.slope, chain(-quotient, b.slope))))
        if sign == "pow":
            power = lift(np.power(a.value, b.value))
            by_base = chain(lift(np.power(a.value, b.value - 1)), b.value)
            return Dual(power, _sum(chain(by_base, a.slope), chain(power * np.log(a.value), b.slope)))
        difference = self.combine("-", a, b)
        self.guard(difference, difference.value)
        strictly = a.value > b.value if sign in (">", "≤") else b.value > a.value
        truth = np.where(strictly, 1, 0) if sign in ("<", ">") else np.where(strictly, 0, 1)
        return Dual(lift(truth), lift(0))


def _unit_function(name: str, given: list[Dual]) -> Function:
    definition = DEFINITIONS[name]
    settings: dict[str, Value] = {parameter.name: parameter.default for parameter in definition.parameters}
    for parameter, (value, _) in zip(definition.parameters, given, strict=False):
        settings[parameter.name] = int(value.leaf) if parameter.is_count else value
    return Function(
        lambda u: definition.value(u, **settings),
        lambda u: definition.derivative(u, **settings),
        lambda u: [u - join for join in definition.joins(**settings)],
    )
