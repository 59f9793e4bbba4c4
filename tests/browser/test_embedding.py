import pytest
from harness import painted, static_host
from pages import drag, go, point, probe, swipe
from playwright.sync_api import expect

import explorer_app

OVERFLOW = "[document.documentElement.scrollWidth - innerWidth, document.documentElement.scrollHeight - innerHeight]"


@pytest.fixture
def course(visit, tmp_path):
    """Opens markup as a course page on another origin than the figure's."""
    with static_host(tmp_path) as address:

        def open_course(markup, **options):
            head = '<!DOCTYPE html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
            page = f'{head}<link rel="icon" href="data:,"><body style="margin: 0">{markup}<p style="height: 200vh">'
            (tmp_path / "index.html").write_text(page, encoding="utf-8")
            return visit(address.replace("127.0.0.1", "localhost"), wait=False, **options)

        yield open_course


def iframe(address, more="", state=""):
    return f'<iframe src="{address}#embed=1{state}" width="720" height="1000" style="border: 0" {more}></iframe>'


def drag_inside(page, frame, z, scale=1):
    box = frame.frame_element().bounding_box()
    ends = [(box["x"] + scale * x, box["y"] + scale * y) for x, y in (point(frame, "output", at, 1) for at in (-4, z))]
    page.mouse.move(*ends[0])
    page.mouse.down()
    page.mouse.move(*ends[1], steps=4)
    page.mouse.up()
    return probe(painted(frame))


@pytest.mark.parametrize(("where", "more"), [("site", ""), ("site", 'sandbox="allow-scripts"'), ("served", "")])
def test_it_works_across_origins_and_in_a_sandbox(course, request, where, more):
    page = course(iframe(request.getfixturevalue(where), more))
    assert drag_inside(page, painted(page.frames[1]), 2) == pytest.approx(2, abs=0.03)


def test_a_frame_that_starts_hidden_draws_when_shown(course, site):
    page = course(f"<div hidden>{iframe(site)}</div>")
    page.wait_for_timeout(1500)
    page.evaluate("document.querySelector('div').hidden = false")
    assert drag_inside(page, painted(page.frames[1]), 2) == pytest.approx(2, abs=0.03)


def test_the_pointer_is_true_in_a_scaled_slide(course, site):
    page = course(
        f'<div style="transform: translate(90px, 20px) scale(0.6); transform-origin: 0 0">{iframe(site)}</div>'
    )
    assert drag_inside(page, painted(page.frames[1]), 2, scale=0.6) == pytest.approx(2, abs=0.06)


def test_three_on_a_page_keep_their_own_state(course, site):
    page = course("".join(iframe(site, state=f"&z={z}") for z in (1, 2, 3)), viewport={"width": 2300, "height": 1000})
    frames = sorted(map(painted, page.frames[1:]), key=probe)
    drag_inside(page, frames[0], -1)
    assert [probe(frame) for frame in frames] == pytest.approx([-1, 2, 3], abs=0.03)


@pytest.mark.parametrize("figure_only", [False, True])
def test_the_snippet_fits_every_width_and_never_traps_scrolling(visit, course, site, figure_only):
    author = visit(site)
    author.get_by_role("button", name="Share").click()
    author.get_by_role("switch", name="Figure only").set_checked(figure_only)
    page = course(author.locator("#share-iframe").input_value(), has_touch=True)
    assert page.get_attribute("iframe", "title") == "Curves · Activation Explorer"
    frame = page.locator("iframe").element_handle().content_frame()
    for width in (360, 480, 679, 680, 720, 999, 1000, 1200):
        page.set_viewport_size({"width": width, "height": 700})
        assert painted(frame).evaluate(OVERFLOW) == [0, 0], width
    page.mouse.move(400, 200)
    page.mouse.wheel(0, 60)
    page.wait_for_function("scrollY === 60")
    swipe(page, (500, 300), (500, 100))
    assert (page.evaluate("scrollY") > 150, probe(frame)) == (True, -2.5)


def test_hide_and_only_leave_out_what_they_name(curves):
    go(curves, "embed=1&hide=k,readout&z=3")
    for part, shown in [("maxout.k", False), ("readout", False), ("prelu.alpha", True)]:
        assert curves.locator(f"[data-part='{part}']").first.is_visible() == shown
    drag(curves, point(curves, "output", 1, 1), point(curves, "output", -1, 1))
    curves.get_by_role("button", name="Reset").click()
    assert probe(painted(curves)) == 3
    expect(go(curves, "only=alpha").locator(".control[data-part]:visible")).to_have_count(1)
    expect(go(curves, "hide=output,slope,lanes").locator(".probe")).to_be_hidden()
    swipe(curves, (300, 300), (400, 300))


def test_a_notebook_cell_shows_a_view(course):
    page = course(explorer_app.show("curves", "z=1&show=elu")._repr_html_())
    assert probe(painted(page.frames[1])) == 1
    assert drag_inside(page, page.frames[1], -2) == pytest.approx(-2, abs=0.03)
