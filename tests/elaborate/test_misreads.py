"""Text with two readings is refused with its cause and its mend. Its plain neighbours keep their meaning."""

import pytest

from symgame.algebra import Formula
from symgame.formats import read_efg, write_game
from symgame.model.finite.tree import Chance
from tests.elaborate.trees import HEAD, build, flat, mistakes, payoffs

ZERO_SUM = "players Ann, Bob\nzero-sum\nparam a, b, c, e\n"


def said(text):
    first = mistakes(text)[0]
    return f"{first.message} ({first.hint})"


def nature(labels):
    branches = "".join(f" {label}: {n}, 0\n" for n, label in enumerate(labels.split("; ")))
    return f"{HEAD}param H, L > 0\nparam x in [0, 1]\nnature moves, secretly:\n{branches}"


def odds(text):
    return next(node.odds for node in build(text).shape.nodes if isinstance(node, Chance))


def table(*rows, head=ZERO_SUM):
    return head + "table Ann, Bob:\n" + "".join(f"    {row}\n" for row in rows)


@pytest.mark.parametrize(
    "labels",
    [
        *("p; 1 - p", "p; q", "x; rest", "high p; low 1-p", "r; 1-r", "0.3; 0.7", ".3; .7", "1/3; 2/3", "⅓; ⅔"),
        *("high w.p. 0.9; low w.p. 0.1", "high wp H; low wp L", "high w/ 0.9; low", "high With 0.9; low With 0.1"),
        *("high WITH H; low WITH L", "high prob 0.9; low prob 0.1", "high probability one third; low", "30; 70"),
        *("high 0.9; low 0.1", "0.9 high; 0.1 low", "high-0.9; low-0.1", "high_0.9; low_0.1", "high 0.9; otherwise"),
        *("high 90; low 10", "high 90 percent; low", "high 1 in 3; low 2 in 3", "1-2; 3-6", "1; 2 to 6"),
        *('"high (0.9)"; "low (0.1)"', '"30%"; "70%"', "high (0.9); low (0.1)", "30%; 70%", "high, 0.9; low, 0.1"),
        *(
            "high p=0.9; low p=0.1",
            "high [p]; low [1 - p]",
            "a 1/2; b 1/4; c 1/4",
            "0.33; 0.33; 0.34",
            "one third; two thirds",
            "high 9 of 10; low",
        ),
    ],
)
def test_odds_in_a_label(labels):
    assert "`high with 0.9`" in said(nature(labels))


@pytest.mark.parametrize(
    "labels",
    [
        *("1; 2; 3; 4; 5; 6", "0; 1", "H; L", "type 1; type 2", "0; 0.5; 1", "-0.5; 0.5", "1-3; 4-6", '"p"; "q"'),
        *("heads 1/2; tails 1/2", "low chance; high chance", '"0.3"; "0.7"', "1.5; 2.5", "0; 100", "win; lose"),
        *("1-star; 2-star", "cost 0.2; cost 0.5", '"2% growth"; "5% growth"'),
        *("0.3 with 1/2; 0.7 with 1/2", "p with 1/2; q with 1/2", "With Ann; Alone", "W1; W2", "0.25; 0.5; 0.75"),
    ],
)
def test_labels_that_are_no_odds(labels):
    count = labels.count(";") + 1
    assert odds(nature(labels)) == (Formula(1, count),) * count


@pytest.mark.parametrize(
    "options",
    [
        *("high-0.9, low-0.1", "high 0.9, low 0.1", "high With p, low With q", "high w.p. 0.9, low w.p. 0.1"),
        *("10 (0.3), 20 (0.7)", "10 (p), 20 (1 - p)", "10 p, 20 q", "high: 0.9, low: 0.1", "high (0.9), low (0.1)"),
    ],
)
def test_odds_in_an_option(options):
    assert "`high with 0.9`" in said(f"{HEAD}nature picks t from {options}, secretly\npayoff 0, 0")


@pytest.mark.parametrize(
    "line", ["A picks x from {}", "for x in {}: pass", "deck 4 of {}", "nature picks x from {}, secretly"]
)
@pytest.mark.parametrize(
    "span",
    [
        *("0–10", "2-10", "2 - 10", "0—10", "0--10", "-5-5", "1-n", "1–n-1", "(0-10)", "0.5-2.5", "10-1", "J-K", "2-A"),
        *("0 to 10", "1 to n", "1 through 5", "0-1 by 1/4", "0~10", "0…10", "10..2", "0..0.5"),
    ],
)
def test_ranges_in_other_words(line, span):
    assert ".." in said(f"{HEAD}let n = 5\n{line.format(span)}\npayoff 0, 0")


@pytest.mark.parametrize("line", ["A picks x from 0, 2-4", "deck 4 of 1, 4 of J-K", "if p in {1-3}: pass"])
def test_a_dashed_range_among_others(line):
    assert "looks like a range" in said(f"{HEAD}{line}\npayoff 0, 0")


@pytest.mark.parametrize(
    ("options", "values"),
    [("n-1, n", [4, 5]), ("n - 2", [3]), ("-1, -2", [-1, -2]), ("n, 1-n", [5, -4]), ("3..n-1", [3, 4])],
)
def test_differences_among_options(options, values):
    assert payoffs(build(f"players A\nlet n = 5\nA picks x from {options}\npayoff x").shape) == [(v,) for v in values]


def pennies(first, second="H, T", test="x == y"):
    return ZERO_SUM + f"Ann picks x from {first}\nBob picks y from {second}\nif {test}: payoff 1\nelse: payoff -1"


@pytest.mark.parametrize(
    ("second", "test"),
    [
        *[("Heads, tails", "x == y"), ("heads, tails", "x != y"), ("Heads, Tail", "x == y")],
        *[("Heads, Tials", "y == x"), ("Heads, tails", "x == Heads or y == Tails"), ("Heads, TAILS", "y in {Tails}")],
    ],
)
def test_one_label_in_two_spellings(second, test):
    assert "are different labels" in said(pennies("Heads, Tails, secretly", second, test))


def test_players_may_have_labels_that_differ_in_case():
    game = build(pennies("L, R, secretly", "l, r", "x == L and y == l"))
    assert [first for first, _ in payoffs(game.shape)] == [1, -1, -1, -1]


SIGNAL = """players A, B
nature moves, seen by A:
    strong:
        A moves:
            beer: pass
            quiche: pass
    weak:
        A moves:
            {}: pass
            quiche: pass
B picks y from 0, 1
payoff y, 0"""


def test_a_second_spelling_would_give_the_type_away():
    assert "`Beer` and `beer`" in said(SIGNAL.format("Beer"))
    assert len(build(SIGNAL.format("beer")).shape.information_sets(1)) == 2
    meant = build(SIGNAL.format('"Beer"'))
    assert len(meant.shape.information_sets(1)) == 3
    assert flat(build(write_game(meant))) == flat(meant)


@pytest.mark.parametrize(
    "words",
    [
        *(", Secretly", ", SECRETLY", ", secret", ", hidden", ", privately", ", unseen", ", secretely", ", in_secret"),
        *(", Publicly", ", simultaneously", ", in secret", " Secretly", " (secretly)", ", hidden from Bob", " hidden"),
        *(", Seen by Ann", ", not seen by Bob", ", face-down", ", unobserved", ', "X" privately', ", Private"),
        *(", Not seen by Bob", ", only seen by Ann", ", chosen secretly"),
    ],
)
def test_secrecy_in_other_words(words):
    assert "`secretly`" in said(pennies("H, T" + words))


@pytest.mark.parametrize(
    ("options", "count"),
    [("H, public, private", 3), ('H, T, "hidden"', 3), ("H, secret", 2), ("H, T, secretary", 3), ("H, T, Open", 3)],
)
def test_actions_that_sound_like_secrecy(options, count):
    assert len(build(pennies(options)).shape.information_sets(0)[0].actions) == count


@pytest.mark.parametrize(
    "rows",
    [
        ["| 3 | 0 | 2 |", "|---|---|---|", "| 5 | 1 | 4 |"],
        ["1/2 | 0", "5 | 1"],
        ["| a | b |", "|---|---|", "| -c | 2a |"],
        ["| U | 3 | 0 |", "|---|---|---|", "| D | 1 | 4 |"],
        ["| L | C | R |", "|---|---|---|", "| 3 | 0 | 2 |", "| 5 | 1 | 4 |"],
        ["| 3, -3 | 0, 0 |", "|---|---|", "| 5, -5 | 1, -1 |"],
        ["3 | 0", "5 | 1"],
        ["| 3 | 0 |", "| 5 | 1 |"],
    ],
)
def test_a_matrix_without_labels(rows):
    assert "label" in said(table(*rows))


@pytest.mark.parametrize("corner", ["", "Ann", "Ann \\ Bob", "A/B", "Payoffs", "Bid", "Bob → / Ann ↓", "Row/Column"])
def test_numbers_as_labels(corner):
    game = build(table(f"| {corner} | 3 | 0 |", "|---|---|---|", "| 5 | 1 | 4 |"))
    assert payoffs(game.shape) == [(1, -1), (4, -4)]


@pytest.mark.parametrize(
    "corner",
    [
        "Bob \\ Ann",
        "bob/ann",
        "B \\ A",
        "Bob",
        "**Bob** \\\\ **Ann**",
        "\\ Ann",
        "Bob vs Ann",
        "Ann → Bob ↓",
        "P2/P1",
        "2 \\ 1",
    ],
)
def test_a_corner_the_other_way_round(corner):
    assert "gives the rows to Bob" in said(table(f"| {corner} | L |", "|---|---|", "| U | 1 |"))


def test_signs_as_labels_are_no_markdown_rule():
    assert '`"+"`' in said(table("| + | -", "+ | 1 | 2", "- | 3 | 4"))


def test_a_corner_of_numbered_players():
    text = "players P1, P2\nzero-sum\ntable P1, P2:\n {} | 1 | 2\n 1 | 3 | 4"
    assert "gives the rows to P2" in said(text.format("2/1"))
    assert payoffs(build(text.format("1/2")).shape) == [(3, -3), (4, -4)]


@pytest.mark.parametrize(
    "text",
    [
        table("| L | R", "#1 | 9 | 9", "U | 1 | 2"),
        table("| L | R", "U | 1 | 2", "#2 | 9 | 9"),
        table("| L | R", "U | 1 | 2", "# 2 | 9 | 9"),
        table("| L | R", "U | 1 | 2", "# | 9 | 9"),
        table("| L | R", "Plan #1 | 1 | 2"),
        table("| L | R", "C# | 1 | 2"),
        table("| # | L | R |", "|---|---|---|", "| U | 1 | 2 |"),
        table("| #1 | #2", "U | 1 | 2"),
        table("| L | #2", "U | 1 | 2"),
        table("| L | Plan #2", "U | 1 | 2"),
        ZERO_SUM + "Ann moves:\n  L: 1\n  #2: 3",
        ZERO_SUM + "Ann moves:\n  #1: 1\n  #2: 3",
        ZERO_SUM + "Ann moves:\n  Plan #1: 1",
        ZERO_SUM + "Ann picks x from Door #1, Door #2\npayoff 0",
    ],
)
def test_a_label_cut_off_by_a_comment(text):
    assert "comment" in said(text) and "quotes" in said(text)


@pytest.mark.parametrize("line", ["# D | 9 | 9", "## 1 | 9 | 9", "#| D | 9 | 9 |", "# | D | 9 | 9 |", "#note"])
def test_a_row_left_out_on_purpose(line):
    assert len(payoffs(build(table("| L | R  # Bob's", line, '"#1" | 1 | 2  # the first')).shape)) == 2


@pytest.mark.parametrize(
    "cell",
    [
        "3 -3",
        "-1 +1",
        "(3 -3)",
        "3 -2",
        "a -a",
        "-a a",
        "1/-1",
        "3 (-3)",
        "1-a a-1",
        "½ -½",
        "3-3",
        "3\t-3",
        "-(a+b) (a+b)",
    ],
)
@pytest.mark.parametrize(
    "layout", [table("| L", "U | {}"), ZERO_SUM + "Ann moves:\n L: {}", HEAD + "let a = 1\npayoff {}"]
)
def test_a_pair_without_a_comma(layout, cell):
    assert "no comma" in said(layout.format(cell))


@pytest.mark.parametrize(
    ("cell", "value"),
    [("3 - 3", 0), ("5-2", 3), ("a -1", 1), ("2e - 3", 7), ("2e-a", 8), ("a(1-a)", -2), ("1*10^3", 1000)],
)
def test_one_number_in_a_cell(cell, value):
    assert flat(build(table("| L", f"U | {cell}")), a=2, b=0, c=0, e=5)[-1] == [value, -value]


@pytest.mark.parametrize(("cell", "mend"), [("1e-3", "*10^-3"), ("2.5e+2", "*10^2"), ("a + 1e-3", "e - 3")])
def test_an_exponent_beside_a_parameter_e(cell, mend):
    assert mend in said(table("| L", f"U | {cell}"))


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("A moves:\n for t in 1..3:\n  payoff 1, 1", "label of an action"),
        ("A moves:\n L: 1, 1\n else: 0, 0", "label of an action"),
        ("A moves:\n H Secretly: 1, 1", "`secretly`"),
        ("A moves privately:\n H: 1, 1", "`secretly`"),
        ("A moves at once:\n L: 1, 1", "information set"),
        ("A picks secretly from H, T\npayoff 0, 0", "write a name after `picks`"),
        (
            "A picks x from 0, 1\nif x == 0: B picks y at s from 0, 1\nelse: B picks y at S from 0, 1\npayoff 0, 0",
            "two sets",
        ),
        ("A picks x from H/T\npayoff 0, 0", "the only option"),
        ("A picks x from Heads, Tails, tails\npayoff 0, 0", "differ only in case"),
        ("A secretly picks x from H, T\npayoff 0, 0", "end of its line"),
        ("let pot = 1\nlet Pot = 2pot\npayoff pot, 0", "did you mean `pot`"),
        ("param a, b, positive\npayoff a, b", "one more parameter"),
        ("A picks x from 0,5, 1\npayoff x, 0", "`0.5`"),
        ("A picks x from 0..3, hidden\npayoff x, 0", "`secretly`"),
        ("simultaneously:\n A picks x from 0, 1\nB picks y from 0, 1\npayoff x, y", "outside `simultaneously`"),
    ],
)
def test_other_near_misses(rules, words):
    assert words in said(HEAD + rules)


@pytest.mark.parametrize(
    "label", ["else", "if high", "for t in 1..3", "go Secretly", "hidden", "0.3", "p", "#1", "2-10"]
)
def test_converted_labels_read_back(label):
    tree = read_efg(
        f'EFG 2 R "" {{ "A" }} c "" 1 "" {{ "{label}" 1/3 "0.7" 2/3 }} 0 '
        f'p "" 1 1 "once" {{ "{label}" "x" }} 0 t "" 1 "" {{ 1 }} t "" 2 "" {{ 2 }} p "" 1 1 0 t "" 2 t "" 1'
    )
    assert flat(build(write_game(tree))) == flat(tree)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (table("& L & R \\\\", "U & 1, 2 & 3, 4 \\\\"), "separated by `&`"),
        (table("\\begin{tabular}{c|cc}", "& L & R \\\\", "U & 1 & 3 \\\\", "\\end{tabular}"), "separated by `&`"),
        (table(",L,R", 'U,"1, 2","3, 4"'), "separated by commas"),
        (table("L, R", "U, 1, 3"), "separated by commas"),
        (table(";L;R", "U;1, 2;3, 4"), "separated by `;`"),
        (table("L  R", "U  1,2  3,4"), "separated by spaces"),
        (table("Payoffs", "| L | R", "U | 1 | 3"), "title"),
        (table("Bob", "| L", "U | 1"), "title"),
        (table("Payoffs, in euros", "  L | R", "U | 1 | 3"), "title"),
        (ZERO_SUM + "table Ann, Bob:\nThe game\n| L | R\nU | 1 | 3", "title"),
        (table("| L", "U | 1", head=ZERO_SUM + "Table 1: Payoffs\n"), "title"),
        (table("| L", "U | 1", head=ZERO_SUM + "Payoff matrix\n"), "title"),
        (table("| L", "U | 1", head="Game of Chicken\n" + ZERO_SUM), "itle"),
        (table("| L", "U | 1", head="Matching pennies\n" + ZERO_SUM), "title"),
    ],
)
def test_a_message_names_the_cause(text, words):
    assert words in said(text)
