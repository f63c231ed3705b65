"""The result of `solve(concept="correlated")`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from symgame.api.families import AnyFamily
from symgame.api.result import Families
from symgame.solve.finite.tables.correlation import polytope
from symgame.writeup.finite.tables.correlation import cell_actions, corners_of

if TYPE_CHECKING:
    import sympy

    from symgame.verbs.finite.correlated import SolvedCorrelated  # noqa: F401


@dataclass(frozen=True, repr=False)
class Distributions(AnyFamily):
    """Each value of the parameters and of `free` that meets `when` gives one correlated equilibrium."""

    distribution: dict[tuple[str, ...], sympy.Expr]  # by the players' actions
    payoffs: dict[str, sympy.Expr]
    reports: dict[str, sympy.Expr]


@dataclass(frozen=True)
class PayoffSet:
    when: sympy.Basic
    corners: list[dict[str, sympy.Expr]]  # each by player


class CorrelatedSolution(Families["SolvedCorrelated", Distributions]):
    @cached_property
    def families(self) -> list[Distributions]:
        game, symbols = self._report.game, self._symbols
        return [
            Distributions(
                symbols.condition(family.when),
                tuple(map(symbols.symbol, family.free)),
                {cell: symbols.formula(p) for cell, (p,) in zip(cell_actions(game), family.play.values())},
                dict(zip(game.players, map(symbols.formula, family.payoffs))),
                dict(zip(game.reports, map(symbols.formula, family.reports))),
                _domain=symbols.whole_domain,
            )
            for family in polytope(game)
        ]

    @cached_property
    def payoff_sets(self) -> list[PayoffSet]:
        """The corners of the set of payoffs, case by case."""
        players, symbols = self._report.game.players, self._symbols
        return [
            PayoffSet(
                symbols.condition(found.when),
                [dict(zip(players, map(symbols.formula, corner.image))) for corner in corners_of(found)],
            )
            for found in self._report.answer.sets
        ]
