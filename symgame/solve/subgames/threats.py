"""The worst that a subgame can hold for one player: all that matters of it when that player deviates into it.

The payoffs of a subgame's equilibria form a closed set, so the worst is attained, at an end of some family's range.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from symgame.algebra import Formula, Region, Signs, Variable, pruned, simplify, union, where, without
from symgame.model.family import Family
from symgame.solve.subgames.course import free_in, letters_for, projected

(PAYOFF,) = letters_for(-2, 1)


class Threat(NamedTuple):
    """Where `when` holds, the player can be held to this payoff."""

    when: Region
    payoff: Formula
    free: tuple[Variable, ...] = ()  # empty, unless the worst member of a family has no closed form


def worst_for(player: int, families: Iterable[Family[Any]], better: int, domain: Region) -> list[Threat]:
    """Threats for all the values of the parameters at which there is a family. Those in closed form do not overlap."""
    worst: dict[Formula, Region] = {}
    loose = []
    for threat in dict.fromkeys(t for family in families for t in _extremes(family, player, domain)):
        if threat.free:
            loose.append(threat)
            continue
        no_better = union(when & where((threat.payoff - paid) * better, Signs.GE) for paid, when in worst.items())
        if (gained := without(threat.when & domain, no_better)).cells:
            worst = {paid: rest for paid, when in worst.items() if (rest := without(when, gained)).cells}
            worst[threat.payoff] = simplify(gained | worst.get(threat.payoff, Region.NOWHERE), domain) & domain
    return [Threat(simplify(when, domain), paid) for paid, when in worst.items()] + loose


def _extremes(family: Family[Any], player: int, domain: Region) -> Iterator[Threat]:
    """Payoffs that members of the family give, among them the least and the greatest."""
    payoff, when = family.payoffs[player], family.when & domain
    if not set(family.free).intersection(payoff.variables):
        shadow = projected(when, family.free)
        yield Threat(shadow, payoff, free_in(shadow))
        return
    attained = projected(when & where(payoff - Formula(PAYOFF), Signs.EQ), family.free)
    bounds = dict.fromkeys(f for cell in attained.cells for f, _ in cell if PAYOFF in f.variables)
    if free_in(attained) != (PAYOFF,) or any(bound.degree(PAYOFF) > 1 for bound in bounds):
        yield Threat(when, payoff, family.free)
        return
    for constant, slope in (bound.coefficients(PAYOFF) for bound in bounds):
        end = -constant / slope
        if (region := pruned(where(slope, Signs.NE) & attained.substitute({PAYOFF: end}))).cells:
            yield Threat(region, end)
