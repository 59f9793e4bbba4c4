"""Lessons: predict, try in the real view, and reveal."""

from collections.abc import Collection, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from explorer.checks import plain_name

from ...components.controls import Segments
from ...components.layout import Box, Part, Template
from ...components.run import Run, Values
from ...components.schema import by_name
from ...components.state import Choice, Choices, State, choice, count
from ...components.view import View, Views
from ...computing.batch import claim
from ...lessons.reading import MAX_STEPS, Lesson

PHASES = {"predict": "Predict", "try": "Try", "reveal": "Reveal"}
FORMER_TITLES = {"Other units": "others", "Choosing a unit": "choosing"}  # by which a link may name a lesson


class LessonsState(State):
    """Its view fills in the lessons and steps that there are."""

    lesson = Choice(
        default="nonlinearity", objects=["nonlinearity"], label="Lesson", doc="The lesson, by its file's name."
    )
    step = count(1, (1, MAX_STEPS), "Step", "The step in it.")
    route = Choices(
        default=[],
        objects=[],
        check_on_set=True,
        label="Route",
        doc="The steps that Next and Back go through, such as `sigmoidal.1,depth.2`. It opens on the first.",
    )
    phase = choice("predict", PHASES, "Phase", "How far into the step.")

    def consequences(self, changed: Collection[str]) -> Values:
        if "route" in changed and self.route and not {"lesson", "step"} & set(changed):
            lesson, step = self.route[0].split(".")
            return {"lesson": lesson, "step": int(step)}
        return {"step": min(self.step, sum(name.startswith(f"{self.lesson}.") for name in self.param.route.objects))}


class Lessons(View):
    State = LessonsState
    state: LessonsState
    folder = Path(__file__).parent
    summary = "Short lessons, each step of which asks for a prediction, opens a figure to try it in, and then explains."
    sweeps = []

    def __init__(self, course: Sequence[Lesson], figures: Views, **values: Any) -> None:
        self.course, self.figures = course, figures
        steps = [step for lesson in course for step in lesson.steps]
        self.guests = [(figures[step.view], step.values) for step in steps]
        self.runs = [
            Run(claim, when=None, slow=True, options={"claim": sorted({n for each in steps for n in each.claims})})
        ]
        self.data = [
            lesson._asdict() | {"steps": [step._asdict() | {"claims": sorted(step.claims)} for step in lesson.steps]}
            for lesson in course
        ]
        super().__init__(**values)

    def new_state(self) -> LessonsState:
        state = LessonsState()
        state.param.lesson.objects = {f"{i}. {each.title}": each.name for i, each in enumerate(self.course, 1)}
        titles = FORMER_TITLES | {each.title: each.name for each in self.course}
        state.param.lesson.metadata = {"spellings": {plain_name(title): name for title, name in titles.items()}}
        state.param.route.objects = [f"{each.name}.{i + 1}" for each in self.course for i in range(len(each.steps))]
        return state

    def copy(self) -> "Lessons":
        return Lessons(self.course, self.figures, **by_name(self.state, self.opening))

    @cached_property
    def layout(self) -> Part:
        parts = [Segments("phase", tabs=True), Box("status"), Part(name="contents"), Part(name="restart")]
        return Template(self.folder / "lesson.html", children=parts)

    def describe(self, values: Values) -> str:
        return f"{self.summary} They are: {'; '.join(lesson.title for lesson in self.course)}."
