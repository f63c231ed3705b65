"""The working for finite games. Imports run one way: records, search, table_methods, routes, then the files here."""

from symgame.working.finite.deviations import explain_check
from symgame.working.finite.equilibria import explain_equilibria
from symgame.working.finite.tabulation import explain_table

__all__ = ["explain_check", "explain_equilibria", "explain_table"]
