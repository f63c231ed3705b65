"""Replies to a belief when nobody mixes. They can be tried one by one, so they need no letters."""

from dataclasses import replace

from symgame.algebra import Region, Signs, intersection, simplify, union, where
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.strategic_form import surely
from symgame.model.finite.tree import InformationSet
from symgame.solve.finite.beliefs.signalling import SenderReceiver, sender_receiver
from symgame.working.finite.records.choices import Deters, Temptation
from symgame.working.finite.search.best_replies import beats
from symgame.working.finite.search.incentives import broken, require
from symgame.working.finite.search.search_state import Inference, SearchBranch, SearchState, narrowed, unknowns_in


def pure_check(situation: SearchState, supposed: list[InformationSet]) -> Inference | None:
    """The replies on the path come first, then a switch between messages that are sent, and then the unsent ones."""
    if (parts := sender_receiver(situation.tree)) is None:
        return None
    if replies := [at for at in supposed if at in situation.supports]:
        return require(situation, replies[0])
    unsent = [message for message, at in parts.replies.items() if at in situation.open and at in situation.off_path]
    moves = {(at, at.actions.index(message)) for at in supposed for message in unsent if message in at.actions}
    sent_only = replace(situation, struck=situation.struck | moves)
    if refuted := [at for at in supposed if broken(sent_only, at)]:
        return require(sent_only, refuted[0])
    return _deterring_replies(situation, parts, unsent)


def _deterring_replies(situation: SearchState, parts: SenderReceiver, unsent: list[str]) -> Inference | None:
    """Once the path is known, finds the replies to an unsent message that keep every type from sending it."""
    tree = situation.tree
    for message in unsent:
        at = parts.replies[message]
        tempted = _tempted(situation, [parts.types[kind] for kind in parts.nodes[message]], message)
        earned = [expected_payoffs(tree, situation.play, tree.members[own][0])[parts.sender] for own in tempted]
        if not tempted or unknowns_in(earned):
            continue
        replies, types = situation.allowed(at), []
        for own, kept in zip(tempted, earned):
            after = tree.nodes[parts.nodes[message][parts.types.index(own)]].children
            paid = tuple(expected_payoffs(tree, {}, after[reply])[parts.sender] for reply in replies)
            types.append(Temptation(own.name, kept, paid))
        signs = beats(situation).either(Signs.EQ)
        holds = [intersection(where(t.earned - t.payoffs[i], signs) for t in types) for i in range(len(replies))]
        ways = (when & _played(situation, at, reply) for reply, when in zip(replies, holds))
        needs = tuple(simplify(when, situation.region) for when in holds)
        step = Deters(message, tuple(at.actions[reply] for reply in replies), tuple(types), needs)
        struck = situation.struck | {(own, own.actions.index(message)) for own in tempted}
        return Inference((step,), [SearchBranch(narrowed(replace(situation, struck=struck), union(ways)))])
    return None


def _tempted(situation: SearchState, types: list[InformationSet], message: str) -> list[InformationSet]:
    return [at for at in types if at in situation.supposed and at.actions.index(message) in situation.allowed(at)]


def _played(situation: SearchState, at: InformationSet, action: int) -> Region:
    return intersection(where(odds - sure, Signs.EQ) for odds, sure in zip(situation.play[at], surely(at, action)))
