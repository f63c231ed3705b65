"""The verb `replies`."""

from dataclasses import dataclass

from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Document
from symgame.solve.work import Work
from symgame.verbs.arguments import players_asked
from symgame.verbs.finite.report import FiniteReport
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call
from symgame.working.finite.reply_regions import PlayerReplies, replies
from symgame.writeup.finite.replies import replies_document, replies_json
from symgame.writeup.json import Json


@dataclass(frozen=True)
class Replied(FiniteReport):
    answer: tuple[PlayerReplies, ...]
    shows_steps = True

    def document(self) -> Document:
        return replies_document(self.game, self.answer)

    def json(self) -> Json:
        return replies_json(self.game, self.answer)


def report(source: Loaded, game: FiniteGame, call: Call, work: Work) -> Replied:
    return Replied(call, game, replies(game, players_asked(call, game.players), work))
