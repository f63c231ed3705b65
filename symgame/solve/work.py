"""The budget of one solver run, and its line to whoever is watching.

Work is counted in steps, not timed, so that a run ends at the same place on every machine.
"""

from collections.abc import Callable
from dataclasses import dataclass

from symgame.model.family import Family

DEFAULT_BUDGET = 200_000


class OutOfBudget(Exception):
    """Raised inside a solver. `solve` turns it into an answer that says what is missing."""


def _ignore(_: object) -> None:
    return None


@dataclass
class Work:
    budget: int = DEFAULT_BUDGET
    on_progress: Callable[[str], None] = _ignore  # called often, with what is being done
    on_found: Callable[[Family], None] = _ignore  # each family as it is proved, before they are merged
    spent: int = 0

    def spend(self, steps: int, doing: str) -> None:
        self.spent += steps
        if self.spent > self.budget:
            raise OutOfBudget(doing)
        self.on_progress(doing)
