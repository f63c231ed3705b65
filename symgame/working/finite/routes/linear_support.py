"""The equilibria with given supports, where indifference is a linear system. SymPy solves it, with no search.

Cramer's rule gives the solution wherever a determinant is not zero, and its conditions follow by putting
it in. Where the determinant is zero the equations are solved again, case by case. With many parameters
those cases are too many, and the equations themselves describe the equilibria there.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from symgame.algebra import (
    ONE,
    ZERO,
    Formula,
    Region,
    Signs,
    Undecided,
    Variable,
    dot,
    factors_of,
    intersection,
    is_empty,
    product,
    reduced,
    simplify,
    total,
    union,
    where,
)
from symgame.algebra.systems import solve_cell
from symgame.model.family import Family
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.subgames import subtree
from symgame.model.finite.tree import FiniteGame, InformationSet, Piece
from symgame.solve.finite.finish import finished
from symgame.solve.work import OutOfBudget, Work, if_affordable
from symgame.working.claims import Relation, sharpest
from symgame.working.finite.records.choices import Named, Refuted, Requires, Supposed, Unreached, Weighs
from symgame.working.finite.records.results import Found
from symgame.working.finite.records.supports import LinearSystem, Needs, Positive, Singular, Solution
from symgame.working.finite.search.action_payoffs import weigh
from symgame.working.finite.search.agreement import Disagreement
from symgame.working.finite.search.equations import Equation, Equations, subgames_around
from symgame.working.finite.search.glossary import Glossary, relettered
from symgame.working.finite.search.search_state import SearchState, TooLong, are_probabilities, opened, unknowns_in
from symgame.working.finite.search.stages import require_all_dealt
from symgame.working.steps import Step, Steps

MOST_PARAMETERS_IN_CASES = 4
BUDGET_FOR_CASES = 2_000
BUDGET_FOR_WORDING = 60  # with more parameters, for each condition that is shortened or shown to fail

Supports: TypeAlias = Mapping[InformationSet, tuple[int, ...]]


@dataclass(frozen=True)
class Trial:
    families: tuple[Family, ...]
    equations: tuple[Equations, ...]  # one for each family
    steps: Steps
    is_shortened: bool


class PayoffComparison(NamedTuple):
    """The first action of a support against another: equal if that is played too, and else at least as good."""

    pair: Equation
    signs: Signs

    def at(self, values: Mapping[Variable, Formula]) -> Relation:
        left, _, right = self.pair.relation
        return Relation(_put(left, values), self.signs, _put(right, values))


def covers_every_choice(game: FiniteGame, supports: Supports) -> bool:
    return all(at in supports or len(at.actions) == 1 for at in game.shape.members)


def solve_support(game: FiniteGame, piece: Piece, supports: Supports, glossary: Glossary) -> Trial | None:
    """None unless every support is given, and the equations are linear with no irrational coefficient."""
    if not covers_every_choice(game, supports):
        return None
    try:
        require_all_dealt(piece)
    except TooLong:
        return None
    start = SearchState(game, piece.tree, piece.when, tuple(sorted(piece.tree.members)), glossary=glossary)
    for at in start.sets:
        start = opened(start, at, supports.get(at, (0,)))
    start = replace(start, region=piece.when & _positive(start, {}))
    weighing, comparisons = _comparisons(start)
    equations = tuple(pair for pair, signs in comparisons if signs is Signs.EQ)
    if not all(_is_linear(equation.relation.gap.numerator) for equation in equations):
        return None
    systems = [_solved(block, piece.when) for block in _blocks(equations)]
    named = Named(tuple(start.shown(at) for at in start.sets if len(start.support(at)) > 1))
    opening = (Supposed(tuple(start.shown(at) for at in start.sets if at in supports)), named, *weighing, *systems)
    families, steps, is_shortened = _equilibria(start, piece, comparisons, systems)
    solutions = (_solution(start, family) for family in families)
    worked = tuple(Equations(equations, solution, (named, solution)) for solution in solutions)
    return Trial(families, worked, (*opening, *steps), is_shortened)


def _put(formula: Formula, values: Mapping[Variable, Formula]) -> Formula:
    """Term by term, since the values share a denominator, which one substitution would raise to a high power."""
    letter = min(values.keys() & formula.variables, default=None)
    if letter is None:
        return formula
    parts = enumerate(formula.numerator.coefficients(letter))
    return reduced(total(_put(part, values) * values[letter] ** power for power, part in parts) / formula.denominator)


def _positive(start: SearchState, values: Mapping[Variable, Formula]) -> Region:
    used = (odds for mix in start.play.values() for odds in mix if odds)
    return intersection(where(_put(odds, values), Signs.GT) for odds in used)


def _comparisons(start: SearchState) -> tuple[Steps, list[PayoffComparison]]:
    """Each set is weighed from the start of its smallest subgame."""
    roots, at_least = subgames_around(start.tree), Signs.of(start.game.better).either(Signs.EQ)
    steps: list[Step] = []
    comparisons = []
    for at in (at for at in start.sets if len(at.actions) > 1):
        if (options := weigh(replace(start, tree=subtree(start.tree, roots[at], {})), at)) is None:
            steps.append(Unreached(start.mover(at)))
            continue
        steps.append(Weighs(options))
        first, *played = start.support(at)
        for other, option in enumerate(options.options):
            if other != first:
                pair = Equation(options, options.options[first], option)
                comparisons.append(PayoffComparison(pair, Signs.EQ if other in played else at_least))
    return tuple(steps), comparisons


def _is_linear(gap: Formula) -> bool:
    return gap.variables == gap.letters and not unknowns_in(map(gap.derivative, unknowns_in([gap])))


def _blocks(equations: Sequence[Equation]) -> list[list[Equation]]:
    """Groups that share neither an unknown nor a mover, so that each has a small determinant of its own."""

    def links(block: list[Equation]) -> set[object]:
        return {*unknowns_in(one.relation.gap for one in block), *(one.options.mover for one in block)}

    blocks: list[list[Equation]] = []
    for equation in equations:
        linked = [block for block in blocks if links(block) & links([equation])]
        blocks = [block for block in blocks if block not in linked]
        blocks.append([*(one for block in linked for one in block), equation])
    return blocks


def _solved(block: Sequence[Equation], domain: Region) -> LinearSystem:
    """Solves as many of the equations as are independent. The others become conditions."""
    shown = tuple((equation.options.mover, equation.relation) for equation in block)
    gaps = [equation.relation.gap.numerator for equation in block]
    letters = sorted(unknowns_in(gaps))
    if not letters:
        return LinearSystem(shown, ONE, ())
    import sympy
    from sympy.polys.matrices import DomainMatrix

    from symgame.algebra.writing.symbolic import from_sympy, to_sympy

    slopes = DomainMatrix.from_Matrix(sympy.Matrix([[to_sympy(gap.derivative(x)) for x in letters] for gap in gaps]))
    rows, columns = list(range(len(gaps))), list(range(len(letters)))
    if len(rows) != len(columns) or not slopes.charpoly()[-1]:
        rows, columns = (list(matrix.rref_den()[2]) for matrix in (slopes.transpose(), slopes))
    adjugate, divisor = slopes.extract(rows, columns).adj_det()
    parameters = {variable for gap in gaps for variable in gap.variables}
    determinant = from_sympy(slopes.domain.to_sympy(divisor), parameters)
    pivots = [letters[column] for column in columns]
    constants = [gaps[row].substitute(dict.fromkeys(pivots, ZERO)) for row in rows]
    values = {
        letter: -dot([from_sympy(entry, parameters) for entry in weights], constants) / determinant
        for letter, weights in zip(pivots, adjugate.to_Matrix().tolist())
    }
    if any(_put(gaps[row], values) for row in rows):
        raise Disagreement("SymPy's solution does not solve the equations")
    may_vanish = (factor for factor in factors_of(determinant) if _worded(where(factor, Signs.EQ), domain).cells)
    return LinearSystem(shown, product(may_vanish), tuple(values.items()))


def _equilibria(
    start: SearchState, piece: Piece, comparisons: list[PayoffComparison], systems: list[LinearSystem]
) -> tuple[tuple[Family, ...], Steps, bool]:
    """The families, the steps from the systems to them, and whether their conditions could be shortened."""
    values = {letter: value for system in systems for letter, value in system.values}
    factors = dict.fromkeys(factor for system in systems for factor in factors_of(system.determinant))
    regular = intersection(where(factor, Signs.NE) for factor in factors)
    singular = union(where(factor, Signs.EQ) for factor in factors)
    letters = tuple(sorted(unknowns_in(odds for mix in start.play.values() for odds in mix)))

    def holding(values: Mapping[Variable, Formula]) -> Region:
        return intersection([_positive(start, values), *(one.at(values).region for one in comparisons)])

    unsolved = Family(holding({}), letters, start.play, expected_payoffs(start.tree, start.play))
    usual = Family(
        holding(values) & regular,
        tuple(letter for letter in letters if letter not in values),
        {at: tuple(_put(odds, values) for odds in mix) for at, mix in start.play.items()},
        tuple(_put(payoff, values) for payoff in unsolved.payoffs),
    )
    rest = replace(unsolved, when=unsolved.when & singular)
    shortened = _shortened(usual, rest, start, piece)
    usuals, rests = shortened or (_unless_empty(usual, piece, start.game), _unless_empty(rest, piece, start.game))
    steps: list[Step] = []
    if values:
        steps.append(Positive(_worded(_positive(start, values), piece.when & regular)))
    if Positive(Region.NOWHERE) not in steps:
        steps += _needs(comparisons, values)
    steps += [_found(start, family) for family in usuals] or [Refuted(_worded(regular, piece.when))]
    if (when := _worded(singular, piece.when)).cells:
        steps.append(Singular(when, is_solved=bool(shortened) or not rests))
        if shortened or not rests:
            steps += [_found(start, family) for family in rests] or [Refuted()]
    return (*usuals, *rests), tuple(steps), bool(shortened)


def _needs(comparisons: list[PayoffComparison], values: Mapping[Variable, Formula]) -> Iterator[Step]:
    """What the solution must still meet, up to the first thing that it plainly does not."""
    for comparison in comparisons:
        (pair, signs), relation = comparison, comparison.at(values)
        names = pair.options.mover, pair.left.action, pair.right.action
        if not relation.gap.is_constant:
            yield Needs(*names, relation)
        elif relation.gap or signs is not Signs.EQ:
            fact = sharpest(relation.left, relation.right, Region.EVERYWHERE)
            holds = fact.relation.signs.within(signs)
            yield Requires(*names, signs is Signs.EQ, fact, holds)
            if not holds:
                return


def _shortened(
    usual: Family, rest: Family, start: SearchState, piece: Piece
) -> tuple[tuple[Family, ...], tuple[Family, ...]] | None:
    """Both families cut into cases with no equation left to solve, in their shortest wording. None if that is long."""
    game, work = start.game, Work(BUDGET_FOR_CASES)
    if len(set(game.parameters).intersection((usual.when | rest.when).variables)) > MOST_PARAMETERS_IN_CASES:
        return None

    def cases(family: Family) -> tuple[Family, ...]:
        found = [
            replace(family.substitute(case.values), when=simplify(case.region, game.domain))
            for cell in (family.when & piece.when).cells
            for case in solve_cell(cell, family.free, lambda steps: work.spend(steps, "solving the equations"))
        ]
        return relettered(finished(found, game), start.glossary, game)

    with suppress(OutOfBudget, Undecided), work.counting_decisions():
        return cases(usual), cases(rest)
    return None


def _unless_empty(family: Family, piece: Piece, game: FiniteGame) -> tuple[Family, ...]:
    when = _worded(family.when & _worded(piece.when, game.domain), game.domain)
    if not when.cells or if_affordable(BUDGET_FOR_WORDING, lambda: is_empty(when & game.domain)):
        return ()
    return (replace(family, when=when),)


def _worded(region: Region, given: Region) -> Region:
    shorter = if_affordable(BUDGET_FOR_WORDING, lambda: simplify(region, given))
    return region if shorter is None else shorter


def _found(start: SearchState, family: Family) -> Found:
    solved = replace(start, play=family.play)
    return Found(tuple(map(solved.shown, start.sets)), (), family.payoffs, family.when)


def _solution(start: SearchState, family: Family) -> Solution:
    """What the family makes of each unknown that it does not leave free."""
    values = {
        odds.variables[0]: value
        for at in start.sets
        for odds, value in zip(start.play[at], family.play[at])
        if odds.variables and odds == Formula(odds.variables[0]) and str(odds) != str(value)
    }
    in_range = are_probabilities(family.play.values())
    return Solution(tuple(values.items()), _worded(in_range, start.game.domain), family.radicals)
