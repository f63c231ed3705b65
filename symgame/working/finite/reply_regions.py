"""A player's best replies in a finite game: to each pure profile of the others, and to any mix of theirs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, Variable, intersection, pruned, simplify, total, unknown, where
from symgame.diagnostics import past_limit
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.sequence_form import sequence_form
from symgame.model.finite.strategic_form import (
    Strategy,
    reduced_strategies,
    reduced_strategy_count,
    strategy_name,
    surely,
)
from symgame.model.finite.tree import FiniteGame, InformationSet, Profile
from symgame.solve.finite.equilibria import require_perfect_recall
from symgame.solve.work import Work, limits_as_errors
from symgame.working.finite.search.glossary import Glossary, Meaning, letters_of

MOST_STRATEGIES = 128
MOST_PURE_PROFILES = 128


class Best(NamedTuple):
    """Where the strategy is a best reply, and what it pays. The region may be empty."""

    strategy: str
    when: Region
    payoff: Formula


@dataclass(frozen=True)
class PlayerReplies:
    player: int
    letters: Mapping[Variable, tuple[InformationSet, int]]  # the probability of each action but the last at a set
    given: Region  # the domain, and the range of the letters
    mixed: tuple[Best, ...]
    pure: Mapping[tuple[str, ...], tuple[Best, ...]] | None  # by the others' strategies; None if they are too many


def replies(game: FiniteGame, players: list[int], work: Work) -> tuple[PlayerReplies, ...]:
    require_perfect_recall(game)
    glossary: Glossary = {}
    letters: dict[Variable, tuple[InformationSet, int]] = {}
    for at in sorted(game.shape.members):
        if meanings := [Meaning(at, action) for action in range(len(at.actions) - 1)]:
            for name, meaning in zip(letters_of(meanings, glossary, game), meanings):
                letters[unknown(name, len(letters))] = at, meaning.choice
    with limits_as_errors(work):
        return tuple(_replies(game, player, letters, work) for player in players)


def _replies(
    game: FiniteGame, player: int, letters: Mapping[Variable, tuple[InformationSet, int]], work: Work
) -> PlayerReplies:
    form = sequence_form(game.shape)
    if (count := reduced_strategy_count(form, player)) > MOST_STRATEGIES:
        message = f"{game.players[player]} has {count:,} strategies, past the limit of {MOST_STRATEGIES} for replies"
        raise past_limit(message, hint="use check, which finds a best reply to one profile")
    own, others = reduced_strategies(form, player), [i for i in range(len(game.players)) if i != player]
    mix = {}
    for at in (at for at in game.shape.members if at.player != player):
        odds = [Formula(letter) for letter, meaning in letters.items() if meaning[0] == at]
        mix[at] = (*odds, 1 - total(odds))
    given = game.domain & intersection(where(p, Signs.GE) for odds in mix.values() for p in odds)
    pure = None
    if prod(reduced_strategy_count(form, other) for other in others) <= MOST_PURE_PROFILES:
        movers = [other for other in others if game.shape.information_sets(other)]
        pure = {}
        for strategies in product(*(reduced_strategies(form, other) for other in movers)):
            names = tuple(strategy_name(game.shape.information_sets(i), s) for i, s in zip(movers, strategies))
            profile = {at: odds for i, s in zip(movers, strategies) for at, odds in _sure(game, i, s).items()}
            pure[names] = tuple(
                best for best in _best(game, player, own, profile, game.domain, work) if best.when.cells
            )
    theirs = {letter: meaning for letter, meaning in letters.items() if meaning[0].player != player}
    return PlayerReplies(player, theirs, given, tuple(_best(game, player, own, mix, given, work)), pure)


def _sure(game: FiniteGame, player: int, strategy: Strategy) -> Profile:
    return {at: surely(at, action or 0) for at, action in zip(game.shape.information_sets(player), strategy)}


def _best(
    game: FiniteGame, player: int, own: list[Strategy], others: Profile, given: Region, work: Work
) -> Iterator[Best]:
    regions: list[dict[Formula, Region]] = [{} for _ in own]
    for piece in game.pieces:
        work.spend(1 + len(own) ** 2 // 50, "comparing strategies")
        payoffs = [expected_payoffs(piece.tree, {**others, **_sure(game, player, s)})[player] for s in own]
        for by_payoff, payoff in zip(regions, payoffs):
            is_best = intersection(where((payoff - rival) * game.better, Signs.GE) for rival in payoffs)
            by_payoff[payoff] = by_payoff.get(payoff, Region.NOWHERE) | pruned(is_best & piece.when & given)
    for strategy, by_payoff in zip(own, regions):
        name = strategy_name(game.shape.information_sets(player), strategy)
        cases = [(payoff, when) for payoff, when in by_payoff.items() if when.cells or len(by_payoff) == 1]
        yield from (Best(name, simplify(when, given), payoff) for payoff, when in cases)
