"""In cheap talk, a message that no type sends may be taken just as one that is sent. It then tempts no one."""

from dataclasses import replace

from symgame.solve.finite.beliefs.signalling import sender_receiver
from symgame.working.finite.search.search_state import SearchState, with_values


def without_unsent(situation: SearchState) -> SearchState:
    """Once the types' supports are supposed, leaves only the messages in use to be argued about."""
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
