"""Reading .nfg and .efg files."""

import pytest

from symgame.algebra import Formula
from symgame.diagnostics import GameError, LimitError
from symgame.formats import read_efg, read_nfg
from symgame.model.finite.sequence_form import sequence_form
from symgame.syntax import limits
from tests.elaborate.trees import build, flat, payoffs, set_names

NFG = 'NFG 1 R "Title" { "A" "B" } '
EFG = 'EFG 2 R "Title" { "A" "B" }\n'


@pytest.mark.parametrize(
    "text",
    [
        NFG + "{ 2 3 } 1 2 0 0 3 4 1 2 .5 -1/3 0 0",
        '\ufeffNFG\u00a01 D "Two\r\nlines" { "A" "B" }\r\n{ 2, 3 } "A note"\r\n1.0 2 0 0 3e0 +4 1 2 0.5 −1/3 0 0\r\n',
        NFG + '{ { "1" "2" } { "" "" "" } } "" { { "x" 1, 2 } { "" 3 4 } { "" 1/2, -1/3 } } 1 0 2 1 3 0',
        "NFG 1 R “Title” { “A” “B” } { 2 3 } 1 2 0 0 3 4 1 2 .5 -1/3 0 0",
    ],
)
def test_both_layouts_run_through_the_first_players_strategies_first(text):
    table = "players A, B\ntable A, B:\n | 1 | 2 | 3\n 1 | 1, 2 | 3, 4 | 1/2, -1/3\n 2 | 0, 0 | 1, 2 | 0, 0"
    assert flat(read_nfg(text)) == flat(build(table))


def test_three_players():
    game = read_nfg('NFG 1 R "" { "" "" "" } { 2 1 2 } ' + " ".join(f"{n} 0 0" for n in range(4)))
    assert [cell[0] for cell in payoffs(game.shape)] == [0, 2, 1, 3]
    assert game.players == ("Player 1", "Player 2", "Player 3")


def test_names_are_made_distinct_and_printable():
    game = read_nfg('NFG 1 R "a \\"b\\"\n\x1b c\\d" { "X" "X" } { { "x" "x" "x (2)" } { "" } } 0 0 0 0 0 0')
    assert (game.title, game.players) == ('a "b" c\\d', ("X", "X (2)"))
    assert [at.actions for at in game.shape.members] == [("x", "x (3)", "x (2)"), ("1",)]


def test_a_tree_with_everything_that_the_format_allows():
    game = read_efg(
        f"""EFG 2 D "" {{ "A" "B" "Idle" }} "A note
        on two lines"
        c "root" 1 "" {{ "high" .25 "low" 3/4 "never" 0 }} 7 "ante" {{ -1, -1, 0 }}
        p "" 1 5 "(1,1)" {{ "in" "out" }} 0
        p "" 2 1 "unsure" {{ "only" }} 7
        t "" 2 "" {{ {2**70} 1 0 }}
        t "" 0
        p "" 1 2 "" {{ "in" "out" }} 0  p "" 2 1 0  t "" 2  t "" 7
        t "" 0"""
    )
    assert payoffs(game.shape) == [(2**70 - 2, -1, 0), (-1, -1, 0), (2**70 - 1, 0, 0), (-2, -2, 0), (-1, -1, 0)]
    assert game.shape.nodes[0].odds == (Formula(1, 4), Formula(3, 4), 0)
    assert (set_names(game, 0), set_names(game, 1)) == (["high", "low"], ["unsure"])
    assert game.knowledge == ("sees nature's moves", "sees A's moves", "never moves")


def test_imperfect_recall_is_read():
    game = read_efg(EFG + 'p "" 1 1 "fog" { "exit" "on" } 0 t "" 0 p "" 1 1 0 t "" 1 "" { 4 0 } t "" 0')
    assert sequence_form(game.shape).forgetful_set.name == "fog"


def test_rounded_probabilities_are_scaled_with_a_warning():
    game = read_efg(EFG + 'c "" 1 "" { "a" 0.333333 "b" 0.333333 "c" 0.333333 } 0' + ' t "" 0' * 3, "old.efg")
    assert game.shape.nodes[0].odds == (Formula(1, 3),) * 3
    assert [(warning.source, warning.place.line) for warning in game.warnings] == [("old.efg", 2)]


@pytest.mark.parametrize(
    ("read", "text", "line", "words"),
    [
        (read_nfg, "", 1, "is empty"),
        (read_nfg, EFG, 1, "rename it to end in .efg"),
        (read_nfg, NFG.replace("1", "3") + "{ 1 1 } 0 0", 1, "version"),
        (read_nfg, NFG + "{ 2 1 }\n1 2\n3", 3, "needs 4 payoffs"),
        (read_nfg, NFG + "{ 1 1 }\n1,5 2", 2, "a decimal needs a point"),
        (read_nfg, NFG + "{ 1 1 }\n1 p", 2, "write a .game file"),
        (read_nfg, NFG + "{ 1 1 }\n1\n1/0", 3, "divides by zero"),
        (read_nfg, NFG + "{ 1 1 }\n1 1.2.3", 2, "not a number"),
        (read_nfg, NFG + "{ 1 1 }\n1 2²", 2, "`²`"),
        (read_nfg, NFG + "{ 1 0 } 0", 1, "no strategies"),
        (read_nfg, NFG + "{ 1 } 0 0", 1, "strategies for 1"),
        (read_nfg, NFG + '{ 1 1 } { { "" 1 1 } }\n2', 2, "no outcome 2"),
        (read_nfg, NFG + '{ 1 1 } {\n{ "" 1 } } 1', 2, "for 2 players"),
        (read_efg, EFG + 'p "" 3 1 "" { "a" } 0\nt "" 0', 2, "no player 3"),
        (read_efg, EFG + 'p "" 1 1 0\nt "" 0', 2, "has no actions"),
        (read_efg, EFG + 'p "" 1 1 "" { "a" "b" } 0\nt "" 0', 2, "before the branch `b`"),
        (read_efg, EFG + 't "" 0\nt "" 0', 3, "complete before this node"),
        (read_efg, EFG + 't "" 1', 2, "has no payoffs"),
        (read_efg, EFG + 't "" 0 "" { 1 1 }', 2, "outcome 0"),
        (read_efg, EFG + 'p "" 1 1 "" { "a" } 1 "" { 1 1 }\nt "" 1 "" { 2 2 }', 3, "other payoffs on line 2"),
        (read_efg, EFG + 'p "" 1 1 "" { "a" } 0\np "" 1 1 "" { "b" } 0\nt "" 0', 3, "other actions on line 2"),
        (read_efg, EFG + 'c "" 1 "" { "a" 0.3 "b" 0.3 } 0', 2, "add up to 3/5"),
        (read_efg, EFG + 'c "" 1 "" { "a" -1 "b" 2 } 0', 2, "negative"),
        (read_efg, EFG + 't "', 2, "never closed"),
    ],
)
def test_a_mistake_has_its_place_and_cause(read, text, line, words):
    with pytest.raises(GameError) as caught:
        read(text, "file")
    (found,) = caught.value.diagnostics
    assert (found.source, found.place.line) == ("file", line)
    assert words in str(found)


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (read_nfg, NFG + "{ 99999 99999 } 0"),
        (read_nfg, NFG + "{ 1 1 } 0 1e999999999"),
        (read_efg, EFG + 'p "" 1 1 "" { "a" } 0\n' + 'p "" 1 1 0\n' * 20),
        (read_efg, EFG + 'p "" 1 1 "" { ' + '"" ' * 500),
    ],
)
def test_limits(read, text, monkeypatch):
    monkeypatch.setattr(limits, "NODES", 10)
    monkeypatch.setattr(limits, "GAMBIT_TOKENS", 400)
    with pytest.raises(LimitError):
        read(text)
