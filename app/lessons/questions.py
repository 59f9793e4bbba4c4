"""A step's question: its options with their feedback, or its number. No mark of the answer may stay in the text."""

import re
from typing import NamedTuple

from explorer.checks import plain_name

from ..components.link import read_value
from .lesson import Answer, Option
from .prose import prose_of
from .source import CODE, Line, Mistake, opened, sealed
from .tasks import ANY_NUMBER

MAX_OPTIONS = 100
_TICKS, _CROSSES = "✓✔√☑✅", "xX×✗✘☒хХ"
_SIGN = r"[^\w\s\[(`>#|\\$☐☑☒⬜✅\ufdd0-\ufdd3]\ufe0f?"
_BULLET = rf"(?:{_SIGN}|\\[-*]|\(?(?:\d{{1,3}}|[a-zA-Z]|[ivx]{{2,4}})\\?[.):]|(?:o|\d\d?)(?=\s+[\[☐☑☒]))"
_LEAD = rf"(?P<margin>[\s>]*+)(?P<bullet>(?:{_BULLET}\s*+){{0,2}})"
_MARK = rf"\s*+(?P<mark>[{_TICKS}{_CROSSES}*•]?)\ufe0f?\s*+"
_BOX = rf"\\?[\[(【［]{_MARK}\\?[\])】］](?!\((?:https?:|#))|(?P<box>[☐☑☒⬜✅])\ufe0f?"
_OPTION = re.compile(rf"{_LEAD}(?P<bold>\*\*|__)?(?:{_BOX})(?P<text>.*)")
_ITEM = re.compile(rf"[\s>]*+(?:{_BULLET}\s|\||\[[^\]\d]\]\s)")
_MARKED_BOX = re.compile(rf"(?<![\w\])])\[ *[{_TICKS}{_CROSSES}] *\\?\](?![(\[])|[☑☒]")
_FILLED = re.compile(r"(?<![\w\])])\([xX]\)|^\W*[●◉⦿]")  # a mark only beside an empty one
_TICK = re.compile("[✓✔✅]")
_TELLING = re.compile(r"(?i)\s\((correct|right)\)\s*$|\[(?:correct|right)\]")
_LENGTH = re.compile(r"(?i)\b(sentence|word|paragraph|page|decimal)s?\b")  # of the answer asked for
_BRACKETED_X = re.compile(r"\[[xX]\]|\([xX]\)")


class Asking(NamedTuple):
    question: str
    options: list[Option]
    instruction: str


class _Typed(NamedTuple):
    line: Line  # with its words only
    margin: str
    mark: str
    feedback: list[Line]


def read_asking(lines: list[Line]) -> Asking:
    lines = _with_x_as_text(lines)
    places = [i for i, line in enumerate(lines) if _OPTION.fullmatch(line.text)]
    listed = [line for line in lines if _ITEM.match(line.text) or _OPTION.fullmatch(line.text)]
    if len(places) == len(listed) == 1 and lines[places[0]].text.startswith(("(", "\\[")):
        places = []  # a sentence about (x)
    if len(places) > MAX_OPTIONS:
        raise Mistake(lines[places[MAX_OPTIONS]], f"A question may have at most {MAX_OPTIONS} options.")
    question = lines[: places[0]] if places else lines
    typed, instruction = _options(lines[len(question) :])
    _check_boxes([*question, *instruction], typed)
    _check_secrecy([*question, *instruction], typed)
    options = []
    for each in typed:
        html, text = prose_of([each.line], inline=True)
        feedback = prose_of(each.feedback).html
        options.append(Option(html=f"<p>{html}</p>", text=text, right=bool(each.mark), feedback=feedback))
    return Asking(prose_of(_trimmed(question)).html, options, prose_of(_trimmed(instruction)).html)


def read_answer(text: str, unit: str) -> Answer:
    number, *margins = re.split(r"±|\+ */? *[-−–]|\\pm", text.strip("$"))
    margin = margins[0].strip() if margins else "0"
    if len(margins) > 1 or re.search(r"[^\d\s.,eE+−–—-]", number + margin.rstrip("%")):
        raise ValueError(
            f"“{text[:40]}” is not a number with a tolerance, such as “150 ± 10%” or “0.25 ± 0.01”. "
            "A unit has a line of its own, as in “unit: %”."
        )
    value, tolerance = read_value(ANY_NUMBER, number), read_value(ANY_NUMBER, margin.rstrip("%"))
    if tolerance < 0:
        raise ValueError("A tolerance cannot be negative.")
    if margin.endswith("%") and unit == "%":
        raise ValueError("With the unit %, a tolerance in % could be points or a share. Give points, as in “53 ± 5”.")
    if margin.endswith("%") and not value:
        raise ValueError("A share of 0 is no tolerance. Give a number, as in “0 ± 0.01”.")
    return Answer(value=value, tolerance=tolerance * abs(value) / 100 if "%" in margin else tolerance, unit=unit)


def _with_x_as_text(lines: list[Line]) -> list[Line]:
    """Seals the “[x]” or “(x)” that begins a sentence beside a list of options, or that numbers a tenth item."""
    has_list = sum(bool(found and found["bullet"]) for found in (_OPTION.fullmatch(line.text) for line in lines)) > 1
    has_ninth = any(line.text.lower().startswith("(ix)") for line in lines)
    kept = []
    for i, line in enumerate(lines):
        found = _BRACKETED_X.match(line.text)
        beside = [*lines[max(i - 1, 0) : i], *([] if "?" in line.text else lines[i + 1 : i + 2])]
        is_apart = not any(_OPTION.fullmatch(each.text) for each in beside)
        is_sentence = has_list and is_apart and len(line.text.split()) > 3
        if found and (is_sentence or (has_ninth and found[0][0] == "(")):
            kept.append(Line(line.number, sealed(CODE, found[0]) + line.text[found.end() :]))
        else:
            kept.append(line)
    return kept


def _trimmed(lines: list[Line]) -> list[Line]:
    """Without the empty end of a quotation that went on into the options."""
    while lines and not lines[-1].text.strip(" \t>"):
        lines = lines[:-1]
    return lines


def _options(lines: list[Line]) -> tuple[list[_Typed], list[Line]]:
    """The options that the lines begin with, and the lines after them."""
    typed: list[_Typed] = []
    last = max((i for i, line in enumerate(lines) if _OPTION.fullmatch(line.text)), default=0)
    is_apart = False
    for i, line in enumerate(lines):
        if found := _OPTION.fullmatch(line.text):
            mark = found["mark"] or (found["box"] or "").strip("☐⬜")
            # Bold that takes in the box marks the answer as well.
            is_bold = found["bold"] or found["bullet"].endswith("**")
            text = (found["text"].replace(found["bold"] or "**", "", 1) if is_bold else found["text"]).strip()
            text = re.sub(r"(?<=\S)\s*(?:[✓✔✅]\ufe0f?|\(correct\))$", "", text) if mark else text  # marked twice
            if not text:
                raise Mistake(line, "This option has no text. It takes one line, with its box.")
            typed.append(_Typed(Line(line.number, text), found["margin"].expandtabs(4), mark, []))
            is_apart = False
            continue
        option = typed[-1]
        margin = line.text[: len(line.text) - len(line.text.lstrip(" \t>"))]
        is_quoted = margin.count(">") > option.margin.count(">")
        indent = (margin.rpartition(">")[0] if is_quoted else margin).expandtabs(4)
        is_under = not is_apart or len(indent) > len(option.margin) or i < last
        if is_quoted and is_under:
            option.feedback.append(Line(line.number, line.text[len(margin) :]))
            is_apart = False
        elif margin == line.text:
            option.feedback.extend([Line(line.number, "")] * bool(option.feedback))
            is_apart = True
        elif not is_under or (i > last and re.fullmatch(r"[-*_]{3,}\s*", line.text)):
            return typed, lines[i:]
        elif option.feedback and len(indent) > len(option.margin) and not _ITEM.match(line.text):
            option.feedback.append(Line(line.number, line.text.strip()))
        elif _ITEM.match(line.text) and len(indent) <= len(option.margin):
            raise Mistake(line, "This option needs a box: “[ ]”, or “[x]” if it is right.")
        else:
            raise Mistake(
                line,
                "An option takes one line, and its feedback begins with “>”. "
                "Other text goes above the options, or below them all, unindented and after an empty line.",
            )
    return typed, []


def _check_boxes(text: list[Line], typed: list[_Typed]) -> None:
    """An option without a box would stay in the text, and set the others apart."""
    for line in text if typed else ():
        is_among = line.number == typed[0].line.number - 1 or (len(typed) == 1 and typed[0].mark)
        is_item = _ITEM.match(line.text) and not re.search(r"^\s*\||[?:.][*_\s]*$", line.text)
        if (is_among and is_item) or re.match(rf"{_LEAD}\[[^\]\d]\]\s", line.text):
            raise Mistake(line, "This option needs a box: “[ ]”, or “[x]” if it is right.")
    crossed = [each for each in typed if each.mark and each.mark in _CROSSES]
    if crossed and any(each.mark and each.mark in _TICKS for each in typed):
        raise Mistake(crossed[0].line, "Beside a tick, a cross could mean right or wrong. Leave a wrong box empty.")


def _check_secrecy(text: list[Line], typed: list[_Typed]) -> None:
    choices = [each.line for each in typed]
    names = {plain_name(opened(line.text)) for line in choices}
    has_empty_box = any(re.search(r"(?<![\w\])])(\[ \\?\]|\( \)|☐)|^\W*○", line.text) for line in (*text, *choices))
    is_settled = any(each.mark for each in typed)  # so any other “[x]” is maths, and a tick in a table is a fact
    is_tick_shared = sum(bool(_TICK.search(line.text)) for line in choices) > 1 and is_settled
    has_left = any("left" in line.text.lower() for line in (*text, *choices))
    for i, line in enumerate((*text, *choices)):
        is_option = i >= len(text)
        is_listed = is_option or _ITEM.match(line.text)
        is_boxed = _MARKED_BOX.search(line.text) and (has_empty_box or (is_listed and not is_settled))
        is_ticked = _TICK.search(line.text) and is_listed and not is_settled and "|" not in line.text
        is_ticked = is_ticked or (is_option and _TICK.search(line.text) and not is_tick_shared)
        word = is_listed and _TELLING.search(line.text)
        is_named = word and not (has_left and (word[1] or "").lower() == "right")
        if is_boxed or is_ticked or is_named or (has_empty_box and _FILLED.search(line.text)):
            raise Mistake(
                line, "Students would see this mark. Give each option a line that begins with “[ ]” or “[x]”."
            )
        told = re.match(r"(?i)[\s>*_]*(?:correct answer|right answer|answer|correct|solution)[*_]*\s*:(.+)", line.text)
        said = opened(told[1]).strip(" *_$") if told else ""
        is_example = is_settled and line.number < choices[0].number and plain_name(said) not in names
        is_value = re.fullmatch(r"[-−+]?\.?\d[^?]*", said) and not (is_example or _LENGTH.search(said))
        is_answer = plain_name(said) in names - {""} or is_value or re.fullmatch(r"\(?[^\W\d][.)]?|\(\d\)", said)
        if is_answer or "<details" in line.text.lower():
            raise Mistake(
                line,
                "Students would see this answer. Mark an option with “[x]”, put “answer:” among the settings, "
                "or move it under “### Reveal”.",
            )
