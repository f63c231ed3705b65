"""Reads a distribution over a table's cells, as typed after `check --concept correlated`: p_11=1/2 p_22=1/2."""

from collections.abc import Sequence

from symgame.algebra import ZERO, Formula, Signs, Variable, implies, reduced, total, where
from symgame.diagnostics import mistake
from symgame.model.finite.tree import FiniteGame
from symgame.solve.answers import Concept
from symgame.solve.finite.tables.correlation import chances_of
from symgame.solve.finite.tables.requirements import require_table
from symgame.verbs.finite.profiles import Reader, with_letters


def read_distribution(
    words: Sequence[str], game: FiniteGame, formula: Reader, letters: Sequence[Variable]
) -> tuple[FiniteGame, tuple[Formula, ...]] | None:
    """The game with the new letters, and each cell's probability. None if the words are strategies instead."""
    require_table(game, Concept.CORRELATED)
    names = [chance.name for chance in chances_of(game)]
    pairs = [(name.strip(), text) for name, _, text in (word.partition("=") for word in words)]
    if not any(name in names and name not in game.players for name, _ in pairs):
        return None
    given: dict[str, Formula] = {}
    for name, text in pairs:
        if name not in names:
            raise mistake(f"“{name}” names no cell", hint=f"the cells run from {names[0]} to {names[-1]}")
        if name in given:
            raise mistake(f"{name} is given two values")
        given[name] = formula(text.strip())
    if letters:
        game = with_letters(game, letters, [p for p in given.values() if {*letters} & {*p.letters}])
    for name, value in given.items():
        if not implies(game.domain, where(value, Signs.GE)):
            raise mistake(f"{name} can be negative", hint="change it, or narrow the domain with --assume")
    if not implies(game.domain, where(reduced(total(given.values()) - 1), Signs.EQ)):
        raise mistake("the probabilities of the cells do not add up to 1")
    return game, tuple(given.get(name, ZERO) for name in names)
