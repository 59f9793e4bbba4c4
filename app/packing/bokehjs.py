"""BokehJS for an export, less the modules that our plots never use: about a fifth of its size and start-up."""

import json
import re
from functools import cache
from importlib.resources import files

from .assets import WEB, read

# Its bundle is a loader, a list of modules that require one another by number, and their names.
BUNDLE = re.compile(r"(.*?\(\[\n)(function _\(.*\n)(\], 0, (\{.*?\}), \{\}\);.*)", re.S)
# Modules that Bokeh's plot imports, but of which ours (web/plots/bokeh.js) at most make an object that they never use.
UNUSED = re.compile(
    r"models/(annotations|axes|callbacks|dom|filters|graphics|grids|selections|tools|ui/menus)/.*"
    r"|models/(canvas/canvas|plots/state_manager|ranges/factor_range|sources/cds_view|ui/panel)"
    r"|models/glyphs/([hv]area.*|line|patch)|models/renderers/(composite_renderer|renderer_group)"
    r"|models/scales/(categorical|composite|log)_scale|document/events|styles/.*|core/serialization/deserializer"
    r"|core/(bokeh_events|graphics|patching|selection_manager|util/(buffer|projections|spatial))"
    r"|core/layout/(alignments|border|grid|layoutable|side_panel)"
)
# In place of each, a module whose every export is an empty class.
PLACEHOLDER = "function _(_,m){const c=class{};m.exports=new Proxy({},{get:()=>c})},\n"


def whole_bokeh() -> str:
    return (files("bokeh") / "server/static/js/bokeh.min.js").read_text(encoding="utf-8")


@cache
def lean_bokeh() -> str:
    parts = BUNDLE.fullmatch(whole_bokeh())
    if not parts:
        raise ValueError("This version of Bokeh packs its script in another way. Install the one that is required.")
    loader, listed, ending, names = parts.groups()
    modules, numbers = re.split(r"(?m)^(?=function _\()", listed)[1:], json.loads(names)
    for name, number in numbers.items():
        if UNUSED.fullmatch(name):
            modules[number] = PLACEHOLDER
    kept = [numbers[name] for name in re.findall(r'"((?:core|models)/[\w/]+)"', read(WEB / "plots/bokeh.js"))]
    for number in kept:
        require = modules[number].removeprefix("function _(").partition(",")[0]
        required = map(int, re.findall(rf"(?<![\w$]){re.escape(require)}\((\d+)\)", modules[number]))
        # Higher numbers belong to the WebGL and MathJax bundles.
        kept += {other for other in required if 0 < other < len(modules)} - {*kept}
    modules[0] = "function _(){},\n"  # the entry, which would load every model
    ending = ending.replace(names, json.dumps({name: i for name, i in numbers.items() if i in kept}))
    return loader + "".join(code if i in (0, *kept) else "0,\n" for i, code in enumerate(modules)) + ending
