"""Which of the files that were handed in count."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from .record import Lesson, Record, read_record


class Roster(NamedTuple):
    records: list[Record]  # one for each student and browser, by name
    left_out: list[tuple[Path, str]]  # each with why

    def doubts(self, record: Record) -> list[str]:
        """What the instructor should look into. Such a record still counts."""
        others = [each for each in self.records if each is not record]
        found = [
            f"same browser as {each.student or each.path.name}" for each in others if each.browser == record.browser
        ]
        if not record.student:
            return ["no name", *found]
        return found + [f"same name as in {each.path.name}" for each in others if _name(each) == _name(record)]

    def lessons(self) -> dict[str, Lesson]:
        """Those that anybody began, with every step that any record has, as the latest record words it."""
        found: dict[str, Lesson] = {}
        begun: Counter[str] = Counter()
        for record in sorted(self.records, key=lambda each: each.saved):
            for name, lesson in record.lessons.items():
                found[name] = lesson._replace(steps=found.get(name, lesson).steps | lesson.steps)
                begun[name] += any(step.is_begun for step in lesson.steps.values())
        return {name: lesson for name, lesson in found.items() if begun[name]}


def roster_of(paths: Sequence[Path]) -> Roster:
    records, left_out = [], []
    for path in _files(paths):
        try:
            records.append(read_record(path))
        except ValueError as error:
            left_out.append((path, str(error)))
    latest: dict[tuple[str, str], Record] = {}
    for record in sorted(records, key=lambda each: each.saved, reverse=True):
        kept = latest.setdefault((_name(record), record.browser), record)
        if kept is not record:
            how = "repeats" if record.saved == kept.saved else "is an earlier record than"
            left_out.append((record.path, f"It {how} {kept.path}, which counts."))
    return Roster([record for _, record in sorted(latest.items())], left_out)


def _name(record: Record) -> str:
    return unicodedata.normalize("NFKC", record.student).casefold()


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            yield from sorted(each for each in path.rglob("[!.]*") if each.is_file())
        else:
            yield path
