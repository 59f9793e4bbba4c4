// The table of well-known models, drawn in the figure so that a download holds it with its credits.
import { count } from "../../../web/numbers.js";
import { line } from "../../../web/plots/chart.js";
import { drawDiagram, words } from "../../../web/plots/diagram.js";

const GAP = 1.1; // rems between columns

/** models.py gives the rows. @type {(plot: Plot, data: Values) => void} */
export function drawModels(plot, { models, names }) {
  plot.asSheet();
  const { painter } = plot;
  const { rem } = painter;
  /** @type {string[][]} */
  const rows = models.map((/** @type {Values} */ { name, unit, label, gated, widths, source, key, value }) => [
    name,
    gated ? names[unit] : label,
    widths?.map(count).join(" → ") ?? "",
    source,
    `${key}: ${value}`,
  ]);
  const styleOf = (/** @type {number} */ column) => (column < 2 ? "bold" : undefined);
  const lefts = [rem];
  for (const j of rows[0].keys())
    lefts.push(lefts[j] + Math.max(...rows.map((row) => painter.textWidth(row[j], styleOf(j)))) + GAP * rem);
  // Where a row does not fit across, its two credits go under it.
  const isStacked = lefts[5] - GAP * rem > plot.width && plot.height > (3.7 * rows.length + 2.2) * rem;
  const pitch = Math.min((plot.height - 2.2 * rem) / rows.length, (isStacked ? 4.6 : 2.6) * rem);
  const marks = rows.flatMap((row, i) => {
    const top = 2 * rem + i * pitch;
    const cells = row.flatMap((text, j) => {
      const colour = j > 2 ? "muted" : j === 1 && models[i].gated ? "green" : "ink";
      const under = Math.max(j - 2, 0);
      const [x, y] = isStacked
        ? [under ? rem : lefts[j], top + pitch / 2 + (under - 1) * 1.2 * rem]
        : [lefts[j], top + pitch / 2];
      const fits = x + painter.textWidth(text, styleOf(j)) <= plot.width;
      return text && fits ? [words(x, y, text, { align: "left", colour, style: styleOf(j) })] : [];
    });
    return [line([rem, plot.width - 0.5 * rem], [top, top], "edge", { width: 0.6, alpha: 0.6 }), ...cells];
  });
  const description = rows.map((row) => row.filter(Boolean).join(", ")).join(". ");
  drawDiagram(plot, "Who uses what, from each config.json", `${description}.`, marks);
}
