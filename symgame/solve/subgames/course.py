"""A course of play: an equilibrium of a subgame's first stage, and the courses that follow it.

Courses point to those that follow, so a long game takes as much room as its distinct subgames do.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from symgame.algebra import ZERO, Formula, Kind, Region, Signs, Variable, exists, pruned, reduced, unknown, variables_of
from symgame.algebra.systems import closure, solve_cell
from symgame.model.family import Family
from symgame.solve.work import Work

FIRST_POSITION = 10**14  # after the probabilities of any stage
LETTERS_FOR_AN_END = 10**6


@dataclass(frozen=True, eq=False)
class Continuation:
    """What follows one end of a stage, in that stage's letters and payoffs."""

    when: Region
    free: tuple[Variable, ...]
    payoffs: tuple[Formula, ...]
    course: "Course | None" = None  # None where the game ends, and for a threat, of which only the payoff counts
    values: tuple[Formula, ...] = ()  # of the course's free variables

    def substitute(self, values: Mapping[Variable, Formula]) -> "Continuation":
        """Puts the values into the formulas. The stage's own family has taken over `when` and `free` by then."""
        if not values or not variables_of((*self.payoffs, *self.values)):
            return self
        payoffs, own = (tuple(reduced(f.substitute(values)) for f in part) for part in (self.payoffs, self.values))
        return replace(self, payoffs=payoffs, values=own)


@dataclass(frozen=True, eq=False)
class Course:
    """Each point of the family's `when` is one course of play. Ends are numbered as the stage's links are."""

    family: Family[Any]  # play in this stage alone; the payoffs and free variables of the whole course
    onward: Mapping[int, Continuation] = field(default_factory=dict)  # after each end that play may reach
    unreached: frozenset[Any] = frozenset()  # the keys of the family's play that lie off the path
    supposed: Mapping[int, Continuation] = field(default_factory=dict)  # off the path, where just these payoffs count
    deterred: Mapping[int, int] = field(default_factory=dict)  # ends off the path that must not tempt this player

    def substitute(self, values: Mapping[Variable, Formula]) -> "Course":
        """As for a family, `when` stays as it is."""
        onward, supposed = ({n: c.substitute(values) for n, c in part.items()} for part in (self.onward, self.supposed))
        return replace(self, family=self.family.substitute(values), onward=onward, supposed=supposed)

    def formulas(self) -> Iterator[Formula]:
        yield from self.family.formulas()
        yield from self.family.payoffs
        for following in self.onward.values():
            yield from following.values


class Combination(NamedTuple):
    """A continuation for each of some ends, and where they hold together."""

    chosen: tuple[Continuation, ...]
    when: Region

    @property
    def free(self) -> tuple[Variable, ...]:
        return tuple(variable for following in self.chosen for variable in following.free)


def combinations(options: Sequence[Sequence[Continuation]], region: Region, work: Work) -> Iterator[Combination]:
    pending = [Combination((), region)]
    while pending:
        chosen, when = combination = pending.pop()
        if len(chosen) == len(options):
            yield combination
            continue
        work.spend(max(0, len(options[len(chosen)]) - 1), "combining the subgames' equilibria")
        for option in reversed(options[len(chosen)]):
            if (both := when if option.when == Region.EVERYWHERE else pruned(when & option.when)).cells:
                pending.append(Combination((*chosen, option), both))


def letters_for(end: int, count: int) -> tuple[Variable, ...]:
    """Free variables that no other end has. End -1 stands for the stage itself."""
    first = FIRST_POSITION + (end + 1) * LETTERS_FOR_AN_END
    return tuple(unknown(f"c{end + 1}_{i}", first + i) for i in range(count))


def free_in(region: Region) -> tuple[Variable, ...]:
    return tuple(variable for variable in region.variables if variable.kind is Kind.FREE)


def rid_of(region: Region, variables: Iterable[Variable]) -> Region:
    """Like `exists`, and free of cost if the region has none of the variables."""
    present = set(region.variables).intersection(variables)
    return exists(region, present) if present else region


def with_equations_solved(course: Course, work: Work) -> Iterator[Course]:
    """A stage may pin down a probability that was free in the subgame after it."""
    when, free = course.family.when, course.family.free
    if not any(c.signs is Signs.EQ and c.polynomial.variables[-1] in free for cell in when.cells for c in cell):
        yield course
        return
    for cell in when.cells:
        for case in solve_cell(cell, free, lambda steps: work.spend(steps, "solving the indifference conditions")):
            solved = course.substitute(case.values)
            yield replace(solved, family=replace(solved.family, when=closure([*cell], [*solved.formulas()], case)))


def seen_in(
    formulas: Iterable[Formula], family: Family[Any], domain: Region
) -> tuple[Region, tuple[Variable, ...], dict[Variable, Formula]]:
    """The family's region and free variables, less those that the formulas lack; and the values that rewrite it.

    They take the first names in the order in which they appear, so that equal families look equal.
    """
    shown, values = _standing_alone(list(formulas))
    seen = dict.fromkeys(v for formula in shown for v in formula.variables if v.kind is Kind.FREE)
    when = family.when.substitute(values) if values else family.when
    when = rid_of(when & domain, set(family.free).difference(seen))
    kept = list(seen | dict.fromkeys(free_in(when)))
    free = letters_for(-1, len(kept))
    names = dict(zip(kept, map(Formula, free)))
    renamed = names | {variable: value.substitute(names) for variable, value in values.items()}
    return when.substitute(names) if names else when, free, renamed


def _standing_alone(formulas: list[Formula]) -> tuple[list[Formula], dict[Variable, Formula]]:
    """A linear formula in letters that stand nowhere by themselves becomes one letter, by this change of variables."""
    values: dict[Variable, Formula] = {}
    standing = set(formulas)
    for i in range(len(formulas)):
        spare = [v for v in formulas[i].variables if v.kind is Kind.FREE and Formula(v) not in standing]
        if spare and formulas[i].is_polynomial and formulas[i].degree() == 1:
            letter, rest = Formula(spare[0]), formulas[i].substitute({spare[0]: ZERO})
            change = {spare[0]: (letter - rest) / formulas[i].derivative(spare[0])}
            formulas = [formula.substitute(change) for formula in formulas]
            values = change | {variable: value.substitute(change) for variable, value in values.items()}
            standing = set(formulas)
    return formulas, values


def on_the_path(course: Course, domain: Region) -> Course:
    family = course.family
    play = {at: family.play[at] for at in sorted(family.play) if at not in course.unreached}
    course = Course(Family(family.when, family.free, play, family.payoffs), course.onward, deterred=course.deterred)
    if not family.free:
        return course
    when, free, names = seen_in(course.formulas(), family, domain)
    course = course.substitute(names)
    return replace(course, family=replace(course.family, when=when, free=free))
