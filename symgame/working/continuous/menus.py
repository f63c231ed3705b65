"""Screening: one player offers a menu, and each type of the other takes an option. The argument is by constraints."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from symgame.algebra import ZERO, Formula, Kind, Region, Signs, Variable, dot, intersection, simplify, union
from symgame.calculus.equations import joined
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.calculus.signs import holds, projected, with_values
from symgame.model.continuous.rules import Choice, Draw, End, Move, Node, Pick, Type
from symgame.model.family import Family
from symgame.solve.continuous.equilibria import Courses
from symgame.working.continuous.claims import Substitution, always, covers, never
from symgame.working.continuous.equations import equation, solved_for, value_in
from symgame.working.continuous.pieces import is_knife_edge, values_of
from symgame.working.continuous.records import Part, Problem, Stationary, System
from symgame.working.rearrange import slope as coefficient
from symgame.working.steps import Step, Steps


class Constraint(NamedTuple):
    """A mover gets at least as much from the option that is meant for them as from another."""

    kind: Type | None
    rival: str  # the label of the other option
    own: Formula
    other: Formula
    is_participation: bool  # the other option does not depend on the menu
    slack: Formula  # once the constraints that bind are put in


@dataclass(frozen=True)
class Menu(Step):
    """The designer's problem, if each type takes the option that is meant for it."""

    designer: int
    taken: Mapping[Choice, Formula]
    terms: tuple[tuple[Formula, Formula], ...]  # each type's probability, and what its option pays the designer
    constraints: tuple[Constraint, ...]
    bound: Mapping[Variable, Formula]
    is_zero_no_deal: bool
    trend: int  # 1 if the designer gains as each of those letters rises, -1 if as each falls, and else 0


class Exclusion(NamedTuple):
    """The best that the designer can do by serving one type or none, whatever the other type then wants."""

    served: Type | None
    deal: Mapping[Variable, Formula]
    payoff: Formula  # the designer's, in expectation
    best: tuple[Family[Choice], ...]  # the equilibria that pay just that, and more than serving both


@dataclass(frozen=True)
class BestMenu(Step):
    """The constraints that were left aside hold at these, and every other equilibrium pays what they do."""

    menu: Menu
    families: tuple[Family[Choice], ...]  # the interior solution, and then those with a corner
    corners: tuple[Mapping[Variable, Formula], ...]  # one for each of the later ones
    feasible: Region  # where the interior solution is in range
    exclusions: tuple[Exclusion, ...]  # none if a deal of zeros is the same as no deal


def as_a_menu(answer: Courses, first: Part) -> Steps:
    """Empty unless the game is one of screening, and the first mover's main case settles it."""
    picks, node = [], answer.game.root
    while isinstance(node, Pick):
        picks.append(node)
        node = node.children[0]
    if not isinstance(node, Draw) or answer.game.costs or len({pick.choice.player for pick in picks}) != 1:
        return ()
    match first.steps[:3]:
        case (Problem(pieces=(piece,)), Stationary() as main, System() as system):
            moves = [child for child in node.children if isinstance(child, Move) and child.choice in piece.later]
        case _:
            return ()
    if len(moves) < len(node.children) or not _has_every_pattern(moves, picks):
        return ()
    designer, taken = picks[0].choice.player, {move.choice: piece.later[move.choice] for move in moves}
    chosen = [_options(move, designer)[int(taken[move.choice].number or 0)] for move in moves]
    constraints: tuple[Constraint, ...] = ()
    for kind, move in zip(node.types, moves):
        labels, letters = move.choice.labels, [pick.choice.variable for pick in picks]
        options = dict(zip(labels, _options(move, move.choice.player)))
        constraints += (
            *constraints_on(kind, options, labels[int(taken[move.choice].number or 0)], letters, main.bound),
        )
    binding = intersection(holds(each.own - each.other, Signs.GE) for each in constraints if not each.slack)
    is_forced = always(main.payoff.formula - main.payoff.result, Signs.LE, binding & first.given)
    if len(set(taken.values())) < len(taken) or not is_forced or main.concave != Region.EVERYWHERE:
        return ()
    is_plain = all(_is_zero_no_deal(move, picks) for move in moves)
    menu = Menu(designer, taken, tuple(zip(node.odds, chosen)), constraints, main.bound, is_plain, main.trend)
    exclusions = () if is_plain else _exclusions(menu, node, first.given)
    if exclusions is None or (best := _best(menu, main, answer, first.given, exclusions)) is None:
        return ()
    conditions = replace(main, bound={}, payoff=Substitution(main.payoff.result, {}))
    return (replace(first, steps=(menu, conditions, replace(system, when=Region.EVERYWHERE), best)),)


def _amounts(option: Node) -> tuple[Formula, ...]:
    return option.amounts if isinstance(option, End) else ()


def _options(move: Move, player: int) -> list[Formula]:
    return [_amounts(option)[player] for option in move.children]


def _has_every_pattern(moves: Sequence[Move], picks: Sequence[Pick]) -> bool:
    """Whether the deals differ only in their letters, one for each type.

    Then any pattern in which all types take deals is matched by a menu from which each type takes its own.
    """
    letters = [pick.choice.variable for pick in picks]
    ranges = {pick.choice.variable: pick.interval for pick in picks}
    for move in moves:
        deals = _deals(move, letters)
        if not all(map(_amounts, move.children)) or len(deals) != len(moves):
            return False
        if sorted(v for _, own in deals for v in own) != sorted(letters):
            return False
        model, first = deals[0]
        for option, own in deals:
            is_in_range = [ranges[v] for v in own] == [ranges[v] for v in first]
            if not is_in_range or tuple(substitute(x, dict(zip(first, map(Formula, own)))) for x in model) != option:
                return False
    return True


def _deals(move: Move, letters: Sequence[Variable]) -> list[tuple[tuple[Formula, ...], list[Variable]]]:
    """The options that depend on the menu, each with its letters."""
    options = map(_amounts, move.children)
    return [(each, own) for each in options if (own := [v for v in letters if any(depends_on(x, [v]) for x in each)])]


def _is_zero_no_deal(move: Move, picks: Sequence[Pick]) -> bool:
    zeros = {pick.choice.variable: ZERO for pick in picks}
    deals = [deal for deal, _ in _deals(move, list(zeros))]
    outside = {each for each in map(_amounts, move.children) if each not in deals}
    is_in_range = all(pick.interval.around(ZERO) == Region.EVERYWHERE for pick in picks)
    return not outside or (is_in_range and outside == {tuple(substitute(x, zeros) for x in deals[0])})


def _exclusions(menu: Menu, draw: Draw, ranges: Region) -> tuple[Exclusion, ...] | None:
    """For two types with one outside option, and deals with a price and one other term."""
    outside = [each for each in menu.constraints if each.is_participation]
    if len(draw.types) != 2 or len(outside) != 2:
        return None
    picks = [letter for letter in ranges.variables if letter.kind is Kind.FREE] + list(menu.bound)
    moves = [child for child in draw.children if isinstance(child, Move)]
    idle = [x for move in moves for x in _options(move, menu.designer) if not depends_on(x, picks)]
    if len(idle) != 2:
        return None
    found = [Exclusion(None, {}, nothing := dot(draw.odds, idle), ())]
    for constraint, (odds, profit), unserved in zip(outside, menu.terms, idle):
        gain = constraint.own - constraint.other
        prices = [(v, rate) for v in menu.bound if (rate := coefficient(gain, v)) and rate.is_constant]
        terms = [v for v in dict.fromkeys(picks) if v not in menu.bound and depends_on(profit, [v])]
        if len(prices) != 1 or len(terms) != 1:
            return None
        [(price, rate)], [term] = prices, terms
        deal = {price: Formula(price) - gain / rate}
        slope = derivative(substitute(profit, deal), term)
        peak = value_in(solved_for(equation(slope), term, ranges).equations.lines[-1], term)
        if peak is None or not always(derivative(slope, term), Signs.LT, ranges & holds(slope.denominator, Signs.NE)):
            return None
        deal = joined(deal, {term: peak})
        found.append(Exclusion(constraint.kind, deal, nothing + odds * (substitute(profit, deal) - unserved), ()))
    return tuple(found[::-1])


def constraints_on(
    kind: Type | None,
    options: Mapping[str, Formula],
    taken: str,
    letters: Sequence[Variable],
    bound: Mapping[Variable, Formula],
) -> Iterator[Constraint]:
    """Those under which one of the options, each given with what it pays, is taken."""
    own = options[taken]
    for label, other in options.items():
        if label != taken:
            yield Constraint(kind, label, own, other, not depends_on(other, letters), substitute(own - other, bound))


def _best(
    menu: Menu, main: Stationary, answer: Courses, ranges: Region, exclusions: Sequence[Exclusion]
) -> BestMenu | None:
    """None unless the solver's equilibria with this pattern cover every case, and solve the relaxed problem."""
    domain = answer.game.domain
    own = [f for f in answer.families if not f.free and all(f.play[c] == (x,) for c, x in menu.taken.items())]
    rest = domain - union(family.when for family in own)
    exclusions = tuple(_where_best(each, menu, answer, rest) for each in exclusions)
    if not own or not covers(union(family.when for each in exclusions for family in each.best), rest):
        return None
    for each, family in itertools.product(exclusions, own):
        if not always(family.payoffs[menu.designer] - each.payoff, Signs.GE, family.when & domain):
            return None
    corners = []
    for family in own:
        values, inside = values_of(family), family.when & domain
        slopes = {variable: substitute(slope, values) for variable, slope in main.slopes.items()}
        corners.append({variable: values[variable] for variable, slope in slopes.items() if slope})
        is_tight = all(substitute(x, values) == values[variable] for variable, x in menu.bound.items())
        is_floor = all(always(Formula(v) - x, Signs.GE, ranges) for v, x in corners[-1].items())
        if not (is_tight and is_floor and all(always(slopes[v], Signs.LE, inside) for v in corners[-1])):
            return None
    for family, other in itertools.product(own, answer.families):
        both = family.when & other.when & domain
        if exclusions and is_knife_edge(simplify(both, domain)):
            continue
        if not all(always(x - y, Signs.EQ, both) for x, y in zip(family.payoffs, other.payoffs)):
            return None
    (corner, interior), *others = sorted(zip(corners, own), key=lambda pair: len(pair[0]))
    if corner:
        return None
    feasible = simplify(with_values(ranges, values_of(interior)), domain) if exclusions else interior.when
    families = (interior, *(family for _, family in others))
    return BestMenu(menu, families, tuple(corner for corner, _ in others), feasible, exclusions)


def _where_best(exclusion: Exclusion, menu: Menu, answer: Courses, rest: Region) -> Exclusion:
    """With one equilibrium that has just this deal, if it has a part in the rest of the domain."""
    for family in answer.families:
        has_deal = all(values_of(family).get(variable) == x for variable, x in exclusion.deal.items())
        if has_deal and family.payoffs[menu.designer] == exclusion.payoff and not never(family.when & rest):
            alike = (each for each in answer.families if each.payoffs == family.payoffs)
            when = union(projected(each.when, each.free) for each in alike) & answer.game.domain
            return exclusion._replace(best=(replace(family, when=simplify(when, answer.game.domain)),))
    return exclusion
