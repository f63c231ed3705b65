"""Each verb's result for a game with continuous types, with its formulas and conditions as SymPy objects."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from symgame.api.continuous.questions import Check
from symgame.api.continuous.results import Course, course_of
from symgame.api.result import Families, Result
from symgame.writeup.continuous.types.strategies import actions_of

if TYPE_CHECKING:
    from symgame.verbs.continuous.types.solve import Solved  # noqa: F401


class Solution(Families["Solved", Course]):
    """The result of `solve`. An action is a formula in nature's draws, or a Piecewise in them."""

    @cached_property
    def families(self) -> list[Course]:
        answer, symbols = self._report.answer, self._symbols
        return [
            replace(
                course_of(replace(family, play={}), answer.game, symbols),
                actions={name: value and symbols.notation(value) for name, value in actions_of(family, answer).items()},
            )
            for family in answer.families
        ]


# The class of each verb's result, where it is not a plain `Result`.
RESULTS: dict[str, type[Result[Any]]] = {"solve": Solution, "check": Check}
