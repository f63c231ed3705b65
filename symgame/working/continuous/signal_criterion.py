"""The working for the intuitive criterion in a signalling game with intervals."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, Undecided, intersection, reduced, simplify, without
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.calculus.signs import holds, possible, projected, with_values
from symgame.model.continuous.rules import Choice
from symgame.model.continuous.signalling import Drawn
from symgame.solve.continuous.signals.equilibria import Signals, kind_of
from symgame.solve.continuous.signals.off_path import OffPath
from symgame.working.claims import Relation
from symgame.working.continuous.claims import region_of
from symgame.working.steps import Step


class Temptation(NamedTuple):
    """Unsent signals that can pay only these types, and pay one of them once that is believed."""

    types: tuple[Drawn, ...]
    signals: Region
    # For one such type: the most that each other type can get by the signal, and then the least that this one gets.
    bounds: tuple[tuple[Drawn, Relation], ...]
    sendable: Region
    # Wherever there are such signals, they include this one, or those just above (1) or below (-1) one at which the
    # other type breaks even.
    example: Formula | None = None
    side: int = 0
    margin: Formula | None = None  # what this type gains where the other breaks even
    label: Formula | None = None  # the one unsent label, to which the bounds then refer


class Refined(NamedTuple):
    kind: str
    pools: tuple[tuple[Drawn, ...], ...]
    signals: tuple[Formula, ...]  # of each pool
    replies: tuple[Mapping[Choice, Formula], ...]
    given: Region
    temptations: tuple[Temptation, ...]
    passing: Region
    tempting: tuple[tuple[Drawn, Region], ...]  # if it always passes: where each of two types gains once recognised


@dataclass(frozen=True)
class Criterion(Step):
    signal: Choice
    rows: tuple[Refined, ...]


def refined(answer: Signals, off_path: OffPath, notable: Sequence[Formula]) -> Iterator[Refined]:
    """`notable` has the signals to try first as examples of a deviation."""
    parts, worst = answer.parts, {threat.believed for threat in answer.threats}
    for family, verdict in zip(answer.families, answer.verdicts):
        assert verdict.intuitive is not None
        given = family.when & answer.game.domain
        made = (c for pool in verdict.pools for c in parts.copies[pool[0]].values() if c in family.play)
        signals = tuple(family.play[c][0] for c in made if (c.player, c.name) == (parts.sender, parts.signalled.name))
        unsent = [x for x in map(Formula, range(len(parts.signalled.labels))) if x not in signals]
        label = unsent[0] if len(unsent) == 1 else None
        is_unsent = intersection(holds(Formula(off_path.unsent) - x, Signs.NE) for x in signals if unsent)
        temptations = tuple(
            _with_example(
                _temptation(o.types, o.signals, verdict.earned, given, off_path, label), given, notable, off_path
            )
            for o in verdict.objections
        )
        shared: tuple[tuple[Drawn, Region], ...] = ()
        if not temptations and len(parts.types) == 2:
            if len(worst) == 1:  # the usual test is shown, and comes to nothing
                tested = _temptation(tuple({0, 1} - worst), Region.NOWHERE, verdict.earned, given, off_path, label)
                temptations = (tested,) if tested.bounds else ()
            earned = [x * parts.game.better for x in verdict.earned]
            with suppress(Undecided):
                shared = tuple(
                    (sender.drawn, simplify(possible(off_path.tempting(t, earned) & given & is_unsent), given))
                    for t, sender in enumerate(parts.types)
                )
        pools = tuple(tuple(parts.types[t].drawn for t in pool) for pool in verdict.pools)
        copies = (parts.copies[pool[0]].items() for pool in verdict.pools)
        replies = tuple(
            {own: family.play[c][0] for own, c in pairs if c in family.play and c.player != parts.sender}
            for pairs in copies
        )
        yield Refined(kind_of(verdict.pools), pools, signals, replies, given, temptations, verdict.intuitive, shared)


def _temptation(
    kept: tuple[int, ...],
    signals: Region,
    earned: Sequence[Formula],
    given: Region,
    off_path: OffPath,
    label: Formula | None,
) -> Temptation:
    parts, better = off_path.parts, off_path.parts.game.better
    at = off_path.prime if label is None else {parts.signal: label}
    among = Region.EVERYWHERE if label is None else holds(Formula(parts.signal) - label, Signs.EQ)
    extremes = [(t, -1, off_path.extreme(t, Signs.GE, off_path.types, among)) for t in off_path.types if t not in kept]
    extremes += [(t, 1, off_path.extreme(t, Signs.LE, kept, among)) for t in kept]
    bounds = tuple(
        (parts.types[t].drawn, Relation(substitute(x, at) * better, Signs.of(side * better), earned[t]))
        for t, side, x in extremes
        if x is not None
    )
    is_shown = len(kept) == 1 and len(bounds) == len(earned) and (label is not None or not parts.signalled.labels)
    types = tuple(parts.types[t].drawn for t in kept)
    return Temptation(
        types,
        simplify(signals, given),
        bounds if is_shown else (),
        with_values(parts.sendable, off_path.prime),
        label=label,
    )


def _with_example(found: Temptation, given: Region, notable: Sequence[Formula], off_path: OffPath) -> Temptation:
    unsent, signals = off_path.unsent, found.signals & given
    if off_path.parts.signalled.labels:
        return found
    with suppress(Undecided):
        failing = projected(signals, [unsent])
        for example in notable:
            if not possible(without(failing, with_values(signals, {unsent: example}))).cells:
                return found._replace(example=example)
        if len(found.bounds) == 2:
            (_, loss), (_, gain) = found.bounds
            slope = derivative(loss.gap, unsent) * off_path.parts.game.better
            even = given & found.sendable & holds(loss.gap, Signs.EQ) & region_of(gain)
            for side in (1, -1):
                room = even & holds(slope * side, Signs.LT)
                for bound in found.sendable.polynomials:  # a signal at the end of its range has no neighbours beyond
                    room &= holds(bound, Signs.NE)
                if not possible(without(failing, projected(room, [unsent]))).cells:
                    rate = reduced(derivative(gain.gap, unsent) / derivative(loss.gap, unsent))
                    margin = reduced(gain.gap - rate * loss.gap) * off_path.parts.game.better
                    return found._replace(side=side, margin=None if depends_on(margin, [unsent]) else margin)
    return found
