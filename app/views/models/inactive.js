// A layer's dead, nearly dead and saturated units: which they are, and why there can be a gradient beside them.
import { element, one, setText } from "../../web/dom.js";
import { count, short } from "../../web/numbers.js";
import { entry } from "./findings.js";
import { deadWithGradient, whyGradient } from "./why-gradient.js";

/** @typedef {import("./shown-reports.js").ProbedReport} ProbedReport */
const MOST_RANGES = 40;

/** Rising indices, written as "0, 3–7, 9". @param {number[]} indices */
function asRanges(indices) {
  const starts = [...indices.keys()].filter((i) => indices[i - 1] !== indices[i] - 1);
  const ranges = starts.slice(0, MOST_RANGES).map((start, i) => {
    const last = indices[(starts[i + 1] ?? indices.length) - 1];
    return last === indices[start] ? last : `${indices[start]}–${last}`;
  });
  const more = indices.length - (starts[MOST_RANGES] ?? indices.length);
  return `${ranges.join(", ")}${more ? ` and ${count(more)} more` : ""}`;
}

/** @param {import("./report-file.js").Layer} layer */
function listsOf({ indices, enough, nearly_dead_threshold }) {
  const titles = {
    dead: enough ? "Dead" : "Perhaps dead",
    nearly_dead: `Nearly dead (active on at most ${short(100 * nearly_dead_threshold)}% of inputs)`,
    saturated: "Flat on every input",
  };
  return Object.entries(titles)
    .filter(([state]) => indices[state].length)
    .map(([state, title]) => entry(title, asRanges(indices[state])));
}

/** @type {(view: View<ModelsState>, probed: ProbedReport[], hidesFault: boolean) => void} */
export function showInactive({ find }, probed, hidesFault) {
  const shown = hidesFault ? [] : probed;
  const prefix = (/** @type {ProbedReport} */ { label }) => (probed.length > 1 ? `${label}: ` : "");
  const reasons = shown.flatMap((each) => {
    const { moment, layer } = each;
    // With one report, the first finding stands open just above the table, and may have said it already.
    const isSaid = probed.length === 1 && deadWithGradient(moment, moment.findings[0] ?? {}) === layer;
    const why = isSaid ? "" : whyGradient(moment, layer);
    return why ? [prefix(each) + why] : [];
  });
  setText(find(".why-gradient"), reasons.join(" "));
  const lists = shown.flatMap((each) => {
    const found = each.layer?.indices ? listsOf(each.layer) : [];
    return found.length && prefix(each) ? [element("p", {}, prefix(each)), ...found] : found;
  });
  find(".which-units").toggleAttribute("hidden", !lists.length);
  one(find(".which-units"), "div").replaceChildren(...lists);
}
