"""Lines of algebra: values put into a formula, and an equation solved step by step."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from symgame.algebra import ZERO, Formula, Kind, Region, Signs, Variable, simplify
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import added, length
from symgame.calculus.functions import calls_in, depends_on, substitute
from symgame.calculus.signs import holds
from symgame.model.continuous.rules import ContinuousGame
from symgame.render import document
from symgame.render.document import Algebra, AlgebraLine, Inline, Math, joined, listed
from symgame.working.claims import Expectation, Relation
from symgame.working.continuous.claims import Substitution, always, covers
from symgame.working.continuous.records import Polynomial, Solving
from symgame.writeup.continuous.trees.as_typed import by_parts
from symgame.writeup.continuous.words.phrases import as_typed, chain, expression, shown, sum_of_terms, values
from symgame.writeup.narration.algebra_writer import ONE_LINE
from symgame.writeup.narration.voice import Told, Voice, more
from symgame.writeup.textbook.formulas import full_length, over_one_bar

MOST_IN_A_ROW = 4
LONGEST_FILLED_IN = 40
LONGEST_PUT_BACK = 32  # beyond this, a formula with values put in is a nest of brackets


def put_in(put: Substitution, voice: Voice, form: n.Expression | None = None) -> n.Expression:
    """The formula, or this form of it, with the values in the letters' places and nothing worked out."""
    found = {variable.name: expression(value, voice) for variable, value in put.values.items()}

    def bracketed(part: n.Expression, beside: tuple[n.Expression, ...]) -> n.Expression:
        new = n.rewritten(part, change)
        is_plain = not isinstance(part, n.Letter) or isinstance(new, n.Letter | n.Sum)
        is_plain = is_plain and (new == part or new not in beside)  # 2s(s), and not 2ss
        return new if is_plain else n.Sum((new,))

    def change(part: object) -> n.Expression | None:
        if isinstance(part, n.Product):
            *rest, last = (n.rewritten(factor, change) for factor in part.factors)
            if all(isinstance(each, n.Number) and each.value > 0 for each in (*rest, last)):
                return n.Product((*rest, last))
            if isinstance(last, n.Number) and last.value > 0 and all(isinstance(x, n.Letter) for x in rest):
                return n.product_of(rest if last.value == 1 else [last, *rest])  # 3p, and not p(3)
            if rest[-1:] == [last] and isinstance(last, n.Letter):
                return n.product_of([*(bracketed(factor, ()) for factor in part.factors[:-2]), n.Power(last, 2)])
            factors = [bracketed(factor, part.factors) for factor in part.factors]
            if len(rest) == 1 and isinstance(rest[0], n.Number) and rest[0].value > 0 and isinstance(last, n.Sum):
                factors[0] = rest[0]  # 8(21 − 8), and not (8)(21 − 8)
            return over_one_bar(factors)
        return found.get(part.name) if isinstance(part, n.Letter) else None

    result: n.Expression = n.rewritten(form or expression(put.formula, voice), change)
    return result


def filled_in(put: Substitution, voice: Voice) -> list[n.Expression]:
    """A payoff with the values put in, and what it comes to."""
    assert isinstance(voice.game, ContinuousGame)
    result = expression(put.result, voice)
    if not put.result or not all(put.values.values()):  # 0, and not (0)(w - r) = 0
        return [result]
    if same := {other: own for other, own in voice.game.copies.items() if other in put.values}:
        alike = {own.variables[0]: put.values[other] for other, own in same.items()}
        put = Substitution(substitute(put.formula, same), {**alike, **put.values})  # nq, and not q + (n − 1)q
    typed = as_typed(put.formula, voice)
    filled = put_in(put, voice, typed)
    if is_reordering(filled, result):
        return [typed, filled]
    by_term = by_parts(put.formula, put.values, voice.game, voice.case)
    if length(filled) > LONGEST_FILLED_IN:
        return [*([typed] if length(typed) <= ONE_LINE else []), by_term, min(by_term, result, key=length)]
    return [filled, min(result, by_term, key=length) if not is_reordering(filled, by_term) else result]


def weighted_sum(expectation: Expectation, voice: Voice, is_in_full: bool) -> n.Expression:
    """In full, each probability stands before its payoff, and payoffs of zero stay."""
    terms: list[n.Expression] = []
    for odds, x in expectation.terms:
        factors = [*(expression(p, voice) for p in odds), as_typed(x * voice.game.better, voice)]
        flat = [part for f in factors for part in (f.factors if isinstance(f, n.Product) else (f,))]
        if is_in_full:
            factors[-1] = _benefit_less_cost(x * voice.game.better, voice) or factors[-1]
            terms.append(n.Product(tuple(_factor(each, i == 0) for i, each in enumerate(factors))))
        elif x:
            terms.append(over_one_bar(flat) if flat[1:] else n.product_of(flat))
    return n.sum_of(terms)


def _benefit_less_cost(payoff: Formula, voice: Voice) -> n.Expression | None:
    """Such as 12x − x², for a curved polynomial in one pick."""
    picks = [v for v in payoff.letters if v.kind is Kind.FREE]
    if len(picks) != 1 or not payoff.is_polynomial or calls_in([payoff]) or payoff.degree(picks[0]) < 2:
        return None
    terms = [rate * Formula(picks[0]) ** power for power, rate in enumerate(payoff.coefficients(picks[0])) if rate]
    return sum_of_terms(terms, voice) if len(terms) == 2 else None


def _factor(value: n.Expression, is_first: bool) -> n.Expression:
    is_plain = isinstance(value, n.Sum | n.Letter) or (is_first and isinstance(value, n.Number))
    return value if is_plain else n.Sum((value,))


def is_reordering(first: n.Expression, second: n.Expression) -> bool:
    """Whether they differ only in the order of terms and factors."""

    def in_order(part: object) -> n.Expression | None:
        if not isinstance(part, n.Sum | n.Product):
            return None
        parts = [n.rewritten(each, in_order) for each in (part.terms if isinstance(part, n.Sum) else part.factors)]
        if isinstance(part, n.Product):
            parts = [x for each in parts for x in (each.factors if isinstance(each, n.Product) else (each,))]
        return type(part)(tuple(sorted(parts, key=repr))) if parts[1:] else parts[0]

    return bool(n.rewritten(first, in_order) == n.rewritten(second, in_order))


def equalities(sides: Iterable[n.Expression], reason: Inline = "") -> list[AlgebraLine]:
    """a = b = c, on one line if it fits."""
    parts: list[n.Expression] = []
    for side in sides:
        parts += [] if parts and is_reordering(parts[-1], side) else [side]
    if len(parts) == 1 or sum(map(full_length, parts)) > ONE_LINE:
        count = 2 if parts[1:] and (length(parts[0]) < 4 or sum(map(full_length, parts[:2])) <= ONE_LINE) else 1
        first = n.relation(parts[0], "=", parts[1]) if count == 2 else parts[0]
        return [AlgebraLine(Math(first), "", reason), *(AlgebraLine(Math(part), "=") for part in parts[count:])]
    return [AlgebraLine(Math(n.Chain(tuple(parts), ("=",) * (len(parts) - 1))), "", reason)]


def _worked_out(variable: Variable, put: Substitution, voice: Voice) -> list[AlgebraLine]:
    if put.formula in map(Formula, put.values):  # y = x = 2
        return equalities(expression(side, voice) for side in (Formula(variable), put.formula, put.result))
    filled = put_in(put, voice)
    middle = [filled] if length(filled) <= LONGEST_PUT_BACK else []
    return equalities([n.Letter(variable.name), *middle, expression(put.result, voice)])


def put_back(picks: Sequence[tuple[Variable, Substitution]], voice: Voice) -> Algebra:
    """Each pick from the values that it depends on. Picks that come to the same, with nothing to show, share a line."""
    lines = [_worked_out(variable, put, voice) for variable, put in picks]
    results = {variable: put.result for variable, put in picks}
    is_bare = all(length(put_in(put, voice)) > LONGEST_PUT_BACK for _, put in picks)
    if is_bare and len(set(results.values())) == 1:
        return Algebra((AlgebraLine(values(results, voice)),))
    return Algebra(tuple(itertools.chain(*lines)))


def solved(solving: Solving, voice: Voice) -> list[n.Chain]:
    """The lines before the last may gather the unknown's terms, as in (1 − b²)x = 1 + b."""
    lines = solving.equations.lines
    chains, unknown = [chain(line, voice) for line in lines], lines[-1].left
    for position, line in enumerate(lines[1:-1] if unknown else (), 1):
        lead = line.left / unknown
        if lead.size > 1 and lead.is_polynomial and not depends_on(lead, unknown.variables):
            left = n.Product((expression(lead, voice), expression(unknown, voice)))
            chains[position] = n.relation(left, "=", chains[position].operands[1])
    if not solving.polynomial:  # a line that only has its terms on one side says no more than the next
        is_moved = (
            i and not a.right and a.gap in (b.gap, -b.gap) for i, (a, b) in enumerate(itertools.pairwise(lines))
        )
        return [each for each, is_idle in zip(chains, [*is_moved, False]) if not is_idle]
    for position, line in enumerate(lines):
        if solving.polynomial and line == Relation(solving.polynomial.value, Signs.EQ, ZERO):
            is_factored = isinstance(chains[0].operands[0], n.Product) and not lines[0].right
            is_at_sight = is_factored and solving.polynomial.value.factored()[1][1:]
            forms = () if is_at_sight else _polynomial_forms(solving.polynomial, voice)
            chains[max(position, 1) : position + 1] = (n.relation(form, "=", n.Number(0)) for form in forms)
    return chains


def _polynomial_forms(polynomial: Polynomial, voice: Voice) -> Iterator[n.Expression]:
    """A quadratic in falling powers, and anything in its factors."""
    value, variable, _ = polynomial
    parts, x = value.coefficients(variable), Formula(variable)
    if len(parts) == 3 and all(parts):
        terms = (
            n.Product((expression(part, voice), expression(x**power, voice)))
            if power and part.size > 1 and part.leading_sign > 0
            else expression(part * x**power, voice)
            for power, part in enumerate(parts)
        )
        yield added(reversed(list(terms)))
    factors = [factor**power for factor, power in sorted(value.factored()[1], key=lambda pair: pair[0].size)]
    if factors[1:]:
        yield n.Product(tuple(expression(factor, voice) for factor in factors))


def equivalences(lines: Iterable[n.Chain]) -> Algebra:
    distinct = list(dict.fromkeys(lines))
    if (
        len(distinct) <= MOST_IN_A_ROW
        and sum(length(side) + 2 for line in distinct for side in line.operands) <= ONE_LINE
    ):
        return Algebra((AlgebraLine(joined(map(Math, distinct), "  ⇔  ")),))
    return document.equivalences(map(Math, distinct))


def divided_out(solving: Solving, voice: Voice) -> Told:
    polynomial = solving.polynomial
    if polynomial and not polynomial.value.factored()[1][1:] and solving.equations.lines[-1].right:
        yield more("The last step uses the quadratic formula.")
    if polynomial and polynomial.other_root is not None:
        yield more("The other root, ", shown(polynomial.other_root, voice), ", is out of range.")
    elif factors := [shown(factor, voice) for factor in solving.rootless]:
        is_sure = all(always(factor, Signs.NE, voice.game.domain & voice.case) for factor in solving.rootless)
        why = "cannot be zero" if is_sure else f"{'are' if factors[1:] else 'is'} not zero where these equations apply"
        yield more("Here we divided by ", listed(factors), f", which {why}.")
    given = voice.game.domain & voice.case
    if cancelled := [shown(factor, voice) for factor in solving.excluded if not always(factor, Signs.NE, given)]:
        yield more("We divided by ", listed(cancelled), ", which no feasible solution of the system makes zero.")


def supposing(solving: Solving, voice: Voice) -> Inline:
    """Such as ", for x ≠ 0"."""
    given = voice.game.domain & voice.case
    regions = (holds(factor, Signs.NE) for factor in solving.nonzero if factor not in solving.excluded)
    parts: list[Inline] = [shown(simplify(x, given), voice) for x in regions if not covers(x, given)]
    if solving.provided != Region.EVERYWHERE:
        parts.append(shown(solving.provided, voice))
    return (", for ", listed(parts)) if parts else ""
