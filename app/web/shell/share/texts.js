// What the Share menu hands over as text.
import { resolved } from "../../scene.js";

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
