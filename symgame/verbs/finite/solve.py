"""The verb `solve`."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from symgame.model.family import Family
from symgame.model.finite.tree import FiniteGame
from symgame.model.measures import Finding
from symgame.render.document import Document, Inline
from symgame.solve.answers import Concept, Equilibria
from symgame.solve.finite.courses.answers import CourseListing
from symgame.solve.finite.courses.listing import courses_of_play, has_courses, shorter_answer
from symgame.solve.finite.equilibria import partial
from symgame.solve.finite.missing import way_on
from symgame.solve.work import Work
from symgame.verbs.loading import Loaded
from symgame.verbs.report import Report, question_of, work_for
from symgame.verbs.solving import SolveReport, answer_to, timed_out
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.finite.equilibria import equilibria_document, heading
from symgame.writeup.finite.json import equilibria_json, outcome_json, subgames_json
from symgame.writeup.finite.outcomes import outcomes, outcomes_document
from symgame.writeup.finite.subgames import courses_document
from symgame.writeup.json import Json

if TYPE_CHECKING:
    from symgame.verbs.finite.correlated import SolvedCorrelated
    from symgame.working.steps import Steps
    from symgame.writeup.explorer.listing import Listing

BUDGET_FOR_JSON = 2_000  # within it, a program gets the whole strategies too


@dataclass(frozen=True)
class Solved(SolveReport):
    game: FiniteGame
    answer: Equilibria

    def document(self) -> Document:
        return (outcomes_document if self.call.outcomes else equilibria_document)(self.answer)

    def json(self) -> Json:
        found = equilibria_json(self.answer)
        if self.call.outcomes:
            found["outcomes"] = [outcome_json(outcome, self.game) for outcome in outcomes(self.answer)]
        return found

    def paths(self) -> list[Family]:
        return outcomes(self.answer)

    def findings(self) -> list[Finding]:
        return list(map(self.game.finding, self.answer.families))

    def heading(self) -> Inline:
        return heading(self.answer)

    def listing(self) -> Listing | None:
        from symgame.writeup.finite.listing import listing

        return listing(self.answer, self.answer.families)


@dataclass(frozen=True)
class SolvedByCourses(Report):
    game: FiniteGame
    courses: CourseListing

    def document(self) -> Document:
        return courses_document(self.courses)

    def json(self) -> Json:
        courses, found = self.courses, equilibria_json(replace(self.courses.paths, families=()))
        del found["equilibria"]
        if courses.has_few_strategies or courses.whole:
            found |= self._whole_json(work_for(self.call))
        elif not self.call.outcomes and courses.tie_breaks <= BUDGET_FOR_JSON:
            found |= self._whole_json(Work(BUDGET_FOR_JSON))
        found["outcomes"] = [outcome_json(outcome, self.game) for outcome in outcomes(courses.paths)]
        return found | ({"subgames": subgames_json(courses)} if courses.cases else {})

    def paths(self) -> list[Family]:
        return outcomes(self.courses.paths)

    def findings(self) -> list[Finding]:
        return [*super().findings(), *(Finding(case.when) for case in self.courses.cases)]

    def heading(self) -> Inline:
        return heading(self.courses.paths)

    def listing(self) -> Listing | None:
        from symgame.writeup.finite.listing import listing

        return listing(self.courses.paths, self.paths())

    def whole(self, work: Work) -> Solved:
        known = self.courses.whole
        return Solved(self.call, self.game, known) if known else whole_strategies(self.game, self.call, work)

    def _whole_json(self, work: Work) -> Json:
        if self.missing or (whole := self.whole(work)).missing:
            return {}
        return {"equilibria": equilibria_json(whole.answer)["equilibria"]}

    def steps(self, work: Work) -> Steps:
        from symgame.working.finite.short_routes import short_route
        from symgame.working.steps import Gap, Omitted

        if self.courses.has_few_strategies:
            return self.whole(work_for(self.call)).steps(work)
        question = self.courses.paths.question
        gap = Gap.TIE_BREAKS if question.concept.row.in_subgames else Gap.THREATS
        return short_route(self.game, question) or (Omitted(gap),)

    @property
    def missing(self) -> str:
        return self.courses.paths.missing


def report(source: Loaded, game: FiniteGame, call: Call, work: Work) -> Report:
    question = question_of(call)
    if call.ties is not None:
        from symgame.verbs.finite import ties

        return ties.report(game, call, work)
    if question.concept is Concept.CORRELATED:
        from symgame.verbs.finite import correlated

        return correlated.report(game, call, work)
    if call.strategies or question.concept.row.on_tables or not has_courses(game, question):
        return whole_strategies(game, call, work)
    answer = (courses_of_play if call.outcomes else shorter_answer)(game, question, work)
    return SolvedByCourses(call, game, answer) if isinstance(answer, CourseListing) else Solved(call, game, answer)


def whole_strategies(game: FiniteGame, call: Call, work: Work) -> Solved:
    return Solved(call, game, answer_to(call, game, work))


def salvage(game: FiniteGame, families: list[Family], call: Call) -> Solved | SolvedCorrelated:
    question = question_of(call)
    if question.concept is Concept.CORRELATED:
        from symgame.verbs.finite import correlated

        return correlated.salvage(game, call)
    why = timed_out(call, "the search, so there may be more equilibria", way_on("--timeout", question))
    return Solved(call, game, partial(game, question, families, why))
