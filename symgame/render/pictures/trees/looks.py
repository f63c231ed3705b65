"""How nodes, branches and their words look, whichever way the tree grows."""

from math import cos, hypot, pi, sin

from symgame.render.document import Inline, Strong, joined
from symgame.render.pictures.drawing import BLACK, GREY, XY, Area, Dot, Polyline, Shape
from symgame.render.pictures.trees.links import Links
from symgame.render.pictures.trees.nodes import DrawnNode

SPREAD = 22.0  # from the middle of a fan to its edge
FAN_WASH = "EFEFEF"


def fan(apex: XY, middle: XY, spread: float = SPREAD) -> list[Shape]:
    """A sector whose arc passes through the next node."""
    (x, y), dx, dy = apex, middle[0] - apex[0], middle[1] - apex[1]
    turns = (min(spread / hypot(dx, dy), 0.7) * step / 6 for step in range(-6, 7))
    outline = (apex, *((x + dx * cos(t) - dy * sin(t), y + dx * sin(t) + dy * cos(t)) for t in turns), apex)
    return [Area(outline, FAN_WASH), Polyline(outline)]


def oval(node: DrawnNode, at: XY, wide: float, high: float) -> list[Shape]:
    """The information set of a mover who does not see a number."""
    ring = [(at[0] + wide * cos(pi * step / 16), at[1] + high * sin(pi * step / 16)) for step in range(33)]
    return [dashes(node, ring)] if node.unseen else []


def branch(node: DrawnNode, *points: XY) -> Polyline:
    if node.omitted and not node.name:
        return Polyline(points, 0.4, GREY)
    return Polyline(points, (1.4 if node.odds else 2.0) if node.played else 0.5, BLACK)


def dots(node: DrawnNode, at: XY) -> list[Dot]:
    if node.name:
        return [Dot(at, 2.4, node.colour, hollow=node.is_chance)]
    return [] if node.omitted else [Dot(at, 0.9)]


def dashes(node: DrawnNode, points: list[XY]) -> Polyline:
    return Polyline(tuple(points), 0.8, node.colour, dashed=True)


def action(node: DrawnNode) -> Inline:
    return Strong(node.label) if node.played else node.label


def phrase(node: DrawnNode) -> Inline:
    """A branch's action and its probability on one line."""
    return (action(node), ": ", node.odds) if node.odds else action(node)


def mover(node: DrawnNode, links: Links) -> Inline:
    """Who moves at an inner node, with the set's number if no line shows the set, and the belief there."""
    number = f"({node.at.index + 1})" if node.at is not None and node.at in links.numbered else ""
    return joined(filter(None, [node.name, number, node.belief]), " ")


def value(node: DrawnNode) -> Inline:
    """What the game is worth from an inner node on."""
    if not node.name or not node.payoffs:
        return ""
    return ("(", joined(node.payoffs), ")")


def caption(node: DrawnNode, links: Links) -> Inline:
    """The mover and the value on one line."""
    return joined(filter(None, [mover(node, links), value(node)]), " ")
