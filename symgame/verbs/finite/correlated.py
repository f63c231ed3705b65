"""`solve`, `plot` and `notes` under --concept correlated, whose answer is a polytope and not a list of families."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from symgame.diagnostics import mistake
from symgame.model.finite.tree import FiniteGame
from symgame.model.measures import Finding
from symgame.render.document import Document, Heading
from symgame.solve.answers import Concept
from symgame.solve.finite.tables.correlation import Correlated, solve
from symgame.solve.finite.tables.requirements import require_table
from symgame.solve.work import Work
from symgame.verbs.report import question_of
from symgame.verbs.solving import SolveReport, timed_out
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.finite.tables.correlation import (
    condition_blocks,
    corner_blocks,
    correlated_json,
    device_blocks,
    heading,
)
from symgame.writeup.json import Json
from symgame.writeup.title import answer_document, incomplete, title

if TYPE_CHECKING:
    from symgame.writeup.explorer.listing import Listing


@dataclass(frozen=True)
class SolvedCorrelated(SolveReport):
    game: FiniteGame
    answer: Correlated

    def document(self) -> Document:
        device = () if self.call.steps else device_blocks(self.game)  # the working opens with it
        blocks = (Heading(heading(self.answer)), *device, *condition_blocks(self.game), *corner_blocks(self.answer))
        return answer_document(self.game, blocks)

    def json(self) -> Json:
        return correlated_json(self.answer)

    def listing(self) -> Listing | None:
        from symgame.writeup.finite.listing import corner_listing

        return corner_listing(self.answer)

    def findings(self) -> list[Finding]:
        return [Finding(when, tuple(x for each in corners for x in each.image)) for when, corners in self.answer.sets]


@dataclass(frozen=True)
class PlottedCorrelated(SolvedCorrelated):
    def document(self) -> Document:
        from symgame.writeup.finite.tables.figures import payoff_set_figures

        if not (figures := payoff_set_figures(self.answer)) and not self.missing:
            message = "there is nothing to plot: a set of payoffs is drawn for two players, and payoffs of usual size"
            raise mistake(message, hint="`solve --concept correlated` lists its corners")
        return Document((*figures, *incomplete(self.missing)), title(self.game))


@dataclass(frozen=True)
class NotedCorrelated(SolvedCorrelated):
    shows_steps = True

    def document(self) -> Document:
        from symgame.verbs.notes import notes_or_exercise
        from symgame.writeup.finite.notes import correlated_sections

        sections = correlated_sections(self.answer, self.steps(Work()))
        return notes_or_exercise(self.game, sections, self.call)

    def json(self) -> Json:
        return {**super().json(), "steps": self.steps_json(self.steps(Work()))}


def report(game: FiniteGame, call: Call, work: Work) -> SolvedCorrelated:
    if call.outcomes:
        raise mistake("--outcomes does not go with --concept correlated", hint="drop it, or use --concept nash")
    kind = {"plot": PlottedCorrelated, "notes": NotedCorrelated}.get(call.verb, SolvedCorrelated)
    return kind(call, game, solve(game, question_of(call), work))


def salvage(game: FiniteGame, call: Call) -> SolvedCorrelated:
    require_table(game, Concept.CORRELATED)
    why = timed_out(call, "the search for the corners")
    return SolvedCorrelated(call, game, Correlated(game, question_of(call), (), why))
