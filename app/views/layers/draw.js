import { softmax } from "../../web/maths/softmax.js";
import { Handles } from "../../web/plots/handles.js";
import { drawRank } from "./rank.js";
import { drawSoftmax } from "./softmax.js";

/** @type {Script<LayersState>} */
export const script = {
  start(view) {
    const [{ store }, handles] = [view, new Handles(view.plots.scores, 0.05, 0.25)];
    return {
      draw() {
        if (store.values.topic === "softmax") drawSoftmax(view, handles);
        else if (store.values.topic === "rank" && view.scene) drawRank(view);
      },
      fact: (name) =>
        name === "top_weight" ? Math.max(...softmax(store.values.logits, store.values.temperature).weights) : undefined,
    };
  },
};
