/** Each view's script enters its declaration here. @type {Map<string, Declaration>} */
export const DECLARATIONS = new Map();
