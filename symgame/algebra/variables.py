"""The letters in formulas. Each says what it ranges over, so no table of symbols is needed."""

from enum import IntEnum
from typing import Any, NamedTuple


class Kind(IntEnum):
    """Variables sort by kind, so that what is fixed earliest comes first."""

    ROOT = 0  # one real algebraic number
    WHOLE = 1  # a whole-number parameter
    REAL = 2  # a real parameter
    FREE = 3  # a probability or a belief, or an unknown inside a solver


class Variable(NamedTuple):
    """A root is the `position`-th real root, from 0, of the irreducible `polynomial` (constant term first).

    A letter with a `call` stands for a function of formulas, such as ("log", x + 1). To `algebra` it is a letter like
    any other, except in print; `calculus` knows what it means.
    """

    kind: Kind
    position: int
    name: str
    polynomial: tuple[int, ...] = ()
    call: tuple[Any, ...] = ()

    def __str__(self) -> str:
        return self.name


def parameter(name: str, position: int, *, whole: bool = False) -> Variable:
    """A parameter; `position` is its place among the declarations, which is the order in which it prints."""
    return Variable(Kind.WHOLE if whole else Kind.REAL, position, name)


def unknown(name: str, position: int) -> Variable:
    return Variable(Kind.FREE, position, name)
