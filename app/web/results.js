// A view asks for a run's result and draws what has come. It never learns who computed it.
import { all, one, setText } from "./dom.js";

const KEPT = 16;
let lastId = Math.floor(Math.random() * 1e12); // pages that share one component each tell their own answers

/**
 * @typedef {{name: string, key: string, id: number, ended: Promise<Result>, resolve: (result: Result) => void}} Asked
 * @typedef {{value: any, progress: number, loading: number, error: string, done: true, retry: true, stopped: true}} News
 * @typedef {Asked & Partial<News>} Result
 */

export class Results {
  /** @type {Map<string, Result>} */
  #known = new Map();
  /** @type {Set<Result>} */
  #wanted = new Set();
  #before = this.#wanted;
  #isSending = false;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    view.model.listen((message) => this.#receive(message));
  }

  /** The result for the present state, as far as it has come. @param {string} name @param {Values} [overrides] */
  get(name, overrides) {
    const result = this.ask(name, overrides);
    this.#wanted.add(result);
    return result;
  }

  /** The same, but the caller awaits `ended` and shows any error itself. @param {string} name */
  ask(name, overrides = {}) {
    const { store, declaration, model } = this.view;
    const given = /** @type {Values} */ ({ ...store.values, ...overrides });
    const values = Object.fromEntries(declaration.runs[name].keys.map((key) => [key, given[key]]));
    const key = JSON.stringify([name, values]);
    const known = this.#known.get(key);
    if (known && (!(known.error || known.stopped) || this.#isShown(known))) return known;

    const others = [...this.#known.values()];
    for (const other of others) if (other.name === name && !other.done) this.#forget(other);
    const spare = others.filter((other) => other.done && !this.#isShown(other));
    if (spare.length > KEPT) this.#forget(spare[0]);
    const result = /** @type {Result} */ ({ name, key, id: ++lastId });
    result.ended = new Promise((resolve) => (result.resolve = resolve));
    this.#known.set(key, result);
    this.#isSending = true;
    model.send({ id: result.id, view: declaration.slug, run: name, values });
    this.#isSending = false;
    if (!result.done) this.view.painter.request(["status"]);
    return result;
  }

  /** Runs `draw`, and then shows the progress of what it asked for, or why that gave nothing. @param {Function} draw */
  during(draw) {
    [this.#before, this.#wanted] = [this.#wanted, new Set()];
    draw();
    for (const result of this.#before) if (!this.#wanted.has(result) && !result.done) this.#forget(result);
    const shown = [...this.#known.values()].filter((result) => !result.done || this.#wanted.has(result));
    const busy = shown.find(({ done }) => !done);
    const error = shown.find(({ error, name }) => error && name !== "formula")?.error ?? "";
    const { root, painter } = this.view;
    const [status, words, progress, button] = all(root, ".status, .status > *");
    root.host.toggleAttribute("data-busy", Boolean(busy));
    root.host.toggleAttribute("data-no-result", Boolean(error) || shown.some((each) => each.stopped && !each.value));
    setText(one(root, ".problem"), error);
    status.toggleAttribute("hidden", !busy && !shown.some(({ stopped, retry }) => stopped || retry));
    progress.toggleAttribute("hidden", !busy);
    if (busy) progress.value = String(busy.loading ?? busy.progress ?? 0);
    setText(words, !busy ? (error ? "" : "Stopped") : busy.loading === undefined ? "Running" : "Loading Python");
    setText(button, busy ? "Stop" : "Run again");
    button.onclick = () => {
      for (const result of shown) {
        if (busy) this.#end(result, { stopped: true });
        else if (result.stopped || result.error) this.#forget(result);
      }
      painter.request(["result"]);
    };
  }

  /** Ends the runs under way. The next drawing asks for them again. */
  abandon() {
    for (const result of this.#known.values()) if (!result.done) this.#forget(result);
  }

  /** Whether what is on show is only as much as a run had done when it was stopped. */
  get isStopped() {
    return [...this.#wanted].some(({ stopped }) => stopped);
  }

  /** Asks once more for whatever failed only for the moment. */
  retry() {
    for (const result of this.#known.values()) if (result.retry) this.#forget(result);
    this.view.painter.request(["result"]);
  }

  /** @param {Result} result */
  #isShown = (result) => this.#wanted.has(result) || this.#before.has(result);

  /** @param {Result} result @param {Partial<News>} outcome */
  #end(result, outcome) {
    if (result.done) return;
    if (outcome.stopped) this.view.model.send({ view: this.view.declaration.slug, run: result.name });
    result.resolve(Object.assign(result, { done: true }, outcome));
  }

  /** @param {Result} result */
  #forget(result) {
    this.#end(result, { stopped: true });
    if (this.#known.get(result.key) === result) this.#known.delete(result.key);
  }

  /** A message without an id is about every run under way. @param {Values} message */
  #receive({ id, result: value, progress, loading, done, error, retry }) {
    for (const result of this.#known.values()) {
      if (result.done || (id ?? result.id) !== result.id) continue;
      Object.assign(result, { progress, loading });
      if (value) result.value = typeof value === "string" ? JSON.parse(value) : value;
      if (done || error) this.#end(result, { error, retry });
      if (!this.#isSending) this.view.painter.request(["result"]);
    }
  }
}
