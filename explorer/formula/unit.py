"""A unit made from a typed formula."""

import math
import reprlib
from collections.abc import Mapping
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..analysis.pieces import REACH, Piece
from ..checks import Array
from ..definition import Definition, Parameter
from ..graph.expression import Value
from ..graph.program import Program
from ..unit import Unit, evaluate
from . import survey
from .parser import parse
from .tokens import GREEK, FormulaError, parameter_name
from .tracing import graphs_of
from .typesetting import latex, mathml

MAX_OPERATIONS = 4000  # in the second derivative, which a page works out thousands of times a frame
MAX_CUTS = 256


class Formula:
    """A formula compiled, with its parameters still free."""

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise ValueError(f"A formula is text, such as 'max(0.1z, z)', not {reprlib.repr(text)}.")
        self.text = text
        tree, self.parameters = parse(text)
        self.mathml = mathml(tree)
        graphs = graphs_of(tree)
        self.value, self.slope, self.bend = Program(graphs.value), Program(graphs.slope), Program(graphs.bend)
        self.guards = list(dict.fromkeys(map(Program, graphs.guards)))
        if (size := sum(len(program.steps) for program in (self.bend, *self.guards))) > MAX_OPERATIONS:
            raise FormulaError(
                f"The formula's derivatives take {size:,} operations, and the limit is {MAX_OPERATIONS:,}."
            )


class TypedUnit(Unit):
    """Its joins, limits and tails are found by search, within `searched`. js/maths/typed.js mirrors this."""

    def __init__(self, formula: Formula, parameters: Mapping[str, float]) -> None:
        definition = Definition(
            name="formula",
            label="Formula",
            family="other",
            formula=latex(formula.mathml),
            value=lambda z, **given: formula.value({"z": z, **given}),
            derivative=lambda z, **given: formula.slope({"z": z, **given}),
            purpose="A typed formula.",
            source=formula.text,
            parameters=tuple(
                Parameter(name, GREEK.get(name, name), "", start, (-5, 5)) for name, start in formula.parameters.items()
            ),
        )
        super().__init__(definition, parameters)
        self.compiled = formula

    def __repr__(self) -> str:
        return f"from_formula({self.compiled.text!r}{''.join(f', {k}={v!r}' for k, v in self._parameters.items())})"

    def __call__(self, z: ArrayLike) -> Value:
        return self._mended(super().__call__(z), z, self.compiled.value)

    def derivative(self, z: ArrayLike) -> Value:
        return self._mended(super().derivative(z), z, self.compiled.slope)

    def second_derivative(self, z: ArrayLike) -> Value:
        return evaluate(partial(self._run, self.compiled.bend), z)

    def _mended(self, result: Value, z: ArrayLike, program: Program) -> Value:
        """With limits at ±∞, where the formula's parts may clash, and the left-hand slope at a kink."""
        given, mended = np.asarray(z), np.array(result)
        for end, side in ((-math.inf, -1), (math.inf, 1)):
            if (given == end).any():
                mended[given == end] = self._tail(program, side)
        if program is self.compiled.slope:
            for join in [join for join in self.joins if (given == join).any()]:
                mended[given == join] = self.slopes(join)[0] if math.isfinite(self(join)) else math.nan
        return float(mended) if isinstance(result, float) else mended[()]

    def _run(self, program: Program, z: Array) -> Array:
        with np.errstate(all="ignore"):
            return np.broadcast_to(program({"z": z, **self._parameters}), z.shape)

    def _side_of(self, guard: Program, z: Array) -> Array:
        return np.nan_to_num(np.sign(self._run(guard, z)), nan=2)

    def _tail(self, program: Program, side: int) -> float:
        places = side * survey.TAIL
        if any(len({*self._side_of(guard, places)} & {-1, 1}) > 1 for guard in self.compiled.guards):
            return math.nan
        return survey.limit_of_tail(self._run(program, places))

    @cached_property
    def _all_joins(self) -> list[float]:
        found = survey.changes(lambda z: np.isfinite(self._run(self.compiled.value, z)))
        for guard in self.compiled.guards:
            found += survey.changes(partial(self._side_of, guard))
        return survey.distinct(found)

    @cached_property
    def _all_turns(self) -> list[float]:
        bend, slope = (self._run(program, survey.GRID) for program in (self.compiled.bend, self.compiled.slope))
        grid = survey.GRID[np.abs(bend) > 1e-11 * np.maximum(1, np.abs(slope))]  # less may be rounding
        turns = survey.changes(lambda z: self._run(self.compiled.bend, z) > 0, grid)
        # A change across a join is the join's doing.
        after = np.clip(np.searchsorted(grid, turns), 1, len(grid) - 1)
        joins_before = (
            np.searchsorted(self._all_joins, grid[after - 1] - 1e-11),
            np.searchsorted(self._all_joins, grid[after] + 1e-11),
        )
        return [turn for turn, left, right in zip(turns, *joins_before, strict=True) if left == right]

    @cached_property
    def searched(self) -> tuple[float, float]:
        """Where its kinks and flat regions are known: ±64, less if it turns often, and to ∞ where a tail settles."""
        distances = sorted(map(abs, self._all_joins + self._all_turns))
        if len(distances) > MAX_CUTS:
            return -distances[MAX_CUTS], distances[MAX_CUTS]
        low, high = (
            side * (REACH if math.isnan(self._tail(self.compiled.slope, side)) else math.inf) for side in (-1, 1)
        )
        return low, high

    @cached_property
    def joins(self) -> tuple[float, ...]:
        return tuple(z for z in self._all_joins if self.searched[0] < z < self.searched[1])

    def _sides(self, program: Program, z: float) -> tuple[float, float]:
        if math.isinf(z):
            return (self._tail(program, 1 if z > 0 else -1),) * 2
        if z not in self.joins:
            return (float(self._run(program, np.array(z))),) * 2
        room = min([1, *(100 * abs(other - z) for other in self.joins if other != z)])

        def from_side(side: int) -> float:
            places = np.append(z + side * room * survey.APPROACH, math.nextafter(z, side * math.inf))
            *approach, beside = self._run(program, places).tolist()
            heading = survey.limit(*approach)
            return beside if heading and _agree(beside / heading, 1) else heading  # the exact one, where it is sound

        return from_side(-1), from_side(1)

    def slopes(self, z: float) -> tuple[float, float]:
        return self._sides(self.compiled.slope, z)

    def limits(self, z: float) -> tuple[float, float]:
        return self._sides(self.compiled.value, z)

    @cached_property
    def jumps(self) -> tuple[float, ...]:
        return tuple(z for z in self.joins if not _agree(*self.limits(z), self(z)))

    @cached_property
    def kinks(self) -> tuple[float, ...]:
        return tuple(z for z in self.joins if z in self.jumps or not _agree(*self.slopes(z)))

    @cached_property
    def _pieces(self) -> list[Piece]:
        low, high = self.searched
        cuts = sorted({low, high, *self.joins, *(z for z in self._all_turns if low < z < high)})
        pieces = (Piece(a, b, self.slopes(a)[1], self.slopes(b)[0]) for a, b in pairwise(cuts))
        return [piece for piece in pieces if not any(map(math.isnan, piece))]  # where it is undefined there is none

    def _pieces_covering(self, low: float, high: float) -> list[Piece]:
        first, last = self.searched
        if abs(first) < REACH and not first <= low < high <= last:
            raise ValueError(
                f"This formula turns more than {MAX_CUTS} times, so it is searched only within ±{last:.4g}."
            )
        if (low < first and not math.isnan(self(first))) or (high > last and not math.isnan(self(last))):
            raise ValueError(f"This formula does not settle, so it is searched only within ±{REACH:g}.")
        return self._pieces


def _agree(*values: float) -> bool:
    return all(map(math.isfinite, values)) and max(values) - min(values) <= 1e-7 * max(1, *map(abs, values))


def from_formula(text: str, /, **parameters: Any) -> TypedUnit:
    """A unit from a formula in z or x, such as `from_formula("z * sigmoid(beta * z)", beta=1.5)`.

    A parameter that is not given is 1, or its default in a heading such as `f(x, a=0.01) =`.
    """
    formula = Formula(text)
    values = dict(formula.parameters)
    for spelling, value in parameters.items():
        # The underscore is for lambda_, since lambda is Python's own word.
        name = spelling if spelling in values else parameter_name(spelling.rstrip("_"))
        if name not in values:
            raise ValueError(f"The formula has no parameter {spelling!r}. It has {', '.join(values) or 'none'}.")
        values[name] = checks.number(name, value)
    unit = TypedUnit(formula, values)
    defined = np.isfinite(unit(survey.GRID))
    if not (defined[:-1] & defined[1:]).any():
        raise FormulaError(f"The formula is undefined or too large for every z within ±{REACH:g}.")
    return unit
