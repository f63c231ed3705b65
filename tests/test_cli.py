import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from symgame.cli import main
from symgame.verbs.files import example_text
from symgame.verbs.table_of_verbs import VERBS

ENDLESS = str(10**18)  # a budget
COMMAND = [sys.executable, "-m", "symgame"]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: (main(words), *capsys.readouterr())


def hard_game(size=12):
    """Far too many supports to finish soon."""
    rng = random.Random(1)
    rows = [
        [f"{rng.randrange(99)} + {rng.randrange(9)}p, {rng.randrange(99)}" for _ in range(size)] for _ in range(size)
    ]
    lines = [f"  r{i} | " + " | ".join(row) for i, row in enumerate(rows)]
    return "\n".join(
        ["players A, B", "param p in (0, 1)", "table A, B:", "  | " + " | ".join(f"c{j}" for j in range(size)), *lines]
    )


@pytest.mark.parametrize("verb", VERBS.values(), ids=lambda verb: verb.name)
def test_each_verb_runs_its_own_example_and_gives_json_and_latex(run, verb):
    status, text, _ = run(verb.name, "--help")
    assert status == 0
    assert all(option.flags[0] in text for option in verb.options)
    words = [verb.name, verb.game, *verb.example.split()]
    assert run(*words)[::2] == (0, "")
    words = words[: words.index("-o")] if "-o" in words else words
    assert "players" in json.loads(run(*words, "--json", "--steps")[1])
    assert run(*words, "--latex", "--steps", "--decimal")[1].startswith("% Needs")


def test_help_version_and_examples(run):
    assert all(name in run("--help")[1] for name in VERBS)
    assert run("--version")[1].startswith("symgame 0.")
    assert "Wyatt Earp" in run("examples")[1]
    assert run("examples", "gunfight")[1] == example_text("gunfight").content


def test_settings_may_stand_anywhere(run):
    found = json.loads(run("check", "--set", "p=3/4", "gunfight", "Earp=Draw", "--json", "Stranger=Draw/Draw")[1])
    assert (found["when"], found["parameters"]) == ("True", [])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("solve nowhere.game", "there is no file or example “nowhere.game”"),
        ("solve gunfigt", "did you mean gunfight?"),
        ("solve .", ". is a folder"),
        ("solve empty.game", "empty.game is empty"),
        ("solve latin.game", "latin.game, line 2: this is not UTF-8 text"),
        ("solve", "solve needs a game"),
        ("solv gunfight", "did you mean solve?"),
        ("gunfight", "did you mean: symgame solve gunfight"),
        ("solve gunfight --pur", "did you mean --pure?"),
        ("solve gunfight --weak", "it belongs to dominance"),
        ("solve gunfight p=1/2", "write --set p=1/2"),
        ("solve gunfight --pure --one", "do not go together"),
        ("solve chicken --extreme --concept pbe", "--extreme lists Nash"),
        ("solve gunfight --concept perfect", "choose from spe"),
        ("solve gunfight --timeout 0", "positive number"),
        ("solve gunfight --timeout soon", "--timeout"),
        ("solve gunfight --budget -1", "positive whole number"),
        ("solve gunfight -o nowhere/a.tex", "there is no folder"),
        ("solve gunfight -o ~nobody_at_all/a.tex", "there is no folder"),
        ("solve gunfight -o a.doc", "does not say what to write"),
        ("solve gunfight -o a.svg", "makes no picture"),
        ("solve gunfight --latex -o a.json", "does not go with"),
        ("examples nothing", "there is no example"),
    ],
)
def test_a_mistake_in_the_call_gets_one_line(run, words, message):
    Path("empty.game").write_text(" \n")
    Path("latin.game").write_bytes("players A\n# Zoë\n".encode("latin-1"))
    status, printed, error = run(*words.split())
    assert (status, printed, error.count("\n")) == (2, "", 1)
    assert message in error


@pytest.mark.parametrize("setting", ["p", "z=1", "p=2", "p=1/0"])
def test_a_bad_setting_is_named(run, setting):
    status, printed, error = run("solve", "gunfight", "--set", setting)
    assert (status, printed, error.count("\n")) == (2, "", 1)
    assert error.startswith(f"error: --set {setting}: ")


def test_a_mistake_in_the_file_has_its_place_in_text_and_json(run):
    Path("bad.game").write_text("players A, B\npayoff 1, zz\n")
    status, _, error = run("solve", "bad.game")
    assert status == 2
    assert error.splitlines()[1:3] == ["    payoff 1, zz", "              ^^"]
    (found,) = json.loads(run("solve", "bad.game", "--json")[1])["errors"]
    assert (found["line"], found["column"]) == (2, 11)


def test_a_file_wins_over_an_example_and_may_have_a_byte_order_mark(run):
    Path("gunfight").write_bytes("\ufeffplayers Solo\r\npayoff 7\r\n".encode())
    assert json.loads(run("solve", "gunfight", "--json")[1])["players"] == ["Solo"]


def test_a_time_out_gives_a_true_but_incomplete_answer(run):
    Path("hard.game").write_text(hard_game())
    status, printed, _ = run("solve", "hard.game", "--json", "--timeout", "3", "--budget", ENDLESS)
    found = json.loads(printed)
    assert (status, found["complete"]) == (3, False)
    assert "time-out of 3 s" in found["missing"]


def test_neither_a_mistake_nor_a_limit_damages_an_existing_file(run):
    Path("hard.game").write_text(hard_game(8))
    old = Path("old.tex")
    old.write_text("mine")
    assert run("solve", "gunfight", "--set", "p=2", "-o", "old.tex")[0] == 2
    status, printed, error = run("solve", "hard.game", "--budget", "1", "-o", "old.tex")
    assert (status, old.read_text()) == (3, "mine")
    assert "Incomplete" in printed
    assert "was left as it was" in error


def test_a_new_file_keeps_the_old_ones_link_and_mode(run):
    Path("real.tex").touch(0o600)
    Path("link.tex").symlink_to("real.tex")
    assert run("solve", "gunfight", "-o", "link.tex") == (0, "", "")
    assert r"\documentclass" in Path("real.tex").read_text()
    assert Path("real.tex").stat().st_mode & 0o777 == 0o600
    assert sorted(os.listdir()) == ["link.tex", "real.tex"]


def test_piped_output_is_plain_utf8_in_any_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    typed = example_text("gunfight").content.encode()
    printed = subprocess.check_output([*COMMAND, "solve", "-"], input=typed, env=environment).decode()
    assert "p ≥ 1/2" in printed
    assert "\x1b" not in printed


def test_a_closed_pipe_gets_one_line():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "solve", "gunfight"], stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert done.returncode == 2
    assert done.stderr == "error: the answer could not be written to its end: the pipe was closed\n"


def test_a_terminal_shows_progress_and_ctrl_c_stops_cleanly(tmp_path, monkeypatch):
    pytest.importorskip("pty")  # Windows has none
    pexpect = pytest.importorskip("pexpect")
    monkeypatch.setenv("TERM", "xterm")
    (tmp_path / "hard.game").write_text(hard_game())
    words = [*COMMAND[1:], "solve", "hard.game", "--budget", ENDLESS]
    terminal = pexpect.spawn(COMMAND[0], words, cwd=tmp_path, encoding="utf-8", timeout=60)
    terminal.expect(r"\d s: .*Ctrl-C stops it")
    terminal.sendintr()
    terminal.expect(pexpect.EOF)
    assert terminal.before.endswith("Stopped.\r\n")
    assert "Traceback" not in terminal.before
    assert terminal.wait() == 130
