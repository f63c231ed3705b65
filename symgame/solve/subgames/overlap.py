"""Makes a list of courses maximal: those with the same play are joined, and those inside the others go."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from symgame.algebra import (
    Formula,
    Region,
    Signs,
    implies,
    intersection,
    is_empty,
    reduced,
    simplify,
    union,
    where,
    without,
)
from symgame.solve.subgames.course import Course, letters_for, rid_of
from symgame.solve.work import Work


def maximal_courses(courses: Iterable[Course], domain: Region, work: Work) -> list[Course]:
    """The courses hold only what is on the path."""
    alike: dict[object, list[Course]] = {}
    for course in courses:
        onward = tuple((end, following.course) for end, following in sorted(course.onward.items()))
        alike.setdefault((tuple(course.family.play), onward, *course.formulas()), []).append(course)
    kept = [course for course in (_joined(same, domain) for same in alike.values()) if course.family.when.cells]
    hosts = [course for course in kept if any(f.variables for f in course.formulas()) or course.family.when.variables]
    for course in sorted(kept, key=lambda course: (len(course.family.free), -len(course.family.when.equations))):
        work.spend(len(hosts) // 50, "merging the courses of play")
        covered = union(overlap(host, course, domain) for host in hosts if host is not course)
        if not covered.cells:
            continue
        cells = [cell for cell in course.family.when.cells if not implies(Region((cell,)) & domain, covered)]
        if len(cells) < len(course.family.when.cells):
            rest = [replace(course, family=replace(course.family, when=Region(tuple(cells))))] if cells else []
            kept, hosts = (
                [new for old in part for new in (rest if old is course else [old])] for part in (kept, hosts)
            )
    return kept


def one_for_each_payoff(courses: Iterable[Course], domain: Region, work: Work) -> list[Course]:
    """Enough for the stage before, where only payoffs are asked for. Each stands for all that pay the same."""
    alike: dict[object, list[Course]] = {}
    for course in courses:
        family = course.family
        alike.setdefault((family.payoffs, family.when if family.free else None), []).append(course)
    return [course for course in (_joined(same, domain) for same in alike.values()) if course.family.when.cells]


def _joined(same: Sequence[Course], domain: Region) -> Course:
    when = simplify(union(course.family.when for course in same), domain)
    free = max((course.family.free for course in same), key=len)
    when = Region.NOWHERE if is_empty(when & domain) else when
    deterred = {end: player for course in same for end, player in course.deterred.items()}
    return replace(same[0], family=replace(same[0].family, when=when, free=free), deterred=deterred)


def cores(courses: Sequence[Course], player: int, domain: Region) -> list[Region]:
    """Parts of the courses that hold each course of play once, where that can be told.

    A family that keeps more freedom once the player's payoff is fixed stays whole.
    """

    def freedom(course: Course) -> int:
        free = course.family.free
        return len(free) - any(variable in free for variable in course.family.payoffs[player].variables)

    ranked = sorted((course for course in courses if course.family.free), key=freedom, reverse=True)
    found = []
    for course in courses:
        before = ranked[: ranked.index(course)] if course.family.free else ranked
        covered = union(overlap(host, course, domain) for host in before)
        found.append(without(course.family.when & domain, covered) if covered.cells else course.family.when)
    return found


def overlap(host: Course, guest: Course, domain: Region) -> Region:
    """A part of the guest that the host holds too, in the guest's letters."""
    letters = letters_for(-3, len(host.family.free))
    names = dict(zip(host.family.free, map(Formula, letters)))
    if (pairs := _paired(host, guest, tuple(names.values()))) is None:
        return Region.NOWHERE
    read_off = {own.variables[0]: other for own, other in pairs if own in names.values()}
    parts = [host.family.when.substitute(names).substitute(read_off)]
    try:
        for own, other in pairs:
            parts.append(where(own.denominator.substitute(read_off), Signs.NE))
            parts.append(where(reduced(own.substitute(read_off) - other), Signs.EQ))
    except ZeroDivisionError:
        return Region.NOWHERE
    both = intersection(parts)
    if both.cells and set(letters).intersection(both.variables):
        both = rid_of(both & guest.family.when & domain, letters)
    return Region.of(cell for cell in both.cells if set(letters).isdisjoint(Region((cell,)).variables))


def _paired(host: Course, guest: Course, letters: tuple[Formula, ...]) -> list[tuple[Formula, Formula]] | None:
    """The formulas that must be equal for the two to be one course of play; None if they plainly differ.

    If play at a stage is the same, an end that only one of the two may reach is reached by neither.
    """
    pairs: list[tuple[Formula, Formula]] = []
    pending = [(host, letters, guest, tuple(map(Formula, guest.family.free)))]
    seen = set(pending)
    while pending:
        one, values, other, others = pending.pop()
        if one is other:
            pairs += zip(values, others)
            continue
        left, right = dict(zip(one.family.free, values)), dict(zip(other.family.free, others))
        try:
            for at in (at for at in one.family.play if at in other.family.play):
                for own, played in zip(one.family.play[at], other.family.play[at]):
                    if own.variables or played.variables:
                        pairs.append((own.substitute(left), played.substitute(right)))
                    elif own != played:
                        return None
            for end, a in one.onward.items():
                if (b := other.onward.get(end)) and a.course and b.course:
                    step = a.course, a.substitute(left).values, b.course, b.substitute(right).values
                    pending += [] if step in seen else [step]
                    seen.add(step)
        except ZeroDivisionError:
            return None
    return pairs
