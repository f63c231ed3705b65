"""`--symmetric` on games with any symmetry among the players."""

import itertools

import pytest

import symgame
from symgame.algebra import Formula, approximate
from tests.solve.oracle import assert_right_at, contains, example, listed, solved


def voting(left, right):
    names = [f"A{i}" for i in range(left)] + [f"B{i}" for i in range(right)]
    picks = "".join(f"    {name} picks {name.lower()} from 0, 1\n" for name in names)
    lead = " ".join(f"{'+' if name[0] == 'A' else '-'} {name.lower()}" for name in names)
    payoffs = ", ".join(f"{'w' if name[0] == 'A' else '4 - w'} - c*{name.lower()}" for name in names)
    return (
        f"players {', '.join(names)}\nparam c > 0\nsimultaneously:\n{picks}let lead = 0 {lead}\n"
        f"if lead > 0: let w = 4\nelif lead == 0: let w = 2\nelse: let w = 0\npayoff {payoffs}\n"
    )


def lowest_unique(highest):
    picks = "".join(f"    {name} picks {x} from 1..{highest}\n" for name, x in zip("ABC", "xyz"))
    return (
        f"players A, B, C\nsimultaneously:\n{picks}if x == y == z: payoff 0, 0, 0\n"
        "elif y == z or (x < y and x < z): payoff 1, 0, 0\n"
        "elif x == z or (y < x and y < z): payoff 0, 1, 0\nelse: payoff 0, 0, 1\n"
    )


@pytest.mark.parametrize(("sizes", "alike"), [((2, 2), ((0, 1, 2, 3),)), ((1, 2), ((1, 2),))])
def test_teams_have_the_equilibria_of_the_full_list_in_which_those_alike_play_alike(sizes, alike):
    answer = solved(voting(*sizes), symmetric=True)
    assert answer.alike == alike
    for cost in ("1/2", "3/2"):
        every = solved(voting(*sizes).replace("param c > 0", f"let c = {cost}"))
        point = {answer.game.parameters[0]: Formula(int(cost[0]), 2)}
        assert_right_at(answer, point)
        kept = [m for m in listed(every, {}) if len({mix for at, mix in m.play.items() if at.player in alike[0]}) == 1]
        assert kept
        assert all(contains(answer, point, member.play) for member in kept)


def test_a_circle_is_symmetric_though_no_two_players_can_be_exchanged():
    picks = "".join(f"    {name} picks {name.lower()} from 0, 1\n" for name in "ABC")
    answer = solved(
        f"players A, B, C\nsimultaneously:\n{picks}payoff a*(1 - 3b), b*(1 - 3c), c*(1 - 3a)\n", symmetric=True
    )
    (family,) = answer.families
    assert answer.alike == ((0, 1, 2),)
    assert set(family.play.values()) == {(Formula(2, 3), Formula(1, 3))}


def test_a_symmetry_that_only_relabels_actions_removes_nothing():
    matching = "players A, B\ntable A, B:\n  | x | y\n  x | 1, 1 | 0, 0\n  y | 0, 0 | 1, 1\n"
    assert len(solved(matching, symmetric=True).families) == 3


def test_exchanging_the_players_may_exchange_their_actions():
    (family,) = solved(example("battle_of_the_sexes"), symmetric=True).families
    assert [mix[0] for mix in family.play.values()] == [Formula(2, 3), Formula(1, 3)]


def test_a_symmetry_may_exchange_subgames():
    text = (
        "players A, B\nsimultaneously:\n    A picks a from 0, 1\n    B picks b from 0, 1\n"
        "simultaneously:\n    A picks x from 0, 1\n    B picks y from 0, 1\n"
        "payoff 3b - a + 5y - x + a*y + 3b*x*y/4, 3a - b + 5x - y + b*x + 3a*x*y/4\n"
    )
    for selection in ("all", "pure", "one"):
        (family,) = solved(text, selection=selection, symmetric=True).families
        assert {mix[0] for mix in family.play.values()} == {Formula(1)}


def test_the_lowest_unique_number_has_one_equilibrium_of_high_degree():
    (family,) = solved(lowest_unique(6), symmetric=True).families
    mix = [approximate(p) for p in next(iter(family.play.values()))]
    wins = [sum(p * p for p in mix[:k]) + sum(mix[k + 1 :]) ** 2 for k in range(6)]
    assert min(mix) > 0
    assert all(a == pytest.approx(b) for a, b in itertools.pairwise([*wins, approximate(family.payoffs[0])]))


def test_a_number_of_high_degree_is_a_decimal_unless_its_polynomial_is_asked_for(tmp_path):
    (path := tmp_path / "lowest.game").write_text(lowest_unique(5))
    game = symgame.load(path)
    answer = game.solve(symmetric=True)
    assert "“1” with 0.4" in str(answer) and "x⁸" not in str(answer)
    assert "CRootOf" in answer.json()["equilibria"][0]["payoffs"]["A"]
    assert "x⁸" in str(game.solve(symmetric=True, polynomials=True))
    assert answer.alike == [("A", "B", "C")]
