from xml.etree import ElementTree

import pytest

from symgame.diagnostics import GameError
from symgame.render.document import Document, Paragraph
from symgame.render.pictures import image, plot_document, tree_document
from symgame.solve.answers import Question
from symgame.solve.equilibria import solve
from symgame.solve.work import Work

ODD = r"""game "From $5 to $\bad{ <b> -->"
players "A $x$", "石 & 🙂\"
param δ_1, coût, 价_x_ > 0
table "A $x$", "石 & 🙂\":
            | "$\nomacro$" | "50% #1"
    "a_b^c" | δ_1^2, 1     | 0, -价_x_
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
