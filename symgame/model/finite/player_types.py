"""A player's types, which are the information sets that nature alone leads to, and what each type expects."""

from collections.abc import Mapping

from symgame.algebra import ONE, ZERO, Formula, dot, reduced, total
from symgame.model.finite.play import expected_payoffs, reach, reached_under
from symgame.model.finite.tree import Chance, InformationSet, Profile, Tree


def type_chances(tree: Tree) -> dict[InformationSet, Formula]:
    """The probability of each type. A player's first sets are types if no one's play bears on which is met."""
    found: dict[InformationSet, Formula] = {}
    for player in range(tree.player_count):
        chances = _first_sets(tree, player)
        if chances is not None and len(chances) > 1:
            found |= chances
    return found


def _first_sets(tree: Tree, player: int) -> dict[InformationSet, Formula] | None:
    """From the leaves up, the chance that each set is the player's first. None if a choice changes that."""
    first = {position: at for at, members in tree.members.items() if at.player == player for position in members}
    ahead: dict[int, dict[InformationSet, Formula] | None] = {}
    for position, node in reversed(list(enumerate(tree.nodes))):
        below = [ahead.pop(child) for child in node.children]
        known = [each for each in below if each is not None]
        if position in first:
            ahead[position] = {first[position]: ONE}
        elif len(known) < len(below):
            ahead[position] = None
        elif isinstance(node, Chance):
            sets = sorted({at for each in known for at in each})
            ahead[position] = {at: dot(node.odds, [each.get(at, ZERO) for each in known]) for at in sets}
        else:
            ahead[position] = None if any(each != known[0] for each in known) else next(iter(known), {})
    return ahead[0]


def reaches_only_known_sets(tree: Tree, profile: Profile) -> bool:
    """A course of play says nothing of a type that cannot be drawn where the course holds."""
    return reached_under(tree, {**{at: (ZERO,) * len(at.actions) for at in tree.members}, **profile}) <= profile.keys()


def payoffs_by_type(
    tree: Tree, profile: Profile, chances: Mapping[InformationSet, Formula]
) -> dict[InformationSet, Formula]:
    """Each type's expected payoff, given that it is drawn."""
    reached = reach(tree, profile) if chances else {}

    def weighted(at: InformationSet) -> Formula:
        members = (node for node in tree.members[at] if node in reached)
        return total(reached[node] * expected_payoffs(tree, profile, node)[at.player] for node in members)

    return {at: reduced(weighted(at) / chance) for at, chance in chances.items() if chance}
