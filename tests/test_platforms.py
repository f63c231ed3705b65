"""symgame inside other people's programs, and what can be tried here of Windows and macOS."""

import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from symgame import cli
from symgame.repl import editor


def printed_by(script, folder):
    (folder / "script.py").write_text(script)
    done = subprocess.run([sys.executable, "script.py"], cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.stderr == ""
    return done.stdout


@pytest.mark.parametrize("order", ["ours(), theirs(), ours()", "theirs(), ours(), theirs()"])
def test_highs_serves_us_and_a_model_with_its_own_thread_count(order, tmp_path):
    script = f"""
import highspy
from symgame.algebra.float_program import maximise

def ours():
    return maximise([(0, 1, 1.0), (1, 0, 3.0), (1, 1, -1.0)], 2, 2).values[0]

def theirs():
    model = highspy.Highs()
    model.setOptionValue("output_flag", False)
    model.setOptionValue("threads", 3)
    model.maximize(model.addVariable(0, 3))
    return model.getObjectiveValue()

print({order})
"""
    assert printed_by(script, tmp_path) == "3.0 3.0 3.0\n"


@pytest.mark.parametrize("method", ["fork", "spawn"] if sys.platform == "linux" else ["spawn"])
def test_a_time_out_works_inside_a_pool(method, tmp_path):
    script = f"""
import multiprocessing, symgame
from symgame.verbs import worker

worker.START_METHOD = {method!r}

def count(name):
    return len(symgame.load(name).solve(timeout=60)), multiprocessing.current_process().daemon

if __name__ == "__main__":
    with multiprocessing.get_context({method!r}).Pool(1) as pool:
        print(pool.map(count, ["gunfight", "chicken"]))
"""
    assert printed_by(script, tmp_path) == "[(5, True), (3, True)]\n"


def test_a_spawned_worker_serves_all_three_fronts_and_does_not_run_the_script_again(tmp_path):
    script = """
import io, sys, symgame
from symgame import cli
from symgame.verbs import worker

worker.START_METHOD = "spawn"
print(len(symgame.load("gunfight").solve(timeout=60)), flush=True)
cli.main(["convert", "gunfight", "-o", "mine.game"])
sys.stdin = io.TextIOWrapper(io.BytesIO(b"load mine.game\\n2p > 1\\n"))
cli.main([])
"""
    summary = "Wyatt Earp and the stranger: Earp, Stranger; for 0 < p < 1"
    assert printed_by(script, tmp_path) == f"5\n{summary}\np > 1/2\n"


def test_macos_does_not_fork(tmp_path):
    script = "import multiprocessing.connection, sys; sys.platform = 'darwin'\n"
    assert printed_by(script + "from symgame.verbs import worker; print(worker.START_METHOD)", tmp_path) == "spawn\n"


def test_the_windows_console_is_told_to_take_colours(monkeypatch):
    monkeypatch.setitem(sys.modules, "colorama", colorama := mock.Mock())
    with mock.patch("sys.platform", "win32"):
        cli._prepare_streams()
    colorama.just_fix_windows_console.assert_called_once_with()


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (r"C:\Tools\np.exe -multiInst", [r"C:\Tools\np.exe", "-multiInst"]),
        (r'"C:\Program Files\Ed\ed.exe" --wait', [r"C:\Program Files\Ed\ed.exe", "--wait"]),
        (r"\\server\C#\ed.exe", [r"\\server\C#\ed.exe"]),
        (r"/Applications/Some\ Editor -w", ["/Applications/Some Editor", "-w"]),
        ("no-such-vi -c 'set nu'", ["no-such-vi", "-c", "set nu"]),
    ],
)
def test_visual_comes_first_and_keeps_its_backslashes(command, words, monkeypatch):
    monkeypatch.setenv("EDITOR", "other")
    monkeypatch.setenv("VISUAL", command)
    with mock.patch("subprocess.run", return_value=mock.Mock(returncode=0)) as run:
        editor.edit_file(Path("a.game"))
    assert run.call_args.args[0] == [*words, os.path.abspath("a.game")]
