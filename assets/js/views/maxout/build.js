// Lines to drag, and the unit that they make.
import { chunks, plural, short, snap } from "explorer/frame/numbers.js";
import { showResults } from "explorer/frame/table.js";
import { winnersOf } from "explorer/maths/envelope.js";
import { flatRegions } from "explorer/maths/flat.js";
import { Unit } from "explorer/maths/unit.js";
import { band, chart, DASHED, HUES, rule, span } from "explorer/plots/chart.js";
import { describeLanes, drawLanes, extent, regionsWithin } from "explorer/plots/lanes.js";
import { gapMarks } from "explorer/plots/paths.js";

const WINDOW = [-3, 3];
const GRIP = 2; // the handles stand at ± this
const THRESHOLD = 0.05;
const MARGINS = { left: 4.6, right: 1.2 };
const LIST = new Intl.ListFormat("en-GB");

export const linesOf = ({ lines }) => chunks(lines, 2);
const height = ([slope, intercept], z) => slope * z + intercept;

/**
 * Every line across the window, dashed if it never wins, and then each winner's stretch of the envelope.
 * @param {number[][]} lines
 * @param {number[]} window
 * @param {number[]} [winning] the lines that count as winning, if not all that win anywhere on the z axis
 */
export function envelopeSeries(lines, window, winning) {
  const winners = winnersOf(lines);
  const solid = winning ?? winners.map(({ index }) => index);
  const stretch = (i, xs) => ({
    name: `piece ${i + 1}`,
    xs,
    ys: xs.map((z) => height(lines[i], z)),
    colour: HUES[i],
    unlabelled: true,
  });
  const shown = regionsWithin(winners, window);
  const wins = shown.map(({ index, start, stop }) => ({
    ...stretch(index, [Math.max(start, window[0]), Math.min(stop, window[1])]),
    width: 4.5,
  }));
  const faint = lines.map((_, i) => ({
    ...stretch(i, window),
    width: 1.3,
    alpha: 0.65,
    dash: solid.includes(i) ? [] : DASHED,
  }));
  return { winners, faint, wins };
}

function unitOf(winners) {
  const at = (z) => winners.find(({ stop }) => z <= stop);
  const formulas = { value: (z) => at(z).slope * z + at(z).intercept, slope: (z) => at(z).slope, bend: () => 0 };
  return new Unit({ label: "Maxout", hue: "muted", joins: winners.slice(1).map(({ start }) => start), ...formulas });
}

function recognise(winners, k) {
  const [left, right] = winners;
  if (!right)
    return left.slope === 1 && left.intercept === 0
      ? "That is the identity."
      : "One line hides the others: the unit is linear.";
  if (winners.length === 2 && right.slope === 1 && !left.intercept && !right.intercept) {
    const name =
      { 0: "ReLU", "-1": "|z|" }[left.slope] ??
      `${left.slope > 0 ? "leaky ReLU" : "PReLU"} with α = ${short(left.slope)}`;
    return `That is ${name}.`;
  }
  return `A convex unit with ${plural(winners.length, "piece")}${winners.length < k ? `; ${k - winners.length} of the ${k} lines never win${k - winners.length > 1 ? "" : "s"}` : ""}.`;
}

/**
 * Accounts for the solid lines that are nowhere on top in the picture.
 * @param {{index: number, start: number, stop: number}[]} winners
 * @returns {string[]}
 */
function unseenWins(winners) {
  const shown = regionsWithin(winners, WINDOW);
  const unseen = winners.filter((winner) => !shown.includes(winner));
  if (unseen.length > 1)
    return [`Pieces ${LIST.format(unseen.map(({ index }) => `${index + 1}`))} win only outside the picture.`];
  return unseen.map((winner) => `Piece ${winner.index + 1} wins only outside the picture.`);
}

export function drawBuild(plots, store, handles) {
  const lines = linesOf(store.values);
  const { winners, faint, wins } = envelopeSeries(lines, WINDOW);
  const unit = unitOf(winners);
  const { rem } = plots.envelope.canvas;
  const verdict = [recognise(winners, lines.length), ...unseenWins(winners)].join(" ");
  const fate = (i) => {
    const [winner, twin] = [
      winners.find(({ index }) => index === i),
      lines.findIndex((line) => String(line) === String(lines[i])),
    ];
    return winner ? extent(winner) : twin < i ? `equals piece ${twin + 1}` : "never";
  };
  const grip = (line, i, z) => ({
    label: `Piece ${i + 1}, ${z < 0 ? "left" : "right"} handle`,
    text: `slope ${short(line[0])}, intercept ${short(line[1])}`,
    x: z,
    y: height(line, z),
    colour: HUES[i],
    move(_, y) {
      const [now, [low, high]] = [linesOf(store.values), store.fields.lines.bounds];
      const other = height(now[i], -z);
      const moved = [(y - other) / (2 * z), (y + other) / 2].map((number) => snap(number, 1e-6));
      if (moved.every((number) => number >= low && number <= high)) store.set({ lines: now.with(i, moved).flat() });
    },
  });

  if (plots.envelope.measure()) {
    const axes = [rule(WINDOW, [0, 0]), rule([0, 0], [-9, 9])];
    const look = {
      title: "Output: the largest line",
      description: verdict,
      x: WINDOW,
      y: [-2.6, 3.1],
      xTicks: false,
      ...MARGINS,
    };
    chart(plots.envelope, { ...look, series: wins, more: () => ({ lines: [...axes, ...faint] }) });
    plots.envelope.set("dots", handles.show(lines.flatMap((line, i) => [grip(line, i, -GRIP), grip(line, i, GRIP)])));
  }
  if (plots.slope.measure()) {
    chart(plots.slope, {
      title: "Slope",
      description: `From left to right: ${winners.map(({ slope }) => short(slope)).join(", ")}.`,
      x: WINDOW,
      y: span([-1, 1, ...winners.map(({ slope }) => slope)], 0.14),
      ...MARGINS,
      series: wins.map((win, i) => ({
        ...win,
        width: 3,
        ys: win.xs.map(() => regionsWithin(winners, WINDOW)[i].slope),
      })),
      more: () => ({
        areas: [band(WINDOW, [-THRESHOLD, -THRESHOLD], [THRESHOLD, THRESHOLD], "flat-fill", 0.3)],
        marks: gapMarks(plots.slope, unit, "slope"),
      }),
    });
  }
  const margins = { left: MARGINS.left * rem, right: MARGINS.right * rem, top: 2 * rem, bottom: 0.2 * rem };
  if (plots.winners.measure()) drawWinners(plots.winners, winners, margins);
  if (plots.lanes.measure()) {
    const lanes = [{ unit, regions: flatRegions(unit, THRESHOLD) }];
    plots.lanes.frame(WINDOW, [1, 0], margins);
    drawLanes(plots.lanes, lanes);
    plots.lanes.describe(`Where it goes flat. ${describeLanes(lanes, WINDOW)}`);
  }
  const rows = lines.map((line, i) => [
    { label: `Piece ${i + 1}`, hue: HUES[i] },
    short(line[0]),
    short(line[1]),
    fate(i),
  ]);
  showResults(verdict, ["Line", "Slope", "Intercept", "Wins for"], rows);
}

function drawWinners(plot, winners, margins) {
  plot.frame(WINDOW, [1, 0], margins);
  const shown = regionsWithin(winners, WINDOW).map(({ index, start, stop }) => ({
    index,
    left: Math.max(start, WINDOW[0]),
    right: Math.min(stop, WINDOW[1]),
  }));
  const label = ({ index, left, right }) => {
    const text = [`piece ${index + 1}`, `${index + 1}`].find(
      (words) => plot.canvas.textWidth(words) + 4 < plot.toPx(right) - plot.toPx(left),
    );
    return plot.label(plot.toPx((left + right) / 2), plot.toPy(0.5), text ?? "", { align: "center", colour: "paper" });
  };
  plot.set(
    "bars",
    shown.map(({ index, left, right }) => ({ left, right, top: 0.08, bottom: 0.92, fill: HUES[index] })),
  );
  plot.set("labels", [plot.title("Which piece wins"), ...shown.map(label)]);
  plot.describe(
    `Which piece wins. ${winners.map((winner) => `Piece ${winner.index + 1}: ${extent(winner)}.`).join(" ")}`,
  );
}
