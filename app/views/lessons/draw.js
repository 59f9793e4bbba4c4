import { all, element, setText, targetOf } from "../../web/dom.js";
import { progressOf, record } from "./progress.js";
import { Stage } from "./stage.js";

// As in lessons/reading.py, which has also sanitised the HTML.
/** @typedef {Values & {task: any[][], options: Values[], claims: number[]}} Step */
/** @typedef {{name: string, title: string, introduction: string, steps: Step[]}} Lesson */
const PHASES = /** @type {const} */ (["predict", "try", "reveal"]);
/** @type {Record<string, number>} */
const MOVES = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1 };
/** @type {Record<string, (a: any, b: any) => boolean>} */
const TESTS = {
  "=": (a, b) => (typeof b === "number" ? Math.abs(a - b) < 1e-9 : a === b),
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
};

/** @type {(course: Lesson[], name: string) => Lesson} */
const lessonNamed = (course, name) => course.find((lesson) => lesson.name === name) ?? course[0];
const placeOf = (/** @type {string} */ name) => ({ lesson: name.split(".")[0], step: Number(name.split(".")[1]) });

/** Where Next (1) or Back (−1) leads: along the route while on it, or else through every step. @param {View<LessonsState>} view */
function neighbour({ store }, by = 1) {
  const { lesson, step, phase, route } = store.values;
  const way = route.includes(`${lesson}.${step}`) ? route : store.fields.route.options;
  const at = way.indexOf(`${lesson}.${step}`) * PHASES.length + PHASES.indexOf(phase) + by;
  const name = way[Math.floor(at / PHASES.length)];
  return name ? { ...placeOf(name), phase: PHASES[at % PHASES.length] } : undefined;
}

/** @type {(view: View<LessonsState>, lesson: Lesson, step: Step, choose: (option: number) => void) => void} */
function layOut({ find, store, root }, lesson, step, choose) {
  const options = step.options.map(({ html: innerHTML }, i) =>
    element("button", { className: "option", onclick: () => choose(i) }, element("span", { innerHTML }), element("b")),
  );
  const steps = lesson.steps.map(({ title }, i) =>
    element("button", { title, onclick: () => store.set({ step: i + 1, phase: "predict" }) }, `${i + 1}`),
  );
  const refocus = find("#steps").contains(root.activeElement);
  find("#steps").replaceChildren(...steps);
  if (refocus) steps[store.values.step - 1].focus();
  find("#options").replaceChildren(...options);
  find("#lesson").value = lesson.name;
  setText(find("#step-title"), step.title);
  find("#introduction").innerHTML = step === lesson.steps[0] ? lesson.introduction : "";
  find("#question").innerHTML = step.question;
  find("#instruction").innerHTML = step.instruction;
  find("#explanation").innerHTML = step.reveal;
}

/** @type {(view: View<LessonsState>, lesson: Lesson, step: Step) => void} */
function showProgress({ root, find, store, declaration }, lesson, step) {
  const [{ phase }, { choice, solved }] = [store.values, progressOf(lesson, step)];
  all(root, ".option").forEach((button, i) => {
    const right = phase === "reveal" && step.options[i].right;
    Object.assign(button, { ariaPressed: choice === i, disabled: phase === "reveal" });
    button.classList.toggle("right", right);
    setText(button.lastElementChild, [choice === i && "your prediction", right && "right"].filter(Boolean).join(", "));
  });
  all(root, "#steps button").forEach((button, i) => {
    const isDone = Boolean(progressOf(lesson, lesson.steps[i]).revealed);
    button.ariaCurrent = lesson.steps[i] === step ? "step" : null;
    button.ariaLabel = `Step ${i + 1}${isDone ? ", done" : ""}`;
    button.classList.toggle("done", isDone);
  });
  declaration.data.forEach((/** @type {Lesson} */ each, /** @type {number} */ i) => {
    const isDone = each.steps.every((one) => progressOf(each, one).revealed);
    setText(find("#lesson").children[i], `${i + 1}. ${each.title}${isDone ? " (done)" : ""}`);
  });
  find("#task").classList.toggle("solved", Boolean(solved));
  setText(find("#task"), !step.task.length || phase === "predict" ? "" : solved ? "Task done." : "Task not done yet.");
}

/** One at a time, since a new run of a kind takes the place of the last. @type {(view: View<LessonsState>, step: Step) => void} */
function showClaims({ root, find, store, results }, step) {
  const isRevealed = store.values.phase === "reveal";
  const spans = all(root, "[data-number]").filter((span) => isRevealed || !find("#explanation").contains(span));
  find("#claim").hidden = true;
  for (const claim of step.claims) {
    const quoting = spans.filter((span) => span.dataset.number?.startsWith(`${claim}.`));
    if (!isRevealed && !quoting.length) continue;
    const found = results.get("claim", { claim }).value;
    if (!found?.verdict) return;
    for (const span of quoting) setText(span, found.numbers[span.dataset.number?.split(".")[1] ?? ""]);
    if (claim !== step.claim) continue;
    find("#claim").hidden = false;
    const reported = found.reported && `Reported, not computed: ${found.reported}`;
    const texts = [`Claim ${claim}: ${found.verdict}`, found.text, found.evidence, reported];
    texts.forEach((text, i) => setText(find("#claim").children[i], text));
  }
}

/** @type {Script<LessonsState>} */
export const script = {
  reconcile(changes, { lesson, step }) {
    if (changes.route?.length && !("lesson" in changes || "step" in changes)) return placeOf(changes.route[0]);
    return { step: Math.min(step, lessonNamed(this.data, lesson).steps.length) };
  },
  start(view) {
    const { store, find } = view;
    let [lesson, step] = [lessonNamed(view.declaration.data, ""), /** @type {Step} */ ({})];
    const move = (/** @type {number} */ by) => store.set(neighbour(view, by) ?? {});
    /** @param {Values} [news] */
    function note(news) {
      if (view.root.host.hasAttribute("inert")) return; // a preview, which nobody is working through
      record(lesson, step, news);
      view.painter.request(["progress"]);
    }
    const stage = new Stage(view, (guest) => {
      view.undoing.show();
      const isMet = step.task.every(([name, sign, value]) => TESTS[sign](guest.reading(name), value));
      if (step.task.length && isMet && !progressOf(lesson, step).solved) note({ solved: true });
    });
    find("#lesson").onchange = () => store.set({ lesson: find("#lesson").value, step: 1, phase: "predict" });
    find("#back").onclick = () => move(-1);
    find("#next").onclick = () => move(1);
    find("#forget").onclick = () => {
      for (const each of lesson.steps) record(lesson, each);
      store.set({ step: 1, phase: "predict" });
      view.reset();
      stage.left.clear();
      note();
    };
    /** @param {number} choice */
    function choose(choice) {
      note({ choice });
      store.set({ phase: "try" });
    }

    return {
      guest: () => stage.guest,
      onKey(event) {
        const isOwn = event.key.startsWith("Arrow") && targetOf(event).closest("input, select");
        if (!MOVES[event.key] || isOwn || !store.values.present || event.altKey || event.metaKey) return;
        event.preventDefault();
        move(MOVES[event.key]);
      },
      draw() {
        const [{ values }, before] = [store, step];
        lesson = lessonNamed(view.declaration.data, values.lesson);
        step = lesson.steps[values.step - 1];
        if (step !== before) layOut(view, lesson, step, choose);
        if (values.phase === "reveal" && !progressOf(lesson, step).revealed) note({ revealed: true });
        stage.show(step);
        find("#guest").inert = values.phase === "predict";
        showProgress(view, lesson, step);
        showClaims(view, step);
        find("#back").disabled = !neighbour(view, -1);
        find("#next").disabled = !neighbour(view, 1);
        const next = step === lesson.steps.at(-1) && !values.route.length ? "Next lesson" : "Next step";
        setText(find("#next"), { predict: "Try it", try: "Reveal", reveal: next }[values.phase]);
      },
    };
  },
};
