"""A family of equilibria: play as formulas, and the region in which it is an equilibrium."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from symgame.algebra import Formula, Region, Variable, reduced
from symgame.algebra.radicals import Radical
from symgame.model.finite.tree import Profile


@dataclass(frozen=True)
class Family:
    """Each point of `when`, over the parameters and the free variables, is one equilibrium.

    Each free variable is the whole formula of some probability or belief, and `when` gives all its bounds.
    In a finished answer `when` is read inside the domain, and no denominator is zero on it.
    """

    when: Region
    free: tuple[Variable, ...]
    play: Profile
    payoffs: tuple[Formula, ...]
    beliefs: Profile = field(default_factory=dict)  # a probability for each node of each set, in depth-first order
    # For an extreme equilibrium, each player's reduced strategies by name, with their probabilities.
    mixes: tuple[tuple[tuple[str, Formula], ...], ...] = ()
    # Variables in the formulas, but never in `when`, that stand for a root of a formula in the others.
    radicals: Mapping[Variable, Radical] = field(default_factory=dict)

    def probabilities(self) -> Iterator[Formula]:
        """Every probability and belief, set by set in their order."""
        for part in (self.play, self.beliefs):
            for at in sorted(part):
                yield from part[at]

    @property
    def is_pure(self) -> bool:
        return all(probability in (0, 1) for mix in self.play.values() for probability in mix)

    def substitute(self, values: Mapping[Variable, Formula]) -> "Family":
        """Puts the values into every formula, but not into `when`. A free variable that gets one is free no more."""

        def put(formulas: tuple[Formula, ...]) -> tuple[Formula, ...]:
            return tuple(reduced(f.substitute(values)) if f.variables else f for f in formulas)

        return replace(
            self,
            free=tuple(variable for variable in self.free if variable not in values),
            play={at: put(mix) for at, mix in self.play.items()},
            payoffs=put(self.payoffs),
            beliefs={at: put(mix) for at, mix in self.beliefs.items()},
            radicals={v: r._replace(radicand=r.radicand.substitute(values)) for v, r in self.radicals.items()},
            mixes=tuple(tuple((name, put((weight,))[0]) for name, weight in mix) for mix in self.mixes),
        )
