"""The `symgame` command.

All else is imported inside `main`, where Ctrl-C is caught, since imports are most of the start-up.
"""

import io
import os
import sys
from collections.abc import Sequence

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        _prepare_streams()
        return _run(list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return INTERRUPTED


def _run(words: list[str]) -> int:
    from symgame.verbs.running import Unwritten, failure, remark, show
    from symgame.verbs.shell import respond

    try:
        try:
            if words:
                return show(respond(words[0], words[1:]))
            from symgame.repl import run

            return run()
        except Unwritten:
            raise
        except Exception as error:
            return show(failure(error, as_json="--json" in words))
    except Unwritten as cause:
        remark(f"error: the answer could not be written to its end: {cause}\n")
        return 2


def _prepare_streams() -> None:
    # The null device stands in for a closed stream, so that no file or pipe of ours takes its number.
    # Input and output get it the wrong way round: to use them is still an error.
    for name, mode, access in (("stdin", "r", os.O_WRONLY), ("stdout", "w", os.O_RDONLY), ("stderr", "w", os.O_WRONLY)):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode, closefd=False))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
