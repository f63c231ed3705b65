"""Proofs that best replies have a simple form, whatever the others do.

Each is read from the payoffs before any expectation is taken. What holds in every case holds on average too.
"""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, Undecided, Variable
from symgame.calculus.continuity import is_continuous
from symgame.calculus.distributions import supports
from symgame.calculus.functions import RUIN, depends_on, derivative
from symgame.calculus.signs import holds, never, possible
from symgame.model.continuous.noise import turns_on
from symgame.model.continuous.profiles import plays
from symgame.model.continuous.rules import Choice, Draw, Pick, Split, nodes_from
from symgame.solve.continuous.types.interim import Setting, through


class Crossing(NamedTuple):
    """The gain from the `upper` label over the `lower` rises with the type, wherever it can be zero."""

    lower: int
    upper: int
    gains: tuple[Formula, ...]  # one for each case of the others' play
    slopes: tuple[Formula, ...]


class Parabola(NamedTuple):
    """The payoff is a quadratic in the pick that opens downward, and whose peak moves with each type at one rate."""

    curvature: Formula
    rates: tuple[Formula, ...]
    payoffs: tuple[Formula, ...]  # one for each case of the others' play


def _ex_post(setting: Setting, choice: Choice, action: Formula) -> list[tuple[Region, Formula]]:
    """The mover's payoff, with letters for all that the others do."""
    root = through(setting, choice, lambda earlier: earlier.player == choice.player)
    found = plays(root, {choice: ((Region.EVERYWHERE, action),)}, setting.given & supports(setting.draws))
    return [(play.when, play.amounts[0] / play.amounts[1]) for play in found if play.amounts[1]]


def _enters_directly(setting: Setting, choice: Choice, variables: list[Variable]) -> bool:
    """Whether these reach the mover's payoff only through its formulas and cases: not by odds, a range or a move."""
    if any(other != choice and not other.seen.isdisjoint(variables) for other in setting.choices):
        return False
    nodes = list(nodes_from(setting.root))
    ends = [end for node in nodes if isinstance(node, Pick) for end in node.interval[:2] if isinstance(end, Formula)]
    draws = [node for node in nodes if isinstance(node, Draw)]
    return not any(depends_on(end, variables) for end in ends) and not any(turns_on(d, variables) for d in draws)


def _has_cases(setting: Setting, variables: list[Variable]) -> bool:
    return any(isinstance(node, Split) and turns_on(node, variables) for node in nodes_from(setting.root))


def _always(formula: Formula, signs: Signs, region: Region) -> bool:
    try:
        return RUIN not in formula.variables and never(formula, signs.complement, region)
    except Undecided:
        return False


def crossings(setting: Setting, choice: Choice) -> Iterator[Crossing]:
    """For each pair of labels that is proved to cross at most once, in a known direction."""
    (draw,) = setting.types_of(choice)
    if not _enters_directly(setting, choice, [draw.variable]):
        return
    payoffs = [_ex_post(setting, choice, Formula(label)) for label in range(len(choice.labels))]
    if _has_cases(setting, [draw.variable]) and not all(is_continuous(cases, setting.given) for cases in payoffs):
        return  # at a jump the gain may fall, whatever its slope
    inside = draw.strictly_around(Formula(draw.variable))
    for pair in itertools.combinations(range(len(choice.labels)), 2):
        for lower, upper in (pair, pair[::-1]):
            pairs = itertools.product(payoffs[lower], payoffs[upper])
            cases = [(both, y - x) for (a, x), (b, y) in pairs if (both := possible(a & b & inside)).cells]
            if _rises(cases, draw.variable):
                gains = tuple(dict.fromkeys(gain for _, gain in cases))
                yield Crossing(lower, upper, gains, tuple(dict.fromkeys(derivative(g, draw.variable) for g in gains)))
                break


def sole_gain(setting: Setting, choice: Choice) -> Formula | None:
    """From the second of two labels over the first, if it is this formula in the own type whenever it is not zero."""
    types = [draw.variable for draw in setting.types_of(choice)]
    if len(choice.labels) != 2 or not _enters_directly(setting, choice, types):
        return None
    pairs = itertools.product(*(_ex_post(setting, choice, Formula(label)) for label in range(2)))
    gains = {y - x for (a, x), (b, y) in pairs if y != x and possible(a & b).cells}
    unknown = [*(d.variable for d in setting.draws if d.variable not in types), *(c.variable for c in setting.choices)]
    return gain if len(gains) == 1 and not depends_on(gain := gains.pop(), unknown) else None


def _rises(cases: list[tuple[Region, Formula]], variable: Variable) -> bool:
    """The gain may be flat in some cases, if it then has one sign: an average of just those is never zero."""
    flat = [(when, gain) for when, gain in cases if not _always(derivative(gain, variable), Signs.GT, when)]
    if not all(_always(derivative(gain, variable), Signs.GE, when) for when, gain in flat):
        return False
    level = [(when & holds(derivative(gain, variable), Signs.EQ), gain) for when, gain in flat]
    return any(all(_always(gain, signs, when) for when, gain in level) for signs in (Signs.LT, Signs.GT))


def parabola(setting: Setting, choice: Choice) -> Parabola | None:
    """Then the best reply is linear in the types, cut off at the ends of its interval."""
    types, own = [draw.variable for draw in setting.types_of(choice)], choice.variable
    if not _enters_directly(setting, choice, [own, *types]) or _has_cases(setting, [own, *types]):
        return None
    payoffs = [payoff for _, payoff in _ex_post(setting, choice, Formula(own))]
    seconds = {tuple(derivative(derivative(payoff, own), v) for v in (own, *types)) for payoff in payoffs}
    if len(seconds) != 1 or any(RUIN in payoff.variables for payoff in payoffs):
        return None
    ((curvature, *crosses),) = seconds
    varying = [*(draw.variable for draw in setting.draws), *(other.variable for other in setting.choices)]
    if any(depends_on(x, varying) for x in (curvature, *crosses)) or not _always(curvature, Signs.LT, setting.given):
        return None
    return Parabola(curvature, tuple(-cross / curvature for cross in crosses), tuple(dict.fromkeys(payoffs)))
