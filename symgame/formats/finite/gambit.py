"""What Gambit's two formats share: their tokens, numbers and labels, and what they can say of a game."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from lark import Token
from lark.exceptions import UnexpectedToken

from symgame.algebra import Formula
from symgame.diagnostics import GameError, Place, mistake, past_limit
from symgame.elaborate.declarations import too_many_players
from symgame.elaborate.knowledge import distinct
from symgame.formats.words import as_comment, from_comment, spell_number
from symgame.model.finite.tree import FiniteGame, Leaf, Piece, Tree
from symgame.syntax import grammars, limits
from symgame.syntax.lines import check_size, split_lines
from symgame.syntax.numbers import read_number
from symgame.syntax.slips import quoted

# Gambit's players always maximise. This comment lets a game of costs come back as it was written.
COSTS_COMMENT = "These payoffs are costs, with their signs reversed."

_NUMERAL = re.compile(r"[-+]?(?:[0-9]+/[0-9]+|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)")
# Gambit takes only printable ASCII in a label, so other characters travel as <U+03B4>. So does a backslash
# that it would take for an escape.
_UNWRITABLE = re.compile(r"[^ -~]|<(?=U\+)|\\(?![A-Za-z])")
_CODE_POINT = re.compile(r"<U\+((?:10|[0-9A-F])?[0-9A-F]{4})>")
_WANTED = {
    "STRING": "text in double quotes",
    "NUMBER": "a number",
    "NUMBERS": "a number",
    "LBRACE": "`{`",
    "RBRACE": "`}`",
    "R": "`R`",
    "T": "a node (`p`, `c` or `t`)",
}


class Reader:
    """Reads one file. A subclass has a method for each rule of its grammar, and `start` makes the game."""

    ending: str
    opening: str  # how a file starts

    def __init__(self, text: str) -> None:
        check_size(text)
        self.text = "\n".join(split_lines(text)).rstrip(" \t\n\x1a")
        self._numbers: dict[str, Formula] = {}

    def read(self) -> FiniteGame:
        parser = grammars.load(self.ending, ["start"], self)
        patterns = {terminal.name: terminal.pattern for terminal in parser.terminals}
        fixed = {pattern.value: name for name, pattern in patterns.items() if pattern.type == "str"}
        named = "|".join(f"(?P<{name}>{pattern.value})" for name, pattern in patterns.items() if pattern.type == "re")
        tokens = re.compile(rf"{named}|[^\W\d]+|[^\s,]")
        self._check_count(tokens)
        state = parser.parse_interactive("", "start")
        try:
            for found in tokens.finditer(self.text):
                state.feed_token(Token(found.lastgroup or fixed.get(found[0], "other"), found[0], found.start()))
            game: FiniteGame = state.feed_token(Token("$END", "", len(self.text)))
        except UnexpectedToken as error:
            raise self._unexpected(error.token, error.expected) from None
        return game

    def _check_count(self, tokens: re.Pattern[str]) -> None:
        """Counting is far quicker than parsing, so a file that is too large is refused at once."""
        if len(self.text) > limits.GAMBIT_TOKENS:
            for found in islice(tokens.finditer(self.text), limits.GAMBIT_TOKENS, None):
                message = f"the file passes the limit of {limits.GAMBIT_TOKENS:,} names, numbers and braces"
                raise past_limit(message, self.place(Token("", "", found.start())), "use fewer moves or actions")

    def _unexpected(self, token: Token, expected: Collection[str]) -> GameError:
        place = self.place(token)
        if self.ending.upper() in expected:
            cause = "is empty" if not token else f"does not start with {self.ending.upper()}"
            other = token.upper() in ("NFG", "EFG") and token.lower() != self.ending
            hint = f"rename it to end in .{token.lower()}" if other else f"it should start as in `{self.opening}`"
            return mistake(f"this .{self.ending} file {cause}", place, hint)
        wanted = " or ".join(text for kind, text in _WANTED.items() if kind in expected) or "the end of the file"
        if not token:
            return mistake(f"the file ends where {wanted} should come", place, "was it cut short?")
        if token == '"':
            return mistake("a quote is never closed", place, 'look for a missing " here or above')
        hint = 'look for a missing brace or " before it'
        if token.type == "other":
            hint = "the format has only numbers and quoted text; to use letters, write a .game file"
        return mistake(f"{quoted(' '.join(token.split()))} stands where {wanted} should come", place, hint)

    def place(self, token: Token) -> Place:
        start = token.start_pos or 0
        column = start - self.text.rfind("\n", 0, start)
        return Place(self.text.count("\n", 0, start) + 1, column, max(1, len(token.split("\n")[0].rstrip())))

    def number(self, token: Token) -> Formula:
        number = self._numbers.get(token)
        if number is None:
            if not _NUMERAL.fullmatch(text := token.replace("−", "-")):
                raise mistake(f"{quoted(token)} is not a number", self.place(token), "write it as 3, -2.5 or 1/3")
            try:
                number = self._numbers[str(token)] = read_number(text)
            except ZeroDivisionError:
                raise mistake(f"{quoted(token)} divides by zero", self.place(token), "correct the fraction") from None
            except GameError as error:
                raise type(error)(replace(error.diagnostics[0], place=self.place(token))) from None
        return number

    def whole(self, token: Token, what: str) -> int:
        if not token.isdigit() or len(token) > 18:
            raise mistake(f"{quoted(token)} cannot be {what}", self.place(token), "a whole number is needed here")
        return int(token)

    def check_version(self, token: Token) -> None:
        if token.replace(",", " ").strip() != self.opening.split()[1]:
            hint = f"it should start as in `{self.opening}`"
            raise mistake("this version of the format is not known", self.place(token), hint)

    def players_named(self, names: Sequence[str], token: Token) -> tuple[str, ...]:
        if not names:
            raise mistake("the game has no players", self.place(token), f"list them as in `{self.opening}`")
        if len(names) > limits.PLAYERS:
            raise too_many_players(self.place(token))
        return tuple(distinct(name or f"Player {number}" for number, name in enumerate(names, 1)))

    def names(self, tokens: list[Token]) -> list[str]:
        return [text_of(token) for token in tokens]

    def comment(self, tokens: list[Any]) -> str:
        """A line for each paragraph."""
        paragraphs = re.split(r"\n\s*\n", tokens[0][1:-1]) if tokens else []
        return "\n".join(text_of(f'"{paragraph}"') for paragraph in paragraphs)


def text_of(token: str) -> str:
    """A quoted string as one line of printable text."""
    text = token[1:-1].replace('\\"', '"')
    text = _CODE_POINT.sub(lambda found: chr(int(found[1], 16)), text)
    if not text.isprintable():
        text = "".join(" " if unicodedata.category(character) in ("Cc", "Cs") else character for character in text)
    return " ".join(text.split())


def action_labels(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(distinct(name or str(number) for number, name in enumerate(names, 1)))


def game_of(title: str, players: tuple[str, ...], comment: str, tree: Tree) -> FiniteGame:
    costs = COSTS_COMMENT in comment.split("\n")
    words = from_comment(paragraph for paragraph in comment.split("\n") if paragraph != COSTS_COMMENT)
    tree = _negated(tree) if costs else tree
    leaves = (node.payoffs for node in tree.nodes if isinstance(node, Leaf))
    zero_sum = len(players) == 2 and not any(first + second for first, second in leaves)
    pieces = (Piece(FiniteGame.domain, tree),)
    return FiniteGame(players, pieces=pieces, title=title, zero_sum=zero_sum, costs=costs, words=words)


def _negated(tree: Tree) -> Tree:
    return Tree(tuple(Leaf(tuple(-x for x in node.payoffs)) if isinstance(node, Leaf) else node for node in tree.nodes))


# Writing


def tree_to_write(game: FiniteGame, ending: str) -> Tree:
    """The game's tree as Gambit must see it: in numbers, of which more is better."""
    if game.parameters:
        names = [parameter.name for parameter in game.parameters]
        raise mistake(
            f"an .{ending} file holds only numbers, and {', '.join(names)} {'have' if names[1:] else 'has'} no value",
            hint=f"use `--set {','.join(f'{name}=...' for name in names)}`",
        )
    return _negated(game.shape) if game.costs else game.shape


def numeral(number: Formula, game: FiniteGame) -> str:
    if number.number is None:
        raise mistake(f"Gambit's files hold only fractions, and {number} is not one", hint="round it to a decimal")
    return spell_number(number, game.words)


def string(text: str) -> str:
    plain = _UNWRITABLE.sub(lambda found: f"<U+{ord(found[0]):04X}>", " ".join(text.split()))
    return '"' + plain.replace('"', '\\"') + '"'


def braces(parts: Iterable[str]) -> str:
    return " ".join(["{", *parts, "}"])


def heading(game: FiniteGame, opening: str) -> str:
    return f"{opening} {string(game.title)} {braces(map(string, game.players))}"


def comment_of(game: FiniteGame) -> str:
    paragraphs = [*as_comment(game.words), *([COSTS_COMMENT] if game.costs else [])]
    return '"' + "\n\n".join(string(paragraph)[1:-1] for paragraph in paragraphs) + '"'
