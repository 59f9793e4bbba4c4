import { clamp, fixed, roundStep, short, snap } from "explorer/frame/numbers.js";
import { setText } from "explorer/frame/table.js";
import { onDrag } from "explorer/plots/pointer.js";

const MAGNET = 4; // pixels within which the probe lands exactly on a landmark

/** A value on the x axis, dragged anywhere on the plots under its rail or moved by keys. */
export class Probe {
  /**
   * `landmarks()` gives the places worth hitting exactly, such as kinks.
   * `stops()`, where only some places have numbers, gives those in order: the probe then stands nowhere else.
   */
  constructor(canvas, store, key, landmarks = () => [], stops = () => []) {
    const handle = canvas.element.querySelector(`.probe[aria-label="Probe ${key}"]`);
    const area = handle.closest(".probed, .figure");
    Object.assign(this, { canvas, store, key, landmarks, stops, handle, area });
    this.whole = store.fields[key].kind === "count";
    onDrag(area, (grabbedAt, _, event) => {
      if (!this.plot) return;
      handle.focus({ preventScroll: true, focusVisible: false });
      const offset = event.target === handle ? grabbedAt - this.plot.toPx(this.value) : 0;
      return (px) => (offset && px === grabbedAt) || this.#dragTo(px - offset);
    });
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  get plot() {
    return Object.values(this.canvas.plots).find((plot) => plot.height && plot.xRange && this.area.contains(plot.slot));
  }

  get value() {
    const wanted = this.store.values[this.key];
    return this.stops().findLast((stop) => stop <= wanted) ?? this.#inside(wanted);
  }

  #inside(x) {
    const [low, high] = this.plot?.xRange ?? [x, x];
    return this.whole ? clamp(Math.round(x), Math.ceil(low), Math.floor(high)) : clamp(x, low, high);
  }

  #dragTo(px) {
    const { plot } = this;
    const distance = (x) => Math.abs(plot.toPx(x) - px);
    const near = this.landmarks().filter((x) => distance(x) <= MAGNET);
    // Past the last stop it keeps the place asked for, and so follows a run that is still under way.
    const stops = plot.toX(px) <= this.stops().at(-1) ? this.stops() : [];
    const [nearest] = [...near, ...stops].sort((a, b) => distance(a) - distance(b));
    this.store.set({ [this.key]: this.#inside(nearest ?? snap(plot.toX(px), roundStep(plot.toX(1) - plot.toX(0)))) });
  }

  #onKey(event) {
    const sideways = event.key === "ArrowLeft" || event.key === "ArrowRight";
    if (event.altKey || event.ctrlKey || event.metaKey || !this.plot || !this.area.offsetParent) return;
    if (event.target !== this.handle && (!sideways || event.target.closest("input, textarea, dialog, [role=slider]")))
      return;
    const [low, high] = this.plot.xRange;
    const step = this.whole ? 1 : roundStep((high - low) / 100) / (event.shiftKey ? 10 : 1);
    const steps = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10 }[event.key];
    const stops = this.stops();
    const stepped = () =>
      stops[clamp(stops.indexOf(this.value) + steps, 0, stops.length - 1)] ?? snap(this.value + steps * step, step);
    const target = steps ? stepped() : { Home: low, End: high }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    this.store.set({ [this.key]: this.#inside(target) });
  }

  show() {
    const { value, plot, handle, key } = this;
    handle.toggleAttribute("hidden", !plot);
    if (!plot) return;
    const width = 9 * this.canvas.rem;
    handle.style.transform = `translateX(${clamp(plot.toPx(value) - width / 2, 0, plot.width - width)}px)`;
    setText(
      handle,
      this.whole
        ? `${key} ${value}`
        : `${key} = ${Number(value.toFixed(2)) === value ? fixed(value, 2) : short(value)}`,
    );
    Object.assign(handle, {
      ariaValueNow: value,
      ariaValueMin: this.#inside(plot.xRange[0]),
      ariaValueMax: this.stops().at(-1) ?? this.#inside(plot.xRange[1]),
    });
  }

  /** A row for a plot's overlay. The plots touch, so their rows join into one line, which ends at the `last`. */
  line(plot, last = false) {
    const x = this.value;
    // It starts below the canvas's first row, which Bokeh only half clears.
    const end = last ? plot.bottom : plot.height + 1;
    const heights = plot.isUnderHeading(plot.toPx(x))
      ? [1, plot.top - 1.7 * this.canvas.rem, null, plot.top - 0.3 * this.canvas.rem, end]
      : [1, end];
    return {
      xs: heights.map(() => x),
      ys: heights.map((py) => py && plot.toY(py)),
      colour: "ink",
      width: 1.5 * this.canvas.stroke,
    };
  }
}
