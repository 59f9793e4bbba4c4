"""Reads a lesson file, and reports a mistake with its file, line and cause."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from explorer.checks import plain_name
from explorer.claims import CLAIMS

from ..components.link import read_value
from ..components.view import Views
from ..packing.assets import ASSETS
from .lesson import Answer, Lesson, Option, Step
from .prose import MARKDOWN, Mistake, html_of
from .tasks import Condition, read_task

MAX_BYTES = 200_000
MAX_STEPS = 50
KEYS = ("view", "state", "controls", "task", "claim", "name", "reveal", "answer", "unit")
OPTION = re.compile(r" {0,3}(?:[-*+]|\d+[.)])\s+\[\s*([xX]?)\s*\]\s+(.*)")
# Hidden unless a step lists them, as its controls are.
EXTRAS = ("hint", "method", "card", "cost", "readout", "verdict", "findings", "about", "play", "reset")

Read = TypeVar("Read")


def read_course(files: Sequence[Path], views: Views) -> list[Lesson]:
    """The built-in lessons, and then the instructor's own."""
    lessons: dict[str, Lesson] = {}
    for path in (*sorted(ASSETS.glob("lessons/*.md")), *files):
        lesson = read_lesson(path, views)
        if lessons.setdefault(plain_name(lesson.name), lesson) is not lesson:
            raise ValueError(f"{path}: there already is a lesson called “{lesson.name}”. Rename the file.")
    return list(lessons.values())


def read_lesson(path: Path, views: Views) -> Lesson:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"{path}: the lesson cannot be read ({error.strerror}).") from None
    if len(content) > MAX_BYTES:
        raise ValueError(f"{path}: a lesson may have at most {MAX_BYTES:,} bytes.")
    # Its name in links is the file's, less any number in front that orders it.
    name = re.sub(r"^\d+-(?=.)", "", "-".join(re.findall(r"[^\W_]+", path.stem.lower()))) or "lesson"
    try:
        return _lesson(name, re.split(r"\r\n?|\n", content.decode("utf-8-sig").replace("\xa0", " ")), views)
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        raise ValueError(
            f"{path}, line {line}: this is not UTF-8 text. Save the file with the encoding UTF-8."
        ) from None
    except Mistake as mistake:
        raise ValueError(f"{path}, line {mistake.line + 1}: {mistake}") from None


def _headings(lines: list[str]) -> list[tuple[str, int, str]]:
    """Each heading's tag, line and text. The Markdown parser finds them, so that none inside a code block counts."""
    tokens = MARKDOWN.parse("\n".join(lines))
    return [
        (token.tag, token.map[0], tokens[i + 1].content)
        for i, token in enumerate(tokens)
        if token.type == "heading_open" and token.map and not token.level and token.markup.startswith("#")
    ]


def _lesson(name: str, lines: list[str], views: Views) -> Lesson:
    headings = [heading for heading in _headings(lines) if heading[0] in ("h1", "h2")]
    first = next((i for i, line in enumerate(lines) if line.strip()), 0)
    if not headings or headings[0][:2] != ("h1", first) or not headings[0][2]:
        raise Mistake(first, "A lesson begins with its title, as in “# Rectifiers”.")
    if len(headings) == 1:
        raise Mistake(first, "The lesson has no step. Each begins with a heading such as “## A first look”.")
    for i, (tag, line, title) in enumerate(headings[1:]):
        if tag == "h1" or not title:
            raise Mistake(line, "A lesson has one title. Each step begins with “## ” and a title of its own.")
        if i == MAX_STEPS:
            raise Mistake(line, f"A lesson may have at most {MAX_STEPS} steps.")
    ends = [*(line for _, line, _ in headings[1:]), len(lines)]
    for i in range(first, ends[0]):
        if plain_name(lines[i].partition(":")[0]) == "view" and ":" in lines[i]:
            raise Mistake(i, "This step has no heading. Begin it with “## ” and a title.")
    steps = [
        _step(title, lines[line + 1 : end], line + 1, views)
        for (_, line, title), end in zip(headings[1:], ends[1:], strict=True)
    ]
    introduction = html_of("\n".join(lines[first + 1 : ends[0]]), first + 1)
    return Lesson(name, headings[0][2], _heading(headings[0][2], first), introduction, steps)


def _heading(title: str, line: int) -> str:
    return html_of(f"### {title}", line).removeprefix("<h3>").removesuffix("</h3>")


def _slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text.lower()))


def _claim(text: str) -> tuple[int, list[str]]:
    number = read_value({"kind": "count", "bounds": (1, len(CLAIMS))}, re.split("[a-z,]", text)[0])
    return number, re.findall("[a-z]", text)


def _answer(text: str, unit: str) -> Answer:
    number, _, margin = text.partition("±")
    value, tolerance = (
        read_value({"kind": "number", "bounds": (-1e300, 1e300)}, each) for each in (number, margin.rstrip("%") or "0")
    )
    return Answer(value=value, tolerance=tolerance * abs(value) / 100 if "%" in margin else tolerance, unit=unit)


def _settings(lines: list[str], offset: int) -> tuple[dict[str, tuple[int, str]], int]:
    """The step's “key: value” lines, each with its line in the file, and where they end."""
    settings: dict[str, tuple[int, str]] = {}
    for i, line in enumerate(lines):
        key, colon, value = line.partition(":")
        if colon and plain_name(key) in KEYS:
            if plain_name(key) in settings:
                raise Mistake(offset + i, f"The step has “{plain_name(key)}:” twice.")
            settings[plain_name(key)] = offset + i, value.strip().strip("`")
        elif line.strip() and i and lines[i - 1].strip():
            raise Mistake(
                offset + i,
                f"This is none of {', '.join(f'{key}:' for key in KEYS)}. Leave an empty line before the question.",
            )
        elif line.strip():
            return settings, i
    return settings, len(lines)


def _step(title: str, lines: list[str], offset: int, views: Views) -> Step:
    settings, body = _settings(lines, offset)

    def setting(key: str, read: Callable[[str], Read], absent: Read) -> Read:
        if key not in settings or not settings[key][1]:
            return absent
        try:
            return read(settings[key][1])
        except ValueError as error:
            raise Mistake(settings[key][0], str(error)) from None

    name = setting(
        "view", lambda text: read_value({"kind": "choice", "spellings": {name: name for name in views}}, text), ""
    )
    if not name:
        raise Mistake(offset - 1, "A step needs a line such as “view: curves” straight under its heading.")
    view, parts = views[name], views[name].fields["only"]
    values: dict[str, Any] = setting("state", view.read_link, {})
    kept: list[str] = setting("controls", lambda text: read_value(parts, text), [])
    hidden = [part for part in EXTRAS if part not in kept and plain_name(part) in parts["spellings"]]
    values |= {"embed": True, "only": kept or ["reset"], "hide": [*dict.fromkeys([*values.get("hide", []), *hidden])]}
    task: list[Condition] = setting("task", lambda text: read_task(text, view), [])
    claim, letters = setting("claim", _claim, (None, list[str]()))
    moved = setting("reveal", lambda text: values | view.read_link(text), None)
    answer = setting("answer", lambda text: _answer(text, setting("unit", str, "")), None)

    reveals = [line for tag, line, text in _headings(lines) if tag == "h3" and plain_name(text) == "reveal"]
    if len(reveals) != 1:
        raise Mistake(
            offset + reveals[1] if reveals else offset - 1,
            "A step needs one “### Reveal” heading, above its explanation.",
        )
    options: list[Option] = []
    prose, first, is_open = list(lines), reveals[0], False
    for i in range(body, reveals[0]):
        if option := OPTION.fullmatch(lines[i]):
            options.append(
                Option(html=html_of(option[2], offset + i), text=option[2], right=bool(option[1]), feedback="")
            )
            prose[i], first, is_open = "", min(first, i), True
        elif is_open and lines[i].lstrip().startswith(">"):
            options[-1]["feedback"] += html_of(lines[i].lstrip(" >"), offset + i)
            prose[i] = ""
        elif is_open and lines[i].strip():
            raise Mistake(offset + i, "An option takes one line. Join this to it, or leave an empty line.")
        else:
            is_open = False
    question, instruction, reveal = (
        html_of("\n".join(prose[start:stop]), offset + start)
        for start, stop in ((body, first), (first, reveals[0]), (reveals[0] + 1, len(lines)))
    )
    named = setting("name", _slug, _slug(title)), title, _heading(title, offset - 1)
    return Step(*named, name, values, moved, task, claim, letters, question, options, answer, instruction, reveal)
