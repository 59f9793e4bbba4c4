// One layer's pre-activations, over each unit's own flat regions.
import { percent } from "explorer/frame/numbers.js";
import { flatRegions } from "explorer/maths/flat.js";
import { band, chart, rule } from "explorer/plots/chart.js";
import { KINDS, regionsWithin } from "explorer/plots/lanes.js";

const SHADE = { zero: 0.42, saturating: 0.24, weak: 0.1 };

export function drawHistograms(plot, lanes, at) {
  const { canvas } = plot;
  const reach = lanes[0]?.facts.reach ?? 6;
  const x = [-reach, reach];
  const words = ({ unit, layers: { [at - 1]: layer } }) =>
    layer
      ? `${unit.label}: ${percent(layer.flat)} land where flat; ${percent(layer.saturated)} saturated, ${percent(layer.no_gradient)} with no gradient.`
      : "";

  function more() {
    const [areas, lines, labels] = [[], [], []];
    lanes.forEach(({ unit, facts, layers }, i) => {
      const floor = lanes.length - 1 - i;
      const heading = plot.toPy(floor + 1) + 0.9 * canvas.rem;
      const ceiling = Math.min(plot.toY(heading + 0.8 * canvas.rem), plot.toY(plot.toPy(floor) - 14 * canvas.rem));
      labels.push(plot.label(plot.left, heading, unit.label, { colour: unit.hue, style: "bold" }));
      lines.push(rule(x, [floor, floor]));
      for (const { start, stop, kind } of facts.threshold ? regionsWithin(flatRegions(unit, facts.threshold), x) : []) {
        const ends = [Math.max(start, -reach), Math.min(stop, reach)];
        areas.push(band(ends, [floor, floor], [ceiling, ceiling], "flat-fill", SHADE[kind]));
        const [left, right] = ends.map(plot.toPx);
        if (canvas.textWidth(KINDS[kind].word) + 4 < right - left)
          labels.push(
            plot.label((left + right) / 2, plot.toPy(ceiling) + 0.8 * canvas.rem, KINDS[kind].word, {
              colour: "flat",
              align: "center",
            }),
          );
      }
      const layer = layers[at - 1];
      const caption = (text) => labels.push(plot.label(plot.right, heading, text, { align: "right", colour: "muted" }));
      if (!layer) return facts.exploded_at && caption(facts.undefined ? "undefined" : "exploded");
      const [below, ...bins] = layer.histogram;
      const beyond = below + bins.pop();
      const [flat, unseen] = [percent(layer.flat), `${percent(beyond)} beyond ±${reach}`];
      const room = plot.right - plot.left - canvas.textWidth(unit.label, "bold") - 0.6 * canvas.rem;
      const both = `${flat} flat, ${unseen}`;
      caption(beyond <= 0.05 ? `${flat} land where flat` : canvas.textWidth(both) < room ? both : unseen);
      const tallest = Math.max(...bins, 0.04);
      const xs = bins.flatMap((_, j) => [j, j + 1].map((edge) => reach * ((2 * edge) / bins.length - 1)));
      const ys = bins.flatMap((share) => Array(2).fill(floor + (0.86 * (ceiling - floor) * share) / tallest));
      areas.push(
        band(
          xs,
          xs.map(() => floor),
          ys,
          unit.hue,
          0.8,
        ),
      );
    });
    return { areas, lines, labels };
  }
  const description = lanes.map(words).join(" ") || "No unit is on.";
  chart(plot, {
    title: `Pre-activations in layer ${at}`,
    description,
    x,
    y: [0, Math.max(lanes.length, 1)],
    left: 1.2,
    xLabel: "z",
    yTicks: false,
    more,
  });
}
