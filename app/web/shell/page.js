// The page around a view: its address, its buttons and what it tells those who wait for it.
import { one } from "../dom.js";
import { bindActions } from "./actions.js";
import { followAddress } from "./address.js";
import { bindNotices } from "./notices.js";
import { prepareForPrint } from "./share/picture.js";

const MIRRORED = ["ready", "busy", "theme", "embed", "present", "sweeping"].map((name) => `data-${name}`);

/** @param {View} view */
export function startPage(view) {
  const [{ host }, page] = [view.root, document.documentElement];
  function mirror() {
    for (const name of MIRRORED) {
      const value = host.getAttribute(name);
      if (value === null) page.removeAttribute(name);
      else if (value !== page.getAttribute(name)) page.setAttribute(name, value);
    }
    one(document, "header [data-action=sweep]").ariaPressed = String(host.hasAttribute("data-sweeping"));
  }
  new MutationObserver(mirror).observe(host, { attributeFilter: MIRRORED });
  bindNotices();
  followAddress(view);
  mirror();
  bindActions(view);
  prepareForPrint(view);
  return view;
}
