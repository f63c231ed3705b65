"""Reads a game's text from a file or from the bundled examples, and writes files so that a failure loses nothing."""

import os
import sys
from importlib import resources
from pathlib import Path
from typing import BinaryIO, NamedTuple

from symgame.diagnostics import Diagnostic, GameError, LimitError, Place, mistake
from symgame.verbs.arguments import suggestion

MOST_BYTES = 80_000_000  # four for each character that a game may have
STANDARD_INPUT = "standard input"


class Text(NamedTuple):
    content: str
    name: str  # a path, or the name of an example


class Draft(NamedTuple):
    """A text, and what was done to it at the prompt. It stands for a game without the cost of reading it."""

    text: Text
    edits: tuple[tuple[str, str], ...] = ()  # set, unset or assume, each with its text


def example_names() -> list[str]:
    files = resources.files("symgame.examples").iterdir()
    return sorted(file.name.removesuffix(".game") for file in files if file.name.endswith(".game"))


def example_text(name: str) -> Text:
    if name not in (names := example_names()):
        raise mistake(f"there is no example “{name}”", hint=suggestion(name, names) or "`examples` lists them")
    return Text(resources.files("symgame.examples").joinpath(f"{name}.game").read_text("utf-8"), name)


def path_of(name: str) -> Path:
    return Path(os.path.expanduser(name))


def read_text(name: str) -> Text:
    """Of a path, of `-`, or of an example. A file comes before an example of its name."""
    if name == "-":
        return _game_text(read_standard_input(), STANDARD_INPUT)
    path = os.path.expanduser(name)
    if not os.path.isfile(path) and name in example_names():
        return example_text(name)
    if os.path.isdir(path):
        raise mistake(f"{name} is a folder", hint="name a .game, .nfg or .efg file")
    try:
        with open(path, "rb") as file:
            return _game_text(_decoded(file, name), name)
    except FileNotFoundError:
        beside = [str(other) for ending in ("game", "nfg", "efg") for other in Path(name).parent.glob(f"*.{ending}")]
        hint = suggestion(name, [*beside, *example_names()]) or "`examples` lists the bundled games"
        raise mistake(f"there is no file or example “{name}”", hint=hint) from None
    except OSError as error:
        raise mistake(f"{name} cannot be read: {error.strerror}") from None


def read_standard_input() -> str:
    return _decoded(sys.stdin.buffer, STANDARD_INPUT)


def _game_text(content: str, name: str) -> Text:
    if not content.strip():
        raise mistake(f"{name} is empty", hint="a game starts with a line such as `players Ann, Bob`")
    return Text(content, name)


def _decoded(file: BinaryIO, name: str) -> str:
    content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise LimitError(Diagnostic(f"the file is past the limit of {MOST_BYTES:,} bytes", source=name))
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        place = Place(error.object.count(b"\n", 0, error.start) + 1, 1)
        raise GameError(Diagnostic("this is not UTF-8 text", place, "save the file as UTF-8", name)) from None


def check_writable(path: Path) -> None:
    """So that a long run does not end in a file that cannot be written."""
    folder = Path(os.path.realpath(path)).parent
    if os.path.isdir(path):
        raise mistake(f"{path} cannot be written: it is a folder")
    if not os.path.isdir(folder):
        raise mistake(f"{path} cannot be written: there is no folder {folder}")
    if not os.access(folder, os.W_OK) or (os.path.exists(path) and not os.access(path, os.W_OK)):
        raise mistake(f"{path} cannot be written: permission denied")


def write_file(path: Path, content: str | bytes) -> None:
    """The old file stays whole until the new one is."""
    check_writable(path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".symgame-{os.urandom(6).hex()}")
    try:
        try:
            draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise mistake(f"{path} cannot be written: {error.strerror}") from None
