"""The verb `notes`."""

from contextlib import suppress
from dataclasses import dataclass, replace

from symgame.diagnostics import GameError
from symgame.model.finite.play import is_pure
from symgame.model.finite.structure import has_chance, is_simultaneous
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Blocks, Document, Paragraph
from symgame.solve.answers import Equilibria, Question, Selection
from symgame.solve.finite import equilibria
from symgame.solve.work import Work
from symgame.verbs.finite import solve
from symgame.verbs.loading import Loaded
from symgame.verbs.notes import notes_or_exercise
from symgame.verbs.report import Report
from symgame.verbs.table_of_verbs import Call
from symgame.working.finite.borderline import is_cut_short
from symgame.working.finite.equilibria import explained_in_one_alphabet
from symgame.working.steps import Begin, Gap, Omitted, Steps, Topic, every
from symgame.writeup.finite.handout_names import with_handout_names
from symgame.writeup.finite.notes import course_sections, exercise_document, notes_document
from symgame.writeup.finite.outcomes import outcomes_section
from symgame.writeup.finite.short_notes import is_concluded, short_sections
from symgame.writeup.json import Json
from symgame.writeup.sections import SectionName


@dataclass(frozen=True)
class Noted(solve.Solved):
    working: Steps
    scope: Blocks = ()  # if the notes answer a narrower question than was asked
    shows_steps = True

    def document(self) -> Document:
        if is_concluded(self.working):
            sections = short_sections(self.answer, self.working, self.scope)
            return notes_or_exercise(self.game, sections, self.call)
        wanted = self.call.sections
        write = exercise_document if self.call.exercise else notes_document
        document = write(self.answer, self.working, wanted, self.scope)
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
            sections = short_sections(self.courses.paths, steps)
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
    whole = Noted(call, game, *explained_in_one_alphabet(solved.answer, replace(work, spent=0)))
    is_bayesian = is_simultaneous(game.shape) and has_chance(game.shape)
    if is_bayesian and is_cut_short(whole.working) and not (call.json or solved.answer.missing):
        narrower = _narrowed(solved.answer, call, work)
        # A summary that works out every equilibrium is not given up for a shorter list.
        checks_all = not any(step.gap is Gap.FAMILIES for step in every(Omitted, whole.working))
        checks_all &= Begin(Topic.CHECK) in whole.working
        if narrower and not (checks_all and len(narrower.answer.families) < len(whole.answer.families)):
            return narrower
    return whole


def _narrowed(whole: Equilibria, call: Call, work: Work) -> Noted | None:
    """Where the whole argument is too long, a course derives just the symmetric equilibria, or the pure ones."""
    asked = whole.question
    if asked.selection not in (Selection.ALL, Selection.PURE) or asked.concept.has_beliefs:
        return None
    symmetric, pure = replace(asked, symmetric=True), replace(asked, selection=Selection.PURE)
    first = [pure] if all(map(is_pure, whole.families)) else []
    for question in dict.fromkeys([*first, symmetric, replace(pure, symmetric=True), pure]):
        if question == asked:
            continue
        with suppress(GameError):  # no players are alike
            answer = equilibria.solve(whole.game, question, replace(work, spent=0))
            if answer.families and not answer.missing:
                answer, steps = explained_in_one_alphabet(answer, replace(work, spent=0))
                if not is_cut_short(steps):
                    return Noted(call, whole.game, answer, steps, _scope(question))
    return None


def _scope(question: Question) -> Blocks:
    pure = " in pure strategies" if question.selection is Selection.PURE else ""
    if not question.symmetric:
        return (Paragraph(f"We look only for equilibria{pure}."),)
    return (Paragraph(f"We look only for symmetric equilibria{pure}: players who are alike use the same strategy."),)
