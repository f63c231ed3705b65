"""Finds the information sets as the walk meets moves: two moves are one set when the mover has seen the same list."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from symgame.diagnostics import Diagnostic, GameError, Place, closest, mistake
from symgame.elaborate import steps
from symgame.elaborate.knowledge import (
    NOTHING,
    Memory,
    Sight,
    Standpoint,
    opens_with_shown_word,
    set_names,
    what_is_seen,
)
from symgame.elaborate.steps import NATURE
from symgame.model.game import InformationSet
from symgame.syntax.slips import quoted

_SILENT = Sight("", "")


class Known(NamedTuple):
    """One player's view of one play."""

    seen: int = NOTHING
    own_move: tuple[int, str] | None = None  # the set and the action of the player's last move
    turns: int = 0
    hidden: int = 0  # a bit for each player who has made a move that this one did not see


@dataclass(slots=True)
class _Set:
    standpoint: Standpoint
    actions: tuple[str, ...]
    own_move: tuple[int, str] | None
    place: Place
    pick: str
    nodes: int = 0
    is_in_turn: bool = True
    is_secret: bool = False


class Information:
    def __init__(self, players: Sequence[str]) -> None:
        self.players = players
        self.memories = [Memory() for _ in players]  # apart, since one event may be told in other words to each
        self.sets: list[list[_Set]] = [[] for _ in players]
        self._index: list[dict[int | str, int]] = [{} for _ in players]
        self._hidden = [0] * len(players)  # as in Known, over all of a player's moves
        self._at_once = 0  # a bit for each player who makes a simultaneous move

    def set_at(self, step: steps.Turn, actions: tuple[str, ...], known: Known) -> int:
        """The index of the set in which the mover has this move."""
        player, sets = step.mover, self.sets[step.mover]
        index = self._index[player].setdefault(known.seen if step.at is None else step.at, len(sets))
        if index == len(sets):
            standpoint = Standpoint(known.seen, step.at, known.turns + 1)
            pick = step.name if isinstance(step, steps.Pick) else ""
            sets.append(_Set(standpoint, actions, known.own_move, step.place, pick))
        found = sets[index]
        found.nodes += 1
        found.is_in_turn &= not step.at_once
        found.is_secret |= not step.at_once and len(step.watchers) < len(self.players)
        self._hidden[player] |= known.hidden
        self._at_once |= step.at_once << player
        if actions != found.actions and set(actions) != set(found.actions):
            raise self._different_actions(step, actions, found)
        if known.own_move != found.own_move:
            raise mistake(
                f"{self.players[player]} would forget something at {quoted(step.at or '')}: {_other(step, found)} "
                "follows a different move of theirs, or one made knowing something else",
                step.place,
                "join only moves that follow the same earlier moves of this player, or use two names",
            )
        return index

    def _different_actions(self, step: steps.Turn, actions: Sequence[str], found: _Set) -> GameError:
        def listed(labels: Sequence[str]) -> str:
            return ", ".join(labels[:8]) + (", ..." if len(labels) > 8 else "")

        player = self.players[step.mover]
        mend = "use another name after `at`" if step.at else f"let {player} see what makes the difference"
        return mistake(
            f"{player} cannot tell this move from {_other(step, found)}, "
            f"but chooses from {listed(actions)} here and from {listed(found.actions)} there",
            step.place,
            f"offer the same actions at both, or {mend}",
        )

    def tell(self, known: list[Known], watchers: Iterable[int], event: Hashable, sight: Sight) -> None:
        for player in watchers:
            seen, own_move, turns, hidden = known[player]
            known[player] = Known(self.memories[player].after(seen, event, sight), own_move, turns, hidden)

    def tell_move(
        self, known: list[Known], step: steps.Turn, at: tuple[int, int] | None, label: str, sight: Sight
    ) -> None:
        if at:
            seen, _, turns, hidden = known[step.mover]
            if step.at is not None:
                seen = self.memories[step.mover].after(seen, step.at, _SILENT)
            known[step.mover] = Known(seen, (at[1], label), turns + 1, hidden)
            if len(step.watchers) < len(known) and not step.at_once:
                for player in set(range(len(known))).difference(step.watchers):
                    known[player] = known[player]._replace(hidden=known[player].hidden | 1 << step.mover)
        self.tell(known, step.watchers, (step.mover, label), sight)

    def reveal(self, known: list[Known], picks: Sequence[tuple[int, str, Sight]]) -> None:
        """Shows each player the others' simultaneous picks. All tell them alike, as in `(C, D)`."""
        text = f"({', '.join(sight.text for _, _, sight in picks)})" if picks[1:] else picks[0][2].text
        for player in range(len(known)):
            others = [pick for pick in picks if pick[0] != player]
            for count, (mover, label, sight) in enumerate(others, 1):
                if count == len(others):
                    sight = Sight(
                        "after" if picks[1:] or mover != NATURE else "", text, "", sight.topic, len(picks) - 1
                    )
                self.tell(known, [player], (mover, label), sight)

    def named_sets(self) -> list[list[InformationSet]]:
        return [
            [
                InformationSet(
                    player,
                    i,
                    name,
                    own.actions,
                    own.pick,
                    opens_with_shown_word(memory, own.standpoint, name),
                    own.is_in_turn,
                    own.is_secret,
                )
                for i, (name, own) in enumerate(zip(set_names(memory, [s.standpoint for s in sets]), sets))
            ]
            for player, (memory, sets) in enumerate(zip(self.memories, self.sets))
        ]

    def knowledge(self) -> tuple[str, ...]:
        phrases = []
        for player, (memory, sets) in enumerate(zip(self.memories, self.sets)):
            others = range(len(self.players))
            at_once = self._at_once if self._at_once >> player & 1 else 0
            missed = {
                other: "{}'s earlier moves (but not one made at the same time)"
                for other in others
                if at_once >> other & 1
            }
            missed |= {other: "some of {}'s moves" for other in others if self._hidden[player] >> other & 1}
            phrases.append(what_is_seen(memory, [s.standpoint for s in sets], player, self.players, missed))
        return tuple(phrases)

    def warnings(self) -> list[Diagnostic]:
        found: list[Diagnostic] = []
        for sets in self.sets:
            names = [each.standpoint.at for each in sets if each.standpoint.at is not None]
            for each in sets:
                if (name := each.standpoint.at) is not None and each.nodes == 1 and len(found) < 20:
                    near = closest(name, (other for other in names[:500] if other != name))
                    hint = f"did you mean {quoted(near)}?" if near else "`at` joins two or more moves of one player"
                    found.append(Diagnostic(f"the information set {quoted(name)} has only one node", each.place, hint))
        return found


def _other(step: steps.Turn, found: _Set) -> str:
    return "the same line in another play" if found.place == step.place else f"the move on line {found.place.line}"
