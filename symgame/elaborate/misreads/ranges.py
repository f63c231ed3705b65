"""Ranges that would not run over the values meant: `2-10`, `J-K`, `10..2`."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from symgame.diagnostics import Diagnostic
from symgame.elaborate.formulas import Compiler
from symgame.syntax import tree
from symgame.syntax.builder import across
from symgame.syntax.outline import Outline
from symgame.syntax.slips import quoted

_NUMERAL = r"-?[0-9]{0,20}\.?[0-9]{1,20}(?:/[1-9][0-9]{0,20})?%?"
_DASHED = r"\(?(-?[\w./%]+) *-+ *(\w.*?|\(.*?)\)??"
_CARD = r"(?i)[0-9]+|[a-z]|ten|jack|queen|king|ace"


def in_options(
    statement: tree.Pick | tree.Loop | tree.Deck, outline: Outline, formulas: Compiler
) -> Iterator[Diagnostic]:
    if isinstance(statement, tree.Deck):
        values = [rank for _, rank in statement.suits]
    else:
        values = [option.values for option in statement.options]
    for first, second, third in zip(values, values[1:], values[2:]):
        found = re.fullmatch(r"([0-9]{1,9}),([0-9]{1,9}), +([0-9]{1,9})", formulas.code(across(first, third)))
        if found and int(found[1]) < int(found[3]) < int(found[2]):  # as in `0,5, 1`
            hint = f"write `{found[1]}.{found[2]}` or `{found[1]}, {found[2]}`"
            yield Diagnostic(f"`{found[1]},{found[2]}` could be one number or two", across(first, second), hint)
    for value in values:
        place, text = value.place, formulas.code(value.place)
        if isinstance(value, tree.Span):
            yield from _missed_end(value, text)
        elif len(values) == 1 and "/" in (formulas.as_label(value) or "") and '"' not in text:
            hint = "separate options with commas, or put the label in quotes"
            yield Diagnostic(f"{quoted(text)} would be the only option", place, hint)
        elif ends := re.fullmatch(_DASHED, text[1:-1] if isinstance(value, tree.Brackets) else text):
            is_typeset = re.search(r"\w–\w", outline.lines[place.line].text[place.column - 1 :][: place.width])
            is_label = formulas.as_label(value) is not None
            stands_alone = len(values) == 1 and (is_label or ends[2] not in ("1", "2"))
            spans_cards = isinstance(statement, tree.Deck) and all(re.fullmatch(_CARD, end) for end in ends.groups())
            if stands_alone or spans_cards or _has_plain_ends(ends) or (is_typeset and not is_label):
                yield _dash(value, ends, is_label)


def in_sets(conditions: Iterable[tree.Expression], formulas: Compiler) -> Iterator[Diagnostic]:
    """Such as `x in {1-3}`."""
    for member in (part for part in tree.parts(conditions) if isinstance(part, tree.Member)):
        for value in member.operands[1:]:
            if (ends := re.fullmatch(_DASHED, formulas.code(value.place))) and _has_plain_ends(ends):
                yield _dash(value, ends, is_label=False)


def _has_plain_ends(ends: re.Match[str]) -> bool:
    """Nobody subtracts from 0, or one numeral from another unless it is as in `1 - 1/3`."""
    if not all(re.fullmatch(_NUMERAL, end) for end in ends.groups()):
        return ends[1] in ("0", "0%")
    return " " not in ends[0] or _number(ends[1]) < _number(ends[2])


def _number(numeral: str) -> Fraction:
    top, _, bottom = numeral.rstrip("%").partition("/")
    return Fraction(top) / int(bottom or 1) / (100 if "%" in numeral else 1)


def _dash(value: tree.Expression, ends: re.Match[str], is_label: bool) -> Diagnostic:
    low, high = ends.groups()
    if low.startswith("-") and "--" in ends[0]:
        high = f"-{high}"
    if is_label:
        hint = f'list each label, or put one in quotes: "{ends[0]}"; a range of numbers is written `2..10`'
    else:
        hint = f"write {quoted(f'{low}..{high}')} for the range, or name the difference with `let`"
    meaning = "one label" if is_label else "a subtraction"
    return Diagnostic(f"{quoted(ends[0])} looks like a range, but is {meaning}", value.place, hint)


def _missed_end(span: tree.Span, text: str) -> Iterator[Diagnostic]:
    if ends := re.fullmatch(rf"({_NUMERAL}) *\.\. *({_NUMERAL})", text):
        length = _number(ends[2]) - _number(ends[1])
        if length < 0:
            hint = f"write {quoted(f'{ends[2]}..{ends[1]}')}, or go downwards with `by -1`"
            yield Diagnostic(f"{quoted(text)} is empty, since a range runs from low to high", span.place, hint)
        elif length.denominator > 1:
            hint = f"give the step, as in {quoted(f'{text} by 1/{length.denominator}')}"
            yield Diagnostic(f"{quoted(text)} goes up by 1, so it misses its end", span.place, hint)
