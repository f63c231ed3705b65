"""Finds the marked commands, and the games, in an author's .tex, .md or .qmd file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from symgame.diagnostics import Diagnostic, GameError, Place, mistake
from symgame.verbs.files import Text, path_of, read_file

ENDINGS = (".tex", ".md", ".qmd")
TEX = re.compile(
    r"""^[^%\n]*\\begin\{(?P<verbatim>[vV]erbatim\*?|lstlisting|minted|comment)\}(?s:.*?)\\end\{(?P=verbatim)\}
      | ^[ \t]*\\end\{document\}(?s:.*)
      | ^(?P<before>(?:[^%\\\n]|\\(?!verb|lstinline).)*)%[ \t]*(?i:symgame)[ \t]*:(?P<command>.*)""",
    re.MULTILINE | re.VERBOSE,
)
MARKDOWN = re.compile(
    r"""\A---\n(?=\S)(?s:.*?)^(?:---|\.\.\.)[ \t]*$
      | ^[ \t]*<!--(?s:.*?)-->
      | ^(?P<heading>\#{1,6})[ \t]
      | ^(?P<margin>(?:[ \t>]|(?:[-+*]|\d+[.)])[ \t])*+)(?P<fence>(?P<tick>[`~])(?P=tick){2,}+)(?P<info>[^`\n]*)$\n?
        (?P<body>(?s:.*?))(?:(?P<closing>^[ \t>]*(?P=fence)(?P=tick)*[ \t]*$)|\Z)""",
    re.MULTILINE | re.VERBOSE,
)
GAME_NAME = re.compile(r"\s*#\s*(\S+\.game)\s*\n")
HIDDEN = re.compile(r"""echo\s*=\s*["']?false""", re.IGNORECASE)


@dataclass(frozen=True)
class Command:
    text: str
    line: int  # from 1
    games: tuple[Text, ...] = ()  # of the `game` blocks above it
    depth: int = 0  # the level of the heading above it


@dataclass(frozen=True)
class Mark:
    """Lines that give way to the outputs of their commands."""

    lines: range  # from 0
    commands: tuple[Command, ...]
    margin: str = ""  # what puts its first line inside a list or a quotation


@dataclass(frozen=True)
class Manuscript:
    name: str
    text: str

    @property
    def path(self) -> Path:
        return path_of(self.name)

    @property
    def ending(self) -> str:
        return self.path.suffix.lower()

    def marks(self) -> list[Mark]:
        return list(self._in_tex() if self.ending == ".tex" else self._in_markdown())

    def at(self, line: int, diagnostic: Diagnostic) -> Diagnostic:
        """The diagnostic, placed at this line. One that has a place in a game's file keeps that too."""
        if diagnostic.source not in ("", diagnostic.excerpt) and not diagnostic.source.startswith("--"):
            return replace(diagnostic, source=f"{self.name}, line {line}: {diagnostic.source}")
        typed = self.text.split("\n")[line - 1].strip()
        return replace(diagnostic, place=Place(line, 1, len(typed)), source=self.name, excerpt=typed)

    def mistake(self, line: int, message: str, hint: str = "") -> GameError:
        return GameError(self.at(line, Diagnostic(message, hint=hint)))

    def _line_of(self, position: int) -> int:
        return self.text.count("\n", 0, position) + 1

    def _in_tex(self) -> Iterator[Mark]:
        for found in TEX.finditer(self.text):
            if found["command"] is not None:
                line = self._line_of(found.start())
                if found["before"].strip():
                    raise self.mistake(line, "a command needs a line of its own", "break the line before the %")
                yield Mark(range(line - 1, line), (Command(found["command"], line),))

    def _in_markdown(self) -> Iterator[Mark]:
        games: tuple[Text, ...] = ()
        depth = 0
        for found in MARKDOWN.finditer(self.text):
            depth = len(found["heading"] or "") or depth
            kind = (re.findall(r"(?<![#\w-])[\w-]+", found["info"] or "") or [""])[0].lower()
            if kind not in ("symgame", "game"):
                continue
            first = self._line_of(found.start())
            if not found["closing"]:
                raise self.mistake(first, "this block is never closed", f"end it with a line of {found['fence']}")
            lines, margin = range(first - 1, self._line_of(found.end())), found["margin"]
            body = re.sub(rf"(?m)^[ \t>]{{0,{len(margin)}}}", "", found["body"])
            if kind == "symgame":
                typed = enumerate(map(str.strip, body.split("\n")), first + 1)
                commands = tuple(Command(text, line, games, depth) for line, text in typed if text[:1] not in "#")
                if not commands:
                    raise self.mistake(first, "this block holds no command", "put one, such as `solve`, inside it")
                yield Mark(lines, commands, margin)
                continue
            name = GAME_NAME.match(body)
            # With the blank lines, a mistake in the game has the document's line.
            games += (Text("\n" * first + body, name[1] if name else ""),)
            if HIDDEN.search(found["info"]):
                yield Mark(lines, (), margin)


def read_manuscript(name: str) -> Manuscript:
    if path_of(name).suffix.lower() not in ENDINGS:
        raise mistake(f"weave reads a .tex, .md or .qmd file, not “{name}”", hint="for a game, use `notes`")
    try:
        return Manuscript(name, re.sub(r"\r\n?", "\n", read_file(name)))
    except OSError as error:
        raise mistake(f"{name} cannot be read: {error.strerror}") from None
