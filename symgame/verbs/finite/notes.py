"""The verb `notes`."""

from dataclasses import dataclass, replace

from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Document
from symgame.solve.work import Work
from symgame.verbs.finite import solve
from symgame.verbs.loading import Loaded
from symgame.verbs.notes import notes_or_exercise
from symgame.verbs.report import Report
from symgame.verbs.table_of_verbs import Call
from symgame.working.finite.equilibria import explained_in_one_alphabet
from symgame.working.steps import Steps
from symgame.writeup.finite.handout_names import with_handout_names
from symgame.writeup.finite.notes import course_sections, exercise_document, notes_document
from symgame.writeup.finite.outcomes import outcomes_section
from symgame.writeup.finite.short_notes import is_concluded, short_sections
from symgame.writeup.json import Json
from symgame.writeup.sections import SectionName


@dataclass(frozen=True)
class Noted(solve.Solved):
    working: Steps
    shows_steps = True

    def document(self) -> Document:
        if is_concluded(self.working):
            sections = short_sections(self.game, self.answer.question, self.working)
            return notes_or_exercise(self.game, sections, self.call)
        wanted = self.call.sections
        document = (exercise_document if self.call.exercise else notes_document)(self.answer, self.working, wanted)
        if not self.call.outcomes or SectionName.EQUILIBRIA not in wanted:
            return document
        return replace(document, blocks=(*document.blocks, *outcomes_section(self.answer)))

    def json(self) -> Json:
        return {**super().json(), "steps": self.steps_json(self.working)}

    def steps(self, work: Work) -> Steps:
        return self.working


@dataclass(frozen=True)
class NotedByCourses(solve.SolvedByCourses):
    shows_steps = True

    def document(self) -> Document:
        if is_concluded(steps := self.steps(Work())):
            sections = short_sections(self.game, self.courses.paths.question, steps)
        else:
            sections = course_sections(self.courses, self.narration(steps))
        return notes_or_exercise(self.game, sections, self.call)

    def json(self) -> Json:
        return {**super().json(), "steps": self.steps_json(self.steps(Work()))}


def report(source: Loaded, game: FiniteGame, call: Call, work: Work) -> Report:
    game = game if call.json else with_handout_names(game)
    solved = solve.report(source, game, call, work)
    if not isinstance(solved, solve.Solved | solve.SolvedByCourses):
        return solved  # correlated equilibria and a rule for ties have their own notes
    if isinstance(solved, solve.SolvedByCourses):
        if not solved.courses.has_few_strategies:
            return NotedByCourses(call, game, solved.courses)
        solved = solve.whole_strategies(game, call, replace(work, spent=0))
    if solved.answer.question.concept.row.on_tables:
        return Noted(call, game, solved.answer, solved.steps(replace(work, spent=0)))
    return Noted(call, game, *explained_in_one_alphabet(solved.answer, replace(work, spent=0)))
