"""A site without its host, which these tests really stop. test_engines.py does so in Firefox and WebKit."""

import re
import shutil
from contextlib import closing

import pytest
from harness import ROOT, painted
from playwright.sync_api import expect
from support.offline import STATUS, Host, small_site

from explorer_app.delivery.offline import WORKER
from explorer_app.delivery.writing import write_site

SAVED = """async () => (await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys())))
    .flat().map(({ url }) => url).join()"""
WORKERS = "async () => (await navigator.serviceWorker.getRegistrations()).map(({ active }) => active.scriptURL)"


@pytest.fixture
def host(tmp_path):
    with closing(Host(tmp_path)) as started:
        yield started


@pytest.fixture
def enter(visit):
    """By default the connection saves data, so a page saves itself only when a test presses its button."""
    return lambda address, **options: visit(address, service_workers="allow", expected="Failed to load", **options)


def says(page, status):
    page.wait_for_function(f"(status) => {STATUS} === status", arg=status, polling=50)
    return page


def press(page):
    page.locator("#offline-button").click()
    page.get_by_role("button", name="Save now").click()
    return page


def saved(page):
    return says(press(page), "Works offline")


def fails(page, reason):
    expect(press(page).locator("#offline")).to_contain_text(reason)


def opens_at(page, address):
    """Where the probe starts, which tells the exports apart."""
    page.goto("about:blank")
    page.goto(address)
    return painted(page).evaluate("JSON.parse(document.querySelector('#settings').text).opening.z")


def shows_neuron(page):
    page.locator("nav a[data-view=neuron]").click()
    expect(page.locator(".view.neuron")).to_be_visible()


def eventually(page, condition):
    for _ in range(200):
        if condition():
            return
        page.wait_for_timeout(50)
    pytest.fail("It did not happen within 10 seconds.")


def test_a_site_saves_itself_and_its_python_only_once_that_was_used(enter, host):
    write_site(host.folder / "week 3", small_site(live=True), force=False)
    address = f"{host.address}week%203/"
    host.headers = {"Cache-Control": "no-store"}  # so nothing but the copy can answer
    page = says(enter(address, saves_data=False), "Works offline, without Python")
    expect(page.locator("#offline-ready")).to_have_text("Works offline, without Python")
    assert [path for path in host.asked if "python-" in path] == []
    page.locator(".formula [type=text]").fill("2 abs(z)")
    page.keyboard.press("Enter")
    says(painted(page), "Works offline")
    host.close()
    [interpreter] = (path for path in set(host.asked) if path.endswith("/interpreter.bin"))
    assert page.evaluate("(path) => WebAssembly.compileStreaming(fetch(path)).then(Boolean)", interpreter)
    assert opens_at(page, f"{address}curves.html?from=mail#show=&z=-3") == 1
    page.locator(".formula [type=text]").fill("3 abs(z)")
    page.keyboard.press("Enter")
    expect(page.locator(".readings")).to_contain_text("9.000", timeout=60_000)
    shows_neuron(says(page, "Works offline"))


def test_a_new_export_shows_at_once_and_replaces_the_copy_only_when_whole(enter, host):
    write_site(host.folder, small_site(1), force=False)
    old_tab = saved(enter(host.address))
    page = old_tab.context.new_page()
    write_site(host.folder, small_site(2), force=False)
    [script] = host.folder.glob("assets/*-neuron.js")
    whole = script.read_bytes()

    script.unlink()  # an upload that is half done
    assert opens_at(page, f"{host.address}neuron.html") is None
    assert "000000000001-neuron" in page.content()
    script.write_bytes(whole[:-100])
    assert opens_at(page, host.address) == 2
    fails(says(page, "Another version is saved"), "-neuron.js is missing, or does not belong")
    host.close()
    assert opens_at(page, host.address) == 1

    script.write_bytes(whole)
    host.start()
    assert opens_at(page, host.address) == 2
    saved(page)
    host.close()
    shows_neuron(old_tab)
    old_tab.close()
    assert opens_at(page, host.address) == 2
    eventually(page, lambda: "000000000001" not in page.evaluate(SAVED))
    shows_neuron(page)


def test_a_host_may_set_a_policy_change_line_ends_redirect_fail_hang_and_take_the_site_down(enter, host):
    files = {path: each.replace(b"\n", b"\r\n") for path, each in small_site().items()}
    files["index.html"] = files["index.html"].replace(b"</body>", b"<!-- the host's counter --></body>")
    write_site(host.folder / "site", files, force=False)
    [policy] = re.findall(r"```text\n(.*)\n```", (ROOT / "docs/embedding.md").read_text(encoding="utf-8"))
    host.headers["Content-Security-Policy"] = policy
    host.drops_html, address = True, f"{host.address}site/"
    page = saved(enter(f"{address}curves.html"))
    assert page.url.partition("#")[0] == f"{address}curves"
    host.status = 503
    assert [opens_at(page, address + name) for name in ("curves", "curves.html")] == [1, 1]
    host.status = None
    host.is_answering.clear()
    assert opens_at(page, address) == 1
    host.is_answering.set()

    shutil.rmtree(host.folder / "site")
    (host.folder / "site").mkdir()
    (host.folder / "site/index.html").write_text("Another site")
    page.reload()
    expect(page.locator("body")).to_have_text("Another site")
    eventually(page, lambda: (page.evaluate(WORKERS), page.evaluate(SAVED)) == ([], ""))


def test_other_pages_and_a_nested_site_are_left_alone(enter, host):
    write_site(host.folder, small_site(1), force=False)
    write_site(host.folder / "week3", small_site(2), force=False)
    (host.folder / "notes.html").write_text("Notes")
    page = saved(enter(host.address))
    for other in ("notes.html", "week3/"):
        assert not page.goto(host.address + other).from_service_worker
    saved(painted(page))
    host.close()
    assert [opens_at(page, host.address + folder) for folder in ("", "week3/")] == [1, 2]
    assert "notes" not in page.evaluate(SAVED)


def test_it_gives_way_to_the_hosts_own_service_worker(enter, host):
    write_site(host.folder, small_site(), force=False)
    (host.folder / "sw.js").write_text("")
    page = enter(host.address)
    page.evaluate("navigator.serviceWorker.register('sw.js').then(() => navigator.serviceWorker.ready)")
    fails(page, "a service worker of its own")
    assert page.evaluate(WORKERS) == [f"{host.address}sw.js"]


def test_nothing_is_saved_in_a_frame_on_a_data_saving_connection_or_during_a_drag(enter, host):
    write_site(host.folder, small_site(), force=False)
    (host.folder / "chapter.html").write_text('<iframe src="curves.html"></iframe>')
    painted(enter(f"{host.address}chapter.html", wait=False, saves_data=False).frames[1])
    enter(host.address)
    page = enter(host.address, saves_data=False)
    page.locator(".probe").first.hover()
    page.mouse.down()
    for x in range(400, 440):
        page.mouse.move(x, 300)
        page.wait_for_timeout(100)
    assert f"/{WORKER}" not in host.asked
    page.mouse.up()
    says(page, "Works offline")
    assert sum(path.endswith("-files.json") for path in host.asked) == 1


def test_full_storage_is_reported_and_given_back(enter, host):
    write_site(host.folder, small_site(), force=False)
    page = enter(host.address)
    limit = {"origin": host.address.rstrip("/"), "quotaSize": 1_000_000}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", limit)
    fails(page, "no room")
    eventually(page, lambda: page.evaluate(SAVED) == "")
    says(page, "Not saved for offline use")
