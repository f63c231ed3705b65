"""The outcomes of a round that trigger strategies sustain.

The players repeat the outcome until one of them leaves it, and from then on play an equilibrium of the round, the
threat. That is subgame perfect just where nobody gains by leaving at any move that the outcome reaches.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from symgame.algebra import (
    Formula,
    Kind,
    Region,
    Signs,
    Variable,
    implies,
    intersection,
    is_empty,
    simplify,
    union,
    unknown,
    without,
)
from symgame.calculus.functions import substitute
from symgame.calculus.signs import holds, known, projected, with_values
from symgame.model.family import Family
from symgame.model.form import Form
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.answers import Equilibria, Question, Selection
from symgame.solve.repeated.lines import Played
from symgame.solve.repeated.stationary import in_round, mixes, namesakes, solved
from symgame.solve.work import Work

THREAT_LETTERS = 10**7  # their first position, after every pick


class Temptation(NamedTuple):
    """The most that a player can get in one round by leaving the outcome at one move, in one case."""

    when: Region
    player: int
    knowing: str  # what the player knows there; empty if the outcome leaves no doubt about it
    action: str | Formula | None  # None if no one action gets it, or comes close
    side: int  # −1 or 1 if the most is only approached, from below or from above that action
    kept: Formula  # what the round pays from there on without the change
    best: Formula | None  # None if there is no bound
    replies: tuple[Played, ...]  # of those who see the change in its own round; with no action if that varies

    def at(self, values: Mapping[Variable, Formula]) -> "Temptation":
        when, player, knowing, action, side, kept, best, replies = self
        action = substitute(action, values) if isinstance(action, Formula) else action
        kept, best = substitute(kept, values), None if best is None else substitute(best, values)
        return Temptation(with_values(when, values), player, knowing, action, side, kept, best, replies)


class Outcome(NamedTuple):
    family: Family[Any]  # its play at the moves that it reaches, and the payoffs of one round
    temptations: tuple[Temptation, ...]


@dataclass(frozen=True)
class Trigger:
    outcome: Family[Any]  # with the condition, and with the payoffs of one round
    threat: Family[Any]  # likewise, with its own condition
    temptations: tuple[Temptation, ...]
    given: Region  # where the outcome and the threat can be played
    unaided: Region  # where the outcome is an equilibrium of the round, and so needs no threat

    @property
    def picks(self) -> tuple[Variable, ...]:
        """The letters that a range of outcomes leaves open."""
        return tuple(letter for letter in self.outcome.free if letter not in self.threat.free)

    def at(self, values: Mapping[Variable, Formula], domain: Region) -> "Trigger":
        """The part of a range of outcomes in which these picks have these values."""
        new = (v for value in values.values() for v in value.letters if v.kind is Kind.FREE)
        free = tuple(dict.fromkeys([*new, *(letter for letter in self.outcome.free if letter not in values)]))
        when = simplify(with_values(self.outcome.when, values), domain)
        outcome = replace(self.outcome.substitute(values), when=when, free=free)
        temptations = tuple(each.at(values) for each in self.temptations)
        given, unaided = with_values(self.given, values), with_values(self.unaided, values)
        return Trigger(outcome, self.threat, temptations, given, unaided)


def has_plain_round(game: RepeatedGame) -> bool:
    """Whether the game is one round over and over: with no state, nothing before it, and no `payoff` in it."""
    first, *others = game.rounds.values()
    return not others and game.start is not None and all(ending.next is not None for ending in first.endings)


def triggers(game: RepeatedGame, work: Work, gaps: list[str]) -> Iterator[Trigger]:
    """Mixed threats are tried where there is no pure one, and everywhere if the pure ones sustain nothing.

    `gaps` gets what the round's own lists of equilibria lack.
    """
    (rules,) = game.rounds.values()

    def equilibria(selection: Selection) -> Equilibria[Any, Any]:
        answer = solved(rules.game, Question(selection=selection), work)
        gaps.extend([answer.missing] if answer.missing else [])
        return replace(answer, families=tuple(_as_threat(family, game) for family in answer.families))

    pure = equilibria(Selection.PURE)

    def sustained_by(threats: Iterable[Family[Any]]) -> Iterator[Trigger]:
        for threat in threats:
            for outcome in in_round(game).outcomes(pure, threat, work):
                work.spend(1, "trying trigger strategies")
                if trigger := _sustained(outcome, threat, pure.families, game):
                    yield trigger

    found = False
    for trigger in sustained_by(pure.families):
        found = True
        yield trigger
    covered = union(projected(family.when, family.free) for family in pure.families if found)
    if game.round_form is Form.FINITE and (lacking := without(game.domain, covered)).cells:
        mixed = (replace(f, when=f.when & lacking) for f in equilibria(Selection.ALL).families if mixes(f))
        yield from sustained_by(family for family in mixed if not is_empty(family.when))


def _as_threat(family: Family[Any], game: RepeatedGame) -> Family[Any]:
    names = {old: unknown(new, THREAT_LETTERS + i) for i, (old, new) in enumerate(namesakes(family.free, game).items())}
    return family.renamed(names)


def where_it_pays(temptation: Temptation, outcome: Family[Any], threat: Family[Any], game: RepeatedGame) -> Region:
    if temptation.best is None:
        return temptation.when
    player = temptation.player
    discount = game.discounts[player] ** game.lag  # a deviation goes on until it is seen
    now = (temptation.best - temptation.kept) * game.better
    later = (threat.payoffs[player] - outcome.payoffs[player]) * game.better
    # These signs are easier to prove than that of the sum.
    given = known(temptation.when & outcome.when & threat.when & game.domain)
    if all(implies(given, holds(*each)) for each in ((now, Signs.GE), (later, Signs.GT), (discount, Signs.GT))):
        return temptation.when
    return temptation.when & holds((1 - discount) * now + discount * later, Signs.GT)


def _sustained(
    outcome: Outcome, threat: Family[Any], equilibria: Sequence[Family[Any]], game: RepeatedGame
) -> Trigger | None:
    family = outcome.family
    when = given = family.when & threat.when & game.domain
    for each in outcome.temptations:
        if not (when := without(when, where_it_pays(each, family, threat, game))).cells:
            return None
    unaided = union(_where_it_is(family, equilibrium) for equilibrium in equilibria)
    if is_empty(known(aided := without(when, unaided))):
        return None
    when = when if family.free else aided
    family = replace(family, when=simplify(when, game.domain), free=(*family.free, *threat.free))
    return Trigger(family, threat, outcome.temptations, given, unaided)


def _where_it_is(outcome: Family[Any], equilibrium: Family[Any]) -> Region:
    if not outcome.play.keys() <= equilibrium.play.keys():
        return Region.NOWHERE
    same = (holds(a - b, Signs.EQ) for at, mix in outcome.play.items() for a, b in zip(mix, equilibrium.play[at]))
    return projected(equilibrium.when & intersection(same), equilibrium.free)


def distinct(found: Sequence[Trigger], game: RepeatedGame) -> list[Trigger]:
    """By outcome. Of two threats that differ only off their own path, one goes if the other does all it does."""
    on_path = in_round(game).on_path
    (rules,) = game.rounds.values()
    groups: dict[object, dict[object, list[Trigger]]] = {}
    for trigger in found:
        by_threat = groups.setdefault(tuple(trigger.outcome.play.items()), {})
        alike = by_threat.setdefault((tuple(on_path(trigger.threat, rules.game).items()), trigger.threat.payoffs), [])
        if not any(implies(trigger.outcome.when & game.domain, other.outcome.when) for other in alike):
            alike[:] = [*(t for t in alike if not implies(t.outcome.when & game.domain, trigger.outcome.when)), trigger]
    return [trigger for by_threat in groups.values() for alike in by_threat.values() for trigger in alike]


def with_equal_picks(trigger: Trigger, game: RepeatedGame) -> Trigger | None:
    """The part of a range in which all pick the same, if their picks match one to one and they are then paid alike."""
    picks, play = trigger.picks, trigger.outcome.play
    if not picks or not {*play.values()} <= {(Formula(pick),) for pick in picks}:
        return None
    own = [[mix[0].variables[0] for at, mix in play.items() if at.player == player] for player in game.deciders]
    is_by_draws = game.has_only_draws_to_see and any(each[1:] for each in own)
    if len(picks) <= len(game.deciders) and not is_by_draws:
        stem, *others = {in_round(game).letter_of(at).split("_")[0].rstrip("0123456789") for at in play}
        is_free = stem and not others and stem not in (*game.letters, *game.players)
        common = picks[0]._replace(name=stem) if is_free else picks[0]
        values = {pick: Formula(common) for pick in picks if pick != common}
    elif is_by_draws and len({len(each) for each in own}) == 1:
        shared = [first._replace(name=re.sub(r"\d+_", "_", first.name, count=1)) for first in own[0]]  # p for p1 and p2
        is_free = len({x.name for x in shared}.difference(game.letters)) == len(shared)
        pairs = (pair for each in own for pair in zip(each, shared if is_free else own[0]))
        values = {pick: Formula(common) for pick, common in pairs if pick != common}
    else:
        return None
    equal = trigger.at(values, game.domain)
    paid = {(equal.outcome.payoffs[player], equal.threat.payoffs[player]) for player in game.deciders}
    return equal if len(paid) == 1 and equal.outcome.when.cells else None
