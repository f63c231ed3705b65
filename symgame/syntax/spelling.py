"""Formulas, conditions and labels as .game text that reads back as the same thing."""

import re

from symgame.algebra import Condition, Formula, Kind, Region, Signs, Variable
from symgame.diagnostics import mistake
from symgame.syntax.parser import reads_as

RESERVED_NAMES = ("repeat", "gain", "strategy", "uniform", "inf")


def quote(text: str) -> str:
    return '"' + re.sub('["“”„]', '""', text) + '"'


def spell_label(label: str) -> str:
    return label if reads_as("LABEL", label) and any(map(str.isalnum, label)) else quote(label)


def spell_word(word: str) -> str:
    """A player, or the name of an information set."""
    plain = word.isidentifier() and reads_as("NAME", word) and word not in (*RESERVED_NAMES, "nature", "Nature")
    return word if plain else quote(word)


def _spell_variable(variable: Variable) -> str:
    if variable.kind is not Kind.ROOT:
        return variable.name
    if len(variable.polynomial) == 3 and variable.polynomial[1:] == (0, 1) and variable.position == 1:
        return f"sqrt({-variable.polynomial[0]})"
    raise mistake(f"the number {variable} cannot be written in a game", hint="use fractions and their square roots")


def _terms(polynomial: Formula) -> list[tuple[bool, str]]:
    """Whether each term of the numerator is positive, and its text without the sign."""
    names = [_spell_variable(variable) for variable in polynomial.variables]
    terms = []
    for powers, coefficient in polynomial.terms():
        factors = [name if power == 1 else f"{name}^{power}" for name, power in zip(names, powers) if power]
        number = [str(abs(coefficient))] * (abs(coefficient) != 1 or not factors)
        terms.append((coefficient > 0, "*".join(number + factors)))
    return terms


def _spell_sum(polynomial: Formula) -> str:
    terms = sorted(_terms(polynomial), key=lambda term: not term[0])
    text = " ".join(f"{'+' if positive else '-'} {term}" for positive, term in terms)
    return text[2:] if terms[0][0] else "-" + text[2:]


def spell_formula(formula: Formula) -> str:
    if formula.number is not None:
        return str(formula.number)
    top, bottom = _spell_sum(formula.numerator), _spell_sum(formula.denominator)
    if bottom == "1":
        return top
    return f"{f'({top})' if ' ' in top else top}/{f'({bottom})' if re.search('[ *]', bottom) else bottom}"


def spell_condition(condition: Condition) -> str:
    polynomial, signs = condition
    letters = [variable for variable in polynomial.variables if variable.kind is not Kind.ROOT]
    if len(letters) == len(polynomial.variables) == 1 and polynomial.degree() == 1:
        constant, slope = polynomial.coefficients(letters[0])
        return f"{letters[0]} {signs.symbol} {spell_formula(-constant / slope)}"
    left, right = (" + ".join(text for plus, text in _terms(polynomial) if plus == side) for side in (True, False))
    return f"{left or 0} {signs.symbol} {right or 0}"


def spell_region(region: Region) -> str:
    """What follows `assume`."""
    if len(region.cells) != 1:
        return " or ".join(" and ".join(map(spell_condition, cell)) for cell in region.cells) or "0 == 1"
    return ", ".join(text for condition in region.cells[0] for text in _spell_bounds(condition)) or "0 == 0"


def _spell_bounds(condition: Condition) -> list[str]:
    """Like `spell_condition`, but a polynomial such as p(p - 1) <= 0 becomes `0 <= p <= 1`."""
    polynomial, signs = condition
    if len(polynomial.variables) == 1 and polynomial.degree() == 2 and signs in (Signs.LT, Signs.LE):
        (variable,), factors = polynomial.variables, [factor for factor, _ in polynomial.factored()[1]]
        if len(factors) == 2:
            ends = [-constant / slope for constant, slope in (factor.coefficients(variable) for factor in factors)]
            low, high = sorted(ends, key=lambda end: end.number or 0)
            return [f"{low} {signs.symbol} {variable} {signs.symbol} {high}"]
    return [spell_condition(condition)]
