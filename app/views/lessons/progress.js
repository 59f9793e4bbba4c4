// What the student has chosen, solved and seen. It stays in this browser, or in this page where storage is refused.
const PREFIX = "activation-explorer:";
const inPage = new Map();

/** @type {(lesson: Values, step: Values) => string} */
const keyOf = (lesson, step) => `${PREFIX}${lesson.name}/${step.title}`;

/** @type {(lesson: Values, step: Values) => {choice?: number, solved?: boolean, revealed?: boolean}} */
export function progressOf(lesson, step) {
  const key = keyOf(lesson, step);
  try {
    return inPage.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "null") ?? {};
  } catch {
    return {};
  }
}

/** With no `news`, it forgets the step. @type {(lesson: Values, step: Values, news?: Values) => void} */
export function record(lesson, step, news) {
  const [key, now] = [keyOf(lesson, step), news ? { ...progressOf(lesson, step), ...news } : {}];
  inPage.set(key, now);
  try {
    localStorage.setItem(key, JSON.stringify(now));
  } catch {
    // It is kept for this visit only.
  }
}
