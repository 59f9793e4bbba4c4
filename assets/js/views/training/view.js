import { count, percent, plural, short, size } from "explorer/frame/numbers.js";
import { settings } from "explorer/frame/settings.js";
import { setText, showResults } from "explorer/frame/table.js";
import { ascending } from "explorer/maths/pieces.js";
import { band, chart, DASHED, dot, HUES, logSpan, rule } from "explorer/plots/chart.js";
import { dashOf } from "explorer/plots/paths.js";
import { Probe } from "explorer/plots/probe.js";
import { unitsOf, usableFormula } from "explorer/runs/formula.js";
import { unitCode } from "explorer/share/texts.js";
import { drawMaps } from "explorer/views/training/maps.js";
import { survivorLabels } from "explorer/views/training/survivors.js";

const MEDIAN = 1; // of [lowest, median, highest]

/** A race that is chosen by hand is watched to its end. */
export const reconcile = (changes, _, byHand) =>
  byHand && ("units" in changes || "epochs" in changes) ? { epoch: settings.fields.epoch.default } : {};

function gather(units, [head, ...steps], wide) {
  const checkpoints = steps.filter(({ states }) => states);
  const spare = HUES.find((hue) => hue !== units[0]?.hue);
  const racers = (head?.entrants ?? []).map((entrant, i) => {
    const unit = units[i % units.length];
    const label = wide ? `${unit.label} ${entrant.depth}×${entrant.width}` : unit.label;
    // A lone unit's wide rival gets a colour of its own; among several, it is that unit's dashed twin.
    const [isRival, isLone] = [i >= units.length, units.length === 1];
    const hue = isRival && isLone ? spare : unit.hue;
    return {
      ...entrant,
      unit,
      label,
      hue,
      dash: isRival && !isLone ? DASHED : dashOf(unit, units),
      states: checkpoints.map(({ states }) => states[i]),
    };
  });
  return { racers, epochs: checkpoints.map(({ epoch }) => epoch), data: head?.data ?? { classifies: true } };
}

function remarks({ label, states }, at) {
  const { diverged = [], alpha = [] } = states[at] ?? {};
  const lost = diverged.filter(Boolean);
  if (lost.length)
    return `${label} diverged by epoch ${Math.max(...lost)}, in ${lost.length} of ${plural(diverged.length, "seed")}.`;
  return alpha.length ? `${label}'s α, layer by layer: ${alpha.map((each) => short(each, 2)).join(", ")}.` : "";
}

export function start(store, canvas, runs) {
  const { plots } = canvas;
  let race, gathered, at;
  const measuredEpochs = () => (race?.epochs.length ? race.epochs : [0]);
  const probe = new Probe(canvas, store, "epoch", undefined, measuredEpochs);
  const error = (y) => (y === null || y === undefined ? "–" : race.data.classifies ? percent(y) : size(y));

  function drawErrors() {
    const { racers, epochs, data } = race;
    const [plot, last] = [plots.errors, store.values.epochs];
    const column = (racer, name, i) => racer.states.map((state) => state[name][i]);
    const everything = racers.flatMap((racer) => [
      ...column(racer, "train", MEDIAN),
      ...column(racer, "test", 0),
      ...column(racer, "test", MEDIAN),
    ]);
    const y = data.classifies ? [0.0007, 1.1] : logSpan(everything.filter((each) => each < 100));
    const spread = (racer) => {
      const kept = epochs.map((_, i) => i).filter((i) => racer.states[i].test[0] !== null);
      return band(
        kept.map((i) => epochs[i]),
        ...[0, 2].map((end) => kept.map((i) => racer.states[i].test[end])),
        racer.hue,
      );
    };
    const switchover = Math.ceil(last / 2);
    chart(plot, {
      title: data.classifies ? "Test error" : "Test error, mean squared",
      captions: [
        data.two_tasks ? "thin: training error, on the task at hand" : "thin: training error",
        "thin: training",
      ],
      description:
        racers
          .map((racer) => `${racer.label}: ${error(racer.states.at(-1)?.test[MEDIAN])} at epoch ${epochs.at(-1) ?? 0}.`)
          .join(" ") || "Nothing has run yet.",
      x: [0, last],
      y,
      log: "y",
      zero: data.classifies,
      left: 4,
      right: plot.width > 30 * canvas.rem ? 7 : 1.2,
      xLabel: "epoch",
      xTicks: { whole: true },
      yTicks: data.classifies ? { format: (share) => `${short(100 * share)}%` } : {},
      series: racers.flatMap((racer) => [
        {
          name: `${racer.label}, training`,
          xs: epochs,
          ys: column(racer, "train", MEDIAN),
          colour: racer.hue,
          width: 1,
          alpha: 0.8,
          unlabelled: true,
        },
        { name: racer.label, xs: epochs, ys: column(racer, "test", MEDIAN), colour: racer.hue, dash: racer.dash },
      ]),
      more: () => ({
        areas: racers.map(spread),
        lines: data.two_tasks ? [rule([switchover, switchover], y, "muted", DASHED)] : [],
        labels: [
          ...survivorLabels(plot, racers),
          ...(data.two_tasks
            ? [plot.label(plot.toPx(switchover) + 6, plot.top + 0.8 * canvas.rem, "second task", { colour: "muted" })]
            : []),
        ],
      }),
    });
  }

  function drawGradients() {
    const { racers } = race;
    const every = racers.flatMap(({ states }) => states.flatMap(({ gradient }) => gradient));
    const now = (racer) => racer.states[at]?.gradient ?? [];
    const thinned = racers.some(({ states }) => states[at]?.diverged.some(Boolean));
    chart(plots.gradient, {
      title: "Gradient size",
      description:
        racers.map((racer) => `${racer.label}: ${now(racer).map(size).join(", ")}.`).join(" ") ||
        "Nothing has run yet.",
      x: [0.7, store.values.depth + 0.3],
      y: logSpan(every),
      zero: every.includes(0),
      log: "y",
      left: 4,
      xLabel: "hidden layer",
      xTicks: { whole: true },
      captions: thinned ? ["without diverged seeds", "fewer seeds"] : ["pale: at the start", "pale: start"],
      series: racers.flatMap((racer) => {
        const line = (ys) => ({ xs: ys.map((_, i) => i + 1), ys, colour: racer.hue, unlabelled: true });
        const first = {
          name: `${racer.label}, at the start`,
          ...line(racer.states[0]?.gradient ?? []),
          width: 7,
          alpha: 0.22,
        };
        return [first, { name: racer.label, ...line(now(racer)), dash: racer.dash, width: 2, dots: true }];
      }),
    });
  }

  function draw() {
    const { values } = store;
    const units = unitsOf(values.units, runs);
    const run = runs.get("race", usableFormula(runs));
    const checkpoints = `${run.id} ${run.steps.length > 0} ${run.steps.findLastIndex(({ states }) => states)}`;
    if (gathered !== checkpoints) [race, gathered] = [gather(units, run.steps, values.wide), checkpoints];
    const { racers, epochs } = race;
    at = epochs.findLastIndex((epoch) => epoch <= values.epoch);
    if (plots.errors.changed(race)) drawErrors();
    if (plots.errors.height) {
      const plot = plots.errors;
      plot.set("probe", [probe.line(plot, true)]);
      plot.set(
        "dots",
        racers
          .map(({ states, hue }) => dot(plot, epochs[at], states[at]?.test[MEDIAN] ?? NaN, hue))
          .filter(({ x, y }) => plot.holds(x, y)),
      );
    }
    if (plots.gradient.changed(race, at)) drawGradients();
    // Without surfaces, a shallow network's maps need little height.
    plots.maps.slot.style.flexGrow = race.data.points || race.data.surface ? 1 : Math.min(1, 0.3 + 0.13 * values.depth);
    plots.maps.slot.style.setProperty("--maps", (racers.length || values.units.length) + Boolean(race.data.surface));
    if (plots.maps.changed(race, at)) drawMaps(plots.maps, race, at);
    probe.show();
    const rows = racers.map((racer) => {
      const state = racer.states[at];
      if (state?.diverged.every(Boolean)) return [racer, "–", "diverged", "–", "–"];
      return [
        racer,
        error(state?.train[MEDIAN]),
        error(state?.test[MEDIAN]),
        ...[state?.saturated, state?.dead].map((share) => (state ? percent(share) : "–")),
      ];
    });
    const counts = ascending(racers.map(({ parameters }) => parameters)).map(count);
    const sizes =
      values.wide && counts.length
        ? `Each has ${[...new Set([counts[0], counts.at(-1)])].join(" to ")} parameters.`
        : "";
    const mapped = racers.find(({ states, width }) => states[at]?.map[0].length < width)?.states[at].map[0].length;
    const excerpt = mapped && `A wide layer's map shows its first ${count(mapped)} units.`;
    showResults(
      [...racers.map((racer) => remarks(racer, at)), sizes, excerpt].filter(Boolean).join(" "),
      [`Epoch ${epochs[at] ?? 0}`, "Train", "Test", "Saturated", "Dead"],
      rows,
    );
    setText(
      document.getElementById("recipe"),
      `${values.data}, ${values.depth}×${values.width}, ${values.optimiser === "sgd" ? "SGD" : "Adam"} ${short(values.rate)}, ${plural(values.seeds, "seed")}`,
    );
  }

  return {
    draw,
    sweep: () => ({ key: "epoch", low: 0, high: store.values.epochs, seconds: 6, loops: false }),
    pythonValues: () => ({
      entrants: race.racers.map(({ unit, depth, width }) => [unitCode(unit), depth, width]),
      epoch: race.epochs[at] ?? 0,
    }),
  };
}
