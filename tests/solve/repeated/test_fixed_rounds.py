"""A fixed number of rounds, held against the same game written as a tree, and against known answers."""

import json
import random

import pytest
import sympy

import symgame
from symgame.algebra import Formula, Region, Signs, intersection, sample, where
from symgame.elaborate import Source
from symgame.elaborate.repeated.unrolled import unrolled
from symgame.solve.answers import Question, Selection
from symgame.solve.finite.courses.listing import courses_of_play
from symgame.solve.finite.equilibria import solve as solve_tree
from symgame.solve.repeated.backward import solve
from symgame.solve.work import Work

DILEMMA = "    table A, B:\n          | C    | D\n        C | 3, 3 | 0, 5\n        D | 5, 0 | 1, 1\n"


def both_ways(seed, highest=3):
    """A game with `repeat 2 times`, and the same with `for`. A round may have a state, a `payoff` and a parameter."""
    rng = random.Random(seed)
    discounts = rng.choice([("1", "1"), ("1/2", "1/2"), ("1", "1/3"), ("d", "d")])
    picks = ["A picks x from 0, 1", "B picks y from 0, 1"]
    moves = rng.choice([picks, ["simultaneously:", *(f"    {pick}" for pick in picks)]] * 2 + [picks[::-1]])
    has_state, stop = rng.random() < 0.4, rng.choice([None, None, 0, 3])
    cells = [[f"{rng.randint(0, highest)} + {has_state * rng.randint(0, 1)}s" for _ in "AB"] for _ in range(4)]

    def round_with(weights):
        lines = list(moves)
        for cell, amounts in enumerate(cells):
            paid = ", ".join(f"{weight}*({amount})" for weight, amount in zip(weights, amounts))
            lines.append(f"if 2x + y == {cell}: {'payoff' if cell == stop else 'gain'} {paid}")
        return "".join(f"    {line}\n" for line in [*lines, f"let s = {'x' if has_state else 0}"])

    head = "players A, B\n" + ("param d in (0, 1]\n" if "d" in discounts else "") + "let s = 0\n"
    repeated = f"{head}repeat 2 times, discounted by {', '.join(discounts)}:\n{round_with('11')}"
    return repeated, f"{head}for t in 0..1:\n{round_with([f'({d})^t' for d in discounts])}"


def assert_among(families, others, domain):
    """At a member of each part of each family, one of the others pays the same."""
    for family in families:
        for point in filter(
            lambda point: point is not None, (sample(Region((cell,)) & domain) for cell in family.when.cells)
        ):
            point = dict.fromkeys(family.free, Formula(0)) | dict(point)
            fixed = {letter: value for letter, value in point.items() if letter not in family.free}
            payoffs = [payoff.substitute(point) for payoff in family.payoffs]
            assert any(sample(paying(other, payoffs).substitute(fixed)) is not None for other in others)


def paying(family, payoffs):
    return intersection([family.when, *(where(own - paid, Signs.EQ) for own, paid in zip(family.payoffs, payoffs))])


def assert_same_payoffs(first, second, domain):
    assert_among(first, second, domain)
    assert_among(second, first, domain)


@pytest.mark.parametrize("seed", range(30))
def test_pure_payoffs_are_those_of_the_tree(seed):
    repeated, tree = (Source.read(text).build() for text in both_ways(seed))
    question = Question(selection=Selection.PURE)
    answer, whole = solve(repeated, question, Work()), solve_tree(tree, question, Work())
    assert not answer.missing and not whole.missing
    assert_same_payoffs(answer.first_lines, whole.families, tree.domain)


@pytest.mark.parametrize("seed", range(100, 112))
def test_mixed_payoffs_are_those_of_the_tree(seed):
    repeated, tree = (Source.read(text) for text in both_ways(seed, highest=30))
    repeated, tree = ((each.set("d=2/3") if each.parameters else each).build() for each in (repeated, tree))
    answer, whole = solve(repeated, Question(), Work()), courses_of_play(tree, Question(), Work()).paths
    assert not answer.missing and not whole.missing
    assert_same_payoffs(answer.first_lines, whole.families, tree.domain)
    one = solve(repeated, Question(selection=Selection.ONE), Work()).first_lines
    assert len(one) == 1
    assert_among(one, whole.families, tree.domain)


@pytest.mark.parametrize("seed", range(12))
def test_the_unrolled_game_is_the_tree(seed):
    source, tree = map(Source.read, both_ways(seed))
    assert unrolled(source, source.build(), "", "").pieces == tree.build().pieces


def test_a_threat_holds_up_what_is_no_equilibrium_of_the_round():
    found = symgame.load("played_twice").solve(pure=True)
    payoffs = sorted(tuple(family.payoffs.values()) for family in found)
    assert payoffs == [(2, 2), (3, 8), (4, 4), (4, 4), (6, 6), (7, 7), (8, 3)]
    assert found.json()["rounds"][0]["threats"]["Ann"] == [{"free": [], "when": "True", "payoff": "1"}]
    assert "(M, M)    (R, R)    7     7" in str(found)


def test_the_first_rounds_table_has_the_reward_and_the_threat_added():
    steps = symgame.load("played_twice").notes(pure=True).json()["steps"]
    table = next(step for step in steps if step["kind"] == "first_round")["cases"][0]["payoffs"]
    assert [[cell[0] for cell in row] for row in table] == [["2", "6", "1"], ["1", "7", "1"], ["1", "1", "4"]]


def test_too_many_mixes_leave_the_pure_courses_and_say_so():
    with pytest.warns(UserWarning, match="Only those in pure strategies"):
        assert len(symgame.load("played_twice").solve(budget=2000)) == 7


def test_a_thousand_rounds_take_one_line_and_no_budget():
    game = symgame.parse(f"players A, B\nparam d in (0, 1)\nrepeat 1000 times, discounted by d:\n{DILEMMA}")
    found = game.solve(budget=50)
    assert found.complete and "each player gets (1 − d¹⁰⁰⁰)/(1 − d)" in " ".join(str(found).split())


def test_a_sum_is_not_divided_by_what_can_be_zero():
    game = symgame.parse(f"players A, B\nparam d in (0, 1]\nrepeat 6 times, discounted by d:\n{DILEMMA}")
    assert game.solve()[0].payoffs["A"].subs(game.parameters[0], 1) == 6


def test_inspections_have_the_known_value():
    (family,) = symgame.load("inspections").solve(set="a=1/2,b=1")
    assert family.payoffs["Agent"] == sympy.Rational(10015005, 26504551)


@pytest.mark.parametrize(("counters", "value"), [(30, -1), (31, 1), (32, 1)])
def test_the_first_player_loses_at_a_multiple_of_three(counters, value):
    game = symgame.parse(symgame.load("counters").source.replace("1000", str(counters)))
    assert [family.payoffs["A"] for family in game.solve(one=True)] == [value]
    assert {family.payoffs["A"] for family in game.solve()} == {value}


def test_three_offers_on_intervals():
    game = symgame.parse("""players A, B
param d in (0, 1)
let turn = 1
repeat 3 times, discounted by d:
    if turn == 1:
        A picks x from [0, 1]
        B picks r from accept, reject
    else:
        B picks x from [0, 1]
        A picks r from accept, reject
    if r == accept: payoff x, 1 - x
    let turn = 3 - turn
""")
    (d,), (family,) = game.parameters, game.solve()
    assert sympy.expand(family.payoffs["A"]) == sympy.expand(family.actions["x"]) == 1 - d + d**2


def test_a_later_split_rewards_demands_that_leave_something_over():
    game = symgame.parse("""players A, B
repeat 2 times:
    simultaneously:
        A picks x from [0, 1]
        B picks y from [0, 1]
    if x + y <= 1: gain x, y
""")
    families = game.solve().json()["equilibria"]

    def is_listed(x, y):
        values = [{"x": x, "y": y, "v_1": v} for v in (0, 0.25, 0.5, 0.75, 1)]
        return any(
            eval(f["when"], v) and eval(f["actions"]["y"], v) == y for f in families if f["free"] for v in values
        )

    assert is_listed(0.25, 0.25) and not is_listed(0.125, 0.25)


def test_moves_before_and_after_the_rounds():
    game = symgame.parse(f"""players A, B
param c > 0
A picks k from 0, 1
gain -c k, 0
repeat 2 times, discounted by 1/2:
{DILEMMA}    gain 2k, 0
B picks z from 0, 1
payoff 0, 4z
""")
    (c,) = game.parameters
    assert {(f.actions["k"], f.when, f.payoffs["A"], f.payoffs["B"]) for f in game.solve(pure=True)} == {
        (0, c >= 3, sympy.Rational(3, 2), sympy.Rational(5, 2)),
        (1, c <= 3, sympy.Rational(9, 2) - c, sympy.Rational(5, 2)),
    }


SECRET = "players A, B\nrepeat {} times:\n    A picks x from 0, 1, secretly\n    B picks y from 0, 1, secretly\n"
SECRET += "    gain 3y - x, 3x - y\n"


def test_secret_moves_are_solved_on_the_tree_or_said_to_be_incomplete():
    assert symgame.parse(SECRET.format(2)).solve().json()["information_sets"]["A"][1:] == ["after x = 0", "after x = 1"]
    with pytest.warns(UserWarning, match="do not start subgames"):
        assert not symgame.parse(SECRET.format(30)).solve().complete


def test_a_secret_card_keeps_the_next_round_from_being_a_subgame():
    text = "players A, B\nrepeat 2 times:\n    deck 1 of Q, 1 of K\n    deal c to A\n"
    text += "    A picks x from 0, 1\n{}    gain x*(c == K), 0\n"
    assert not Source.read(text.format("")).build().rounds[()].is_observed
    assert Source.read(text.format("    show c to A, B\n")).build().rounds[()].is_observed


def test_the_other_verbs(tmp_path):
    game = symgame.parse(f"players A, B\nrepeat 2 times:\n{DILEMMA}")
    assert game.table().json()["strategies"]["A"] == ["C", "D"]
    assert len(game.table(reduced=True).json()["strategies"]["A"]) == 8
    assert sum(node["kind"] == "leaf" for node in game.tree().json()["cases"][0]["nodes"]) == 16
    game.convert(tmp_path / "twice.efg")
    assert {tuple(f.payoffs.values()) for f in symgame.load(tmp_path / "twice.efg").solve()} == {(2, 2)}
    assert json.dumps(game.solve(steps=True).json()["steps"][1]) == '{"kind": "sums", "averages": {"A": "1", "B": "1"}}'


def test_an_answer_comes_back_from_a_worker():
    assert symgame.load("fifty_rounds").solve(timeout=60).json() == symgame.load("fifty_rounds").solve().json()


def test_a_group_plays_rounds_once_it_has_a_size():
    game = symgame.parse("""players n of Firm
integer param n >= 2
repeat 10 times:
    each Firm picks q from [0, inf)
    gain (1 - sum(q)) q
""")
    assert [set(family.payoffs.values()) for family in game.solve(set="n=3")] == [{sympy.Rational(10, 16)}]
    with pytest.raises(symgame.GameError, match="needs a number for the size"):
        game.solve()


def test_ties_within_ties_stop_at_the_budget():
    game = symgame.parse("""players A, B
A picks k from 0, 1
let wins = 0
repeat 3 times:
    table A, B:
          | H    | T
        H | k, 0 | 0, 0
        T | 0, 0 | 0, 0
    if A == B: let wins = wins + 1
payoff (wins >= 2), (wins < 2)
""")
    with pytest.warns(UserWarning, match="Raise --budget"):
        assert not game.solve().complete
