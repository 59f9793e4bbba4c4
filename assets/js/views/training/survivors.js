// A median over fewer seeds than were started must not pass for one over all of them.

/**
 * Labels for a chart's lower left corner: one for each racer that has lost a seed so far.
 * @param {object} plot
 * @param {{label: string, hue: string, states: {diverged: (number | null)[]}[]}[]} racers
 * @returns {object[]}
 */
export function survivorLabels(plot, racers) {
  const { canvas } = plot;
  const left = plot.left + 0.5 * canvas.rem;
  return racers
    .filter(({ states }) => states.at(-1)?.diverged.some(Boolean))
    .toReversed()
    .map(({ label, hue, states }, row) => {
      const wordings = describe(states.at(-1).diverged).map((words) => `${label}: ${words}`);
      const text = wordings.find((words) => left + canvas.textWidth(words) < plot.right) ?? wordings.at(-1);
      return plot.label(left, plot.bottom - (0.9 + 1.25 * row) * canvas.rem, text, { colour: hue });
    });
}

/**
 * @param {(number | null)[]} diverged for each seed, the epoch by which it had diverged
 * @returns {string[]} the longest wording first
 */
function describe(diverged) {
  const lost = diverged.filter(Boolean);
  const [seeds, first, last] = [diverged.length, Math.min(...lost), Math.max(...lost)];
  // A line whose seeds have all diverged ends on those that held out longest.
  const left = seeds - lost.length || lost.filter((epoch) => epoch === last).length;
  if (left === seeds) return [`${seeds > 1 ? "every seed " : ""}diverged by epoch ${last}`, "diverged"];
  const share = `${left} of ${seeds} seeds`;
  return [`ends on ${share}; the first diverged by epoch ${first}`, `ends on ${share}`, share];
}
