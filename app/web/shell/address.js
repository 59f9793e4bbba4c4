// Keeps the address and a view's store in step.
import { quote, valueText } from "../controls/reading.js";
import { same } from "../store.js";
import { readLink, writeLink } from "./link.js";
import { showNotices } from "./notices.js";

const INTERVAL = 350; // milliseconds between writes; Safari allows 100 in 30 s

/** @type {(view: View, values: Values) => string} */
export const addressOf = (view, values) =>
  `${location.href.split("#")[0]}#${writeLink(view, values)}`.replace(/#$/, "");

/** @param {View} view */
export function followAddress(view) {
  const { store, model } = view;
  let timer = 0;

  /** @param {Values | null} written */
  function holdThenWrite(written) {
    clearTimeout(timer);
    timer = setTimeout(() => (same(written, store.values) ? (timer = 0) : write()), INTERVAL);
  }

  function write() {
    holdThenWrite(store.values);
    try {
      history.replaceState(null, "", addressOf(view, store.values));
    } catch {
      // A sandboxed iframe or a notebook's cell has no address to keep.
    }
  }

  function open() {
    const { values, notices } = readLink(view.declaration, location.hash.slice(1));
    // A link with state of its own starts from the defaults, so that it means the same on every site.
    const opened = Object.keys(values).every((key) => store.fields[key].page)
      ? { ...model.opening, ...values }
      : values;
    // Reset takes an embedded figure back to what its author linked, and a whole page to how it opens.
    view.home = opened.embed ? opened : model.opening;
    // The address stays as it was typed, so that a mistake in it can be mended.
    holdThenWrite(null);
    store.replace(opened);
    holdThenWrite(store.values);
    for (const key of Object.keys(values).filter((each) => !same(values[each], store.values[each])))
      notices.push(
        `The link’s ${key} does not fit its other settings, so ${quote(valueText(store.values[key]))} is used.`,
      );
    showNotices(notices);
  }

  open();
  addEventListener("hashchange", open);
  store.subscribe(() => timer || write());
}
