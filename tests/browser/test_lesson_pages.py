import pytest
from harness import ROOT, explorer_server, painted
from pages import drag, go, link, notices, point, type_into
from playwright.sync_api import expect

from explorer_app.cli import main
from explorer_app.views import all_views

STORED = ROOT / "tests/stored/lesson-1.md"
REFUSE_STORAGE = (
    "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })"
)


def figure(page):
    page.wait_for_selector("#guest[data-open]")
    return painted(page).locator("#guest > :visible")


@pytest.mark.parametrize("before", ["", REFUSE_STORAGE], ids=["stored", "storage refused"])
def test_predict_try_reveal_and_progress(visit, site, before):
    page = visit(f"{site}lessons.html#lesson=rectifiers", before=before)
    expect(page.locator("#explanation")).to_be_hidden()
    page.get_by_role("button", name="Nearly 0").click()
    guest = figure(page)
    guest.get_by_role("slider", name="Probe z").press("End")
    page.get_by_role("button", name="Reveal").click()
    assert painted(page).locator(".option b").all_text_contents() == ["", "right", "your prediction"]
    assert link(page) == {"lesson": "rectifiers", "phase": "reveal"}
    page.wait_for_url(lambda url: "reveal" in url)
    page.reload()
    assert ("your prediction" in painted(page).inner_text("#options")) == (not before)


def test_a_clicker_works_even_from_inside_the_figure(visit, site):
    page = visit(f"{site}lessons.html#present=1&theme=dark")
    page.keyboard.press("PageDown")
    assert figure(page).get_attribute("data-theme") == "dark"
    figure(page).get_by_role("slider").first.focus()
    page.keyboard.press("PageDown")
    expect(page.locator("#explanation")).to_be_visible()
    page.locator("#step-title").click()
    for key in ("ArrowRight", "PageDown", "PageUp"):
        page.keyboard.press(key)
    assert link(page) == {"step": "2", "theme": "dark"}
    go(page, "route=depth.2,Maxout.1&present=1&phase=reveal").get_by_role("heading", name="Folding").click()
    page.keyboard.press("PageDown")
    page.keyboard.press("r")
    assert painted(page).inner_text("#step-title") == "Build a ReLU"


def do_the_stored_task(page):
    page.get_by_role("button", name="Zero").click()
    guest = figure(page)
    expect(guest.get_by_role("row", name="Formula")).to_be_visible()
    type_into(page, "prelu.alpha", "-1")
    expect(page.locator("#task")).to_have_text("Task done.")
    page.get_by_role("button", name="Reveal").click()
    expect(page.locator("#explanation")).to_contain_text("The gap is 0.")


def test_an_instructors_lesson_is_served(visit):
    with explorer_server("--lesson", STORED) as server:
        do_the_stored_task(visit(f"{server.address}?view=lessons", expected="onnection"))


@pytest.mark.usefixtures("exports")  # which fills the cache
def test_an_instructors_lesson_works_as_one_file_in_a_sandboxed_frame(visit, tmp_path):
    assert main(["export", str(tmp_path / "class.html"), "--lesson", str(STORED)]) == 0
    (tmp_path / "course.html").write_text(
        '<iframe src="class.html#embed=1" sandbox="allow-scripts" width="720" height="740"></iframe>'
    )
    page = visit((tmp_path / "class.html").as_uri())
    do_the_stored_task(page)
    drag(page, point(page, "output", 2, 1), point(page, "output", 3, 1))
    expect(figure(page).get_by_role("slider", name="Probe z")).to_have_text("z = 3.00")
    embedded = visit((tmp_path / "course.html").as_uri(), wait=False).frames[1]
    painted(embedded).wait_for_selector("#guest[data-open]")
