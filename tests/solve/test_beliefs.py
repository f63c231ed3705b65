"""Perfect Bayesian and sequential equilibria. Consistency is held against explicit trembles."""

import itertools

import pytest

from symgame.algebra import Formula, Region, Signs, sign, total, where
from symgame.solve.answers import Concept
from symgame.solve.finite.check import check
from symgame.solve.work import Work
from tests.solve.oracle import (
    assert_right_at,
    bayes,
    build,
    contains,
    example,
    grid,
    is_perfect_bayesian,
    listed,
    mixes,
    solved,
    telling_points,
    tree_at,
)
from tests.solve.random_games import random_signalling, random_tree

GAMES = {
    **{f"{movers} {seed}": random_tree(seed, movers, "p") for movers in ("ABA", "NAB", "ABC") for seed in range(4)},
    **{f"signalling {seed}": random_signalling(seed, parameters="p") for seed in range(3)},
    "horse": example("selten_horse"),
}

# A cannot signal a coin that A has not seen, so B keeps the prior and yields.
UNSEEN_COIN = """players A, B
nature picks coin from 0..1, secretly
A moves:
    out: 2, 10
    enter:
        B moves:
            fight: 0, 5
            yield: 5, 2 + 8coin
"""

# B and C both learn that A came in, but not how. Each punishes only on a belief that the other would not share.
TWO_WATCHERS = """players A, B, C
A picks way from out, left, right, secretly
if way == out: payoff 3, 0, 0
let side = 0
if way == right: let side = 1
B picks b from 0..1, secretly
C picks c from 0..1, secretly
payoff 8 - 3b - 3c, b*(1 - 3side), c*(3side - 2)
"""


def trembled(tree, play, orders, factors):
    """The limit of Bayes' rule when each unplayed action has the probability factor * ε ** order."""
    size = {0: (0, Formula(1))}
    for position, node in enumerate(tree.nodes):
        for i, child in enumerate(node.children):
            p = node.odds[i] if hasattr(node, "odds") else play[node.at][i]
            order, factor = (0, p) if sign(p) or hasattr(node, "odds") else (orders[node.at, i], factors[node.at, i])
            size[child] = size[position][0] + order, size[position][1] * factor
    beliefs = {}
    for at, nodes in tree.members.items():
        least = min(size[node][0] for node in nodes if size[node][1])
        weights = [size[node][1] * int(size[node][0] == least) for node in nodes]
        beliefs[at] = tuple(weight / total(weights) for weight in weights)
    return beliefs


def limits(tree, play):
    slips = [(at, i) for at in tree.members for i, p in enumerate(play[at]) if not sign(p)]
    sizes = itertools.product([(1, 1), (2, 1), (1, 2), (3, 1)], repeat=len(slips))
    for chosen in itertools.islice(sizes, 0, None, 1 + 4 ** len(slips) // 50):
        orders, factors = ({slip: size[part] for slip, size in zip(slips, chosen)} for part in (0, 1))
        yield trembled(tree, play, orders, {slip: Formula(factor) for slip, factor in factors.items()})


@pytest.mark.parametrize("name", GAMES)
def test_each_concept_refines_the_next_and_none_is_empty(name):
    game = build(GAMES[name])
    answers = [solved(game, concept) for concept in ("sequential", "pbe", "spe", "nash")]
    for point in telling_points(answers[0])[:5]:
        for finer, coarser in itertools.pairwise(answers):
            for member in listed(finer, point, 2):
                assert contains(coarser, point, member.play, member.beliefs if coarser is answers[1] else None)
        assert_right_at(answers[0], point)
        assert_right_at(answers[1], point)


@pytest.mark.parametrize("name", [name for name in GAMES if name[-1] in "01e"])
def test_no_assessment_on_a_grid_is_missing(name):
    game = build(GAMES[name])
    point = dict.fromkeys(game.parameters, Formula(1, 2))
    tree, perfect, sequential = tree_at(game, point), solved(game, "pbe"), solved(game, "sequential")
    for play in grid(tree.members, 1 if len(tree.members) > 3 else 2):
        fixed = bayes(tree, play)
        open_sets = [at for at in tree.members if at not in fixed]
        for chosen in itertools.product(*(mixes(len(tree.members[at]), 2) for at in open_sets)):
            beliefs = fixed | dict(zip(open_sets, chosen))
            assert contains(perfect, point, play, beliefs) == is_perfect_bayesian(tree, 1, play, beliefs)
        for beliefs in {tuple(limit.items()): limit for limit in limits(tree, play)}.values():
            assert contains(sequential, point, play, beliefs) == is_perfect_bayesian(tree, 1, play, beliefs)


def payoffs_of_first(answer):
    return {member.payoffs[0] for member in listed(answer, {})}


def test_nobody_signals_what_they_do_not_know():
    assert payoffs_of_first(solved(UNSEEN_COIN, "pbe")) == {Formula(2), Formula(5)}
    assert payoffs_of_first(solved(UNSEEN_COIN, "sequential")) == {Formula(5)}


def test_two_watchers_share_their_belief():
    perfect, sequential = solved(TWO_WATCHERS, "pbe"), solved(TWO_WATCHERS, "sequential")
    assert Formula(3) in payoffs_of_first(perfect)
    assert Formula(3) not in payoffs_of_first(sequential)


def test_independent_slips_give_beliefs_that_multiply():
    game = build(
        "players A, B, C\n"
        "A picks a from stay, l, r, secretly\nB picks b from stay, l, r, secretly\n"
        "if a == stay and b == stay: payoff 1, 1, 0\nif a == stay or b == stay: payoff -1, -1, 0\n"
        "C picks c from only\npayoff -2, -2, 0"
    )
    answer, (a, b, c) = solved(game, "sequential"), sorted(game.shape.members)
    play = {a: (Formula(1), Formula(0), Formula(0)), b: (Formula(1), Formula(0), Formula(0)), c: (Formula(1),)}
    for weights in itertools.product(range(3), repeat=4):
        if any(weights):
            belief = tuple(Formula(weight, sum(weights)) for weight in weights)
            assert contains(answer, {}, play, {c: belief}) == (weights[0] * weights[3] == weights[1] * weights[2]), (
                weights
            )


def test_any_belief_will_do_where_nature_never_goes():
    text = UNSEEN_COIN.replace(
        "nature picks",
        "param p in [0, 1]\nnature picks go from 0 with 1 - p, 1 with p, publicly\n"
        "if go == 0: payoff 0, 0\nnature picks",
    )
    answer = solved(text, "sequential")
    (p,) = answer.game.parameters
    entering = [{next(m.formulas()) for m in listed(answer, {p: Formula(value)})} for value in (0, 1)]
    assert entering == [{Formula(0), Formula(1)}, {Formula(0)}]


def test_only_one_component_of_the_horse_is_sequential():
    assert {family.payoffs for family in solved(example("selten_horse"), "sequential").families} == {(Formula(1),) * 3}


def test_pooling_on_quiche_is_not_intuitive():
    answer = solved(example("beer_quiche"), "pbe", "pure")
    verdicts = {next(f.formulas()): (s.kind, s.intuitive) for f, s in zip(answer.families, answer.signalling) if f.free}
    assert verdicts == {Formula(1): ("pooling", Region.EVERYWHERE), Formula(0): ("pooling", Region.NOWHERE)}


def test_a_degree_separates_at_middling_costs():
    answer = solved(example("job_market"), "sequential", "pure")
    c = Formula(answer.game.parameters[0])
    separating = [
        family.when for family, label in zip(answer.families, answer.signalling) if label.kind == "separating"
    ]
    assert separating == [where(c - 1, Signs.GE) & where(c - 2, Signs.LE)]


@pytest.mark.parametrize("concept", ["pbe", "sequential"])
def test_one_assessment_for_each_value(concept):
    answer = solved(example("beer_quiche"), concept, "one")
    assert not any(family.free for family in answer.families)
    for point in telling_points(answer):
        assert_right_at(answer, point)


def test_check_gives_the_beliefs_that_support_a_profile():
    game = build(UNSEEN_COIN)
    profile = dict.fromkeys(game.shape.members, (Formula(1), Formula(0)))
    perfect, sequential = (check(game, profile, concept, Work()) for concept in (Concept.PBE, Concept.SEQUENTIAL))
    ((belief,),) = [map(Formula, family.free) for family in perfect.supporting]
    assert perfect.when == Region.EVERYWHERE
    assert perfect.supporting[0].when == where(8 * belief - 5, Signs.GE) & where(belief - 1, Signs.LE)
    assert sequential.when == Region.NOWHERE
    assert [(d.player, d.strategy, d.gain) for d in sequential.deviations] == [(1, "yield", 1)]


def test_cases_of_a_vanishing_draw_are_joined_again():
    assert [family.when for family in solved(example("mini_le_her_2"), "sequential").families] == [Region.EVERYWHERE]
