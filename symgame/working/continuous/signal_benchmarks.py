"""Two points of reference in a signalling game: the least-cost separating equilibrium, and full information."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from symgame.algebra import ZERO, Formula, Region, Signs, implies, simplify, total, union
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.calculus.signs import holds, never, possible, with_values
from symgame.model.continuous.rules import Choice
from symgame.model.continuous.signalling import Drawn
from symgame.solve.answers import Reach
from symgame.solve.continuous.induction import existence
from symgame.solve.continuous.signals.equilibria import Signals, kind_of
from symgame.solve.continuous.signals.off_path import OffPath
from symgame.solve.continuous.supremum import above, fewest, suprema
from symgame.solve.objective import objectives
from symgame.working.steps import Step

MOST_CASES = 2


class Outcome(NamedTuple):
    """What one type sends, meets and earns."""

    drawn: Drawn
    signal: Formula | None  # None if a whole range serves as well
    play: Mapping[Choice, Formula]
    payoff: Formula


class Trend(NamedTuple):
    """How a type's payoff moves with its signal across the separating equilibria."""

    drawn: Drawn
    signal: Formula
    payoff: Formula
    direction: int  # 0 if it does not move one way


class LeastCost(NamedTuple):
    """A separating equilibrium that no other improves on for any type."""

    when: Region
    trends: tuple[Trend, ...]
    outcomes: tuple[Outcome, ...]


class Informed(NamedTuple):
    """A type's best signal if the receivers know the type."""

    reply: Mapping[Choice, Formula]  # to the signals near it
    objective: Formula
    needs: Region  # the signals that get this reply
    is_tie: bool  # the receivers have another best reply to the best signal
    outcome: Outcome


class Ban(NamedTuple):
    """Play if the signal is held at zero."""

    play: Mapping[Choice, Formula]
    payoffs: tuple[tuple[Drawn, Formula, Formula], ...]  # then, and in the least-cost separating equilibrium


@dataclass(frozen=True)
class FullInformation(Step):
    signal: Choice
    types: tuple[Informed, ...]
    separating: tuple[LeastCost, ...]
    ban: Ban | None = None


def least_cost(answer: Signals, off_path: OffPath) -> tuple[LeastCost, ...]:
    """Empty if the types do not agree on one best, or if it takes many cases."""
    parts, domain, better = answer.parts, off_path.domain, answer.game.better
    rows = [row for row in zip(answer.families, answer.verdicts) if kind_of(row[1].pools) == "separating"]
    owners = {
        piece: (family, verdict.earned)
        for family, verdict in rows
        for piece in objectives(family.when, total(verdict.earned) * better, family.free, domain)
    }
    tops = fewest(suprema([*owners], existence(f for f, _ in rows) & domain, off_path.work)) if rows else []
    found = []
    for top in tops:
        if top.reach is not Reach.ATTAINED or top.piece is None or tops[MOST_CASES:]:
            return ()
        (family, earned), trends, outcomes = owners[top.piece], [], []
        for t, (sender, copies) in enumerate(zip(parts.types, parts.copies)):
            best = substitute(earned[t], top.values)
            rivals = [each for f, v in rows for each in objectives(f.when, v.earned[t] * better, f.free, domain)]
            if depends_on(best, family.free) or above(rivals, best * better, top.when, off_path.work).cells:
                return ()
            made = {own: family.play[copy][0] for own, copy in copies.items() if copy in family.play}
            sent = made.pop(sender.node.choice)
            if (letter := next((v for v in family.free if sent == Formula(v)), None)) and best != earned[t]:
                slope, inside = derivative(earned[t], letter), family.when & top.when & domain
                direction = never(slope, Signs.LT, inside) - never(slope, Signs.GT, inside)
                trends.append(Trend(sender.drawn, sent, earned[t], direction))
            sent, play = substitute(sent, top.values), {c: substitute(x, top.values) for c, x in made.items()}
            outcomes.append(Outcome(sender.drawn, None if depends_on(sent, family.free) else sent, play, best))
        assert top.height is not None
        others = (piece for piece in owners if owners[piece][0] is not family)
        ties = union(piece.region & holds(piece.value - top.height, Signs.EQ) for piece in others)
        if possible(ties & top.when).cells or (rows[1:] and not trends and not tops[1:]):
            return ()
        found.append(LeastCost(simplify(top.when, domain), tuple(trends), tuple(outcomes)))
    return tuple(found)


def banned(informed: Sequence[Informed], cheapest: Sequence[LeastCost], off_path: OffPath) -> Ban | None:
    """Only for a signal that is pure waste, in that no type would send it under full information."""
    parts, domain = off_path.parts, off_path.domain
    if len(cheapest) != 1 or not cheapest[0].trends or not implies(domain, cheapest[0].when):
        return None
    if len(informed) < len(parts.types) or any(each.outcome.signal != ZERO for each in informed):
        return None
    at = {**parts.posterior(tuple(off_path.types)), parts.signal: ZERO}
    replies = [found for each in off_path.responses if (found := each.at(at)) and possible(found.when & domain).cells]
    if len(replies) != 1 or replies[0].free or not implies(domain, replies[0].when):
        return None
    pairs = zip(cheapest[0].outcomes, replies[0].amounts)
    return Ban(replies[0].play, tuple((each.drawn, own[parts.sender], each.payoff) for each, own in pairs))


def full_information(off_path: OffPath) -> Iterator[Informed]:
    """One for each type whose best signal is attained, and has one formula for all the parameters."""
    parts, domain, letter = off_path.parts, off_path.domain, off_path.parts.signal
    for t, sender in enumerate(parts.types):
        replies = [sure for response in off_path.responses if (sure := response.at(parts.posterior((t,))))]
        owners = {
            piece: reply
            for reply in replies
            if not reply.free and (worth := reply.worth(t, parts)) is not None
            for piece in objectives(reply.when & parts.sendable, worth, (letter,), domain)
        }
        tops = fewest(suprema([*owners], domain, off_path.work))
        if len(tops) != 1 or any(reply.free for reply in replies):
            return
        if (top := tops[0]).reach is not Reach.ATTAINED or top.piece is None:
            return
        reply = owners[top.piece]
        mine = {c.variable for c in sender.later}
        rule, objective = {c: x for c, x in reply.play.items() if c.variable in mine}, reply.amounts[t][parts.sender]
        play = {choice: substitute(x, top.values) for choice, x in rule.items()}
        if letter not in top.values and depends_on(total(x * x for x in play.values()), [letter]):
            return
        others = (other for other in replies if substitute(other.amounts[t][parts.sender] - objective, top.values))
        is_tie = any(possible(with_values(other.when, top.values) & domain).cells for other in others)
        outcome = Outcome(sender.drawn, top.values.get(letter), play, substitute(objective, top.values))
        yield Informed(rule, objective, simplify(reply.when, domain & parts.sendable), is_tie, outcome)
