"""From a view's state to the runs that it needs. js/runs/runs.js makes the same requests in the browser."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any

from explorer.runs.request import Request

from .fields import defaults_of, fields_of
from .view import View


def request_for(view: type[View], run: str, values: Mapping[str, Any]) -> Request:
    """What changes nothing is left out: an unused unit's parameters, an empty formula, and a unit that one replaces."""
    in_use = [*values.get("units", ()), *["formula"] * bool(values.get("formula"))]
    idle = "unit" if values.get("formula") else "formula"
    keys = [key for key in view.runs[run] if (key.partition(".")[0] in in_use if "." in key else key != idle)]
    return Request.of(run, {key: values[key] for key in keys})


def checked_request(view: type[View], run: str, settings: Any) -> Request:
    """A visitor's request, held to the bounds of the view's controls."""
    if run not in view.runs or not isinstance(settings, dict) or not settings.keys() <= set(view.runs[run]):
        raise ValueError(f"The {view.title} view has no such run.")
    if any(value not in view.given[key] for key, value in settings.items() if key in view.given):
        raise ValueError(f"The {view.title} view has no such setting.")
    view.State(**{key: value for key, value in settings.items() if key not in view.given})
    return request_for(view, run, defaults_of(view) | settings)


def exported_requests(
    view: type[View], opening: Mapping[str, Any], visits: Sequence[Mapping[str, Any]] = ()
) -> list[Request]:
    """What a page carries: runs for each state that it opens in, and for its presets or else all its choices."""
    defaults = defaults_of(view)
    requests: list[Request] = []
    for run in view.runs:
        states = [{**start, **changes} for start in ({}, opening) for changes in _offered(view, run)]
        if run in view.preset_runs:
            states += [{}, opening, *visits]
        else:  # only a formula can be new here
            states += [
                {**visit, **changes} for visit in visits if visit.get("formula") for changes in _offered(view, run)
            ]
        requests += (request_for(view, run, defaults | state) for state in states)
    return [request for request in dict.fromkeys(requests) if request != Request.of("formula", {})]


@cache
def usual_requests(view: type[View]) -> frozenset[Request]:
    return frozenset(exported_requests(view, {}))


def _offered(view: type[View], run: str) -> Iterable[Mapping[str, Any]]:
    if run in view.preset_runs:
        return [preset.values for preset in view.presets.values()]
    choices: dict[str, Iterable[Any]] = {}
    for key in view.runs[run]:
        field = fields_of(view).get(key)
        if not field:
            choices[key] = view.given[key]
        elif field["kind"] == "choice":
            choices[key] = dict.fromkeys(field["spellings"].values())
        elif field["kind"] == "count":
            choices[key] = range(field["bounds"][0], field["bounds"][1] + 1)
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]
