"""The minmax values of a repeated table, and the picture of its feasible and individually rational payoffs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symgame.algebra import Formula, Region, Signs, approximate
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.spelling import python
from symgame.algebra.writing.tidy import tidy
from symgame.calculus.signs import never
from symgame.model.family import Family
from symgame.model.finite.tree import FiniteGame
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Algebra, AlgebraLine, Block, Figure, Inline, Math, Paragraph, joined, listed
from symgame.render.pictures.plots.relations import Axis, Layer, Plane, Relation, RelationPlot
from symgame.solve.repeated.endless import line_of
from symgame.solve.repeated.finite.folk_theorem import Minmax, Pair, PayoffSets
from symgame.working.claims import Relation as Equation
from symgame.working.repeated.finite.minmax import HeldDown, held_down
from symgame.writeup.columns import FamilyColumn, family_grid
from symgame.writeup.json import Json, formula_json, game_json, region_json
from symgame.writeup.mathematics import math
from symgame.writeup.narration.names import action, actions
from symgame.writeup.repeated.line_words import LineWords, in_brackets, plain_words

FOLK_THEOREM = "The folk theorem"
LEFT_OUT = "The minmax values and the feasible payoffs are left out, since finding them passed a limit on the work."
MINMAX = "Minmax values"
PAYOFF_SETS = "Feasible and individually rational payoffs"
LONGEST_CORNER = 3  # terms; longer ones are left to the picture, and to JSON
MARGIN = 0.15  # of an axis, on each side
THEOREM = (
    "By the folk theorem, every feasible pair of payoffs that is better for both players than their minmax values is "
    "the average payoff of some subgame-perfect equilibrium, if the discount factor is close enough to 1."
)


def _words(family: Family, game: RepeatedGame) -> LineWords:
    return LineWords(game, replace(line_of(family, game.start, game), radicals=family.radicals))


def _mixing_is_idle(value: Minmax) -> bool:
    pure, mixed = ([(family.when, family.payoffs) for family in families] for families in value.kinds.values())
    return pure == mixed


def _meaning(game: RepeatedGame) -> str:
    worst = "highest cost" if game.costs else "lowest payoff"
    return f"A player's minmax value is the {worst} to which the other can hold them in the stage game."


def minmax_working(values: Sequence[Minmax], table: FiniteGame, game: RepeatedGame) -> Iterator[Block]:
    """Only the results, if the argument would need cases."""
    found = [step for player, value in enumerate(values) if (step := held_down(table, player, value))]
    if not found[1:]:
        yield from minmax_blocks(values, game)
        return
    yield Paragraph(_meaning(game))
    for player, (step, value) in enumerate(zip(found, values)):
        if player and step[:4] == found[0][:4] and value.mixed[0].payoffs == values[0].mixed[0].payoffs:
            amount = plain_words(game).inline(value.mixed[0].payoffs[0])
            yield Paragraph((f"In the same way, {game.players[0]} can hold {game.players[1]} to ", amount, "."))
            continue
        yield from _held_down(step, value, player, game)
    if not all(map(_mixing_is_idle, values)):
        yield Paragraph("As punishments may be mixed, the harsher values are the ones that count.")


def _held_down(step: HeldDown, value: Minmax, player: int, game: RepeatedGame) -> Iterator[Block]:
    who, other = game.players[player], game.players[1 - player]
    pure, mixed, secure = (_words(family, game) for family in (value.pure[0], value.mixed[0], step.secure))
    pay, gets, best, worst = ("cost", "pays", "least", "high") if game.costs else ("pay", "gets", "largest", "low")
    amount, punishment = mixed.inline(mixed.line.payoffs[0]), mixed.does(mixed.line.play[0])
    paid = listed(map(pure.inline, step.replies.values()))
    replies = ("Against ", actions(step.replies), f", the best replies of {who} {pay} ", paid, ". ")
    held = (
        f"So {other} holds {who} to ",
        pure.inline(pure.line.payoffs[0]),
        " by playing ",
        action(str(pure.line.play[0].mix[0][0])),
    )
    ensured = (f"if {who} ", secure.does(secure.line.play[0]), f", then {who} {gets} ")
    ensured_at = (ensured, "at most " if game.costs else "at least ", amount, f" whatever {other} does.")
    if _mixing_is_idle(value):
        yield Paragraph((replies, held, ". No mix is harsher: ", ensured_at))
        return
    is_pair, (first, second, *_) = len(step.mixed_over) == 2, step.mixed_over
    mix = (
        "plays ",
        action(first),
        " with probability ",
        pure.inline(step.chance),
        " and ",
        action(second),
        " otherwise",
    )
    lead = (f". But a mix is harsher. If {other} ", mix if is_pair else punishment, f", the actions of {who} {pay}")
    yield Paragraph((replies, held, lead))
    yield Algebra(tuple(AlgebraLine((action(label), ": ", pure.inline(x))) for label, x in step.against_mix.items()))
    result: Inline = (f"The {best} of these is ", amount)
    if is_pair:
        at = pure.relation(Equation(step.chance, Signs.EQ, mixed.line.play[0].mix[0][1]))
        result = (f"The {best} of these is as {worst} as possible at ", at, ", where it is ", amount)
    yield Paragraph((result, ". No other mix is harsher: ", ensured_at))


def minmax_blocks(values: Sequence[Minmax], game: RepeatedGame) -> Iterator[Block]:
    meaning = _meaning(game)
    if all(_mixing_is_idle(each) and len(each.pure) == 1 for each in values):
        plays = (_words(each.pure[0], game) for each in values)
        held = (
            (
                f"{game.players[1 - i]} holds {game.players[i]} to ",
                x.inline(x.line.payoffs[0]),
                " by playing ",
                x.mix(x.line.play[0]),
            )
            for i, x in enumerate(plays)
        )
        yield Paragraph((meaning, " Here ", joined(held, ", and "), "."))
        return
    yield Paragraph(f"{meaning} No equilibrium leaves them worse off on average than the mixed value.")
    entries = [
        (game.players[player], kind, _words(family, game))
        for player, each in enumerate(values)
        for kind, families in ([("pure or mixed", each.pure)] if _mixing_is_idle(each) else each.kinds.items())
        for family in families
    ]
    names, kinds, words = zip(*entries)
    columns = [
        FamilyColumn("", "player", names),
        FamilyColumn("", "punishment", kinds),
        FamilyColumn("", "the other plays", tuple(each.mix(each.line.play[0]) for each in words)),
        FamilyColumn("", "value", tuple(each.inline(each.line.payoffs[0]) for each in words)),
    ]
    yield family_grid([each.row() for each in words], columns)


def minmax_json(values: Sequence[Minmax], game: RepeatedGame) -> Json:
    def case(family: Family) -> Json:
        words, ((at, mix),) = _words(family, game), family.play.items()
        return {
            "when": region_json(family.when, game.domain),
            "value": python(words.expression(family.payoffs[0])),
            "punishment": {label: python(words.expression(odds)) for label, odds in zip(at.actions, mix) if odds},
        }

    by_player = ({kind: [*map(case, cases)] for kind, cases in each.kinds.items()} for each in values)
    return {**game_json(game), "minmax": dict(zip(game.players, by_player))}


def sets_blocks(sets: PayoffSets, game: RepeatedGame) -> Iterator[Block]:
    fixed = {v: x for v, x in sets.at.items() if never(Formula(v) - x, Signs.NE, sets.when & game.domain)}

    def corners(points: Sequence[Pair]) -> Inline:
        return listed(in_brackets(math(x.substitute(fixed), game.domain) for x in point) for point in points)

    values = listed(Math(n.relation(n.Letter(v.name), "=", tidy(x))) for v, x in sets.at.items())
    caption = (
        "Average payoffs per round",
        (", drawn for ", values) if sets.at else "",
        ". All the shaded points are feasible. The dashed lines are at the minmax values, so the individually rational "
        f"points are those {'below and to the left' if game.costs else 'above and to the right'} of them.",
    )
    case = "The" if sets.when == Region.EVERYWHERE else ("For ", math(sets.when, game.domain), ", the")
    feasible = (case, " feasible payoffs are the weighted averages of ", corners(sets.feasible), ".")
    rational = (
        "Those that are no worse than ",
        corners([sets.minmax]),
        ", the minmax values, are individually rational.",
    )
    inner: Inline = (
        " Cutting the feasible set at these values leaves the corners " if sets.rational[1:] else " That leaves only ",
        corners(sets.rational),
        ".",
    )
    if any(x.size > LONGEST_CORNER for pair in sets.rational for x in pair):
        inner = ""
    yield Paragraph((feasible, " ", rational, inner))
    yield Figure(RelationPlot((_plane(sets, game),)), caption)
    is_observed = all(each.is_observed for each in game.rounds.values())
    if is_observed and not game.always_ends and sets.rational[2:] and len(set(game.discounts)) == 1:
        yield Paragraph(THEOREM)


def _plane(sets: PayoffSets, game: RepeatedGame) -> Plane:
    def number(formula: Formula) -> float:
        return float(approximate(formula.substitute(sets.at)))

    def point(pair: Pair) -> tuple[float, float]:
        return number(pair[0]), number(pair[1])

    def axis(player: int) -> Axis:
        marks = [pair[player] for pair in (sets.minmax, *sets.feasible)]
        ticks = {number(x): math(x, game.domain) for x in reversed(marks) if x.size <= 2 and x.denominator.is_constant}
        low, high = min(map(number, marks)), max(map(number, marks))
        margin = MARGIN * (high - low) or 1
        return Axis(game.players[player], (low - margin, high + margin), sorted(ticks.items(), key=lambda t: t[0]))

    def polygon(pairs: Sequence[Pair]) -> Relation:
        points = tuple(map(point, pairs))
        outline = (*points, *points[:2]) if points[2:] else points  # where a curve's ends meet, no dot is drawn
        return Relation([outline] if points[1:] else [], [*points], [points] if points[2:] else [])

    across, up, (x, y) = axis(0), axis(1), point(sets.minmax)
    rational = polygon(sets.rational)
    rational.open_edges += [((x, up.span[0]), (x, up.span[1])), ((across.span[0], y), (across.span[1], y))]
    return Plane(across, up, (Layer(polygon(sets.feasible), 0), Layer(rational, 1)))


def sets_json(sets: PayoffSets, game: RepeatedGame) -> Json:
    def pair(point: Pair) -> list[str]:
        return [formula_json(x, game.domain) for x in point]

    return {
        **game_json(game),
        "drawn_at": {letter.name: formula_json(value) for letter, value in sets.at.items()},
        "when": region_json(sets.when, game.domain),
        "minmax": pair(sets.minmax),
        "feasible": [*map(pair, sets.feasible)],
        "individually_rational": [*map(pair, sets.rational)],
    }
