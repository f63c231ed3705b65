"""The words for subgames in which players move at once, and for the game that is left when they are solved."""

from collections.abc import Sequence
from typing import cast

from symgame.algebra import Region
from symgame.model.finite.structure import is_table
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Grid, Inline, Span, Strong, joined, listed
from symgame.working.finite.records.choices import (
    Combinations,
    Exists,
    SameSubgame,
    Subgame,
    SubgameEquilibria,
    Worth,
)
from symgame.working.finite.records.results import CellsCompleted
from symgame.working.finite.search.stages import TruncatedTree
from symgame.working.steps import Distribution
from symgame.writeup.finite.words.induction_steps import decisions
from symgame.writeup.narration.names import counted, place
from symgame.writeup.narration.voice import BREAK, JointWords, Told, Voice, joint_words, more, paragraph, tell

MOST_NODES_DRAWN_AGAIN = 20  # a larger truncated tree is drawn for the first case only
MOST_PAYOFFS_NAMED = 4


@tell.register
def _subgame(step: Subgame, voice: Voice) -> Told:
    moves = place("after " + ", ".join(step.moves)) if step.moves else ""
    voice.said.add(decisions)
    yield (
        BREAK
        if step.decisions < 2
        else paragraph(Strong(("The subgame ", moves, ".")) if moves else Strong("The whole game."))
    )


def copies(steps: Sequence[SameSubgame], voice: Voice) -> Told:
    """One in a sentence, and more in a table."""

    def after(moves: Sequence[str]) -> Inline:
        return place("after " + ", ".join(moves))

    def paid(step: SameSubgame) -> list[Inline]:
        return [joined(map(voice.formula, own[: 1 if voice.game.zero_sum else None])) for own in step.payoffs]

    shifted = f", but for a constant added to a player's {voice.payoff}s" if any(s.is_shifted for s in steps) else ""
    if not steps[1:]:
        step = steps[0]
        exchanged = " with the roles exchanged" if step.is_mirrored else ""
        same = "mirror images of those" if step.is_mirrored else "the same"
        yield paragraph(
            Strong(("The subgame ", after(step.moves))), " is that ", after(step.original), exchanged, shifted, "."
        )
        if step.payoffs[1:]:
            each = listed(("(", own, ")") for own in paid(step))
            yield more(f"So its equilibria are {same}, and in the same order they {voice.pays[:-1]} ", each, ".")
        else:
            yield more("So it is solved in the same way. From there ", voice.payoffs(step.payoffs[0], each="each"), ".")
        return
    yield paragraph(f"Each of the following subgames repeats one above{shifted}, and so is solved in the same way:")
    rows = (
        (
            after(step.moves),
            (after(step.original), ", with the roles exchanged" if step.is_mirrored else ""),
            joined((("(", own, ")") for own in paid(step)), " or ") if step.payoffs[1:] else paid(step)[0],
        )
        for step in steps
    )
    yield Grid(("subgame", "repeats that", f"equilibrium {voice.payoff}s"), tuple(rows))


@tell.register
def _subgame_equilibria(step: SubgameEquilibria, voice: Voice) -> Told:
    found = counted(step.count, "Nash equilibrium", "Nash equilibria")
    found += " in pure strategies" if step.pure else ""
    yield paragraph(
        "These best replies can meet at the following Nash equilibria."
        if step.depend
        else f"These best replies meet in {found}."
    )


@tell.register
def _combinations(step: Combinations, voice: Voice) -> Told:
    first, places = step.rows[0].options, [place("after " + ", ".join(moves)) for moves in step.moves]
    player, labels = first.mover.player, [option.action for option in first.options]
    each = "one equilibrium of each subgame" if places[1:] else "an equilibrium of the subgame"
    yield paragraph(f"{player} foresees {each}, and compares the {voice.payoff}s that follow:")
    has_conditions = any(row.when != Region.EVERYWHERE for row in step.rows)
    rows = []
    for row in step.rows:
        names = [_profile(own, [other.plays[i] for other in step.rows], voice) for i, own in enumerate(row.plays)]
        needs = [voice.condition("", row.when) or "always"] if has_conditions else []
        paid = [voice.formula(option.payoff.value) for option in row.options.options]
        best = [(Strong(label), voice.condition(" if ", when)) for label, when in row.best]
        are_tied = all(when == Region.EVERYWHERE for _, when in row.best)
        rows.append((*names, *needs, *paid, joined(best, " or " if are_tied else "; ")))
    header = (*places, *(["exists"] if has_conditions else []), *labels, f"{player} chooses")
    groups = (
        Span("play", len(places)),
        *([Span("", 1)] if has_conditions else []),
        Span(f"own {voice.payoff} from", len(labels)),
        Span("", 1),
    )
    yield Grid(header, tuple(rows), groups)
    tied = f" Where two moves pay the same, {player} may also mix them." if step.may_mix else ""
    has_ties = any(row.best[1:] for row in step.rows)
    yield paragraph(f"Each row, with {player}'s choice, is a subgame-perfect equilibrium.", tied if has_ties else "")


def _profile(plays: Sequence[Distribution], column: Sequence[Sequence[Distribution]], voice: Voice) -> Inline:
    """Such as (Opera, Opera). A subgame's only mixed equilibrium needs no more than that word."""
    mixed = {tuple(own) for own in column if any(play.support[1:] for play in own)}
    return "mixed" if mixed == {tuple(plays)} else ("(", joined(map(voice.mix, plays)), ")")


@tell.register
def _cells_completed(step: CellsCompleted, voice: Voice) -> Told:
    yield more("With the later play found above, each of these is an equilibrium of the whole game.")


@tell.register
def _exists(step: Exists, voice: Voice) -> Told:
    if step.values:
        yield more("Then ", listed(map(voice.relation, step.values)), voice.condition(", which needs ", step.when), ".")
    else:
        yield more("This needs ", voice.region(step.when), ".")


@tell.register
def _worth(step: Worth, voice: Voice) -> Told:
    for player, paid in step.sums:
        if 1 < len(paid.terms) <= MOST_PAYOFFS_NAMED:
            odds = ((voice.formula(t.payoff), " with probability ", voice.formula(t.chances[0])) for t in paid.terms)
            yield more(f"{player} then {voice.gets} ", listed(odds), ".")
    yield more("On average, " if step.sums else "From there ", voice.payoffs(step.payoffs, each="each"), ".")


@joint_words.register
def _in_one_list(step: SameSubgame) -> JointWords:
    return JointWords(1, copies)


@tell.register
def _truncated_tree(step: TruncatedTree, voice: Voice) -> Told:
    if is_table(step.tree) and not step.averaged:  # the table follows
        yield paragraph(f"Replace the later play by its {voice.payoff}s. That leaves a simultaneous game at the start.")
    elif voice.is_new(TruncatedTree) or (not voice.depth and len(step.tree.nodes) <= MOST_NODES_DRAWN_AGAIN):
        from symgame.writeup.finite.trees.labelling import tree_figure

        cut = "the subgames and nature's last moves are" if step.averaged else "the subgames are"
        payoffs = f"expected {voice.payoff}s" if step.averaged else f"{voice.payoff}s"
        caption = f"The truncated game: {cut} replaced by {payoffs}."
        yield tree_figure(cast(FiniteGame, voice.game), step.tree, caption=caption)
