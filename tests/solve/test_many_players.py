import itertools

import pytest

from symgame.algebra import Formula, Region, sign, square_root
from symgame.algebra.radicals import Radical
from symgame.diagnostics import GameError
from symgame.model.finite.tree import InformationSet
from symgame.solve.answers import Question
from symgame.solve.closed_form import in_closed_form
from symgame.solve.finite.equilibria import solve
from symgame.solve.work import Work
from tests.solve.oracle import (
    assert_right_at,
    build,
    contains,
    example,
    is_equilibrium,
    listed,
    solved,
    telling_points,
    tree_at,
)


def volunteers(count, declarations="param c in (0, 1)", benefit="1"):
    players = [f"P{i}" for i in range(count)]
    lines = [f"players {', '.join(players)}", declarations, "simultaneously:"]
    lines += [f"    P{i} picks x{i} from 0..1" for i in range(count)]
    lines.append(f"let done = {benefit} * max({', '.join(f'x{i}' for i in range(count))})")
    return "\n".join([*lines, f"payoff {', '.join(f'done - c*x{i}' for i in range(count))}"])


def test_whole_payoffs_can_have_only_an_irrational_equilibrium():
    (family,) = solved(example("irrational")).families
    root = square_root(Formula(601))
    assert [mix[0] for mix in family.play.values()] == [(53 - root) / 46, (root - 13) / 24, (root - 23) / 4]


@pytest.mark.parametrize("count", [3, 4, 7])
def test_volunteers_stay_out_with_a_root_of_the_cost(count):
    answer = solved(volunteers(count), symmetric=True)
    (family,), c = answer.families, Formula(answer.game.parameters[0])
    ((letter, radical),) = family.radicals.items()
    assert (family.when, radical) == (Region.EVERYWHERE, Radical(c, count - 1))
    assert {mix[0] for mix in family.play.values()} == {Formula(letter)}
    assert set(family.payoffs) == {1 - c}


@pytest.mark.parametrize("count", [3, 4])
def test_a_radical_with_two_parameters_has_a_region_without_it(count):
    answer = solved(volunteers(count, "param b, c > 0", "b"), symmetric=True)
    assert any(family.radicals for family in answer.families)
    assert not any(family.free for family in answer.families)
    for values in ((2, 1), (1, 1), (1, 2), (8, 1)):
        assert_right_at(answer, dict(zip(answer.game.parameters, map(Formula, values))))


@pytest.mark.parametrize("name", ["volunteers", "hawk_dove", "cournot_3", "rock_paper_scissors"])
def test_the_symmetric_equilibria_are_those_of_the_full_list_in_which_all_play_alike(name):
    every, alike = solved(example(name)), solved(example(name), symmetric=True)
    for point in telling_points(every)[:8]:
        assert all(contains(every, point, m.play) and len(set(m.play.values())) == 1 for m in listed(alike, point))
        assert all(contains(alike, point, m.play) for m in listed(every, point) if len(set(m.play.values())) == 1)


def test_jurors_with_a_doubtful_signal_convict_at_times():
    answer = solved(example("jury"), symmetric=True)
    assert any(family.radicals for family in answer.families)
    for q in (Formula(1, 28), Formula(1, 2), Formula(27, 28)):
        assert_right_at(answer, {answer.game.parameters[0]: q})


def test_one_equilibrium_is_not_cut_in_two_where_its_radical_is_a_fraction():
    (family,) = solved(volunteers(3), selection="one", symmetric=True).families
    assert family.when == Region.EVERYWHERE


def pennies(declarations, stakes):
    """A would match B, B would match C, and C would differ from A. No equilibrium is pure."""
    picks = "".join(f"    {name} picks {name.lower()}1 from 0..1\n" for name in "ABC")
    cells = zip(itertools.product((0, 1), repeat=3), stakes.split(";"))
    payoffs = "".join(f"if a1 == {a} and b1 == {b} and c1 == {c}: payoff {cell}\n" for (a, b, c), cell in cells)
    return f"players A, B, C\n{declarations}\nsimultaneously:\n{picks}{payoffs}"


def test_a_lone_whole_value_does_not_keep_the_others_from_their_radicals():
    text = pennies("integer param n >= 1", "n,2,0; 3,0,3; 0,0,0; 0,2,3; 0,n,2; 0,0,0; 3,0,n; 2,2,0")
    answer = solved(text, selection="one")
    assert not any(family.free for family in answer.families)
    points = [{answer.game.parameters[0]: Formula(n)} for n in (1, 2, 3, 7)]
    (first,) = listed(answer, points[0])
    assert sign(next(first.formulas()) - (square_root(Formula(4657)) - 53) / 44) == 0
    for point in points:
        assert_right_at(answer, point)


def test_the_search_for_radicals_keeps_to_its_budget():
    game = build(pennies("param p > 0", "p,2,0; 3,0,3; 0,0,0; 0,2,3; 0,p,2; 0,0,0; 3,0,p; 2,2,0"))
    found = []
    solve(game, Question(), Work(on_found=found.append))
    pinned = [family for family in found if family.free]
    assert pinned
    assert not any(form.free for family in pinned for form in in_closed_form(family, game.domain, 10_000))
    assert in_closed_form(pinned[0], game.domain, 0) == pinned[:1]


def test_an_asymmetric_game_names_the_payoffs():
    with pytest.raises(GameError, match=r"A gets 3 from \(x, x\), but B gets 1"):
        solved("players A, B\ntable A, B:\n  | x | y\n  x | 3, 1 | 0, 0\n  y | 0, 0 | 1, 2\n", symmetric=True)


def test_a_subgame_of_two_among_four():
    assert sorted(str(family.payoffs[0]) for family in solved(example("four_players")).families) == ["2", "3", "8/3"]


def test_the_budget_names_what_is_left_open_and_lists_only_equilibria():
    game, found = build(example("volunteers")), []

    def stop_after_two(family):
        found.append(family)
        if len(found) == 2:
            work.budget = work.spent

    work = Work(on_found=stop_after_two)
    answer, point = solve(game, Question(), work), {game.parameters[0]: Formula(1, 4)}
    assert "left open are the supports (A: " in answer.missing
    assert len(answer.families) == 2
    assert all(is_equilibrium(tree_at(game, point), 1, member.play) for member in listed(answer, point))


def test_a_hard_support_is_left_open_and_the_others_are_solved():
    def hard(share):
        share.spend(share.budget + 1, "solving")
        yield

    work, support = Work(budget=800), {InformationSet(0, 0, "start", ("l", "r")): (True, True)}
    assert list(work.on_support(support, hard)) == []
    assert work.left_open == [support]
    assert list(work.on_support(support, lambda share: ["family"])) == ["family"]


def test_the_pivots_of_one_large_linear_program_count_against_the_budget():
    answer = solve(build(example("leduc_poker")), Question(), Work(budget=400))
    assert "--one" in answer.missing
