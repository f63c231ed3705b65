"""The symmetric equilibria of a symmetric game: all play alike, so one player's conditions are enough.

The players' information sets correspond in order, and their actions by label, or else in order.
The game is symmetric if exchanging any two players exchanges their payoffs.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from symgame.algebra import ZERO, Formula, Region, Signs, intersection, is_empty, product, reduced, total, where
from symgame.algebra.writing.spelling import typeset
from symgame.algebra.writing.tidy import tidy
from symgame.diagnostics import GameError, mistake
from symgame.model.family import Family
from symgame.model.finite.sequence_form import Choice, Joint, SequenceForm, sequence_form
from symgame.model.finite.tree import FiniteGame, InformationSet, Profile
from symgame.solve.finite.families import (
    in_range,
    play_on,
    played_in_full,
    region_of,
    solved,
    support_conditions,
    unknowns_of,
)
from symgame.solve.finite.replies import played_values, realisation
from symgame.solve.finite.stage import Method, Stage
from symgame.solve.finite.supports import Support, Use
from symgame.solve.work import Work

HINT = "leave out --symmetric to get every equilibrium"


def require_symmetry(game: FiniteGame) -> None:
    """Raises an error that says what breaks the symmetry."""
    if len(game.players) < 2:
        raise mistake("a symmetric game has two players or more", hint=HINT)
    for piece in game.pieces:
        form = sequence_form(piece.tree)
        for player in range(1, len(game.players)):
            if (twins := _twins(form, player)) is None:
                first, other = game.players[0], game.players[player]
                raise mistake(f"the game is not symmetric: {first} and {other} have different moves", hint=HINT)
            exchange = twins | {twin: sequence for sequence, twin in twins.items()}
            for joint, payoffs in form.payoffs.items():
                image = _swapped(tuple(exchange.get(sequence, sequence) for sequence in joint), player)
                mirrored = form.payoffs.get(image, (ZERO,) * len(joint))
                for seat, twin in enumerate(_swapped(tuple(range(len(joint))), player)):
                    if not is_empty(piece.when & where(reduced(payoffs[seat] - mirrored[twin]), Signs.NE)):
                        raise _asymmetry(game, form, (seat, joint, payoffs[seat]), (twin, image, mirrored[twin]))


def _swapped(joint: Joint, player: int) -> Joint:
    return (joint[player], *joint[1:player], joint[0], *joint[player + 1 :])


def _asymmetry(game: FiniteGame, form: SequenceForm, *sides: tuple[int, Joint, Formula]) -> GameError:
    def last_move(sequence: int) -> str:
        choice = form.last_choice[sequence]
        action = choice.at.actions[choice.sequences.index(sequence)]
        return action if len(form.choices_of(choice.at.player)) == 1 else f"{action} at {choice.at.name}"

    gets = [
        f"{game.players[seat]} gets {typeset(tidy(payoff, game.domain))} from "
        f"({', '.join(last_move(sequence) if sequence in form.last_choice else '-' for sequence in joint)})"
        for seat, joint, payoff in sides
    ]
    return mistake(f"the game is not symmetric: {', but '.join(gets)}", hint=HINT)


def _action_order(own: InformationSet, twin: InformationSet) -> list[int]:
    """For each of a set's actions, the position of its counterpart at the twin."""
    alike = sorted(own.actions) == sorted(twin.actions)
    return [twin.actions.index(action) if alike else i for i, action in enumerate(own.actions)]


def _twins(form: SequenceForm, player: int) -> dict[int, int] | None:
    """For each sequence of the first player, the other's that corresponds to it; None if their moves differ."""
    twins, first, other = {0: player}, form.choices_of(0), form.choices_of(player)
    if len(first) != len(other):
        return None
    for own, twin in zip(first, other):
        if len(own.sequences) != len(twin.sequences) or twins[own.parent] != twin.parent:
            return None
        twins |= {s: twin.sequences[i] for s, i in zip(own.sequences, _action_order(own.at, twin.at))}
    return twins


def _counterparts(stage: Stage) -> Iterator[tuple[InformationSet, InformationSet]]:
    """Each set of each player, after the first player's set that it corresponds to."""
    for player in range(stage.tree.player_count):
        if _twins(stage.form, player) is None:
            raise mistake("the game is not symmetric: the players have different moves in a subgame", hint=HINT)
        yield from zip(stage.tree.information_sets(0), stage.tree.information_sets(player))


def _copied(stage: Stage, play: Profile) -> Profile:
    return {
        twin: tuple(p for _, p in sorted(zip(_action_order(own, twin), play[own]), key=lambda pair: pair[0]))
        for own, twin in _counterparts(stage)
    }


def symmetric_equilibria(stage: Stage, work: Work) -> Iterator[Family]:
    form, players = stage.form, stage.tree.player_count
    if any(_twins(form, player) is None for player in range(players)):
        raise mistake("the game is not symmetric: the players have different moves in a subgame", hint=HINT)
    as_first = {twin: own for player in range(players) for own, twin in (_twins(form, player) or {}).items()}
    # What the first player gets depends only on how many others play each sequence.
    grouped: dict[tuple[int, tuple[int, ...]], list[Formula]] = {}
    for joint, payoffs in form.payoffs.items():
        grouped.setdefault((joint[0], tuple(sorted(as_first[s] for s in joint[1:]))), []).append(payoffs[0])
    sums = [(sequence, Counter(others), total(row) * stage.better) for (sequence, others), row in grouped.items()]
    for support in _supports(form, form.followers[0], {}):
        work.spend(1 + len(sums) // 20, "trying the symmetric supports")
        own = play_on(stage.tree.information_sets(0), support)
        play = _copied(stage, own)
        weights, gains = realisation(form, play), [ZERO] * len(form.followers)
        for sequence, others, payoff in sums:
            gains[sequence] += payoff * product(weights[other] ** count for other, count in others.items())
        conditions = in_range(own) + support_conditions(form, support, own, gains, work)
        payoff = played_values(form, play, gains)[0] * stage.better
        template = Family(Region.EVERYWHERE, unknowns_of(own), play, (payoff,) * players)
        yield from solved(template, conditions, stage.region & region_of(played_in_full(own, support)), work)


def _supports(form: SequenceForm, ahead: list[Choice], chosen: Support) -> Iterator[Support]:
    """Every support on the sets that the first player's own moves allow, smaller ones first."""
    if not ahead:
        yield chosen
        return
    choice, *rest = ahead
    for size in range(1, len(choice.sequences) + 1):
        for played in itertools.combinations(choice.sequences, size):
            uses = tuple(Use.IN if sequence in played else Use.OUT for sequence in choice.sequences)
            following = [later for sequence in played for later in form.followers[sequence]]
            yield from _supports(form, rest + following, chosen | {choice.at: uses})


def symmetric_part(method: Method) -> Callable[[Stage, Work], Iterator[Family]]:
    """The method, with only those of its equilibria in which all play alike."""

    def restricted(stage: Stage, work: Work) -> Iterator[Family]:
        for family in method(stage, work):
            mirrored = _copied(stage, family.play)
            alike = [(p - q, Signs.EQ) for at, mix in family.play.items() for p, q in zip(mix, mirrored[at])]
            if family.free:
                for cell in family.when.cells:
                    yield from solved(family, [*cell, *alike], stage.region, work)
            else:
                yield replace(family, when=intersection([family.when, region_of(alike)]))

    return restricted
