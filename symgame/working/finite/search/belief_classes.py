"""Gathers the nodes of an information set that pay its player alike. One number is then belief enough for them all."""

from collections.abc import Iterable
from dataclasses import replace

from symgame.algebra import ZERO, Formula, Kind, Region, Signs, intersection, is_empty, pruned, reduced, total, where
from symgame.model.family import Family
from symgame.model.finite.play import reach, reached_under
from symgame.model.finite.tree import Chance, Decision, FiniteGame, InformationSet, Leaf, Tree
from symgame.solve.answers import Concept

Classes = dict[str, list[int]]  # for each name, the places of its nodes in the set


def node_names(tree: Tree, at: InformationSet) -> tuple[str, ...]:
    """Each node of the set by the moves that lead to it, less those that lead to them all."""
    paths = _paths(tree, at)
    shared = {i for i, labels in enumerate(zip(*paths)) if len(set(labels)) == 1}
    whole = [", ".join(path) for path in paths]
    short = [", ".join(label for i, label in enumerate(path) if i not in shared) for path in paths]
    return tuple(short if all(short) and len(set(short)) == len(short) else whole)


def _paths(tree: Tree, at: InformationSet) -> list[list[str]]:
    return [[tree.branches(node)[branch] for node, branch in tree.path(member)] for member in tree.members[at]]


def belief_classes(game: FiniteGame, concept: Concept) -> dict[InformationSet, Classes]:
    """For the sets at which the outcome of one earlier move is all that matters.

    Consistency may bind the beliefs within a class, so it leaves nothing to gather.
    """
    found, tree = {}, game.shape
    for at, nodes in tree.members.items() if not concept.row.consistent else ():
        stakes = [tuple(_stakes(piece.tree, node, at.player) for piece in game.pieces) for node in nodes if nodes[2:]]
        for labels in zip(*_paths(tree, at)) if stakes else ():
            if 1 < len(set(labels)) == len(set(zip(labels, stakes))) == len(set(stakes)) < len(nodes):
                found[at] = {name: [i for i, label in enumerate(labels) if label == name] for name in labels}
    return found


def _stakes(tree: Tree, position: int, player: int) -> object:
    node = tree.nodes[position]
    if isinstance(node, Leaf):
        return node.payoffs[player]
    after = tuple(_stakes(tree, child, player) for child in node.children)
    if len(set(after)) == 1 and isinstance(after[0], Formula):
        return after[0]
    assert isinstance(node, Decision | Chance)
    return node.at if isinstance(node, Decision) else node.odds, after


def gathered(belief: tuple[Formula, ...], classes: Classes | None) -> tuple[Formula, ...]:
    return tuple(reduced(total(belief[i] for i in own)) for own in classes.values()) if classes else belief


def concentrated(family: Family, game: FiniteGame, classes: dict[InformationSet, Classes]) -> Family:
    """The members whose beliefs off the path are on the first node of each class. They stand for all the rest."""
    for at in (classes.keys() & family.beliefs.keys()) - {*reached_under(game.shape, family.play)}:
        for place in (place for own in classes[at].values() for place in own[1:]):
            odds = family.beliefs[at][place].numerator
            letters = [v for v in odds.variables if v.kind is Kind.FREE and odds.derivative(v).is_constant]
            if letters:
                values = {letters[-1]: reduced(Formula(letters[-1]) - odds / odds.derivative(letters[-1]))}
                free = tuple(letter for letter in family.free if letter not in values)
                family = replace(family.substitute(values), free=free, when=pruned(family.when.substitute(values)))
            elif odds:
                family = replace(family, when=pruned(family.when & where(odds, Signs.EQ)))
    return replace(family, when=Region.NOWHERE) if classes and is_empty(family.when & game.domain) else family


def reaching(family: Family, game: FiniteGame, sets: Iterable[InformationSet]) -> Family:
    """Without the members at the end of a range, in which play no longer gets to one of these sets."""
    on_path = {*sets} & {*reached_under(game.shape, family.play)}
    chances = reach(game.shape, family.play) if on_path else {}
    reached = (where(total(chances.get(node, ZERO) for node in game.shape.members[at]), Signs.GT) for at in on_path)
    return replace(family, when=intersection([family.when, *reached])) if on_path else family
