"""The verb `replies`: a member's best replies to the others' common action."""

from dataclasses import dataclass, replace

from symgame.diagnostics import past_limit
from symgame.model.continuous.group.game import GroupGame
from symgame.render.document import Document, Paragraph, joined
from symgame.solve.continuous.replies import replies
from symgame.solve.work import Work
from symgame.verbs.arguments import players_asked
from symgame.verbs.continuous import replies as intervals
from symgame.verbs.loading import Loaded
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.continuous.group.phrases import chances_legend, others_legend


@dataclass(frozen=True)
class Replied(intervals.Replied):
    game: GroupGame

    def document(self) -> Document:
        document = super().document()
        legend = Paragraph(joined(filter(None, [chances_legend(self.game), others_legend(self.game)]), " "))
        return replace(document, blocks=(*document.blocks, legend))


def report(source: Loaded, game: GroupGame, call: Call, work: Work) -> Replied:
    if game.leaves_out_mixes:
        hint = f"give the size a value, as in --set {game.crowds[0].size}=3"
        raise past_limit("the payoffs against a mix have no closed form in the group's size", hint=hint)
    return Replied(call, game, replies(game.stand_ins, players_asked(call, game.players), work))
