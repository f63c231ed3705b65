"""The words for backward induction: decisions solved from the end, truncated subgames, and dominated actions."""

import itertools
from collections.abc import Sequence
from typing import cast

from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Algebra, AlgebraLine, Grid, Inline, Span, Strong, joined, listed
from symgame.working.finite.records.choices import Dominated, Replies, Subgame, SubgameEquilibria, Worth
from symgame.working.finite.search.stages import TruncatedTree
from symgame.working.steps import Mover
from symgame.writeup.finite.words.belief_steps import replies_to_beliefs, set_name
from symgame.writeup.finite.words.choice_steps import replies_of_types
from symgame.writeup.narration.voice import (
    BREAK,
    ONE_LINE,
    JointWords,
    Told,
    Voice,
    action,
    actions,
    counted,
    joint_words,
    more,
    paragraph,
    place,
    tell,
)

MOST_NODES_DRAWN_AGAIN = 20  # a larger truncated tree is drawn for the first case only
MOST_IN_SENTENCES = 2
MOST_COLUMNS = 4
LONGEST_GAIN = 16  # with a longer one, sentences are harder to read than a table


def dominations(steps: Sequence[Dominated], voice: Voice) -> Told:
    """A few in sentences, and more in a table."""
    are_short = all(voice.ink([fact.relation.gap]) <= LONGEST_GAIN for step in steps for fact in step.facts)
    movers = len({step.mover for step in steps})
    if movers <= MOST_IN_SENTENCES * (2 if are_short else 1) and len(steps) <= 3 * MOST_IN_SENTENCES:
        for step in steps:
            yield from _domination(step, voice)
        return
    voice.tabulated.update(step.mover for step in steps if len(step.left) == 1)
    rows: list[tuple[Inline, ...]] = []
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
                step.mover.knowing,
                Strong(step.better),
                step.action,
                gain,
            )
        )
    given = ", given the play in the subgames that follow" if any(step.is_truncated for step in steps) else ""
    yield paragraph(f"In each row, one action beats another against everything that the rows above it leave{given}:")
    lines = [("player", "at", "better", "worse", "smallest gain"), *rows]
    header, *body = lines if any(step.mover.knowing for step in steps) else [line[:1] + line[2:] for line in lines]
    yield Grid(header, tuple(body))


def _domination(step: Dominated, voice: Voice) -> Told:
    voice.spoken_of.clear()
    by_mover = itertools.groupby(step.ruled_out, key=lambda struck: struck[0])
    gone = [voice.named(mover, _without(mover, [a for _, a in own], voice)) for mover, own in by_mover]
    gone += ["the later subgames are played as above"] if step.is_truncated else []
    given = ("Given that ", listed(gone), ", ") if voice.is_new(tuple(gone)) else "Given the same, "
    opening = (given if gone else "", voice.who(step.mover))
    better, worse = action(step.better), action(step.action)
    if step.extremes and len(set(step.facts)) > 1:
        left, _, right = step.extremes.relation
        least, most = ("most", "least") if voice.game.costs else ("least", "most")
        yield paragraph(opening, f" {voice.gets} at {least} ", voice.formula(left), " from ", better)
        yield more(f"and at {most} ", voice.formula(right), " from ", worse, ".")
    elif len(set(step.facts)) == 1:
        yield paragraph(
            opening,
            " prefers " if gone else " always prefers ",
            better,
            " to ",
            worse,
            " (",
            voice.facts(step.facts),
            ").",
        )
        return
    else:
        others = [player for player in voice.game.players if player != step.mover.player]
        scope = f"whatever {others[0]} does" if len(others) == 1 else "whatever the others do"
        claim = (opening, " prefers ", better, " to ", worse, " ", scope)
        if len(others) == 1 < len(step.others) and _can_list(step, voice):
            yield paragraph(claim, f", as the expected {voice.payoff}s show:")
            plays = (listed((action(a), voice.place(o)) for a, o in zip(own, step.others)) for own in step.against)
            lines = zip((voice.relation(fact.relation) for fact in step.facts), plays)
            yield Algebra(tuple(AlgebraLine(line, reason=("against ", play)) for line, play in lines))
        else:
            why = voice.facts_against(step.facts, step.against) if len(step.others) == 1 else voice.facts(step.facts)
            yield paragraph(claim, " (", why, ").")
    outcome = (" plays ", action(step.left[0])) if len(step.left) == 1 else (" never plays ", worse)
    yield more("So ", voice.named(step.mover, outcome), ".")


def _without(mover: Mover, struck: Sequence[str], voice: Voice) -> Inline:
    """Such as: never plays Fold; or plays Call, if nothing else is left."""
    sets = cast(FiniteGame, voice.game).shape.information_sets(voice.game.players.index(mover.player))
    left = [a for at in sets if at.name == mover.knowing or not sets[1:] for a in at.actions if a not in struck]
    return (" plays ", action(left[0])) if len(left) == 1 else (" never plays ", actions(struck, "or"))


def _can_list(step: Dominated, voice: Voice) -> bool:
    """Whether each way for the rival to play can have a line of its own."""
    return {len(own) for own in step.against} == {2} and len(step.against) <= 4 and voice.are_short(step.facts)


def decisions(steps: Sequence[Replies], voice: Voice) -> Told:
    """Subgames that are one decision each: a few in sentences, and more in a table."""
    steps = [step for step in steps if step.options.options[1:]]  # a forced move is no decision
    if len(steps) > MOST_IN_SENTENCES:
        yield from _decision_table(steps, voice)
        return
    for step in steps:
        is_first = (
            set_name(step.options.mover, voice) == "start" and len(cast(FiniteGame, voice.game).shape.members) > 1
        )
        if is_first and all(len(option.payoff.terms) < 2 for option in step.options.options):
            yield more("Foreseeing this,")
            voice.spoken_of[:] = [step.options.mover]
        yield from tell(step, voice)


def _decision_table(steps: Sequence[Replies], voice: Voice) -> Told:
    """With a column for each action, if the decisions share a few."""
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
        rows.append((mover.player, set_name(mover, voice), *cells, Strong(step.left[0]), *after))
    voice.tabulated.update(step.options.mover for step in steps)
    voice.spoken_of.clear()
    if voice.is_new(decisions):
        yield paragraph(
            "Start with the last decisions and work back. At each, the player foresees the choices that follow:"
        )
    columns = labels if spread else [f"own {voice.payoff} from each action"]
    groups = (Span("", 2), Span(f"own {voice.payoff} from", len(columns)), Span("", 1 + worth)) if spread else ()
    yield Grid(
        ("player", "node", *columns, "chooses", *([f"resulting {voice.payoff}s"] if worth else [])), tuple(rows), groups
    )


@tell.register
def _subgame(step: Subgame, voice: Voice) -> Told:
    moves = place("after " + ", ".join(step.moves)) if step.moves else ""
    yield (
        BREAK
        if step.decisions < 2
        else paragraph(Strong(("The subgame ", moves, ".")) if moves else Strong("The whole game."))
    )


@tell.register
def _subgame_equilibria(step: SubgameEquilibria, voice: Voice) -> Told:
    found = counted(step.count, "Nash equilibrium", "Nash equilibria")
    yield paragraph(f"These best replies meet in {found}{' in pure strategies' if step.pure else ''}.")


@tell.register
def _worth(step: Worth, voice: Voice) -> Told:
    yield more("From there ", voice.payoffs(step.payoffs, each="each"), ".")


@joint_words.register
def _in_one_table(step: Dominated | Replies) -> JointWords | None:
    if isinstance(step, Dominated):
        return JointWords(1, dominations)
    if step.options.cutoff is not None:
        return JointWords(1, replies_to_beliefs)
    if step.worth:
        return JointWords(1, decisions)
    return None if step.left[1:] else JointWords(2, replies_of_types)


@tell.register
def _truncated_tree(step: TruncatedTree, voice: Voice) -> Told:
    if voice.is_new(TruncatedTree) or (not voice.depth and len(step.tree.nodes) <= MOST_NODES_DRAWN_AGAIN):
        from symgame.writeup.finite.trees.labelling import tree_figure

        cut = "the subgames and nature's last moves are" if step.averaged else "the subgames are"
        payoffs = f"expected {voice.payoff}s" if step.averaged else f"{voice.payoff}s"
        caption = f"The truncated game: {cut} replaced by {payoffs}."
        yield tree_figure(cast(FiniteGame, voice.game), step.tree, caption=caption)
