"""A tree in the best form that its room allows: downward, sideways, in parts, or abridged."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from symgame.algebra import Formula
from symgame.model.finite.tree import FiniteGame, Profile, Tree
from symgame.render.document import Figure, Inline, joined
from symgame.render.pictures.drawing import LINE, Drawing, Size
from symgame.render.pictures.footnotes import Footnotes
from symgame.render.pictures.picture import Picture
from symgame.render.pictures.plain import wrapped
from symgame.render.pictures.trees.downward import downward
from symgame.render.pictures.trees.links import links_of
from symgame.render.pictures.trees.listing import INDENT, listing
from symgame.render.pictures.trees.outline import Marks, Twig, outline
from symgame.render.pictures.trees.portions import Kept, abridgements, parts
from symgame.render.pictures.trees.sideways import sideways
from symgame.render.pictures.trees.signalling import is_signalling, signalling

MOST_NODES = 400  # in one drawing, or in all the parts of one
MOST_PARTS = 6
MOST_LINES = 2000  # in a terminal
SHRINK = 0.88  # a drawing may be scaled down this far,
LAST_SHRINK = 0.75  # or this far if that keeps the tree in one piece
WIDEST_LABEL = 130  # points; a wider one gets a letter, which a note explains
NUMBERED = "A player's nodes with one number form an information set."


@dataclass(frozen=True)
class TreePicture(Picture):
    marks: Marks

    file_room = Size(900, 2600)

    def drawings(self, room: Size) -> list[Drawing]:
        tree, limit = self.marks.tree, Size(room.width / SHRINK, (room.height - 14) / SHRINK)

        @cache
        def drawn(kept: Kept) -> Drawing | None:
            return next((drawing for drawing in self._layouts(kept, limit) if drawing.fits(limit)), None)

        if len(tree.nodes) <= MOST_NODES:
            whole, widest = frozenset(range(len(tree.nodes))), Size(*(side * SHRINK / LAST_SHRINK for side in limit))
            if drawing := drawn(whole) or next((d for d in self._layouts(whole, widest) if d.fits(widest)), None):
                return [drawing]
            found = [part for kept in parts(tree, lambda k: bool(drawn(k)), MOST_PARTS) if (part := drawn(kept))]
            if found:
                return [_noted(part, f"Part {i} of {len(found)} of the tree.") for i, part in enumerate(found, 1)]
        for kept in abridgements(tree, MOST_NODES):
            if drawing := drawn(kept):
                break
        return [_noted(drawing or next(self._layouts(kept, limit)), _abridged(kept, tree))]

    def _layouts(self, kept: Collection[int], limit: Size) -> Iterator[Drawing]:
        """From the most familiar to the most compact."""
        twigs = outline(self.marks, kept)
        links = links_of(twigs, self.marks.tree)
        leaves, depth = sum(not twig.children for twig in twigs), max(links.ranks)
        remark = joined([*self.marks.definitions, *[NUMBERED] * bool(links.numbered)], " ")
        notes = (*[remark] * bool(remark), *_abbreviate(twigs))
        if is_signalling(twigs):
            yield Drawing(tuple(signalling(twigs, links)), notes)
        if LINE * (leaves - depth) < limit.width and 2 * LINE * depth < limit.height:  # or it is not worth trying
            for gap in (16, 7):
                drawing = Drawing(tuple(downward(twigs, links, gap, limit.width)), notes)
                if drawing.shapes and (gap < 16 or drawing.fits(Size(SHRINK * limit.width, SHRINK * limit.height))):
                    yield drawing
        yield Drawing(tuple(sideways(twigs, links, self.marks.game.players)), notes)

    def text(self, width: int) -> str:
        tree, deepest = self.marks.tree, max(width - 36, 30) // INDENT
        whole = [frozenset(range(len(tree.nodes)))] if len(tree.nodes) <= MOST_LINES else []
        choices = (*whole, *abridgements(tree, MOST_LINES // 8))
        kept = next(kept for kept in choices if all(len(tree.path(position)) <= deepest for position in kept))
        notes = [*self.marks.definitions, *[_abridged(kept, tree)] * (len(kept) < len(tree.nodes))]
        if any(len(members) > 1 for members in tree.members.values()):
            notes.insert(0, "A player cannot tell apart the nodes that have the same words in brackets.")
        lines = listing(outline(self.marks, kept), tree, width)
        return "\n".join([*lines, *(line for note in notes for line in wrapped(note, width))])


def _noted(drawing: Drawing, remark: str) -> Drawing:
    return replace(drawing, notes=((remark, *((" ", note) for note in drawing.notes[:1])), *drawing.notes[1:]))


def _abridged(kept: Kept, tree: Tree) -> str:
    return f"Abridged: {len(kept):,} of the tree's {len(tree.nodes):,} nodes are shown, and dots stand for the rest."


def _abbreviate(twigs: list[Twig]) -> tuple[Inline, ...]:
    """Puts a sign in place of each label that is too wide, and gives the notes that explain them."""
    footnotes = Footnotes(WIDEST_LABEL)
    for twig in twigs:
        words = (twig.label, twig.odds, twig.name, twig.belief)
        twig.label, twig.odds, twig.name, twig.belief = map(footnotes.short, words)
        twig.payoffs = tuple(map(footnotes.short, twig.payoffs))
    return footnotes.notes()


def tree_figure(
    game: FiniteGame,
    tree: Tree | None = None,
    *,
    play: Profile | None = None,
    values: Mapping[int, tuple[Formula, ...]] | None = None,
    beliefs: Profile | None = None,
    caption: Inline = "",
) -> Figure:
    """The game's tree, or one cut from it. The caption goes on to say whose payoffs are shown.

    The branches that `play` uses are bold, and `values` gives payoffs to write at inner nodes.
    """
    marks = Marks(game, tree or game.shape, play or {}, values or {}, beliefs or {})
    word = "Costs" if game.costs else "Payoffs"
    if game.zero_sum:
        whose = f"{word} are {game.players[0]}'s; {game.players[1]} gets their negative."
    elif len(game.players) > 1:
        whose = f"{word} are in the order {', '.join(game.players)}."
    else:
        whose = f"{word} are {game.players[0]}'s."
    believed = "Beliefs are in square brackets." * any(len(mix) > 1 for mix in marks.beliefs.values())
    return Figure(TreePicture(marks), joined(filter(None, [caption, believed, whose]), " "))
