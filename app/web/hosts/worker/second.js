/** @typedef {{id?: number, results: string[], isAwaited?: boolean, hasFailed?: boolean}} Half */

/** Another copy of the worker, which trains half of a comparison. If it fails, the first does all the work. */
export class SecondWorker {
  isReady = false;
  #worker = new Worker(location.href, { type: "module" });
  /** @type {Half} Its part of the last request. */
  #half = { results: [] };
  /** @type {(value?: unknown) => void} */
  #wake = () => {};

  /** @param {Values} runtime @param {Values} request to rehearse */
  constructor(runtime, request) {
    this.started = new Promise((resolve) => {
      const receive = (/** @type {Values} */ { id, result, error, isIdle, broken, isBlocked }) => {
        const hasEnded = broken || isBlocked;
        if (hasEnded) this.#worker.terminate();
        if (hasEnded || isIdle) resolve((this.isReady = !hasEnded));
        if (result && id === this.#half.id) this.#half.results.push(result);
        if (hasEnded || (error && id === this.#half.id)) this.#half.hasFailed = true;
        this.#wake();
      };
      this.#worker.onmessage = ({ data }) => receive(data);
      this.#worker.onerror = (event) => {
        event.preventDefault(); // or the page would end the first worker too
        receive({ broken: true });
      };
    });
    // Its files have just been downloaded, and it needs no rows.
    this.#worker.postMessage({ runtime: { ...runtime, rows: { keys: [] } }, cache: "force-cache", isSecond: true });
    this.#worker.postMessage({ ahead: request });
  }

  /** Stops its half of this run, which the page has stopped or replaced. @param {string} run */
  stop(run) {
    this.#worker.postMessage({ run });
    this.#half.isAwaited = false;
    this.#wake();
  }

  /** `start` and `take` are for Python's `SecondWorker`, in computing/worker.py. @param {Values} request */
  halfOf(request) {
    /** @type {Half} */
    const half = (this.#half = { id: request.id, results: [] });
    return {
      start: (/** @type {string} */ keys) => this.#worker.postMessage({ ...request, keys }),
      take: () => {
        half.isAwaited = !half.results.length;
        return half.results.shift();
      },
      /** Waits while Python has nothing to do without the next result. Gives false if that will never come. */
      goesOn: async () => {
        while (half.isAwaited && !half.results.length && !half.hasFailed)
          await new Promise((wake) => (this.#wake = wake));
        return !half.hasFailed;
      },
    };
  }
}
