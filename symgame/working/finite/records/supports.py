"""Steps about the supports of mixes: which can occur, and what their equations come to."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from symgame.algebra import Formula, Region, Variable
from symgame.algebra.radicals import Radical
from symgame.working.claims import Fact, Rearrangement, Relation
from symgame.working.steps import Distribution, Mover, Step


@dataclass(frozen=True)
class Mirrors(Step):
    """With the two players' roles exchanged, these supports fall under an earlier case."""

    image: Distribution  # what that case supposed
    has_equilibria: bool


@dataclass(frozen=True)
class Equalised(Step):
    """Three or more actions are mixed, and pay the same only at these values. They fit the case where `when` holds."""

    mover: Mover
    actions: tuple[str, ...]
    payoffs: tuple[Formula, ...]
    values: tuple[tuple[Variable, Formula], ...]
    when: Region


@dataclass(frozen=True)
class NoLoneMixer(Step):
    """Each player has one best reply to any pure play of the others, so no one can be the only one to mix."""

    but_for_ties: bool = False  # there are exceptions, and each has a case


class TieOfTwo(NamedTuple):
    """Two of three actions pay the same at this value of a probability, and the chain says when they beat the third."""

    actions: tuple[str, str]
    at: Relation
    third: str
    chain: Rearrangement


@dataclass(frozen=True)
class MustTie(Step):
    """The mover has to mix, and has more than one best action just where `when` holds."""

    mover: Mover
    when: Region
    given: Region
    ties: tuple[TieOfTwo, ...] = ()  # those that are best for some values of the parameters only


@dataclass(frozen=True)
class EqualMixes(Step):
    """Two players who are alike are both indifferent only if they mix alike, and so for all those who mix."""

    movers: tuple[Mover, Mover]
    actions: tuple[str, ...]
    equations: tuple[Relation, ...]  # the indifference of each of the two
    letters: tuple[Formula, ...]  # of all those who mix
    factor: Fact  # the sign of what multiplies the difference of the two letters, once the equations are subtracted
    fact: Fact  # where both equations hold, the two letters are equal


@dataclass(frozen=True)
class LinearSystem(Step):
    """Indifference conditions that share unknowns, and their solution wherever the determinant is not zero."""

    equations: tuple[tuple[Mover, Relation], ...]
    determinant: Formula
    values: tuple[tuple[Variable, Formula], ...]  # in terms of any unknowns that the equations leave free


@dataclass(frozen=True)
class Needs(Step):
    """With the solution put in, a played action must pay as much as another: exactly, if both are played."""

    mover: Mover
    action: str
    other: str
    relation: Relation


@dataclass(frozen=True)
class Positive(Step):
    """Where the solution gives every action of the supports a positive probability."""

    when: Region


@dataclass(frozen=True)
class Singular(Step):
    """The next steps are about the values of the parameters at which a determinant is zero."""

    when: Region
    is_solved: bool  # if not, its equilibria are given by their equations and inequalities


@dataclass(frozen=True)
class Solution(Step):
    """What the indifference conditions come to, and where those values are probabilities."""

    values: tuple[tuple[Variable, Formula], ...]
    when: Region
    radicals: Mapping[Variable, Radical]


class Need(NamedTuple):
    """`better` beats the action against everything but `reply`."""

    mover: Mover
    action: str
    better: str
    reply: str
    facts: tuple[Fact, ...]


@dataclass(frozen=True)
class NeedsReplies(Step):
    """So in equilibrium, if the mover uses the first action of a pair, then also the second."""

    needs: tuple[Need, ...]
    mover: Mover
    pairs: tuple[tuple[str, str], ...]
    is_symmetric: bool  # the other player plays as the mover does
