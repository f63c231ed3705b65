"""The replicator dynamics: for two strategies a phase line with the rate of growth, and for three a triangle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import dist, exp, sqrt
from typing import NamedTuple, TypeAlias

from symgame.render.document import Inline, Strong
from symgame.render.pictures.drawable import Drawable
from symgame.render.pictures.drawing import BLACK, XY, Area, Dot, Drawing, Label, Polyline, Shape, Size, in_rows, ink
from symgame.render.pictures.plots.axes import Frame

Shares: TypeAlias = tuple[float, ...]

SIDE, HEIGHT = 150, 70
STARTS = ((4, 1, 1), (1, 4, 1), (1, 1, 4), (5, 5, 1), (1, 5, 5), (5, 1, 5), (3, 2.2, 2))
STEP, MOST_STEPS, LONGEST_PATH = 0.1, 700, 0.7  # the last in sides of the triangle


class Population(NamedTuple):
    title: Inline
    payoffs: tuple[Shares, ...]
    rest_points: tuple[tuple[Shares, bool, Inline], ...]  # each with whether it is stable, and its first share in print

    def growth(self, shares: Shares) -> Shares:
        """How far each strategy's payoff is above the mean, on a scale that keeps it near 1."""
        scale = max(abs(payoff) for row in self.payoffs for payoff in row) or 1
        earned = [sum(a * x for a, x in zip(row, shares)) / scale for row in self.payoffs]
        mean = sum(a * x for a, x in zip(earned, shares))
        return tuple(each - mean for each in earned)

    def after(self, shares: Shares, time: float) -> Shares:
        """One step of the midpoint rule in the logarithms, which never leaves the simplex."""

        def grown(rates: Shares, span: float) -> Shares:
            return _normalised([x * exp(rate * span) for x, rate in zip(shares, rates)])

        return grown(self.growth(grown(self.growth(shares), time / 2)), time)


@dataclass(frozen=True)
class Replicator(Drawable):
    names: tuple[str, ...]
    panels: tuple[Population, ...]

    def drawings(self, room: Size) -> Sequence[Drawing]:
        draw = self._triangle if self.names[2:] else self._line
        return in_rows([Drawing(tuple(draw(panel))) for panel in self.panels], room.width)

    def _line(self, panel: Population) -> Iterator[Shape]:
        def rate(x: float) -> float:
            return x * panel.growth((x, 1 - x))[0]

        xs = [i / 60 for i in range(61)]
        most = max(abs(rate(x)) for x in xs) or 1
        frame = Frame(SIDE, HEIGHT, (0, 1), (-1.15 * most, 1.15 * most))
        rests = sorted(panel.rest_points, key=lambda rest: rest[0])
        yield Label(Strong(panel.title) if panel.title else "", (SIDE / 2, HEIGHT + 10))
        yield from (frame.border(), Polyline((frame.at(0, 0), frame.at(1, 0)), 0.5))
        yield from frame.below([(shares[0], text) for shares, _, text in rests], f"share of {self.names[0]}")
        yield Polyline(tuple(frame.at(x, rate(x)) for x in xs), 1.0, ink(0))
        for low, high in pairwise(shares[0] for shares, _, _ in rests):
            if speed := rate(middle := (low + high) / 2):
                x, y = frame.at(middle, 0)
                yield from _arrowhead((x - speed / abs(speed), y), (x, y), BLACK)
        yield from (Dot(frame.at(shares[0], 0), 2.8, hollow=not is_stable) for shares, is_stable, _ in rests)

    def _triangle(self, panel: Population) -> Iterator[Shape]:
        corners = [_place(tuple(float(i == j) for j in range(3))) for i in range(3)]
        yield Polyline((*corners, corners[0]), 0.6)
        yield Label(Strong(panel.title) if panel.title else "", (SIDE / 2, corners[0][1] + 22))
        yield from (Label(name, (x, y + 7 if y else -13)) for name, (x, y) in zip(self.names, corners))
        for start in map(_normalised, STARTS):
            path = [*_path(panel, start, -STEP)[:0:-1], *_path(panel, start, STEP)]
            if path[1:]:
                yield Polyline(tuple(path), 0.6, ink(0))
                yield from _arrowhead(_place(panel.after(start, -STEP)), _place(start), ink(0))
        for unused in range(3):
            rests = sorted(shares for shares, _, _ in panel.rest_points if not shares[unused])
            for middle in (_normalised([a + b for a, b in zip(*ends)]) for ends in pairwise(rests)):
                yield from _arrowhead(_place(panel.after(middle, -STEP)), _place(middle), BLACK)
        yield from (Dot(_place(shares), 2.8, hollow=not is_stable) for shares, is_stable, _ in panel.rest_points)


def _normalised(weights: Sequence[float]) -> Shares:
    return tuple(weight / sum(weights) for weight in weights)


def _place(shares: Shares) -> XY:
    """The first strategy is at the top, and the second at the left."""
    return SIDE * (shares[0] / 2 + shares[2]), SIDE * shares[0] * sqrt(3) / 2


def _path(panel: Population, shares: Shares, step: float) -> list[XY]:
    points, length = [_place(shares)], 0.0
    for _ in range(MOST_STEPS):
        shares = panel.after(shares, step)
        if (gap := dist(points[-1], _place(shares))) > 2:
            points.append(_place(shares))
            if (length := length + gap) > LONGEST_PATH * SIDE:
                break
    return points


def _arrowhead(behind: XY, at: XY, colour: str) -> Iterator[Shape]:
    """It is drawn as a line too, since a terminal shows no areas."""
    if (gap := dist(behind, at)) > 1e-9:
        (x, y), dx, dy = at, 3 * (at[0] - behind[0]) / gap, 3 * (at[1] - behind[1]) / gap
        points = ((x - dx - 0.7 * dy, y - dy + 0.7 * dx), (x + dx, y + dy), (x - dx + 0.7 * dy, y - dy - 0.7 * dx))
        yield from (Area(points, colour), Polyline(points, 0.4, colour))
