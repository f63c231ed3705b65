"""Drawings as inline SVG. A label is HTML, so it stays text and the browser finds its fonts."""

import json
from collections.abc import Iterable

from symgame.render.html.inline import inline
from symgame.render.html.maths import escaped
from symgame.render.pictures.drawing import XY, Area, Dot, Drawing, Label, Polyline, Shape

PIXELS = 1.6  # to a point
MAP_PIXELS = 1.9
SMALLEST = 0.85  # pixels to a point; a wider drawing scrolls
SPARE = 60  # points to each side of a label, for a font that is wider than the one it was measured in


def svg(drawing: Drawing) -> str:
    box, chart = drawing.box.grown(6), drawing.chart
    shapes = "".join(map(_shape, drawing.layers))
    width = box.width * (MAP_PIXELS if chart else PIXELS)
    attributes = f'viewBox="{box.left:.1f} {-box.top:.1f} {box.width:.1f} {box.height:.1f}" width="{width:.0f}"'
    attributes += f' style="min-width:{box.width * SMALLEST:.0f}px"'
    if chart:
        attributes += f' data-chart="{escaped(json.dumps(chart._asdict()))}"'
        mark = '<circle r="4"/>' if len(chart.axes) == 2 else f'<path d="M0 0V{-chart.height:.1f}m-3 -5h6l-3 5z"/>'
        shapes += f'<g class="marker" visibility="hidden">{mark}</g>'
    notes = "".join(f'<p class="key">{inline(note)}</p>' for note in drawing.notes)
    return f'<div class="wide"><svg {attributes}>{shapes}</svg></div>{notes}'


def _points(points: Iterable[XY]) -> str:
    return " ".join(f"{x:.1f},{-y:.1f}" for x, y in points)


def _shape(shape: Shape) -> str:
    colour = f"#{shape.colour}"
    match shape:
        case Area(points):
            return f'<polygon points="{_points(points)}" fill="{colour}" stroke="{colour}" stroke-width=".3"/>'
        case Polyline(points, width, _, dashed):
            pen = f'stroke="{colour}" stroke-width="{width}" stroke-dasharray="{"3 2" if dashed else "none"}"'
            return f'<polyline points="{_points(points)}" fill="none" {pen}/>'
        case Dot((x, y), radius, _, hollow):
            paint = f'fill="{"white" if hollow else colour}" stroke="{colour}" stroke-width=".7"'
            return f'<circle cx="{x:.1f}" cy="{-y:.1f}" r="{radius}" {paint}/>'
        case Label(content, (x, y), align, _, backed):
            width = shape.box.width + 2 * SPARE
            place = f'x="{x - align * width:.1f}" y="{-y - 12:.1f}" width="{width:.1f}" height="20"'
            look = f"color:{colour};text-align:{('left', 'center', 'right')[round(2 * align)]}"
            text = f'<span class="backed">{inline(content)}</span>' if backed else inline(content)
            return f'<foreignObject {place}><div style="{look}">{text}</div></foreignObject>'
