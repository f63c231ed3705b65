"""Opens the user's editor."""

import os
import shlex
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
    command = os.environ.get("EDITOR") or os.environ.get("VISUAL") or ("notepad" if os.name == "nt" else "vi")
    try:
        status = subprocess.run([*shlex.split(command), str(path.absolute())], check=False).returncode
    except (OSError, ValueError):
        raise mistake(f"the editor “{command}” cannot be started", hint="set $EDITOR") from None
    if status:
        raise mistake(f"the editor ended with status {status}, so the game stays as it was")


def edit_text(text: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "draft.game")
        path.write_text(text, encoding="utf-8")
        edit_file(path)
        return read_text(str(path)).content
