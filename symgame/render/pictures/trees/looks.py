"""How nodes, branches and their words look, whichever way the tree grows."""

from symgame.render.document import Inline, Strong, joined
from symgame.render.pictures.drawing import BLACK, GREY, XY, Dot, Line
from symgame.render.pictures.trees.links import Links
from symgame.render.pictures.trees.outline import Twig


def branch(twig: Twig, *points: XY) -> Line:
    if twig.omitted and not twig.name:
        return Line(points, 0.4, GREY)
    return Line(points, (1.4 if twig.odds else 2.0) if twig.played else 0.5, BLACK)


def node(twig: Twig, at: XY) -> list[Dot]:
    if twig.name:
        return [Dot(at, 2.4, twig.colour, hollow=twig.is_chance)]
    return [] if twig.omitted else [Dot(at, 0.9)]


def dashes(twig: Twig, points: list[XY]) -> Line:
    return Line(tuple(points), 0.8, twig.colour, dashed=True)


def action(twig: Twig) -> Inline:
    return Strong(twig.label) if twig.played else twig.label


def phrase(twig: Twig) -> Inline:
    """A branch's action and its probability on one line."""
    return (action(twig), ": ", twig.odds) if twig.odds else action(twig)


def mover(twig: Twig, links: Links) -> Inline:
    """Who moves at an inner node, with the set's number if no line shows the set, and the belief there."""
    number = f"({twig.at.index + 1})" if twig.at is not None and twig.at in links.numbered else ""
    return joined(filter(None, [twig.name, number, twig.belief]), " ")


def value(twig: Twig) -> Inline:
    """What the game is worth from an inner node on."""
    if not twig.name or not twig.payoffs:
        return ""
    return ("(", joined(twig.payoffs), ")")


def caption(twig: Twig, links: Links) -> Inline:
    """The mover and the value on one line."""
    return joined(filter(None, [mover(twig, links), value(twig)]), " ")
