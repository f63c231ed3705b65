"""`optimum`, `statics` and `compare`, held against values at points."""

import itertools
import random

import pytest
import sympy

import symgame

a = sympy.Symbol("a", real=True)
POINTS = [sympy.Rational(k, 2) for k in range(-6, 7)]
MERGER = """players A, B
param a, c > 0
assume c < a
simultaneously:
    A picks x from [0, inf)
    B picks y from [0, inf)
report surplus = (x + y)^2/2
payoff (a - c - x - y) x, (a - c - x - y) y
"""


def at(expression, **values):
    return sympy.sympify(expression).subs({s: values[s.name] for s in expression.free_symbols if s.name in values})


def tables(seed, shape=(2, 3)):
    rng = random.Random(seed)
    return [
        sympy.Matrix(*shape, lambda *_: rng.randint(-2, 2) + a * rng.choice([0, 0, 1, -1]))
        + sympy.diag(a, sympy.zeros(shape[0] - 1, shape[1] - 1))
        for _ in range(2)
    ]


def cell_of(optimum):
    return tuple(int(name[-1]) - 1 for name in optimum.values if ": " in name)


@pytest.mark.parametrize("seed", range(6))
def test_the_optima_and_efficient_cells_of_a_table(seed):
    first, second = tables(seed)
    answer = symgame.from_arrays(first, second, players="AB").optimum()
    cells = list(itertools.product(range(2), range(3)))
    for value in POINTS:
        paid = {cell: (first[cell].subs(a, value), second[cell].subs(a, value)) for cell in cells}
        top = max(map(sum, paid.values()))
        listed = [optimum for optimum in answer if at(optimum.when, a=value)]
        assert sorted(map(cell_of, listed)) == [cell for cell in cells if sum(paid[cell]) == top]
        assert {at(optimum.goal, a=value) for optimum in listed} == {top}
        beaten = {c for c in cells for o in paid.values() if o != paid[c] and o[0] >= paid[c][0] and o[1] >= paid[c][1]}
        efficient = [row for row in answer.json()["efficient"] if eval(row["when"], {"a": value})]
        assert {tuple(int(label[-1]) - 1 for label in row["cell"]) for row in efficient} == set(cells) - beaten


def best_vertex(rows, columns):
    """The largest sum of payoffs over the points at which three of the bounds on a distribution bind."""
    up, left = rows.row(0) - rows.row(1), columns.col(0) - columns.col(1)
    obedience = [[*up, 0, 0], [0, 0, *-up], [left[0], 0, left[1], 0], [0, -left[0], 0, -left[1]]]
    bounds = sympy.Matrix([*obedience, *sympy.eye(4).tolist()])
    systems = (sympy.Matrix([*three, [1] * 4]) for three in itertools.combinations(bounds.tolist(), 3))
    points = (system.inv().col(3) for system in systems if system.det())
    return max(point.dot(list(rows + columns)) for point in points if min(bounds * point) >= 0)


@pytest.mark.parametrize("seed", range(4))
def test_the_best_correlated_equilibrium_is_the_best_corner(seed):
    first, second = tables(seed, (2, 2))
    game = symgame.from_arrays(first, second, players="AB")
    answer = game.optimum(concept="correlated")
    for value in POINTS[::4]:
        top = best_vertex(first.subs(a, value), second.subs(a, value))
        assert top in {at(optimum.goal, a=value) for optimum in answer if at(optimum.when, a=value) != False}  # noqa: E712
        assert {optimum.goal for optimum in game.set(a=value).optimum(concept="correlated")} == {top}


def test_a_tie_is_a_continuum():
    (optimum,) = symgame.parse(MERGER).optimum("A + B + surplus")
    assert sympy.expand(at(optimum.values["x"] + optimum.values["y"], a=5, c=1)) == 4
    assert [bool(at(optimum.when, a=5, c=1, x=x)) for x in (-1, 0, 4, 5)] == [False, True, True, False]


def test_a_tie_on_a_threshold():
    optima = [optimum.subs(a=3, b=1, c1=1, c2=1) for optimum in symgame.load("cournot").optimum()]
    assert {optimum.goal for optimum in optima if optimum.when != False} == {1}  # noqa: E712
    assert any(optimum.free for optimum in optima)


def test_nothing_is_best_at_an_open_end():
    answer = symgame.parse("players A\nparam k\nA picks x from [0, 1)\npayoff k x\n").optimum()
    assert answer.complete
    assert answer.json()["none"] == {"when": "k > 0"}


def test_costs_are_made_least():
    game = symgame.parse("players A, B\ncosts\ntable A, B:\n    | l | r\n  u | 1, 1 | 5, 0\n  d | 0, 5 | 3, 3\n")
    assert [(one.values["A"], one.values["B"]) for one in game.optimum()] == [(1, 1)]
    assert "least sum of costs" in str(game.optimum())


def test_a_move_depends_only_on_what_its_mover_knows():
    text = "players A\nnature picks t from 0, 1, secretly\nA picks x from [0, 1]\npayoff -(x - t)^2\n"
    assert [one.goal for one in symgame.parse(text).optimum()] == [sympy.Rational(-1, 4)]


@pytest.mark.parametrize("name", ["cournot", "gunfight", "many_firms", "bystanders", "mini_le_her_2", "hawk_dove"])
def test_each_sign_agrees_with_values(name):
    rng, game, tried = random.Random(name), symgame.load(name), 0
    whole = {p.name for p in game.parameters if p.name in ("n", "q", "k")}
    for trends in game.statics():
        for _ in range(25):
            point = {
                p.name: sympy.Integer(rng.randint(2, 9)) if p.name in whole else sympy.Rational(rng.randint(1, 60), 37)
                for p in game.parameters
            }
            for letter in point:
                moved = point | {letter: point[letter] + (1 if letter in whole else sympy.Rational(1, 10**9))}
                if not all(at(trends.when & game.domain, **values) == True for values in (point, moved)):  # noqa: E712
                    continue
                for measure, slopes in trends.slopes.items():
                    change = (at(trends.values[measure], **moved) - at(trends.values[measure], **point)).n(40)
                    signed = slopes[letter]
                    if abs(change) > 1e-15 or change == 0:
                        tried += 1
                        assert at(
                            signed.positive if change > 0 else signed.negative if change else signed.zero, **point
                        )
    assert tried >= 5


def test_limits():
    (crowd,) = symgame.load("rent_seekers").statics()
    assert {name: str(limits["n"]) for name, limits in crowd.limits.items()} == {
        "x": "0",
        "Lobbyist": "0",
        "spent": "v",
    }
    (patient,) = symgame.parse(
        "players A\nparam d in (0, 1)\nA picks x from [0, inf)\npayoff x - (1 - d) x^2\n"
    ).statics()
    assert patient.limits["x"]["d"] == sympy.oo


def test_a_value_with_no_closed_form_moves_by_its_equation():
    (found,) = symgame.parse("players A\nparam k > 0\nA picks x from [0, inf)\npayoff k x - x^2/2 - x^6/6\n").statics()
    assert found.slopes["x"]["k"].positive == True  # noqa: E712


def test_every_pair_is_compared_once():
    pairs = symgame.load("cournot").compare("stackelberg", set={"b": 1})
    assert len(pairs) == 5
    for point in itertools.product(range(1, 6), repeat=3):
        values = dict(zip(("a", "c1", "c2"), point))
        held = [pair for pair in pairs if at(pair.when, **values)]
        assert held
        for pair in held:
            for own, theirs in (("q1", "q1"), ("A", "Leader"), ("B", "Follower"), ("total", "total")):
                gap, signed = at(pair.first[own] - pair.second[theirs], **values), pair.differences[own]
                assert [bool(at(part, **values)) for part in (signed.positive, signed.negative, signed.zero)] == [
                    gap > 0,
                    gap < 0,
                    gap == 0,
                ]


def test_several_equilibria_give_several_pairs():
    assert len(symgame.load("chicken").compare("chicken")) == 9


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: symgame.load("kuhn_poker").optimum(), "always have the same sum"),
        (lambda: symgame.load("cournot").optimum("A + C"), "`C` was never declared"),
        (lambda: symgame.load("chicken").statics(), "needs a parameter"),
        (lambda: symgame.load("hawk_dove").statics(concept="correlated"), "needs a list of equilibria"),
        (lambda: symgame.load("cournot").compare("stackelberg", set="z=1"), "z"),
        (lambda: symgame.load("hawk_dove").plot(axes="z"), "no parameter “z”"),
        (lambda: symgame.load("hawk_dove").plot(axes=("V", "V")), "two different"),
    ],
)
def test_mistakes_name_their_cause(ask, message):
    with pytest.raises(symgame.GameError, match=message):
        ask()


@pytest.mark.parametrize(("axes", "caption"), [(("C", "V"), "of C and V"), ("C", "against C"), ("V", "against V")])
def test_a_choice_of_axes(axes, caption):
    assert caption in " ".join(str(symgame.load("hawk_dove").plot(axes=axes)).split())


def test_the_notes_give_the_loss():
    notes = " ".join(str(symgame.parse(MERGER).notes()).split())
    assert "The joint optimum" in notes
    assert "(a − c)²/36" in notes


def test_patience_in_bargaining():
    (found,) = symgame.load("alternating_offers").statics()
    assert [found.slopes["x"]["d1"].positive, found.slopes["x"]["d2"].negative] == [True, True]
    assert found.limits["x"] == {"d1": 1, "d2": 0}


def test_a_power_of_the_reserve_dies_out_with_many_bidders():
    assert symgame.load("reserve_price").statics()[0].limits == {"Bidder": {"n": 0}, "revenue": {"n": 1}}


def test_two_auctions_raise_the_same():
    (pair,) = symgame.load("first_price").compare("all_pay")
    assert pair.differences["revenue"].formula == 0


def test_a_payoff_with_a_letter_in_its_exponent_has_no_bound():
    answer = symgame.parse("players A\nparam k > 0\nA picks x from (0, inf)\npayoff x^k + x^(k + 1)/x\n").solve()
    assert (answer.complete, len(answer)) == (True, 0)


@pytest.mark.parametrize("seed", range(6))
def test_no_point_of_a_grid_beats_the_optimum(seed):
    rng, (x, y) = random.Random(seed), sympy.symbols("x y")
    goal = a * x + sum(rng.randint(-2, 2) * term for term in (x, y, x * y, x**2, y**2))
    kink = rng.randint(-2, 2)
    rules = "simultaneously:\n    A picks x from [0, 1]\n    B picks y from [0, 1]\n"
    answer = symgame.parse(
        f"players A, B\nparam a\n{rules}payoff {goal}, {kink} min(x, y)\n".replace("**", "^")
    ).optimum()
    assert answer.complete
    total, steps = (
        sympy.lambdify((a, x, y), goal + kink * sympy.Min(x, y), "sympy"),
        [sympy.Rational(k, 6) for k in range(7)],
    )
    for value in POINTS[::2]:
        listed = [one.subs(a=value) for one in answer]
        (top,) = {one.goal for one in listed if not one.free and one.when} or {
            at(one.goal, x=u, y=v) for one in listed for u in steps for v in steps if at(one.when, x=u, y=v)
        }
        for u, v in itertools.product(steps, steps):
            is_listed = any(
                at(one.when, x=u, y=v) and (at(one.values["x"], x=u, y=v), at(one.values["y"], x=u, y=v)) == (u, v)
                for one in listed
            )
            assert total(value, u, v) <= top
            assert is_listed == (total(value, u, v) == top)
