"""The working behind `solve` is true line by line, takes the route that suits the game, and ends at the answer."""

import itertools
import random
from dataclasses import replace

import pytest

from symgame.algebra import Formula, Signs, implies, is_empty, union, where
from symgame.solve.work import Work
from symgame.working.claims import Rearrangement, Relation
from symgame.working.finite import explain_equilibria
from symgame.working.finite.by_outcome import by_outcome
from symgame.working.finite.equilibria import explained_in_one_alphabet
from symgame.working.finite.records.choices import Bayes, OffPath, Requires
from symgame.working.finite.records.results import Complete, Criterion, Found, Reason, Verified
from symgame.working.finite.search.agreement import Disagreement
from symgame.working.steps import Begin, Gap, Omitted, Subcase, Topic, every
from tests.solve.oracle import example, solved
from tests.solve.random_games import random_signalling, random_table, random_tree
from tests.working.finite.rechecking import recheck


def explained(text, *question, **options):
    return explain_equilibria(solved(text, *question, **options), Work())


def topics(steps):
    return [step.topic for step in every(Begin, steps)]


def assert_whole(steps):
    (closing,) = every(Complete, steps)
    assert closing.compared
    assert not [step for step in every(Omitted, steps) if step.gap is not Gap.FAMILIES]
    return closing.reasons


@pytest.mark.parametrize(
    ("name", "route"),
    [
        ("gunfight", Topic.MATCHING),
        ("loves_me", Topic.REPLY_FUNCTIONS),
        ("scorned", Topic.MIXING),
        ("football", Topic.MINIMAX),
        ("iterated_dominance", Topic.DOMINANCE),
        ("indifferent_mover", Topic.BACKWARD_INDUCTION),
        ("hawk_dove", Topic.BEST_REPLIES),
        ("mini_le_her_2", Topic.TRUNCATED_GAME),
        ("mini_le_her_3", Topic.SUBGAMES),
        ("four_players", Topic.SUBGAMES),
        ("irrational", Topic.MIXING),
        ("symmetric_2x2", Topic.MIXING),
    ],
)
def test_every_step_is_true_at_sample_values(name, route):
    steps = explained(example(name))
    assert route in topics(steps)
    assert_whole(steps)
    assert recheck(steps) > 0


def test_the_shortest_route_is_taken():
    assert assert_whole(explained(example("football"))) == (Reason.SADDLE,)
    assert assert_whole(explained(example("best_response"))) == (Reason.DOMINANCE,)
    assert assert_whole(explained(example("tree_to_table"))) == (Reason.INDUCTION,)
    assert Reason.KUHN in assert_whole(explained(example("centipede"), "nash", "pure"))


def test_the_gunfight_has_its_inequality():
    answer = solved(example("gunfight"))
    p = Formula(answer.game.parameters[0])
    lines = (
        Relation(5 - 3 * p, Signs.GT, 6 - 5 * p),
        Relation(2 * p, Signs.GT, Formula(1)),
        Relation(p, Signs.GT, Formula(1, 2)),
    )
    (chain,) = (chain for chain in every(Rearrangement, explain_equilibria(answer, Work())) if chain.lines == lines)
    assert chain.tie == where(2 * p - 1, Signs.EQ)


def test_a_list_that_differs_from_the_working_is_refused():
    answer = solved(example("gunfight"))
    with pytest.raises(Disagreement, match="solver lacks"):
        explain_equilibria(replace(answer, families=answer.families[:-1]), Work())
    widened = replace(answer.families[0], when=answer.game.domain)
    with pytest.raises(Disagreement, match="working lacks"):
        explain_equilibria(replace(answer, families=(*answer.families, widened)), Work())


def test_long_working_is_summarised_and_says_so():
    answer = solved(example("kuhn_poker"))
    steps = explain_equilibria(replace(answer, game=replace(answer.game, zero_sum=False)), Work())
    assert steps[0] == Omitted(Gap.SEARCH)
    assert not list(every(Complete, steps))
    verdicts = [v for step in every(Verified, steps) for _, _, verdicts in step.choices for v in verdicts]
    assert verdicts
    assert all(verdict.fact.relation.signs.within(Signs.GE) for verdict in verdicts)
    recheck(steps)


def test_signalling_goes_through_each_candidate():
    steps = explained(example("beer_quiche"), "pbe")
    assert_whole(steps)
    candidates = [case for case in every(Subcase, steps) if case.kind]
    assert sorted(case.kind for case in candidates) == 2 * ["pooling"] + 5 * ["semi-separating"] + 2 * ["separating"]
    for case in candidates:
        assert list(every(Bayes, case)) or not list(every(Found, case))
        assert bool(list(every(OffPath, case))) == (case.kind == "pooling")
        assert case.kind != "separating" or not list(every(Found, case))
    verdicts = {
        step.message: [one.tempted for one in step.judgements if one.tempted] for step in every(Criterion, steps)
    }
    assert verdicts == {"beer": ["strong"], "quiche": []}
    recheck(steps)


@pytest.mark.parametrize("seed", range(12))
def test_the_criterion_of_a_handout_is_in_its_own_letters_and_agrees_with_the_solver(seed):
    draw = random.Random(seed)
    cells = [
        f"if t == {t} and m == {m} and r == {r}: payoff {draw.randint(0, 4)} - k*(m == L), {draw.randint(0, 3)}"
        for t, m, r in itertools.product("AB", "LR", "UD")
    ]
    opening = "players S, T\nparam p in (0, 1), k > 0\nnature picks t from A with p, B with 1 - p, seen by S\n"
    text = opening + "S picks m from L, R\nT picks r from U, D\n" + "\nel".join(cells) + "\n"
    answer, steps = explained_in_one_alphabet(solved(text, "pbe"), Work())
    game = answer.game
    for family, label in zip(answer.families, answer.signalling, strict=True):
        assert set(label.intuitive.variables) <= {*family.free, *game.parameters}
    unsent = [one for one in by_outcome(answer) if len(one.path.play) < 4]
    for outcome, step in zip(unsent, every(Criterion, steps)):
        inside = outcome.path.when & game.domain
        failing = union(one.when for one in step.judgements if one.tempted)
        assert implies(inside, failing | outcome.label.intuitive)
        assert is_empty(inside & failing & outcome.label.intuitive)


def test_many_candidates_leave_the_pure_ones_in():
    steps = explained(random_signalling(1, messages=4), "pbe")
    assert Omitted(Gap.MIXED_CANDIDATES) in every(Omitted, steps)
    assert len([case for case in every(Subcase, steps) if case.kind]) > 4


def test_beliefs_that_are_not_consistent_are_not_called_sequential():
    text = """players A, B
nature picks coin from 0..1, secretly
A moves:
    out: 2, 10
    enter:
        B moves:
            fight: 0, 5
            yield: 5, 2 + 8coin
"""
    assert_whole(explained(text, "pbe"))
    steps = explained(text, "sequential")
    assert steps[0] == Omitted(Gap.CONSISTENCY)
    assert not next(every(Complete, steps)).compared


@pytest.mark.parametrize("name", ["volunteers", "jury", "hawk_dove"])
def test_symmetric_equilibria(name):
    steps = explained(example(name), symmetric=True)
    assert Reason.SYMMETRY in assert_whole(steps)
    assert len({step.mover.player for step in every(Requires, steps)}) <= 1
    recheck(steps)


@pytest.mark.parametrize("seed", range(4))
def test_random_games_agree_with_the_solver(seed):
    """`explain_equilibria` raises if the working and the solver differ."""
    questions = [
        (random_table(seed, (2, 3), "p"), "spe", "all"),
        (random_table(seed, (2, 2), "pq").replace("simultaneously", "costs\nsimultaneously"), "spe", "all"),
        (random_table(seed, (2, 2, 2)), "spe", "all"),
        (random_tree(seed, "NAB", "p"), "spe", "all"),
        (random_tree(seed, "ABA"), "nash", "all"),
        (random_tree(seed, "ABC"), "pbe", "pure"),
        (random_signalling(seed), "sequential", "all"),
    ]
    derivations = [explained(*question) for question in questions]
    assert sum(closing.compared for closing in every(Complete, tuple(derivations))) >= 4
    recheck(tuple(derivations))
