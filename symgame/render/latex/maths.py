"""Notation as LaTeX mathematics, which pdflatex, MathJax and matplotlib all read.

The terms keep the order that the notation gives them. A fraction or a root too wide for a line is
written flat, so that TeX can break it.
"""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache

from symgame.algebra.writing import notation as n
from symgame.algebra.writing.spelling import root_polynomial, root_value, typeset
from symgame.render.latex.measure import ITALIC, NOTHING, ROMAN, WIDEST, Tex, gap, glyph, joined
from symgame.render.latex.text import GREEK, SYMBOLS, text

WIDEST_UNBROKEN = 20  # ems
WIDEST_SUM_IN_A_CELL = 28  # a wider one would leave no room for the name of its row
LONGEST_RUN = 20  # digits or letters, after which a line may break
LONG_FRACTION, LONG_NEST = 15, 7
SHORT_DIVISOR = 2  # ems; it never starts a line
NESTED = re.compile(r"\([^)]*\(")
SCRIPT = 0.8  # the width of an index, against that of full size

PLUS, MINUS = gap(" + ", 1.23), gap(" - ", 1.23)
COMMA = glyph(", ", 0.45)


class Style(Enum):
    """Which fractions are stacked."""

    LINE = auto()  # none
    TABLE = auto()  # those that would need brackets
    CELL = auto()  # none, in a table on paper, where a line must not break inside a sum
    TALL_CELL = auto()  # all, in such a table
    DISPLAY = auto()  # all


def mathematics(notation: n.Notation) -> str:
    """For a notebook, without the dollars."""
    return without_breaks(formula(notation, Style.TABLE))


def without_breaks(written: Tex) -> str:
    r"""MathJax 3 and matplotlib do not know \allowbreak."""
    return written.source.replace(r"\allowbreak", "")


@lru_cache(maxsize=1 << 14)
def formula(notation: n.Notation, style: Style) -> Tex:
    match notation:
        case n.Number():
            return _digits(typeset(notation))
        case n.Rounded(digits):
            if digits.endswith("%"):
                return _digits(digits[:-1]) + glyph(r"\%", 0.83)
            mantissa, _, exponent = digits.partition("e")
            scale = glyph(r" \times 10", 2.23) + _raised(int(exponent)) if exponent else NOTHING
            return _digits(mantissa) + scale
        case n.Letter(name):
            return _letter(name)
        case n.Negative(operand):
            return glyph("-", 0.78) + _inside(operand, style, n.Sum, n.Negative)
        case n.Sum((_, *_) as terms):
            whole = _sum(terms, style)
            is_kept_whole = style in (Style.CELL, Style.TALL_CELL) and whole.width <= WIDEST_SUM_IN_A_CELL
            return whole.between("{", "}").unbroken() if is_kept_whole else whole
        case n.Product(factors):
            return _product(factors, style)
        case n.Quotient(top, bottom):
            return _quotient(top, bottom, style)
        case n.Power(base, exponent):
            return _inside(base, style, *n.COMPOUND) + _raised(exponent)
        case n.Raised(base, exponent):
            above = formula(exponent, Style.LINE).between("^{", "}", SCRIPT).unbroken()
            return _inside(base, style, *n.COMPOUND) + above
        case n.Infinity():
            return glyph(r"\infty ", 1)
        case n.Integral(integrand, variable, low, high):
            below, above = (formula(end, Style.LINE) for end in (low, high))
            ends = (below.between("_{", "}", SCRIPT) + above.between("^{", "}", SCRIPT)).unbroken()
            inside = _inside(integrand, style, n.Sum, n.Negative)
            sign = Tex(r"\displaystyle\int", (1,), tall=True) if style is Style.DISPLAY else glyph(r"\int", 1)
            return sign + ends + inside + glyph(r"\,d", 0.7) + formula(variable, style)
        case n.Applied(applied, arguments, is_derivative):
            named = formula(applied, style) + (glyph("'", 0.3) if is_derivative else NOTHING)
            return named + _bracketed(joined((formula(argument, style) for argument in arguments), COMMA))
        case n.Label(label):
            return text(label).between(r"\text{", "}")
        case n.Piecewise((*cases, (otherwise, _))):
            given, other = gap(r"\text{ if }\allowbreak ", 1.3), gap(r"\text{, }\allowbreak ", 0.7)
            ways = (formula(value, style) + given + formula(when, style) + other for value, when in cases)
            return joined([*ways, glyph(r"\text{else }", 1.9), formula(otherwise, style)])
        case n.SquareRoot(operand):
            return _root(formula(operand, style), 2)
        case n.HigherRoot(operand, degree):
            return _root(formula(operand, style), degree)
        case n.Root():
            parts = [formula(root_polynomial(notation), style), formula(root_value(notation), style)]
            return _call("root", [parts[0], glyph(r"\text{near }", 2.3) + parts[1]])
        case n.Call("abs", (argument,)):
            return _bracketed(formula(argument, style), "|", "|")
        case n.Call(function, arguments):
            return _call(function, [formula(argument, style) for argument in arguments])
        case _:
            return _statement(notation, style)


def _sum(terms: tuple[n.Expression, ...], style: Style) -> Tex:
    """Beside a small fraction, a term that is a plain fraction is small too."""
    sizes = [term.operand if isinstance(term, n.Negative) else term for term in terms]
    written = [
        _inside(size, style, n.Sum, *(() if size is term else (n.Negative,))) for size, term in zip(sizes, terms)
    ]
    if any(r"\frac" in each.source for each in written):
        written = [_small(size, style) or each for size, each in zip(sizes, written)]
    signs = [PLUS if size is term else MINUS for size, term in zip(sizes, terms)]
    signs[0] = NOTHING if signs[0] is PLUS else glyph("-", 0.78)
    return joined(sign + each for sign, each in zip(signs, written))


def _small(factor: n.Expression, style: Style) -> Tex | None:
    """A plain fraction, to stand before a letter with no brackets round it."""
    match factor:
        case n.Quotient(n.Number(top), n.Number(bottom)) if style is Style.LINE and max(top, bottom) < 100:
            return glyph(rf"\frac{{{top}}}{{{bottom}}}", 0.24 + 0.4 * len(str(max(top, bottom))))
    return None


def _statement(notation: n.Notation, style: Style) -> Tex:
    match notation:
        case n.Chain((first, *rest), signs):
            steps = (_relation(sign) + formula(operand, style) for sign, operand in zip(signs, rest))
            return joined([formula(first, style), *steps])
        case n.Within(member, low, high, includes_low, includes_high):
            ends = formula(low, style) + COMMA + formula(high, style)
            interval = _bracketed(ends, "(["[includes_low], ")]"[includes_high])
            return formula(member, style) + _relation("∈") + interval
        case n.AllOf(()):
            return glyph(r"\text{always}", 3)
        case n.AnyOf(()):
            return glyph(r"\text{never}", 2.4)
        case n.AllOf(parts):
            link = gap(r"\text{ and }\allowbreak ", 2.3) if len(parts) == 2 else gap(r",\ \allowbreak ", 0.8)
            return joined((_inside(part, style, n.AnyOf) for part in parts), link)
        case n.AnyOf(parts):
            return joined((_inside(part, style, n.AllOf) for part in parts), gap(r"\text{ or }\allowbreak ", 1.6))
    raise ValueError(f"{notation} is not complete")


def _relation(sign: str) -> Tex:
    return gap(f" \\{SYMBOLS[sign]} " if sign in SYMBOLS else f" {sign} ", 1.34)


def _inside(notation: n.Notation, style: Style, *bracketed: type) -> Tex:
    written = formula(notation, style)
    return _bracketed(written) if isinstance(notation, bracketed) else written


def _bracketed(inside: Tex, left: str = "(", right: str = ")") -> Tex:
    if inside.tall and inside.width <= WIDEST_UNBROKEN:
        return _grown(inside, left, right)
    sign = "{-}" if left == "|" else "-"  # after a bar, TeX would space a minus as a subtraction
    source = sign + inside.source[1:] if inside.source.startswith("-") else inside.source
    return glyph(left, 0.39) + Tex(source, inside.runs, inside.tall) + glyph(right, 0.39)


def _grown(inside: Tex, left: str = "(", right: str = ")") -> Tex:
    return (glyph(rf"\left{left}", 0.85) + inside + glyph(rf"\right{right}", 0.85)).unbroken()


def _call(function: str, arguments: list[Tex]) -> Tex:
    name = glyph(rf"\operatorname{{{function}}}", sum(ROMAN.get(letter, WIDEST) for letter in function))
    return name + _bracketed(joined(arguments, COMMA))


def _root(inside: Tex, degree: int) -> Tex:
    if inside.width > WIDEST_UNBROKEN:
        return _bracketed(inside) + glyph(f"^{{1/{degree}}}", 1.7)
    sign = glyph(r"\sqrt{", 0.9) if degree == 2 else glyph(rf"\sqrt[{degree}]{{", 1.3)
    return (sign + inside + glyph("}", 0)).unbroken()


def _raised(exponent: int) -> Tex:
    return glyph(f"^{{{exponent}}}", 0.05 + SCRIPT * sum(ROMAN[c] for c in str(exponent).replace("-", "−")))


def _is_compound(top: n.Expression, bottom: n.Expression) -> bool:
    """Whether a fraction has brackets if it is written with a slash."""
    top, bottom = (part.base if isinstance(part, n.Power) else part for part in (top, bottom))
    return isinstance(top, n.Sum | n.Quotient) or isinstance(bottom, n.Sum | n.Negative | n.Product | n.Quotient)


def _compound_fractions(whole: object) -> list[n.Quotient]:
    found: list[n.Quotient] = []

    def note(part: object) -> object:
        if isinstance(part, n.Quotient) and _is_compound(part.top, part.bottom):
            found.append(part)
        return part if isinstance(part, n.SquareRoot | n.HigherRoot | n.Raised | n.Power | n.Integral) else None

    n.rewritten(whole, note)
    return found


def has_long_fraction(whole: object) -> bool:
    """Whether some fraction in it would, with a slash, be a nest of brackets or take a good part of a line."""
    flat = (formula(fraction, Style.LINE) for fraction in _compound_fractions(whole))
    return any(each.width > (LONG_NEST if NESTED.search(each.source) else LONG_FRACTION) for each in flat)


def _quotient(top: n.Expression, bottom: n.Expression, style: Style) -> Tex:
    if style in (Style.DISPLAY, Style.TALL_CELL) or (style is Style.TABLE and _is_compound(top, bottom)):
        if style is Style.DISPLAY and _compound_fractions(top) and not _compound_fractions(bottom):
            inside = formula(top, style)
            if inside.tall and inside.width <= WIDEST_SUM_IN_A_CELL:  # and not a fraction on top of a fraction
                return _quotient(n.Number(1), bottom, style) + _grown(inside)
        above, below = formula(top, Style.LINE), formula(bottom, Style.LINE)
        above = _small(top, Style.LINE) or above
        if (width := max(above.width, below.width)) <= WIDEST_UNBROKEN:
            return Tex(rf"\dfrac{{{above.source}}}{{{below.source}}}", (width + 0.24,), tall=True)
    flat = Style.CELL if style is Style.CELL else Style.LINE
    above = _inside(top, flat, n.Sum, n.Quotient)
    below = _inside(bottom, flat, n.Sum, n.Negative, n.Product, n.Quotient)
    unbroken = WIDEST_UNBROKEN / 2 if style is Style.CELL else LONG_FRACTION
    may_break = above.width + below.width > unbroken and below.width > SHORT_DIVISOR
    slash = gap(r"/\allowbreak ", 0.5) if may_break else glyph("/", 0.5)
    return above + slash + below


def _product(factors: tuple[n.Expression, ...], style: Style) -> Tex:
    """A dot goes before a number, and beside a name of several letters."""
    written, after_word = NOTHING, False
    for factor in factors:
        part = formula(factor, style)
        if small := _small(factor, style):
            part = small
        elif isinstance(factor, n.Sum | n.Negative) or (isinstance(factor, n.Quotient) and not part.tall):
            part = _bracketed(part)
        base = factor.base if isinstance(factor, n.Power) else factor
        is_word = isinstance(base, n.Call | n.Root) or part.source.startswith(r"\mathit")
        if not written.source:
            link = NOTHING
        elif after_word or re.match(r"\d|\\d?frac", part.source) or (is_word and not written.source.isdigit()):
            link = gap(r" \cdot ", 0.73)
        elif written.runs[-1] + part.runs[0] > WIDEST_UNBROKEN / 2:
            link = gap(r"\allowbreak ", 0)
        else:
            link = glyph(r"\,", 0.17) if is_word else glyph(" " if re.search(r"\\\w+$", written.source) else "", 0)
        written, after_word = written + link + part, is_word or part.source.endswith("%") or part.source in ("0", "1")
    return written


def name_parts(name: str) -> list[str]:
    """A letter's name and its indices, such as c and 1 for c_1, c1 or c₁; p1_L has two."""
    name = unicodedata.normalize("NFC", name)
    head, *indices = name.split("_")
    if numbered := re.fullmatch(r"(\D+)(\d+)", unicodedata.normalize("NFKC", head), re.ASCII):
        head, indices = numbered[1], [numbered[2], *indices]
    return [head, *indices] if all([head, *indices]) and len(name) <= LONGEST_RUN else [name]


def _letter(name: str) -> Tex:
    """Such as \\beta for beta or β, and c_{1} for c1."""
    if name.endswith("′") and name != "′":
        return (_letter(name[:-1]).between("{", "}", 1) + glyph("'", 0.28)).unbroken()
    head, *indices = name_parts(name)
    if not indices:
        return _name(head)
    index = joined(map(_name, indices), glyph(",", 0.3)).between("_{", "}", SCRIPT)
    return (_name(head) + index + glyph("", 0.05)).unbroken()


def _name(name: str) -> Tex:
    if name in GREEK or name in GREEK.values():
        return glyph("\\" + GREEK.get(name, name), 0.66 if name.islower() else 0.84)
    if name.isdigit():
        return _digits(name)
    if len(name) == 1 and name != "_":
        return glyph(name, ITALIC.get(name, WIDEST))
    stretches = [name[start : start + LONGEST_RUN] for start in range(0, len(name), LONGEST_RUN)]
    words = (
        glyph(r"\mathit{" + word.replace("_", r"\_") + "}", 1.04 * sum(ROMAN.get(c, WIDEST) for c in word))
        for word in stretches
    )
    return joined(words, gap(r"\allowbreak ", 0))


def _digits(digits: str) -> Tex:
    stretches = [digits[start : start + LONGEST_RUN] for start in range(0, len(digits), LONGEST_RUN)]
    runs = (glyph(stretch, sum(ROMAN.get(c, WIDEST) for c in stretch)) for stretch in stretches)
    return joined(runs, gap(r"\allowbreak ", 0))
