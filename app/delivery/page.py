"""The page around a view, served or exported."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from ..components.palette import palette_css
from ..components.run import Values
from ..components.view import View
from ..packing.assets import styles


def page_variables(view: View, navigation: Mapping[str, View], opening: Values) -> dict[str, Any]:
    """For templates/page.html. `navigation` holds each view by its address."""
    return {
        "view": view,
        "navigation": navigation,
        "style": Markup(palette_css() + styles("base", "page", "dialogs")),
        "description": view.describe({**view.defaults, **opening}),
    }
