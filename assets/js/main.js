import { bindActions } from "explorer/frame/actions.js";
import { Address } from "explorer/frame/address.js";
import { bindControls } from "explorer/frame/controls.js";
import { answerHost } from "explorer/frame/guest.js";
import { dressPage, showParts } from "explorer/frame/parts.js";
import { settings } from "explorer/frame/settings.js";
import { Store } from "explorer/frame/store.js";
import { Sweep } from "explorer/frame/sweep.js";
import { element } from "explorer/frame/table.js";
import { FONT_FACE } from "explorer/generated/font.js";
import { Canvas } from "explorer/plots/canvas.js";
import { Runs } from "explorer/runs/runs.js";
import { ShareMenu } from "explorer/share/menu.js";
import { prepareForPrint } from "explorer/share/picture.js";

document.head.append(element("style", {}, FONT_FACE));
const module = await import(`explorer/views/${settings.view}/view.js`);
const store = new Store(settings.fields, module.reconcile);
const address = new Address(store);
dressPage(store.values);
showParts(store.values);

const isConnected = () =>
  [...document.querySelectorAll("#connection")].every((host) => host.firstElementChild.firstElementChild?.connection);
await Promise.all(["1em 'Explorer Text'", "1em 'Explorer Maths'"].map((font) => document.fonts.load(font)));
let framesLeft = 120 * 60; // two minutes, not counting time in a hidden tab
while (
  !globalThis.Bokeh?.documents?.[0]?.is_idle ||
  document.querySelector(".control [data-root-id] > :empty") ||
  !isConnected()
) {
  if (!globalThis.Bokeh && document.readyState === "complete") throw new Error("Bokeh did not load.");
  if (--framesLeft < 0) throw new Error("The figure did not arrive.");
  await new Promise(requestAnimationFrame);
}

const canvas = new Canvas(document.querySelector(".figure"));
const runs = new Runs(store, () => canvas.request(["run"]));
const view = module.start(store, canvas, runs);
bindControls(store, runs, Bokeh.documents[0]);
bindActions({
  store,
  address,
  view,
  sweep: new Sweep(store, () => view.sweep?.()),
  share: new ShareMenu(store, canvas, view),
});
prepareForPrint(canvas, store);
store.subscribe((keys) => {
  const redressed = keys.some((key) => store.fields[key].page);
  if (redressed) dressPage(store.values);
  showParts(store.values);
  canvas.request(redressed || keys.includes("topic") ? [...keys, "layout"] : keys);
});
const tellHost = answerHost({ address, store, canvas, view });
await canvas.start((changed) => {
  runs.during(() => view.draw(changed));
  tellHost();
});
document.documentElement.dataset.ready = "true";
