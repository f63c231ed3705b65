import json
import sys
from pathlib import Path

import pytest

import symgame
from symgame.repl.entries import COMMANDS, entries, is_unfinished
from symgame.repl.session import Session
from symgame.verbs.arguments import split_words
from symgame.verbs.files import example_names, example_text
from symgame.verbs.table_of_verbs import VERBS
from symgame.verbs.worker import Worker

TYPED = "# Who enters?\nplayers Firm\nparam c > 0\n\nFirm moves:  # the only move\n    out: 0\n    enter: 2 - c\n"


@pytest.fixture
def session(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Worker() as worker:
        yield Session(worker, confirm=lambda question: False)


@pytest.fixture
def enter(session, capsys):
    def typed(text):
        session.enter(text)
        return "".join(capsys.readouterr())

    return typed


@pytest.mark.parametrize("name", example_names())
def test_any_example_can_be_pasted_whole(name):
    text = example_text(name).content
    assert [(entry.text, entry.is_game) for entry in entries(f"{text}solve\n{text}{text}\np + 1")] == [
        (text, True),
        ("solve", False),
        (text, True),
        (text, True),
        ("p + 1", False),
    ]


def test_words_that_are_both_commands_and_rules():
    text = (
        "players A, B\nparam p\nassume p > 0\nlet a = 1\nshow a to B\npayoff p, 1\n"
        "assume p < 1\nshow\ntable --set q=1,k=2"
    )
    assert [entry.text for entry in entries(text)][1:] == ["assume p < 1", "show", "table --set q=1,k=2"]


@pytest.mark.parametrize(
    ("text", "goes_on"),
    [
        ("solve", False),
        ("", False),
        ("players A", True),
        ("players A\n", True),
        ("players A\n\n", False),
        ("players A\npayoff 1", True),
        ("players A\npayoff 1\n", False),
        ("players A\npayoff 1\nsolve", False),
        ("players A\nA moves:\n    x: 1\n    solve --pure", False),
        ("players A\nA moves:\n    check back: 1", True),
        ("param q", False),
        ("solve:", False),
    ],
)
def test_when_enter_opens_another_line(text, goes_on):
    assert is_unfinished(text) == goes_on


def test_a_rule_waits_for_more_if_it_continues_a_game():
    assert is_unfinished("B moves:", has_open_game=True)


def test_words_split_as_people_type_them():
    assert split_words("""A=Don't "B=Go on" --assume 'p < 1' a\\b # why""") == [
        "A=Don't",
        "B=Go on",
        "--assume",
        "p < 1",
        "a\\b",
    ]


def test_a_typed_game_answers_verbs_and_bare_formulas(enter, session):
    assert "equilibrium for c ≤ 2" in enter(TYPED + "check Firm=enter")
    assert enter("(c^2 - 1)/(c + 1)") == "c − 1\n"
    assert enter("c^2 > 4") == "c > 2\n"
    assert enter("c > -1") == "always\n"
    assert "$" in enter("c^2 < 4\nlatex")
    assert sorted(enter("min(c, 1)").splitlines()) in (["1 if c > 1", "c if c ≤ 1"], ["1 if c ≥ 1", "c if c < 1"])
    assert session.status == 0


def test_rules_after_a_blank_line_continue_the_game(enter):
    assert "error" in enter("players A\nA picks x from 1..3\n")
    assert "error" not in enter("payoff x\n")
    assert json.loads(enter("solve --json"))["equilibria"][0]["payoffs"] == {"A": "3"}


def test_set_assume_unset_and_undo(enter):
    enter("load gunfight\nassume p < 1/2")
    assert enter("set p=1/4").endswith("with p = 1/4\n")
    assert enter("unset p").endswith("for 0 < p < 1/2\n")
    assert enter("undo").endswith("with p = 1/4\n")
    assert enter("undo\nundo\nundo").endswith("for 0 < p < 1\nThere is no game now.\n")


@pytest.mark.parametrize(
    "line",
    [
        "set p=2",
        "set",
        "assume p > 1",
        "unset p",
        "load nowhere",
        "players A\npayoff zz\n",
        "solv",
        "p +",
        "show me",
        "solve --weak",
        "solve chicken",
        "reload",
        "save",
        "save a.nfg",
        "latex",
        "help nothing",
        "payoff 1",
    ],
)
def test_a_failed_line_changes_nothing(enter, session, line):
    enter("load gunfight")
    before = session.state, list(session.earlier)
    assert enter(line).startswith("error: ")
    assert (session.state, session.earlier, session.status) == (*before, 2)


def test_a_game_that_needs_a_value_can_be_given_one(enter, session):
    assert "warning" in enter("players A\ninteger param n >= 1\nA picks x from 0..n\npayoff x\n")
    enter("set n=3")
    assert json.loads(enter("solve --json"))["equilibria"][0]["payoffs"] == {"A": "3"}


def test_latex_repeats_the_last_result_even_after_a_change(enter):
    enter("load gunfight\nsolve --pure\nset p=1/4")
    assert "5 - 3p" in enter("latex")


def test_save_keeps_comments_and_builds_settings_in(enter, session):
    enter(TYPED + "set c=1/2\nsave entry")
    text = Path("entry.game").read_text()
    assert "# Who enters?" in text
    assert "# the only move" in text
    assert symgame.load("entry.game").solve()[0].payoffs["Firm"] * 2 == 3
    assert not session.has_unsaved


def test_a_typed_game_stays_unsaved_when_another_is_loaded_and_saved(enter, session):
    enter(TYPED + "load gunfight\nsave other")
    assert session.has_unsaved


def test_save_replaces_only_the_file_that_was_loaded_and_has_not_changed(enter, session):
    Path("mine.game").write_text(TYPED)
    Path("other.game").write_text("theirs")
    assert enter("load mine.game\nassume c < 1\nsave").endswith("Saved mine.game.\n")
    assert "was left as it was" in enter("save other.game")
    Path("mine.game").write_text("changed outside")
    assert "was left as it was" in enter("save")
    assert (Path("other.game").read_text(), Path("mine.game").read_text()) == ("theirs", "changed outside")
    session.confirm = lambda question: True
    enter("save other.game")
    assert "assume c < 1" in Path("other.game").read_text()


def test_reload_keeps_what_is_set(enter):
    Path("mine.game").write_text(TYPED)
    enter("load mine.game\nset c=1")
    Path("mine.game").write_text(TYPED.replace("2 - c", "9 - c"))
    enter("reload")
    assert json.loads(enter("solve --json"))["equilibria"][0]["payoffs"] == {"Firm": "8"}


def test_edit_mends_a_refused_text_and_changes_a_loaded_file(enter, monkeypatch):
    Path("editor.py").write_text(
        "import sys, pathlib\np = pathlib.Path(sys.argv[1])\n"
        "p.write_text(p.read_text().replace('zz', '1').replace('2 - c', '5'))"
    )
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", f"{sys.executable} editor.py")
    enter("players A\npayoff zz\n\nedit")
    assert enter("show") == "players A\npayoff 1\n"
    Path("mine.game").write_text(TYPED)
    enter("load mine.game\nedit")
    assert "enter: 5" in Path("mine.game").read_text()
    assert "enter: 5" in enter("show")


def test_help_has_an_example_for_each_verb(enter):
    for name in (*VERBS, *COMMANDS):
        assert f"  {name}" in enter("help")
        assert "example:" in enter(f"help {name}")


def test_habits_from_other_prompts(enter, session):
    assert "there is no command “ls”" in enter("ls")
    assert "own prompt" in enter("symgame solve gunfight")
    assert enter("?") == enter("help")
    assert "To give the value, type: set p = 0.3" in enter("load gunfight\np = 0.3")
    assert enter("2q").startswith("error: `q` was never declared")
    enter("exit()")
    assert session.has_quit
