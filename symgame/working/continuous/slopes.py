"""The slope of one piece of a payoff: its sign, or its first-order condition, curvature and corners."""

import itertools
from collections.abc import Iterator, Mapping
from contextlib import suppress

from symgame.algebra import (
    ZERO,
    Formula,
    Region,
    Signs,
    Undecided,
    Variable,
    intersection,
    simplify,
    total,
    union,
)
from symgame.algebra.elimination import eliminate
from symgame.calculus.functions import calls_in, depends_on, derivative, functions_of, log, substitute
from symgame.calculus.signs import holds, with_values
from symgame.working.continuous.claims import always, beside, covers, never, proved
from symgame.working.continuous.equations import Values, equation, solved_for, value_in
from symgame.working.continuous.pieces import Decision, ends_of, values_of
from symgame.working.continuous.records import (
    Corner,
    Piece,
    Slope,
)
from symgame.working.rearrange import slope as coefficient


def slope_of_piece(decision: Decision, piece: Piece, variable: Variable) -> Slope | None:
    inside = simplify(piece.when & decision.feasible)
    if all(any(s is Signs.EQ and depends_on(f, [variable]) for f, s in cell) for cell in inside.cells):
        return None  # single points have no slope
    is_alone = not any(other.payoff.result for other in decision.pieces if other is not piece)
    if is_alone and (logarithm := as_logarithm(piece.payoff.result, variable, inside)):
        payoff, positive = logarithm
        return _slope_of(payoff, decision, variable, simplify(inside & positive))._replace(logarithm=payoff)
    return _slope_of(piece.payoff.result, decision, variable, inside)


def as_logarithm(payoff: Formula, variable: Variable, inside: Region) -> tuple[Formula, Region] | None:
    """Of a product of powers, as in Cobb–Douglas, less a constant; and where the product is not zero."""
    if not functions_of(payoff, [variable]) or not always(payoff, Signs.GE, inside):
        return None
    weights: dict[Formula, Formula] = {}
    for factor, count in payoff.factored()[1]:
        letter, base, weight = factor.variables[0], factor, Formula(count)
        if factor == Formula(letter) and letter.call[:1] in (("root",), ("power",)):
            kind, base, exponent = letter.call
            weight *= exponent if kind == "power" else 1 / exponent
        for part, times in (pair for pair in base.factored()[1] if depends_on(pair[0], [variable])):
            part = part if always(part, Signs.GE, inside) else -part
            weights[part] = weights.get(part, ZERO) + weight * times
    is_plain = not calls_in(weights) and not any(depends_on(weight, [variable]) for weight in weights.values())
    if len(weights) < 2 or not is_plain or not all(always(part, Signs.GE, inside) for part in weights):
        return None
    positive = intersection(holds(part, Signs.GT) for part in weights)
    if not always(payoff, Signs.GT, inside & positive):
        return None
    return total(weight * log(part) for part, weight in weights.items()), positive


def _slope_of(payoff: Formula, decision: Decision, variable: Variable, inside: Region) -> Slope:
    slope = derivative(payoff, variable)
    sign = proved(slope, (Signs.EQ, Signs.LT, Signs.GT), ZERO, inside)
    if (
        not sign
        and (rate := coefficient(slope, variable))
        and always(rate, Signs.NE, inside)
        and decision.pieces[1:]
        and not functions_of(slope, [variable])
    ):
        sign = proved(slope, (Signs.LE, Signs.GE), ZERO, inside)  # it is zero at one point at most
    if sign or not depends_on(slope, [variable]):
        return Slope(slope, sign)
    if (decider := _deciding_factor(slope, variable, inside)) is not None:
        return Slope(slope, decider=decider)
    curvature = derivative(slope, variable)
    span = inside if _is_interval(inside, variable) else decision.feasible  # bending must hold across gaps too
    concave = peaked = None
    if span is inside or (always(slope.denominator, Signs.NE, span) and not functions_of(slope, [variable])):
        concave = proved(curvature, (Signs.LT, Signs.LE), ZERO, span & holds(curvature.denominator, Signs.NE))
        peaked = None if concave else proved(curvature, (Signs.LT,), ZERO, span & holds(slope, Signs.EQ))
    terms, bends = derivatives_by_term(payoff, variable)
    convex = None if concave or peaked else proved(curvature, (Signs.GT,), ZERO, inside)
    solving = solved_for(equation(slope), variable, inside)
    found = Slope(slope, None, solving, terms, bends, concave, peaked, (), convex)
    if not (concave or peaked):
        return found
    root = value_in(solving.equations.lines[-1], variable)
    is_plain = not calls_in(inside.polynomials)
    given = simplify(eliminate(inside, [variable])) if is_plain and decision.pieces[1:] else decision.given
    stated = next((piece.when for piece in decision.pieces if covers(piece.when, inside)), Region.EVERYWHERE)
    case = Region(tuple(tuple(c for c in cell if not depends_on(c.polynomial, [variable])) for cell in stated.cells))
    reached = None if root is None else _where_inside(inside, {variable: root}, decision.given & case)
    corners = (Corner(point, simplify(binds, given)) for point, binds in _corners(decision, inside, slope, variable))
    return found._replace(corners=tuple(corners), reached=reached)


def _where_inside(region: Region, point: Values, given: Region) -> Region | None:
    """None unless it is plain to say."""
    with suppress(ZeroDivisionError, Undecided):
        if covers(there := with_values(region, point), given):
            return Region.EVERYWHERE
        there = Region.NOWHERE if never(there & given) else simplify(there & given, given)
        return None if there.cells[1:] or calls_in(there.polynomials) else there
    return None


def _deciding_factor(slope: Formula, variable: Variable, inside: Region) -> Formula | None:
    """A factor that is free of the variable and may have either sign, if the rest of the slope is never negative."""
    factors = (f for f, count in slope.factored()[1] if count == 1 and not depends_on(f, [variable]))
    for factor in (f for f in factors if not any(always(f, signs, inside) for signs in (Signs.GE, Signs.LE))):
        for signed in (factor, -factor):
            if always(slope / signed, Signs.GE, inside):
                return signed
    return None


def _is_interval(region: Region, variable: Variable) -> bool:
    bounds = [(f, signs) for cell in region.cells for f, signs in cell if depends_on(f, [variable])]
    is_linear = all(f.degree(variable) == 1 and not functions_of(f, [variable]) for f, _ in bounds)
    return len(region.cells) == 1 and is_linear and all(signs is not Signs.NE for _, signs in bounds)


def derivatives_by_term(payoff: Formula, variable: Variable) -> tuple[tuple[Formula, ...], tuple[Formula, ...]]:
    """The terms of the first derivative, and those of the second."""
    parts = [part for term in summands(payoff) for part in _partial_fractions(term, variable)]
    alike: dict[Formula, Formula] = {}
    for slope in filter(None, (derivative(part, variable) for part in parts)):
        key = next((each for each in alike if not depends_on(slope / each, [variable])), slope)
        alike[key] = alike.get(key, ZERO) + slope
    terms = tuple(filter(None, alike.values()))
    return terms, tuple(filter(None, (derivative(term, variable) for term in terms)))


def _partial_fractions(value: Formula, variable: Variable) -> list[Formula]:
    """A term for each of several linear divisors, as for two contests at once."""
    divisors = [(f, count) for f, count in value.denominator.factored()[1] if depends_on(f, [variable])]
    if len(divisors) < 2 or calls_in([value]) or any(count > 1 or f.degree(variable) > 1 for f, count in divisors):
        return [value]
    poles = ((f, Formula(variable) - f / derivative(f, variable)) for f, _ in divisors)
    terms = [substitute(value * f, {variable: pole}) / f for f, pole in poles]
    return [*terms, value - total(terms)]


def summands(payoff: Formula) -> list[Formula]:
    """The terms that each hold one function, and the rest; or the payoff whole, if it is no such sum."""
    functions = [letter for letter in payoff.variables if letter.call]
    rates = [coefficient(payoff, letter) for letter in functions]
    terms = [rate * Formula(letter) for rate, letter in zip(rates, functions) if rate and not calls_in([rate])]
    if len(functions) == 1 and (rest := coefficient(payoff * Formula(functions[0]), functions[0])):
        terms = terms or ([] if calls_in([rest]) else [payoff - rest])  # the function divides
    if len(terms) == len(functions):
        return [*terms, payoff - total(terms)]
    top, bottom = payoff.numerator, payoff.denominator  # a share, less a cost
    rests = (top.derivative(each) / bottom.derivative(each) for each in functions if bottom.degree(each) == 1)
    splits = ([payoff - rest, rest] for rest in rests if rest and not calls_in([rest]))
    return min([[payoff], *splits], key=lambda parts: parts[0].numerator.size)


def _corners(decision: Decision, inside: Region, slope: Formula, variable: Variable) -> Iterator[Corner]:
    picked = (values_of(each.family).get(variable) for each in decision.candidates)
    ends = ends_of(inside, variable) if len(inside.cells) == 1 else []
    points = dict.fromkeys([*ends, *(x for x in picked if x is not None and calls_in([x]))])
    for point, side in itertools.product(points, (1, -1)):
        try:
            there = substitute(slope, {variable: point})
        except ZeroDivisionError:
            continue
        at = {variable: point}
        inward, outward = (just_beside(inside, at, variable, way) for way in (side, -side))
        is_end = (with_values(inside, at) & inward) - outward
        binds = holds(there * side, Signs.LT) & holds(there.denominator, Signs.NE) & is_end
        if not never(binds):
            yield Corner(point, binds)


def is_direct(slope: Slope) -> bool:
    """Whether the slope alone shows where the piece is highest."""
    return bool(slope.sign or slope.concave or slope.single_peaked or not slope.first_order)


def just_beside(region: Region, at: Mapping[Variable, Formula], variable: Variable, side: int) -> Region:
    """Where a small move of one variable from the point is proved to lie in the region."""
    line = with_values(region, {other: value for other, value in at.items() if other != variable})
    return union(beside(cell, variable, at[variable], side) for cell in line.cells)


def conditions_needed(decision: Decision) -> int:
    """How many pieces of the payoff in one number have a first-order condition."""
    slopes = (slope_of_piece(decision, piece, variable) for piece in decision.pieces for variable in decision.variables)
    return sum(bool(slope and slope.first_order) for slope in slopes)
