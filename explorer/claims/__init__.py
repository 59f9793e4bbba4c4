"""What textbooks say about hidden units, each with the check that tests it."""

import json

from ..runs.request import Memory
from ..runs.steps import Steps
from . import built, shapes, signals, trained  # noqa: F401 - each registers its claims
from .claim import REGISTERED

CLAIMS = dict(sorted(REGISTERED.items()))


def check(number: int, memory: Memory) -> Steps:
    """The last step is the finding. The runs that the claim rests on come from `memory`, or go into it."""
    claim, results = CLAIMS[number], []
    for i, request in enumerate(claim.needs):
        if not (steps := memory.load(request) or []):
            for step in request.steps():
                steps.append(step)
                yield {"progress": (i + json.loads(step)["progress"]) / len(claim.needs)}
            memory.store(request, steps)
        results.append([json.loads(step) for step in steps])
    verdict, numbers = claim.check(*results)
    finding = {"verdict": verdict, "evidence": claim.evidence.format(**numbers), "numbers": numbers}
    yield {"progress": 1, "claim": number, "text": claim.text, "reported": claim.reported, **finding}
