// The tables and the card beside the figure.
import { percent, reading, short } from "explorer/frame/numbers.js";
import { layOutTable, setText, showTable, unitName } from "explorer/frame/table.js";
import { KINDS } from "explorer/plots/lanes.js";
import { dashOf } from "explorer/plots/paths.js";

const SATURATION = {
  both: "saturates on both sides",
  left: "saturates on the left",
  right: "saturates on the right",
  neither: "never saturates",
};

// A typed formula may also end, or run off to infinity.
const breakWord = (unit, z) => ([unit.value(z), ...unit.limits(z)].every(Number.isFinite) ? "jump" : "break");

function stateAt({ unit, regions }, z, threshold) {
  if (!Number.isFinite(unit.value(z))) return "undefined";
  if (unit.kinks.includes(z)) return unit.jumps.includes(z) ? breakWord(unit, z) : "kink";
  if (Math.abs(unit.slope(z)) >= threshold) return "active";
  const distance = ({ start, stop }) => Math.max(start - z, z - stop, 0);
  const [nearest] = [...regions].sort((a, b) => distance(a) - distance(b));
  return KINDS[nearest?.kind ?? "weak"].word;
}

export function cellText(unit, quantity, z) {
  if (!Number.isFinite(unit.value(z))) return "–";
  if (quantity !== "value" && unit.breaksAt(quantity, z)) {
    return unit
      .sides(quantity, z)
      .map((y) => short(Math.abs(y) < 1e-300 ? 0 : y, 3))
      .join(" | ");
  }
  // In an endless tail the slope only tends to 0, so a 0 there is a number too small for a float.
  const inTail = unit.pieces.some(
    (p) => p.start < z && z < p.stop && p.stop - p.start === Infinity && p.startSlope !== p.stopSlope,
  );
  const y = unit[quantity](z);
  return inTail && Math.abs(unit.slope(z)) < 1e-300 && Math.abs(z) > 1e-9 && Math.abs(y) < 1e-300 ? "≈ 0" : reading(y);
}

function propertyLine({ unit, properties }) {
  const interval = ({ low, high, includesLow, includesHigh }) =>
    low === high
      ? `{${short(low)}}`
      : `${includesLow ? "[" : "("}${short(low)}, ${short(high)}${includesHigh ? "]" : ")"}`;
  const tails = [
    unit.pieces[0]?.startSlope === 0 && unit.pieces[0],
    unit.pieces.at(-1)?.stopSlope === 0 && unit.pieces.at(-1),
  ].filter(Boolean);
  const isHard = tails.length > 0 && tails.every((piece) => piece.isConstant);
  const count = `${unit.kinks.length}${unit.isKnownEverywhere ? "" : " or more"} points`;
  const places = unit.kinks.length > 2 ? count : unit.kinks.map((z) => short(z)).join(" and ");
  const { range, monotonic, zeroCentred, smooth, saturates } = properties;
  const breaks = `${unit.jumps.length ? breakWord(unit, unit.jumps[0]) : "kink"}${unit.kinks.length > 1 ? "s" : ""}`;
  // What is not known on the whole line is null, and is left unsaid.
  return [
    range && `Range ${range.length > 3 ? `in ${range.length} parts` : range.map(interval).join(" or ")}`,
    monotonic !== null && (monotonic ? "monotonic" : "not monotonic"),
    zeroCentred ? "zero-centred" : "not zero-centred",
    smooth !== null && (smooth ? "smooth" : `${breaks} at ${places}`),
    saturates && SATURATION[saturates].replace("saturates", isHard ? "saturates hard" : "saturates"),
  ]
    .filter(Boolean)
    .map((words) => words.replaceAll(" ", "\u00a0"))
    .join(" · ");
}

const parameterWords = ({ parameters, symbols }) =>
  Object.entries(parameters)
    .map(([name, value]) => `${symbols[name]} = ${short(value, 6)}`)
    .join(", ");

export class Readings {
  #layout = null;

  constructor(store) {
    this.store = store;
  }

  /** Everything that does not follow the probe. */
  show({ values, curves, units, focus }) {
    this.#layOut(units);
    curves.forEach((curve, i) => {
      if (!curve.unit.text) this.names[i].ariaPressed = curve === focus;
      if (curve.unit.text) setText(document.querySelector(".formula-facts"), propertyLine(curve));
    });
    const shares = ({ unit, share, meanOutput }) => [
      { ...unit, dash: dashOf(unit, units) },
      percent(share),
      reading(meanOutput),
    ];
    if (values.inputs) showTable("shares", ["Inputs", "Land where flat", "Mean output"], curves.map(shares));
    for (const card of document.querySelectorAll(".card")) {
      card.toggleAttribute("hidden", card.dataset.unit !== focus?.unit.name);
      if (card.hidden) continue;
      setText(card.querySelector(".settings"), parameterWords(focus.unit));
      setText(card.querySelector(".properties"), propertyLine(focus));
    }
  }

  showProbe({ values: { z, threshold }, curves }) {
    curves.forEach((curve, i) => {
      const numbers = ["value", "slope"].map((quantity) => cellText(curve.unit, quantity, z));
      const state = stateAt(curve, z, threshold);
      [...numbers, state].forEach((text, column) => setText(this.cells[i][column], text));
      this.cells[i].at(-1).classList.toggle("faint", state === "active");
    });
    document.getElementById("kink-note").toggleAttribute("hidden", !curves.some(({ unit }) => unit.kinks.includes(z)));
  }

  #layOut(units) {
    const layout = String(units.map(({ name }) => name));
    if (layout === this.#layout) return;
    this.#layout = layout;
    this.names = [];
    const focusButton = (unit) => {
      if (unit.text) return unitName(unit);
      const button = Object.assign(unitName(unit, dashOf(unit, units), "button"), {
        type: "button",
        title: "Show its formula",
      });
      button.addEventListener("click", () => this.store.set({ focus: unit.name }));
      this.names.push(button);
      return button;
    };
    const columns = { "g(z)": "", "g′(z)": "wide", State: "words" };
    this.cells = layOutTable(document.getElementById("readout"), "Unit", columns, units.map(focusButton));
  }
}
