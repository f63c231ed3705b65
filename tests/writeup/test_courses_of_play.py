"""The answer by courses of play, where whole strategies would be too many."""

import pytest
import sympy

import symgame

HAGGLING = """
players P, R
let d = 9/10
P picks x from 0..{0}
R moves:
    accept: {0} - x, x
    reject: pass
R picks y from 0..{0}
P moves:
    accept: d*y, d({0} - y)
    reject: 0, 0
"""
CENTIPEDE = """
players A, B
for t in 0..9:
    A moves:
        take: 2t + 2, 2t
        wait: pass
    B moves:
        take: 2t + 1, 2t + 3
        wait: pass
payoff 22, 20
"""
MEETINGS = """
players A, B
nature picks n from 1..5 publicly
simultaneously:
    A picks x from 0..1
    B picks y from 0..1
payoff n*(x == y), (x == y)
"""
# Whatever A picks, B is indifferent, and can leave A with nothing.
TIES = """
players A, B
A picks x from 1..6
report chosen = x
B moves:
    give: x, x
    keep: 0, x
"""


def words(result):
    return " ".join(str(result).split())


def test_haggling_is_short_and_complete():
    answer = symgame.parse(HAGGLING.format(4)).solve()
    assert answer.complete
    assert len(str(answer).splitlines()) <= 70
    assert "provided that play after x = 0 to 2 deters P" in words(answer)
    assert len(answer.outcomes) == 3
    assert [(s.name, len(s.equal)) for s in answer.subgames if s.equal] == [("after x = 0, reject", 4)]


def test_haggling_in_cents():
    answer = symgame.parse(HAGGLING.format(100)).solve(pure=True, outcomes=True)
    assert [course.payoffs for course in answer.outcomes] == [{"P": 10, "R": 90}, {"P": 9, "R": 91}]
    assert "equilibria" not in answer.json()


def test_every_nash_equilibrium_of_the_centipede_ends_at_once():
    answer = symgame.parse(CENTIPEDE).solve(concept="nash", outcomes=True)
    assert [course.payoffs for course in answer.outcomes] == [{"A": 2, "B": 0}]
    assert "minmax" in words(answer.steps)


def test_whole_strategies_are_still_there_for_programs():
    game = symgame.parse(TIES)
    answer = game.solve(pure=True)
    assert len(answer.outcomes) == 12
    assert len(answer) == len(answer.json()["equilibria"]) == len(game.solve(pure=True, strategies=True)) == 69
    assert "course of play" not in words(game.solve(pure=True, strategies=True))
    assert [course.reports["chosen"] for course in answer.outcomes] == sorted([*range(1, 7)] * 2)


def test_whole_strategies_past_the_budget_are_refused():
    answer = symgame.parse(TIES.replace("1..6", "1..30")).solve(pure=True, budget=500)
    assert answer.complete
    with pytest.raises(symgame.GameError, match="too many"):
        list(answer)


def test_json_says_what_must_hold_off_the_path():
    start = symgame.parse(TIES).solve(pure=True).json()["subgames"][0]
    (line,) = (line for line in start["equilibria"] if line["payoffs"] == {"A": "4", "B": "4"})
    assert line["deterred"] == {"after x = 5": "A", "after x = 6": "A"}


def test_a_parameter_in_the_ultimatum_game():
    text = "players P, R\nparam c in [0, 4]\nP picks x from 0..6\nR moves:\n    accept: 6 - x, x\n    reject: 0, c\n"
    courses = symgame.parse(text).solve(pure=True, outcomes=True).outcomes
    (c,) = symgame.parse(text).parameters
    assert [one.payoffs["R"] for one in courses if one.when.subs(c, sympy.Rational(5, 2))] == [3]
    assert [one.payoffs["R"] for one in courses if one.when.subs(c, 2)] == [2, 3]
    generic = symgame.parse(text).solve(generic=True, outcomes=True).outcomes
    assert [one.payoffs["R"] for one in generic] == [1, 2, 3, 4]


def test_notes_have_the_method_the_subgames_and_the_courses():
    notes = words(symgame.parse(MEETINGS).notes())
    assert notes.index("The method") < notes.index("Play in each subgame") < notes.index("by the course of play")


def test_a_small_budget_gives_an_incomplete_answer():
    with pytest.warns(UserWarning, match="incomplete"):
        answer = symgame.parse(HAGGLING.format(4)).solve(budget=3)
    assert not answer.complete
    assert "budget of 3 steps" in answer.missing


def test_an_incomplete_answer_keeps_the_courses_that_were_proved():
    text = "players A, B\nnature picks n from 1..12 publicly\nB moves:\n    give: 1, 0\n    keep: 0, 0\n"
    with pytest.warns(UserWarning, match="incomplete"):
        answer = symgame.parse(text).solve(pure=True, outcomes=True, budget=30)
    assert answer.outcomes[0].payoffs == {"A": 1, "B": 0}
