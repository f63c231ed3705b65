"""The budget of one solver run, and the callbacks that report its progress.

Work is counted in steps, not timed, so that a run ends at the same place on every machine.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NoReturn, TypeAlias, TypeVar

from symgame.algebra import Undecided
from symgame.algebra.meter import metered
from symgame.diagnostics import past_limit
from symgame.model.family import At, Family
from symgame.model.game import InformationSet

DEFAULT_BUDGET = 60_000  # a step is about a millisecond's work
DECISION_WORK_IN_A_STEP = 24
SHARE_OF_ONE_SUPPORT = 8  # one support may take an eighth of the budget, so that a hard one leaves room for the rest
FAR_BEYOND = 20  # a search is given up early only if it is forecast to take this many times the budget
NARROW = "Give a parameter a value with --set, or narrow the domain with --assume."

# Supports, by what they have in common: for some actions, whether they are played (None: either way).
Supports: TypeAlias = Mapping[InformationSet, tuple[bool | None, ...]]
Result = TypeVar("Result")


class OutOfBudget(Exception):
    """Raised inside a solver, with what it was doing. `solve` turns it into an answer that says what is missing."""


def _ignore(_: object) -> None:
    return None


@dataclass
class Work:
    budget: int = DEFAULT_BUDGET
    on_progress: Callable[[str], None] = _ignore  # called often, with what is being done
    on_found: Callable[[Family[Any]], None] = _ignore  # each family as it is proved, before they are merged
    gives_up_early: bool = False  # whether a search that is plainly out of reach may stop before the budget is spent
    has_given_up: bool = False
    spent: int = 0
    left_open: list[Supports] = field(default_factory=list)
    knife_edges: int = 0  # how many cases were skipped because they need an equation among the real parameters
    doing: str = "deciding signs"
    _decided: int = 0  # the work of sign decisions that does not yet make up a step

    def spend(self, steps: int, doing: str) -> None:
        if self.spent + steps > self.budget:
            raise OutOfBudget(doing)
        self.spent, self.doing = self.spent + steps, doing
        self.on_progress(doing)

    def skip_knife_edge(self) -> None:
        self.knife_edges += 1

    def spender(self, doing: str) -> Callable[[int], None]:
        return lambda steps: self.spend(steps, doing)

    def give_up(self, doing: str) -> NoReturn:
        self.has_given_up = True
        raise OutOfBudget(doing)

    def passed_budget(self, stop: OutOfBudget, advice: str = "Raise --budget.") -> str:
        """What a partial answer says of the stop."""
        return f"The work passed the budget of {self.budget:,} steps while {stop}. {advice}"

    def counting_decisions(self) -> AbstractContextManager[None]:
        """Within it, sign decisions are paid from this budget too."""

        def count(work: int) -> None:
            steps, self._decided = divmod(self._decided + work, DECISION_WORK_IN_A_STEP)
            if steps:
                self.spend(steps, self.doing)

        return metered(count)

    def on_support(self, support: Supports, solve: Callable[["Work"], Iterable[Family[At]]]) -> Iterator[Family[At]]:
        """The families of one support. If they take more than its share of the budget, it is left open."""
        share, found = Work(self.budget // SHARE_OF_ONE_SUPPORT, self.on_progress, doing=self.doing), []
        try:
            with share.counting_decisions():
                for family in solve(share):
                    found.append(family)
        except OutOfBudget:
            self.left_open.append(support)
        self.knife_edges += share.knife_edges
        yield from found
        self.spend(share.spent, share.doing)

    def within_share(self, attempt: Callable[["Work"], Result]) -> Result | None:
        """For an attempt that others can replace: None if it takes more than one support's share of the budget."""
        share, result = Work(self.budget // SHARE_OF_ONE_SUPPORT, self.on_progress, doing=self.doing), None
        with suppress(OutOfBudget), share.counting_decisions():
            result = attempt(share)
        self.spend(share.spent, share.doing)
        return result


@contextmanager
def limits_as_errors(work: Work | None = None) -> Iterator[None]:
    """Where there is no partial answer, a limit becomes an error. Sign decisions are paid from `work`, or a new one."""
    work = work or Work()
    try:
        with work.counting_decisions():
            yield
    except OutOfBudget as stop:
        passed = "would pass" if work.has_given_up else "passed"
        message = f"the work {passed} its budget of {work.budget:,} steps while {stop}"
        raise past_limit(message, hint="raise --budget, or give the parameters values with --set") from None
    except Undecided:
        raise past_limit("a sign could not be decided", hint="give a parameter a value with --set") from None
    except MemoryError:
        raise past_limit("the work ran out of memory", hint="try --one, or try a smaller game") from None


def if_affordable(budget: int, polish: Callable[[], Result]) -> Result | None:
    """For work that only makes a true answer read better: None if its sign decisions pass the budget."""
    try:
        with Work(budget).counting_decisions():
            return polish()
    except OutOfBudget:
        return None
