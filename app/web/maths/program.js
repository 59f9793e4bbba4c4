// Runs a program that Python compiled from a typed formula. See explorer/graph/guarded.py.
import { execute, OPERATIONS } from "../generated/catalogue.js";

/**
 * @typedef {{steps: [string, ...any[]][], outputs: number[]}} Program
 * @typedef {{value: number, signed: number, error: number, doubt: number}} Reading
 * @typedef {(z: number) => Reading} Read
 */

/**
 * `value` stops short of the steps that bound the error.
 * @param {Program} program
 * @param {Record<string, number>} parameters
 * @returns {{value: (z: number) => number, read: Read}}
 */
export function runnable({ steps, outputs: [value, signed, error, doubt] }, parameters) {
  const results = Float64Array.from(steps, ([kind, leaf]) => (kind === "constant" ? leaf : parameters[leaf]));
  const input = steps.findIndex(([kind, leaf]) => kind === "variable" && leaf === "z");
  const work = steps
    .map(([kind, a, b = a, c = a], i) => [OPERATIONS.indexOf(kind), i, a, b, c])
    .filter(([operation]) => operation >= 0);
  const [code, valueStop] = [Int32Array.from(work.flat()), 5 * work.filter(([, i]) => i <= value).length];
  const run = (/** @type {number} */ z, /** @type {number} */ stop) => {
    if (input >= 0) results[input] = z;
    execute(code, stop, results);
    return results[value];
  };
  return {
    value: (z) => run(z, valueStop),
    read: (z) => ({
      value: run(z, code.length),
      signed: results[signed],
      error: results[error],
      doubt: results[doubt],
    }),
  };
}
