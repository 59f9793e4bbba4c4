"""The `claims` command."""

import json
import shutil
import textwrap
from collections import Counter
from collections.abc import Sequence

from explorer.claims import CLAIMS
from explorer.runs.request import Request

from ..computing.batch import claim, compute


def print_claims(numbers: Sequence[int]) -> None:
    """Check the claims with these numbers, or all of them."""
    if unknown := [number for number in numbers if number not in CLAIMS]:
        raise ValueError(f"There is no claim {unknown[0]}. They run from 1 to {len(CLAIMS)}.")
    results = compute(Request.of(claim, {"claim": number}) for number in numbers or CLAIMS)
    findings = [json.loads(steps[-1]) for steps in results.values()]
    width = min(shutil.get_terminal_size().columns, 100)
    for found in findings:
        print(textwrap.fill(found["text"], width, initial_indent=f"{found['claim']:2}. ", subsequent_indent=" " * 4))
        for label, key in (("Evidence", "evidence"), ("Verdict", "verdict"), ("Reported", "reported")):
            if found[key]:
                print(
                    textwrap.fill(found[key], width, initial_indent=f"    {label + ':':10}", subsequent_indent=" " * 14)
                )
        print()
    print(
        "; ".join(
            f"{verdict}: {count}" for verdict, count in Counter(found["verdict"] for found in findings).most_common()
        )
    )
