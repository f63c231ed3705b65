"""The first-order conditions behind a stage's first equilibrium, for a stage whose whole argument is too long."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symgame.algebra import ZERO, Formula, Region, Signs, Variable, intersection, simplify, union
from symgame.algebra.matrices import determinant
from symgame.calculus.equations import joined
from symgame.calculus.functions import calls_in, depends_on, derivative, substitute
from symgame.calculus.signs import holds, with_values
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.solve.continuous.finish import finished
from symgame.solve.continuous.induction import Subgame
from symgame.solve.continuous.nash import Candidate
from symgame.working.claims import Relation
from symgame.working.continuous.claims import Substitution, always, covers, graph, never, proved
from symgame.working.continuous.equations import Values, equation, vanishes
from symgame.working.continuous.intersection import is_separate, system
from symgame.working.continuous.near_misses import broken_ties, without_best
from symgame.working.continuous.pieces import Decision, renaming, values_of
from symgame.working.continuous.problems import dismissed
from symgame.working.continuous.records import (
    AtBounds,
    Contender,
    Earned,
    LeftOut,
    Likewise,
    NoOtherCase,
    OtherCorners,
    Outward,
    Piece,
    Problem,
    Stationary,
    TooLong,
    Uniqueness,
)
from symgame.working.continuous.slopes import derivatives_by_term
from symgame.working.continuous.uniqueness import is_contraction
from symgame.working.rearrange import slope
from symgame.working.steps import Step

MOST_CORNERS = 3


def main_case(subgame: Subgame, decisions: Sequence[Decision]) -> Iterator[Step]:
    stage = subgame.stage
    if (main := _main_candidate(subgame)) is None or any(outcome.free for outcome in stage.outcomes):
        yield LeftOut(TooLong.STAGE)
        yield from without_best(decisions[0]) if len(decisions) == 1 else ()
        return
    candidate, family = main
    unknowns = [choice.variable for choice in stage.moves if not choice.labels]
    target = {v: x for v, x in values_of(family).items() if v in unknowns}
    given = intersection([stage.given, *stage.moves.values()])
    found = [_stationary(decision, candidate, target, given) for decision in decisions]
    if not all(found):
        yield LeftOut(TooLong.STAGE)
        return
    problems, when = [each for each in found if each], simplify(family.when, stage.given)
    yield from _conditions(decisions, problems, target, given, when)
    bound = any(each.bound for _, each in problems)
    if when == Region.EVERYWHERE and (others := _against_other_pieces(subgame, decisions, problems, family)):
        yield from others
        return
    curvatures = (entry for _, each in problems for row in each.hessian for entry in row)
    is_everywhere = all(each.concave == Region.EVERYWHERE for _, each in problems)
    is_concave = not bound and (is_everywhere or not any(depends_on(entry, unknowns) for entry in curvatures))
    is_open = not any(local.face and local.face.binding for each in subgame.candidates for local in each.locals)
    is_concave = is_concave and all(covers(each.concave, when & stage.given) for _, each in problems)
    has_pieces = any(len(decision.pieces) > 1 for decision in decisions)
    if is_concave and is_open and not has_pieces and not finished(subgame.families, stage.given)[1:]:
        pass  # the first-order conditions say it all
    elif (
        is_concave
        and not has_pieces
        and subgame.candidates[1:]
        and (corners := _other_corners(subgame, problems, family))
    ):
        yield corners
    elif bound and not has_pieces and (outward := _outward(subgame, decisions, problems, family)):
        yield from outward
    elif len(subgame.candidates) > 1 or has_pieces:
        yield LeftOut(TooLong.OTHER_CASES)
    elif not (is_concave or all(local.objective and local.objective.is_single_peaked for local in candidate.locals)):
        yield LeftOut(TooLong.DEVIATIONS)
    if len(decisions) == 1:
        yield from without_best(decisions[0])


def _conditions(
    decisions: Sequence[Decision],
    problems: Sequence[tuple[Problem, Stationary]],
    target: Values,
    given: Region,
    when: Region,
) -> Iterator[Step]:
    """Each mover's problem, and then all the first-order conditions solved together."""
    bound = {variable: value for _, each in problems for variable, value in each.bound.items()}
    equations = [_condition(each, variable) for _, each in problems for variable in each.slopes]
    unknowns = [variable for decision in decisions for variable in decision.variables]
    if decisions[1:]:
        equations += [equation(Formula(v), x) for v, x in bound.items()]
        solved = system({}, equations, unknowns, given, target, None, when)
    else:
        rest = {variable: value for variable, value in target.items() if variable not in bound}
        solved = system({}, equations, unknowns, given, rest, None, when)
        puts = ((variable, Substitution(value, rest)) for variable, value in bound.items() if variable in target)
        back = ((variable, put) for variable, put in puts if put.values)
        solved = replace(solved, back=(*solved.back, *back))
    is_listed = bool(decisions[1:]) or not is_separate(solved)
    number = 1
    for position, (problem, main) in enumerate(problems):
        like = next((other.mover for other in decisions[:position] if renaming(other, decisions[position])), None)
        main = replace(main, first_number=number if is_listed else 0)
        yield from (replace(main, like=like),) if like and not main.bound else (problem, main)
        number += len(main.slopes)
    yield replace(solved, is_listed=is_listed and not (bound and decisions[1:]))


def _condition(main: Stationary, variable: Variable) -> Relation:
    """With a side for each, if the slope is the difference of two fractions."""
    terms = derivatives_by_term(main.payoff.result, variable)[0]
    is_balance = len(terms) == 2 and not any(term.is_polynomial for term in terms) and not calls_in(terms)
    return equation(terms[0], -terms[1]) if is_balance else equation(main.slopes[variable])


def _stationary(
    decision: Decision, candidate: Candidate, target: Values, given: Region
) -> tuple[Problem, Stationary] | None:
    outcome = next(each for each in decision.agent.outcomes if each.ends <= candidate.outcome.ends)
    piece = decision.piece([outcome])
    piece = next((each for each in decision.pieces if each.stand_ins and each[:3] == piece[:3]), piece)
    payoff = piece.payoff.result
    # A bound is solved for a price, in which the payoff is linear, before a quantity.
    prices = [v for v in decision.variables if not depends_on(derivative(payoff, v), decision.variables)]
    is_flat = all(vanishes(derivative(payoff, v), target) for v in decision.variables) and not prices
    bound = {} if is_flat else _bound(outcome.when, target, decision.variables, prices, given)
    binding = Substitution(payoff, bound)
    free = [v for v in decision.variables if v not in bound and depends_on(binding.result, [v])]
    slopes = {variable: derivative(binding.result, variable) for variable in free}
    if not decision.variables or not all(vanishes(each, target) for each in slopes.values()):
        return None
    hessian = tuple(tuple(derivative(each, variable) for variable in free) for each in slopes.values())
    is_forced = always(binding.formula - binding.result, Signs.LE, piece.when & decision.feasible)
    main = Stationary(decision.mover, bound, binding, slopes, hessian, definite(hessian, given & piece.when), is_forced)
    rates, inside = [derivative(payoff, variable) for variable in bound], piece.when & decision.feasible
    trend = next((side for side in (1, -1) if all(always(x * side, Signs.GT, inside) for x in rates)), 0)
    return (
        Problem(decision.mover, decision.agent.choices, (piece,), decision.known, len(decision.pieces) == 1),
        replace(main, trend=trend, willing=_just_willing(decision, piece, bound)),
    )


def _just_willing(decision: Decision, piece: Piece, bound: Values) -> tuple[Choice, Formula] | None:
    """The one later label, if on the bound another label is as good for the lone mover who chooses it."""
    labels = [(choice, action) for choice, action in piece.later.items() if choice.labels]
    if len(labels) != 1 or len(bound) != 1:
        return None
    [(choice, action)] = labels
    is_lone = any(list(each.stage.moves) == [choice] for each in decision.subgame.nested())
    others = union(each.when for each in decision.agent.outcomes if each.play.get(choice, action) != action)
    return labels[0] if is_lone and covers(others, piece.when & decision.feasible & graph(bound)) else None


def _outward(
    subgame: Subgame,
    decisions: Sequence[Decision],
    problems: Sequence[tuple[Problem, Stationary]],
    family: Family[Choice],
) -> list[Step]:
    """For the only equilibrium, with picks at the ends of their ranges: payoffs are concave, and slope outwards."""
    at, steps = values_of(family), []
    if finished(subgame.families, subgame.stage.given)[1:] or not covers(family.when, subgame.stage.given):
        return []
    for decision, (_, main) in zip(decisions, problems):
        slopes = {v: derivative(main.payoff.formula, v) for v in decision.variables}
        hessian = tuple(tuple(derivative(slope, v) for v in slopes) for slope in slopes.values())
        signs = [proved(substitute(slopes[v], at), (Signs.LE, Signs.GE), ZERO, subgame.stage.given) for v in main.bound]
        if not all(signs) or any(depends_on(x, at) for x in main.bound.values()):
            return []
        if definite(hessian, decision.feasible) != Region.EVERYWHERE:
            return []
        if main.bound:
            steps.append(Outward(decision.mover, dict(zip(main.bound, filter(None, signs))), hessian))
    return [*steps, *([LeftOut(TooLong.OTHER_CASES)] if decisions[1:] else [])]


def _other_corners(
    subgame: Subgame, problems: Sequence[tuple[Problem, Stationary]], main: Family[Choice]
) -> Step | None:
    """For concave payoffs: the other equilibria, if each has some picks at an end and the rest stationary."""
    stage, cases = subgame.stage, []
    slopes = {variable: slope for _, each in problems for variable, slope in each.slopes.items()}
    others = [family for family in finished(subgame.families, stage.given) if family.play != main.play]
    if len(others) > MOST_CORNERS or any(family.free for family in others) or len(slopes) < len(stage.moves):
        return None
    for family in others:
        at, inside = values_of(family), family.when & stage.given
        corners = {variable: at[variable] for variable in slopes if not vanishes(slopes[variable], at)}
        bounds = (f for region in stage.moves.values() for f in region.polynomials if vanishes(f, at))
        if shared := tuple(dict.fromkeys(f for f in bounds if sum(depends_on(f, [v]) for v in slopes) > 1)):
            cases.append(AtBounds(simplify(family.when, stage.given), {}, (), {v: at[v] for v in slopes}, shared))
            continue
        signs = [proved(substitute(slopes[v], at), (Signs.LE, Signs.GE), ZERO, inside) for v in corners]
        if not corners or not all(signs):
            return None
        changed = {v: at[v] for v in slopes if v not in corners and at[v] != values_of(main)[v]}
        cases.append(AtBounds(simplify(family.when, stage.given), corners, tuple(filter(None, signs)), changed))
    if cases:
        return OtherCorners(tuple(sorted(cases, key=lambda case: len(case.corners or case.changed))))
    if not problems[1:]:
        return NoOtherCase(Uniqueness.CONCAVE)
    is_box = not any(depends_on(f, slopes.keys() - {c.variable}) for c, r in stage.moves.items() for f in r.polynomials)
    return NoOtherCase(
        Uniqueness.CONTRACTION if is_box and is_contraction(slopes, stage.given) else Uniqueness.AT_BOUNDS
    )


def _against_other_pieces(
    subgame: Subgame,
    decisions: Sequence[Decision],
    problems: Sequence[tuple[Problem, Stationary]],
    family: Family[Choice],
) -> list[Step]:
    """What completes the argument for the only equilibrium: each main piece is concave, and the others are worse."""
    steps: list[Step] = []
    told: list[Decision] = []
    if decisions[1:] and (finished(subgame.families, subgame.stage.given)[1:] or not subgame.inner):
        return []
    for decision, problem in zip(decisions, problems):
        if (own := _dismissals(decision, *problem, family)) is None:
            return []
        is_repeat = any(renaming(other, decision) for other in told)
        if is_repeat and len({family.payoffs[each.agent.player] for each in decisions}) == 1:
            steps += [Likewise(decision.mover)] if steps else []
        elif own[1:] or not decisions[1:]:
            steps += own
        told.append(decision)
    return [*steps, NoOtherCase(Uniqueness.BY_BRANCHES)] if decisions[1:] else steps


def _against(piece: Piece, rivals: Values, decision: Decision) -> Piece:
    when = simplify(with_values(piece.when & decision.feasible, rivals), with_values(decision.feasible, rivals))
    return Piece(when, Substitution(piece.payoff.result, rivals), {})


def _dismissals(decision: Decision, problem: Problem, main: Stationary, family: Family[Choice]) -> list[Step] | None:
    if not main.is_forced or main.concave != Region.EVERYWHERE or family.free or any(c.labels for c in decision.others):
        return None
    if len(decision.variables) < len(decision.agent.choices):
        return None
    best = Contender({}, family.when, family.payoffs[decision.agent.player] * decision.scale)
    [own] = problem.pieces
    others = (
        p
        for p in decision.pieces
        if p.payoff.result != own.payoff.result or not covers(own.when, p.when & decision.feasible)
    )
    rivals = {choice.variable: family.play[choice][0] for choice in decision.others}
    reached = (
        (_against(piece, rivals, decision) for piece in others) if rivals else (decision.apart(p, own) for p in others)
    )
    rest = [dismissed(decision, piece, [best]) for piece in reached if not never(piece.when & decision.feasible)]
    worse = [each for each in rest if each and each.is_less]
    if len(worse) < len(rest):
        return None
    ties = list(broken_ties(decision))
    untold = (
        each for each in worse if not any(covers(graph(x.point), each.piece.when & decision.feasible) for x in ties)
    )
    return [Earned(decision.mover, best.payoff, rivals), *untold, *ties]


def _main_candidate(subgame: Subgame) -> tuple[Candidate, Family[Choice]] | None:
    """The first equilibrium, and the solution of the first-order conditions that it comes from."""
    for family in finished(subgame.families, subgame.stage.given):
        for candidate in subgame.candidates:
            if family.play in (each.play for each in candidate.equilibria):
                return candidate, family
    return None


def _bound(
    piece: Region, target: Values, variables: Sequence[Variable], prices: Sequence[Variable], given: Region
) -> dict[Variable, Formula]:
    """The bounds that bind, each solved for one of the variables."""
    values: dict[Variable, Formula] = {}
    for bound in (f for f in piece.polynomials if vanishes(f, target)):
        bound = substitute(bound, values).numerator
        leads = {v: lead for v in variables if (lead := slope(bound, v)) and always(lead, Signs.NE, given)}
        for variable in sorted(leads, key=lambda v: (leads[v].number is None, v not in prices))[:1]:
            values = joined(values, {variable: Formula(variable) - bound / leads[variable]})
    return values


def definite(hessian: Sequence[Sequence[Formula]], given: Region) -> Region:
    """Where the matrix is negative definite: its leading minors alternate in sign."""
    sizes = range(1, len(hessian) + 1)
    minors = ((-1) ** size * determinant([row[:size] for row in hessian[:size]]) for size in sizes)
    open_ones = (holds(minor, Signs.GT) for minor in minors if not always(minor, Signs.GT, given))
    return simplify(intersection(open_ones) & given, given)
