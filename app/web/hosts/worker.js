// Does a view's runs in Pyodide, with the messages of computing/visitors.py. An export copies it beside the runtime.
/** @type {Values} The last request for each run. */
const latest = {};
/** @type {Promise<Function>} */
let answerInPython;

/** Counts the bytes of everything that Pyodide fetches. @param {number} total */
function reportDownloads(total) {
  const fetchPlainly = fetch;
  let [loaded, reported] = [0, 0];
  /** @type {TransformerTransformCallback<Uint8Array, Uint8Array>} */
  const transform = (chunk, controller) => {
    loaded += chunk.length;
    if (loaded - reported > total / 100) postMessage({ loading: Math.min((reported = loaded) / total, 0.95) });
    controller.enqueue(chunk);
  };
  globalThis.fetch = async (...request) => {
    const response = await fetchPlainly(...request);
    if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
    // The type matters only to WebAssembly, and some hosts do not know it.
    const headers = { "Content-Type": "application/wasm" };
    return new Response(response.body?.pipeThrough(new TransformStream({ transform })), { headers });
  };
}

/** @param {{bytes: number, archives: string[]}} runtime */
async function load({ bytes, archives }) {
  postMessage({ loading: 0 });
  reportDownloads(bytes);
  const beside = (/** @type {string} */ name) => new URL(name, import.meta.url).href;
  const modules = ["pyodide.js", "pyodide.asm.mjs.js"].map((name) => import(beside(name)));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(modules);
  const fetched = archives.map(async (name) => (await fetch(beside(name))).arrayBuffer());
  const loading = loadPyodide({ indexURL: beside("."), createPyodideModule });
  const [pyodide, ...contents] = await Promise.all([loading, ...fetched]);
  for (const content of contents) pyodide.unpackArchive(content, "zip");
  return pyodide.pyimport("explorer_app.computing.answers").answer_in_worker;
}

// A message, unlike a timer, is never held back in a hidden tab.
const breathe = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });

/** @param {Values} message */
async function answer(message) {
  const { id, origin, run, values } = message;
  const answers = (await answerInPython)(origin, run, JSON.stringify(values));
  for (let next; latest[run] === message && !(next = answers.next()).done;) {
    if (next.value === "{}") continue;
    postMessage({ id, ...JSON.parse(next.value) });
    await breathe(); // lets Stop in
  }
  answers.destroy();
}

addEventListener("message", ({ data }) => {
  if (data.runtime) answerInPython = load(data.runtime);
  else latest[data.run] = data;
  if (data.values) answer(data).catch((error) => postMessage({ broken: error.message }));
});
