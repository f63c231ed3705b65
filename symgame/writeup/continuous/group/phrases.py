"""What the letters that the file does not have stand for."""

from symgame.model.continuous.group.game import GroupGame
from symgame.render.document import Inline, joined, listed
from symgame.writeup.continuous.words.phrases import letter
from symgame.writeup.narration.voice import action


def chances_legend(game: GroupGame) -> Inline:
    """Such as: p is the chance that each Witness picks call; otherwise they pick wait."""
    sentences = []
    for choice, chances, *_ in game.mixes:
        letters, (*labels, last) = listed(letter(c.variable) for c in chances), choice.labels
        verb = "is the chance" if len(chances) == 1 else "are the chances"
        who = f" {verb} that each {game.players[choice.player]} picks "
        knowing = f" ({choice.knowledge})" if game.mixes[1:] else ""
        picked = (listed(map(action, labels)), " rather than ", action(last), knowing)
        sentences.append(("Here ", letters, who, picked, "."))
    return joined(sentences, " ")


def others_legend(game: GroupGame) -> Inline:
    """Such as: q_others is the q of each other Firm."""
    own = {choice.variable: choice for choice in game.stand_ins.choices}
    meanings: list[Inline] = [
        (letter(variable), " is the ", letter(original.variable), " of each other ", game.players[original.player])
        for variable, choice in own.items()
        if choice.copies
        for original in [own[choice.copies]]
        if original.player < len(game.players)
    ]
    later = [choice.variable for choice in own.values() if not choice.copies and choice not in game.choices]
    meanings += [(letter(variable), " is the pick of one of those others") for variable in later]
    return ("Here ", listed(meanings), ".")
