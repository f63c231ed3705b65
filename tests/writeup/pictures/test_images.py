from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib import font_manager

from symgame.diagnostics import GameError
from symgame.render.document import Document, Paragraph
from symgame.render.pictures.images import image
from symgame.solve.answers import Question
from symgame.solve.finite.equilibria import solve
from symgame.solve.work import Work
from symgame.writeup.finite.plots.plot_answer import plot_document
from symgame.writeup.finite.trees.tree_answer import tree_document

ODD = r"""game "From $5 to $\bad{ <b> -->"
players "A $x$", "Ł & ☺\"
param δ_1, coût, ж_x_ > 0
table "A $x$", "Ł & ☺\":
            | "$\nomacro$" | "50% #1"
    "a_b^c" | δ_1^2, 1     | 0, -ж_x_
    "</g>"  | 0, 0         | 2coût, 1
"""


@pytest.mark.parametrize(("ending", "mark"), [("svg", b"<svg"), ("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_files_need_no_tex_and_take_any_label(game, monkeypatch, capfd, caplog, ending, mark):
    monkeypatch.setenv("PATH", "")
    odd = game(ODD)
    for document in (tree_document(odd), plot_document(solve(odd, Question(), Work()))):
        assert mark in image(document, ending)[:500]
    assert capfd.readouterr().err == ""
    assert [record.message for record in caplog.records if record.levelname == "WARNING"] == []


def test_an_svg_is_sound_xml_with_the_dollars_drawn_and_the_same_each_time(game):
    document = tree_document(game(ODD))
    svg = image(document, "svg")
    assert ElementTree.fromstring(svg).tag.endswith("svg")
    assert rb"<!-- $\nomacro$ -->" in svg
    assert svg == image(document, "svg")


def test_an_answer_with_no_picture_is_refused():
    with pytest.raises(GameError, match="no picture"):
        image(Document((Paragraph("Words."),)), "png")


def named(game, label):
    return tree_document(game(f'game "Łódź"\nplayers A\nparam c_L\nA picks a from "{label}", y\npayoff c_L'))


def test_chinese_is_drawn_in_a_font_of_the_system(game):
    if not any("CJK" in path for path in font_manager.findSystemFonts()):
        pytest.skip("no Chinese font is installed (see docs/notes.md)")
    svg = image(named(game, "石头"), "svg").decode()
    assert all(f"<!-- {words}" in svg for words in ("Łódź", "石头"))
    assert "U+" not in svg
    assert "LastResort" not in svg
    assert image(named(game, "石头"), "png") != image(named(game, "剪刀"), "png")


@pytest.mark.parametrize("ending", ["png", "svg", "pdf"])
def test_a_missing_font_is_named(game, monkeypatch, ending):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    with pytest.raises(GameError, match=r"no installed font has “布”.*Noto Serif CJK SC.*fonts-noto-cjk"):
        image(named(game, "布"), ending)


def test_a_parameter_on_a_branch_has_its_subscript(game):
    costs = game(
        "players A\nparam c_L, c_H\nnature picks c from c_L, c_H publicly\nA picks a from go_left, y\npayoff 1"
    )
    svg = image(tree_document(costs), "svg").decode()
    assert "<!-- c_L" not in svg
    assert "<!-- go_left -->" in svg


def test_threads_draw_the_same_pictures_and_leave_the_settings_alone(game):
    documents = [tree_document(game(f"players A\nparam p\nA picks a from x, y\npayoff p^{i} + 7/9")) for i in range(8)]
    salt = matplotlib.rcParams["svg.hashsalt"]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda document: image(document, "svg"), documents))
    assert together == [image(document, "svg") for document in documents]
    assert matplotlib.rcParams["svg.hashsalt"] == salt
