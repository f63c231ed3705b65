"""The intuitive criterion, worked for each outcome in which the sender's types leave a message unsent."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from symgame.algebra import Formula, Region, Signs, implies, is_empty, reduced, simplify, union, where, without
from symgame.algebra.generic import is_on_knife_edge
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.subgames import dealt_regions
from symgame.model.finite.tree import FiniteGame
from symgame.solve.answers import Equilibria
from symgame.solve.finite.beliefs.signalling import SenderReceiver, after_every_reply, never_best, sender_receiver
from symgame.working.finite.by_outcome import Outcome, by_outcome, cheap_messages
from symgame.working.finite.records.choices import Temptation
from symgame.working.finite.records.results import Criterion, Judgement, Listed
from symgame.working.finite.search.search_state import are_probabilities, mover_at
from symgame.working.steps import Begin, Distribution, Gap, Omitted, Step, Steps, Topic

MOST_WORKED = 6
Table = dict[str, list[Formula]]  # for each type, a number for each reply


def intuitive_criterion(answer: Equilibria) -> Steps:
    game = answer.game
    outcomes = [(one, own) for one in (by_outcome(answer) if answer.signalling else ()) if (own := criteria(game, one))]
    steps: list[Step] = []
    shown = ([each for each in outcomes if not is_on_knife_edge(each[0].path.when)] or outcomes)[:MOST_WORKED]
    for outcome, worked in shown:
        plays = tuple(Distribution(mover_at(game, at), at.actions, mix) for at, mix in outcome.path.play.items())
        bounds = are_probabilities((Formula(letter), 1 - Formula(letter)) for letter in outcome.path.free)
        steps.append(Listed(plays, simplify(outcome.path.when, game.domain & bounds), outcome.kind(game)))
        decisive = [step for step in worked if all(judgement.tempted for judgement in step.judgements)]
        steps += decisive[:1] or [replace(step, is_only=not worked[1:]) for step in worked]
    omitted = [Omitted(Gap.FAMILIES, len(outcomes) - len(shown))] if len(shown) < len(outcomes) else []
    return (Begin(Topic.INTUITIVE_CRITERION), *steps, *omitted) if steps else ()


def criteria(game: FiniteGame, outcome: Outcome) -> list[Criterion]:
    """One for each message that the outcome leaves unsent. None for a game in pieces, or with too few cards.

    In cheap talk a reply to a message that is sent could also follow one that is not, so no type is ever ruled out.
    """
    parts, is_dealt = sender_receiver(game.shape), all(implies(game.domain, one) for one in dealt_regions(game.shape))
    if parts is None or cheap_messages(game) or game.pieces[1:] or outcome.path.radicals or not is_dealt:
        return []
    return [_worked(game, parts, outcome, message) for message in _unsent(parts, outcome)]


def _unsent(parts: SenderReceiver, outcome: Outcome) -> list[str]:
    sent = {message for at in parts.types for message, odds in zip(at.actions, outcome.path.play[at]) if odds}
    return [message for message in parts.replies if message not in sent and len(parts.nodes[message]) > 1]


def _worked(game: FiniteGame, parts: SenderReceiver, outcome: Outcome, message: str) -> Criterion:
    tree, at, region = game.shape, parts.replies[message], outcome.path.when & game.domain
    types, to_receiver = [], Table()
    for kind, node in parts.nodes[message].items():
        own, paid = parts.types[kind], [expected_payoffs(tree, {}, child) for child in tree.nodes[node].children]
        earned = expected_payoffs(tree, outcome.members[0].play, tree.members[own][0])[parts.sender]
        types.append(Temptation(own.name, earned, tuple(payoffs[parts.sender] for payoffs in paid)))
        to_receiver[own.name] = [payoffs[parts.receiver] * game.better for payoffs in paid]
    gains = {kind: [reduced(payoff - earned) * game.better for payoff in paid] for kind, earned, paid in types}
    never = never_best([*to_receiver.values()], game.domain)
    judged = _judgements(gains, to_receiver, at.actions, region, game.domain)
    return Criterion(
        game.players[parts.receiver],
        message,
        at.actions,
        tuple(reply for reply, when in zip(at.actions, never) if implies(region, when)),
        tuple(types),
        tuple(one._replace(when=simplify(one.when, region)) for one in judged if not is_empty(one.when)),
    )


def _judgements(
    gains: Table, to_receiver: Table, replies: tuple[str, ...], region: Region, domain: Region
) -> Iterator[Judgement]:
    """Divides the region by which types are sure to lose by the message, and then by the verdict."""
    always = partial(after_every_reply, never=(never := never_best([*to_receiver.values()], domain)))
    content = region
    for own in gains.values():
        content = always(content, gains=own, signs=Signs.LE)
    yield Judgement(content, ())
    loses = {kind: always(region, gains=own, signs=Signs.LT) for kind, own in gains.items()}
    for hopeful in (some for size in range(len(gains)) for some in itertools.combinations(gains, size + 1)):
        left = without(region, union([content, *(loses[kind] for kind in hopeful)]))
        for kind in gains.keys() - {*hopeful}:
            left &= loses[kind]
        if is_empty(left):
            continue
        unfit = never_best([to_receiver[kind] for kind in hopeful], domain)
        for kind in hopeful if len(hopeful) < len(gains) else ():
            fails = after_every_reply(left, unfit, gains[kind], Signs.GT)
            yield Judgement(fails, hopeful, tuple(r for r, no in zip(replies, unfit) if not implies(fails, no)), kind)
            left = without(left, fails)
        lures = tuple(
            r for i, r in enumerate(replies) if implies(left, _for_all(without(left, never[i]), gains, i, Signs.GT))
        )
        for i, reply in enumerate(replies):
            deters = _for_all(without(left, unfit[i]), gains, i, Signs.LE)
            hopes = (_hope(deters, gains[kind], never, replies) for kind in hopeful)
            yield Judgement(deters, hopeful, lures, deterrent=reply, hopes=tuple(hopes))
            left = without(left, deters)
        yield Judgement(left, hopeful, lures)


def _hope(region: Region, gains: list[Formula], never: list[Region], replies: tuple[str, ...]) -> str:
    serving = (without(where(gain, Signs.GE), unfit) for gain, unfit in zip(gains, never))
    return next((reply for reply, when in zip(replies, serving) if implies(region, when)), "")


def _for_all(region: Region, gains: Table, reply: int, signs: Signs) -> Region:
    """The part of the region where every type's gain after the reply has this sign."""
    for own in gains.values():
        region &= where(own[reply], signs)
    return region
