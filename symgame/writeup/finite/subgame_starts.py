"""The section that says which nodes of a small tree with imperfect information start subgames, and why no others do."""

from collections.abc import Iterator

from symgame.model.finite.structure import has_perfect_information, is_simultaneous
from symgame.model.finite.subgames import subgame_roots
from symgame.model.finite.tree import Chance, Decision, FiniteGame
from symgame.render.document import Inline, Paragraph, joined, listed
from symgame.solve.answers import Question
from symgame.writeup.finite.statement import MOST_NODES_IN_FULL
from symgame.writeup.narration.names import counted, place
from symgame.writeup.sections import Section, SectionName

MOST_NODES_NAMED = 6


def subgame_start_sections(game: FiniteGame, question: Question) -> Iterator[Section]:
    tree, concept = game.shape, question.concept
    if not concept.row.in_subgames or concept.has_beliefs or len(tree.nodes) > MOST_NODES_IN_FULL:
        return
    has_deck = any(isinstance(node, Chance) and node.draws_card for node in tree.nodes)  # its counts bear on subgames
    if has_deck or has_perfect_information(tree) or is_simultaneous(tree):
        return
    roots = [root for root in subgame_roots(tree) if root]
    shared = {node: at.player for at, nodes in tree.members.items() if nodes[1:] for node in nodes}
    decisions = [node for nodes in tree.members.values() for node in nodes]
    cutting = [
        node
        for node in range(1, len(tree.nodes))
        if node not in roots and node not in shared and any(node <= later < tree.ends[node] for later in decisions)
    ]
    if len(roots) + len(cutting) > MOST_NODES_NAMED:
        return
    said: list[Inline] = ["A subgame starts at a single node, holds all that follows it, and cuts no information set."]
    if roots:
        those = "those that start" if roots[1:] else "the one that starts"
        count = counted(len(roots) + 1, "subgame")
        said.append(("There are ", count, f": the whole game, and {those} at ", _nodes(game, roots), "."))
    else:
        said.append("The only subgame is the whole game.")
    owners = sorted(set(shared.values()))
    alone = {at.player for at, nodes in tree.members.items() if not nodes[1:]}
    whose = listed(f"{game.players[i]}'s {'other ' if i in alone else ''}nodes" for i in owners)
    said.append(("No subgame starts at ", whose, ", since each lies in an information set with other nodes."))
    if cutting:
        said.append(("Nor does one start at ", _nodes(game, cutting), ", since it would cut a later information set."))
    task = "Identify the subgames, and say why no other node starts one."
    yield Section(SectionName.WORKING, "Where subgames start", [Paragraph(joined(said, " "))], task)


def _nodes(game: FiniteGame, positions: list[int]) -> Inline:
    def named(position: int) -> Inline:
        mover = game.players[node.at.player] if isinstance(node := tree.nodes[position], Decision) else "Nature"
        moves = [tree.branches(above)[branch] for above, branch in tree.path(position)]
        return (f"{mover}'s node ", place(f"after ({', '.join(moves)})" if moves[1:] else f"after {moves[0]}"))

    tree = game.shape
    return listed(map(named, positions))
