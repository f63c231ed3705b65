"""Reads a game's text from a file or from the bundled examples, and writes files so that a failure loses nothing."""

import errno
import os
import sys
from functools import cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

from symgame.bundled import bundled_folder
from symgame.diagnostics import Diagnostic, GameError, LimitError, Place, mistake
from symgame.verbs.arguments import suggestion

MOST_BYTES = 80_000_000  # four for each character that a game may have
STANDARD_INPUT = "standard input"
ANOTHER_NAME = "choose another name"
FORCE_OR_RENAME = f"add --force to replace it, or {ANOTHER_NAME}"


class Text(NamedTuple):
    content: str
    name: str  # a path, or the name of an example


class Draft(NamedTuple):
    """A text, and what was done to it at the prompt. It stands for a game without the cost of reading it."""

    text: Text
    edits: tuple[tuple[str, str], ...] = ()  # set, unset or assume, each with its text


@cache
def example_names() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in bundled_folder("examples").glob("*.game")))


def _example_path(name: str) -> Path:
    return bundled_folder("examples") / f"{name}.game"


def example_text(name: str) -> Text:
    if name not in (names := example_names()):
        raise mistake(f"there is no example “{name}”", hint=suggestion(name, names) or "`examples` lists them")
    return Text(_example_path(name).read_text("utf-8"), name)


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
        return _game_text(read_file(name), name)
    except FileNotFoundError:
        beside = [str(other) for ending in ("game", "nfg", "efg") for other in Path(name).parent.glob(f"*.{ending}")]
        hint = suggestion(name, [*beside, *example_names()]) or "`examples` lists the bundled games"
        raise mistake(f"there is no file or example “{name}”", hint=hint) from None
    except OSError as error:
        raise mistake(f"{name} cannot be read: {error.strerror}") from None


def read_file(name: str) -> str:
    with path_of(name).open("rb") as file:
        return _decoded(file, name)


def file_of(text: Text) -> str | None:
    """The file that a text was read from, as a path that holds in any folder."""
    for path in ("/dev/stdin" if text.name == STANDARD_INPUT else path_of(text.name), _example_path(text.name)):
        if os.path.isfile(path):
            return os.path.realpath(path)
    return None


def read_standard_input() -> str:
    if sys.stdin is None or sys.stdin.closed:
        raise mistake("standard input is closed")
    try:
        return _decoded(sys.stdin.buffer, STANDARD_INPUT)
    except OSError as error:
        state = "is closed" if error.errno == errno.EBADF else f"cannot be read: {error.strerror}"
        raise mistake(f"standard input {state}") from None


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


def _target(path: Path) -> Path:
    """The file that writing to this path would replace."""
    try:
        return Path(os.path.realpath(path))
    except FileNotFoundError:
        raise mistake(f"{path} cannot be written: the current folder no longer exists") from None


def check_writable(path: Path) -> None:
    """So that a long run does not end in a file that cannot be written."""
    folder = _target(path).parent
    if os.path.isdir(path):
        raise mistake(f"{path} cannot be written: it is a folder")
    if not os.path.isdir(folder):
        raise mistake(f"{path} cannot be written: there is no folder {folder}")
    if not os.access(folder, os.W_OK) or (os.path.exists(path) and not os.access(path, os.W_OK)):
        raise mistake(f"{path} cannot be written: permission denied")


def is_same_file(path: Path, other: str | Path) -> bool:
    """It compares the files themselves, so a link or another spelling makes no difference."""
    return os.path.exists(path) and os.path.exists(other) and os.path.samefile(path, other)


def check_not_input(path: Path, input_file: str | None) -> None:
    if input_file and is_same_file(path, input_file):
        raise mistake(f"{path} is the file that the game was read from, and was left as it was", hint=ANOTHER_NAME)


def real_ending(path: Path) -> str:
    """That of the file which a link leads to."""
    return _target(path).suffix.lower()


def check_no_game_lost(path: Path, content: str | bytes, hint: str) -> None:
    """Any .game file may have been written by hand, unless it is empty or already holds this content."""
    if os.path.isfile(path) and ".game" in (path.suffix.lower(), real_ending(path)):
        try:
            is_spare = path.read_bytes() in (b"", _encoded(content))
        except OSError:
            is_spare = False
        if not is_spare:
            raise mistake(f"{path} holds a game already, and was left as it was", hint=hint)


def _encoded(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def write_file(path: Path, content: str | bytes) -> None:
    """The old file stays whole until the new one is."""
    check_writable(path)
    target = _target(path)
    draft = target.with_name(f".symgame-{os.urandom(6).hex()}")
    try:
        try:
            draft.write_bytes(_encoded(content))
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise mistake(f"{path} cannot be written: {error.strerror}") from None
