import { targetOf } from "../dom.js";

export const TAP = 6; // pixels that a finger may move and still be tapping

/**
 * Calls `move(px, py, event)` as a pointer drags over an element, in the element's own unscaled pixels.
 * `grab(px, py, event)` is asked first and returns that function, or nothing to let the pointer pass.
 * A finger acts only once it has tapped or moved sideways, so that scrolling the page changes nothing.
 * @typedef {(px: number, py: number, event: PointerEvent) => unknown} Move
 * @param {HTMLElement} element
 * @param {(px: number, py: number, down: PointerEvent) => Move | undefined} grab
 */
export function onDrag(element, grab) {
  element.addEventListener("pointerdown", (down) => {
    if (!down.isPrimary || down.button !== 0) return;
    /** @type {(event: PointerEvent) => Parameters<Move>} */
    const at = (event) => {
      const box = element.getBoundingClientRect();
      const scale = element.offsetWidth / box.width;
      return [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale, event];
    };
    const move = grab(...at(down));
    if (!move) return;
    down.preventDefault();
    element.setPointerCapture(down.pointerId);
    const drag = new AbortController();
    element.dispatchEvent(new Event("grab", { bubbles: true }));
    drag.signal.addEventListener("abort", () => element.dispatchEvent(new Event("release", { bubbles: true })));
    /** @type {(type: "pointermove" | "pointerup" | "pointercancel", handle: (event: PointerEvent) => void) => void} */
    const on = (type, handle) =>
      element.addEventListener(type, (event) => event.pointerId === down.pointerId && handle(event), {
        signal: drag.signal,
      });
    let active = down.pointerType !== "touch" || getComputedStyle(targetOf(down)).touchAction === "none";
    on("pointermove", (event) => {
      active ||= Math.abs(event.clientX - down.clientX) > Math.max(TAP, Math.abs(event.clientY - down.clientY));
      if (active) move(...at(event));
    });
    on("pointerup", (event) => {
      if (active || Math.abs(event.clientY - down.clientY) <= TAP) move(...at(event));
      drag.abort();
    });
    on("pointercancel", () => drag.abort());
    if (active) move(...at(down));
  });
}
