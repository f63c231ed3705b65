"""What `Question.generic` asks of a solver, for a game of any form."""

from collections.abc import Iterable
from dataclasses import replace

from symgame.algebra import simplify
from symgame.algebra.generic import generic_part, has_knife_edge, is_on_knife_edge
from symgame.model.family import At, Family
from symgame.model.game import Game
from symgame.solve.answers import Question, Selection


def skips_knife_edges(game: Game, question: Question) -> bool:
    """Whether the search may drop each case that has an equation among the real parameters.

    Not if the domain has one itself; nor for one equilibrium, whose search ends only when the domain is covered.
    """
    if not question.generic or question.selection is Selection.ONE:
        return False
    return not any(map(has_knife_edge, simplify(game.domain).cells))


def within_scope(families: Iterable[Family[At]], game: Game, question: Question) -> list[Family[At]]:
    """The families, with simplified conditions, less the knife edges if the question leaves those out."""
    if not question.generic:
        return list(families)
    return [replace(family, when=when) for family in families if (when := generic_part(family.when, game.domain)).cells]


def is_knife_edge(family: Family) -> bool:
    return is_on_knife_edge(family.when)
