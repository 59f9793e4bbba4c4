// A view inside a lesson's frame takes its state from the lesson, and tells it what the student has made of it.
// A page that frames this one can already set its state by its address, so a message gives it no new power.
const HOSTS_KEYS = ["PageDown", "PageUp", "t", "f", "q", "?"]; // while presenting, these are about the whole page

/** Returns the function to call after each drawing. */
export function answerHost({ address, store, canvas, view }) {
  let request = null;
  const tell = (news) => parent !== window && parent.postMessage({ explorer: news }, "*");
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || !data?.lesson) return;
    const { link, pageLink, ...rest } = data.lesson;
    request = { ...request, ...rest };
    if (link !== undefined) address.open(link, true);
    if (pageLink) address.dress(pageLink);
    canvas.request(["host"]);
  });
  const forward = (event) => {
    if (!request || !store.values.present || !HOSTS_KEYS.includes(event.key)) return;
    if (event.ctrlKey || event.metaKey || event.target.matches("[type=text]")) return;
    event.preventDefault();
    event.stopPropagation();
    tell({ key: event.key });
  };
  addEventListener("keydown", forward, { capture: true });

  return () => {
    if (!request) return tell({ waiting: true });
    const readings = request.names.map((name) => [
      name,
      Object.hasOwn(store.values, name) ? store.values[name] : view.fact(name),
    ]);
    tell({
      ticket: request.ticket,
      readings: Object.fromEntries(readings),
      height: document.querySelector(".page").offsetHeight,
    });
  };
}
