"""The working behind the largest sum of payoffs, where the sum is concave or moves one way with each pick."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from symgame.algebra import (
    ZERO,
    Condition,
    Formula,
    Region,
    Signs,
    Variable,
    dot,
    intersection,
    simplify,
    total,
    unknown,
)
from symgame.algebra.matrices import determinant
from symgame.calculus.functions import depends_on, derivative, functions_of, letters_in, substitute
from symgame.calculus.signs import holds, with_values
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.solve.objective import Objective
from symgame.solve.optimum import FIRST_AMOUNT, Optimum
from symgame.working.continuous.claims import Inequality, always, covers, proved
from symgame.working.continuous.equations import Values, equation, solved_for, value_in, vanishes
from symgame.working.continuous.intersection import system
from symgame.working.continuous.main_case import definite
from symgame.working.continuous.pieces import values_of
from symgame.working.continuous.records import Solving, System
from symgame.working.continuous.slopes import summands

NAMES_OF_A_TOTAL = "STZ"


class JointProblem(NamedTuple):
    """The sum on the piece of the game that holds its maximum."""

    course: Family[Choice]
    terms: tuple[Formula, ...]  # the payoffs; none if the same sum is shared out differently from case to case
    value: Formula
    where: Region  # the piece, if the sum has another formula elsewhere
    elsewhere: Formula | None  # the most that the sum can be there
    totals: Mapping[Variable, Formula]  # a letter for the total of the picks, if only that matters
    best: Values
    slopes: Values
    inside: Region = Region.EVERYWHERE
    trends: tuple[Inequality, ...] = ()  # the signs of the slopes, if each keeps its own
    hessian: tuple[tuple[Formula, ...], ...] = ()  # none if each term is concave at sight
    solution: Solving | System | None = None  # one equation serves if the best picks are all alike
    corners: Mapping[Variable, Inequality] = {}  # picks at an end, each with its slope at the maximum


def joint_problem(
    optimum: Optimum, top: Family[Choice], courses: Sequence[Family[Choice]], given: Region
) -> JointProblem | None:
    """None if the argument would need cases."""
    game, picks, height = optimum.game, values_of(top), top.reports[-1]
    sums: dict[Formula, list[Family[Choice]]] = {}
    for each in (each for each in courses if has_same_labels(each, top)):
        sums.setdefault(game.better * dot(game.head_counts, each.payoffs), []).append(each)
    pieces = _as_one(optimum.pieces, given) or optimum.pieces
    holding = (p for p in pieces if covers(with_values(p.region, picks), top.when & given))
    piece = next((each for each in holding if vanishes(each.value - height, picks)), None)
    if piece is None or piece.value not in sums or not piece.is_polyhedral:
        return None
    others = [each for each in pieces if each.value != piece.value]
    has_draws = any(choice.types for choice in top.play)  # then the other sums are averages of no interest
    bounds = (piece.value,) if has_draws else (ZERO, *(each.value for each in others))
    bound = next((x for x in bounds if _lies_between(x, others, piece.value, height, given)), None) if others else None
    if others and bound is None:
        return None
    ranges = Region(tuple(each.cell for each in optimum.pieces)) & given
    where = simplify(piece.region & given, ranges) if others else Region.EVERYWHERE
    letters = [letter for letter in piece.variables if depends_on(piece.value, [letter])]
    *rest, course = sums[piece.value]
    is_shared_alike = pieces is optimum.pieces and all(each.payoffs == course.payoffs for each in rest)
    terms = course.payoffs if is_shared_alike and not has_draws else ()
    problem = JointProblem(course, terms, piece.value, where, bound, {}, {}, {})
    return _maximised(problem, letters, picks, piece.region & given, given) if letters else None


def _as_one(pieces: Sequence[Objective], given: Region) -> tuple[Objective, ...]:
    """One piece, if its formula gives the sum on the others too, as a contest's does where nobody tries."""
    for piece in pieces if len({each.value for each in pieces}) > 1 else ():
        is_defined = piece.value.is_polynomial
        if is_defined and all(always(each.value - piece.value, Signs.EQ, each.region & given) for each in pieces):
            closure = tuple(Condition(f, Signs.either(s, Signs.EQ)) for f, s in piece.cell)
            whole, ranges = replace(piece, cell=closure), Region(tuple(each.cell for each in pieces))
            if covers(whole.region, ranges & given) and covers(ranges, whole.region & given):
                return (whole,)
    return ()


def has_same_labels(course: Family[Choice], top: Family[Choice]) -> bool:
    return all(top.play.get(choice) == action for choice, action in course.play.items() if choice.labels)


def _lies_between(bound: Formula, others: Sequence[Objective], value: Formula, height: Formula, given: Region) -> bool:
    """Whether the other pieces never pass the bound, nor the bound the main piece: its top, or its formula."""
    upper = value if any(depends_on(bound, each.variables) for each in others) else height
    gaps = ((each.region & given, gap) for each in others for gap in (each.value - bound, bound - upper))
    return all(always(gap, Signs.LE, inside) for inside, gap in gaps)


def _maximised(
    problem: JointProblem, letters: list[Variable], picks: Values, inside: Region, given: Region
) -> JointProblem | None:
    value, totals = problem.value, {}
    best = {letter: picks.get(letter, Formula(letter)) for letter in letters}
    if letters[1:] and len({derivative(value, letter) for letter in letters}) == 1:
        whole = _name_of_total(letters, {x.name for x in (*letters_in(problem.course.payoffs), *given.variables)})
        totals, best = {whole: total(map(Formula, letters))}, {whole: total(best.values())}
        instead = {letters[0]: Formula(whole) - total(map(Formula, letters[1:]))}
        value, inside = substitute(value, instead), with_values(inside, instead)
    if any(depends_on(x, problem.course.free) for x in best.values()):
        return None
    slopes = {letter: derivative(value, letter) for letter in best}
    problem = problem._replace(value=value, totals=totals, best=best, slopes=slopes, inside=inside)
    trends = tuple(filter(None, (proved(each, (Signs.GT, Signs.LT), ZERO, inside) for each in slopes.values())))
    if len(trends) == len(slopes):
        # Each pick goes to its end only if no bound ties them together.
        gaps = ((x - Formula(letter)) * slopes[letter] for letter, x in best.items())
        return problem._replace(trends=trends) if all(always(gap, Signs.GE, inside) for gap in gaps) else None
    hessian = tuple(tuple(derivative(slope, letter) for letter in best) for slope in slopes.values())
    inside &= _off_zeros_of_roots(value, best)
    problem = problem._replace(inside=inside)
    if pressed := [letter for letter, slope in slopes.items() if not _is_flat(slope, best, given)]:
        return _at_corner(problem, pressed, hessian, given)
    if definite(hessian, inside) != Region.EVERYWHERE or (solution := _solution(slopes, best, inside)) is None:
        return None
    return problem._replace(hessian=() if _has_concave_terms(value, best, inside) else hessian, solution=solution)


def _off_zeros_of_roots(value: Formula, picks: Values) -> Region:
    """A root of a linear term has no slope at its zero. That lies on the edge, to which concavity carries over."""
    arguments = (letter.call[1] for letter in functions_of(value, picks) if letter.call[0] == "root")
    return intersection(holds(each, Signs.GT) for each in arguments if _is_linear(each, picks))


def _is_linear(formula: Formula, picks: Values) -> bool:
    return not any(depends_on(derivative(formula, pick), picks) for pick in picks)


def _is_flat(slope: Formula, best: Values, given: Region) -> bool:
    return vanishes(slope, best) or always(substitute(slope, best), Signs.EQ, given)


def _at_corner(
    problem: JointProblem, pressed: Sequence[Variable], hessian: tuple[tuple[Formula, ...], ...], given: Region
) -> JointProblem | None:
    """A concave sum is largest where each slope is zero, or points out of its pick's range."""
    best, inside, corners = problem.best, problem.inside, {}
    for letter in pressed:
        slope = substitute(problem.slopes[letter], best)
        fact = proved(slope, (Signs.GT, Signs.LT), ZERO, given)
        if not fact or not always((best[letter] - Formula(letter)) * slope, Signs.GE, inside):
            return None
        corners[letter] = fact
    subsets = (s for size in range(len(best)) for s in combinations(range(len(best)), size + 1))
    if not all(always(determinant([[-hessian[i][j] for j in s] for i in s]), Signs.GE, inside) for s in subsets):
        return None
    ends = {letter: best[letter] for letter in corners}
    slopes = {letter: substitute(slope, ends) for letter, slope in problem.slopes.items() if letter not in ends}
    solution = _solution(slopes, {x: best[x] for x in slopes}, with_values(inside, ends)) if slopes else None
    if slopes and solution is None:
        return None
    is_at_sight = _has_concave_terms(problem.value, best, inside)
    return problem._replace(hessian=() if is_at_sight else hessian, solution=solution, corners=corners)


def _has_concave_terms(value: Formula, picks: Values, inside: Region) -> bool:
    """Whether it adds up logarithms and roots, each concave at sight, and a linear rest."""
    *terms, rest = summands(value)
    arguments = (letter.call[1] for letter in functions_of(value, picks))
    bends = (derivative(derivative(term, pick), pick) for term in terms for pick in picks)
    weights = (depends_on(term / Formula(f), picks) for term in terms for f in term.variables if f.call)
    is_plain = all(_is_linear(each, picks) for each in (rest, *arguments)) and not any(weights)
    return bool(terms) and is_plain and all(always(bend, Signs.LE, inside) for bend in bends)


def _solution(slopes: Values, best: Values, inside: Region) -> Solving | System | None:
    first, *others = best
    alike = dict.fromkeys(others, Formula(first))
    if len(set(best.values())) == 1 == len({substitute(slope, alike) for slope in slopes.values()}):
        solving = solved_for(equation(substitute(slopes[first], alike)), first, with_values(inside, alike), best)
        return solving if value_in(solving.equations.lines[-1], first) == best[first] else None
    solved = system({}, [*map(equation, slopes.values())], list(best), inside, best, None, Region.EVERYWHERE)
    return solved if solved.eliminations else None


def _name_of_total(letters: Sequence[Variable], taken: set[str]) -> Variable:
    """Q for q1 and q2."""
    stems = {letter.name[0].upper() for letter in letters}
    names = (*(stems if len(stems) == 1 else ()), *NAMES_OF_A_TOTAL)
    return unknown(next((name for name in names if name not in taken), "total"), FIRST_AMOUNT)
