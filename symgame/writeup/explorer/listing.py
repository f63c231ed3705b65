"""What each form of game hands to a web page: its equilibria in words, where each holds, and the map of regimes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from symgame.algebra import Formula, Region, Variable
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import added
from symgame.model.family import Family
from symgame.model.game import Game
from symgame.render.document import Figure, Inline, Math
from symgame.writeup.measures import label
from symgame.writeup.textbook.formulas import written

NamedLines: TypeAlias = list[tuple[Inline, Inline]]


class Listed(NamedTuple):
    when: Region  # in the parameters, and in any free letters of the lines
    lines: NamedLines


@dataclass(frozen=True)
class Listing:
    heading: Inline
    equilibria: Sequence[Listed]
    regime_map: Callable[[], list[Figure]] = list  # may raise Undecided


def listed_families(
    game: Game, families: Iterable[Family[Any]], play: Callable[[Family[Any], Region], NamedLines]
) -> list[Listed]:
    """`play` writes a family's play for values in a region. Its payoffs and reports follow that."""
    found = []
    for family in (family.with_roots_as_functions() for family in families):
        given = game.domain & family.when
        amounts = [
            (label(measure, game), Math(_collected(measure.value, family.free, given)))
            for measure in Game.measures(game, family)
        ]
        found.append(Listed(family.when, [*play(family, given), *amounts]))
    return found


def _collected(value: Formula, free: Sequence[Variable], given: Region) -> n.Expression:
    """A line in the free letters gets one term for each, so that it is in lowest terms once numbers are put in."""
    own = [letter for letter in free if letter in value.variables]
    slopes = [value.derivative(letter) for letter in own]
    if not own or any(set(slope.variables) & set(own) for slope in slopes) or not any(s.letters for s in slopes):
        return written(value, given)
    start = value.substitute(dict.fromkeys(own, Formula(0)))
    terms = (n.Product((written(slope, given), n.Letter(letter.name))) for slope, letter in zip(slopes, own))
    return added([*([written(start, given)] if start else []), *terms])
