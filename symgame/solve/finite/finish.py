"""Names the free probabilities and beliefs of a finite game's families, and puts them in a textbook's order."""

import itertools
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from symgame.algebra import Formula, Kind, Region, Signs, Variable, equalities, factors_of, unknown, variables_of
from symgame.algebra.radicals import lowered
from symgame.algebra.roots import by_value
from symgame.model.family import Family
from symgame.model.finite.play import is_pure
from symgame.model.finite.structure import is_table
from symgame.model.finite.tree import FiniteGame
from symgame.solve.finish import tidied
from symgame.solve.generic import is_knife_edge
from symgame.solve.work import DEFAULT_BUDGET

_GREEK = {"mu": "μ", "nu": "ν", "rho": "ρ", "sigma": "σ"}  # LaTeX prints these alike


def finished(families: Iterable[Family], game: FiniteGame, budget: int = DEFAULT_BUDGET) -> tuple[Family, ...]:
    plain = map(_in_one_form, tidied(families, game.domain, budget))
    return tuple(named(family, game) for family in sorted(plain, key=textbook_order))


def _in_one_form(family: Family) -> Family:
    """With a radical or an unsolved equation, one value has many forms. Equal ones get the shortest of theirs."""
    equations = {equation for equation in family.when.equations if equation.variables[-1] in family.free}
    if not (equations or family.radicals):
        return family

    def is_zero(gap: Formula) -> bool:
        for letter, radical in family.radicals.items():
            gap = lowered(gap.numerator, letter, radical)
        return not gap or not equations.isdisjoint(factors_of(gap.numerator))

    def length(formula: Formula) -> int:
        return formula.size + formula.numerator.degree() + formula.denominator.degree()

    def shortest(formulas: Sequence[Formula], among: Iterable[Formula]) -> tuple[Formula, ...]:
        forms = sorted(dict.fromkeys(among), key=length)
        return tuple(
            next(form for form in forms if form == own or (length(form) < length(own) and is_zero(own - form)))
            for own in formulas
        )

    chances = [odds for mix in family.play.values() for odds in mix]
    play = {at: shortest(mix, chances) for at, mix in family.play.items()}
    return replace(family, play=play, payoffs=shortest(family.payoffs, family.payoffs))


def named(family: Family, game: FiniteGame, avoided: Collection[str] = ()) -> Family:
    """With the sets in order, and plain names for the free variables."""
    play, beliefs = ({at: part[at] for at in sorted(part)} for part in (family.play, family.beliefs))
    names = plain_names(family, game, avoided)
    return replace(family, free=tuple(names), play=play, beliefs=beliefs).renamed(names)


def plain_names(family: Family, game: FiniteGame, avoided: Collection[str] = ()) -> dict[Variable, Variable]:
    """x, y, z for the free probabilities and μ, ν for the free beliefs, in the order in which they appear."""
    if not family.free:
        return {}
    words = [*game.players, *(parameter.name for parameter in game.parameters), *(at.name for at in family.play)]
    taken = {_GREEK.get(word, word) for text in (*words, *avoided) for word in re.findall(r"\w+", text)}
    in_play = {formula for mix in family.play.values() for formula in mix}
    believed = {formula for belief in family.beliefs.values() for formula in belief} - in_play
    mixes = [variable for variable in family.free if Formula(variable) not in believed]
    beliefs = [variable for variable in family.free if variable not in mixes]
    own = game.words.letters
    if len(own) == len(family.play) and is_table(game.shape):  # a letter for each player: those who mix take theirs
        is_fixed = {
            name: {*mixes}.isdisjoint(variables_of(family.play[at])) for name, at in zip(own, sorted(family.play))
        }
        own = tuple(sorted(own, key=is_fixed.__getitem__))
    names = [*zip(mixes, _names([*dict.fromkeys([*own, *"xyzwuv"])], len(mixes), taken))]
    names += zip(beliefs, _names("μνρσ", len(beliefs), taken | {_GREEK.get(name, name) for name in own}))
    return {old: unknown(name, position) for position, (old, name) in enumerate(names)}


def _names(letters: Sequence[str], count: int, taken: set[str]) -> Iterator[str]:
    spare = [letter for letter in letters if letter not in taken]
    numbered = (f"{letters[0]}_{number}" for number in itertools.count(1))
    return iter(spare) if count <= len(spare) else (name for name in numbered if name not in taken)


def textbook_order(family: Family) -> tuple[Any, ...]:
    """Pure before mixed before continua, thresholds last, and then as the strategies are listed."""
    cells = family.when.cells
    on_threshold = all(
        any(c.signs is Signs.EQ and c.polynomial.variables[-1].kind < Kind.FREE for c in cell) for cell in cells
    )
    actions = [2 if not p else 0 if p == 1 else 1 for at in sorted(family.play) for p in family.play[at]]
    place = _thresholds(family.when) if on_threshold else []
    numbers = [-p.number for p in family.formulas() if p.number is not None]
    return is_knife_edge(family), on_threshold, place, bool(family.free), not is_pure(family), actions, numbers


def _thresholds(region: Region) -> list[Any]:
    """The value of the one parameter that the region fixes, if there is just one."""
    values = [value for variable, value in equalities(region).items() if variable.kind < Kind.FREE]
    return [by_value(values[0])] if len(values) == 1 and values[0].is_constant else []
