// For each racer: its hidden units, dead or saturated, and in two dimensions its output over the plane.
import { clamp, percent } from "explorer/frame/numbers.js";
import { sheet } from "explorer/plots/chart.js";
import { picture, ramp } from "explorer/plots/images.js";

const SMOOTHING = 3; // pixels of a surface's picture for each computed point
const LEGEND = [
  ["alive", "well"],
  ["saturated", "flat-fill"],
  ["dead", "ink"],
];

/** Blends each row of a matrix into SMOOTHING times as many entries, and transposes it. Twice over is bilinear. */
function stretched(levels, length) {
  const [rows, longer] = [levels.length / length, SMOOTHING * length];
  const result = new Float32Array(rows * longer);
  for (let column = 0; column < longer; column++) {
    const at = clamp((column + 0.5) / SMOOTHING - 0.5, 0, length - 1.001);
    const [left, share] = [Math.floor(at), at - Math.floor(at)];
    for (let row = 0; row < rows; row++) {
      result[column * rows + row] = levels[row * length + left] * (1 - share) + levels[row * length + left + 1] * share;
    }
  }
  return result;
}

function surface(box, encoded, grid, colour) {
  const [bytes, side] = [atob(encoded), SMOOTHING * grid];
  const levels = stretched(
    stretched(
      new Float32Array(bytes.length).map((_, i) => bytes.charCodeAt(i) / 127.5 - 1),
      grid,
    ),
    grid,
  );
  return picture(box, side, side, (column, row) => colour(levels[(side - 1 - row) * side + column]));
}

/** A cell for each unit. Where there is room it is several pixels, the last of them clear, so that neighbours stay apart. */
function unitMap(box, layers, colour) {
  const pixelsFor = (length, cells) => (length / cells > 5 ? Math.min(Math.round(length / cells), 14) : 1);
  const [across, down] = [pixelsFor(box.width, layers[0].length), pixelsFor(box.height, layers.length)];
  const cells = layers.map((layer) => [...layer].map((mark) => colour(mark === "x" ? -1 : mark / 9)));
  const isGap = (pixel, size) => size > 1 && pixel % size === size - 1;
  return picture(box, layers[0].length * across, layers.length * down, (column, row) =>
    isGap(column, across) || isGap(row, down) ? 0 : cells[Math.floor(row / down)][Math.floor(column / across)],
  );
}

export function drawMaps(plot, { racers, data }, at) {
  const { canvas } = plot;
  const { rem } = canvas;
  const shown = racers.filter(({ states }) => states[at]);
  const words = ({ label, states }) =>
    `${label}: ${percent(states[at].dead ?? 0)} dead, ${percent(states[at].saturated ?? 0)} saturated.`;
  sheet(plot, `A map of each network's hidden units. ${shown.map(words).join(" ")}`);
  const planar = Boolean(shown[0]?.states[at].surface);
  const cards = [...shown, ...(data.surface ? [{ label: "Target", hue: "muted" }] : [])];
  const [images, bars, dots] = [[], [], []];
  const labels = [
    plot.label(rem, rem, plot.width > 42 * rem ? "Hidden units, a row for each layer" : "Units", { style: "bold" }),
  ];
  let edge = plot.width - 1.2 * rem;
  for (const [text, fill] of LEGEND.toReversed()) {
    labels.push(plot.label(edge, rem, text, { align: "right", colour: "muted" }));
    edge -= canvas.textWidth(text) + 0.35 * rem;
    bars.push({ left: edge - 0.8 * rem, right: edge, top: 0.6 * rem, bottom: 1.4 * rem, fill, colour: "edge" });
    edge -= 1.6 * rem;
  }

  const columns = Math.min(cards.length, Math.max(2, Math.floor(plot.width / (9 * rem))));
  const [across, down] = [
    (plot.width - 1.2 * rem) / columns,
    (plot.height - 2 * rem) / Math.ceil(cards.length / columns),
  ];
  const [heat, state] = [ramp(canvas, "orange", "paper", "blue", 0.5), ramp(canvas, "ink", "well", "flat-fill")];
  cards.forEach(({ label, hue, states }, i) => {
    const now = states?.[at];
    const card = {
      left: rem + (i % columns) * across,
      top: 3.6 * rem + Math.floor(i / columns) * down,
      width: across - rem,
      height: down - 2 * rem,
    };
    const lost = now?.diverged[0];
    labels.push(plot.label(card.left, card.top - 0.8 * rem, label, { colour: hue, style: "bold" }));
    if (lost) {
      const text = now.diverged.every(Boolean) ? "diverged" : "first seed diverged";
      return labels.push(plot.label(card.left, card.top + 0.7 * rem, text, { colour: "muted" }));
    }
    let map = card;
    if (planar) {
      const beside = card.width > 1.25 * card.height;
      const side = beside ? Math.min(card.height, 0.7 * card.width) : Math.min(card.width, 0.76 * card.height);
      images.push(surface({ ...card, width: side, height: side }, now?.surface ?? data.surface, data.grid, heat));
      for (const [x, y, kind] of data.points ?? []) {
        dots.push({
          x: card.left + (side * (x + 1)) / 2,
          y: card.top + (side * (1 - y)) / 2,
          fill: kind ? "blue" : "orange",
          size: Math.max(2, side / 55),
        });
      }
      const gap = side + 0.4 * rem;
      map = beside
        ? { ...card, left: card.left + gap, width: card.width - gap, height: side }
        : { ...card, top: card.top + gap, width: side, height: card.height - gap };
    }
    if (now) images.push(unitMap({ ...map, height: Math.min(map.height, 3 * rem * now.map.length) }, now.map, state));
  });
  for (const [layer, rows] of Object.entries({ images, bars, dots, labels })) plot.set(layer, rows);
}
