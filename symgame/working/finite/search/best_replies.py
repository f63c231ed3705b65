"""Finds a mover's best replies: by dominance, by direct comparison, or case by case."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce
from operator import sub

from symgame.algebra import (
    ONE,
    Formula,
    Region,
    Signs,
    Variable,
    exists,
    intersection,
    is_empty,
    reduced,
    signs_on,
    simplify,
    union,
    where,
)
from symgame.model.finite.structure import has_chance, is_simultaneous
from symgame.model.finite.tree import Decision, InformationSet, Leaf
from symgame.working.claims import Expectation, Fact, Relation, sharpest
from symgame.working.finite.records.choices import (
    Chooses,
    Compares,
    Dominated,
    Eliminates,
    Replies,
    Unreached,
    Verdict,
    Weighs,
)
from symgame.working.finite.records.payoff_tables import MOST_COLUMNS_NAMED
from symgame.working.finite.records.reply_rules import ReplyRule
from symgame.working.finite.records.supports import MustTie, TieOfTwo
from symgame.working.finite.search.action_payoffs import compared, payoffs_at, total_weight, weigh
from symgame.working.finite.search.search_state import (
    Inference,
    SearchBranch,
    SearchState,
    TooLong,
    narrowed,
    restricted,
    solution,
    unknowns_in,
    with_any_play,
    with_values,
)
from symgame.working.rearrange import can_divide, rearranged
from symgame.working.steps import Mover, Step, Steps

MOST_PROFILES_TO_BEAT = 32
MOST_ACTIONS_IN_CASES = 5


def beats(situation: SearchState) -> Signs:
    """How a better payoff compares with a worse one."""
    return Signs.of(situation.game.better)


def subsets(actions: Sequence[int]) -> list[tuple[int, ...]]:
    if len(actions) > MOST_ACTIONS_IN_CASES:
        raise TooLong
    return [part for size in range(1, len(actions) + 1) for part in itertools.combinations(actions, size)]


def without_dominated(situation: SearchState) -> tuple[SearchState, Steps]:
    """Strikes out, round by round, each action that another beats against all the play that is left.

    A set that the others can keep play away from loses nothing this way, since its actions then tie.
    """
    steps: list[Step] = []
    while found := list(_dominated(situation)):
        steps += [step for _, _, step in found]
        situation = replace(situation, struck=situation.struck | {(at, action) for at, action, _ in found})
    return situation, tuple(steps)


def _dominated(situation: SearchState) -> Iterator[tuple[InformationSet, int, Dominated]]:
    """One round: at each set, all that is beaten while the others keep the actions that they have."""
    anything = with_any_play(replace(situation, has_beliefs=False))
    for at in situation.sets:
        if len(situation.allowed(at)) < 2 or not situation.can_weigh(at) or not (options := weigh(anything, at)):
            continue
        payoffs = payoffs_at(situation, at, options)
        weight = total_weight(anything, at) if options.weighted else ONE
        letters = unknowns_in([*payoffs.values(), weight])
        corners = list(itertools.islice(_corners(anything, letters), MOST_PROFILES_TO_BEAT + 1))
        if len(corners) > MOST_PROFILES_TO_BEAT:
            continue
        if any(signs_on(reduced(weight.substitute(c)), situation.region) is not Signs.GT for c in corners):
            continue
        rows = {a: [reduced((payoff / weight).substitute(c)) for c in corners] for a, payoff in payoffs.items()}
        others = tuple(anything.mover(o) for o in sorted(anything.sets) if letters & unknowns_in(anything.play[o]))
        for worse, better in itertools.permutations(list(rows), 2):
            if worse not in rows or better not in rows:
                continue
            columns = list(zip(rows[better], rows[worse]))
            pairs = dict.fromkeys(columns)
            if all(signs_on(reduced(a - b), situation.region) is beats(situation) for a, b in pairs):
                against = tuple(_played(anything, c) for c in corners) if len(corners) <= MOST_COLUMNS_NAMED else ()
                shown = others
                if others[1:] and (by_action := _whatever_the_type(situation, at, better, worse)):
                    against, columns, shown = tuple(by_action), [*by_action.values()], (Mover(others[0].player),)
                facts = tuple(sharpest(a, b, situation.region) for a, b in (columns if against else pairs))
                left = tuple(at.actions[action] for action in rows if action != worse)
                least = _least([reduced(a - b) * situation.game.better for a, b in pairs], situation.region)
                names = at.actions[worse], at.actions[better]
                grounds = _ruled_out(situation, at), _leads_to_a_subgame(situation, at)
                extremes = _extremes(columns, situation)
                step = Dominated(options.mover, *names, facts, against, shown, left, extremes, least, *grounds)
                if extremes and shown == others and not options.weighted and has_chance(situation.tree):
                    sides = zip((better, worse), extremes.relation[::2])
                    step = replace(step, sums=tuple(_at(anything, at, a, corners[rows[a].index(x)]) for a, x in sides))
                yield at, worse, step
                del rows[worse]


def _at(anything: SearchState, at: InformationSet, action: int, corner: dict[Variable, Formula]) -> Expectation:
    """What the action pays against one pure profile."""
    options = weigh(with_values(anything, corner), at)
    assert options is not None
    return options.options[anything.allowed(at).index(action)].payoff


def _whatever_the_type(
    situation: SearchState, at: InformationSet, better: int, worse: int
) -> dict[tuple[str, ...], tuple[Formula, Formula]]:
    """The two payoffs against each action of the one rival, if they settle it and its type has no bearing on them."""
    tree = situation.tree
    if len(tree.movers) != 2 or not is_simultaneous(tree):
        return {}
    paid: dict[str, dict[int, set[Formula]]] = {}
    for position, leaf in enumerate(tree.nodes):
        path = ((tree.nodes[node], branch) for node, branch in tree.path(position)) if isinstance(leaf, Leaf) else ()
        moves = {node.at: branch for node, branch in path if isinstance(node, Decision)}
        if isinstance(leaf, Leaf) and at in moves and situation.struck.isdisjoint(moves.items()):
            own, rival = moves.pop(at), "".join(other.actions[action] for other, action in moves.items())
            paid.setdefault(rival, {}).setdefault(own, set()).add(leaf.payoffs[at.player])
    found: dict[tuple[str, ...], tuple[Formula, Formula]] = {}
    for rival, payoffs in paid.items():
        if not rival or len(payoffs.get(better, ())) != 1 or len(payoffs.get(worse, ())) != 1:
            return {}
        (first,), (second,) = payoffs[better], payoffs[worse]
        if signs_on(reduced(first - second), situation.region) is not beats(situation):
            return {}
        found[rival,] = first, second
    return found


def _extremes(columns: Sequence[tuple[Formula, Formula]], situation: SearchState) -> Fact | None:
    """The worst of the first payoffs against the best of the second, if it still beats it."""
    sign, region = situation.game.better, situation.region
    worst = _least([*dict.fromkeys(payoff * sign for payoff, _ in columns)], region)
    best = _least([*dict.fromkeys(-payoff * sign for _, payoff in columns)], region)
    if worst is None or best is None or signs_on(reduced(worst + best), region) is not Signs.GT:
        return None
    return sharpest(worst * sign, -best * sign, region)


def _played(anything: SearchState, corner: dict[Variable, Formula]) -> tuple[str, ...]:
    return tuple(
        label
        for at in sorted(anything.sets)
        for label, odds in zip(at.actions, anything.play[at])
        if odds.variables and odds.substitute(corner) == 1
    )


def _ruled_out(situation: SearchState, at: InformationSet) -> tuple[tuple[Mover, str], ...]:
    """The actions struck out at the other sets whose play bears on this set's payoffs."""
    own = frozenset(struck for struck in situation.struck if struck[0] == at)
    before = with_any_play(replace(situation, has_beliefs=False, struck=own))
    options = weigh(before, at)
    letters = unknowns_in(payoffs_at(before, at, options).values()) if options else set()
    return tuple(
        (situation.mover(other), other.actions[action])
        for other, action in sorted(situation.struck - own)
        if other in situation.sets and letters & unknowns_in(before.play[other])
    )


def _leads_to_a_subgame(situation: SearchState, at: InformationSet) -> bool:
    whole = situation.game.shape
    solved = [nodes[0] for other, nodes in whole.members.items() if other not in situation.sets]
    return any(node < later < whole.ends[node] for node in whole.members[at] for later in solved)


def _least(gains: list[Formula], region: Region) -> Formula | None:
    def is_least(gain: Formula, others: list[Formula]) -> bool:
        return all(is_empty(region & where(reduced(gain - other), Signs.GT)) for other in others)

    least = reduce(lambda a, b: a if is_least(a, [b]) else b, gains)
    return least if is_least(least, gains) else None


def _corners(anything: SearchState, letters: set[Variable]) -> Iterator[dict[Variable, Formula]]:
    """The values of these letters in each pure profile of the sets that they belong to."""
    choices = []
    for at in anything.sets:
        own = sorted(unknowns_in(anything.play[at]))
        if letters.intersection(own):
            choices.append([{letter: ONE * (letter == chosen) for letter in own} for chosen in (*own, None)])
    return ({k: v for part in parts for k, v in part.items()} for parts in itertools.product(*choices))


def forced_reply(situation: SearchState, at: InformationSet) -> Inference | None:
    """Strikes out the actions that are worse than another throughout the case, if there are any or all of them tie."""
    options, region = weigh(situation, at), situation.region
    if options is None:
        free, named = restricted(situation, at, situation.allowed(at))
        return Inference((Unreached(situation.mover(at)), *named), [SearchBranch(free and free.settling(at))])
    payoffs = payoffs_at(situation, at, options)
    sides = partial(compared, situation, at, options)
    signs = {pair: signs_on(reduced(sub(*sides(*pair))), region) for pair in itertools.combinations(payoffs, 2)}
    signs |= {(b, a): known.mirrored for (a, b), known in signs.items()}
    left = [a for a in payoffs if all(signs[b, a] is not beats(situation) for b in payoffs if b != a)]
    tied = all(signs[left[0], other] is Signs.EQ for other in left[1:])
    if len(left) == len(payoffs) and not tied:
        return None
    losers = {a: next(b for b in left if signs[b, a] is beats(situation)) for a in payoffs if a not in left}
    pairs = [(better, worse) for worse, better in losers.items()] + [(left[0], other) for other in left[1:] if tied]
    verdicts = tuple(Verdict(at.actions[a], at.actions[b], sharpest(*sides(a, b), region)) for a, b in pairs)
    step = Replies(options, verdicts, tuple(at.actions[action] for action in left), tied and len(left) > 1)
    struck = replace(situation, struck=situation.struck | {(at, action) for action in losers})
    if not tied and at not in situation.play:
        return Inference((step,), [SearchBranch(struck)])
    after, named = restricted(struck, at, left)
    return Inference((step, *named), [SearchBranch(after.settling(at) if after and tied else after)])


def reply_by_cases(situation: SearchState, at: InformationSet) -> Inference:
    """One case for each set of actions that can be the best replies."""
    options, region = weigh(situation, at), situation.region
    assert options is not None
    payoffs = payoffs_at(situation, at, options)
    steps: list[Step] = [Weighs(options)]
    sides = partial(compared, situation, at, options)
    for a, b in itertools.combinations(payoffs, 2) if len(payoffs) <= 3 else ():
        gap = sub(*sides(a, b))
        is_the_rule = options.belief and len(gap.variables) == 1 and gap.is_polynomial
        if gap and not is_the_rule and (a, b) in situation.supports.get(at, [(a, b)]):
            chains = ((x, y, rearranged(_better(situation, *sides(x, y)), region)) for x, y in ((a, b), (b, a)))
            a, b, chain = next(each for each in chains if each[2].result.cells or not each[2].otherwise.cells)
            steps.append(Compares(options.mover, at.actions[a], at.actions[b], chain))
    branches = []
    for best in sorted(subsets(list(payoffs)), key=lambda best: sum(best) / len(best)):
        gaps = ((reduced(sub(*sides(best[0], action))), action in best) for action in payoffs)
        condition = intersection(where(gap, Signs.EQ if ties else beats(situation)) for gap, ties in gaps)
        if (best[1:] or not situation.all_mix) and (case := narrowed(situation, condition)):
            after, named = restricted(case, at, best)
            assert after is not None, "nothing bears on this set's play yet"
            chosen = Chooses(after.shown(at), len(best) > 1)
            fixed = ((letter, value) for letter, value in case.values.items() if letter not in situation.values)
            put_in = [Eliminates(letter, value) for letter, value in fixed if unknowns_in([value])]
            when = _case_label(condition, region) if len(payoffs) > 2 else simplify(condition, region)
            branches.append(SearchBranch(after.settling(at), (chosen, *put_in, *named), when))
    if situation.all_mix:
        tied = simplify(union(branch.when for branch in branches), region)
        steps.append(MustTie(options.mover, tied, region, tuple(_ties_of_two(situation, at, payoffs))))
    return Inference(tuple(steps), sorted(branches, key=_is_knife_edge))


def _ties_of_two(situation: SearchState, at: InformationSet, payoffs: Mapping[int, Formula]) -> Iterator[TieOfTwo]:
    """Where three payoffs move with one probability, what the parameters must meet for two of them to be best."""
    letters = [*unknowns_in(payoffs.values())]
    if len(payoffs) != 3 or len(letters) != 1:
        return
    letter, given = letters[0], exists(situation.region, unknowns_in(map(Formula, situation.region.variables)))
    for a, b in itertools.combinations(payoffs, 2):
        (third,) = set(payoffs) - {a, b}
        for tie in where(payoffs[a] - payoffs[b], Signs.EQ).equations:
            if can_divide(tie, letter, situation.region):
                value = solution(tie, letter)
                left, right = (reduced(payoffs[action].substitute({letter: value})) for action in (a, third))
                chain = rearranged(_better(situation, left, right), given)
                if chain.result.cells and chain.result != Region.EVERYWHERE:
                    point = Relation(Formula(letter), Signs.EQ, value)
                    yield TieOfTwo((at.actions[a], at.actions[b]), point, at.actions[third], chain)


def _case_label(condition: Region, given: Region) -> Region:
    """Where a tie fixes the one probability, the rest is said of the parameters: k > 3 and x = 2/k."""
    letters = unknowns_in(map(Formula, condition.variables))
    ties = ((tie, letter) for tie in condition.equations for letter in letters if can_divide(tie, letter, given))
    if len(letters) != 1 or len(condition.variables) == 1 or (found := next(ties, None)) is None:
        return simplify(condition, given)
    tie, letter = found
    value = {letter: solution(tie, letter)}
    return simplify(condition.substitute(value), given.substitute(value)) & simplify(where(tie, Signs.EQ), given)


def _better(situation: SearchState, left: Formula, right: Formula) -> Relation:
    return Relation(left, beats(situation), right)


def _is_knife_edge(branch: SearchBranch) -> bool:
    """A tie that needs an equation among the parameters is the rare case and the long one, so it is told last."""
    return any(not unknowns_in([equation]) for equation in branch.when.equations)


def reply_rules(situation: SearchState) -> Steps:
    """Each best reply as a function of the others' play, if every mover that is left has two actions."""
    steps: list[Step] = []
    if any(len(situation.allowed(at)) != 2 for at in situation.open):
        return ()
    for at in situation.open:
        if (options := weigh(situation, at)) is not None:
            first, second = payoffs_at(situation, at, options).values()
            chain = rearranged(Relation(first, beats(situation), second), situation.region)
            steps += [Weighs(options), ReplyRule(situation.shown(at), chain)]
    return tuple(steps)
