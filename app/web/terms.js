// Finds the terms of components/glossary.py in a view's text, and shows their meanings on hover, focus or tap.
import { all, element, one, targetOf } from "./dom.js";
import { GLOSSARY } from "./generated/constants.js";

const TEXTS =
  ".question p, .hint p, .method p, .aside, .presets p, .properties, .purpose, .prose, label, h2, thead th, td";
const PARTS = ".heading, .options, .hint, .controls, .readings, .lesson, .reading-page"; // each takes one Tab stop
const LEFT_ALONE = ".term, .tabs, .unit-name, button, a, code, math, [data-number], [data-no-terms]";
const MARGIN = 8; // pixels
const MEANINGS = new Map(GLOSSARY.flatMap(({ forms, meaning }) => forms.map((form) => [form, meaning])));
// Words with other senses, which are marked only where they are the whole text.
const LABELS = new Map(GLOSSARY.flatMap(({ labels, meaning }) => labels.map((label) => [label, meaning])));
const FORMS = [...MEANINGS.keys()].sort((a, b) => b.length - a.length).map((form) => form.replace(/[()]/g, "\\$&"));
const PATTERN = new RegExp(`(?<![\\p{L}(|-])(${FORMS.join("|")})(?![\\p{L}²-])`, "u");

/** Marks the first use of each term, and tells whether there was a new one. @param {Element} text */
function mark(text) {
  const whole = text.textContent?.trim() ?? "";
  if (/^[−\d.]*$/.test(whole)) return false; // as most of what a drag changes is
  if (!LABELS.has(whole) && !PATTERN.test(whole)) return false;
  const seen = new Set(all(text, ".term").map((term) => term.dataset.meaning));
  const known = seen.size;
  const control = text.querySelector("input");
  /** @param {string} words */
  function term(words) {
    const meaning = MEANINGS.get(words) ?? (words.trim() === whole ? LABELS.get(whole) : undefined);
    if (!meaning || seen.has(meaning)) return words;
    seen.add(meaning);
    // In a switch or a choice the word is part of the control, which takes the focus for it.
    const made = element("span", { className: "term", ...(control ? {} : { role: "term", tabIndex: -1 }) }, words);
    made.dataset.meaning = meaning;
    (control ?? made).setAttribute("aria-description", meaning);
    return made;
  }
  for (const parent of [text, ...all(text, "*")].filter((each) => !each.closest(LEFT_ALONE)))
    for (const node of [...parent.childNodes].filter((each) => each instanceof Text)) {
      const pieces = (LABELS.has(whole) ? [node.data] : node.data.split(PATTERN)).filter(Boolean).map(term);
      if (pieces.some((piece) => typeof piece !== "string")) node.replaceWith(element("span", {}, ...pieces));
    }
  return seen.size > known;
}

/** Returns a function that shows a term's meaning beside it, or with no term hides it. @param {ShadowRoot} root */
function bubbleIn(root) {
  const bubble = one(root, ".panel").appendChild(element("div", { className: "meaning", popover: "manual" }));
  bubble.ariaHidden = "true"; // each term has it as its description
  let shown = new AbortController();

  /** @param {HTMLElement} term */
  function place(term) {
    const { left, top, bottom } = term.getBoundingClientRect();
    const { width, height } = bubble.getBoundingClientRect();
    const x = Math.min(left, innerWidth - width - MARGIN);
    const y = bottom + height + 2 * MARGIN < innerHeight ? bottom + MARGIN : top - height - MARGIN;
    bubble.style.translate = `${Math.max(x, MARGIN)}px ${Math.max(y, 0)}px`;
  }

  /** @param {HTMLElement | null} [term] */
  return function show(term, byKeys = false) {
    shown.abort();
    if (bubble.matches(":popover-open")) bubble.hidePopover();
    if (!term) return;
    const keys = byKeys && term.role ? [element("small", {}, "← → for other terms")] : [];
    bubble.replaceChildren(term.dataset.meaning ?? "", ...keys);
    bubble.showPopover();
    place(term);
    shown = new AbortController();
    const options = { capture: true, signal: shown.signal };
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => show(), options);
    for (const scroller of [window, root]) scroller.addEventListener("scroll", () => place(term), options);
  };
}

/** @param {ShadowRoot} root */
export function explainTerms(root) {
  const show = bubbleIn(root);
  const withoutPython = root.host.hasAttribute("data-no-python") ? ", [data-needs-python]" : "";
  const unseen = `[hidden], [data-left-out], details:not([open])${withoutPython}`;

  /** @param {Element} part */
  function placeTabStop(part) {
    const first = all(part, "[role=term]").find((term) => !term.closest(unseen));
    for (const term of all(part, "[role=term][tabindex='0']")) if (term !== first) term.tabIndex = -1;
    if (first?.tabIndex) first.tabIndex = 0;
  }
  const observer = new MutationObserver((records) => {
    const changed = records.filter(({ type }) => type !== "attributes").map(({ target }) => target);
    const texts = [...new Set(changed)].flatMap((node) =>
      node instanceof Element ? (node.closest(TEXTS) ?? all(node, TEXTS)) : (node.parentElement?.closest(TEXTS) ?? []),
    );
    const marked = texts.filter(mark).flatMap((text) => text.closest(PARTS) ?? []);
    new Set(changed.length < records.length ? all(root, PARTS) : marked).forEach(placeTabStop);
    observer.takeRecords();
  });
  all(root, TEXTS).forEach(mark);
  all(root, PARTS).forEach(placeTabStop);
  const attributeFilter = ["hidden", "data-left-out", "open"];
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributeFilter });

  /** The term under an event, or that of the switch or choice under it. @param {Event} event */
  function termAt(event) {
    const target = targetOf(event);
    const label = target.matches("input") && target.closest("label");
    const term = label ? one(label, ".term") : target.closest(".term");
    return term instanceof HTMLElement && root.contains(term) ? term : null;
  }
  /** @type {(type: string, listener: (event: PointerEvent & KeyboardEvent) => unknown) => void} */
  const on = (type, listener) => root.addEventListener(type, /** @type {any} */ (listener), true);
  let isTouch = false;
  on("pointerover", (event) => (isTouch = event.pointerType === "touch") || event.buttons || show(termAt(event)));
  on("pointerout", () => isTouch || show());
  on("focusin", (event) => targetOf(event).matches(":focus-visible") && show(termAt(event), true));
  on("focusout", () => show());
  on("click", (event) => {
    const term = termAt(event);
    if (term?.role) event.preventDefault(); // or a label would pass the click on to its box
    if (term?.role || isTouch) show(term);
  });
  on("keydown", (event) => {
    const term = targetOf(event);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || !root.contains(term) || !term.matches("[role=term]") || !term.matches(":focus-visible")) return;
    const terms = all(root, "[role=term]").filter((each) => !each.closest(unseen) && each.offsetParent);
    terms.at((terms.findIndex((each) => each === term) + step) % terms.length)?.focus();
    event.preventDefault();
  });
  // While presenting, a click must not take the focus, or the arrow keys would stop moving the probe.
  on("mousedown", (event) => termAt(event)?.role && root.host.hasAttribute("data-present") && event.preventDefault());
}
