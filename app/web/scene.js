// Draws a `Scene` of components/charts.py.
import { setSentence } from "./dom.js";
import { chart } from "./plots/chart.js";
import { gallery } from "./plots/gallery.js";
import { showTable } from "./tables.js";

/** @type {(by: {by: string, stops: any[]}, values: Values) => number} */
function indexIn({ by, stops }, { [by]: value }) {
  const at = typeof value === "number" ? stops.findLastIndex((stop) => stop <= value) : stops.indexOf(value);
  return Math.max(at, 0);
}

/** What a `By` stands for in this state, or else the node itself. @type {(node: any, values: Values) => any} */
export const picked = (node, values) => (node?.by ? picked(node.items[indexIn(node, values)], values) : node);

/** @type {WeakSet<object>} The nodes that hold no `By`, which a drag need not search or copy again. */
const constant = new WeakSet();

/**
 * Replaces every `By` inside the node with what it picks. `used` collects the keys that they picked by.
 * @type {(node: any, values: Values, used?: Set<string>) => any}
 */
export function resolved(node, values, used) {
  if (typeof node !== "object" || !node || typeof node[1] === "number" || constant.has(node)) return node;
  if (node.by) {
    used?.add(node.by);
    return resolved(node.items[indexIn(node, values)], values, used);
  }
  const entries = Object.entries(node).map(([key, item]) => [key, resolved(item, values, used)]);
  if (!node.until && entries.every(([key, item]) => item === node[key])) {
    constant.add(node);
    return node;
  }
  if (Array.isArray(node)) return entries.map(([, item]) => item);
  const found = Object.fromEntries(entries);
  if (!found.until) return found;
  used?.add(found.until);
  return { ...found, xs: found.xs.slice(0, values[found.until] + 1), ys: found.ys.slice(0, values[found.until] + 1) };
}

/** A short phrase is not broken across lines. @param {string} phrase */
const unbroken = (phrase) => (phrase.length < 32 ? phrase.replaceAll(" ", "\u00a0") : phrase);

/** The experiment's settings, in one line. @type {(scene: Values | undefined, values: Values) => string} */
export const setupOf = (scene, values) =>
  [resolved(scene?.setup ?? [], values)].flat().filter(Boolean).map(String).map(unbroken).join("\u00a0· ");

/** @type {WeakMap<object, string[]>} */
const keysUsed = new WeakMap();

/** @type {(view: View, scene: Values) => void} */
export function drawScene(view, { charts, verdict, table }) {
  const { values } = view.store;
  // First, since one plot's size changes the others'.
  for (const [name, declared] of Object.entries(charts)) view.plots[name].resize(picked(declared, values).size);
  for (const [name, declared] of Object.entries(charts)) {
    const plot = view.plots[name];
    const chosen = picked(declared, values);
    const { cursor, ...rest } = chosen;
    if (cursor) plot.cursor = resolved(cursor, values);
    const dependsOn = () => [chosen, ...(keysUsed.get(chosen) ?? []).map((key) => values[key])];
    if (!plot.changed(...dependsOn())) continue;
    const used = new Set();
    (rest.cards ? gallery : chart)(plot, resolved(rest, values, used));
    keysUsed.set(chosen, [...used]);
    plot.changed(...dependsOn());
  }
  if (verdict !== undefined) setSentence(view.find(".verdict"), picked(verdict, values));
  if (table) showTable(view.find("#readout"), resolved(table, values));
}
