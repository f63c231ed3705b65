"""The routes that record the working behind an answer, one method to a file."""

from symgame.working.finite.equilibria import explain_equilibria
from symgame.working.finite.profiles import explain_check
from symgame.working.finite.tabulation import explain_table

__all__ = ["explain_check", "explain_equilibria", "explain_table"]
