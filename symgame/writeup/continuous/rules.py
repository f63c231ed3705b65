"""What a mover does after any history: the families of a subgame as one rule, such as max(0, (a − c − q1)/2)."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from symgame.algebra import (
    Formula,
    Region,
    Signs,
    Undecided,
    Variable,
    implies,
    intersection,
    is_empty,
    simplify,
    union,
    without,
)
from symgame.algebra.elimination import eliminate
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import depends_on
from symgame.calculus.signs import holds, known
from symgame.model.continuous.rules import Choice
from symgame.model.family import Family
from symgame.render.document import Inline, Math, joined, listed
from symgame.working.continuous.pieces import is_knife_edge
from symgame.writeup.continuous.actions import action
from symgame.writeup.continuous.distances import plainest
from symgame.writeup.continuous.phrases import provided
from symgame.writeup.narration import names
from symgame.writeup.textbook.formulas import written

MOST_VALUES_COMPARED = 4


class Way(NamedTuple):
    """One value of a choice, and where it is taken."""

    value: Formula
    when: Region
    free: tuple[Variable, ...] = ()  # those that the value holds


def ways_of(choice: Choice, families: Iterable[Family[Choice]], given: Region) -> list[Way]:
    """The values that the choice has in the families, each once."""
    parts: dict[tuple[Formula, tuple[Variable, ...]], list[Region]] = {}
    for family in (family for family in families if choice in family.play):
        (value,) = family.play[choice]
        free = tuple(variable for variable in family.free if depends_on(value, [variable]))
        others = [variable for variable in family.free if variable not in free]
        parts.setdefault((value, free), []).append(eliminate(family.when, others) if others else family.when)
    ways = [Way(value, simplify(union(regions), given), free) for (value, free), regions in parts.items()]
    return ways if choice.labels else _absorbed(ways, given)


def _absorbed(ways: list[Way], given: Region) -> list[Way]:
    """A way joins another whose formula has the same value all over its region."""
    for one, other in itertools.permutations(ways, 2):
        inside = one.when & given
        is_plain = not (one.free or other.free) and _has_value(other.value, inside)
        if is_plain and _never(inside, one.value - other.value, Signs.NE):
            wider = other._replace(when=simplify(one.when | other.when, given))
            return _absorbed([wider if way is other else way for way in ways if way is not one], given)
    return ways


def rule(choice: Choice, families: Iterable[Family[Choice]], given: Region) -> n.Expression | None:
    """The choice as one formula, wherever it is made. None if some history leaves several values, or there is none."""
    return _rule(choice, ways_of(choice, families, given), given)


def _rule(choice: Choice, ways: Sequence[Way], given: Region) -> n.Expression | None:
    if not ways or any(way.free for way in ways):
        return None
    if len(ways) == 1:
        return action(choice, ways[0].value, given)
    if not choice.labels and (clipped := _clipped(ways, given)):
        return clipped
    for one, other in itertools.combinations(ways, 2):
        if not _never(one.when & other.when & given, one.value - other.value, Signs.NE):
            return None
    return n.Piecewise(tuple((action(choice, way.value, given), plainest(way.when, given)) for way in ways))


def rule_words(choice: Choice, families: Iterable[Family[Choice]], given: Region) -> Inline:
    """Such as `q2 = max(0, a − q1)`, or `accept if x ≤ 1 − d; reject if x ≥ 1 − d`. A tie is in both cases."""
    ways, letter = ways_of(choice, families, given), n.Letter(choice.variable.name)

    def played(value: n.Expression) -> Inline:
        if isinstance(value, n.Label):
            return names.action(value.text)
        return Math(value if choice.labels else n.relation(letter, "=", value))

    def case(way: Way) -> Inline:
        where = Math(plainest(way.when, given))
        if not choice.labels and way.value == Formula(choice.variable):
            cell = way.when.cells[0] if len(way.when.cells) == 1 else ()
            others = Region((tuple(each for each in cell if not depends_on(each.polynomial, [choice.variable])),))
            if not implies(given, others):  # conditions on earlier picks stand apart from the range
                own = Region((tuple(each for each in cell if each not in others.cells[0]),))
                span, when = Math(plainest(own, given)), Math(plainest(others, given))
                return ("any ", Math(letter), () if span.notation == n.ALWAYS else (" with ", span), " if ", when)
            return ("any ", Math(letter), () if where.notation == n.ALWAYS else (" with ", where))
        return (played(action(choice, way.value, given)), () if where.notation == n.ALWAYS else (" if ", where))

    whole = _rule(choice, ways, given)
    if whole and not isinstance(whole, n.Piecewise):
        made = simplify(union(way.when for way in ways), given)
        return played(whole) if implies(given, made) else (played(whole), " if ", Math(plainest(made, given)))
    ways.sort(key=lambda way: way.when != Region.EVERYWHERE)
    return joined(map(case, ways), ", or " if ways and ways[0].when == Region.EVERYWHERE else "; ")


def borderline(choice: Choice, families: Iterable[Family[Choice]], given: Region) -> Region | None:
    """For a choice between two labels, where both are made; None unless that is a knife edge."""
    ways = ways_of(choice, families, given) if choice.labels else []
    tie = simplify(ways[0].when & ways[1].when & given, given) if len(ways) == 2 else None
    return tie if tie and is_knife_edge(tie) and not implies(given, tie) else None


def either_or(
    choice: Choice, families: Sequence[Family[Choice]], given: Region, at_tie: Formula | None = None
) -> Inline:
    """Such as: in if x > 1 and out if x < 1. Empty if there is no borderline. A tie is left open, or goes `at_tie`."""
    if (tie := borderline(choice, families, given)) is None:
        return ""
    ways = ways_of(choice, families, given)
    parts = ((way.value, way.when if way.value == at_tie else without(way.when & given, tie)) for way in ways)
    alone = [(value, when) for value, part in parts if (when := simplify(part, given)).cells]
    if at_tie is not None and len(alone) == 1:
        return (label(choice, at_tie), " in every case")
    cases = listed((label(choice, value), provided(" if ", when, given)) for value, when in alone)
    return (cases, provided(", and is indifferent if ", tie, given) if tie.cells and at_tie is None else "")


def open_labels(choice: Choice, families: Iterable[Family[Choice]], given: Region) -> list[Inline]:
    """The labels that are chosen, if there are several and each may be after every history."""
    ways = ways_of(choice, families, given) if choice.labels else []
    is_open = len(ways) > 1 and all(implies(given, way.when) for way in ways)
    return [label(choice, way.value) for way in ways] if is_open else []


def label(choice: Choice, value: Formula) -> Inline:
    meant = action(choice, value)
    return (
        names.action(meant.text) if isinstance(meant, n.Label) else Math(n.relation(n.Letter(choice.name), "=", meant))
    )


def _never(region: Region, formula: Formula, signs: Signs) -> bool:
    try:
        return is_empty(known(region & holds(formula, signs)))
    except Undecided:
        return False


def _clipped(ways: Sequence[Way], given: Region) -> n.Expression | None:
    """The greatest of the values, the least, or the greater of one and the least of the rest, if that is proved."""
    # Away from its own case a root or a quotient may have no value.
    if len(ways) > MOST_VALUES_COMPARED or not all(_has_value(way.value, given) for way in ways):
        return None
    ways = sorted(ways, key=lambda way: len(way.value.letters))

    def beats(way: Way, other: Way, signs: Signs, at: Way) -> bool:
        return way is other or _never(at.when & given, way.value - other.value, signs.complement)

    def call(signs: Signs, parts: Iterable[n.Expression]) -> n.Expression:
        return n.Call("max" if signs is Signs.GE else "min", tuple(parts))

    for signs in (Signs.GE, Signs.LE):
        if all(beats(way, other, signs, way) for way in ways for other in ways):
            return call(signs, (written(way.value, given) for way in ways))
    for signs, bound in itertools.product((Signs.GE, Signs.LE), ways):
        rest = [way for way in ways if way is not bound]
        is_inner = all(beats(way, other, signs.mirrored, way) for way in rest for other in rest)
        is_outer = all(beats(way, bound, signs, way) for way in rest)
        if is_inner and is_outer and _passes_one(bound, rest, signs, given):
            inner = call(signs.mirrored, (written(way.value, given) for way in rest))
            return call(signs, (written(bound.value, given), inner))
    return None


def _passes_one(bound: Way, rest: Sequence[Way], signs: Signs, given: Region) -> bool:
    """Whether, at each point of its region, the bound is level with one of the rest or beyond it."""
    try:
        short = intersection(holds(bound.value - way.value, signs.complement) for way in rest)
    except Undecided:
        return False
    return is_empty(known(bound.when & given & short))


def _has_value(formula: Formula, given: Region) -> bool:
    return all(_never(given, *fault) for fault in _faults(formula))


def _faults(formula: Formula) -> Iterator[tuple[Formula, Signs]]:
    yield formula.denominator, Signs.EQ
    for function, *arguments in (letter.call for letter in formula.variables if letter.call):
        if function != "exp":
            yield arguments[0], Signs.LT if function == "root" else Signs.LE
        for argument in arguments:
            yield from _faults(argument)
