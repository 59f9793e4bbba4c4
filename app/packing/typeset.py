"""LaTeX as MathML, which browsers draw without a script."""

import re
from functools import cache

from latex2mathml.converter import convert
from markupsafe import Markup

THIN_SPACE = '<mspace width="0.167em"></mspace>'


@cache
def typeset(latex: str, inline: bool = False) -> Markup:
    # As operators, max and min would get a space before their bracket.
    markup = re.sub(r"<mo>(max|min)</mo>", r"<mi>\1</mi>", convert(latex, display="inline" if inline else "block"))
    # A minus after a bracket or a relation is a sign, with no space after it.
    markup = re.sub(r"(>(?:&#x0002[8C];|&#x0003[CDE];)</mo>)<mo>(?=&#x02212;)", r'\1<mo form="prefix">', markup)
    # As names, max and tanh would touch a letter beside them.
    markup = re.sub(r"(?<=</mi>)(?=<mi>[a-z]{2})", THIN_SPACE, markup)
    return Markup(re.sub(r"<mi>[a-z]{2,}</mi>(?=<m[in]>)", lambda name: name[0] + THIN_SPACE, markup))
