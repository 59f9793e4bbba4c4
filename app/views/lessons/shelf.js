// Where progress is put: small objects by key, each written alone, so that two tabs never overwrite each other's work.
const PREFIX = "activation-explorer:";

/** One that lasts as long as the page. */
export class Shelf {
  /** @type {Map<string, Values>} */
  held = new Map();

  /** @param {string} key @returns {Values | undefined} */
  get(key) {
    return this.held.get(key);
  }

  /** @param {string} key @param {Values} value */
  set(key, value) {
    this.held.set(key, value);
  }
}

/** The browser's storage. What that refuses is held in the page, and offered again with the next change. */
export class BrowserShelf extends Shelf {
  /** @param {string} key */
  get(key) {
    try {
      const value = super.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
      return value?.constructor === Object ? value : undefined;
    } catch {
      return undefined;
    }
  }

  /** @param {string} key @param {Values} value */
  set(key, value) {
    super.set(key, value);
    try {
      for (const [name, each] of this.held) {
        localStorage.setItem(PREFIX + name, JSON.stringify(each));
        this.held.delete(name);
      }
    } catch {
      // The summary says so.
    }
  }
}
