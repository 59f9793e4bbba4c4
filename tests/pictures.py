"""Retakes the README's pictures."""

from harness import LAPTOP, ROOT, chromium, explorer_server, painted

PICTURES = {
    "curves": "?view=curves",
    "neuron": "?view=neuron#preset=spirals",
    "models": "?view=models#model=t5&layer=4",
    "lesson": "?view=lessons#lesson=rectifiers&step=born-dead",
}

if __name__ == "__main__":
    with explorer_server() as server, chromium() as browser:
        for name, address in PICTURES.items():
            page = browser.new_page(viewport=LAPTOP)
            page.goto(server.address + address)
            if name == "lesson":
                painted(page).get_by_text("About one in ten").click()
                page.get_by_role("button", name="Reveal", exact=True).first.click()
                page.mouse.move(0, 0)
                page.wait_for_timeout(2000)  # for the figure to move to the reveal's state
            painted(page).screenshot(path=ROOT / f"docs/pictures/{name}.png")
            page.close()
