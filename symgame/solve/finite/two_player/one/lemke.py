"""One equilibrium of a game without parameters, by Lemke's algorithm on the sequence form, in exact arithmetic.

Each sequence has a weight and a regret, and one of the two must be zero. The plans form a bounded
polytope, and the covering vector leaves its constraints alone, so the path cannot end in a ray
(Eaves 1978). Ties are broken lexicographically, so it cannot cycle.
"""

from collections.abc import Sequence

from flint import fmpq_mat, fmpz, fmpz_mat

from symgame.algebra import ONE, ZERO, Formula, compare, reduced, sign
from symgame.solve.finite.two_player.one.bases import Basis, basis_of, restricted
from symgame.solve.finite.two_player.one.sequence_game import FormulaMatrix, SequenceGame, fraction
from symgame.solve.work import Work


class _IntegerTableau:
    """Each row reads `scale * basic + row[1:] . nonbasic = row[0]`. Integer pivoting keeps every entry a minor."""

    def __init__(self, rows: FormulaMatrix) -> None:
        self.entries = fmpz_mat([fmpq_mat([list(map(fraction, row))]).numer_denom()[0].entries() for row in rows])
        self.scale = fmpz(1)

    @property
    def weight(self) -> int:
        """How many times dearer its entries are to multiply than small numbers."""
        return 1 + self.scale.bit_length() // 200

    def entry(self, row: int, column: int) -> Formula:
        return Formula(self.entries[row, column])

    def pivot(self, row: int, column: int) -> None:
        entries, pivot = self.entries, self.entries[row, column]
        down = fmpz_mat([[entries[i, column]] for i in range(entries.nrows())])
        across = fmpz_mat([[entries[row, j] for j in range(entries.ncols())]])
        down[row, 0], across[0, column] = pivot - self.scale, pivot + self.scale
        self.entries = (entries * pivot - down * across) / (self.scale if pivot > 0 else -self.scale)
        self.scale = abs(pivot)


class _AlgebraicTableau:
    """The same with a scale of 1, for entries that are not all fractions."""

    weight = 100

    def __init__(self, rows: FormulaMatrix) -> None:
        self.entries = [[reduced(entry) for entry in row] for row in rows]

    def entry(self, row: int, column: int) -> Formula:
        return self.entries[row][column]

    def pivot(self, row: int, column: int) -> None:
        pivot = self.entries[row][column]
        down = [pivot - 1 if i == row else entries[column] for i, entries in enumerate(self.entries)]
        across = [reduced((pivot + 1 if j == column else entry) / pivot) for j, entry in enumerate(self.entries[row])]
        self.entries = [
            [reduced(a - factor * b) if b else a for a, b in zip(entries, across)] if factor else entries
            for entries, factor in zip(self.entries, down)
        ]


def lemke(game: SequenceGame, work: Work) -> Basis:
    work.spend(sum(plans.size for plans in game.plans) ** 2 // 200, "writing out the sequence form")
    directions = [plans.directions(range(plans.size)) for plans in game.plans]
    pairs = [(side, sequence) for side, plans in enumerate(game.plans) for sequence in range(1, plans.size)]
    rows = []
    for side, own in enumerate(directions):
        other = directions[1 - side]
        for sequence in range(1, game.plans[side].size):
            if sequence in own:  # its regret, in the other's weights and the regrets of the base actions
                rows.append({(side, s): Formula(step) for s, step in own[sequence].items() if s not in own})
            else:  # the weight of a base action, in the weights of the side's other actions
                rows.append({(side, s): Formula(-steps[sequence]) for s, steps in own.items() if sequence in steps})
        for sequence, gains in zip(own, restricted(game.gains(side), own.values(), other.values())):
            if sequence:
                rows[len(rows) - game.plans[side].size + sequence] |= {(1 - side, s): f for s, f in zip(other, gains)}
    is_regret = [sequence in directions[side] for side, sequence in pairs]
    tableau = [
        [-row.get((0, 0), row.get((1, 0), ZERO)), *(row.get(pair, ZERO) for pair in pairs), -ONE if covered else ZERO]
        for row, covered in zip(rows, is_regret)
    ]
    swapped = _complementary_path(tableau, work)
    weighted = [pair for i, pair in enumerate(pairs) if (i in swapped) == is_regret[i]]
    return basis_of(game, [[sequence for owner, sequence in weighted if owner == side] for side in (0, 1)])


def _complementary_path(rows: FormulaMatrix, work: Work) -> set[int]:
    """The pairs that end with their other variable basic. Variable i starts basic, and ~i is its complement."""
    size = len(rows)
    if all(sign(row[0]) >= 0 for row in rows):
        return set()
    is_algebraic = any(entry.variables for row in rows for entry in row)
    tableau = _AlgebraicTableau(rows) if is_algebraic else _IntegerTableau(rows)
    basic, artificial = list(range(size)), size
    columns = {~i: i + 1 for i in range(size)} | {artificial: size + 1}
    entering, direction = artificial, -1
    while True:
        column = columns[entering]
        steps = {i: step * direction for i in range(size) if sign(step := tableau.entry(i, column)) == direction}
        work.spend(1 + size * size * tableau.weight // 4000, "following Lemke's path")
        tied = _least(list(steps), {i: tableau.entry(i, 0) / step for i, step in steps.items()})
        tied = [i for i in tied if basic[i] == artificial] or tied
        for variable in range(size):
            if len(tied) == 1:
                break
            if variable in columns:
                tied = _least(tied, {i: tableau.entry(i, columns[variable]) / steps[i] for i in tied})
            else:
                tied = [i for i in tied if basic[i] != variable]
        (row,) = tied
        tableau.pivot(row, column)
        leaving, basic[row] = basic[row], entering
        if leaving == artificial:
            return {~variable for variable in basic if variable < 0}
        columns[leaving] = columns.pop(entering)
        entering, direction = ~leaving, 1


def _least(rows: Sequence[int], ratios: dict[int, Formula]) -> list[int]:
    least = [rows[0]]
    for row in rows[1:]:
        if (order := compare(ratios[row], ratios[least[0]])) <= 0:
            least = [row] if order else [*least, row]
    return least
