// Mirrors explorer/construction/softmax.py.
import { sum } from "../numbers.js";

/** @param {number[]} logits @param {number} temperature */
export function softmax(logits, temperature) {
  const powers = logits.map((logit) => Math.exp((logit - Math.max(...logits)) / temperature));
  const weights = powers.map((power) => power / sum(powers));
  return {
    weights,
    slopes: weights.map((weight, i) => (weight * sum(weights.filter((_, j) => j !== i))) / temperature),
  };
}
