import pickle

import pytest

from symgame.diagnostics import GameError
from symgame.elaborate import Source

HEAD = "players Boss, n of Shop\ninteger param n >= 2\n"
PICK = HEAD + "each Shop picks q from [0, 1]\n"


def leaves(text):
    return [node.payoffs for node in Source.read(text).build().shape.nodes if not node.children]


def test_a_group_with_a_number_is_that_many_players():
    short = """players 2 of B
nature picks v for each B from 1, 2
each B picks b from 0..2
let wins = (b == max(b))/count(b == max(b))
let gets(x) = wins (v - x)
payoff gets(max(others(b))) + count(others(b) > b)"""
    long = """players B 1, B 2
nature picks v from 1, 2, seen by B 1
nature picks w from 1, 2, seen by B 2
simultaneously:
    B 1 picks b from 0..2
    B 2 picks c from 0..2
let wins = (b > c) + (b == c)/2
payoff wins (v - c) + (c > b), (1 - wins)(w - b) + (b > c)"""
    assert leaves(short) == leaves(long)
    assert Source.read(short).build().knowledge == ("sees v_1", "sees v_2")


def test_a_size_can_be_set_and_unset():
    source = Source.read(PICK + "payoff sum(q), q").set("n=2")
    assert pickle.loads(pickle.dumps(source)).players == ("Boss", "Shop 1", "Shop 2")
    assert [choice.name for choice in source.build().choices] == ["q_1", "q_2"]
    assert source.unset("n").players == source.unset("n").build().players == ("Boss", "Shop")


def test_other_names_keep_their_meaning():
    text = (
        'players Bank of England, "3 of Us"\nlet sum = 2\nBank of England picks count from 1, 2\npayoff sum(count), 0'
    )
    assert Source.read(text).players == ("Bank of England", "3 of Us")
    assert leaves(text) == [(2, 0), (4, 0)]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (PICK + "if q > 0: payoff 1, 1\npayoff 0, 0", 4, "alike for all members"),
        (PICK + "let y = 2q\nif y > 0: payoff 1, 1\npayoff 0, 0", 5, "alike for all members"),
        (PICK + "payoff q, q", 4, "another player's payoff"),
        (PICK + "payoff max(others(q)), q", 4, "another player's payoff"),
        (PICK + "report r = q\npayoff 0, q", 4, "each Shop's own"),
        (PICK + "payoff q", 4, "2 places"),
        (PICK + "payoff sum(n), q", 4, "nothing in this differs"),
        (PICK + "payoff 0, others(q)", 4, "`others` takes one formula"),
        (PICK + "payoff 0, sum(q, q)", 4, "takes one formula"),
        (HEAD + "Shop picks q from 1, 2\npayoff 0, q", 3, "is a group"),
        (HEAD + "each Shap picks q from 1, 2\npayoff 0, q", 3, "is not a group"),
        (HEAD + "each Shop picks q from 1, 2\nBoss picks w from 1, 2\npayoff w, q", 3, "a move follows"),
        (HEAD + "for t in 1..2:\n    each Shop picks q from [0, 1]\npayoff 0, q", 4, "inside a loop"),
        ("players n of Shop\neach Shop picks q from 1, 2\npayoff q", 1, "not known to be one"),
        ("players n of Shop\nparam n > 0\neach Shop picks q from 1, 2\npayoff q", 1, "not known to be one"),
        ("players n of Shop\ninteger param n\neach Shop picks q from [0, 1]\npayoff q", 1, "at least 1"),
        ("players 0 of Shop\neach Shop picks q from 1, 2\npayoff q", 1, "at least one member"),
        ("players 30 of Shop\neach Shop picks q from 1, 2\npayoff q", 1, "passes the limit"),
        ("players 2 of Shop, Shop 1\neach Shop picks q from 1, 2\npayoff q, 0", 1, "two players are called"),
        ("players Ann\nnature picks v for each Ann from 1, 2\npayoff v", 2, "has no group"),
    ],
)
def test_a_mistake_has_its_place_and_cause(text, line, cause):
    with pytest.raises(GameError) as raised:
        Source.read(text).build()
    assert any(cause in each.message and each.place.line == line for each in raised.value.diagnostics), raised.value
