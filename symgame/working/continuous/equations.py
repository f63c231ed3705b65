"""Solves an equation, or a system by substitution, line by line."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from symgame.algebra import (
    ONE,
    ZERO,
    Formula,
    Region,
    Signs,
    Undecided,
    Variable,
    factors_of,
    intersection,
    product,
    simplify,
)
from symgame.calculus.equations import joined, solutions
from symgame.calculus.functions import (
    calls_in,
    depends_on,
    derivative,
    functions_of,
    lowest,
    radical_of,
    root,
    substitute,
)
from symgame.calculus.signs import holds, with_plain_roots, with_values
from symgame.working.claims import Relation
from symgame.working.continuous.claims import Equations, Substitution, always, covers, never
from symgame.working.continuous.records import Elimination, Polynomial, Solving
from symgame.working.rearrange import slope

Values = Mapping[Variable, Formula]
MOST_TERMS_WITH_A_ROOT = 4  # in a value that is put into another equation


def equation(left: Formula, right: Formula = ZERO) -> Relation:
    return Relation(left, Signs.EQ, right)


def value_in(relation: Relation, variable: Variable) -> Formula | None:
    is_solved = relation.left == Formula(variable) and not depends_on(relation.right, [variable])
    return relation.right if is_solved else None


def solved_for(relation: Relation, variable: Variable, given: Region, target: Values | None = None) -> Solving:
    """As far as it goes. Of several roots it follows the one at the target, and says what that supposes."""
    if value_in(relation, variable) is not None or not relation.gap:
        return Solving(Equations(given, (relation,)))
    divisors = [f for f in factors_of(relation.gap.denominator) if not always(f, Signs.NE, given)]
    given &= holds(relation.gap.denominator, Signs.NE)
    if not (target and any(vanishes(f, target) for f in divisors)):
        for known in (given, given & holds(relation.gap, Signs.EQ)):  # only a solution may fix the coefficient's sign
            with suppress(Undecided):
                if lines := _linear(relation, variable, known):
                    return Solving(Equations(given, tuple(dict.fromkeys([relation, *lines]))), tuple(divisors))
    if lines := _with_a_square_root(relation, variable):
        with suppress(Undecided):
            return Solving(Equations(given, (relation, *lines)), tuple(divisors))
    if lines := _odd_power(relation, variable):
        with suppress(Undecided):
            return Solving(Equations(given, (relation, *lines)), tuple(divisors))
    factors = [f for f, n in relation.gap.factored()[1] if n > 0 and not always(f, Signs.NE, given)]
    kept = [f for f in factors if depends_on(f, [variable]) and (target is None or vanishes(f, target))]
    nonzero = [factor for factor in factors if factor not in kept]
    if not kept:
        return Solving(Equations(given, (relation,)))
    rootless = [f for f in factors_of(relation.gap.numerator) if f not in factors and depends_on(f, [variable])]
    plain, top = product(kept), relation.gap.numerator
    is_divided = any(f.size > 1 and f not in factors for f in factors_of(top))
    has_steps = plain.degree(variable) < top.degree(variable) or _needs_the_formula(plain, variable)
    polynomial = _in_standard_form(top, variable) if has_steps else None
    opening = [relation, *([equation(polynomial or top)] if polynomial or is_divided else [])]
    is_cancelled = bool(nonzero) and top.degree(variable) == 1 and not functions_of(top, [variable])
    if is_cancelled and all(top.coefficients(variable)):  # as in (4 − b²)x = 2 + b
        rest, lead = (part * -top.coefficients(variable)[0].leading_sign for part in top.coefficients(variable))
        opening = [relation, equation(lead * Formula(variable), -rest)]
    elif (plain / opening[-1].gap).number is None and not (polynomial and plain.degree(variable) == 1):
        opening.append(equation(plain))
    for lines, divisor, provided in _endings(plain, variable, given, target):
        supposed = [
            *divisors,
            *nonzero,
            *([] if always(divisor, Signs.NE, given & holds(plain, Signs.EQ)) else [divisor]),
        ]
        if target is not None and any(vanishes(factor, target) for factor in supposed):
            continue
        within = intersection([given, provided, *(holds(factor, Signs.NE) for factor in [*nonzero, divisor])])
        try:
            if not never(within):
                is_square = plain.degree(variable) >= 2 and lines[2:] and not (has_steps or nonzero or is_divided)
                chain = Equations(within, tuple(dict.fromkeys([*opening[: 1 if is_square else None], *lines])))
                unused = _other_root(polynomial, chain.lines[-1], variable, given) if polynomial else None
                shown = Polynomial(polynomial, variable, unused) if polynomial else None
                return Solving(chain, tuple(supposed), simplify(provided, given), tuple(rootless), shown)
        except (Undecided, ZeroDivisionError):
            continue
    return Solving(Equations(given, (relation,)))


def _in_standard_form(top: Formula, variable: Variable) -> Formula | None:
    """With a positive leading term, and no factor that is free of the variable."""
    if functions_of(top, [variable]):
        return None
    whole = product(factor**n for factor, n in top.factored()[1] if depends_on(factor, [variable]))
    return whole * whole.coefficients(variable)[-1].leading_sign


def _needs_the_formula(plain: Formula, variable: Variable) -> bool:
    """Whether it is a quadratic that neither factors nor is a square at sight, as (x + y)² = vy is."""
    if plain.degree(variable) != 2 or plain.factored()[1][1:] or functions_of(plain, [variable]):
        return False
    if _as_a_power(plain, variable):
        return False
    constant, linear, lead = plain.coefficients(variable)
    return bool(linear) and ((square := linear**2 - 4 * lead * constant).size > 1 or square.is_constant)


def _other_root(polynomial: Formula, solution: Relation, variable: Variable, given: Region) -> Formula | None:
    """Of a quadratic, if the range leaves only the solution."""
    if polynomial.degree(variable) != 2 or (value := value_in(solution, variable)) is None:
        return None
    _, linear, lead = polynomial.coefficients(variable)
    other = -linear / lead - value
    return other if other not in (value, ZERO) and never(with_values(given, {variable: other})) else None


def _linear(relation: Relation, variable: Variable, given: Region) -> list[Relation]:
    """Empty unless the equation is linear, with a coefficient that is never zero. Terms on both sides are gathered."""
    top, x = relation.gap.numerator, Formula(variable)
    if top.degree(variable) != 1 or functions_of(top, [variable]) or depends_on(relation.gap.denominator, [variable]):
        return []
    rest, lead = top.coefficients(variable)
    if always(lead, Signs.LT, given):
        rest, lead = -rest, -lead
    if not always(lead, Signs.GT, given):
        return []
    is_scattered = lead.size > 1 or all(depends_on(side, [variable]) for side in (relation.left, relation.right))
    value = -rest / lead
    is_common = value.is_polynomial and not value.is_constant and not lead.is_constant  # a factor of both sides
    gathered = equation(lead * (x - value)) if is_common else equation(lead * x, -rest)
    return [*([gathered] if is_scattered and rest else []), equation(x, value)]


def _with_a_square_root(relation: Relation, variable: Variable) -> list[Relation]:
    """For a/√z = b, where z is linear in the variable: the lines √z = a/b and z = a²/b², and the solution."""
    top, functions = relation.gap.numerator, functions_of(relation.gap, [variable])
    radical = radical_of(functions[0]) if len(functions) == 1 else None
    if not radical or radical.degree != 2 or top.degree(functions[0]) != 1:
        return []
    inside, (rest, lead) = functions[0].call[1], top.coefficients(functions[0])
    rate = slope(inside, variable)
    if not rest or not rate or depends_on(value := -lead * inside / rest, [variable]):
        return []
    solution = Formula(variable) + (value**2 - inside) / rate
    lines = [equation(Formula(functions[0]), value), equation(inside, value**2), equation(Formula(variable), solution)]
    return list(dict.fromkeys(lines))


def _odd_power(relation: Relation, variable: Variable) -> list[Relation]:
    """For x³ = 27, which needs no factoring."""
    top, x = relation.gap.numerator, Formula(variable)
    degree = top.degree(variable)
    if degree < 3 or degree % 2 == 0 or functions_of(top, [variable]):
        return []
    level = x**degree - top / top.coefficients(variable)[-1]
    if level.number is None or level.number <= 0 or (size := root(level, degree)).number is None:
        return []
    return [line for line in (equation(x**degree, level), equation(x, size)) if line != relation]


def vanishes(formula: Formula, values: Values) -> bool:
    try:
        return not substitute(formula, values)
    except ZeroDivisionError:
        return False


def _endings(
    plain: Formula, variable: Variable, given: Region, target: Values | None
) -> Iterator[tuple[list[Relation], Formula, Region]]:
    """Ways to go on from plain = 0, the best first: the lines, what they divide by, and what else they suppose."""
    x = Formula(variable)
    if functions := functions_of(plain, [variable]):
        roots = {values.get(variable) for values, _ in solutions(given & holds(plain, Signs.EQ), [variable], _free)}
        for value in (value for value in roots if value is not None and len(roots) == 1):
            if len(functions) == 1 and plain.degree(functions[0]) == 1:
                rest, lead = plain.coefficients(functions[0])
                isolated = equation(Formula(functions[0]), -rest / lead)
                yield [isolated, *_undone(isolated, variable, value), equation(x, value)], lead, Region.EVERYWHERE
                yield [isolated, equation(x, value)], lead, Region.EVERYWHERE
                yield [isolated, equation(x, value)], lead, with_values(given, {variable: value})
            yield [equation(x, value)], ONE, Region.EVERYWHERE
    elif plain.degree(variable) == 1:
        rest, lead = plain.coefficients(variable)
        if always(lead, Signs.LE, given) or (not always(lead, Signs.GE, given) and lead.leading_sign < 0):
            rest, lead = -rest, -lead
        gathered = [equation(lead * x, -rest)] if rest and lead.size > 1 else []
        yield [*gathered, equation(x, -rest / lead)], lead, Region.EVERYWHERE
    elif (pure := _as_a_power(plain, variable)) and always(pure[1], Signs.GE, given):
        (base, level), degree = pure, plain.degree(variable)
        lines = [
            equation(base**degree, level),
            equation(base, size := root(level, degree)),
            equation(x, size - base + x),
        ]
        yield lines, plain.coefficients(variable)[-1], Region.EVERYWHERE
    if not functions and plain.degree(variable) == 2 and len(plain.factored()[1]) == 1:
        yield from _by_completing_the_square(plain, variable, given, target)
    yield [], ONE, Region.EVERYWHERE


def _as_a_power(plain: Formula, variable: Variable) -> tuple[Formula, Formula] | None:
    """The base and the level, if the equation says (x + k)ⁿ = level for a whole k; of a square, only with letters."""
    *_, below, lead = plain.coefficients(variable)
    degree = plain.degree(variable)
    shift = below / (degree * lead)
    level = (base := Formula(variable) + shift) ** degree - plain / lead
    if shift.number is None or shift.number.q != 1 or depends_on(level, [variable]):
        return None
    return None if degree == 2 and (not shift or level.is_constant) else (base, level)


def _undone(isolated: Relation, variable: Variable, value: Formula) -> Iterator[Relation]:
    """The lines from a lone function on the left to its argument: a root is raised, and a power divided by its base."""
    [function] = isolated.left.variables
    argument = function.call[1]
    if radical := radical_of(function):
        yield equation(argument, isolated.right**radical.degree)
    elif function.call[0] == "power" and depends_on(isolated.right, [variable]):
        yield equation(isolated.left / argument, isolated.right / argument)
    if not depends_on(isolated.right, [variable]) or not radical:
        yield equation(argument, substitute(argument, {variable: value}))
    elif raised := without_root(variable, value):
        yield raised


def without_root(variable: Variable, value: Formula) -> Relation | None:
    """Such as x³ = y, for x = y^(1/3)."""
    for radical in filter(None, map(radical_of, value.variables)):
        if not calls_in([raised := lowest(value**radical.degree)]):
            return equation(Formula(variable) ** radical.degree, raised)
    return None


def _free(steps: int) -> None:
    """The sign decisions inside are counted anyway."""


def _by_completing_the_square(
    plain: Formula, variable: Variable, given: Region, target: Values | None
) -> Iterator[tuple[list[Relation], Formula, Region]]:
    constant, linear, lead = plain.coefficients(variable)
    x, shift = Formula(variable), linear / (2 * lead)
    square = shift**2 - constant / lead
    completed = equation((x + shift) ** 2, square)
    first = -1 if _needs_the_formula(plain, variable) else 0  # the formula gives the root in one line
    if not never(given & holds(square, Signs.GE)):
        size = root(square, 2)
        if len(cases := with_plain_roots([size], given)) == 1:
            size = substitute(size, cases[0][1])
        for side in (1, -1):
            lines = [completed, equation(x + shift, side * size), equation(x, side * size - shift)][first:]
            on_side = holds((x + shift) * side, Signs.GE)
            if covers(on_side, given & holds(plain, Signs.EQ)):
                yield lines, lead, holds(square, Signs.GE)
            elif target is not None and vanishes(lines[-1].gap, target):
                yield lines, lead, holds(square, Signs.GE) & on_side
    yield [completed], lead, Region.EVERYWHERE


def by_substitution(
    equations: Sequence[Relation],
    unknowns: Sequence[Variable],
    given: Region,
    target: Values,
    corners: Values,
    early: Sequence[Variable] = (),
) -> tuple[tuple[Elimination, ...], tuple[tuple[Variable, Substitution], ...]]:
    """The eliminations and the substitutions back that lead to the target; none if no way there is found.

    The `early` unknowns go first, where an equation already gives them.
    """
    pending, steps = dict(enumerate(equations, 1)), []
    found = dict(corners)
    firsts: dict[Variable, Formula] = {}
    while pending := {n: line for n, line in pending.items() if not vanishes(line.gap, found)}:
        left = [variable for variable in unknowns if variable not in found and variable in target]
        options = list(_eliminations(pending, left, with_values(given, found), found, target))
        if not options:
            return (), ()
        stated = [each for each in options if each[0] in early and pending[each[2].numbers[0]].left == Formula(each[0])]
        variable, value, step = min(stated or options, key=lambda option: _difficulty(option[1], option[2], unknowns))
        if functions_of(value, unknowns) and value.numerator.size > MOST_TERMS_WITH_A_ROOT:
            return (), ()
        gaps = (substitute(line.gap, found) for line in pending.values())
        steps.append(step._replace(solving=_with_excluded(step.solving, gaps, with_values(given, found))))
        firsts[variable] = value
        found = joined(found, {variable: value})
        del pending[step.numbers[0]]
    if set(found) != set(target):
        return (), ()
    differences = (found[variable] - target[variable] for variable in found)
    if not all(always(gap, Signs.EQ, with_values(given, target)) for gap in differences):
        return (), ()
    back = ((variable, Substitution(firsts[variable], found)) for variable in reversed(firsts))
    return tuple(steps), tuple((variable, put) for variable, put in back if put.values)


def _with_excluded(solving: Solving, gaps: Iterable[Formula], given: Region) -> Solving:
    """A factor that was cancelled loses no solution if the system cannot hold where it is zero."""
    cancelled = [f for f in factors_of(solving.equations.lines[0].gap.numerator) if f in solving.nonzero]
    if not cancelled:
        return solving
    system = intersection([given, *(holds(gap, Signs.EQ) for gap in gaps)])
    return solving._replace(excluded=tuple(f for f in cancelled if never(system & holds(f, Signs.EQ))))


def _difficulty(value: Formula, step: Elimination, unknowns: Sequence[Variable]) -> tuple[object, ...]:
    shape = (
        bool(functions_of(value, unknowns)),
        depends_on(value.denominator, unknowns),
        sum(depends_on(value, [v]) for v in unknowns),
    )
    is_symmetry = len(step.numbers) > 1 and value in map(Formula, unknowns)
    doubts = sum(
        depends_on(factor, set(unknowns) - {*step.solving.equations.lines[-1].left.variables})
        for factor in step.solving.nonzero
    )
    lines = step.solving.equations.lines
    is_foreign = step.left.formula in map(Formula, unknowns) and step.left.formula != lines[-1].left  # y's gives x
    return not is_symmetry, *shape, len(step.numbers), doubts, is_foreign, len(lines), -step.numbers[0]


def _can_divide(first: Relation, second: Relation, given: Region) -> bool:
    """Whether both set one fraction equal to another, and the sides of the second are not zero."""
    sides = (*first[::2], *second[::2])
    if any(side.is_polynomial for side in sides) or calls_in(sides):
        return False
    defined = intersection(holds(side.denominator, Signs.NE) for side in sides)
    return always(second.left, Signs.NE, given & defined & holds(second.gap, Signs.EQ))


def _eliminations(
    pending: Mapping[int, Relation], unknowns: Sequence[Variable], given: Region, found: Values, target: Values
) -> Iterator[tuple[Variable, Formula, Elimination]]:
    sources: dict[tuple[int, ...], Relation] = {(n,): line for n, line in pending.items()}
    gaps = [line.gap for line in pending.values() if not functions_of(line.gap, unknowns)]
    is_curved = any(not gap.is_polynomial or depends_on(derivative(gap, v), unknowns) for gap in gaps for v in unknowns)
    if is_curved or (len(target) > 2 and 2 * len(set(target.values())) <= len(target)):
        for (i, first), (j, second) in itertools.combinations(pending.items(), 2):
            sources[i, j] = equation(first.left - second.left, first.right - second.right)
            if _can_divide(first, second, given):
                sources[i, -j] = equation(first.left / second.left, first.right / second.right)
    for numbers, line in sources.items():
        try:
            left, right = Substitution(line.left, found), Substitution(line.right, found)
        except ZeroDivisionError:
            continue
        put = equation(left.result, right.result)
        for variable in (variable for variable in reversed(unknowns) if depends_on(put.gap, [variable])):
            solving = solved_for(put, variable, given, target)
            if (value := value_in(solving.equations.lines[-1], variable)) is not None:
                yield variable, value, Elimination(numbers, left, right, solving)
