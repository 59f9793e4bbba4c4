"""Reads a state written as in a link. The browser's reader is web/shell/link.js; a test compares them."""

import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import unquote

from explorer.checks import plain_name
from explorer.formula.tokens import parameter_name
from explorer.formula.unit import from_formula

from .schema import Field
from .state import check_length

MAX_LENGTH = 2000
DEFAULT_VIEW = "curves"  # for an address that names no view
SWITCH_WORDS = {"": True, "1": True, "true": True, "on": True, "yes": True}
SWITCH_WORDS |= {"0": False, "false": False, "off": False, "no": False}


def read_link(text: str, fields: Mapping[str, Field], presets: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """The values that the text sets. Where a page would show a notice, this raises ValueError."""
    text = text.strip().split("#", 1)[-1]
    if len(text) > MAX_LENGTH:
        raise ValueError(f"The state has {len(text):,} characters, and the limit is {MAX_LENGTH:,}.")
    keys = {alias: key for key, field in fields.items() for alias in field["aliases"]}
    preset: Mapping[str, Any] = {}
    values: dict[str, Any] = {}
    pairs = [[unquote(part).strip() for part in pair.partition("=")] for pair in re.split("&(?:amp;)?", text)]
    pairs.sort(key=lambda pair: "named" in fields.get(keys.get(plain_name(pair[0]), ""), {}))  # after what they need
    for name, _, typed in pairs:
        if not name and not typed:
            continue
        if plain_name(name) == "preset" and presets:
            preset = presets[_choice({"spellings": {plain_name(each): each for each in presets}}, typed)]
            continue
        if "formula" in fields and (named := re.fullmatch(r"formula\s*\.\s*(.+)", name, re.I)):
            parameters = values.setdefault("formula.parameters", {})
            parameters[parameter_name(named[1])] = _number(fields["formula.parameters"], typed)
            continue
        key = keys.get(plain_name(name))
        if key is None:
            raise ValueError(f"This view has no setting {_quote(name)}. It has: {', '.join(fields)}.")
        try:
            value = read_value(_as_typed(fields, key, typed, values), typed)
        except ValueError as error:
            raise ValueError(f"{key}: {error}") from None
        if values.setdefault(key, value) != value:
            raise ValueError(f"{key} is given twice, with different values.")
    if values.get("formula") or "formula.parameters" in values:
        from_formula(values.get("formula") or values.get("formula_off", ""), **values.get("formula.parameters", {}))
    return {**preset, **values}


def _as_typed(fields: Mapping[str, Field], key: str, typed: str, values: Mapping[str, Any]) -> Field:
    """A number that can be given by name, such as a lesson's step, is read as a choice if a name was typed."""
    if not (named := fields[key].get("named")):
        return fields[key]
    spellings = named["spellings"][values.get(named["by"], fields[named["by"]]["default"])]
    is_name = typed in spellings or any(map(str.isalpha, typed))
    return {"kind": "choice", "spellings": spellings} if is_name else fields[key]


def read_value(field: Field, typed: str) -> Any:
    return _READERS[field["kind"]](field, typed)


def _quote(text: str) -> str:
    return f"“{text[:40]}{'…' * (len(text) > 40)}”"


def _number(field: Field, typed: str) -> float:
    clean = re.sub(r"^([+-])\s+", r"\1", re.sub("[−–—‐‑]", "-", typed.strip()))
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", clean):
        raise ValueError(f"The comma in {_quote(typed)} could mark decimals or thousands. Use a point.")
    clean, (low, high), whole = clean.replace(",", "."), field["bounds"], field["kind"] == "count"
    if re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", clean, re.I | re.A) and low <= float(clean) <= high:
        if not whole:
            return float(clean)
        if float(clean).is_integer():
            return int(float(clean))
    raise ValueError(f"{_quote(typed)} is not a {'whole ' * whole}number from {low:g} to {high:g}.")


def _items(typed: str) -> list[str]:
    return [item.strip() for item in re.split("[,;]", typed) if item.strip()]


def _numbers(field: Field, typed: str) -> list[float]:
    """A space separates two numbers, but not a sign from its number."""
    typed = re.sub(r"(?s)^\s*[\[(](.*)[\])]\s*$", r"\1", typed)
    found = [_number(field, word) for item in _items(typed) for word in re.split(r"(?<![\s+−–—‐‑-])\s+", item)]
    check_length(field["lengths"], len(found))
    return found


def _switch(field: Field, typed: str) -> bool:
    if typed.lower() not in SWITCH_WORDS:
        raise ValueError(f"{_quote(typed)} is neither 1 nor 0.")
    return SWITCH_WORDS[typed.lower()]


def _choice(field: Field, typed: str) -> Any:
    spellings = field["spellings"]
    if (found := spellings.get(typed, spellings.get(plain_name(typed)))) is None:
        raise ValueError(f"{_quote(typed)} is none of: {', '.join(map(str, dict.fromkeys(spellings.values())))}.")
    return found


def _list(field: Field, typed: str) -> list[str]:
    found = list(dict.fromkeys(_choice(field, item) for item in _items(typed)))
    if field["most"] and len(found) > field["most"]:
        raise ValueError(f"It takes at most {field['most']}, not {len(found)}.")
    return found


_READERS: dict[str, Callable[[Field, str], Any]] = {
    "number": _number,
    "count": _number,
    "numbers": _numbers,
    "switch": _switch,
    "choice": _choice,
    "list": _list,
    "formula": lambda _, typed: typed,
    "text": lambda _, typed: typed,
}
