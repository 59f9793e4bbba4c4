/** @type {Script<NeuronState>} */
export const network = { start: () => ({ draw() {} }) };
