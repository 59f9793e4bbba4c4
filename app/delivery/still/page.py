"""Puts the still's plots into the view's own layout, so that the view's own styles give them their size."""

from collections.abc import Sequence
from copy import copy
from pathlib import Path

from markupsafe import Markup

from explorer.runs.units import unit_in
from explorer.unit import Unit

from ...components.layout import Part, shown_plots, unmet
from ...components.palette import dashes_of, hue_of
from ...components.run import Values
from ...components.view import View
from ...components.words import fixed, short
from ...packing.assets import TEMPLATES, WEB, read, styles
from ...packing.bundles import script_tag
from ...packing.markup import markup_of
from ...views.curves.view import Curves
from .curves import plots

# With these, the size of a plot depends on what the view's script does, so the still waits until that has failed.
LAID_OUT_BY_SCRIPT = ("embed", "present", "hide", "only")


def still_of(view: View, opening: Values) -> Markup:
    """Empty for every view but Curves."""
    if type(view) is not Curves:
        return Markup()
    values = view.defaults | dict(opening) | view.checked(opening)
    units = [unit_in(name, values) for name in (*values["show"], *["formula"] * bool(values["formula"]))]
    shown, z = list(shown_plots(view.figure, values)), values["z"]
    parts = vars(TEMPLATES.get_template("still-plots.html").make_module({"units": units, "values": values}))
    drawn = plots(units, values, shown) | {"probe": parts["grip"](fixed(z, 2) if round(z, 2) == z else short(z))}
    # A slide's headline is left out, and the caption takes the place of the controls and readings.
    _, stage, side = view.layout.children
    layout = _on_show(view.layout, values, [stage, _on_show(side, values, [Part(name="caption")])])
    hues = [hue_of(unit.name) for unit in units]
    style = styles("base", "figure", "layout", "controls", "folds") + read(Path(view.style)) + styles("still")
    return Markup(
        TEMPLATES.get_template("still.html").render(
            markup=markup_of(view, layout, drawn | {"caption": Markup("<slot></slot>")}),
            style=Markup(style),
            script=script_tag(read(WEB / "hosts/still.js")),
            link=_link(view, values),
            is_late=any(values[key] for key in LAID_OUT_BY_SCRIPT),
            values=values,
            shown=shown,
            key=list(zip(map(_name, units), hues, dashes_of(hues), strict=True)),
            description=view.describe(values),
            short=short,
        )
    )


def _on_show(part: Part, values: Values, children: Sequence[Part]) -> Part:
    """A copy with those of these children whose conditions hold, and so on down."""
    kept = copy(part)
    kept.when = {}
    kept.children = [
        _on_show(child, values, child.children)
        for child in children
        if not unmet(child.when, values) and child.name not in values["hide"]
    ]
    return kept


def _name(unit: Unit) -> str:
    symbols = {parameter.name: parameter.symbol for parameter in unit.definition.parameters}
    settings = ", ".join(f"{symbols[name]} = {short(value, 6)}" for name, value in unit.parameters.items())
    label = f"Formula {unit.definition.source}" if unit.name == "formula" else unit.label
    return f"{label} with {settings}" if settings else label


def _link(view: View, values: Values) -> Values:
    """For web/hosts/still.js: the state by a link's keys, and those keys that a link must name to mean the same."""
    named = {f"formula.{name}": value for name, value in values["formula.parameters"].items()}
    state = {key: value for key, value in values.items() if key not in ("formula.parameters", *LAID_OUT_BY_SCRIPT)}
    changed = [key for key in state if state[key] != view.defaults[key] and key != "theme"]
    modes = [key for key in LAID_OUT_BY_SCRIPT if values[key]]  # no link with state of its own then gets the still
    return {"state": state | named, "changed": [*changed, *named, *modes]}
