// A view in a Panel app or a notebook. components/host.py has the other half of each message.
import { onConnectionLost } from "../plots/bokeh.js";
import { same } from "../store.js";
import { mount } from "../view.js";

const THROTTLE = 50; // milliseconds between messages to Python, for which nothing ever waits
const GONE = "The server has gone away, so nothing new can be computed. Reload the page once it is back.";

/** @type {(host: HTMLElement, panel: any) => View} */
export function start(host, panel) {
  /** @type {((message: Values) => void)[]} */
  const listeners = [];
  const tell = (/** @type {Values} */ message) => listeners.forEach((receive) => receive(message));
  let isGone = false;
  /** @param {Values} message */
  const send = (message) => (!isGone ? panel.send_msg(message) : message.id && tell({ id: message.id, error: GONE }));
  const model = { slug: panel.slug, opening: JSON.parse(panel.opening), hasPython: true, send };
  const view = mount(host, { ...model, listen: (receive) => listeners.push(receive) });
  onConnectionLost(panel, () => {
    isGone = true;
    tell({ error: GONE });
  });

  const { store } = view;
  let [inPython, revision, timer] = [store.values, 0, 0];
  function report() {
    const changes = Object.entries(store.values).filter(([key, value]) => !same(value, inPython[key]));
    [inPython, timer] = [store.values, 0];
    if (changes.length) send({ changes: Object.fromEntries(changes), revision });
  }
  store.subscribe(() => (timer ||= setTimeout(report, THROTTLE)));
  panel.on("msg:custom", (/** @type {Values} */ message) => {
    if (!message.changes) return tell(message);
    const changes = JSON.parse(message.changes);
    [inPython, revision] = [{ ...inPython, ...changes }, message.revision];
    store.take(changes);
  });
  send({ hello: inPython });
  return view;
}
