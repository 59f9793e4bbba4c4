"""Every view in Firefox and WebKit. Stock nginx hosts the export."""

from contextlib import closing

import pytest
from harness import HELPERS, nginx
from selenium.webdriver import ActionChains, Keys
from support.engines import ENGINES, engine, open_page, settled, until
from support.offline import STATUS, Host, small_site
from support.pages import is_whole_picture
from support.report_files import DROP, STORED
from support.still import KEEP, OFFSETS, assert_no_shift, exported

from explorer_app.delivery.writing import write_site
from explorer_app.homework.record import read_record
from explorer_app.views.registry import all_views

# A state in which the view has a probe or a handle, and the way to drag it.
DRAGS = {
    "neuron": ("", (0, -50)),
    "curves": ("", (90, 0)),
    "maxout": ("", (0, -50)),
    "layers": ("topic=softmax", (0, -50)),
    "approximation": ("topic=knots", (0, -50)),
    "depth": ("", (-90, 0)),
    "signal": ("", (90, 0)),
    "training": ("", (-200, 0)),
    "descent": ("topic=loss", (90, 0)),
    "models": ("", (90, 0)),
    "lessons": ("lesson=sigmoidal&phase=try", (90, 0)),
}
# A view's own code is the same when it is served. These use each part of a server's host: state, runs and inner views.
SERVED = ["curves", "training", "lessons"]
# The formula 2|z|, drawn and trained. The other views are left to Chromium.
FORMULAS = {
    "curves": ("show=&z=-3", "Formula 6.000 −2.000"),
    "training": ("units=&depth=1&epochs=1&seeds=1", "Formula"),
}


@pytest.fixture(scope="module", params=ENGINES)
def driver(request, tmp_path_factory):
    with engine(request.param, tmp_path_factory.mktemp("downloads")) as started:
        yield started


@pytest.fixture(scope="module")
def hosted(exports, tmp_path_factory):
    with nginx(exports, tmp_path_factory.mktemp("nginx")) as server:
        yield f"{server.address}course/week%203/"


def find(driver, selector):
    return driver.execute_script(
        f"({HELPERS})(); return all(arguments[0]).find((part) => part.offsetParent);", selector
    )


def readings(driver):
    return " ".join(driver.execute_script("return arguments[0].innerText", find(driver, ".readings")).split())


def hand_in(driver):
    """An answer, its reveal, and the record of both."""
    for selector in (".option, #answer", "#next", "[data-page=summary]", "#student", "#download"):
        until(driver, lambda selector=selector: find(driver, selector))
        part = find(driver, selector)
        keys = ["7", Keys.ENTER] if part.tag_name == "input" else []
        ActionChains(driver).click(part).send_keys(*keys).perform()  # WebKit's own click stops at a shadow root
        settled(driver)
    path = driver.downloads / "record-7.json"
    until(driver, lambda: path.exists() and path.read_bytes().endswith(b"\n}"))
    first = next(iter(read_record(path).lessons["sigmoidal"].steps.values()))
    path.unlink()
    assert (first.answer is not None, first.revealed) == (True, True)


def test_no_view_is_left_out():
    assert list(DRAGS) == list(all_views())


@pytest.mark.parametrize(
    ("where", "view"), [*(("served", view) for view in SERVED), *(("exported", view) for view in DRAGS)]
)
def test_a_view_answers_a_drag_and_gives_a_picture(driver, served, hosted, where, view):
    state, way = DRAGS[view]
    open_page(driver, f"{served}?view={view}#{state}" if where == "served" else f"{hosted}{view}.html#{state}")
    if view == "lessons":
        until(driver, lambda: find(driver, "#inner-view[data-open]"))
    before = readings(settled(driver))
    grip = find(driver, ".probe, .handle")
    ActionChains(driver, duration=60).click_and_hold(grip).move_by_offset(*way).release().perform()
    assert readings(settled(driver)) != before
    if view == "lessons":
        return hand_in(driver)
    if where == "served" and view != "curves":
        return  # the host has no part in making a picture, but for its copy of BokehJS

    find(driver, "[data-action=share]").click()
    find(driver, "[data-download][value=png]").click()
    path = driver.downloads / f"{view}.png"
    until(driver, lambda: path.exists() and path.read_bytes()[-8:-4] == b"IEND")
    png = path.read_bytes()
    path.unlink()
    assert is_whole_picture(png)


@pytest.mark.parametrize(
    ("state", "grip"), [("topic=chain", ".handle"), ("topic=xor", ".handle"), ("topic=network", ".probe")]
)
def test_each_of_the_neurons_other_topics_answers_a_drag(driver, hosted, state, grip):
    before = readings(open_page(driver, f"{hosted}neuron.html#{state}"))
    ActionChains(driver, duration=60).click_and_hold(find(driver, grip)).move_by_offset(-60, -30).release().perform()
    assert readings(settled(driver)) != before


def test_a_laptop_shows_the_links_to_the_views_and_underlines_the_terms(driver, hosted):
    open_page(driver, f"{hosted}curves.html")
    assert driver.find_element("link text", "Models").is_displayed()
    until(driver, lambda: find(driver, ".term"))
    assert find(driver, ".term").value_of_css_property("text-decoration-line") == "underline"


def test_the_example_chapter_fits_themes_and_moves_its_figure(driver, hosted):
    driver.get(f"{hosted}example-chapter.html")
    frame = driver.find_element("css selector", "iframe")

    def inside(expression):
        return driver.execute_script(f"const page = arguments[0].contentDocument; return {expression}", frame)

    def fitted(link):
        driver.find_element("link text", link).click()
        wanted = driver.find_element("link text", link).get_attribute("href").rpartition("&")[2]
        until(
            driver,
            lambda: inside(f"page.location.hash.includes('{wanted}') && 'fitted' in page.documentElement.dataset"),
        )
        until(driver, lambda: abs(inside("page.querySelector('.page').offsetHeight") - frame.size["height"]) <= 1)

    fitted("ReLU")
    until(
        driver,
        lambda: inside("page.querySelector('#view').shadowRoot.querySelectorAll('#readout tbody tr').length") == 3,
    )
    fitted("ReLU")
    tall = frame.size["height"]
    fitted("Below zero")
    until(driver, lambda: frame.size["height"] < tall)
    driver.find_element("id", "dark").click()
    until(driver, lambda: inside("page.documentElement.dataset.theme") == "dark")


def test_the_live_figure_replaces_the_still_with_no_shift(driver, tmp_path):
    page = exported("show=relu,prelu,step,tanh").replace("<script>", f"<script>{KEEP}", 1)
    (tmp_path / "figure.html").write_text(page, encoding="utf-8")
    open_page(driver, (tmp_path / "figure.html").as_uri())
    assert_no_shift(driver.execute_script(f"return ({OFFSETS})()"))


def test_a_dropped_report_is_drawn(driver, hosted):
    open_page(driver, f"{hosted}models.html")
    driver.execute_script(f"({HELPERS})(); ({DROP})(arguments[0]);", [STORED.read_text(encoding="utf-8")])
    until(driver, lambda: "A stored report" in readings(driver))
    assert "Layer “fc1”" in readings(settled(driver))


def test_the_worker_draws_and_trains_a_typed_formula(driver, hosted):
    """In one page, because each start of Python costs seconds."""
    open_page(driver, f"{hosted}curves.html")
    for view, (state, shown) in FORMULAS.items():
        driver.execute_script("document.querySelector(arguments[0]).click()", f"nav a[data-view={view}]")
        until(driver, lambda view=view: find(driver, f".view.{view}"))
        settled(driver).execute_script("location.hash = arguments[0]", state)
        assert shown not in readings(settled(driver))
        find(driver, ".formula [type=text]").send_keys("2 abs(z)", Keys.ENTER)
        until(driver, lambda shown=shown: shown in readings(driver))


def test_a_site_opens_after_its_host_has_stopped(driver, tmp_path):
    write_site(tmp_path, small_site(), force=False)
    with closing(Host(tmp_path)) as host:
        host.headers = {"Cache-Control": "no-store"}
        open_page(driver, host.address)
        until(driver, lambda: driver.execute_script(f"return {STATUS}") == "Works offline")
    assert find(open_page(driver, f"{host.address}neuron.html"), ".view.neuron")
