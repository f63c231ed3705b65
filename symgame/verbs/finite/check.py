"""The verb `check`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Document
from symgame.solve.answers import Concept
from symgame.solve.finite.answers import Check
from symgame.solve.finite.tables.correlation import check_distribution
from symgame.solve.work import Work
from symgame.verbs.finite.distributions import read_distribution
from symgame.verbs.finite.profiles import read_profile, with_implied_range
from symgame.verbs.finite.report import FiniteReport
from symgame.verbs.loading import Loaded
from symgame.verbs.subjects import new_letters
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.finite.checks import check_document
from symgame.writeup.finite.json import check_json
from symgame.writeup.json import Json

if TYPE_CHECKING:
    from symgame.working.steps import Steps


@dataclass(frozen=True)
class Checked(FiniteReport):
    answer: Check

    def document(self) -> Document:
        return check_document(self.answer)

    def json(self) -> Json:
        return check_json(self.answer)

    def steps(self, work: Work) -> Steps:
        steps: Steps = self.answer.concept.method(self.game.form, "explain_check")(self.answer, work)
        return steps


def report(source: Loaded, game: FiniteGame, call: Call, work: Work) -> Checked:
    concept = Concept(call.concept or Concept.SPE)
    check = concept.method(game.form, "check")
    letters = new_letters(game, call)
    formula = partial(source.formula, letters=letters)
    if concept is Concept.CORRELATED and (found := read_distribution(call.profile, game, formula, letters)):
        return Checked(call, found[0], check_distribution(*found, work))
    if letters:
        game = with_implied_range(call.profile, game, formula, letters)
    return Checked(call, game, check(game, read_profile(call.profile, game, formula, concept), concept, work))
