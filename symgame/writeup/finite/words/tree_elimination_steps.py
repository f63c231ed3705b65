"""The words for a large tree brought down to a table: the subgames cut, and the dominated actions as rules."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import cast

from symgame.algebra import Formula, Region, Signs, signs_on
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Grid, Inline, Strong, joined, listed
from symgame.working.finite.records.payoff_tables import ActionRemoval, SubgamesCut, TableLeft, TreeElimination
from symgame.writeup.finite.play_rows import play_list, profile_cells
from symgame.writeup.finite.rules import described
from symgame.writeup.finite.words.table_steps import MOST_IN_SENTENCES, mixture, plain_table
from symgame.writeup.narration.algebra_writer import ONE_LINE
from symgame.writeup.narration.names import actions, counted
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell


@tell.register
def _subgames_cut(step: SubgamesCut, voice: Voice) -> Told:
    game = cast(FiniteGame, voice.game)
    sets = {(game.players[at.player], at.name): at for at in game.shape.members}
    yield paragraph(
        f"Each proper subgame is solved first, and replaced by its {voice.payoff}s. This play is in equilibrium there:"
    )
    yield play_list(profile_cells({sets[play.mover]: play.odds for play in step.plays}, voice.short), game)


@tell.register
def _tree_elimination(step: TreeElimination, voice: Voice) -> Told:
    if not step.rounds:
        yield paragraph("No action is strictly dominated at its information set.")
        yield from _what_is_left(step, voice)
        return
    rows = [
        ("" if i else str(number), *row)
        for number, removals in enumerate(step.rounds, 1)
        for i, row in enumerate(_rows(removals, voice))
    ]
    yield paragraph(
        "Actions are compared on the tree, one information set at a time. In each round, an action goes if another ",
        "does strictly better against all that earlier rounds have left to the others:",
    )
    yield Grid(("round", "player", "at", "better", "worse", "smallest gain"), tuple(rows))
    yield paragraph(f"A gain is the change in the expected {voice.payoff} of the whole game, from one set.")
    yield from _what_is_left(step, voice)


def _rows(removals: Sequence[ActionRemoval], voice: Voice) -> Iterator[tuple[Inline, ...]]:
    """Sets at which the same action loses to the same one share a row."""
    game = cast(FiniteGame, voice.game)
    groups: dict[tuple[str, Inline, str], list[ActionRemoval]] = {}
    for removal in removals:
        groups.setdefault((removal.mover.player, _better(removal, voice), removal.action), []).append(removal)
    for (player, better, worse), group in groups.items():
        every = [at.name for at in game.shape.information_sets(game.players.index(player))]
        places = joined(described([removal.mover.knowing for removal in group], every), "; ")
        yield player, places, better, worse, _smallest_gain(group, voice)


def _better(removal: ActionRemoval, voice: Voice) -> Inline:
    """Each dominator once: a set with later moves of its player has one for each way to go on."""
    return joined(
        dict.fromkeys(
            (Strong(one.mix[0][0]) if len(one.mix) == 1 else mixture(one.mix, voice), voice.condition(" if ", one.when))
            for one in removal.reasons
        ),
        "; ",
    )


def _smallest_gain(removals: Sequence[ActionRemoval], voice: Voice) -> Inline:
    """The one that is smallest throughout the case, if there is one and it is short."""
    facts = [fact for removal in removals for reason in removal.reasons for fact in reason.facts]
    if any(reason.when != Region.EVERYWHERE for removal in removals for reason in removal.reasons):
        return "positive"
    gains: list[Formula] = list(dict.fromkeys(fact.relation.left for fact in facts))
    for gain in gains:
        if all(signs_on(other - gain, facts[0].given).within(Signs.GE) for other in gains):
            return voice.formula(gain) if voice.ink([gain]) <= ONE_LINE else "positive"
    return "positive"


def _what_is_left(step: TreeElimination, voice: Voice) -> Told:
    choices = [(mover, labels) for mover, labels in step.left if len(labels) > 1]
    if not choices:
        yield more("That leaves one action at every set.")
    elif len(choices) > MOST_IN_SENTENCES:
        size = counted(prod(len(labels) for _, labels in choices), "profile")
        yield more(f"That leaves a choice at {counted(len(choices), 'information set')}, and {size} in all.")
    else:
        left = ((f"{mover.player}'s ", actions(labels, "or"), f" ({mover.knowing})") for mover, labels in choices)
        yield paragraph("All that is left to choose is ", listed(left), ".")


@tell.register
def _table_left(step: TableLeft, voice: Voice) -> Told:
    if len(step.table.payoffs) == 1:
        return
    yield paragraph("The rest is about the table of what is left.")
    for player, sets in zip(step.table.players, step.sets):
        if len(sets) > 1:
            yield more(f"A strategy of {player} gives the moves at: {'; '.join(sets)}.")
    if step.is_drawn:
        yield from plain_table(step.table, step.table.everything, voice)
