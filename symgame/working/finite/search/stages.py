"""The stages of a tree, which are its subgames with their own subgames cut, and tests on them."""

from dataclasses import dataclass

from symgame.algebra import Signs, implies, signs_on, total
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.subgames import dealt_regions, nested_subgames, subtree
from symgame.model.finite.tree import Decision, Piece, Tree
from symgame.solve.answers import Concept
from symgame.working.finite.records.choices import Subgame
from symgame.working.finite.search.action_payoffs import chances_of
from symgame.working.finite.search.search_state import SearchState, TooLong, with_any_play
from symgame.working.finite.search.signals import sets_above
from symgame.working.steps import Illustration


@dataclass(frozen=True)
class TruncatedTree(Illustration):
    """What is left when the subgames are replaced by their payoffs."""

    tree: Tree
    averaged: bool  # nature's last moves are replaced too


def drawing(tree: Tree) -> Illustration:
    shorter = averaged(tree)
    return TruncatedTree(shorter, averaged=shorter is not tree)


def last_lotteries(tree: Tree) -> list[int]:
    """Nature's moves, other than a first one, that end the game."""
    ends = (n for n, node in enumerate(tree.nodes) if node.children and tree.ends[n] == n + len(node.children) + 1)
    return [n for n in ends if n and not isinstance(tree.nodes[n], Decision)]


def averaged(tree: Tree) -> Tree:
    """The tree with nature's last moves replaced by their expected payoffs."""
    return subtree(tree, 0, {n: expected_payoffs(tree, {}, n) for n in last_lotteries(tree)})


def moves_twice(tree: Tree) -> bool:
    """Whether some player can move again after a move of their own."""
    return any(above.player == at.player for at in tree.members for above in sets_above(tree, at))


def stages_of(tree: Tree, concept: Concept) -> dict[int, list[int]]:
    return nested_subgames(tree) if concept.row.in_subgames else {0: []}


def single_changes_suffice(tree: Tree, concept: Concept) -> bool:
    """Whether no player moves twice within one stage, so that a gain from any change shows at a single set."""
    stages = stages_of(tree, concept).items()
    return not any(moves_twice(subtree(tree, root, dict.fromkeys(inner, ()))) for root, inner in stages)


def require_all_dealt(piece: Piece) -> None:
    """With very few cards some sets do not exist, and anything may be played there. The working does not cover that."""
    dealt = dealt_regions(piece.tree)
    if not all(implies(piece.when, dealt[node]) for nodes in piece.tree.members.values() for node in nodes):
        raise TooLong


def always_reached(stage: SearchState) -> bool:
    """Whether play gets to each set with a positive chance, whatever actions are used."""
    anything = with_any_play(stage)
    chances = (total(chances_of(stage.tree, anything.play, at)) for at in stage.sets)
    return all(signs_on(chance, anything.region) is Signs.GT for chance in chances)


def moves_to(tree: Tree, root: int, stage: Tree) -> Subgame:
    return Subgame(tuple(tree.branches(node)[branch] for node, branch in tree.path(root)), len(stage.members))
