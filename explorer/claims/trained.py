"""Claims about training. One unit beats another only if it does so on all seeds but at most one."""

from typing import Any

import numpy as np

from ..checks import Array
from ..runs.experiments import TRAINING
from ..runs.request import Request
from ..runs.training import race
from .built import TEXTBOOK
from .claim import Finding, Result, claim, figure, finding, percent

GOOD = 0.05  # the test error that counts as having learned the digits


def _race(preset: str, **changes: Any) -> Request:
    return Request.of(race, {**TRAINING[preset], **changes})


class Racer:
    def __init__(self, steps: Result, index: int) -> None:
        checkpoints = [step for step in steps if "states" in step]
        self.epochs = np.array([step["epoch"] for step in checkpoints])
        self.states = [step["states"][index] for step in checkpoints]
        self.parameters = steps[0]["entrants"][index]["parameters"]
        # By checkpoint and seed. A diverged seed loses to everything.
        self.errors = np.nan_to_num(np.array([state["tests"] for state in self.states], dtype=float), nan=np.inf)
        self.final: Array = self.errors[-1]
        self.median = float(np.median(self.final))
        self.error = percent(self.median)
        self.dead: float = self.states[-1]["dead"] or 0
        self.time: Array = np.where(self.errors <= GOOD, self.epochs[:, None], np.inf).min(axis=0)

    @property
    def epochs_needed(self) -> str:
        return f"over {self.epochs[-1]}" if np.median(self.time) == np.inf else figure(float(np.median(self.time)))


def _racers(steps: Result) -> list[Racer]:
    return [Racer(steps, i) for i in range(len(steps[0]["entrants"]))]


def _beats(lower: Array, higher: Array) -> bool:
    return bool((lower < higher).sum() >= len(lower) - 1)


@claim(
    16,
    "training",
    "ReLUs die, and a leak keeps them learning.",
    "With Adam at rate 0.001, {gentle} of ReLUs end dead; at 0.1, {harsh} do, and the test error is {harsh_error} "
    "against {leaky_error} with a leak. Started with every unit off, ReLU ends at {off} and the leaky ReLU at "
    "{rescued} (medians of {seeds} seeds).",
    [_race("dying"), _race("rescue"), _race("dying", rate=0.001)],
)
def _dying(*races: Result) -> Finding:
    (harsh, leaky), (off, rescued), (gentle, _) = map(_racers, races)
    return finding(
        harsh.dead > gentle.dead + 0.1,
        _beats(rescued.final, off.final) and _beats(leaky.final, harsh.final),
        gentle=percent(gentle.dead),
        harsh=percent(harsh.dead),
        harsh_error=harsh.error,
        leaky_error=leaky.error,
        off=off.error,
        rescued=rescued.error,
        seeds=len(off.final),
    )


@claim(
    17,
    "training",
    "Tanh beats sigmoid, ReLU beats both, and softplus is worse than ReLU.",
    "Epochs to 5% test error on the digits: sigmoid {sigmoid}, tanh {tanh}, ReLU {relu}, softplus {softplus} "
    "(medians of {seeds} seeds). Tanh {first} sigmoid; ReLU {second} tanh, and {third} softplus.",
    [_race("classic"), _race("softplus")],
    f"That rectifiers do better than softplus is the finding of Glorot et al. (2011), as reported in {TEXTBOOK}, "
    "§6.3.3.",
)
def _ranking(classic: Result, smooth: Result) -> Finding:
    (sigmoid, tanh, relu), (softplus, _) = _racers(classic), _racers(smooth)
    wins = {
        "first": _beats(tanh.time, sigmoid.time),
        "second": _beats(relu.time, tanh.time),
        "third": _beats(relu.time, softplus.time),
    }
    words = {name: "beats" if won else "does not beat" for name, won in wins.items()}
    times = {
        name: racer.epochs_needed
        for name, racer in {"sigmoid": sigmoid, "tanh": tanh, "relu": relu, "softplus": softplus}.items()
    }
    return finding(wins["first"], all(wins.values()), seeds=len(relu.time), **times, **words)


@claim(
    18,
    "training",
    "Units as odd as cos work too.",
    "On the 8×8 digits, cos ends at {cos} test error and ReLU at {relu} (medians of {seeds} seeds).",
    [_race("unusual")],
    f"An error under 1% on MNIST is the report of {TEXTBOOK} (§6.3.3), and is not checked here.",
)
def _cosine(steps: Result) -> Finding:
    cos, _, relu = _racers(steps)
    return finding(
        cos.median < 2 * GOOD, cos.median < relu.median + 0.01, cos=cos.error, relu=relu.error, seeds=len(cos.final)
    )


@claim(
    19,
    "training",
    "Depth is a prior that the target is a composition, and generalises better than the same parameters spent on "
    "width.",
    "On cos(3π‖x‖), with {parameters} parameters each, the held-out squared error is {deep} for 4 layers and {wide} "
    "for one. On the digits it is {digits_deep} for 4 layers and {digits_wide} for one (medians of {seeds} seeds).",
    [_race("ripple"), _race("wide")],
)
def _depth(ripple: Result, digits: Result) -> Finding:
    (deep, wide), (digits_deep, digits_wide) = _racers(ripple), _racers(digits)
    return finding(
        _beats(deep.final, wide.final),
        _beats(digits_deep.final, digits_wide.final),
        parameters=deep.parameters,
        deep=deep.median,
        wide=wide.median,
        digits_deep=digits_deep.error,
        digits_wide=digits_wide.error,
        seeds=len(deep.final),
    )


@claim(
    20,
    "training",
    "Maxout resists forgetting, and needs more regularisation than ReLU.",
    "After a second task, the error on the first is {maxout} for maxout, {relu} for ReLU and {absolute} for |z|. "
    "Weight decay of 0.003 takes maxout's test error from {maxout_plain} to {maxout_decayed}, and ReLU's from "
    "{relu_plain} to {relu_decayed} (medians of {seeds} seeds).",
    [_race("forgetting"), _race("learned"), _race("learned", decay=0.003)],
)
def _forgetting(tasks: Result, plain: Result, decayed: Result) -> Finding:
    relu, maxout, absolute = _racers(tasks)
    (_, maxout_plain, relu_plain), (_, maxout_decayed, relu_decayed) = _racers(plain), _racers(decayed)
    return finding(
        _beats(maxout.final, relu.final),
        _beats(relu_plain.final - relu_decayed.final, maxout_plain.final - maxout_decayed.final),
        maxout=maxout.error,
        relu=relu.error,
        absolute=absolute.error,
        maxout_plain=maxout_plain.error,
        maxout_decayed=maxout_decayed.error,
        relu_plain=relu_plain.error,
        relu_decayed=relu_decayed.error,
        seeds=len(relu.final),
    )


@claim(
    21,
    "training",
    "PReLU learns its α; a tanh network with small activations trains like a linear one; and RBF is hard to optimise.",
    "From {start}, PReLU's α moves to {alphas}, layer by layer. Over the first 5 epochs from small weights, tanh's "
    "and the identity's test errors differ by at most {gap}, and by {late} at the end. Epochs to 5% error: RBF "
    "{rbf}, ReLU {relu} (medians of {seeds} seeds).",
    [_race("learned"), _race("linear"), _race("unusual")],
)
def _three_remarks(learned: Result, small: Result, unusual: Result) -> Finding:
    prelu, (tanh, identity), (_, rbf, relu) = _racers(learned)[0], _racers(small), _racers(unusual)
    start, alphas = prelu.states[0]["alpha"][0], np.array(prelu.states[-1]["alpha"])
    gaps = np.median(np.abs(tanh.errors - identity.errors), axis=1)
    gap = float(gaps[tanh.epochs <= 5].max())
    return finding(
        np.abs(alphas - start).max() > 0.05 and gap < 0.03,
        _beats(2 * relu.time, rbf.time),  # hard means at least twice as slow
        start=start,
        alphas=", ".join(figure(round(alpha, 2)) for alpha in alphas),
        gap=percent(gap),
        late=percent(gaps[-1]),
        rbf=rbf.epochs_needed,
        relu=relu.epochs_needed,
        seeds=len(rbf.time),
    )
