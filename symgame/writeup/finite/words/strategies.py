"""What the players do, as the clauses of a sentence."""

import itertools
from collections.abc import Sequence
from typing import cast

from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Inline, joined, listed
from symgame.working.steps import Distribution, Mover
from symgame.writeup.narration.voice import (
    Voice,
)


def strategy(player: str, moves: Sequence[tuple[Mover, Inline, bool]], voice: Voice) -> tuple[str, Inline]:
    """From each set, what is played there, and whether that is a mix. Types that mix or move again have a clause."""
    index = voice.game.players.index(player)
    sets, types = cast(FiniteGame, voice.game).shape.information_sets(index), voice.game.type_labels(index)
    is_constant, has_mix = len({move for _, move, _ in moves}) == 1 < len(moves), any(mix for _, _, mix in moves)
    if is_constant and len(moves) == len(sets):
        return (player, (" always plays ", moves[0][1]))
    if is_constant and {mover.knowing for mover, _, _ in moves} == types:
        return (player, (" plays ", moves[0][1], ", whatever the type"))
    if not has_mix and (plan := voice.by_type([(mover, move) for mover, move, _ in moves])):
        return (player, (" plays ", plan))
    moves_again = any(mover.knowing not in types for mover, _, _ in moves)
    if not (all(voice.type_of(mover) for mover, _, _ in moves) and (has_mix or moves_again)):
        return (player, (" plays ", _in_turn([(move, voice.place(mover)) for mover, move, _ in moves], has_mix)))
    clauses: list[Inline] = []
    for kind, group in itertools.groupby(moves, key=lambda move: voice.type_of(move[0])):
        own = [(move, voice.place_of_type(mover)) for mover, move, _ in group]
        plan = _in_turn(own, not own[0][1] or has_mix)
        voice.spoken_of.clear()
        clauses.append(voice.named(Mover(player, kind), (" plays ", plan)))
    voice.spoken_of.clear()
    return ("", joined(clauses, "; ") if len(clauses) < len(moves) else _in_turn(clauses, True))


def _in_turn(parts: Sequence[Inline], with_comma: bool) -> Inline:
    return (joined(parts[:-1]), ", and ", parts[-1]) if with_comma and parts[1:] else listed(parts)


def by_player(plays: Sequence[Distribution], voice: Voice) -> Inline:
    """Such as: Earp plays Draw; Stranger plays Draw if gunslinger and Wait if cowpoke."""
    clauses = [
        strategy(player, [(play.mover, voice.mix(play), bool(play.support[1:])) for play in own], voice)
        for player, own in itertools.groupby(plays, key=lambda play: play.mover.player)
    ]
    if len(clauses) == len(voice.game.players) > 1 and len({verb for _, verb in clauses}) == 1 and clauses[0][0]:
        return ("each player", clauses[0][1])
    if own := voice.shared_by_all(plays):
        return ("each player plays ", _in_turn([(voice.mix(play), voice.place(play.mover)) for play in own], True))
    merged: list[Inline] = []
    for verb, run in itertools.groupby(clauses, key=lambda clause: clause[1]):
        names = [name for name, _ in run]
        if names[1:] and all(names) and isinstance(verb, tuple) and verb[0] == " plays ":
            merged.append((listed(names), " each play ", verb[1:]))
        else:
            merged += [(name, verb) for name in names]
    return joined(merged, "; ")
