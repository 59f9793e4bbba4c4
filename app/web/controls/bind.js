import { all, one } from "../dom.js";
import { chips } from "./chips.js";
import { formulaBox } from "./formula.js";
import { bindPresets } from "./presets.js";
import { slider } from "./slider.js";
import { holdTappedControls } from "./steady.js";
import { typed } from "./text.js";

/**
 * A control takes its element and its context, and returns the function that shows a value.
 * @typedef {{view: View, field: Field, current: () => any, choose: (value: any) => void}} Context
 * @typedef {(root: HTMLElement, context: Context) => (value: any) => unknown} Control
 */

/** @type {Control} */
function toggle(root, { choose }) {
  const input = one(root, "input");
  input.addEventListener("change", () => choose(input.checked));
  return (value) => (input.checked = value);
}

/** @type {Control} */
function segments(root, { field, choose }) {
  const inputs = all(root, "input");
  inputs.forEach((input, i) => input.addEventListener("change", () => choose(field.options[i])));
  return (value) => inputs.forEach((input, i) => (input.checked = field.options[i] === value));
}

/** @type {Record<string, Control>} By their classes in components/controls.py. */
const CONTROLS = {
  Chips: chips,
  FormulaBox: formulaBox,
  Segments: segments,
  Slider: slider,
  Switch: toggle,
  Typed: typed,
};

/** Keeps each control and its key of the store in step. @param {View} view */
export function bindControls(view) {
  const { root, store } = view;
  let isFromControl = false;
  for (const control of all(root, "[data-control]")) {
    const { part: key = "", control: kind = "" } = control.dataset;
    const current = () => store.values[key];
    /** @param {unknown} value */
    const choose = (value) => {
      const before = current();
      isFromControl = true;
      store.set({ [key]: value });
      isFromControl = false;
      if (current() === before) show(before); // the store has kept its value, and told nobody
    };
    const show = CONTROLS[kind](control, { view, field: store.fields[key], current, choose });
    store.subscribe((keys) => keys.includes(key) && show(current()));
    root.host.addEventListener("restart", () => show(current())); // which clears a mistake, and what is half typed
    show(current());
  }
  for (const button of all(root, "[data-action=reset]")) button.addEventListener("click", () => view.reset());
  for (const button of all(root, "[data-action=sweep]")) button.addEventListener("click", () => view.sweep.toggle());
  for (const fold of all(root, ".fold"))
    fold.addEventListener("click", () => (fold.ariaExpanded = String(fold.ariaExpanded === "false")));
  bindPresets(view, () => isFromControl);
  holdTappedControls(view);
}
