// Keeps the address in step with the view on show and its store.
import { quote, valueText } from "../controls/reading.js";
import { same } from "../store.js";
import { readLink, writeLink } from "./link.js";
import { showNotices } from "./notices.js";

const INTERVAL = 350; // milliseconds between writes; Safari allows 100 in 30 s
const bare = (/** @type {string} */ address) => address.split("#")[0];
/** @type {Map<string, string>} Each view's own page. */
const pages = new Map();

const keyOf = (/** @type {string} */ slug) => `activation-explorer:link:${new URL(".", location.href)}${slug}`;

/** @type {(view: View, values: Values) => string} */
export const addressOf = (view, values) => `${pages.get(view.model.slug)}#${writeLink(view, values)}`.replace(/#$/, "");

/** Keeps a view that is left through a reload of this tab, as its link. @param {View} view */
export function remember(view) {
  const link = writeLink(view, view.store.values);
  try {
    if (
      Object.keys(readLink(view.declaration, link).values).some((key) => !view.store.fields[key].page) ||
      recall(view.model.slug)
    )
      sessionStorage.setItem(keyOf(view.model.slug), link);
  } catch {
    // Where storage is refused, it is kept until the reload.
  }
}

/** @param {string} slug */
export function recall(slug) {
  try {
    return sessionStorage.getItem(keyOf(slug));
  } catch {
    return null;
  }
}

export class Address {
  #timer = 0;

  /** @param {import("./page.js").Page} page */
  constructor(page) {
    this.page = page;
    for (const { dataset, href } of page.navigation.links) pages.set(dataset.view ?? "", bare(href));
    pages.set(page.view.model.slug, bare(location.href));
    addEventListener("hashchange", () => this.#follow());
    addEventListener("popstate", () => this.#place.slug !== (page.awaited || page.view.model.slug) && this.#follow());
  }

  /** The view and the state that the address names. */
  get #place() {
    const [, named, state] = location.hash.match(/^#view=(\w+)&(.*)/) ?? [];
    if (pages.has(named) && pages.size > 1) return { slug: named, state };
    const [slug] = [...pages].find(([, address]) => address === bare(location.href)) ?? [];
    return { slug, state: location.hash.slice(1) };
  }

  start() {
    const { slug, state } = this.#place;
    // The page's own view hands these on to the one that the address names.
    if (slug !== this.page.view.model.slug) this.open(state.match(/\b(theme|present)=\w+/g)?.join("&") ?? "");
    this.#follow();
  }

  #follow() {
    const [{ slug, state }, { page }] = [this.#place, this];
    // Back, after a reload, to an address such as index.html.
    if (!slug) location.reload();
    else if (slug === page.view.model.slug && !page.awaited) this.open(state);
    else page.show(slug, state, "replaceState");
  }

  /** @param {string} state as in a link */
  open(state) {
    const { view } = this.page;
    const { store, model, declaration } = view;
    const { values, notices } = readLink(view.declaration, state);
    // A link with state of its own starts from the defaults, so that it means the same on every site.
    const usual = { ...model.opening, ...values };
    const opened = Object.keys(values).every((key) => store.fields[key].page)
      ? (declaration.script?.landing?.(declaration.data, usual, pages.size === 1) ?? usual)
      : values;
    // Reset takes an embedded figure back to what its author linked, and a whole page to how it opens.
    view.home = opened.embed ? opened : model.opening;
    // The address stays as it was typed, so that a mistake in it can be mended.
    this.#holdThenWrite(null);
    store.replace(opened);
    this.#holdThenWrite(store.values);
    for (const key of Object.keys(values).filter((each) => !same(values[each], store.values[each])))
      notices.push(
        `The link’s ${key} does not fit its other settings, so ${quote(valueText(store.values[key]))} is used.`,
      );
    showNotices(notices);
  }

  writeSoon() {
    if (!this.#timer) this.write();
  }

  /** @param {"pushState" | "replaceState"} method */
  write(method = "replaceState") {
    const { view, awaited } = this.page;
    if (awaited) return void (this.#timer = 0);
    this.#holdThenWrite(view.store.values);
    const address = addressOf(view, view.store.values);
    // A double-clicked page may change only what follows its #, so there the view is named too.
    const isBound = bare(address) !== bare(location.href) && (location.protocol === "file:" || origin === "null");
    try {
      history[method](null, "", isBound ? `#view=${view.model.slug}&${writeLink(view, view.store.values)}` : address);
    } catch {
      // A notebook's cell has no address to keep.
    }
  }

  /** @param {Values | null} written */
  #holdThenWrite(written) {
    clearTimeout(this.#timer);
    const isWritten = () => same(written, this.page.view.store.values);
    this.#timer = setTimeout(() => (isWritten() ? (this.#timer = 0) : this.write()), INTERVAL);
  }
}
