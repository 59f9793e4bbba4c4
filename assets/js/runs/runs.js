// A view asks for a run and draws whatever steps have come. It never learns who computed them.
import { settings } from "explorer/frame/settings.js";
import { showStatus } from "explorer/runs/status.js";
import { transport } from "explorer/runs/transports.js";

const PAUSE = 150; // milliseconds, so that a slider on its way starts no run at each stop
const KEPT = 16;
const NOT_CARRIED = "This page cannot work out new networks, so it cannot show these settings.";
const WAY_OUT = Object.keys(settings.presets).length ? "Choose one of its ready-made examples." : "Press Reset.";

const sorted = (_, value) => (value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value);
const keyOf = (name, given) => JSON.stringify([name, given], sorted);

/** As `request_for` in app/frame/requests.py. */
function settingsOf(name, values) {
  const inUse = [...(values.units ?? []), ...(values.formula ? ["formula"] : [])];
  const idle = values.formula ? "unit" : "formula";
  const matters = (key) => (key.includes(".") ? inUse.includes(key.split(".")[0]) : key !== idle);
  return Object.fromEntries(settings.runs[name].filter(matters).map((key) => [key, values[key]]));
}

export class Runs {
  #carried = new Map(
    [...document.querySelectorAll("[data-run]")].map((tag) => [
      keyOf(tag.dataset.run, JSON.parse(tag.dataset.settings)),
      tag,
    ]),
  );
  #known = new Map();
  #wanted = new Set();
  #before = new Set();
  #ids = 0;
  #lastAsked = {};
  #preparations = [];

  constructor(store, onNews) {
    Object.assign(this, { store, onNews, isLive: Boolean(transport) });
    this.send = transport?.((message) => this.#receive(message));
  }

  /** The run for the present state, as {steps, done, error}. It starts if need be. */
  get(name, overrides = {}) {
    const run = this.ask(name, overrides);
    this.#wanted.add(run);
    return run;
  }

  /** The same, but not for the figure: the caller awaits `ended`, and shows any error itself. */
  ask(name, overrides = {}) {
    const given = settingsOf(name, { ...this.store.values, ...overrides });
    const key = keyOf(name, given);
    const known = this.#known.get(key);
    const failedUnseen =
      known && (known.error || known.stopped) && !this.#wanted.has(known) && !this.#before.has(known);
    return known && !failedUnseen ? known : this.#start(name, given, key);
  }

  /** The settings of each run of that name that the page carries. @param {string} name */
  carried(name) {
    const tags = [...this.#carried.values()].filter((tag) => tag.dataset.run === name);
    return tags.map((tag) => JSON.parse(tag.dataset.settings));
  }

  /** For a control that shows something of a run. */
  beforeDraw(prepare) {
    this.#preparations.push(prepare);
  }

  /** Runs `draw`, and then shows the state of the runs that it asked for. */
  during(draw) {
    [this.#before, this.#wanted] = [this.#wanted, new Set()];
    for (const prepare of this.#preparations) prepare();
    draw();
    for (const run of this.#before) if (!this.#wanted.has(run) && !run.done) this.#forget(run);
    const all = [...new Set([...this.#wanted, ...[...this.#known.values()].filter((run) => !run.done)])];
    const stop = () => all.filter((run) => !run.done).forEach((run) => this.#end(run, { stopped: true }));
    const again = () => all.filter((run) => run.stopped || run.error).forEach((run) => this.#forget(run));
    showStatus(all, (action) => {
      ({ stop, again })[action]();
      this.onNews();
    });
  }

  #start(name, given, key) {
    for (const run of this.#known.values()) if (run.name === name && !run.done) this.#forget(run);
    const run = { name, key, id: ++this.#ids, steps: [], done: false };
    run.ended = new Promise((resolve) => (run.resolve = resolve));
    this.#known.set(key, run);
    const spare = [...this.#known.values()].filter(
      (other) => other.done && !this.#wanted.has(other) && !this.#before.has(other),
    );
    if (spare.length > KEPT) this.#known.delete(spare[0].key);

    if (this.#carried.has(key)) this.#end(run, { steps: JSON.parse(this.#carried.get(key).textContent) });
    else if (!this.send) this.#end(run, { error: `${NOT_CARRIED} ${WAY_OUT}` });
    else {
      const hurried = performance.now() - this.#lastAsked[name] < 2 * PAUSE;
      this.#lastAsked[name] = performance.now();
      run.timer = setTimeout(() => this.send({ id: run.id, run: name, settings: given }), hurried ? PAUSE : 0);
      this.onNews();
    }
    return run;
  }

  #end(run, outcome) {
    if (run.done) return;
    clearTimeout(run.timer);
    if (outcome.stopped) this.send({ run: run.name });
    run.resolve(Object.assign(run, { done: true }, outcome));
  }

  #forget(run) {
    this.#end(run, { stopped: true });
    if (this.#known.get(run.key) === run) this.#known.delete(run.key);
  }

  /** A message without an id is about every run under way. */
  #receive({ id, steps = [], done, error, retry, loading }) {
    for (const run of this.#known.values()) {
      if (run.done || (id ?? run.id) !== run.id) continue;
      run.steps = [...run.steps, ...steps.map((step) => JSON.parse(step))];
      run.loading = loading;
      if (done || error) this.#end(run, { error, retry });
    }
    this.onNews();
  }
}
