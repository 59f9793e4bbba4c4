// What the three diagrams of gates are wired from, on a sheet, in pixels.
import { line } from "../../../web/plots/chart.js";
import { arrow, node, words } from "../../../web/plots/diagram.js";

export const RADIUS = 1.05; // of an operation, in rems

/** A circle with its sign. @type {(plot: Plot, x: number, y: number, sign: string, colour?: string) => Mark[]} */
export const operation = (plot, x, y, sign, colour = "ink") => [
  node(plot, x, y, 2 * RADIUS * plot.painter.rem, colour),
  words(x, y, sign, { colour, style: "bold" }),
];

/** Through the points, with a head at the last. @type {(plot: Plot, points: Pair[], colour?: string, width?: number) => Mark[]} */
export function wire(plot, points, colour = "muted", width = 1.5) {
  const [xs, ys] = [0, 1].map((axis) => points.slice(0, -1).map((point) => point[axis]));
  const [from, to] = points.slice(-2);
  const head = arrow(from, to, 0.5 * plot.painter.rem, colour, width);
  return xs.length > 1 ? [line(xs, ys, colour, { width }), head] : [head];
}
