"""Checks every claim of a derivation again, in plain numbers at sample values."""

import itertools
import random

from symgame.algebra import Formula, Kind, Signs, Undecided, holds_at, sample, sign, variables_of, where
from symgame.working.claims import Fact, Rearrangement
from symgame.working.steps import every

FRACTIONS = [Formula(top, bottom) for bottom in (1, 2, 3, 4, 5, 7) for top in range(bottom + 1)]
TRIES = 60


def points_of(given, formulas):
    """Random points of the region, and one on each side of the first formula's zero and on it."""
    letters = [v for v in {*given.variables, *variables_of(formulas)} if v.kind is not Kind.ROOT]
    rng = random.Random(0)

    def value(letter):
        if letter.kind is Kind.WHOLE:
            return Formula(rng.randrange(2, 9))
        return rng.choice(FRACTIONS) * (1 if letter.kind is Kind.FREE else rng.choice([1, 1, 3]))

    guesses = ({letter: value(letter) for letter in sorted(letters)} for _ in range(TRIES if letters else 1))
    points = list(itertools.islice((point for point in guesses if holds_at(given, point)), 4))
    for signs in (Signs.LT, Signs.EQ, Signs.GT):
        try:
            found = sample(given & where(formulas[0], signs))
        except Undecided:
            continue
        points += [] if found is None else [dict.fromkeys(letters, Formula(0)) | found]
    return points


def is_true(relation, point):
    """A line that divides by zero is false."""
    try:
        return relation.signs.allows(sign(relation.left.substitute(point) - relation.right.substitute(point)))
    except ZeroDivisionError:
        return False


def recheck(steps):
    """Returns how many evaluations it made."""
    made = 0
    for fact in set(every(Fact, steps)):
        points = points_of(fact.given, [fact.relation.gap, fact.relation.left, fact.relation.right])
        assert all(is_true(fact.relation, point) for point in points), fact
        made += len(points)
    for chain in set(every(Rearrangement, steps)):
        first = chain.lines[0]
        for point in points_of(chain.given, [first.gap, first.left, first.right]):
            truths = {is_true(line, point) for line in chain.lines} | {holds_at(chain.result, point)}
            assert len(truths) == 1, (chain, point)
            if first.signs is not Signs.EQ:
                assert holds_at(chain.tie, point) == is_true(first._replace(signs=Signs.EQ), point)
            made += 1
    return made
