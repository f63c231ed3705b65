"""What cut-off strategies tend to, as a parameter that scales the private information goes to zero."""

from contextlib import suppress
from typing import NamedTuple

from symgame.algebra import ZERO, Formula, Kind, Signs, Undecided, Variable, where
from symgame.calculus.functions import calls_in, depends_on, lowest, substitute
from symgame.calculus.limits import approached
from symgame.calculus.signs import possible
from symgame.model.continuous.rules import Choice, End, Split, nodes_from
from symgame.model.continuous.types.game import TypesGame
from symgame.model.family import Family
from symgame.solve.continuous.types.equilibria import Strategies
from symgame.solve.continuous.types.shapes import Pattern
from symgame.working.continuous.claims import always, covers

SMALL = Formula(1, 1000)


class Frequency(NamedTuple):
    """Of the action of the types below a cut-off."""

    choice: Choice
    label: str
    chance: Formula
    limit: Formula


class Purification(NamedTuple):
    """Payoffs are continuous, so the limits are an equilibrium of the game without private information."""

    noise: Variable
    frequencies: tuple[Frequency, ...]


def purification(answer: Strategies, family: Family[Choice]) -> Purification | None:
    """None unless every player has one cut-off, and mixes in the limit."""
    game = answer.game
    for noise in (p for p in game.parameters if p.kind is Kind.REAL and len(answer.stages) == 1):
        near = game.domain & where(Formula(noise), Signs.GT) & where(SMALL - Formula(noise), Signs.GT)
        with suppress(Undecided, ZeroDivisionError):
            if _scales_the_types(noise, game) and possible(near).cells and covers(family.when, near):
                found = _frequencies(answer, family, noise)
                if found and all(always(x.limit * (1 - x.limit), Signs.GT, near) for x in found):
                    return Purification(noise, found)
    return None


def _scales_the_types(noise: Variable, game: TypesGame) -> bool:
    """Whether, at zero, each type has just one value or no effect."""
    nodes, off = list(nodes_from(game.root)), {noise: ZERO}
    amounts = [x for node in nodes if isinstance(node, End) for x in node.amounts]
    if (
        any(isinstance(node, Split) for node in nodes)
        or calls_in(amounts)
        or any(x.denominator.variables for x in amounts)
    ):
        return False
    return all(
        draw.low is not None
        and draw.high is not None
        and not (
            substitute(draw.high - draw.low, off)
            and any(depends_on(substitute(x, off), [draw.variable]) for x in amounts)
        )
        for draw in game.draws
    )


def _frequencies(answer: Strategies, family: Family[Choice], noise: Variable) -> tuple[Frequency, ...]:
    game, strategies, found = answer.game, answer.strategies(family), []
    for choice in game.choices:
        draws = [draw for draw in game.draws if choice.seen == {draw.variable} and not draw.cdf[1:]]
        if choice not in strategies or not draws or not choice.labels:
            return ()
        shape, values = strategies[choice]
        if shape.pattern is not Pattern.CUT_OFFS or len(shape.unknowns) != 1:
            return ()
        chance = lowest(substitute(draws[0].cdf[0][1], {draws[0].variable: values[shape.unknowns[0]]}))
        limit = approached(chance, noise, ZERO, -1, game.domain & family.when)
        if not isinstance(limit, Formula):
            return ()
        found.append(Frequency(choice, choice.labels[int(shape.actions[0].number or 0)], chance, limit))
    is_private = len({kind for each in found for kind in each.choice.seen}) == len(found) == len(game.players)
    return tuple(found) if is_private else ()
