"""Chooses the layout of a tree that fits the page: downward, sideways, in parts, or abridged."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from symgame.algebra.writing.notation import rewritten
from symgame.render.document import Inline, joined
from symgame.render.pictures.drawable import Drawable
from symgame.render.pictures.drawing import LINE, Drawing, Size
from symgame.render.pictures.footnotes import Footnotes
from symgame.render.pictures.plain_text import wrapped
from symgame.render.pictures.trees.downward import downward
from symgame.render.pictures.trees.links import links_of
from symgame.render.pictures.trees.listing import INDENT, listing
from symgame.render.pictures.trees.nodes import DrawnNode, LabelledTree
from symgame.render.pictures.trees.portions import Kept, abridgements, parts
from symgame.render.pictures.trees.sideways import sideways
from symgame.render.pictures.trees.signalling_layout import is_signalling, signalling

MOST_NODES = 400  # in one drawing, or in all the parts of one
MOST_KEPT_UPRIGHT = 16  # nodes; such a tree is shrunk further rather than turned
MOST_PARTS = 6
MOST_LINES = 2000  # in a terminal
SHRINK = 0.88  # a drawing may be scaled down this far,
LAST_SHRINK = 0.75  # or this far if that keeps the tree in one piece
WIDEST_LABEL = 130  # points; a wider one gets a letter, which a note explains
WIDEST_WHOLE_LABEL = 300  # the same, in a tree that has room to spare
NUMBERED = "A player's nodes with one number form an information set."
UNSEEN = "A dashed oval is an information set: its player does not see what another picked from a fan above."


@dataclass(frozen=True)
class TreePicture(Drawable):
    tree: LabelledTree

    file_room = Size(900, 2600)

    def drawings(self, room: Size) -> list[Drawing]:
        tree, limit = self.tree, Size(room.width / SHRINK, (room.height - 14) / SHRINK)

        @cache
        def drawn(kept: Kept) -> Drawing | None:
            return next((drawing for drawing in self._layouts(kept, limit) if drawing.fits(limit)), None)

        if len(tree.children) <= MOST_NODES:
            whole, widest = frozenset(range(len(tree.children))), Size(*(side * SHRINK / LAST_SHRINK for side in limit))
            shrunk = (drawing for drawing in self._layouts(whole, widest) if drawing.fits(widest))
            first = drawn(whole)
            if len(whole) <= MOST_KEPT_UPRIGHT and first and first.shapes == [*self._layouts(whole, limit)][-1].shapes:
                first = None  # it would lie on its side, unlike the other drawings of the same tree
            if drawing := first or next(shrunk, None):
                return [drawing]
            found = [part for kept in parts(tree, lambda k: bool(drawn(k)), MOST_PARTS) if (part := drawn(kept))]
            if found:
                return [_noted(part, f"Part {i} of {len(found)} of the tree.") for i, part in enumerate(found, 1)]
        for kept in abridgements(tree, MOST_NODES):
            if drawing := drawn(kept):
                break
        return [_noted(drawing or next(self._layouts(kept, limit)), _abridged(kept, tree))]

    def _layouts(self, kept: Collection[int], limit: Size) -> Iterator[Drawing]:
        """From the most familiar to the most compact. Wide labels stay whole if that leaves room."""
        if _abbreviate(self.tree.shown(kept), WIDEST_LABEL):
            room = Size(SHRINK * limit.width, SHRINK * limit.height)
            yield from (d for d in [*self._arranged(kept, limit, WIDEST_WHOLE_LABEL)][:-1] if d.fits(room))
        yield from self._arranged(kept, limit, WIDEST_LABEL)

    def _arranged(self, kept: Collection[int], limit: Size, widest: float) -> Iterator[Drawing]:
        nodes = self.tree.shown(kept)
        links = links_of(nodes)
        leaves, depth = sum(not node.children for node in nodes), max(links.ranks)
        remark = joined([*self.tree.notes, NUMBERED] if links.numbered else self.tree.notes, " ")
        notes = tuple(filter(None, [remark, *_abbreviate(nodes, widest), *self.tree.key]))
        if any(node.unseen for node in nodes):
            notes += (UNSEEN,)
        if is_signalling(nodes) and not any(node.is_fan for node in nodes):
            yield Drawing(tuple(signalling(nodes, links)), notes)
        if LINE * (leaves - depth) < limit.width and 2 * LINE * depth < limit.height:  # or it is not worth trying
            for gap in (16, 7):
                drawing = Drawing(tuple(downward(nodes, links, gap, limit.width)), notes)
                if drawing.shapes and (gap < 16 or drawing.fits(Size(SHRINK * limit.width, SHRINK * limit.height))):
                    yield drawing
        yield Drawing(tuple(sideways(nodes, links, self.tree.players)), notes)

    def rewritten(self, change: Callable[[Any], Any]) -> "TreePicture":
        tree = rewritten(self.tree, change)
        return TreePicture(replace(tree, label=lambda position: rewritten(self.tree.label(position), change)))

    def text(self, width: int) -> str:
        tree, deepest = self.tree, max(width - 36, 30) // INDENT
        whole = [frozenset(range(len(tree.children)))] if len(tree.children) <= MOST_LINES else []
        choices = (*whole, *abridgements(tree, MOST_LINES // 8))
        kept = next(kept for kept in choices if all(len([*tree.ancestors(position)]) <= deepest for position in kept))
        notes = [*tree.notes, _abridged(kept, tree)] if len(kept) < len(tree.children) else [*tree.notes]
        if tree.hides_moves:
            notes.insert(0, "A player cannot tell apart the nodes that have the same words in brackets.")
        lines = listing(tree.shown(kept), width)
        return "\n".join([*lines, *(line for note in (*notes, *tree.key) for line in wrapped(note, width))])


def _noted(drawing: Drawing, remark: str) -> Drawing:
    return replace(drawing, notes=((remark, *((" ", note) for note in drawing.notes[:1])), *drawing.notes[1:]))


def _abridged(kept: Kept, tree: LabelledTree) -> str:
    return f"Abridged: {len(kept):,} of the tree's {len(tree.children):,} nodes are shown, and dots stand for the rest."


def _abbreviate(nodes: list[DrawnNode], widest: float) -> tuple[Inline, ...]:
    """Puts a sign in place of each label that is too wide, and gives the notes that explain them."""
    footnotes = Footnotes(widest)
    for node in nodes:
        words = (node.label, node.odds, node.name, node.belief)
        node.label, node.odds, node.name, node.belief = map(footnotes.short, words)
        node.payoffs = tuple(map(footnotes.short, node.payoffs))
    return footnotes.notes()
