"""The grammar file is the definition: lark needs nothing else to read the examples."""

import logging
from pathlib import Path

import pytest
from lark import Lark, UnexpectedInput, logger

from symgame.syntax.keywords import DECLARATIONS, KEYWORDS, NOT_IN_LABELS, OPENERS
from symgame.syntax.slips import FORMS
from tests.elaborate.trees import EXAMPLES

GRAMMAR = (Path(__file__).parents[2] / "grammar" / "game.lark").read_text(encoding="utf-8")
STARTS = ["top", "statement", "branch", "phase", "conduct", "header", "divider", "row"]
STOCK = Lark(GRAMMAR, parser="lalr", start=STARTS)


@pytest.mark.parametrize("name", EXAMPLES)
def test_stock_lark_parses_each_line_of_an_example(name):
    above = []  # the indentation and the kind of each enclosing line
    kind = None
    for line in EXAMPLES[name].splitlines():
        if line.strip()[:1] in ("", "#"):
            continue
        indent = len(line) - len(line.lstrip())
        above = [each for each in above if each[0] < indent]
        rule = {None: "top", "move": "branch", "table": "row", "strategy": "phase"}.get(
            above[-1][1] if above else None, "conduct" if above and above[0][1] == "strategy" else "statement"
        )
        kind = STOCK.parse(line, "header" if kind == "table" else rule).data
        above.append((indent, kind))


def test_stock_lark_parses_a_markdown_table():
    assert len(list(STOCK.parse("| A \\ B | L | R |", "header").find_data("word"))) == 2
    assert STOCK.parse("|---|:-:|--|", "divider").data == "divider"
    assert len(list(STOCK.parse("| U | (1, 2) | 3, 2p |  # up", "row").find_data("payoffs"))) == 2


@pytest.mark.parametrize("line", ["A moves attack:", "A picks x fromage", "deal a tom", "A moves, seen bye:"])
def test_a_keyword_is_a_whole_word(line):
    with pytest.raises(UnexpectedInput):
        STOCK.parse(line, "top")


def test_the_grammar_has_no_conflicts(caplog):
    with caplog.at_level(logging.WARNING, logger.name):
        Lark(GRAMMAR, parser="lalr", start=[*STARTS, "formulas", "settings"], debug=True)
    assert "conflict" not in caplog.text


def test_the_keyword_lists_follow_the_grammar():
    assert set(KEYWORDS) == {
        terminal.name.strip("_").lower().replace("_", "-")
        for terminal in STOCK.terminals
        if terminal.pattern.value.endswith(r"\b")
    }
    assert {"players", "zero-sum"} < set(DECLARATIONS) < set(OPENERS) < set(FORMS) < set(KEYWORDS)
    assert "with" in NOT_IN_LABELS and set(NOT_IN_LABELS) < set(KEYWORDS)
