"""The reports that come with the package, as runs, so that a page loads only the pair on show."""

from importlib.resources import files

from explorer.models.file import as_data, load_report
from explorer.runs.steps import Steps

from ...components.charts import Scene
from ...components.run import Step, Values

MODELS = {"gpt2": "GPT-2", "bert": "BERT", "t5": "T5-small", "smollm2": "SmolLM2", "resnet50": "ResNet-50"}
FAULTS = {"1": "dead", "2": "vanishing", "3": "saturated", "4": "exploding"}  # by case, as the guesses name them


def _pair(name: str, *kinds: str) -> Steps:
    for kind in kinds:
        file = f"reports/{name}-{kind}.json"
        yield {"file": file, "report": as_data(load_report(str(files("explorer_app.assets") / file)))}


def real_model(model: str) -> Steps:
    return _pair(model, "trained", "untrained")


def clinic_case(case: str) -> Steps:
    return _pair(f"case{case}", "ill", "repaired")


def draw_pair(steps: list[Step], settings: Values) -> Scene:
    """The script draws them, as it must a dropped file, which Python never sees."""
    return Scene({}, data={"pair": steps, "fault": FAULTS.get(settings.get("case", ""))})
