"""What each form of game hands to a web page: its equilibria, their play in words, and the map of regimes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from symgame.algebra import Region
from symgame.model.family import Family
from symgame.render.document import Figure, Inline

NamedLines: TypeAlias = list[tuple[Inline, Inline]]


@dataclass(frozen=True)
class Listing:
    heading: Inline
    families: Sequence[Family[Any]]
    play: Callable[[Family[Any], Region], NamedLines]  # of a family, written for values in the region
    regime_map: Callable[[], list[Figure]] = list  # may raise Undecided
