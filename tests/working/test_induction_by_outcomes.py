"""Backward induction by outcomes finds what the solver finds, and tells a vote as a vote."""

import itertools
import random
from contextlib import suppress

import pytest

from symgame.algebra import Formula, is_empty
from symgame.cli import main
from symgame.model.finite.tree import Chance, Leaf
from symgame.solve.answers import Concept, Question, Selection
from symgame.solve.finite.courses.listing import courses_of_play
from symgame.solve.work import Work
from symgame.working.finite.records.positions import Courses, Vote
from symgame.working.finite.routes.outcomes import by_outcomes
from symgame.working.finite.search.search_state import TooLong
from symgame.working.finite.short_routes import short_route
from symgame.working.steps import every
from tests.solve.oracle import build

PURE = Question(Concept.SPE, Selection.PURE)
PIRATES = """players Anne, Bart, Cal
Anne picks b from 0..3
Anne picks c from 0..3 - b
Anne picks u from yes, no
Bart picks v from yes, no
Cal picks w from yes, no
if (u == yes) + (v == yes) + (w == yes) >= 2: payoff 3 - b - c, b, c
Bart picks k from 0..3
Bart picks y from yes, no
Cal picks z from yes, no
if y == yes or z == yes: payoff -1, 3 - k, k
payoff -1, -1, 3
"""
MATCHES = """players Ann, Bob
Ann picks a from 1..2
Bob picks b from 1..2
Ann picks c from 1..2
if a + b + c >= 6: payoff 1, -1
Bob picks d from 1..2
if a + b + c + d >= 6: payoff -1, 1
Ann picks e from 1..2
if a + b + c + d + e >= 6: payoff 1, -1
payoff -1, 1
"""


def random_play(chance, depth, names):
    """Lines of votes and single moves, with many ties."""
    if not depth:
        return ["payoff " + ", ".join(chance.choice("012012012012t") for _ in "ABC")]
    name = f"m{next(names)}"
    if chance.random() < 0.15:
        lines, tests = [f"nature picks {name} from 1..2, publicly"], [f"if {name} == 1:", "else:"]
    elif chance.random() < 0.5:
        voters = chance.sample("ABC", chance.choice([2, 3]))
        lines = [f"{voter} picks {name}{voter} from yes, no" for voter in voters]
        count = " + ".join(f"({name}{voter} == yes)" for voter in voters)
        tests = [f"if {count} >= {chance.randint(1, len(voters))}:", "else:"]
    else:
        size = chance.choice([2, 5])
        lines = [f"{chance.choice('ABC')} picks {name} from 1..{size}"]
        tests = [f"if {name} == 1:", *(f"elif {name} == {i}:" for i in range(2, size)), "else:"]
    for test in tests:
        lines += [test, *("    " + line for line in random_play(chance, chance.randrange(depth), names))]
    return lines


def results_at(point, courses):
    holding = (course for course in courses if not is_empty(course.when.substitute(point)))
    return {tuple(payoff.substitute(point) for payoff in course.payoffs) for course in holding}


def test_the_results_are_those_of_the_solver():
    chance, told, votes = random.Random(0), 0, 0
    for number in range(60):
        opening = ["players A, B, C", "param t in [0, 3]", *(["costs"] if number % 4 == 0 else [])]
        game = build("\n".join([*opening, *random_play(chance, 3, itertools.count())]))
        if any(every(Courses, steps := short_route(game, PURE))):
            paths = courses_of_play(game, PURE, Work()).paths.families
            for value in range(7):
                point = {game.parameters[0]: Formula(value) / 2}
                assert results_at(point, steps[-1].courses) == results_at(point, paths)
            told, votes = told + 1, votes + any(isinstance(step, Vote) for step in steps)
    assert told > 30 and votes > 10


@pytest.mark.parametrize(
    ("game", "phrases"),
    [
        (
            PIRATES,
            [
                "Anne prefers yes; Bart prefers no; Cal is indifferent. As yes needs two votes, either side can win.",
                "and at most 1 from any other choice, whatever follows. So Anne can be sure of 2",
                "So the payoffs are (3, 0, 0), (2, 0, 1) or (2, 1, 0).",
                "equilibrium in pure strategies has one of these results",
            ],
        ),
        (
            "players L, A, B\nL picks a from 0..3\nL picks b from 0..3\nA picks u from yes, no\n"
            "B picks v from yes, no\nif u == yes and v == yes: payoff 8 - a - b, a - 1, b - 2\npayoff 0, 0, 0",
            ["yes needs two votes to win.", "(a = 1, b = 2) (5, 0, 0) (0, 0, 0) – A, B yes or no"],
        ),
        (MATCHES, ["Every subgame-perfect equilibrium", "Ann gets −1 from a = 1 or a = 2"]),
    ],
)
def test_the_notes_work_back_through_a_game_full_of_ties(game, phrases, tmp_path, capsys):
    (path := tmp_path / "ties.game").write_text(game)
    assert main(["notes", str(path), "--only", "working,equilibria"]) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert [phrase for phrase in phrases if phrase not in text] == []
    assert "In summary only" not in text and ("vote" in text) == (game is not MATCHES)


def tie_broken(game, point, label, at=0):
    """The payoffs of the pure equilibria that keep to the rule, by every way to solve the later subgames."""
    node = game.shape.nodes[at]
    if isinstance(node, Leaf):
        return {tuple(payoff.substitute(point) for payoff in node.payoffs)}
    found = set()
    for later in itertools.product(*(tie_broken(game, point, label, child) for child in node.children)):
        if isinstance(node, Chance):
            found.add(tuple(sum(p * x for p, x in zip(node.odds, own)) for own in zip(*later)))
            continue
        paid = [(result[node.at.player] * game.better).number for result in later]
        best = {action: result for action, result, x in zip(node.at.actions, later, paid) if x == max(paid)}
        found.update([best[label]] if label in best else best.values())
    return found


def test_a_rule_for_ties_leaves_the_results_that_keep_to_it():
    chance, told = random.Random(1), 0
    for number in range(24):
        opening = ["players A, B, C", "param t in [0, 3]", *(["costs"] if number % 4 == 0 else [])]
        game = build("\n".join([*opening, *random_play(chance, 3, itertools.count())]))
        with suppress(TooLong):
            courses = by_outcomes(game, (label := chance.choice(["yes", "no", "1", "2"]),))[-1].courses
            for point in ({game.parameters[0]: Formula(value) / 2} for value in range(7)):
                assert results_at(point, courses) == tie_broken(game, point, label)
            told += 1
    assert told > 12


@pytest.mark.parametrize(
    ("words", "code", "phrase"),
    [
        ("notes --ties no", 0, "Cal is indifferent, and so votes no. As no needs two votes, it wins."),
        ("notes --ties no --questions", 0, "Assume throughout that an indifferent player chooses no."),
        ("solve --ties no", 0, "outcome if an indifferent player chooses no In every such"),
        ("solve --ties no", 0, "So Anne gets 2, Bart gets 0 and Cal gets 1."),
        ("solve --ties yes --json", 0, '"Anne": "3"'),
        ("solve --ties nay", 2, "no player has a move “nay”"),
        ("solve --ties no --concept nash", 2, "--ties is for subgame-perfect equilibria"),
    ],
)
def test_the_author_says_how_ties_are_broken(words, code, phrase, tmp_path, capsys):
    (path := tmp_path / "ties.game").write_text(PIRATES)
    verb, *options = words.split()
    assert main([verb, str(path), *options]) == code
    assert phrase in " ".join("".join(capsys.readouterr()).split())


def test_a_public_draw_is_no_type(tmp_path, capsys):
    (path := tmp_path / "luck.game").write_text(
        "players Ann, Bob\nAnn picks a from quit, pull\nif a == quit: payoff 0, 1\n"
        "nature picks s from shot, click, publicly\nif s == shot: payoff -1, 1\n"
        "Bob picks b from quit, pull\nif b == quit: payoff 2, 0\npayoff 0, -1"
    )
    assert main(["notes", str(path)]) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert "Bob prefers quit to pull" in text and "type" not in text
