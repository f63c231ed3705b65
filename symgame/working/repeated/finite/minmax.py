"""The working for a minmax value: the best reply to each punishment, and why no mix can do better."""

from typing import NamedTuple

from symgame.algebra import Formula, dot, greatest, reduced, unknown
from symgame.model.family import Family
from symgame.model.finite.strategic_form import strategic_form
from symgame.model.finite.tree import FiniteGame
from symgame.solve.repeated.finite.folk_theorem import Minmax


class HeldDown(NamedTuple):
    replies: dict[str, Formula]  # for each action of the punisher, what the best reply to it pays
    mixed_over: tuple[str, ...]  # the actions of the best mixed punishment
    chance: Formula  # of the first of those, which is a letter if they are two
    against_mix: dict[str, Formula]  # what each of the player's actions then pays
    secure: Family  # play by which the player gets the mixed value or better, whatever the other does


def held_down(table: FiniteGame, player: int, value: Minmax) -> HeldDown | None:
    """None unless one argument serves all values of the parameters."""
    if table.pieces[1:] or value.pure[1:] or value.mixed[1:] or value.secure[1:]:
        return None
    (mixed,), (secure,), rows = value.mixed, value.secure, strategic_form(table.shape).matrix(player, player)
    ((other, mix),), (own,) = mixed.play.items(), secure.play
    replies = {}
    for label, column in zip(other.actions, zip(*rows)):
        (_, best), *cases = greatest([payoff * table.better for payoff in column], table.domain)
        if cases or mixed.free or mixed.radicals:
            return None
        replies[label] = column[best]
    used = [i for i, odds in enumerate(mix) if odds]
    chance = mix[used[0]]
    if len(used) == 2:
        chance = Formula(unknown(next(name for name in ("q", "r", "z", "q_0") if name not in table.letters), 0))
        mix = tuple(chance if i == used[0] else 1 - chance if odds else odds for i, odds in enumerate(mix))
    against = {label: reduced(dot(mix, row)) for label, row in zip(own.actions, rows)}
    return HeldDown(replies, tuple(other.actions[i] for i in used), chance, against, secure)
