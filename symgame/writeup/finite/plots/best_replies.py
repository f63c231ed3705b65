"""The best-reply curves of a 2 × 2 game. Its Nash equilibria are where they meet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

from symgame.algebra import (
    ONE,
    ZERO,
    Formula,
    Point,
    Region,
    Signs,
    Undecided,
    approximate,
    intersection,
    sample,
    sign_at,
    simplify,
    where,
)
from symgame.algebra.roots import by_value
from symgame.model.finite.sequence_form import sequence_form
from symgame.model.finite.strategic_form import StrategicForm, reduced_form, reduced_strategy_count
from symgame.model.finite.structure import is_table
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Figure, Inline, Strong
from symgame.render.latex.subscripts import subscripted
from symgame.render.pictures.drawable import Drawable
from symgame.render.pictures.drawing import (
    BLACK,
    PALE,
    XY,
    Area,
    Box,
    Dot,
    Drawing,
    Label,
    Polyline,
    Shape,
    Size,
    in_rows,
    ink,
    rectangle,
    wash,
)
from symgame.render.pictures.footnotes import Footnotes
from symgame.render.pictures.plots.axes import Frame, Tick
from symgame.solve.answers import Question, Selection
from symgame.working.finite.records.reply_rules import ReplyRule
from symgame.working.finite.search.stages import stages_of
from symgame.writeup.mathematics import math
from symgame.writeup.narration.voice import Voice
from symgame.writeup.shorthand import Shorthand

MOST_CASES = 6
SIDE = 110  # points
WIDEST_SWITCH = 68  # a wider formula for the probability at which a player switches goes into a note
LEAST_SWITCH = 0.4  # a switch in letters is drawn this far from either end, where its formula has room


@dataclass(frozen=True)
class Reply:
    """What a player gains by the first strategy, when the other plays the second for sure, and the first."""

    gains: tuple[Formula, Formula]
    signs: tuple[int, int]
    switch: float  # the other's probability at which the gain is zero, if the signs are opposite

    @property
    def course(self) -> list[XY]:
        """The best replies as a path of points: the other's probability, then the player's own."""
        start, end = (float(sign > 0) for sign in self.signs)
        match self.signs:
            case (0, 0):
                return []
            case (0, _):
                return [(0, 1 - end), (0, end), (1, end)]
            case (_, 0):
                return [(0, start), (1, start), (1, 1 - start)]
        return (
            [(0, start), (1, end)] if start == end else [(0, start), (self.switch, start), (self.switch, end), (1, end)]
        )

    @property
    def boxes(self) -> list[Box]:
        """The same set as flat rectangles, or as the whole square if the player is always indifferent."""
        return [Box(*map(min, a, b), *map(max, a, b)) for a, b in pairwise(self.course)] or [Box(0, 0, 1, 1)]

    def ticks(self, domain: Region) -> list[Tick]:
        low, high = self.gains
        inner = [(self.switch, math(low / (low - high), domain))] if self.signs[0] * self.signs[1] < 0 else []
        return [*inner, (0, math(0)), (1, math(1))]


@dataclass(frozen=True)
class ReplyCase:
    when: Region
    example: tuple[Formula, ...]  # the parameters' values in the picture
    replies: tuple[Reply, Reply]


@dataclass(frozen=True)
class BestReplies(Drawable):
    game: FiniteGame
    names: tuple[Inline, Inline]  # of the axes
    cases: tuple[ReplyCase, ...]
    marks_meetings: bool

    def drawings(self, room: Size) -> list[Drawing]:
        footnotes = Footnotes(WIDEST_SWITCH)
        return in_rows([self._panel(case, footnotes) for case in self.cases], room.width)

    def _panel(self, case: ReplyCase, footnotes: Footnotes) -> Drawing:
        frame, domain = Frame(SIDE, SIDE, (0, 1), (0, 1)), self.game.domain
        ticks = [reply.ticks(domain) for reply in case.replies]
        up, across = ([(value, footnotes.short(text)) for value, text in own] for own in ticks)
        first, second = case.replies
        shapes: list[Shape] = [Polyline(rectangle(frame.box), 0.4, PALE)]
        shapes += frame.below(across, self.names[0]) + frame.beside(up, self.names[1])
        for player, course in enumerate(([(x, y) for y, x in first.course], second.course)):
            if course:
                shapes.append(
                    Polyline(tuple(frame.at(*point) for point in course), 1.8, ink(player), dashed=bool(player))
                )
            else:
                shapes.append(Area(rectangle(frame.box), wash(player)))
        for a, b in product(first.boxes, second.boxes) if self.marks_meetings else ():
            start, end = (max(a.bottom, b.left), max(a.left, b.bottom)), (min(a.top, b.right), min(a.right, b.top))
            if start[0] <= end[0] and start[1] <= end[1]:
                shapes += dict.fromkeys(Dot(frame.at(*point), 2.8) for point in (start, end))
                if start != end and (start[0] == end[0] or start[1] == end[1]):
                    shapes.append(Polyline((frame.at(*start), frame.at(*end)), 3.0, BLACK))
        if case.when != Region.EVERYWHERE:
            shapes.append(Label(Strong(("If ", math(case.when, domain))), (SIDE / 2, SIDE + 24)))
        return Drawing(tuple(shapes), footnotes.notes(text for own in ticks for _, text in own))


def asks_for_all_nash(game: FiniteGame, question: Question) -> bool:
    """Whether the equilibria that are asked for are just the points at which best replies meet."""
    if question.selection is not Selection.ALL or question.symmetric or question.concept.row.on_tables:
        return False
    if question.concept.has_beliefs:
        return is_table(game.shape)
    return len(stages_of(game.shape, question.concept)) == 1


def best_reply_figures(game: FiniteGame, question: Question) -> list[Figure]:
    """One figure with a panel for each case in which there is no tie, or none if the game is not 2 × 2."""
    sequences = sequence_form(game.shape)
    if [reduced_strategy_count(sequences, player) for player in range(len(game.players))] != [2, 2]:
        return []
    forms = [reduced_form(piece.tree) for piece in game.pieces]
    cases = [case for piece, form in zip(game.pieces, forms) for case in _cases(game, piece.when, _gains(game, form))]
    names = (f"{name}'s chance of {forms[0].names(i)[0]}" for i, name in enumerate(game.players))
    axes = [subscripted(name, [parameter.name for parameter in game.parameters]) for name in names]
    return _figures(game, cases, game.players, axes, asks_for_all_nash(game, question))


def reply_rule_figures(game: FiniteGame, rules: Sequence[ReplyRule]) -> list[Figure]:
    """For the two types or players who still have a choice once dominance has settled the rest."""
    letters = [next(odds for odds in rule.play.odds if odds) for rule in rules]
    gains = [
        tuple(rule.chain.lines[0].gap.substitute({other.variables[0]: end}) * game.better for end in (ZERO, ONE))
        for rule, other in zip(rules, reversed(letters))
    ]
    voice = Voice(game, Shorthand(game.domain))
    movers = [voice.named(rule.play.mover) for rule in rules]
    return _figures(game, list(_cases(game, game.domain, gains)), movers, [math(letter) for letter in letters], True)


def _figures(
    game: FiniteGame, cases: list[ReplyCase], movers: Sequence[Inline], axes: Sequence[Inline], is_marked: bool
) -> list[Figure]:
    if not cases:
        return []
    shown = sorted(_most_telling(cases), key=lambda case: list(map(by_value, case.example)))
    caption = " (dashed). "
    if is_marked:
        caption += "They meet in equilibrium."
    else:
        caption += "They meet at every Nash equilibrium, whether or not it is of the kind asked for, so none is marked."
    if any(not reply.course for case in shown for reply in case.replies):
        caption += " For a player who is always indifferent, the whole square is shaded."
    if len(shown) < len(cases):
        caption += f" These are {len(shown)} of the {len(cases)} cases without ties."
    whose = ("Best replies of ", movers[0], " (solid) and ", movers[1])
    return [Figure(BestReplies(game, (axes[0], axes[1]), tuple(shown), is_marked), (whose, caption))]


def _most_telling(cases: list[ReplyCase]) -> list[ReplyCase]:
    """Those in which the most players have no dominant strategy."""
    return sorted(cases, key=lambda case: -sum(len(reply.course) for reply in case.replies))[:MOST_CASES]


def _gains(game: FiniteGame, form: StrategicForm) -> list[tuple[Formula, ...]]:
    matrices = [form.matrix(player, player) for player in (0, 1)]
    return [tuple((top[other] - bottom[other]) * game.better for other in (1, 0)) for top, bottom in matrices]


def _cases(game: FiniteGame, piece: Region, gains: Sequence[tuple[Formula, ...]]) -> Iterator[ReplyCase]:
    unsettled = list(dict.fromkeys(gain for pair in gains for gain in pair if not gain.is_constant))
    for signs in product((Signs.GT, Signs.LT), repeat=len(unsettled)):
        region = intersection([piece, *map(where, unsettled, signs)])
        try:
            point = sample(region)
        except Undecided:
            continue
        if point is not None:
            point = dict.fromkeys(game.parameters, Formula(1)) | point
            first, second = (_reply(low, high, point) for low, high in gains)
            example = tuple(point[parameter] for parameter in game.parameters)
            yield ReplyCase(simplify(region, game.domain), example, (first, second))


def _reply(low: Formula, high: Formula, point: Point) -> Reply:
    signs = sign_at(low, point), sign_at(high, point)
    switch = low / (low - high) if signs[0] * signs[1] < 0 else ZERO
    at = approximate(switch.substitute(point))
    return Reply((low, high), signs, at if switch.is_constant else min(max(at, LEAST_SWITCH), 1 - LEAST_SWITCH))
