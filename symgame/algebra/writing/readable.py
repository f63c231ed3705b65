"""Writes a region as a person would: p ≥ 1/4, V < C, 1/2 ≤ p ≤ 4/5.

A condition is solved for a lone variable only where the divisor's sign is proved on the whole
domain, so the result can be evaluated at every point of it, in any order.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from symgame.algebra.decide import signs_on
from symgame.algebra.formula import Formula, total
from symgame.algebra.meter import remembered
from symgame.algebra.region import Condition, Region, Signs
from symgame.algebra.roots import reduced
from symgame.algebra.variables import Kind, Variable
from symgame.algebra.writing.notation import Chain, Expression, Letter, Statement, all_of, any_of, relation
from symgame.algebra.writing.subject import current_subjects, solved_for
from symgame.algebra.writing.tidy import expanded, length, tidy

SIGNS = {Signs.LT: "<", Signs.LE: "≤", Signs.EQ: "=", Signs.NE: "≠", Signs.GE: "≥", Signs.GT: ">"}
LONGEST_SOLVED = 8  # terms; past that a polynomial is compared with zero


class Comparison(NamedTuple):
    left: Expression
    signs: Signs
    right: Expression
    subject: Variable | None = None  # the variable that stands alone on the left, if one does

    @property
    def chain(self) -> Chain:
        return relation(self.left, SIGNS[self.signs], self.right)


def readable(region: Region, domain: Region = Region.EVERYWHERE) -> Statement:
    """The region's own conditions, reworded one by one. `simplify` first, to drop what the domain says."""
    return any_of([chained(comparison(c, domain) for c in in_reading_order(cell)) for cell in region.cells])


def in_reading_order(conditions: Iterable[Condition]) -> list[Condition]:
    """Conditions on parameters come first, and short ones before long ones."""
    return sorted(conditions, key=_rank)


def chained(comparisons: Iterable[Comparison]) -> Statement:
    """All of the comparisons, with the bounds on a letter joined: 1/2 ≤ p ≤ 4/5."""
    chains: list[Chain] = []
    for compared in comparisons:
        new, place = compared.chain, len(chains)
        for i in reversed(range(len(chains))):
            if longer := _joined(chains[i], new):
                new, place = longer, i
                del chains[i]
        chains.insert(place, new)
    return all_of(list(chains))


def _rank(condition: Condition) -> tuple[object, ...]:
    polynomial = condition.polynomial
    free = [variable for variable in polynomial.letters if variable.kind is Kind.FREE]
    return free[::-1], polynomial.degree() > 1, len(polynomial.letters), polynomial.letters, polynomial.size


def _joined(old: Chain, new: Chain) -> Chain | None:
    """One chain of two, if one ends in the letter with which the other starts."""
    if {*old.signs, *new.signs} & {"=", "≠"}:
        return None
    for low, high in ((_rising(old), _rising(new)), (_rising(new), _rising(old))):
        if low.operands[-1] == high.operands[0] and isinstance(high.operands[0], Letter):
            chain = Chain(low.operands + high.operands[1:], low.signs + high.signs)
            falls = all(isinstance(operand, Letter) for operand in chain.operands[1:]) and old.signs[0] in ">≥"
            return _reversed(chain) if falls and high.operands[0].name not in current_subjects() else chain
    return None


def _rising(chain: Chain) -> Chain:
    return chain if chain.signs[0] in "<≤" else _reversed(chain)


def _reversed(chain: Chain) -> Chain:
    mirror = {"<": ">", "≤": "≥", ">": "<", "≥": "≤"}
    return Chain(chain.operands[::-1], tuple(mirror[sign] for sign in chain.signs[::-1]))


def comparison(condition: Condition, domain: Region) -> Comparison:
    """The best wording of one condition."""
    return about_subject(condition, domain) or _shortest(condition, domain)


def about_subject(condition: Condition, domain: Region) -> Comparison | None:
    """The condition as a statement about the first of the chosen subjects in which it is at most quadratic."""
    for letter in (v for name in current_subjects() for v in condition.polynomial.letters if v.name == name):
        if condition.polynomial.degree(letter) <= 2:
            left, signs, right = solved_for(condition, letter, domain)
            return Comparison(left, signs, right, letter if left == Letter(letter.name) else None)
    return None


@remembered(1 << 14)
def _shortest(condition: Condition, domain: Region) -> Comparison:
    polynomial, signs = condition
    balanced = _balanced(polynomial, signs, domain)
    if polynomial.size > LONGEST_SOLVED and not _is_free(polynomial):
        return balanced
    best = min(_solved(polynomial, signs, domain), key=lambda c: length(c.right), default=None)
    if best is None:
        return balanced
    if _is_free(polynomial) or len(polynomial.letters) == 1:
        return best
    return (
        best
        if 1 + length(best.right) <= length(balanced.left) + length(balanced.right) + _slack(polynomial)
        else balanced
    )


def _slack(polynomial: Formula) -> int:
    """How much longer than the balanced form a solved one may be. Counts compare better without fractions."""
    if all(variable.kind is Kind.WHOLE for variable in polynomial.letters):
        return 0
    return 2 if polynomial.degree() == 1 else 4


def _is_free(polynomial: Formula) -> bool:
    return polynomial.variables[-1].kind is Kind.FREE


def _solved(polynomial: Formula, signs: Signs, domain: Region) -> Iterator[Comparison]:
    letters = polynomial.letters
    subjects = [v for v in reversed(letters) if v.kind is Kind.FREE] or letters
    for variable in subjects:
        if polynomial.degree(variable) != 1:
            continue
        rest, slope = polynomial.coefficients(variable)
        if (direction := signs_on(slope, domain)) in (Signs.GT, Signs.LT):
            bound = tidy(reduced(-rest / slope), domain)
            yield Comparison(tidy(Formula(variable)), signs.times(direction), bound, variable)
            if variable.kind is Kind.FREE:
                return


def _balanced(polynomial: Formula, signs: Signs, domain: Region) -> Comparison:
    """Positive terms on the left and negative ones on the right, or a product compared with zero."""
    factors = polynomial.factored()[1]
    if len(factors) > 1 or factors[0][1] > 1 or polynomial.size > LONGEST_SOLVED:
        return Comparison(tidy(polynomial), signs, tidy(Formula(0)))
    positive = total(Formula.from_terms(polynomial.variables, [term]) for term in polynomial.terms() if term[1] > 0)
    left, right = (min(expanded(side), tidy(side, domain), key=length) for side in (positive, positive - polynomial))
    return Comparison(left, signs, right)
