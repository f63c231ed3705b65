"""One form of the strategies, worked in full: what each mover expects, the equations, and their solutions."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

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
)
from symgame.calculus.distributions import expected, supports
from symgame.calculus.equations import joined, solutions
from symgame.calculus.functions import calls_in, depends_on, derivative, substitute
from symgame.calculus.integration import Piece
from symgame.calculus.signs import projected, rationalised, with_values
from symgame.calculus.volumes import with_volume
from symgame.solve.continuous.types.bayesian import Attempt, BayesianStage
from symgame.solve.continuous.types.interim import Interim
from symgame.solve.continuous.types.shapes import FIRST_UNKNOWN, Pattern, Shape
from symgame.working.claims import Relation
from symgame.working.continuous.claims import always, covers, graph
from symgame.working.continuous.equations import by_substitution, equation, vanishes
from symgame.working.continuous.records import System
from symgame.working.continuous.types.payoffs import payoff_cases, peaks_of, with_areas, with_sums
from symgame.working.continuous.types.records import (
    Conditions,
    Expects,
    Finding,
    Guess,
    Payoff,
    Solutions,
    Supposing,
    Tempted,
)
from symgame.working.steps import Step


def worked_out(attempt: Attempt, stage: BayesianStage, is_sufficient: bool) -> Iterator[Step]:
    """The cases of the payoffs are those that arise at the plainest equilibrium."""
    found, given = findings_of(attempt, stage), stage.setting.given
    pairs = [pair for pair in zip(attempt.shapes, attempt.interims) if pair[0].choice not in attempt.unreached]
    shapes, target = [shape for shape, _ in pairs], found[0] if found else Finding({}, given)
    patterns = frozenset(shape.pattern for shape in shapes)
    yield Supposing(tuple(map(guess_of, shapes)), tuple(_mean(shape, target, stage) for shape in shapes))
    expects = [_expects(*pair, target, stage) for pair in pairs]
    for shape, each in zip(shapes, expects):
        if _mirrors(shapes[0], expects[0], shape, each):
            yield replace(each, is_like_first=True)
        else:
            each = with_sums(each, attempt, stage) if shape.choice.labels else each
            yield each if Pattern.CLIPPED in patterns else with_areas(each, attempt, stage)
    equations = tuple(line for pair, each in zip(pairs, expects) for line in _equations(*pair, each, target, stage))
    within = intersection([given, *(shape.when for shape in shapes)])
    replies = [shape.unknowns[0] for shape in shapes if shape.pattern is Pattern.CONSTANT and shape.unknowns]
    cuts = [cut for shape in shapes if shape.pattern is Pattern.CUT_OFFS for cut in shape.unknowns]
    cancelled = {line: plain for line in equations if (plain := _without_gap(line, replies, cuts, target, given))}
    equations = tuple(cancelled.get(line, line) for line in equations)
    system = _system(equations, target, within, replies if cancelled else ())
    conditions = Conditions(
        frozenset(shape.pattern for shape in shapes if shape.unknowns),
        equations,
        system,
        {},
        None,
        (*cancelled.items(),),
    )
    are_mirrors = all(map(partial(_mirrors, shapes[0], expects[0]), shapes[1:], expects[1:]))
    spread = _spread(equations, shapes, within) if are_mirrors and not stage.twins else None
    if spread and not found:
        alike = {shape.unknowns[0]: Formula(shapes[0].unknowns[0]) for shape in shapes[1:]}
        conditions = replace(conditions, system=None, alike=alike, spread=spread)
    elif are_mirrors and (conditions.system is None or stage.twins or spread):
        conditions = _if_alike(conditions, shapes, target, within)
        conditions = replace(conditions, spread=spread) if conditions.alike else conditions
        point = joined(conditions.alike, dict(conditions.system.solution)) if conditions.system else target.values
        if point != target.values:  # it is one of a continuum
            found.insert(0, Finding(point, simplify(with_values(target.holds, point), given)))
    yield conditions
    solving = [each for each in found if all(vanishes(line.gap, each.values) for line in equations)]
    shown = solving if solving and patterns != {Pattern.CUT_OFFS} else found
    is_solvable = any(candidate.when.cells for candidate in attempt.candidates) or patterns != {Pattern.CUT_OFFS}
    is_concave = bool(shown) and all(_is_concave(each, shown[0]) for each in expects)
    untyped = tuple(
        (each.choice, tuple(payoff._replace(value=substitute(payoff.value, target.values)) for payoff in each.payoffs))
        for each in expects
        if each.choice.labels and not each.types and len(each.payoffs) == len(each.choice.labels)
    )
    tempted = tuple(x for shape, each in zip(shapes, expects) for x in _most_tempted(shape, each, target, stage))
    is_derived = conditions.system is not None
    yield Solutions(
        given, tuple(shown), is_derived, is_sufficient, is_concave, untyped, is_solvable, tempted, bool(cuts)
    )


def _most_tempted(shape: Shape, expects: Expects, target: Finding, stage: BayesianStage) -> Iterator[Tempted]:
    """By single crossing, it is the type at one end."""
    search = next(search for search in stage.searches if search.choice == shape.choice)
    if shape.unknowns or len(search.crossings) != 1 or len(shape.choice.labels) != 2:
        return
    [draw] = stage.setting.types_of(shape.choice)
    if (end := draw.high if shape.line == search.crossings[0].lower else draw.low) is not None:
        values, inside = {**target.values, draw.variable: end}, stage.setting.given & target.holds
        payoffs = tuple(
            Payoff(label, Region.EVERYWHERE, substitute(value, values))
            for label, when, value in expects.payoffs
            if covers(with_values(when, values), inside)
        )
        if tuple(payoff.action for payoff in payoffs) == shape.choice.labels:
            yield Tempted(shape.choice, draw.variable, end, payoffs)


def _without_gap(
    line: Relation, replies: Sequence[Variable], cuts: Sequence[Variable], target: Finding, given: Region
) -> Relation | None:
    """Solved for its cut-off, if the equation is a linear one times the gap between two replies that differ."""
    own, cut = ([letter for letter in each if letter in line.gap.variables] for each in (replies, cuts))
    if len(own) != 2 or len(cut) != 1:
        return None
    gap = Formula(own[0]) - Formula(own[1])
    rest, apart = line.gap / gap, substitute(gap, target.values)
    if not rest.is_polynomial or not (slope := derivative(rest, cut[0])).is_constant or not slope:
        return None
    is_apart = any(always(apart, signs, given & target.holds) for signs in (Signs.GT, Signs.LT))
    return equation(Formula(cut[0]), Formula(cut[0]) - rest / slope) if is_apart else None


def _is_concave(expects: Expects, at: Finding) -> bool:
    bends = [substitute(derivative(slope, expects.letter), at.values) for slope, _ in expects.peaks]
    return len(bends) == 1 and always(bends[0], Signs.LT, with_values(expects.given, at.values) & at.holds)


def swapped(first: Sequence[Variable], second: Sequence[Variable]) -> dict[Variable, Formula]:
    return {old: Formula(new) for pair in zip(first, second) for old, new in (pair, pair[::-1])}


def _mirrors(first: Shape, theirs: Expects, shape: Shape, own: Expects) -> bool:
    """Whether a later mover expects what the first does, once their letters are swapped."""
    if shape is first or not own.types or len(shape.unknowns) != len(first.unknowns):
        return False
    swap = swapped([theirs.letter, *theirs.types, *first.unknowns], [own.letter, *own.types, *shape.unknowns])
    moved = [Payoff(label, with_values(when, swap), substitute(x, swap)) for label, when, x in theirs.payoffs]
    return moved == list(own.payoffs)


def _spread(equations: Sequence[Relation], shapes: Sequence[Shape], given: Region) -> Formula | None:
    """The first equation less the second, over the gap between their unknowns.

    None unless each mover has one unknown, and the same step proves every one equal to the first.
    """
    if not shapes[1:] or len(equations) != len(shapes) or any(len(shape.unknowns) != 1 for shape in shapes):
        return None
    first, *others = (Formula(shape.unknowns[0]) for shape in shapes)
    rates = [(equations[0].gap - line.gap) / (first - own) for line, own in zip(equations[1:], others)]
    signs = (sign for sign in (Signs.GT, Signs.LT) if all(always(rate, sign, given) for rate in rates))
    is_whole = not any(depends_on(rate.denominator, [*first.variables]) for rate in rates)
    sign = next(signs, None) if is_whole else None
    return None if sign is None else rates[0] if sign is Signs.GT else -rates[0]


def _if_alike(conditions: Conditions, shapes: Sequence[Shape], target: Finding, given: Region) -> Conditions:
    """Solved on the supposition that all use the first mover's strategy, if they can within the target."""
    alike = {own: Formula(first) for shape in shapes[1:] for own, first in zip(shape.unknowns, shapes[0].unknowns)}
    inside = with_values(target.holds & graph(target.values) & given, alike)
    points = [point for point, _ in solutions(inside, list(shapes[0].unknowns), lambda _: None)] if alike else []
    if len(points) != 1 or len(points[0]) != len(shapes[0].unknowns):
        return conditions
    lines = (equation(substitute(left, alike), substitute(right, alike)) for left, _, right in conditions.equations)
    rest = target._replace(values=dict(sorted(points[0].items())))
    system = _system(tuple(dict.fromkeys(lines)), rest, with_values(given, alike))
    return replace(conditions, system=system, alike=alike) if system else conditions


def findings_of(attempt: Attempt, stage: BayesianStage) -> list[Finding]:
    """The solutions that are equilibria."""
    reached = [letter for shape in attempt.shapes if shape.choice not in attempt.unreached for letter in shape.unknowns]
    hidden = [*attempt.believed, *(v for shape in attempt.shapes for v in shape.unknowns if v not in reached)]
    found: dict[frozenset[tuple[Variable, Formula]], Region] = {}
    for candidate in (candidate for candidate in attempt.candidates if candidate.holds.cells):
        holds = simplify(projected(candidate.holds, hidden) if hidden else candidate.holds, stage.setting.given)
        pinned = {v: x for v, x in equalities(holds).items() if v in reached}
        values = joined({v: x for v, x in candidate.values.items() if v in reached}, pinned)
        key = frozenset((v, rationalised(x, candidate.holds)) for v, x in values.items())
        found[key] = found.get(key, Region.NOWHERE) | with_values(holds, pinned)
    findings = (Finding(dict(sorted(key)), simplify(holds, stage.setting.given)) for key, holds in found.items())
    lines = [shape for shape in attempt.shapes if shape.pattern is Pattern.LINEAR]
    slopes = [slope for shape in lines for slope in shape.coefficients[1:]]
    return sorted(findings, key=lambda each: (any(vanishes(x, each.values) for x in slopes), _plainness(each)))


def _plainness(finding: Finding) -> tuple[bool, int, int]:
    """Knife edges come last, and before them solutions with roots or zeros, which most often have corners."""
    values = list(finding.values.values())
    return bool(finding.holds.equations), len(calls_in(values)), values.count(ZERO)


def _arises(when: Region, types: Sequence[Variable], target: Finding, given: Region) -> bool:
    """Whether some types, with a positive probability, are in this case at the target."""
    return bool(with_volume(with_values(when & given, target.values) & target.holds, types).cells)


def _mean(shape: Shape, target: Finding, stage: BayesianStage) -> Formula | None:
    draws, given = stage.setting.types_of(shape.choice), stage.setting.given
    if shape.pattern is Pattern.CUT_OFFS and len(shape.unknowns) == 1 and not draws[0].cdf[1:]:
        return substitute(draws[0].cdf[0][1], {draws[0].variable: Formula(shape.unknowns[0])})
    types = [draw.variable for draw in draws]
    ends = (when & supports(draws) for when, _ in shape.rule[1:])
    if shape.pattern is Pattern.CLIPPED and not any(_arises(end, types, target, given) for end in ends):
        with suppress(Undecided):
            first, *others = expected([Piece(Region.EVERYWHERE, (shape.line,))], draws, given)
            return None if others else first.values[0]
    return None


def _expects(shape: Shape, interim: Interim, target: Finding, stage: BayesianStage) -> Expects:
    choice, better = shape.choice, stage.setting.better
    if shape.pattern is Pattern.CONSTANT and shape.unknowns:
        letter = shape.unknowns[0]
    else:  # as the last letter, it is the subject of conditions
        letter = choice.variable._replace(position=FIRST_UNKNOWN * 10)
    own, given = {interim.variable: Formula(letter)}, interim.given
    if not choice.labels:
        given &= stage.setting.pick(choice).interval.around(Formula(letter))
    payoffs: list[Payoff] = []
    for position, label in enumerate(choice.labels or [None]):
        worths = (w for w in interim.worths if label is None or w.action == position)
        pieces = [Piece(with_values(w.when, own), (substitute(w.value, own) * better,)) for w in worths]
        payoffs += payoff_cases(pieces, given, label)
    if choice.labels:
        payoffs = [each for each in payoffs if _arises(each.when, interim.types, target, given)]
        return Expects(choice, letter, interim.types, given, tuple(payoffs), ())
    played = {letter: shape.line}
    curved = [each for each in payoffs if depends_on(derivative(each.value, letter), [letter])]
    met = [
        each for each in curved if _arises(with_values(each.when & given, played), interim.types, target, interim.given)
    ]
    best = None if met or shape.pattern is not Pattern.CONSTANT else target.values.get(letter)
    return Expects(choice, letter, interim.types, given, tuple(met or payoffs), peaks_of(met, letter), best=best)


def _equations(
    shape: Shape, interim: Interim, expects: Expects, target: Finding, stage: BayesianStage
) -> Iterator[Relation]:
    """Those that hold at the target."""
    if shape.pattern is Pattern.CUT_OFFS:
        for (below, above), cut in zip(itertools.pairwise(shape.actions), shape.unknowns):
            at, better = {interim.types[0]: Formula(cut)}, stage.setting.better
            sides = (
                (substitute(lower, at) * better, substitute(upper, at) * better)
                for when, lower in interim.of(below, Region.EVERYWHERE)
                for both, upper in interim.of(above, when)
                if _arises(with_values(both, at), (), target, stage.setting.given)
            )
            yield from itertools.islice(itertools.starmap(_cancelled, sides), 1)
    for slope, peak in expects.peaks[:1]:
        types = sorted(interim.types)
        if peak is None or any(depends_on(derivative(peak, v), types) for v in types):
            yield from [] if types else [equation(slope)]
            continue
        coefficients = [substitute(peak, dict.fromkeys(types, ZERO)), *(derivative(peak, v) for v in types)]
        yield from (equation(*pair) for pair in zip(shape.coefficients, coefficients) if pair[0] != pair[1])


def _cancelled(left: Formula, right: Formula) -> Relation:
    """The equation. If all but two of its terms cancel, they are left out."""
    gap = left - right
    if not gap.is_polynomial or gap.size != 2 or left.size + right.size <= 3:
        return equation(left, right)
    terms = (Formula.from_terms(gap.variables, [term]) / gap.denominator for term in gap.numerator.terms())
    low, high = sorted(terms, key=Formula.degree)
    return equation(high * high.leading_sign, -low * high.leading_sign)


def _system(
    equations: tuple[Relation, ...], target: Finding, given: Region, early: Sequence[Variable] = ()
) -> System | None:
    """The way from the equations to the target, if that is one point."""
    with suppress(Undecided, ZeroDivisionError):
        eliminations, back = by_substitution(equations, sorted(target.values), given, target.values, {}, early)
        if eliminations and len(equations) == len(target.values):
            return System(
                {}, equations, eliminations, back, target.values, None, Region.EVERYWHERE, are_first_order=False
            )
    return None


def guess_of(shape: Shape) -> Guess:
    return Guess(shape.choice, shape.pattern, shape.rule, shape.unknowns)
