"""The networks on show, as the PyTorch code that Share offers."""

from explorer.learning.random_network import RandomNetwork
from explorer.pytorch_code.signal import signal_script
from explorer.unit import Unit

from ...components.charts import Download
from ...components.run import Values
from .profiles import Profile


def _network(profile: Profile, settings: Values) -> tuple[Unit, RandomNetwork]:
    shared = {key: settings[key] for key in ("depth", "width", "bias", "bias_variance", "seed")}
    norm = "none" if profile.is_reference else settings["norm"]
    network = RandomNetwork(weight_variance=settings["gain"], norm=norm, skip=profile.skip, **shared)
    return profile.unit, network.initialised(settings["init"], profile.unit)


def pytorch_files(profiles: list[Profile], settings: Values) -> dict[str, Download]:
    networks = {profile.name.label: _network(profile, settings) for profile in profiles}
    # Not signal.py, which would hide Python's own module of that name from PyTorch.
    return {"PyTorch": Download("signal_networks.py", signal_script(networks))} if networks else {}
