"""Writes the formulas of a working: comparisons, expected payoffs term by term, and chains of equivalent lines."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from math import prod

from symgame.algebra import ONE, Formula, Kind, Region, Signs, Variable, factors_of, unknown
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.algebra.writing.tidy import length
from symgame.model.game import Game
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Inline,
    Math,
    equivalences,
    joined,
    listed,
)
from symgame.working.claims import Expectation, Fact, Rearrangement, Relation, Term
from symgame.working.rearrange import slope
from symgame.writeup.narration.root_lines import Line, root_lines
from symgame.writeup.shorthand import Shorthand

ONE_LINE = 72  # the ink that fits on a displayed line
LONGEST_EXPANSION = 60
MOST_TERMS = 6


@dataclass(frozen=True)
class AlgebraWriter:
    """It remembers what it has written, so that nothing is worked out twice."""

    game: Game
    short: Shorthand
    _: KW_ONLY
    forms: dict[Formula, n.Expression] = field(default_factory=dict)  # how some formulas were first written
    said: set[object] = field(default_factory=set)  # what need not be spelled out again

    def is_new(self, what: object) -> bool:
        """True the first time that it is asked."""
        new = what not in self.said
        self.said.add(what)
        return new

    def formula(self, formula: Formula) -> Math:
        return Math(self.expression(formula))

    def expression(self, formula: Formula) -> n.Expression:
        """A formula that is linear in one probability may have letters for its two parts."""
        if formula in self.forms:
            return self.forms[formula]
        whole = self.short.formula(formula)
        match whole:
            case n.Sum((n.Negative() as first, second)) if not isinstance(second, n.Negative):
                whole = n.Sum((second, first))
        letters = [variable for variable in formula.variables if variable.kind is Kind.FREE]
        if not self.short.polynomials or len(letters) != 1 or (rate := slope(formula, letters[0])) is None:
            return whole
        moving = rate * Formula(letters[0])
        parts = [self.short.formula(part) for part in (formula - moving, moving) if part]
        apart = n.sum_of([term for part in parts for term in (part.terms if isinstance(part, n.Sum) else (part,))])
        return min(whole, apart, key=length)

    def ink(self, formulas: Iterable[Formula]) -> int:
        return sum(length(self.expression(formula)) + 2 for formula in formulas)

    def region(self, region: Region, given: Region | None = None) -> Math:
        return Math(self.short.region(region, given))

    def condition(self, before: str, region: Region, given: Region | None = None) -> Inline:
        """Such as " for p > 1/2"; nothing if the region is everywhere."""
        return "" if region == Region.EVERYWHERE else (before, self.region(region, given))

    def relation(self, relation: Relation) -> Math:
        left, signs, right = relation
        if signs not in SIGNS:
            raise ValueError("two formulas that compare in every way have no relation to write")
        return Math(n.relation(self.expression(left), SIGNS[signs], self.expression(right)))

    def facts(self, facts: Sequence[Fact]) -> Inline:
        """The comparisons; or, where they are long, their differences, or just how many there are."""
        relations = list(dict.fromkeys(fact.relation for fact in facts))
        if len(relations) == 1 and self.are_short(facts) and _hides_its_sign(only := relations[0]):
            larger = only if only.signs.within(Signs.GE) else only.mirrored
            return (self.relation(only), ", as the difference is ", self.formula(larger.gap))
        if (
            len(relations) <= MOST_TERMS
            and self.ink(side for r in relations for side in (r.left, r.right)) <= 2 * ONE_LINE
        ):
            return listed(map(self.relation, relations))
        gaps = list(dict.fromkeys(Relation(r.gap, r.signs, Formula(0)) for r in relations))
        if len(gaps) <= MOST_TERMS and self.ink(gap.left for gap in gaps) <= 2 * ONE_LINE:
            return (f"the difference{'s are' if len(gaps) > 1 else ' is'} ", listed(map(self.relation, gaps)))
        return f"{len(relations)} comparisons, not printed" if len(relations) > 1 else "one comparison, not printed"

    def are_short(self, facts: Sequence[Fact]) -> bool:
        return all(self.ink((fact.relation.left, fact.relation.right)) <= ONE_LINE for fact in facts)

    def expansion(self, expectation: Expectation) -> Math:
        """Such as 2x + 3(1 − x) = 3 − x; just the value if writing it out would add nothing, or be too long."""
        value, written = self.expression(expectation.value), self.written_out(expectation)
        is_product = expectation.value.is_constant and any(
            t.payoff and set(t.chances) - {ONE} for t in expectation.terms
        )
        if written == value or (len(expectation.terms) < 2 and not is_product) or length(written) > LONGEST_EXPANSION:
            return Math(value)
        return Math(n.relation(written, "=", value))

    def written_out(self, expectation: Expectation) -> n.Expression:
        if len(expectation.terms) > MOST_TERMS:
            return self.short.formula(expectation.value)
        one = n.Number(1) if any(term.is_compound for term in expectation.terms) else None  # a plain row shows its ones
        return n.sum_of([self._term(term, one) for term in expectation.terms])

    def as_a_sum(self, expectation: Expectation) -> n.Expression:
        """Written out, but with no factor of 1."""
        return n.sum_of([self._term(term, n.Number(1)) for term in expectation.terms])

    def _term(self, term: Term, unwritten: n.Expression | None) -> n.Expression:
        term = term._replace(chances=tuple(sorted(term.chances, key=lambda chance: not chance.is_constant)))
        payoff, chances = self.short.formula(term.payoff), [self.short.formula(chance) for chance in term.chances]
        if len(chances) > 1 == len(set(term.chances)) and unknowns(term.chances[0]):
            chances = [n.Power(chances[0], len(chances))]
        if not chances:
            return payoff
        if isinstance(payoff, n.Sum) and all(isinstance(part, n.Negative) for part in payoff.terms):
            payoff = n.Negative(self.short.formula(-term.payoff))
        size = payoff.operand if isinstance(payoff, n.Negative) else payoff
        # A payoff goes before an unknown, as in 3(1 − x), and a number before any letter.
        has_unknown = any(letter.kind is Kind.FREE for letter in term.chances[0].variables)
        leads = not term.chances[0].is_constant if term.payoff.is_constant else has_unknown
        factors: list[n.Expression] = [size, *chances] if leads else [*chances, size]
        factors = chances if size == unwritten else factors
        whole = n.product_of([part for f in factors for part in (f.factors if isinstance(f, n.Product) else (f,))])
        return n.Negative(whole) if isinstance(payoff, n.Negative) else whole

    def chain(self, chain: Rearrangement) -> Algebra:
        """On one line if it fits. It ends in the shortest form of the condition, if that is not there yet."""
        first, *rest = relations = [solved] if (solved := solved_at_once(chain)) else list(chain.lines)
        if self.ink((first.left, first.right)) > LONGEST_EXPANSION:  # the difference says the same, and is shorter
            relations = [Relation(first.gap, first.signs, Formula(0)), *rest]
        if first.signs is Signs.EQ and (steps := self._to_the_roots(chain)):
            return steps
        lines = [self.relation(line) for line in relations]
        may_hide_factors = (
            first.signs is Signs.EQ and bool(first.left or first.right.is_polynomial) and first.gap.numerator.size > 1
        )
        if may_hide_factors and rest and len(first.gap.numerator.factored()[1]) > 1:
            if self.ink([first.gap]) <= ONE_LINE:  # it shows what is divided out
                lines.insert(1, self.relation(Relation(first.gap, Signs.EQ, Formula(0))))
        elif first.signs is Signs.EQ and rest and (multiplied := self._cross_multiplied(first)):
            lines.insert(1, multiplied)
        if chain.result.cells not in ((), ((),)) and not _is_solved(relations[-1]):
            # A line that only drops positive factors says nothing more than the result does.
            bounded = [condition.polynomial for cell in chain.result.cells for condition in cell]
            is_plain = len(lines) > 1 and len(bounded) == 1 and bounded == factors_of(relations[-1].gap)
            lines[len(lines) - is_plain :] = [self.region(chain.result, chain.given)]
        elif is_pinned(chain):
            lines[max(1, len(lines) - 1) :] = [self.region(chain.result, chain.given)]
        lines = list(dict.fromkeys(lines))
        if self.ink(side for line in relations for side in (line.left, line.right)) <= ONE_LINE:
            return Algebra((AlgebraLine(joined(lines, "  ⇔  ")),))
        return equivalences(lines)

    def conclusion(self, chain: Rearrangement) -> Math:
        last = solved_at_once(chain) or chain.lines[-1]
        is_plain = (_is_solved(last) and not is_pinned(chain)) or chain.result.cells in ((), ((),))
        return self.relation(last) if is_plain else self.region(chain.result, chain.given)

    def _cross_multiplied(self, equation: Relation) -> Math | None:
        """For an equation between two quotients, with an unknown below the line."""
        left, right = self.expression(equation.left), self.expression(equation.right)
        has_unknown = any(letter.kind is Kind.FREE for letter in equation.gap.denominator.variables)
        if not has_unknown or not isinstance(left, n.Quotient) or not isinstance(right, n.Quotient):
            return None
        if left.bottom == right.bottom:
            return Math(n.relation(left.top, "=", right.top))
        sides = []
        for pair in ((left.top, right.bottom), (right.top, left.bottom)):
            factors = [f for part in pair for f in (part.factors if isinstance(part, n.Product) else (part,))]
            number = prod(factor.value for factor in factors if isinstance(factor, n.Number))
            rest = sorted((factor for factor in factors if not isinstance(factor, n.Number)), key=length)
            leading: list[n.Expression] = [] if rest and number == 1 else [n.Number(number)]
            sides.append(n.product_of([*leading, *rest]))
        return Math(n.relation(sides[0], "=", sides[1]))

    def _to_the_roots(self, chain: Rearrangement) -> Algebra | None:
        """For an equation of higher degree. The last line keeps the roots that are in range, if that drops any."""
        first = chain.lines[0]
        if self.ink([first.gap]) > ONE_LINE or not (steps := root_lines(first.gap, chain.given, self.expression)):
            return None
        reasons: dict[Inline, Inline] = {self.relation(first): ""}
        is_reordered = not first.right and any(
            _has_the_terms(steps[0][0], self.expression(first.left * side)) for side in (1, -1)
        )
        is_detour = any(_is_a_power(a) and not unknowns(b) for a, b in itertools.permutations(first[::2]))
        skipped = 1 if is_reordered or (is_detour and _is_multiplied_out(steps[0][0])) else 0
        if not (first.left and first.right):
            skipped = _lines_back_to(self.expression(first.left or first.right), first.gap, steps) or skipped
        for statement, fact in steps[skipped:]:
            reasons.setdefault(Math(statement), fact if isinstance(fact, str) else ("as ", Math(fact)))
        last, result = steps[-1][0], self.short.region(chain.result, chain.given)
        is_settled = isinstance(last, n.Chain) and isinstance(last.operands[0], n.Letter)
        is_same = isinstance(result, n.AnyOf) and isinstance(last, n.AnyOf) and set(result.parts) == set(last.parts)
        if chain.result.cells and not is_settled and not is_same and _names_values(result):
            reasons.setdefault(Math(result), "no other root is in range")
        return equivalences(reasons, reasons)

    def has_solved(self, chain: Rearrangement) -> bool:
        """Whether its two sides were compared before, line by line, in any unknowns. From now on they have been."""
        return not self.is_new(frozenset(anonymous((chain.lines[0].left, chain.lines[0].right))))


def anonymous(formulas: Sequence[Formula]) -> tuple[Formula, ...]:
    """With the unknowns renamed in their order, so that formulas which differ only in those are equal."""
    letters = sorted({letter for formula in formulas for letter in formula.variables if letter.kind is Kind.FREE})
    names = {letter: Formula(unknown(f"#{position}", position)) for position, letter in enumerate(letters)}
    return tuple(formula.substitute(names) for formula in formulas)


def _hides_its_sign(relation: Relation) -> bool:
    """Whether an inequality between two formulas is only plain from the factors of their difference."""
    left, signs, right = relation
    is_between_formulas = bool(left.variables and right.variables) and signs is not Signs.EQ
    return is_between_formulas and len(factors_of(relation.gap)) > 1 and max(left.size, right.size) > 2


def unknowns(formula: Formula) -> list[Variable]:
    return [letter for letter in formula.variables if letter.kind is Kind.FREE]


def _is_a_power(formula: Formula) -> bool:
    """Such as v(1 − x)³, which is not to be multiplied out."""
    powers = [power for factor, power in formula.factored()[1] if unknowns(factor)] if formula else []
    return len(powers) == 1 and powers[0] > 1


def _is_multiplied_out(equation: n.Statement) -> bool:
    return isinstance(equation, n.Chain) and isinstance(equation.operands[0], n.Sum)


def _lines_back_to(side: n.Expression, gap: Formula, steps: Sequence[Line]) -> int:
    """For side = 0, how many of the steps only multiply a product out and factor it again."""
    factored = steps[1][0] if steps[1:] else None
    if not isinstance(factored, n.Chain) or factored.operands[1] != n.Number(0):
        return 0
    written = sum(
        power
        for factor, power in n.powers_in(side).items()
        if power > 0 and not isinstance(factor, n.Number | n.Negative)
    )
    return 0 if written < 2 else 2 if written == sum(max(power, 0) for _, power in gap.factored()[1]) else 1


def _has_the_terms(equation: n.Statement, side: n.Expression) -> bool:
    """Whether the equation's left side is this sum, in any order."""
    left = equation.operands[0] if isinstance(equation, n.Chain) else None
    return isinstance(left, n.Sum) and isinstance(side, n.Sum) and set(left.terms) == set(side.terms)


def _is_solved(line: Relation) -> bool:
    """Whether the line has one letter alone on its left, and so needs no restating."""
    left, _, right = line
    return len(left.variables) == 1 and left == Formula(left.variables[0]) and left.variables[0] not in right.variables


def is_pinned(chain: Rearrangement) -> bool:
    """Whether an inequality leaves a probability only one end of its range."""
    return chain.lines[-1].signs in (Signs.LE, Signs.GE) and bool(chain.result.equations)


def solved_at_once(chain: Rearrangement) -> Relation | None:
    """The first line, perhaps turned round, if it already says what the chain comes to."""
    first, letters = chain.lines[0], chain.lines[-1].left.variables
    if _is_solved(first):
        return first
    return first.mirrored if _is_solved(first.mirrored) and first.right.variables == letters else None


def _names_values(statement: n.Statement) -> bool:
    """Such as x = 1/2, or x = 1/3 or x = 2/3."""
    if isinstance(statement, n.AnyOf):
        return all(map(_names_values, statement.parts))
    return isinstance(statement, n.Chain) and statement.signs == ("=",) and isinstance(statement.operands[0], n.Letter)
