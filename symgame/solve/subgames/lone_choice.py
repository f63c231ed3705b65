"""The courses of play of a stage in which one player chooses an end, as in backward induction.

The player can get any payoff that some continuation gives and that is no worse than the threat after each action.
A mix needs the same payoff after each of its actions, so for each payoff only the widest mix is built.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from symgame.algebra import (
    ONE,
    ZERO,
    Formula,
    Region,
    Signs,
    dot,
    intersection,
    is_empty,
    pruned,
    reduced,
    simplify,
    total,
    union,
    where,
    without,
)
from symgame.model.family import Family
from symgame.solve.subgames.course import Continuation, Course, free_in, letters_for, with_equations_solved
from symgame.solve.subgames.recursion import End
from symgame.solve.subgames.threats import PAYOFF, attained
from symgame.solve.work import Work

Threats: TypeAlias = Callable[[End, int], Sequence[Continuation]]


class _Option(NamedTuple):
    """A continuation that is good enough for the player, somewhere."""

    following: Continuation
    pays: Region  # the payoffs that it gives the player, over the parameters and PAYOFF


@dataclass(frozen=True)
class LoneChoice:
    at: Any  # the key of the choice in a family's play
    player: int
    ends: Sequence[End]  # one for each action
    better: int
    region: Region
    work: Work
    threats: Threats = End.threats

    def pure(self) -> Iterator[Course]:
        for end in self.ends:
            for following in end.continuations:
                yield from self._courses({end.number: following})

    def mixed(self) -> Iterator[Course]:
        """Pure courses too, unless a mix holds them."""
        options = {end.number: found for end in self.ends if (found := self._options(end))}
        actions = list(options)
        pending: list[tuple[int, dict[int, Continuation], Region]] = [(0, {}, self.region & self._enough)]
        while pending:
            done, chosen, region = pending.pop()
            if done == len(actions):
                yield from self._courses(chosen) if chosen else ()
                continue
            own = options[actions[done]]
            tying = [(option, both) for option in own if (both := pruned(region & option.pays)).cells]
            self.work.spend(len(tying) if chosen else 0, "combining the subgames' equilibria")
            known = union(option.pays for option, _ in tying if free_in(option.pays) == (PAYOFF,))
            if (rest := without(region, known)).cells:
                pending.append((done + 1, chosen, rest))
            pending += [(done + 1, chosen | {actions[done]: o.following}, both) for o, both in reversed(tying)]

    def _gain(self, following: Continuation, payoff: Formula) -> Formula:
        return (following.payoffs[self.player] - payoff) * self.better

    @cached_property
    def _enough(self) -> Region:
        """The payoffs at which every action can be deterred, over the parameters and PAYOFF."""
        floor: dict[Formula, Region] = {}
        loose = Region.EVERYWHERE
        for end in self.ends:
            threats = self.threats(end, self.player)
            if any(threat.free for threat in threats):
                loose = pruned(loose & self._deterring(end, threats))
            elif not (floor := self._raised(floor, threats)):
                return Region.NOWHERE
        parts = (when & where((Formula(PAYOFF) - payoff) * self.better, Signs.GE) for payoff, when in floor.items())
        return union(parts) & loose if floor else loose

    def _raised(self, floor: dict[Formula, Region], threats: Sequence[Continuation]) -> dict[Formula, Region]:
        """The most that the player is sure of, with where that is so, once one more action is open."""
        parts: dict[Formula, list[Region]] = {}
        for threat in threats:
            paid = threat.payoffs[self.player]
            for payoff, when in floor.items() or [(paid, Region.EVERYWHERE)]:
                gain = self._gain(threat, payoff)
                for best, signs in ((payoff, Signs.LE), (paid, Signs.GT)):
                    if not is_empty((part := when & threat.when & where(gain, signs)) & self.region):
                        parts.setdefault(best, []).append(part)
        return {payoff: simplify(union(regions), self.region) for payoff, regions in parts.items()}

    def _deterring(self, end: End, threats: Sequence[Continuation]) -> Region:
        """For threats with no closed form. Their letters must not be those of a course after the same end."""
        region = union(t.when & where(self._gain(t, Formula(PAYOFF)), Signs.LE) for t in threats)
        letters = [variable for variable in free_in(region) if variable != PAYOFF]
        names = letters_for(len(self.ends) + end.number, len(letters))
        return region.substitute(dict(zip(letters, map(Formula, names))))

    def _good_enough(self, following: Continuation) -> Region:
        return self._enough.substitute({PAYOFF: following.payoffs[self.player]})

    def _options(self, end: End) -> list[_Option]:
        good = [not is_empty(self._good_enough(c) & c.when & self.region) for c in end.continuations]
        if not any(good):
            return []
        found = []
        for following, core, is_good in zip(end.continuations, end.cores(self.player), good):
            if is_good and core.cells:
                pays = attained(following.payoffs[self.player], core & self.region, following.free)
                if free_in(pays) != (PAYOFF,):
                    pays = attained(following.payoffs[self.player], following.when & self.region, following.free)
                found.append(_Option(following, pays))
        return found

    def _courses(self, chosen: dict[int, Continuation]) -> Iterator[Course]:
        """Any mix of these actions, wherever they pay the same and enough."""
        first, *others = following = list(chosen.values())
        if not (enough := self._good_enough(first)).cells:
            return
        letters = letters_for(-1, len(others))
        weights = [*map(Formula, letters), ONE - total(map(Formula, letters))]
        payoff = first.payoffs[self.player]
        ties = (where(reduced(self._gain(other, payoff)), Signs.EQ) for other in others)
        when = pruned(intersection([enough, *(c.when for c in following), *ties, self.region]))
        if not when.cells:
            return
        payoffs = tuple(
            payoff if player == self.player else reduced(dot(weights, [c.payoffs[player] for c in following]))
            for player in range(len(first.payoffs))
        )
        mix = dict(zip(chosen, weights))
        play = {self.at: tuple(mix.get(end.number, ZERO) for end in self.ends)}
        free = sorted({*letters, *free_in(when), *(variable for c in following for variable in c.free)})
        tempting = {end.number: self.player for end in self.ends if end.number not in chosen}
        tempting = {n: player for n, player in tempting.items() if self._may_tempt(self.ends[n], payoff, when)}
        course = Course(Family(when, tuple(free), play, payoffs), chosen, deterred=tempting)
        in_range = intersection(where(weight, Signs.GE) for weight in weights)
        for solved in with_equations_solved(course, self.work):
            yield replace(solved, family=replace(solved.family, when=solved.family.when & in_range))

    def _may_tempt(self, end: End, payoff: Formula, when: Region) -> bool:
        """Whether some equilibrium after the action would pay the player more."""
        return not end.has_one_payoff and any(
            not is_empty(where(self._gain(c, payoff), Signs.GT) & c.when & when) for c in end.continuations
        )
