"""The numerals on a map: one in each connected piece of a region, as far from its boundaries as can be."""

import cmath
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, product
from typing import NamedTuple

from symgame.render.document import Inline
from symgame.render.pictures.drawing import MIDDLE, XY, Dot, Label, Polyline, Shape, first_clear
from symgame.render.pictures.plots.axes import Frame

NUMERALS = ((10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"))


class Band(NamedTuple):
    """The area between two curves, whose points run from left to right in the values of the axes."""

    lower: tuple[XY, ...]
    upper: tuple[XY, ...]


def connected(bands: list[Band]) -> list[list[Band]]:
    """The bands, which come from left to right, grouped by whether they share a side."""
    pieces: list[list[Band]] = []
    for band in bands:
        joined = [piece for piece in pieces if any(_adjoins(other, band) for other in piece)]
        pieces = [piece for piece in pieces if piece not in joined] + [[*chain(*joined), band]]
    return pieces


def _adjoins(left: Band, right: Band) -> bool:
    (x0, low0), (_, high0) = left.lower[-1], left.upper[-1]
    (x1, low1), (_, high1) = right.lower[0], right.upper[0]
    across = right.lower[-1][0] - left.lower[0][0]
    up = max(y for _, y in left.upper + right.upper) - min(y for _, y in left.lower)
    return abs(x1 - x0) < across / 1e5 and min(high0, high1) - max(low0, low1) > up / 200


def roomiest(bands: list[Band], lines: list[Polyline], frame: Frame) -> list[XY]:
    """Points of the bands, those furthest from any boundary first."""
    rough = [frame.border().points, *((*line.points[:-1:5], line.points[-1]) for line in lines)]
    walls = [pair for points in rough for pair in pairwise(points)]
    largest = sorted(bands, key=_size, reverse=True)[:3]
    points = [frame.at(*point) for band in largest for point in _inner_points(band)]
    return sorted(points, key=lambda point: -round(min(_distance(point, *wall) for wall in walls)))


def mark(name: Inline, points: list[XY], shapes: list[Shape], frame: Frame) -> list[Shape]:
    """The name at one of a region's points or, if the region is too thin for that, at the end of a pointer."""
    if label := first_clear((Label(name, (x, y - MIDDLE)) for x, y in points[:12]), shapes, frame.box):
        return [label]
    x, y = points[0]
    ring = (cmath.rect(radius, turn * cmath.pi / 6) for radius in (18, 26, 36) for turn in range(12))
    places = (Label(name, (x + step.real, y + step.imag - MIDDLE)) for step in ring)
    if label := first_clear(places, shapes, frame.box.grown(30)):
        end, _ = label.box.grown(1).clip((x, y), (label.at[0], label.at[1] + MIDDLE)) or (label.at, label.at)
        return [label, Polyline(((x, y), end), 0.3), Dot((x, y), 0.6)]
    return []


def _size(band: Band) -> float:
    (left, _), (right, _) = band.lower[0], band.lower[-1]
    return (right - left) * (_height(band.upper, (left + right) / 2) - _height(band.lower, (left + right) / 2))


def _inner_points(band: Band) -> Iterator[XY]:
    (left, _), (right, _) = band.lower[0], band.lower[-1]
    for across, up in product((0.5, 0.3, 0.7, 0.1, 0.9), (0.5, 0.25, 0.75)):  # of equally good ones, the middle
        x = left + across * (right - left)
        yield x, (1 - up) * _height(band.lower, x) + up * _height(band.upper, x)


def _height(curve: Sequence[XY], x: float) -> float:
    for (x0, y0), (x1, y1) in pairwise(curve):
        if x0 <= x < x1:
            return y0 + (y1 - y0) * (x - x0) / (x1 - x0)
    return curve[-1][1]


def _distance(point: XY, start: XY, end: XY) -> float:
    offset, course = complex(*point) - complex(*start), complex(*end) - complex(*start)
    share = min(1.0, max(0.0, (offset / course).real)) if course else 0
    return abs(offset - share * course)


def numeral(number: int) -> str:
    text = ""
    for value, letters in NUMERALS:
        times, number = divmod(number, value)
        text += letters * times
    return text
