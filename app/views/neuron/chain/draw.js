/** @type {Script<NeuronState>} */
export const chain = { start: () => ({ draw() {} }) };
