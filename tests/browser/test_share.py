import io
import math
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
import zxingcpp
from harness import painted
from pages import csv_rows, download, go, layer, point, probe, table
from PIL import Image
from playwright.sync_api import expect

REFUSE_CLIPBOARD = "navigator.clipboard.writeText = () => Promise.reject(new DOMException('', 'NotAllowedError'))"


@pytest.mark.parametrize("before", ["", REFUSE_CLIPBOARD], ids=["allowed", "refused"])
def test_copying_works_with_or_without_the_clipboard_api(visit, site, before):
    page = visit(f"{site}#z=1", before=before, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Share").click()
    page.get_by_role("button", name="Copy: Link").click()
    expect(page.locator("#share-status")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == f"{site}#z=1"


def test_the_qr_code_holds_the_link_in_either_theme(visit, site):
    page = visit(f"{site}#show=gelu&theme=dark&present=1")
    page.keyboard.press("q")
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    assert code.text == f"{site}#show=gelu&theme=dark"


def test_pictures_are_slide_sized_and_leave_the_page_as_it_was(curves):
    before = point(curves, "slope", 1, 1), layer(curves, "output", "labels")
    svg = ElementTree.fromstring(download(curves, "SVG"))
    labels = list(svg.iter("{http://www.w3.org/2000/svg}text"))
    assert {"Output g(z)", "Sigmoid", "z = −2.50", "−6"} <= {label.text for label in labels}
    assert {label.get("font-size").removesuffix("px") for label in labels} == {"20"}
    png = Image.open(io.BytesIO(download(curves, "PNG"))).convert("RGB")
    assert (png.width, png.height) == (3840, 3 * int(svg.get("height")))
    assert {colour: count for count, colour in png.getcolors(1 << 24)}[(0xC1, 0x54, 0x0D)] > 20_000  # sigmoid's curves
    assert (point(painted(curves), "slope", 1, 1), layer(curves, "output", "labels")) == before


def test_the_csv_holds_the_curves_at_full_precision(curves):
    rows = {float(row["z"]): row for row in csv_rows(go(curves, "show=relu,tanh&window=3"))}
    assert (min(rows), max(rows), rows[0]["relu g'(z)"]) == (-3, 3, "")
    assert [float(row["tanh g(z)"]) for row in rows.values()] == pytest.approx([math.tanh(z) for z in rows], rel=1e-15)


def test_text_in_a_csv_stays_text(curves):
    make = "async (rows) => module('shell/share/texts').csv({ drawing: { rows: () => rows } }).text()"
    assert curves.evaluate(make, [["=1+1", '-a,"b"', -1]]) == """'=1+1,"'-a,""b\"\"",-1\r\n"""


def test_the_python_prints_the_pages_numbers(curves):
    go(curves, "show=gelu,prelu&alpha=-0.5&z=-1.25&inputs=1")
    curves.get_by_role("button", name="Share").click()
    code = curves.locator("#share-python").input_value()
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    for name, cells in table(curves, "readout").items():
        numbers = re.search(rf"^{name} (\S+) (\S+)", printed, re.M).groups()
        assert [f"{float(each):.3f}".replace("-", "−") for each in numbers] == cells[:2]


def test_presenting_enlarges_and_answers_keys(curves):
    size = "parseFloat(getComputedStyle(one('#readout')).fontSize)"
    curves.keyboard.press("t")
    curves.get_by_role("button", name="Present").click()
    assert painted(curves).evaluate(size) >= 18
    curves.wait_for_function("document.fullscreenElement !== null")
    assert curves.get_attribute("html", "data-theme") == "light"
    curves.keyboard.press("t")
    assert curves.get_attribute("html", "data-theme") == "dark"
    curves.keyboard.press("s")
    curves.wait_for_function("one('.probe').ariaValueNow > -2")
    curves.keyboard.press("r")
    curves.keyboard.press("?")
    expect(curves.get_by_role("dialog", name="Keys while presenting")).to_be_visible()
    assert (probe(painted(curves)), curves.get_attribute("html", "data-theme")) == (-2.5, "dark")


def test_with_reduced_motion_the_sweep_steps(visit, site):
    page = visit(f"{site}#present=1", reduced_motion="reduce")
    page.keyboard.press("s")
    seen = set()
    while len(seen) < 2:
        seen.add(probe(painted(page)))
    assert all(z.is_integer() for z in seen)


def test_a_scanner_reads_the_qr_code_of_every_size(curves):
    random = np.random.default_rng(0)
    for length in [*range(1, 2953, 41), 17, 18, 230, 231, 2953]:
        text = "".join(random.choice(list("abcXYZ019%&=#/"), length))
        rows = np.array(
            curves.evaluate("(text) => module('shell/share/qr').qrCode(text)?.map((row) => row.join(''))", text)
        )
        rows = np.array([[int(cell) for cell in row] for row in rows], dtype=np.uint8)
        [code] = zxingcpp.read_barcodes(
            np.kron(255 - 255 * np.pad(rows, 4), np.ones((3, 3), np.uint8)), zxingcpp.BarcodeFormat.QRCode
        )
        assert (code.text, code.extra["UEC"]) == (text, 1), length  # with none of its error correction used
    assert curves.evaluate("module('shell/share/qr').qrCode('x'.repeat(2954))") is None
