"""The verbs `solve` and `notes` where a rule says which move an indifferent player takes."""

from dataclasses import dataclass

from symgame.diagnostics import mistake
from symgame.model.finite.structure import has_perfect_information
from symgame.model.finite.tree import FiniteGame
from symgame.model.measures import Finding
from symgame.render.document import Document, Heading
from symgame.solve.answers import Concept, Equilibria
from symgame.solve.work import Work
from symgame.verbs.notes import Notes
from symgame.verbs.report import Report, question_of
from symgame.verbs.table_of_verbs import Call
from symgame.working.finite.records.positions import Courses
from symgame.working.finite.routes.outcomes import by_outcomes
from symgame.working.finite.search.search_state import TooLong
from symgame.working.steps import Steps
from symgame.writeup.finite.short_notes import outcomes_heading, short_sections
from symgame.writeup.json import Json, completeness_json, formula_json, game_json, region_json
from symgame.writeup.title import answer_document


@dataclass(frozen=True)
class TieBroken(Report):
    game: FiniteGame
    induction: Steps
    answer: Courses

    def document(self) -> Document:
        return answer_document(self.game, (Heading(outcomes_heading(self.answer)), *self.narration((self.answer,))))

    def json(self) -> Json:
        game = self.game
        courses = [
            {
                "when": region_json(when, game.domain),
                "moves": [{"player": x.player or None, "move": move.label} for x in events for move in x.moves],
                "payoffs": {name: formula_json(x, game.domain & when) for name, x in zip(game.players, payoffs)},
            }
            for events, payoffs, when in self.answer.courses
        ]
        scope = {"concept": Concept.SPE.value, "ties": list(self.answer.ties)}
        return {**game_json(game), **scope, **completeness_json(""), "courses": courses}

    def findings(self) -> list[Finding]:
        return [Finding(course.when, (), course.payoffs) for course in self.answer.courses]

    def steps(self, work: Work) -> Steps:
        return self.induction


@dataclass(frozen=True)
class TieBrokenNotes(Notes, TieBroken):
    pass


def report(game: FiniteGame, call: Call, work: Work) -> TieBroken:
    question, labels = question_of(call), _labels(game, str(call.ties))
    if question.concept is not Concept.SPE:
        raise mistake("--ties is for subgame-perfect equilibria", hint="leave out --concept")
    if not has_perfect_information(game.shape):
        raise mistake("--ties needs a game in which every move is seen", hint="let the players move in turn")
    try:
        with work.counting_decisions():
            steps = by_outcomes(game, labels)
    except TooLong:
        steps = ()
    if not (steps and isinstance(answer := steps[-1], Courses)):
        hint = "give the parameters values with --set, name a move for each kind of tie, or leave out --ties"
        raise mistake("this game has too many cases for --ties", hint=hint)
    if call.verb == "notes":
        sections = short_sections(Equilibria(game, question, families=()), steps)  # the steps end in the outcomes
        return TieBrokenNotes(call, game, steps[:-1], answer, steps, sections)
    return TieBroken(call, game, steps[:-1], answer)


def _labels(game: FiniteGame, typed: str) -> tuple[str, ...]:
    known = dict.fromkeys(label for at in game.shape.members for label in at.actions)
    labels = (typed,) if typed in known else tuple(dict.fromkeys(label.strip() for label in typed.split(",")))
    for label in labels:
        if label not in known:
            names = [name for name in known if not name.isdecimal()] or known
            raise mistake(f"no player has a move “{label}”", hint=f"give --ties one of {', '.join(names)}")
    return labels
