"""The way from an equation of higher degree to its roots: by its factors, or by completing a square or a power."""

from typing import NamedTuple

from symgame.algebra import ONE, Formula, Kind, Region, Signs, Variable, reduced, signs_on, where
from symgame.algebra.radicals import take_out_powers


class CompletedPower(NamedTuple):
    """The equation base^degree = value, where the base is the letter's distance from the centre."""

    letter: Variable
    centre: Formula
    degree: int
    value: Formula
    side: int  # 1 or −1 if every root in range lies above or below the centre, and else 0
    outside: Formula  # a positive factor whose power can be taken out of the value

    @property
    def base(self) -> Formula:
        return (Formula(self.letter) - self.centre) * (self.side or 1)


def lone_letter(polynomial: Formula) -> Variable | None:
    """The only probability in it; or, if it has none, its only parameter."""
    letters = [letter for letter in polynomial.letters if letter.kind is Kind.FREE] or polynomial.letters
    return letters[0] if len(letters) == 1 else None


def completed_power(polynomial: Formula, given: Region) -> CompletedPower | None:
    """Every quadratic has this form, and so has 1 − (1 − x)³, the chance that one of three acts."""
    if (letter := lone_letter(polynomial)) is None or (degree := polynomial.degree(letter)) < 2:
        return None
    *_, second, lead = polynomial.coefficients(letter)
    if signs_on(lead, given).allows(0):
        return None
    centre = reduced(-second / (degree * lead))
    shifted = Formula(letter) - centre
    value = reduced(shifted**degree - polynomial / lead)
    if letter in value.variables:
        return None
    signs = signs_on(shifted, given & where(polynomial, Signs.EQ))
    side = signs.allows(1) - signs.allows(-1)
    value *= (side or 1) ** degree
    outside = take_out_powers(value, degree)[0] if value else ONE
    sign = {Signs.GT: outside, Signs.LT: -outside}
    return CompletedPower(letter, centre, degree, value, side, sign.get(signs_on(outside, given), ONE))
