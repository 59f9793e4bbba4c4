// Saves a site in the browser's cache storage, from which service-worker.js answers.
//
// Scripts, results and Python are named by their content, and each page is saved under the name of its export's list
// of files, so two exports never collide. The entry "?whole" names the list whose files are all there. Writing it
// is what replaces one export with the next.

const SLOWEST = 10_000; // bytes a second, below which a download counts as broken

/** A reason that can be shown to the user. */
export class Unsaved extends Error {}

/** @param {BufferSource} content */
async function sha256(content) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const textOf = (/** @type {ArrayBuffer} */ content) => new TextDecoder().decode(content);

/** A text's line ends may have changed on the way to the host. @type {(content: ArrayBuffer, digest: string) => Promise<boolean>} */
const hasDigest = async (content, digest) =>
  (await sha256(content)) === digest ||
  (await sha256(new TextEncoder().encode(textOf(content).replaceAll("\r\n", "\n")))) === digest;

/** In this form Chromium stores its compiled code with it, and Python starts sooner. @param {Response} gzipped */
const asWebAssembly = ({ body }) =>
  new Response(body?.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": "application/wasm" } });

/** @param {SiteList["assets"]} files */
export const bytesOf = (files) => Object.values(files).reduce((sum, { bytes }) => sum + bytes, 0);

export class SiteCopy {
  #scope = new URL(".", location.href).href;
  #cacheName = `activation-explorer-1 ${this.#scope}`;

  /** @param {string} list the path of this export's list of files @param {string} worker that of its service worker */
  constructor(list, worker) {
    this.list = list;
    this.worker = worker;
  }

  /** @param {string} path */
  #saved = (path) => caches.match(this.#scope + path, { cacheName: this.#cacheName });

  /** What works offline now, read from the storage itself, since a browser may empty that at any time. */
  async state() {
    const registration = await navigator.serviceWorker.getRegistration(this.#scope);
    const isServed = registration?.active?.scriptURL === this.#scope + this.worker;
    const list = isServed && (await (await this.#saved("?whole"))?.text());
    /** @type {SiteList | undefined} */
    const files = list && (await (await this.#saved(list))?.json());
    if (!files) return undefined;
    const missing = await this.#missing({ ...files.assets, ...files.python });
    if (missing.some(([path]) => path in files.assets)) return undefined;
    const hasPython = bytesOf(files.python) > 0 && !missing.length;
    return { isCurrent: list === this.list, hasPython, pythonBytes: bytesOf(files.python) };
  }

  /**
   * Goes on from wherever an earlier attempt stopped. `turn` is awaited before each download, with the share that is done.
   * @param {boolean} withPython @param {(done: number) => Promise<void>} turn
   */
  async save(withPython, turn) {
    const registration = await this.#register();
    const cache = await caches.open(this.#cacheName);
    const put = (/** @type {string} */ path, /** @type {Response} */ file) => cache.put(this.#scope + path, file);
    try {
      if (!(await this.#saved(this.list)))
        await put(this.list, await this.#download(this.list, (content) => textOf(content).trim().endsWith("}}")));
      /** @type {SiteList} */
      const files = await (await this.#saved(this.list))?.json();
      const wanted = { ...(withPython && files.python), ...files.assets };
      const missing = await this.#missing(wanted);
      const total = bytesOf(wanted);
      let left = bytesOf(Object.fromEntries(missing));
      for (const [path, { bytes, sha256: digest }] of missing) {
        await turn(1 - left / total);
        const isRight = (/** @type {ArrayBuffer} */ content) => hasDigest(content, digest);
        // The page or its Python may have fetched it already, but the browser may also have kept a wrong answer.
        const file = this.#download(path, isRight, "force-cache", bytes);
        const checked = await file.catch(() => this.#download(path, isRight, "reload", bytes));
        await put(path, path.endsWith("/interpreter.bin") ? asWebAssembly(checked) : checked);
        left -= bytes;
      }
      if ((await (await this.#saved("?whole"))?.text()) !== this.list) {
        // The pages come last, and from the host, so a tab that is still open on an old export cannot bring that back.
        // Hosts add to pages, so these are known by the list that they name, and not by a hash.
        const isOurs = (/** @type {ArrayBuffer} */ content) => textOf(content).includes(this.list);
        const isWhole = (/** @type {ArrayBuffer} */ content) => isOurs(content) && textOf(content).includes("</html>");
        for (const page of files.pages) {
          await turn(1);
          await put(`${page}?${this.list}`, await this.#download(page, isWhole));
        }
        await this.#download(this.worker, isOurs);
        await registration.update();
        await activated(registration);
        await put("?whole", new Response(this.list));
      }
    } catch (error) {
      if (/** @type {Error} */ (error).name !== "QuotaExceededError") throw error;
      this.tidy(); // the host's other pages share the space
      throw new Unsaved("The browser has no room for it.");
    }
    this.tidy();
  }

  /** Has the worker delete the files that the whole copy does not use. */
  async tidy() {
    (await navigator.serviceWorker.getRegistration(this.#scope))?.active?.postMessage("tidy");
  }

  /** A service worker takes over its whole folder, so this one gives way to any that the host has of its own. */
  async #register() {
    const registrations = await navigator.serviceWorker.getRegistrations();
    const covering = registrations.filter(({ scope }) => this.#scope.startsWith(scope));
    const isForeign = (/** @type {ServiceWorkerRegistration} */ { installing, waiting, active }) =>
      (installing ?? waiting ?? active)?.scriptURL.endsWith(`/${this.worker}`) === false;
    if (covering.some(isForeign)) {
      await covering.find((each) => each.scope === this.#scope && !isForeign(each))?.unregister();
      await caches.delete(this.#cacheName);
      throw new Unsaved("This host has a service worker of its own, which decides what works offline.");
    }
    const registration = await navigator.serviceWorker.register(this.worker);
    await activated(registration);
    return registration;
  }

  /** @param {SiteList["assets"]} files */
  async #missing(files) {
    const present = new Set((await (await caches.open(this.#cacheName)).keys()).map(({ url }) => url));
    return Object.entries(files).filter(([path]) => !present.has(new URL(this.#scope + path).href));
  }

  /** @param {string} path @param {(content: ArrayBuffer) => boolean | Promise<boolean>} isRight @param {RequestCache} cache */
  async #download(path, isRight, cache = "no-cache", bytes = 500_000) {
    const signal = AbortSignal.timeout(Math.round(1000 * (20 + bytes / SLOWEST)));
    const broken = () => Promise.reject(new Unsaved("The download broke off."));
    const response = await fetch(this.#scope + path, { cache, signal, priority: "low" }).catch(broken);
    const content = await response.arrayBuffer().catch(broken);
    if (!response.ok || !(await isRight(content)))
      throw new Unsaved(`The host’s ${path} is missing, or does not belong with this page. Reload the page later.`);
    // A new response, since a browser opens no page from one that was redirected. It keeps the host's security policy.
    const headers = new Headers(response.headers);
    for (const name of ["Vary", "Content-Encoding", "Content-Length"]) headers.delete(name);
    return new Response(content, { headers });
  }
}

/** Waits for the newest worker to take over. @param {ServiceWorkerRegistration} registration */
async function activated({ installing, waiting, active }) {
  const worker = installing ?? waiting ?? active;
  while (worker && !["activated", "redundant"].includes(worker.state))
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
}
