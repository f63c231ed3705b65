"""Formulas, labels and tables as people type them."""

import pytest

from symgame.algebra import Formula
from symgame.diagnostics import GameError
from symgame.elaborate import Source
from symgame.syntax.lines import Line
from symgame.syntax.parser import read_line
from symgame.syntax.plain import plain_branch
from symgame.syntax.spelling import spell_formula, spell_label, spell_word
from tests.elaborate.trees import EXAMPLES, HEAD, build, flat, only_mistake, payoffs

SOURCE = Source.read(HEAD + "payoff p, q")
p, q = map(Formula, SOURCE.parameters)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2p", 2 * p),
        ("3(1 - p)", 3 - 3 * p),
        ("p(1 - p)", p - p * p),
        ("(1 - p)(1 - q)", (1 - p) * (1 - q)),
        ("3p/4", p * Formula(3, 4)),
        ("(1/2)p", p / 2),
        ("5.6", Formula(28, 5)),
        (".5 + 1.", Formula(3, 2)),
        ("p-0.5", p - Formula(1, 2)),
        ("p/2.5", p * Formula(2, 5)),
        ("-p^2", -(p * p)),
        ("2p**2", 2 * p * p),
        ("p^-1", 1 / p),
        ("1/2/p", 1 / (2 * p)),
        ("1 - -p", 1 + p),
        ("2 × p − q·q", 2 * p - q * q),
        ("p²q + p⁻¹", p * p * q + 1 / p),
        ("½p", p / 2),
        ("max(p, 2) + min(1, 2, 3) + abs(-p)", 3 + p),
        ("sqrt(8)/sqrt(2) + sqrt(3)^2", Formula(5)),
    ],
)
def test_a_formula_means_what_it_shows(text, value):
    assert SOURCE.formula(text) == value
    assert SOURCE.formula(spell_formula(value)) == value


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("1/2p", ["(1/2)*p", "1/(2*p)"]),
        ("1/2(1 - p)", ["(1/2)*(1 - p)", "1/(2*(1 - p))"]),
        ("2^2p", ["(2^2)*p", "2^(2*p)"]),
        ("1 1/2", ["1 + 1/2", "1*1/2"]),
        ("1½", ["1 + ½", "1*½"]),
        ("1,000", ["1000", "1, 0"]),
        ("12,500", ["12500", "12, 500"]),
    ],
)
@pytest.mark.parametrize("layout", ["A moves:\n L: {}, 0", "table A, B:\n | L\n U | {}, 0"])
def test_two_readings_are_refused_with_both(layout, text, readings):
    said = only_mistake(HEAD + layout.format(text))
    assert all(f"`{reading}`" in said for reading in readings)


RETYPED = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace("    ", "\t"),
    "all indented": lambda text: "  " + text.replace("\n", "\n  "),
    "no final newline": str.rstrip,
    "blank lines and comments": lambda text: text.replace("\n", '  # a " | note\n \n# more\n'),
    "slides": lambda text: text.replace("- ", "− ").replace(" ", "\u00a0").replace('\u00a0"', " “").replace('"', "”"),
    "capitals": lambda text: text.replace("players", "Players").replace("nature", "Nature").replace("if", "If", 1),
    "no spaces": lambda text: text.replace(", ", ",").replace(" | ", "|"),
}


@pytest.mark.parametrize("retype", RETYPED.values(), ids=RETYPED)
@pytest.mark.parametrize("name", ["gunfight", "mini_le_her_2", "football"])
def test_a_retyped_file_is_the_same_game(name, retype):
    assert build(retype(EXAMPLES[name])) == build(EXAMPLES[name])


@pytest.mark.parametrize(
    "rows",
    [
        ["| | L | R |", "|---|:-:|--|", "| U | 1, 2 | 3, 4 |"],
        ["| Payoffs | L | R |", "|---|---|---|", "| U | (1, 2) | (3, 4) |"],
        ["| L | R |", "| U | 1, 2 | 3, 4 |"],
        ["A \\ B | L | R", "   U | 1, 2 | 3, 2*2"],
        ["      L | R", '"U" | 1,2 | 3.0, 8/2'],
    ],
)
def test_table_layouts(rows):
    text = "players A, B\ntable A, B:\n"
    assert build(text + "".join(f"  {row}\n" for row in rows)) == build(text + " | L | R\n U | 1, 2 | 3, 4")


def test_a_column_label_is_not_taken_for_a_caption():
    assert "1 cell, but the table has 2 columns" in only_mistake("players A, B\ntable A, B:\n L | R\n U | 1, 1")


LABELS = ["Short Pass", "Don't", "-1", "1/2", "pass", "deal", "in", "R&D #1", "Rock and Roll", 'a "b"', "δ", "a|b", "-"]


def test_any_label_can_be_a_branch_a_row_and_a_column():
    spelt = [spell_label(label) for label in LABELS]
    tree = "players A\nA moves:\n" + "".join(f" {label}: 1\n" for label in spelt)
    rows = "".join(f" {label}{' | 0, 0' * len(spelt)}\n" for label in spelt)
    table = f"players A, B\ntable A, B:\n | {' | '.join(spelt)}\n{rows}"
    assert [at.actions for text in (tree, table) for at in build(text).shape.members] == [tuple(LABELS)] * 3


def test_keywords_and_odd_words_can_be_options():
    rules = """players A
A picks x from in, pass, Don't, co-op, U.S., 1st, "a b"
if x == in: payoff 1
elif x in {Don't, co-op}: payoff 2
elif x not in {U.S., "a b"}: payoff 3
payoff 4"""
    assert payoffs(build(rules).shape) == [(n,) for n in (1, 3, 2, 2, 4, 3, 4)]


@pytest.mark.parametrize("player", ["Table", "deal", "Player 1", "nature", "Zoë", "moves"])
def test_any_name_can_be_a_player(player):
    word = spell_word(player)
    assert build(f"players {word}, B\n{word} moves, seen by B:\n L: 1, 1").players == (player, "B")


def test_a_keyword_can_be_a_name():
    assert payoffs(build("players A, B\nlet moves = 3\nlet picks = 2\npayoff moves, picks").shape) == [(3, 2)]


@pytest.mark.parametrize("name", ["E", "I", "N", "S", "beta", "lambda", "δ", "c_1", "costs", "type", "max", "π̂"])
def test_ordinary_names(name):
    game = build(f"players A\nparam {name} > 0\nA moves:\n L: {name}\n R: 2{name}")
    assert flat(game, **{name: 3})[1:] == [[3], [6]]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("A mvoes:\n L: 1, 1", "did you mean `moves`"),
        ("payof 1, 1", "did you mean `payoff`"),
        ("x = 3\npayoff x, x", "`let x = 3`"),
        ("A moves:\n Rock and Roll: 1, 1", '"Rock and Roll"'),
        ("A moves: L, R", "lines under it"),
        ("A moves:\n L: B moves:", "only a simple statement"),
        ("A moves:\n L:\n  param z\n  payoff 1, 1", "declarations come first"),
        ("A moves:\n\tL: 1, 1\n        R: 1, 1", "tabs and spaces"),
        ("A moves:\n L: 1, 1\nelse: pass", "no `if` before it"),
        ("if p > 0: pass\nelse if p > 1: pass\npayoff 0, 0", "`elif`"),
        ("A picks x from 0...3\npayoff 0, 0", "`1..4`"),
        ("table A, B:\n\tL\tR\n\tU\t1, 1\t0, 0", "separated by tabs"),
        ("table A, B:\n U | 1, 1\n D | 0, 0", "names its columns"),
        ("table A, B:", "no rows"),
        ("payoff (1 - p, 2", "never closed"),
        ('A moves:\n "L: 1, 1', "never closed"),
        ("payoff c₁, 1", "c_1"),
        ("payoff p\u200b, 1", "zero width space"),
        ("payoff 2e3, 1", "power of ten"),
        ("payoff pq, 1", "`p*q`"),
        ("Problem set 3", "comment with `#`"),
    ],
)
def test_a_slip_is_named(rules, words):
    assert words in only_mistake(HEAD + rules)


@pytest.mark.parametrize("text", ["", "\n\n", "# only a comment"])
def test_an_empty_text(text):
    assert "empty" in only_mistake(text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("players A\nA chooses a from 0, 1", "did you mean `picks`"),
        ("players A\nA plays:\n  l: 1", "did you mean `moves`"),
        ("players A\nA picks a from {l, r}", "no brackets"),
        ("players A\nnature moves publicly:\n  l with probability 1: 1", "leave it out"),
        ("players A\nA picks a from 0, 1\nif a == 0 then payoff 1", "`then` is not a keyword"),
        ("players A, B\ntable:\n  | L\n  U | 1, 1", "something is missing after `table`"),
    ],
)
def test_a_students_wording_is_answered_in_kind(text, said):
    with pytest.raises(GameError) as caught:
        Source.read(text)
    assert said in str(caught.value)


def test_pasted_rows_need_no_indentation():
    rows = ["| L | R", "U | 1, 2 | 3, 4"]
    pasted = 'players A, B\nA moves:\n  a:\n    table A, B:\n{}\n  "b|c": 0, 0'
    indented = pasted.format("\n".join(" " * 6 + row for row in rows))
    assert flat(Source.read(pasted.format("\n".join(rows))).build()) == flat(Source.read(indented).build())


@pytest.mark.parametrize("text", ["  up with 1/3: -2, 0.5", "x_1: 1,2", "\t7 with 0.25:", "within:  3/4"])
def test_the_quick_path_reads_a_branch_as_the_parser_does(text):
    def read(branch):
        numbers = [*filter(None, [branch.odds]), *(value for payoff in branch.body for value in payoff.values)]
        return branch.label.text, branch.label.place, branch.place, [p.place for p in (*branch.body, *numbers)]

    line = Line.of(1, text)
    assert read(plain_branch(line)) == read(read_line("branch", line))


@pytest.mark.parametrize("text", ["with: 1", "a: 1,000", "a: 1/0", "a with p: 1", "a: 1 2"])
def test_the_quick_path_leaves_all_else_to_the_parser(text):
    assert plain_branch(Line.of(1, text)) is None
