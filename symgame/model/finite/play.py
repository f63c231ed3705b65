"""What a profile leads to: the chance of each node, and the payoffs from it on."""

from collections.abc import Mapping
from dataclasses import replace

from symgame.algebra import ONE, ZERO, Formula, Variable, dot, reduced
from symgame.model.family import Family
from symgame.model.finite.tree import Chance, Decision, InformationSet, Leaf, Node, Profile, Tree


def branch_odds(node: Node, profile: Profile) -> tuple[Formula, ...]:
    return profile[node.at] if isinstance(node, Decision) else node.odds if isinstance(node, Chance) else ()


def is_pure(family: Family) -> bool:
    return all(probability in (0, 1) for mix in family.play.values() for probability in mix)


def reach(tree: Tree, profile: Profile, root: int = 0) -> dict[int, Formula]:
    """The probability of each node that play from `root` can reach, in depth-first order."""
    chances = {}
    pending = [(root, ONE)]
    while pending:
        position, chance = pending.pop()
        chances[position], node = chance, tree.nodes[position]
        branches = zip(node.children[::-1], branch_odds(node, profile)[::-1])
        pending += [(child, chance * odds) for child, odds in branches if odds]
    return chances


def reached_under(tree: Tree, profile: Profile) -> set[InformationSet]:
    """The sets that play may reach. It stops at any set that the profile lacks, as a course of play does."""
    found = set()
    pending = [tree.nodes[0]]
    while pending:
        node = pending.pop()
        if isinstance(node, Decision):
            if node.at not in profile:
                continue
            found.add(node.at)
        pending += [tree.nodes[child] for child, odds in zip(node.children, branch_odds(node, profile)) if odds]
    return found


def expected_payoffs(tree: Tree, profile: Profile, root: int = 0) -> tuple[Formula, ...]:
    """Each player's expected payoff from a node on."""
    nodes = ((tree.nodes[position], chance) for position, chance in reach(tree, profile, root).items())
    leaves = [(node.payoffs, chance) for node, chance in nodes if isinstance(node, Leaf)]
    chances = [chance for _, chance in leaves]
    return tuple(
        reduced(dot(chances, [payoffs[player] for payoffs, _ in leaves])) if leaves else ZERO
        for player in range(tree.player_count)
    )


def substituted(tree: Tree, values: Mapping[Variable, Formula]) -> Tree:
    """The tree with values put into its payoffs and odds."""

    def put(formulas: tuple[Formula, ...]) -> tuple[Formula, ...]:
        return tuple(reduced(formula.substitute(values)) for formula in formulas)

    def changed(node: Node) -> Node:
        if isinstance(node, Chance):
            return replace(node, odds=put(node.odds))
        return Leaf(put(node.payoffs)) if isinstance(node, Leaf) else node

    return Tree(tuple(map(changed, tree.nodes))) if values else tree
