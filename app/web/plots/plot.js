import { AXIS_OF, LAYERS, Surface } from "./bokeh.js";
import { keptApart } from "./labels.js";

/** @type {Record<string, (x: number) => number>} */
const LINEAR = { to: (x) => x, from: (x) => x };
// A 0 lies far below the plot, so a line that reaches it leaves the plot instead of ending.
/** @type {typeof LINEAR} */
const LOGARITHMIC = { to: (x) => Math.log10(Math.max(x, 1e-320)), from: (x) => 10 ** x };

/** @type {(a: any, b: any) => boolean} */
function alike(a, b) {
  if (Object.is(a, b)) return true;
  if (!(Array.isArray(a) || a instanceof Float64Array) || a.length !== b?.length) return false;
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i]) && !alike(a[i], b[i])) return false;
  return true;
}

/** A path becomes a typed array, which Bokeh takes in several times faster. @type {(at: any, to: Function) => any} */
function scaled(at, to) {
  if (!Array.isArray(at)) return to(at);
  const path = new Float64Array(at.length);
  for (let i = 0; i < at.length; i++) path[i] = to(at[i] ?? NaN);
  return path;
}

/** Layers of rows, in data's coordinates. `left`, `right`, `top` and `bottom` bound its area, in pixels. */
export class Plot {
  /** @type {Surface | undefined} */
  surface;
  width = 0;
  height = 0;
  offset = [0, 0];
  left = 0;
  right = 0;
  top = 0;
  bottom = 0;
  /** @type {Record<string, Axis>} */
  axes = {};
  /** @type {Pair[]} The spans, in pixels, that the title and caption cover above the plot's area. */
  headings = [];
  /** @type {Mark[]} Dots and lines that are repainted without the rest of the plot. */
  cursor = [];
  /** @type {Mark[]} Lines on which the probe puts a dot. */
  followed = [];
  /** @type {() => (string | number)[][]} For the CSV. */
  rows = () => [];
  /** @type {Record<string, Mark[]>} The rows of each layer, for a download that draws them its own way. */
  drawn = {};
  #placement = "";
  #scales = { x: LINEAR, y: LINEAR };
  #ends = { x: [0, 1], y: [0, 1] };
  /** @type {unknown[]} */
  #drawnFrom = [];
  /** @type {Record<string, Mark[]>} The rows that each layer was last given, since the plot was placed. */
  #given = {};
  /** @type {Mark[] | undefined} The cursor on show, while nothing under it has moved. */
  #overlaid;

  /** @param {HTMLElement} slot @param {import("./painter.js").Painter} painter */
  constructor(slot, painter) {
    this.slot = Object.assign(slot, { plot: this });
    this.painter = painter;
  }

  get isStale() {
    return this.slot.clientWidth !== this.width || this.slot.clientHeight !== this.height;
  }

  measure() {
    const { clientWidth, clientHeight, offsetLeft, offsetTop } = this.slot;
    this.width = clientWidth;
    this.height = clientHeight;
    this.offset = [offsetLeft, offsetTop];
  }

  /** Sets variables from which the view's stylesheet works out its size. @param {Record<string, number>} size */
  resize(size = {}) {
    const { style } = this.slot;
    const changes = Object.entries(size).filter(
      ([name, value]) => style.getPropertyValue(`--${name}`) !== String(value),
    );
    for (const [name, value] of changes) style.setProperty(`--${name}`, String(value));
    if (changes.length) this.painter.measure();
  }

  /** Whether it needs drawing: it is visible, and the layout or an argument differs from the last call's. @param {unknown[]} things */
  changed(...things) {
    const before = this.#drawnFrom;
    const now = [this.painter.layouts, this.width, this.height, ...things];
    this.#drawnFrom = now;
    return this.height > 0 && now.some((thing, i) => thing !== before[i]);
  }

  /** @param {Axis} x @param {Axis} y @param {Record<string, number>} margins around its area, in pixels */
  place(x, y, margins) {
    const [left, right, top, bottom] = ["left", "right", "top", "bottom"].map((side) => Math.round(margins[side]));
    Object.assign(this, { left, top, right: this.width - right, bottom: this.height - bottom });
    this.axes = { x, y };
    this.headings = [];
    this.#scales = { x: x.log ? LOGARITHMIC : LINEAR, y: y.log ? LOGARITHMIC : LINEAR };
    this.#ends = { x: x.range.map(this.#scales.x.to), y: y.range.map(this.#scales.y.to) };
    if (y.zero) {
      const { rem } = this.painter;
      const ends = this.#ends.y;
      const perRem = ((ends[1] - ends[0]) * rem) / Math.max(this.bottom - this.top - 2 * rem, 1);
      const row = ends[0] - 1.6 * perRem;
      ends[0] -= 2 * perRem;
      this.#scales.y = { ...LOGARITHMIC, to: (at) => (at === 0 ? row : Math.log10(at)) };
    }
    const placement = JSON.stringify([this.#ends, margins, this.width, this.height, this.painter.layouts]);
    if (placement !== this.#placement) {
      this.#placement = placement;
      this.#overlaid = undefined;
      this.#given = {};
    }
    this.surface ??= new Surface(this.slot);
    this.surface.place(this.#ends.x, this.#ends.y, { left, right, top, bottom });
  }

  /** Makes it a sheet: a plot with no axes, whose coordinates are pixels from its top left. */
  asSheet() {
    this.place({ range: [0, this.width] }, { range: [this.height, 0] }, { left: 0, right: 0, top: 0, bottom: 0 });
  }

  /** @type {(axis: "x" | "y", at: number) => number} */
  #share = (axis, at) =>
    (this.#scales[axis].to(at) - this.#ends[axis][0]) / (this.#ends[axis][1] - this.#ends[axis][0]);
  /** @type {(axis: "x" | "y", share: number) => number} */
  #at = (axis, share) => this.#scales[axis].from(this.#ends[axis][0] * (1 - share) + this.#ends[axis][1] * share);
  toPx = (/** @type {number} */ x) => this.left + this.#share("x", x) * (this.right - this.left);
  toPy = (/** @type {number} */ y) => this.bottom - this.#share("y", y) * (this.bottom - this.top);
  toX = (/** @type {number} */ px) => this.#at("x", (px - this.left) / (this.right - this.left));
  toY = (/** @type {number} */ py) => this.#at("y", (this.bottom - py) / (this.bottom - this.top));

  /** @param {number} x @param {number | null} y */
  holds(x, y) {
    return y !== null && [this.#share("x", x), this.#share("y", y)].every((share) => share > -1e-9 && share < 1 + 1e-9);
  }

  /** A label placed in pixels. @type {(px: number, py: number, text: string, look?: Mark) => Mark} */
  label = (px, py, text, look) => ({ x: this.toX(px), y: this.toY(py), text, colour: "ink", ...look });

  /** @param {string} text */
  title(text) {
    if (text) this.headings.push([this.left, this.left + this.painter.textWidth(text, "bold")]);
    return this.label(this.left, this.top - this.painter.rem, text, { style: "bold", role: "title" });
  }

  /** @param {string} text */
  caption(text, colour = "muted") {
    this.headings.push([this.right - this.painter.textWidth(text), this.right]);
    return this.label(this.right, this.top - this.painter.rem, text, { align: "right", colour });
  }

  /**
   * Replaces a layer's rows. Colours are the stylesheet's names, null is a gap, and sizes grow with the type.
   * @param {string} layer @param {Mark[]} given
   */
  set(layer, given) {
    const { painter, surface } = this;
    const [glyph, , keys] = LAYERS[layer];
    const last = this.#given[layer];
    if (given.length === last?.length && given.every((row, i) => row === last[i])) return;
    this.#given[layer] = given;
    if (layer === "lines") given = painter.printStyle?.lines(given) ?? given;
    const inside = glyph === "Scatter" ? given.filter(({ x, y }) => this.holds(x, y)) : given;
    const rows = (this.drawn[layer] = glyph === "Text" ? keptApart(this, given) : inside);
    const before = surface?.columns(layer);
    if (!surface || !(rows.length || before)) return;
    const columns = Object.entries(keys).map(([key, [, fallback]]) => {
      const column = rows.map((row) => row[key] ?? (key === "colour" && glyph === "Scatter" ? "paper" : fallback));
      if (key === "colour" || key === "fill") return [key, column.map((name) => name && painter.colour(name))];
      if (key === "size" && glyph === "Text") return [key, column.fill(`${painter.rem}px`)];
      if (key === "size" || key === "width") return [key, column.map((size) => size * painter.stroke)];
      if (key === "dash")
        return [key, column.map((dash) => dash.map((/** @type {number} */ n) => Math.round(n * painter.stroke)))];
      const to = this.#scales[/** @type {"x"} */ (AXIS_OF[key])]?.to;
      return [key, to ? column.map((at) => scaled(at, to)) : column];
    });
    if (!columns.every(([key, column]) => alike(column, before?.[String(key)])))
      surface.set(layer, Object.fromEntries(columns));
  }

  /** A dot above or below the area becomes an arrowhead at its edge. @param {Mark} mark */
  #pointedTo(mark) {
    const px = this.toPx(mark.x);
    const py = this.toPy(mark.y ?? NaN);
    const size = 0.45 * this.painter.rem;
    if (mark.xs || Number.isNaN(px + py) || this.holds(mark.x, mark.y) || !this.holds(mark.x, this.toY(this.top)))
      return mark;
    const [tip, back] = py < this.top ? [this.top, this.top + size] : [this.bottom, this.bottom - size];
    const colour = mark.fill === "paper" ? mark.colour : mark.fill;
    return { xs: [px - size, px, px + size].map(this.toX), ys: [back, tip, back].map(this.toY), colour, width: 3 };
  }

  /** Draws the probe and the cursor, which repaint without the other layers. @param {import("./probe.js").Probe} [probe] */
  showOverlay(probe) {
    if (!this.surface || (!probe && this.#overlaid === this.cursor)) return;
    this.#overlaid = this.cursor;
    // Under a probe, the cursor follows the probe, so it is hidden when the probe is.
    const moving = probe?.grip.closest("[data-left-out]") ? [] : [...(probe?.marksOn(this) ?? []), ...this.cursor];
    const marks = moving.flatMap((mark) => this.#pointedTo(mark));
    this.set(
      "probe",
      marks.filter(({ xs }) => xs),
    );
    this.set(
      "dots",
      marks.filter(({ xs }) => !xs),
    );
  }

  /** @param {string} text */
  describe(text) {
    if (this.slot.ariaLabel !== text) this.slot.ariaLabel = text;
  }
}
