"""Each verb's result for a group whose size is a letter."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import Any

from symgame.api.continuous import results as intervals
from symgame.api.result import Result
from symgame.model.continuous.group.game import GroupGame
from symgame.writeup.continuous.group.equilibria import actions


class Solution(intervals.Solution):
    """The result of `solve`. The action of a member who mixes is a dictionary from labels to chances."""

    @cached_property
    def families(self) -> list[intervals.Course]:
        game, notation, found = self._report.game, self._symbols.notation, []
        assert isinstance(game, GroupGame)
        for family in self._report.answer.families:
            played: dict[str, Any] = {
                name: {label: notation(p) for label, p in x.items()} if isinstance(x, dict) else x and notation(x)
                for name, x in actions(family, game).items()
            }
            found.append(replace(intervals.course_of(family, game, self._symbols), actions=played))
        return found


RESULTS: dict[str, type[Result[Any]]] = intervals.RESULTS | {"solve": Solution}
