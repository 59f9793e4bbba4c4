"""When a site starts its Python before it is asked for. Most tests give it a worker that only notes its messages."""

import pytest
from harness import painted
from playwright.sync_api import expect
from support.pages import go, table

# It also cuts short the pause after a drawing.
NOTING = """
window.posted = [];
window.Worker = class { postMessage(message) { posted.push(message); window.worker = this; } terminate() {} };
const wait = setTimeout;
setTimeout = (f, ms) => wait(f, ms === 700 ? 20 : ms);
"""
PREPARED = "posted.filter((each) => each.ahead).map(({ ahead }) => `${ahead.view} ${ahead.run}`)"


def prepared(page):
    page.wait_for_timeout(200)
    return set(page.evaluate(PREPARED))


def started(page):
    page.wait_for_timeout(200)
    return page.evaluate("posted.filter((each) => each.runtime).length")


def switch(page, view, state=""):
    page.locator(f"nav a[data-view={view}]").dispatch_event("click")
    page.wait_for_selector(f"body[data-view={view}]")
    return go(painted(page), state)


def test_only_what_is_likely_to_need_python_starts_it_and_then_once(visit, site):
    page = visit(f"{site}curves.html", before=NOTING, saves_data=False)
    page.get_by_role("button", name="GELU").click()
    assert started(page) == 0
    for view, state in [("neuron", ""), ("lessons", "lesson=sigmoidal&step=1")]:
        assert started(switch(page, view, state)) == 0, view
    switch(page, "curves").locator("#control-formula").click()
    assert prepared(page) == {"curves formula"}
    assert "neuron network" in prepared(switch(page, "neuron", "topic=network"))
    assert started(page) == 1


def test_a_lesson_prepares_for_a_task_that_is_still_to_come(visit, site):
    page = visit(f"{site}lessons.html#route=sigmoidal.1,weights.1,weights.2,weights.3", before=NOTING, saves_data=False)
    page.wait_for_function(f"{PREPARED}.length")
    assert page.evaluate("all('#inner-view > *').map(({ view }) => view.model.slug)") == ["curves"]


@pytest.mark.parametrize(("state", "saves_data"), [("", True), ("only=presets", False)])
def test_nothing_is_fetched_ahead_while_saving_data_or_without_the_controls(visit, site, state, saves_data):
    assert started(visit(f"{site}signal.html#{state}", before=NOTING, saves_data=saves_data)) == 0


def test_a_failure_ahead_is_silent_and_a_real_request_tries_again(visit, site):
    page = visit(f"{site}signal.html", before=NOTING, saves_data=False)
    assert started(page) == 1
    page.evaluate("worker.onmessage({data: {broken: 'no network'}})")
    page.locator(".verdict").click()
    assert (started(page), page.inner_text(".problem"), page.locator(".status").is_visible()) == (1, "", False)

    earlier = table(page, "readout")
    page.evaluate("location.hash = 'depth=3'")
    expect(page.locator(".problem")).to_contain_text("The faded figure is for the earlier settings")
    expect(page.locator(".readings > *").first).to_have_css("opacity", "0.3")
    assert (started(page), table(page, "readout")) == (2, earlier)
    for loading, words, position in [(0.25, "Loading Python", 0.25), (1, "Starting Python", -1)]:
        page.evaluate("(loading) => worker.onmessage({data: {loading}})", loading)
        expect(page.locator(".status")).to_contain_text(words)
        expect(page.locator(".status progress")).to_have_js_property("position", position)


@pytest.fixture
def course_page(visit, site):
    def with_frames(*frames):
        page = visit(f"{site}assets/licences.txt", wait=False, before=NOTING, saves_data=False, expected="404")
        page.set_content(
            "".join(f'<iframe src="{site}{src}" width=400 height=500 {more}></iframe>' for src, more in frames)
        )
        return [painted(each.element_handle().content_frame()) for each in page.locator("iframe").all()[:-1]], page

    return with_frames


def test_a_course_page_starts_one_python_and_more_only_for_figures_in_use(course_page):
    (phone, first, second), page = course_page(
        ("signal.html#embed=1", "data-on-demand"),  # as on a voting phone
        ("signal.html#embed=1", ""),
        ("signal.html#embed=1", ""),
        ("signal.html#embed=1&depth=3", "name=far style='display: block; margin-top: 3000px'"),
    )
    far = page.frame("far")
    far.wait_for_selector("[data-busy]", state="attached")
    assert (started(phone), started(first) + started(second), started(far)) == (0, 1, 0)
    (second if started(first) else first).locator(".verdict").click()
    assert (started(first), started(second)) == (1, 1)
    page.locator("[name=far]").scroll_into_view_if_needed()
    far.wait_for_function("posted.some((each) => each.values?.depth === 3)")
