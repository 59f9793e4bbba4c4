// What the state implies, worked out once for the plots, the tables and the descriptions.
import { flatRegions } from "../../web/maths/flat.js";
import { meanOutput, shareInside } from "../../web/maths/inputs.js";
import { properties } from "../../web/maths/properties.js";

/** @typedef {ReturnType<typeof curvesOf>} Curves */
/** @typedef {Curves["curves"][0]} Curve */
const CROWDED = 10; // curves, beyond which the one in focus stands out from the rest
/** @type {WeakMap<Unit, Values>} */
const known = new WeakMap();

/** @type {<Fact>(unit: Unit, name: string, settings: unknown, compute: () => Fact) => Fact} */
function remember(unit, name, settings, compute) {
  const facts = known.get(unit) ?? {};
  known.set(unit, facts);
  if (facts[name]?.settings !== String(settings)) facts[name] = { settings: String(settings), result: compute() };
  return facts[name].result;
}

/** @param {CurvesState} values @param {Unit[]} units */
export function curvesOf(values, units) {
  const { threshold, mean, spread, inputs } = values;
  const curves = units.map((unit) => {
    const regions = remember(unit, "regions", threshold, () => flatRegions(unit, threshold));
    return {
      unit,
      regions,
      properties: remember(unit, "properties", "", () => properties(unit)),
      share: inputs ? shareInside(regions, mean, spread) : NaN,
      meanOutput: inputs ? remember(unit, "mean", [mean, spread], () => meanOutput(unit, mean, spread)) : NaN,
    };
  });
  const focus = units.find(({ name }) => name === values.focus) ?? units.findLast(({ text }) => !text) ?? units[0];
  const ranges = /** @type {Record<string, Pair>} */ ({}); // each graph's, once it is needed
  return {
    values,
    curves,
    units,
    focus,
    ranges,
    crowded: units.length > CROWDED,
    window: [-values.window, values.window],
  };
}
