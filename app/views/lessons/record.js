// The file that a student hands in, and that `activation-explorer tally` reads.
import { isRight, kindOf } from "./marking.js";

/** @typedef {import("./progress.js").Progress} Progress */

/** The same for each record of one browser, by which a repeated one is known. @param {Progress} progress */
function idOf(progress) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  if (!progress.recall("id")) progress.keep("id", bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  return progress.recall("id");
}

/** @type {(course: import("./places.js").Lesson[], progress: Progress) => Values} */
export const recordOf = (course, progress) => ({
  format: "activation-explorer-record",
  version: 1,
  id: idOf(progress),
  student: progress.recall("student").trim(),
  saved: new Date().toISOString(),
  lessons: course.map((lesson) => ({
    name: lesson.name,
    title: lesson.title,
    restarts: progress.restarts(lesson),
    steps: lesson.steps.map((step) => {
      const entry = progress.of(lesson, step);
      return {
        name: step.name,
        title: step.title,
        question: kindOf(step),
        answer: (step.answer ? entry.answer : entry.answer?.toString()) ?? null,
        right: isRight(step, entry),
        task: !step.task.length ? "none" : entry.solved ? "solved" : "unsolved",
        revealed: Boolean(entry.revealed),
      };
    }),
  })),
});
