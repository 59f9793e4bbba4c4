// The typed formula as a unit.
import { TypedUnit } from "explorer/maths/typed.js";
import { unitFrom } from "explorer/maths/unit.js";

let latest = {};

/** Nothing while there is no formula, or none that has compiled. */
export function typedUnit(runs) {
  const { formula, "formula.parameters": given } = runs.store.values;
  const [compiled] = formula ? runs.get("formula").steps : [];
  if (!compiled?.programs) return null;
  const parameters = Object.fromEntries(
    Object.entries(compiled.defaults).map(([name, start]) => [name, Object.hasOwn(given, name) ? given[name] : start]),
  );
  const key = JSON.stringify([formula, parameters]);
  if (latest.key !== key) latest = { key, unit: new TypedUnit(formula, compiled, parameters) };
  return latest.unit;
}

/** The named units with their parameters from the state, and last the typed one. */
export const unitsOf = (names, runs) =>
  [...names.map((name) => unitFrom(name, runs.store.values)), typedUnit(runs)].filter(Boolean);

/** Settings that leave a formula out of a run unless it has compiled. */
export const usableFormula = (runs) => (typedUnit(runs) ? {} : { formula: "" });
