"""Imposes the incentive conditions of a supposed support: indifference first, then the inequalities."""

import itertools
from dataclasses import replace
from functools import reduce

from symgame.algebra import (
    ONE,
    Formula,
    Region,
    Signs,
    Variable,
    implies,
    intersection,
    is_empty,
    pruned,
    reduced,
    signs_on,
    simplify,
    total,
    union,
    where,
    without,
)
from symgame.algebra.generic import is_on_knife_edge
from symgame.model.finite.strategic_form import surely
from symgame.model.finite.tree import InformationSet
from symgame.working.claims import Fact, Rearrangement, Relation, sharpened, sharpest
from symgame.working.finite.records.choices import (
    ActionPayoff,
    ActionPayoffs,
    Averaged,
    NeedsBelief,
    Requires,
    Solved,
    Unreached,
    Weighs,
)
from symgame.working.finite.records.supports import Equalised, LinearSystem
from symgame.working.finite.search.action_payoffs import chances_of, compared, expectation, payoffs_at, weigh
from symgame.working.finite.search.best_replies import beats
from symgame.working.finite.search.search_state import (
    Incentive,
    Inference,
    SearchBranch,
    SearchState,
    narrowed,
    solution,
    unknowns_in,
    with_values,
)
from symgame.working.finite.search.signals import free_messages, senders, sets_above
from symgame.working.rearrange import can_divide, cleared, rearranged, slope
from symgame.working.steps import Step, every


def require(situation: SearchState, at: InformationSet) -> Inference:
    """Writes out the set's payoffs, and notes what they owe to the supposed support."""
    if (options := weigh(situation, at)) is None:
        return Inference((Unreached(situation.mover(at)),), [SearchBranch(situation.settling(at))])
    played, *others = situation.support(at)
    if (plans := _plans(situation, at)) and not others and not broken(situation, at):
        return _against_plans(situation, at, [plan for action, plan in plans if action != played])
    owed = broken(situation, at)[:1] or sorted(
        _demands(situation, at), key=lambda demand: _is_postponed(situation, demand, options)
    )
    return Inference(
        (Weighs(options),) if owed else (),
        [SearchBranch(replace(situation.settling(at), owed=tuple(owed), is_midway=False))],
    )


def _is_postponed(situation: SearchState, demand: Incentive, options: ActionPayoffs) -> bool:
    """An equation that gives one probability goes first, so that the next has one unknown fewer."""
    gap = _wanted(situation, demand, options).gap.numerator
    return demand.signs is not Signs.EQ or min(map(gap.degree, unknowns_in([gap])), default=0) > 1


def _demands(situation: SearchState, at: InformationSet) -> list[Incentive]:
    first, *others = support = situation.support(at)
    rivals = [other for other in situation.allowed(at) if other not in support]
    demands = [Incentive(at, first, other, Signs.EQ if other in others else Signs.GE) for other in others + rivals]
    if len(demands) > 1 and (options := weigh(situation, at)) and options.belief:  # the nearest cutoffs are enough
        bounds = {demand: _bound(situation, demand, options).region for demand in demands}
        for demand in reversed(demands):
            rest = intersection(bounds[other] for other in bounds if other != demand)
            if demand.signs is Signs.GE and implies(situation.region & rest, bounds[demand]):
                del bounds[demand]
        return [*bounds]
    return demands


def _wanted(situation: SearchState, demand: Incentive, options: ActionPayoffs) -> Relation:
    left, right = compared(situation, demand.at, options, demand.action, demand.other)
    signs = Signs.EQ if demand.signs is Signs.EQ else beats(situation).either(Signs.EQ)
    is_turned = options.belief and (demand.action, demand.other) not in situation.cutoffs[demand.at]
    return Relation(left, signs, right).mirrored if is_turned else Relation(left, signs, right)


def _bound(situation: SearchState, demand: Incentive, options: ActionPayoffs) -> Relation:
    """The demand on a mover with cutoffs, such as μ ≤ 1/2."""
    return _wanted(situation, demand, options)._replace(left=situation.belief_letters[demand.at][0])


def how_telling(situation: SearchState, at: InformationSet) -> tuple[bool, bool]:
    """Least for a set whose conditions need no cases, and fix a probability."""
    options = weigh(situation, at)
    wanted = (_wanted(situation, demand, options).region for demand in _demands(situation, at)) if options else ()
    region = sharpened(intersection(wanted), situation.region)
    return len(region.cells) > 1, not region.equations


def against_the_prior(situation: SearchState) -> Averaged | None:
    """Refutes replies that all need a belief on the same side of the prior, which is the average of the beliefs."""
    sets = [at for at in situation.cutoffs if at in situation.supposed and at in situation.beliefs]
    chances = [chances_of(situation.tree, situation.play, at) for at in sets]
    first_type = situation.tree.nodes[0].children[0]
    is_about_type = all(
        [node < situation.tree.ends[first_type] for node in situation.tree.members[at]] == [True, False] for at in sets
    )
    if len(sets) < 2 or not is_about_type or reduced(total(map(total, chances))) != 1:
        return None
    prior = reduced(total(own[0] for own in chances))
    needs = [
        [_bound(situation, d, own) for d in _demands(situation, at)] for at in sets if (own := weigh(situation, at))
    ]
    for side in (Signs.LT, Signs.GT):
        bounds = [
            bound
            for own in needs
            for bound in own
            if bound.signs.within(side.either(Signs.EQ)) and signs_on(bound.right - prior, situation.region) is side
        ]
        if len({bound.left for bound in bounds}) == len(sets) and not unknowns_in([prior]):
            return Averaged(tuple(situation.belief_letters[at][0] for at in sets), prior)
    return None


def same_replies(situation: SearchState) -> Inference | None:
    """In cheap talk, the types may all be willing to mix only if both messages get the same reply."""
    types = senders(situation.tree)
    if not types or any(at not in situation.supposed or len(situation.support(at)) != 2 for at in types):
        return None
    replies = [at for at in situation.sets if at not in types]
    if not len(free_messages(situation.tree)) == len(replies) == 2 or situation.open != replies:
        return None
    weighed = {at: options for at in types if (options := weigh(situation, at))}
    equations = [_wanted(situation, _demands(situation, at)[0], options) for at, options in weighed.items()]
    pairs = [(b, a) for a, b in zip(*(situation.play[at] for at in replies)) if b.variables]
    values = {b.variables[0]: a for b, a in pairs if b == Formula(b.variables[0])}
    same = intersection(where(Formula(letter) - value, Signs.EQ) for letter, value in values.items())
    solved = intersection([situation.region, *(equation.region for equation in equations)])
    if not values or any(e.gap.substitute(values) for e in equations) or not implies(solved, same):
        return None
    after = with_values(reduce(SearchState.settling, types, situation), values)
    system = LinearSystem(tuple(zip(map(situation.mover, types), equations)), ONE, tuple(values.items()))
    return Inference((*map(Weighs, weighed.values()), system), [SearchBranch(after)])


def _plans(situation: SearchState, at: InformationSet) -> list[tuple[int, ActionPayoff]]:
    """Each action with each way to go on, if the player moves again off the path.

    A belief there may suit a move that the player would not make after a deviation, so single changes are not enough.
    """
    tree, plans = situation.tree, []
    later = [o for o in sorted(situation.off_path) if o.player == at.player and at in sets_above(tree, o)]
    weights = list(zip(tree.members[at], situation.beliefs.get(at, (ONE,))))
    for action in situation.allowed(at) if later else ():
        starts = [tree.nodes[node].children[action] for node in tree.members[at]]
        after = [o for o in later if any(start <= n < tree.ends[start] for start in starts for n in tree.members[o])]
        for rest in itertools.product(*(range(len(each.actions)) for each in after)):
            moves = dict(zip((at, *after), (action, *rest)))
            play = {**situation.play, **{each: surely(each, move) for each, move in moves.items()}}
            name = " then ".join(each.actions[move] for each, move in moves.items())
            plans.append((action, ActionPayoff(name, expectation(tree, play, at.player, weights))))
    return plans


def _against_plans(situation: SearchState, at: InformationSet, plans: list[ActionPayoff]) -> Inference:
    weights = list(zip(situation.tree.members[at], situation.beliefs.get(at, (ONE,))))
    kept = ActionPayoff(
        at.actions[situation.support(at)[0]], expectation(situation.tree, situation.play, at.player, weights)
    )
    steps: list[Step] = [Weighs(ActionPayoffs(situation.mover(at), (kept, *plans)))]
    for plan in plans:
        wanted = Relation(kept.payoff.value, beats(situation).either(Signs.EQ), plan.payoff.value)
        after = narrowed(situation, wanted.region)
        is_settled = after is None or implies(situation.region, wanted.region)
        claim = (
            sharpest(wanted.left, wanted.right, situation.region)
            if is_settled
            else rearranged(wanted, situation.region)
        )
        steps.append(Requires(situation.mover(at), kept.action, plan.action, False, claim, after is not None))
        if after is None or after.values != situation.values:  # with a letter gone, the rest are worked afresh
            return Inference(tuple(steps), [SearchBranch(after)])
        situation = after
    return Inference(tuple(steps), [SearchBranch(situation.settling(at))])


def change_of_plan(situation: SearchState) -> Inference | None:
    """Once every set plays a best reply, rules out any gain that is left from changing several moves."""
    for at in situation.sets:
        for _, plan in _plans(situation, at):
            move = _against_plans(situation, at, [plan])
            if not all(isinstance(step.claim, Fact) and step.holds for step in every(Requires, move.steps)):
                return move
    return None


def broken(situation: SearchState, at: InformationSet) -> list[Incentive]:
    """The set's conditions that fail throughout the case. One of them is all that a reader needs."""
    if (options := weigh(situation, at)) is None:
        return []
    demands = _demands(situation, at)
    demands += [d._replace(action=a) for a in situation.support(at)[1:] for d in demands if d.signs is Signs.GE]
    wanted = {demand: _wanted(situation, demand, options) for demand in demands}
    return [demand for demand, one in wanted.items() if not signs_on(one.gap, situation.region).both(one.signs)]


def meet_demand(situation: SearchState) -> Inference:
    """Imposes the first condition that is owed."""
    demand, paid = situation.owed[0], replace(situation, owed=situation.owed[1:])
    if (options := weigh(situation, demand.at)) is None:
        return Inference((), [SearchBranch(paid)])
    wanted = _wanted(situation, demand, options)
    possible = signs_on(wanted.gap, situation.region)
    if possible.within(wanted.signs) or not possible.both(wanted.signs):
        holds = possible.within(wanted.signs)
        step = _step(situation, sharpest(wanted.left, wanted.right, situation.region), holds)
        return Inference((step,), [SearchBranch(paid if holds else None)])
    if demand.signs is Signs.EQ:
        return _equalised(situation, options) or _equate(situation, wanted)
    after = narrowed(paid, wanted.region)
    return Inference(
        (_step(situation, rearranged(wanted, situation.region), after is not None),), [SearchBranch(after)]
    )


def _step(situation: SearchState, claim: Rearrangement | Fact, holds: bool) -> Requires:
    at, action, other, signs = situation.owed[0]
    equal, names = signs is Signs.EQ, (at.actions[action], at.actions[other])
    builds_on = equal and isinstance(claim, Rearrangement) and situation.is_midway
    if (options := weigh(situation, at)) and options.belief:
        bound = _bound(situation, situation.owed[0], options)
        return NeedsBelief(situation.mover(at), *names, equal, claim, holds, bound=bound)
    return Requires(situation.mover(at), *names, equal, claim, holds, builds_on=builds_on)


def _equalised(situation: SearchState, options: ActionPayoffs) -> Inference | None:
    """Solves all the equations of a mix of three or more actions at once, if they fix every letter in them."""
    at, equations = situation.owed[0].at, [demand for demand in situation.owed if demand.signs is Signs.EQ]
    support = situation.support(at)
    if not 2 < len(support) == len(equations) + 1 or options.belief:
        return None
    payoffs = tuple(payoffs_at(situation, at, options)[action] for action in support)
    values: dict[Variable, Formula] = {}
    for other in payoffs[1:]:
        gap = reduced((payoffs[0] - other).substitute(values)).numerator
        pivots = [letter for letter in unknowns_in([gap]) if _has_fixed_slope(gap, letter, situation)]
        if not pivots:
            return None
        value = {max(pivots): solution(gap, max(pivots))}
        values = {letter: reduced(known.substitute(value)) for letter, known in values.items()} | value
    if unknowns_in(values.values()):
        return None
    after = with_values(replace(situation, owed=situation.owed[len(equations) :]), values)
    when = simplify(after.region, reduce(_apart_from, values, situation.region))
    labels = tuple(at.actions[action] for action in support)
    step = Equalised(situation.mover(at), labels, payoffs, tuple(sorted(values.items())), when)
    return Inference((step,), [SearchBranch(after if after.region.cells else None)])


def _has_fixed_slope(gap: Formula, letter: Variable, situation: SearchState) -> bool:
    rate = slope(gap, letter)
    return rate is not None and not unknowns_in([rate]) and not signs_on(rate, situation.region).allows(0)


def _equate(situation: SearchState, equation: Relation) -> Inference:
    region, paid = situation.region, replace(situation, owed=situation.owed[1:])
    gap = cleared(equation, region).gap.numerator
    letters = sorted(unknowns_in([gap]), reverse=True)
    if letters[1:] and (chain := rearranged(equation, region)).result.equations[1:] and len(chain.result.cells) == 1:
        pinned = narrowed(paid, chain.result)  # such as x + y = 0, where solving for y would make it look negative
        return Inference((_step(situation, chain, pinned is not None),), [SearchBranch(pinned)])
    for letter in letters:
        if can_divide(gap, letter, region):
            value = solution(gap, letter)
            is_midway = any(demand.signs is Signs.EQ for demand in paid.owed)
            after = with_values(replace(paid, is_midway=is_midway), {letter: value})
            step = _step(situation, rearranged(equation, region, letter), bool(after.region.cells))
            if not after.region.cells or is_midway:
                return Inference((step,), [SearchBranch(after if after.region.cells else None)])
            when = simplify(after.region, _apart_from(region, letter))
            is_pinned = bool(unknowns_in(when.equations))
            return Inference(
                (step, Solved(letter, value, when)), [SearchBranch(narrowed(after, when) if is_pinned else after)]
            )
    chain = rearranged(equation, region)
    if len(chain.result.cells) == 1 and (move := _split_on_slope(situation, gap)):
        return move
    # Not linear in any probability: a condition on the parameters, a product, or an equation with its roots.
    parts = [Region((cell,)) for cell in chain.result.cells] if letters else [chain.result]
    if situation.has_beliefs:  # a tie among the parameters comes last, and repeats nothing of the other cases
        parts.sort(key=is_on_knife_edge)
        parts = [simplify(without(part, union(parts[:i])), region) if i else part for i, part in enumerate(parts)]
    branches = [SearchBranch(case, when=part) for part in parts if (case := narrowed(paid, part))]
    return Inference((_step(situation, chain, bool(branches)),), branches or [SearchBranch(None)])


def _split_on_slope(situation: SearchState, gap: Formula) -> Inference | None:
    """A probability's coefficient may be zero, so that is a case of its own before anything is divided by it."""
    for letter in sorted(unknowns_in([gap]), reverse=True):
        if (coefficient := slope(gap, letter)) is not None:
            sides = [where(coefficient, signs) for signs in (Signs.NE, Signs.EQ)]
            if not any(is_empty(situation.region & side) for side in sides):
                cases = [(narrowed(situation, side), simplify(side, situation.region)) for side in sides]
                return Inference((), [SearchBranch(case, when=when) for case, when in cases if case])
    return None


def _apart_from(region: Region, letter: Variable) -> Region:
    """The conditions that do not mention the letter."""
    return pruned(Region.of(tuple(c for c in cell if letter not in c.polynomial.variables) for cell in region.cells))
