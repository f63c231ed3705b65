"""Says which equilibria of a tree count as symmetric, since the players' moves may correspond under other names."""

from symgame.model.finite.structure import is_simultaneous
from symgame.render.document import Blocks, Inline, Paragraph, listed
from symgame.solve.answers import Equilibria
from symgame.solve.finite.symmetries import symmetry_of
from symgame.solve.work import Work
from symgame.writeup.narration.names import action


def meaning_of_symmetry(answer: Equilibria) -> Blocks:
    game = answer.game
    if not answer.question.symmetric or is_simultaneous(game.shape):
        return ()
    symmetry = symmetry_of(game, Work())
    sentences: list[Inline] = []
    for leader, *others in symmetry.alike:
        copies = ((at, *original) for at, original in sorted(symmetry.originals.items()) if at.player in others)
        pairs = dict.fromkeys((own, to.actions[i]) for at, to, places in copies for own, i in zip(at.actions, places))
        swaps = listed(
            (action(own), " and ", action(theirs), " exchanged")
            if (theirs, own) in pairs
            else (action(own), " in place of ", action(theirs))
            for own, theirs in pairs
            if own < theirs or (theirs, own) not in pairs
        )
        does = f"{'plays' if len(others) == 1 else 'play'} as {game.players[leader]} would in the same position"
        sentences.append((listed(game.players[i] for i in others), " ", does, (", but with ", swaps) if swaps else ""))
    return (Paragraph(("We call an equilibrium symmetric if ", listed(sentences), ".")),)
