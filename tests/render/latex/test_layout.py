"""Whatever a document holds, it compiles and stays inside the margins."""

import re

import pytest

from symgame.algebra import Formula, parameter
from symgame.algebra.writing import notation as n
from symgame.render import document as d
from symgame.render.latex import article, fragment, slides
from symgame.render.latex.inline import inline
from symgame.writeup.mathematics import math

p, q = (Formula(parameter(name, i)) for i, name in enumerate("pq"))
LONG = math((p + 2 * q + 3) ** 8 / (p - q) + 1)
LABELS = [
    r"\nomacro{5%}",
    "R&D #1 Zoë",
    "$5 or $6",
    'a_b^c~d "e"',
    "<x|y>",
    "[first]",
    "*star",
    "--set",
    "βήτα Αλφα",
    "Привет",
    "Łódź Dąbrowa",
    "Nguyễn",
    "€ £ ♠",
]


def in_a_host(document):
    """The fragment, twice, in an article that loads only the packages that it names."""
    source = fragment(document)
    needs = "".join(re.findall(r"\\usepackage\{.*\}", source.splitlines()[0]))
    return f"\\documentclass{{article}}{needs}\\begin{{document}}\n{source}\n{source}\\end{{document}}"


forms = pytest.mark.parametrize("form", [article, slides, in_a_host])


def matrix(rows, columns, cell=lambda i, j: (math(i), d.Marked(math(j * p)))):
    cells = tuple(tuple(cell(i, j) for j in range(len(columns))) for i in range(len(rows)))
    return d.Matrix("Ann", "Beth", tuple(rows), tuple(columns), cells)


@forms
def test_labels_stay_text_everywhere(typeset, form):
    blocks = [
        block
        for label in LABELS
        for block in (
            d.Heading(label),
            d.Lines((label, label, d.Emphasis(label), d.Strong(label), d.Struck(label), d.Code(label))),
            d.Items(((d.Paragraph(label),),)),
            d.Grid((label,), ((label,), (d.Marked(label, partly=True),)), (d.Span(label),)),
            d.Matrix(label, label, (label,), (label,), (((label,),),)),
        )
    ]
    names = d.Paragraph(d.joined(d.Math(n.Letter(name)) for name in ("coût_é", "ж", "_", "x__y", "Α")))
    page = typeset(form(d.Document((*blocks, names), " ".join(LABELS))))
    assert [label for label in LABELS if not page.shows(label)] == []


@forms
def test_a_wide_matrix_comes_in_parts_with_every_column(typeset, form):
    columns = [f"s{j}x" for j in range(64)]
    source = form(d.Document((matrix("ABCD", columns),)))
    page = typeset(source)
    assert all(page.shows(column) for column in columns)
    assert 3 < source.count("{Beth}") < 30


def test_the_parts_of_a_wide_table_number_like_rows_and_keep_groups_whole():
    row = ("always", *(f"a cell of some width {i}" for i in range(9)))
    groups = (d.Span(""), *(d.Span(f"group{i}", 3) for i in range(3)))
    source = article(d.Document((d.Grid(("when", *"abcdefghi"), (row, row), groups),)))
    assert source.count("2. & always") == source.count(r"\toprule") > 1
    assert [source.count(f"group{i}") for i in range(3)] == [1, 1, 1]


@forms
def test_a_long_table_repeats_its_header(typeset, form):
    rows = tuple((f"row{i}.", math((i + p) / (1 + q))) for i in range(300))
    page = typeset(form(d.Document((d.Grid(("when", "payoff"), rows),))))
    assert all(page.shows(row[0]) for row in rows)
    assert page.text.count("payoff") >= page.pages - 1 > 5


@forms
def test_long_formulas_and_words_break(typeset, form):
    long = [LONG, math(7**400), "word" * 80, d.joined(["action"] * 60, "/"), d.Math(n.SquareRoot(LONG.notation))]
    long += [d.Marked(LONG), d.Struck(LONG), d.Math(n.Letter("name" * 40)), d.Code("--option" * 20)]
    blocks = [
        block
        for content in long
        for block in (
            d.Heading(content, 2),
            d.Paragraph(content),
            d.Algebra((d.AlgebraLine(content), d.AlgebraLine(content, "⇔", "a reason of some length " * 3))),
            d.Grid(("a", content), ((content, content),), (d.Span(content, 2),)),
            d.Matrix(content, content, ("U",), (content,), (((content, content),),)),
        )
    ]
    assert typeset(form(d.Document(tuple(blocks), "title " * 50))).pages > 5


@forms
def test_lists_nest_deeper_than_latex_allows(typeset, form):
    blocks = (d.Paragraph("innermost"), matrix("AB", "CD"))
    for depth in range(9):
        nested = d.Items((blocks, (d.Paragraph(f"item{depth}."),)), numbered=True)
        blocks = (nested if depth % 2 else d.Cases((d.Case(f"item{depth}.", blocks),)), d.Paragraph("words " * 40))
    page = typeset(form(d.Document(blocks)))
    assert all(page.shows(words) for words in ["innermost", *(f"item{depth}" for depth in range(9))])


@forms
def test_empty_blocks_compile(typeset, form):
    blocks = (d.Lines(()), d.Items(((),)), d.Algebra(()), d.Grid(("a",), ()), d.Grid((), ()), d.PageBreak())
    assert typeset(form(d.Document((*blocks, d.Paragraph(""), d.Paragraph("end"))))).shows("end")


def test_slides_go_on_to_a_new_frame_and_keep_a_lead_with_its_table():
    filler = [d.Paragraph(f"Line {i}.") for i in range(10)]
    source = slides(d.Document((d.Heading("Method"), *filler, d.Paragraph("The table:"), matrix("ABCD", "EF"))))
    _, first, second = source.split(r"\begin{frame}")
    assert "Line 5." in first
    assert all(words in second for words in ("Method", "continued", "The table:", "Beth"))


def test_every_frame_of_a_case_names_it():
    blocks = [d.Title("Solutions"), d.Heading("If it rains"), d.Heading("One", 2), matrix("ABC", "D")]
    source = slides(d.Document((*blocks, d.Heading("Two", 2), matrix("ABC", "D"), d.PageBreak(), d.Paragraph("c"))))
    cover, *frames = source.split(r"\begin{frame}")[1:]
    assert "Solutions" in cover
    assert [re.search(r"sgtitle\{If it rains: (\w+)\}", frame)[1] for frame in frames] == ["One", "Two", "Two"]


def test_a_fragment_names_only_the_packages_that_it_uses():
    assert fragment(d.Document((d.Paragraph("Words."),))).startswith("% Needs no package.\n")
    table = d.Document((d.Grid(("a",), (("b",),)),))
    assert fragment(table).startswith("% Needs \\usepackage{booktabs, graphicx}\n")


def test_estimates_of_width_are_close_to_those_of_tex(typeset):
    contents = [*LABELS, "gunslinger", "WWW", "illicit", d.Strong("Wait a moment"), LONG, math((4 - 5 * p) / (3 - q))]
    contents += [d.Math(n.Letter(name)) for name in ("alpha", "M", "c_1", "cost")]
    written = [inline(content) for content in contents]
    probes = "".join(rf"\sbox0{{{tex.source}}}\typeout{{width=\the\wd0}}" for tex in written)
    source = article(d.Document((d.Paragraph(tuple(contents)),)))
    log = typeset(source.replace(r"\end{document}", probes + r"\end{document}")).log
    widths = [float(width) / 10 for width in re.findall(r"(?m)^width=([\d.]+)pt", log)]
    for tex, width in zip(written, widths, strict=True):
        assert 0.6 * tex.width < width < 1.01 * tex.width + 0.1, tex.source
