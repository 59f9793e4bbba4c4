// Whose progress the page is showing: the student's, or while presenting that of a class, which nothing outlasts.
import { Progress } from "./progress.js";
import { BrowserShelf, Shelf } from "./shelf.js";

export class Keeper {
  /** @type {Progress | undefined} */
  #class;

  /** @param {View<LessonsState>} view */
  constructor({ root, store, painter }) {
    this.store = store;
    this.isPreview = root.host.hasAttribute("inert"); // of an embed, which nobody is working through
    this.student = new Progress(this.isPreview ? new Shelf() : new BrowserShelf());
    store.subscribe((keys) => keys.includes("present") && (this.#class = undefined));
    if (!this.isPreview) addEventListener("storage", () => painter.request(["progress"])); // from another tab
  }

  get progress() {
    return this.store.values.present ? (this.#class ??= new Progress(new Shelf())) : this.student;
  }

  /**
   * Present is no way to look at an answer first.
   * @param {import("./places.js").Lesson} lesson @param {import("./places.js").Step} step @param {boolean} isShown to a class
   */
  seeReveal(lesson, step, isShown) {
    if (isShown) this.student.presented.add(step);
    else if (!this.student.of(lesson, step).revealed) this.student.note(lesson, step, { revealed: true });
  }
}
