"""Reads a file that a user stored, and holds its JSON to a shape, which is plain data."""

import json
import reprlib
from pathlib import Path
from typing import Any

MOST_LETTERS = 2000

Shape = dict[str, Any]


def number(low: float, high: float, whole: bool = False) -> Shape:
    span = "" if low < 0 else f" from {low:g}" if high > 1 else f" from {low:g} to {high:g}"
    says = f"a {'whole' if whole else 'finite'} number{span}"
    return {"kind": "number", "low": low, "high": high, "whole": whole, "says": says}


def or_null(shape: Shape) -> Shape:
    return shape | {"nullable": True}


def list_of(item: Shape, most: int) -> Shape:
    return {"kind": "list", "item": item, "most": most, "says": f"a list of at most {most:,}"}


def table_of(item: Shape) -> Shape:
    return {"kind": "table", "item": item, "most": 50, "says": "an object of at most 50 entries"}


def one_of(*options: str) -> Shape:
    return {"kind": "choice", "options": list(options), "says": " or ".join(f"“{each}”" for each in options)}


def object_of(**fields: Shape) -> Shape:
    return {"kind": "object", "fields": fields, "says": "an object"}


_LARGEST = 1.7976931348623157e308
TEXT = {"kind": "text", "most": MOST_LETTERS, "says": f"text of at most {MOST_LETTERS:,} characters"}
SWITCH = {"kind": "choice", "options": [True, False], "says": "true or false"}
NUMBER, SIZE, SHARE = number(-_LARGEST, _LARGEST), number(0, _LARGEST), number(0, 1)
COUNT = number(0, 2**53, whole=True)


def checked(value: Any, shape: Shape, place: str = "") -> Any:
    """The value with only the fields that the shape names. It goes no deeper than the shape does."""
    kind = shape["kind"]
    if value is None and shape.get("nullable"):
        return None
    if kind == "object" and isinstance(value, dict):
        if missing := [name for name in shape["fields"] if name not in value]:
            raise ValueError(f"{place or 'The file'} lacks “{missing[0]}”.")
        return {
            name: checked(value[name], each, f"{place}.{name}".lstrip(".")) for name, each in shape["fields"].items()
        }
    if kind == "table" and isinstance(value, dict) and len(value) <= shape["most"]:
        return {
            checked(name, TEXT, place): checked(item, shape["item"], f"{place}.{name}") for name, item in value.items()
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


def check_size(content: bytes, kind: str, most: int) -> bytes:
    if len(content) > most:
        limit = f"{most:,} bytes" if most % 10**6 else f"{most // 10**6} MB"
        raise ValueError(f"A {kind} may have at most {limit}.")
    return content


def content_of(path: Path, kind: str, most: int) -> bytes:
    """No more is read than shows the file to be too large."""
    try:
        with path.open("rb") as file:
            return check_size(file.read(most + 1), kind, most)
    except OSError as error:
        raise ValueError(f"The {kind} cannot be read ({error.strerror}).") from None


def parsed(content: bytes, advice: str) -> Any:
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        cause = f"This is not JSON, or is cut short (line {error.lineno}, column {error.colno})."
    except (ValueError, RecursionError):
        cause = "This is not JSON, or is nested too deeply."
    raise ValueError(f"{cause} {advice}")
