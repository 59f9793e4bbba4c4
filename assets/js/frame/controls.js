import { chips } from "explorer/widgets/chips.js";
import { formula } from "explorer/widgets/formula.js";
import { segments } from "explorer/widgets/segments.js";
import { slider } from "explorer/widgets/slider.js";
import { toggle } from "explorer/widgets/switch.js";
import { text } from "explorer/widgets/text.js";

// A widget takes its element and {store, runs, field, current, choose}, and returns a function that shows a value.
const WIDGETS = { chips, formula, segments, slider, switch: toggle, text };

/** Keeps each Panel control and its key of the store in step. */
export function bindControls(store, runs, bokehDocument) {
  for (const root of bokehDocument.roots().filter(({ name }) => name?.startsWith("control:"))) {
    const { key, kind } = root.data;
    const current = () => store.values[key];
    const refresh = () => show((root.data.value = current()));
    const show = WIDGETS[kind](Bokeh.index.get_by_id(root.id).el, {
      store,
      runs,
      field: store.fields[key],
      current,
      choose(value) {
        store.set({ [key]: value });
        refresh(); // the store may have kept its value, or settled on another
      },
    });
    store.subscribe((keys) => keys.includes(key) && refresh());
    refresh();
  }
  document.documentElement.toggleAttribute("data-no-python", !runs.isLive);
}
