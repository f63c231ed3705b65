"""The working for correlated equilibria: each player's comparison after each advice, and why the corners are all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from symgame.algebra import Formula, reduced
from symgame.model.finite.strategic_form import strategic_form
from symgame.model.finite.tree import FiniteGame, Piece
from symgame.solve.finite.answers import Check
from symgame.solve.finite.tables.correlation import Cell, Correlated, cells_of, chances_of, obedience
from symgame.solve.work import Work
from symgame.working.case_splits import split
from symgame.working.claims import Expectation, FalseClaim, Term
from symgame.working.finite.tables.checks import as_nash
from symgame.working.steps import Begin, Step, Steps, Topic


@dataclass(frozen=True)
class Advice:
    """What a player gets, summed over the cells in which it is told one action, by obeying and by playing another."""

    player: str
    told: str
    instead: str
    obeying: Expectation
    straying: Expectation


@dataclass(frozen=True)
class DeviceDefined(Step):
    chances: tuple[Formula, ...]  # of the cells


@dataclass(frozen=True)
class AdviceWeighed(Step):
    comparisons: tuple[Advice, ...]


@dataclass(frozen=True)
class PayoffsSpanned(Step):
    payoffs: tuple[tuple[str, Expectation], ...]


@dataclass(frozen=True)
class IndependentAdvice(Step):
    pass


def explain(answer: Correlated, work: Work) -> Steps:
    game = answer.game
    chances = tuple(map(Formula, chances_of(game)))
    weighed = [(piece.when, (_weighed(game, piece, chances),)) for piece in game.pieces]
    spanned = [(piece.when, (_spanned(game, piece, chances),)) for piece in game.pieces]
    return (
        *(Begin(Topic.OBEDIENCE), DeviceDefined(chances), *split(weighed, game.domain)),
        *(Begin(Topic.PAYOFF_SET), *split(spanned, game.domain)),
    )


def explain_check(check: Check, work: Work) -> Steps:
    if not check.distribution:
        return (*as_nash(check, work), IndependentAdvice())
    weighed = [(piece.when, (_weighed(check.game, piece, check.distribution),)) for piece in check.game.pieces]
    return (Begin(Topic.OBEDIENCE), DeviceDefined(check.distribution), *split(weighed, check.game.domain))


def _expected(chances: Mapping[Cell, Formula], payoffs: Mapping[Cell, Formula]) -> Expectation:
    return Expectation(tuple(Term((chances[cell],), f) for cell, f in payoffs.items() if f and chances[cell]))


def _weighed(game: FiniteGame, piece: Piece, chances: Sequence[Formula]) -> AdviceWeighed:
    form, found, odds = strategic_form(piece.tree), [], dict(zip(cells_of(game), chances))
    for player, told, instead, gains in obedience(piece.tree, game.better):
        cells = [cell for cell in form.profiles() if cell[player] == told]
        obeying, straying = (
            _expected(odds, {cell: form.cell((*cell[:player], i, *cell[player + 1 :]))[player] for cell in cells})
            for i in (told, instead)
        )
        gain = _expected(odds, dict(zip(form.profiles(), gains))).value
        if reduced((obeying.value - straying.value) * game.better - gain):
            raise FalseClaim(obeying, straying)
        labels = game.action_labels(player)
        found.append(Advice(game.players[player], labels[told], labels[instead], obeying, straying))
    return AdviceWeighed(tuple(found))


def _spanned(game: FiniteGame, piece: Piece, chances: Sequence[Formula]) -> PayoffsSpanned:
    form, odds = strategic_form(piece.tree), dict(zip(cells_of(game), chances))
    paid = (_expected(odds, dict(zip(form.profiles(), own))) for own in zip(*form.cells))
    return PayoffsSpanned(tuple(zip(game.players, paid)))
