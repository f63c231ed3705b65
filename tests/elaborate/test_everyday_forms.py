"""Labels as players, functions, conditionals, percentages, gains, reports and constant sums."""

import pytest
import sympy

import symgame
from symgame.elaborate.source import has_condition
from symgame.model.finite.tree import Leaf
from symgame.syntax.spelling import spell_formula
from tests.elaborate.trees import build, only_mistake

AB = "players A, B\n"
PICK = AB + "A picks x from 1, 2\n"
TABLE = "table A, B:\n | L | R\n U | {} | {}\n D | {} | {}\n"
PENALTIES = AB + "constant-sum 100%\n" + TABLE.format("60%", "90%", "90%", "70%, 30%")


def leaves(text):
    nodes = build(text).shape.nodes
    return "; ".join(", ".join(map(spell_formula, node.payoffs)) for node in nodes if isinstance(node, Leaf))


@pytest.mark.parametrize("name", ["1", "Hunter 1", "St. Louis", "O'Neil", "Coca-Cola", "Bank of England", "Table 2"])
def test_a_player_is_any_label(name):
    game = build(
        f"players {name}, Z\ndeck 1 of 1..2\ndeal c to {name}\n{name} picks x from 0, 1, seen by Z\n"
        f"{name} moves secretly:\n a: pass\n b: pass\nZ moves, seen by {name}:\n go:\n"
        f"  table {name}, Z:\n   | L\n   U | 1, 2"
    )
    assert game.players == (name, "Z")


@pytest.mark.parametrize(
    "label", ["free-ride", "stay out", "Plan 2", "opt in", "go to war", "private school", "don't go"]
)
def test_an_option_is_any_label(label):
    text = f"{AB}A picks x from {label}, other\npayoff x == {label}, 3 if x != {label} else 2"
    assert build(text).shape.branches(0) == (label, "other")
    assert leaves(text) == "1, 2; 0, 3"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (PICK + "payoff 58.3%, 10% * x", "583/1000, 1/10; 583/1000, 1/5"),
        (PICK + "payoff 3(x > 1), (x = 1) + (x in {1, 2})", "0, 2; 3, 1"),
        (PICK + "let won = x > 1\nif not won: payoff 0, won\npayoff 5, won", "0, 0; 5, 1"),
        (PICK + "payoff 0 if x == 1 else 1/(x - 1), 7 if x > 2 else 8 if x > 1 else 9", "0, 9; 1, 8"),
        (PICK + "let f(y) = y > 1\nlet won = f(x)\nif won: gain 1, 1", "0, 0; 1, 1"),
        (AB + "A picks x from Route 1, Route 2\npayoff x in {Route 1}, 0", "1, 0; 0, 0"),
        (PICK + "payoff (3, 1) if x == 1 else (0, 2)", "3, 1; 0, 2"),
        (PICK + "let size = big if x > 1 else small\npayoff size == big, 0", "0, 0; 1, 0"),
        (PICK + "let f(x) = x + 1\npayoff f(x)^2, 1/f(2x)", "4, 1/3; 9, 1/5"),
        (PICK + "let g(y) = x*y\nlet f(x, y) = g(x) - y\npayoff f(10, 1), 0", "9, 0; 19, 0"),
        (AB + "let f(k) = k*x\nA picks x from 1, 2\nB picks y from f(3), 0\npayoff y, 0", "3, 0; 0, 0; 6, 0; 0, 0"),
        (PICK + "let f = 2\npayoff f(x + 1), 0", "4, 0; 6, 0"),
        (PICK + "if x == 2: gain 3, 1", "0, 0; 3, 1"),
        (AB + "gain 10, 20\n" + TABLE.format("1, 2", "0, 0", "0, 0", "3, 4"), "11, 22; 10, 20; 10, 20; 13, 24"),
        (AB + "constant-sum 10\nA picks x from 1, 2\ngain x\ngain 1", "2, 8; 3, 7"),
        (AB + "constant-sum 10\nA picks x from 1, 2\ngain x, 0\npayoff 5 - x, 5", "5, 5; 5, 5"),
        (PENALTIES, "3/5, 2/5; 9/10, 1/10; 9/10, 1/10; 7/10, 3/10"),
        (AB + "param Gain, report\nA moves:\n L: Gain, report\n R: report, 0", "Gain, report; report, 0"),
    ],
)
def test_the_payoffs(text, expected):
    assert leaves(text) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PICK + "let f(y) = f(y - 1)\npayoff f(x), 0", "cannot call itself"),
        (PICK + "let f(y) = y\npayoff f(x, x), 0", "takes one argument"),
        (PICK + "let f(y) = y\npayoff f, 0", "is a function"),
        (PICK + "let x(y) = y\npayoff 0, 0", "already has a meaning"),
        (PICK + "let f(y) = y\nlet f(y) = 2y\npayoff 0, 0", "already defined"),
        (PICK + "payoff 10 % x, 0", "never a remainder"),
        (PICK + "payoff 1/2%, 0", "more than one way"),
        (PICK + "payoff x = 3, 0", "could set a value"),
        (PICK + "payoff 2 if x > 1, 0", "no `else`"),
        (PICK + "let c = cots if x > 1 else 0\npayoff c, 0", "never declared"),
        (PICK + "payoff x in {1-3}, 0", "looks like a range"),
        (PICK + "B picks y from x 2, other\npayoff 0, 0", "could be a label"),
        (AB + "A picks x from low to high\npayoff 0, 0", "range"),
        (AB + "A picks x from H T\npayoff 0, 0", "only option"),
        (AB + "A picks x from H, T in secret\npayoff 0, 0", "who sees"),
        (AB + "A picks x from 0%-10%\npayoff 0, 0", "looks like a range"),
        (AB + "A picks x from 10%..50%\npayoff 0, 0", "misses its end"),
        (AB + "nature picks x from 30%, 70%, publicly\npayoff 0, 0", "may hold a probability"),
        (AB + "nature picks x from high 0.9, low 0.1, publicly\npayoff 0, 0", "may hold a probability"),
        (AB + "constant-sum 100\npayoff 60-40", "looks like two"),
        (AB + "constant-sum 1\npayoff 1, -1", "do not add up to `1`"),
        (AB + "zero-sum\ngain 3, 1\npayoff 2", "do not add up to zero"),
        (AB + "zero-sum\nconstant-sum 1\npayoff 2", "already said"),
        (AB + "gain 1\n", "1 payoff here"),
        ("players Ann Bob\nAnn picks x from 0, 1\npayoff 0", "put commas"),
    ],
)
def test_a_mistake_is_named(text, words):
    assert words in only_mistake(text)


def test_a_long_chain_of_functions_meets_a_limit():
    chain = "".join(f"let f{n + 1}(x) = f{n}(x)\n" for n in range(500))
    assert "limit" in only_mistake(f"{AB}let f0(x) = x\n{chain}payoff f500(1), 0")


def test_a_constant_sum_game_has_its_value_and_is_not_called_zero_sum():
    game = symgame.parse(PENALTIES)
    assert game.minimax().value == sympy.Rational(39, 50)
    assert game.solve()[0].payoffs["B"] == sympy.Rational(11, 50)
    notes = str(game.notes())
    assert "add up to 1" in notes and "loses" not in notes


def test_a_report_is_averaged_over_the_plays():
    game = symgame.parse(
        AB
        + "param p in (0, 1)\nnature moves publicly:\n wet with p: report rain = 4\n dry with 1 - p: pass\n"
        + TABLE.format("1, 1", "1, 0", "0, 1", "0, 0")
    )
    result = game.solve()
    assert [family.reports for family in result] == [{"rain": 4 * game.parameters[0]}]
    assert result.json()["equilibria"][0]["reports"] == {"rain": "4*p"}
    assert "rain" in str(result) and "rain" in result.latex()


def test_a_family_is_split_where_only_a_report_changes():
    game = symgame.parse(AB + "param p > 0\nA picks x from 0, 1\nreport least = min(p, 1)\npayoff x, 0")
    for value in (sympy.Rational(1, 2), 1, 3):
        point = {game.parameters[0]: value}
        found = {family.reports["least"].subs(point) for family in game.solve() if family.when.subs(point)}
        assert found == {min(value, 1)}


def test_typed_text_is_a_condition_only_as_a_whole():
    assert has_condition("(p > 1) or p < 0") and not has_condition("2 if p > 1 else 0")
