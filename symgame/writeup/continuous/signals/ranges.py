"""A range of signals, written by its ends."""

from symgame.algebra import (
    ONE,
    Condition,
    Formula,
    Kind,
    Region,
    Signs,
    Variable,
    implies,
    reduced,
    signs_on,
    where,
)
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.algebra.writing.tidy import added
from symgame.calculus.functions import calls_in, depends_on
from symgame.render.document import Inline, Math, joined, listed
from symgame.writeup.continuous.signals.answer import net_of_signal
from symgame.writeup.textbook.formulas import math, written

LARGEST_TAKEN_OUT = 12  # of a root
Ends = list[tuple[Formula, bool]]  # each with whether it is open


def signal_range(region: Region, given: Region) -> Inline:
    """A signal that a quadratic bounds is given by its roots, even if they hold a parameter."""
    letters = [letter for letter in region.variables if letter.kind is Kind.FREE]
    if len(letters) == 1 and len(region.cells[0]) > 2 and (span := between(region, letters[0], given)):
        return span
    cells, has_roots = [], False
    for cell in region.cells:
        solved = {bound: _by_roots(bound, given & Region((cell,)), given) for bound in cell}
        rest = tuple(bound for bound, roots in solved.items() if roots is None)
        has_roots |= len(rest) < len(cell)
        chains = [roots.notation for roots in solved.values() if roots and isinstance(roots.notation, n.Chain)]
        from_zero = [chain.operands[1] for chain in chains if chain.operands[0] == n.Number(0)]
        rest = tuple(bound for bound in rest if bound.signs is not Signs.GE or written(bound[0]) not in from_zero)
        parts = [roots for roots in solved.values() if roots]
        if len(chains) == len(parts) == 2 and (both := _as_one(*sorted(chains, key=lambda chain: len(chain.operands)))):
            # A root that bounds the signal from below is positive.
            rest = tuple(x for x in rest if x.signs is not Signs.GT or written(x[0]) != both.operands[1])
            parts = [Math(both)]
        cells.append(listed([*([math(Region((rest,)), given)] if rest else []), *parts]))
    return ("either " if cells[1:] else "", joined(cells, ", or else ")) if has_roots else math(region, given)


def _as_one(lower: n.Chain, upper: n.Chain) -> n.Chain | None:
    """From x ≥ a and 0 ≤ x ≤ b."""
    if len(lower.operands) != 2 or upper.operands[:2] != (n.Number(0), lower.operands[0]):
        return None
    sign = {"≥": "≤", ">": "<"}.get(lower.signs[0])
    return n.Chain((lower.operands[1], *upper.operands[1:]), (sign, upper.signs[1])) if sign else None


def bounds_of(region: Region, letter: Variable, given: Region) -> tuple[Ends, Ends]:
    """The lower and upper bounds on the letter. There are none unless the region is one range, linear in it."""
    lows: Ends = []
    highs: Ends = []
    for f, signs in region.cells[0] if len(region.cells) == 1 else ():
        if not depends_on(f, [letter]):
            continue
        if calls_in([f]) or f.degree(letter) > 1 or signs in (Signs.EQ, Signs.NE):
            return [], []
        rest, rate = f.coefficients(letter)
        if (sign := signs_on(rate, given)) not in (Signs.GT, Signs.LT):
            return [], []
        is_low = signs.allows(1) == (sign is Signs.GT)
        (lows if is_low else highs).append((reduced(-rest / rate), not signs.allows(0)))
    return lows, highs


def between(region: Region, letter: Variable, given: Region) -> Math | None:
    """Such as max(q, 8 − q) < q′ < 10 − q, if the region is no more than that."""
    lows, highs = bounds_of(region, letter, given)
    if not lows + highs or len(lows + highs) < len(region.cells[0]):
        return None
    if any(len({is_open for _, is_open in ends}) > 1 for ends in (lows, highs)):
        return None

    def end(ends: Ends, function: str) -> n.Expression:
        each = tuple(net_of_signal(x, given) if x.size > 3 else written(x, given) for x, _ in ends)
        return n.Call(function, each) if each[1:] else each[0]

    if not highs:
        return Math(n.relation(n.Letter(letter.name), ">" if lows[0][1] else "≥", end(lows, "max")))
    operands = (*([end(lows, "max")] if lows else []), n.Letter(letter.name), end(highs, "min"))
    return Math(n.Chain(operands, tuple("<" if ends[0][1] else "≤" for ends in (lows, highs) if ends)))


def _root_of(square: Formula, given: Region) -> n.Expression:
    """With a whole square taken out, as elsewhere: 2√(6k)."""
    outside = next(k for k in range(LARGEST_TAKEN_OUT, 0, -1) if (square / k**2).denominator == square.denominator)
    root = n.SquareRoot(written(square / outside**2, given))
    return root if outside == 1 else n.Product((n.Number(outside), root))


def _by_roots(bound: Condition, inside: Region, given: Region) -> Math | None:
    polynomial, signs = bound
    signals = [letter for letter in polynomial.variables if letter.kind is Kind.FREE]
    if len(signals) != 1 or not polynomial.variables[1:] or calls_in([polynomial]):
        return None
    if polynomial.degree(signals[0]) != 2:
        return None
    rest, rate, lead = polynomial.coefficients(signals[0])
    sign, middle, letter = signs_on(lead, given), reduced(-rate / (2 * lead)), n.Letter(signals[0].name)
    square, signs = reduced(middle * middle - rest / lead), signs if sign is Signs.GT else signs.mirrored
    if sign not in (Signs.GT, Signs.LT) or not signs_on(square, given).within(Signs.GE):
        return None
    below = middle.denominator if signs_on(middle.denominator, given) is Signs.GT else ONE
    root = _root_of(reduced(square * below**2), given)
    start = [written(reduced(middle * below), given)] if middle else []
    low, high = (added([*start, side]) for side in (n.Negative(root), root))
    low, high = (end if below == 1 else n.Quotient(end, written(below, given)) for end in (low, high))
    is_one_sided = signs_on(reduced(rest / lead), given) is Signs.LT and implies(
        inside, where(Formula(signals[0]), Signs.GE)
    )
    if signs in (Signs.LE, Signs.LT):
        return Math(
            n.Chain(
                (n.Number(0) if is_one_sided else low, letter, high),
                ("≤" if is_one_sided else SIGNS[signs], SIGNS[signs]),
            )
        )
    return Math(n.relation(letter, SIGNS[signs], high)) if is_one_sided and signs is not Signs.NE else None
