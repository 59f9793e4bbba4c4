// The polygons on which a small network is linear.
import { count, plural } from "explorer/frame/numbers.js";
import { showResults } from "explorer/frame/table.js";
import { chart, DASHED, dot, logSpan } from "explorer/plots/chart.js";

const LAYER_HUES = ["ink", "blue", "orange", "green"];
const FILLS = ["blue", "flat-fill", "purple", "green", "orange", "indigo", "red"];

export function drawRegions(plots, { depth, width }, run) {
  const now = run.steps[depth - 1];
  if (!now) return;
  const { polygons = [], cuts = [], bound } = now;
  const network = `${plural(depth, "layer")} of ${width} ReLUs`;
  const verdict = polygons.length
    ? `${network}: ${plural(polygons.length, "region")} in the square. The best weights for this shape give at least ${count(bound)}.`
    : `${network}: these weights give at least ${count(bound)} regions, too many to draw. Try fewer layers or units.`;

  if (plots.plane.changed(now)) {
    const plot = plots.plane;
    const thin = polygons.length > 300 ? 0.5 : 1;
    const joined = (segments, axis) => segments.flatMap((segment) => [...segment[axis], null]);
    const edges = cuts.map((segments, i) => ({
      xs: joined(segments, 0),
      ys: joined(segments, 1),
      colour: LAYER_HUES[i],
      width: thin * (2.8 - 0.55 * i),
    }));
    const ticks = [
      [-1, "−1"],
      [0, "0"],
      [1, "1"],
    ];
    chart(plot, {
      title: polygons.length ? plural(polygons.length, "linear region") : "Too many regions to draw",
      description: verdict,
      x: [-1, 1],
      y: [-1, 1],
      xTicks: ticks,
      yTicks: ticks,
      left: 2.6,
      square: true,
      more: () => ({
        areas: polygons.map(([xs, ys], i) => ({ xs, ys, fill: FILLS[i % FILLS.length], alpha: 0.1 + 0.05 * (i % 3) })),
        lines: edges.toReversed(),
      }),
    });
    plot.data = polygons.flatMap(([xs, ys], i) => xs.map((x, j) => ["Regions", `polygon ${i + 1}`, x, ys[j]]));
  }
  if (plots.counts.changed(depth, run.steps)) {
    const [xs, bounds] = [run.steps.map((_, i) => i + 1), run.steps.map((step) => step.bound)];
    const counted = run.steps.map((step) => step.polygons?.length ?? null);
    chart(plots.counts, {
      title: "Regions against depth",
      description: verdict,
      x: [0.8, 4.2],
      y: logSpan([1, 10, ...bounds, ...counted]),
      log: "y",
      left: 4,
      xLabel: "layers",
      xTicks: { whole: true },
      series: [
        { name: "best: at least", xs, ys: bounds, colour: "muted", dash: DASHED, width: 2 },
        { name: "counted", xs, ys: counted, colour: "purple", dots: true },
      ],
      more: () => ({ marks: [dot(plots.counts, depth, polygons.length, "purple", 14)] }),
    });
  }
  const rows = run.steps.map((step, i) => [
    { label: `Layer ${i + 1}`, hue: LAYER_HUES[i] },
    step.polygons ? count(step.polygons.length) : "not drawn",
    `at least ${count(step.bound)}`,
  ]);
  showResults(verdict, ["Cuts up to", "Regions", "Best weights"], rows);
}
