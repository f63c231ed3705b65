"""Opens the case in which some information sets use exactly the supposed actions."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from symgame.algebra import (
    Region,
    Signs,
    intersection,
    signs_on,
    simplify,
    total,
    where,
)
from symgame.model.finite.tree import InformationSet
from symgame.solve.finite.beliefs.signalling import kind_of, sender_receiver
from symgame.working.finite.search.action_payoffs import chances_of
from symgame.working.finite.search.search_state import (
    SearchBranch,
    SearchState,
    is_untouched,
    narrowed,
    restricted,
    with_values,
)
from symgame.working.finite.search.signals import is_long_talk, senders


def are_senders(situation: SearchState, sets: Iterable[InformationSet]) -> bool:
    """Whether these are the sender's open sets in a signalling game, and play gets to them."""
    types = senders(situation.tree)
    return bool(types) and set(types) - situation.settled == set(sets) and is_signal_reached(situation)


def is_signal_reached(situation: SearchState) -> bool:
    chances = chances_of(situation.tree, situation.play, senders(situation.tree)[0])
    return signs_on(total(chances), situation.region) is not Signs.EQ


def supposing(situation: SearchState, supports: Mapping[InformationSet, tuple[int, ...]]) -> SearchBranch | None:
    """The case in which these sets use exactly these actions, unless that contradicts what is known."""
    condition = intersection(
        where(odds, Signs.GT if action in support else Signs.EQ)
        for at, support in supports.items()
        for action, odds in enumerate(situation.play.get(at, ()))
    )
    case = narrowed(situation, condition)
    for at, support in supports.items():
        case = case and restricted(case, at, support)[0]
    if case is None:
        return None
    types = senders(case.tree) if are_senders(case, supports) else ()
    copies = {} if is_long_talk(case.game.shape) else case.copying
    alike = (at for own in supports for at in (own, *(at for at in copies if copies[at] == own)))
    plays = tuple(map(case.shown, types or alike))
    kind = kind_of(types, case.play) if types else ""
    case = replace(case, supposed=case.supposed.union(supports))
    if types and case.has_beliefs and is_long_talk(case.game.shape):
        case = _without_unsent(case)
    says_more = not all(is_untouched(situation, at) for at in supports)
    when = simplify(condition, situation.region) if says_more else Region.EVERYWHERE
    return SearchBranch(case, (), when, plays, kind)


def _without_unsent(situation: SearchState) -> SearchState:
    """In cheap talk, a message that no type sends may be taken just as one that is sent. It then tempts no one."""
    parts = sender_receiver(situation.tree)
    assert parts is not None
    sent = {at.actions[action] for at in parts.types for action in situation.support(at)}
    model = next(at for message, at in parts.replies.items() if message in sent)
    unsent = {message: at for message, at in parts.replies.items() if message not in sent}
    pairs = (pair for at in unsent.values() for pair in zip(situation.play[at][:-1], situation.play[model]))
    values = {own.variables[0]: odds for own, odds in pairs if own.size == 1 and own.variables}
    return replace(
        with_values(situation, values),
        sets=tuple(at for at in situation.sets if at not in unsent.values()),
        struck=situation.struck | {(at, at.actions.index(message)) for at in parts.types for message in unsent},
        copying={**situation.copying, **dict.fromkeys(unsent.values(), model)},
    )
