"""Answers a run's questions about the parameters, and checks what must hold on the whole domain.

A run of the rules works on one region. When a comparison holds on only a part of it, the run goes on
in that part and the rest waits for a run of its own. What was settled before stays true on a part,
so each piece costs one run.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeAlias, TypeVar

from symgame.algebra import (
    Formula,
    Region,
    Signs,
    Undecided,
    Variable,
    intersection,
    is_empty,
    sample,
    sign,
    signs_on,
    simplify,
    where,
    without,
)
from symgame.diagnostics import Place, mistake, past_limit
from symgame.syntax import limits
from symgame.syntax.slips import quoted
from symgame.syntax.spelling import spell_formula, spell_region

T = TypeVar("T")

# The symbolic counts from which cards have been drawn. The play can happen only where all are positive.
Drawn: TypeAlias = tuple[Formula, ...]


class Budget:
    """Counts operations, so that the limit on them falls at the same place on every machine."""

    def __init__(self) -> None:
        self.left = limits.STEPS
        self.pieces = 1

    def spend(self, steps: int, place: Place) -> None:
        self.left -= steps
        if self.left < 0:
            hint = "use fewer passes or options, or give some parameters values with --set"
            raise past_limit(f"running the rules passes the limit of {limits.STEPS:,} steps", place, hint)


def point_in(region: Region, place: Place | None) -> Mapping[Variable, Formula] | None:
    try:
        return sample(region)
    except Undecided:
        hint = "simplify the conditions, or give some parameters values with --set"
        raise past_limit("it cannot be decided whether this holds on the whole domain", place, hint) from None


def values_in_words(point: Mapping[Variable, Formula], letters: Iterable[Variable]) -> str:
    def value(constant: Formula) -> str:
        return spell_formula(constant) if constant.number is not None else str(constant)

    values = ", ".join(f"{letter} = {value(point.get(letter, Formula(0)))}" for letter in letters)
    return f" when {values}" if values else ""


class Cases:
    """The region of one run."""

    has_functions = False  # whether formulas may hold roots of letters, logarithms and any powers

    def __init__(self, domain: Region, region: Region, budget: Budget) -> None:
        self.domain, self.region, self.budget = domain, region, budget
        self.set_aside: list[Region] = []
        self.first_split: tuple[Place, Formula] | None = None
        self.open_questions = 0  # how often the run has asked something that the domain leaves open
        self.last_question = Formula(0)
        self._answers: dict[tuple[Formula, Signs], tuple[bool, bool]] = {}
        self._everywhere: dict[tuple[Formula, Signs], bool] = {}

    def holds(self, formula: Formula, signs: Signs, place: Place) -> bool:
        """Whether the formula has one of these signs. The region shrinks until that has one answer."""
        if formula.is_constant:
            return signs.allows(sign(formula))
        if (formula, signs) not in self._answers:
            self.budget.spend(100, place)
            self._answers[formula, signs] = self._settle(formula, where(formula, signs), place)
        answer, is_open = self._answers[formula, signs]
        if is_open:
            self.open_questions += 1
            self.last_question = formula
        return answer

    def _settle(self, formula: Formula, inside: Region, place: Place) -> tuple[bool, bool]:
        yes, no = self.region & inside, without(self.region, inside)
        if is_empty(no):
            return True, bool(without(self.domain, inside).cells)
        if is_empty(yes):
            return False, not is_empty(self.domain & inside)
        self.region = yes
        self.set_aside.append(no)
        self.first_split = self.first_split or (place, formula)
        self.budget.pieces += 1
        if self.budget.pieces > limits.PIECES:
            raise past_limit(
                f"`min`, `max`, `abs` and `if` split the domain past the limit of {limits.PIECES} cases",
                place,
                "narrow the domain with `assume`, or give some parameters values with --set",
            )
        return True, True

    def exceeds(self, difference: Formula, place: Place) -> bool:
        """Whether the difference is positive. A tie goes to whichever side saves a split."""
        if difference.is_constant:
            return sign(difference) > 0
        if self.always(difference, Signs.LE):
            return False
        return self.always(difference, Signs.GE) or self.holds(difference, Signs.GE, place)

    def always(self, formula: Formula, signs: Signs) -> bool:
        """True if the formula is proved to have one of these signs on the whole region."""
        if formula.is_constant:
            return signs.allows(sign(formula))
        if (formula, signs) not in self._everywhere:
            self.budget.left -= 100
            self._everywhere[formula, signs] = is_empty(self.region & where(formula, signs.complement))
        return self._everywhere[formula, signs]

    def failure(self, formula: Formula, signs: Signs, drawn: Drawn, place: Place) -> str | None:
        """Words such as " when p = 2" if the formula can have another sign in a play that can be dealt."""
        if self.always(formula, signs):
            return None
        self.budget.spend(100, place)
        dealt = intersection(where(count, Signs.GT) for count in drawn)
        wrong = Region.EVERYWHERE if formula.is_constant else where(formula, signs.complement)
        point = point_in(self.region & dealt & wrong, place)
        return None if point is None else values_in_words(point, formula.letters)

    def mend(self, *needs: tuple[Formula, Signs]) -> str:
        """A hint that names the `assume` line under which each formula has its signs, if that leaves any values."""
        wanted = intersection(where(formula, signs) for formula, signs in needs)
        if not wanted.variables or is_empty(self.domain & wanted):
            return ""
        return f"add `assume {spell_region(simplify(wanted & self.domain, self.domain))}`"

    def is_nonzero(self, divisor: Formula, place: Place) -> bool:
        """For a divisor that has passed its check, and so can be zero only in a play that cannot be dealt.

        Those values become a case of their own, where the play gets some other formula. Otherwise a zero
        in its probability could cancel against the divisor, and the play would count.
        """
        return self.always(divisor, Signs.NE) or self.holds(divisor, Signs.NE, place)

    def check_divisor(self, divisor: Formula, text: str, drawn: Drawn, place: Place) -> None:
        if (when := self.failure(divisor, Signs.NE, drawn, place)) is not None:
            possible = signs_on(divisor, self.domain).both(Signs.NE)
            hint = self.mend((divisor, possible)) or "change the formula, or guard it with an `if`"
            cause = "this divides by zero" if text == "0" else f"the divisor {quoted(text)} is zero{when}"
            raise mistake(cause, place, hint)


C = TypeVar("C", bound=Cases)


def each_case(whole: C, run: Callable[[C], T]) -> Iterator[tuple[C, T]]:
    """Runs until the regions of the runs, which do not overlap, cover the region that `whole` starts with."""
    waiting = [whole]
    while waiting:
        cases = waiting.pop()
        yield cases, run(cases)
        waiting += [type(cases)(cases.domain, region, cases.budget) for region in cases.set_aside]
