// The output, slope and second-derivative plots: everything but the probe.
import { clamp, short } from "explorer/frame/numbers.js";
import { rangeFound } from "explorer/maths/properties.js";
import { normalDensity } from "explorer/generated/formulas.js";
import { endLabels } from "explorer/plots/labels.js";
import { dashOf, gapMarks, stripes, trace } from "explorer/plots/paths.js";

const FAR = 10; // a bound beyond this is not worth flattening the other curves for

export const GRAPHS = {
  output: { quantity: "value", title: "Output g(z)", range: outputRange },
  slope: { quantity: "slope", title: "Slope g′(z)", range: slopeRange },
  bend: { quantity: "bend", title: "Second derivative g″(z)", range: bendRange },
};

function padded(heights, share) {
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  return [low - share * (high - low), high + share * (high - low)];
}

/** Every finite bound is in sight. An unbounded unit gets room that grows with the window, and leaves the frame. */
function outputRange({ curves, values, crowded }) {
  const ends = curves.flatMap(({ unit, properties }) => {
    const range = properties.range ?? rangeFound(unit) ?? [];
    // A parameter can move or remove a bound, and the frame must not jump as a slider passes.
    if (!range.length || (range.at(-1).high === Infinity && Object.keys(unit.parameters).length))
      return [-Infinity, Infinity];
    return [range[0].low, range.at(-1).high].map((y) => (Math.abs(y) > FAR ? y * Infinity : y));
  });
  const anyBounded = ends.some((high, i) => i % 2 && Number.isFinite(high) && Number.isFinite(ends[i - 1]));
  const scale = clamp(values.window / 6, 1 / 3, anyBounded ? 1.5 : Infinity);
  const [floor, ceiling] = [-1.4 * scale, 2.85 * scale];
  const heights = ends.map((y) => (y === -Infinity ? floor : y === Infinity || (crowded && y > ceiling) ? ceiling : y));
  return padded([0, 1, ...heights], 0.05);
}

function slopeRange({ units }) {
  const slopes = units.flatMap(({ pieces }) => pieces.flatMap((piece) => [piece.startSlope, piece.stopSlope]));
  return padded([0, 1, ...slopes.map((slope) => (Math.abs(slope) > 3 * FAR ? 2 * Math.sign(slope) : slope))], 0.12);
}

function bendRange({ units }) {
  const places = Array.from({ length: 321 }, (_, i) => (i - 160) / 40);
  return padded(
    [
      -0.1,
      0.1,
      ...units.flatMap((unit) => places.map(unit.bend).filter((bend) => Math.abs(bend) < (unit.text ? FAR : Infinity))),
    ],
    0.12,
  );
}

export function drawGraph(plot, name, scene, showsX) {
  const { quantity, title } = GRAPHS[name];
  const { units, focus, crowded } = scene;
  const { stroke, rem } = plot.canvas;
  const ordered = [...units].sort((a, b) => (a === focus.unit) - (b === focus.unit));
  const paths = new Map(ordered.map((unit) => [unit, trace(plot, unit, quantity, ...plot.xRange)]));
  const width = (unit) => stroke * (!crowded ? 2.6 : unit === focus.unit ? 3.6 : 1.6);
  const line = (unit, path) => ({ ...path, colour: unit.hue, width: width(unit) });
  const extras = { output: outputExtras, slope: slopeExtras, bend: () => ({}) }[name](plot, scene, paths);

  if (plot.layers.areas) plot.set("areas", extras.areas ?? []);
  plot.set("lines", [
    { xs: plot.xRange, ys: [0, 0], colour: "zero", width: stroke },
    { xs: [0, 0], ys: plot.yRange, colour: "zero", width: stroke },
    ...(extras.lines ?? []),
    ...ordered.map((unit) => ({
      ...line(unit, paths.get(unit)),
      dash: dashOf(unit, units).map((length) => Math.round(length * stroke)),
    })),
    ...[...stripes(plot, units, quantity)].map(([unit, path]) => line(unit, path)),
  ]);
  plot.set(
    "marks",
    ordered.flatMap((unit) => gapMarks(plot, unit, quantity)),
  );
  plot.set("labels", [
    plot.title(title),
    ...plot.axes(showsX && {}),
    ...(extras.labels ?? []),
    ...(showsX && plot.width - plot.right > 3 * rem
      ? [plot.label(plot.right + 1.6 * rem, plot.bottom + 1.1 * rem, "z", { style: "bold" })]
      : []),
    ...(units.length === 0 && name === "output"
      ? [
          plot.label(plot.toPx(0), plot.top + 2 * rem, "Choose a unit to draw it.", {
            align: "center",
            colour: "muted",
          }),
        ]
      : []),
  ]);
}

function outputExtras(plot, { values, curves, units, focus, crowded }, paths) {
  const { stroke } = plot.canvas;
  const [low, high] = plot.xRange;
  const pieces = units.flatMap(({ lines, hue }) =>
    lines.map(([slope, intercept]) => ({
      xs: [low, high],
      ys: [low, high].map((z) => slope * z + intercept),
      colour: hue,
      alpha: 0.3,
      width: stroke,
    })),
  );
  const glows = (values.flat ? curves : []).map(({ unit, regions }) => {
    const path = { xs: [], ys: [] };
    for (const { start, stop } of regions) trace(plot, unit, "value", Math.max(start, low), Math.min(stop, high), path);
    return { ...path, colour: unit.hue, alpha: crowded ? 0.1 : 0.2, width: 13 * stroke };
  });
  const named = crowded ? [focus.unit, ...units.filter((unit) => unit !== focus.unit)] : units;
  const labels = endLabels(
    plot,
    named.map((unit) => ({ text: unit.label, colour: unit.hue, path: paths.get(unit) })),
    crowded ? 60 : 400,
  );
  if (values.inputs) labels.push(plot.caption(`inputs: mean ${short(values.mean)}, spread ${short(values.spread)}`));
  return { areas: values.inputs ? [bell(plot, values)] : [], lines: [...pieces, ...glows], labels };
}

function slopeExtras(plot, { values: { flat, threshold } }) {
  if (!flat) return {};
  const [low, high] = plot.xRange;
  const half = Math.max(threshold, plot.toY(0) - plot.toY(2)); // thinner would hide behind the curves
  const text = `|g′| < ${short(threshold)}`;
  const fitsMargin = plot.right + 6 + plot.canvas.textWidth(text) <= plot.width;
  return {
    areas: [{ xs: [low, high, high, low], ys: [-half, -half, half, half], fill: "flat-fill", alpha: 0.3 }],
    labels: [
      fitsMargin ? plot.label(plot.right + 6, plot.toPy(0), text, { colour: "flat" }) : plot.caption(text, "flat"),
    ],
  };
}

/** The bell stands on the bottom of the frame at a fixed height: only its place and width carry meaning. */
function bell(plot, { mean, spread }) {
  const [floor, ceiling] = plot.yRange;
  const scores = Array.from({ length: 101 }, (_, i) => (i - 50) / 12);
  const height = (score) => (0.8 * (ceiling - floor) * normalDensity(score)) / normalDensity(0);
  return {
    xs: scores.map((s) => mean + spread * s),
    ys: scores.map((s) => floor + height(s)),
    fill: "zero",
    alpha: 0.2,
  };
}
