"""A tree that grows down the page.

From the leaves up, subtrees are pushed together until their outlines, labels included, nearly
touch (after Reingold and Tilford). So no label can lie over another.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, chain, combinations, pairwise
from math import ceil, floor

from symgame.render.pictures.drawing import (
    ASCENT,
    BLACK,
    CENTRE,
    DESCENT,
    GREY,
    LEFT,
    RIGHT,
    XY,
    Label,
    Polyline,
    Shape,
    ink,
    moved,
)
from symgame.render.pictures.trees import looks
from symgame.render.pictures.trees.links import Links, swing
from symgame.render.pictures.trees.nodes import DrawnNode

STEP = 10.0  # between the lines of a label
SLICE = 4.0  # the height of one step of an outline

Contour = dict[int, tuple[float, float]]  # for each slice of the height, how far a subtree reaches left and right


def downward(nodes: list[DrawnNode], links: Links, gap: float, widest: float) -> list[Shape]:
    """With at least `gap` points between neighbouring subtrees. Empty as soon as it proves wider than `widest`."""
    levels = _levels(nodes, links, gap)
    ys = [levels[rank] - (0 if node.name else links.reach(rank)) for node, rank in zip(nodes, links.ranks)]
    own: dict[int, list[Shape]] = {}  # each node's shapes and its branches', with the node at x = 0
    contours: dict[int, Contour] = {}
    xs = [0.0] * len(nodes)  # from the parent at first, and from the root in the end
    for i, node in reversed(list(enumerate(nodes))):
        own[i], contours[i] = _node(node, ys[i]), {}
        if node.children:
            fork = _Branches([nodes[c] for c in node.children], [ys[c] for c in node.children], ys[i], links)
            places = _packed([contours[child] for child in node.children], gap, 2.2 * gap)
            rank = links.ranks[i] + 1
            places, branches = fork.spread(places, levels[rank], _head(nodes, links, rank), widest)
            if not branches:
                return []
            own[i] += branches
            for child, place in zip(node.children, places):
                xs[child] = place
                _merge(contours[i], contours.pop(child).items(), place)
        names = [label for side in _sides(nodes, i) for label in _names(node, links, (0, ys[i]), side)]
        _merge(contours[i], (part for shape in (*own[i], *names) for part in _slices(shape)), 0)
    own[0] += _names(nodes[0], links, (0, ys[0]), 0)
    for i, node in enumerate(nodes):
        xs[i] += 0 if node.parent is None else xs[node.parent]
    shapes = [shape for i in range(len(nodes)) for shape in moved(own[i], xs[i], 0)]
    for link in links.links:
        left, across, y = xs[link.start], xs[link.end] - xs[link.start], ys[link.start]
        shapes.append(
            looks.dashes(nodes[link.start], [(left + along, y - out) for along, out in swing(link.lane, across)])
        )
    return shapes


def _head(nodes: list[DrawnNode], links: Links, rank: int) -> float:
    """The height of what stands above the nodes of a rank."""
    lines = (bool(node.name) + bool(looks.value(node)) for node, own in zip(nodes, links.ranks) if own == rank)
    return 4 + STEP * max(lines, default=0)


def _levels(nodes: list[DrawnNode], links: Links, gap: float) -> list[float]:
    """The height of each rank. Below one come its curved links, then the branches' labels, then the next names."""
    levels = [0.0]
    for rank in range(max(links.ranks)):
        branches = [node for node in nodes if node.parent is not None and links.ranks[node.parent] == rank]
        labels = STEP * (1 + any(node.odds for node in branches))
        inner = any(len(node.children) > 2 for node, own in zip(nodes, links.ranks) if own == rank)
        clear = 7 + gap / 2 + links.reach(rank) + 8 * inner + 6 * any(node.is_fan for node in branches)
        levels.append(levels[-1] - clear - labels - max(_head(nodes, links, rank + 1), 4 + gap / 2))
    return levels


def _sides(nodes: list[DrawnNode], i: int) -> list[int]:
    """Where a node's name may come to stand. For an inner child that is not known yet, so both sides are kept free."""
    parent = nodes[i].parent
    siblings = nodes[parent].children if parent is not None else [i]
    return [1] if i == siblings[-1] else [-1] if i == siblings[0] else [-1, 1]


def _names(node: DrawnNode, links: Links, at: XY, side: int) -> list[Label]:
    """They stand above a node, on the side away from its branch."""
    if node.name and (node.is_fan or node.unseen):
        return [Label(looks.caption(node, links), (at[0] - looks.SPREAD - 9, at[1]), RIGHT, node.colour)]
    above = [(looks.mover(node, links), node.colour), (looks.value(node), GREY)] if node.name else []
    return [
        Label(content, (at[0] + 2.5 * side, at[1] + 5.5 + STEP * line), (CENTRE, LEFT, RIGHT)[side], colour)
        for line, (content, colour) in enumerate(pair for pair in above if pair[0])
    ]


def _node(node: DrawnNode, y: float) -> list[Shape]:
    """Payoffs stand below a leaf, one for each player."""
    shapes: list[Shape] = [*looks.dots(node, (0, y)), *looks.oval(node, (0, y + 2 * node.is_fan), looks.SPREAD + 6, 7)]
    if node.omitted:
        shapes.append(Label("⋮", (0, y - 6 - ASCENT), colour=GREY))
    elif not node.name:
        shapes += [Label(pay, (0, y - 3 - ASCENT - STEP * i), colour=ink(i)) for i, pay in enumerate(node.payoffs)]
    return shapes


@dataclass(frozen=True)
class _Branches:
    """The branches that leave one node, which stands at x = 0."""

    nodes: list[DrawnNode]
    ends: list[float]  # the height of each child
    top: float
    links: Links

    def spread(self, places: list[float], bend: float, head: float, widest: float) -> tuple[list[float], list[Shape]]:
        """The children's places, moved apart until each label is clear of the other branches; nothing past `widest`."""
        if self.nodes[0].is_fan:
            label = Label(self.nodes[0].label, (looks.SPREAD - 3, (self.top + self.ends[0]) / 2 + 1), LEFT)
            names = _names(self.nodes[0], self.links, (0, self.ends[0]), -1)
            return [0], [*looks.fan((0, self.top), (0, self.ends[0])), label, *names]
        steps = [right - left for left, right in pairwise(places)]
        while sum(steps) <= widest:
            spaced = list(accumulate(steps, initial=-sum(steps) / 2))
            parts = [self._branch(i, x, bend, head) for i, x in enumerate(spaced)]
            pairs = chain(pairwise(parts), combinations(parts, 2))  # neighbours are the likeliest to clash
            if not any(_clash(a, b) or _clash(b, a) for a, b in pairs):
                return spaced, [*(line for line, _ in parts), *(label for _, own in parts for label in own)]
            least = 1.12 * min(steps) + 1
            steps = [max(step, least) for step in steps]
        return [], []

    def _branch(self, i: int, x: float, bend: float, head: float) -> tuple[Polyline, list[Label]]:
        node, end = self.nodes[i], self.ends[i]
        corner = end if not node.name else bend
        line = looks.branch(node, *dict.fromkeys([(0.0, self.top), (x, corner), (x, end)]))
        words = [word for word in (looks.action(node), node.odds) if word]
        bottom = bend + max(head, (self.top - bend) / 3 if len(self.nodes) < 3 else 9)
        bottom = min(bottom, self.top - 4 - STEP * len(words))
        side = 1 if i == len(self.nodes) - 1 else -1 if i == 0 else 0
        height = bottom if side else bottom + STEP * len(words) / 2
        at = x * (self.top - height) / (self.top - corner) + 2.5 * side
        colour = GREY if node.omitted and not node.name else BLACK
        return line, _names(node, self.links, (x, end), -1 if x < 0 else 1) + [
            Label(word, (at, bottom + DESCENT + STEP * row), (CENTRE, LEFT, RIGHT)[side], colour, backed=not side)
            for row, word in enumerate(reversed(words))
        ]


def _clash(one: tuple[Polyline, list[Label]], other: tuple[Polyline, list[Label]]) -> bool:
    boxes = [label.box for label in one[1]]
    wide = [box._replace(left=box.left - 4, right=box.right + 4) for box in boxes]
    return any(other[0].crosses(box) for box in boxes) or any(a.meets(b.box) for a in wide for b in other[1])


def _packed(contours: list[Contour], gap: float, least: float) -> list[float]:
    """Where each subtree stands, with its root at least `least` from the one before."""
    places: list[float] = []
    whole: Contour = {}
    for contour in contours:
        needs = [whole[level][1] + gap - left for level, (left, _) in contour.items() if level in whole]
        places.append(max([*needs, places[-1] + least]) if places else 0)
        _merge(whole, contour.items(), places[-1])
    return places


def _merge(contour: Contour, parts: Iterable[tuple[int, tuple[float, float]]], shift: float) -> None:
    for level, (left, right) in parts:
        old = contour.get(level, (left + shift, right + shift))
        contour[level] = min(old[0], left + shift), max(old[1], right + shift)


def _slices(shape: Shape) -> Iterable[tuple[int, tuple[float, float]]]:
    box = shape.box.grown(0.5)
    for level in range(floor(box.bottom / SLICE), ceil(box.top / SLICE)):
        if not isinstance(shape, Polyline):
            yield level, (box.left, box.right)
            continue
        band = box._replace(bottom=level * SLICE, top=(level + 1) * SLICE)
        for part in filter(None, (band.clip(start, end) for start, end in pairwise(shape.points))):
            yield level, (min(part)[0], max(part)[0])
