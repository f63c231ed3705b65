"""The sentence that says where a profile is an equilibrium, in any form of game."""

from collections.abc import Callable

from symgame.algebra import Region
from symgame.algebra.writing.notation import Statement
from symgame.model.game import Game
from symgame.render.document import Inline, Math, Strong


def verdict(
    game: Game, concept: str, when: Region, strict: Region | None, write: Callable[[Region], Statement]
) -> Inline:
    """The regions are simplified. `strict` is None if it is not known."""
    name = f"{'an' if concept[0] in 'aeiou' else 'a'} {concept} equilibrium"
    if not when.cells:
        return Strong(f"It is {'never' if game.parameters else 'not'} {name}.")
    always = " for every value of the parameters" if game.parameters else ""
    holds: Inline = (f"It is {name}", always if when == Region.EVERYWHERE else (" for ", Math(write(when))))
    if strict is None:
        return (Strong(holds), ".")
    if not strict.cells:
        return (Strong(holds), ", but not a strict one.")
    return (Strong(holds), ", and a strict one", "" if strict == when else (" for ", Math(write(strict))), ".")
