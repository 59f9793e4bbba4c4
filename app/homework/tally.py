"""The `tally` command."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from explorer.models.words import counted, tamed

from .gradebook import gradebook
from .record import Step
from .roster import Roster, roster_of

WIDEST = 300  # characters of a line, which students' text could otherwise flood


def tally(paths: Sequence[Path], output: Path, force: bool) -> None:
    roster = roster_of(paths)
    for path, why in roster.left_out:
        print(tamed(f"Left out {path}: {why}", 2 * WIDEST), file=sys.stderr)
    if not roster.records:
        raise ValueError("There is no record to count.")
    if output.exists() and any(output.samefile(each.path) for each in roster.records):
        raise ValueError(f"{output} is a student's record. Choose another --output.")
    content = gradebook(roster).encode("utf-8-sig", "replace")  # the mark by which Excel knows UTF-8
    if output.exists() and not force and output.read_bytes() != content:
        raise ValueError(f"{output} is there already, and differs. Add --force to replace it, or choose an --output.")
    output.write_bytes(content)
    for line in _report(roster):
        print(tamed(line, WIDEST))
    print(f"Wrote {output}: {counted(len(roster.records), 'record')} counted, {len(roster.left_out)} left out.")
    print("Records are self-reported: a student can edit hers, or start again in another browser.")


def _report(roster: Roster) -> Iterator[str]:
    for name, lesson in roster.lessons().items():
        yield f"{lesson.title} ({name})"
        for step in lesson.steps.values():
            theirs = [each.lessons[name].steps.get(step.name) for each in roster.records if name in each.lessons]
            yield from _answers(step, [each for each in theirs if each], len(roster.records))
        yield ""
    for record in roster.records:
        if doubts := roster.doubts(record):
            yield f"Check {record.path}: {'; '.join(doubts)}."


def _answers(step: Step, theirs: list[Step], students: int) -> Iterator[str]:
    answers = Counter((each.answer, each.right) for each in theirs if each.answer is not None)
    yield f"  {step.title}" + f": {sum(bool(each.right) for each in theirs)} of {students} right" * step.is_marked
    rows = [
        (count, f"{answer if isinstance(answer, str) else format(answer, '.12g')}{' (right)' * bool(right)}")
        for (answer, right), count in answers.most_common()
    ]
    if step.question != "none" and answers.total() < students:
        rows.append((students - answers.total(), "(no answer)"))
    if step.task != "none":
        rows.append((sum(each.task == "solved" for each in theirs), "(solved the task)"))
    for count, words in rows:
        yield f"    {count:4} {count / students:5.0%}  {words}"
