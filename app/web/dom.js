/** The element that the markup is known to have. @type {(root: ParentNode, selector: string) => HTMLInputElement} */
export const one = (root, selector) => /** @type {HTMLInputElement} */ (root.querySelector(selector));

/** @type {(root: ParentNode, selector: string) => HTMLInputElement[]} */
export const all = (root, selector) => /** @type {HTMLInputElement[]} */ ([...root.querySelectorAll(selector)]);

/** Where an event began, inside any shadow root. @param {Event} event */
export const targetOf = (event) => /** @type {HTMLElement} */ (event.composedPath()[0]);

/** @type {(tag: string, properties?: Values, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {(tag: string, attributes: Values, ...children: (Node | string)[]) => SVGElement} */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @type {(target: Element | null, text: string) => void} */
export function setText(target, text) {
  if (!target || target.textContent === text) return;
  const only = target.firstChild;
  // Changing a text node, unlike replacing it, makes the browser match no selector again.
  if (text && only instanceof Text && !only.nextSibling) only.data = text;
  else target.textContent = text;
}

/** Writes only those that differ, since the browser does work for each write. @type {(target: Element, attributes: Values) => void} */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes))
    if (target.getAttribute(name) !== String(value)) target.setAttribute(name, value);
}

/** As `setText`, for text that wraps. A browser would break a number such as 1.6e-19 at its hyphen. @type {(target: Element | null, text: string) => void} */
export function setSentence(target, text) {
  const pieces = text.split(/(\S*\de-\d+)/);
  if (pieces.length === 1 || target?.textContent === text) return setText(target, text);
  target?.replaceChildren(
    ...pieces.map((piece, i) => (i % 2 ? element("span", { className: "unbroken" }, piece) : piece)),
  );
}

/** Hands it to the browser as a download. @param {Blob} file @param {string} download its name */
export function saveFile(file, download) {
  const href = URL.createObjectURL(file);
  element("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
