/** @type {Script<NeuronState>} */
export const xor = { start: () => ({ draw() {} }) };
