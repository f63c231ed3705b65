"""Formulas with functions to SymPy and back, and their limits. It imports SymPy, so import it only where needed."""

from collections.abc import Iterable

import sympy

from symgame.algebra import Formula, Region, Signs, Undecided, Variable, product, signs_on, total
from symgame.algebra.writing import symbolic
from symgame.calculus.functions import exp, letters_in, log, lowest, power


class Bridge:
    """Gives each letter a SymPy symbol that knows the sign which the letter has on the region."""

    def __init__(self, letters: Iterable[Variable], region: Region) -> None:
        known = {Signs.GT: {"positive": True}, Signs.GE: {"nonnegative": True}, Signs.LT: {"negative": True}}
        self.symbols = {
            v: sympy.Dummy(v.name, real=True, **known.get(signs_on(Formula(v), region), {})) for v in letters
        }

    def to_sympy(self, formula: Formula) -> sympy.Expr:
        values = [self._value(letter) for letter in formula.variables]
        top, bottom = (
            sympy.Add(*(c * sympy.Mul(*map(pow, values, powers)) for powers, c in part.terms(formula.variables)))
            for part in (formula.numerator, formula.denominator)
        )
        return top / bottom

    def _value(self, letter: Variable) -> sympy.Expr:
        if not letter.call:
            return symbolic.to_sympy(Formula(letter)) if letter.polynomial else self.symbols[letter]
        functions = {"root": sympy.root, "power": sympy.Pow, "log": sympy.log, "exp": sympy.exp}
        return functions[letter.call[0]](*map(self.to_sympy, letter.call[1:]))

    def from_sympy(self, value: sympy.Expr) -> Formula:
        """Raises Undecided for what is no such formula."""
        if letter := next((v for v, symbol in self.symbols.items() if symbol == value), None):
            return Formula(letter)
        if value.is_Rational or isinstance(value, sympy.CRootOf):
            return symbolic.from_sympy(value, ())
        if value is sympy.E:
            return exp(Formula(1))
        parts = [self.from_sympy(part) for part in value.args]
        if value.is_Add or value.is_Mul:
            return lowest((total if value.is_Add else product)(parts))
        if value.is_Pow:
            return power(*parts)
        if isinstance(value, sympy.log | sympy.exp):
            return (log if isinstance(value, sympy.log) else exp)(*parts)
        raise Undecided


def limit(formula: Formula, variable: Variable, end: Formula | None, direction: int, region: Region) -> Formula | int:
    """As the variable rises (direction 1) or falls (-1) to the end, or without end. The number 1 is ∞, and -1 is −∞.

    The region gives the signs of the other letters. Raises Undecided if the limit turns on more than those.
    """
    bridge = Bridge({variable, *letters_in([formula, *([end] if end is not None else [])])}, region)
    target = direction * sympy.oo if end is None else bridge.to_sympy(end)
    try:
        found = sympy.limit(bridge.to_sympy(formula), bridge.symbols[variable], target, "-" if direction > 0 else "+")
    except (NotImplementedError, ValueError, TypeError, RecursionError):
        raise Undecided from None
    return int(sympy.sign(found)) if found in (sympy.oo, -sympy.oo) else bridge.from_sympy(found)


def suggested_antiderivative(formula: Formula, variable: Variable, region: Region) -> Formula:
    """SymPy's, which the caller must verify. Raises Undecided if it has none among our functions."""
    bridge = Bridge({variable, *letters_in([formula])}, region)
    terms = sympy.Add.make_args(sympy.expand(bridge.to_sympy(formula), power_exp=False, log=False))
    x = bridge.symbols[variable]
    try:
        parts = [term.as_independent(x, as_Add=False) for term in terms]
        found = [
            fixed * sympy.integrate(sympy.powsimp(moving, combine="exp"), x, conds="none") for fixed, moving in parts
        ]
    except (NotImplementedError, ValueError, TypeError, RecursionError, sympy.PolynomialError):
        raise Undecided from None
    if any(term.has(sympy.Integral, sympy.Piecewise) for term in found):
        raise Undecided
    return lowest(total(map(bridge.from_sympy, found)))


def is_zero(formula: Formula, region: Region) -> bool:
    """Whether the laws of powers show it, as for exp(2x) − exp(x)²."""
    value = Bridge(letters_in([formula]), region).to_sympy(formula.numerator)
    return bool(sympy.powsimp(sympy.expand(value)) == 0)
