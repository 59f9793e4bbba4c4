// The parts of a drawn network, on a plot that is a sheet, in pixels.
import { times } from "../numbers.js";
import { line } from "./chart.js";

const LAYERS = ["images", "areas", "lines", "bars", "marks", "labels"];

/** A weight or a gradient: blue if positive and orange if not, and at its widest at `full`. @type {(path: Path, value: number, full: number) => Mark} */
export function link({ xs, ys }, value, full) {
  const share = Math.min(Math.abs(value) / full, 1);
  if (!share) return line(xs, ys, "edge", { width: 1, dash: [2, 4] });
  return line(xs, ys, value > 0 ? "blue" : "orange", { width: 0.7 + 4.8 * share, alpha: 0.35 + 0.55 * share });
}

/** `size` is in pixels, as the sheet is. @type {(plot: Plot, x: number, y: number, size: number, colour?: string) => Mark} */
export function node(plot, x, y, size, colour = "ink") {
  return { layer: "marks", x, y, size: size / plot.painter.stroke, colour, fill: "paper", width: 1.5 };
}

/** About its middle. @type {(x: number, y: number, width: number, height: number, colour?: string | null, fill?: string | null) => Mark} */
export function box(x, y, width, height, colour = "edge", fill = null) {
  return {
    layer: "bars",
    left: x - width / 2,
    right: x + width / 2,
    top: y - height / 2,
    bottom: y + height / 2,
    colour,
    fill,
    width: 1.5,
  };
}

/** A line with a head at its end. @type {(from: Pair, to: Pair, head: number, colour?: string, width?: number) => Mark} */
export function arrow([x0, y0], [x1, y1], head, colour = "muted", width = 1.5) {
  const angle = Math.atan2(y1 - y0, x1 - x0);
  const [one, other] = times(2, (i) => angle + (i ? 0.45 : -0.45)).map((a) => [
    x1 - head * Math.cos(a),
    y1 - head * Math.sin(a),
  ]);
  return line([x0, x1, NaN, one[0], x1, other[0]], [y0, y1, NaN, one[1], y1, other[1]], colour, { width });
}

/** Centred, unless the look says otherwise. @type {(x: number, y: number, text: string, look?: Mark) => Mark} */
export const words = (x, y, text, look) => ({ layer: "labels", x, y, text, colour: "ink", align: "center", ...look });

/** Draws marks on a sheet, each in its layer. Of two labels that touch, the earlier stays. @type {(plot: Plot, title: string, description: string, marks: (Mark | Mark[])[]) => void} */
export function drawDiagram(plot, title, description, marks) {
  const { rem } = plot.painter;
  const all = [words(rem, rem, title, { style: "bold", align: "left" }), ...marks.flat()];
  for (const name of LAYERS)
    plot.set(
      name,
      all.filter(({ layer }) => layer === name),
    );
  plot.describe(`${title}. ${description}`);
}
