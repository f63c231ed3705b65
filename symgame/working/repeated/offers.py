"""The working for bargaining: in each round one player names a number, and the other accepts it or lets play go on.

The proposer concedes just enough for the responder to accept. That is worked out here as a course does it, and is
used only where it gives the solver's one equilibrium.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from symgame.algebra import (
    ONE,
    ZERO,
    Formula,
    Region,
    Signs,
    Variable,
    dot,
    implies,
    intersection,
    signs_on,
    simplify,
    total,
    union,
    where,
)
from symgame.calculus.functions import depends_on, substitute
from symgame.model.ending import State
from symgame.model.family import Family
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.repeated.endless import Endless, line_of
from symgame.solve.repeated.lines import Line, RoundByRound
from symgame.solve.repeated.stationary import Place, stages_of
from symgame.working.claims import Rearrangement, Relation
from symgame.working.rearrange import rearranged, slope
from symgame.working.repeated.offer_rules import Offer, drawn_offers, offers_of
from symgame.working.repeated.value_equations import value_letters
from symgame.working.steps import Step

MOST_CASES = 3  # of the parameters, in one round


@dataclass(frozen=True)
class Bargain(Step):
    """One round, solved for what a rejection is worth."""

    proposer: int
    responder: int
    letter: Variable
    waiting: tuple[Formula, ...]  # what each gets from the next round on, as seen from there
    risk: Formula
    fallback: tuple[Formula, ...]
    meanwhile: tuple[Formula, ...]  # what this round pays, if play goes on
    refusal: tuple[Formula, ...]  # what a rejection is worth to each, as seen from this round
    accepts: Rearrangement
    offer: Formula
    payoffs: tuple[Formula, ...]

    @property
    def is_corner(self) -> bool:
        """Whether the responder would accept more than can be asked."""
        return self.offer != self.accepts.lines[-1].right

    @property
    def surplus(self) -> Formula:
        """What the proposer gets beyond a rejection."""
        return self.payoffs[self.proposer] - self.refusal[self.proposer]

    @property
    def ties(self) -> bool:
        """Whether both are indifferent between the agreement and a rejection."""
        return not (self.surplus or self.is_corner)


@dataclass(frozen=True)
class OfferRound(Step):
    """One of a fixed number of rounds, in one case of the parameters."""

    number: int
    when: Region
    chances: tuple[Formula, ...]  # of each proposer
    bargains: tuple[Bargain, ...]
    option: Relation | None  # what opting out pays the responder, against what waiting does

    @property
    def values(self) -> tuple[Formula, ...]:
        """Before the proposer is drawn."""
        return tuple(dot(self.chances, paid) for paid in zip(*(each.payoffs for each in self.bargains)))


class OutsideOption(NamedTuple):
    """What opting out pays a responder, held against waiting."""

    waits: Bargain  # in the letters for the offers
    compared: Relation  # at the equilibrium's offers, with opting out on the left
    when: Region


@dataclass(frozen=True)
class Alternation(Step):
    """Each round's offer in terms of the next one's, and then all of them solved."""

    conditions: tuple[Bargain, ...]
    equation: Rearrangement  # for the first offer, once the second is put in
    solved: tuple[Bargain, ...]
    pie: Formula | None  # if the two take turns to split it, so that the bounds of Shaked and Sutton apply
    options: tuple[OutsideOption, ...]
    when: Region


@dataclass(frozen=True)
class Recognition(Step):
    """The proposer is drawn in each round. The offers in terms of the players' values, and then those solved."""

    chances: tuple[Formula, ...]
    conditions: tuple[Bargain, ...]
    pie: Formula  # the sum of the values
    equation: Rearrangement  # for the first player's value, once the other's is put in
    solved: tuple[Bargain, ...]


def _bargain(offer: Offer, waiting: Sequence[Formula], game: RepeatedGame) -> Bargain | None:
    """None unless what the proposer gains by the number, the responder loses."""
    rates = [slope(offer.agreed[player], offer.letter) for player in (offer.proposer, offer.responder)]
    if {rate and signs_on(rate, game.domain) for rate in rates} != {Signs.GT, Signs.LT}:
        return None
    parts = zip(offer.fallback, offer.rejected.gains, game.discounted(waiting))
    refusal = tuple(offer.risk * end + (1 - offer.risk) * (now + later) for end, now, later in parts)
    enough = Relation(offer.agreed[offer.responder], Signs.GE, refusal[offer.responder])
    is_solved = enough.left == Formula(offer.letter)
    accepts = Rearrangement(game.domain, (enough,)) if is_solved else rearranged(enough, game.domain, offer.letter)
    if accepts.lines[-1].left != Formula(offer.letter):
        return None
    delay, made = (tuple(waiting), offer.risk, offer.fallback, offer.rejected.gains), accepts.lines[-1].right
    return Bargain(offer.proposer, offer.responder, offer.letter, *delay, refusal, accepts, made, _paid(offer, made))


def _paid(offer: Offer, made: Formula) -> tuple[Formula, ...]:
    return tuple(substitute(amount, {offer.letter: made}) for amount in offer.agreed)


def _leaving(offer: Offer) -> Offer:
    """To opt out is to break off the talks for certain."""
    return offer._replace(risk=ONE, fallback=offer.option)


def _against_waiting(offer: Offer, waits: Bargain, game: RepeatedGame) -> Relation:
    compared = Relation(offer.option[offer.responder], Signs.LE, waits.refusal[offer.responder])
    return compared if implies(game.domain, where(compared.gap, Signs.LE)) else compared._replace(signs=Signs.GE)


def _is_the_answer(bargain: Bargain, line: Line, game: RepeatedGame) -> bool:
    if line.free or not implies(game.domain, line.when):
        return False
    is_same = line.play[0].mix[0][0] == bargain.offer and line.payoffs == bargain.payoffs
    return is_same and implies(game.domain, where(bargain.surplus, Signs.GE))


def backward_offers(answer: RoundByRound) -> list[OfferRound] | None:
    """First things first. A round has several only if the parameters decide what is offered in it."""
    game, drawn, in_turn = answer.game, drawn_offers(answer.game), offers_of(answer.game) or {}
    if answer.missing or answer.threats or not game.count or not (drawn or in_turn):
        return None
    found: list[OfferRound] = []
    later = [(game.domain, next(iter(game.closings.values())).endings[0].gains)]
    for (number, state), lines in reversed([each for each in answer.lines.items() if each[0].round <= game.count]):
        agreed = {line.payoffs for line in lines if not line.onward}  # a delay that ties with these is only remarked on
        lines = [line for line in lines if not line.onward or line.payoffs not in agreed]
        cases = [(when & line.when, waiting, line) for when, waiting in later for line in lines]
        alike: dict[OfferRound, list[Region]] = {}
        for position, (when, waiting, line) in enumerate(cases):
            rest = (other for i, (other, _, _) in enumerate(cases) if i < position or not implies(other, when))
            if not implies(when, union(rest)):  # or it is only a boundary between others
                offers, there = drawn or [in_turn[state]], replace(game, domain=when)
                if (step := _offer_round(number, offers, waiting, line, there)) is None:
                    return None
                alike.setdefault(step, []).append(when)
        steps = [replace(step, when=simplify(union(whens), game.domain)) for step, whens in alike.items()]
        if steps[MOST_CASES:] or not implies(game.domain, union(step.when for step in steps)):
            return None
        found, later = [*steps, *found], [(game.domain & step.when, step.values) for step in steps]
    return found


def _offer_round(
    number: int, offers: Sequence[Offer], waiting: Sequence[Formula], line: Line, game: RepeatedGame
) -> OfferRound | None:
    """None unless it is the solver's line."""
    bargains, option = [], None
    for offer in offers:
        bargain = _bargain(offer, waiting, game)
        if bargain and offer.option:
            option = _against_waiting(offer, bargain, game)
            bargain = _bargain(_leaving(offer), waiting, game) if option.signs is Signs.GE else bargain
        own = (move.mix[0][0] for move in line.play if move.player == offer.proposer)
        made = next((action for action in own if isinstance(action, Formula)), None)
        if not bargain or made is None or line.free:
            return None
        if made != bargain.offer:
            if not implies(game.domain & offer.allowed, bargain.accepts.result):
                return None
            bargain = replace(bargain, offer=made, payoffs=_paid(offer, made))
        bargains.append(bargain)
    step = OfferRound(number, Region.EVERYWHERE, tuple(x.chance for x in offers), tuple(bargains), option)
    claims = [*(where(x.surplus, Signs.GE) for x in bargains), *([where(option.gap, option.signs)] if option else [])]
    return step if step.values == line.payoffs and implies(game.domain, intersection(claims)) else None


def stationary_offers(answer: Endless) -> list[Alternation]:
    """One for each equilibrium, or none. Only outside options make for several cases."""
    if answer.missing or not (offers := offers_of(answer.game)):
        return []
    offers = _with_own_letters(offers, answer.game)
    steps = [_alternation(answer, family, offers) for family in answer.families]
    found = [step for step in steps if step]
    delayed = (family for family, step in zip(answer.families, steps) if not step)
    if not all(any(_is_a_delay(answer, family, step) for step in found) for family in delayed):
        return []
    is_whole = implies(answer.game.domain, union(step.when for step in found))
    return found if is_whole and (len(found) == 1 or all(step.options for step in found)) else []


def _is_a_delay(answer: Endless, family: Family[Place], step: Alternation) -> bool:
    """Whether it has the step's payoffs, and differs only where the proposer has nothing to gain by agreeing."""
    game = answer.game
    lines = [line_of(answer.at(family, i), stage.state, game) for i, stage in enumerate(stages_of(game))]
    return implies(game.domain & family.when, step.when) and all(
        line.payoffs == bargain.payoffs and (bargain.ties or line.play[0].mix[0][0] == bargain.offer)
        for line, bargain in zip(lines, step.solved)
    )


def _alternation(answer: Endless, family: Family[Place], offers: Mapping[State, Offer]) -> Alternation | None:
    domain, states = answer.game.domain, [stage.state for stage in stages_of(answer.game)]
    game = replace(answer.game, domain=domain & family.when)
    lines = {state: line_of(answer.at(family, i), state, game) for i, state in enumerate(states)}
    conditions, solved, options = [], [], []
    for state, offer in offers.items():
        if (following := offer.rejected.next or ()) == state or family.free:
            return None
        nexts = offers[following].agreed, lines[following].payoffs
        condition, bargain = (_bargain(offer, waiting, game) for waiting in nexts)
        if offer.option and condition and bargain:
            compared = _against_waiting(offer, bargain, game)
            options.append(OutsideOption(condition, compared, simplify(where(compared.gap, compared.signs), domain)))
            if compared.signs is Signs.GE:
                condition, bargain = (_bargain(_leaving(offer), waiting, game) for waiting in nexts)
        if not condition or not bargain or not _is_the_answer(bargain, lines[state], game):
            return None
        conditions.append(condition)
        solved.append(bargain)
    first, second = conditions
    twice = substitute(first.offer, {second.letter: second.offer})
    equation, met = _fixed_point(first.letter, twice, solved[0].offer, game), intersection(x.when for x in options)
    if equation is None or not implies(game.domain, met) or not implies(domain & met, family.when):
        return None
    pie = _pie([*offers.values()], game)
    return Alternation(tuple(conditions), equation, tuple(solved), pie, tuple(options), family.when)


def _fixed_point(letter: Variable, amount: Formula, solution: Formula, game: RepeatedGame) -> Rearrangement | None:
    """The equation letter = amount, gathered and then solved."""
    x, rate = Formula(letter), amount.derivative(letter)
    if not implies(game.domain, where(1 - rate, Signs.NE)):
        return None
    sides = (x, amount), (x * (1 - rate), amount - rate * x), (x, solution)
    return Rearrangement(game.domain, tuple(Relation(left, Signs.EQ, right) for left, right in sides))


def random_proposers(answer: Endless) -> list[Recognition]:
    """One, or none unless every agreement splits the same sum."""
    game, letters = answer.game, value_letters(answer)
    if answer.missing or len(answer.families) != 1 or not (offers := drawn_offers(game)) or not letters:
        return []
    (values,), line = letters.values(), line_of(answer.at(answer.families[0], 0), game.start, game)
    conditions, solved = ([x for offer in offers if (x := _bargain(offer, v, game))] for v in (values, line.payoffs))
    pie, made = total(line.payoffs), {(move.player, move.mix[0][0]) for move in line.play}
    is_answer = all((x.proposer, x.offer) in made and implies(game.domain, where(x.surplus, Signs.GE)) for x in solved)
    is_answer = is_answer and not line.free and implies(game.domain, line.when)
    if not is_answer or len(conditions + solved) < 4 or any(total(offer.agreed) != pie for offer in offers):
        return []
    chances, (first, second) = tuple(offer.chance for offer in offers), (value.variables[0] for value in values)
    paid = substitute(dot(chances, [each.payoffs[0] for each in conditions]), {second: pie - values[0]})
    equation = _fixed_point(first, paid, line.payoffs[0], game)
    if equation is None:
        return []
    return [Recognition(chances, tuple(conditions), pie, equation, tuple(solved))]


def _with_own_letters(offers: Mapping[State, Offer], game: RepeatedGame) -> dict[State, Offer]:
    """The rounds are built apart, so their letters may have one name or one position."""
    is_shared, found = len({offer.letter.name for offer in offers.values()}) < len(offers), {}
    for number, (state, offer) in enumerate(offers.items(), 1):
        name = f"{offer.letter.name}_{number}" if is_shared else offer.letter.name
        while name in (each.name for each in game.parameters):
            name += "0"
        letter = offer.letter._replace(name=name, position=number)
        values = {offer.letter: Formula(letter)}
        agreed = tuple(substitute(amount, values) for amount in offer.agreed)
        found[state] = offer._replace(letter=letter, allowed=offer.allowed.substitute(values), agreed=agreed)
    return found


def _pie(offers: Sequence[Offer], game: RepeatedGame) -> Formula | None:
    """None unless the two propose in turn, may split it in any way and no other, and lose only time by a rejection."""
    first, second = offers
    pie = sum(first.agreed, ZERO)
    if first.proposer == second.proposer or depends_on(pie, [first.letter]):
        return None
    for offer in offers:
        splits = where(offer.agreed[0], Signs.GE) & where(offer.agreed[1], Signs.GE)
        is_any_split = implies(game.domain & splits, offer.allowed) and implies(game.domain & offer.allowed, splits)
        if (
            sum(offer.agreed, ZERO) != pie
            or any(offer.rejected.gains)
            or offer.risk
            or offer.option
            or not is_any_split
        ):
            return None
    return pie if implies(game.domain, where(pie, Signs.GT)) else None
