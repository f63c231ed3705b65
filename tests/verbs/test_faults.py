"""Closed streams, an early Ctrl-C and faults of our own end in one line."""

import io
import json
import os
import signal
import subprocess
import sys

import pytest

import symgame
from symgame.cli import main
from symgame.verbs import worker
from symgame.verbs.faults import Fault

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the worker has to inherit the planted faults")


def in_shell(line, folder):
    command = ["sh", "-c", f'"$0" -m symgame {line}', sys.executable]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("solve gunfight >&-", 2, "error: the answer could not be written to its end: standard output is closed\n"),
        ("solve - <&-", 2, "error: standard input is closed\n"),
        ("<&-", 2, "error: standard input is closed\n"),
        ("solve nothing 2>&-", 2, ""),
        ("solve nothing 2>/dev/full", 2, ""),
        ("solve gunfight <&- >&- 2>&-", 2, ""),
    ],
)
def test_a_closed_stream_that_is_needed(line, status, said, tmp_path):
    assert in_shell(line, tmp_path) == (status, "", said)


def test_a_closed_stream_that_is_not_needed(tmp_path):
    status, printed, _ = in_shell("solve gunfight <&- 2>&-", tmp_path)
    assert status == 0
    assert in_shell("solve gunfight -o out.txt <&- >&- 2>&-", tmp_path)[0] == 0
    assert "p ≥ 1/2" in printed
    assert "p ≥ 1/2" in (tmp_path / "out.txt").read_text()


@pytest.mark.parametrize("module", ["symgame.diagnostics", "symgame.verbs.worker", "argparse", "multiprocessing.util"])
def test_ctrl_c_at_start_up(module):
    code = f"""
import os, runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, given: event == "import" and given[0] == {module!r} and os.kill(os.getpid(), 2))
sys.argv = ["symgame", "solve", "gunfight"]
runpy.run_module("symgame", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "Stopped.\n")


def failing(error):
    def fail(*arguments):
        raise error

    return fail


@pytest.mark.parametrize("place", ["symgame.solve.finite.equilibria.solve", "symgame.verbs.running.file_of"])
@pytest.mark.parametrize("error", [ZeroDivisionError("two\nlines"), OSError(5, "two lines"), EOFError("two lines")])
def test_a_fault_gets_one_line_in_the_shell_and_at_the_prompt(place, error, monkeypatch, capsys):
    monkeypatch.setattr(place, failing(error))
    assert main(["solve", "gunfight"]) == 1
    printed, said = capsys.readouterr()
    assert (printed, said.count("\n")) == ("", 1)
    assert f"a fault of its own: {type(error).__name__} at verbs/" in said
    assert "two lines (please report it" in said
    assert main(["solve", "gunfight", "--json"]) == 1
    assert "a fault of its own" in json.loads(capsys.readouterr().out)["errors"][0]["message"]
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"load gunfight\nsolve\n2p > 1\n")))
    assert main([]) == 1
    printed, at_the_prompt = capsys.readouterr()
    assert at_the_prompt == said
    assert printed.endswith("p > 1/2\n")


def crash(line):
    signal.signal(signal.SIGSEGV, signal.SIG_DFL)
    os.kill(os.getpid(), signal.SIGSEGV)


def test_a_crash_of_the_worker_is_a_fault_and_not_a_limit():
    with worker.Worker() as own, pytest.raises(Fault, match="SIGSEGV"):
        own.run(crash)


@pytest.mark.parametrize("timeout", [None, 60])
def test_python_callers_keep_their_exception(timeout, monkeypatch):
    monkeypatch.setattr("symgame.solve.finite.equilibria.solve", failing(ZeroDivisionError("planted")))
    with pytest.raises(ZeroDivisionError, match="planted"):
        symgame.load("gunfight").solve(timeout=timeout)
