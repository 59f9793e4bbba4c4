"""A task: conditions on a view's state, or on facts that the view works out from it."""

import re
from typing import Any

from explorer.checks import plain_name

from ..components.link import read_value
from ..components.view import View

Condition = tuple[str, str, Any]  # a key or fact, a sign, and a value
ANY_NUMBER = {"kind": "number", "bounds": (-1e300, 1e300)}


def read_task(text: str, view: View) -> list[Condition]:
    fields = {
        key: field for key, field in view.fields.items() if field["kind"] in ("number", "count", "switch", "choice")
    }
    names = {alias: key for key, field in fields.items() for alias in field["aliases"]} | {
        plain_name(fact): fact for fact in view.facts
    }
    conditions = []
    for part in re.split(r"\s+and\s+", text.replace("≤", "<=").replace("≥", ">="), flags=re.I):
        found = re.fullmatch(r"([^<>=]+)(<=|>=|==?|<|>)([^<>=]+)", part)
        if not found:
            raise ValueError(f"“{part[:40]}” is not a condition such as “z < -2”. Join several with “and”.")
        name, sign = names.get(plain_name(found[1])), found[2].replace("==", "=")
        if name is None:
            facts = ", ".join(list(view.facts)[:4]) + ", …" * (len(view.facts) > 4)
            raise ValueError(
                f"“{found[1].strip()[:40]}” is neither a setting of this view nor a fact that it works out "
                f"({facts or 'none'})."
            )
        field = fields.get(name, ANY_NUMBER)
        if sign != "=" and field["kind"] in ("switch", "choice"):
            raise ValueError(f"{name} is not a number, so it takes only “=”.")
        conditions.append((name, sign, read_value(field, found[3].strip())))
    return conditions
