"""Live runs, from a server and from Python in the browser."""

import re

import numpy as np
import pytest
from harness import ROOT, explorer_server, painted, share_server
from playwright.sync_api import expect
from support.pages import csv_rows, drag, go, link, notices, point, probe, table, type_into, unfolded

import explorer

LONG = "units=tanh&epochs=500&seeds=1"


def stop_then_run_another(page):
    page.evaluate(f"location.hash = '{LONG}'")
    page.wait_for_function("one('.status progress').value > 0.004 && /Running/.test(one('.status').innerText)")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Run again")).to_be_visible()
    reached = painted(page).inner_text("#readout th >> nth=0")
    assert 0 < int(reached.split()[1]) < 500
    assert go(page, "units=elu&epochs=1&seeds=1").inner_text("#readout th >> nth=0") == "Epoch 1"


def test_a_served_run_streams_and_stops(visit, served):
    stop_then_run_another(visit(f"{served}?view=training#epochs=1&seeds=1"))


def test_a_link_restores_the_run_and_the_epoch_and_reset_the_weights(visit, served):
    page = visit(f"{served}?view=training")
    opening = table(page, "readout")
    type_into(type_into(type_into(page, "epochs", "6"), "seeds", "2"), "seed", "7")
    drag(page, point(page, "errors", 5, -1), point(page, "errors", 2, -1))
    assert (probe(page), link(page)["epoch"]) == (2, "2")
    again = visit(f"{served}?view=training#" + "&".join(map("=".join, link(page).items())))
    assert table(again, "readout") == table(page, "readout") != opening
    page.get_by_role("button", name="Reset").click()
    assert table(painted(page), "readout") == opening


def test_outcomes_and_limits_are_put_in_words(visit, served):
    page = visit(f"{served}?view=training#units=relu_squared&epochs=2&seeds=2")
    assert "diverged by epoch 1, in 2 of 2 seeds" in page.inner_text(".verdict")
    assert "times the limit" in go(page, "width=256&depth=12&epochs=500").inner_text(".problem")
    page = visit(f"{served}?view=signal#units=relu_squared,relu&width=32&depth=40")
    assert "ReLU² exploded at layer" in page.inner_text(".verdict")
    assert go(page, "units=&depth=3&formula=log(z)").inner_text(".verdict") == "Formula is undefined in layer 1."
    assert list(table(go(page, "units=&depth=1&formula=abs(z)"), "readout")) == ["Formula"]


def test_a_run_says_when_its_server_has_gone(visit):
    with explorer_server() as server:
        page = visit(f"{server.address}?view=training#{LONG}", wait=False, expected="onnection")
        page.get_by_role("button", name="Stop").wait_for()
    expect(page.get_by_text("The server has gone away")).to_be_visible()


def test_a_static_site_trains_a_typed_formula_as_native_python_does(visit, site):
    page = visit(f"{site}training.html")
    assert page.workers == []
    page.evaluate("location.hash = 'units=&epochs=1&seeds=1'")
    page.locator("#control-formula").fill("z * sigmoid(beta * z)")
    expect(page.get_by_text("Loading Python")).to_be_visible()
    expect(page.get_by_role("slider", name="Formula β")).to_be_visible(timeout=120_000)
    rows = csv_rows(type_into(page, "formula", "z * sigmoid(1.5z)"))
    native = explorer.train(explorer.from_formula("z * sigmoid(1.5z)"), epochs=1)
    drawn = {
        name: [float(row["y"]) for row in rows if row["series"] == "Formula" and row["plot"] == name]
        for name in ("Test error", "Initial gradient")
    }
    np.testing.assert_allclose(drawn["Test error"], native.test_error[:, 0], atol=1 / 500)
    np.testing.assert_allclose(drawn["Initial gradient"], native.gradient[0, 0], rtol=1e-5)
    stop_then_run_another(page)
    assert "times the limit" in go(page, "width=256&depth=12&epochs=500").inner_text(".problem")


def test_a_row_that_the_site_carries_keeps_its_numbers_beside_a_new_one(visit, site):
    page = visit(f"{site}training.html#preset=dying", expected="")
    before = table(page, "readout")
    page.context.route("**/*-rows/*", lambda route: route.fulfill(body="<html>"))
    assert "Run again" in go(page, "preset=dying&leaky_relu.alpha=0.1").inner_text(".problem")
    page.context.unroute("**/*-rows/*")
    page.get_by_role("button", name="Run again").click()
    after = table(painted(page), "readout")
    assert (after["ReLU"], after["Leaky ReLU"] != before["Leaky ReLU"]) == (before["ReLU"], True)
    assert table(go(page, "preset=dying&units=relu&init=he"), "readout") == {"ReLU": before["ReLU"]}


def test_two_workers_share_a_comparison_and_one_finishes_it_if_the_other_fails(visit, site):
    def agrees_with_native(seed):
        rows = csv_rows(go(page, f"units=elu,tanh&epochs=1&seeds=1&seed={seed}"))
        for name in ("ELU", "Tanh"):
            drawn = [float(row["y"]) for row in rows if (row["series"], row["plot"]) == (name, "Initial gradient")]
            native = explorer.train(explorer.activation(name.lower()), epochs=1, seed=seed)
            np.testing.assert_allclose(drawn, native.gradient[0, 0], rtol=1e-5)
        page.keyboard.press("Escape")

    page = visit(f"{site}training.html", saves_data=False, wait=False)
    page.context.route("**/*-rows/*", lambda route: route.fulfill(body="<html>"))  # which, ahead of time, ends nothing
    page.wait_for_selector("html[data-python=ready]", state="attached", timeout=120_000)
    _, second = page.workers
    second.evaluate("addEventListener('message', ({ data }) => (self.given ??= data.keys))")
    agrees_with_native(seed=1)
    assert len(second.evaluate("given").split()) == 2
    page.evaluate("location.hash = 'units=tanh&epochs=30&seeds=2'")
    page.wait_for_function("one('.status progress').value > 0.03 && /Running/.test(one('.status').innerText)")
    page.locator("#control-formula").fill("z * (")  # which is checked, and starts no new comparison
    expect(page.locator("#readout th").first).to_have_text("Epoch 30", timeout=30_000)
    page.locator("#control-formula").fill("")
    second.evaluate("() => { const post = postMessage; postMessage = () => post({ broken: 'out of memory' }); }")
    agrees_with_native(seed=2)
    assert page.inner_text(".problem") == ""


def test_share_serves_the_default_site_and_its_python_answers_homework_links(visit, exports):
    with share_server(exports / "course/week 3") as server:
        page = visit(f"{server.address}signal.html#units=tanh&init=gain&gain=1.76&depth=10&width=64")
        assert list(table(page, "readout")) == ["Tanh"]
        page.get_by_role("link", name="Training").click()
        go(painted(page), "units=relu,gelu,silu&epochs=2&seeds=1")
        assert list(table(page, "readout")) == ["ReLU", "GELU", "SiLU"]
        page.get_by_role("link", name="Curves").click()
        assert table(go(painted(page), "show=&formula=z^2&z=3"), "readout") == {"Formula": ["9.000", "6.000", "active"]}


@pytest.mark.parametrize("where", ["without Python", "from a double-click"])
def test_a_page_that_cannot_run_offers_only_what_it_can_answer(visit, exports, plain, where):
    address = plain if where == "without Python" else f"{(exports / 'course/week 3').as_uri()}/"
    page = visit(f"{address}signal.html#depth=3")
    assert "cannot work out anything new" in page.inner_text(".problem")
    expect(page.locator(".controls .control:visible:not([data-part=picture], [data-part=all_charts])")).to_have_count(0)
    unfolded(page.locator("[data-preset][value=born_dead]")).click()
    assert "dead at initialisation" in painted(page).inner_text(".verdict")
    assert (notices(page), probe(page)) == ([], 10)


ELU = "depth=2&width=4&units=elu"
HOSTS_PAGE = {"body": "<!DOCTYPE html><title>Sign in</title>", "content_type": "text/html"}


def run_again(page):
    page.get_by_role("button", name="Run again").click()
    return painted(page)


def test_each_way_in_which_python_fails_to_load_ends_and_can_be_run_again(visit, site, exports):
    wasm = next((exports / "course/week 3").glob("python-*/interpreter.bin")).read_bytes()
    # The page's 30 seconds of patience last as long as `patience` says.
    hurry = "const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms === 30000 ? window.patience ?? ms : ms)"
    page = visit(f"{site}signal.html", before=hurry, expected="")
    earlier = table(page, "readout")
    page.context.route("**/interpreter.bin", lambda route: None)  # which never answers
    page.evaluate(f"location.hash = '{ELU}'")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".problem")).to_contain_text("The faded figure is for the earlier settings")
    assert (page.locator(".plot:visible").count() > 0, table(page, "readout")) == (True, earlier)
    page.evaluate("patience = 300")
    assert "nothing came for 30 seconds" in run_again(page).inner_text(".problem")
    page.evaluate("patience = undefined")
    for name, answer, words in [
        ("worker.js", {"status": 404}, "worker.js did not load"),
        ("interpreter.bin", {"status": 503}, "the host answered 503"),
        ("interpreter.bin", {"body": wasm[:100_000]}, "interpreter.bin did not load (it is cut short"),
        ("interpreter.bin", {"body": bytes(len(wasm))}, "interpreter.bin did not load"),
        ("numpy.bin", HOSTS_PAGE, "numpy.bin did not load"),
        ("stdlib.bin", HOSTS_PAGE, "stdlib.bin did not load"),
        ("pyodide.js", HOSTS_PAGE, "pyodide.js"),
    ]:
        page.context.unroute_all(behavior="ignoreErrors")
        page.context.route(f"**/{name}", lambda route, _, answer=answer: route.fulfill(**answer))
        assert words in run_again(page).inner_text(".problem")
    page.context.unroute_all()
    assert (list(table(run_again(page), "readout")), page.inner_text(".problem")) == (["ELU"], "")


def test_run_again_is_there_for_a_typed_formula_and_a_damaged_result(visit, site):
    page = visit(f"{site}curves.html", expected="")
    page.context.route("**/worker.js", lambda route: route.fulfill(status=404))
    assert "press Run again" in type_into(page, "formula", "z^2").inner_text("#formula-mistake")
    page.context.unroute_all()
    assert ("Formula" in table(run_again(page), "readout"), page.inner_text("#formula-mistake")) == (True, "")

    page = visit(f"{site}approximation.html")
    page.route("**/*-approximation-approximation.js", lambda route: route.fulfill(body=""))
    page.get_by_role("button", name="Tanh").click()
    assert "could not load this result" in painted(page).inner_text(".problem")
    page.unroute_all()
    assert "6 Tanh units" in run_again(page).inner_text(".verdict")


def test_a_content_security_policy_is_told_what_to_allow_and_that_is_enough(browser, site):
    def under(policy):
        context = browser.new_context(service_workers="block")
        headers = {"Content-Security-Policy": policy}

        def with_policy(route):
            response = route.fetch()
            route.fulfill(response=response, headers=response.headers | headers)

        context.route(re.compile(r"\.html|worker\.js"), with_policy)
        page = context.new_page()
        page.goto(f"{site}signal.html")
        return page

    for policy in ("default-src 'none'", "default-src 'self'", "script-src 'none'"):
        with under(policy).context as context:
            expect(context.pages[0].get_by_text("security policy must allow")).to_be_visible(timeout=10_000)
    [advised] = re.findall(r"```text\n(.*)\n```", (ROOT / "docs/embedding.md").read_text(encoding="utf-8"))
    for left_out in (" 'wasm-unsafe-eval'", "worker-src 'self'", "connect-src 'self'", ""):
        page = under(advised.replace(left_out, "worker-src 'none'" if "worker" in left_out else ""))
        page.wait_for_selector("html[data-ready]", state="attached")
        page.evaluate(f"location.hash = '{ELU}'")
        if left_out:
            expect(page.locator(".problem")).to_contain_text(left_out, timeout=20_000)
        else:
            expect(page.locator("#readout")).to_contain_text(re.compile(r"(?<![A-Z])ELU"), timeout=120_000)
        page.context.close()


def test_a_page_loads_its_own_code_and_each_result_when_it_is_shown(visit, site):
    def loaded():
        names = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
        return sorted(name.rpartition("/")[2].partition("-")[2] for name in names if "/assets/" in name)

    page = visit(f"{site}approximation.html")
    assert loaded() == ["approximation.js", "bokeh.js", "shared.js"]
    assert page.locator("[id^=result-]").count() == 1
    page.get_by_role("button", name="Tanh").click()
    assert "6 Tanh units" in painted(page).inner_text(".verdict")
    assert loaded() == ["approximation-approximation.js", "approximation.js", "bokeh.js", "shared.js"]
