// Format 1 of progress: {choice, solved, revealed} by a lesson's name and a step's title, with an option's index.

/**
 * A built-in step carries what it asked then, as `former`. An instructor's is taken to be as it is now.
 * @type {(shelf: import("./shelf.js").Shelf, lesson: Values, step: import("./places.js").Step) => Values | undefined}
 */
export function migrated(shelf, lesson, step) {
  if (!lesson.own && !step.former) return undefined;
  const asked = step.former ?? {
    title: step.typed_title,
    options: step.options.map(({ text }) => text),
    right: step.options.findIndex(({ right }) => right),
  };
  const old = shelf.get(`${lesson.name}/${asked.title}`);
  const answer = Number.isInteger(old?.choice) ? asked.options[old?.choice] : undefined;
  if (!old || answer === undefined) return old;
  const right = (asked.right ?? -1) < 0 ? null : old.choice === asked.right;
  // The same words, marked otherwise, answer another question.
  const isOffered = step.options.some((each) => each.text === answer && (right === null || each.right === right));
  return { ...old, answer, right, former: Boolean(step.former) && !isOffered };
}
