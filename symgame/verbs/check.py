"""The verb `check`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from symgame.model.game import Game
from symgame.render.answers.checks import check_document
from symgame.render.document import Document
from symgame.render.json import Json, check_json
from symgame.solve.answers import Check, Concept
from symgame.solve.check import check
from symgame.solve.work import Work
from symgame.verbs.loading import Loaded
from symgame.verbs.profiles import read_profile
from symgame.verbs.report import Report
from symgame.verbs.table_of_verbs import Call

if TYPE_CHECKING:
    from symgame.derivation.steps import Steps


@dataclass(frozen=True)
class Checked(Report):
    answer: Check

    def document(self) -> Document:
        return check_document(self.answer)

    def json(self) -> Json:
        return check_json(self.answer)

    def steps(self, work: Work) -> Steps:
        from symgame.solve.explain import explain_check

        return explain_check(self.answer, work)


def report(source: Loaded, game: Game, call: Call, work: Work) -> Checked:
    concept = Concept(call.concept or Concept.SPE)
    return Checked(call, game, check(game, read_profile(call.profile, game, source.formula, concept), concept, work))
