"""Share's PyTorch button saves a script of the networks on show, which runs as it is."""

import pytest
import torch
from pages import download, go


def ran(page):
    names = {"__name__": "__main__"}
    try:
        exec(download(page, "PyTorch"), names)
    finally:
        torch.set_default_dtype(torch.float32)  # which Signal's script changes
    return names["NETWORKS"]


@pytest.mark.parametrize(
    ("view", "state", "lines"),
    [("signal", "depth=3&width=8&compare=1", 5), ("training", "data=disc&depth=3&epochs=2&seeds=1&batch=200&gated=swiglu", 3)],
)
def test_the_script_has_the_networks_on_show(visit, served, capsys, view, state, lines):
    page = visit(f"{served}?view={view}#{state}&units=relu&formula=z*tanh(z)&norm=rms&skip=1")
    networks = ran(page)
    assert list(networks) == [name.strip() for name in page.locator("#readout tbody th").all_text_contents()]
    assert len(capsys.readouterr().out.splitlines()) == lines * len(networks)
    assert str(next(iter(networks.values()))()).count("RMSNorm") == 3
    changed = ran(go(page, f"{state}&units=tanh&norm=batch"))
    assert str(next(iter(changed.values()))()).count("BatchNorm1d") == 3
