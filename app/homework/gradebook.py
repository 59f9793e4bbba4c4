"""A row for each student, as CSV."""

import csv
import io
from collections.abc import Iterator, Mapping

from .record import Lesson, Record
from .roster import Roster

Cell = str | int | None


def gradebook(roster: Roster) -> str:
    lessons = roster.lessons()
    rows = [list(_cells(record, lessons, roster.doubts(record))) for record in roster.records]
    text = io.StringIO()
    table = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(_inert(heading) for heading, _ in rows[0])
    table.writerows([_inert(cell) for _, cell in row] for row in rows)
    return text.getvalue()


def _cells(record: Record, lessons: Mapping[str, Lesson], doubts: list[str]) -> Iterator[tuple[str, Cell]]:
    yield "Student", record.student
    yield "File", str(record.path)
    yield "Saved", f"{record.saved:%a %Y-%m-%d %H:%M} UTC"
    yield "Check", "; ".join(doubts)
    for name, lesson in lessons.items():
        own, asked = record.lessons.get(name, Lesson("", 0, {})), lesson.steps.values()
        steps = own.steps.values()
        yield f"{name}: right of {sum(each.is_marked for each in asked)}", sum(bool(each.right) for each in steps)
        if tasks := sum(each.task != "none" for each in asked):
            yield f"{name}: tasks of {tasks}", sum(each.task == "solved" for each in steps)
        yield f"{name}: done of {len(asked)}", sum(each.is_done for each in steps)
        yield f"{name}: restarts", own.restarts
    for name, lesson in lessons.items():
        for step in (each.name for each in lesson.steps.values() if each.is_marked):
            given = record.lessons[name].steps.get(step) if name in record.lessons else None
            yield f"{name}.{step}", None if not given or given.answer is None else int(bool(given.right))


def _inert(cell: Cell) -> Cell:
    """A spreadsheet would run text that begins with a sign, and turn 007 or 1-2 into a number."""
    return f"'{cell}" if isinstance(cell, str) and cell and not cell[0].isalpha() else cell
