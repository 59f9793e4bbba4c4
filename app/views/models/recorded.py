"""The reports that come with the package, as runs, so that a page loads only the pair on show."""

from explorer.models.file import as_data
from explorer.models.recorded import file_of, recorded
from explorer.runs.steps import Steps

from ...components.charts import Scene
from ...components.run import Step, Values

FAULTS = {"1": "dead", "2": "vanishing", "3": "saturated", "4": "exploding"}  # by case, as the guesses name them


def _pair(name: str, *kinds: str) -> Steps:
    for kind in kinds:
        yield {"file": file_of(name, kind), "report": as_data(recorded(name, kind))}


def real_model(model: str) -> Steps:
    return _pair(model, "trained", "untrained")


def clinic_case(case: str) -> Steps:
    return _pair(f"case{case}", "ill", "repaired")


def draw_pair(steps: list[Step], settings: Values) -> Scene:
    """The script draws them, as it must a dropped file, which Python never sees."""
    return Scene({}, data={"pair": steps, "fault": FAULTS.get(settings.get("case", ""))})
