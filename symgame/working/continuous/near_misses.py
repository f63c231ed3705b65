"""Payoffs that are only approached: where there is no best choice, and which way a later mover's tie must go."""

import itertools
from collections.abc import Iterator, Mapping

from symgame.algebra import (
    Formula,
    Region,
    Signs,
    Variable,
    equalities,
    simplify,
    union,
    without,
)
from symgame.algebra.elimination import eliminate
from symgame.calculus.functions import RUIN, depends_on, derivative, functions_of, letters_in, substitute
from symgame.calculus.signs import holds, with_values
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.solve.continuous.induction import existence
from symgame.solve.continuous.stage import Outcome
from symgame.working.continuous.claims import beside, covers, never, proved
from symgame.working.continuous.equations import Values
from symgame.working.continuous.pieces import Decision, ends_of, is_knife_edge, values_of
from symgame.working.continuous.records import (
    Deviation,
    NoBest,
    Tie,
)
from symgame.working.continuous.slopes import (
    just_beside,
)


def approaches(decision: Decision, variable: Variable, fixed: Values) -> Iterator[tuple[Region, Deviation]]:
    """Each end of each piece from within, and where it is one, given that some letters have the fixed values."""
    for piece in decision.pieces:
        inside = simplify(with_values(piece.when & decision.feasible, fixed))
        for point, side in itertools.product(ends_of(inside, variable), (-1, 1)):
            try:
                limit = substitute(substitute(piece.payoff.result, fixed), {variable: point})
            except ZeroDivisionError:
                continue
            for cell in inside.cells:
                there = beside(cell, variable, point, side) & holds(limit.denominator, Signs.NE)
                if not never(there):
                    yield there, Deviation(variable, point, side, limit, depends_on(piece.payoff.result, [variable]))


def without_best(decision: Decision) -> Iterator[NoBest]:
    left = without(without(decision.given, existence(decision.replies)), decision.subgame.spoilt)
    if any(RUIN in decision.payoff(outcome).variables for outcome in decision.agent.outcomes):
        left &= _with_finite_payoff(decision)
    if never(left):
        return
    variable, fixed = decision.variable, equalities(simplify(left))
    for there, deviation in approaches(decision, variable, fixed) if variable else ():
        part = without(left & there, _reaching(decision, deviation))
        if not never(part):
            yield NoBest(decision.mover, simplify(part, decision.given), deviation)
            left = without(left, part)
    if not never(left):
        yield NoBest(decision.mover, simplify(left, decision.given), None)


def _reaching(decision: Decision, deviation: Deviation) -> Region:
    """Where some choice may pay as much as the deviation's limit."""
    variables = [deviation.variable]
    if any(functions_of(piece.payoff.result, variables) for piece in decision.pieces):
        return Region.EVERYWHERE
    gaps = ((piece.when & decision.feasible, piece.payoff.result - deviation.payoff) for piece in decision.pieces)
    return union(eliminate(inside & holds(gap, Signs.GE), variables) for inside, gap in gaps)


def _with_finite_payoff(decision: Decision) -> Region:
    variables = [choice.variable for choice in decision.agent.choices]
    return union(eliminate(piece.when & decision.feasible, variables) for piece in decision.pieces)


def broken_ties(decision: Decision) -> Iterator[Tie]:
    if decision.others or len(decision.variables) < len(decision.agent.choices):
        return
    told = set()
    for candidate in decision.candidates:
        for family in (f for f in candidate.equilibria if not f.free and not is_knife_edge(f.when)):
            at = {variable: values_of(family)[variable] for variable in decision.variables}
            point, payoff = tuple(at.values()), family.payoffs[decision.agent.player] * decision.scale
            for other in (outcome for outcome in decision.agent.outcomes if not outcome.free):
                there = family.when & decision.given & with_values(other.when, at)
                if point in told or never(there):
                    continue
                instead = substitute(decision.payoff(other), at)
                worse = there & holds(instead - payoff, Signs.LT)
                if never(worse) or is_knife_edge(simplify(worse, decision.given)):
                    continue
                loss = proved(instead, (Signs.LT,), payoff, worse)
                good = _closest(decision, candidate.outcome, other, at, worse)
                after = {} if good is candidate.outcome else _shared_start(decision, good, other)
                ends = letters_in(f for x in _next_equilibria(decision, good, after) for f in x.when.polynomials)
                deviations = (
                    Deviation(variable, at[variable], side, payoff)
                    for variable in sorted(
                        at, key=lambda v: (v not in ends, depends_on(derivative(decision.payoff(good), v), at))
                    )
                    for side in (-1, 1)
                    if all(
                        covers(just_beside(region, at, variable, side), worse)
                        for region in (good.when, ~other.when, decision.feasible)
                    )
                )
                if loss and (deviation := next(deviations, None)):
                    told.add(point)
                    chosen = {choice: family.play[choice][0] for choice in decision.later(candidate.outcome)}
                    if after:
                        chosen = {choice: substitute(action, at) for choice, action in decision.later(good).items()}
                    others = {choice: substitute(action, at) for choice, action in decision.later(other).items()}
                    chosen, others = _parting(chosen, others), _parting(others, chosen)
                    is_lone = any(list(each.stage.moves) == list(chosen)[:1] for each in decision.subgame.nested())
                    when = simplify(worse, decision.given)
                    yield Tie(decision.mover, at, chosen, others, loss, deviation, when, is_lone, after)


def _closest(decision: Decision, best: Outcome, other: Outcome, at: Values, inside: Region) -> Outcome:
    """Of the ways on that pay the mover as `best` does, the last to part from `other`: its tie is decisive."""
    alike = (
        each
        for each in decision.agent.outcomes
        if not each.free
        and decision.payoff(each) == decision.payoff(best)
        and covers(with_values(each.when, at), inside)
    )
    return max([best, *alike], key=lambda each: len(_shared_start(decision, each, other)))


def _shared_start(decision: Decision, one: Outcome, other: Outcome) -> dict[Choice, Formula]:
    """The labels chosen on both ways, before they part or nature moves."""
    known = decision.agent.choices[0].types
    moves = sorted(decision.later(one).items())
    return dict(itertools.takewhile(lambda x: x[0].labels and x[0].types == known and x in other.play.items(), moves))


def _next_equilibria(decision: Decision, way: Outcome, after: Mapping[Choice, Formula]) -> list[Family[Choice]]:
    """The equilibria of the subgame that starts with the next move on this way; none if nothing came before."""
    following = sorted(decision.later(way).keys() - after.keys())[:1] if after else None
    return [f for each in decision.subgame.nested() if list(each.stage.moves) == following for f in each.families]


def _parting(play: Mapping[Choice, Formula], other: Mapping[Choice, Formula]) -> dict[Choice, Formula]:
    """The choices that both ways reach, and make differently."""
    return {choice: action for choice, action in sorted(play.items()) if other.get(choice, action) != action}
