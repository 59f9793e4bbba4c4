"""What the frame promises for each view: its choices work in an export, and its downloads hold its numbers."""

import contextlib
import gzip
import io
import re
from xml.etree import ElementTree

import pytest
from harness import painted
from pages import download, go, number

from explorer_app.views import FIGURES

# States away from the defaults, one for each figure whose numbers do not depend on the clock.
STATES = {
    "maxout": ["lines=-1,0.2,0.5,0,1.5,-1.1", "topic=fit&target=exp&method=adam&seed=2&k=6"],
    "layers": ["n=20&p=100&q=5", "topic=softmax&logits=1,-2,0.5&t=0.3", "topic=collapse&depth=5&seed=3&unit=tanh"],
    "approximation": ["unit=tanh&target=jump&width=9", "topic=knots&target=kinked&knots=-1,0,0.2,0.7,1,-0.4"],
    "depth": ["layers=7", "topic=regions&width=7&depth=4&seed=2"],
    "signal": ["preset=bias&layer=4"],
    "training": ["preset=rescue&epoch=2"],
    "descent": ["batch=8&seed=3", "topic=loss&y=0&z=3.5"],
}
NUMBER = r"[−-]?\d[\d,]*\.?\d*(?:e[+-]?\d+)?%?"


def is_shown(value, text):
    """Whether the page's text is the value, rounded to the digits that it has."""
    digits, _, power = text.rstrip("%").partition("e")
    scale = 100 if text.endswith("%") else 1
    return abs(number(text) - scale * value) <= 0.5001 * 10.0 ** (int(power or 0) - len(digits.partition(".")[2])) and (
        number(text) != 0 or value == 0
    )


@pytest.mark.parametrize("view", STATES)
def test_python_svg_and_csv_hold_what_the_page_shows(visit, site, view):
    page = visit(f"{site}{view}.html")
    for state in STATES[view]:
        shown = re.findall(NUMBER, go(page, state).inner_text(".readings"))
        page.get_by_role("button", name="Share").click()
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(page.locator("#share-python").input_value(), {})
        page.keyboard.press("Escape")
        values = [float(each) for each in re.findall(r"-?\d+\.?\d*(?:e[+-]?\d+)?", printed.getvalue())]
        assert values
        assert [value for value in values if not any(is_shown(value, text) for text in shown)] == [], state
    assert len(list(ElementTree.fromstring(download(page, "SVG")).iter())) > 40
    assert download(page, "CSV").count(b"\r\n") > 10


@pytest.mark.parametrize("view", [name for name in FIGURES if name != "curves"])
def test_every_choice_on_offer_works_without_python(visit, plain, exports, view):
    assert len(gzip.compress((exports / f"course/week 3/{view}.html").read_bytes())) < 1e6
    page = visit(f"{plain}{view}.html")
    press_all = """async (selector) => {
        const frames = async () => { for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame); };
        const problems = [];
        for (const input of document.querySelectorAll(selector)) {
            for (const value of input.offsetParent ? (input.type === "range" ? [input.min, input.max] : [null]) : []) {
                if (value === null) input.click();
                else Object.assign(input, { value }).dispatchEvent(new Event("input"));
                await frames();
                const text = document.querySelector("main").innerText + [...document.querySelectorAll(".plot")].map((plot) => plot.ariaLabel);
                if (/undefined|NaN|null|Infinity/.test(text) || "noResult" in document.documentElement.dataset) problems.push(input.outerHTML);
            }
        }
        return problems;
    }"""
    for tab in page.locator(".tabs input").all() or [None]:
        if tab:
            tab.click()
        assert painted(page).evaluate(press_all, ".controls :is(button, [type=radio], [type=range])") == []
