"""What the letters that the file does not have stand for."""

from symgame.model.continuous.group.game import GroupGame
from symgame.render.document import Inline, joined, listed
from symgame.writeup.continuous.words.phrases import letter
from symgame.writeup.narration.names import action


def chances_legend(game: GroupGame) -> Inline:
    """Such as: p is the probability that each Witness chooses call rather than wait."""
    sentences = []
    for choice, chances, *_ in game.mixes:
        letters, (*labels, last) = listed(letter(c.variable) for c in chances), choice.labels
        verb = "is the probability" if len(chances) == 1 else "are the probabilities"
        who = f" {verb} that each {game.players[choice.player]} chooses "
        knowing = f" ({choice.knowledge})" if game.mixes[1:] else ""
        picked = (listed(map(action, labels)), " rather than ", action(last), knowing)
        sentences.append(("Here ", letters, who, picked, "."))
    return joined(sentences, " ")


def member_index(game: GroupGame) -> str:
    """A letter for one member, as in q_i; empty unless the group's only move is one pick with a plain name."""
    picks = [name for copied in game.copies.values() for name in (each.name for each in copied.variables)]
    if len(picks) != 1 or not picks[0].isalpha() or game.mixes or game.crowds[1:]:
        return ""
    return next((index for index in "ikm" if index not in game.letters), "")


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
    meanings += [(letter(variable), " is the choice of one of those others") for variable in later]
    return ("Here ", listed(meanings), ".")
