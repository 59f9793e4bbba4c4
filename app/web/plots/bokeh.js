// The one place that touches BokehJS. Its plots belong to no document, and its subclasses leave all other plots alone.
// tests/browser/web/test_internals.py checks each name that it overrides or calls.
// An export keeps just the modules whose paths are written out here, and what they import (packing/bokehjs.py).
import { clamp, times } from "../numbers.js";

const { Plot, PlotView } = Bokeh.require("models/plots/plot");
const { GlyphRenderer, GlyphRendererView } = Bokeh.require("models/renderers/glyph_renderer");
const { ColumnDataSource } = Bokeh.require("models/sources/column_data_source");
const { Range1d } = Bokeh.require("models/ranges/range1d");
const { build_view } = Bokeh.require("core/build_views");
const { Indices } = Bokeh.require("core/types");
const { UniformVector } = Bokeh.require("core/uniforms");
const { BBox } = Bokeh.require("core/util/bbox");
const { CanvasLayer } = Bokeh.require("core/util/canvas");
/** @type {Values} */
const GLYPHS = {
  ...Bokeh.require("models/glyphs/multi_line"),
  ...Bokeh.require("models/glyphs/image_rgba"),
  ...Bokeh.require("models/glyphs/patches"),
  ...Bokeh.require("models/glyphs/quad"),
  ...Bokeh.require("models/glyphs/scatter"),
  ...Bokeh.require("models/glyphs/text"),
};

const POINT = { x: ["x", 0], y: ["y", 0] };
const PATH = { xs: ["xs", []], ys: ["ys", []] };
const SIDES = { left: ["left", 0], right: ["right", 0], top: ["top", 0], bottom: ["bottom", 0] };
/** @type {Record<string, string>} */
export const AXIS_OF = { x: "x", xs: "x", left: "x", right: "x", y: "y", ys: "y", top: "y", bottom: "y" };
const FILL = { fill: ["fill_color", null], alpha: ["fill_alpha", 1] };
const STROKE = { colour: ["line_color", null], width: ["line_width", 1] };
const LINE = { ...PATH, ...STROKE, alpha: ["line_alpha", 1], dash: ["line_dash", []] };
const DOT = { ...POINT, ...FILL, ...STROKE, size: ["size", 8] };
const TYPE = { align: ["text_align", "left"], size: ["text_font_size", "14px"], style: ["text_font_style", "normal"] };
const TEXT = { ...POINT, ...TYPE, text: ["text", ""], colour: ["text_color", null] };
const FRINGE = 2; // pixels past a mark that its smoothed edge may reach
const FONT = "Explorer Text, sans-serif";

/**
 * From the bottom up: the glyph, its level, each key of a row with the property that it sets and its default, and
 * what is fixed. "glyph" is clipped to the plot's area, "annotation" is not, and "overlay" repaints alone.
 * Axes are rows too, since Bokeh measures its own again on every repaint.
 * @type {Record<string, [string, string, Record<string, any[]>, Values?]>}
 */
export const LAYERS = {
  grid: ["MultiLine", "glyph", LINE],
  images: ["ImageRGBA", "glyph", { ...POINT, image: ["image", null], dw: ["dw", 1], dh: ["dh", 1] }],
  areas: ["Patches", "glyph", { ...PATH, ...FILL }, { line_color: null }],
  lines: ["MultiLine", "glyph", LINE, { line_join: "round" }],
  bars: ["Quad", "annotation", { ...SIDES, ...FILL, ...STROKE }, { border_radius: 3 }],
  marks: ["Scatter", "annotation", DOT],
  labels: ["Text", "annotation", TEXT],
  probe: ["MultiLine", "overlay", LINE, { line_join: "round" }],
  dots: ["Scatter", "overlay", DOT],
};

// Pixels that a canvas moves and grows by. They make whole pixels on the screen too, so it is never blurred.
const BLOCK = 8;
const SIZES = /** @type {const} */ (["width", "height"]);

/** A browser clears and copies the whole of a canvas that has changed, so one need only be as large as its marks. */
class LeanCanvas extends CanvasLayer {
  /** Its top left in the plot, in the screen's pixels. */
  corner = [0, 0];

  constructor() {
    super("canvas", true); // at the screen's own resolution
    this.canvas.style.cssText = "position: absolute; top: 0; left: 0";
  }

  get pixel_ratio() {
    return devicePixelRatio;
  }

  /** Moves it over a part of the plot. It shrinks only if `isAnew`. @param {Pair[]} spans across and down @param {Pair} plotSize @param {boolean} isAnew */
  cover(spans, plotSize, isAnew) {
    const { canvas, corner, pixel_ratio: ratio } = this;
    const block = Math.round(BLOCK * ratio);
    SIZES.forEach((side, i) => {
      const [low, high] = spans[i].map((at) => (clamp(at, 0, plotSize[i]) * ratio) / block);
      const from = Math.floor(low) * block;
      const to = Math.ceil(high) * block;
      if (isAnew || to - from > canvas[side]) {
        const wanted = Math.min(1.3 * (to - from), plotSize[i] * ratio); // with room to grow, since resizing is slow
        const size = Math.max(Math.ceil(wanted / block), 1) * block;
        if (size !== canvas[side]) canvas[side] = size;
        canvas.style[side] = `${size / ratio}px`;
      } else if (from >= corner[i] && to <= corner[i] + canvas[side]) return;
      corner[i] = from;
      canvas.style.translate = `${corner[0] / ratio}px ${corner[1] / ratio}px`;
    });
  }

  prepare() {
    const ctx = super.prepare();
    ctx.translate(-this.corner[0] / this.pixel_ratio, -this.corner[1] / this.pixel_ratio);
    return ctx;
  }

  /** Bokeh's misses half a pixel, so the browser would first copy the old picture. */
  clear() {
    this.undo_transform(() => this.ctx.clearRect(0, 0, this.canvas.width, this.canvas.height));
  }
}

/** Two canvases and a frame. Bokeh would add panels, tools and a menu, and measure them all in the page. */
class LeanPlot extends PlotView {
  /** @type {any} */
  canvas_view;

  async lazy_initialize() {
    this._resize_observer.disconnect();
    this.frame_view = await build_view(this._frame, { parent: this });
    this.canvas_view = { primary: new LeanCanvas(), overlays: new LeanCanvas(), prepare_webgl() {} };
    this.invalidate_dataranges = this._invalidate_all = false;
    this.unpause(true);
  }

  /** @param {Pair} size @param {Record<string, number>} margins */
  layOut([width, height], { left, right, top, bottom }) {
    this._bbox = new BBox({ left: 0, top: 0, width, height });
    const area = { width: Math.max(width - left - right, 0), height: Math.max(height - top - bottom, 0) };
    this.frame_view.set_geometry(new BBox({ left, top, ...area }));
    const spans = [width, height].map((end) => [0, end]);
    this.canvas_view.primary.cover(spans, [width, height], true);
  }

  /**
   * Bokeh's frame ends in the middle of a pixel, and clipping there makes lines up to twice as slow to paint.
   * So on the screen the frame takes in the rest of that pixel.
   * @param {any} ctx @param {string} level @param {any} box @param {boolean} isClipped
   */
  _paint_levels(ctx, level, box, isClipped) {
    if (isClipped && ctx.layer instanceof LeanCanvas) {
      const ratio = ctx.layer.pixel_ratio;
      const [left, top] = [box.left, box.top].map((at) => Math.floor((at + 0.5) * ratio) / ratio - 0.5);
      const [right, bottom] = [box.right, box.bottom].map((at) => Math.ceil((at + 0.5) * ratio) / ratio - 0.5);
      box = new BBox({ left, right, top, bottom });
    }
    super._paint_levels(ctx, level, box, isClipped);
  }

  get is_displayed() {
    return true;
  }

  connect_signals() {} // we say when to paint: Bokeh's scheduler paints a frame late, and skips some
  _update_attribution() {}
  _paint_empty() {} // there is no background or outline, but it would ask the stylesheet each time
  _paint_outline() {}
}

/** Nothing is ever selected, muted or filtered, so it has one glyph where Bokeh's has five. */
class LeanLayer extends GlyphRendererView {
  async lazy_initialize() {
    this.glyph = await build_view(this.model.glyph, { parent: this });
  }

  /**
   * It takes in new data here, once however often it was replaced. Bokeh would go through each of a glyph's dozens of
   * properties, and copy and parse its values. That is needed only once, for those that are fixed.
   * @param {CanvasRenderingContext2D} ctx
   */
  _paint(ctx) {
    const { glyph, model, coordinates, painted } = this;
    const source = model.data_source;
    const { data } = source;
    const indices = times(source.get_length(), (i) => i);
    if (!painted) {
      const all = Indices.all_set(indices.length);
      glyph.set_data(source, all);
      glyph.set_visuals(source, all);
    }
    for (const [key, [property]] of Object.entries(LAYERS[model.name][2])) {
      /** @type {any[]} */
      const column = data[key];
      const scale = coordinates[`${AXIS_OF[key]}_scale`];
      // To Bokeh, a colour of 0 is none.
      glyph[property] = scale ? column : new UniformVector(column.map((it) => it ?? 0));
      if (!scale) continue;
      glyph[`s${property}`] =
        key in PATH ? new UniformVector(column.map((path) => scale.v_compute(path))) : scale.v_compute(column);
    }
    glyph._data_size = indices.length;
    if (painted && data !== painted) glyph._set_data(null);
    this.painted = data;
    glyph._map_data();
    glyph.paint(ctx, indices);
  }

  connect_signals() {}
  update_position() {} // it would rewrite a stylesheet on every paint, to place an element that is empty
}

class LeanSource extends ColumnDataSource {
  /** Bokeh would compare the lengths of all columns, for each of a glyph's properties. */
  get_length() {
    for (const key in this.data) return this.data[key].length;
  }
}

/** @param {any} GlyphView */
const lean = (GlyphView) =>
  class extends GlyphView {
    index_data() {} // only Bokeh's tools look points up

    /** Redefining a property, as Bokeh does, slows every later use of the object. @param {string} name @param {unknown} value */
    _define_attr(name, value) {
      this[name] = value;
    }
  };

const BASELINE = 0.364; // ems below a line's middle, in our font

/** Each label is one plain line, which Bokeh would measure, box and outline on every change. */
class LeanText extends lean(GLYPHS.TextView) {
  set_data() {}
  set_visuals() {}
  _set_data() {}
  _map_data() {}

  /** @param {CanvasRenderingContext2D} ctx @param {number[]} indices */
  _paint(ctx, indices) {
    const { text, colour, align, size, style } = this.renderer.model.data_source.data;
    ctx.textBaseline = "alphabetic";
    // Setting a font is slow, so it is done once for each.
    for (const each of new Set(style)) {
      ctx.font = `${each} ${size[0]} ${FONT}`;
      for (const i of indices) {
        if (style[i] !== each) continue;
        ctx.fillStyle = colour[i];
        ctx.textAlign = align[i];
        ctx.fillText(text[i], this.sx[i], this.sy[i] + BASELINE * parseFloat(size[i]));
      }
    }
  }
}

/** Bokeh would first read back the pixels that it is about to replace. */
class LeanImage extends lean(GLYPHS.ImageRGBAView) {
  /** @param {number} i @param {Uint8ClampedArray<ArrayBuffer>} bytes */
  _set_image_data_from_buffer(i, bytes) {
    const canvas = (this.image_data[i] = this._get_or_create_canvas(i));
    canvas.getContext("2d", { willReadFrequently: true }).putImageData(new ImageData(bytes, canvas.width), 0, 0);
  }
}

/** @type {Values} */
const VIEWS = { Text: LeanText, ImageRGBA: LeanImage };

/** @param {string} name */
function newLayer(name) {
  const [kind, level, columns, fixed] = LAYERS[name];
  const fields = Object.entries(columns).map(([key, [property]]) => [property, { field: key }]);
  const glyph = new GLYPHS[kind]({ ...Object.fromEntries(fields), ...fixed });
  glyph.default_view = VIEWS[kind] ??= lean(glyph.default_view);
  const layer = new GlyphRenderer({ name, level, glyph, data_source: new LeanSource() });
  return Object.assign(layer, { default_view: LeanLayer });
}

/** A Bokeh plot that is built when it is first drawn, and gets each layer when that first has a row. */
export class Surface {
  /** @type {Values} */
  layers = {};
  /** @type {any} */
  view;
  #work = Promise.resolve();
  /** @type {Record<string, number>} */
  #margins = {};
  #ranges = "";
  #layout = "";
  /** @type {Set<string>} The layers that have changed since they were painted. */
  #changed = new Set();

  /** @param {HTMLElement} slot */
  constructor(slot) {
    this.model = new Plot({ toolbar_location: null, title: null, x_range: new Range1d(), y_range: new Range1d() });
    this.model.default_view = LeanPlot;
    this.slot = slot;
  }

  /** @param {Pair} x @param {Pair} y @param {Record<string, number>} margins in pixels */
  place(x, y, margins) {
    this.#margins = margins;
    const ranges = String([x, y]);
    if (ranges === this.#ranges) return;
    this.#ranges = ranges;
    this.model.x_range.setv({ start: x[0], end: x[1] });
    this.model.y_range.setv({ start: y[0], end: y[1] });
    this.#changed = new Set(Object.keys(this.layers));
  }

  /** @param {string} layer @returns {Record<string, any[]> | undefined} */
  columns = (layer) => this.layers[layer]?.data_source.data;

  /** @param {string} layer @param {Values} data */
  set(layer, data) {
    (this.layers[layer] ??= newLayer(layer)).data_source.setv({ data }, { check_eq: false, silent: true });
    this.#changed.add(layer);
  }

  /** Bokeh builds in microtasks. So this is done before the next task. */
  prepare() {
    if (Object.keys(this.layers).length === this.model.renderers.length) return;
    const renderers = Object.keys(LAYERS).flatMap((name) => this.layers[name] ?? []);
    this.model.setv({ renderers }, { silent: true });
    this.#work = this.#work.then(async () => {
      this.view ??= await build_view(this.model);
      await this.view.build_renderer_views();
      const { primary, overlays } = this.view.canvas_view;
      const hasOverlay = renderers.some(({ level }) => level === "overlay");
      this.view.shadow_el.append(primary.canvas, ...(hasOverlay ? [overlays.canvas] : []));
      this.slot.append(this.view.el);
      this.#layout = "";
    });
  }

  /** @param {Pair} size */
  paint(size) {
    const { view } = this;
    if (!view) return;
    const layout = String([size, Object.values(this.#margins), devicePixelRatio]);
    const isAnew = layout !== this.#layout;
    if (isAnew) {
      this.#layout = layout;
      view.layOut(size, this.#margins);
      this.#changed = new Set(Object.keys(this.layers));
    }
    const changed = [...this.#changed].flatMap((name) => view.renderer_views.get(this.layers[name]) ?? []);
    this.#changed.clear();
    if (!changed.length) return;
    if (changed.some(({ model }) => model.level === "overlay"))
      view.canvas_view.overlays.cover([this.#overlaySpan("x"), this.#overlaySpan("y")], size, isAnew);
    view.invalidate_painters(...changed);
    view.paint();
  }

  /** The pixels between which the probe and the dots lie. @param {"x" | "y"} axis */
  #overlaySpan(axis) {
    const toPixels = this.view.frame_view[`${axis}_scale`].s_compute;
    const span = [Infinity, -Infinity];
    /** @type {(at: number, thickness: number) => void} */
    function include(at, thickness) {
      const middle = toPixels(at);
      if (!Number.isFinite(middle)) return;
      span[0] = Math.min(span[0], middle - thickness / 2 - FRINGE);
      span[1] = Math.max(span[1], middle + thickness / 2 + FRINGE);
    }
    const [lines, dots] = ["probe", "dots"].map(this.columns);
    lines?.[`${axis}s`].forEach((path, i) => path.forEach((/** @type {number} */ at) => include(at, lines.width[i])));
    dots?.[axis].forEach((at, i) => include(at, dots.size[i] + dots.width[i]));
    return span;
  }

  /** @returns {Node[]} */
  asSvg() {
    const svg = this.view?.export("svg", false).ctx.get_svg();
    for (const text of svg?.querySelectorAll("text") ?? []) {
      // Bokeh writes each label a second time, as an invisible outline, which gets in the way of editing and copying.
      if (text.getAttribute("fill") === "none") text.remove();
      else if (text.textContent.includes("  ")) text.style.whiteSpace = "pre"; // as on the canvas
    }
    return [...(svg?.childNodes ?? [])];
  }
}

/** @type {(pixels: Uint32Array, rows: number) => unknown} */
export const imageOf = (pixels, rows) =>
  Bokeh.require("core/util/ndarray").ndarray(pixels.buffer, { dtype: "uint32", shape: [rows, pixels.length / rows] });

/** @type {(panelModel: any, listener: () => void) => void} */
export const onConnectionLost = (panelModel, listener) => panelModel.document.on_event("connection_lost", listener);
