"""Several words among options, which would be one label where a range, a list or who sees the move was meant."""

import re
from collections.abc import Iterator, Sequence

from symgame.diagnostics import Diagnostic
from symgame.elaborate.formulas import Compiler
from symgame.syntax import tree
from symgame.syntax.lines import Line
from symgame.syntax.slips import RANGE_HINT, RANGE_WORDS, SIGHT_HINT, misworded, quoted
from symgame.syntax.spelling import quote

_RANGE = rf"(?i)\S+ (?:up |down )?(?:{'|'.join(RANGE_WORDS)}) (?:-?[0-9].*|\w|high|max|ace|king)|between .*"
_SIGHT = (
    r"(?i)\b(?:(?:secret|private|public|simultaneous|blind|covert|open|silent)ly|(?:un)?(?:seen|observed)|in secret|"
    r"in private|at once|face down|hidden from|(?:shown|known|visible|revealed) to)\b| (?:hidden|secret)$"
)
_AT_RANDOM = r"(?i)\b(?:at random|randomly|uniformly|equally)\b"


def in_options(values: Sequence[tree.Expression], line: Line, formulas: Compiler) -> Iterator[Diagnostic]:
    for value in values:
        place, words = value.place, formulas.code(value.place).split()
        if len(words) < 2 or words[0].startswith('"') or formulas.as_label(value) is None:
            continue
        text = " ".join(words)
        if re.fullmatch(_RANGE, text):
            cause, hint = "this is not how a range is written", RANGE_HINT
        elif found := re.search(_SIGHT, text):
            cause, hint = f"{quoted(found[0].strip())} does not say who sees the move here", SIGHT_HINT
        elif found := re.search(_AT_RANDOM, text):
            cause, hint = (
                f"{quoted(found[0])} would be part of a label",
                "leave it out: nature's choices are equally likely",
            )
        elif name := next((word for word in words if word in formulas.names), None):
            cause, hint = (
                f"{quoted(text)} could be a label, or use the name {name}",
                "write `*` for a product, or rename it",
            )
        elif len(values) == 1:
            if slip := misworded(line, place):
                yield slip
            cause, hint = f"{quoted(text)} would be the only option", "separate options with commas"
        else:
            continue
        yield Diagnostic(cause, place, f"{hint}; if it is one label, put it in quotes: {quoted(quote(text))}")
