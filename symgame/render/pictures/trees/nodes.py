"""The input of every tree layout: nodes and branches with their labels, and no positions yet."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from symgame.render.document import Inline, joined
from symgame.render.pictures.drawing import BLACK, GREY


@dataclass(frozen=True)
class DrawnSet:
    """An information set."""

    player: int
    index: int  # among that player's sets
    name: str
    size: int  # its nodes in the whole tree, whether they are shown or not


@dataclass
class DrawnNode:
    """A node, with the branch that leads to it."""

    parent: int | None = None
    label: Inline = ""
    odds: Inline = ""  # the branch's probability, if nature or a mixing player takes it
    played: bool = False
    is_fan: bool = False  # the branch stands for every number of an interval
    name: Inline = ""  # who moves here
    colour: str = BLACK
    at: DrawnSet | None = None
    unseen: Inline = ""  # the numbers picked above that the mover does not know
    is_chance: bool = False
    belief: Inline = ""
    payoffs: tuple[Inline, ...] = ()  # at a leaf, or as the value of the game from here on
    omitted: str = ""  # at the end of a branch that stands for a part left out, how much that is
    children: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class LabelledTree:
    """A whole tree. Its nodes are numbered in depth-first order, and labelled only when they are shown."""

    children: Sequence[Sequence[int]]
    label: Callable[[int], DrawnNode]  # makes a new node, without its parent and children
    players: Sequence[str]
    hides_moves: bool = False  # some information set has several nodes
    notes: Sequence[Inline] = ()
    key: Sequence[Inline] = ()  # what the letters in the labels stand for, a line for each

    @cached_property
    def parents(self) -> dict[int, int]:
        return {child: parent for parent, children in enumerate(self.children) for child in children}

    def ancestors(self, position: int) -> Iterator[int]:
        while position:
            yield (position := self.parents[position])

    def subtree(self, position: int) -> range:
        last = position
        while self.children[last]:
            last = self.children[last][-1]
        return range(position, last + 1)

    def shown(self, kept: Collection[int]) -> list[DrawnNode]:
        """In depth-first order. `kept` holds the root, and the parent of each of its nodes."""
        nodes: list[DrawnNode] = []
        pending = [(self.label(0), self.children[0])]
        while pending:
            node, children = pending.pop()
            if node.parent is not None:
                nodes[node.parent].children.append(len(nodes))
            if any(child in kept for child in children):
                pending += reversed([*self._branches(children, kept, parent=len(nodes))])
            elif children:
                node.omitted = "…"
            nodes.append(node)
        return nodes

    def _branches(
        self, children: Sequence[int], kept: Collection[int], parent: int
    ) -> Iterator[tuple[DrawnNode, Sequence[int]]]:
        """Neighbours that are left out share one grey branch."""
        for is_kept, group in groupby(children, key=lambda child: child in kept):
            if is_kept:
                yield from ((replace(self.label(child), parent=parent), self.children[child]) for child in group)
            else:
                run = list(group)
                ends = (self.label(child).label for child in dict.fromkeys((run[0], run[-1])))
                yield DrawnNode(parent, joined(ends, ", " if len(run) < 3 else " … "), colour=GREY, omitted="…"), ()
