"""The verb `check`."""

from dataclasses import dataclass

from symgame.elaborate import Source
from symgame.model.continuous.types.game import TypesGame
from symgame.render.document import Document
from symgame.solve.work import Work
from symgame.verbs.continuous import check
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.continuous.checks import check_document
from symgame.writeup.continuous.types.equilibria import concept_name


@dataclass(frozen=True)
class Checked(check.Checked):
    def document(self) -> Document:
        return check_document(self.answer, concept_name(self.game))

    @property
    def missing(self) -> str:
        """Strictness is not asked, since a single type can always change at no cost to the expected payoff."""
        return ""


def report(source: Source, game: TypesGame, call: Call, work: Work) -> Checked:
    return Checked(call, *check.checked(call.profile, source, game, call, work))
