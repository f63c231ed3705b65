"""What `repeat` adds to a program: where its parts start, and which names one round hands to the next."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symgame.algebra import Formula
from symgame.diagnostics import Diagnostic, Place
from symgame.elaborate.names import given_names
from symgame.elaborate.scope import Compute, Value
from symgame.syntax import tree
from symgame.syntax.plain import number_in


class Repetition(NamedTuple):
    statement: tree.Rounds
    body: int  # the position of a round's first step
    after: int  # of the first step after the last round
    length: Compute | None  # the number of rounds
    discounts: list[tuple[Compute, Place]]
    lag: Compute | None
    carried: tuple[str, ...]
    movers: set[str]  # the players whose names stand for their moves


class Schedule(NamedTuple):
    """The values on the `repeat` line."""

    length: int | None
    discounts: tuple[Formula, ...]


def carried_names(rules: Sequence[tree.Statement], block: tree.Rounds) -> tuple[str, ...]:
    """The names set before the block that the block changes, or that anything from there on reads."""
    position = rules.index(block) if block in rules else 0
    later = list(tree.statements_in([*block.body, *rules[position + 1 :]]))
    used = {*tree.names_in(expression for each in later for expression in tree.expressions_of(each))}
    used |= {word.text for each in later if isinstance(each, tree.Swap) for word in each.names}
    used |= {each.name.text for each in tree.statements_in(block.body) if isinstance(each, tree.Let)}
    earlier = list(tree.statements_in(rules[:position]))
    given = [*(word.text for each in earlier for word in given_names(each)), *unnamed_movers(earlier)]
    return tuple(name for name in dict.fromkeys(given) if name in used)


def unnamed_movers(statements: Sequence[tree.Statement]) -> Iterator[str]:
    for statement in statements:
        if isinstance(statement, tree.Table):
            yield from (word.text for word in statement.players)
        elif isinstance(statement, tree.Move) and statement.mover:
            yield statement.mover.text


def unnamed_labels(statements: Sequence[tree.Statement]) -> Iterator[str]:
    for statement in statements:
        if isinstance(statement, tree.Table):
            yield from (word.text for word in [*statement.columns, *(row.label for row in statement.rows)])
        elif isinstance(statement, tree.Move) and statement.mover:
            yield from (branch.label.text for branch in statement.body if isinstance(branch, tree.Branch))


def value_of(label: str) -> Value:
    """What a player's name stands for after a move with this label."""
    number = number_in(label)
    return label if number is None else number


def misplaced(rules: Sequence[tree.Statement]) -> Iterator[Diagnostic]:
    blocks = [each for each in tree.statements_in(rules) if isinstance(each, tree.Rounds)]
    for block in blocks[1:]:
        hint = "for a few passes use `for`; for rounds of several kinds, keep the kind in a name and ask it with `if`"
        yield Diagnostic(f"a game has one `repeat`, and line {blocks[0].place.line} has it", block.place, hint)
    if blocks and blocks[0] not in rules:
        hint = "put it after that block, at the left margin, and end the other plays with `payoff`"
        yield Diagnostic("`repeat` cannot stand inside another block", blocks[0].place, hint)
