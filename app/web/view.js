// A view in the browser. It looks nothing up outside its root, so a page can hold any number of them.
import { bindControls } from "./controls/bind.js";
import { Undoing } from "./controls/undoing.js";
import { DECLARATIONS } from "./declarations.js";
import { all, one, setSentence } from "./dom.js";
import { FONTS, STYLE } from "./generated/constants.js";
import { pager } from "./pager.js";
import { conditionalParts, applyPageKeys, keysOfOtherTabs } from "./parts.js";
import { Painter } from "./plots/painter.js";
import { Probe } from "./plots/probe.js";
import { Results, runOf } from "./results.js";
import { rulesOf } from "./rules.js";
import { drawScene, picked, setupOf } from "./scene.js";
import { Slides } from "./slides.js";
import { Store } from "./store.js";
import { Sweep } from "./sweep.js";
import { showTable } from "./tables.js";
import { explainTerms } from "./terms.js";

/** Shows the model's view in the element, which keeps it as `view`. @type {(host: HTMLElement, model: Model) => View} */
export const mount = (host, model) =>
  Object.assign(host, { view: new View(host.attachShadow({ mode: "open" }), model) }).view;

/** From bytes a font loads at once. From its data URL, it would load only after a frame with nothing drawn. @param {string} source */
function bytesOf(source) {
  const text = atob(source.slice(source.indexOf(",") + 1, -1));
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}

/** A font has no effect inside a shadow root, so this is the one thing that a view adds to its document. */
function loadFonts() {
  const faces = Object.entries(FONTS).map(([family, source]) => {
    const known = [...document.fonts].find((face) => face.family.replaceAll('"', "") === family);
    const face = known ?? new FontFace(family, bytesOf(source), { weight: "400 700" });
    if (!known) document.fonts.add(face);
    face.load().catch(() => {}); // where a host's policy blocks them, the system's fonts do
    return face;
  });
  return Promise.allSettled(faces.filter(({ status }) => status === "loading").map(({ loaded }) => loaded));
}

/** @template [State=Values] */
export class View {
  /** @type {(() => void)[]} Called before each drawing, by controls that show part of a result. */
  preparations = [];
  /** @type {((view: View) => void) | undefined} */
  onDrawn;
  /** @type {((event: DragEvent) => boolean) | undefined} In a view that opens files: whether it took this drag or drop. */
  takeDrag;
  /** @type {Values | undefined} The scene that is on show, or the last one while the next is under way. */
  scene;
  /** @type {Record<string, Values>} */
  #scenes = {};
  /** @type {import("./results.js").Result | undefined} The run of the present settings, in a view that has one. */
  #result;
  #setupLines;

  /** @param {ShadowRoot} root @param {Model} model */
  constructor(root, model) {
    const self = /** @type {View<any>} */ (this);
    this.declaration = /** @type {Declaration} */ (DECLARATIONS.get(model.slug));
    const { fields, script, markup, style } = this.declaration;
    root.innerHTML = `<style>${STYLE}${style}</style><div class="panel">${markup}</div>`;
    root.host.toggleAttribute("data-no-python", !model.hasPython);
    this.root = root;
    this.model = model;
    this.#setupLines = all(root, ".setup-line");
    this.home = model.opening; // what Reset goes back to
    /** @type {Store<State>} */
    this.store = new Store(fields, rulesOf(this.declaration));
    this.store.replace(model.opening);
    this.painter = new Painter(this.find(".figure"));
    this.plots = this.painter.plots;
    this.results = new Results(self);
    this.sweep = new Sweep(self);
    this.slides = new Slides(self);
    this.everyProbe = all(root, ".probe").map((grip) => new Probe(self, grip));
    /** @type {Drawing | undefined} */
    this.drawing = script?.start?.(self);
    bindControls(self);
    explainTerms(root);
    this.undoing = new Undoing(self);
    root.addEventListener("keydown", (event) => this.onKey(/** @type {KeyboardEvent} */ (event)));

    const showPage = pager(self);
    this.layOut = () => {
      showPage();
      this.slides.layOut();
    };
    const showParts = conditionalParts(root);
    /** @param {string[]} keys */
    const follow = (keys) => {
      const hasPageKey = keys.some((key) => fields[key].page);
      if (hasPageKey) applyPageKeys(root, this.store.values);
      root.host.toggleAttribute("data-on-slide", this.slides.isOn);
      this.painter.request(showParts(this.store.values) || hasPageKey ? [...keys, "layout"] : keys);
    };
    this.store.subscribe(follow);
    follow(Object.keys(fields));
    this.ready = loadFonts()
      .then(() => this.painter.start((changed) => this.#draw(changed)))
      .then(() => root.host.setAttribute("data-ready", "true"));
  }

  /** @param {string} selector */
  find = (selector) => one(this.root, selector);

  /** Each key's probe. Of several columns with the same key, it is the first that is on show. */
  get probes() {
    /** @type {Record<string, Probe>} */
    const byKey = {};
    for (const probe of this.everyProbe) if (!byKey[probe.key]?.plots.length) byKey[probe.key] = probe;
    return byKey;
  }

  /** The sentence that states the result, and the table under it. @param {string} verdict @param {Table} table */
  showResults(verdict, table) {
    setSentence(this.find(".verdict"), verdict);
    showTable(this.find("#readout"), table);
  }

  /** For a page's shell to show, if there is one. @param {string} notice */
  notify(notice) {
    this.root.host.dispatchEvent(new CustomEvent("notice", { detail: notice, bubbles: true, composed: true }));
  }

  reset() {
    this.sweep.stop();
    if (this.drawing?.innerView) this.drawing.innerView()?.reset();
    else this.store.reset(this.home, keysOfOtherTabs(/** @type {View<any>} */ (this)));
    this.root.host.dispatchEvent(new Event("restart", { bubbles: true, composed: true }));
  }

  /** Stops its animation and its runs, before another view takes its place in the page. */
  suspend() {
    this.sweep.stop();
    this.results.abandon();
    this.#result = undefined;
    this.painter.request(["layout"]);
  }

  /** A value of the state, or one of the view's `facts`, by name. @param {string} name */
  quantity(name) {
    const { values } = this.store;
    return values[name] ?? this.drawing?.fact?.(name) ?? picked(this.scene?.facts[name], values);
  }

  /** Whether the present settings have nothing to show yet, so that any scene is that of earlier ones. */
  get lacksResult() {
    return Boolean(this.#result && !this.#result.value);
  }

  /** What a link must hold to open on what is on show: also what is being typed, and how far a stopped run got. */
  get valuesOnShow() {
    const cutShort = this.#result?.stopped ? Object.keys(this.#result.value?.stops ?? {}) : [];
    const reached = cutShort.filter((key) => this.probes[key]).map((key) => [key, this.probes[key].value]);
    return /** @type {Values} */ ({ ...this.store.values, ...this.store.draft, ...Object.fromEntries(reached) });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    for (const handler of [this.undoing, ...this.everyProbe, this.drawing])
      if (!event.defaultPrevented) handler?.onKey?.(event);
  }

  /** @param {Set<string>} changed */
  #draw(changed) {
    // A host answers only the latest request for each run, so a hidden view must leave that to the one on show.
    if (this.root.host.hasAttribute("hidden")) return this.results.during(() => {});
    const { values } = this.store;
    if (changed.has("layout")) this.layOut();
    this.results.during(() => {
      for (const prepare of this.preparations) prepare();
      const name = runOf(this.declaration, values);
      this.#result = name ? this.results.get(name) : undefined;
      this.scene = name ? (this.#scenes[name] = this.#result?.value ?? this.#scenes[name]) : undefined;
      for (const line of this.#setupLines) setSentence(line, setupOf(this.scene, values));
      if (this.scene) drawScene(/** @type {View<any>} */ (this), this.scene);
      this.drawing?.draw(changed);
    });
    const probes = this.everyProbe;
    for (const plot of this.painter.shownPlots) plot.showOverlay(probes.find((probe) => probe.plots.includes(plot)));
    for (const probe of probes) probe.show();
    this.slides.showHeadline();
    this.onDrawn?.(/** @type {View<any>} */ (this));
  }
}
