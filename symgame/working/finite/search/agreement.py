"""Checks that the working finds the same equilibria as the solver. The two share no search."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from symgame.algebra import (
    Formula,
    Region,
    Signs,
    Undecided,
    intersection,
    reduced,
    sample,
    simplify,
    union,
    where,
    without,
)
from symgame.model.family import Family
from symgame.model.finite.play import is_pure
from symgame.working.finite.search.equations import region_of


class Disagreement(AssertionError):
    """One list has an equilibrium that the other lacks. This is a fault in symgame."""


def lies_within(families: Iterable[Family], others: Sequence[Family], domain: Region) -> bool | None:
    """Whether each member of the families is a member of one of the others; None if that cannot be told."""
    others = [_apart(other, number) for number, other in enumerate(others)]
    try:
        for family in families:
            # Those with the same supports nearly always suffice, and are far fewer.
            alike = [other for other in others if _supports(other) == _supports(family)]
            if not (alike and _is_covered(family, alike, domain)) and not _is_covered(family, others, domain):
                return False
    except Undecided:
        return None
    return True


def _supports(family: Family) -> set[tuple[object, int]]:
    return {(at, action) for at, mix in family.play.items() for action, odds in enumerate(mix) if odds}


def _is_covered(family: Family, others: Sequence[Family], domain: Region) -> bool:
    shared = [(other, region) for other in others if (region := _shared(family, other)).cells]
    inside = intersection([region_of(family, domain), *(_meanings(other) for other, _ in shared)])
    return sample(without(inside, union(region for _, region in shared))) is None


def agree(worked: Sequence[Family], listed: Sequence[Family], domain: Region, wanted: Sequence[Family] = ()) -> bool:
    """Whether the two are proved to be the same. Raises Disagreement if they are proved to differ.

    `wanted` are those of the listed that stand for all the others.
    """
    both = lies_within(worked, listed, domain), lies_within(wanted or listed, worked, domain)
    if False in both:
        raise Disagreement(f"the {'solver' if both[0] is False else 'working'} lacks an equilibrium")
    return all(both)


def without_repeats(families: Sequence[Family], domain: Region) -> tuple[Family, ...]:
    """A mix that turns into another listed equilibrium at the end of its range loses that end, as in the working."""
    kept = list(families)
    for i, family in enumerate(families):
        if is_pure(family) or family.free or len(family.when.cells) != 1:
            continue
        for polynomial, signs in family.when.cells[0]:
            end = replace(family, when=family.when & where(polynomial, Signs.EQ))
            inside = kept[i].when & where(polynomial, Signs.NE)
            if signs in (Signs.LE, Signs.GE) and lies_within([end], [*kept[:i], *kept[i + 1 :]], domain):
                kept[i] = replace(family, when=simplify(inside, domain))
    return tuple(family for family in kept if family.when.cells)


def _apart(family: Family, number: int) -> Family:
    """With radicals whose letters no other family has."""
    names = {letter: letter._replace(name=f"{letter.name}#{number}") for letter in family.radicals}
    if not names:
        return family
    values = {old: Formula(new) for old, new in names.items()}
    radicals = {names[letter]: radical for letter, radical in family.radicals.items()}
    return replace(family.substitute(values), when=family.when.substitute(values), radicals=radicals)


def _meanings(family: Family) -> Region:
    """Each radical is what it stands for, wherever there is such a number."""
    undefined = (where(radical.radicand, Signs.LT) for radical in family.radicals.values())
    return union([region_of(replace(family, when=Region.EVERYWHERE), Region.EVERYWHERE), *undefined])


def _shared(family: Family, other: Family) -> Region:
    """Where, in the family's own letters, its member belongs to the other too."""
    parts = ((family.play, other.play), (family.beliefs, other.beliefs))
    pairs = [pair for own, its in parts for at in own if at in its for pair in zip(own[at], its[at])]
    if any(a.number is not None and b.number is not None and a != b for a, b in pairs):
        return Region.NOWHERE
    values = {letter: own for letter in other.free for own, its in reversed(pairs) if its == Formula(letter)}
    if len(values) < len(other.free):
        raise Undecided
    try:
        same = [where(reduced(own - its.substitute(values)), Signs.EQ) for own, its in pairs]
    except ZeroDivisionError:
        return Region.NOWHERE
    return intersection([*same, other.when.substitute(values)])
