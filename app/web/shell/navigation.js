// The links to the views, which always take one row.
import { all, one, setText } from "../dom.js";

// What the header gives up to fit, from least to most: see navigation.css.
const FITS = ["", "nameless", "menu", "menu nameless"];

export class Navigation {
  links = /** @type {HTMLAnchorElement[]} */ ([...document.querySelectorAll("nav a")]);
  #menu = one(document, "#views");

  /** @param {import("./page.js").Page} page */
  constructor(page) {
    for (const link of this.links)
      link.onclick = (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return; // for a new tab
        event.preventDefault();
        if (this.#menu.popover) this.#menu.hidePopover();
        page.go(link.dataset.view ?? "");
      };
    // The buttons change size with the type, and when presenting starts.
    const resized = new ResizeObserver(() => this.#fit());
    for (const each of all(document, "header, .actions")) resized.observe(each);
  }

  /** @param {string} slug */
  linkTo = (slug) => /** @type {HTMLAnchorElement} */ (this.links.find(({ dataset }) => dataset.view === slug));

  /** @param {HTMLAnchorElement} current */
  show(current) {
    for (const link of this.links) link.ariaCurrent = link === current ? "page" : null;
    document.title = document.title.replace(/.*(?= · )/, () => current.text);
    document.body.dataset.view = current.dataset.view;
    setText(one(document, "#views-button"), current.text);
    this.#fit();
  }

  /** Puts these keys in every link, for one that is opened in a new tab. @param {string[]} pairs */
  addToLinks(pairs) {
    for (const link of this.links) {
      const state = [link.dataset.picture, ...pairs].filter(Boolean).join("&");
      link.setAttribute("href", link.getAttribute("href")?.split("#")[0] + (state && `#${state}`));
    }
  }

  #fit() {
    const header = one(document, "header");
    for (const fit of FITS) {
      header.dataset.fit = fit;
      this.#menu.popover = fit.includes("menu") ? "auto" : null;
      if (header.scrollWidth <= header.clientWidth) return;
    }
  }
}
