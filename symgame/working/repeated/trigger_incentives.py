"""The working for a trigger strategy: keeping to the outcome against leaving it, solved for the discount.

A range of outcomes is first narrowed as a course does: to equal picks, and then to the pick that pays most in all.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from symgame.algebra import (
    ONE,
    ZERO,
    Formula,
    Region,
    Signs,
    Undecided,
    Variable,
    common_factor,
    equalities,
    implies,
    is_empty,
    parameter,
    simplify,
    total,
    union,
    where,
    without,
)
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.calculus.signs import holds, known, projected, with_values
from symgame.model.family import Family
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.answers import Selection
from symgame.solve.repeated.endless import Endless
from symgame.solve.repeated.lines import Played
from symgame.solve.repeated.stationary import in_round, mixes
from symgame.solve.repeated.triggers import Temptation, Trigger, distinct, triggers, where_it_pays, with_equal_picks
from symgame.solve.work import Work, if_affordable
from symgame.working.claims import Expectation, Rearrangement, Relation, Term
from symgame.working.rearrange import rearranged, slope
from symgame.working.steps import Step

BUDGET = 2_000


@dataclass(frozen=True)
class Deterrence(Step):
    """Keeping pays `kept` now and `agreed` in each later round; leaving pays `best` until it is seen and then
    `threatened`."""

    players: tuple[str, ...]  # all those for whom the comparison is the same
    knowing: tuple[str, ...]  # for each of them
    action: str | Formula | None
    side: int
    replies: tuple[Played, ...]
    case: Region
    discount: Formula
    lag: int
    kept: Formula
    agreed: Formula
    best: Formula
    threatened: Formula
    chain: Rearrangement | None  # from the averages per round; None if leaving gains nothing, now or later
    scale: Formula  # it is positive, and clears the fractions and any common factor of the four amounts


class Forced(NamedTuple):
    """Unless the picks meet the equation, these players leave the outcome, whatever the discount."""

    equation: Relation
    players: tuple[str, ...]


class Peak(NamedTuple):
    """The outcome of a range at which the payoffs add up to most."""

    goal: Formula
    conditions: tuple[Rearrangement, ...]  # of the first order; none at a corner
    values: Mapping[Variable, Formula]
    trigger: Trigger
    is_easiest: bool  # whether it is sustained wherever any other outcome of the range is


class Eased(NamedTuple):
    """With a pick for each draw: the outcomes that leave the peak only in the pick that is hardest to keep to."""

    trigger: Trigger
    knowing: str  # the draw after which it is made
    attainable: Region  # the parameters at which any of them is sustained


class Narrowed(NamedTuple):
    trigger: Trigger
    is_equal: bool = False  # whether it keeps only the outcomes in which all pick the same
    forced: tuple[Forced, ...] = ()
    peak: Peak | None = None
    attainable: Region = Region.EVERYWHERE  # for a range with no peak, the parameters at which it has any outcome
    eased: Eased | None = None
    is_milder: bool = False  # whether it is told as the first agreement again, with a lesser threat
    is_modest: bool = False  # whether it is told because it needs less patience than a better one

    @property
    def foremost(self) -> Trigger:
        """The best outcome, if one stands out, and else all of them."""
        return self.peak.trigger if self.peak else self.trigger


class Patience(NamedTuple):
    """The triggers that a course works out. If the discount is a number, it finds the threshold and then compares."""

    game: RepeatedGame  # with a letter for the discount
    found: tuple[Narrowed, ...]
    actual: Mapping[Variable, Formula]  # the value of that letter, if it is new


def patience(answer: Endless, name: str) -> Patience:
    """`name` is for the new letter."""
    game, (discount, *others) = answer.game, set(answer.game.discounts)
    is_awkward = discount.is_constant or discount.denominator != 1  # a fraction such as 1/(1 + r) clutters the sums
    if answer.triggers is not None and not answer.missing and is_awkward and not others:
        d = parameter(name, len(game.parameters))
        domain = game.domain & where(Formula(d), Signs.GT) & where(1 - Formula(d), Signs.GT)
        discounts = (Formula(d),) * len(game.players)
        lettered = replace(game, parameters=(*game.parameters, d), domain=domain, discounts=discounts, subject=name)
        with suppress(Undecided):
            if found := if_affordable(BUDGET, lambda: distinct(list(triggers(lettered, Work(), [])), lettered)):
                is_pure = answer.question.selection is Selection.PURE
                kept = (each for each in found if not (is_pure and mixes(each.threat)))
                return Patience(lettered, tuple(narrowed(each, lettered) for each in kept), {d: discount})
    return Patience(game, tuple(narrowed(trigger, game) for trigger in answer.triggers or ()), {})


def narrowed(trigger: Trigger, game: RepeatedGame) -> Narrowed:
    if not trigger.picks:
        return Narrowed(trigger)
    trigger = _with_even_threat(trigger, game)
    forced: tuple[Forced, ...] = ()
    part = equal = with_equal_picks(trigger, game)
    if part is None:
        values = {pick: value for pick, value in equalities(trigger.outcome.when).items() if pick in trigger.picks}
        if len(values) == 1 and (value := next(iter(values.values()))) in map(Formula, trigger.picks):
            first, last = sorted([*values, *value.variables])
            values = {first: Formula(last)}  # the later mover's letter stays
        forced = tuple(_forced(Relation(Formula(pick), Signs.EQ, x), trigger, game) for pick, x in values.items())
        part = trigger.at(values, game.domain)
    aided = simplify(without(part.outcome.when & game.domain, part.unaided), game.domain)
    if 0 < len(aided.cells) <= len(part.outcome.when.cells):
        part = replace(part, outcome=replace(part.outcome, when=aided))
    found = Narrowed(part, bool(equal), forced)
    try:
        return if_affordable(BUDGET, lambda: _with_peak(found, game)) or found
    except Undecided:
        return found


def _with_even_threat(trigger: Trigger, game: RepeatedGame) -> Trigger:
    """Of a continuum of threats that all pay the same, the one in which all pick alike, if there is one."""
    threat = trigger.threat
    fixed = {x for mix in threat.play.values() for x in mix if not depends_on(x, threat.free)}
    if not threat.free or len(fixed) != 1 or game.has_turns or any(depends_on(x, threat.free) for x in threat.payoffs):
        return trigger
    values = dict.fromkeys(threat.free, fixed.pop())
    if not implies(game.domain, when := with_values(threat.when, values)):
        return trigger
    return replace(trigger.at(values, game.domain), threat=replace(threat.substitute(values), when=when))


def _with_peak(found: Narrowed, game: RepeatedGame) -> Narrowed:
    outcome = found.trigger.outcome
    if found.is_equal and outcome.free[1:] and (peak := _peak(found.trigger, game.domain, game)):
        with suppress(Undecided):
            found = found._replace(eased=if_affordable(BUDGET, partial(_eased, found.trigger, peak, game)))
        return found._replace(peak=peak)
    some = simplify(projected(without(outcome.when & game.domain, found.trigger.unaided), outcome.free), game.domain)
    peak = _peak(found.trigger, some, game)
    return found._replace(peak=peak) if peak else found._replace(attainable=some)


def _eased(trigger: Trigger, peak: Peak, game: RepeatedGame) -> Eased | None:
    """The outcomes in which that pick lies between its values in the threat and at the peak."""
    steps = [step for step in deterrences(peak.trigger, game) if step.chain]
    is_concave = peak.conditions or not any(depends_on(derivative(peak.goal, x), trigger.picks) for x in trigger.picks)
    if not (steps[1:] and is_concave) or not (binding := hardest(steps, peak.trigger.given)):
        return None
    kept = (each.kept for each in trigger.temptations if each.knowing == binding[0].knowing[0])
    picks = {pick for amount in kept for pick in trigger.picks if depends_on(amount, [pick])}
    if len(picks) != 1:
        return None
    pick, others = picks.pop(), dict(peak.values)
    top, moves = others.pop(pick), trigger.outcome.play.items()
    ends = [trigger.threat.play[at][0] for at, (x,) in moves if x == Formula(pick) and at in trigger.threat.play]
    for sign in (1, -1) if ends else ():
        if implies(game.domain, holds(sign * (top - ends[0]), Signs.GT)):
            between = holds(sign * (Formula(pick) - ends[0]), Signs.GT) & holds(sign * (top - Formula(pick)), Signs.GT)
            part = trigger.at(others, game.domain)
            outcome = replace(part.outcome, when=simplify(part.outcome.when & between, game.domain))
            some = simplify(projected(outcome.when & game.domain, outcome.free), game.domain)
            if not implies(some & game.domain, peak.trigger.outcome.when):
                return Eased(replace(part, outcome=outcome, given=part.given & between), binding[0].knowing[0], some)
    return None


def _forced(equation: Relation, trigger: Trigger, game: RepeatedGame) -> Forced:
    elsewhere = known(trigger.given & holds(equation.gap, Signs.NE))

    def leaves(player: int) -> Region:
        own = (each for each in trigger.temptations if each.player == player)
        return union(where_it_pays(each, trigger.outcome, trigger.threat, game) for each in own)

    return Forced(equation, tuple(game.players[i] for i in game.deciders if implies(elsewhere, leaves(i))))


def _peak(trigger: Trigger, attainable: Region, game: RepeatedGame) -> Peak | None:
    """None unless there is one for all values of the parameters, and a threat can sustain it."""
    if trigger.threat.free or (game.stand_ins and len(game.deciders) > 1) or not trigger.picks:
        return None
    picks, paid = trigger.picks, [trigger.outcome.payoffs[player] for player in game.deciders]
    goal, values, conditions = paid[0] if len(set(paid)) == 1 else total(paid), {}, []
    for pick in picks:
        rest, rate = [other for other in picks if other != pick], derivative(goal, pick)
        if rest and (len(set(paid)) > 1 or not goal.is_polynomial or depends_on(rate, rest)):
            return None  # several picks are taken one by one only if each has a term of its own in the goal
        own, allowed = (
            substitute(goal, dict.fromkeys(rest, ZERO)),
            projected(trigger.given, rest) if rest else trigger.given,
        )
        if (value := in_round(game).best_pick(own * game.better, pick, allowed, game.domain)) is None:
            return None
        values[pick] = value
        if value and not substitute(rate, {pick: value}) and slope(rate, pick) is not None:
            conditions.append(rearranged(Relation(rate, Signs.EQ, ZERO), game.domain, pick))
    best = trigger.at(values, game.domain)
    if is_empty(known(without(best.outcome.when & game.domain, best.unaided))):
        return None
    shown = tuple(conditions) if len(conditions) == len(picks) else ()
    return Peak(goal, shown, values, best, implies(attainable & game.domain, best.outcome.when))


def expectations(family: Family[Any], game: RepeatedGame) -> list[Expectation]:
    """Each player's payoff in a round, with one term for each amount that chance may bring."""
    (rules,) = game.rounds.values()
    ends = in_round(game).prospects(family.play, rules.game) if not game.stand_ins else []
    found = []
    for player in game.deciders:
        chances: dict[Formula, Formula] = {}
        for chance, payoffs in ends:
            chances[payoffs[player]] = chances.get(payoffs[player], ZERO) + chance
        terms = tuple(Term((chance,), amount) for amount, chance in chances.items())
        found.append(Expectation(terms) if terms[1:] else Expectation.sure(family.payoffs[player]))
    return found


def deterrences(trigger: Trigger, game: RepeatedGame) -> Iterator[Deterrence]:
    """One for each move and case that bears on the outcomes that need a threat."""
    alike: dict[object, Deterrence] = {}
    needed = without(trigger.outcome.when & game.domain, trigger.unaided)
    for each in trigger.temptations:
        if not is_empty(known(each.when & needed)):
            step = _deterrence(each, trigger, game)
            if same := alike.get(key := replace(step, players=(), knowing=(), chain=None)):
                step = replace(same, players=same.players + step.players, knowing=same.knowing + step.knowing)
            alike[key] = step
    yield from alike.values()


def hardest(steps: Sequence[Deterrence], given: Region) -> tuple[Deterrence, list[Formula]] | None:
    """The one whose threshold for a common discount is always the highest, and by how much it passes each other."""
    found = _thresholds(steps)
    for i, (step, own) in enumerate(zip(steps, found)):
        gaps = [own - other for other in (*found[:i], *found[i + 1 :])]
        if all(implies(known(given), holds(gap, Signs.GT)) for gap in gaps):
            return step, gaps
    return None


def crossing(steps: Sequence[Deterrence], given: Region) -> list[Region]:
    """Where the first of two thresholds is higher, where the second, and where neither. Nothing unless each can be."""
    if len(found := _thresholds(steps)) != 2:
        return []
    with suppress(Undecided):
        cases = [simplify(holds(found[0] - found[1], x) & given, given) for x in (Signs.GT, Signs.LT, Signs.EQ)]
        if len(cases[0].cells) == len(cases[1].cells) == 1:
            return cases
    return []


def _thresholds(steps: Sequence[Deterrence]) -> list[Formula]:
    """Nothing unless each is a least value for the same power of the discount."""
    lasts = [step.chain.lines[-1] for step in steps if step.chain]
    are_alike = all((last.left, last.signs) == (steps[0].discount ** steps[0].lag, Signs.GE) for last in lasts)
    return [last.right for last in lasts] if are_alike else []


def _solved_for_power(
    chain: Rearrangement, power: Formula, amounts: Sequence[Formula], game: RepeatedGame
) -> Rearrangement:
    """The comparison is linear in that power of the discount, so a letter stands for it while it is solved."""
    letter, (kept, agreed, best, threatened) = parameter("discount^lag", len(game.parameters)), amounts
    x, first = Formula(letter), chain.lines[0]
    averages = Relation((1 - x) * kept + x * agreed, first.signs, (1 - x) * best + x * threatened)
    rest = rearranged(averages, chain.given & where(x, Signs.GE) & where(1 - x, Signs.GT), letter).lines[1:]
    back = partial(substitute, values={letter: power})
    return Rearrangement(chain.given, (first, *(Relation(back(a), signs, back(b)) for a, signs, b in rest)))


def _deterrence(temptation: Temptation, trigger: Trigger, game: RepeatedGame) -> Deterrence:
    case, player, knowing, action, side, kept, best, replies = temptation
    assert best is not None  # an unbounded gain leaves nothing of the trigger's region
    d, agreed, threatened = game.discounts[player], trigger.outcome.payoffs[player], trigger.threat.payoffs[player]
    signs, given, chain = Signs.LE if game.costs else Signs.GE, trigger.given & case, None
    if not implies(known(given), holds(kept - best, signs) & holds(agreed - threatened, signs)):
        late = d**game.lag
        averages = Relation((1 - late) * kept + late * agreed, signs, (1 - late) * best + late * threatened)
        letters = [letter for letter in d.letters if (kept, best) != (agreed, threatened)]  # or the discount cancels
        subject = next((letter for letter in letters if letter.name == game.subject), next(iter(letters), None))
        if subject and (rate := slope(averages.gap, subject)) is not None:
            rises = holds(rate * game.better, Signs.GT)
            if implies(known(without(given & trigger.outcome.when, trigger.unaided)), rises):
                case &= rises  # no other case needs an argument, and in this one the last line can divide
        chain = rearranged(averages, trigger.given & case, subject or next(iter(trigger.picks), None))
        if game.lag > 1 and subject and Formula(subject) == d:
            chain = _solved_for_power(chain, late, (kept, agreed, best, threatened), game)
    case = simplify(case, trigger.given)
    scale = common_factor([amount for amount in (kept, agreed, best, threatened) if amount] or [ONE])
    scale = ONE if scale.number is not None and scale.number.q == 1 else scale  # whole numbers are plain enough
    scale = next((1 / x for x in (scale, -scale) if implies(known(trigger.given & case), holds(x, Signs.GT))), ONE)
    return Deterrence(
        (game.players[player],),
        (knowing,),
        action,
        side,
        replies,
        case,
        d,
        game.lag,
        kept,
        agreed,
        best,
        threatened,
        chain,
        scale,
    )
