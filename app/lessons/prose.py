"""A lesson's Markdown as HTML that can hold no script and makes no request."""

import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token

from explorer.claims import CLAIMS

from . import maths
from .source import CODE, INLINE, SEALED, Line, Mistake, opened

TEXT_TAGS = "p a em strong s code pre ul ol li blockquote h3 h4 h5 h6 hr br span table thead tbody tr th td"
ATTRIBUTES = {"a": {"href"}, "span": {"data-number"}, "ol": {"start"}} | {
    tag: set(maths.ATTRIBUTES.split()) for tag in maths.TAGS.split()
}
MARKDOWN = MarkdownIt("js-default").disable("lheading")  # outline.py has read the underlined titles
_SPECIAL = re.compile(rf"{SEALED.pattern}|\{{\{{([^{{}}]*)\}}\}}")


class Prose(NamedTuple):
    html: str
    plain: str


def prose_of(lines: Sequence[Line], inline: bool = False) -> Prose:
    source = "\n".join(opened(line.text, CODE) for line in lines)
    tokens, plain, at = (MARKDOWN.parseInline if inline else MARKDOWN.parse)(source), [], 0
    for token in tokens if lines else ():
        at = token.map[0] if token.map else at
        for leaf in token.children or [token]:
            try:
                plain.append(_fill(leaf))
            except ValueError as error:
                raise Mistake(lines[min(at, len(lines) - 1)], str(error)) from None
            at += leaf.type in ("softbreak", "hardbreak")
    html = nh3.clean(
        MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}),
        tags={*TEXT_TAGS.split(), *maths.TAGS.split()},
        attributes=ATTRIBUTES,
        url_schemes={"http", "https", "mailto"},
    )
    return Prose(html.strip(), " ".join("".join(plain).split()))


def claims_quoted(html: str) -> set[int]:
    return {int(number) for number in re.findall(r'<(?:span|mn) data-number="(\d+)\.', html)}


def _fill(token: Token) -> str:
    """Puts the token's maths and quoted numbers in place, and returns its plain text."""
    if token.type == "image":
        raise ValueError("A lesson cannot hold a picture, since its page makes no outside request.")
    if token.type != "text":
        token.content, token.attrs = opened(token.content), {key: opened(str(to)) for key, to in token.attrs.items()}
        return token.content or " " * (token.block or token.type.endswith("break"))
    if re.search(r"^\$\$(?!\$)|\$[^$\d\s][^$]*\\[a-zA-Z]{2}|\$\\[a-zA-Z]{2}|\\begin\{", token.content):
        raise ValueError(r"This maths is not closed. End it as it begins, or write \$ for a dollar sign.")
    html, plain, done = "", "", 0
    for found in _SPECIAL.finditer(token.content):
        words, special = token.content[done : found.start()], _special(found)
        html, plain, done = html + escape(words) + special.html, plain + words + special.plain, found.end()
    rest = token.content[done:]
    token.type, token.content = "html_inline", html + escape(rest)
    return plain + rest


def _special(found: re.Match[str]) -> Prose:
    if not found[1]:  # left empty here: the page fills it in from the claim's check
        name = _number_name(opened(found[3]).strip())
        return Prose(f'<span data-number="{name}">…</span>', f"{{{{{name}}}}}")
    latex = re.sub(r"\A(\$\$?|\\[(\[])|(\$\$|\$|\\[)\]])\Z", "", opened(found[0]))
    root = maths.mathml(latex, found[1] == INLINE, _number_name)
    return Prose(maths.markup_of(root), maths.plain(root))


def _number_name(typed: str) -> str:
    number, _, key = typed.lower().partition(".")
    claim = next((claim for each, claim in CLAIMS.items() if str(each) == number.lstrip("0")), None)
    if claim and key in claim.number_names:
        return f"{int(number)}.{key}"
    offer = (
        f"That claim has: {', '.join(claim.number_names)}."
        if claim
        else f"Begin with a claim's number, 1 to {max(CLAIMS)}."
    )
    raise ValueError(f"There is no number called “{typed[:40]}”. {offer}")
