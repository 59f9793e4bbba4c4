// The ways a request reaches Python. Each is given `receive`, and returns `send`: see app/runs/live.py for the messages.
import { settings } from "explorer/frame/settings.js";

const GONE = "The server has gone away, so nothing new can be computed. Reload the page once it is back.";
const UNLOADED = "The page could not load its Python. Check your connection, then press Run again.";

function server(receive) {
  const model = document.querySelector("#connection > * > *").connection;
  let gone = false;
  model.on("msg:custom", receive);
  Bokeh.documents[0].on_event("connection_lost", () => {
    gone = true;
    receive({ error: GONE });
  });
  return (message) => (gone ? receive({ id: message.id, error: GONE }) : model.send_msg(message));
}

function worker(receive) {
  let python = null;
  function fail(error) {
    python?.terminate();
    python = null;
    receive({ error, retry: true });
  }
  return (message) => {
    if (!python && !message.settings) return;
    if (!python) {
      python = new Worker(settings.runtime.worker, { type: "module" });
      python.addEventListener("message", ({ data }) =>
        data.broken ? fail(`${UNLOADED} (${data.broken})`) : receive(data),
      );
      python.addEventListener("error", () => fail(UNLOADED));
      python.postMessage({ runtime: settings.runtime });
    }
    python.postMessage(message);
  };
}

// A browser starts no worker for a double-clicked file or a sandboxed frame.
const hasPython = settings.runtime && origin !== "null" && location.protocol !== "file:";

/** Nothing, for a page that has only the runs that it carries. */
export const transport = document.getElementById("connection") ? server : hasPython ? worker : null;
