"""A long expected payoff as a paper writes it: a sum of coefficients times probabilities."""

from collections.abc import Iterator

from symgame.algebra import ZERO, Formula, equalities, reduced, total, unknown
from symgame.algebra.variables import Variable
from symgame.model.family import Family
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.strategic_form import surely
from symgame.model.finite.tree import FiniteGame

FIRST_PLACEHOLDER = 100_000
MOST_MIXING_SETS = 6


def payoff_terms(family: Family, player: int, game: FiniteGame) -> Iterator[tuple[Formula, ...]]:
    """Ways to write the player's payoff. One who mixes earns as much from the first action used, or from the last."""
    if sum(any(odds.variables for odds in mix) for mix in family.play.values()) > MOST_MIXING_SETS:
        return
    for pick in (min, max):
        values: dict[Variable, Formula] = {}
        play = {
            at: surely(at, pick(a for a, odds in enumerate(mix) if odds))
            if at.player == player
            else _lettered(mix, values)
            for at, mix in family.play.items()
        }
        for piece in game.pieces:
            parts = _by_monomial(expected_payoffs(piece.tree, play)[player], list(values))
            terms = tuple(reduced(part.substitute(values)) for part in parts)
            if terms and not _differ(total(terms), family.payoffs[player], family):
                yield terms


def _differ(one: Formula, other: Formula, family: Family) -> bool:
    return bool((one - other).numerator.substitute(equalities(family.when)))


def _lettered(mix: tuple[Formula, ...], values: dict[Variable, Formula]) -> tuple[Formula, ...]:
    """The mix with a new letter, recorded in `values`, for each probability but the longest, which is the rest."""
    if not any(odds.variables for odds in mix):
        return mix
    rest = max(range(len(mix)), key=lambda action: (mix[action].bulk, action))
    letters = [ZERO] * len(mix)
    for action, odds in enumerate(mix):
        if odds and action != rest:
            letter = unknown(f"#{len(values)}", FIRST_PLACEHOLDER + len(values))
            values[letter], letters[action] = odds, Formula(letter)
    letters[rest] = 1 - total(letters)
    return tuple(letters)


def _by_monomial(formula: Formula, letters: list[Variable]) -> list[Formula]:
    parts = [formula.numerator]
    for letter in letters:
        parts = [c * Formula(letter) ** n for part in parts for n, c in enumerate(part.coefficients(letter)) if c]
    return [part / formula.denominator for part in parts]
