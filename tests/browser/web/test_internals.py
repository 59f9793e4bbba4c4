"""What the two adapters use of Bokeh's and Panel's that their docs do not promise. After an upgrade, start here."""

import re

import panel as pn
import pytest
from bokeh.server.contexts import BokehSessionContext
from bokeh.server.session import ServerSession
from harness import ROOT
from panel.custom import JSComponent
from support.panel_app import BOKEHJS, drag, panel_app, shown

from explorer_app import Curves

IN_BROWSER, IN_PYTHON = ROOT / "app/web/plots/bokeh.js", ROOT / "app/delivery/internals.py"
# By what has it, in a plain Bokeh plot.
NAMES = {
    "Bokeh.require('models/plots/plot')": "Plot PlotView",
    "Bokeh.require('models/renderers/glyph_renderer')": "GlyphRenderer GlyphRendererView",
    "Bokeh.require('models/sources/column_data_source')": "ColumnDataSource",
    "Bokeh.require('models/ranges/range1d')": "Range1d",
    "Bokeh.require('models/glyphs/multi_line')": "MultiLine",
    "Bokeh.require('models/glyphs/image_rgba')": "ImageRGBA ImageRGBAView",
    "Bokeh.require('models/glyphs/patches')": "Patches",
    "Bokeh.require('models/glyphs/quad')": "Quad",
    "Bokeh.require('models/glyphs/scatter')": "Scatter",
    "Bokeh.require('models/glyphs/text')": "Text TextView",
    "Bokeh.require('core/build_views')": "build_view",
    "Bokeh.require('core/types')": "Indices Indices.all_set",
    "Bokeh.require('core/uniforms')": "UniformVector",
    "Bokeh.require('core/util/bbox')": "BBox",
    "Bokeh.require('core/util/canvas')": "CanvasLayer",
    "Bokeh.require('core/util/ndarray')": "ndarray",
    "plot": "lazy_initialize connect_signals canvas_view frame_view renderer_views build_renderer_views el shadow_el export"
    " _frame _bbox _resize_observer _update_attribution is_displayed unpause invalidate_painters _invalidate_all paint"
    " _paint_empty _paint_outline _paint_levels",
    "plot.frame_view": "set_geometry x_scale.s_compute",
    "plot.canvas_view": "primary overlays prepare_webgl",
    "plot.canvas_view.primary": "canvas ctx ctx.layer pixel_ratio prepare clear undo_transform",
    "plot.export('svg', false).ctx": "get_svg",
    "plot.model": "default_view setv",
    "plot.model.document": "on_event",
    "layer": "lazy_initialize connect_signals glyph coordinates coordinates.x_scale.v_compute _paint update_position",
    "layer.model": "default_view",
    "layer.model.data_source": "get_length",
    "layer.glyph": "set_data set_visuals _set_data _map_data _data_size paint index_data _define_attr",
    "layer.glyph.model": "default_view",
    "text": "_paint renderer sx sy",
    "picture": "_set_image_data_from_buffer _get_or_create_canvas image_data",
}
# An override that Bokeh no longer calls would fail in silence.
CALLED = {
    "plot": "lazy_initialize connect_signals _update_attribution _paint_empty _paint_outline _paint_levels",
    "layer": "lazy_initialize connect_signals _paint update_position",
    "layer.model.data_source": "get_length",
    "layer.glyph": "index_data _define_attr",
    "text": "set_data set_visuals _paint",
    "picture": "_set_image_data_from_buffer",
}
PLAIN_PLOT = """async () => {
  window.draw = async () => {
    const { Plot, Range1d, GlyphRenderer, ColumnDataSource, Scatter, Text, ImageRGBA } = Bokeh.Models;
    const data_source = new ColumnDataSource({ data: { x: [0.5], y: [0.5] } });
    const renderer = new GlyphRenderer({ data_source, glyph: new Scatter({ x: { field: "x" }, y: { field: "y" } }) });
    const image = { value: Bokeh.require("core/util/ndarray").ndarray([0], { dtype: "uint32", shape: [1, 1] }) };
    const glyphs = [new Text({ text: { value: "a" } }), new ImageRGBA({ image, dw: 1, dh: 1 })];
    const others = glyphs.map((glyph) => new GlyphRenderer({ data_source, glyph }));
    const model = new Plot({ renderers: [renderer, ...others], x_range: new Range1d(), y_range: new Range1d() });
    const page = new (Bokeh.require("document").Document)({ roots: [model] });
    [window.plot] = await Bokeh.embed.add_document_standalone(page, document.body);
    await plot.ready;
    window.layer = plot.views.get_one(renderer);
    [window.text, window.picture] = others.map((each) => plot.views.get_one(each).glyph);
    model.x_range.end = 2;
    for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame);
  };
  await draw();
}"""
PROTOTYPES = """() => {
  const [models, prototypes] = [Object.values(Bokeh.Models), new Set()];
  const visuals = Object.values(Bokeh.require("core/visuals"));
  for (const kind of [...models, ...models.map((model) => model.prototype?.default_view), ...visuals])
    for (let at = kind?.prototype; at; at = Object.getPrototypeOf(at)) prototypes.add(at);
  return [...prototypes].flatMap((at) =>
    Object.entries(Object.getOwnPropertyDescriptors(at)).map(([name, { value, get }]) => [`${at.constructor.name}.${name}`, get ?? value]));
}"""


def pairs(table):
    return [(owner, name) for owner, names in table.items() for name in names.split()]


@pytest.fixture(scope="module")
def plain_plot(browser):
    page = browser.new_page()
    page.add_script_tag(path=BOKEHJS)
    page.evaluate(PLAIN_PLOT)
    yield page
    page.close()


@pytest.mark.parametrize(("owner", "name"), pairs(NAMES))
def test_bokehjs_has(plain_plot, owner, name):
    assert plain_plot.evaluate(f"{owner}?.{name} !== undefined"), f"{owner} has lost {name}: mend {IN_BROWSER.name}"


@pytest.mark.parametrize(("owner", "name"), pairs(CALLED))
def test_bokehjs_calls(plain_plot, owner, name):
    is_called = plain_plot.evaluate(f"""async () => {{
      const [kind, method] = [Object.getPrototypeOf({owner}), {owner}.{name}];
      let isCalled = false;
      kind.{name} = function (...given) {{ isCalled = true; return method.apply(this, given); }};
      await draw();
      return isCalled;
    }}""")
    assert is_called, f"Bokeh no longer calls {name}, which {IN_BROWSER.name} overrides"


def test_bokehjs_takes_the_options_and_sends_the_event(plain_plot):
    heard = plain_plot.evaluate("""() => {
      const [range, heard] = [new Bokeh.Models.Range1d(), []];
      range.change.connect(() => heard.push(range.end));
      range.setv({ end: 2 }, { silent: true });
      range.setv({ end: 3 });
      range.setv({ end: 3 }, { check_eq: false });
      return heard;
    }""")
    assert heard == [3, 3], f"setv has lost `silent` or `check_eq`: mend {IN_BROWSER.name}"
    event = plain_plot.evaluate("Bokeh.require('core/bokeh_events').ConnectionLost?.prototype.event_name")
    assert event == "connection_lost", f"Bokeh has lost that event: mend {IN_BROWSER.name}"


IN_PANEL = [
    (JSComponent, "_send_msg"),
    (JSComponent(), "_models"),
    (pn.extension, "_loaded"),
    (BokehSessionContext, "session"),
    (ServerSession, "connection_count"),
]


@pytest.mark.parametrize(("owner", "name"), IN_PANEL, ids=[name for _, name in IN_PANEL])
def test_python_has(owner, name):
    assert hasattr(owner, name), f"{owner} has lost {name}: mend {IN_PYTHON.name}"


def test_every_reach_of_the_adapters_is_checked_here():
    script = re.sub(r"//.*|/\*\*.*?\*/", "", IN_BROWSER.read_text(encoding="utf-8"))
    subclasses = "".join(re.findall(r"^class \w+ extends .*?^}", script, re.M | re.S))
    used = {*re.findall(r"^  (?:async )?(\w+)(?:\(| =)", subclasses, re.M), *re.findall(r"\.(_\w+)", script)}
    used |= {*re.findall(r"(?:this\.view|glyph|\"\))\??\.(\w+)", script)}
    used -= {"constructor", "layOut", "corner", "cover"}  # our own
    assert len(used) > 15
    assert {f"Bokeh.require('{path}')" for path in re.findall(r'require\("(.+?)"', script)} <= NAMES.keys()
    assert used - {name for _, name in pairs(NAMES)} == set()
    assert {*re.findall(r"\w\.(_\w+)", IN_PYTHON.read_text(encoding="utf-8"))} <= {name for _, name in IN_PANEL}


# In spite of their underscores: a named tuple's, IPython's for display, and SCORM's for the length of a list.
PUBLIC = {"._asdict", "._fields", "._make", "._replace", "._repr_mimebundle_", "._count"}


def test_no_other_source_reaches_in():
    reaches = {
        ".js": r"\bBokeh\s*[.\[]|\.surface\??\.(?:view|model|layers)\b|\._[a-z]\w*|\.prototype\b|\bpanel\.document\b",
        ".py": r"(?<!\bself)(?<!\bcls)(?<!super\(\))\._[a-z]\w*|\bsession_context\b|from (?:bokeh|panel)\S* import.*\b_\w",
    }
    found = [
        f"{path.relative_to(ROOT)}: {reach}"
        for path in (ROOT / "app").rglob("*")
        if path.suffix in reaches and path not in (IN_BROWSER, IN_PYTHON)
        for reach in re.findall(
            reaches[path.suffix], re.sub(r"(?m)(^|\s)(//|#) .*|/\*\*.*?\*/", "", path.read_text(encoding="utf-8"))
        )
        if reach not in PUBLIC
    ]
    assert found == []


def test_a_view_leaves_bokehs_prototypes_untouched(visit):
    column = pn.Column("Mine", sizing_mode="stretch_width")
    with panel_app(column) as address:
        page = visit(address, wait=False)
        page.get_by_text("Mine").wait_for()
        page.evaluate(f"window.list = {PROTOTYPES}; void (window.before = list())")
        column.append(Curves())
        drag(shown(page), 1, 2)
        names = page.evaluate("before.map(([name]) => name)")
        assert [name for _, name in pairs(CALLED) if not any(each.endswith(f".{name}") for each in names)] == []
        assert (
            page.evaluate(
                "list().filter(([, value], i) => !Object.is(value, before[i]?.[1])).slice(0, 3).map(([name]) => name)"
            )
            == []
        )
        page.close()
