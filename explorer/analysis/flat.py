"""Where a unit's slope stays below a threshold."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from .pieces import Piece, where_slope_is

if TYPE_CHECKING:
    from ..unit import Unit

Kind = Literal["zero", "saturating", "weak"]
THRESHOLD = 0.05  # a slope smaller than this counts as flat, unless another is given


class Region(NamedTuple):
    """`zero`: constant. `saturating`: runs to ±∞, where the slope tends to 0. `weak`: any other."""

    start: float
    stop: float
    kind: Kind


def flat_regions(unit: Unit, pieces: Sequence[Piece], threshold: float) -> list[Region]:
    """The maximal intervals with |g′| < threshold, split where a constant piece begins or ends."""
    regions: list[Region] = []
    for piece in pieces:
        region = _flat_part(unit, piece, threshold)
        if region is None:
            continue
        if regions and _continues(unit, regions[-1], region, threshold):
            previous = regions.pop()
            region = Region(previous.start, region.stop, region.kind if previous.kind == "weak" else previous.kind)
        regions.append(region)
    return regions


def _flat_part(unit: Unit, piece: Piece, threshold: float) -> Region | None:
    slopes = piece.start_slope, piece.stop_slope
    if min(slopes) >= threshold or max(slopes) <= -threshold:
        return None
    start, stop = (
        end if abs(slope) <= threshold else where_slope_is(unit, piece, math.copysign(threshold, slope))
        for end, slope in zip((piece.start, piece.stop), slopes, strict=True)
    )
    fades = (start == -math.inf and piece.start_slope == 0) or (stop == math.inf and piece.stop_slope == 0)
    return Region(start, stop, "zero" if piece.is_constant else "saturating" if fades else "weak")


def _continues(unit: Unit, left: Region, right: Region, threshold: float) -> bool:
    return (
        left.stop == right.start
        and (left.kind == "zero") == (right.kind == "zero")
        and left.stop not in unit.jumps
        and all(abs(slope) < threshold for slope in unit.slopes(left.stop))
    )
