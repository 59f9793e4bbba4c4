// A broken line that the student drags, and the ReLU layer that draws it.
import { chunks, clamp, short, snap, times } from "../../web/numbers.js";
import { pairs } from "../../web/maths/pieces.js";

const GAP = 0.005; // between knots

/** As the state's `consequences` in view.py. @param {number[]} numbers */
export function tidy(numbers) {
  const sorted = chunks(numbers, 2).sort((a, b) => a[0] - b[0]);
  const inner = sorted.slice(1, -1).filter(([x], i, all) => Math.abs(x) < 1 && x !== all[i - 1]?.[0]);
  return { knots: [[-1, sorted[0][1]], ...inner, [1, sorted[sorted.length - 1][1]]].flat(), pieces: inner.length + 1 };
}

/** @type {(state: ApproximationState, target: {y: number[]}) => Pair[]} */
export function knotsOf({ knots, pieces }, target) {
  if (knots.length) return chunks(knots, 2);
  return times(pieces + 1, (i) => [
    snap((2 * i) / pieces - 1, GAP),
    snap(target.y[Math.round((i * (target.y.length - 1)) / pieces)], GAP),
  ]);
}

/** @param {Pair[]} knots */
export function layerThrough(knots) {
  const slopes = pairs(knots).map(([[x0, y0], [x1, y1]]) => (y1 - y0) / (x1 - x0));
  return {
    weights: slopes.map(() => 1),
    biases: slopes.map((_, i) => -knots[i][0]),
    heights: slopes.map((slope, i) => slope - (slopes[i - 1] ?? 0)),
    offset: knots[0][1],
  };
}

/** @type {(knots: Pair[], store: Store, colour: string) => import("../../web/plots/handles.js").Handle[]} */
export const handlesFor = (knots, store, colour) =>
  knots.map(([x, y], i) => {
    const free = Math.abs(x) < 1;
    const between = (/** @type {number} */ to) => snap(clamp(to, knots[i - 1][0] + GAP, knots[i + 1][0] - GAP), 1e-9);
    /** @type {(x: number, y: number) => void} */
    const move = (toX, toY) => store.set({ knots: knots.with(i, [free ? between(toX) : x, toY]).flat() });
    return { label: `Knot ${i + 1}`, text: `x ${short(x)}, y ${short(y)}`, x, y, colour, free, move };
  });
