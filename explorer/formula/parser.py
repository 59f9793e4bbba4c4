"""Reads tokens into a tree. Where two readings are both usual, it refuses and asks for brackets."""

import difflib
import math
import re
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from .arguments import bind
from .functions import function_named, function_names
from .tokens import GREEK_NAMES, VARIABLES, FormulaError, Token, tokens_of
from .tree import Node

MAX_NESTING = 20
MAX_PARAMETERS = 6
MAX_NAME = 12
START = 1.0
COMPARISONS = ("<", ">", "≤", "≥")


class Parsed(NamedTuple):
    tree: Node
    parameters: dict[str, float]  # each with the value that it starts at


def parameter_name(spelling: str) -> str:
    return GREEK_NAMES.get(spelling.lower(), spelling.lower())


def parse(text: str) -> Parsed:
    parser = _Parser(text)
    if parser.next.kind == "end":
        parser.fail("The formula is empty. Try z * sigmoid(beta * z).")
    tree = parser.expression()
    if parser.next.kind != "end":
        causes = {
            ")": "This bracket was never opened.",
            ",": "A comma only parts a function's arguments. Decimals take a point.",
        }
        parser.fail(causes.get(parser.next.text, f"“{parser.next.text}” does not belong here."))
    if not parser.variable and parser.parameters:
        raise FormulaError("The formula does not use its input. Call that z or x.", text, 0, len(text))
    return Parsed(tree, dict.fromkeys(parser.parameters, START))


class _Parser:
    """One method for each level of precedence, the loosest first."""

    def __init__(self, text: str) -> None:
        self.text, self.tokens, self.at = text, tokens_of(text), 0
        self.variable = ""
        self.parameters: dict[str, str] = {}  # each name's first spelling
        self._nesting = 0
        self._in_bars = False

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def take(self, *signs: str) -> str:
        if self.next.kind != "sign" or self.next.text not in signs:
            return ""
        self.at += 1
        return self.tokens[self.at - 1].text

    def fail(self, cause: str, token: Token | None = None) -> NoReturn:
        token = token or self.next
        raise FormulaError(cause, self.text, token.start, token.stop)

    def nested(self, read: Callable[[], Node], in_bars: bool | None = None) -> Node:
        if self._nesting >= MAX_NESTING:
            self.fail(f"The formula nests more than {MAX_NESTING} levels deep, which is the limit.")
        outer = self._nesting, self._in_bars
        self._nesting, self._in_bars = self._nesting + 1, self._in_bars if in_bars is None else in_bars
        node = read()
        self._nesting, self._in_bars = outer
        return node

    def expression(self) -> Node:
        value, token = self.condition(), self.next
        if not self.take("if"):
            return value
        test = self.condition()
        if not self.take("else"):
            self.fail("This “if” needs an “else”.", token)
        return Node("where", (test, value, self.nested(self.expression)))

    def condition(self) -> Node:
        node = self.comparison()
        while self.take("and"):
            node = Node("and", (node, self.comparison()))
        return node

    def comparison(self) -> Node:
        left, tests = self.sum(), []
        while sign := self.take(*COMPARISONS):
            tests.append(Node(sign, (left, left := self.sum())))
        if len(tests) > 2:
            self.fail("At most two comparisons can be chained.", self.tokens[self.at - 1])
        return left if not tests else tests[0] if len(tests) == 1 else Node("and", tuple(tests))

    def sum(self) -> Node:
        node = self.product()
        while sign := self.take("+", "-"):
            node = Node(sign, (node, self.product()))
        return node

    def product(self) -> Node:
        node, sign = self.signed(), ""
        while True:
            if self.starts_operand():
                if sign == "/":
                    self.fail("This could be inside the divisor or outside it. Add brackets or a *.")
                if self.next.kind == "number":
                    self.fail("A sign is missing before this number.")
                node = Node("*", (node, self.power()))
            elif sign := self.take("*", "/"):
                node = Node(sign, (node, self.signed()))
            else:
                return node

    def starts_operand(self) -> bool:
        return (
            self.next.kind in ("number", "name")
            or self.next.text == "("
            or (self.next.text == "|" and not self._in_bars)
        )

    def signed(self) -> Node:
        sign = self.take("-", "+")
        if not sign:
            return self.power()
        operand = self.nested(self.signed)
        return Node("negate", (operand,)) if sign == "-" else operand

    def power(self) -> Node:
        base, caret = self.operand(), self.next
        if not self.take("^"):
            return base
        exponent, last = self.nested(self.signed), self.tokens[self.at - 1]
        if self.next.kind == "name" and self.next.start == last.stop and last.text != ")" and last.start != caret.start:
            self.fail("This could be inside the exponent or outside it. Add brackets or a *.")
        return Node("exp", (exponent,)) if base == Node("constant", name="e") else Node("pow", (base, exponent))

    def operand(self) -> Node:
        token = self.next
        if opened := self.take("(", "|"):
            inside = self.nested(self.expression, in_bars=opened == "|")
            self.close(")" if opened == "(" else "|", token)
            return inside if opened == "(" else Node("abs", (inside,))
        if token.kind not in ("number", "name"):
            self.fail(
                f"A number, a name or a bracket is missing {f'before “{token.text}”' if token.text else 'at the end'}."
            )
        self.at += 1
        if token.kind == "name":
            return self.named(token)
        if not math.isfinite(float(token.text)):
            self.fail("This number is too large.", token)
        return Node("number", name=token.text.lower())

    def close(self, sign: str, opened: Token) -> None:
        if self.next.text == ",":
            self.fail("A comma only parts a function's arguments. Decimals take a point.")
        if not self.take(sign):
            self.fail(f"This {'bar' if sign == '|' else 'bracket'} is never closed.", opened)

    def named(self, token: Token) -> Node:
        name, called = parameter_name(token.text), self.next.text == "("
        function = "sigmoid" if name == "sigma" else function_named(token.text)
        if function and (called or name != "sigma"):
            return self.call(function, token)
        if name in VARIABLES:
            if self.variable not in ("", name):
                self.fail("The formula uses both x and z. Use one of them for the input.", token)
            self.variable = name
            return Node("z")
        if name in ("e", "pi"):
            return Node("constant", name=name)
        if name == "softmax":
            self.fail("Softmax acts on a whole vector, not on one z. It is in the Layers view.", token)
        if called and (name in "fgh" or (len(name) > 1 and name not in GREEK_NAMES.values())):
            close = difflib.get_close_matches(name, function_names(), n=1)
            hint = f"Did you mean {close[0]}?" if close else "To multiply, put a * before the bracket."
            self.fail(f"There is no function called “{token.text}”. {hint}", token)
        return self.parameter(name, token)

    def parameter(self, name: str, token: Token) -> Node:
        if re.fullmatch(r"[xz]\d+|.*\d[xz]", name):
            self.fail(f"“{token.text}” could be a power, a product or a name. Add ^ or *.", token)
        if name in ("inf", "nan", "or", "not") or len(name) > MAX_NAME or not name.isascii():
            self.fail(
                f"“{token.text}” cannot name a parameter. Use up to {MAX_NAME} letters, such as a or beta.", token
            )
        first = self.parameters.setdefault(name, token.text)
        if first != token.text and len(name) == 1:
            self.fail(f"“{first}” and “{token.text}” differ only in letter case. Use two different letters.", token)
        if len(self.parameters) > MAX_PARAMETERS:
            self.fail(f"A formula can have at most {MAX_PARAMETERS} parameters.", token)
        return Node("parameter", name=name)

    def call(self, function: str, token: Token) -> Node:
        if self.next.text == "^" and self.tokens[self.at + 1].kind == "number":  # as in tanh^2(z)
            self.at += 1
            exponent = self.operand()
            return Node("pow", (self.nested(lambda: self.call(function, token)), exponent))
        opened = self.next
        arguments: list[tuple[str, Node]] = []
        if self.take("("):
            while not arguments or self.take(","):
                keyword = self.next.text if self.next.kind == "name" and self.tokens[self.at + 1].text == "=" else ""
                self.at += 2 * bool(keyword)
                arguments.append((keyword, self.nested(self.expression, in_bars=False)))
            self.close(")", opened)
        elif self.starts_operand():
            arguments.append(("", self.nested(self.power)))
            if self.starts_operand() and not function_named(self.next.text):
                self.fail(f"This could be inside {token.text} or outside it. Add brackets.")
        else:
            self.fail(f"{token.text} needs an argument, as in {token.text}(z).", token)
        try:
            return bind(function, arguments)
        except ValueError as error:
            self.fail(str(error), token)
