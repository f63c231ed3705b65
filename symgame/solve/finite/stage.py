"""A stage, which is the tree and region that a method solves, and the type of such a method."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from symgame.algebra import Formula, Kind, Region, Variable, variables_of
from symgame.model.family import Family
from symgame.model.finite.sequence_form import SequenceForm, sequence_form
from symgame.model.finite.tree import Chance, Leaf, Tree
from symgame.solve.work import Work


@dataclass(frozen=True)
class Stage:
    """A tree whose Nash equilibria are wanted: a whole game, or a subgame with its own subgames cut.

    Its letters are parameters and the free probabilities of the subgames that were cut.
    """

    tree: Tree
    better: int  # 1, or -1 if the payoffs are costs
    region: Region = Region.EVERYWHERE  # one cell
    live: Region = Region.EVERYWHERE  # where nature lets play reach the root; only beliefs depend on it
    generic: bool = False  # whether a method may leave the knife edges of the region uncovered

    @cached_property
    def form(self) -> SequenceForm:
        return sequence_form(self.tree)

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        """The letters and the algebraic numbers in the tree. If there are none, all its formulas are fractions."""
        return tree_variables(self.tree)

    @property
    def letters(self) -> tuple[Variable, ...]:
        return tuple(variable for variable in self.variables if variable.kind is not Kind.ROOT)

    @cached_property
    def constant_sum(self) -> Formula | None:
        """What the payoffs of the two movers add up to, if there are two and that is always the same."""
        if len(self.tree.movers) != 2:
            return None
        first, second = self.tree.movers
        sums = (
            node.payoffs[first] + node.payoffs[second] for node in self.tree.distinct_nodes if isinstance(node, Leaf)
        )
        constant = next(sums)
        return constant if all(other == constant for other in sums) else None


def tree_variables(tree: Tree) -> tuple[Variable, ...]:
    rows = (
        node.payoffs if isinstance(node, Leaf) else node.odds if isinstance(node, Chance) else ()
        for node in tree.distinct_nodes
    )
    return variables_of(formula for row in rows for formula in row if formula.variables)


# A method covers the stage's region. Each point of a family's `when` is an equilibrium, also outside
# that region, so that a caller can take a family up to its boundary. No denominator is zero on `when`.
Method: TypeAlias = Callable[[Stage, Work], Iterable[Family]]
