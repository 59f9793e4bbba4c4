"""The manual's examples run, its links open, and its generated pages and answers are current."""

import re
import runpy

import pytest
from harness import ROOT

import explorer
from explorer_app.lessons.reading import read_lesson
from explorer_app.views import all_views, figures

PAGES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
TEACHING = PAGES[ROOT / "docs/teaching.md"]


def test_generated_pages_are_current():
    for path, text in runpy.run_path(ROOT / "tools/write_docs.py")["pages"]().items():
        assert PAGES[path] == text, "Run tools/write_docs.py"


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_examples_run_and_links_lead_somewhere(path):
    exec("\n".join(re.findall(r"```python\n(.*?)```", PAGES[path], re.S)), {})
    for view, state in re.findall(r"\?view=(\w+)#([^)\s`…]+)", PAGES[path]):
        assert all_views()[view].read_link(state)
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", re.sub(r"```.*?```", "", PAGES[path], flags=re.S)
    ):
        linked = (path.parent / target).resolve() if target else path
        assert linked.exists(), target
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in PAGES[linked].lower(), anchor


def test_the_plan_links_to_the_steps_that_it_names():
    view = all_views()["lessons"]
    route = re.search(r"route=([^&]+)", TEACHING)[1].split(",")
    for i, (title, state) in enumerate(re.findall(r"\| \[(.+?)\]\(\S+view=lessons#(\S+?)\)", TEACHING)):
        values = view.read_link(state)
        [lesson] = [each for each in view.course if each.name == values.get("lesson", view.State.lesson)]
        assert title in (lesson.title, lesson.steps[values.get("step", 1) - 1].title)
        assert route[i] == f"{lesson.name}.{values.get('step', 1)}"


def test_the_homeworks_answers_are_what_the_library_computes():
    sigmoid, tanh, fits = explorer.activation("sigmoid"), explorer.activation("tanh"), explorer.approximate("relu")
    answers = [
        "beyond ±{:.2f} and tanh beyond ±{:.2f}".format(
            *(unit.flat_regions(0.01)[1].start for unit in (sigmoid, tanh))
        ),
        f"tanh {tanh.flat_share(0, 2):.1%}",
        f"falls to {tanh.flat_share(0, 1):.1%}",
        f"5. About {fits[15].error / fits[31].error:.0f}.",
        f"6. {len(explorer.breakpoints(explorer.folding_network(6)))},",
        f"8. {1 / sigmoid.derivative(-5):.0f} times",
    ]
    assert [answer for answer in answers if answer not in TEACHING] == []


def test_the_example_lesson_reads(tmp_path):
    (tmp_path / "a.md").write_text(
        re.search(r"```markdown\n(.*?)```", PAGES[ROOT / "docs/lessons.md"], re.S)[1], encoding="utf-8"
    )
    assert read_lesson(tmp_path / "a.md", figures()).steps[0].task == [("prelu.alpha", "=", -1)]
