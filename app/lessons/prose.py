"""A lesson's Markdown as HTML that can hold no script and makes no request."""

import re
from collections.abc import Iterator, Sequence

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from explorer.claims import CLAIMS

from ..packing.typeset import typeset

NUMBER = re.compile(r"\{\{\s*(.*?)\s*\}\}")
TEXT_TAGS = "p a em strong s code pre ul ol li blockquote h3 h4 h5 h6 hr br span div table thead tbody tr th td"
MATHS_TAGS = "math mrow mi mn mo ms mtext mspace mstyle mfrac msqrt mroot mtable mtr mtd"
MATHS_TAGS += " msub msup msubsup mover munder munderover"
MATHS_ATTRIBUTES = {"display", "stretchy", "mathvariant", "width", "accent", "linethickness", "displaystyle", "form"}


class Mistake(ValueError):
    """`line` counts from 0 within the text that was being read."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def _maths(latex: str, options: dict[str, bool]) -> str:
    return typeset(latex, inline=not options["display_mode"])


MARKDOWN = MarkdownIt("js-default").use(
    dollarmath_plugin, renderer=_maths, allow_labels=False, allow_digits=False, double_inline=True
)


def html_of(markdown: str, first_line: int) -> str:
    for line, token in _leaves(MARKDOWN.parse(markdown), first_line):
        _check(token, line)
    # A quoted number is left empty here; the page fills it in from the claim's check.
    marked = NUMBER.sub(
        lambda found: f'<span data-number="{found[1].lower()}">…</span>' if _is_number(found[1]) else found[0],
        MARKDOWN.render(markdown),
    )
    attributes = {"a": {"href"}, "span": {"data-number"}, "ol": {"start"}} | dict.fromkeys(
        MATHS_TAGS.split(), MATHS_ATTRIBUTES
    )
    tags = {*TEXT_TAGS.split(), *MATHS_TAGS.split()}
    return nh3.clean(marked, tags=tags, attributes=attributes, url_schemes={"http", "https", "mailto"}).strip()


def claims_quoted(html: str) -> set[int]:
    return {int(number) for number in re.findall(r'<span data-number="(\d+)\.', html)}


def _leaves(tokens: Sequence[Token], first_line: int) -> Iterator[tuple[int, Token]]:
    line = first_line
    for token in tokens:
        line = first_line + token.map[0] if token.map else line
        if token.type == "inline" and re.search(
            r"\\\(.*\\\)|\\\[.*[\\^_].*\\\]", re.sub(r"`.*?`|\$.*?\$", "", token.content), re.S
        ):
            raise Mistake(line, "Write maths between dollar signs, as in $x^2$.")
        for leaf in token.children or [token]:
            yield line, leaf
            line += leaf.type in ("softbreak", "hardbreak")


def _is_number(name: str) -> bool:
    number, _, key = name.lower().partition(".")
    return (
        number.isascii() and number.isdigit() and int(number[:9]) in CLAIMS and key in CLAIMS[int(number)].number_names
    )


def _check(token: Token, line: int) -> None:
    if token.type == "image":
        raise Mistake(line, "A lesson cannot hold a picture, since its page makes no outside request.")
    if token.type.startswith("math"):
        unreadable = Mistake(line, f"The maths “{token.content.strip()[:40]}” cannot be read. Check its braces.")
        if (braces := re.sub(r"\\.", "", token.content)).count("{") != braces.count("}"):
            raise unreadable
        try:
            unknown = re.search(r"\\[a-zA-Z]+", typeset(token.content))
        except Exception:  # the converter has a dozen errors of its own, and no common base
            raise unreadable from None
        if unknown:
            raise Mistake(line, f"The maths has a command that is not known here: {unknown[0]}.")
    for name in NUMBER.findall(token.content) if token.type == "text" else ():
        if not _is_number(name):
            claim = next((claim for number, claim in CLAIMS.items() if str(number) == name.partition(".")[0]), None)
            offer = (
                f"That claim has: {', '.join(claim.number_names)}."
                if claim
                else f"Begin with a claim's number, 1 to {len(CLAIMS)}."
            )
            raise Mistake(line, f"There is no number called “{name[:40]}”. {offer}")
