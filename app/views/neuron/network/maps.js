// A field as a picture, hatched where its unit is flat.
import { times } from "../../../web/numbers.js";
import { imageOf } from "../../../web/plots/bokeh.js";
import { GRID } from "./moment.js";

/**
 * @typedef {{x: number, y: number, side: number}} Square about its middle, in pixels
 * @typedef {import("./moment.js").Field} Field
 * @typedef {import("./lookup.js").Lookup} Lookup
 */
const MOST_PIXELS = 240; // along a side
const [PLAIN, HATCHED, TINTED] = [0, 256, 512]; // where each set of 256 levels starts in a palette
/** @type {Record<string, Int32Array>} */
const palettes = {};

/** @type {(plot: Plot, strength: number) => Int32Array} */
function paletteOf({ painter }, strength) {
  const names = ["orange", "paper", "blue", "flat", "flat-fill"].map((name) => painter.colour(name));
  const key = `${names} ${strength}`;
  if (palettes[key]) return palettes[key];
  const [below, paper, above, ...flat] = names.map((hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)));
  /** @type {(from: number[], to: number[], share: number) => number[]} */
  const mix = (from, to, share) => from.map((each, i) => each + share * (to[i] - each));
  const plain = times(256, (i) => mix(paper, i < 128 ? below : above, strength * Math.abs(i / 127.5 - 1)));
  const all = [plain, plain.map((rgb) => mix(rgb, flat[0], 0.55)), plain.map((rgb) => mix(rgb, flat[1], 0.3))];
  return (palettes[key] = Int32Array.from(all.flat(), ([r, g, b]) => (255 << 24) | (b << 16) | (g << 8) | r));
}

/**
 * It is z that is interpolated, so that kinks and flat zones stay sharp. With no `gap` between hatches, they are tinted.
 * @type {(field: Field, lookup: Lookup, side: number, palette: Int32Array, gap: number) => Uint32Array}
 */
function paint({ zs, kind, most, sign }, lookup, side, palette, gap) {
  const [pixels, across] = [new Uint32Array(side * side), new Float32Array(GRID)];
  const [step, isUnit, isInput, way] = [(GRID - 1) / side, kind === "unit", kind === "input", sign ?? 0];
  for (let row = 0, i = 0; row < side; row++) {
    const down = (row + 0.5) * step;
    const [above, lower] = [GRID * (down | 0), down - (down | 0)];
    for (let k = 0; k < GRID; k++) across[k] = zs[above + k] + lower * (zs[above + GRID + k] - zs[above + k]);
    for (let column = 0; column < side; column++, i++) {
      const at = (column + 0.5) * step;
      const left = at | 0;
      const z = across[left] + (at - left) * (across[left + 1] - across[left]);
      let level = isUnit ? lookup.value(z) / most : isInput ? z / most : 2 / (1 + Math.exp(-z)) - 1;
      if (way) level = (level + way) / 2; // one class's probability, in its own colour
      const look = isUnit && !(gap && (row + column) % gap) && lookup.isFlat(z) ? (gap ? HATCHED : TINTED) : PLAIN;
      pixels[i] = palette[look + ((128 + 127 * (level > 1 ? 1 : level < -1 ? -1 : level || 0)) | 0)];
    }
  }
  return pixels;
}

/** On a sheet. @type {(plot: Plot, square: Square, field: Field, lookup: Lookup, strength: number) => Mark} */
export function mapOf(plot, { x, y, side }, field, lookup, strength) {
  const [palette, count] = [paletteOf(plot, strength), Math.max(2, Math.min(side, MOST_PIXELS))];
  const box = { left: x - side / 2, top: y - side / 2, width: side, height: side };
  // A LaTeX file spells out each pixel, so it gets few, and a tint for the hatching.
  const cells = count > 100 ? 80 : 24;
  /** @type {Uint32Array | undefined} */
  let coarse;
  /** @type {(row: number, column: number) => number} */
  const pixelAt = (row, column) => (coarse ??= paint(field, lookup, cells, palette, 0))[row * cells + column];
  const entries = { box, rows: cells, columns: cells, pixelAt, isSmooth: true };
  const image = imageOf(paint(field, lookup, count, palette, count > 100 ? 10 : 6), count);
  return { layer: "images", image, entries, x: box.left, y: box.top, dw: side, dh: side };
}
