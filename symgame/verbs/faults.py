"""An internal error, in a form that can be sent from the worker process."""

from __future__ import annotations

import pickle
import textwrap
import traceback
from pathlib import Path

PACKAGE = Path(__file__).parent.parent


class Fault(Exception):
    """Its text is one line: what was raised, and where."""

    def __init__(self, summary: str, trace: str = "", pickled: bytes = b"") -> None:
        super().__init__(summary, trace, pickled)
        self.summary, self.trace, self.pickled = summary, trace, pickled

    def __str__(self) -> str:
        return self.summary

    def original(self) -> Exception:
        """The exception that was raised, with its traceback as a note; or this one, if pickle could not carry it."""
        try:
            error: Exception = pickle.loads(self.pickled)
        except Exception:
            error = self
        error.add_note(self.trace)
        return error


def fault_of(error: Exception) -> Fault:
    if isinstance(error, Fault):
        return error
    summary = type(error).__name__
    frames = traceback.extract_tb(error.__traceback__)
    if ours := [frame for frame in frames if Path(frame.filename).is_relative_to(PACKAGE)]:
        summary += f" at {Path(ours[-1].filename).relative_to(PACKAGE).as_posix()}:{ours[-1].lineno}"
    if said := textwrap.shorten(str(error), 100, placeholder=" …"):
        summary += f": {said}"
    try:
        pickled = pickle.dumps(error)
    except Exception:
        pickled = b""
    return Fault(summary, "".join(traceback.format_exception(error)), pickled)
