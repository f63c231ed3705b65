"""Unsent signals: the beliefs that deter them, and the intuitive criterion of Cho and Kreps (1987).

An unsent signal is deterred if some belief, with some response to it, leaves every type at once no better off. Most
often one belief is the worst for all types, and then each type's best deviation is a plain maximisation.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, Variable, intersection, simplify, union, unknown, without
from symgame.calculus.functions import depends_on, substitute
from symgame.calculus.signs import holds, possible, projected, with_values
from symgame.model.continuous.signalling import SignallingGame
from symgame.solve.continuous.deviations import LEVEL, primed
from symgame.solve.continuous.signals.receivers import Response
from symgame.solve.continuous.supremum import above
from symgame.solve.objective import Objective, objectives
from symgame.solve.work import Work


class Threat(NamedTuple):
    """After these signals no response is worse, for any type, than this one to a sure belief in one type."""

    when: Region  # in the parameters and the signal
    believed: int
    response: Response


def fewest_threats(threats: Iterable[Threat]) -> list[Threat]:
    """Those after different labels are one, if the belief and the reply are the same."""
    found: dict[object, Threat] = {}
    for threat in threats:
        play = tuple((choice.player, choice.name, choice.labels, x) for choice, x in threat.response.play.items())
        first = found.get((threat.believed, play), threat)
        found[threat.believed, play] = first._replace(when=first.when | threat.when)
    return list(found.values())


class Objection(NamedTuple):
    """Where some unsent signal can pay only these types, and pays one of them once the receivers see that."""

    when: Region
    types: tuple[int, ...]
    signals: Region  # those signals, in the primed letter


class OffPath:
    def __init__(self, parts: SignallingGame, responses: list[Response], domain: Region, work: Work) -> None:
        self.parts, self.responses, self.domain, self.work = parts, responses, domain, work
        self.types = range(len(parts.types))
        self.unsent = primed(parts.signal)
        self.prime = {parts.signal: Formula(self.unsent)}
        self.levels = [unknown(f"level{t}", LEVEL.position + 1 + t) for t in self.types]

    def _compared(self, response: Response, t: int, signs: Signs, level: Formula) -> Region:
        if (worth := response.worth(t, self.parts)) is None:
            return Region.EVERYWHERE if signs.allows(-1) else Region.NOWHERE
        return holds(worth - level, signs)

    def _for_some(self, regions: Iterable[Region]) -> Region:
        """Where some belief and some response lie in the region, of which there is one for each family."""
        found = []
        for response, region in zip(self.responses, regions):
            self.work.spend(1, "looking for beliefs")
            if (inside := possible(response.when & region & self.domain)).cells:
                found.append(projected(inside, [*self.parts.belief_letters, *response.free]))
        return simplify(union(found), self.domain)

    @cached_property
    def is_cheap_talk(self) -> bool:
        """Every label is followed by the same responses, which pay the same."""

        def after(label: int) -> list[object]:
            found = (response.at({self.parts.signal: Formula(label)}) for response in self.responses)
            return [(simplify(possible(r.when & self.domain)), r.amounts) for r in found if r]

        count = len(self.parts.signalled.labels)
        return count > 1 and all(after(label) == after(0) for label in range(1, count))

    @cached_property
    def threats(self) -> list[Threat]:
        """They do not overlap."""
        found, left = [], self.parts.sendable & self.domain
        for believed, response in itertools.product(reversed(self.types), self.responses):
            if not left.cells or not (sure := response.at(self.parts.posterior((believed,)))):
                continue
            worths = {t: worth for t in self.types if (worth := sure.worth(t, self.parts)) is not None}
            if any(depends_on(worth, sure.free) for worth in worths.values()):
                continue
            there = possible(left & projected(sure.when, sure.free))
            worse = (union(self._compared(r, t, Signs.LT, x) for t, x in worths.items()) for r in self.responses)
            if (when := possible(without(there, self._for_some(there & region for region in worse)))).cells:
                found.append(Threat(simplify(when, self.domain), believed, sure))
                left = possible(without(left, when))
        return found

    @cached_property
    def unthreatened(self) -> Region:
        """The signals after which no sure belief is the worst for all types."""
        covered = union(threat.when for threat in self.threats)
        return simplify(possible(without(self.parts.sendable & self.domain, covered)), self.domain)

    def holding_down(self, floors: Sequence[Sequence[tuple[Region, Formula]]]) -> list[Threat]:
        """One sure belief, with responses to it that cover every signal and pay no type more than its floor.

        A floor is given case by case. The list is empty if there is no such belief.
        """
        for believed in reversed(self.types):
            found, left = [], self.parts.sendable & self.domain
            for response in self.responses:
                if (sure := response.at(self.parts.posterior((believed,)))) and not sure.free:
                    held = (
                        union(case & self._compared(sure, t, Signs.LE, floor) for case, floor in floors[t])
                        for t in self.types
                    )
                    if (when := possible(intersection([left, sure.when, *held]))).cells:
                        found.append(Threat(simplify(when, self.domain), believed, sure))
                        left = possible(without(left, when))
            if not left.cells:
                return found
        return []

    @cached_property
    def deviations(self) -> list[list[Objective]]:
        """For each type, what an unsent signal is worth under the threats."""

        def pieces(t: int) -> Iterator[Objective]:
            for threat in self.threats:
                if (worth := threat.response.worth(t, self.parts)) is not None:
                    region, value = with_values(threat.when, self.prime), substitute(worth, self.prime)
                    yield from objectives(region, value, (self.unsent,), self.domain)

        return [list(pieces(t)) for t in self.types]

    @cached_property
    def _undeterred(self) -> Region:
        """The other signals that no belief deters, by the types' levels."""
        if not self.unthreatened.cells:
            return Region.NOWHERE
        held = (
            intersection(self._compared(r, t, Signs.LE, Formula(self.levels[t])) for t in self.types)
            for r in self.responses
        )
        return without(self.unthreatened & self.domain, self._for_some(self.unthreatened & each for each in held))

    def _at(self, region: Region, earned: Sequence[Formula]) -> Region:
        values: dict[Variable, Formula] = {**self.prime, **dict(zip(self.levels, earned))}
        return with_values(region, values, [self.unsent])

    def at_peak(self, t: int, signal: Variable, earned: Formula) -> Region:
        """A type that meets the worst response anyway must send its best signal, so the first-order conditions hold."""
        sent, parts = {self.unsent: Formula(signal)}, []
        for piece in (piece for piece in self.deviations[t] if substitute(piece.value, sent) == earned):
            parts.append(with_values(without(self.domain, piece.region) | union(f.when for f in piece.faces), sent))
        return intersection(parts)

    def deterred(self, earned: Sequence[Formula], within: Region) -> Region:
        """The part of the region in which beliefs can keep every type, who earns so much, from every signal."""
        for pieces, level in zip(self.deviations, earned):
            within = possible(without(within, above(pieces, level, within, self.work)))
        return possible(without(within, projected(self._at(self._undeterred, earned) & within, [self.unsent])))

    def _among(self, kept: Sequence[int]) -> Region:
        """The beliefs that give only these types a chance."""
        return intersection(holds(self.parts.belief[t], Signs.EQ) for t in self.types if t not in kept)

    def extreme(self, t: int, signs: Signs, kept: Sequence[int], among: Region = Region.EVERYWHERE) -> Formula | None:
        """The most (≥) or the least (≤) that a belief in the kept types pays the type, if a sure one always does.

        Only the signals `among` count.
        """
        for believed, response in itertools.product(kept, self.responses):
            sure = response.at(self.parts.posterior((believed,)))
            if not sure or sure.free or (worth := sure.worth(t, self.parts)) is None:
                continue
            beyond = union(r.when & self._compared(r, t, signs.both(Signs.NE), worth) for r in self.responses)
            exceptions = without(self.parts.sendable, sure.when) | (beyond & self._among(kept))
            if not possible(exceptions & among & self.domain).cells:
                return worth
        return None

    def _can_reach(self, t: int, signs: Signs, kept: Sequence[int]) -> Region:
        """Where some response to a belief in the kept types pays the type at least its level, or at most.

        With an extreme the belief need not be eliminated, which a logarithm would prevent.
        """
        level = Formula(self.levels[t])
        if (worth := self.extreme(t, signs, kept)) is not None:
            return self.parts.sendable & holds(worth - level, signs, [self.parts.signal])
        return self._for_some(self._among(kept) & self._compared(r, t, signs, level) for r in self.responses)

    @cached_property
    def _convincing(self) -> dict[tuple[int, ...], Region]:
        """For each set of types, the signals that break the intuitive criterion by it, by the types' levels."""
        hopeful, found = [self._can_reach(t, Signs.GE, self.types) for t in self.types], {}
        for kept in (kept for size in self.types[1:] for kept in itertools.combinations(self.types, size)):
            answered = self._for_some(self._among(kept) for _ in self.responses) & self.domain
            only_kept = without(answered, union(hopeful[t] for t in self.types if t not in kept))
            found[kept] = union(without(only_kept, self._can_reach(t, Signs.LE, kept)) for t in kept)
        return found

    def tempting(self, t: int, earned: Sequence[Formula]) -> Region:
        """The signals by which the type is sure to gain, if it is recognised."""
        return self._at(without(self.parts.sendable, self._can_reach(t, Signs.LE, (t,))), earned)

    def objections(self, earned: Sequence[Formula], within: Region) -> Iterator[Objection]:
        """A signal that is sent never objects, since no type gains by the response that it gets."""
        for kept, region in self._convincing.items():
            signals = possible(self._at(region, earned) & within)
            if signals.cells and (when := possible(projected(signals, [self.unsent]))).cells:
                yield Objection(when, kept, signals)
                within = possible(without(within, when))
