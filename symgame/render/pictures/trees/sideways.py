"""A tree that grows from left to right, with a row for each leaf and the payoffs in columns.

Each subtree has a band of the height to itself, and each rank a column, so no label can lie over another.
"""

from collections.abc import Sequence
from itertools import accumulate

from symgame.render.pictures.drawing import ASCENT, BLACK, GREY, LEFT, LINE, MIDDLE, RIGHT, Label, Shape, ink, width_of
from symgame.render.pictures.trees import looks
from symgame.render.pictures.trees.links import Links, swing
from symgame.render.pictures.trees.nodes import DrawnNode

ROW = 11.5  # what a label above its branch takes
FAN = 14.0  # the width in which branches part


def sideways(nodes: list[DrawnNode], links: Links, players: Sequence[str]) -> list[Shape]:
    ys = _heights(nodes)
    fans = [FAN + links.reach(rank) for rank in range(max(links.ranks) + 1)]
    columns = _columns(nodes, links, fans)
    xs = [columns[rank if node.name else -1] for node, rank in zip(nodes, links.ranks)]
    shapes: list[Shape] = []
    for node, x, y in zip(nodes, xs, ys):
        shapes += [*looks.dots(node, (x, y)), *looks.oval(node, (x, y), 4, 8)]
        if node.is_fan and node.parent is not None:
            shapes += looks.fan((xs[node.parent], y), (xs[node.parent] + FAN, y), 7)
        if node.parent is not None:
            start = xs[node.parent] + fans[links.ranks[node.parent]]
            shapes.append(looks.branch(node, (xs[node.parent], ys[node.parent]), (start, y), (x, y)))
            shapes.append(
                Label(looks.phrase(node), (start + 2, y + 3.4), LEFT, BLACK if node.name or node.payoffs else GREY)
            )
        if node.name:
            below = MIDDLE if node.parent is None else 1.8 + ASCENT
            shapes.append(Label(looks.caption(node, links), (x - 4, y - below), RIGHT, node.colour))
        if node.omitted:
            shapes.append(Label("…", (x + 6, y - 0.5), LEFT, GREY))
    for link in links.links:
        x, top, down = xs[link.start], ys[link.start], ys[link.end] - ys[link.start]
        shapes.append(
            looks.dashes(nodes[link.start], [(x + out, top - along) for along, out in swing(link.lane, -down)])
        )
    return shapes + _payoffs(nodes, ys, columns[-1], players)


def _heights(nodes: list[DrawnNode]) -> list[float]:
    """Leaves take their rows in turn, and a node stands midway between its first and last child."""
    ys, floor = [0.0] * len(nodes), 0.0
    for i, node in enumerate(nodes):
        if node.children:
            continue
        ys[i] = floor - ROW
        while True:
            floor = min(floor, ys[i] - (ROW if nodes[i].name else 1.5))
            parent = nodes[i].parent
            if parent is None or nodes[parent].children[-1] != i:
                break
            ys[parent], i = (ys[nodes[parent].children[0]] + ys[i]) / 2, parent
    return ys


def _columns(nodes: list[DrawnNode], links: Links, fans: list[float]) -> list[float]:
    """Where each rank stands. The last one is for every leaf."""
    needs = [0.0] * len(fans)
    for node in nodes:
        if node.parent is not None:
            below = width_of(looks.caption(node, links))
            rank = links.ranks[node.parent]
            needs[rank] = max(needs[rank], fans[rank] + 8 + max(width_of(looks.phrase(node)), below, 8))
    if any(node.name and rank == len(fans) - 1 for node, rank in zip(nodes, links.ranks)):
        needs[-1] = fans[-1] + 8
    return [0, *accumulate(needs)]


def _payoffs(nodes: list[DrawnNode], ys: list[float], x: float, players: Sequence[str]) -> list[Shape]:
    leaves = [(node.payoffs, y) for node, y in zip(nodes, ys) if node.payoffs and not node.name]
    labels: list[Shape] = []
    for player, name in enumerate(players[: len(leaves[0][0])] if leaves else ()):
        width = max(width_of(name), *(width_of(payoffs[player]) for payoffs, _ in leaves))
        centre, x = x + 6 + width / 2, x + 6 + width
        labels.append(Label(name, (centre, LINE - ROW), colour=ink(player)))
        labels += [Label(payoffs[player], (centre, y - MIDDLE), colour=ink(player)) for payoffs, y in leaves]
    return labels
