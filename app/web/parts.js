// Which parts of a view show.
import { all, one } from "./dom.js";

/** As `Conditions` in components/layout.py. @type {(conditions: Values, values: Values) => boolean} */
export const holds = (conditions, values) =>
  Object.entries(conditions).every(([key, wanted]) => [wanted].flat().some((is) => [values[key]].flat().includes(is)));

/** Returns a function that shows or hides each part by its condition, and says whether any changed. @param {ShadowRoot} root */
export function conditionalParts(root) {
  const parts = all(root, "[data-when]").map((part) => ({ part, when: JSON.parse(part.dataset.when ?? "") }));
  const needingPython = all(root, "[data-python-when]").map((part) => ({
    part,
    any: JSON.parse(part.dataset.pythonWhen ?? ""),
  }));
  const conditions = [...parts.map(({ when }) => when), ...needingPython.flatMap(({ any }) => any)];
  const deciding = [...new Set(conditions.flatMap(Object.keys))];
  /** @type {Values | undefined} */
  let before;
  return (/** @type {Values} */ values) => {
    if (before && deciding.every((key) => values[key] === before?.[key])) return false;
    before = values;
    for (const { part, any } of needingPython)
      part.toggleAttribute(
        "data-needs-python",
        any.some((/** @type {Values} */ when) => holds(when, values)),
      );
    const wrong = parts.filter(({ part, when }) => part.hidden === holds(when, values));
    for (const { part } of wrong) part.hidden = !part.hidden;
    return wrong.length > 0;
  };
}

/** Whether the link has chosen its own controls, so that none of them waits behind a button. @param {Values} values */
export const isUnfolded = ({ embed, present, only }) => embed || present || only.length > 0;

/** Applies the keys that every link has: the theme, the modes, and which parts are left out. @type {(root: ShadowRoot, values: Values) => void} */
export function applyPageKeys(root, { theme, embed, present, hide, only }) {
  root.host.setAttribute("data-theme", theme);
  root.host.toggleAttribute("data-embed", embed);
  root.host.toggleAttribute("data-present", present);
  root.host.toggleAttribute("data-unfolded", isUnfolded({ embed, present, only }));
  for (const part of all(root, "[data-part]")) {
    // A preset's button goes by its own name, and by that of them all.
    const names = [part.dataset.part, ...(part.matches("[data-preset]") ? ["presets"] : [])];
    const isUnlisted = only.length > 0 && !names.some((name) => only.includes(name));
    const unwanted = isUnlisted && part.matches(".control, [data-preset]");
    part.toggleAttribute("data-left-out", unwanted || names.some((name) => hide.includes(name)));
  }
  for (const group of all(root, ".presets"))
    group.toggleAttribute("data-left-out", !group.querySelector("[data-preset]:not([data-left-out])"));
  for (const details of all(root, ".controls details")) {
    if (only.length) details.setAttribute("open", "");
    one(details, "summary").hidden = only.length > 0;
  }
  for (const group of all(root, ".controls, .options"))
    if (!group.querySelector("[data-part]:not([data-left-out])")) group.toggleAttribute("data-left-out", true);
  for (const group of all(root, ".readings"))
    if (!group.querySelector(":scope > :not([data-left-out])")) group.toggleAttribute("data-left-out", true);
  // A stylesheet could ask with :has(), but the browser would then restyle the whole view in each frame of a drag.
  const without = all(root, "[data-left-out]").map((part) => part.dataset.part);
  if (without.length) one(root, ".view").dataset.without = without.join(" ");
  else delete one(root, ".view").dataset.without;
}

/** What Reset leaves alone: `topic`, and each key whose controls are all under other tabs. @param {View} view */
export function keysOfOtherTabs({ root, store: { values }, declaration: { goesWith } }) {
  const elsewhere = all(root, "[data-when]").filter((part) => {
    const { topic } = JSON.parse(part.dataset.when ?? "");
    return topic && !holds({ topic }, values);
  });
  return Object.keys(values).filter((key) => {
    const shownAs = goesWith[key] ?? (/^formula[._]/.test(key) ? "formula" : key);
    const controls = all(root, `.control[data-part="${shownAs}"], .probe[data-key="${shownAs}"]`);
    const isElsewhere = (/** @type {Element} */ control) => elsewhere.some((part) => part.contains(control));
    return shownAs === "topic" || (controls.length > 0 && controls.every(isElsewhere));
  });
}
