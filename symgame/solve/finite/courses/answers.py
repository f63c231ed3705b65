"""Equilibria given by their courses of play and by each subgame's own equilibria, as plain data that can be pickled."""

from dataclasses import dataclass
from typing import NamedTuple

from symgame.algebra import Region
from symgame.model.family import Family
from symgame.solve.answers import Equilibria


@dataclass(frozen=True)
class StageEquilibria:
    """Play in a subgame until the next one begins, and what it needs of those that follow."""

    # Its payoffs are those of the whole subgame. Its reports are the payoffs after each of `following`, in turn.
    family: Family
    following: tuple[str, ...]  # the subgames whose equilibria must pay just that
    deterred: tuple[tuple[int, str], ...]  # a player, and a subgame off the path in which that player must not gain


@dataclass(frozen=True)
class Subgame:
    name: str
    equal: tuple[str, ...]  # those that differ from it only by what was gained before
    equilibria: tuple[StageEquilibria, ...]
    is_settled: bool  # whether play in it is the same whatever follows, and for all values of the parameters


class SubgameCase(NamedTuple):
    when: Region
    subgames: tuple[Subgame, ...]  # each distinct one in which a player moves, outer ones first


@dataclass(frozen=True)
class CourseListing:
    paths: Equilibria  # its families have play only at the sets that they reach
    cases: tuple[SubgameCase, ...] = ()  # they divide the domain; there are none for Nash equilibria
    tie_breaks: int = 1  # roughly the least number of rows that whole strategies would take
    has_few_strategies: bool = False
    whole: Equilibria | None = None  # all the whole strategies, if they were found on the way
