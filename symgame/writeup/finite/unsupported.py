"""The section of the notes that sets a tree's Nash equilibria beside its perfect Bayesian ones."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from symgame.algebra import Undecided
from symgame.algebra.writing.notation import relation
from symgame.model.finite.subgames import subgame_roots
from symgame.render.document import Grid, Math, joined, listed
from symgame.solve.answers import Concept, Equilibria, Selection
from symgame.working.finite.records.payoff_tables import Marks
from symgame.working.finite.unsupported import Judged, judged_nash
from symgame.writeup.finite.words.table_steps import cell_name
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import Told, Voice, joined_up, more, paragraph, tell
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand

TASK = "Find the Nash equilibria in pure strategies. Which are subgame-perfect, and which are perfect Bayesian?"


def unsupported_sections(answer: Equilibria) -> Iterator[Section]:
    """Only if beliefs rule out an equilibrium that subgame perfection allows."""
    question, found = answer.question, None
    is_complete = question.selection in (Selection.ALL, Selection.PURE) and not (question.symmetric or answer.missing)
    if question.concept is Concept.PBE and is_complete:
        with suppress(Undecided):
            found = judged_nash(answer)
    if found and any(row.is_subgame_perfect and row.blunder for row in found[1]):
        blocks = joined_up(_told(*found, answer))
        yield Section(SectionName.THREATS, "Nash, subgame-perfect or perfect Bayesian?", blocks, TASK)


def _told(marks: Marks, rows: Sequence[Judged], answer: Equilibria) -> Told:
    game, table, words = answer.game, marks.table, {True: "yes", False: "no"}
    voice = Voice(game, Shorthand(game.domain))
    yield from tell(marks, voice)
    yield paragraph("The Nash equilibria in pure strategies are:")
    cells = (
        (cell_name(table, cell), joined(map(voice.formula, table.payoffs[cell])), words[is_perfect], words[not blunder])
        for cell, is_perfect, blunder in rows
    )
    yield Grid(("strategies", f"{voice.payoff}s", "subgame-perfect?", "perfect Bayesian?"), tuple(cells))
    if not any(subgame_roots(game.shape)):
        yield paragraph("The game has no proper subgame, so every Nash equilibrium is subgame-perfect.")
    for cell, _, blunder in rows:
        if blunder:
            (mover, planned, better), sign = blunder.change, "<" if game.costs else ">"
            gaps = (Math(relation(voice.short.formula(x), sign, voice.short.formula(y))) for x, y in blunder.payoffs)
            yield paragraph("In ", cell_name(table, cell), f", play never reaches {mover.player}. If it did,")
            yield more(f"{mover.player} would do better with ", action(better), " than with ", action(planned))
            if blunder.payoffs[1:]:
                yield more("at each node (", listed(gaps), "), and so under any belief.")
            else:
                yield more("(", *gaps, ").")
