"""The part of a tree that one drawing shows, with everything that is written on it, and no positions yet."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from symgame.algebra import Formula
from symgame.model.finite.tree import Chance, Decision, FiniteGame, InformationSet, Leaf, Profile, Tree
from symgame.render.document import Inline, Math, Paragraph
from symgame.render.latex.subscripts import subscripted
from symgame.render.pictures.drawing import BLACK, GREY, ink
from symgame.writeup.finite.introduction import names_in_use
from symgame.writeup.shorthand import Shorthand, shorthand


@dataclass(frozen=True)
class Marks:
    """A tree, and what a solution writes on it."""

    game: FiniteGame
    tree: Tree
    play: Profile = field(default_factory=dict)
    values: Mapping[int, tuple[Formula, ...]] = field(default_factory=dict)
    beliefs: Profile = field(default_factory=dict)

    @cached_property
    def short(self) -> Shorthand:
        """Writes N for the size of a deck."""
        odds = (odds for node in self.tree.nodes if isinstance(node, Chance) for odds in node.odds)
        return replace(shorthand(odds, (), self.game.domain, names_in_use(self.game)), polynomials={})

    @property
    def definitions(self) -> list[Inline]:
        return [block.text for block in self.short.definitions() if isinstance(block, Paragraph)]

    def label(self, text: str) -> Inline:
        return subscripted(text, [parameter.name for parameter in self.game.parameters])

    def written(self, formula: Formula) -> Inline:
        return Math(self.short.formula(formula))


@dataclass
class Twig:
    """A node, with the branch that leads to it."""

    parent: int | None
    label: Inline = ""
    odds: Inline = ""  # the branch's probability, if nature or a mixing player takes it
    played: bool = False
    name: Inline = ""  # who moves here
    colour: str = BLACK
    at: InformationSet | None = None
    is_chance: bool = False
    belief: Inline = ""
    payoffs: tuple[Inline, ...] = ()  # at a leaf, or as the value of the game from here on
    omitted: str = ""  # at the end of a twig that stands for a part left out, how much that is
    children: list[int] = field(default_factory=list)


def outline(marks: Marks, kept: Collection[int]) -> list[Twig]:
    """In depth-first order. `kept` holds the root, and the parent of each of its nodes."""
    twigs: list[Twig] = []
    pending: list[tuple[Twig, int | None]] = [(Twig(None), 0)]
    while pending:
        twig, position = pending.pop()
        if twig.parent is not None:
            twigs[twig.parent].children.append(len(twigs))
        twigs.append(twig)
        if position is not None:
            _describe(twig, marks, position)
            children = marks.tree.nodes[position].children
            if any(child in kept for child in children):
                pending += reversed(_branches(marks, position, kept, parent=len(twigs) - 1))
            elif children:
                twig.omitted = "…"
    return twigs


def _describe(twig: Twig, marks: Marks, position: int) -> None:
    game, node = marks.game, marks.tree.nodes[position]
    payoffs = node.payoffs if isinstance(node, Leaf) else marks.values.get(position, ())
    twig.payoffs = tuple(map(marks.written, payoffs[:1] if game.zero_sum else payoffs))
    if isinstance(node, Chance):
        twig.name, twig.is_chance = "Nature", True
    elif isinstance(node, Decision):
        twig.name, twig.colour, twig.at = game.players[node.at.player], ink(node.at.player), node.at
        members = marks.tree.members[node.at]
        if len(members) > 1 and node.at in marks.beliefs:
            twig.belief = ("[", marks.written(marks.beliefs[node.at][members.index(position)]), "]")


def _branches(marks: Marks, position: int, kept: Collection[int], parent: int) -> list[tuple[Twig, int | None]]:
    node, labels = marks.tree.nodes[position], marks.tree.branches(position)
    mix = marks.play.get(node.at) if isinstance(node, Decision) else None
    odds = node.odds if isinstance(node, Chance) else mix
    found: list[tuple[Twig, int | None]] = []
    for is_kept, group in groupby(range(len(labels)), key=lambda i: node.children[i] in kept):
        run = list(group)
        if not is_kept:
            label = ", ".join(labels[i] for i in run) if len(run) < 3 else f"{labels[run[0]]} … {labels[run[-1]]}"
            found.append((Twig(parent, label, colour=GREY, omitted="…"), None))
            continue
        for i in run:
            shown = marks.written(odds[i]) if odds and (mix is None or odds[i] not in (0, 1)) else ""
            found.append((Twig(parent, marks.label(labels[i]), shown, played=bool(mix and mix[i])), node.children[i]))
    return found
