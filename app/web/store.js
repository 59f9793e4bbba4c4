/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/** The browser's copy of a view's state. @template [State=Values] */
export class Store {
  /** @type {((keys: string[]) => unknown)[]} */
  #listeners = [];

  /** @param {Record<string, Field>} fields @param {Reconcile} reconcile gives the changes that follow from others */
  constructor(fields, reconcile = () => ({})) {
    this.fields = fields;
    this.reconcile = reconcile;
    this.defaults = Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, field.default]));
    this.values = /** @type {State & Values} */ (this.defaults);
  }

  /** A change made by hand. @param {Partial<State>} changes */
  set(changes) {
    const values = { ...this.values, ...changes };
    this.take({ ...values, ...this.reconcile(changes, values, true, this.values) });
  }

  /** A whole state: whatever it leaves out returns to its default. @param {Values} given */
  replace(given) {
    const values = { ...this.defaults, ...given };
    this.take({ ...values, ...this.reconcile(given, values, false, this.values) });
  }

  /** Changes that are consistent as they are. @param {Values} changes */
  take(changes) {
    const keys = Object.keys(changes).filter((key) => !same(changes[key], this.values[key]));
    this.values = { ...this.values, ...Object.fromEntries(keys.map((key) => [key, changes[key]])) };
    if (keys.length) for (const listener of this.#listeners) listener(keys);
  }

  /** The values that are about the page and not the figure, such as the theme. */
  get pageValues() {
    return Object.fromEntries(Object.entries(this.values).filter(([key]) => this.fields[key].page));
  }

  /** @param {(keys: string[]) => unknown} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }
}
