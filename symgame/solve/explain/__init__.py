"""The routes that record the working behind an answer, one method to a file."""

from symgame.solve.explain.equilibria import explain_equilibria
from symgame.solve.explain.profiles import explain_check
from symgame.solve.explain.tabulation import explain_table

__all__ = ["explain_check", "explain_equilibria", "explain_table"]
