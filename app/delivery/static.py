"""Pages that need no server: one view in one file, or every view around one copy of the scripts."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from bokeh.document import Document
from bokeh.embed.elements import html_page_for_render_items
from bokeh.embed.util import standalone_docs_json_and_render_items
from markupsafe import Markup

from explorer.runs.request import Request

from ..frame import resources
from ..frame.page import Delivery, build_page
from ..frame.requests import exported_requests
from ..frame.view import View
from ..parts.assets import read
from ..runs.batch import compute
from ..views import Views
from .runtime import Runtime

# In a page that another carries, these mark where the carrier's own styles and scripts go.
BORROWED = Markup("<!--styles-->"), Markup("<!--scripts-->")

Openings = Mapping[type[View], Mapping[str, Any]]


def single_file(view: type[View], opening: Mapping[str, Any], parallel: bool = True) -> str:
    openings: Openings = {view: opening} | {guest: {} for guest, _ in view.guests}
    results = _results(openings, parallel)
    guests = {
        guest.name: _render(guest, Delivery({}, *BORROWED, results=results[guest]))
        for guest in openings
        if guest is not view
    }
    scripts = [resources.script(*(each.name for each in openings)), *_libraries().values()]
    tags = Markup().join(map(resources.script_tag, scripts))
    return _render(view, Delivery({}, resources.style_tag(), tags, opening, results[view], guest_pages=guests))


def site(views: Views, first: type[View], opening: Mapping[str, Any], python: Runtime | None) -> dict[str, bytes]:
    """Each file's content by its path. index.html is the view `first`, and `opening` is that view's state."""
    shared = {"explorer.css": resources.stylesheet(), "explorer.js": resources.script(*views), **_libraries()}
    # Named by content, so that a cached script never meets a newer page.
    paths = {f"assets/{hashlib.sha256(text.encode()).hexdigest()[:12]}-{name}": text for name, text in shared.items()}
    stylesheet, *scripts = paths
    delivery = Delivery(
        navigation={view: f"{name}.html" for name, view in views.items()},
        styles=Markup('<link rel="stylesheet" href="{}">').format(stylesheet),
        scripts=Markup().join(Markup('<script src="{}"></script>').format(path) for path in scripts),
        runtime=python.settings if python else None,
    )
    openings: Openings = {view: opening if view is first else {} for view in views.values()}
    results = _results(openings, parallel=True)
    pages = {
        path: _render(view, replace(delivery, opening=openings[view], results=results[view]))
        for view, path in delivery.navigation.items()
    }
    pages["index.html"] = pages[delivery.navigation[first]]
    return {path: text.encode() for path, text in (paths | pages).items()} | (python.files if python else {})


def _results(openings: Openings, parallel: bool) -> dict[type[View], dict[Request, list[str]]]:
    """The runs that each page carries, those for the states in which another view opens it included."""
    visits = [guest for view in openings for guest in view.guests]
    requests = {
        view: exported_requests(view, openings[view], [values for each, values in visits if each is view])
        for view in openings
    }
    computed = compute((request for each in requests.values() for request in each), parallel)
    return {view: {request: computed[request] for request in each} for view, each in requests.items()}


def _render(view: type[View], delivery: Delivery) -> str:
    document = Document()
    build_page(view(), document, delivery)
    content, items = standalone_docs_json_and_render_items(document.roots, suppress_callback_warning=True)
    return html_page_for_render_items(
        ("", ""), content, items, document.title, document.template, document.template_variables
    )


@cache
def _libraries() -> dict[str, str]:
    """Bokeh and Panel, without the bundles that no view uses."""
    bokeh, panel = files("bokeh") / "server/static/js/bokeh.min.js", files("panel") / "dist/panel.min.js"
    return {
        "bokeh.js": bokeh.read_text(encoding="utf-8"),
        "panel.js": read("js/stand-ins.js") + panel.read_text(encoding="utf-8"),
    }
