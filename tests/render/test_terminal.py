import functools

import pytest

import symgame
from symgame.diagnostics import Diagnostic, Place
from symgame.render.document import Document, Grid, Marked, Matrix, Paragraph
from symgame.render.mistakes import diagnostics_text
from symgame.render.screen import ESCAPE, Screen, width_of
from symgame.render.terminal import as_text


@functools.cache
def document(name, verb):
    return getattr(symgame.load(name), verb)()._document()


@pytest.mark.parametrize("width", [60, 80, 120])
@pytest.mark.parametrize(
    ("name", "verb"),
    [("gunfight", "solve"), ("kuhn_poker", "solve"), ("symmetric_2x2", "solve"), ("mini_le_her_2", "table")],
)
def test_answers_fit_the_screen_with_or_without_colour(name, verb, width):
    plain, coloured = (as_text(document(name, verb), Screen(width, colour)) for colour in (False, True))
    assert max(map(width_of, plain.splitlines())) <= width
    assert "\x1b" not in plain
    assert "\x1b" in coloured
    assert ESCAPE.sub("", coloured) == plain


@pytest.mark.parametrize("width", [40, 60, 100, 400])
@pytest.mark.parametrize("height", [1, 3, 20])
def test_no_layout_loses_a_cell(width, height):
    names = [f"head{j}x" for j in range(14)]
    cells = [[f"cell{i}x{j}x" for j in range(14)] for i in range(height)]
    stubs = tuple(f"row{i}x" for i in range(height))
    matrix = Matrix("A", "B", stubs, tuple(names), tuple(tuple((cell,) for cell in row) for row in cells))
    for block in (Grid(tuple(names), tuple(map(tuple, cells))), matrix):
        text = as_text(Document((block,)), Screen(width))
        assert all(text.count(cell) == 1 for row in cells for cell in row)
        assert all(name in text for name in names)
        assert max(map(width_of, text.splitlines())) <= width


def test_a_label_cannot_steer_the_terminal():
    text = as_text(Document((Paragraph(Marked("a\x1b[2Jb\x07\u202ec")),)), Screen())
    assert text == "a\ufffd[2Jb\ufffd\ufffdc*\n"


def test_wide_characters_keep_columns_straight():
    lines = as_text(Document((Grid(("a", "b"), (("鷹派", "1"), ("dove", "2"))),)), Screen()).splitlines()
    assert width_of(lines[2]) == width_of(lines[3])


def test_a_mistake_shows_its_line_and_marks_its_place():
    found = Diagnostic("no such name", Place(3, 8, 2), "did you mean p?", "g.game", "payoff pp, 1")
    assert diagnostics_text([found], "error", Screen()).splitlines() == [
        "error: g.game, line 3: no such name",
        "    payoff pp, 1",
        "           ^^",
        "  hint: did you mean p?",
    ]


def test_a_long_line_is_cut_around_the_mistake():
    found = Diagnostic("odd", Place(1, 501), excerpt="a" * 500 + "?" + "b" * 500)
    _, excerpt, marks = diagnostics_text([found], "error", Screen(60)).splitlines()
    assert len(excerpt) <= 60
    assert excerpt[marks.index("^")] == "?"
