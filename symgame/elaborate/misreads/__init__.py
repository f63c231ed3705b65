"""Finds text that the grammar accepts, but by which its writer may well have meant another game.

Each check gives the cause, and a way to write either meaning.
"""

from collections.abc import Iterator, Sequence

from symgame.diagnostics import Diagnostic
from symgame.elaborate.declarations import Declarations
from symgame.elaborate.formulas import Compiler
from symgame.elaborate.misreads import labels, odds, ranges, tables
from symgame.syntax import tree
from symgame.syntax.outline import Outline


def misreads(
    statements: Sequence[tree.Statement], declared: Declarations, outline: Outline, formulas: Compiler
) -> Iterator[Diagnostic]:
    chances = odds.likely_probabilities(formulas.names, declared.conditions)
    for statement in statements:
        if isinstance(statement, tree.Move | tree.Pick) and statement.mover is None:
            yield from odds.in_labels(statement, chances, formulas)
        if isinstance(statement, tree.Move | tree.Pick):
            yield from labels.keywords_as_words(statement, formulas)
        if isinstance(statement, tree.Table):
            yield from tables.in_headings(statement, declared, formulas)
        yield from ranges.in_statement(statement, outline, formulas)
        yield from tables.pairs_without_comma(statement, formulas)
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
