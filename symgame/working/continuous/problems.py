"""One mover's problem: the slope of each piece of the payoff, its peaks and corners, and the best of them."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from symgame.algebra import (
    ZERO,
    Formula,
    Region,
    Signs,
    Undecided,
    Variable,
    equalities,
    intersection,
    simplify,
    total,
    union,
    without,
)
from symgame.algebra.elimination import eliminate
from symgame.calculus.functions import RUIN, calls_in, depends_on, derivative, functions_of, log, substitute
from symgame.calculus.signs import holds, with_values
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.solve.continuous.deviations import primed
from symgame.solve.continuous.induction import existence
from symgame.working.claims import Relation
from symgame.working.continuous.claims import always, beside, covers, graph, is_continuous, never, proved
from symgame.working.continuous.equations import Values, equation, solved_for, value_in, vanishes
from symgame.working.continuous.pieces import Decision, ends_of, is_knife_edge, values_of
from symgame.working.continuous.records import (
    Comparison,
    Concave,
    Contender,
    Contenders,
    Corner,
    Deviation,
    Dismissed,
    Flanked,
    LeftOut,
    NoBest,
    OneHill,
    Piece,
    Problem,
    Rule,
    Slope,
    Tie,
    TooLong,
)
from symgame.working.rearrange import slope as coefficient
from symgame.working.steps import Step

MOST_CONTENDERS = 7


def worked_problem(decision: Decision, like: Decision | None = None) -> Iterator[Step]:
    """For a mover who picks one number, or one label."""
    if not all(candidate.is_decided for candidate in decision.candidates):
        raise Undecided
    variable, mover, choices = decision.variable, decision.mover, decision.agent.choices
    ties = [] if like else list(broken_ties(decision))
    steps = [] if like else list(_maximised(decision, variable, ties) if variable else _labels(decision))
    yield from steps
    if decision.replies and (_has_ties(decision) or steps[1:] or not any(map(names_the_choice, steps))):
        yield Rule(mover, choices, decision.replies, decision.given, bool(decision.known), like.mover if like else None)
    yield from ties
    yield from () if like else without_best(decision)


def conditions_needed(decision: Decision) -> int:
    """How many pieces of the payoff in one number have a first-order condition."""
    slopes = (_slope(decision, piece, variable) for piece in decision.pieces for variable in decision.variables)
    return sum(bool(slope and slope.first_order) for slope in slopes)


def _has_ties(decision: Decision) -> bool:
    """Whether two best replies differ anywhere."""
    pairs = itertools.combinations(decision.replies, 2)
    return any(family.free for family in decision.replies) or not all(
        covers(graph(values_of(first)), graph(values_of(second)) & first.when & second.when & decision.given)
        for first, second in pairs
    )


def names_the_choice(step: Step) -> bool:
    if isinstance(step, Problem):
        return is_at_peak(step) or bool(step.best and not step.is_whole)
    return isinstance(step, Rule)


def is_at_peak(problem: Problem) -> bool:
    """Whether the root of the one first-order condition is best throughout."""
    slope, choice = problem.pieces[0].slope, problem.choices[0]
    if problem.pieces[1:] or not (problem.best and slope and slope.first_order):
        return False
    root = value_in(slope.first_order.equations.lines[-1], choice.variable)
    return bool(slope.concave or slope.single_peaked) and root == problem.best.play[choice]


def _maximised(decision: Decision, variable: Variable, ties: Sequence[Tie]) -> Iterator[Step]:
    """One piece with the rest dismissed, if it always holds the best choice; or else every piece."""
    pieces = [piece._replace(slope=_slope(decision, piece, variable)) for piece in _in_order(decision, variable)]
    pieces = [piece for piece in pieces if piece.slope and piece.slope.logarithm] or pieces  # the others pay 0
    problem = Problem(decision.mover, decision.agent.choices, tuple(pieces), decision.known)
    found = decision.own(family for candidate in decision.candidates for family in candidate.equilibria)
    for main in (piece for piece in pieces if piece.slope and _is_direct(piece.slope)):
        best = [_contender(family) for family in found if _lies_in(family, main, variable, decision.given)]
        if not covers(union(each.when for each in best), decision.given):
            continue
        rest = [dismissed(decision, decision.apart(piece, main), best) for piece in pieces if piece is not main]
        if all(rest):
            only = next((each for each in best if covers(each.when, decision.given)), None)
            yield replace(problem, pieces=(main,), is_whole=not rest, best=only)
            yield from (each for each in rest if each and not (ties and is_knife_edge(each.piece.when)))
            return
    yield problem
    is_flat = all(piece.payoff.result.is_constant for piece in pieces)
    if not is_flat and not _is_one_piece(decision, pieces):
        compared = list(_contenders(decision, pieces, variable))
        shapes = (shape(decision, pieces, variable) for shape in (_flanked, _one_hill, _concave)) if compared else ()
        hill = next(filter(None, shapes), None)
        yield from [hill] if hill else compared


def _in_order(decision: Decision, variable: Variable) -> list[Piece]:
    """From left to right. A later mover's tie goes with the label that pays the mover more, or that is played."""
    pieces = list(decision.pieces)

    def is_played(piece: Piece, tie: Region) -> bool:
        labels = [(choice, (action,)) for choice, action in piece.later.items() if choice.labels]
        alike = (f for f in decision.replies if not f.free and all(each in f.play.items() for each in labels))
        return any(covers(with_values(tie, values_of(f)), f.when & decision.given) for f in alike)

    for i, j in itertools.permutations(range(len(pieces)), 2):
        both = pieces[i].when & pieces[j].when & decision.feasible
        gap = pieces[i].payoff.result - pieces[j].payoff.result
        if never(both) or always(gap, Signs.EQ, both):
            continue
        if always(gap, Signs.LE, both) or (is_played(pieces[j], both) and not is_played(pieces[i], both)):
            pieces[i] = decision.apart(pieces[i], pieces[j])
    return sorted(pieces, key=lambda piece: sum(_side(decision, piece, other, variable) for other in pieces))


def _side(decision: Decision, piece: Piece, other: Piece, variable: Variable) -> int:
    """1 if the piece lies above the other, −1 if below, and else 0."""
    x, moved = Formula(variable), Formula(primed(variable))
    both = piece.when & decision.feasible & with_values(other.when & decision.feasible, {variable: moved})
    if piece is other or never(both):
        return 0
    return next((side for side in (1, -1) if always((x - moved) * side, Signs.GE, both)), 0)


def _is_seamless(decision: Decision, pieces: Sequence[Piece]) -> bool:
    is_all = covers(union(piece.when for piece in pieces), decision.feasible)
    return is_all and is_continuous([(piece.when, piece.payoff.result) for piece in pieces], decision.feasible)


def _flanked(decision: Decision, pieces: Sequence[Piece], variable: Variable) -> Flanked | None:
    """If one piece has a peak or a slope that may go either way, and the others slope towards it or are flat."""
    mains = [piece for piece in pieces if piece.slope and not piece.slope.sign]
    if len(mains) != 1 or not pieces[1:] or not _is_seamless(decision, pieces):
        return None
    [main] = mains
    slopes = [(piece, piece.slope.value) for piece in pieces if piece is not main and piece.slope]
    if not (main.slope and _is_direct(main.slope)):
        return None
    for piece, slope in slopes:
        side = _side(decision, piece, main, variable)
        if not side or not always(slope * side, Signs.LE, piece.when & decision.feasible):
            return None
    missing = without(decision.given, eliminate(main.when & decision.feasible, [variable]))
    left = [piece.when for piece in pieces if not never(piece.when & decision.feasible & missing)]
    if left[1:]:
        return None
    instead = (simplify(missing, decision.given), left[0]) if left else None
    return Flanked(variable, main.when, any(family.free for family in decision.replies), instead)


def _concave(decision: Decision, pieces: Sequence[Piece], variable: Variable) -> Concave | None:
    further = {variable: Formula(primed(variable))}
    beyond = holds(further[variable] - Formula(variable), Signs.GT)
    slopes = [(piece.when & decision.feasible, piece.slope.value) for piece in pieces if piece.slope]
    if not slopes[1:] or calls_in(x for _, x in slopes) or not _is_seamless(decision, pieces):
        return None
    rises = (
        (substitute(later, further) - slope, here & with_values(there, further) & beyond)
        for (here, slope), (there, later) in itertools.product(slopes, repeat=2)
    )
    return Concave(variable) if all(always(rise, Signs.LE, both) for rise, both in rises) else None


def _one_hill(decision: Decision, pieces: Sequence[Piece], variable: Variable) -> OneHill | None:
    replies, feasible = decision.replies, decision.feasible
    if _has_ties(decision) or not covers(existence(replies), decision.given) or not _is_seamless(decision, pieces):
        return None
    gaps = [(f.when & feasible, Formula(variable) - values_of(f)[variable]) for f in replies]
    sides = {side: union(when & holds(gap * side, Signs.GT) for when, gap in gaps) for side in (-1, 1)}
    slopes = [(piece.when, piece.slope.value) for piece in pieces if piece.slope]
    if not all(always(slope * side, Signs.LE, when & there) for when, slope in slopes for side, there in sides.items()):
        return None
    if any(not slope and not never(when & sides[-1]) for when, slope in slopes):
        return None
    used = tuple(side for side in sides if not never(sides[side]))
    top = None if replies[1:] else values_of(replies[0])[variable]
    return OneHill(variable, used, all(slope for _, slope in slopes), not pieces[1:], top)


def _is_one_piece(decision: Decision, pieces: Sequence[Piece]) -> bool:
    """Whether one concave piece holds every best reply, and the others are single points."""
    main, *others = sorted(pieces, key=lambda piece: piece.slope is None)
    if not (main.slope and main.slope.concave) or any(piece.slope for piece in others):
        return False
    return all(covers(main.when, graph(values_of(f)) & f.when & decision.given) for f in decision.replies)


def _is_direct(slope: Slope) -> bool:
    """Whether the slope alone shows where the piece is highest."""
    return bool(slope.sign or slope.concave or slope.single_peaked or not slope.first_order)


def _contender(family: Family[Choice]) -> Contender:
    return Contender({choice: x for choice, (x,) in family.play.items()}, family.when, *family.payoffs)


def _lies_in(family: Family[Choice], piece: Piece, variable: Variable, given: Region) -> bool:
    if family.free:
        return False
    at = {variable: values_of(family)[variable]}
    is_inside = covers(with_values(piece.when, at), family.when & given)
    gap = piece.payoff.result - family.payoffs[0]
    return is_inside and (vanishes(gap, at) or always(gap, Signs.EQ, family.when & given & graph(at)))


def dismissed(decision: Decision, piece: Piece, best: Sequence[Contender]) -> Dismissed | None:
    """The bound is the payoff at an end of the piece or at its peak. Only a flat piece may tie with the best."""
    inside, payoff = piece.when & decision.feasible, piece.payoff.result
    is_flat = not depends_on(payoff, decision.variables)
    for height in [payoff] if is_flat else _heights(decision, payoff, inside):
        if bound := proved(payoff, (Signs.LE,), height, inside):
            for signs in (Signs.LT, Signs.LE) if is_flat else (Signs.LT,):
                if all(always(height - each.payoff, signs, inside & each.when) for each in best):
                    return Dismissed(decision.mover, tuple(decision.variables), piece, bound, signs is Signs.LT)
    return None


def _heights(decision: Decision, payoff: Formula, inside: Region) -> Iterator[Formula]:
    for variable in (each for each in decision.variables if depends_on(payoff, [each])):
        for region in (simplify(inside), holds(derivative(payoff, variable), Signs.EQ)):
            for point in ends_of(region, variable):
                with suppress(ZeroDivisionError):
                    yield substitute(payoff, {variable: point})


def _slope(decision: Decision, piece: Piece, variable: Variable) -> Slope | None:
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
        inward, outward = (_just_beside(inside, at, variable, way) for way in (side, -side))
        is_end = (with_values(inside, at) & inward) - outward
        binds = holds(there * side, Signs.LT) & holds(there.denominator, Signs.NE) & is_end
        if not never(binds):
            yield Corner(point, binds)


def _contenders(decision: Decision, pieces: Sequence[Piece], variable: Variable) -> Iterator[Step]:
    """Needed only where the first-order conditions leave a point that is not best."""
    if not any(candidate.objections for candidate in decision.candidates):
        return
    best = [values_of(family).get(variable) for family in decision.replies]

    found = decision.own(candidate.family for candidate in decision.candidates)
    rows, passed = [], []
    for family in found:
        point = values_of(family).get(variable)
        if point is not None and _is_left_out(decision, family, pieces, variable):
            continue
        if point is not None and point not in best and (side := _uphill(decision, family, pieces, variable)):
            is_at_a_seam = not any(
                _lies_in(family, piece, variable, decision.given) and _uphill(decision, family, [piece], variable)
                for piece in pieces
            )
            passed += [({decision.agent.choices[0]: point}, side)] if is_at_a_seam else []
        else:
            rows.append(_contender(family))
    if len(rows) > MOST_CONTENDERS:
        yield LeftOut(TooLong.COMPARISONS)
    elif (compared := _compared(decision, rows)).comparisons or passed:
        yield replace(compared, passed=tuple(passed))


def _is_left_out(decision: Decision, family: Family[Choice], pieces: Sequence[Piece], variable: Variable) -> bool:
    """Whether it is at a later mover's tie, with the label that pays the mover less."""
    at, there = {variable: values_of(family)[variable]}, family.when & decision.given
    heights = ((with_values(piece.when, at) & there, piece.payoff.result - family.payoffs[0]) for piece in pieces)
    better = (when & holds(substitute(gap, at), Signs.GE) for when, gap in heights if not never(when))
    is_in_one = any(_lies_in(family, piece, variable, decision.given) for piece in pieces)
    return not is_in_one and not any(f.play == family.play for f in decision.replies) and covers(union(better), there)


def _uphill(decision: Decision, family: Family[Choice], pieces: Sequence[Piece], variable: Variable) -> int:
    """The side on which a piece joins this point without a jump, and rises away from it; or 0."""
    point, there = values_of(family)[variable], family.when & decision.given
    for piece, side in ((piece, side) for piece in pieces for side in (-1, 1)):
        with suppress(ZeroDivisionError):
            height, slope = (
                substitute(x, {variable: point})
                for x in (piece.payoff.result, derivative(piece.payoff.result, variable))
            )
            is_next = covers(_just_beside(piece.when & decision.feasible, {variable: point}, variable, side), there)
            if (
                is_next
                and always(height - family.payoffs[0], Signs.EQ, there)
                and always(slope * side, Signs.GT, there)
            ):
                return side
    return 0


def _labels(decision: Decision) -> Iterator[Step]:
    [choice] = decision.agent.choices
    alike: dict[tuple[int, Formula], Region] = {}
    for position, outcome in itertools.product(range(len(choice.labels)), decision.agent.outcomes):
        if not never(when := with_values(outcome.when, {choice.variable: Formula(position)}) & decision.given):
            key = position, decision.payoff(outcome)
            alike[key] = alike.get(key, Region.NOWHERE) | when
    rows = [Contender({choice: Formula(i)}, simplify(when, decision.given), x) for (i, x), when in alike.items()]
    if len(rows) > MOST_CONTENDERS:
        yield LeftOut(TooLong.COMPARISONS)
        return
    workings = {piece.payoff.result: piece.payoff for piece in decision.pieces if any(piece.payoff.values.values())}
    is_plain = len(rows) == len(choice.labels)
    yield replace(_compared(decision, rows), workings=tuple(workings.values()) if is_plain else ())


def _compared(decision: Decision, rows: Sequence[Contender]) -> Contenders:
    """With the comparisons that can go either way; or if there are none, those that are strict."""
    open_ones, settled = [], []
    for (i, first), (j, second) in itertools.combinations(enumerate(rows, 1), 2):
        both = eliminate(first.when, decision.variables) & eliminate(second.when, decision.variables) & decision.given
        gap = first.payoff - second.payoff
        if never(both) or is_knife_edge(simplify(both, decision.given)) or depends_on(gap, decision.variables):
            continue
        if fact := proved(first.payoff, (Signs.GT, Signs.GE), second.payoff, both):
            settled.append(Comparison(i, j, fact.relation, Region.EVERYWHERE, both))
        elif fact := proved(second.payoff, (Signs.GT, Signs.GE), first.payoff, both):
            settled.append(Comparison(j, i, fact.relation, Region.EVERYWHERE, both))
        else:
            if len(first.payoff.variables) < len(second.payoff.variables):  # the outside option stands on the right
                (i, first), (j, second) = (j, second), (i, first)
            when = simplify(holds(first.payoff - second.payoff, Signs.GE) & both, both)
            open_ones.append(Comparison(i, j, Relation(first.payoff, Signs.GE, second.payoff), when, both))
    ranges = [eliminate(row.when, decision.variables) & decision.given for row in rows]
    beaten: set[int] = set()
    for row, span in enumerate(ranges, 1):
        losses = [each for each in settled if each.second == row and each.first not in beaten]
        if covers(union(each.given for each in losses), span):
            beaten.add(row)
            if enough := [each for each in losses if covers(each.given, span)]:
                settled = [each for each in settled if each.second != row or each is enough[0]]
    needed = (each for each in open_ones if beaten.isdisjoint((each.first, each.second)))
    return Contenders(decision.mover, tuple(rows), (*settled, *needed), decision.known)


def approaches(decision: Decision, variable: Variable, fixed: Values) -> Iterator[tuple[Region, Deviation]]:
    """Each end of each piece from within, and where it is one, given that some letters have the fixed values."""
    for piece in decision.pieces:
        inside = simplify(with_values(piece.when & decision.feasible, fixed))
        for point, side in itertools.product(ends_of(inside, variable), (-1, 1)):
            try:
                limit = substitute(substitute(piece.payoff.result, fixed), {variable: point})
            except ZeroDivisionError:
                continue
            for cell in inside.cells:
                there = beside(cell, variable, point, side) & holds(limit.denominator, Signs.NE)
                if not never(there):
                    yield there, Deviation(variable, point, side, limit, depends_on(piece.payoff.result, [variable]))


def without_best(decision: Decision) -> Iterator[NoBest]:
    left = without(without(decision.given, existence(decision.replies)), decision.subgame.spoilt)
    if any(RUIN in decision.payoff(outcome).variables for outcome in decision.agent.outcomes):
        left &= _with_finite_payoff(decision)
    if never(left):
        return
    variable, fixed = decision.variable, equalities(simplify(left))
    for there, deviation in approaches(decision, variable, fixed) if variable else ():
        part = without(left & there, _reaching(decision, deviation))
        if not never(part):
            yield NoBest(decision.mover, simplify(part, decision.given), deviation)
            left = without(left, part)
    if not never(left):
        yield NoBest(decision.mover, simplify(left, decision.given), None)


def _reaching(decision: Decision, deviation: Deviation) -> Region:
    """Where some choice may pay as much as the deviation's limit."""
    variables = [deviation.variable]
    if any(functions_of(piece.payoff.result, variables) for piece in decision.pieces):
        return Region.EVERYWHERE
    gaps = ((piece.when & decision.feasible, piece.payoff.result - deviation.payoff) for piece in decision.pieces)
    return union(eliminate(inside & holds(gap, Signs.GE), variables) for inside, gap in gaps)


def _with_finite_payoff(decision: Decision) -> Region:
    variables = [choice.variable for choice in decision.agent.choices]
    return union(eliminate(piece.when & decision.feasible, variables) for piece in decision.pieces)


def broken_ties(decision: Decision) -> Iterator[Tie]:
    if decision.others or len(decision.variables) < len(decision.agent.choices):
        return
    told = set()
    for candidate in decision.candidates:
        for family in (f for f in candidate.equilibria if not f.free and not is_knife_edge(f.when)):
            at = {variable: values_of(family)[variable] for variable in decision.variables}
            point, payoff = tuple(at.values()), family.payoffs[decision.agent.player] * decision.scale
            for other in (outcome for outcome in decision.agent.outcomes if not outcome.free):
                there = family.when & decision.given & with_values(other.when, at)
                if point in told or never(there):
                    continue
                instead = substitute(decision.payoff(other), at)
                worse = there & holds(instead - payoff, Signs.LT)
                if never(worse) or is_knife_edge(simplify(worse, decision.given)):
                    continue
                loss = proved(instead, (Signs.LT,), payoff, worse)
                deviations = (
                    Deviation(variable, at[variable], side, payoff)
                    for variable in sorted(
                        at, key=lambda v: depends_on(derivative(decision.payoff(candidate.outcome), v), at)
                    )
                    for side in (-1, 1)
                    if all(
                        covers(_just_beside(region, at, variable, side), worse)
                        for region in (candidate.outcome.when, ~other.when, decision.feasible)
                    )
                )
                if loss and (deviation := next(deviations, None)):
                    told.add(point)
                    chosen = {choice: family.play[choice][0] for choice in decision.later(candidate.outcome)}
                    others = {choice: substitute(action, at) for choice, action in decision.later(other).items()}
                    chosen, others = _parting(chosen, others), _parting(others, chosen)
                    is_lone = any(list(each.stage.moves) == list(chosen)[:1] for each in decision.subgame.nested())
                    when = simplify(worse, decision.given)
                    yield Tie(decision.mover, at, chosen, others, loss, deviation, when, is_lone)


def _just_beside(region: Region, at: Mapping[Variable, Formula], variable: Variable, side: int) -> Region:
    """Where a small move of one variable from the point is proved to lie in the region."""
    line = with_values(region, {other: value for other, value in at.items() if other != variable})
    return union(beside(cell, variable, at[variable], side) for cell in line.cells)


def _parting(play: Mapping[Choice, Formula], other: Mapping[Choice, Formula]) -> dict[Choice, Formula]:
    """The choices that both ways reach, and make differently."""
    return {choice: action for choice, action in sorted(play.items()) if other.get(choice, action) != action}
