"""The base of every view."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from .controls import Control, Segments, control_for
from .guards import check_among, guarded
from .layout import UNDOING, Box, Button, Conditions, Note, Pager, Part, Presets, Probe, play, results
from .link import read_link
from .run import Run, Values
from .schema import Field, by_name, fields_of, values_of
from .state import PageState, State

if sys.platform == "emscripten":  # a browser's worker only does a view's runs
    from param import Parameterized as Viewer
else:
    from panel.viewable import Viewer

if TYPE_CHECKING:
    from panel.viewable import Viewable


class Preset(NamedTuple):
    title: str
    values: Values
    note: str = ""  # what to look for
    about: Sequence[str] = ()  # the parts that it brings out from under `More`, by name


@dataclass
class Sweep:
    """What Play, or S while presenting, moves: by default along all of its probe's axis, or else of its bounds."""

    key: str
    when: Conditions = field(default_factory=dict)
    range: tuple[float, float] | None = None
    seconds: float = 8
    loops: bool = True
    pace: float = 8  # the fewest whole steps a second, for one that ends


def _by_topic(words: str | Mapping[str, str]) -> list[Part]:
    if isinstance(words, str):
        return [Note(words)]
    return [Note(text, when={"topic": topic}) for topic, text in words.items()]


class View(Viewer):
    """A figure with its controls. Keywords set `state`, which is live in both directions."""

    State: ClassVar[type[State]]
    state: Any
    title: ClassVar[str]  # by default the class's name, which in lower case is its address
    question: ClassVar[str | Mapping[str, str]] = ""  # that it answers, or that for each topic
    hint: ClassVar[str | Mapping[str, str]] = ""  # what to try, or that for each topic
    first_picture: ClassVar[str] = ""  # the state, as in a link, on which the navigation opens it
    summary: ClassVar[str] = ""  # what it shows, for readers whose browser runs no scripts
    figure: ClassVar[Sequence[Part]] = ()
    pages: ClassVar[
        Mapping[str, Sequence[str]]
    ] = {}  # the plots that a narrow screen shows together, by a button's label
    essentials: ClassVar[Sequence[str]] = ()  # the controls that an embed keeps unless told otherwise; by default all
    goes_with: ClassVar[Mapping[str, str]] = {}  # for a key with no control, the key along with which Reset resets it
    toolbar: ClassVar[Sequence[Part]] = ()
    controls: ClassVar[Sequence[Part] | None] = None  # by default, one for each key that has no probe
    readings: ClassVar[Sequence[Part]] = results("Readings")
    presets: ClassVar[Mapping[str, Preset]] = {}
    sweeps: ClassVar[Sequence[Sweep] | None] = None  # by default, each probe's
    facts: ClassVar[Sequence[str]] = ()  # numbers that it works out, for a lesson's task
    folder: ClassVar[Path | None] = None  # where any draw.js, style.css and snippet*.py of its own are
    data: Any = None  # for its draw.js
    runs: Sequence[Run] = ()
    guests: Sequence[tuple["View", Values]] = ()  # views that it shows inside itself, each with a state

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.title = vars(cls).get("title", cls.__name__)

    def __init__(self, **values: Any) -> None:
        super().__init__()
        if not self.folder:
            self._check_outline()
        self.state = self.new_state()
        keys = fields_of(self.state)
        self._check_keys(keys)
        if not self.folder:
            self.runs = [guarded(run, keys, self.layout) for run in self.runs]
        parts = list(dict.fromkeys(part.name for part in self.layout.walk() if part.name))
        aliases = {alias: part for part in parts if part in keys for alias in keys[part]["aliases"]}
        for parameter in (self.state.param.hide, self.state.param.only):
            parameter.objects, parameter.metadata = parts, {**parameter.metadata, "spellings": aliases}
        self.state.param.update(values)

    def _check_outline(self) -> None:
        state = getattr(self, "State", None)
        if not (isinstance(state, type) and issubclass(state, State)):
            raise ValueError(f"{type(self).__name__} needs State = a class that derives from explorer_app.State.")
        for name, kind, example in (("runs", Run, "Run(compute, draw)"), ("figure", Part, "Plot('name')")):
            given = getattr(self, name)
            if not (given and isinstance(given, Sequence) and all(isinstance(each, kind) for each in given)):
                raise ValueError(f"{type(self).__name__} needs a list such as {name} = [{example}].")

    def _check_keys(self, keys: Mapping[str, Field]) -> None:
        if taken := keys.keys() & {"preset", *fields_of(PageState())}:
            raise ValueError(f"Every link has a key called {min(taken)!r}. Give the state's another name.")
        parts = list(self.layout.walk())
        probed = [part.key for part in parts if isinstance(part, Probe)]
        uses = {
            "A control": [part.name for part in parts if isinstance(part, Control)],
            "A probe": probed,
            "A when": [key for each in (*parts, *self.runs) for key in getattr(each, "when", None) or ()],
            **{f"The run {run.name}": [key for key in run.keys if key not in run.options] for run in self.runs},
            **{f"The preset {name}": list(preset.values) for name, preset in self.presets.items()},
        }
        named = [part.name for part in parts if part.name]
        for name, preset in self.presets.items():
            for part in preset.about:
                check_among(part, named, f"The preset {name}", f"a control of {type(self).__name__}")
        for user, used in uses.items():
            for key in used:
                check_among(key, keys, user, f"a key of {type(self).__name__}'s state")
        if wrong := [key for key in probed if keys[key]["kind"] not in ("number", "count")]:
            raise ValueError(f"A probe needs a Number or an Integer, which {wrong[0]!r} is not.")

    def new_state(self) -> Any:
        return self.State()

    def copy(self) -> "View":
        """With a state of its own."""
        return type(self)(**by_name(self.state, self.opening))

    @property
    def slug(self) -> str:
        return type(self).__name__.lower()

    @cached_property
    def layout(self) -> Part:
        topics = [Box("topics", [Segments("topic", tabs=True)])] if isinstance(self.hint, Mapping) else []
        figure = Box("figure", self.figure)
        probed = [part.key for part in figure.walk() if isinstance(part, Probe)]
        controls = self.controls
        if controls is None:
            keys = fields_of(self.state).items()
            shown = [(name, key) for name, key in keys if not key["page"] and key["aliases"]]
            placed = [*probed, *["topic"] * len(topics)]
            presets: list[Part] = [Presets("Presets")] if self.presets else []
            controls = [*presets, *(control_for(name, key) for name, key in shown if name not in placed)]
        tools = self.toolbar or ([play()] if probed and not self.folder else [])
        buttons: list[Part] = [part for part in tools if isinstance(part, Button)]
        undoing = Box("undoing", UNDOING, name="toolbar")
        toolbar = Box("toolbar", [Pager(), Box("playing", buttons, name="toolbar"), Box("status"), undoing])
        options = Box("options", [part for part in tools if part not in buttons], name="toolbar")
        heading = Box("heading", [*topics, Box("question", _by_topic(self.question), name="hint")])
        beside = {"hint": _by_topic(self.hint), "controls": controls, "readings": self.readings}
        side = [Box(name, parts, name=name) for name, parts in beside.items()]
        look = self.slug if self.folder else "declared"  # a name such as Figure is a class in the stylesheets already
        return Box(
            f"view {look}", [Box("stage", [heading, Box("showing", [figure, toolbar]), options]), Box("side", side)]
        )

    @cached_property
    def fields(self) -> dict[str, Field]:
        """Every key that its link can hold."""
        return fields_of(self.state) | {key: each | {"page": True} for key, each in fields_of(PageState()).items()}

    @property
    def defaults(self) -> dict[str, Any]:
        return {key: each["default"] for key, each in self.fields.items()}

    @property
    def opening(self) -> dict[str, Any]:
        """Where its state differs from the defaults."""
        return {key: value for key, value in values_of(self.state).items() if value != self.fields[key]["default"]}

    def read_link(self, text: str) -> dict[str, Any]:
        return read_link(text, self.fields, {name: preset.values for name, preset in self.presets.items()})

    def checked(self, values: Values) -> dict[str, Any]:
        """Every key's value with these given, or ValueError if the state refuses one."""
        state = self.new_state()
        state.param.update(by_name(state, {key: values[key] for key in values if not self.fields[key]["page"]}))
        return values_of(state)

    def describe(self, values: Values) -> str:
        return self.summary

    def __panel__(self) -> "Viewable":
        from .host import Host

        return Host.of(self)

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        from .host import load_in_notebook

        load_in_notebook()
        return super()._repr_mimebundle_(include, exclude)


Views = Mapping[str, View]
