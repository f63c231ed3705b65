"""How the probabilities and payoffs of an equilibrium move with a parameter: the signs of their derivatives."""

from collections.abc import Iterator
from contextlib import suppress

from symgame.algebra import Formula, Kind, Signs, Undecided, equalities, reduced, simplify, where
from symgame.model.family import Family
from symgame.model.finite.play import is_pure
from symgame.model.finite.tree import FiniteGame
from symgame.solve.answers import Equilibria
from symgame.working.claims import sharpest
from symgame.working.finite.records.results import Trend, Trends
from symgame.working.finite.search.equations import listed
from symgame.working.finite.search.search_state import mover_at
from symgame.working.steps import Mover

MOST_FAMILIES = 3
LONGEST_FORMULA = 8  # terms


def comparative_statics(answer: Equilibria) -> tuple[Trends, ...]:
    """For the mixed equilibria that hold on more than a threshold. Whole-number parameters have no derivatives."""
    game, found = answer.game, []
    for family in answer.families:
        if not (family.free or is_pure(family) or family.radicals or equalities(family.when)):
            with suppress(Undecided):
                if trends := tuple(_trends(game, family)):
                    found.append(Trends(listed(game, family), trends))
    return tuple(found[:MOST_FAMILIES])


def _trends(game: FiniteGame, family: Family) -> Iterator[Trend]:
    amounts: list[tuple[Mover, str, Formula]] = []
    for at, mix in sorted(family.play.items()):
        used = [(mover_at(game, at), action, odds) for action, odds in zip(at.actions, mix) if odds]
        amounts += used[:1] if len(used) == 2 else used
    amounts += [
        (Mover(name), "", payoff) for name, payoff in zip(game.players[: 1 if game.zero_sum else None], family.payoffs)
    ]
    for mover, action, formula in amounts:
        letters = [letter for letter in formula.letters if letter.kind is Kind.REAL and formula.size <= LONGEST_FORMULA]
        for letter in letters:
            slope = sharpest(reduced(formula.derivative(letter)), Formula(0), family.when & game.domain)
            yield Trend(mover, action, letter, slope, simplify(where(slope.relation.left, Signs.GT), slope.given))
