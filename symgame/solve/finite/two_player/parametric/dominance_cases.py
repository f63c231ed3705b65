"""The part of a table with one parameter that survives iterated strict dominance, for every value at once."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_

from flint import fmpz_mpoly

from symgame.algebra.sign_table import CellMask, SignTable, bounds_of
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.two_player.bimatrix import Bimatrix, Subtable, holds
from symgame.solve.finite.two_player.bitsets import bits
from symgame.solve.finite.two_player.parametric.minors import basis_count

FEWEST_BASES_TO_SPLIT = 300


@dataclass(frozen=True)
class DominanceCases:
    """Each part holds every equilibrium of the cells that are given to it."""

    parts: list[Subtable]
    # For each side and each two of its strategies, what the first earns more against each of the other's.
    gaps: Sequence[dict[tuple[int, int], list[fmpz_mpoly]]] = ()

    @property
    def polynomials(self) -> list[fmpz_mpoly]:
        return [gap for side in self.gaps for row in side.values() for gap in row]

    def cells(self, line: SignTable, domain: CellMask) -> dict[Subtable, CellMask]:
        """The cells of each part. The sign table must hold `polynomials`."""
        if not self.gaps:
            return {self.parts[0]: domain}
        found = dict.fromkeys(self.parts, 0)
        for survivors, cells in _survivors(self.gaps, line, domain).items():
            found[next(part for part in self.parts if holds(part, survivors))] |= cells
        return found


def dominance_cases(game: Bimatrix, stage: Stage) -> DominanceCases:
    whole, (letter,) = DominanceCases([game.whole]), stage.variables
    if basis_count(whole.parts) < FEWEST_BASES_TO_SPLIT or min(game.shape) < 2:
        return whole
    gaps = []
    for replies in game.replies[::-1]:
        own = [[entry.top_in(stage.variables) for entry in row] for row in zip(*replies)]
        pairs = itertools.combinations(range(len(own)), 2)
        gaps.append({(i, k): [a - b for a, b in zip(own[i], own[k])] for i, k in pairs})
    line = SignTable(letter, DominanceCases([], gaps).polynomials + bounds_of(stage.region, letter))
    found = _survivors(gaps, line, line.cells(stage.region))
    parts = [part for part in found if not any(other != part and holds(other, part) for other in found)]
    return DominanceCases(parts, gaps) if parts and basis_count(parts) < basis_count(whole.parts) else whole


def _survivors(
    gaps: Sequence[dict[tuple[int, int], list[fmpz_mpoly]]], line: SignTable, domain: CellMask
) -> dict[Subtable, CellMask]:
    signs = [{pair: list(map(line.signs, row)) for pair, row in side.items()} for side in gaps]
    alive = [[domain] * (max(side)[1] + 1) for side in gaps]
    before = None
    while alive != before:
        before = [list(own) for own in alive]
        for side, own in enumerate(alive):
            for (i, k), row in signs[side].items():
                against = list(zip(row, alive[1 - side]))
                own[k] &= ~reduce(and_, (positive | ~cells for (positive, _), cells in against))
                own[i] &= reduce(or_, ((positive | zero) & cells for (positive, zero), cells in against))
    found: dict[Subtable, CellMask] = {}
    for cell in bits(domain):
        rows, columns = (sum(1 << i for i, cells in enumerate(own) if cells & cell) for own in alive)
        found[rows, columns] = found.get((rows, columns), 0) | cell
    return found
