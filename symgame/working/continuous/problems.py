"""One mover's problem: the slope of each piece of the payoff, its peaks and corners, and the best of them."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from symgame.algebra import (
    Formula,
    Region,
    Signs,
    Undecided,
    Variable,
    simplify,
    union,
)
from symgame.algebra.elimination import eliminate
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.calculus.signs import holds, with_values
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.solve.continuous.stage import Outcome
from symgame.working.claims import Relation
from symgame.working.continuous.claims import always, covers, graph, never, proved
from symgame.working.continuous.equations import value_in, vanishes
from symgame.working.continuous.near_misses import broken_ties, without_best
from symgame.working.continuous.pieces import Decision, ends_of, is_knife_edge, values_of
from symgame.working.continuous.records import (
    Comparison,
    Contender,
    Contenders,
    Dismissed,
    LeftOut,
    Piece,
    Problem,
    Rule,
    Tie,
    TooLong,
)
from symgame.working.continuous.shapes import concave_throughout, flanked, has_ties, one_hill, side_of
from symgame.working.continuous.slopes import (
    is_direct,
    just_beside,
    slope_of_piece,
)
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
    if decision.replies and (has_ties(decision) or steps[1:] or not any(map(names_the_choice, steps))):
        yield Rule(mover, choices, decision.replies, decision.given, bool(decision.known), like.mover if like else None)
    yield from ties
    yield from () if like else without_best(decision)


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
    pieces = [
        piece._replace(slope=slope_of_piece(decision, piece, variable)) for piece in _in_order(decision, variable)
    ]
    pieces = [piece for piece in pieces if piece.slope and piece.slope.logarithm] or pieces  # the others pay 0
    problem = Problem(decision.mover, decision.agent.choices, tuple(pieces), decision.known)
    found = decision.own(family for candidate in decision.candidates for family in candidate.equilibria)
    for main in (piece for piece in pieces if piece.slope and is_direct(piece.slope)):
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
        rivals = list(_contenders(decision, pieces, variable))
        shapes = (
            (shape(decision, pieces, variable) for shape in (flanked, one_hill, concave_throughout)) if rivals else ()
        )
        hill = next(filter(None, shapes), None)
        yield from [hill] if hill else rivals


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
    return sorted(pieces, key=lambda piece: sum(side_of(decision, piece, other, variable) for other in pieces))


def _is_one_piece(decision: Decision, pieces: Sequence[Piece]) -> bool:
    """Whether one concave piece holds every best reply, and the others are single points."""
    main, *others = sorted(pieces, key=lambda piece: piece.slope is None)
    if not (main.slope and main.slope.concave) or any(piece.slope for piece in others):
        return False
    return all(covers(main.when, graph(values_of(f)) & f.when & decision.given) for f in decision.replies)


def _contender(family: Family[Choice]) -> Contender:
    return Contender({choice: x for choice, (x,) in family.play.items()}, family.when, family.payoffs[0])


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
    elif (weighed := compared(decision, rows)).comparisons or passed:
        yield replace(weighed, passed=tuple(passed))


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
            is_next = covers(just_beside(piece.when & decision.feasible, {variable: point}, variable, side), there)
            if (
                is_next
                and always(height - family.payoffs[0], Signs.EQ, there)
                and always(slope * side, Signs.GT, there)
            ):
                return side
    return 0


def _labels(decision: Decision) -> Iterator[Step]:
    [choice] = decision.agent.choices
    alike: dict[tuple[int, Formula], list[tuple[Region, Outcome]]] = {}
    for position, outcome in itertools.product(range(len(choice.labels)), decision.agent.outcomes):
        if not never(when := with_values(outcome.when, {choice.variable: Formula(position)}) & decision.given):
            alike.setdefault((position, decision.payoff(outcome)), []).append((when, outcome))
    rows = []
    for (position, payoff), cases in alike.items():
        when, first = simplify(union(when for when, _ in cases), decision.given), cases[0][1]
        play = {choice: Formula(position)}
        rivals = (there for (i, x), each in alike.items() if i == position and x != payoff for there, _ in each)
        for reply, action in sorted(decision.later(first).items())[:1]:
            is_shared = reply.labels and all(outcome.play.get(reply) == action for _, outcome in cases)
            if is_shared and reply.types == choice.types and not never(when & union(rivals)):
                play[reply] = action  # a later tie, without which one label would seem to have two payoffs
        rows.append(Contender(play, when, payoff, decision.expectation(first) if decision.subgame.inner else None))
    if len(rows) > MOST_CONTENDERS:
        yield LeftOut(TooLong.COMPARISONS)
        return
    workings = {piece.payoff.result: piece.payoff for piece in decision.pieces if any(piece.payoff.values.values())}
    is_plain = len(rows) == len(choice.labels)
    yield replace(compared(decision, rows), workings=tuple(workings.values()) if is_plain else ())


def compared(decision: Decision, rows: Sequence[Contender]) -> Contenders:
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
