"""Which nodes to show of a tree that is too large: several parts that hold them all, or an abridgement."""

from collections.abc import Callable, Iterator

from symgame.render.pictures.trees.nodes import LabelledTree

Kept = frozenset[int]

DEPTHS = (40, 28, 20, 16, 13, 11, *range(9, 0, -1))  # at which a long line of play is cut, in the order tried


def parts(tree: LabelledTree, fits: Callable[[Kept], bool], most: int) -> list[Kept]:
    """Runs of whole subtrees, each with the way to it from the root. Empty if more than `most` are needed."""
    found: list[Kept] = []
    pending = [0]
    while pending and len(found) <= most:
        position = pending.pop()
        alone = frozenset([*tree.ancestors(position), *tree.subtree(position)])
        if found and fits(found[-1] | alone):
            found[-1] |= alone
        elif fits(alone):
            found.append(alone)
        elif children := tree.children[position]:
            pending += reversed(children)
        else:
            return []
    return found if len(found) <= most else []


def abridgements(tree: LabelledTree, most: int) -> Iterator[Kept]:
    """Ever smaller portions of at most `most` nodes. The last is the root with its first branch."""
    for breadth in (8, 5, 3, 2):
        if (kept := _thinned(tree, breadth, most)) is not None:
            yield kept
    for breadth in (3, 2):
        spine = _spine(tree, breadth)
        depths = [len(spine)] if breadth > 2 else [depth for depth in DEPTHS if depth <= len(spine)]
        yield from (frozenset([0, *(child for step in spine[:depth] for child in step)]) for depth in depths)
    yield frozenset(range(min(2, len(tree.children))))


def _thinned(tree: LabelledTree, breadth: int, most: int) -> Kept | None:
    """Of each node's branches, the first few and the last."""
    kept = [0]
    for position in kept:
        children = tree.children[position]
        kept += children if len(children) <= breadth + 1 else [*children[: breadth - 1], children[-1]]
        if len(kept) > most:
            return None
    return frozenset(kept)


def _spine(tree: LabelledTree, breadth: int) -> list[list[int]]:
    """The nodes shown at each step down one line of play, which always enters the largest subtree."""
    steps: list[list[int]] = []
    position = 0
    while (children := tree.children[position]) and len(steps) < DEPTHS[0]:
        position = max(children, key=lambda child: len(tree.subtree(child)))
        steps.append([*children[:breadth], position])
    return steps
