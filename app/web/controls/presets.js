// A preset sets its keys, and brings the controls that it is about out from under `More`.
import { all } from "../dom.js";
import { same } from "../store.js";

/** Returns what puts those parts before their `More`, and the last ones back. @param {ShadowRoot} root */
function bringer(root) {
  const parts = all(root, ".controls details [data-part]").map((part) => ({
    part,
    more: part.closest("details"),
    home: new Comment(),
  }));
  let out = "";
  return (/** @type {string[]} */ names) => {
    if (out === String(names)) return;
    out = String(names);
    for (const { part, home } of parts) home.replaceWith(part);
    for (const name of names)
      for (const { part, more, home } of parts.filter(({ part }) => part.dataset.part === name)) {
        part.replaceWith(home);
        more?.before(part);
      }
  };
}

/** `isByHand` tells whether a control made the change: none may move under the hand. @type {(view: View, isByHand: () => boolean) => void} */
export function bindPresets({ root, store, declaration }, isByHand) {
  const presets = all(root, "[data-preset]").map((button) => ({
    button,
    values: declaration.presets[button.value],
    about: button.dataset.about?.split(",") ?? [],
    note: root.querySelector(`[data-note="${button.value}"]`),
  }));
  if (!presets.length) return;
  const bringOut = bringer(root);
  /** @type {(preset: {values: Values}, but?: string[]) => boolean} */
  const isOn = ({ values }, but = []) =>
    Object.entries(values).every(([key, value]) => but.includes(key) || same(store.values[key], value));
  let current = presets[0];

  function show() {
    for (const preset of presets) {
      preset.button.ariaPressed = String(isOn(preset));
      preset.note?.toggleAttribute("hidden", !isOn(preset));
    }
    if (isByHand()) return;
    // A link may hold a preset whose own controls have been moved.
    const near = [current, ...presets].find((preset) => isOn(preset, preset.about));
    current = presets.find((preset) => isOn(preset)) ?? near ?? current;
    bringOut(current.about);
  }
  for (const { button, values } of presets)
    button.addEventListener("click", () => {
      store.set(values);
      show(); // the controls may have been set to it already
    });
  store.subscribe((keys) => keys.some((key) => presets.some(({ values }) => key in values)) && show());
  show();
}
