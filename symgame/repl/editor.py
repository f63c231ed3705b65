"""Opens the user's editor."""

import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from symgame.diagnostics import mistake
from symgame.verbs.files import read_text

BLANK = """players Row, Column

table Row, Column:
         | Left | Right
    Up   | 0, 0 | 0, 0
    Down | 0, 0 | 0, 0
"""


def edit_file(path: Path) -> None:
    command = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "vi")
    try:
        status = subprocess.run([*_words(command), str(path.absolute())], check=False).returncode
    except (OSError, ValueError):
        raise mistake(f"the editor “{command}” cannot be started", hint="set $VISUAL or $EDITOR") from None
    if status:
        raise mistake(f"the editor ended with status {status}, so the game stays as it was")


def _words(command: str) -> list[str]:
    """Backslashes are part of a path, unless the command uses them to escape spaces."""
    if program := shutil.which(command):  # a path with spaces and no quotes
        return [program]
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.escape = "\\" if "\\ " in command else ""
    program, *options = lexer
    return [shutil.which(program) or program, *options]  # on Windows, this finds code.cmd for `code`


def edit_text(text: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "draft.game")
        path.write_text(text, encoding="utf-8", newline="")
        edit_file(path)
        return read_text(str(path)).content
