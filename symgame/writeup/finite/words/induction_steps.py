"""The words for backward induction: decisions solved from the end, truncated subgames, and dominated actions."""

from collections.abc import Sequence
from typing import cast

from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Grid, Inline, Span, Strong, joined, listed
from symgame.working.finite.records.choices import Dominated, Replies, Subgame, Worth
from symgame.working.finite.search.stages import TruncatedTree
from symgame.writeup.narration.voice import (
    BREAK,
    ONE_LINE,
    JointWords,
    Told,
    Voice,
    action,
    joint_words,
    more,
    paragraph,
    tell,
    who,
)

MOST_NODES_DRAWN_AGAIN = 20  # a larger truncated tree is drawn for the first case only
MOST_IN_SENTENCES = 2
MOST_COLUMNS = 4
ONLY_MOVE = "only move"


def dominations(steps: Sequence[Dominated], voice: Voice) -> Told:
    """A few in sentences, and more in a table."""
    if len(steps) <= MOST_IN_SENTENCES:
        for step in steps:
            yield paragraph(f"For {who(step.mover)}, ", action(step.better), " beats ", action(step.action))
            outcome = ("plays ", action(step.left[0])) if len(step.left) == 1 else ("never plays ", action(step.action))
            yield more(
                _against(step, voice),
                " (",
                voice.facts_against(step.facts, step.against),
                ").",
                _whose_moves(step, voice),
                f" So {step.mover.player} ",
                outcome,
                " there" if step.mover.knowing else "",
                ".",
            )
        return
    voice.tabulated.update(step.mover for step in steps if len(step.left) == 1)
    rows = []
    for step in steps:
        is_short = step.least_gain is not None and voice.ink([step.least_gain]) <= ONE_LINE
        gain = (
            voice.formula(step.least_gain)
            if step.least_gain and is_short
            else f"positive in all {len(step.facts)} cases"
        )
        rows.append(
            (
                step.mover.player,
                step.mover.knowing or ONLY_MOVE,
                Strong(step.better),
                step.action,
                gain,
            )
        )
    given = ", given the play in the subgames that follow" if any(step.is_truncated for step in steps) else ""
    yield paragraph(f"In each row, one action beats another against everything that the rows above it leave{given}:")
    yield Grid(("player", "at", "better", "worse", "smallest gain"), tuple(rows))


def _whose_moves(step: Dominated, voice: Voice) -> Inline:
    """Who takes the actions that the comparisons name, unless that is the only other move of the game."""
    is_plain = len(voice.game.players) == 2 and len(step.others) == 1 and not step.others[0].knowing
    if is_plain or len(step.against) < 2 or not voice.are_short(step.facts):
        return ""
    movers = listed(map(who, step.others))
    if len(step.others) == 1:
        return (" The comparisons are for each move of ", movers, ".")
    return (f" Each {'pair' if len(step.others) == 2 else 'list'} gives the moves of ", movers, ", in that order.")


def _against(step: Dominated, voice: Voice) -> Inline:
    """The play against which the comparison was made."""
    others = [player for player in voice.game.players if player != step.mover.player]
    scope: Inline = f"whatever {others[0]} does" if len(others) == 1 else "whatever else is played"
    if step.ruled_out:
        gone = listed((action(label), f" for {who(mover)}") for mover, label in step.ruled_out)
        scope = ("against all that is left once ", gone, " is" if len(step.ruled_out) == 1 else " are", " ruled out")
    return (scope, ", given the play in the subgames that follow" if step.is_truncated else "")


def decisions(steps: Sequence[Replies], voice: Voice) -> Told:
    """Several subgames that are one decision each, in one table, with a column for each action if they share a few."""
    offered = [option.action for step in steps for option in step.options.options]
    labels = list(dict.fromkeys(offered))
    spread, worth = len(labels) <= MOST_COLUMNS and len(labels) < len(offered), not voice.game.zero_sum
    rows = []
    for step in steps:
        mover = step.options.mover
        paid = {option.action: voice.formula(option.payoff.value) for option in step.options.options}
        cells = (
            [paid.get(label, "") for label in labels]
            if spread
            else [joined(((f"{a}: ", f) for a, f in paid.items()), "; ")]
        )
        after = [joined(map(voice.formula, step.worth))] if worth else []
        rows.append((mover.player, mover.knowing or ONLY_MOVE, *cells, Strong(step.left[0]), *after))
    voice.tabulated.update(step.options.mover for step in steps)
    voice.spoken_of.clear()
    if voice.is_new(decisions):
        yield paragraph(
            f"Working back from the end, each decision is replaced by the {voice.payoff}s of its best action:"
        )
    columns = labels if spread else [f"own {voice.payoff} from each action"]
    groups = (Span("", 2), Span(f"own {voice.payoff} from", len(columns)), Span("", 1 + worth)) if spread else ()
    yield Grid(
        ("player", "at", *columns, "plays", *([f"{voice.payoff}s of all"] if worth else [])), tuple(rows), groups
    )


@tell.register
def _subgame(step: Subgame, voice: Voice) -> Told:
    moves = joined(map(action, step.moves))
    yield (
        BREAK
        if step.decisions < 2
        else paragraph(Strong(("The subgame after ", moves, ".")) if moves else Strong("The whole game."))
    )


@tell.register
def _worth(step: Worth, voice: Voice) -> Told:
    yield more("From there ", voice.payoffs(step.payoffs, each="each"), ".")


@joint_words.register
def _in_one_table(step: Dominated | Replies) -> JointWords | None:
    if isinstance(step, Dominated):
        return JointWords(1, dominations)
    return JointWords(MOST_IN_SENTENCES + 1, decisions) if step.worth else None


@tell.register
def _truncated_tree(step: TruncatedTree, voice: Voice) -> Told:
    if voice.is_new(TruncatedTree) or (not voice.depth and len(step.tree.nodes) <= MOST_NODES_DRAWN_AGAIN):
        from symgame.writeup.finite.trees.labelling import tree_figure

        cut = "the subgames and nature's last moves are" if step.averaged else "the subgames are"
        payoffs = f"expected {voice.payoff}s" if step.averaged else f"{voice.payoff}s"
        caption = f"The truncated game: {cut} replaced by {payoffs}."
        yield tree_figure(cast(FiniteGame, voice.game), step.tree, caption=caption)
