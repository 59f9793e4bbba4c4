"""A fit, step by step."""

from collections.abc import Sequence

from explorer.construction.maxout_fit import ADAM_RATE, INITIAL_SD
from explorer.unit import activation

from ...components.charts import DASHED, Axis, By, Chart, Dot, Line, Scene, Table, log_span, span
from ...components.palette import SERIES_HUES
from ...components.run import Step, Values
from ...components.words import plural, short
from .. import setup

LEFT = 4.6


def _envelope(step: Step, reach: float) -> list[Line]:
    """Every line across the window, dashed if it never wins, and then each winner's stretch."""

    def stretch(i: int, xs: Sequence[float]) -> tuple[Sequence[float], list[float]]:
        return xs, [step["lines"][i][0] * x + step["lines"][i][1] for x in xs]

    lines = range(len(step["lines"]))
    faint = [
        Line(*stretch(i, (-reach, reach)), None, SERIES_HUES[i], 1.3, None if i in step["winners"] else DASHED, 0.65)
        for i in lines
    ]
    kinks = [z for z in activation("maxout", pieces=step["lines"]).kinks if abs(z) < reach]
    for ends in zip([-reach, *kinks], [*kinks, reach], strict=True):
        i = max(lines, key=lambda i: sum(stretch(i, ends)[1]))
        faint.append(Line(*stretch(i, ends), f"piece {i + 1}", SERIES_HUES[i], 3.2, labelled=False))
    return faint


def _errors(title: str, label: str, first: int, errors: list[float], at: Dot) -> Chart:
    xs = range(first, first + len(errors))
    return Chart(
        title,
        [Line(xs, errors, "error", "muted", 2, dots=len(xs) < 20, labelled=False)],
        Axis(label, (xs[0] - 0.3, xs[-1] + 0.3), whole=True),
        Axis(range=log_span(errors), log=True),
        f"From {short(errors[0], 3)} to {short(errors[-1], 3)}.",
        cursor=[at],
        left=LEFT,
    )


def _method(settings: Values) -> list[str]:
    if settings["method"] == "solve":
        return ["initialised at evenly spaced tangents", "alternating least squares"]
    return [
        f"normal initialisation, s.d. {INITIAL_SD}",
        setup.optimiser("adam", ADAM_RATE),
        "full batch",
        setup.seeds(settings["seed"]),
    ]


def draw_fit(steps: list[Step], settings: Values) -> Scene:
    target, fits = steps[0], {step["k"]: step["steps"] for step in steps[1:]}
    goal = Line(target["x"], target["y"], "target", "zero", 9, alpha=0.45, labelled=False)
    finals = [fit[-1]["error"] for fit in fits.values()]

    def verdict(k: int, at: int, step: Step) -> str:
        when = f"After {plural(step['updates'], 'update' if settings['method'] == 'adam' else 'step')}"
        wins = f"{step['winning']} of the {k} lines win{'s' * (step['winning'] == 1)} somewhere on the target"
        return f"{when if at else 'At initialisation'}, {wins}, and the error is {short(step['error'], 3)}."

    def by_step(k: int) -> Chart:
        errors = [step["error"] for step in fits[k]]
        at = Dot(By("step", dict(enumerate(range(len(errors))))), By("step", dict(enumerate(errors))), size=13)
        return _errors("Error step by step", "step", 0, errors, at)

    verdicts = By("k", {k: By("step", {i: verdict(k, i, step) for i, step in enumerate(fits[k])}) for k in fits})
    envelopes = {k: By("step", {i: _envelope(step, target["reach"]) for i, step in enumerate(fits[k])}) for k in fits}
    at_k = Dot(By("k", {k: k for k in fits}), By("k", dict(zip(fits, finals, strict=True))), size=13)
    return Scene(
        {
            "fit": Chart(
                "Maxout on its target",
                [goal, By("k", envelopes)],
                Axis(range=(-target["reach"], target["reach"])),
                Axis(range=span(target["y"], 0.2)),
                verdicts,
                ["the target is grey"],
                left=LEFT,
            ),
            "steps": By("k", {k: by_step(k) for k in fits}),
            "errors": _errors("Final error against k", "pieces k", min(fits), finals, at_k),
        },
        verdicts,
        Table(
            ["Fit", "RMS error", "Lines that win"],
            [[f"k = {k}", short(fit[-1]["error"], 3), str(fit[-1]["winning"])] for k, fit in fits.items()],
        ),
        setup=[
            f"{len(target['x'])} points of the target",
            By("k", {k: f"{k} pieces" for k in fits}),
            *_method(settings),
        ],
    )
