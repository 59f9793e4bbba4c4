import ast
import subprocess
import sys

from harness import ROOT
from support import quick

from explorer_app.computing.precomputed import keys_needing_python
from explorer_app.delivery.static import single_file
from explorer_app.views.registry import figures


def test_the_mathematics_never_runs_text():
    for path in (ROOT / "explorer").rglob("*.py"):
        names = {node.id for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Name)}
        assert not names & {"eval", "exec", "compile", "__import__"}, path


def test_every_figure_opens_with_only_what_a_browsers_python_has():
    origins = [f"{type(view).__module__}:{type(view).__name__}" for view in figures().values()]
    code = f"""if True:
        import pkgutil, sys, numpy.random, param
        class Absent:
            def find_spec(self, name, *_):
                if name.partition(".")[0] not in {{"numpy", "param", "explorer", "explorer_app", *sys.stdlib_module_names}}:
                    raise ModuleNotFoundError(name)
        sys.meta_path.insert(0, Absent())
        sys.platform = "emscripten"
        import explorer
        for module in pkgutil.walk_packages(explorer.__path__, "explorer."):
            if not module.name.startswith("explorer.models.pytorch."):
                pkgutil.resolve_name(module.name)
        import explorer_app.computing.worker
        from explorer_app import *
        for origin in {origins}:
            pkgutil.resolve_name(origin)()
        assert not {{"panel", "bokeh", "jinja2"}} & sys.modules.keys()"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def test_only_models_imports_the_reports_and_a_site_carries_all_its_results():
    views = figures()
    origins = [f"{type(view).__module__}:{type(view).__name__}" for slug, view in views.items() if slug != "models"]
    code = f"""if True:
        import pkgutil, sys, explorer_app.computing.worker
        for origin in {origins}:
            pkgutil.resolve_name(origin)()
        assert "explorer.models" not in sys.modules"""
    subprocess.run([sys.executable, "-c", code], check=True)
    assert keys_needing_python(views["models"]) == {}


def test_the_public_names_and_the_parts_of_explorer_load_on_first_use():
    code = """if True:
        import sys, explorer
        assert "numpy" not in sys.modules and explorer.catalogue.DEFINITIONS and not hasattr(explorer, "trian")
        from explorer import *
        assert train is explorer.train and "watch" in dir(explorer)"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_only_a_server_waits_for_panel_to_load():
    code = """if True:
        import sys, explorer_app.cli, explorer_app.homework.tally
        from explorer_app.delivery import claims, export, notebook, share
        assert "panel" not in sys.modules"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_an_export_holds_bokeh_and_no_panel():
    page = single_file(figures()["curves"], {}, parallel=False)
    assert "Bokeh Contributors" in page
    assert [sign for sign in ("@holoviz/panel", "panel.models", "panel.min.js", "ReactiveESM") if sign in page] == []


def test_every_package_has_quick_tests():
    packages = {path.parent.relative_to(ROOT) for top in ("explorer", "app") for path in ROOT.glob(f"{top}/*/*.py")}
    tests = {package: (ROOT / "tests/unit" / package).rglob("test_*.py") for package in packages}
    assert [str(package) for package, files in tests.items() if all(map(quick.is_left_out, files))] == []
