// Runs `explorer` in Pyodide, with the messages of app/runs/live.py. An export copies this file beside the runtime.
const FLUSH = 80; // milliseconds between messages
const latest = {};
let stream;

/** Counts the bytes of everything that Pyodide fetches. */
function reportDownloads(total) {
  const fetchPlainly = fetch;
  let [loaded, reported] = [0, 0];
  const count = (chunk, controller) => {
    loaded += chunk.length;
    if (loaded - reported > total / 100) postMessage({ loading: Math.min((reported = loaded) / total, 0.95) });
    controller.enqueue(chunk);
  };
  globalThis.fetch = async (...request) => {
    const response = await fetchPlainly(...request);
    if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
    // The type matters only to WebAssembly, and some hosts do not know it.
    const headers = { "Content-Type": "application/wasm" };
    return new Response(response.body.pipeThrough(new TransformStream({ transform: count })), { headers });
  };
}

async function load({ bytes, archives }) {
  postMessage({ loading: 0 });
  reportDownloads(bytes);
  const beside = (name) => new URL(name, import.meta.url).href;
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.mjs.js"].map((name) => import(beside(name))),
  );
  const fetched = archives.map(async (name) => (await fetch(beside(name))).arrayBuffer());
  const loading = loadPyodide({ indexURL: beside("."), createPyodideModule });
  const [pyodide, ...contents] = await Promise.all([loading, ...fetched]);
  for (const content of contents) pyodide.unpackArchive(content, "zip");
  return pyodide.pyimport("explorer.runs.registry").stream;
}

// A message, unlike a timer, is never held back in a hidden tab.
const breathe = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });

async function answer(message) {
  const { id, run, settings } = message;
  const steps = (await stream)(run, JSON.stringify(settings));
  let [waiting, flushed] = [[], 0];
  try {
    while (latest[run] === message) {
      const { done, value } = steps.next();
      if (done) return postMessage({ id, steps: waiting, done });
      waiting.push(value);
      if (performance.now() - flushed < FLUSH) continue;
      postMessage({ id, steps: waiting });
      [waiting, flushed] = [[], performance.now()];
      await breathe(); // lets Stop in
    }
  } catch (error) {
    postMessage({
      id,
      error:
        error.message.match(/^[\w.]*(?:Value|Formula)Error: (.*)/ms)?.[1].trim() ?? `The run failed: ${error.type}`,
    });
  } finally {
    steps.destroy();
  }
}

addEventListener("message", ({ data }) => {
  if (data.runtime) {
    stream = load(data.runtime);
    stream.catch((error) => postMessage({ broken: error.message }));
    return;
  }
  latest[data.run] = data;
  if (data.settings) answer(data).catch(() => {}); // a failed load has been reported
});
