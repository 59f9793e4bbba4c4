"""How long a student waits at a published site, beside the site of an earlier commit."""

import math
import tempfile
from collections.abc import Callable
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple

from harness import LAPTOP, NO_OUTSIDE, chromium_path

from .earlier import earlier_site
from .filmstrip import seconds_to_picture
from .report import report
from .slow_host import slow_host

READING = 20  # seconds from opening a page to changing a setting
LOOPBACK = {"bits_per_second": math.inf, "latency": 0}
LOADS = 3  # of Curves, for each median
FORMULA = "z * exp(-z^2 / 5)"

# `until` gives the seconds from the last click or key, or else from the start of loading, to the frame after the one
# that met the condition, by when that one is on screen.
WATCHER = """
let began = 0;
for (const type of ["pointerup", "keydown", "hashchange"]) addEventListener(type, (event) => (began = event.timeStamp), true);
window.until = async (condition) => {
    for (const deadline = performance.now() + 120_000; performance.now() < deadline; ) {
        await new Promise(requestAnimationFrame);
        const { dataset } = document.documentElement;
        const view = dataset.ready && document.querySelector("#view").view;
        if (dataset.failed) throw new Error("The page did not start.");
        if (view?.root.host.matches("[data-no-result]:not([data-busy])")) throw new Error(view.find(".problem").textContent);
        if (view && condition(view)) return (performance.now() - began) / 1000;
    }
    throw new Error(`After two minutes, ${location} still did not show ${condition}`);
};
// A scene of earlier settings stays on show until the new one has something to draw.
window.epochsOnShow = ({ scene, results, declaration }) =>
    scene && scene === results.get(Object.keys(declaration.runs)[0]).value ? scene.stops.epoch.at(-1) : 0;
"""


class NewSetting(NamedTuple):
    """One that no site carries. `is_shown` is a JavaScript function of the view."""

    page: str
    link: str
    is_shown: str
    control: Callable
    fold: str  # what to press if the control is folded away
    text: str = ""  # what is typed in the control, unless it is a button


SETTINGS = {
    "a layer": NewSetting(
        "neuron.html#topic=network",
        "layers=6,4,4",
        "({ scene }) => `${scene?.data.settings.layers}` === '6,4,4' && scene.data.frames.length",
        lambda page: page.get_by_role("button", name="Add a layer", exact=True),
        "Add units, or show gradients",
    ),
    "a formula": NewSetting(
        "curves.html#z=2",
        f"formula={FORMULA}",
        "(view) => /0\\.89[89]/.test(view.find('#readout').textContent)",  # 2 exp(−0.8) = 0.8987
        lambda page: page.get_by_placeholder("z * sigmoid(beta * z)"),
        "Settings",
        FORMULA,
    ),
    "a learning rate": NewSetting(
        "training.html#",
        "rate=0.07",
        "(view) => view.store.values.rate === 0.07 && epochsOnShow(view)",
        lambda page: page.locator(".control:has(#control-rate) [type=text]"),
        "Settings",
        "0.07",
    ),
}


@contextmanager
def first_visit(browser):
    """A new profile on disk. A private window caches no large file and no compiled code."""
    with tempfile.TemporaryDirectory() as folder:
        options = {"executable_path": chromium_path(), "args": [NO_OUTSIDE], "viewport": LAPTOP}
        with browser.browser_type.launch_persistent_context(folder, **options) as profile:
            profile.add_init_script(WATCHER)
            yield profile


def opened(profile, address):
    page = profile.new_page()
    page.goto(address, wait_until="commit")
    return page


def until(page, condition="() => true"):
    return page.evaluate(f"until({condition})")


def report_ratio(name, earlier, now, target):
    report(name, now / earlier, "×", "≤", target, f"{now:.3g} s against {earlier:.3g} s")


def change(browser, sites):
    for name, setting in SETTINGS.items():
        with slow_host(sites[-1]) as host, first_visit(browser) as profile:
            page = opened(profile, host.address + setting.page)
            until(page)
            control = setting.control(page)
            if not control.is_visible():
                page.get_by_text(setting.fold, exact=True).locator("visible=true").click()
            if setting.text:
                control.click()
            page.wait_for_function(f"() => performance.now() > {1000 * READING}", polling=100)
            if setting.text:
                control.fill(setting.text)
            page.evaluate(f"void (window.shown = until({setting.is_shown}))")
            control.press("Enter") if setting.text else control.click()
            report(f"first frame of {name}, after {READING} s on the page", page.evaluate("shown"), " s", "≤", 0.5)


def visits(browser, site, setting):
    """The seconds of a first visit, of a second in a new tab and of a fourth, and the bytes of Python fetched in all."""
    with slow_host(site) as host, first_visit(browser) as profile:
        address = f"{host.address}{setting.page}&{setting.link}"
        page = opened(profile, address)
        first = until(page, setting.is_shown)
        # Whatever else the page fetches may come at full speed, so that the second visit finds everything cached.
        speed, host.bits_per_second, pieces = host.bits_per_second, math.inf, 0
        while pieces < (pieces := len(host.sent)):
            page.wait_for_timeout(1000)
        host.bits_per_second = speed
        later = []
        for _ in range(3):
            page.close()
            page = opened(profile, address)
            later.append(until(page, setting.is_shown))
            page.wait_for_timeout(2000)  # in which a browser stores the code that it has compiled
        python = sum(size for path, size in host.sent if path.startswith("python-"))
    assert python, f"{address} needed no Python, so its setting is not new."
    return first, later[0], later[-1], python


def links(browser, sites):
    downloads = []
    for name, setting in SETTINGS.items():
        first, second, fourth, python = zip(*(visits(browser, site, setting) for site in sites), strict=True)
        report_ratio(f"a link with {name}, first visit", *first, 0.55)
        report_ratio(f"a link with {name}, everything cached", *second, 0.3)
        report_ratio(f"a link with {name}, on the fourth visit", *fourth, 0.3)
        downloads.append(python)
    earlier, now = (max(sizes) / 1e6 for sizes in zip(*downloads, strict=True))
    report("what Python downloads", now, " MB", "≤", 7.5, f"against {earlier:.3g} MB")


def digits(browser, sites):
    ends = []
    for site in sites:
        with slow_host(site, **LOOPBACK) as host, first_visit(browser) as profile:
            page = opened(profile, f"{host.address}training.html#epochs=1&seeds=1")  # which starts Python
            is_done = "!view.root.host.matches('[data-busy]') && epochsOnShow(view) === view.store.values.epochs"
            until(page, f"(view) => {is_done}")
            if site == sites[1]:  # its second worker has started too
                page.wait_for_selector("html[data-python=ready]", state="attached")
            page.evaluate("location.hash = 'seed=17'")
            first_points = until(page, "(view) => view.store.values.seed === 17 && epochsOnShow(view)")
            ends.append(until(page, f"(view) => view.store.values.epochs > 1 && {is_done}"))
    report_ratio("the digits preset, to its end", *ends, 0.4)
    report("the digits preset's first points", first_points, " s", "≤", 1)


def seconds_to_input(page, address):
    page.add_init_script(WATCHER)
    page.goto(address, wait_until="commit")
    return until(page)


def curves(browser, sites):
    rows = [("Curves answers input", seconds_to_input, 0.7), ("a picture of the curves", seconds_to_picture, 0.12)]
    for where, line in {"on loopback": LOOPBACK, "at 5 Mbit/s": {}}.items():
        with slow_host(sites[0], **line) as earlier, slow_host(sites[1], **line) as now:
            for name, seconds, target in rows:
                times = {earlier: [], now: []}
                for host in [earlier, now] * LOADS:
                    with browser.new_context(viewport=LAPTOP) as context:
                        times[host].append(seconds(context.new_page(), f"{host.address}curves.html"))
                report_ratio(f"{name}, {where}", *map(median, times.values()), target)


ROWS = {row.__name__: row for row in (curves, change, links, digits)}


def measure(browser, folder, *rows):
    sites = earlier_site(), folder / "site"
    for row in rows or ROWS:
        ROWS[row](browser, sites)
