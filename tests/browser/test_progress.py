"""First answers, tasks and restarts: what is kept, and the record that is handed in."""

import json

import pytest
from harness import ROOT, painted
from pages import figure, go, press_button, state, type_into
from playwright.sync_api import expect

from explorer_app.homework.record import read_record

REFUSE = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"
READABLE = {
    "": {
        "0.25": 0.25, " − 3 ": -3, "+.5": 0.5, "25 %": 0.25, "1,024": 1024, "1 024": 1024, "1\u202f024,5": 1024.5,
        "1,048,576.5": 1048576.5, "0,125": 0.125, "2,5": 2.5, "1E-3": 0.001, "1 / 4": 0.25, "-1/4": -0.25, "¼": 0.25,
        "1.4 × 10⁻¹⁹": 1.4e-19, "3x10^2": 300, "10^-3": 0.001, "2**10": 1024, "≈ ５": 5, "-0": 0,
    },
    "%": {"53": 53, "z=3": 3, "α = −1": -1, "x ≈ 2,5": 2.5, "53%": 53, "1/2 %": 0.5},
    "steps": {"150 Steps": 150},
}  # fmt: skip
UNREADABLE = {
    "": [
        "",
        "abc",
        "1 2",
        "1.024,5",
        "1,02,4",
        "1/0",
        "1/2/3",
        "1½",
        "1e999",
        "--1",
        "%",
        "0x10",
        "1-2",
        "z=",
        "2z=6",
        "9" * 61,
    ],
    "%": ["1/4"],
    "steps": ["5%"],
}


def storing(items):
    """A script that fills the storage before the page first opens."""
    texts = {
        f"activation-explorer:{key}": each if isinstance(each, str) else json.dumps(each) for key, each in items.items()
    }
    return f"if (!localStorage.length) Object.assign(localStorage, {json.dumps(texts)})"


def stored(name):
    return storing(json.loads((ROOT / f"tests/stored/{name}.json").read_text(encoding="utf-8")))


def record(page):
    """As `tally` reads it."""
    go(page, "page=summary")
    if not page.input_value("#student"):
        page.fill("#student", "=<b>Zoë</b>")
    with page.expect_download() as event:
        page.click("#download")
    return read_record(event.value.path())


def facts(lesson):
    return [(step.answer, step.right, step.task, step.revealed) for step in lesson.steps.values()]


def answer(page, text):
    page.fill("#answer", text)
    page.press("#answer", "Enter")
    return painted(page)


def test_a_number_is_read_as_people_type_it(visit, homework):
    page = visit(homework)
    read = "(given) => given.map(([typed, unit]) => activationExplorer['views/lessons/typed-number.js'].readAnswer(typed, unit))"
    for unit, cases in READABLE.items():
        assert dict(zip(cases, page.evaluate(read, [[typed, unit] for typed in cases]), strict=True)) == cases
    for unit, cases in UNREADABLE.items():
        found = page.evaluate(read, [[typed, unit] for typed in cases])
        assert [typed for typed, each in zip(cases, found, strict=True) if not isinstance(each, str)] == []


@pytest.mark.parametrize("before", ["", REFUSE, FULL], ids=["stored", "refused", "full"])
def test_homework_comes_back_with_the_first_answers(visit, homework, before):
    page = visit(homework, before=before, reduced_motion="reduce")
    figure(press_button(press_button(page, "Start Week"), "Nearly 0"))
    assert not any(option.is_enabled() for option in page.locator(".option").all())
    assert "right" not in page.inner_text(".lesson") + go(page, "page=summary").inner_text("#answers").lower()
    go(page, "lesson=homework&phase=reveal")
    assert page.locator(".option:visible b").all_text_contents() == ["right", "your answer, wrong"]
    assert page.locator(".feedback:visible").all_inner_texts() == ["That is tanh, which saturates."]
    expect(page.locator("#steps .done")).to_have_count(0)
    figure(press_button(page, "Back"))
    type_into(page, "prelu.alpha", "-1")
    expect(page.locator("#steps .done")).to_have_count(1)

    assert "cannot be read" in answer(press_button(page, "Step 2"), "1 2").inner_text("#unread")
    expect(answer(page, "24 %").locator("#answer")).to_be_hidden()
    assert page.inner_text("#remark") == "Your answer: 0.24."
    assert press_button(page, "Reveal").inner_text("#remark") == "Your answer: 0.24, which is right."
    press_button(press_button(press_button(page, "Next step"), "GELU"), "Reveal")
    assert "(done)" in page.inner_text("#lesson :checked")
    assert press_button(page, "See your summary").locator("#unkept").is_visible() == bool(before)
    assert "name first" in press_button(page, "Download record").inner_text("#saved")
    if not before:
        page.reload()
    handed = record(painted(page))
    assert handed.student == "=<b>Zoë</b>"
    assert facts(handed.lessons.pop("homework")) == [
        ("Nearly 0", False, "solved", True), (0.24, True, "none", True), ("GELU", None, "none", True)
    ]  # fmt: skip
    assert not any(step.is_begun for lesson in handed.lessons.values() for step in lesson.steps.values())
    assert record(page).browser == handed.browser


def test_a_reveal_closes_the_question_until_a_restart_which_can_be_undone(visit, homework):
    page = visit(f"{homework}#lesson=homework", reduced_motion="reduce")
    figure(press_button(page, "Nearly 0"))
    type_into(page, "z", "2")
    go(go(page, "lesson=homework&step=steepest&phase=reveal"), "lesson=homework&step=steepest&phase=try")
    assert "Restart the lesson" in page.inner_text("#remark")
    expect(page.locator("#answer")).to_be_hidden()
    figure(press_button(press_button(page, "Restart lesson"), "Restart lesson"))
    assert state(page)["z"] == 0.5
    expect(page.locator(".option:enabled")).to_have_count(3)
    assert press_button(page, "Undo restart").inner_text("#step-title") == "Steepest"
    figure(press_button(page, "Step 1"))
    assert state(page)["z"] == 2

    press_button(page, "Restart lesson").reload()
    press_button(painted(page), "Undo restart")
    undone = record(page).lessons["homework"]
    assert (undone.restarts, facts(undone)[:2]) == (
        0,
        [("Nearly 0", False, "unsolved", False), (None, None, "none", True)],
    )
    answer(press_button(press_button(go(page, "lesson=homework"), "Restart lesson"), "Step 2"), "0.2611")
    expect(page.locator("#unforget")).to_be_hidden()
    again = record(page).lessons["homework"]
    assert (again.restarts, facts(again)[:2]) == (1, [(None, None, "unsolved", False), (0.2611, False, "none", False)])


def test_two_tabs_share_one_first_answer_and_damage_costs_no_other_step(visit, homework):
    damaged = {"2:step:homework.slope": "{", "2:step:homework.a-poll": {"answer": [], "solved": 1}, "2:place": "[]"}
    one = visit(f"{homework}#lesson=homework", before=storing(damaged | {"2:lesson:homework": {"restarts": "x"}}))
    other = one.context.new_page()
    other.goto(f"{homework}#lesson=homework")
    press_button(painted(other), "Nearly 0")
    expect(one.locator(".option:enabled")).to_have_count(0)
    answer(press_button(one, "Step 2"), "3")
    press_button(press_button(other, "Step 3"), "ReLU")
    assert [each[0] for each in facts(record(one).lessons["homework"])] == ["Nearly 0", 3, "ReLU"]


def test_progress_of_format_1_is_migrated(visit, homework):
    page = visit(f"{homework}#lesson=maxout&step=3", before=stored("storage-1"))
    assert "Maxout" in page.locator("#remark, .option[aria-pressed=true]").first.inner_text()
    found = {
        f"{name}.{i}": (step.answer, step.right, step.task == "solved", step.revealed)
        for name, lesson in record(page).lessons.items()
        for i, step in enumerate(lesson.steps.values(), 1)
        if step.is_begun
    }
    assert found.pop("maxout.3")[0] == "Maxout"
    assert found == {
        "rectifiers.1": ("Nearly 0", False, False, True),
        "rectifiers.2": (None, None, True, False),
        "rectifiers.4": ("Most of the time", True, False, True),
        "maxout.1": ("0 and z", True, True, False),
        "homework.2": (None, None, False, True),
        "homework.3": ("GELU", None, False, False),
    }
    press_button(go(page, "lesson=rectifiers"), "Restart lesson").reload()
    assert not any(step.is_begun for step in record(painted(page)).lessons["rectifiers"].steps.values())


def test_progress_of_format_2_opens_whole_and_resumes(visit, homework):
    page = visit(homework, before=stored("storage-2"))
    assert page.locator(".lesson-card").first.inner_text().endswith("Done")
    assert press_button(page, "Resume").inner_text("#remark") == "Your answer: 0.25."
    assert (
        press_button(page, "Step 3").inner_text("#remark")
        == "Your answer to an earlier form of this question: Softplus."
    )
    handed = record(page)
    assert (handed.student, handed.browser[:4], handed.lessons["homework"].restarts) == ("Student A", "0123", 2)
    assert facts(handed.lessons["homework"])[0] == ("Nearly 0", False, "solved", True)
