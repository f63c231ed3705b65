"""The standard models, against answers worked out by hand."""

import pytest
import sympy

import symgame


def play(name, values, **options):
    found = symgame.load(name).solve(set=values, **options)
    assert found.complete
    return {" ".join(map(str, course.actions.values())) for course in found}


@pytest.mark.parametrize(
    ("name", "values", "courses"),
    [
        ("cournot", "a=10, b=1, c1=1, c2=4", {"4 1"}),
        ("cournot", "a=10, b=1, c1=2, c2=7", {"4 0"}),
        ("cournot", "a=1, b=1, c1=2, c2=7", {"0 0"}),
        ("stackelberg", "a=13, c1=1, c2=1", {"6 3"}),
        ("stackelberg", "a=12, c1=1, c2=6", {"6 0"}),
        ("bertrand", "a=5, c=2", {"2 2"}),
        ("bertrand_unequal", "a=10, c=1, d=2", set()),
        ("beach", "", {"1/2 1/2"}),
        ("commons", "K=6", {"2 2"}),
        ("contest", "v=2, w=1", {"4/9 2/9"}),
        ("limit_output", "a=12, F=1/2", {"6 enter 3"}),
        ("limit_output", "a=12, F=4", {"8 out None"}),
        ("limit_output", "a=12, F=10", {"6 out None"}),
        ("nash_demand", "", {"1 1", "x 1 - x"}),
        ("public_good", "alpha=1/2, v=3, w=3", {"1 1"}),
        ("public_good", "alpha=1/2, v=4, w=1", {"2 0"}),
        ("research", "m=7, g=2", {"2 2 3 3"}),
        ("research", "m=1, g=5/4", {"16/29 16/29 15/29 15/29", "1 0 1 0", "0 1 0 1"}),
        ("supply_chain", "a=8, b=1, c=1, t=1, h=1", {"5 1 7"}),
        ("tariffs", "a=10, c=1", {"3 3 4 1 4 1"}),
        ("two_offers", "d=3/4", {"1/4 accept None None"}),
    ],
)
def test_with_numbers(name, values, courses):
    assert play(name, values) == courses


def test_the_interior_solution_comes_first_with_its_report():
    a, b, c1, c2 = sympy.symbols("a b c1 c2")
    first, *corners = symgame.load("cournot").solve()
    assert sympy.cancel(first.actions["q1"] - (a - 2 * c1 + c2) / (3 * b)) == 0
    assert sympy.cancel(first.reports["price"] - (a + c1 + c2) / 3) == 0
    assert [[bool(q) for q in corner.actions.values()] for corner in corners] == [[1, 0], [0, 1], [0, 0]]


def test_an_action_by_type_is_a_piecewise():
    (course,) = symgame.load("private_cost").solve(set="a=10, c=2, h=5, l=3, p=1/2")
    assert course.actions["x"] == sympy.Rational(10, 3)
    assert [course.actions["y"].subs("k", k) for k in (5, 3)] == [sympy.Rational(5, 6), sympy.Rational(11, 6)]


def test_symmetric_courses():
    assert play("nash_demand", "", symmetric=True) == {"1 1", "1/2 1/2"}
    assert play("research", "m=1, g=5/4", symmetric=True) == {"16/29 16/29 15/29 15/29"}
    assert play("tariffs", "a=10, c=1", symmetric=True) == {"3 3 4 1 4 1"}


@pytest.mark.parametrize(("name", "values"), [("cournot", ""), ("stackelberg", "c1=1, c2=1"), ("contest", "v=1, w=2")])
def test_a_game_with_no_symmetry_is_refused(name, values):
    with pytest.raises(symgame.GameError, match="not symmetric"):
        play(name, values, symmetric=True)


def test_one_takes_a_point_of_a_continuum():
    assert play("bertrand_unequal", "a=10, c=2, d=8", one=True) == {"6 10"}
    (course,) = symgame.load("research").solve(one=True)
    assert course.when == sympy.true


def test_generic_leaves_out_the_continuum_at_a_knife_edge():
    research = symgame.load("research")
    assert [bool(course.free) for course in research.solve()] == [False, False, False, True]
    assert [bool(course.free) for course in research.solve(generic=True)] == [False, False, False]
