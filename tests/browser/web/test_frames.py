"""The work that a frame of a drag leaves out, and that the picture is whole without it."""

import json

import pytest
from support.pages import drag, go, probe

PROBED = [
    ("curves", "", "output"),
    ("descent", "topic=loss", "loss"),
    ("models", "model=resnet50", "layers"),
    ("neuron", "preset=spirals", "loss"),
    ("training", "preset=spirals", "errors"),
]


def drag_across(page, plot, start, stop):
    box = page.locator(f"[data-plot={plot}]:visible").bounding_box()
    return drag(page, *((box["x"] + share * box["width"], box["y"] + box["height"] / 2) for share in (start, stop)), 4)


@pytest.mark.parametrize(("view", "state", "plot"), PROBED, ids=[view for view, *_ in PROBED])
def test_a_drag_does_not_restyle_the_whole_view(browser, open_view, served, view, state, plot):
    page = open_view(served, view, state)
    before = probe(page)
    browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline.invalidationTracking"])
    drag_across(page, plot, 0.8, 0.3)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [event["args"]["data"] for event in events if event["name"] == "StyleRecalcInvalidationTracking"]
    assert probe(page) != before
    assert restyled
    wholes = {each["nodeName"] for each in restyled if each["subtree"]}
    assert [name for name in wholes if any(f"class='{big}" in name for big in ("view", "stage", "side"))] == []


# For each plot: the overlay's share of its area, and the ink on show beside that of a canvas as large as the plot.
OVERLAYS = """() => all(".plot").filter((slot) => slot.plot.height).map((slot) => {
  const { view } = slot.plot.surface, { primary, overlays } = view.canvas_view;
  const [whole, part] = [primary, overlays].map(({ canvas }) => canvas.getBoundingClientRect());
  const blank = () => new OffscreenCanvas(primary.canvas.width, primary.canvas.height).getContext("2d");
  const [shown, wanted] = [blank(), blank()];
  shown.drawImage(overlays.canvas, ...["x", "y"].map((axis) => Math.round((part[axis] - whole[axis]) * devicePixelRatio)));
  wanted.scale(devicePixelRatio, devicePixelRatio);
  wanted.translate(0.5, 0.5);
  view._paint_overlays(wanted);
  const [a, b] = [shown, wanted].map((ctx) => ctx.getImageData(0, 0, ctx.canvas.width, ctx.canvas.height).data);
  let ink = 0, wrong = 0;
  for (let i = 3; i < a.length; i += 4) [ink, wrong] = [ink + (b[i] > 0), wrong + (Math.abs(a[i] - b[i]) > 64)];
  return { share: (part.width * part.height) / (whole.width * whole.height), ink, wrong };
})"""


def test_the_probes_small_canvas_shows_what_a_whole_one_would(visit, served):
    page = visit(f"{served}?view=curves", device_scale_factor=1.25)
    for state, most in (("", 0.1), ("tangents=1", 0.4)):
        go(page, state)
        for start, stop in ((0.5, 0.01), (0.2, 0.6)):
            for overlay in drag_across(page, "output", start, stop).evaluate(OVERLAYS):
                assert overlay["ink"] > 100
                assert overlay["wrong"] == 0
                assert overlay["share"] < most
