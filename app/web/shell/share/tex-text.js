// Any text as LaTeX that plain pdflatex compiles, in ASCII and with no package or font beyond its own.

/** @type {(characters: string, commands: string, wrap: (command: string) => string) => string[][]} */
const table = (characters, commands, wrap) => commands.split(" ").map((each, i) => [[...characters][i], wrap(each)]);
const maths = (/** @type {string} */ name) => `$\\${name}$`;

/** @type {Record<string, string>} */
const SYMBOLS = Object.fromEntries([
  ...table("αβγδεζηθικλμ", "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu", maths),
  ...table("νξπρςστυφχψω", "nu xi pi rho varsigma sigma tau upsilon varphi chi psi omega", maths),
  ...table("ΓΔΘΛΞΠΣΥΦΨΩ", "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega", maths),
  ...table("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "A B E Z H I K M N O P T X o", String),
  ...table("±∓×÷·⋅∗≈≠≤≥⩽⩾", "pm mp times div cdot cdot ast approx neq leq geq leq geq", maths),
  ...table("∞√∂∇∑∏∫∈∧∨", "infty surd partial nabla sum prod int in wedge vee", maths),
  ...table("→←↑↓↦⌊⌋⌈⌉", "to gets uparrow downarrow mapsto lfloor rfloor lceil rceil", maths),
  ...table("\\{}$~‖…§", "backslash { } mathdollar sim | ldots mathsection", maths),
  ...table("−<>|∣⁄′″°", "- < > | | / ' '' ^\\circ", (each) => `$${each}$`),
  ...table("#%&_^`ßøØæł", "# % & _ ^ ` ss o O ae l", (each) => `\\${each}{}`),
  ...table('-‐‑,[]–—‘’“”"', "- - - , [ ] -- --- ` ' `` '' ''", (each) => `{${each}}`),
  ["\u00a0", "~"],
]);
/** @type {Record<string, string>} */
const ACCENTS = Object.fromEntries(
  table("\u0300\u0301\u0302\u0303\u0304\u0307\u0308\u030a\u030c\u0327", "` ' ^ ~ = . \" r v c", String),
);
const PIECES = /([⁰¹²³⁴-ⁿˣᵀᶻ]+)|([₀-ₜ]+)|[^]/gu;

/** One that it has no way to set is named, as in [U+4E2D]. @param {string} character @returns {string} */
function symbol(character) {
  if (Object.hasOwn(SYMBOLS, character)) return SYMBOLS[character];
  if (/\s/.test(character)) return " ";
  if (/[!-~]/.test(character)) return character;
  const [letter, accent] = character.normalize("NFD");
  if (/[a-z]/i.test(letter) && ACCENTS[accent]) return `\\${ACCENTS[accent]}{${letter}}`;
  const plain = character.normalize("NFKC");
  return plain === character ? `{[}U+${character.codePointAt(0)?.toString(16).toUpperCase()}{]}` : texText(plain);
}

/** @param {string} text @returns {string} */
export const texText = (text) =>
  text.normalize("NFC").replace(PIECES, (piece, raised, lowered) => {
    if (!raised && !lowered) return symbol(piece);
    return `\\text${raised ? "super" : "sub"}script{${texText(piece.normalize("NFKC"))}}`;
  });
