import { element } from "../../web/dom.js";
import { mount } from "../../web/view.js";

/** Where a step's figure runs. Each view is mounted once, and hidden while another has the stage. */
export class Stage {
  /** @type {Map<string, View>} */
  #mounted = new Map();
  /** @type {Values | undefined} */
  #step;
  /** @type {View | undefined} The one that shows the step. */
  guest;
  /** @type {Map<Values | undefined, Values>} How the student left each step's figure. */
  left = new Map();

  /** @param {View<any>} view @param {(guest: View) => void} onDrawn */
  constructor(view, onDrawn) {
    this.view = view;
    this.onDrawn = onDrawn;
  }

  /** @param {Values} step */
  async show(step) {
    const { model, store, find } = this.view;
    const page = () => ({ theme: store.values.theme, present: store.values.present });
    if (step === this.#step) return this.guest?.store.take(page());
    if (this.guest) this.left.set(this.#step, this.guest.store.values);
    [this.#step, this.guest] = [step, undefined];
    find("#guest").removeAttribute("data-open");
    await model.load?.(step.view);
    if (step !== this.#step) return;
    const guest =
      this.#mounted.get(step.view) ??
      mount(find("#guest").appendChild(element("div")), { ...model, slug: step.view, opening: {} });
    this.#mounted.set(step.view, guest);
    for (const each of this.#mounted.values()) {
      each.sweep.stop();
      each.root.host.toggleAttribute("hidden", each !== guest);
    }
    guest.home = step.values;
    guest.store.replace({ ...(this.left.get(step) ?? step.values), ...page() });
    guest.onDrawn = () => guest === this.guest && this.onDrawn(guest);
    this.guest = guest;
    await guest.ready.then(() => guest.painter.request(["layout"]));
    find("#guest").toggleAttribute("data-open", guest === this.guest);
  }
}
