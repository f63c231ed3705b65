"""A family of equilibria: play as formulas, and the region in which it is an equilibrium."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from symgame.algebra import Formula, Region, Variable, reduced
from symgame.algebra.radicals import Radical
from symgame.calculus.functions import root
from symgame.model.game import InformationSet

# What play is keyed by. The keys must sort, so that all families of a game list their formulas alike.
if TYPE_CHECKING:
    import typing_extensions

    At = typing_extensions.TypeVar("At", bound=Any, default=InformationSet)
else:
    At = TypeVar("At")


@dataclass(frozen=True)
class Family(Generic[At]):
    """Each point of `when`, over the parameters and the free variables, is one equilibrium.

    Each free variable is one whole formula of the play or the beliefs, and `when` gives all its bounds.
    In a finished answer `when` is read inside the domain, and no denominator is zero on it.
    """

    when: Region
    free: tuple[Variable, ...]
    play: Mapping[At, tuple[Formula, ...]]  # in a finite game, the probability of each action at each set
    payoffs: tuple[Formula, ...]
    beliefs: Mapping[At, tuple[Formula, ...]] = field(default_factory=dict)  # for each node of a set, depth first
    # For an extreme equilibrium, each player's reduced strategies by name, with their probabilities.
    mixes: tuple[tuple[tuple[str, Formula], ...], ...] = ()
    # Variables in the formulas, but never in `when`, that stand for a root of a formula in the others.
    radicals: Mapping[Variable, Radical] = field(default_factory=dict)
    reports: tuple[Formula, ...] = ()  # their expected values, in a finished answer

    def formulas(self) -> Iterator[Formula]:
        """Every formula of the play and then of the beliefs, in the order of their keys."""
        for part in (self.play, self.beliefs):
            for at in sorted(part):
                yield from part[at]

    def with_roots_as_functions(self) -> "Family[At]":
        """The same family, in letters that `calculus` can differentiate and sign."""
        roots = {letter: root(radicand, degree) for letter, (radicand, degree) in self.radicals.items()}
        return replace(self.substitute(roots), radicals={}) if roots else self

    def substitute(self, values: Mapping[Variable, Formula]) -> "Family[At]":
        """Puts the values into every formula, but not into `when`. A free variable that gets one is free no more."""

        def put(formulas: tuple[Formula, ...]) -> tuple[Formula, ...]:
            return tuple(reduced(f.substitute(values)) if f.variables else f for f in formulas)

        return replace(
            self,
            free=tuple(variable for variable in self.free if variable not in values),
            play={at: put(formulas) for at, formulas in self.play.items()},
            payoffs=put(self.payoffs),
            reports=put(self.reports),
            beliefs={at: put(formulas) for at, formulas in self.beliefs.items()},
            radicals={v: r._replace(radicand=r.radicand.substitute(values)) for v, r in self.radicals.items()},
            mixes=tuple(tuple((name, put((weight,))[0]) for name, weight in mix) for mix in self.mixes),
        )
