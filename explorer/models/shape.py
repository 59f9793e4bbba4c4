"""What a report file must hold, as plain data by which the browser checks a dropped file too."""

import reprlib
from typing import Any

from .measured import MOST_SAMPLES

FORMAT = "activation-explorer report"
VERSION = 1
MOST_BYTES = 20_000_000
MOST_MOMENTS = 200
MOST_LAYERS = 2000  # in one moment
MOST_LAYERS_IN_ALL = 20_000
MOST_BINS = 200
MOST_LETTERS = 2000

Shape = dict[str, Any]


def _number(low: float, high: float, whole: bool = False) -> Shape:
    span = "" if low < 0 else f" from {low:g}" if high > 1 else f" from {low:g} to {high:g}"
    says = f"a {'whole' if whole else 'finite'} number{span}"
    return {"kind": "number", "low": low, "high": high, "whole": whole, "says": says}


def _or_null(shape: Shape) -> Shape:
    return shape | {"nullable": True}


def _list(item: Shape, most: int) -> Shape:
    return {"kind": "list", "item": item, "most": most, "says": f"a list of at most {most:,}"}


def _table(item: Shape) -> Shape:
    return {"kind": "table", "item": item, "most": 50, "says": "an object of at most 50 entries"}


def _object(**fields: Shape) -> Shape:
    return {"kind": "object", "fields": fields, "says": "an object"}


_LARGEST = 1.7976931348623157e308
_TEXT = {"kind": "text", "most": MOST_LETTERS, "says": f"text of at most {MOST_LETTERS:,} characters"}
_SWITCH = {"kind": "choice", "options": [True, False], "says": "true or false"}
_NUMBER, _SIZE, _SHARE = _number(-_LARGEST, _LARGEST), _number(0, _LARGEST), _number(0, 1)
_COUNT = _number(0, 2**53, whole=True)
_SAMPLES = _list(_NUMBER, MOST_SAMPLES)
_HISTOGRAM = _object(
    start=_NUMBER, step=_number(1e-300, 1e300), counts=_list(_COUNT, MOST_BINS), below=_COUNT, above=_COUNT
)
_LAYER = _object(
    name=_TEXT,
    unit=_COUNT,
    width=_number(1, 2**53, whole=True),
    inputs=_COUNT,
    histogram=_HISTOGRAM,
    mean=_or_null(_NUMBER),
    spread=_or_null(_SIZE),
    low=_or_null(_NUMBER),
    high=_or_null(_NUMBER),
    negative_share=_SHARE,
    flat_share=_SHARE,
    dead=_COUNT,
    stuck=_COUNT,
    rare=_COUNT,
    enough=_SWITCH,
    gradient=_or_null(_SIZE),
    non_finite=_COUNT,
    non_finite_gradients=_COUNT,
    note=_TEXT,
)
_FINDING = _object(
    kind=_TEXT, layers=_list(_COUNT, MOST_LAYERS), says=_TEXT, evidence=_TEXT, remedy=_TEXT, is_alarm=_SWITCH
)
_MOMENT = _object(
    step=_or_null(_COUNT),
    examples=_COUNT,
    gradient_from=_or_null({"kind": "choice", "options": ["loss", "random"], "says": "“loss” or “random”"}),
    layers=_list(_LAYER, MOST_LAYERS),
    findings=_list(_FINDING, 100),
)
SHAPE = _object(
    title=_TEXT,
    about=_table(_TEXT),
    units=_list(_object(name=_TEXT), MOST_LAYERS_IN_ALL),
    unseen=_list(_object(name=_TEXT, why=_TEXT), MOST_LAYERS),
    moments=_list(_MOMENT, MOST_MOMENTS),
)
# The rest of an entry of `units`, by whether its name is "measured".
CATALOGUE_UNIT = _object(parameters=_table(_NUMBER))
MEASURED_UNIT = _object(label=_TEXT, z=_SAMPLES, value=_SAMPLES, slope=_SAMPLES)


def checked(value: Any, shape: Shape, place: str = "") -> Any:
    """The value with only the fields that the shape names. It goes no deeper than the shape does."""
    kind = shape["kind"]
    if value is None and shape.get("nullable"):
        return None
    if kind == "object" and isinstance(value, dict):
        if missing := [name for name in shape["fields"] if name not in value]:
            raise ValueError(f"{place or 'The report'} lacks “{missing[0]}”.")
        return {
            name: checked(value[name], each, f"{place}.{name}".lstrip(".")) for name, each in shape["fields"].items()
        }
    if kind == "table" and isinstance(value, dict) and len(value) <= shape["most"]:
        return {
            checked(name, _TEXT, place): checked(item, shape["item"], f"{place}.{name}") for name, item in value.items()
        }
    if kind == "list" and isinstance(value, list) and len(value) <= shape["most"]:
        return [checked(item, shape["item"], f"{place}[{i}]") for i, item in enumerate(value)]
    if kind == "text" and isinstance(value, str) and len(value) <= shape["most"]:
        return value.encode(errors="replace").decode()  # JSON can hold half of a character, which no page can
    if kind == "choice" and type(value) is type(shape["options"][0]) and value in shape["options"]:
        return value
    is_number = kind == "number" and type(value) in (int, float) and shape["low"] <= value <= shape["high"]
    if is_number and not (shape["whole"] and value % 1):
        return int(value) if shape["whole"] else float(value)
    raise ValueError(f"{place} must be {shape['says']}, not {reprlib.repr(value)}.")
