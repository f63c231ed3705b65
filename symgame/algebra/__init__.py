"""Exact numbers, formulas and regions. It knows no games, and it alone decides signs."""

from symgame.algebra.formula import ONE, ZERO, Formula, dot, product, total, variables_of
from symgame.algebra.region import Cell, Condition, Region, Signs, intersection, union, where
from symgame.algebra.variables import Kind, Variable, parameter, unknown
