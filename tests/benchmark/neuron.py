import os
import statistics

from harness import LAPTOP, explorer_server, painted

from .building import SLIDER, report_drags
from .report import report

HANDLE = '.handle[aria-label="{}"]'.format
DRAGS = [
    ("neuron#unit=tanh", "the input", HANDLE("Input x"), {"dx": 40, "dy": 60}),
    ("neuron#unit=tanh", "the weights", HANDLE("Weights w"), {"dx": 40, "dy": 60}),
    ("neuron#unit=tanh", "the bias", HANDLE("Bias b, on the curve"), {"dx": 100}),
    ("neuron#preset=vanishing", "a weight of the chain", HANDLE("Weight 1"), {"dx": 0, "dy": 40}),
    ("neuron#preset=xor_textbook", "a line of XOR", HANDLE("Unit 2's line"), {"dx": 60, "dy": -60}),
    ("neuron#preset=xor_tanh&width=8", "XOR's start", SLIDER("start"), {}),
    ("neuron#preset=spirals", "the epoch of 4×8", "[data-plot=loss]", {"dx": 90}),
]
# From a new seed until the page has drawn a frame after the first epoch.
FIRST_FRAME = """async (seed) => {
    const { view } = one(".view").getRootNode().host, began = performance.now();
    view.store.set({ seed });
    do await new Promise(requestAnimationFrame);
    while (view.scene.data.settings.seed !== seed || view.scene.data.frames.length < 2);
    return (performance.now() - began) / 1000;
}"""


def measure(browser, folder):
    report_drags(browser, folder, DRAGS)
    with explorer_server(env=os.environ | {"ACTIVATION_EXPLORER_CACHE": str(folder / "no cache")}) as server:
        page = browser.new_page(viewport=LAPTOP)
        page.goto(f"{server.address}?view=neuron#preset=spirals")
        waits = [painted(page).evaluate(FIRST_FRAME, seed) for seed in range(1, 6)]
        page.close()
    report(
        "first trained frame of 4×8, at worst", max(waits), " s", "≤", 0.5, f"median {statistics.median(waits):.2f} s"
    )
