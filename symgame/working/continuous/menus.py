"""Screening: one player offers a menu, and each type of the other takes an option. The argument is by constraints."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from symgame.algebra import ZERO, Formula, Region, Signs, Variable, intersection, union
from symgame.calculus.functions import depends_on, substitute
from symgame.calculus.signs import holds
from symgame.model.continuous.rules import Choice, Draw, End, Move, Node, Pick, Type
from symgame.model.family import Family
from symgame.solve.continuous.equilibria import Courses
from symgame.working.continuous.claims import Substitution, always, covers
from symgame.working.continuous.pieces import values_of
from symgame.working.continuous.records import Part, Problem, Stationary, System
from symgame.working.steps import Step, Steps


class Constraint(NamedTuple):
    """A type gets at least as much from the option that is meant for it as from another."""

    kind: Type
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
    trend: int  # 1 if the designer gains as each of those letters rises, -1 if as each falls, and else 0


@dataclass(frozen=True)
class BestMenu(Step):
    """The constraints that were left aside hold at these, and every other equilibrium pays what they do."""

    menu: Menu
    families: tuple[Family[Choice], ...]  # the interior solution, and then those with a corner
    corners: tuple[Mapping[Variable, Formula], ...]  # one for each of the later ones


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
    constraints = tuple(_constraints(node.types, moves, taken, main.bound, [pick.choice.variable for pick in picks]))
    binding = intersection(holds(each.own - each.other, Signs.GE) for each in constraints if not each.slack)
    is_forced = always(main.payoff.formula - main.payoff.result, Signs.LE, binding & first.given)
    if len(set(taken.values())) < len(taken) or not is_forced or main.concave != Region.EVERYWHERE:
        return ()
    menu = Menu(designer, taken, tuple(zip(node.odds, chosen)), constraints, main.bound, main.trend)
    if (best := _best(menu, main, answer, first.given)) is None:
        return ()
    conditions = replace(main, bound={}, payoff=Substitution(main.payoff.result, {}))
    return (replace(first, steps=(menu, conditions, replace(system, when=Region.EVERYWHERE), best)),)


def _amounts(option: Node) -> tuple[Formula, ...]:
    return option.amounts if isinstance(option, End) else ()


def _options(move: Move, player: int) -> list[Formula]:
    return [_amounts(option)[player] for option in move.children]


def _has_every_pattern(moves: Sequence[Move], picks: Sequence[Pick]) -> bool:
    """Whether the deals differ only in their letters, one for each type, and a deal of zeros is as good as none.

    Then any pattern of choices is matched by a menu from which each type takes its own deal.
    """
    letters = [pick.choice.variable for pick in picks]
    ranges = {pick.choice.variable: pick.interval for pick in picks}
    for move in moves:
        options = [_amounts(option) for option in move.children]
        if not all(options):
            return False
        used = [[v for v in letters if any(depends_on(x, [v]) for x in option)] for option in options]
        deals = [(option, own) for option, own in zip(options, used) if own]
        if len(deals) != len(moves) or sorted(v for _, own in deals for v in own) != sorted(letters):
            return False
        model, first = deals[0]
        for option, own in zip(options, used):
            values = dict(zip(first, map(Formula, own))) if own else dict.fromkeys(first, ZERO)
            is_in_range = [ranges[v] for v in own] == [ranges[v] for v in first]
            is_in_range |= not own and all(ranges[v].around(ZERO) == Region.EVERYWHERE for v in first)
            if not is_in_range or tuple(substitute(x, values) for x in model) != option:
                return False
    return True


def _constraints(
    kinds: Sequence[Type],
    moves: Sequence[Move],
    taken: Mapping[Choice, Formula],
    bound: Mapping[Variable, Formula],
    letters: Sequence[Variable],
) -> Iterator[Constraint]:
    for kind, move in zip(kinds, moves):
        options = _options(move, move.choice.player)
        own = options.pop(int(taken[move.choice].number or 0))
        for other in options:
            yield Constraint(kind, own, other, not depends_on(other, letters), substitute(own - other, bound))


def _best(menu: Menu, main: Stationary, answer: Courses, ranges: Region) -> BestMenu | None:
    """None unless the solver's equilibria with this pattern cover every case, and solve the relaxed problem."""
    domain = answer.game.domain
    own = [f for f in answer.families if not f.free and all(f.play[c] == (x,) for c, x in menu.taken.items())]
    if not covers(union(family.when for family in own), domain):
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
        if not all(always(x - y, Signs.EQ, both) for x, y in zip(family.payoffs, other.payoffs)):
            return None
    (corner, interior), *rest = sorted(zip(corners, own), key=lambda pair: len(pair[0]))
    if corner:
        return None
    return BestMenu(menu, (interior, *(family for _, family in rest)), tuple(corner for corner, _ in rest))
