"""Seeded tables, and their extreme equilibria by trying every basis. It shares no code with a solver."""

import itertools
import random

from flint import fmpq, fmpq_mat

from symgame.algebra import Formula, Region
from symgame.model.finite.tree import FiniteGame, InformationSet, Piece, table_tree

# Ties everywhere; none; beyond any float; and so close together that floats see only ties.
PAYOFFS = {
    "tied": lambda rng: fmpq(rng.randint(0, 2)),
    "plain": lambda rng: fmpq(rng.randint(-999, 999), rng.randint(1, 3)),
    "huge": lambda rng: fmpq(rng.randint(-3, 3) * 10**400 + rng.randint(-3, 3)),
    "close": lambda rng: rng.randint(0, 2) + fmpq(rng.randint(0, 3), 10**30),
}


def random_matrix(seed, height, width, kind):
    rng = random.Random(seed)
    return [[PAYOFFS[kind](rng) for _ in range(width)] for _ in range(height)]


def negated(matrix):
    return [[-entry for entry in row] for row in matrix]


def table_game(first, second, costs=False):
    sets = [InformationSet(i, 0, "", tuple(map(str, range(n)))) for i, n in enumerate((len(first), len(first[0])))]
    cells = ((Formula(a), Formula(b)) for rows in zip(first, second) for a, b in zip(*rows))
    return FiniteGame(("A", "B"), pieces=(Piece(Region.EVERYWHERE, table_tree(sets, cells)),), costs=costs)


def mixes_of(family):
    return tuple(tuple(p.number for p in mix) for mix in family.play.values())


def best_replies(matrix, mix):
    earned = [sum(a * p for a, p in zip(row, mix)) for row in matrix]
    return {i for i, payoff in enumerate(earned) if payoff == max(earned)}


def is_nash(first, second, x, y):
    sides = ((first, x, y), (list(zip(*second)), y, x))
    return all(
        min(own) >= 0 and sum(own) == 1 and {i for i, p in enumerate(own) if p} <= best_replies(matrix, other)
        for matrix, own, other in sides
    )


def vertices(matrix):
    """The mixes over the columns at the corners of the rows' upper envelope."""
    found, width = set(), len(matrix[0])
    for size in range(1, min(len(matrix), width) + 1):
        subsets = (itertools.combinations(range(n), size) for n in (len(matrix), width))
        for rows, columns in itertools.product(*subsets):
            system = fmpq_mat([[1] * size, *([matrix[i][j] - matrix[rows[0]][j] for j in columns] for i in rows[1:])])
            if system.det():
                weights = dict(zip(columns, system.solve(fmpq_mat(size, 1, [1] + [0] * (size - 1))).entries()))
                mix = tuple(weights.get(j, fmpq(0)) for j in range(width))
                if min(mix) >= 0 and {*rows} <= best_replies(matrix, mix):
                    found.add(mix)
    return found


def extreme_by_brute_force(first, second):
    pairs = itertools.product(vertices(list(zip(*second))), vertices(first))
    return sorted(pair for pair in pairs if is_nash(first, second, *pair))
