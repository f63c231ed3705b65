"""The result of `solve` for a repeated game in which every play ends, as SymPy objects."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from symgame.api.result import Families
from symgame.api.values import Symbols
from symgame.solve.repeated.lines import Line
from symgame.solve.repeated.positions import Position
from symgame.writeup.repeated.line_words import LineWords
from symgame.writeup.repeated.rounds_json import Action, actions_of

if TYPE_CHECKING:
    import sympy

    from symgame.verbs.repeated.bounded import SolvedByRounds  # noqa: F401


@dataclass(frozen=True)
class RoundOfPlay:
    """Each value of the parameters and of `free` that meets `when` gives one way to play a round."""

    when: sympy.Basic
    free: tuple[sympy.Symbol, ...]
    actions: dict[str, Any]  # a label is a Symbol, a mix a dict, and a move that is not made None
    payoffs: dict[str, sympy.Expr]  # from this round on
    then: dict[tuple[str, ...], dict[str, sympy.Expr]]  # what the later rounds must pay, after each list of moves


class RoundsSolution(Families["SolvedByRounds", RoundOfPlay]):
    """Its families are the ways to play the first round."""

    @cached_property
    def families(self) -> list[RoundOfPlay]:
        return next((self._at(position) for position in self._report.answer.lines), [])

    @cached_property
    def rounds(self) -> dict[tuple[int, str], list[RoundOfPlay]]:
        """The families of every round, by its number and its state, as in `(2, "left = 9")` or `(2, "")`."""
        game = self._report.game
        moving = (position for position, lines in self._report.answer.lines.items() if any(x.play for x in lines))
        return {(position.round, game.label(position.state)): self._at(position) for position in moving}

    def _at(self, position: Position) -> list[RoundOfPlay]:
        return [self._family(line, position) for line in self._report.answer.lines[position]]

    def _family(self, line: Line, position: Position) -> RoundOfPlay:
        game, exact = self._report.game, self._symbols.notation
        words = LineWords(game, line)

        def paid(payoffs: tuple[Any, ...]) -> dict[str, sympy.Expr]:
            return {player: exact(words.expression(payoff)) for player, payoff in zip(game.players, payoffs)}

        return RoundOfPlay(
            exact(words.statement(line.when, game.domain)),
            tuple(map(self._symbols.symbol, line.free)),
            {name: as_sympy(action, self._symbols) for name, action in actions_of(words, position).items()},
            paid(line.payoffs),
            {tuple(move.label for move in end.ending.moves): paid(end.payoffs) for end in line.onward},
        )


def as_sympy(action: Action, symbols: Symbols) -> Any:
    if isinstance(action, list):
        return [(as_sympy(seen, symbols), as_sympy(then, symbols)) for seen, then in action]
    if isinstance(action, dict):
        return {name: symbols.notation(value) for name, value in action.items()}
    return action and symbols.notation(action)
