// Mirrors explorer/unit.py around the generated formulas. A browser test holds the two together.
import formulas from "explorer/generated/formulas.js";
import { ascending, cutsOf, pairs } from "explorer/maths/pieces.js";

const ROUNDING = 8 * Number.EPSILON;

/** The neighbouring float on the left (side −1) or right (side 1). */
export function beside(z, side) {
  if (z === 0) return side * Number.MIN_VALUE;
  const float = Float64Array.of(z);
  new BigInt64Array(float.buffer)[0] += BigInt(side * Math.sign(z));
  return float[0];
}

export class Unit {
  isKnownEverywhere = true;

  /** `facts` holds the functions value, slope and bend, and joins, lines, name, label, hue and parameters. */
  constructor(facts) {
    Object.assign(this, facts);
    this.survey();
  }

  survey() {
    this.joins = ascending(this.joins);
    this.jumps = this.joins.filter((z) =>
      this.differ(...this.limits(z), Math.abs(z) * Math.max(...this.slopes(z).map(Math.abs))),
    );
    this.kinks = this.joins.filter((z) => this.jumps.includes(z) || this.differ(...this.slopes(z)));
    this.pieces = this.piecesBetween(cutsOf(this));
  }

  piecesBetween(cuts) {
    return pairs(ascending(cuts)).map(([start, stop]) => {
      const [startSlope, stopSlope] = [this.slopes(start)[1], this.slopes(stop)[0]];
      return { start, stop, startSlope, stopSlope, isConstant: startSlope === 0 && stopSlope === 0 };
    });
  }

  differ(a, b, scale = 0) {
    return Math.abs(a - b) > ROUNDING * Math.max(Math.abs(a), Math.abs(b), scale) + 1e-300;
  }

  /** The values of `value`, `slope` or `bend` just left and right of z. */
  sides(quantity, z) {
    return [-1, 1].map((side) => this[quantity](this.joins.includes(z) ? beside(z, side) : z));
  }

  slopes(z) {
    return this.sides("slope", z);
  }

  limits(z) {
    return [beside(z, -1), beside(z, 1)].map((near) => this.value(near) + this.slope(near) * (z - near));
  }

  /** g at a place that a search found, as the end of a range. @param {number} z */
  height(z) {
    return this.value(z);
  }

  /** A bound on the error of g at a place, where the formula may cancel. */
  rounding() {
    return 0;
  }

  /** Whether `value`, `slope` or `bend` has a gap at z. */
  breaksAt(quantity, z) {
    if (quantity === "value") return this.jumps.includes(z);
    return (
      this.kinks.includes(z) || (quantity === "bend" && this.joins.includes(z) && this.differ(...this.sides("bend", z)))
    );
  }
}

const latest = new Map();

/** The catalogue's unit, with any parameters that a state holds. It is built again only when one of them has moved. */
export function unitFrom(name, values = {}) {
  const { build, defaults, ...facts } = formulas[name];
  const parameters = Object.fromEntries(
    Object.entries(defaults).map(([key, usual]) => [key, values[`${name}.${key}`] ?? usual]),
  );
  if (JSON.stringify(latest.get(name)?.parameters) !== JSON.stringify(parameters)) {
    latest.set(name, new Unit({ name, parameters, ...facts, ...build(parameters) }));
  }
  return latest.get(name);
}
