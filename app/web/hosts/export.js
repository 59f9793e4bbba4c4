// A view in an exported page. Its results are those that the export carries, or come from Python in a worker.
import { DECLARATIONS } from "../declarations.js";
import { element, one } from "../dom.js";
import { startPage } from "../shell/page.js";
import { same } from "../store.js";
import { mount } from "../view.js";

const UNLOADED = "The page could not load what it needs. Check your connection, then press Run again.";
const NOT_CARRIED = "This page cannot work out anything new, so it cannot show these settings.";

/** @type {ExportSettings} */
const { slug, opening, carried, scripts, python } = JSON.parse(one(document, "#settings").textContent ?? "");
// A browser starts no worker for a double-clicked file or a sandboxed iframe.
const hasPython = Boolean(python) && origin !== "null" && location.protocol !== "file:";
/** @type {((message: Values) => void)[]} */
const listeners = [];
const tell = (/** @type {Values} */ message) => listeners.forEach((receive) => receive(message));
/** @type {Worker | undefined} */
let worker;

/** @type {(src: string) => Promise<any>} */
const loadScript = (src) =>
  new Promise((resolve, onerror) => {
    const script = element("script", { src, onerror, onload: () => resolve(document.head.removeChild(script)) });
    document.head.append(script);
  });

/** @param {NonNullable<typeof python>} runtime */
function startWorker(runtime) {
  const started = new Worker(runtime.worker, { type: "module" });
  const fail = (cause = "") => {
    worker = void started.terminate();
    tell({ error: `${UNLOADED} ${cause}`.trim(), retry: true });
  };
  started.addEventListener("message", ({ data }) => (data.broken ? fail(`(${data.broken})`) : tell(data)));
  started.addEventListener("error", () => fail());
  started.postMessage({ runtime });
  return started;
}

/** @param {Values} message */
function send(message) {
  const { id, view, run, values } = message;
  if (!values) return worker?.postMessage(message);
  const { origin, presets } = /** @type {Declaration} */ (DECLARATIONS.get(view));
  const fits = (/** @type {Values} */ settings) =>
    Object.keys(settings).every((key) => same(settings[key], values[key]));
  const at = carried.findIndex((each) => each.view === view && each.run === run && fits(each.settings));
  const file = carried[at]?.file;
  if (file) {
    const failed = () => tell({ id, error: UNLOADED, retry: true });
    loadScript(file).then(({ result }) => tell({ id, result, done: true }), failed);
  } else if (at >= 0) tell({ id, result: one(document, `#result-${at}`).textContent, done: true });
  else if (hasPython && python) (worker ??= startWorker(python)).postMessage({ ...message, origin });
  else
    tell({ id, error: `${NOT_CARRIED} ${Object.keys(presets).length ? "Choose a ready-made one." : "Press Reset."}` });
}

/** @type {Model} */
const model = { slug, opening, hasPython, send, listen: (receive) => listeners.push(receive) };
model.load = async (other) => {
  if (!scripts?.[other]) return;
  const [, index] = await Promise.all(scripts[other].map(loadScript));
  carried.push(...index.result);
  delete scripts[other];
};
addEventListener("DOMContentLoaded", () => startPage(mount(one(document, "#view"), model)));
