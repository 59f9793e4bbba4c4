// What the Share menu hands over as text.
import { element } from "../../dom.js";
import { dress } from "../../parts.js";
import { resolved } from "../../scene.js";
import { addressOf } from "../address.js";

const PHONE = 360;
const COLUMNS = [680, 840, 999, 1000]; // widths at which the controls stand in two columns, or beside the figure
const SPARE = 1.08; // for the larger controls of a touch screen, or a unit that a reader adds

/** An iframe tall enough for every width from a phone's up. @param {View} view @param {boolean} figureOnly */
export function iframeSnippet(view, figureOnly) {
  const [{ values }, panel, page] = [view.store, view.find(".panel"), document.documentElement];
  const hide = figureOnly ? [...new Set([...values.hide, "controls", "readings", "toolbar", "hint"])] : values.hide;
  const embedded = { ...values, embed: true, present: false, hide };
  page.toggleAttribute("data-measuring", true);
  dress(view.root, embedded);
  /** @param {number} width */
  const heightAt = (width) => {
    panel.style.width = `${width}px`;
    return Math.ceil((SPARE * panel.offsetHeight) / 10) * 10;
  };
  const height = Math.max(...COLUMNS.map(heightAt));
  const phone = Math.max(height, heightAt(PHONE));
  panel.style.width = "";
  dress(view.root, values);
  page.removeAttribute("data-measuring");

  const iframe = element("iframe");
  const style = `border: 0; height: clamp(${height}px, (${COLUMNS[0]}px - 100cqw) * 9999, ${phone}px)`;
  const attributes = { src: addressOf(view, embedded), title: document.title, width: "100%", height, style };
  for (const [name, value] of Object.entries({ ...attributes, loading: "lazy" })) iframe.setAttribute(name, `${value}`);
  return `<div style="container-type: inline-size">${iframe.outerHTML}</div>`;
}

/** A value as Python. @type {(value: unknown) => string} */
export function literal(value) {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  return typeof value === "boolean" ? (value ? "True" : "False") : JSON.stringify(value);
}

/** The view's snippet. Its first paragraph of assignments gets the values on show. @param {View} view */
export function pythonSnippet({ declaration: { snippets }, store: { values }, scene, drawing }) {
  const code = { ...resolved(scene?.snippet, values), ...drawing?.snippet?.() };
  const assignment = (/** @type {string} */ name) => `${name} = ${code[name] ?? literal(values[name])}\n`;
  const snippet = snippets[`snippet_${values.topic ?? (values.inputs && "inputs")}`] ?? snippets.snippet ?? "";
  return snippet
    .replace(/ *# fmt: skip/, "")
    .replace(/(^\w+ = .*\n)+/m, (settings) => (settings.match(/^\w+/gm) ?? []).map(assignment).join(""));
}

/** @param {View} view */
export function csv({ drawing, painter }) {
  const rows = drawing?.rows?.() ?? [
    ["plot", "series", "x", "y"],
    ...painter.shownPlots.flatMap((plot) => plot.rows()),
  ];
  /** @param {string | number} value */
  const cell = (value) => {
    if (typeof value !== "string") return Number.isFinite(value) ? String(value) : "";
    const inert = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value; // or a spreadsheet would run it as a formula
    return /[",\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  };
  // The byte-order mark tells Excel that the text is UTF-8.
  return new Blob(["\ufeff", ...rows.map((row) => `${row.map(cell).join(",")}\r\n`)], { type: "text/csv" });
}
