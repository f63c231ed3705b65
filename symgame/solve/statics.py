"""Comparative statics: how each measure of an equilibrium moves with each parameter, and its limits."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from symgame.algebra import (
    ONE,
    Condition,
    Formula,
    Kind,
    Region,
    Signs,
    Undecided,
    Variable,
    is_empty,
    simplify,
    union,
    where,
    without,
)
from symgame.algebra.generic import is_on_knife_edge
from symgame.calculus.functions import calls_in, depends_on, derivative
from symgame.calculus.signs import known, never
from symgame.calculus.trends import Limit, SignCases, eventually, limit_of, sign_cases, step, step_signs
from symgame.model.family import Family
from symgame.model.game import Game
from symgame.model.measures import Measure, Role


class Trend(NamedTuple):
    slope: Formula  # the derivative; for a whole number, what one more adds
    signs: SignCases  # empty if the equilibrium holds for no two neighbouring whole numbers


class End(NamedTuple):
    """A parameter rises to `at`, or without end. The equilibrium lasts all the way on `when`."""

    parameter: Variable
    at: Formula | None
    when: Region


class Movement(NamedTuple):
    measure: Measure
    trends: dict[Variable, Trend]  # empty if the measure differs between the equilibria of a continuum
    limits: tuple[Limit | None, ...]  # one for each end; None if it was not found


class FamilyStatics(NamedTuple):
    when: Region
    ends: tuple[End, ...]
    movements: tuple[Movement, ...]


@dataclass(frozen=True)
class Statics:
    game: Game
    families: tuple[FamilyStatics, ...]
    on_thresholds: int  # families that need an equation among the parameters, so that none can move alone

    @property
    def missing(self) -> str:
        lacks = any(None in m.limits for family in self.families for m in family.movements if m.trends)
        return "The limits marked ? were not found. Narrow the domain with --assume." if lacks else ""


def statics(
    families: Sequence[Family[Any]],
    game: Game,
    is_wanted: Callable[[Measure], bool] = lambda _: True,
    growing: Variable | None = None,
) -> Statics:
    """`growing` is a real parameter whose limits are wanted too, as it grows without end."""
    lasting = [family for family in families if not is_on_knife_edge(family.when)]
    found = tuple(_of_family(family.with_roots_as_functions(), game, is_wanted, growing) for family in lasting)
    return Statics(game, found, len(families) - len(lasting))


def settling_parameter(family: Family[Any], game: Game) -> Variable | None:
    """The one real parameter, if any, whose endless growth takes the picks to finite limits, other than 0."""
    picks = [m.value for m in game.measures(family.with_roots_as_functions()) if m.role is Role.ACTION]
    found = []
    for parameter in (each for each in game.parameters if each.kind is not Kind.WHOLE):
        moving = [value for value in picks if depends_on(value, [parameter])]
        with suppress(Undecided):
            far = eventually(game.domain, parameter, None) if moving else Region.NOWHERE
            if not is_empty(known(far)) and is_empty(known(without(far, eventually(family.when, parameter, None)))):
                limits = [limit_of(value, parameter, None, far) for value in moving]
                found += [parameter] if all(isinstance(x, Formula) for x in limits) and any(limits) else []
    return found[0] if len(found) == 1 else None


def _of_family(
    family: Family[Any], game: Game, is_wanted: Callable[[Measure], bool], growing: Variable | None
) -> FamilyStatics:
    family = replace(family, when=_without_known(family.when, game.domain))
    inside, equation = family.when & game.domain, _defining_equation(family, game)
    ends = () if equation else tuple(_ends(inside, game, growing))
    movements = []
    for measure in filter(is_wanted, game.measures(family)):
        value = measure.value
        if not depends_on(value, family.free):
            trends = {parameter: _trend(value, parameter, inside) for parameter in game.parameters}
        elif equation:
            trends = {p: _implicit_trend(value, p, equation, family.free[0], inside) for p in game.parameters}
        else:
            trends = {}
        movements.append(Movement(measure, trends, tuple(_limit(value, end, game) if trends else None for end in ends)))
    return FamilyStatics(family.when, ends, tuple(movements))


def _without_known(region: Region, domain: Region) -> Region:
    """Without the conditions on functions that hold on the whole domain."""

    def is_needed(condition: Condition) -> bool:
        fails = without(domain, Region(((condition,),)))
        return not calls_in([condition.polynomial]) or not is_empty(known(fails))

    return union(Region((tuple(filter(is_needed, cell)),)) for cell in region.cells)


def _trend(value: Formula, parameter: Variable, inside: Region) -> Trend:
    if parameter.kind is Kind.WHOLE and depends_on(value, [parameter]):
        return Trend(step(value, parameter), step_signs(value, parameter, inside))
    slope = derivative(value, parameter)
    return Trend(slope, sign_cases(slope, inside))


def _defining_equation(family: Family[Any], game: Game) -> Formula | None:
    """For one letter with no closed form, an equation to which the implicit function theorem applies."""
    if len(family.free) != 1 or len(family.when.cells) != 1 or any(p.kind is Kind.WHOLE for p in game.parameters):
        return None
    equations = (f for f, signs in family.when.cells[0] if signs is Signs.EQ and depends_on(f, family.free))
    inside = family.when & game.domain
    return next((f for f in equations if never(derivative(f, family.free[0]), Signs.EQ, inside)), None)


def _implicit_trend(value: Formula, parameter: Variable, equation: Formula, letter: Variable, inside: Region) -> Trend:
    rate = -derivative(equation, parameter) / derivative(equation, letter)
    slope = derivative(value, parameter) + derivative(value, letter) * rate
    return Trend(slope, sign_cases(slope, inside))


def _ends(inside: Region, game: Game, growing: Variable | None) -> Iterator[End]:
    """A whole number that can grow without end, and a parameter that stays below 1, as a discount factor does."""
    for parameter in game.parameters:
        at = None if parameter.kind is Kind.WHOLE or parameter == growing else ONE
        if at is None or is_empty(known(game.domain & where(Formula(parameter) - at, Signs.GE))):
            with suppress(Undecided):
                if not is_empty(known(lasts := eventually(inside, parameter, at))):
                    yield End(parameter, at, simplify(lasts, eventually(game.domain, parameter, at)))


def _limit(value: Formula, end: End, game: Game) -> Limit | None:
    try:
        return limit_of(value, end.parameter, end.at, end.when & eventually(game.domain, end.parameter, end.at))
    except Undecided:
        return None
