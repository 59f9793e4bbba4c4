import { one, setText } from "../dom.js";
import { readValue, valueText } from "./reading.js";

/** A box whose text is read as a link's is. @type {import("./bind.js").Control} */
export function typed(root, { field, current, choose }) {
  const [box, error] = [one(root, ".number"), one(root, ".error")];

  /** @param {string} message */
  function complain(message) {
    setText(error, message);
    if (box.ariaInvalid !== String(Boolean(message))) box.ariaInvalid = String(Boolean(message));
  }

  /** @param {any} value */
  function show(value) {
    const text = typeof value === "number" ? String(+value.toPrecision(6)) : valueText(value).replaceAll(",", ", ");
    complain("");
    return (box.value = field.kind === "text" ? value : text.replace(/(?<!e)-/g, "−"));
  }

  box.addEventListener("change", () => {
    const value = readValue(field, box.value, complain);
    if (value !== undefined) choose(value);
  });
  box.addEventListener("focus", () => typeof current() === "number" && box.select());
  box.addEventListener("keydown", (event) => event.key === "Escape" && show(current()));
  return show;
}
