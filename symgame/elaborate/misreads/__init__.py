"""Finds text that the grammar accepts, but by which its writer may well have meant another game.

Each check gives the cause, and a way to write either meaning. Patterns are left to `re` to compile on first use,
since most games need few of them.
"""

from collections.abc import Iterator, Sequence

from symgame.diagnostics import Diagnostic
from symgame.elaborate.declarations import Declarations
from symgame.elaborate.formulas import Compiler
from symgame.elaborate.misreads import cells as tables
from symgame.elaborate.misreads import labels, odds, ranges
from symgame.syntax import tree
from symgame.syntax.outline import Outline


def misreads(
    statements: Sequence[tree.Statement], declared: Declarations, outline: Outline, formulas: Compiler
) -> Iterator[Diagnostic]:
    chances = odds.likely_probabilities(formulas.names, declared.conditions)
    for statement in statements:
        if isinstance(statement, tree.Payoff | tree.Gain):
            yield from tables.pair_without_comma(statement, declared, formulas)
        elif isinstance(statement, tree.Table):
            yield from tables.in_headings(statement, declared, formulas)
            for cell in (cell for row in statement.rows for cell in row.cells if isinstance(cell, tree.Payoff)):
                yield from tables.pair_without_comma(cell, declared, formulas)
        elif isinstance(statement, tree.Move | tree.Pick):
            if statement.mover is None:
                yield from odds.in_labels(statement, chances, formulas)
            yield from labels.in_move(statement, formulas)
        yield from ranges.in_sets(tree.expressions_of(statement), formulas)
        if isinstance(statement, tree.Pick | tree.Loop | tree.Deck):
            yield from ranges.in_options(statement, outline, formulas)
    yield from ranges.in_sets(declared.conditions, formulas)
    yield from labels.respelt(statements, declared, formulas)
    yield from _lone_simultaneous(statements)


def _lone_simultaneous(statements: Sequence[tree.Statement]) -> Iterator[Diagnostic]:
    for block, following in zip(statements, statements[2:]):
        if isinstance(block, tree.Simultaneously) and len(block.body) == 1 and isinstance(following, tree.Pick):
            hint = "indent both picks on lines of their own under `simultaneously:`, or remove that word"
            yield Diagnostic(
                "this pick is outside `simultaneously`, and would see the one above", following.place, hint
            )
