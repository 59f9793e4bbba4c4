"""Pages that need no server: one view in a single file, or a site whose pages share their scripts."""

import hashlib
import posixpath
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from ..components.charts import as_json
from ..components.layout import unmet
from ..components.run import Values
from ..components.view import View, Views
from ..computing.batch import compute
from ..computing.precomputed import precomputed_settings, settings_in_reach
from ..computing.rows import rows_of
from ..computing.scenes import result_of
from ..packing.assets import TEMPLATES, font
from ..packing.bokehjs import lean_bokeh
from ..packing.bundles import export_script, script_tag, view_script, with_inner_views
from .licences import page_notices
from .page import Link, page_variables
from .runtime import Runtime
from .still.page import still_of

LICENCES = "assets/licences.txt"
# Chromium then compiles a script on another thread as it arrives, and not function by function while the page starts.
COMPILE_HINT = "//# allFunctionsCalledOnLoad\n"


class Lab(NamedTuple):
    """The lab's files, each as its path and its content."""

    notebook: tuple[str, bytes]
    wheel: tuple[str, bytes]


class Result(NamedTuple):
    view: str
    run: str
    settings: Values
    json: str
    is_first: bool  # whether the page shows it on opening
    rows: Mapping[str, str]  # a comparison's networks, as JSON by key

    def entry(self, file: str | None) -> Values:
        return {"view": self.view, "run": self.run, "settings": self.settings, "file": file}


def single_file(view: View, opening: Values, parallel: bool = True) -> str:
    views = with_inner_views(view)
    results = _results(views, {view.slug: opening}, parallel)
    scripts = [lean_bokeh(), export_script(), *map(view_script, views)]
    return _page(view, [], opening, Markup().join(map(script_tag, scripts)), [(each, None) for each in results])


def site(
    views: Views, first: View, opening: Values, python: Runtime | None, lab: Lab | None = None
) -> dict[str, bytes]:
    """Each file's content by its path. index.html is the view `first`, and `opening` is that view's state.

    Each of `views` gets a page. Any other that one of them shows inside itself gets only its script and its results.
    """
    shown = {inner.slug: inner for view in views.values() for inner in with_inner_views(view)} | dict(views)
    files = {LICENCES: page_notices()}

    def add(name: str, content: str) -> str:
        """Named by content, so that a cached script never meets a newer page."""
        path = f"assets/{hashlib.sha256(content.encode()).hexdigest()[:12]}-{name}.js"
        files[path] = content
        return path

    shared = [add("bokeh", COMPILE_HINT + lean_bokeh()), add("shared", COMPILE_HINT + export_script())]
    own = {slug: add(slug, COMPILE_HINT + view_script(view)) for slug, view in shown.items()}
    openings = {slug: opening if view is first else {} for slug, view in views.items()}
    # Results are scripts, since a double-clicked or sandboxed page can load a script but cannot fetch a file.
    results = [
        (each, add(f"{each.view}-{each.run}", f"document.currentScript.result = {each.json};"))
        for each in _results(list(shown.values()), openings, parallel=True)
    ]
    # The browser's Python fetches these instead of computing them, which could give other numbers.
    runtime = None
    if python:
        rows = dict(sorted(row for each, _ in results for row in each.rows.items()))
        folder = f"assets/{hashlib.sha256(str(rows).encode()).hexdigest()[:12]}-rows"
        files |= {f"{folder}/{key}.json": row for key, row in rows.items()}
        from_worker = posixpath.relpath(f"/{folder}", posixpath.dirname(f"/{python.settings['worker']}"))
        runtime = {**python.settings, "rows": {"folder": from_worker, "keys": list(rows)}}
    # Each view's scripts, which another view's page loads only when the user switches to it.
    lazy_scripts = {}
    for slug in shown:
        index = as_json([each.entry(file) for each, file in results if each.view == slug], None)
        lazy_scripts[slug] = [own[slug], add(f"{slug}-results", f"document.currentScript.result = {index};")]
    navigation = [
        Link(view, f"{slug}.html", view.opening | dict(opening if view is first else {}))
        for slug, view in views.items()
    ]
    for view, path, its_opening in navigation:
        sources = [*shared, own[view.slug]]
        tags = Markup().join(Markup('<script src="{}"></script>').format(each) for each in sources)
        precomputed = [(each, None if each.is_first else file) for each, file in results if each.view == view.slug]
        scripts = {slug: lazy_scripts[slug] for slug in shown if slug != view.slug}
        more = {
            "scripts": scripts,
            "python": runtime,
            "lab": lab and {"notebook": lab.notebook[0], "wheel": lab.wheel[0]},
        }
        files[path] = _page(view, navigation if len(views) > 1 else [], its_opening, tags, precomputed, sources, **more)
    files["index.html"] = files[f"{first.slug}.html"]
    return {path: text.encode() for path, text in files.items()} | (python.files if python else {}) | dict(lab or ())


def _results(views: Sequence[View], openings: Mapping[str, Values], parallel: bool) -> list[Result]:
    """The results to precompute: for the lessons' figures, and for each view that has a page, and so an opening."""
    wanted = []
    for view in views:
        opening = view.opening | dict(openings.get(view.slug, {}))
        visits = [values for host in views for inner, values in host.inner_views if inner.slug == view.slug]
        has_page = view.slug in openings
        states = [opening, *visits, *([view.read_link(view.first_picture)] if has_page and view.first_picture else [])]
        at_first = view.defaults | opening
        for run in view.runs:
            is_shown = has_page and not unmet(run.when or {}, at_first)
            offered = [
                *(precomputed_settings(view, run, states) if has_page else ()),
                *settings_in_reach(view, run, visits),
            ]
            for settings in {run.request(each): each for each in offered}.values():
                is_first = is_shown and all(at_first.get(key) == value for key, value in settings.items())
                wanted.append((view, run, settings, is_first))
    steps = compute((run.request(settings) for _, run, settings, _ in wanted), parallel)
    results = []
    for view, run, settings, is_first in wanted:
        own = steps[run.request(settings)]
        scene, rows = result_of(run, settings, own), rows_of(run, settings, own)
        results.append(Result(view.slug, run.name, settings, scene, is_first, rows))
    return results


def _page(
    view: View,
    navigation: Sequence[Link],
    opening: Values,
    tags: Markup,
    precomputed: Sequence[tuple[Result, str | None]],
    sources: Sequence[str] = (),
    **more: Any,
) -> str:
    """A result with no file is in the page itself. Only a site has `sources` of scripts, and `more` settings.

    `settings` has the type `ExportSettings`, in web/types.d.ts.
    """
    opening = view.opening | dict(opening)
    index = [each.entry(file) for each, file in precomputed]
    inline = {i: Markup(each.json.replace("<", "\\u003c")) for i, (each, file) in enumerate(precomputed) if not file}
    settings = {"slug": view.slug, "opening": opening, "precomputed": index, **more}
    template = TEMPLATES.get_template("exported.html")
    # A single file holds the notices itself.
    licences = {"licences_file": LICENCES, "licences": None if more else Markup(page_notices())}
    variables = page_variables(view, navigation, opening) | licences
    variables |= {"font": font("inter"), "still": still_of(view, opening), "sources": sources}
    return template.render(variables, settings=settings, inline=inline, scripts=tags)
