"""The verbs `solve` and `notes`, for a repeated game that need not end."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from symgame.algebra.writing.subject import solving_for
from symgame.diagnostics import mistake
from symgame.model.family import Family
from symgame.model.measures import Finding
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Block, Document
from symgame.solve.answers import Question
from symgame.solve.concepts import Concept
from symgame.solve.repeated import endless
from symgame.solve.repeated.endless import Endless
from symgame.solve.repeated.measures import as_family
from symgame.solve.repeated.triggers import has_plain_round
from symgame.solve.work import Work
from symgame.verbs.loading import Built, Loaded
from symgame.verbs.notes import Notes
from symgame.verbs.repeated.strategies import OwnStrategies, own_strategies
from symgame.verbs.report import Report, question_of
from symgame.verbs.solving import timed_out, with_outcomes
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.explorer.listing import Listing
from symgame.writeup.json import Json
from symgame.writeup.repeated import endless as words
from symgame.writeup.repeated.endless_json import endless_json
from symgame.writeup.repeated.listing import endless_listing
from symgame.writeup.title import answer_document

BUDGET_BESIDE_STRATEGIES = 3_000


@dataclass(frozen=True)
class SolvedForEver(Report):
    game: RepeatedGame
    source: Loaded
    answer: Endless
    strategies: OwnStrategies

    def document(self) -> Document:
        return answer_document(self.game, (*words.answer_blocks(self.answer), *self.strategies.blocks()))

    def json(self) -> Json:
        found = endless_json(self.answer) | ({"strategies": own} if (own := self.strategies.json()) else {})
        found |= {"complete": False, "missing": self.missing} if self.missing else {}
        return with_outcomes(found, self.call)

    def paths(self) -> list[Family[Any]]:
        starts = (self.answer.at(family, 0) for family in self.answer.families)
        return [as_family(endless.course_of(start, self.game.start, self.game), self.game) for start in starts]

    def listing(self) -> Listing | None:
        return endless_listing(self.answer, self.strategies.checks)

    def findings(self) -> list[Finding]:
        outcomes = (trigger.outcome for trigger in self.answer.triggers or ())
        families = (family.with_roots_as_functions() for family in (*self.answer.families, *outcomes))
        found = [Finding(family.when, tuple(family.formulas()), family.payoffs) for family in families]
        return [*found, *(Finding(check.when) for check in self.strategies.checks)]

    def steps(self, work: Work) -> Any:
        from symgame.verbs.repeated.endless_working import stationary_working, triggers_working

        with solving_for(self.subjects):
            first = stationary_working(self.source, self.answer, work)
            return (*first, *triggers_working(self.source, self.answer))

    def narration(self, steps: Any) -> list[Block]:
        return [block for step in steps for block in step.section.with_heading()]

    def steps_json(self, steps: Any) -> list[Any]:
        return [step.data for step in steps]

    @property
    def missing(self) -> str:
        return self.answer.missing or self.strategies.missing


@dataclass(frozen=True)
class NotedForEver(Notes, SolvedForEver):
    @property
    def missing(self) -> str:
        from symgame.verbs.repeated.endless_working import is_about_strategies

        return self.strategies.missing if is_about_strategies(self.answer, self.strategies) else super().missing


def solve(source: Loaded, game: RepeatedGame, call: Call, work: Work) -> SolvedForEver:
    answer = endless.solve(game, _question(call), work)
    return SolvedForEver(call, game, source, answer, own_strategies(game, Concept.SPE, work.budget))


def _question(call: Call) -> Question:
    if call.strategies:
        raise mistake("an endless game has too many strategies to list", hint="leave out --strategies")
    return question_of(call)


def notes(source: Loaded, game: RepeatedGame, call: Call, work: Work) -> NotedForEver:
    from symgame.verbs.repeated import endless_working
    from symgame.verbs.repeated.stage_game import in_time_order, tabled

    question, strategies = _question(call), own_strategies(game, Concept.SPE, work.budget)
    is_aside = strategies.checks and not has_plain_round(game)  # then a long list of equilibria is left out anyway
    search = replace(work, budget=min(work.budget, BUDGET_BESIDE_STRATEGIES)) if is_aside else work
    answer = endless.solve(game, question, search)
    told = answer if (table := tabled(game)) is game else endless.solve(table, question, replace(search, spent=0))
    with solving_for(subjects := SolvedForEver(call, game, source, answer, strategies).subjects):
        working, sections = endless_working.notes(source, told, strategies, subjects, replace(work, spent=0))
    return NotedForEver(call, game, source, answer, strategies, working, in_time_order(sections, game))


def salvage(game: RepeatedGame, families: list[Family[Any]], call: Call) -> SolvedForEver:
    why = timed_out(call, advice="Raise --timeout, or try --pure or --one.")
    answer = endless.partial(game, question_of(call), families, why)
    return SolvedForEver(call, game, Built(game), answer, OwnStrategies(game, (), {}, ""))
