import { element, one } from "../dom.js";

const MOST = 5;
/** @type {string[]} */
let current = [];

/** @param {string[]} notices */
export function showNotices(notices) {
  current = notices;
  const more = notices.length - MOST + 1;
  const shown = more > 1 ? [...notices.slice(0, MOST - 1), `And ${more} more.`] : notices;
  one(document, "#notices").hidden = shown.length === 0;
  one(document, "#notices ul").replaceChildren(...shown.map((notice) => element("li", {}, notice)));
}

export function bindNotices() {
  one(document, "#notices button").addEventListener("click", () => showNotices([]));
  addEventListener("restart", () => showNotices([]));
  addEventListener("notice", (event) =>
    showNotices([...new Set([...current, /** @type {CustomEvent} */ (event).detail])]),
  );
}
