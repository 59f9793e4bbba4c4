import { winnersOf } from "../../web/maths/envelope.js";
import { chunks, count } from "../../web/numbers.js";
import { Handles } from "../../web/plots/handles.js";
import { literal } from "../../web/shell/share/texts.js";
import { showTable } from "../../web/tables.js";
import { drawBuild } from "./build.js";

const LAYER = 256; // inputs and units of the layer whose cost is shown
const cost = (/** @type {number} */ pieces) => [count(pieces * (LAYER + 1) * LAYER), `${pieces}×`];

/** @type {Script<MaxoutState>} */
export const script = {
  reconcile(changes, { k, lines }) {
    if ("lines" in changes) return { k: lines.length / 2 };
    return { lines: [...lines, ...this.data.spare.slice(lines.length)].slice(0, 2 * k) };
  },
  start(view) {
    const handles = new Handles(view.plots.envelope, 0.05, 0.1);
    const lines = () => chunks(view.store.values.lines, 2);
    return {
      draw() {
        const { topic, k } = view.store.values;
        if (topic === "build") drawBuild(view, handles);
        const rows = [["ReLU layer", ...cost(1)]].concat([[`Maxout layer, k = ${k}`, ...cost(k)]]);
        showTable(view.find("#cost"), { headings: [`${LAYER} inputs, ${LAYER} units`, "Parameters", "Cost"], rows });
      },
      fact(name) {
        const winners = winnersOf(lines());
        const [left, right] = [winners[0], winners[winners.length - 1]];
        return { winning: winners.length, left_slope: left.slope, right_slope: right.slope, kink: left.stop }[name];
      },
      snippet: () => ({ lines: literal(lines()) }),
    };
  },
};
