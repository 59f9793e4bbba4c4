"""Training's charts: errors and losses by epoch, the gradient at each layer, and maps of each network's units."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from explorer.learning.datasets import DATASETS
from explorer.runs.checkpoints import MAPPED_UNITS

from ...components.charts import (
    DASHED,
    Area,
    Axis,
    By,
    Card,
    Chart,
    Dot,
    Gallery,
    Line,
    Mark,
    Picture,
    Scene,
    Table,
    Text,
    band,
    log_span,
    rule,
)
from ...components.run import Step, Values
from ...components.words import plural, readable, short
from .. import setup
from ..block import block_chart
from .pytorch import pytorch_files
from .results import GATE_NAMES, HIGHEST, LOWEST, MEDIAN, ModelResult, results_of
from .spread import AMOUNT, SHARE
from .task import digits_of
from .verdicts import advice, against_the_spread, sizes

T = TypeVar("T")
LEGEND = (("alive", "well"), ("saturated", "flat-fill"), ("dead", "ink"))


class Comparison:
    def __init__(self, steps: list[Step], settings: Values) -> None:
        self.settings, self.data, self.models = settings, steps[0]["data"], results_of(steps, settings)
        self.epochs = [step["epoch"] for step in steps if "states" in step]
        self.error = SHARE if self.data["classifies"] else AMOUNT
        self.remedy = steps[-1].get("remedy")

    def by_epoch(self, make: Callable[[int], T]) -> By[T]:
        return By("epoch", {epoch: make(epoch) for epoch in self.epochs})

    def spread(self, model: ModelResult) -> Area:
        kept = {epoch: state["test"] for epoch, state in model.states.items() if state["test"][LOWEST] is not None}
        area = band(
            list(kept),
            [test[LOWEST] for test in kept.values()],
            [test[HIGHEST] for test in kept.values()],
            model.name.hue,
        )
        area.name = f"{model.name.label}, range over seeds"
        return area

    def errors(self) -> Chart:
        models, epochs, classifies = self.models, self.epochs, self.data["classifies"]
        drawn = (
            y for model in models for column in (("train",), ("test",), ("test", LOWEST)) for y in model.column(*column)
        )
        x, y = (
            (0, self.settings["epochs"]),
            (0.0007, 1.1) if classifies else log_span(y for y in drawn if y and y < 100),
        )
        marks: list[Mark] = [self.spread(model) for model in models]
        for model, name in ((model, model.name) for model in models):
            marks.append(
                Line(epochs, model.column("train"), f"{name.label}, training", name.hue, 1, alpha=0.8, labelled=False)
            )
            marks.append(Line(epochs, model.column("test"), name.label, name.hue, dash=name.dash, followed=True))
        for row, model in enumerate(reversed([model for model in models if model.divergence_note])):
            marks.append(
                Text(
                    0,
                    "bottom",
                    model.divergence_note,
                    model.name.hue,
                    dx=0.5,
                    dy=-0.9 - 1.25 * row,
                    within=x,
                    spare=0.5,
                )
            )
        if self.data["two_tasks"]:
            switch = math.ceil(x[1] / 2)
            marks += [
                rule([switch, switch], y, "muted", DASHED),
                Text(switch, "top", "second task", "muted", dx=0.4, dy=0.8),
            ]
        return Chart(
            "Test error" if classifies else "Test error, mean squared",
            marks,
            Axis("epoch", x, whole=True),
            Axis(range=y, log=True, zero=classifies, percent=classifies),
            " ".join(
                f"{model.name.label}: {self.error.phrase(model.states[epochs[-1]]['test'])} at epoch {epochs[-1]}."
                for model in models
            ),
            [f"thin: training error{', on the task at hand' * self.data['two_tasks']}", "thin: training"],
            left=4,
            right=7,
        )

    def losses(self) -> Chart:
        """The loss, which goes on falling after every training example is classified correctly."""
        columns = [(model.name, model.column("train_loss"), model.column("test_loss")) for model in self.models]
        marks: list[Mark] = []
        for name, train, test in columns:
            marks.append(Line(self.epochs, train, f"{name.label}, training", name.hue, 1, alpha=0.8, labelled=False))
            marks.append(Line(self.epochs, test, name.label, name.hue, dash=name.dash, labelled=False))

        def dots(epoch: int) -> list[Dot]:
            now = ((model.states[epoch]["test_loss"][MEDIAN], model.name.hue) for model in self.models)
            return [Dot(epoch, loss, hue, 9) for loss, hue in now if loss]

        last = self.epochs[-1]
        ends = ((model.name.label, AMOUNT.phrase(model.states[last]["test_loss"])) for model in self.models)
        drawn = (y for _, train, test in columns for y in (*train, *test) if y and y < 1000)
        return Chart(
            "Test loss",
            marks,
            Axis("epoch", (0, self.settings["epochs"]), whole=True),
            Axis(range=log_span(drawn), log=True),
            " ".join(f"{label}: {loss} at epoch {last}." for label, loss in ends),
            ["thin: training"],
            self.by_epoch(dots),
            right=0.8,
        )

    def block(self) -> Chart:
        """The diagram of one hidden layer: a gated one, if any model is gated."""
        settings = self.settings
        chart = block_chart(settings["norm"], settings["skip"], settings["depth"], bool(settings["gated"]))
        if settings["gated"] and any(not model.description["gated"] for model in self.models):
            lacking = "U" if settings["skip"] else "U or V"
            assert isinstance(chart.captions, list)
            chart.captions = [f"{chart.captions[0]}; ungated: no {lacking}", *chart.captions]
        return chart

    def gradients(self) -> Chart:
        """Before training, since later the network that has learned least has the most gradient left."""
        every = [y for model in self.models for state in model.states.values() for y in state["gradient"]]

        def lines(model: ModelResult) -> list[Line]:
            name, first = model.name, model.states[0]["gradient"]
            xs, now = range(1, len(first) + 1), self.by_epoch(lambda epoch: model.states[epoch]["gradient"])
            return [
                Line(xs, now, f"{name.label}, at the probe", name.hue, 1, name.dash, alpha=0.3, labelled=False),
                Line(xs, first, name.label, name.hue, 3, name.dash, dots=True, labelled=False),
            ]

        starts = (f"{each.name.label}: {', '.join(map(readable, each.states[0]['gradient']))}." for each in self.models)

        def captions(epoch: int) -> Sequence[str]:
            thinned = any(any(model.states[epoch]["diverged"]) for model in self.models)
            return ["faint: fewer seeds", "fewer seeds"] if thinned else [f"faint: epoch {epoch}", "faint: now"]

        return Chart(
            "Initial gradient",
            [lines(model) for model in self.models],
            Axis("hidden layer", (0.7, self.settings["depth"] + 0.3), whole=True),
            Axis(range=log_span(every), log=True, zero=0 in every),
            f"Before training, from the first layer to the last. {' '.join(starts)}",
            self.by_epoch(captions),
            left=3.6,
            right=0.6,
        )

    def surface(self, levels: str | None) -> Picture | None:
        return Picture(levels, self.data["grid"], strength=0.5, look="smooth") if levels else None

    def card(self, model: ModelResult) -> Card:
        def units(epoch: int) -> Picture:
            levels = model.states[epoch]["map"]
            return Picture(Picture.encoded(levels), len(levels), ("ink", "well", "flat-fill"), look="cells")

        def note(epoch: int) -> str | None:
            diverged = model.states[epoch]["diverged"]
            return "diverged" if all(diverged) else "first seed diverged" if diverged[0] else None

        output = self.by_epoch(lambda epoch: self.surface(model.states[epoch].get("surface")))
        return Card(model.name.label, model.name.hue, output, self.by_epoch(units), self.by_epoch(note))

    def maps(self) -> Gallery:
        def words(epoch: int) -> str:
            states = ((model.name.label, model.states[epoch]) for model in self.models)
            shares = (
                f"{label}: {SHARE.median(now['dead'])} dead, {SHARE.median(now['saturated'])} saturated."
                for label, now in states
            )
            return f"A map of each network's hidden units. {' '.join(shares)}"

        cards = [self.card(model) for model in self.models]
        cards += [Card("Target", "muted", self.surface(self.data["surface"]))] if "surface" in self.data else []
        # Without surfaces, a shallow network's maps need little height.
        has_planes = bool(self.data.keys() & {"points", "surface"})
        grow = 1.55 if has_planes else min(1, 0.3 + 0.13 * self.settings["depth"])
        points = [Dot(x, y, "blue" if kind else "orange") for x, y, kind in self.data.get("points", ())]
        titles = ["Hidden units, a row for each layer", "Units"]
        axes = ("x₁", "x₂") if has_planes else ()
        return Gallery(cards, self.by_epoch(words), titles, LEGEND, points, {"grow": grow}, axes=axes)

    def table(self, epoch: int) -> Table:
        def cells(state: Step) -> list[str]:
            if all(state["diverged"]):
                return ["–", "diverged", "–", "–"]
            # A phone has no room for two ranges of squared errors.
            train = (SHARE.cell if self.data["classifies"] else AMOUNT.median)(state["train"])
            return [train, self.error.cell(state["test"]), SHARE.cell(state["saturated"]), SHARE.cell(state["dead"])]

        rows = [(model.name, *cells(model.states[epoch])) for model in self.models]
        return Table([f"Epoch {epoch}", "Train", "Test", "Saturated", "Dead"], rows)

    def setup(self) -> list[str]:
        settings = self.settings
        originals = [model for model in self.models if not model.description["variant"]]
        labels = [GATE_NAMES.get(model.description["gate"], model.unit.label) for model in originals]
        baselines = {"he": "baseline: He initialisation", "no_skips": "baseline: no residual connections"}
        baselines["no_dropout"] = "baseline: no dropout"
        variants = {model.description["variant"] for model in self.models}
        return [
            f"{DATASETS[settings['data']].label} data",
            *setup.architecture(settings),
            setup.initialisation([model.unit for model in originals], settings["init"], settings["gain"], labels),
            *(words for variant, words in baselines.items() if variant in variants),
            setup.optimiser(settings["optimiser"], settings["rate"]) + " with cosine decay" * settings["anneal"],
            f"weight decay {short(settings['decay'])}" * bool(settings["decay"]),
            f"dropout {short(settings['dropout'])}" * bool(settings["dropout"]),
            f"batch size {settings['batch']}",
            plural(settings["epochs"], "epoch"),
            setup.seeds(settings["seed"], settings["seeds"]),
        ]

    def verdict(self, epoch: int) -> str:
        sentences = [model.remark(epoch) for model in self.models]
        if self.remedy and any((cured := self.models[self.remedy["model"]]).states[epoch]["diverged"]):
            sentences.append(advice(cured, self.remedy["changes"]))
        if self.settings["gated"] or self.settings["rival"] != "none":
            sentences.insert(0, against_the_spread(self.models, epoch, self.error))
        if self.settings["wide"] or self.settings["gated"] or self.settings["rival"] == "no_skips":
            sentences.append(sizes(self.models))
        if any(model.description["width"] > MAPPED_UNITS for model in self.models):
            sentences.append(f"A wide layer's map shows its first {MAPPED_UNITS:,} units.")
        return " ".join(filter(None, sentences))


def draw_comparison(steps: list[Step], settings: Values) -> Scene | None:
    comparison = Comparison(steps, settings)
    if not comparison.epochs:
        return None
    networks = "".join(f"    {model.code},\n" for model in comparison.models)
    charts = {"errors": comparison.errors(), "loss": comparison.losses(), "gradient": comparison.gradients()}
    return Scene(
        {**charts, "maps": comparison.maps(), "block": comparison.block(), "digits": digits_of(comparison.data)},
        comparison.by_epoch(comparison.verdict),
        comparison.by_epoch(comparison.table),
        {"epoch": comparison.epochs},
        comparison.setup(),
        snippet={"networks": f"[\n{networks}]", "epoch": comparison.by_epoch(str)},
        files=pytorch_files(comparison.models, settings),
    )
