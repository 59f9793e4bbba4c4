// Each topic has a script of its own, which draws only under its tab.
import { chain } from "./chain/draw.js";
import { network } from "./network/draw.js";
import { unit } from "./unit/draw.js";
import { xor } from "./xor/draw.js";

/** @type {[string, Script<NeuronState>][]} */
const TOPICS = Object.entries({ unit, chain, xor, network });

/** @type {Script<NeuronState>} */
export const script = {
  notations: Object.assign({}, ...TOPICS.map(([, topic]) => topic.notations)),
  reconcile(changes, values, byHand, before) {
    const own = TOPICS.map(([, topic]) => topic.reconcile?.call(this, changes, values, byHand, before));
    return Object.assign(byHand && "unit" in changes ? { formula: "" } : {}, ...own);
  },
  start(view) {
    const drawings = Object.fromEntries(TOPICS.map(([name, topic]) => [name, topic.start?.(view)]));
    const shown = () => drawings[view.store.values.topic];
    return {
      draw: (changed) => shown()?.draw(changed),
      fact: (name) => shown()?.fact?.(name),
      snippet: () => shown()?.snippet?.() ?? {},
      files: () => shown()?.files?.(),
      onKey: (event) => shown()?.onKey?.(event),
    };
  },
};
