"""Solves each distinct subgame once, from the last ones back, and never multiplies out the ways to break ties.

A course of play holds exactly if, for each deviation, some equilibrium of the subgame that it leads to is no better
for the deviator. So a stage needs the courses of the ends that it reaches, and only the worst payoffs of the others.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from symgame.algebra import ZERO, Formula, Region
from symgame.solve.subgames.course import Continuation, Course, letters_for, on_the_path
from symgame.solve.subgames.overlap import cores, maximal_courses
from symgame.solve.subgames.threats import Threat, worst_for
from symgame.solve.work import Work

Key = TypeVar("Key", bound=Hashable)


class Link(NamedTuple, Generic[Key]):
    """An end of a stage. It pays each player `offset`, plus `scale` times the player's payoff in the subgame."""

    subgame: Key | None  # None if the game ends here
    offset: tuple[Formula, ...]
    scale: tuple[Formula, ...] | None = None  # positive throughout the domain; None for 1
    absent: Region = Region.NOWHERE  # where the game has no such end, as when a card cannot be dealt

    def paid(self, player: int, payoff: Formula) -> Formula:
        return self.offset[player] + (payoff if self.scale is None else self.scale[player] * payoff)


@dataclass(frozen=True, eq=False)
class SolvedSubgame:
    """A subgame's equilibria. Their regions are read inside the domain."""

    equilibria: Sequence[Course]  # as its stage found them, with what they need off the path
    courses: Sequence[Course]  # as they are handed up
    better: int
    domain: Region
    _threats: dict[int, list[Threat]] = field(default_factory=dict)
    _cores: dict[int, list[Region]] = field(default_factory=dict)

    def threats(self, player: int) -> list[Threat]:
        if player not in self._threats:
            self._threats[player] = worst_for(player, (c.family for c in self.courses), self.better, self.domain)
        return self._threats[player]

    def cores(self, player: int) -> list[Region]:
        if player not in self._cores:
            self._cores[player] = cores(self.courses, player, self.domain)
        return self._cores[player]

    @cached_property
    def has_one_payoff(self) -> bool:
        """Whether every equilibrium plainly pays the same."""
        families = [course.family for course in self.courses]
        is_fixed = not any(v in f.free for f in families for payoff in f.payoffs for v in payoff.variables)
        return is_fixed and len({family.payoffs for family in families}) < 2


@dataclass(frozen=True)
class End:
    """An end of a stage, with what may follow it. Each end has free variables of its own."""

    number: int
    link: Link[Any]
    subgame: SolvedSubgame | None

    @property
    def has_one_payoff(self) -> bool:
        return self.subgame is None or self.subgame.has_one_payoff

    @cached_property
    def continuations(self) -> list[Continuation]:
        """One for each course of the subgame."""
        if self.subgame is None:
            return [Continuation(Region.EVERYWHERE, (), self.link.offset)]
        found = []
        for course in self.subgame.courses:
            family = course.family
            free = letters_for(self.number, len(family.free))
            names = dict(zip(family.free, map(Formula, free)))
            payoffs = tuple(self.link.paid(i, payoff.substitute(names)) for i, payoff in enumerate(family.payoffs))
            when = family.when.substitute(names) if names else family.when
            found.append(Continuation(when, free, payoffs, course, tuple(names.values())))
        return found + self._where_absent()

    def cores(self, player: int) -> list[Region]:
        """For each continuation, the part for which no other stands in."""
        found = [following.when for following in self.continuations]
        if self.subgame is not None and len(self.subgame.courses) > 1:
            for i, (course, core) in enumerate(zip(self.subgame.courses, self.subgame.cores(player))):
                found[i] = core.substitute(dict(zip(course.family.free, self.continuations[i].values)))
        return found

    def threats(self, player: int) -> list[Continuation]:
        """The worst that may follow for the player. The others' payoffs in these mean nothing."""
        if self.subgame is None:
            return self.continuations
        found = []
        for when, payoff, letters in self.subgame.threats(player):
            free = letters_for(self.number, len(letters))
            names = dict(zip(letters, map(Formula, free)))
            paid = self.link.paid(player, payoff.substitute(names))
            payoffs = tuple(paid if i == player else ZERO for i in range(len(self.link.offset)))
            found.append(Continuation(when.substitute(names) if names else when, free, payoffs))
        return found + self._where_absent()

    def _where_absent(self) -> list[Continuation]:
        return [Continuation(self.link.absent, (), self.link.offset)] if self.link.absent.cells else []


@dataclass
class Subgames(Generic[Key]):
    """The subgames of one game. No subgame may lead back to itself."""

    links: Callable[[Key], Sequence[Link[Key]]]  # the ends of a subgame's first stage
    solve_stage: Callable[[Key, Sequence[End]], Iterable[Course]]  # all its equilibria, given those ends
    better: int
    domain: Region
    work: Work
    hand_up: Callable[[Iterable[Course], Region, Work], list[Course]] = maximal_courses
    solved: dict[Key, SolvedSubgame] = field(default_factory=dict)

    def solve(self, root: Key) -> SolvedSubgame:
        pending: list[tuple[Key, Sequence[Link[Key]] | None]] = [(root, None)]
        while pending:
            key, links = pending.pop()
            if key in self.solved:
                continue
            if links is None:
                links = self.links(key)
                pending += [(key, links), *((link.subgame, None) for link in links if link.subgame is not None)]
                continue
            self.work.spend(0, "working back through the subgames")
            equilibria = list(self.solve_stage(key, self.ends(links)))
            courses = self.hand_up((on_the_path(c, self.domain) for c in equilibria), self.domain, self.work)
            self.solved[key] = SolvedSubgame(equilibria, courses, self.better, self.domain)
        return self.solved[root]

    def ends(self, links: Sequence[Link[Key]]) -> list[End]:
        return [
            End(n, link, None if link.subgame is None else self.solve(link.subgame)) for n, link in enumerate(links)
        ]
