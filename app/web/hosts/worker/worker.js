// Computes a view's runs in Pyodide, with the same messages as computing/clients.py. An export copies this folder beside Pyodide.
import { fail, load } from "./loading.js";
import { SecondWorker } from "./second.js";

/** @type {Values} The last request for each run. */
const latest = {};
/** @type {Promise<Record<string, Function>>} computing/worker.py */
let pythonModule;
/** @type {{rows: {folder: string, keys: string[]}}} Its `rows` are the export's precomputed rows of comparisons. */
let runtime;

// A message, unlike a timer, is never held back in a hidden tab.
const yieldToMessages = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });

const argumentsOf = (/** @type {Values} */ { origin, run, values }) => [origin, run, JSON.stringify(values)];
/** @type {RequestCache} */
let rowCache;

/** Gives Python those of the request's rows that the export carries. @param {Values} request */
async function fetchRows(request) {
  const python = await pythonModule;
  const wanted = JSON.parse(python.rows_wanted(...argumentsOf(request)));
  const fetchRow = async (/** @type {string} */ key) => {
    const address = new URL(`${runtime.rows.folder}/${key}.json`, import.meta.url);
    const response = await fetch(address, { cache: rowCache });
    if (!response.ok) throw new Error(`${key}.json did not load (the host answered ${response.status})`);
    python.store_row(key, await response.text());
  };
  await Promise.all(runtime.rows.keys.filter((key) => wanted.includes(key)).map(fetchRow));
}

/** @type {SecondWorker | undefined} */
let second;
let hasRoomForSecond = navigator.hardwareConcurrency > 1 && !(/** @type {Values} */ (navigator).deviceMemory < 4);

/** @type {Set<string>} The runs whose code and data are loaded. */
const warm = new Set();
/** @type {Set<Promise<unknown>>} The requests under way. */
const answering = new Set();
let preparing = Promise.resolve();

/** Does what would delay the first answer to a request like this one. It gives way to a real one. @param {Values} request */
async function prepare(request) {
  const python = await pythonModule;
  while (answering.size) await Promise.all(answering);
  if (hasRoomForSecond && python.is_divisible(request.origin, request.run))
    second ??= new SecondWorker(runtime, request);
  fetchRows(request).catch(() => (rowCache = "reload")); // a real request will try again
  if (!warm.has(request.run)) await rehearse(request);
}

/** @param {Values} request */
async function rehearse(request) {
  const python = await pythonModule;
  warm.add(request.run);
  const rehearsal = python.rehearse(...argumentsOf(request));
  do await yieldToMessages();
  while (!answering.size && !rehearsal.next().done);
  rehearsal.destroy();
}

/** @param {Values} message */
async function answer(message) {
  const { run } = message;
  const python = await pythonModule;
  if (latest[run] !== message) return;
  warm.add(run);
  await fetchRows(message);
  const request = argumentsOf(message);
  if (message.keys) return void (await relay(message, python.second_half(...request, message.keys)));
  // The second worker serves one request, and the check of a typed formula must not take it from a comparison.
  const isShared = latest[run] === message && python.is_divisible(message.origin, run);
  const half = isShared && second?.isReady && second.halfOf(message);
  if (half && (await relay(message, python.answer(...request, half), half.goesOn))) return;
  await relay(message, python.answer(...request));
}

/**
 * Posts Python's answers until they end, another request replaces this one, or `goesOn` says no. Returns what it says last.
 * @type {(message: Values, answers: any, goesOn?: () => Promise<boolean>) => Promise<boolean>}
 */
async function relay(message, answers, goesOn = async () => true) {
  const { id, run } = message;
  for (let next; (await goesOn()) && latest[run] === message && !(next = answers.next()).done;) {
    if (next.value === "{}") continue;
    postMessage({ id, ...JSON.parse(next.value) });
    await yieldToMessages(); // so that Stop can arrive
  }
  answers.destroy();
  return goesOn();
}

addEventListener("message", ({ data }) => {
  if (data.runtime) {
    pythonModule = load(data.runtime, data.cache);
    pythonModule.then(() => postMessage({}), fail);
    rowCache = data.cache;
    runtime = data.runtime;
    hasRoomForSecond &&= !data.isSecond;
  } else if (data.ahead) {
    const last = (preparing = preparing.then(() => prepare(data.ahead)));
    last.then(() => second?.started).then(() => last === preparing && postMessage({ isIdle: true }), fail);
  } else {
    latest[data.run] = data;
    second?.stop(data.run);
  }
  if (!data.values) return;
  const answered = answer(data).catch(fail);
  answering.add(answered);
  answered.then(() => answering.delete(answered));
});
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  fail(event.reason);
});
addEventListener(
  "securitypolicyviolation",
  ({ disposition }) => disposition === "enforce" && postMessage({ isBlocked: true }),
);
