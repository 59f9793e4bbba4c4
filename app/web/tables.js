import { element, setText, svgElement } from "./dom.js";

/** A name in its colour, after a sample of its line. @type {(name: Name, tag?: string) => HTMLElement} */
export function colouredName({ label, hue, dash = [] }, tag = "span") {
  const line = svgElement("path", { d: "M0 2h22", "stroke-dasharray": String(dash) });
  const sample = svgElement("svg", { viewBox: "0 0 22 4", "aria-hidden": true }, line);
  return element(tag, { className: "unit-name", style: `--hue: var(--${hue})` }, sample, label);
}

/** @type {WeakMap<Element, string>} */
const layouts = new WeakMap();

/**
 * Writes only what has changed. `heading` makes the element for a row's coloured name.
 * @type {(element: HTMLElement, table: Table, heading?: (name: Name, row: number) => HTMLElement) => void}
 */
export function showTable(target, { headings, rows }, heading = (/** @type {Name} */ name) => colouredName(name)) {
  const names = rows.map(([name]) => (typeof name === "object" ? name : null));
  const layout = String([headings.length, ...names.map((name) => name && [name.label, name.hue, name.dash])]);
  if (layouts.get(target) !== layout || !target.firstChild) {
    layouts.set(target, layout);
    const head = element("tr", {}, ...headings.map(() => element("th", { scope: "col" })));
    const body = names.map((name, i) => {
      const cells = headings.slice(1).map(() => element("td"));
      return element("tr", {}, element("th", { scope: "row" }, name ? heading(name, i) : ""), ...cells);
    });
    target.replaceChildren(element("thead", {}, head), element("tbody", {}, ...body));
  }
  const shown = /** @type {HTMLTableElement} */ (target).rows;
  [headings, ...rows].forEach((row, i) =>
    row.forEach((cell, j) => typeof cell !== "object" && setText(shown[i].cells[j], String(cell))),
  );
}
