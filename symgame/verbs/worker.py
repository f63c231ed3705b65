"""A process that does the work and can be killed.

A signal waits until flint returns, so nothing short of that makes --timeout and Ctrl-C hold. The
process lives from one job to the next, with its imports and caches, until a job is cut short.
"""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Self, TypeVar

from symgame.diagnostics import GameError, past_limit

Result = TypeVar("Result")
TICK = 0.2  # seconds between reports of progress


class OutOfTime(Exception):
    """Holds what the job had handed over by then, still pickled."""

    def __init__(self, kept: list[bytes]) -> None:
        super().__init__()
        self.kept = kept


class Fault(Exception):
    """A job failed in a way that is no mistake of the user's. It holds the job's traceback."""


@dataclass
class Line:
    """How a job reports to whoever waits for it."""

    connection: Connection
    memory: dict[str, Any]  # lasts from one job to the next
    last_said: float = 0.0

    def progress(self, doing: str) -> None:
        if (now := time.monotonic()) > self.last_said + TICK:
            self.last_said = now
            self.connection.send(("progress", doing))

    def announce(self, doing: str) -> None:
        """Progress that is not to be skipped."""
        self.connection.send(("progress", doing))

    def remembered(self, name: str, key: object, make: Callable[[], Result]) -> Result:
        """What an earlier job made under this name, if its key was the same."""
        if name not in self.memory or self.memory[name][0] != key:
            self.memory[name] = key, make()
        found: Result = self.memory[name][1]
        return found

    def keep(self, value: object) -> None:
        """Hands over something that is to outlive the job, should its time run out."""
        self.connection.send(("keep", pickle.dumps(value)))


class Worker:
    def __init__(self) -> None:
        self._running: tuple[BaseProcess, Connection] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self, warm_up: Callable[[], object] | None = None) -> Connection:
        """`warm_up` runs in a new process, before its first job, while the caller goes on."""
        if self._running is None:
            context: Any = multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")
            near, far = context.Pipe()
            process = context.Process(target=_serve, args=(far, warm_up), daemon=True)
            process.start()
            self._running = process, near
            far.close()
        return self._running[1]

    def stop(self) -> None:
        if self._running is not None:
            (process, connection), self._running = self._running, None
            process.kill()
            process.join()
            connection.close()

    def run(
        self,
        job: Callable[[Line], Result],
        timeout: float | None = None,
        on_tick: Callable[[float, str], None] = lambda seconds, doing: None,
    ) -> Result:
        """The job's result, or its GameError. Anything else that ends the wait, such as Ctrl-C, kills the process."""
        try:
            kind, content = self._wait(job, timeout, on_tick)
        except (EOFError, ConnectionError):
            self.stop()
            raise past_limit(
                "the work was stopped from outside, perhaps for lack of memory", hint="try --one"
            ) from None
        except BaseException:
            self.stop()
            raise
        if kind == "error":
            raise content
        result: Result = content
        return result

    def _wait(self, job: object, timeout: float | None, on_tick: Callable[[float, str], None]) -> tuple[str, Any]:
        started, doing = time.monotonic(), ""
        kept: list[bytes] = []
        connection = self.start()
        connection.send(job)
        while timeout is None or time.monotonic() < started + timeout:
            if connection.poll(min(TICK, timeout or TICK)):
                kind, content = connection.recv()
                if kind == "keep":
                    kept.append(content)
                elif kind == "progress":
                    doing = content
                else:
                    return kind, content
            on_tick(time.monotonic() - started, doing)
        raise OutOfTime(kept)


def _serve(connection: Connection, warm_up: Callable[[], object] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if warm_up is not None:
        warm_up()
    memory: dict[str, Any] = {}
    while True:
        try:
            connection.send(("done", connection.recv()(Line(connection, memory))))
        except (EOFError, ConnectionError):
            return
        except GameError as error:
            connection.send(("error", error))
        except Exception:
            connection.send(("error", Fault(traceback.format_exc())))


def _end_with_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(1)
