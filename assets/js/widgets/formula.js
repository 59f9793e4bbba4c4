// The formula box. Python compiles what is typed; the state only ever takes a formula that did compile.
import { addNotice } from "explorer/frame/notices.js";
import { short } from "explorer/frame/numbers.js";
import { quote } from "explorer/frame/reading.js";
import { element, setText } from "explorer/frame/table.js";
import { extent } from "explorer/plots/lanes.js";
import { typedUnit } from "explorer/runs/formula.js";
import { slider } from "explorer/widgets/slider.js";

const PAUSE = 450; // milliseconds without a key before the text is tried
const CANNOT = "This page cannot draw new formulas, so the link’s formula is left out.";

function mathElement([tag, ...children]) {
  const made = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  made.append(...children.map((child) => (Array.isArray(child) ? mathElement(child) : child)));
  // A stretchy bracket is also a wide one, so it stretches only around something tall.
  if (!made.querySelector("mfrac, mtable"))
    for (const sign of made.querySelectorAll(":scope > mo")) sign.setAttribute("stretchy", false);
  return made;
}

function limitsOf(unit) {
  const { gaps, searched } = unit;
  const reach = Math.min(-searched[0], searched[1]);
  const holes = unit.joins.filter((z) => !Number.isFinite(unit.value(z)) && !gaps.flat().includes(z));
  const places = [...gaps.map(([start, stop]) => extent({ start, stop })), ...holes.map((z) => `z = ${short(z)}`)];
  const listed =
    places.length > 3 ? `${places.slice(0, 2).join(", ")} and ${places.length - 2} more places` : places.join(" and ");
  return [
    listed && `Undefined for ${listed}, where the curve has a gap.`,
    reach < Infinity ? `It keeps turning, so it is searched only within ±${short(reach, 3)}.` : "",
    unit.isKnownEverywhere ? "" : "What is not known for every z is left unsaid.",
    "Kinks and flat regions are found by search, which can miss very fine ones.",
  ]
    .join(" ")
    .trim();
}

export function formula(root, { store, runs, current, choose }) {
  const box = root.querySelector("[type=text]");
  const toggle = root.querySelector("[role=switch]");
  const mistake = root.querySelector("#formula-mistake");
  const card = root.querySelector(".formula-card");
  let [timer, shown, sliders] = [null, null, {}];
  /** @type {Record<string, number>} */
  const parked = Object.create(null);
  // Without Python there is nothing to type into, and only a formula that the page carries to show.
  if (!runs.isLive) {
    box.hidden = true;
    box.value = runs.carried("formula")[0]?.formula ?? "";
    root.querySelector("label").htmlFor = toggle.id = "formula-switch";
    root.toggleAttribute("data-absent", !box.value);
  }

  function complain(text, { cause, start = 0, stop = 0 } = {}) {
    const letters = [...text];
    const place = [
      letters.slice(0, start).join(""),
      element("mark", {}, letters.slice(start, stop).join("") || " "),
      letters.slice(stop).join(""),
    ];
    mistake.replaceChildren(...(cause ? [...(start + stop ? [element("code", {}, ...place)] : []), cause] : []));
    box.ariaInvalid = Boolean(cause);
  }

  async function compile(text) {
    const { steps, error, stopped } = await runs.ask("formula", { formula: text }).ended;
    return stopped ? null : (steps[0] ?? { mistake: { cause: error } });
  }

  async function submit() {
    clearTimeout(timer);
    const text = box.value.trim();
    const result = text ? await compile(text) : { symbols: {} };
    if (!result || text !== box.value.trim()) return;
    complain(text, result.mistake);
    if (result.mistake) return;
    store.set({ formula: text, "formula.parameters": carriedOver(result) });
  }

  /** A parameter keeps its value while it is out of the formula, and hands it on if it is only renamed. */
  function carriedOver({ symbols, defaults = {} }) {
    const given = store.values["formula.parameters"];
    const [before, after] = [Object.keys(shown?.symbols ?? {}), Object.keys(symbols)];
    const gone = before.filter((name) => !after.includes(name));
    const come = after.filter((name) => !before.includes(name));
    for (const name of before) delete parked[name];
    Object.assign(parked, given);
    const isRenamed = gone.length === 1 && come.length === 1 && shown.defaults[gone[0]] === defaults[come[0]];
    if (isRenamed && Object.hasOwn(given, gone[0])) parked[come[0]] = given[gone[0]];
    return Object.fromEntries(after.filter((name) => name in parked).map((name) => [name, parked[name]]));
  }

  function sliderFor(name, symbol) {
    const row = root.querySelector("template").content.firstElementChild.cloneNode(true);
    for (const part of row.querySelectorAll("[id], [for], [aria-describedby]"))
      for (const attribute of ["id", "for", "aria-describedby"]) part.removeAttribute(attribute);
    setText(row.querySelector("label"), symbol);
    row.querySelector("[type=range]").ariaLabel = `Formula ${symbol}`;
    row.querySelector(".number").ariaLabel = `Formula ${symbol}, typed`;
    const choose = (value) =>
      store.set({ "formula.parameters": { ...store.values["formula.parameters"], [name]: value } });
    return {
      row,
      show: slider(row, { field: store.fields["formula.parameters"], current: () => shown.parameters[name], choose }),
    };
  }

  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(submit, PAUSE);
  });
  box.addEventListener("keydown", (event) => event.key === "Enter" && submit());
  toggle.addEventListener("change", () => (toggle.checked ? submit() : choose("")));

  runs.beforeDraw(() => {
    const unit = typedUnit(runs);
    if (unit === shown) return;
    card.hidden = !unit;
    if (unit && unit.text !== shown?.text) {
      card
        .querySelector("math")
        .replaceChildren(
          mathElement(["mrow", ["mi", "g"], ["mrow", ["mo", "("], ["mi", "z"], ["mo", ")"]], ["mo", "="], unit.mathml]),
        );
      sliders = Object.fromEntries(
        Object.entries(unit.symbols).map(([name, symbol]) => [name, sliderFor(name, symbol)]),
      );
      card.querySelector(".formula-sliders").replaceChildren(...Object.values(sliders).map(({ row }) => row));
    }
    shown = unit;
    if (!unit) return;
    for (const [name, value] of Object.entries(unit.parameters)) sliders[name].show(value);
    setText(card.querySelector(".method"), limitsOf(unit));
  });

  // Switched off, the text stays in the box to be switched on again.
  return async (text) => {
    if (runs.isLive && text && text !== box.value.trim()) box.value = text;
    toggle.checked = Boolean(text) && (runs.isLive || text === box.value);
    toggle.parentElement.hidden = !box.value;
    if (!text) return complain("");
    if (!toggle.checked) {
      await null; // until the link has been read, and its other notices are up
      choose("");
      return addNotice(CANNOT);
    }
    root.closest("details")?.setAttribute("open", "");
    const result = await compile(text);
    if (!result || text !== current()) return;
    complain(text, result.mistake);
    if (result.mistake) return addNotice(`The link’s formula is not drawn. ${result.mistake.cause}`);
    const unknown = Object.keys(store.values["formula.parameters"]).filter(
      (name) => !Object.hasOwn(result.symbols, name),
    );
    for (const name of unknown) addNotice(`Left out of the link: the formula has no parameter ${quote(name)}.`);
  };
}
