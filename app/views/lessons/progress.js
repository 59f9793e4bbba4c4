// What a student has answered, solved and seen. Each key begins with its format, 2; migration.js reads format 1.
import { migrated } from "./migration.js";
import { isRight, kindOf } from "./marking.js";

/**
 * `answer` is an option's text or a number, and `right` is how it was marked when it was given.
 * @typedef {{answer?: string | number, right?: boolean | null, former?: true, solved?: true, revealed?: true}} Entry
 * @typedef {import("./places.js").Lesson} Lesson
 * @typedef {import("./places.js").Step} Step
 */

/** @type {(lesson: Lesson, step: Step) => string} */
const stepKey = (lesson, step) => `2:step:${lesson.name}.${step.name}`;
/** @param {Lesson} lesson */
const lessonKey = (lesson) => `2:lesson:${lesson.name}`;

/** The parts that are sound, so that damage to one costs no other. @type {(stored: Values | undefined) => Entry} */
function sound(stored) {
  const { answer, right, former, solved, revealed } = stored ?? {};
  const isAnswer = typeof answer === "string" || Number.isFinite(answer);
  return {
    ...(isAnswer && { answer, right: typeof right === "boolean" ? right : null, ...(former === true && { former }) }),
    ...(solved === true && { solved }),
    ...(revealed === true && { revealed }),
  };
}

/** The first answer stands, and none counts after the reveal. @type {(earlier: Entry, later: Entry) => Entry} */
function joined(earlier, later) {
  const isClosed = earlier.answer !== undefined || earlier.revealed;
  return sound({ ...later, ...(isClosed && { answer: undefined, former: undefined }), ...earlier });
}

export class Progress {
  /** @type {Set<Step>} Reveals that this page showed while presenting, which the next class must not inherit. */
  presented = new Set();

  /** @param {import("./shelf.js").Shelf} shelf */
  constructor(shelf) {
    this.shelf = shelf;
  }

  /** @param {Lesson} lesson @param {Step} step @returns {Entry} */
  of(lesson, step) {
    return { ...this.#stored(lesson, step), ...(this.presented.has(step) && { revealed: true }) };
  }

  /** @param {Lesson} lesson @param {Step} step @param {Entry} news */
  note(lesson, step, news) {
    this.shelf.set(stepKey(lesson, step), joined(this.#stored(lesson, step), news));
  }

  /** @param {Lesson} lesson @param {Step} step */
  isOpen(lesson, step) {
    const { answer, revealed } = this.of(lesson, step);
    return answer === undefined && !revealed;
  }

  /** @param {Lesson} lesson @param {Step} step @param {string | number} answer */
  answer(lesson, step, answer) {
    if (this.isOpen(lesson, step)) this.note(lesson, step, { answer, right: isRight(step, { answer }) });
  }

  /** A step that asks nothing only has to be read. @param {Lesson} lesson @param {Step} step */
  isDone(lesson, step) {
    const { answer, solved, revealed } = this.of(lesson, step);
    return Boolean((kindOf(step) === "none" ? revealed : answer !== undefined) && (solved || !step.task.length));
  }

  /** @param {Lesson} lesson */
  countDone = (lesson) => lesson.steps.filter((step) => this.isDone(lesson, step)).length;

  /** @param {Lesson} lesson */
  isBegun = (lesson) => lesson.steps.some((step) => Object.keys(this.of(lesson, step)).length > 0);

  /** @param {Lesson} lesson @returns {number} */
  restarts(lesson) {
    const { restarts } = this.shelf.get(lessonKey(lesson)) ?? {};
    return Number.isInteger(restarts) && restarts > 0 ? restarts : 0;
  }

  /** Keeps what it clears, and the `place` that it was at, for `undoRestart`. @param {Lesson} lesson @param {string} place */
  restart(lesson, place) {
    if (!this.isBegun(lesson)) return;
    if (this.canUndo(lesson)) this.undoRestart(lesson); // or a second press would cost what the first one kept
    const steps = Object.fromEntries(lesson.steps.map((step) => [step.name, this.of(lesson, step)]));
    this.shelf.set(lessonKey(lesson), { restarts: this.restarts(lesson) + 1, cleared: { steps, place } });
    for (const step of lesson.steps) {
      this.presented.delete(step);
      this.shelf.set(stepKey(lesson, step), {});
    }
  }

  /** Until the next answer. @param {Lesson} lesson */
  canUndo = (lesson) =>
    Boolean(this.shelf.get(lessonKey(lesson))?.cleared) &&
    lesson.steps.every((step) => this.of(lesson, step).answer === undefined);

  /** Returns the place that the restart left. @param {Lesson} lesson @returns {unknown} */
  undoRestart(lesson) {
    const { steps, place } = this.shelf.get(lessonKey(lesson))?.cleared ?? {};
    for (const step of lesson.steps) {
      const entry = joined(sound(steps?.[step.name]), this.#stored(lesson, step));
      this.shelf.set(stepKey(lesson, step), entry);
    }
    this.shelf.set(lessonKey(lesson), { restarts: this.restarts(lesson) - 1 });
    return place;
  }

  /** One of the few things kept for the whole course. @param {"place" | "student" | "id"} name @returns {string} */
  recall(name) {
    const { text } = this.shelf.get(`2:${name}`) ?? {};
    return typeof text === "string" ? text : "";
  }

  /** @param {"place" | "student" | "id"} name @param {string} text */
  keep(name, text) {
    this.shelf.set(`2:${name}`, { text });
  }

  /** @param {Lesson} lesson @param {Step} step */
  #stored(lesson, step) {
    const key = stepKey(lesson, step);
    const entry = this.shelf.get(key);
    const old = entry ? undefined : migrated(this.shelf, lesson, step);
    if (old) this.shelf.set(key, sound(old)); // at once, since an index goes stale when the options are edited
    return sound(entry ?? old);
  }
}
