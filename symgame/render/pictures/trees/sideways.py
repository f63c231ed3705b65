"""A tree that grows from left to right, with a row for each leaf and the payoffs in columns.

Each subtree has a band of the height to itself, and each rank a column, so no label can lie over another.
"""

from collections.abc import Sequence
from itertools import accumulate

from symgame.render.pictures.drawing import (
    ASCENT,
    BLACK,
    GREY,
    LEFT,
    LINE,
    MIDDLE,
    RIGHT,
    Label,
    Shape,
    ink,
    width_of,
)
from symgame.render.pictures.trees import looks
from symgame.render.pictures.trees.links import Links, swing
from symgame.render.pictures.trees.outline import Twig

ROW = 11.5  # what a label above its branch takes
FAN = 14.0  # the width in which branches part


def sideways(twigs: list[Twig], links: Links, players: Sequence[str]) -> list[Shape]:
    ys = _heights(twigs)
    fans = [FAN + links.reach(rank) for rank in range(max(links.ranks) + 1)]
    columns = _columns(twigs, links, fans)
    xs = [columns[rank if twig.name else -1] for twig, rank in zip(twigs, links.ranks)]
    shapes: list[Shape] = []
    for twig, x, y in zip(twigs, xs, ys):
        shapes += looks.node(twig, (x, y))
        if twig.parent is not None:
            start = xs[twig.parent] + fans[links.ranks[twig.parent]]
            shapes.append(looks.branch(twig, (xs[twig.parent], ys[twig.parent]), (start, y), (x, y)))
            shapes.append(
                Label(looks.phrase(twig), (start + 2, y + 3.4), LEFT, BLACK if twig.name or twig.payoffs else GREY)
            )
        if twig.name:
            below = MIDDLE if twig.parent is None else 1.8 + ASCENT
            shapes.append(Label(looks.caption(twig, links), (x - 4, y - below), RIGHT, twig.colour))
        if twig.omitted:
            shapes.append(Label("…", (x + 6, y - 0.5), LEFT, GREY))
    for link in links.links:
        x, top, down = xs[link.start], ys[link.start], ys[link.end] - ys[link.start]
        shapes.append(
            looks.dashes(twigs[link.start], [(x + out, top - along) for along, out in swing(link.lane, -down)])
        )
    return shapes + _payoffs(twigs, ys, columns[-1], players)


def _heights(twigs: list[Twig]) -> list[float]:
    """Leaves take their rows in turn, and a node stands midway between its first and last child."""
    ys, floor = [0.0] * len(twigs), 0.0
    for i, twig in enumerate(twigs):
        if twig.children:
            continue
        ys[i] = floor - ROW
        while True:
            floor = min(floor, ys[i] - (ROW if twigs[i].name else 1.5))
            parent = twigs[i].parent
            if parent is None or twigs[parent].children[-1] != i:
                break
            ys[parent], i = (ys[twigs[parent].children[0]] + ys[i]) / 2, parent
    return ys


def _columns(twigs: list[Twig], links: Links, fans: list[float]) -> list[float]:
    """Where each rank stands. The last one is for every leaf."""
    needs = [0.0] * len(fans)
    for twig in twigs:
        if twig.parent is not None:
            below = width_of(looks.caption(twig, links))
            rank = links.ranks[twig.parent]
            needs[rank] = max(needs[rank], fans[rank] + 8 + max(width_of(looks.phrase(twig)), below, 8))
    if any(twig.name and rank == len(fans) - 1 for twig, rank in zip(twigs, links.ranks)):
        needs[-1] = fans[-1] + 8
    return [0, *accumulate(needs)]


def _payoffs(twigs: list[Twig], ys: list[float], x: float, players: Sequence[str]) -> list[Shape]:
    leaves = [(twig.payoffs, y) for twig, y in zip(twigs, ys) if twig.payoffs and not twig.name]
    labels: list[Shape] = []
    for player, name in enumerate(players[: len(leaves[0][0])] if leaves else ()):
        width = max(width_of(name), *(width_of(payoffs[player]) for payoffs, _ in leaves))
        centre, x = x + 6 + width / 2, x + 6 + width
        labels.append(Label(name, (centre, LINE - ROW), colour=ink(player)))
        labels += [Label(payoffs[player], (centre, y - MIDDLE), colour=ink(player)) for payoffs, y in leaves]
    return labels
