"""Tells the lines of a game from commands and bare formulas, in whatever is typed, pasted or piped."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from symgame.syntax.keywords import DECLARATIONS, OPENERS
from symgame.verbs.table_of_verbs import VERBS

# Each with what follows it, what it does, and an example.
COMMANDS = {
    "load": ("FILE", "read a file or a bundled example", "load gunfight"),
    "reload": ("", "read the file again, keeping what is set and assumed", "reload"),
    "edit": ("", "change the game in $VISUAL or $EDITOR", "edit"),
    "show": ("", "print the game's source", "show"),
    "save": ("[FILE] [--force]", "write a .game file, with what is set and assumed", "save mine.game"),
    "set": ("NAME=VALUE", "give parameters values", "set p=1/4"),
    "unset": ("NAME", "make a parameter a letter again", "unset p"),
    "assume": ("CONDITION", "narrow the domain", "assume p < 1/2"),
    "undo": ("", "take back the last change", "undo"),
    "latex": ("", "print the last result as LaTeX", "latex"),
    "examples": ("[NAME] [-o FILE] [--force]", "list the bundled games, or print or write one", "examples gunfight"),
    "weave": ("FILE -o OUT", "put answers into your own .tex, .md or .qmd", "weave lecture.tex -o lecture.pdf"),
    "help": ("[VERB]", "this list, or a verb's options", "help solve"),
    "quit": ("", "leave; so does Ctrl-D", "quit"),
}
NAMES = (*VERBS, *COMMANDS)
ALIASES = {"exit": "quit", "exit()": "quit", "quit()": "quit", "help()": "help", "?": "help"}

OPENING = re.compile(r"\s*(?:[Gg]ame|[Pp]layers)\s+[\w\"“]")
DECLARATION = re.compile(rf"(?i:{'|'.join(DECLARATIONS)})\b(?!\s*[-+*/^<>=])")
STATEMENT = re.compile(
    rf"(?i:{'|'.join(word for word in OPENERS if word not in (*DECLARATIONS, *NAMES))})\b"
    r"|(?i:show)\s.*\sto\s|(?i:table)\s[^-].*,|(?:\w+|[\"“].*[\"”])\s+(?:moves|picks)\b|[^#]*(?::\s*(?:#.*)?$|\|)"
)
# An indented line may open with a label or a name that is also a command.
LIKE_A_RULE = re.compile(r"^\s*\w+\s*(?:[-+*/]?=|gets\b|pays\b|sees\b)|^[^=]*[:|]")


class Entry(NamedTuple):
    text: str
    is_game: bool


def is_command(line: str) -> bool:
    """Judged by itself. `assume` may also be a declaration."""
    first = (line.split() or [""])[0]
    return first in (*NAMES, *ALIASES) and not (first in ("table", "show") and STATEMENT.match(line))


def is_rule(line: str) -> bool:
    """Whether a line plainly belongs to a game."""
    return not is_command(line) and bool(DECLARATION.match(line) or STATEMENT.match(line))


def opens_game(text: str) -> bool:
    return any(OPENING.match(line) for line in text.splitlines())


def has_statement(lines: list[str]) -> bool:
    return any(line and not line.startswith("#") and not DECLARATION.match(line) for line in map(str.strip, lines))


def entries(text: str) -> Iterator[Entry]:
    """A game runs on over blank lines for as long as what follows is plainly more of it."""
    game: list[str] = []
    comments: list[str] = []
    for line in re.split(r"\r\n|\r|\n", text):
        if not line.strip() or line.lstrip().startswith("#"):
            comments.append(line)
            continue
        if game and not _continues(game, line, after_blank=any(not other.strip() for other in comments)):
            yield Entry("\n".join(game).strip("\n") + "\n", True)
            game = []
        if game or OPENING.match(line) or is_rule(line):
            game += [*comments, line]
        else:
            yield Entry(line.strip(), False)
        comments = []
    if game:
        yield Entry("\n".join(game + comments).strip("\n") + "\n", True)


def _continues(game: list[str], line: str, after_blank: bool) -> bool:
    if OPENING.match(line) and not line[0].isspace():
        keyword = line.split()[0].lower()
        return not has_statement(game) and not any(old.lower().split()[:1] == [keyword] for old in game)
    if line.split()[0] == "assume" and not has_statement(game):
        return True
    if line[0].isspace():
        return not is_command(line) or bool(LIKE_A_RULE.search(line) or STATEMENT.match(line.strip()))
    return is_rule(line) or not (is_command(line) or (after_blank and has_statement(game)))


def is_unfinished(text: str, has_open_game: bool = False) -> bool:
    """Whether Enter should open another line of a game, and not run what is there.

    Rules that open no game, and have none to continue, are refused at once. Else they would take in what follows.
    """
    *earlier, last = text.split("\n")
    found = list(entries(text))
    if not found or not found[-1].is_game:
        return False
    if not opens_game(found[-1].text) and not (has_open_game and len(found) == 1):
        return False
    if last.strip():
        return True
    return not has_statement(found[-1].text.splitlines()) and bool(earlier[-1].strip())
