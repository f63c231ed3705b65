"""`--generic` and the local search, each held against the plain method."""

import random

import pytest

from symgame.algebra import Formula, holds_at
from symgame.solve.answers import Concept, Question, Selection
from symgame.solve.finite import nash
from symgame.solve.finite.beliefs import assessments
from symgame.solve.finite.equilibria import solve
from symgame.solve.generic import is_knife_edge
from symgame.solve.work import Work
from tests.solve.oracle import ROOT, assert_right_at, build, contains, example, listed, solved, telling_points
from tests.solve.random_games import random_signalling, random_table, random_tree

CASES = [
    *((random_table(seed, (2, 2, 2), "p"), "nash") for seed in range(4)),
    *((random_table(seed, (3, 2, 2), size=1), "nash") for seed in range(2)),
    *((random_table(seed, (2, 2), "pqr"), "nash") for seed in range(2)),
    *((random_tree(seed, "ABC", "p"), concept) for seed in range(3) for concept in Concept),
    *((random_tree(seed, "NAB", "pq"), "spe") for seed in range(3)),
    *((random_tree(seed, "ABA", "p"), "sequential") for seed in range(3)),
    *((random_signalling(seed, parameters="p"), "sequential") for seed in range(2)),
]


def published(name):
    return build((ROOT / "tests" / "games" / "published" / f"{name}.game").read_text(encoding="utf-8"))


def generic(game, concept="spe", selection="all"):
    answer = solve(game, Question(Concept(concept), Selection(selection), generic=True), Work())
    assert not answer.missing
    return answer


def random_points(game, count):
    rng = random.Random(0)
    return [{letter: Formula(rng.randint(1, 10006), 10007) for letter in game.parameters} for _ in range(count)]


def assert_same_at(left, right, point):
    for one, other in ((left, right), (right, left)):
        for member in listed(one, point):
            assert contains(other, point, member.play, member.beliefs or None), (point, member)


@pytest.mark.parametrize(("text", "concept"), CASES, ids=range(len(CASES)))
def test_the_generic_answer_is_the_whole_answer_at_generic_points(text, concept):
    game = build(text)
    whole, short = solved(game, concept), generic(game, concept)
    assert not any(map(is_knife_edge, short.families))
    assert (edges := list(map(is_knife_edge, whole.families))) == sorted(edges)
    for point in random_points(game, 4):
        assert_same_at(whole, short, point)


@pytest.mark.parametrize(("text", "concept"), CASES, ids=range(len(CASES)))
def test_the_local_search_finds_what_the_linear_programs_do(text, concept, monkeypatch):
    game, answers = build(text), []
    for module in (nash, assessments):
        monkeypatch.setattr(module, "suits_local_search", lambda *_: not answers)
    answers.append(solved(game, concept))
    answers.append(solved(game, concept))
    for point in [*random_points(game, 2), *telling_points(answers[1])[:7]]:
        assert_same_at(*answers, point)


def lone_choice(declarations, gain):
    return build(f"players A\n{declarations}\nA moves:\n    l: {gain}\n    r: 0")


def test_an_equation_among_whole_parameters_is_no_knife_edge():
    game = lone_choice("integer param n >= 0\nparam p > 0", "(n - 2)p")
    (tie,) = (family for family in generic(game).families if family.free)
    n, p = game.parameters
    assert holds_at(tie.when, {n: Formula(2), p: Formula(1), tie.free[0]: Formula(1, 2)})
    assert not any(family.free for family in generic(lone_choice("integer param n >= 0\nparam p", "n - p")).families)


def test_an_equation_of_the_domain_is_no_knife_edge():
    domain = "param p, q in [0, 1]\nassume p + q == 1"
    assert any(family.free for family in generic(lone_choice(domain, "p + q - 1")).families)
    assert [family.free for family in generic(lone_choice(domain, "p - q")).families] == [(), ()]


def test_ties_between_subgames_are_left_out():
    text = "players A, B\nparam p\nnature moves, publicly:\n"
    text += "".join(f"  {side} with 1/2:\n    {side} moves:\n      l: p, p\n      r: 0, 0\n" for side in "AB")
    assert len(generic(build(text)).families) == len(generic(build(text), selection="pure").families) == 2


def test_one_equilibrium_is_found_for_generic_values():
    answer = generic(build(example("gunfight")), selection="one")
    for point in random_points(answer.game, 5):
        assert_right_at(answer, point)


def test_the_chain_store_deters_until_the_doubt_is_below_a_power_of_b():
    answer = generic(published("chain_store"), "sequential")
    a, b, p = answer.game.parameters
    assert len(answer.families) == 4
    for doubt, store in [((3, 4), (6, 1)), ((1, 3), (11, 3)), ((1, 5), (19, 10)), ((1, 10), (-3, 40))]:
        (member,) = listed(answer, {a: Formula(2), b: Formula(1, 2), p: Formula(*doubt)})
        assert member.payoffs[0] == Formula(*store)


def test_a_partial_answer_has_the_generic_cases_first():
    game, work = published("chain_store"), Work()
    solve(game, Question(Concept.SEQUENTIAL, generic=True), work)
    answer = solve(game, Question(Concept.SEQUENTIAL), Work(work.spent * 3 // 2))
    assert answer.missing
    assert [is_knife_edge(family) for family in answer.families[:4]] == [False] * 4


def test_three_at_poker_bluff_from_a_pot_of_two():
    answer = generic(published("three_at_poker"))
    (pot,) = answer.game.parameters
    for size, last in [(1, Formula(1, 3)), (3, Formula(25, 24)), (6, Formula(44, 21))]:
        assert {member.payoffs[2] for member in listed(answer, {pot: Formula(size)})} == {last}
