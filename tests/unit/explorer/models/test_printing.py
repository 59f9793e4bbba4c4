"""What a printed report says first, of its checks, and of single units."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.report_files import STORED

import explorer
from explorer.models.words import MOST_RANGES, in_ranges


def inputs(rows=200, dead=(), once=(), width=20):
    """Healthy pre-activations, but for units that are never above 0, or just once."""
    z = np.random.default_rng(0).normal(size=(rows, width))
    z[:, [*dead, *once]] -= 50
    z[0, list(once)] = 1
    return z


def said(report):
    return " ".join(str(report).split())


def test_the_first_alarm_follows_the_title():
    report = explorer.inspect({"h": inputs(dead=range(18))}, unit="relu")
    assert said(report).startswith(f"Arrays Alarm: {report.findings[0].says}")


def test_no_alarm_says_what_was_checked_and_why_the_rest_was_not():
    report = explorer.inspect({name: inputs(rows=50) for name in "abc"}, unit="relu")
    verdict = " ".join(str(report).split("\n\n")[1].split())
    made, *skipped = verdict.split("Not checked for ")
    assert re.match(r"No alarm.* Checked for .*saturated units", made)
    assert "gradient" not in made
    assert any(re.match(".*vanishing gradient.*, because no gradient was measured", each) for each in skipped)
    assert any(re.match(".*nearly dead units.*too few inputs", each) for each in skipped)


def test_units_that_may_be_dead_are_not_passed_as_checked():
    report = explorer.inspect({"h": inputs(rows=20, dead=range(12))}, unit="relu")
    assert re.search(r"Not checked for [^.]*(?<!nearly )dead units[^.]*too few inputs", said(report))
    assert not re.search(r"Checked for [^.]*dead units", said(report))


def test_a_report_of_version_1_claims_no_check_even_when_saved_again(tmp_path):
    report = explorer.load_report(STORED)
    del report.moments[1:]
    report.save(tmp_path / "r.json")
    for text in map(said, (report, explorer.load_report(tmp_path / "r.json"))):
        assert "does not record which checks were made" in text
        assert not re.search("Checked for|by index|nearly dead", text)


def test_inactive_units_are_listed_for_the_worst_layers():
    arrays = {name: inputs(dead=[0]) for name in "abc"} | {"d": inputs(dead=[2, 3, 4, 9], once=[11]), "e": inputs()}
    text = said(explorer.inspect(arrays, unit="relu"))
    assert "in the worst 3 of 4 layers" in text
    assert "layer “d”: dead 2–4, 9; nearly dead 11 For a whole list, use report.layers[3].dead_units." in text
    assert "dead? 2" in said(
        explorer.inspect({"h": inputs(rows=4, dead=[2], width=3) + np.array([9, 9, 0])}, unit="relu")
    )
    assert "by index" not in said(explorer.inspect({"h": inputs()}, unit="relu"))


@pytest.mark.parametrize(
    ("once", "threshold", "remarks"), [([1, 5], 0.005, 1), ([1, 5], 0.0049, 0), ([1], 0.01, 0), ([1, 5], 0, 0)]
)
def test_a_tenth_of_a_layer_within_the_threshold_gets_a_remark(once, threshold, remarks):
    report = explorer.inspect({"h": inputs(once=once)}, unit="relu", nearly_dead=threshold)
    assert [(each.kind, each.is_alarm) for each in report.findings] == [("nearly_dead", False)] * remarks
    assert said(report).count("2 of 20 units left the flat region on at most 0.5% of the 200 inputs") == remarks


@given(st.sets(st.integers(0, 40), min_size=1).map(sorted))
def test_ranges_read_back_as_the_indices(indices):
    shown, _, rest = in_ranges(indices).removesuffix(" more").partition(" and ")
    ends = [each.split("–") for each in shown.split(", ")]
    read = [index for each in ends for index in range(int(each[0]), int(each[-1]) + 1)]
    assert (read, len(read) + int(rest or 0)) == (indices[: len(read)], len(indices))
    assert len(ends) <= MOST_RANGES


def test_a_no_break_space_prints_as_a_space():
    assert "\nfirst layer " in str(explorer.inspect({"first\xa0layer": inputs()}, unit="relu"))
