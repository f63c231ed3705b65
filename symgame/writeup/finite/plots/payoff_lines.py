"""The payoff lines of a 2 × n or m × 2 table, with their envelope."""

from dataclasses import dataclass

from symgame.algebra import ONE, ZERO, approximate
from symgame.model.finite.strategic_form import reduced_form
from symgame.model.finite.structure import is_table
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Emphasis, Figure, Inline, joined
from symgame.render.pictures.drawable import Drawable
from symgame.render.pictures.drawing import GREY, LEFT, LINE, MIDDLE, Dot, Drawing, Label, Polyline, Shape, Size, ink
from symgame.render.pictures.plots.axes import Frame
from symgame.solve.finite.stage import Stage
from symgame.working.finite.records.envelopes import Envelope
from symgame.working.finite.table_methods.envelope import envelope_of
from symgame.working.finite.table_methods.matrices import payoff_table
from symgame.writeup.mathematics import math

WIDTH, HEIGHT = 190, 130  # points


@dataclass(frozen=True)
class PayoffLines(Drawable):
    envelope: Envelope
    axes: tuple[Inline, Inline]
    colour: str

    def drawings(self, room: Size) -> list[Drawing]:
        envelope = self.envelope
        heights = [approximate(height) for _, *ends in envelope.lines for height in ends]
        margin = 0.08 * (max(heights) - min(heights)) or 1
        frame = Frame(WIDTH, HEIGHT, (0, 1), (min(heights) - margin, max(heights) + margin))
        marked = envelope.optimal or envelope.corners[1:-1]
        across = [ZERO, ONE, *(corner.chance for corner in marked)]
        up = [*(corner.height for corner in envelope.optimal), *(start for _, start, _ in envelope.lines)]
        shapes: list[Shape] = [*frame.corner(), Polyline(((WIDTH, 0), (WIDTH, HEIGHT)), 0.4)]
        shapes += frame.below([(approximate(chance), math(chance)) for chance in across], self.axes[0])
        shapes += frame.beside([(approximate(height), math(height)) for height in up], self.axes[1])
        names: dict[tuple[float, float], list[Inline]] = {}
        for name, start, end in envelope.lines:
            names.setdefault((frame.y(approximate(end)), frame.y(approximate(start))), []).append(Emphasis(name))
        floor = 0.0
        # Of two lines that end together, the one that comes from above has the upper name.
        for (right, left), own in sorted(names.items()):
            shapes.append(Polyline(((0, left), (WIDTH, right)), 0.6))
            shapes.append(Label(joined(own), (WIDTH + 5, max(right, floor) - MIDDLE), LEFT))
            floor = max(right, floor) + LINE
        points = {c: frame.at(approximate(c.chance), approximate(c.height)) for c in envelope.corners}
        shapes.append(Polyline(tuple(points.values()), 2.2, self.colour))
        for x, y in (points[corner] for corner in marked):
            guide = ((x, 0), (x, y), (0, y)) if envelope.optimal else ((x, 0), (x, y))
            shapes += [Polyline(guide, 0.4, GREY, dashed=True), Dot((x, y), 2.8)]
        return [Drawing(tuple(shapes))]


def envelope_name(envelope: Envelope) -> str:
    return f"{'upper' if envelope.is_upper else 'lower'} envelope"


def best_point(envelope: Envelope) -> str:
    return "lowest" if envelope.is_upper else "highest"


def lines_figure(envelope: Envelope, game: FiniteGame) -> Figure:
    payoff = f"{envelope.payee}'s expected {'cost' if game.costs else 'payoff'}"
    caption = f"{payoff}, with a line for each reply of {envelope.replier}. The {envelope_name(envelope)} is in bold"
    if envelope.optimal:
        where = "between the dots" if envelope.optimal[1:] else "at the dot"
        caption += f", and is {best_point(envelope)} {where}"
    across = (f"{envelope.mixer}'s chance of ", Emphasis(envelope.action))
    return Figure(PayoffLines(envelope, (across, payoff), ink(game.players.index(envelope.payee))), f"{caption}.")


def payoff_line_figures(game: FiniteGame) -> list[Figure]:
    """Of a 2 × 2 game only if it is declared zero-sum, since its best-reply curves say the rest."""
    if game.parameters or len(game.players) != 2 or not is_table(game.shape):
        return []
    table = payoff_table(game.players, reduced_form(game.shape))
    is_constant_sum = Stage(game.shape, game.better).constant_sum is not None
    envelope = envelope_of(table, table.everything, game.better, is_constant_sum)
    return [lines_figure(envelope, game)] if envelope and (envelope.lines[2:] or game.zero_sum) else []
