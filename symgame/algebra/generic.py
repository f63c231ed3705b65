"""Knife edges: the parts of a region that need an equation among the real parameters.

Whole parameters have no generic values, so an equation among them alone is no knife edge.
"""

from symgame.algebra.decide import implies, pruned
from symgame.algebra.formula import Formula, by_monomials
from symgame.algebra.region import Cell, Region, Signs, intersection, union, where
from symgame.algebra.variables import Kind


def ties_real_parameters(equation: Formula) -> bool:
    """Whether it has a real parameter, and no probability that could make it hold."""
    return bool(equation.variables) and equation.variables[-1].kind is Kind.REAL


def identically(equation: Formula) -> list[Formula]:
    """The equations, in the whole parameters, under which this one holds for all values of the real ones."""
    return list(by_monomials(equation, (v for v in equation.variables if v.kind is Kind.REAL)).values())


def has_knife_edge(cell: Cell) -> bool:
    return any(signs is Signs.EQ and ties_real_parameters(polynomial) for polynomial, signs in cell)


def generic_part(region: Region, domain: Region) -> Region:
    """A simplified region without its knife edges. An equation that the whole domain meets is none."""

    def generically(polynomial: Formula, signs: Signs) -> Region:
        own = where(polynomial, signs)
        if signs is not Signs.EQ or not ties_real_parameters(polynomial) or implies(domain, own):
            return own
        return pruned(intersection(where(part, Signs.EQ) for part in identically(polynomial)))

    return union(intersection(generically(*condition) for condition in cell) for cell in region.cells)


def is_on_knife_edge(region: Region) -> bool:
    """Whether every part of it needs such an equation."""
    return all(map(has_knife_edge, region.cells))


def off_its_edges(region: Region) -> Region:
    """Without the points at which a bound on the real parameters is just met."""
    bounds = (polynomial for cell in region.cells for polynomial, _ in cell if ties_real_parameters(polynomial))
    return intersection([region, *(where(bound, Signs.NE) for bound in bounds)])
