"""Keeps the moves of a play in a repeated game, and makes its ending when the round is over."""

from collections.abc import Sequence
from dataclasses import replace

from symgame.algebra import Formula, Kind
from symgame.calculus.functions import letters_in
from symgame.diagnostics import mistake
from symgame.elaborate import steps
from symgame.elaborate.accounts import Account
from symgame.elaborate.rounds import Repetition
from symgame.elaborate.scope import CardNeededError, FaceDown, Scope
from symgame.model.ending import Ending, Made, State, Value
from symgame.model.game import Leaf
from symgame.syntax.slips import quoted


def with_move(
    account: Account,
    step: steps.Turn,
    at: tuple[int, int] | None,
    label: str,
    value: Value,
    players: Sequence[str],
    unrevealed: int,
    state: State,
) -> Account:
    """`unrevealed` counts the moves just before this one that were made at the same time."""
    player, index = at or (None, None)
    name = step.name if isinstance(step, steps.Pick | steps.PickNumber) else players[at[0]] if at else ""
    seen_by = frozenset(range(len(players)) if step.at_once else step.watchers)
    revealed = len(account.moves) - unrevealed
    saw = tuple(
        position
        for position, move in enumerate(account.moves)
        if move.player == player or (player in move.seen_by and position < revealed and step.at is None)
    )
    is_interval, is_public = isinstance(step, steps.PickNumber), len(seen_by) == len(players)
    made = Made(player, index, name, label, value, is_interval, seen_by, is_public, saw)
    return account._replace(moves=(*account.moves, made), states=(*account.states, state))


def with_card(account: Account, name: str, label: str, value: Value) -> Account:
    """Nobody sees the draw itself. Where the card is shown to all, it is part of the signal."""
    return account._replace(moves=(*account.moves, Made(None, None, name, label, value, False, frozenset(), False, ())))


def state_of(scope: Scope, repetition: Repetition) -> State:
    state = tuple((name, scope.names[name]) for name in repetition.carried if name in scope.names)
    for name, value in state:
        if isinstance(value, FaceDown):
            raise CardNeededError(name)
        if isinstance(value, Formula) and value.variables:
            for letter in (letter for letter in letters_in([value]) if letter.kind is Kind.FREE):
                message = f"{quoted(name)} is handed to the next round, but has endless values"
                hint = f"`{letter}` is picked from an interval; list its options, as in `0..1 by 1/4`"
                raise mistake(message, repetition.statement.place, hint)
    return state


def with_ending(leaf: Leaf, account: Account, scope: Scope, following: State | None) -> Leaf:
    names = {name: value for name, value in scope.names.items() if isinstance(value, Formula | str)}
    return replace(leaf, ending=Ending(leaf.payoffs, following, account.moves, account.shown, names, account.states))
