"""What each form of game hands to a web page: its equilibria in words, where each holds, and the map of regimes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from symgame.algebra import Region
from symgame.model.family import Family
from symgame.model.game import Game
from symgame.render.document import Figure, Inline
from symgame.writeup.measures import label
from symgame.writeup.textbook.formulas import math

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
        amounts = [(label(measure, game), math(measure.value, given)) for measure in Game.measures(game, family)]
        found.append(Listed(family.when, [*play(family, given), *amounts]))
    return found
