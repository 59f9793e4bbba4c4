// A fit, step by step.
import { count, short } from "explorer/frame/numbers.js";
import { showResults } from "explorer/frame/table.js";
import { chart, dot, logSpan, span } from "explorer/plots/chart.js";
import { envelopeSeries } from "explorer/views/maxout/build.js";

/** Returns the number of the fit's last step. */
export function drawFit(plots, { k, step, method }, run, probe) {
  const [target, ...fits] = run.steps;
  const { steps } = fits.find((fit) => fit.k === k) ?? {};
  if (!steps) return undefined;
  const at = Math.min(step, steps.length - 1);
  const now = steps[at];
  const window = [-target.reach, target.reach];
  const when =
    at === 0
      ? "At the start"
      : `After ${count(now.updates)} ${method === "adam" ? "update" : "step"}${now.updates > 1 ? "s" : ""}`;
  const verdict = `${when}, ${now.winning} of the ${k} lines win${now.winning > 1 ? "" : "s"} somewhere on the target, and the error is ${short(now.error, 3)}.`;
  const finals = fits.map((fit) => fit.steps.at(-1));

  if (plots.fit.changed(now)) {
    const { faint, wins } = envelopeSeries(now.lines, window, now.winners);
    const goal = {
      name: "target",
      xs: target.x,
      ys: target.y,
      colour: "zero",
      width: 9,
      alpha: 0.45,
      unlabelled: true,
    };
    const look = {
      title: "Maxout on its target",
      captions: ["the target is grey"],
      description: verdict,
      x: window,
      y: span(target.y, 0.2),
      left: 4.6,
    };
    chart(plots.fit, {
      ...look,
      series: [goal, ...wins.map((win) => ({ ...win, width: 3.2 }))],
      more: () => ({ lines: faint }),
    });
  }
  const errorChart = (plot, title, xLabel, xs, ys, [x, y]) =>
    plot.changed(now, fits.length) &&
    chart(plot, {
      title,
      xLabel,
      description: `From ${short(ys[0], 3)} to ${short(ys.at(-1), 3)}.`,
      x: [xs[0] - 0.3, xs.at(-1) + 0.3],
      y: logSpan(ys),
      log: "y",
      left: 4.6,
      xTicks: { whole: true },
      series: [{ name: "error", xs, ys, colour: "muted", width: 2, dots: xs.length < 20, unlabelled: true }],
      more: () => ({ marks: [dot(plot, x, y, "ink", 13)] }),
    });
  errorChart(
    plots.steps,
    "Error step by step",
    "step",
    steps.map((_, i) => i),
    steps.map(({ error }) => error),
    [at, now.error],
  );
  errorChart(
    plots.errors,
    "Final error against k",
    "pieces k",
    fits.map((fit) => fit.k),
    finals.map(({ error }) => error),
    [k, steps.at(-1).error],
  );
  if (plots.steps.height) plots.steps.set("probe", [probe.line(plots.steps, true)]);
  probe.show();
  showResults(
    verdict,
    ["Fit", "RMS error", "Lines that win"],
    fits.map((fit, i) => [`k = ${fit.k}`, short(finals[i].error, 3), finals[i].winning]),
  );
  return steps.length - 1;
}
