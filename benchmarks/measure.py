"""The CPU time and peak memory of a process, with all that it starts."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).parents[1]
PATIENCE = 600  # seconds on the clock for one process


class Run(NamedTuple):
    seconds: float
    megabytes: float
    answer: Any


class Failed(Exception):
    """A process failed or ran out of time, or two answers differ."""


def process(words: Sequence[str], given: str = "") -> Run:
    """Its answer is what it prints. It may write bytecode, as it would for a user."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryDirectory() as folder:
        stdin, stdout, stderr = (Path(folder, name) for name in ("in", "out", "err"))
        stdin.write_text(given, encoding="utf-8")
        with stdin.open() as source, stdout.open("w") as out, stderr.open("w") as errors:
            child = subprocess.Popen(words, stdin=source, stdout=out, stderr=errors, env=environment, cwd=ROOT)
        timer = threading.Timer(PATIENCE, child.send_signal, [signal.SIGINT])
        timer.start()
        try:
            _, status, usage = os.wait4(child.pid, 0)
        finally:
            timer.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            said = stderr.read_text(encoding="utf-8").strip().rpartition("\n")[2]
            raise Failed(f"exit status {child.returncode} after {usage.ru_utime:.0f} s: {said}")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(usage.ru_utime + usage.ru_stime, megabytes, stdout.read_text(encoding="utf-8"))


def command(verb: str, text: str, *options: str, output: str = "") -> Run:
    """The whole `symgame` command, on a game in a file. With the name of an `output`, the answer is that file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "benchmark.game")
        path.write_text(text, encoding="utf-8")
        words = [sys.executable, "-m", "symgame", verb, str(path), *options]
        if not output:
            return process(words)
        run = process([*words, "-o", str(Path(folder, output))])
        return run._replace(answer=Path(folder, output).read_text(encoding="utf-8"))


def in_process(job: str, inputs: Sequence[Any], python: str = sys.executable) -> Run:
    """The time of one call, such as `ours.value`, on the last input. The memory is the whole process's."""
    run = process([python, "-m", "benchmarks.stopwatch", *f"benchmarks.{job}".rsplit(".", 1)], json.dumps(inputs))
    return run._replace(**json.loads(run.answer))


def unit() -> float:
    """The CPU time of `python -c "import sympy"`: the middle one of five runs."""
    return sorted(process([sys.executable, "-c", "import sympy"]).seconds for _ in range(5))[2]
