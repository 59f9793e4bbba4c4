// The figure as one SVG, for downloads and for print.
import { all, element, svgElement } from "../../dom.js";
import { FONTS } from "../../generated/constants.js";
import { dress } from "../../parts.js";

const PNG_SCALE = 3;

/** The figure as it is drawn now. @param {View} view */
function figureSvg({ painter }) {
  const figure = painter.element;
  const origin = figure.getBoundingClientRect();
  const scale = figure.offsetWidth / origin.width;
  const plots = painter.shownPlots.map(({ offset, surface }) =>
    svgElement("g", { transform: `translate(${offset})` }, ...(surface?.asSvg() ?? [])),
  );
  const probes = all(figure, ".probe").flatMap((probe) => {
    const box = probe.getBoundingClientRect();
    const [x, y, width, height] = [box.x - origin.x, box.y - origin.y, box.width, box.height].map((px) => px * scale);
    const type = { "font-size": painter.rem, "font-family": "Explorer Text, sans-serif", "text-anchor": "middle" };
    const middle = { x: x + width / 2, y: y + height / 2 + 0.35 * painter.rem, fill: painter.colour("paper") };
    const pill = svgElement("rect", { x, y, width, height, rx: height / 2, fill: painter.colour("ink") });
    return width ? [pill, svgElement("text", { ...middle, ...type }, probe.textContent ?? "")] : [];
  });
  const [width, height] = [figure.offsetWidth, figure.offsetHeight];
  const title = svgElement("title", {}, painter.shownPlots.map(({ slot }) => slot.ariaLabel).join(" "));
  const paper = svgElement("rect", { width, height, fill: painter.colour("paper") });
  const size = { width, height, viewBox: `0 0 ${width} ${height}`, role: "img" };
  return svgElement("svg", size, title, paper, ...plots, ...probes);
}

/** The figure drawn at the size of a slide, with its font inside it. @param {View} view */
export async function slideSvg(view) {
  const { painter } = view;
  painter.element.toggleAttribute("data-slide", true);
  try {
    await painter.request(["layout"]);
    const svg = figureSvg(view);
    const font = `@font-face { font-family: "Explorer Text"; font-weight: 400 700; src: ${FONTS["Explorer Text"]} }`;
    svg.prepend(svgElement("style", {}, font));
    return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  } finally {
    painter.element.removeAttribute("data-slide");
    await painter.request(["layout"]);
  }
}

/** @type {(view: View) => Promise<Blob>} */
export async function slidePng(view) {
  const image = new Image();
  // Not a blob's address, which would taint the canvas on a page opened from a file.
  image.src = `data:image/svg+xml,${encodeURIComponent(await (await slideSvg(view)).text())}`;
  await image.decode();
  const sheet = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  sheet.getContext("2d")?.drawImage(image, 0, 0, sheet.width, sheet.height);
  return sheet.convertToBlob();
}

/** Paper is light, and as wide as it is: it gets the figure as vectors that scale. @param {View} view */
export function prepareForPrint(view) {
  const [{ root, store, painter }, printed] = [view, element("div", { className: "printed" })];
  painter.element.after(printed);
  // Two listeners, because Bokeh takes in the new colours in microtasks that run between them.
  addEventListener("beforeprint", () => {
    dress(root, { ...store.values, theme: "light" });
    painter.drawNow("layout");
  });
  addEventListener("beforeprint", () => {
    painter.paintNow();
    printed.replaceChildren(figureSvg(view));
  });
  addEventListener("afterprint", () => {
    dress(root, store.values);
    printed.replaceChildren();
    painter.request(["layout"]);
  });
}
