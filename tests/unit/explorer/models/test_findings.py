"""Findings and their print-out, on inputs whose illness is known by construction."""

import re
from dataclasses import replace

import numpy as np
import pytest
import torch
from diagnosis import parts
from diagnosis.tasks import DIGITS
from harness import ROOT

import explorer
from explorer.models.contents import Moment, Unseen
from explorer.models.file import as_data, from_data
from explorer.models.findings import findings_of
from explorer.models.layer_statistics import LayerStatistics
from explorer.models.report import Report
from explorer.models.words import number, percent


def layer(unit="relu", mean=0.0, spread=1.0, gradient=1.0, inputs=400, width=20, name="h", note=""):
    random = np.random.default_rng(0)
    statistics = LayerStatistics(name, explorer.activation(unit), width, note)
    statistics.add(mean + spread * random.standard_normal((inputs, width)))
    statistics.add_gradient(gradient * random.choice([-1.0, 1.0], (inputs, width)))
    return statistics.layer()


def stack(unit="relu", **series):
    rows = zip(*series.values(), strict=True)
    return [layer(unit, name=f"h{i}", **dict(zip(series, row, strict=True))) for i, row in enumerate(rows)]


def killing(count):
    return np.where(np.arange(20) < count, -50.0, 0.0)


def report_of(*history):
    moments = []
    for i, layers in enumerate(history):
        moments.append(Moment(10 * i, 400, "loss", layers, findings_of(layers, moments, 10 * i)))
    return Report("Net", moments)


TENS = 10.0 ** np.arange(5)
SITUATIONS = {
    "nothing": ([], []),
    "half dead": ([layer(mean=killing(10))], []),
    "over half dead": ([layer(mean=killing(11))], ["dead"]),
    "silent on a small batch": ([layer(mean=killing(11), inputs=99)], ["too_few"]),
    "one silent unit on a small batch": ([layer(mean=killing(1), inputs=64)], []),
    "half silent on a tiny batch": ([layer(mean=killing(10), inputs=16)], []),
    "dead, and unsure further on": ([layer(mean=killing(19)), layer(mean=killing(11), inputs=64)], ["dead"]),
    "mostly silent on a small batch": ([layer(mean=killing(16), inputs=32)], ["dead"]),
    "mostly silent on a tiny batch": ([layer(mean=killing(16), inputs=8)], ["too_few"]),
    "far below 0 on a tiny batch": ([layer(mean=-9, inputs=2)], ["dead"]),
    "silent among rare units": ([layer(mean=-3.1, width=500)], ["too_few", "nearly_dead"]),
    "sparse, and spread in the hundreds": ([layer(mean=-380, spread=200)] * 6, ["sparse"]),
    "tanh 58% flat": ([layer("tanh", spread=4)], []),
    "tanh 72% flat": ([layer("tanh", spread=6)], ["saturated"]),
    "a pooler": ([layer("gelu"), layer("gelu"), layer("tanh", spread=6)], []),
    "a stuck pooler": ([layer("gelu"), layer("gelu"), layer("tanh", mean=20)], ["saturated"]),
    "an output": ([replace(layer("sigmoid", mean=20), role="output")], []),
    "a gate": ([replace(layer("sigmoid", mean=20), role="gate")], []),
    "a clipped unit is saturated, not dead": ([layer("hard_tanh", mean=20)], ["saturated"]),
    "growing": (stack(spread=TENS, gradient=1 / TENS), ["exploding_signal"]),
    "growing to a usual size": (stack(spread=TENS / 1e4), []),
    "one leap": (stack(spread=[1, 1, 500, 500], gradient=[1e-5, 1e-5, 1, 1]), []),
    "huge throughout": (stack(spread=[1e5, 1e5]), ["exploding_signal"]),
    "shrinking": (stack(spread=1 / TENS, gradient=1 / TENS[::-1]), ["vanishing_signal"]),
    "no signal at all": (stack(spread=[0, 0, 0], gradient=[0, 0, 0]), ["no_gradient"]),
    "one constant layer": (stack("tanh", spread=[1, 0, 1]), []),
    "a fading gradient": (stack(gradient=TENS), ["vanishing_gradient"]),
    "a gradient shared among more values": (stack(gradient=7.0 ** np.arange(4), inputs=[6400, 1600, 400, 100]), []),
    "a growing gradient": (stack(gradient=1 / TENS), ["exploding_gradient"]),
    "branches that start at 0": (stack(gradient=[1, 0, 1, 0, 1]), []),
    "dead units starve the rest": (stack(mean=[0, 0, 0, killing(19), 0], gradient=TENS), ["dead"]),
    "a faded signal silences units": (stack(mean=[0, 0, 0, 0, 2 * killing(11) + 50], gradient=TENS), ["vanishing_gradient"]),
    "two illnesses": ([*stack("tanh", spread=[9, 9]), layer(mean=killing(20))], ["saturated", "dead"]),
    "overflow": (stack(spread=[1, 1e10, 1e20, np.inf]), ["exploding_signal", "non_finite"]),
    "the ends of floating point": (stack(spread=[1e-300, 1, 1e300]), ["exploding_signal"]),
}  # fmt: skip


@pytest.mark.parametrize("name", SITUATIONS)
def test_each_situation_gets_its_own_findings_and_no_others(name):
    layers, kinds = SITUATIONS[name]
    report = report_of(layers)
    assert [finding.kind for finding in report.findings] == kinds
    assert all(each.is_alarm == (each.kind not in ("too_few", "nearly_dead", "sparse")) for each in report.findings)
    assert from_data(as_data(report)).findings == report.findings
    assert not re.search(r"\.0*[1-9]\d{3}|\binf\b|\bnan\b", str(report))


def test_the_evidence_is_the_layers_own():
    [dead] = findings_of(stack(mean=[0, killing(12), killing(18)]))
    assert dead.layers == (1, 2)
    assert "layers “h1” and “h2”" in dead.says
    assert (
        "“h2”, 18 of 20 units had a derivative of 0 on all 400 inputs seen. The mean pre-activation is -45."
        in dead.evidence
    )
    [faded] = findings_of(stack(gradient=TENS))
    assert "shrinks 10,000 times" in faded.says
    assert "from 10,000 in layer “h4” to 1 in layer “h0”" in faded.evidence


def test_a_loop_of_small_batches_is_told_how_to_settle_whether_units_are_dead():
    silent = [layer(mean=killing(11), inputs=64)]
    assert "explorer.inspect(model, loader)" in findings_of(silent, step=0)[0].remedy
    assert "watch" not in findings_of(silent)[0].remedy


def test_non_finite_values_are_traced_to_where_and_when_they_began():
    fine, later = stack(mean=[0, 0, 0]), stack(mean=[np.nan] * 3)
    [forwards] = report_of(fine, stack(mean=[0, np.nan, np.nan]), later).findings
    assert "inputs of layer “h1”" in forwards.says
    assert "after step 0 and by step 10" in forwards.says
    assert forwards.layers == (1, 0, 2)  # the view leads to the first
    [backwards] = report_of(stack(gradient=[np.nan, np.inf, 1]), later).findings
    assert "gradients of layer “h1”" in backwards.says
    assert "by step 0" in backwards.says
    [again] = report_of(later, fine, later).findings
    assert "after step 10 and by step 20" in again.says


def test_an_explosion_is_still_named_once_everything_is_nan():
    [broken] = report_of(stack(spread=TENS), *[stack(mean=[np.nan] * 5)] * 2).findings
    assert "At step 0: The signal explodes" in broken.evidence
    assert "He (Kaiming) initialisation" in broken.remedy


def test_an_explosion_between_two_moments_is_still_named_once_everything_is_nan():
    overflowing = stack(spread=[1e30, 1e35, np.nan])
    [broken] = report_of(stack(mean=[0] * 3), overflowing, *[stack(mean=[np.nan] * 3)] * 2).findings
    assert "At step 10: The signal is huge" in broken.evidence
    assert broken.remedy.startswith("Lower the learning rate")


def test_a_real_loop_that_overflows_is_dated_between_its_moments():
    torch.manual_seed(0)
    model, losses = parts.mlp(torch.nn.ReLU, *[64] * 7, 10), []
    parts.initialised(model[:-1], parts.normal(1))
    descent = torch.optim.SGD(model.parameters(), 0.1)
    with explorer.watch(model, every=10) as report:
        for _ in range(11):
            descent.zero_grad()
            losses.append(torch.nn.functional.cross_entropy(model(DIGITS.x[:200]), DIGITS.y[:200]))
            losses[-1].backward()
            descent.step()
    first = [bool(loss.isfinite()) for loss in losses].index(False)
    assert f"after step 0 and by step {first}." in report.findings[-1].says
    text = " ".join(str(report).split())
    assert f"“non-finite” has stood since step {first}." in text
    assert "11 ReLU – – – – –" in text


def test_the_table_gives_each_layers_numbers():
    known = replace(layer("leaky_relu"), mean=-1234.5, spread=0.012345, flat_share=0.999, dead=3, enough=False, gradient=2.5e-7, note="Tied.")  # fmt: skip
    report = report_of([known])
    report.unseen.append(Unseen("rnn", "It is fused."))
    lines = [" ".join(line.split()) for line in str(report).splitlines()]
    assert {
        "Step 0: 1 layer on 400 examples, with 400 inputs to each unit.",
        "The gradient is that of the loss.",
        "h Leaky ReLU alpha=0.01 -1,230 0.0123 >99% 3? of 20 2.5e-7*",
        "Note on layer “h”: Tied.",
        "rnn: It is fused.",
    } <= set(lines)


def test_a_long_watch_prints_from_its_first_moment_to_its_last():
    text = str(report_of(*[[layer()]] * 50, *[[layer(mean=killing(15))]] * 50))
    rows = [line.split() for line in text.split("at 12 of 100 moments:\n")[1].splitlines()[1:13]]
    assert [(row[0], row[3], row[-1]) for row in (rows[0], rows[-1])] == [("0", "0%", "none"), ("990", "75%", "dead")]
    assert "“dead” has stood since step 500." in text
    assert "No alarm" not in text


def test_any_name_prints_within_100_columns_and_stays_text():
    name = "\x1b[2J\n\u202e" + "block." * 300 + "end"
    report = report_of(*[[layer(mean=-1.23e-9, spread=1e-12, name=name, note=name)] * 300] * 2)
    report.title, report.about, report.unseen = name, {name: name}, [Unseen(name, name)]
    lines = str(Report(**vars(from_data(as_data(report))))).split("\n")
    assert all(line.isprintable() and len(line) <= 100 for line in lines)
    assert sum(line.startswith(r"\x1b") and "end  ReLU" in line for line in lines) == 300


def test_an_empty_report_claims_no_health():
    assert str(Report("Net")) == "Net\n\nNothing has been recorded yet."
    assert str(report_of([])) == "Net\n\nNo activation function was seen."


def test_numbers_are_round():
    assert [number(x) for x in (-0.0, 0.00123, 1234, 999_999, 1.26e-12, None)] == ["0", "0.0012", "1,200", "1.0e6", "1.3e-12", "–"]  # fmt: skip
    assert [percent(x) for x in (0, 0.004, 0.5, 0.996, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


@pytest.mark.parametrize(("rate", "alarms"), [(0.003, []), (0.01, []), (0.3, ["dead"])])
@pytest.mark.parametrize("size", [16, 32])
def test_a_loop_of_small_batches_is_told_of_dead_units_that_last(rate, alarms, size):
    torch.manual_seed(0)
    model = parts.mlp(torch.nn.ReLU, *[64] * 5, 10)
    descent = torch.optim.Adam(model.parameters(), rate)
    with explorer.watch(model, every=10) as report:
        for rows in torch.randint(len(DIGITS.x), (150, size)):
            descent.zero_grad()
            torch.nn.functional.cross_entropy(model(DIGITS.x[rows]), DIGITS.y[rows]).backward()
            descent.step()
    assert [each.kind for each in report.findings if each.is_alarm] == alarms


def test_long_names_keep_the_numbers_that_tell_them_apart():
    table = str(explorer.load_report(ROOT / "explorer/models/reports/bert-trained.json"))
    assert all(f"\nbert.encoder.layer.{i}." in table for i in range(12))
