"""Why the branches of the best replies that were not solved together give no further equilibrium."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence

from symgame.algebra import ZERO, Formula, Region, Signs, Variable, intersection, simplify, total, union
from symgame.calculus.continuity import is_continuous
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.calculus.signs import holds, projected, with_values
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.solve.continuous.induction import existence
from symgame.working.continuous.claims import always, covers, graph, never, proved
from symgame.working.continuous.equations import Values
from symgame.working.continuous.pieces import Decision, renaming, values_of
from symgame.working.continuous.records import Miss, NoOtherCase, Overshoot, RoundTrip, Uniqueness

Branches = tuple[Family[Choice], ...]  # one of each mover's best replies
MOST_REASONS = 4


def no_other_case(decisions: Sequence[Decision], idle: Sequence[Branches]) -> NoOtherCase:
    """By the plainest argument that covers every idle combination."""
    trips = list(_round_trips(decisions))
    rest = [each for each in idle if not any(_starts(trip, each) for trip in trips)]
    if rest and (why := _by_slopes(decisions)):
        return NoOtherCase(why)
    overshoots = dict(_overshoots(decisions, rest))
    rest = [each for each in rest if not any((i, each[i].when) in overshoots for i in range(len(each)))]
    misses = [_missed_corner(decisions, each) for each in rest]
    reasons: tuple[RoundTrip | Overshoot, ...] = (*trips, *overshoots.values(), *filter(None, misses))
    if not all(misses) or len(reasons) > MOST_REASONS:
        return _one_by_one(decisions, idle)
    return NoOtherCase(Uniqueness.BY_BRANCHES, reasons)


def _one_by_one(decisions: Sequence[Decision], idle: Sequence[Branches]) -> NoOtherCase:
    """For two movers, and few enough pairs of branches."""
    swap = renaming(*decisions) if len(decisions) == 2 else None
    told: list[Branches] = []
    for branches in idle:
        if not (swap and any(_is_mirror(branches, each, swap) for each in told)):
            told.append(branches)
    if len(decisions) != 2 or len(told) > MOST_REASONS:
        return NoOtherCase(Uniqueness.BY_BRANCHES)
    misses = tuple(_miss(decisions, branches) for branches in told)
    if any(len(region.cells) > 1 for miss in misses for region in (miss.when, *miss.needs)):
        return NoOtherCase(Uniqueness.BY_BRANCHES)
    return NoOtherCase(Uniqueness.BY_BRANCHES, misses=misses, has_mirrors=len(told) < len(idle))


def _is_mirror(first: Branches, second: Branches, swap: Values) -> bool:
    def is_image(branch: Family[Choice], other: Family[Choice]) -> bool:
        here, there = (each.when & graph(values_of(each)) for each in (branch, other))
        return covers(moved := with_values(here, swap), there) and covers(there, moved)

    return all(map(is_image, first, reversed(second)))


def _miss(decisions: Sequence[Decision], branches: Branches) -> Miss:
    """With no condition that the verdict can do without."""
    stage = decisions[0].subgame.stage
    values = {variable: x for branch in branches for variable, x in values_of(branch).items()}
    ranges = intersection([stage.given, *stage.moves.values()])
    free, reach = tuple(pick for branch in branches for pick in branch.free), Region.EVERYWHERE
    needs = _separately([simplify(branch.when & ranges, ranges) for branch in branches])
    points = intersection([ranges, graph(values), *needs])
    # A formula may leave its range. Taken for granted, that range would let any condition pass for the one that fails.
    granted = graph(values) & (ranges if free else stage.given)
    if not free:
        needs += _separately([simplify(move & stage.given, stage.given) for move in stage.moves.values()])
    for need in needs[::-1]:
        rest = [each for each in needs if each is not need]
        if (rest or not free) and covers(points, intersection([granted, *rest])):
            needs = rest
    when = Region.NOWHERE if never(points) else simplify(points, granted)
    if free and any(depends_on(x, free) for x in values.values()):
        bounds = simplify(projected(ranges & graph(values), free) & ranges, ranges)
        reach = bounds if len(bounds.cells) == 1 and never(intersection([ranges, bounds, *needs])) else reach
    return Miss(values, free, () if never(granted) else tuple(needs), when, reach)


def _separately(regions: list[Region]) -> list[Region]:
    return [part for x in regions for part in ([holds(*c) for c in x.cells[0]] if len(x.cells) == 1 else [x])]


def _starts(trip: RoundTrip, branches: Branches) -> bool:
    return any(values_of(branch) == trip.corner for branch in branches)


def _round_trips(decisions: Sequence[Decision]) -> Iterator[RoundTrip]:
    for first, second in itertools.permutations(decisions) if len(decisions) == 2 else ():
        given = first.subgame.stage.given
        for corner in map(values_of, first.replies):
            if not corner or depends_on(corner[first.variables[0]], second.variables):
                continue
            reply = _only_reply(second, corner)
            back = reply and _only_reply(first, reply)
            if reply and back and never(graph(corner) & graph(back) & given):
                yield RoundTrip(corner, reply, back)
            elif never(with_values(existence(second.replies), corner) & given):
                yield RoundTrip(corner, {}, {})


def _only_reply(decision: Decision, to: Values) -> Values | None:
    given = decision.subgame.stage.given
    ways = [family for family in decision.replies if not never(with_values(family.when, to) & given)]
    if len(ways) != 1 or ways[0].free or not covers(with_values(ways[0].when, to), given):
        return None
    return {variable: substitute(value, to) for variable, value in values_of(ways[0]).items()}


def _missed_corner(decisions: Sequence[Decision], branches: Branches) -> RoundTrip | None:
    """For branches that are all constants: the point, and a best reply that leaves it."""
    point = {variable: x for branch in branches for variable, x in values_of(branch).items()}
    if len(point) < len(branches) or any(depends_on(x, point) for x in point.values()):
        return None
    for decision in decisions:
        reply = _only_reply(decision, point)
        if reply and all(always(x - point[v], Signs.NE, decision.subgame.stage.given) for v, x in reply.items()):
            return RoundTrip(point, reply, {})
    return None


def _overshoots(
    decisions: Sequence[Decision], idle: Sequence[Branches]
) -> Iterator[tuple[tuple[int, Region], Overshoot]]:
    """Of two movers: the branches along which the rival always wants to move the same way."""
    for i, j in itertools.permutations(range(2)) if len(decisions) == 2 else ():
        own, rival = decisions[i], decisions[j]
        [pick] = rival.variables
        for branch in (each for each in own.replies if any(each is branches[i] for branches in idle)):
            when = simplify(projected(branch.when, branch.free) & own.given, own.given)
            there = when & own.feasible & union(each.when & graph(values_of(each)) for each in own.replies)
            replies = [each for each in rival.replies if not never(each.when & there)]
            if any(each.free for each in replies) or not covers(existence(replies), there):
                continue
            for side in (-1, 1):
                gaps = (((values_of(each)[pick] - Formula(pick)) * side, each.when & there) for each in replies)
                if replies and all(always(gap, Signs.GT, inside) for gap, inside in gaps):
                    yield (i, branch.when), Overshoot(own.mover, when, rival.mover, pick, side)


def _by_slopes(decisions: Sequence[Decision]) -> Uniqueness | None:
    """For best replies that are continuous functions."""
    rules = []
    for decision in decisions:
        if any(each.free for each in decision.replies) or not covers(existence(decision.replies), decision.given):
            return None
        own = [(each.when, values_of(each)[decision.variables[0]]) for each in decision.replies]
        if not is_continuous(own, decision.given):
            return None
        rivals = [each.variables[0] for each in decisions if each is not decision]
        rules += [([derivative(value, v) for v in rivals], when & decision.given) for when, value in own]
    if all(_is_damped(slopes, inside) for slopes, inside in rules):
        return Uniqueness.CROSSING if len(decisions) == 2 else Uniqueness.CONTRACTION
    picks = [each.variables[0] for each in decisions]
    is_aggregative = all(
        len(set(slopes)) == 1
        and not depends_on(slopes[0], picks)
        and always(slopes[0], Signs.LE, inside)
        and always(slopes[0] + 1, Signs.GT, inside)
        for slopes, inside in rules
    )
    return Uniqueness.AGGREGATE if is_aggregative else None


def _is_damped(slopes: Iterable[Formula], inside: Region) -> bool:
    """Whether their absolute values add up to less than 1."""
    signs = [(slope, proved(slope, (Signs.GE, Signs.LE), ZERO, inside)) for slope in slopes]
    sizes = (slope if fact.relation.signs is Signs.GE else -slope for slope, fact in signs if fact)
    return all(fact for _, fact in signs) and always(total(sizes) - 1, Signs.LT, inside)


def is_contraction(slopes: Mapping[Variable, Formula], given: Region) -> bool:
    """Whether each first-order condition, solved for its own pick, moves it less than the others move."""
    for own, slope in slopes.items():
        bend = derivative(slope, own)
        if not always(bend, Signs.LT, given):
            return False
        if not _is_damped((derivative(slope, other) / bend for other in slopes if other != own), given):
            return False
    return True
