"""Gives a mover beliefs: by Bayes' rule on the path of play, and as unknowns off it."""

import itertools
from dataclasses import replace

from symgame.algebra import (
    ZERO,
    Formula,
    Region,
    Signs,
    Variable,
    common_factor,
    intersection,
    is_empty,
    product,
    reduced,
    signs_on,
    simplify,
    total,
    union,
    where,
    without,
)
from symgame.model.finite.strategic_form import surely
from symgame.model.finite.tree import InformationSet
from symgame.working.claims import sharpened
from symgame.working.finite.records.choices import Bayes, Beliefs, Cutoff, OffPath, Replies
from symgame.working.finite.search.action_payoffs import chances_of, odds_on_the_way, weigh
from symgame.working.finite.search.belief_classes import gathered
from symgame.working.finite.search.best_replies import MOST_ACTIONS_IN_CASES, beats, forced_reply, subsets
from symgame.working.finite.search.glossary import BELIEFS, Meaning
from symgame.working.finite.search.search_state import (
    Cutoffs,
    Inference,
    SearchBranch,
    SearchState,
    lettered,
    narrowed,
    solution,
    unknowns_in,
    with_any_play,
)
from symgame.working.finite.search.signals import sets_above
from symgame.working.steps import Step, Steps


def replies_to_beliefs(stage: SearchState) -> tuple[SearchState, Steps]:
    """Names the beliefs. An action that suits no belief is struck out, and a choice between two gets its cutoff."""
    for at in stage.sets:
        if not stage.can_weigh(at) and not sets_above(stage.tree, at):  # nature alone decides what to believe
            chances = chances_of(stage.tree, {}, at)
            if signs_on(total(chances), stage.region) is Signs.GT:
                stage = replace(
                    stage, beliefs={**stage.beliefs, at: tuple(reduced(c / total(chances)) for c in chances)}
                )
    believing, sets = stage, [at for at in stage.sets if not stage.can_weigh(at)]
    for at in sets:
        believing = _with_any_belief(believing, at)
    steps: list[Step] = [Beliefs(tuple(believing.belief(at) for at in sets))] if sets else []
    stage = replace(stage, belief_letters={**stage.belief_letters, **{at: believing.belief(at).odds for at in sets}})
    believing = with_any_play(believing)
    for at in sets:
        options, own = weigh(believing, at), unknowns_in(believing.beliefs[at])
        if (
            options is None
            or len(options.options) < 2
            or unknowns_in(option.payoff.value for option in options.options) - own
        ):
            continue  # later moves bear on it
        anything = {other: surely(other, 0) for other in believing.play}  # the others' play has no bearing on it
        options = weigh(replace(believing, play=anything), at) or options
        payoffs, reply = [option.payoff.value for option in options.options], forced_reply(believing, at)
        if reply and isinstance(step := reply.steps[0], Replies) and len(step.left) < len(payoffs):
            beaten = {(at, action) for action, label in enumerate(at.actions) if label not in step.left}
            stage = replace(stage, struck=stage.struck | beaten)
        left = {a: payoff for a, payoff in zip(believing.allowed(at), payoffs) if a in stage.allowed(at)}
        if len(left) > MOST_ACTIONS_IN_CASES:
            continue
        if cutoffs := _cutoffs(stage, left, own):
            stage = replace(stage, cutoffs={**stage.cutoffs, at: cutoffs})
        is_best = {
            action: intersection(where(payoff - other, beats(stage).either(Signs.EQ)) for other in left.values())
            for action, payoff in left.items()
        }
        fitting = [
            s for s in subsets([*left]) if not is_empty(intersection([believing.region, *(is_best[a] for a in s)]))
        ]
        stage = replace(stage, supports={**stage.supports, at: fitting})
        best = [
            intersection(where(reduced(payoff - other), beats(stage)) for other in payoffs[:i] + payoffs[i + 1 :])
            for i, payoff in enumerate(payoffs)
        ]
        *best, tie = (sharpened(region, believing.region) for region in (*best, without(believing.region, union(best))))
        steps.append(Cutoff(options, tuple(best), tie, believing.region))
    return stage, tuple(steps)


def _cutoffs(stage: SearchState, payoffs: dict[int, Formula], letters: set[Variable]) -> Cutoffs:
    """None unless the belief is one number, and it is known which of any two actions it favours."""
    (letter, *others), found = letters, {}
    for a, b in itertools.combinations(payoffs, 2):
        gap = reduced(payoffs[a] - payoffs[b])
        signs = signs_on(gap.derivative(letter), stage.region)
        if others or signs not in (Signs.GT, Signs.LT):
            return {}
        found[(a, b) if signs is Signs.GT else (b, a)] = solution(gap.numerator, letter)
    return found


def _with_any_belief(situation: SearchState, at: InformationSet) -> SearchState:
    nodes = range(len(situation.tree.members[at]))
    firsts = [own[0] for own in situation.classes[at].values()] if at in situation.classes else nodes
    situation, letters = lettered(situation, [Meaning(at, node, BELIEFS) for node in firsts])
    belief = tuple(dict(zip(firsts, letters)).get(node, ZERO) for node in nodes)
    return replace(situation, beliefs={**situation.beliefs, at: belief})


def form_beliefs(situation: SearchState) -> Inference | None:
    """For the first set without beliefs whose chances depend on no play that is still open."""
    for at in situation.sets:
        if not situation.can_weigh(at) and situation.is_fixed(_bearing_on_belief(situation, at)):
            return _beliefs_at(situation, at)
    return None


def _bearing_on_belief(situation: SearchState, at: InformationSet) -> list[Formula]:
    """The chances of the nodes, less a positive factor that they share."""
    chances = [*gathered(tuple(chances_of(situation.tree, situation.play, at)), situation.classes.get(at))]
    if not any(chances) or signs_on(factor := common_factor(chances), situation.region) not in (Signs.GT, Signs.LT):
        return chances
    return [reduced(chance / factor) for chance in chances]


def _of_a_class(ways: list[tuple[Formula, ...]]) -> tuple[Formula, ...]:
    """The probabilities that the ways to its nodes start with, and then the sum of what is left."""
    shared = [*itertools.takewhile(lambda odds: len(set(odds)) == 1, zip(*ways))]
    return (*(odds[0] for odds in shared), reduced(total(product(way[len(shared) :]) for way in ways)))


def _beliefs_at(situation: SearchState, at: InformationSet) -> Inference:
    chances = chances_of(situation.tree, situation.play, at)
    whole = reduced(total(chances))
    signs = signs_on(whole, situation.region)
    if signs is Signs.GT:
        after = replace(situation, beliefs={**situation.beliefs, at: tuple(reduced(c / whole) for c in chances)})
        ways = odds_on_the_way(after.tree, after.play, at)
        shared = [i for i, odds in enumerate(zip(*ways)) if len(set(odds)) == 1 and unknowns_in(odds)]
        ways = tuple(tuple(odds for i, odds in enumerate(way) if i not in shared) for way in ways)
        if classes := after.classes.get(at):
            ways = tuple(_of_a_class([ways[node] for node in own]) for own in classes.values())
        return Inference((Bayes(after.belief(at), ways, after.beliefs_in_letters(at)),), [SearchBranch(after)])
    if signs is Signs.EQ:
        after = replace(_with_any_belief(situation, at), off_path=situation.off_path | {at})
        return Inference((OffPath(after.belief(at)),), [SearchBranch(after)])
    unreached = sharpened(where(whole, Signs.EQ), situation.region)
    sides = (where(whole, Signs.GT), unreached)
    labels = (simplify(without(Region.EVERYWHERE, unreached), situation.region), unreached)
    cases = [(narrowed(situation, side), label) for side, label in zip(sides, labels)]
    return Inference((), [SearchBranch(case, when=when) for case, when in cases if case])
