// Downloads and starts Pyodide, NumPy and our own Python code.

/** Reports the error to the page, which then ends this worker. @param {any} error */
export function fail(error) {
  const lines = String(error?.message ?? error)
    .trim()
    .split("\n");
  // Delayed, since if a content security policy is the cause, the event that says so comes just after the error.
  setTimeout(() => postMessage({ broken: lines.at(-1) || "it stopped" }), 100);
}

const beside = (/** @type {string} */ name) => new URL(name, import.meta.url).href;
const AT_START = ["stdlib.bin", "interpreter.bin", "numpy.bin", "explorer.bin"]; // in the order of their use
const WASM = "application/wasm";
const WRONG_FILE = "it is cut short, or another file";
// The next download starts when this many bytes of the last are still to come, so that the connection is never idle.
const OVERLAP = 150_000;

/**
 * Downloads the files in their order, so that Python can start on the first ones while the others arrive.
 * Each is checked, since Pyodide only logs a failure and then waits for ever.
 * @param {Record<string, number>} sizes in bytes, by file name @param {RequestCache} cache
 * @returns {Record<string, Promise<Response>>} each file, inflated if it was gzipped
 */
function downloadInTurn(sizes, cache) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  let nextReport = 0;
  /** @param {string} name @param {(value: void) => void} startNext @param {(error: Error) => void} failed */
  async function download(name, startNext, failed) {
    const response = await fetch(beside(name), { cache });
    if (!response.ok) throw new Error(`the host answered ${response.status}`);
    if (response.headers.get("Content-Type") === WASM) {
      // The offline copy has it inflated. Chromium keeps compiled code only for a response that is passed on untouched.
      loaded += sizes[name];
      startNext();
      return response;
    }
    let remaining = sizes[name];
    const counting = new TransformStream({
      transform(chunk, controller) {
        controller.enqueue(chunk);
        loaded += chunk.length;
        remaining -= chunk.length;
        if (remaining < OVERLAP) startNext();
        if (performance.now() < nextReport && loaded < total) return;
        nextReport = performance.now() + 100;
        postMessage({ loading: loaded / total });
      },
      flush: (controller) => void (remaining && controller.error()),
    });
    let content = response.body?.pipeThrough(counting);
    if (name !== "numpy.bin") content = content?.pipeThrough(new DecompressionStream("gzip"));
    // Its queue has no limit, so a download never waits for its reader.
    const { readable, writable } = new TransformStream({}, {}, { highWaterMark: Infinity });
    // Either compression has a checksum, which finds any damage.
    content?.pipeTo(writable, { preventAbort: true }).catch(() => failed(new Error(WRONG_FILE)));
    return new Response(readable, { headers: { "Content-Type": WASM } });
  }
  let turn = Promise.resolve();
  const files = AT_START.map((name) => {
    const failed = (/** @type {Error} */ error) => fail(`${name} did not load (${error.message})`);
    const file = new Promise((resolve) => {
      turn = turn.then(() => new Promise((startNext) => download(name, startNext, failed).then(resolve, failed)));
    });
    return [name, file];
  });
  return Object.fromEntries(files);
}

/** Pyodide takes these two files only by fetching them. @param {Record<string, Promise<Response>>} files */
function answerPyodide(files) {
  const originalFetch = fetch;
  const own = {
    [beside("pyodide.asm.wasm")]: files["interpreter.bin"],
    [beside("python_stdlib.zip")]: files["stdlib.bin"],
  };
  globalThis.fetch = (address, options) => own[String(address)] ?? originalFetch(address, options);
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => {
    const instantiated = instantiateStreaming(...given);
    instantiated.catch(fail);
    return instantiated;
  };
}

/**
 * Writes out the files of an uncompressed zip, several times as fast as Python would.
 * @param {Uint8Array} bytes @param {any} files Pyodide's file system
 */
function unpack(bytes, files) {
  const fields = new DataView(bytes.buffer);
  const FILE_HEADER = 0x04034b50;
  for (let start = 0, end; fields.getUint32(start, true) === FILE_HEADER; start = end) {
    const nameEnd = start + 30 + fields.getUint16(start + 26, true);
    const path = `${files.cwd()}/${new TextDecoder().decode(bytes.subarray(start + 30, nameEnd))}`;
    end = nameEnd + fields.getUint32(start + 18, true);
    files.mkdirTree(path.replace(/\/[^/]*$/, ""));
    files.writeFile(path, bytes.subarray(nameEnd, end), { canOwn: true });
  }
}

/** It blocks, since an import cannot wait. @param {string} name @param {number} size @param {RequestCache} cache */
function downloadNow(name, size, cache) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", beside(name), false);
    request.responseType = "arraybuffer";
    if (cache === "reload") request.setRequestHeader("Cache-Control", "no-cache");
    request.send();
    if (request.status !== 200) throw new Error(`the host answered ${request.status}`);
    if (request.response.byteLength !== size) throw new Error(WRONG_FILE);
    return request.response;
  } catch (error) {
    // At once, or the page would take this for a mistake in the figure, and not offer to run it again.
    postMessage({ broken: `${name} did not load (${/** @type {Error} */ (error).message})` });
    throw error;
  }
}

/** @param {{sizes: Record<string, number>, lock: object}} runtime @param {RequestCache} cache */
export async function load({ sizes, lock }, cache) {
  try {
    new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)); // an empty module, to find out before downloading whether WebAssembly is allowed
  } catch (error) {
    postMessage({ isBlocked: true });
    throw error;
  }
  postMessage({ loading: 0 });
  const files = downloadInTurn(sizes, cache);
  answerPyodide(files);
  const modules = ["pyodide.js", "pyodide.asm.mjs.js"].map((name) => import(beside(name)));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(modules);
  const env = { PYTHONDONTWRITEBYTECODE: "1" };
  const pyodide = await loadPyodide({ indexURL: beside("."), lockFileContents: lock, createPyodideModule, env });
  const whole = async (/** @type {string} */ name) => new Uint8Array(await (await files[name]).arrayBuffer());
  // Browsers cannot decompress Zstandard for a script, but Python can.
  const numpy = pyodide.pyimport("compression.zstd").decompress(pyodide.toPy(await whole("numpy.bin")));
  unpack(numpy.toJs(), pyodide.FS);
  numpy.destroy();
  pyodide.pyimport("numpy.random"); // which most runs need, while our own code is still arriving
  unpack(await whole("explorer.bin"), pyodide.FS);
  const download = (/** @type {string} */ name, /** @type {number} */ size) => downloadNow(name, size, cache);
  pyodide.pyimport("explorer_app.computing.on_demand").install(download);
  return pyodide.pyimport("explorer_app.computing.worker");
}
