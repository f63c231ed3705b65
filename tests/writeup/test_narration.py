"""The words for steps, and that the algebra which they print is the algebra which was proved."""

import importlib
import json
import pkgutil
from dataclasses import replace

import pytest

import symgame.writeup
from symgame.algebra.writing.symbolic import from_sympy, to_sympy
from symgame.render.document import Document
from symgame.render.terminal import Screen, as_text
from symgame.solve.work import Work
from symgame.working.claims import Expectation
from symgame.working.finite import explain_equilibria
from symgame.working.finite.routes.indifference import indifference
from symgame.working.finite.table_methods.dominance import dominance
from symgame.working.finite.table_methods.minimax import minimax
from symgame.working.steps import Illustration, Step, every
from symgame.writeup.finite.dominance import dominance_document, dominance_json
from symgame.writeup.finite.indifference import indifference_json
from symgame.writeup.finite.minimax import minimax_document, minimax_json
from symgame.writeup.finite.notes import notes_document
from symgame.writeup.narration import narrate, steps_json
from symgame.writeup.narration.voice import Voice, joint_words, tell
from symgame.writeup.shorthand import Shorthand
from tests.solve.oracle import build, example, solved


def words(document):
    return " ".join(as_text(document, Screen(200)).split())


def told(name, *question, **options):
    answer = solved(example(name), *question, **options)
    return words(Document(tuple(narrate(explain_equilibria(answer, Work()), answer.game))))


def test_every_kind_of_step_has_words():
    shaped_by_the_outline = {"Begin", "Split", Illustration.__name__}
    abstract = {"Conclusion"}
    told_by_their_own_section = {"ValueEquations", "Deterrence", "Bargain", "OfferRound", "Alternation", "Recognition"}
    for module in pkgutil.walk_packages(symgame.writeup.__path__, "symgame.writeup."):
        importlib.import_module(module.name)
    silent = {kind.__name__ for kind in Step.__subclasses__() if kind not in {*tell.registry, *joint_words.registry}}
    assert silent - told_by_their_own_section - abstract == shaped_by_the_outline


def test_a_threshold_is_derived_before_its_cases():
    assert "At y = 1, Earp prefers Draw to Wait when 5 − 3p > 6 − 5p, that is, when p > 1/2" in told("gunfight")


def test_a_root():
    assert "It is zero when: x² = c ⇔ x = √c" in told("volunteers", symmetric=True)


def test_a_summary_is_called_one():
    answer = solved(example("kuhn_poker"))
    answer = replace(answer, game=replace(answer.game, zero_sum=False))  # no short argument is then open to it
    assert "In summary only." in words(Document(tuple(narrate(explain_equilibria(answer, Work()), answer.game))))


def test_play_that_another_case_settled_is_not_said_to_be_as_above():
    last_case = told("mini_le_her_3").split("If j > k")[1]
    assert "Ann plays E when holding Q; Beth plays E when holding Q after D" in last_case


@pytest.mark.parametrize("name", ["gunfight", "hawk_dove", "mini_le_her_2", "irrational", "rock_paper_scissors"])
def test_a_payoff_written_out_has_its_value(name):
    answer = solved(example(name))
    voice = Voice(answer.game, Shorthand(answer.game.domain))
    expectations = set(every(Expectation, explain_equilibria(answer, Work())))
    assert expectations
    for expectation in expectations:
        letters = {v for term in expectation.terms for f in (*term.chances, term.payoff) for v in f.variables}
        assert from_sympy(to_sympy(voice.written_out(expectation)), letters) == expectation.value


def test_steps_as_json():
    answer = solved(example("scorned"))
    found = json.loads(json.dumps(steps_json(explain_equilibria(answer, Work()), answer.game)))
    assert found[0] == {"step": "begin", "topic": "best_replies"}
    assert '"lines": ["3 - 2*y == 2*y", "4*y == 3", "y == 3/4"]' in json.dumps(found)


def test_dominance():
    answer = dominance(build(example("best_response")), Work())
    assert "Top is strictly dominated by a mix of Low and Bottom" in words(dominance_document(answer))
    (case,) = dominance_json(answer)["cases"]
    assert case["survivors"] == {"Row": ["Low"], "Column": ["Middle"]}
    assert case["steps"][0]["by"] == [{"when": "True", "mix": {"Low": "1/2", "Bottom": "1/2"}}]


def test_security_levels_are_worked_in_the_players_own_payoffs():
    answer = minimax(build(example("scorned")), Work())
    assert "payoffs of Alice against each choice of Bob are: A: 1·x + 2(1 − x)" in words(minimax_document(answer))
    assert [case["value"] for cases in minimax_json(answer)["security"].values() for case in cases] == ["3/2", "3/2"]


def test_indifference_as_json():
    (family,) = indifference_json(indifference(build(example("scorned")), Work()))["equilibria"]
    assert family["equations"] == ["1*y + 3*(1 - y) == 2*y + 0*(1 - y)", "2*x + 0*(1 - x) == 1*x + 3*(1 - x)"]
    assert family["solution"] == {"x": "3/4", "y": "3/4"}
    assert family["unknowns"]["y"] == {"player": "Bob", "at": "", "action": "A"}


def test_a_game_that_is_not_zero_sum_has_security_levels_and_no_value():
    said = words(minimax_document(minimax(build(example("chicken")), Work())))
    assert "the security level is −1" in said
    assert "the value is" not in said


def test_notes_can_say_that_there_is_no_pure_equilibrium():
    answer = solved(example("scorned"), "spe", "pure")
    assert "There is none." in words(notes_document(answer, explain_equilibria(answer, Work())))


def test_a_power_is_said_to_be_a_probability():
    text = """players A, B, C
param F in (0, 1)
simultaneously:
    A picks x from In, Out
    B picks y from In, Out
    C picks z from In, Out
let prize = ((x == In) + (y == In) + (z == In) == 1) - F
payoff (x == In)*prize, (y == In)*prize, (z == In)*prize
"""
    answer = solved(text, symmetric=True)
    working = words(Document(tuple(narrate(explain_equilibria(answer, Work()), answer.game))))
    assert "1 − F if no other plays In, which has probability (1 − x)², and −F otherwise" in working
    assert "It is zero when: (1 − x)² = F ⇔ 1 − x = √F" in working


def test_a_symmetric_case_names_each_type_once():
    assert "Each player plays convict if suspicious and acquit if doubtful." in told("jury", symmetric=True)
