import { all, one, svgElement } from "../../dom.js";
import { addressOf } from "../address.js";
import { offerDownloads } from "./downloads.js";
import { offerEmbedding } from "./embed.js";
import { qrCode } from "./qr.js";
import { pythonSnippet } from "./texts.js";

const QUIET_ZONE = 4; // blank modules that a scanner needs around the code
const byId = (/** @type {string} */ id) => one(document, `#${id}`);
const say = (/** @type {string} */ text) => (byId("share-status").textContent = text);

/** With the QR code filling the screen or not. @type {(view: View, largeCode: boolean) => void} */
export function openShare(view, largeCode) {
  const [dialog, qr] = [/** @type {HTMLDialogElement} */ (document.getElementById("share")), byId("qr")];
  for (const button of all(dialog, "[data-copy]")) button.onclick = () => copy(byId(button.value));
  const embedding = /** @type {HTMLDetailsElement} */ (document.getElementById("embedding"));
  embedding.ontoggle = () => embedding.open && offerEmbedding(view);
  qr.onclick = () => (qr.ariaPressed = String(qr.ariaPressed !== "true"));
  dialog.onclick = ({ target, clientX: x, clientY: y }) => {
    const box = dialog.getBoundingClientRect();
    if (target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom)) dialog.close();
  };

  (view.drawing?.guest?.() ?? view).sweep.stop(); // or the link and the downloads would each catch another moment
  offerDownloads(view, dialog, say);
  // Students who follow a lecturer's link want the figure, not the projector's type.
  const link = (byId("share-link").value = addressOf(view, { ...view.store.values, present: false }));
  byId("share-python").value = pythonSnippet(view);
  byId("share-python").parentElement?.toggleAttribute("hidden", !byId("share-python").value);
  embedding.open = false;
  qr.replaceChildren(qrPicture(link));
  qr.ariaPressed = String(largeCode);
  const isLocal = !location.protocol.startsWith("http") || /^(localhost|127\.0\.0\.1|\[::1])$/.test(location.hostname);
  byId("share-reach").textContent = isLocal
    ? "This link opens on this machine only. For a class, publish an export, or serve with --share."
    : "Press the code to fill the screen.";
  say("");
  dialog.showModal();
  if (largeCode) qr.focus();
}

/** @param {string} text */
function qrPicture(text) {
  const rows = qrCode(text);
  if (!rows) return "The link is too long for a QR code.";
  const d = rows.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const side = rows.length + 2 * QUIET_ZONE;
  const look = { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`, "shape-rendering": "crispEdges" };
  return svgElement("svg", { ...look, "aria-hidden": true }, svgElement("path", { d, fill: "#000" }));
}

/** @param {HTMLInputElement} box */
async function copy(box) {
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    say("Copied.");
  } catch {
    const byHand = "This page may not use the clipboard. The text is selected: press Ctrl+C or ⌘C.";
    say(document.execCommand("copy") ? "Copied." : byHand);
  }
}
