"""The names that a finite game's answers use: the usual name of a concept, and the names that the game has taken."""

from symgame.model.finite.decks import has_proper_subgame
from symgame.model.finite.structure import has_chance, is_simultaneous
from symgame.model.finite.tree import FiniteGame
from symgame.solve.answers import Concept


def concept_name(game: FiniteGame, concept: Concept) -> str:
    """As it stands before "equilibrium" in the middle of a sentence."""
    tree = game.shape
    if concept in (Concept.SPE, Concept.NASH) and is_simultaneous(tree):  # there the two are one
        return "Bayes-Nash" if any(at.index for at in tree.members) and has_chance(tree) else "Nash"
    return concept.row.title


def refines_nothing(game: FiniteGame) -> bool:
    """Whether players move in turn on private information, with no subgame for subgame perfection to work on."""
    tree = game.shape
    if not has_chance(tree) or is_simultaneous(tree):
        return False
    return not any(map(has_proper_subgame, game.pieces))


def names_in_use(game: FiniteGame) -> set[str]:
    """A letter must not be mistaken for a parameter, a player, an action or a card."""
    tree = game.shape
    labels = {label for position in range(len(tree.nodes)) for label in tree.branches(position)}
    return labels | {*game.players, *game.words.letters} | {variable.name for variable in game.parameters}
