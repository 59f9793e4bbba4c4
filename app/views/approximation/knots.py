"""The broken line that a student drags. knots.js does the same in the browser."""

import math
from collections.abc import Sequence
from itertools import pairwise

from ...components.run import Values

MAX_PIECES = 12
Knot = tuple[float, float]


def _paired(numbers: Sequence[float]) -> list[Knot]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _flat(knots: Sequence[Knot]) -> list[float]:
    return [number for knot in knots for number in knot]


def _middle(a: float, b: float) -> float:
    """To six decimals, and rounded as JavaScript does it."""
    return math.floor((a + b) * 5e5 + 0.5) / 1e6


def _area(corners: Sequence[Knot]) -> float:
    (x0, y0), (x1, y1), (x2, y2) = corners
    return abs((x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0))


def tidy(numbers: Sequence[float]) -> Values:
    """Knots are in order, from x = −1 to 1, and say how many pieces there are."""
    knots = sorted(_paired(numbers), key=lambda knot: knot[0])
    inner = sorted({x: y for x, y in reversed(knots[1:-1]) if abs(x) < 1}.items())
    return {"knots": _flat([(-1, knots[0][1]), *inner, (1, knots[-1][1])]), "pieces": len(inner) + 1}


def resized(knots: Sequence[float], spare: Sequence[float], pieces: int) -> Values:
    """Puts aside the knots that matter least, or brings them back. With none aside, it halves the widest piece."""
    kept, aside = _paired(knots), _paired(spare)
    if len(kept) in (0, pieces + 1):
        return {}
    while len(kept) > pieces + 1:
        aside.insert(0, kept.pop(min(range(1, len(kept) - 1), key=lambda i: _area(kept[i - 1 : i + 2]))))
    while len(kept) < pieces + 1:
        (x0, y0), (x1, y1) = max(pairwise(kept), key=lambda ends: ends[1][0] - ends[0][0])
        knot = aside.pop(0) if aside else (_middle(x0, x1), _middle(y0, y1))
        if abs(knot[0]) < 1 and all(x != knot[0] for x, _ in kept):
            kept = sorted([*kept, knot])
    return {"knots": _flat(kept), "spare": _flat(aside[: MAX_PIECES - pieces])}
