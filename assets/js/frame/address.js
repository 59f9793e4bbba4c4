// Keeps the address and the store in step.
import { readLink, valueText, writeLink } from "explorer/frame/link.js";
import { showNotices } from "explorer/frame/notices.js";
import { quote } from "explorer/frame/reading.js";
import { settings } from "explorer/frame/settings.js";
import { same } from "explorer/frame/store.js";

const INTERVAL = 350; // milliseconds between writes; Safari allows 100 in 30 s

export const addressOf = (values) => `${location.href.split("#")[0]}#${writeLink(values)}`.replace(/#$/, "");

export class Address {
  #timer = null;
  #opened = {};

  constructor(store) {
    this.store = store;
    this.open(location.hash.slice(1));
    addEventListener("hashchange", () => this.open(location.hash.slice(1)));
    store.subscribe(() => this.#timer ?? this.#write());
  }

  /** A link with state of its own starts from the defaults, so that it means the same on every site. */
  open(text, isWhole = false) {
    const { values, notices } = readLink(text);
    isWhole ||= Object.keys(values).some((key) => !this.store.fields[key].page);
    // The address stays as it was typed, so that a mistake in it can be mended.
    this.#holdThenWrite(null);
    this.#opened = isWhole ? values : { ...settings.opening, ...values };
    this.store.replace(this.#opened);
    this.#holdThenWrite(this.store.values);
    for (const [key, value] of Object.entries(values)) {
      const used = this.store.values[key];
      if (!same(value, used))
        notices.push(`The link’s ${key} does not fit its other settings, so ${quote(valueText(used))} is used.`);
    }
    showNotices(notices);
  }

  /** Changes only what the text names. */
  dress(text) {
    this.store.set(readLink(text).values);
  }

  /** An embedded figure goes back to what its author linked; a whole page, to how it opens. */
  reset() {
    const { store } = this;
    store.replace({ ...(store.values.embed ? this.#opened : settings.opening), ...store.pageValues });
    showNotices([]);
  }

  #write() {
    this.#holdThenWrite(this.store.values);
    try {
      history.replaceState(null, "", addressOf(this.store.values));
    } catch {
      // A sandboxed frame or a notebook's cell has no address to keep.
    }
  }

  #holdThenWrite(written) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (same(written, this.store.values) ? (this.#timer = null) : this.#write()), INTERVAL);
  }
}
