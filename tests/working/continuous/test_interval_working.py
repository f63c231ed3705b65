import json
from dataclasses import replace

import pytest

import symgame
from symgame.algebra import Formula, Region, Signs, Undecided, parameter, unknown, where
from symgame.calculus.functions import log, root
from symgame.elaborate import Source
from symgame.solve.answers import Concept, Question
from symgame.solve.continuous.equilibria import solve
from symgame.solve.work import Work
from symgame.working.claims import FalseClaim, Relation
from symgame.working.continuous.claims import Equations, Inequality
from symgame.working.continuous.equations import equation, solved_for
from symgame.working.continuous.equilibria import explain_equilibria

X = unknown("x", 0)
x, a = Formula(X), Formula(parameter("a", 0))
POSITIVE = where(x, Signs.GT) & where(a, Signs.GT)
PAIR = "players A, B\n{}\nsimultaneously:\n    A picks x from [0, inf)\n    B picks y from [0, inf)\npayoff {}\n"


def words(result):
    return " ".join(str(result).split())


def notes(name, **options):
    return words(symgame.load(name).notes(**options))


def test_a_false_claim_cannot_be_made():
    Inequality(POSITIVE, Relation(log(x), Signs.LE, x - 1))
    with pytest.raises(Undecided):
        Inequality(POSITIVE, Relation(log(x), Signs.LE, x - 2))
    Equations(POSITIVE, (equation(x**2, a), equation(x, root(a, 2))))
    with pytest.raises(Undecided):  # the negative root would be lost
        Equations(where(a, Signs.GT), (equation(x**2, a), equation(x, root(a, 2))))


def test_a_division_by_what_may_be_zero_is_stated():
    solving = solved_for(equation(a * x, a), X, Region.EVERYWHERE)
    assert solving.nonzero == (a,)
    assert solving.equations.lines[-1] == equation(x, Formula(1))


def test_the_working_is_held_against_the_solver():
    text = PAIR.format("param a > 0", "(a - x - y) x, (a - x - y) y")
    answer = solve(Source.read(text).build(), Question(Concept.SPE), Work())
    assert explain_equilibria(answer, Work())
    with pytest.raises(FalseClaim):
        explain_equilibria(replace(answer, whole=replace(answer.whole, families=[])), Work())


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        (
            "cournot",
            ["The second derivative is −2b < 0", "In the same way, B", "3b·q1 = a − 2c1 + c2", "The corner q2 = 0"],
        ),
        ("stackelberg", ["(a − q1 − (a − c2 − q1)/2 − c1)q1", "q2 = max(0, (a − c2 − q1)/2)"]),
        (
            "bertrand",
            ["If p1 = a, A gains by setting p1 = (a + c)/2", "p2 just below p1", "That leaves p1 = c and p2 = c"],
        ),
        ("bertrand_unequal", ["there is no equilibrium in this case"]),
        ("limit_output", ["Entrant is indifferent at x = a − 2√F", "do better with a slightly higher x"]),
        ("commons", ["1/x − 1/(K − x − y) = 0", "x = (K − y)/2 if y < K", "3x = K"]),
        ("contest", ["(x + y)² = vy", "If y = 0, A has no best choice: with x just above 0"]),
        ("private_cost", ["maximise the expected payoff", "In the same way, the best reply of B with k = l"]),
        ("tariffs", ["The derivative for e2 is (a − c − 2t1)/2 ≤ 0", "North gets 251(a − c)²/648, which is worse"]),
        ("two_offers", ["At y = 0, Ann is indifferent", "At x = 1 − d, Bob is indifferent"]),
    ],
)
def test_the_notes_give_the_argument(name, phrases):
    text = notes(name)
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_a_corner_with_an_infinite_slope_is_not_called_best():
    game = symgame.parse(PAIR.format("param c > 0", "sqrt(x + y) - c*x, sqrt(x + y) - c*y"))
    assert "If y > 1/(4c²), the corner x = 0 is best instead" in words(game.notes())


def test_a_later_continuum_leaves_only_the_result():
    text = """players A, B
A picks i from [0, 1]
simultaneously:
    A picks x from [0, 1 + i]
    B picks y from [0, 1 + i]
if x + y <= 1 + i: payoff x - i^2, y
else: payoff -i^2, 0
"""
    assert "too long to print" in words(symgame.parse(text).notes())


def test_nash_equilibria_in_stages_do_not_get_backward_induction():
    assert "backward" not in notes("two_offers", concept="nash")


def test_an_exercise_asks_before_it_answers():
    questions, solutions = notes("stackelberg", exercise=True).split("Solutions")
    assert "Find Follower's best choice of q2, for any given q1" in questions
    assert "(a − c2 − q1)/2" in solutions
    assert "(a − c2 − q1)/2" not in questions


def test_steps_are_plain_data():
    steps = json.loads(json.dumps(symgame.load("limit_output").notes().json()))["steps"]
    [entry] = [step for step in steps[1]["steps"] if step["step"] == "rule"]
    assert [list(family["actions"]) for family in entry["families"]] == [["move"], ["move"]]


def test_a_rival_who_picks_a_label_is_named_by_it():
    text = """players A, B
simultaneously:
    A picks s from hi, lo
    B picks y from [0, 1]
if s == hi: payoff y, y - y^2
else: payoff 1/4, -y
"""
    assert "y = 1/2 (if s = hi) y = 0 (if s = lo)" in words(symgame.parse(text).notes())


LEADER = "players A, B\n{}\nA picks x from [0, inf)\nB picks y from [0, inf)\npayoff {}\n"
CONTRACT = """players P, A
param u in (0, {})
P picks w from (-inf, inf)
P picks b from [0, 2]
A moves:
    reject: 0, u
    accept:
        A picks e from [0, inf)
        payoff e - w - b e, w + b e - e^2/2
"""
ULTIMATUM = "players A, B\nA picks x from [0, 1]\nB moves:\n    yes: 1 - x, x\n    no: 0, 0\n"
BERTRAND = "players A, B\nsimultaneously:\n    A picks p from [0, 9]\n    B picks q from [0, 9]\n"
BERTRAND += "if p < q: payoff p - 2, 0\nelif q < p: payoff 0, q - 2\nelse: payoff (p - 2)/2, (q - 2)/2\n"


@pytest.mark.parametrize(
    ("text", "said", "unsaid"),
    [
        (
            LEADER.format("", "(12 - x - y) x, (12 - x - y) y"),
            [
                "to maximise (12 − x − y)y",
                "A gets x(12 − x) ≤ 0, which is worse",
                "to choose y = 12",
                "unique",
            ],
            ["candidates", "one of these"],
        ),
        (  # the case in which B stays out may hold the best choice, so it is not dismissed
            LEADER.format("param c in (0, 12)", "(12 - x - y) x, (12 - x - y - c) y"),
            ["There are two cases"],
            ["which is worse"],
        ),
        (
            LEADER.format("costs", "(y - x)^2, y^2 + (y - x - 1)^2"),
            ["to minimise y² + (y − x − 1)²", "The second derivative is 4 > 0", "B has a cost of 2"],
            ["maximise", "threat"],
        ),
        (LEADER.format("", "x - x^2 + y, 2sqrt(y) - y"), ["1/√y − 1 = 0 ⇔ √y = 1 ⇔ y = 1"], []),
        (CONTRACT.format("1/2"), ["to choose accept: w = u − b²/2", "P gets 0, which is worse"], ["omit"]),
        (CONTRACT.format("1"), ["We omit the working"], ["which is worse"]),
        (ULTIMATUM, ["unique subgame-perfect equilibrium", "B chooses yes in every case"], []),
        (BERTRAND, ["If p > 2, A gains by setting p just below q, which pays nearly p − 2"], ["best reply"]),
        (
            PAIR.format("", "(12 - x - y) x, (12 - x - y) y"),
            ["No equilibrium has x = 0: the best reply to it is y = 6, and the best reply to that is x = 3."],
            [],
        ),
        (
            "players n of F\ninteger param n >= 2\neach F picks q from [0, inf)\npayoff (12 - sum(q)) q\n",
            ["(12 − Q)q_i", "12 − 2q_i − (n − 1)q = 0", "unique Nash equilibrium"],
            ["others", "--set"],
        ),
    ],
)
def test_the_argument_is_the_direct_one_where_that_is_proved(text, said, unsaid):
    printed = words(symgame.parse(text).notes(skip="welfare")).replace("ᵢ", "_i")
    assert [phrase for phrase in said if phrase not in printed] == []
    assert [phrase for phrase in unsaid if phrase in printed] == []
