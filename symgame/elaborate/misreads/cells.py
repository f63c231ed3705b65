"""Tables whose payoffs would be taken for labels or subtracted, or whose corner contradicts the `table` line."""

import re
from collections.abc import Collection, Iterator, Sequence

from symgame.diagnostics import Diagnostic
from symgame.elaborate.declarations import Declarations
from symgame.elaborate.formulas import Compiler
from symgame.syntax import tree
from symgame.syntax.numbers import read_number
from symgame.syntax.slips import quoted

_CAPTION = r"(?i)[/\\]|pay-?off|player|strateg|action|row|bid|price|offer|quantit|effort"


def in_headings(table: tree.Table, declared: Declarations, formulas: Compiler) -> Iterator[Diagnostic]:
    if not (corner := table.corner):
        return
    row, column = (player.text for player in table.players)
    is_payoff = (corner.text.isdigit() or corner.text in formulas.names) and corner.text not in (row, column)
    sides = [""] if is_payoff else re.split(r"[/\\]+|\bvs?\b\.?", corner.text)
    if "\\" in corner.text:  # `2 \ 1` is no fraction, so it counts players
        sides = [f"player {side.strip()}" if side.strip().isdigit() else side for side in sides]
    named = [(_names(side, row, column, 1), _names(side, column, row, 2)) for side in sides]
    if _is_marked(column, "↓|rows?", corner.text) or _is_marked(row, "→|->|col", corner.text):
        is_turned = True
    else:
        is_turned = named[0] == (False, True) or named[-1] == (True, False) != named[0]
        is_turned &= not _is_marked(column, "→|->|col", corner.text)
    if is_turned:
        yield Diagnostic(
            f"the corner gives the rows to {column}, but the `table` line gives them to {row}",
            corner.place,
            f"write `{row} \\ {column}` if {row} picks the row; if not, put {column} first in `table` and `players`",
        )
    elif declared.zero_sum and table.rows and not any(map(any, named)):
        yield from _missing_labels(table, corner, formulas)


def _is_marked(player: str, marks: str, corner: str) -> bool:
    """As in `Bob ↓` and `Ann (columns)`."""
    return re.search(rf"(?i)(?<!\w){re.escape(player)}[ (:=]*(?:{marks})", corner) is not None


def _names(side: str, player: str, other: str, position: int) -> bool:
    """Whether one side of a corner names the player: in full, cut short as `B` for Bob, or by number."""
    side, player, other = (text.casefold().strip(' *_"') for text in (side, player, other))
    if re.search(rf"(?<!\w){re.escape(player)}(?!\w)", side):
        return True
    if number := re.fullmatch(r"(p|player ?)?([0-9]+)", side):
        if player[-1:].isdigit() or other[-1:].isdigit():
            return player.endswith(number[2]) and not other.endswith(number[2])
        return bool(number[1]) and number[2] == str(position)
    return bool(side) and player.startswith(side) and not other.startswith(side)


def _missing_labels(table: tree.Table, corner: tree.Word, formulas: Compiler) -> Iterator[Diagnostic]:
    """With one number in a cell, a line of payoffs can pass for a line of labels."""
    columns = [formulas.code(word.place) for word in table.columns]
    rows = [formulas.code(row.label.place) for row in table.rows]
    top, left = (all(_is_payoff(text, formulas.names) for text in texts) for texts in (columns, rows))
    if top and left and _is_payoff(corner.text, formulas.names):
        lacking = "rows and columns"
    elif top != left and not re.search(_CAPTION, corner.text) and not _counts_up(columns if top else rows):
        lacking = "columns" if top else "rows"
    else:
        return
    yield Diagnostic(
        f"this table's {lacking} seem to have no labels, so payoffs would be taken for them",
        corner.place,
        "add a header such as `| | Left | Right |` and a label before each row; "
        "if these are the labels, leave the corner empty",
    )


def _is_payoff(text: str, names: Collection[str]) -> bool:
    return '"' not in text and all(word in names for word in re.findall(r"[^\W\d]\w*", text))


def _counts_up(texts: Sequence[str]) -> bool:
    return texts[1:] != [] and any(texts == [str(n) for n in range(low, low + len(texts))] for low in (0, 1))


def pair_without_comma(
    payoff: tree.Payoff | tree.Gain, declared: Declarations, formulas: Compiler
) -> Iterator[Diagnostic]:
    """`3 -3`, `3/-3` and `a (-a)` are each one formula, which a zero-sum game would accept."""
    value, *others = payoff.values
    if not others and value.operands and value.place.width < 200:
        text = formulas.code((value.operands[0] if isinstance(value, tree.Brackets) else value).place)
        if pair := _as_pair(text) or _as_shares(text, declared.total):
            hint = f"write {quoted(', '.join(pair))} for two, or put a space on both sides of a sign in one"
            yield Diagnostic(f"{quoted(text)} is one number, but looks like two with no comma", value.place, hint)


def _as_shares(text: str, total: tree.Expression | None) -> tuple[str, str] | None:
    """`60-40` or `60%/40%`, where the two make up the constant sum."""
    numeral = r"([0-9]{1,20}(?:\.[0-9]{1,20})?%?)"
    if isinstance(total, tree.Number) and (found := re.fullmatch(f"{numeral}[-/]{numeral}", text)):
        first, second = (read_number(each.rstrip("%")) / (100 if "%" in each else 1) for each in found.groups())
        if first + second == total.value:
            return found[1], found[2]
    return None


def _as_pair(text: str) -> tuple[str, str] | None:
    if found := re.fullmatch(r"([-+]?[0-9./%]+)\s+([-+][0-9./%]+)", text):
        return found[1], found[2]
    for gap in re.finditer(r"(?<=[\w)%])(?: */ *|\s+(?![-+*\s]\s)|(?=[-+(]\S))", text):
        left, right = text[: gap.start()], text[gap.end() :]
        if _terms(left, "-") == _terms(right, "+") or (right[:1] == "(" and left == f"-{right}"):
            return left, right
    return None


def _terms(text: str, sign: str) -> list[tuple[bool, str]]:
    """The terms of a sum, each marked with whether it has this sign."""
    terms = re.findall(r"([-+]?)([^-+]+)", re.sub(r"\s", "", re.sub(r"^\(([^()]*)\)$", r"\1", text)))
    return sorted(((own or "+") == sign, term) for own, term in terms)
