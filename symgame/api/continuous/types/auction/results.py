"""Each verb's result for an auction, with its formulas and conditions as SymPy objects."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from symgame.api.continuous.questions import Check
from symgame.api.continuous.results import Course
from symgame.api.result import Families, Picture, Result
from symgame.writeup.continuous.types.auction.equilibria import actions_of, amounts_of
from symgame.writeup.textbook.conditions import condition

if TYPE_CHECKING:
    from symgame.verbs.continuous.types.auction.solve import Solved  # noqa: F401


class Solution(Families["Solved", Course]):
    """The result of `solve`. A bid is a formula in the bidder's type, or a Piecewise if some types stay out."""

    @cached_property
    def families(self) -> list[Course]:
        answer, notation, found = self._report.answer, self._symbols.notation, []
        for case in answer.families:
            parts = (actions_of(case, answer.game), *amounts_of(case, answer.game))
            actions, payoffs, reports = ({name: notation(value) for name, value in part.items()} for part in parts)
            found.append(Course(notation(condition(case.when, answer.game.domain)), (), {**actions}, payoffs, reports))
        return found


# The class of each verb's result, where it is not a plain `Result`.
RESULTS: dict[str, type[Result[Any]]] = {"solve": Solution, "check": Check, "plot": Picture}
