"""Where a signal for each type and a rule for each reply are a perfect Bayesian equilibrium.

They must be a Nash equilibrium, which settles the signals that are sent, and be best in every subgame. After any other
signal, some belief must make the replies an equilibrium among the receivers.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields

from symgame.algebra import Region, Signs, implies, intersection, simplify, union, without
from symgame.calculus.signs import holds, possible, projected
from symgame.diagnostics import past_limit
from symgame.model.continuous.profiles import Profile, plays
from symgame.model.continuous.rules import ContinuousGame, Node
from symgame.model.continuous.signalling import SignallingGame, signalling
from symgame.solve.answers import Concept
from symgame.solve.continuous import check as stagewise
from symgame.solve.continuous.induction import History, Induction
from symgame.solve.continuous.signals.equilibria import with_every_type
from symgame.solve.continuous.signals.receivers import after_signal, receivers_stage, responses
from symgame.solve.continuous.signals.scope import require_no_beliefs
from symgame.solve.continuous.stage import Agent
from symgame.solve.work import Work, limits_as_errors


@dataclass(frozen=True)
class SignalCheck(stagewise.Check):
    parts: SignallingGame
    supporting: Region  # the parameters, signals and beliefs for which the replies are best
    unsupported: Region  # the parameters and signals for which there is no such belief


def check(game: ContinuousGame, profile: Profile, concept: Concept, work: Work) -> stagewise.Check:
    """In a signalling game, the rules are written in the one letter that `shared` has for the signal."""
    if (parts := signalling(game)) is None:
        require_no_beliefs(game.root)
        return stagewise.check(game, profile, concept, work)
    if not implies(game.domain, with_every_type(parts)):
        raise past_limit(
            "beliefs are checked only where every type has a chance", hint="narrow the domain with --assume"
        )
    shared = parts.shared

    def movers(start: History) -> Iterator[tuple[Node, History, Agent]]:
        induction = Induction(shared.root, game.better, work)
        for subgame in induction.subgames(shared.root, start):
            yield from stagewise.stage_movers(induction, *subgame)
        yield from stagewise.from_the_start(shared, start)

    with limits_as_errors(work):
        supporting = _supporting(parts, profile, work)
        unsupported = possible(without(game.domain & parts.sendable, projected(supporting, parts.belief_letters)))
        failing = projected(unsupported, [parts.signal])
    found = stagewise.check_movers(shared, profile, concept, movers, work)
    own = {field.name: getattr(found, field.name) for field in fields(found)}
    own |= {
        "when": simplify(possible(without(found.when & game.domain, failing)), game.domain),
        "strict": Region.NOWHERE,
    }
    return SignalCheck(**own, parts=parts, supporting=supporting, unsupported=unsupported)


def _supporting(parts: SignallingGame, profile: Profile, work: Work) -> Region:
    stage, found = receivers_stage(parts, parts.game.domain, work), []
    for play in plays(after_signal(parts), profile, parts.game.domain & parts.sendable):
        for response in (each for each in responses(parts, stage) if each.play.keys() == play.actions.keys()):
            same = intersection(holds(action - play.actions[c], Signs.EQ) for c, action in response.play.items())
            found.append(projected(possible(play.when & response.when & same), response.free))
    return union(found)
