"""Each kind of mistake is reported at its line, with its cause and its mend. Each limit stops the work."""

import re
from pathlib import Path

import pytest

from symgame.diagnostics import GameError, LimitError
from symgame.elaborate import Source
from symgame.syntax import limits
from tests.elaborate.trees import HEAD, build, mistakes, only_mistake

FOLDER = Path(__file__).parents[1] / "games" / "mistakes"
SAID = {
    "ambiguous_product": "`(1/2)*p` or `1/(2*p)`",
    "decimal_comma": "a decimal needs a point",
    "deck_too_small": "no card left",
    "different_actions": "from x, y here and from l, r there",
    "divisor_may_vanish": "when c = 0 (add `assume c > 0`)",
    "empty_domain": "no value satisfies `p > 2`",
    "endless_loop": "passes the limit",
    "forgetful": "A would forget",
    "huge_power": "passes the limit",
    "huge_tree": "passes the limit",
    "missing_colon": "a colon is missing",
    "misspelt_player": "did you mean Bob?",
    "nature_unseen": "`seen by A`",
    "no_payoff": "without a payoff",
    "not_zero_sum": "do not add up to zero",
    "odds_do_not_sum": "make the last one `1 - p`",
    "odds_without_range": "add `assume 0 <= p <= 1`",
    "one_payoff": "`zero-sum`",
    "python_call": "the only functions are",
    "same_action_twice": "`L` is listed twice",
    "short_row": "1 cell, but the table has 2 columns",
    "swapped_table": "list B before A",
    "symbolic_shape": "--set n=",
    "undeclared_name": "`param q`",
    "uneven_indent": "matches no line above",
}


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.game")), ids=lambda path: path.stem)
def test_a_mistake_is_reported_on_its_line(path, monkeypatch):
    monkeypatch.setattr(limits, "NODES", 5_000)
    text = path.read_text()
    with pytest.raises(GameError) as caught:
        Source.read(text, path.name).build()
    (found,) = caught.value.diagnostics
    assert SAID[path.stem] in str(found)
    assert (found.source, found.excerpt) == (path.name, text.splitlines()[found.place.line - 1])
    assert "# here" in found.excerpt
    assert isinstance(caught.value, LimitError) == ("past the limit" in text)


@pytest.mark.parametrize(
    "text",
    [
        *((FOLDER / f"{name}.game").read_text() for name in ["deck_too_small", "divisor_may_vanish"]),
        HEAD + "nature picks t from 1 with p, 2 with q, 3 with 1 - p - q, publicly\npayoff t, 0",
        HEAD + "payoff (p - q)^-2, 0",
        "players A\ninteger param n\ndeck n - 2 of Q, 5 of K\ndeal a\npayoff 0",
    ],
)
def test_the_suggested_assumption_mends_the_game(text):
    condition = re.search("`assume (.*)`", only_mistake(text))[1]
    assert Source.read(text).assume(condition).build().pieces


def test_independent_mistakes_are_reported_together():
    text = "players Ann, Bob\nAnn moves\n L: z, z\n R: 1/2p, 0\n M:\n  bob moves:\n   l: 1\n"
    assert [(m.place.line, m.place.column) for m in mistakes(text)] == [(2, 10), (3, 5), (4, 5), (6, 3), (7, 7)]
    played = HEAD + "A moves:\n L: 1/(p - q), 0\n M: pass\n R: 1/0, 0"
    assert [m.place.line for m in mistakes(played)] == [4, 5, 6]


def test_a_line_with_a_mistake_causes_no_others():
    assert "never closed" in only_mistake("players A\nparam p in (0, 1\nA moves:\n L: p")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("A picks t from a, b\nif t == a or b: payoff 1, 1\npayoff 0, 0", "`b` is not a condition"),
        ("A picks t from a, b\nif t < b: payoff 1, 1\npayoff 0, 0", "no order"),
        ("A picks t from high, low\nif t == hihg: payoff 1, 1\npayoff 0, 0", "did you mean `high`?"),
        ("A picks t from high, low\npayoff t, 0", "is the label `high`"),
        ("A picks t from p, high\npayoff 0, 0", "cannot be a label too"),
        ("A picks t from 1, high\npayoff 0, 0", "use one kind"),
        ("A picks t from 0..2, 1\npayoff 0, 0", "offered twice"),
        ("let n = 1\nA picks t from 2..n\npayoff 0, 0", "nothing to pick"),
        ("A picks t from 0..1 by 0\npayoff 0, 0", "steps of zero"),
        ("A picks t from a with p, b with 1 - p\npayoff 0, 0", "only nature"),
        ("nature picks t from a with p, b, publicly\npayoff 0, 0", "though others do"),
        ("nature picks t from a with 0.33, b with 0.66, publicly\npayoff 0, 0", "1/3"),
        ("simultaneously:\n A picks x from 0..1, secretly\npayoff 0, 0", "made unseen"),
        ("simultaneously:\n let x = 1\npayoff 0, 0", "only `picks`"),
        ("if p > 1/2: A picks x from 0..1\nelse: A picks x from 0..1\npayoff 0, 0", "--set p="),
        ("if p > 1/2: payoff 1, 1\nA picks x from 0..1\npayoff 0, 0", "--set p="),
        ("if p > q: let n = 1\nelse: let n = 2\nA picks x from 0..n\npayoff 0, 0", "--set p=...,q="),
        ("show p to A\npayoff 0, 0", "--set p="),
        ("payoff 2^p, 0", "--set p="),
        ("payoff 2^(1/2), 0", "whole number"),
        ("payoff sqrt(p), 0", "takes a number"),
        ("payoff sqrt(-2), 0", "negative"),
        ("payoff 1, 1\npayoff 0, 0\npayoff 2, 2", "no play can reach this statement"),
        ("if p > 2: payoff 1, 1\npayoff 0, 0", "no play can reach this statement"),
        ("for t in 1..3:\n A picks x from 0..1\n payoff x, 0", "second pass"),
        ("A picks x from 0..1\nif x == 1: let y = 1\npayoff y, 0", "no value yet"),
        ("let p = 1\npayoff 0, 0", "is a parameter"),
        ("let gain = 1\npayoff 0, 0", "kept for later use"),
        ("payoff 0, 0\nparam z", "declarations come first"),
        ("param p\npayoff 0, 0", "already declared"),
        ("deal a to A\npayoff 0, 0", "no deck"),
        ("deck p of Q\npayoff 0, 0", "`integer param`"),
        ("deck 1 of Q\ndeal a\ndeal b\npayoff 0, 0", "no card left"),
        ("deck 1 of Q, 1 of Q\npayoff 0, 0", "listed twice"),
        ("deck 1 of 2, 1 of 1\npayoff 0, 0", "low to high"),
        ("deck 1 of Q\ndeck 1 of K\npayoff 0, 0", "on one line"),
        ("table A, A:\n | L\n U | 0, 0", "both the row and the column"),
    ],
)
def test_more_kinds(rules, words):
    assert words in only_mistake(HEAD + rules)


@pytest.mark.parametrize(
    ("limit", "small", "rules"),
    [
        ("CHARACTERS", 50, "pass\n" * 20),
        ("LINES", 10, "pass\n" * 20),
        ("LINE", 40, "let x = " + "1 + " * 20 + "1\n"),
        ("TOKENS", 30, "let x = 1\n" * 20),
        ("PLAYERS", 1, ""),
        ("PARAMETERS", 1, ""),
        ("NESTING", None, "let x = " + "(1 + " * 2000 + "1" + ")" * 2000 + "\n"),
        ("NESTING", None, "if " + "not " * 2000 + "p > 0: pass\n"),
        ("EXPONENT", None, "let x = (p^9000)^2\n"),
        ("DIGITS", None, "let x = 3\nfor t in 1..99: let x = x*x\n"),
        ("DIGITS", None, "let x = " + "9" * 5000 + "\n"),
        ("TERMS", None, "let x = (1 + p + q)^900\n"),
        ("TERMS", None, "let x = 1 + p + q\nfor t in 1..99: let x = x*x\n"),
        ("ROOT_DEGREE", None, "let x = " + "sqrt(1 + " * 9 + "2" + ")" * 9 + "\n"),
        ("PASSES", None, "A picks x from 0..1 by 10^-9\n"),
        ("CELLS", 3, "table A, B:\n | a | b\n c | 0, 0 | 0, 0\n d | 0, 0 | 0, 0\n"),
        ("STEPS", 10_000, "for s in 1..999:\n for t in 1..999: pass\n"),
        ("PIECES", 8, "let x = 0\nfor t in 1..99: let x = x + max(p, 1/t)\n"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_limit_stops_the_work_and_names_the_way_on(limit, small, rules, monkeypatch):
    if small:
        monkeypatch.setattr(limits, limit, small)
    with pytest.raises(LimitError) as caught:
        build(HEAD + rules + "payoff 0, 0")
    (found,) = caught.value.diagnostics
    assert f"{getattr(limits, limit):,}" in found.message
    assert found.place and found.hint


def test_the_docs_state_every_limit():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text()
    stated = dict(re.findall(r"(?m)^\| `([A-Z_]+)` \| ([\d,]+) \|", page))
    assert stated == {name: f"{value:,}" for name, value in vars(limits).items() if name.isupper()}
