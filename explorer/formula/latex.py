"""Rewrites LaTeX's commands as the tokens of a plain formula, each keeping its place in the text."""

import re

from .cursor import Cursor, bracket_length, split_at, without_punctuation
from .functions import function_named
from .tokens import GREEK, Token

_SIGNS = {
    **dict.fromkeys(("cdot", "times", "ast", "odot"), "*"),
    **dict.fromkeys(("le", "leq", "leqslant"), "≤"),
    **dict.fromkeys(("ge", "geq", "geqslant"), "≥"),
    **dict.fromkeys(("vert", "lvert", "rvert", "mid"), "|"),
    **dict.fromkeys(("approx", "equiv", "coloneqq", "triangleq"), "="),
    **dict.fromkeys(("\\", "cr", "newline"), "\\"),
    "div": "/",
    "lt": "<",
    "gt": ">",
    "ne": "≠",
    "neq": "≠",
    "land": "and",
    "wedge": "and",
    "lor": "or",
    "{": "(",
    "}": ")",
    "lbrace": "(",
    "rbrace": ")",
}
_NAMES = {"varepsilon": "epsilon", "vartheta": "theta", "infty": "inf"}
_LETTERS = (*GREEK, "eta", "zeta", "kappa", "nu", "xi", "rho", "phi", "psi")
_LAYOUT = (*",;:! ()[]_", "quad", "qquad", "displaystyle", "textstyle", "rm", "limits", "nonumber")
_SIZES = ("left", "right", *(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")))
_FONTS = ("text", "textrm", "textit", "mbox", "operatorname", "mathrm", "mathit", "mathbf", "mathsf", "boldsymbol")
_CONDITION_WORDS = ("if", "for", "when")


def without_latex(text: str, tokens: list[Token]) -> list[Token]:
    reader = _Latex(text, tokens)
    plain = []
    while reader.next.kind != "end":
        plain += reader.piece()
    return plain


def _bracketed(tokens: list[Token], place: Token) -> list[Token]:
    if tokens and bracket_length(tokens) == len(tokens):
        return tokens
    return [place.as_sign("("), *tokens, place.as_sign(")")]


def _plain(text: str, start: int) -> Token:
    return Token("number" if text.isdigit() else "name", text, start, start + len(text))


class _Latex(Cursor):
    def is_command(self, *names: str) -> bool:
        return self.next.kind == "command" and self.next.text in names

    def piece(self) -> list[Token]:
        token = self.next
        if token.is_sign("{"):
            is_exponent, inside = self.ahead(-1).is_sign("^"), self.argument(token)
            if is_exponent and [each.kind for each in inside] == ["number"]:
                return inside  # so that tanh^{2}(z) reads as tanh^2(z)
            return _bracketed(inside, token) if inside else []
        self.advance()
        if token.text.endswith("_") and self.text[token.stop : token.stop + 1] in ("{", "\\"):
            self.fail("A subscript can hold only letters and digits, as in a_{1}.", token)
        return self.command(token) if token.kind == "command" else [token]

    def argument(self, command: Token) -> list[Token]:
        """What braces hold, or else one character or command."""
        first = self.next
        if first.kind == "end":
            self.fail(f"\\{command.text} is missing an argument.", command)
        if first.kind in ("number", "name") and len(first.text) > 1:
            if not re.fullmatch(r"\d+|[a-zA-Z]\d*|[a-zA-Z]+", first.text):
                self.fail(f"Put the argument of \\{command.text} in braces.")
            self.tokens[self.at] = _plain(first.text[1:], first.start + 1)
            return [_plain(first.text[0], first.start)]
        if not self.take("{"):
            return self.deeper(self.piece)
        inside = []
        while not self.take("}"):
            if self.next.kind == "end":
                self.fail("This bracket is never closed.", first)
            inside += self.deeper(self.piece)
        return inside

    def command(self, token: Token) -> list[Token]:
        name = token.text
        if name in _LAYOUT:
            return []
        if name in ("tag", "label"):
            self.argument(token)
            return []
        if name in _SIZES:
            self.take(".")
            if self.is_command("{", "lbrace") and self.ahead(1).text == "begin":  # the tall brace of cases
                self.advance()
            return []
        if name in _SIGNS:
            return [token.as_sign(_SIGNS[name])]
        if name in ("frac", "dfrac", "tfrac", "cfrac"):
            above, below = (_bracketed(self.argument(token), token) for _ in range(2))
            return _bracketed([*above, token.as_sign("/"), *below], token)
        if name == "sqrt":
            return self.root(token)
        if name in (*_FONTS, "mathbb"):
            return self.words(token)
        if name == "begin":
            return self.deeper(lambda: self.environment(token))
        if name in _NAMES or name.partition("_")[0] in _LETTERS or function_named(name):
            return [token._replace(kind="name", text=_NAMES.get(name, name))]
        self.fail(f"LaTeX’s \\{name} is not read here.", token)

    def root(self, token: Token) -> list[Token]:
        name = "sqrt"
        if self.take("["):
            name = {"2": "sqrt", "3": "cbrt"}.get(self.advance().text, "")
            if not name or not self.take("]"):
                self.fail("Write this root as a power, such as z^(1/4).", token)
        return [token._replace(kind="name", text=name), *_bracketed(self.argument(token), token)]

    def words(self, token: Token) -> list[Token]:
        inside = self.argument(token)
        spelt = "".join(each.text for each in inside)
        if token.text in ("mathbb", "mathbf") and spelt in ("1", "I"):  # an indicator, which its condition multiplies
            self.take("_")
            return _bracketed([token._replace(kind="number", text="1")], token)
        if len(inside) > 1 and function_named(spelt.replace("-", "")):  # as in \text{Leaky ReLU}
            return [inside[0]._replace(text=spelt.replace("-", ""), stop=inside[-1].stop)]
        return inside

    def environment(self, token: Token) -> list[Token]:
        name = "".join(each.text for each in self.argument(token))
        if name == "array":
            self.argument(token)  # how its columns align
        inside = []
        while not self.is_command("end"):
            if self.next.kind == "end":
                self.fail("This \\begin has no \\end.", token)
            inside += self.piece()
        self.argument(self.advance())
        rows = [row for row in split_at(inside, "\\") if row]
        if len(rows) == 1 and name.rstrip("*") in ("equation", "align", "aligned"):
            return [each for each in rows[0] if not each.is_sign("&")]
        cases = [each for row in rows for each in (token.as_sign(";"), *self.case(row))]
        return [token.as_sign("("), *cases[1:], token.as_sign(")")]

    def case(self, row: list[Token]) -> list[Token]:
        """A row as "value if condition" or "value otherwise"."""
        parted = [each.as_sign("&") if each.text in _CONDITION_WORDS else each for each in row]
        for at, each in enumerate(row):
            if each.is_sign("otherwise", "else"):
                parted.insert(at, each.as_sign("&"))
        cells = [cell for cell in map(without_punctuation, split_at(parted, "&")) if cell]
        if len(cells) != 2:
            self.fail("Each case needs a value, then &, then its condition or “otherwise”.", row[0])
        value, condition = cells
        if condition[0].is_sign("otherwise", "else"):
            return [*value, condition[0].as_sign("otherwise"), *condition[1:]]
        condition = [each.as_sign("==") if each.is_sign("=") else each for each in condition]
        return [*value, condition[0].as_sign("if"), *condition]
