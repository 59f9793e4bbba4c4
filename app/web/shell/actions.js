// The page's buttons, and the keys that press them while presenting.
import { all, one, targetOf } from "../dom.js";
import { shareMenu } from "./share/menu.js";

/** @type {Record<string, string>} */
const KEYS = { s: "sweep", n: "nextPreset", r: "reset", t: "theme", f: "fullScreen", q: "qr", "?": "help" };

/** @param {boolean} on */
function fullScreen(on) {
  // Refused in an iframe that does not allow it, where large type is still worth having.
  if (on) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

/** @param {View} view */
export function bindActions(view) {
  const [{ store }, share, links] = [view, shareMenu(view), all(document, "nav a")];
  const figure = () => view.drawing?.guest?.() ?? view;
  /** @type {Record<string, () => unknown>} */
  const actions = {
    present() {
      store.set({ present: !store.values.present });
      fullScreen(store.values.present);
      figure().sweep.stop();
    },
    nextPreset() {
      const shown = all(figure().root, "[data-preset]").filter((button) => button.offsetParent);
      shown[(shown.findIndex((button) => button.ariaPressed === "true") + 1) % shown.length]?.click();
    },
    reset: () => view.reset(),
    theme: () => store.set({ theme: store.values.theme === "dark" ? "light" : "dark" }),
    fullScreen: () => fullScreen(!document.fullscreenElement),
    sweep: () => figure().sweep.toggle(),
    share: () => share(false),
    qr: () => share(true),
    help: () => one(document, "#help").closest("dialog")?.showModal(),
  };
  for (const button of all(document, "header [data-action]")) button.onclick = actions[button.dataset.action ?? ""];

  document.addEventListener("keydown", (event) => {
    const { present, embed } = store.values;
    if (targetOf(event).closest("dialog")) return;
    view.onKey(event);
    if (!present || event.altKey || event.ctrlKey || event.metaKey || targetOf(event).closest("[type=text]")) return;
    const act = event.key === "Escape" && !embed ? actions.present : actions[KEYS[event.key.toLowerCase()]];
    if (!act) return embed || links[+event.key - 1]?.click();
    event.preventDefault();
    act();
  });

  function show() {
    const { theme, present } = store.values;
    one(document, "[data-action=theme]").ariaPressed = String(theme === "dark");
    one(document, "[data-action=present]").ariaPressed = String(present);
    const kept = [theme === "dark" && "theme=dark", present && "present=1"].filter(Boolean).join("&");
    for (const link of links)
      link.setAttribute("href", link.getAttribute("href")?.split("#")[0] + (kept && `#${kept}`));
  }
  store.subscribe((keys) => keys.some((key) => store.fields[key].page) && show());
  show();
}
