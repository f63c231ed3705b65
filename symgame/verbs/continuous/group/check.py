"""The verb `check`. One rule stands for every member: `q=a/n`, `x=call`, or a chance, as in `p=1/2`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from symgame.diagnostics import mistake
from symgame.elaborate import Source
from symgame.model.continuous.group.game import GroupGame
from symgame.render.document import Document, Paragraph
from symgame.solve.work import Work
from symgame.verbs.continuous import check as intervals
from symgame.verbs.continuous.profiles import NAMED
from symgame.verbs.table_of_verbs import Call
from symgame.writeup.continuous.group.phrases import chances_legend


@dataclass(frozen=True)
class Checked(intervals.Checked):
    game: GroupGame

    def document(self) -> Document:
        document = super().document()
        legend = [Paragraph(chances_legend(self.game))] if self.game.mixes else []
        return replace(document, blocks=(*document.blocks, *legend))


def report(source: Source, game: GroupGame, call: Call, work: Work) -> Checked:
    for crowd in (crowd for crowd in game.crowds if crowd.stages > 1):
        hint = f"give the size a value, as in --set {crowd.size}=3"
        raise mistake("check does not apply to a group of any size that moves twice", hint=hint)
    return Checked(call, *intervals.checked(_as_chances(call.profile, game), source, game, call, work))


def _as_chances(words: Sequence[str], game: GroupGame) -> Iterator[str]:
    """A member's label is a chance of one for it."""
    for word in words:
        name, value = named.groups() if (named := NAMED.fullmatch(word)) else ("", word)
        mixes = [mix for mix in game.mixes if name in (mix.choice.name, game.players[mix.choice.player])]
        if not mixes and not named and len(words) == 1:
            mixes = [mix for mix in game.mixes if value in mix.choice.labels]
        for choice, chances, *_ in mixes:
            if value not in choice.labels:
                hint = f"the actions are {', '.join(choice.labels)}; a mix is written {chances[0].name}=1/2"
                raise mistake(f"“{value}” is no action of {choice.name}", hint=hint)
            yield from (f"{chance.name}={int(label == value)}" for chance, label in zip(chances, choice.labels))
        if not mixes:
            yield word
