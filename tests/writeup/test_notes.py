"""The parts of the notes and of the exercise sheet. `latex/test_examples.py` compiles them."""

import pytest

from symgame.algebra import Formula
from symgame.render.document import Figure, Heading, Items, PageBreak
from symgame.render.latex import article
from symgame.render.pictures.drawing import Dot, Size
from symgame.render.pictures.plain_text import plain
from symgame.render.screen import Screen
from symgame.render.terminal import as_text
from symgame.solve.work import Work
from symgame.verbs.report import report_on
from symgame.verbs.table_of_verbs import Call
from symgame.working.finite import explain_equilibria
from symgame.working.finite.records.choices import Named
from symgame.working.finite.search.search_state import mover_at
from symgame.working.steps import every
from symgame.writeup.finite.notes import exercise_document, notes_document
from symgame.writeup.finite.plots.plot_answer import plot_document
from tests.solve.oracle import build, example, solved
from tests.solve.random_games import random_signalling, random_table, random_tree


def written(form, text, *question):
    answer = solved(text, *question)
    return form(answer, explain_equilibria(answer, Work()))


def test_the_parts_of_the_notes():
    blocks = written(notes_document, example("gunfight")).blocks
    assert [plain(block.text) for block in blocks if isinstance(block, Heading)] == [
        "The game",
        "The strategic form",
        "Dominance",
        "Best replies",
        "Where the best replies meet",
        "Bayes-Nash equilibria",
        "How the equilibria change with p",
    ]


def test_a_two_by_two_game_has_its_curves_and_no_map_of_one_line():
    assert sum(isinstance(block, Figure) for block in written(notes_document, example("hawk_dove")).blocks) == 1


@pytest.mark.parametrize("name", ["gunfight", "hawk_dove", "kuhn_poker", "football"])
def test_each_question_has_a_solution_on_a_later_page(name):
    blocks = written(exercise_document, example(name)).blocks
    sheet, solutions = blocks[: blocks.index(PageBreak())], blocks[blocks.index(PageBreak()) :]
    (questions,) = (block for block in sheet if isinstance(block, Items))
    numbers = [block.text[0] for block in solutions if isinstance(block, Heading) and block.level == 1][1:]
    assert numbers == [f"{mark} " for mark in questions.marks("")]
    assert "Equilibrium" not in repr(sheet)


@pytest.mark.parametrize("form", [notes_document, exercise_document])
@pytest.mark.parametrize(
    ("text", "concept", "selection"),
    [
        ("players A\npayoff 1", "spe", "all"),
        ("players A\nparam p\nA moves:\n    l: p\n    r: 1", "spe", "all"),
        (
            "players A, B\nparam p\ntable A, B:\n      | l | r\n    u | abs(p), 0 | 0, 1\n    d | 1, 1 | 1, 0",
            "spe",
            "all",
        ),
        (random_table(0, (2, 2, 2, 2)), "nash", "pure"),
        (random_tree(1, "NABA", "p"), "spe", "one"),
        (random_table(2, (3, 3)), "nash", "extreme"),
        (random_signalling(3, parameters="p"), "pbe", "all"),
    ],
)
def test_any_game_has_notes(form, text, concept, selection):
    assert "equilibri" in article(written(form, text, concept, selection))


def words(document):
    return " ".join(as_text(document, Screen(10_000)).split())


TRUST = """players Investor, Trustee
Investor moves:
    Keep: 1, 1
    Trust:
        Trustee moves:
            Share: 2, 2
            Steal: 0, 1
"""


@pytest.mark.parametrize(
    ("text", "question", "is_marked"),
    [
        (TRUST, ("spe",), False),
        (TRUST, ("pbe",), False),
        (TRUST, ("nash",), True),
        (example("hawk_dove"), ("spe", "pure"), False),
        (example("hawk_dove"), ("spe", "all", True), False),
        (example("hawk_dove"), ("spe",), True),
    ],
)
def test_best_replies_mark_only_the_equilibria_that_were_asked_for(text, question, is_marked):
    assert ("They meet" in words(written(notes_document, text, *question))) == is_marked
    (figure,) = (block for block in plot_document(solved(text, *question)).blocks if "They meet" in repr(block))
    shapes = [shape for drawing in figure.picture.drawings(Size(400, 400)) for shape in drawing.shapes]
    assert any(isinstance(shape, Dot) for shape in shapes) == is_marked


def test_a_dominance_sentence_names_the_removal_that_it_needs():
    text = """players A, B
nature picks kind from h, l, seen by B
simultaneously:
    A picks a from U, D
    B picks b from L, R
if kind == h and b == R and a == U: payoff 0, 0
elif kind == h and b == R: payoff 9, 0
elif a == U: payoff 1, 1
else: payoff 0, 1
"""
    said = words(written(notes_document, text))
    assert "Type h always prefers L to R (1 > 0)." in said
    assert "Given that type h plays L, A prefers U to D" in said


def test_a_dominance_sentence_compares_the_payoffs_expected_once_play_is_there():
    text = """players A, B
nature moves, seen by A:
    h:
        A moves, secretly:
            out: 1, 0
            enter:
                B moves at here:
                    l: 2, 4
                    r: 0, 2
    t:
        B moves at here:
            l: 0, 8
            r: 0, 6
"""
    said = words(written(notes_document, text))
    assert "B prefers l to r whatever A does (8 > 6 against out; 6 > 4 against enter)." in said


def test_a_dominance_sentence_sets_the_worst_against_the_best():
    text = """players Worker, Firm
nature picks t from able with 1/4, weak with 3/4, seen by Worker
Worker picks e from Study, Skip
Firm picks j from Manager, Clerk
let cost = (2 if t == able else 7) * (e == Study)
if j == Manager: payoff 10 - cost, (10 if t == able else 0)
else: payoff 4 - cost, 4
"""
    said = words(written(notes_document, text))
    assert "The weak type gets at least 4 from Skip and at most 3 from Study." in said
    assert "no proper subgame" in said and "--concept" not in said


def test_three_players_mixing_shows_that_all_mix_alike_and_ends_on_the_roots():
    text = """players Ann, Bob, Cy
param c in (0, 1/2)
simultaneously:
    Ann picks a from Pay, Refuse
    Bob picks b from Pay, Refuse
    Cy picks d from Pay, Refuse
let built = ((a == Pay) + (b == Pay) + (d == Pay) >= 2)
payoff built - c*(a == Pay), built - c*(b == Pay), built - c*(d == Pay)
"""
    said = words(written(notes_document, text))
    assert "Subtracting gives (x − y)(2z − 1) = 0. If the second factor were zero, neither" in said
    assert "each player plays Pay with probability x. Here x = (1 − √(1 − 2c))/2 or" in said


@pytest.mark.parametrize("name", ["gunfight", "beer_quiche", "four_players", "hawk_dove"])
def test_questions_on_pure_equilibria_ask_for_no_mixing(name):
    sheet = words(written(exercise_document, example(name), "spe", "pure")).split("Solutions")[0]
    assert "mix" not in sheet
    assert "pure" in sheet


@pytest.mark.parametrize(
    ("text", "concept"),
    [
        *((example(name), "spe") for name in ["gunfight", "four_players", "three_players", "symmetric_2x2"]),
        *((random_table(seed, (3, 3), size=1), "spe") for seed in range(3)),
        *((random_tree(seed, "ABAB", size=1), "spe") for seed in range(3)),
        (example("beer_quiche"), "pbe"),
    ],
)
def test_a_letter_stands_for_one_probability(text, concept):
    notes = report_on(None, build(text), Call("notes", concept=concept), Work())
    meanings = {}
    for play in (play for step in every(Named, notes.working) for play in step.plays):
        for label, odds in zip(play.labels, play.odds):
            if odds.variables and odds == Formula(odds.variables[0]):
                meanings.setdefault(str(odds), set()).add((play.mover.player, play.labels, label, play.mover.knowing))
    for family in notes.answer.families:
        for letter in family.free:
            for at in [at for at, mix in sorted(family.play.items()) if Formula(letter) in mix][:1]:
                mover, label = mover_at(notes.game, at), at.actions[family.play[at].index(Formula(letter))]
                meanings.setdefault(letter.name, set()).add((mover.player, at.actions, label, mover.knowing))
    assert meanings
    assert all(len(uses) == 1 for uses in meanings.values())


@pytest.mark.parametrize(("letters", "cost", "is_drawn"), [("b > 0", "1", True), ("b > 0, F > 0", "F", False)])
def test_a_sheet_asks_for_the_outcome_whether_or_not_its_key_has_a_diagram(letters, cost, is_drawn):
    text = f"""players Anna, Bess
param {letters}
Anna moves:
    Yield: 0, b
    Claim:
        Bess moves:
            Concede: 1, 0
            Challenge: -1, b - {cost}
"""
    sheet = as_text(written(exercise_document, text), Screen(200))
    assert ("at which each equilibrium exists" in sheet) == is_drawn
    assert "How does the subgame-perfect outcome depend" in sheet and "Draw a diagram" not in sheet
