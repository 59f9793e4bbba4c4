// A preset sets its keys, and brings the controls that it is about out from under `More`.
import { all, setAttributes } from "../dom.js";
import { same } from "../store.js";

/** Returns a function that moves the named parts out of their `More`, and the previous ones back in. @param {ShadowRoot} root */
function promoter(root) {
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

/** Among several questions, opens a preset's in place of the others. If it is open already, nothing moves. @param {HTMLElement} preset */
function openQuestionOf(preset) {
  const questions = all(preset.closest(".presets") ?? preset, ".fold");
  const own = questions.find((question) => question.nextElementSibling?.contains(preset));
  if (questions.length > 1 && own?.ariaExpanded === "false")
    for (const question of questions) question.ariaExpanded = String(question === own);
}

/**
 * A preset also switches a typed formula off, and resets the parameters of the activations that it names.
 * @type {(values: Values, defaults: Values) => Values}
 */
function withImplied(values, defaults) {
  const named = Object.values(values).flat();
  const isImplied = (/** @type {string} */ key) =>
    key === "formula" || (key.includes(".") && named.includes(key.split(".")[0]));
  return { ...Object.fromEntries(Object.entries(defaults).filter(([key]) => isImplied(key))), ...values };
}

/** `isFromControl` says whether a control made the change, in which case no control may be moved on the page. @type {(view: View, isFromControl: () => boolean) => void} */
export function bindPresets({ root, store, declaration }, isFromControl) {
  const presets = all(root, "[data-preset]").map((button) => ({
    button,
    declared: declaration.presets[button.value],
    values: withImplied(declaration.presets[button.value], store.defaults),
    about: button.dataset.about?.split(",") ?? [],
    shows: /** @type {Values} */ (JSON.parse(button.dataset.shows ?? "{}")),
    note: root.querySelector(`[data-note="${button.value}"]`),
  }));
  if (!presets.length) return;
  const promote = promoter(root);
  /** @type {(preset: {values: Values}, but?: string[]) => boolean} */
  const isOn = ({ values }, but = []) =>
    Object.entries(values).every(([key, value]) => but.includes(key) || same(store.values[key], value));
  let current = presets[0];

  function show() {
    for (const preset of presets) {
      const isPressed = isOn(preset);
      setAttributes(preset.button, { "aria-pressed": isPressed });
      preset.note?.toggleAttribute("hidden", !isPressed);
    }
    if (isFromControl()) return;
    // A link may hold a preset whose own controls have been moved.
    const near = [current, ...presets].find(({ declared, about }) => isOn({ values: declared }, about));
    const before = current;
    current = presets.find((preset) => isOn(preset)) ?? near ?? current;
    promote(current.about);
    if (current !== before) openQuestionOf(current.button);
  }
  for (const { button, values, shows } of presets)
    button.addEventListener("click", () => {
      // The picture that the last preset chose may have nothing to show for this one.
      const leftOver = Object.keys(current.shows).filter((key) => same(store.values[key], current.shows[key]));
      store.set({ ...Object.fromEntries(leftOver.map((key) => [key, store.defaults[key]])), ...values, ...shows });
      show(); // the controls may have been set to it already
    });
  store.subscribe((keys) => keys.some((key) => presets.some(({ values }) => key in values)) && show());
  show();
  openQuestionOf(current.button);
}
