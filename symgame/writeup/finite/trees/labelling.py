"""Labels the tree of a finite game with its moves and payoffs, and with the play and beliefs of a solution."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from symgame.algebra import Formula
from symgame.algebra.writing.spelling import typeset
from symgame.algebra.writing.tidy import tidy
from symgame.model.finite.tree import Chance, Decision, FiniteGame, Leaf, Profile, Tree
from symgame.render.document import Figure, Inline, Math, Paragraph, joined
from symgame.render.latex.subscripts import subscripted
from symgame.render.pictures.drawing import ink
from symgame.render.pictures.trees.layout import TreePicture
from symgame.render.pictures.trees.nodes import DrawnNode, DrawnSet, LabelledTree
from symgame.writeup.finite.introduction import names_in_use
from symgame.writeup.shorthand import Shorthand, shorthand


@dataclass(frozen=True)
class TreeMarks:
    """A tree, and what a solution writes on it."""

    game: FiniteGame
    tree: Tree
    play: Profile
    values: Mapping[int, tuple[Formula, ...]]
    beliefs: Profile

    @cached_property
    def short(self) -> Shorthand:
        """Writes N for the size of a deck."""
        odds = (odds for node in self.tree.nodes if isinstance(node, Chance) for odds in node.odds)
        return replace(shorthand(odds, (), self.game.domain, names_in_use(self.game)), polynomials={})

    def written(self, formula: Formula) -> Inline:
        return Math(self.short.formula(formula))

    def labelled(self) -> LabelledTree:
        notes = [block.text for block in self.short.definitions() if isinstance(block, Paragraph)]
        hides_moves = any(len(members) > 1 for members in self.tree.members.values())
        children = [node.children for node in self.tree.nodes]
        return LabelledTree(children, self._node, self.game.players, hides_moves, notes)

    def _node(self, position: int) -> DrawnNode:
        game, node = self.game, self.tree.nodes[position]
        drawn = self._branch(*self.tree.parents[position]) if position else DrawnNode()
        payoffs = node.payoffs if isinstance(node, Leaf) else self.values.get(position, ())
        drawn.payoffs = tuple(map(self.written, payoffs[:1] if game.zero_sum else payoffs))
        if isinstance(node, Chance):
            drawn.name, drawn.is_chance = "Nature", True
        elif isinstance(node, Decision):
            at, members = node.at, self.tree.members[node.at]
            drawn.name, drawn.colour = game.players[at.player], ink(at.player)
            drawn.at = DrawnSet(at.player, at.index, at.name, len(members))
            if len(members) > 1 and at in self.beliefs:
                drawn.belief = ("[", self.written(self.beliefs[at][members.index(position)]), "]")
        return drawn

    def _branch(self, parent: int, i: int) -> DrawnNode:
        node = self.tree.nodes[parent]
        mix = self.play.get(node.at) if isinstance(node, Decision) else None
        odds = node.odds if isinstance(node, Chance) else mix
        label = subscripted(self.tree.branches(parent)[i], [parameter.name for parameter in self.game.parameters])
        shown = self.written(odds[i]) if odds and (mix is None or odds[i] not in (0, 1)) else ""
        return DrawnNode(label=label, odds=shown, played=bool(mix and mix[i]))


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
    marks = TreeMarks(game, tree or game.shape, play or {}, values or {}, beliefs or {})
    word = "Costs" if game.costs else "Payoffs"
    if game.total:
        whose = f"{word} are {game.players[0]}'s; {game.players[1]} gets the rest of {typeset(tidy(game.total))}."
    elif game.zero_sum:
        whose = f"{word} are {game.players[0]}'s; {game.players[1]} gets their negative."
    elif len(game.players) > 1:
        whose = f"{word} are in the order {', '.join(game.players)}."
    else:
        whose = f"{word} are {game.players[0]}'s."
    believed = "Beliefs are in square brackets." if any(len(mix) > 1 for mix in marks.beliefs.values()) else ""
    return Figure(TreePicture(marks.labelled()), joined(filter(None, [caption, believed, whose]), " "))
