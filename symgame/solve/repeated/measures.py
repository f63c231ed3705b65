"""The play of a round as a family that `RepeatedGame.measures` can read, for statics and comparisons."""

from collections.abc import Iterator
from typing import Any

from symgame.algebra import Formula
from symgame.model.family import Family
from symgame.model.measures import Measure, Role
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.repeated.lines import Line, Played


def as_family(line: Line, game: RepeatedGame) -> Family[Any]:
    measures = (measure for played in line.play for measure in _measures(played, game))
    play: dict[Any, tuple[Formula, ...]] = {(i, m.role, m.name, m.mover): (m.value,) for i, m in enumerate(measures)}
    payoffs = line.payoffs[: len(game.players) - game.stand_ins]
    return Family(line.when, line.free, play, payoffs, radicals=line.radicals, reports=line.reports)


def _measures(played: Played, game: RepeatedGame) -> Iterator[Measure]:
    seen = ", ".join(f"{name} = {value}" for name, value in played.seen)
    mover = game.players[played.player] + (f" ({seen})" if seen else "")
    if len(played.mix) == 1 and isinstance(number := played.mix[0][0], Formula) and not seen:
        yield Measure(Role.ACTION, played.name, number)
        return
    for action, chance in played.mix[:1] if len(played.mix) == 2 else played.mix:
        if isinstance(action, Formula) and len(played.mix) == 1:
            yield Measure(Role.REPORT, f"{played.name} after {seen}", action)
        else:
            yield Measure(Role.CHANCE, str(action), chance, mover)
