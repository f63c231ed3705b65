"""The parts of the notes and of the exercise sheet. `latex/test_examples.py` compiles them."""

import pytest

from symgame.render.document import Figure, Heading, Items, PageBreak
from symgame.render.latex import article
from symgame.render.notes import exercise_document, notes_document
from symgame.solve.explain import explain_equilibria
from symgame.solve.work import Work
from tests.solve.oracle import example, solved
from tests.solve.random_games import random_signalling, random_table, random_tree


def written(form, text, *question):
    answer = solved(text, *question)
    return form(answer, explain_equilibria(answer, Work()))


def test_the_parts_of_the_notes():
    blocks = written(notes_document, example("gunfight")).blocks
    assert [block.text for block in blocks if isinstance(block, Heading)] == [
        "The game",
        "The strategic form",
        "Dominance",
        "Best replies",
        "Each candidate in turn",
        "Why there are no others",
        "Bayes-Nash equilibria",
        "How they move with the parameter",
    ]


def test_a_two_by_two_game_has_its_curves_and_its_map():
    assert sum(isinstance(block, Figure) for block in written(notes_document, example("hawk_dove")).blocks) == 2


@pytest.mark.parametrize("name", ["gunfight", "hawk_dove", "kuhn_poker", "football"])
def test_each_question_has_a_solution_on_a_later_page(name):
    blocks = written(exercise_document, example(name)).blocks
    sheet, solutions = blocks[: blocks.index(PageBreak())], blocks[blocks.index(PageBreak()) :]
    (questions,) = (block for block in sheet if isinstance(block, Items))
    numbers = [block.text[0] for block in solutions if isinstance(block, Heading) and block.level == 1][1:]
    assert numbers == [f"{number}. " for number in range(1, len(questions.items) + 1)]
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
