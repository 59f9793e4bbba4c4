// Mirrors explorer/analysis/flat.py. Regions are not clipped to a window.
import { whereSlopeIs } from "./pieces.js";

/** @type {(unit: Unit, threshold: number) => Region[]} */
export function flatRegions(unit, threshold) {
  const regions = /** @type {Region[]} */ ([]);
  for (const piece of unit.pieces) {
    const region = flatPart(unit, piece, threshold);
    const last = regions.at(-1);
    if (region && last && continues(unit, last, region, threshold)) {
      Object.assign(last, { stop: region.stop, kind: last.kind === "weak" ? region.kind : last.kind });
    } else if (region) regions.push(region);
  }
  return regions;
}

/** @type {(unit: Unit, piece: Piece, threshold: number) => Region | null} */
function flatPart(unit, piece, threshold) {
  const { startSlope, stopSlope } = piece;
  if (Math.min(startSlope, stopSlope) >= threshold || Math.max(startSlope, stopSlope) <= -threshold) return null;
  /** @type {(z: number, slope: number) => number} */
  const end = (z, slope) =>
    Math.abs(slope) <= threshold ? z : whereSlopeIs(unit, piece, Math.sign(slope) * threshold);
  const [start, stop] = [end(piece.start, startSlope), end(piece.stop, stopSlope)];
  const fades = (start === -Infinity && startSlope === 0) || (stop === Infinity && stopSlope === 0);
  return { start, stop, kind: piece.isConstant ? "zero" : fades ? "saturating" : "weak" };
}

/** @type {(unit: Unit, left: Region, right: Region, threshold: number) => boolean} */
const continues = (unit, left, right, threshold) =>
  left.stop === right.start &&
  (left.kind === "zero") === (right.kind === "zero") &&
  !unit.jumps.includes(left.stop) &&
  unit.slopes(left.stop).every((slope) => Math.abs(slope) < threshold);
