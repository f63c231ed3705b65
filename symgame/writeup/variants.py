"""Chooses the numbers for the versions of a problem: small, plain values, with plain answers that differ.

Floats only guide the choice. Each version is then solved exactly, as a game of its own.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice
from math import isfinite, log2
from random import Random
from typing import NamedTuple, TypeAlias

from symgame.algebra import Formula, Kind, Region, Undecided, Variable, approximate, sample
from symgame.algebra.formula import by_monomials
from symgame.calculus.functions import depends_on, letters_in
from symgame.calculus.signs import possible, projected, with_values
from symgame.model.game import Game
from symgame.model.measures import Finding
from symgame.writeup.plots.floats import Floats, evaluate

Point: TypeAlias = dict[Variable, Fraction]
Held: TypeAlias = tuple[int, ...]  # the findings that hold, which name a region

TRIES = 4000  # points, of which
MOST_WEIGHED = 1000  # have their answers worked out
FEWEST_OPTIONS = 24  # for a real parameter; a whole one gets half as many
MOST_ANSWERS = 60  # that are weighed
FEW = 3.2  # a whole parameter should be near it: two of a kind are a special case, and many make a large game
TOLERANCE = 1e-9
LARGEST_DENOMINATOR = 2000
IRRATIONAL = 30  # the length of a number that is no such fraction
DEGENERATE = 30  # added to the length of a version in which something vanishes by chance
LUCK = 9  # the seed adds up to this much to the length of a version, so it decides among those that are about as plain
LADDER = (
    *map(Fraction, (*range(1, 13), *range(-6, 1), 14, 15, 16, 18, 20, 24, 25, 30, 36, 40, 50, 60, 80, 100, 120)),
    *(Fraction(top, bottom) for bottom in (2, 3, 4, 5, 6, 8, 9, 10, 12, 16, 20) for top in range(1, bottom + 2)),
    *map(Fraction, ("5/2", "7/2", "5/3", "7/4", "7/5", "8/5")),
)


class _Version(NamedTuple):
    region: Held
    values: tuple[Fraction, ...]
    play: tuple[float, ...]
    answers: tuple[float, ...]
    length: float


def variants(
    game: Game, findings: Sequence[Finding], varied: Sequence[Variable], count: int, seed: int, spare: int = 0
) -> list[dict[Variable, Formula]]:
    """Values of the varied parameters; fewer if there are no more.

    They lie in one region if play moves with them there. Else only another region has another answer, so they go round.
    Within one region, `spare` further ones follow.
    """
    findings = [part for finding in findings for part in _apart(finding, game)]
    random = Random(seed)  # only `random()` is promised to stay the same in every version of Python
    width = max(FEWEST_OPTIONS, 4 * FEWEST_OPTIONS // len(game.parameters), 4 * count)
    options = [_options(parameter, game.domain, width) for parameter in game.parameters]
    if not all(options):
        return []
    points = (tuple(own[int(len(own) * random.random() ** 1.5)] for own in options) for _ in range(TRIES))
    regions = _by_region(game, findings, [dict(zip(game.parameters, values)) for values in dict.fromkeys(points)])
    if not regions:
        return []
    kept = [parameter for parameter in game.parameters if parameter not in varied]
    moves = {held: _moves([findings[i] for i in held], varied, kept) for held in regions}
    amounts = [[x for x in finding.amounts if depends_on(x, varied)] for finding in findings]
    answers = {held: list(dict.fromkeys(chain(moves[held], *(amounts[i] for i in held)))) for held in regions}

    def merit(held: Held) -> tuple[int, ...]:
        """Answers that depend on the most parameters are the interior ones, which a lecturer would ask for."""
        richness = sum(len(letters_in([formula]) & {*varied}) for formula in answers[held])
        return min(len(regions[held]), count), bool(moves[held]), richness, len(held), len(regions[held])

    size = len(max(regions, key=merit))  # regions with far more or fewer equilibria would be unequal work
    ranked = sorted(regions, key=lambda held: (size / 2 <= len(held) <= 2 * size, merit(held)), reverse=True)
    used = ranked[: 1 if moves[ranked[0]] else count]
    printed = {approximate(x) for finding in findings for x in finding.amounts if x.is_constant}
    left = []
    for held in used:
        own = ({p: x for p, x in point.items() if p in varied} for point in regions[held][: MOST_WEIGHED // len(used)])
        distinct = {tuple(point.values()): point for point in own}.values()
        for point in distinct:
            handicap = LUCK * random.random() + DEGENERATE * _is_at_an_end(point, game.domain)
            handicap += 6 * any(float(value) in printed for value in point.values())  # a tie with another payoff
            left.append(_weighed(held, point, moves[held], answers[held], handicap))
    chosen: list[_Version] = []
    while left and len(chosen) < count + (spare if moves[ranked[0]] else 0):
        chosen.append(last := min(left, key=lambda version: version.length))
        left = [
            each._replace(length=each.length + _likeness(each, last)) for each in left if each.values != last.values
        ]
    return [dict(zip(varied, map(Formula, version.values))) for version in chosen]


def _apart(finding: Finding, game: Game) -> list[Finding]:
    """A continuum may exist everywhere, and yet be larger past a threshold, so each of its cells counts by itself."""
    if not _unknowns(finding.when, game):
        return [finding]
    return [finding._replace(when=Region.of([cell])) for cell in finding.when.cells]


def _unknowns(when: Region, game: Game) -> set[Variable]:
    letters = letters_in(when.polynomials) - {*game.parameters}
    return {letter for letter in letters if letter.kind is not Kind.ROOT}


def _moves(findings: Sequence[Finding], varied: Sequence[Variable], kept: Sequence[Variable]) -> list[Formula]:
    """The numbers of the play that change from version to version, and the thresholds of a letter that is kept."""
    conditions = (formula for finding in findings for formula in finding.when.polynomials)
    lines = (formula.coefficients(letter) for formula in conditions for letter in kept if formula.degree(letter) == 1)
    numbers = (*(-rest / slope for rest, slope in lines), *(x for finding in findings for x in finding.play))
    return [formula for formula in dict.fromkeys(numbers) if depends_on(formula, varied)]


def _length(number: Fraction) -> float:
    """Roughly the bits that it takes. A fraction is harder to work with than a whole number, and tens are easier."""
    top, bottom = abs(number.numerator), number.denominator
    return log2(1 + top) + (top % 10 > 0 and top > 12) + 2 * log2(bottom) + (bottom % 7 == 0 or bottom > 10)


def _length_of_value(number: Fraction) -> float:
    """A zero would take its term out of the game, a one hides, and a fraction spreads through all the working."""
    if number in (0, 1):
        return 4 if number else DEGENERATE
    return _length(number) + (3 if number < 0 or number.denominator > 1 else 0)


def _options(parameter: Variable, domain: Region, count: int) -> list[Fraction]:
    """The plainest values that the domain admits. Round ones near one of its points serve a remote or narrow domain."""
    near: list[Fraction] = []
    with suppress(Undecided):
        if (inside := (sample(domain) or {}).get(parameter)) is not None:
            centre = Fraction(approximate(inside))
            for step in (Fraction(10) ** power for power in range(-6, 4)):
                near += [step * (round(centre / step) + i) for i in range(-count // 2, count // 2)]
    is_whole = parameter.kind is Kind.WHOLE
    ladder = {*LADDER}
    numbers = sorted({x for x in (*ladder, *near) if x.denominator == 1 or not is_whole})
    numbers.sort(key=lambda x: _length_of_value(x) + (abs(x) if is_whole else 0 if x in ladder else 4))
    admitted = (x for x in numbers if possible(with_values(domain, {parameter: Formula(x)})).cells)
    return list(islice(admitted, count // 2 if is_whole else count))


def _by_region(game: Game, findings: Sequence[Finding], points: Sequence[Point]) -> dict[Held, list[Point]]:
    """The points of the domain, by the findings that hold at them. Those on a boundary count only if all are."""
    conditions = [_existence(finding.when, game) for finding in findings]
    boundaries = {formula for region in conditions for formula in region.polynomials}
    inner, edges = (defaultdict[Held, list[Point]](list) for _ in range(2))
    for values in points:
        point = _floats(values)
        if _holds(game.domain, {x: _sign(x, point) for x in game.domain.polynomials}):
            signs = {formula: _sign(formula, point) for formula in boundaries}
            held = tuple(i for i, region in enumerate(conditions) if _holds(region, signs))
            (edges if 0 in signs.values() else inner)[held].append(values)
    return inner or edges


def _existence(when: Region, game: Game) -> Region:
    """Where the unknowns cannot be eliminated, the conditions that are free of them."""
    unknowns = _unknowns(when, game)
    with suppress(Undecided):
        return projected(when, sorted(unknowns)) if unknowns else when
    return Region.of(tuple(each for each in cell if not letters_in([each[0]]) & unknowns) for cell in when.cells)


def _sign(formula: Formula, point: Floats) -> int | None:
    value = evaluate(formula, point)
    return (value > TOLERANCE) - (value < -TOLERANCE) if isfinite(value) else None


def _holds(region: Region, signs: dict[Formula, int | None]) -> bool:
    return any(
        all((sign := signs[formula]) is not None and allowed.allows(sign) for formula, allowed in cell)
        for cell in region.cells
    )


def _floats(point: Point) -> Floats:
    return {parameter: float(value) for parameter, value in point.items()}


def _weighed(
    region: Held, exact: Point, moves: Sequence[Formula], formulas: Sequence[Formula], handicap: float
) -> _Version:
    values, point = tuple(exact.values()), _floats(exact)
    play, answers = (tuple(round(x, 11) for x in _numbers(own[:MOST_ANSWERS], point)) for own in (moves, formulas))
    lengths = list(map(_length_of_answer, answers)) or [0]
    length = sum(map(_length_of_value, values)) + 2 * sum(lengths) / len(lengths) + 1.5 * max(lengths)
    length += sum(2 * abs(x - FEW) + 6 * (x <= 2) for parameter, x in point.items() if parameter.kind is Kind.WHOLE)
    length += 12 * (len(values) - len({*values}))  # equal values hide which letter went where
    length += 6 * (bool({1, 0.5} & {*values}) and len(values) < 3)  # often the special case that everybody knows
    length += 8 * (0.5 in play)  # an even chance hides which action has it, and is often a tie
    length += DEGENERATE * any(_drops_out(formula, point) for formula in formulas[:MOST_ANSWERS])
    length += 12 * (len({*play}) < len(play))  # unequal players would come out alike
    length += 2 * min(4, len(answers) - len({*answers}))  # answers that agree by chance suggest a rule
    return _Version(region, values, play, answers, length + handicap)


def _is_at_an_end(point: Point, domain: Region) -> bool:
    """Such as an advantage of 0, or a probability of 1. A count may well be the least that there is."""
    limits = (each for each in domain.polynomials if any(letter.kind is not Kind.WHOLE for letter in each.letters))
    return any(_sign(limit, _floats(point)) == 0 for limit in limits)


def _drops_out(formula: Formula, point: Floats) -> bool:
    """Whether an answer, or a term of one in further letters, is 0 by chance."""
    others = sorted({*formula.variables} & (letters_in([formula]) - point.keys()))
    terms = by_monomials(formula.numerator, others).values() if others else [formula]
    return any(_sign(term, point) == 0 for term in terms)


def _numbers(formulas: Sequence[Formula], point: Floats) -> Iterator[float]:
    """A formula in a further letter, such as a type, is taken at 0 and at 1, which shows its coefficients."""
    for formula in formulas:
        others = letters_in([formula]) - point.keys()
        values = (evaluate(formula, {**dict.fromkeys(others, x), **point}) for x in ((0, 1) if others else (0,)))
        yield from filter(isfinite, values)


def _length_of_answer(value: float) -> float:
    number = Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
    if abs(number - value) > TOLERANCE:
        return IRRATIONAL
    return _length(number)


def _likeness(version: _Version, other: _Version) -> float:
    """Neighbours should not be able to copy each other's answers."""
    if version.region != other.region:
        return 0
    answers = [mine == theirs for mine, theirs in zip(version.answers, other.answers)] or [False]
    values = [abs(mine - theirs) <= abs(mine) / 10 for mine, theirs in zip(version.values, other.values)]
    scale = max(map(abs, version.values)) / (max(map(abs, other.values)) or 1)
    is_a_copy = len(values) > 1 and sorted(version.values) == sorted(scale * x for x in other.values)  # or a mirror
    return (
        100 * ({*version.play} == {*other.play})
        + 15 * is_a_copy
        + 10 * bool({*version.play} & {*other.play})
        + 6 * any(answers)
        + 8 * sum(answers) / len(answers)
        + 4 * sum(values) / len(values)
    )
