from symgame.algebra import Formula
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.sequence_form import sequence_form
from symgame.model.finite.strategic_form import (
    behaviour,
    reduced_form,
    reduced_strategy_count,
    strategic_form,
    strategy_name,
    surely,
)
from symgame.model.finite.subgames import nested_subgames, subgame_roots, subtree
from symgame.model.finite.tree import InformationSet, table_tree
from tests.solve.oracle import build, example, payoff, subgames
from tests.solve.random_games import random_tree

TREES = [build(random_tree(seed, movers)).shape for movers in ("ABA", "NAB", "ABC", "ANBA") for seed in range(4)]


def test_a_table_is_a_tree():
    sets = [InformationSet(0, 0, "start", ("U", "D")), InformationSet(1, 0, "start", ("L", "M", "R"))]
    form = strategic_form(table_tree(sets, [(Formula(n), Formula(-n)) for n in range(6)]))
    assert form.matrix(0, 0) == [[0, 1, 2], [3, 4, 5]]
    assert form.matrix(1, 1) == [[0, -3], [-1, -4], [-2, -5]]


def test_each_cell_is_the_payoff_of_its_strategies():
    for tree in TREES:
        for form in (strategic_form(tree), reduced_form(tree)):
            for profile in list(form.profiles())[::3]:
                chosen = zip(form.sets, form.strategies, profile)
                play = {at: surely(at, a or 0) for sets, own, i in chosen for at, a in zip(sets, own[i])}
                paid = tuple(payoff(tree, play, player) for player in range(tree.player_count))
                assert form.cell(profile) == paid == expected_payoffs(tree, play)
        assert form.shape == tuple(reduced_strategy_count(sequence_form(tree), i) for i in range(tree.player_count))


def test_subgames_are_those_that_split_no_set():
    for tree in TREES:
        assert subgame_roots(tree) == subgames(tree)


def test_mini_le_her_has_four_subgames_to_cut():
    tree = build(example("mini_le_her_2")).shape
    roots = nested_subgames(tree)[0]
    assert len(roots) == 4
    assert len(subtree(tree, 0, dict.fromkeys(roots, (Formula(0), Formula(0)))).members) == 4


def test_names_take_slashes_when_an_action_is_long():
    short, long = InformationSet(0, 0, "", ("E", "D")), InformationSet(0, 1, "", ("1/2", "all"))
    assert strategy_name([short, short], (0, 1)) == "ED"
    assert strategy_name([short, long, long], (1, 0, None)) == "D/(1/2)/*"


def test_a_mix_of_plans_becomes_behaviour():
    first, second = InformationSet(0, 0, "", ("out", "in")), InformationSet(0, 1, "", ("l", "r"))
    mix = {(0, None): Formula(1, 2), (1, 0): Formula(1, 8), (1, 1): Formula(3, 8)}
    assert behaviour([first, second], mix) == {first: (Formula(1, 2),) * 2, second: (Formula(1, 4), Formula(3, 4))}
