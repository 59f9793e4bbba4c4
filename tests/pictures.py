"""Retakes the README's pictures."""

from harness import LAPTOP, ROOT, chromium, explorer_server, painted

if __name__ == "__main__":
    with explorer_server() as server, chromium() as browser:
        for view, state in (("curves", ""), ("neuron", "preset=spirals")):
            page = browser.new_page(viewport=LAPTOP)
            page.goto(f"{server.address}?view={view}#{state}")
            painted(page).screenshot(path=ROOT / f"docs/pictures/{view}.png")
