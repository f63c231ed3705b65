"""Recognises a game of bargaining: in each round one player names a number, and the other accepts it or does not."""

from typing import NamedTuple

from symgame.algebra import (
    ONE,
    ZERO,
    Formula,
    Region,
    Variable,
)
from symgame.calculus.functions import calls_in, depends_on
from symgame.model.ending import Ending, State
from symgame.model.repeated.game import RepeatedGame
from symgame.model.repeated.plays import Lottery, Node, Stop, Turn


class Offer(NamedTuple):
    """The rules of one round."""

    proposer: int
    responder: int
    letter: Variable
    allowed: Region
    agreed: tuple[Formula, ...]  # the payoffs if it is accepted
    rejected: Ending  # if play goes on
    risk: Formula = ZERO  # that a rejection ends the game
    fallback: tuple[Formula, ...] = (ZERO, ZERO)  # the payoffs if it does
    option: tuple[Formula, ...] = ()  # the payoffs if the responder opts out, where that is allowed
    chance: Formula = ONE  # that this proposer is drawn


def _has_only_rounds(game: RepeatedGame) -> bool:
    has_other_moves = game.start is None or any(
        len(part.endings) > 1 or part.endings[0].moves for part in game.closings.values()
    )
    return len(game.players) == 2 and not (game.stand_ins or game.costs or has_other_moves)


def offers_of(game: RepeatedGame) -> dict[State, Offer] | None:
    """In the order of play. None unless every round is an offer, and nothing else is chosen."""
    if not _has_only_rounds(game):
        return None
    found = {state: offer for state, rules in game.rounds.items() if (offer := _offer(rules.plays))}
    if len(found) < len(game.rounds):
        return None
    returns = [*found.values()][-1].rejected.next == game.start and len(found) <= 2
    return found if game.count or returns else None


def drawn_offers(game: RepeatedGame) -> list[Offer] | None:
    """None unless in every round nature draws, for all to see, which of the two makes an offer."""
    if not _has_only_rounds(game) or len(game.rounds) > 1:
        return None
    (rules,) = game.rounds.values()
    if not isinstance(draw := rules.plays, Lottery) or not rules.is_observed:
        return None
    found = [x._replace(chance=odds) for odds, node in zip(draw.odds, draw.children) if (x := _offer(node))]
    return found if len(draw.children) == len({each.proposer for each in found if not each.option}) == 2 else None


def _offer(pick: Node) -> Offer | None:
    if not isinstance(pick, Turn) or not (letter := pick.letter):
        return None
    if not isinstance(reply := pick.children[0], Turn) or not reply.seen or pick.at[0] == reply.at[0]:
        return None
    ends = [each.ending.gains for each in reply.children if isinstance(each, Stop) and each.ending.next is None]
    agreed = [gains for gains in ends if any(depends_on(x, [letter]) for x in gains)]
    options = [gains for gains in ends if gains not in agreed]
    match [each for each in reply.children if not isinstance(each, Stop) or each.ending.next is not None]:
        case [Stop(rejected)]:
            risk, fallback = ZERO, (ZERO,) * len(rejected.gains)
        case [Lottery(odds=odds, children=(Stop(one), Stop(other)))] if (one.next is None) != (other.next is None):
            risk, fallback, rejected = (odds[0], one.gains, other) if one.next is None else (odds[1], other.gains, one)
        case _:
            return None
    if len(agreed) != 1 or options[1:] or calls_in(agreed[0]):
        return None
    if any(depends_on(x, [letter]) for x in (*rejected.gains, risk, *fallback)):
        return None
    return Offer(
        pick.at[0], reply.at[0], letter, pick.allowed, agreed[0], rejected, risk, fallback, next(iter(options), ())
    )
