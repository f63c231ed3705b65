"""Reads and writes Gambit's .nfg files, whose syntax is in `grammar/nfg.lark`."""

import re
from collections.abc import Sequence
from itertools import islice
from math import prod
from typing import Any, TypeAlias

from lark import Token

from symgame.algebra import ZERO, Formula
from symgame.diagnostics import LimitError, Place, mistake, past_limit
from symgame.elaborate.knowledge import distinct
from symgame.formats.finite import gambit
from symgame.model.finite.strategic_form import strategic_form, strategy_count
from symgame.model.finite.tree import FiniteGame, InformationSet, table_tree
from symgame.syntax import limits
from symgame.syntax.lines import locating

Cell: TypeAlias = tuple[Formula, ...]


def read_nfg(text: str, name: str = "") -> FiniteGame:
    with locating(text, name):
        return _Reader(text).read()


def _too_many_cells(place: Place | None, hint: str) -> LimitError:
    return past_limit(f"the strategic form passes the limit of {limits.CELLS:,} cells", place, hint)


def _file_positions(shape: Sequence[int]) -> list[int]:
    """Where the file lists each cell of a table in which the last player's strategy changes fastest."""
    positions, stride = [0], 1
    for size in shape:
        positions = [position + strategy * stride for position in positions for strategy in range(size)]
        stride *= size
    return positions


def _words(run: Token) -> list[str]:
    return run.replace(",", " ").split()


def _word_at(run: Token, index: int) -> Token:
    found = next(islice(re.finditer(r"[^\s,]+", run), index, None))
    return Token("NUMBER", found[0], (run.start_pos or 0) + found.start())


class _Reader(gambit.Reader):
    ending = "nfg"
    opening = 'NFG 1 R "Title" { "Ann" "Bob" }'

    def _numbers_in(self, run: Token) -> list[Formula]:
        known = self._numbers
        found = []
        for word in re.finditer(r"[^\s,]+", run):
            number = known.get(word[0])
            if number is None:
                number = self.number(Token("NUMBER", word[0], (run.start_pos or 0) + word.start()))
            found.append(number)
        return found

    def _check_shape(self, shape: Sequence[int], place: Place) -> None:
        if not all(shape):
            raise mistake("a player has no strategies", place, "give every player at least one")
        if len(shape) > limits.PLAYERS or prod(shape) > limits.CELLS:
            raise _too_many_cells(place, "remove strategies that are plainly dominated")

    def counts(self, parts: list[Token]) -> list[list[str]]:
        run, count = parts[0], min(len(_words(parts[0])), limits.PLAYERS + 1)
        shape = [self.whole(_word_at(run, index), "a count of strategies") for index in range(count)]
        self._check_shape(shape, self.place(run))
        return [[""] * size for size in shape]

    def labels(self, parts: list[list[str]]) -> list[list[str]]:
        self._check_shape([len(names) for names in parts], Place(1, 1))
        return list(parts)

    def outcome(self, parts: list[Token]) -> Token:
        return parts[1]

    def outcomes(self, parts: list[Token]) -> list[Token]:
        return list(parts)

    def no_outcomes(self, parts: list[Token]) -> None:
        return None

    def start(self, parts: list[Any]) -> FiniteGame:
        version, title, names, strategies, comment, outcomes, body = parts
        self.check_version(version)
        players = self.players_named(names, title)
        if len(strategies) != len(players):
            message = f"there are {len(players)} players, but strategies for {len(strategies)}"
            raise mistake(message, self.place(title), "give one count, or one list of names, for each player")
        shape = [len(own) for own in strategies]
        if outcomes is None:
            self._check_length(body, prod(shape) * len(players), f"payoffs, {len(players)} for each profile")
            cells = list(zip(*[iter(self._numbers_in(body))] * len(players)))
        else:
            self._check_length(body, prod(shape), "outcomes, one for each profile")
            cells = self._cells(body, [self._payoffs(run, len(players)) for run in outcomes], len(players))
        sets = [InformationSet(i, 0, "start", gambit.action_labels(own)) for i, own in enumerate(strategies)]
        tree = table_tree(sets, (cells[position] for position in _file_positions(shape)))
        return gambit.game_of(gambit.text_of(title), players, comment, tree)

    def _check_length(self, body: Token, wanted: int, what: str) -> None:
        if (count := len(_words(body))) != wanted:
            place = self.place(_word_at(body, min(wanted, count - 1)))
            hint = "a decimal needs a point, as in 1.5" if count > wanted and "," in body else "check the strategies"
            raise mistake(f"the table needs {wanted} {what}, and the file lists {count}", place, hint)
        if wanted > 4 * limits.CELLS:
            message = f"the table passes the limit of {4 * limits.CELLS:,} payoffs"
            raise past_limit(message, self.place(body), "remove strategies that are plainly dominated")

    def _payoffs(self, run: Token, players: int) -> Cell:
        if len(payoffs := self._numbers_in(run)) != players:
            hint = "give one for each player; a decimal needs a point, as in 1.5"
            raise mistake(f"this outcome has {len(payoffs)} payoffs, for {players} players", self.place(run), hint)
        return tuple(payoffs)

    def _cells(self, body: Token, outcomes: list[Cell], players: int) -> list[Cell]:
        numbered = {str(number): cell for number, cell in enumerate([(ZERO,) * players, *outcomes])}
        words = [word.lstrip("0") or "0" for word in _words(body)]
        for index, word in enumerate(words):
            if word not in numbered:
                hint = f"the file has {len(outcomes)} outcomes, counted from 1; outcome 0 pays nothing"
                raise mistake(f"there is no outcome {word[:30]}", self.place(_word_at(body, index)), hint)
        return [numbered[word] for word in words]


def write_nfg(game: FiniteGame) -> str:
    """The full strategic form, with one line for each profile of the players after the first."""
    tree = gambit.tree_to_write(game, "nfg")
    if prod(strategy_count(tree, player) for player in range(len(game.players))) > limits.CELLS:
        raise _too_many_cells(None, "write the game as .efg, which keeps the tree")
    form = strategic_form(tree)
    cells = [cell for _, cell in sorted(zip(_file_positions(form.shape), form.cells))]
    rows = (cells[start : start + form.shape[0]] for start in range(0, len(cells), form.shape[0]))
    strategies = (gambit.braces(map(gambit.string, distinct(form.names(i)))) for i in range(len(game.players)))
    return "\n".join(
        [
            gambit.heading(game, "NFG 1 R"),
            gambit.braces(strategies),
            gambit.comment_of(game),
            "",
            *("  ".join(" ".join(gambit.numeral(payoff, game) for payoff in cell) for cell in row) for row in rows),
            "",
        ]
    )
