"""The words for maximin and minimax, saddle points and the value."""

from collections.abc import Sequence
from typing import cast

from symgame.algebra import Formula, Region, Signs
from symgame.algebra.writing import notation as n
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Algebra, AlgebraLine, Emphasis, Inline, Marked, Math, Matrix, Strong, joined, listed
from symgame.solve.finite.stage import Stage
from symgame.working.claims import Fact, Rearrangement, Relation
from symgame.working.finite.records.payoff_tables import (
    Equalised,
    Equalising,
    Guarantees,
    Secured,
    StrictSaddle,
    Valued,
)
from symgame.writeup.finite.payoff_matrices import common_unit
from symgame.writeup.finite.words.table_steps import MOST_CELLS, MOST_IN_SENTENCES, cell_name, mixture
from symgame.writeup.narration.algebra_writer import anonymous
from symgame.writeup.narration.names import action, actions
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell


@tell.register
def _guarantees(step: Guarantees, voice: Voice) -> Told:
    table, (row, column) = step.table, step.table.players
    least, most = ("max", "min") if voice.game.costs else ("min", "max")

    unit = common_unit([entry for (entry,) in table.payoffs.values()], voice.game.domain)

    def extreme(name: str, entries: Sequence[Formula], level: Formula) -> Inline:
        written = [voice.short.formula(entry / unit) for entry in entries]
        found = Math(written[0] if len(written) == 1 else n.Call(name, tuple(written)))
        return Strong(found) if tuple(entries) == (level,) else found

    if len(table.payoffs) > MOST_CELLS:
        yield paragraph(
            f"The table is {' × '.join(str(len(own)) for own in table.strategies)}, too large to print here."
        )
    elif voice.is_new((Guarantees, row)):
        yield paragraph(
            f"The entries are the {voice.payoff}s of {row}. Beside each row is its worst entry for {row}, and under ",
            "each column its best.",
        )
    if len(table.payoffs) <= MOST_CELLS:
        if unit != 1:
            yield more("The table is in units of ", voice.formula(unit), ".")
        rows, columns = table.everything
        cells: list[tuple[tuple[Inline, ...], ...]] = []
        for i in rows:
            entries = [(voice.formula(table.payoffs[i, j][0] / unit), (i, j) in step.saddles) for j in columns]
            marked = ((Marked(entry) if is_saddle else entry,) for entry, is_saddle in entries)
            cells.append((*marked, (extreme(least, step.row_worst[i], step.maximin),)))
        cells.append((*((extreme(most, best, step.minimax),) for best in step.column_best), ("",)))
        yield Matrix(
            row, column, (*table.strategies[0], Emphasis(most)), (*table.strategies[1], Emphasis(least)), tuple(cells)
        )
    safe = [
        actions((names[i] for i in own), "or")
        for names, own in zip(table.strategies, (step.safest_rows, step.safest_columns))
    ]
    first, second = ("minimax", "maximin") if voice.game.costs else ("maximin", "minimax")
    yield paragraph(
        f"{row} can make sure of ",
        voice.formula(step.maximin),
        (" with ", safe[0]) if safe[0] else "",
        f": that is the {first} in pure strategies.",
    )
    yield more(
        f"{column} can hold {row} to ",
        voice.formula(step.minimax),
        (" with ", safe[1]) if safe[1] else "",
        f": that is the {second}.",
    )
    if step.gap.relation.signs is not Signs.EQ:
        none = ", and so no pure equilibrium" if voice.game.zero_sum else ""
        yield more("Since ", voice.relation(step.gap.relation), ", there is no saddle point", none, ".")
        return
    points = listed(cell_name(table, cell) for cell in step.saddles[: 2 * MOST_IN_SENTENCES])
    which = (
        (points, " is a saddle point" if len(step.saddles) == 1 else " are saddle points")
        if points
        else "there is a saddle point"
    )
    yield more(
        "They are equal, so ",
        which,
        (" (a pure equilibrium)" if len(step.saddles) < 2 else " (pure equilibria)") if voice.game.zero_sum else "",
        ", and ",
        Strong((f"the {_value_name(voice)} is ", voice.formula(step.maximin))),
        ".",
    )


@tell.register
def _secured(step: Secured, voice: Voice) -> Told:
    yield paragraph(f"Let {step.player} play ", mixture(step.mix, voice), ".")
    signs = {fact.relation.signs for _, fact in step.replies}
    if signs == {Signs.EQ}:
        yield more("Against every reply the outcome is exactly ", voice.formula(step.value), ".")
        return
    bound = "at least" if all(sign.within(Signs.GE) for sign in signs) else "at most"
    yield more(
        f"Against every reply the outcome is {bound} ",
        voice.formula(step.value),
        "." if len(step.replies) > 2 * MOST_IN_SENTENCES else ":",
    )
    if len(step.replies) <= 2 * MOST_IN_SENTENCES:
        yield more(
            listed((voice.formula(fact.relation.left), " against ", action(name)) for name, fact in step.replies), "."
        )


@tell.register
def _valued(step: Valued, voice: Voice) -> Told:
    yield paragraph(
        "So both mixes are optimal, and ", Strong((f"the {_value_name(voice)} is ", voice.formula(step.value))), "."
    )


@tell.register
def _equalising(step: Equalising, voice: Voice) -> Told:
    first, second = step.sides
    row, column = first.play.mover.player, second.play.mover.player
    dropped = [
        (actions(name for name, _ in other.unused), f" for {own.play.mover.player}")
        for own, other in ((first, second), (second, first))
        if other.unused
    ]
    if is_first := voice.is_new(Equalising):
        yield more("What one player gains the other loses, so an equilibrium is a pair of optimal mixes.")
    if not dropped:
        yield more("Try mixes that use all the strategies.")
    else:
        names = dropped[0][0] if len({names for names, _ in dropped}) < len(dropped) else joined(dropped, ", and ")
        yield more("Try mixes that leave out ", names, "; this guess is checked below." if is_first else ".")
    if is_first:
        yield more("Each mix must make the other player indifferent among the strategies in use.")
    yield from equalised(first, row, column, voice)
    if _are_mirrored(first, second):
        yield paragraph(f"By symmetry, the same holds for {column}.")
    else:
        yield from equalised(second, row, row, voice)
    value = voice.formula(first.level)
    yield more(f"So {row} can make sure of ", value, f", and {column} can hold {row} to it:")
    yield more(Strong(("the value is ", value)), ".")
    if not is_first:
        yield more("As before, there is no other equilibrium.")
        return
    yield paragraph("There is no other equilibrium, since an optimal mix must be a best reply to each of these mixes.")
    if dropped:
        is_a_range = any(isinstance(claim, Rearrangement) for side in step.sides for _, claim in side.unused)
        inside = " when the probabilities lie strictly inside their ranges" if is_a_range else ""
        yield more(f"The strategies that were left out do strictly worse{inside}, so no optimal mix uses them.")
    rest = "all the other strategies" if dropped else "every strategy"
    yield more(f"The mixes above use {rest}, so any optimal mix must leave the opponent indifferent among them.")
    yield more("Those are the equations that we have solved.")


def _are_mirrored(first: Equalised, second: Equalised) -> bool:
    """Whether the second calculation is the first with every payoff negated."""

    def shape(side: Equalised, sign: int) -> object:
        unused = (claim.relation if isinstance(claim, Fact) else claim.lines[0] for _, claim in side.unused)
        payoffs = [*(paid.value for _, paid in side.outcomes), *(relation.left for relation in unused)]
        names = [name for name, _ in (*side.outcomes, *side.unused)]
        return side.play.support, names, anonymous([*side.play.odds, *(payoff * sign for payoff in payoffs)])

    return shape(first, 1) == shape(second, -1)


def equalised(side: Equalised, row: str, opponent: str, voice: Voice) -> Told:
    yield paragraph(f"Let {side.play.mover.player} play ", voice.mix(side.play), ".")
    whose = "from each strategy in use" if opponent == row else f"against each strategy of {opponent} in use"
    yield more(f"Then the expected {voice.payoff} of {row} {whose} is:")
    yield Algebra(tuple(AlgebraLine((action(name), ": ", voice.expansion(paid))) for name, paid in side.outcomes))
    values = listed(voice.relation(Relation(Formula(letter), Signs.EQ, value)) for letter, value in side.values)
    if side.values:
        yield more(
            "Setting these equal gives ", values, f", and each {voice.payoff} is then ", voice.formula(side.level), "."
        )
    if side.when != Region.EVERYWHERE:
        yield more("No probability is negative if ", voice.region(side.when), ".")
    if side.unused:
        lines = (AlgebraLine((action(name), ": ", _bound(claim, voice))) for name, claim in side.unused)
        yield more(
            f"{opponent} must do no better with a strategy that was left out. In terms of the {voice.payoff} of {row}:"
        )
        yield Algebra(tuple(lines))


def _bound(claim: Fact | Rearrangement, voice: Voice) -> Inline:
    if isinstance(claim, Fact):
        return voice.relation(claim.relation)
    solved = ", which always holds" if claim.result == Region.EVERYWHERE else ("  ⇔  ", voice.conclusion(claim))
    return (voice.relation(claim.lines[0]), solved)


@tell.register
def _strict_saddle(step: StrictSaddle, voice: Voice) -> Told:
    row, column = step.table.players
    names = step.table.names(step.cell)
    kind = "constant-sum" if voice.game.total else "zero-sum"
    yield paragraph(
        "This equilibrium is strict: against ",
        action(names[1]),
        f" every other row is worse for {row}, and against ",
        action(names[0]),
        f" every other column is worse for {column}. In a {kind} game, each equilibrium strategy is a best reply to "
        "every equilibrium strategy of the other player. So there is no other equilibrium, pure or mixed.",
    )


def _value_name(voice: Voice) -> str:
    """What a player can make sure of is the game's value only if the other loses it."""
    game = cast(FiniteGame, voice.game)
    return "security level" if Stage(game.shape, game.better).constant_sum is None else "value"
