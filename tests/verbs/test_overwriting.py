"""No output replaces its own input, and none replaces a .game file unless it is forced to."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

import symgame
from symgame.cli import main
from symgame.verbs.files import example_text

MINE = "# by hand\nplayers A\nparam c > 0\nA moves:\n    out: 0\n    enter: 2 - c\n"
OWN_INPUT = "is the file that the game was read from"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="there, making a link takes a privilege")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("mine.game").write_text(MINE)
    Path("sub").mkdir()


@pytest.fixture
def run(capsys):
    return lambda line: (main(line.split()), "".join(capsys.readouterr()))


@pytest.fixture
def script(run, monkeypatch):
    def typed(text):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return run("")

    return typed


@pytest.mark.parametrize("name", ["mine.game", "./mine.game", "sub/../mine.game", "~/mine.game", "s.game", "h.game"])
def test_the_input_is_never_replaced(run, script, name):
    Path("s.game").symlink_to("mine.game")
    os.link("mine.game", "h.game")
    for status, said in (
        run(f"convert mine.game --set c=1 --force -o {name}"),
        run(f"convert {name} --set c=1 --force -o mine.game"),
        script(f"load mine.game\nset c=1\nconvert --force -o {name}\n"),
    ):
        assert status == 2
        assert OWN_INPUT in said
    with pytest.raises(symgame.GameError, match=OWN_INPUT):
        symgame.load("mine.game").set(c=1).unset("c").assume("c < 1").convert(name, force=True)
    assert Path(name).expanduser().read_text() == MINE


def test_other_verbs_and_formats_keep_their_input_too(run, monkeypatch):
    Path("mine.txt").write_text(MINE)
    assert OWN_INPUT in run("solve mine.txt -o mine.txt")[1]
    assert run("convert chicken -o c.nfg")[0] == 0
    assert OWN_INPUT in run("convert c.nfg -o c.nfg")[1]
    result = symgame.load("mine.txt").solve(timeout=60)
    monkeypatch.chdir("sub")
    with pytest.raises(symgame.GameError, match=OWN_INPUT):
        result.save("../mine.txt")
    result.save("mine.txt")
    assert Path("../mine.txt").read_text() == MINE


def test_a_file_on_standard_input_is_an_input():
    words = [sys.executable, "-m", "symgame", "convert", "-", "--set", "c=1", "--force", "-o", "mine.game"]
    with open("mine.game") as file:
        assert OWN_INPUT in subprocess.run(words, stdin=file, capture_output=True, text=True).stderr
    assert Path("mine.game").read_text() == MINE


@pytest.mark.parametrize("command", ["convert chicken", "examples chicken"])
def test_replacing_a_game_takes_force(run, command):
    status, said = run(f"{command} -o mine.game")
    assert (status, Path("mine.game").read_text()) == (2, MINE)
    assert "add --force" in said
    assert run(f"{command} -o mine.game --force") == (0, "")
    assert Path("mine.game").read_text("utf-8") == example_text("chicken").content
    assert run(f"{command} -o mine.game") == (0, "")  # nothing would be lost


def test_replacing_a_game_takes_force_in_python():
    with pytest.raises(symgame.GameError, match="holds a game already"):
        symgame.load("chicken").convert("mine.game")
    symgame.load("chicken").convert("mine.game", force=True)
    assert symgame.load("mine.game").players == ("James", "Dean")


@pytest.mark.parametrize("line", ["convert chicken -o link.nfg", "solve chicken -o link.txt"])
def test_a_link_with_another_ending_still_leads_to_a_game(run, line):
    Path(line.split()[-1]).symlink_to("mine.game")
    assert (run(line)[0], Path("mine.game").read_text()) == (2, MINE)


@pytest.mark.parametrize("command", ["save mine.game", "convert -o mine.game", "examples chicken -o mine.game"])
def test_replacing_a_game_takes_force_at_the_prompt(script, command):
    assert (script(f"load chicken\n{command}\n")[0], Path("mine.game").read_text()) == (2, MINE)
    assert script(f"load chicken\n{command} --force\n")[0] == 0
    assert symgame.load("mine.game").players == ("James", "Dean")


def test_save_does_not_put_game_text_in_the_gambit_file_that_was_loaded(run, script):
    run("convert chicken -o c.nfg")
    Path("link.game").symlink_to("c.nfg")
    assert script("load c.nfg\nsave link.game --force\n")[0] == 2
    assert Path("c.nfg").read_text().startswith("NFG")


@pytest.mark.parametrize("line", ["examples -o new.game", "examples chicken -o new.nfg", "examples chicken -o"])
def test_examples_writes_only_one_game_as_a_game(run, line):
    assert run(line)[0] == 2
    assert sorted(os.listdir()) == ["mine.game", "sub"]


@pytest.mark.parametrize("line", ["solve chicken -o x.tex", "convert chicken -o x.game", "examples chicken -o x.game"])
def test_a_deleted_current_folder_is_named(run, script, line):
    os.chdir("sub")
    os.rmdir(Path.cwd())
    for status, said in (run(line), script("load chicken\nsave x.game\n")):
        assert status == 2
        assert "the current folder no longer exists" in said
