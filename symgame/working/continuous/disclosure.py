"""Disclosure: one of two labels pays each type a sure amount, so the types split at a cut-off."""

import itertools
from dataclasses import dataclass

from symgame.algebra import Formula, Region, Signs, implies
from symgame.calculus.signs import never
from symgame.model.continuous.rules import Choice
from symgame.model.continuous.signalling import Drawn
from symgame.solve.continuous.signals.off_path import OffPath
from symgame.solve.continuous.signals.receivers import Response
from symgame.working.steps import Step


@dataclass(frozen=True)
class CutOff(Step):
    """Whatever the reply to the other label, the gain from the sure one rises strictly along these types."""

    signal: Choice
    label: int  # the sure one
    sure: tuple[tuple[Drawn, Formula], ...]
    is_silence_alike: bool  # whether the other label pays every type the same

    def rank(self, drawn: Drawn) -> int:
        return [each for each, _ in self.sure].index(drawn)


def cut_off(off_path: OffPath) -> CutOff | None:
    parts = off_path.parts
    if len(parts.signalled.labels) != 2 or len(parts.belief_free) != 1:
        return None
    (label,) = parts.belief_free

    def after(position: int) -> list[Response]:
        return [found for each in off_path.responses if (found := each.at({parts.signal: Formula(position)}))]

    certain, silent = after(label), after(1 - label)
    if len(certain) != 1 or certain[0].free or not implies(off_path.domain & parts.simplex, certain[0].when):
        return None
    if any(each.worth(t, parts) is None for each in (*certain, *silent) for t in off_path.types):
        return None
    sure = [amounts[parts.sender] for amounts in certain[0].amounts]

    def gains_less(s: int, t: int) -> bool:
        def is_less(reply: Response, inside: Region) -> bool:
            gap = sure[t] - reply.amounts[t][parts.sender] - sure[s] + reply.amounts[s][parts.sender]
            return never(gap * parts.game.better, Signs.LE, inside)

        return all(is_less(reply, reply.when & off_path.domain & parts.simplex) for reply in silent)

    order = sorted(off_path.types, key=lambda t: sum(gains_less(s, t) for s in off_path.types if s != t))
    if not all(gains_less(s, t) for s, t in itertools.pairwise(order)):
        return None
    is_alike = all(len({amounts[parts.sender] for amounts in reply.amounts}) == 1 for reply in silent)
    return CutOff(parts.signalled, label, tuple((parts.types[t].drawn, sure[t]) for t in order), is_alike)
