"""Where a guessed bid function, used by every bidder, is an equilibrium.

It is one where it agrees with the solution for almost every type. Where every symmetric equilibrium is proved to be
that solution, it is one nowhere else.
"""

from dataclasses import dataclass

from symgame.algebra import Formula, Region, Signs, Undecided, simplify, union, without
from symgame.calculus.functions import derivative, substitute
from symgame.calculus.power_products import gathered
from symgame.calculus.power_sums import joined, vanishing
from symgame.calculus.signs import holds, possible, projected, with_values
from symgame.calculus.volumes import with_volume
from symgame.model.continuous.profiles import Play, Profile, Rule
from symgame.model.continuous.types.auction.game import AuctionGame
from symgame.solve.answers import Concept, Question
from symgame.solve.continuous.check import Check
from symgame.solve.continuous.types.auction.bids import CHANCE, Entry
from symgame.solve.continuous.types.auction.equilibria import Bidding, Biddings, solve
from symgame.solve.work import Work, limits_as_errors


@dataclass(frozen=True)
class GuessCheck(Check):
    """It has the payoffs only where the guess is an equilibrium, and no deviations."""

    solved: Biddings
    residual: Formula | None  # the left side of the first-order condition, for a guess that is one formula


def check(game: AuctionGame, profile: Profile, concept: Concept, work: Work) -> GuessCheck | None:
    """None if the bidders' guesses differ, or if the solution does not settle it."""
    if (guess := common_rule(game, profile)) is None:
        return None
    solved = solve(game, Question(concept), work)
    if solved.stopped or len(solved.families) < len(solved.cases):
        return None
    with limits_as_errors(work):
        try:
            agreeing = [_agreeing(case, guess) for case in solved.cases]
        except Undecided:
            return None
        for case, when in zip(solved.cases, agreeing):
            if not case.is_only_one and possible(without(case.when & game.domain, when)).cells:
                return None
        plays = []
        for case, when in zip(solved.cases, agreeing):
            paid = tuple(x for x in game.by_player(case.amounts) if x is not None)
            if when.cells and len(paid) == len(game.players + game.reports):
                plays.append(Play(when, paid, {}))
        when = simplify(union(agreeing), game.domain)
        return GuessCheck(
            game, concept, profile, when, None, tuple(plays), (), (), (), solved, _residual(solved, guess)
        )


def common_rule(game: AuctionGame, profile: Profile) -> Rule | None:
    """In the first stand-in's type."""
    rules = set()
    for choice, draw in game.seats:
        names = {draw.variable: Formula(game.auction.draw.variable)}
        rules.add(tuple((with_values(when, names), substitute(bid, names)) for when, bid in profile[choice]))
    return rules.pop() if len(rules) == 1 else None


def _agreeing(case: Bidding, guess: Rule) -> Region:
    assert case.start is not None and case.rules is not None
    auction, start, outside = case.auction, case.start, case.rules.exit
    own = auction.stand_ins[0]
    types = case.when & auction.draw.strictly_around(Formula(own.type))
    bidding = Region.NOWHERE if start.entry is Entry.NONE else Region.EVERYWHERE
    if start.entry is Entry.SOME and start.type is not None:
        bidding = holds((Formula(own.type) - start.type) * auction.side, Signs.GT)
    wrong = []
    for when, bid in guess:
        if case.bid is not None:
            alike = vanishing(gathered(bid - case.bid, types), own.type)
            wrong.append(without(types & when & bidding, alike))
        if outside:
            stays_out = with_values(outside.bids & auction.bids.around(Formula(own.bid)), {own.bid: bid})
            wrong.append(without(without(types & when, bidding), stays_out))
    return possible(without(case.when, projected(with_volume(possible(union(wrong)), [own.type]), [own.type])))


def _residual(solved: Biddings, guess: Rule) -> Formula | None:
    case = solved.cases[0]
    if guess[1:] or solved.cases[1:] or case.equation is None or case.chance is None or case.auction.lag:
        return None
    (kind, bid, _), guessed = case.auction.stand_ins[0], guess[0][1]
    try:
        prize, effect = (substitute(x, {bid: guessed, CHANCE: case.chance}) for x in case.equation[:2] if x is not None)
    except ZeroDivisionError:
        return None
    return joined(prize * derivative(case.chance, kind) + effect * derivative(guessed, kind), kind)
