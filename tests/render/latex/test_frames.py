"""Slides are uncovered in steps, and no cut of a page parts what belongs together."""

import re
from dataclasses import dataclass

import pytest

from symgame.algebra import Formula, parameter
from symgame.render import document as d
from symgame.render.latex import article, slides
from symgame.render.latex.measure import Slab
from symgame.writeup.mathematics import math

a, b, c = (Formula(parameter(name, i)) for i, name in enumerate("abc"))


def pages(typeset, form, *blocks):
    return typeset(form(d.Document(blocks))).text.split("\f")[:-1]


def grid(rows):
    return d.Grid(("name", "value"), tuple((f"row{i}", "1") for i in range(rows)))


def frames(*blocks):
    return slides(d.Document((d.Heading("Title"), *blocks))).split(r"\begin{frame}")[1:]


def test_a_few_words_take_no_click_but_each_line_of_algebra_does(typeset):
    lines = (d.AlgebraLine("Third"), d.AlgebraLine("Fourth", "⇔"))
    shown = pages(
        typeset,
        slides,
        d.Heading("Title"),
        d.Paragraph(("First.", " ", "Second, there is this to show:")),
        d.Algebra(lines),
    )
    words = ("First", "Second", "Third", "Fourth")
    assert [sum(word in page for word in words) for page in shown] == [3, 4]


def test_two_tables_get_two_frames():
    assert len(frames(grid(4), grid(4))) == 2


def test_every_part_of_a_table_has_its_legends_once():
    parts = frames(d.Paragraph("In thirds.", explains="below"), grid(30), d.Lines(("Footnote.",), explains="above"))
    assert len(parts) > 2
    assert all(part.count("In thirds.") == part.count("Footnote.") == part.count(r"\toprule") == 1 for part in parts)


def test_a_frame_inside_a_case_names_it():
    case = (d.Paragraph((d.Strong("If it rains"), ":")), *(d.Paragraph(f"Line {i}.") for i in range(20)))
    parts = frames(d.Items((case,)))
    assert len(parts) > 1
    assert all(part.lower().count("if it rains") == 1 for part in parts)


def test_a_cell_breaks_between_payoffs_and_not_inside_a_sum(typeset):
    cell = (math(111 * a + 222 * b + 333 * c), math(444 * a + 555 * b + 666 * c))
    (page,) = pages(typeset, article, d.Matrix("A", "B", ("U",), ("L", "C", "R"), ((cell,) * 3,)))
    lines = page.replace(" ", "")
    assert lines.count("111a+222b+333c") == lines.count("444a+555b+666c") == 3


@dataclass(frozen=True)
class Box:
    width: int = 10
    height: int = 300

    def tikz(self, width, height):
        return [Slab(rf"\rule{{{self.width}pt}}{{{self.height}pt}}", self.height, self.width)]


def test_a_last_picture_is_not_left_alone_on_its_page(typeset):
    filler = (d.Paragraph(f"Line {i}.") for i in range(26))
    _, last = pages(typeset, article, *filler, grid(2), d.Figure(Box(), "Caption."))
    assert "row0" in last
    assert "Caption." in last


def test_a_table_stacks_all_its_fractions_or_none():
    stacked, plain = (math(a / (1 + b)), math(a / 2)), (math(a), math(a / 2))
    for rows, count in (((stacked, plain), 3), ((stacked, plain, plain), 0)):
        assert article(d.Document((d.Grid(("x", "y"), rows),))).count(r"\dfrac{") == count


@pytest.mark.parametrize("package", ["", r"\usepackage{hyperref}"])
def test_a_handout_numbers_its_tables_once_one_is_referred_to(typeset, package):
    tables = tuple(d.Grid(("name",), (("row",),), label=f"tab:{key}") for key in "ab")
    source = article(d.Document(tables)).replace(r"\begin{document}", package + r"\begin{document}")
    assert not any(typeset(source).shows("Table") for _ in range(2))
    edited = source.replace(r"\end{document}", r"See no.~\ref{tab:b}.\end{document}")
    typeset(edited)
    assert typeset(edited).shows("row Table 1 name row Table 2 See no. 2.")


def titles(*blocks):
    return [re.search(r"sgtitle\{(.*)\}\}", frame)[1] for frame in frames(*blocks)]


def lines(count):
    return [d.Paragraph(f"Line {i}.") for i in range(count)]


def test_a_case_that_fills_a_frame_is_its_title():
    cases = d.Items(tuple((d.Paragraph((d.Strong(name), ". It is so.")), *lines(7)) for name in ("If wet", "Dry")))
    assert titles(cases) == ["Title: if wet", "Title: Dry"]
    assert all("It is so." in frame and "itemize" not in frame for frame in frames(cases))


def test_a_narrow_picture_stands_beside_its_text_and_a_wide_one_has_its_own_frame(typeset):
    narrow = (*lines(6), d.Figure(Box(150, 170), "Caption."))
    assert titles(*narrow) == ["Title"]
    assert "Caption." in pages(typeset, slides, *narrow)[0]
    assert len(frames(*lines(6), d.Figure(Box(350, 170)))) == 2


def test_only_short_sections_share_a_frame():
    assert titles(*lines(1), d.Heading("Next"), *lines(4)) == ["Title"]
    assert titles(*lines(5), d.Heading("Next"), *lines(5)) == ["Title", "Next"]


def test_a_sentence_does_not_end_at_an_abbreviation():
    filler = "goes on for so long that no other sentence fits on its line"
    (frame,) = frames(d.Paragraph(f"Mr. Smith of St. Ives {filler}. The next one {filler}."))
    assert frame.count(r"\uncover") == 2


def test_a_last_page_holds_more_than_a_few_lines(typeset):
    for count in (44, 49, 52):
        assert pages(typeset, article, *lines(count))[-1].count("Line") > 6


def test_narrow_layers_stand_side_by_side(typeset):
    layer = d.Matrix("A", "B", ("U",), ("L",), ((("1",),),))
    blocks = (d.Paragraph("If wet:"), layer, d.Paragraph("If dry:"), layer)
    for form in (article, slides):
        assert r"\sglayers{" in form(d.Document(blocks))
        assert pages(typeset, form, *blocks)[-1].count("If ") == 2


def test_each_of_a_few_cases_takes_one_click():
    (frame,) = frames(*lines(1), d.Items((tuple(lines(4)), tuple(lines(2)))))
    assert [click.count("Line") for click in frame.split(r"\uncover<+->")[1:]] == [1, 4, 2]


def test_a_supposition_stays_with_its_bullets():
    supposition = d.Paragraph((d.Strong("Suppose that they tie."), " Then each gets half."))
    bullets = d.Items(tuple((line,) for line in lines(3)))
    for count in range(6, 14):
        (own,) = (frame for frame in frames(*lines(count), supposition, bullets) if "Then each" in frame)
        assert own.count(r"\item[") == 3


def test_a_case_that_gives_its_label_to_the_title_opens_with_a_capital():
    cases = tuple((d.Paragraph((d.Strong(f"If it is {n}"), ": after that, all stop.")), *lines(9)) for n in range(2))
    assert [frame.count("After that") for frame in frames(d.Items(cases, numbered=True))] == [1, 1]


def test_a_line_breaks_neither_in_a_short_bracket_nor_in_a_title_s_values(typeset):
    for words in range(32, 37):
        source = article(d.Document((d.Paragraph(("so " * words, math(a * (b - c) * (a + b) ** 2), " is it.")),)))
        assert all(line.count("(") == line.count(")") for line in typeset(source).text.splitlines())
    title = "Price competition with differentiated products, with a = 2, b = 1/2, c = 1: version 1"
    assert typeset(article(d.Document((), title))).text.splitlines()[1].startswith("with a = 2")


def test_the_legend_of_a_tall_table_gets_no_frame_of_its_own():
    legends = d.Paragraph("Read it so.", explains="below"), d.Paragraph("Or so.", explains="above")
    for rows in range(10, 16):
        assert all("tabular" in frame for frame in frames(legends[0], grid(rows), legends[1]))


def test_a_chain_that_is_too_wide_gets_a_line_for_each_link():
    for count, link, rows in ((2, "  ⇔  ", 1), (7, "  ⇔  ", 7), (7, " = ", 7)):
        chain = d.joined([math(a * b + b * c + c * a)] * count, link)
        (frame,) = frames(d.Algebra((d.AlgebraLine(chain),)))
        assert frame.count(r" \\") == rows


def test_a_picture_after_a_list_is_not_alone_on_the_last_page(typeset):
    items = d.Items(tuple((line,) for line in lines(40)))
    assert "Line" in pages(typeset, article, items, d.Heading("Map"), d.Figure(Box(150, 170), "Caption."))[-1]


def test_a_nest_of_brackets_is_stacked_in_every_item_of_its_list():
    nest, short = (d.Paragraph(("It is ", math(x))) for x in ((a + b + 2) / (2 * (2 - b**2)), a / (1 + b)))
    assert r"\dfrac" not in article(d.Document((short,)))
    assert article(d.Document((d.Items(((nest,), (short,))),))).count(r"\dfrac{") == 2


@pytest.mark.parametrize("count", range(8, 14))
def test_a_frame_neither_ends_with_an_announcement_nor_opens_with_otherwise(count):
    cases = d.Items(tuple((line,) for line in lines(6)))
    for part in frames(*lines(count), d.Paragraph("There are six cases."), cases):
        assert ("There are six" in part) <= (r"\item" in part)
    for part in frames(*lines(count), d.Paragraph("If so, stop."), d.Paragraph("Otherwise go on."), *lines(6)):
        assert ("If so" in part) == ("Otherwise" in part)


def test_a_case_on_a_frame_of_its_own_keeps_every_bullet():
    def case(name):
        inner = d.Items(tuple((d.Paragraph(f"Branch {i}."),) for i in range(3)))
        return (d.Paragraph((d.Strong(name), ".")), *lines(6), inner)

    parts = frames(d.Heading("Title"), d.Items((case("First"), case("Second")), numbered=True))
    assert [part.count(r"$\bullet$") for part in parts] == [3, 3]


@pytest.mark.parametrize("lines", range(9, 17))
def test_a_heading_with_its_opening_line_is_not_left_at_the_foot_of_a_frame(lines):
    body = tuple(d.Paragraph(f"Line {j}.") for j in range(lines))
    cases = tuple((d.Paragraph(d.Strong(f"Case {i}")), *body) for i in (1, 2))
    before = (d.Paragraph(f"Earlier {i}.") for i in range(4))
    parts = frames(*before, d.Heading("Next"), d.Paragraph("Let it be so."), d.Items(cases))
    assert "Next" not in parts[0]
    assert all("Line 0" in part for part in parts if "Let it be so" in part)
