"""A lesson's lines without their comments, and with code and maths sealed, so that neither is taken for structure."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt

# What is sealed is written in hexadecimal between noncharacters, which no text uses.
CODE, INLINE, DISPLAY, END = "\ufdd0\ufdd1\ufdd2\ufdd3"
SEALED = re.compile(f"([{CODE}{INLINE}{DISPLAY}])([0-9a-f]*){END}")

_COMMENT = r"<!(?:--|[–—])(?s:.*?)(?:(?:--|[–—])>|\Z)"  # a word processor turns the hyphens into a dash
_BOX = r"[^\w\n]{0,12}(?:\w{1,3}[.)][ ]*)?(?:\[[ xX✓]?\]|\([ xX]\)[ ]|[☐☑☒])"
_WITHIN_PARAGRAPH = rf"\n(?![ \t>]*(?:\n|\#+[ ])|{_BOX})"
_WITHIN_PART = r"\n(?!\#+[ ]|[ ]*[-*+][ ]\[[ xX]\])"
_PIECE = re.compile(
    rf"""(?P<fence>^[ \t>]*(?:(?:[-*+]|\d+[.)])[ ]+)?(?P<bar>`{{3,}}+(?!.*`)|~{{3,}}+)(?P<fenced>(?s:.*?))
        (?:(?P<closed>\n[ \t>]*(?P=bar)[`~]*[ \t]*$)|\Z))
    |(?P<span>(?<!`)(?P<ticks>`++).{{1,2000}}?(?<!`)(?P=ticks)(?!`))
    |(?P<comment>{_COMMENT}|^[ \t]*\[(?://|comment)\]:.*)
    |(?P<display>\$\$(?:{_COMMENT}|\\.|(?!\$\$).|{_WITHIN_PART})++\$\$
        |\\\[(?=\n|[^\[\]]{{0,500}}[\\^_=][^\[\]])(?:(?!\\[\[\]])\\?.|{_WITHIN_PARAGRAPH}){{1,2000}}+\\\]
        |\\begin\{{(?P<kind>[a-z]+\*?)\}}(?:.|{_WITHIN_PART}){{1,2000}}?\\end\{{(?P=kind)\}})
    |(?P<inline>\$(?:{_COMMENT}|\\text[a-z]*\{{[^{{}}\n]*\}}|\\.|[^$`\n]|{_WITHIN_PARAGRAPH})++\$
        |\\\((?:(?!\\[()])\\?.|{_WITHIN_PARAGRAPH}){{1,2000}}+\\\))
    |\$\$|\\.|https?://[^\s<>]+""",
    re.M | re.X,
)


class Line(NamedTuple):
    number: int  # in the file, from 1
    text: str


class Mistake(ValueError):
    def __init__(self, line: Line, cause: str) -> None:
        super().__init__(cause)
        self.line = line.number


def opened(text: str, kinds: str = CODE + INLINE + DISPLAY) -> str:
    """As it was typed."""
    return SEALED.sub(lambda found: bytes.fromhex(found[2]).decode() if found[1] in kinds else found[0], text)


def lines_of(text: str) -> list[Line]:
    lines, number, has_comment = [Line(1, "")], 1, False
    for typed, read in _pieces(re.sub(f"[{CODE}-{END}]", "", text) + "\n"):
        has_comment |= bool(typed and not read)
        for i, part in enumerate(read.split("\n")):
            if i and has_comment and not lines[-1].text.strip(" \t>-*+"):
                lines.pop()  # not left empty, where it would end a paragraph
            if i:
                has_comment = False
                lines.append(Line(number + i, ""))
            lines[-1] = Line(lines[-1].number, lines[-1].text + part)
        number += typed.count("\n")
    return lines


def sealed(kind: str, text: str) -> str:
    return kind + text.encode().hex() + END


def _sealed_lines(code: str) -> str:
    return re.sub(r"(?m)^([ \t>]*)(.*)", lambda line: line[1] + sealed(CODE, line[2]), code)


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    """All of the text, each piece as it was typed and as it is read."""
    indented = _indented_code(text)
    starts = [0, *(found.end() for found in re.finditer("\n", text))]
    done = at = 0
    while found := _PIECE.search(text, at):
        (start, at), piece = found.span(), found[0]
        line = Line(bisect_right(starts, start), "")
        before = text[starts[line.number - 1] : start]
        if found["span"] or (line.number in indented and "\n" not in piece):
            read = sealed(CODE, piece)
        elif found["fence"]:
            runs_on = not found["closed"] or re.search(rf"\n *{found['bar']}\w", found["fenced"])
            if runs_on and re.search(r"(?im)^(view *:|#+ *reveal)", found["fenced"]):
                raise Mistake(line, f"This code is not closed. End it with a line of {found['bar'][:9]}.")
            read = _sealed_lines(piece)
        elif found["comment"]:
            if piece.startswith("<") and (not piece.endswith(">") or "<!--" in piece[1:]):
                raise Mistake(line, "This comment is not closed. End it with “-->”, before any other begins.")
            read = ""
        elif found["display"] or (found["inline"] and _is_maths(piece, before[-2:], text[at : at + 1])):
            latex = re.sub(_COMMENT, "", re.sub(r"\n[ \t>]*", "\n", piece) if ">" in before.lstrip()[:1] else piece)
            read = sealed(DISPLAY if found["display"] else INLINE, latex)
        else:
            at = start + 1 if piece[0] == "$" and found["inline"] else start + 2 if found["inline"] else at
            continue
        yield text[done:start], text[done:start]
        yield piece, read
        done = at
    yield text[done:], text[done:]


def _indented_code(text: str) -> set[int]:
    """Its lines' numbers. Options, feedback, notes and formulas are not code for being indented."""
    return {
        number + 1
        for token in MarkdownIt("js-default").disable("inline").parse(text)
        if token.type == "code_block" and token.map
        if not re.search(r"\A\s*(<!|\$\$|>)|(?<![\w\])])\[[ xX✓]?\\?\]|\( \)|☐", token.content)
        for number in range(*token.map)
    }


def _is_maths(piece: str, before: str, after: str) -> bool:
    """Rather than the words between two prices, or between two escaped brackets."""
    inside = re.sub(_COMMENT, "", piece[1:-1] if piece[0] == "$" else piece[2:-2])
    if re.search(r"\\[a-zA-Z]|\^", inside):
        return True
    has_words = bool(re.search(r"\s[^\W\d_]{2,}[\s,.]", inside + " "))
    if piece[0] != "$":
        return not has_words
    if not inside.strip() or (has_words and inside[-1] == " " and after.isalnum()):  # $HOME and $PATH
        return False
    if re.match(r" ?\.?\d", inside):  # $5 or $6, $5 for $x$, $5 or 6$
        opens_another = inside[-1] in " \n([" and (has_words or after.isalnum() or after == "\\")
        return not (after.isdigit() or opens_another or (has_words and inside[-1].isdigit()))
    if before[-1:].isdigit() and inside[-1].isdigit():  # 5$–6$
        return False
    return not (re.match(r"[\s,.;:?)]", inside) and has_words and not re.search("[=<>+_]", inside))  # 5 $ or 6 $
