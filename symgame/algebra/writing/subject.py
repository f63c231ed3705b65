"""Writes a condition as a statement about a chosen letter, its subject: d ≥ (T − R)/(T − P).

The choice holds for a whole answer, so it is set once round the writing and is not handed to each printer.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias

from symgame.algebra.decide import is_empty, signs_on
from symgame.algebra.formula import Formula
from symgame.algebra.meter import remembered
from symgame.algebra.radicals import Radical, take_out_powers, value_at
from symgame.algebra.region import Condition, Region, Signs, where
from symgame.algebra.roots import reduced
from symgame.algebra.variables import Variable, parameter
from symgame.algebra.writing.notation import Expression, Letter
from symgame.algebra.writing.tidy import tidy, with_radicals

Sides: TypeAlias = tuple[Expression, Signs, Expression]
ROOT = parameter("root", 10**16)

_subjects: ContextVar[tuple[str, ...]] = ContextVar("subjects", default=())


@contextmanager
def solving_for(names: tuple[str, ...]) -> Iterator[None]:
    token = _subjects.set(names)
    try:
        yield
    finally:
        _subjects.reset(token)


def current_subjects() -> tuple[str, ...]:
    return _subjects.get()


@remembered(1 << 10)
def solved_for(condition: Condition, subject: Variable, domain: Region) -> Sides:
    """The subject stands alone if one bound says the same on the whole domain. Otherwise its terms go on the left."""
    polynomial, signs = condition
    if signs.both(signs_on(polynomial, domain)) is Signs.EQ:  # such as p ≤ 0, of a probability
        signs = Signs.EQ
    rest, *higher = polynomial.coefficients(subject)
    direction = signs_on(higher[-1], domain)
    if direction in (Signs.GT, Signs.LT):
        if len(higher) == 1:
            return tidy(Formula(subject)), signs.times(direction), tidy(reduced(-rest / higher[0]), domain)
        if len(higher) == 2 and (bound := _one_root(polynomial / higher[1], signs.times(direction), subject, domain)):
            return bound
    if (polynomial - rest).leading_sign < 0:
        return tidy(rest - polynomial, domain), signs.mirrored, tidy(rest, domain)
    return tidy(polynomial - rest, domain), signs, tidy(-rest, domain)


def _one_root(monic: Formula, signs: Signs, subject: Variable, domain: Region) -> Sides | None:
    """A quadratic's sign as a bound by one of its roots, if the domain stays clear of the other."""
    x = Formula(subject)
    middle = -monic.derivative(subject).substitute({subject: Formula(0)}) / 2
    square = reduced((x - middle) ** 2 - monic)
    if signs_on(square, domain).allows(-1):
        return None
    for side, beyond in ((1, Signs.LT), (-1, Signs.GT)):
        if is_empty(domain & where(x - middle, beyond) & where(monic, Signs.GE)):
            facing = signs if side > 0 else signs.mirrored
            if square.is_constant:
                return Letter(subject.name), facing, tidy(reduced(middle + side * value_at(Radical(square, 2), {})))
            outside, inside = take_out_powers(square * square.denominator**2, 2)
            outside /= square.denominator
            if (direction := signs_on(outside, domain)) not in (Signs.GT, Signs.LT):
                return None
            root = Formula(ROOT) * outside * (1 if direction is Signs.GT else -1)
            bound = with_radicals(tidy(middle + side * root, domain), {ROOT: Radical(inside, 2)}, domain)
            return Letter(subject.name), facing, bound
    return None
