// What the Share menu hands over as text.
import { resolved } from "../../scene.js";
import { captionOf } from "./caption.js";

/** A value as Python. @type {(value: unknown) => string} */
export function literal(value) {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  return typeof value === "boolean" ? (value ? "True" : "False") : JSON.stringify(value);
}

/** The view's snippet. Its first paragraph of assignments gets the values on show. @param {View} view */
export function pythonSnippet({ declaration: { snippets }, store: { values }, scene, drawing }) {
  const code = { ...resolved(scene?.snippet, values), ...drawing?.snippet?.() };
  const assignment = (/** @type {string} */ name) => `${name} = ${code[name] ?? literal(values[name])}\n`;
  const snippet =
    snippets[`snippet_${values.topic}_${values.picture}`] ??
    snippets[`snippet_${values.topic ?? (values.inputs && "inputs")}`] ??
    snippets.snippet ??
    "";
  return snippet
    .replace(/ *# fmt: skip/, "")
    .replace(/(^\w+ = .*\n)+/m, (settings) => (settings.match(/^\w+/gm) ?? []).map(assignment).join(""));
}

/** One plain table. What a picture says in its caption follows the data, in columns that never vary. @param {View} view */
export function csv(view) {
  const [headings, ...data] = view.drawing?.rows?.() ?? [
    ["plot", "series", "x", "y"],
    ...view.painter.shownPlots.flatMap((plot) => plot.rows()),
  ];
  const { columns } = captionOf(view);
  const names = Object.keys(columns).map((key) => (headings.includes(key) ? `setting.${key}` : key));
  const settings = Object.values(columns).map((value) =>
    typeof value === "number" ? value : [value].flat().join(" "),
  );
  const rows = [[...headings, ...names], ...data.map((row) => [...row, ...settings])];
  /** @param {string | number} value */
  const cell = (value) => {
    if (typeof value !== "string") return Number.isFinite(value) ? String(value) : "";
    const inert = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value; // or a spreadsheet would run it as a formula
    return /[",\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  };
  // The byte-order mark tells Excel that the text is UTF-8.
  return new Blob(["\ufeff", ...rows.map((row) => `${row.map(cell).join(",")}\r\n`)], { type: "text/csv" });
}
