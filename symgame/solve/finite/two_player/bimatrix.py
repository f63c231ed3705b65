"""The payoff matrices of a stage with at most two movers: its reduced form, less strictly dominated strategies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias, TypeVar

from symgame.algebra import ONE, ZERO, Formula, Region, Signs, common_factor, reduced, signs_on, total, where
from symgame.algebra.box import box_around, signs_in_box
from symgame.model.finite.strategic_form import StrategicForm, behaviour, reduced_form, reduced_strategy_count
from symgame.model.finite.tree import InformationSet, Profile
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.supports import Support, Use
from symgame.solve.finite.two_player.bitsets import members
from symgame.solve.finite.two_player.extreme.polytope import Polytope
from symgame.solve.finite.two_player.one.sequence_game import FormulaMatrix, fraction
from symgame.solve.work import Work

Weight = TypeVar("Weight")
Subtable: TypeAlias = tuple[int, int]  # a bit for each of some rows, and for each of some columns
Mix: TypeAlias = dict[int, Formula]  # a probability for each strategy of a side that is played


def holds(part: Subtable, other: Subtable) -> bool:
    return not other[0] & ~part[0] and not other[1] & ~part[1]


@dataclass(frozen=True, eq=False)
class Bimatrix:
    """Strategies are counted among those kept. A side that never moves has one."""

    form: StrategicForm
    players: tuple[int | None, int | None]
    kept: tuple[list[int], list[int]]  # the places of each side's strategies in the form
    # For each side, a row for each of its strategies with what the other's strategies gain against it.
    # These are polynomials with whole coefficients, and lead to the game's own best replies on `valid`.
    replies: tuple[FormulaMatrix, FormulaMatrix]
    valid: Region

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.kept[0]), len(self.kept[1])

    @property
    def whole(self) -> Subtable:
        return (1 << len(self.kept[0])) - 1, (1 << len(self.kept[1])) - 1

    @cached_property
    def polytopes(self) -> list[Polytope]:
        """For a game of fractions."""
        matrices = ([[int(fraction(entry)) for entry in row] for row in matrix] for matrix in self.replies)
        return [Polytope(matrix, side) for side, matrix in enumerate(matrices)]

    def _by_player(self, mixes: Sequence[Mix]) -> Iterator[dict[int, Formula]]:
        for player in range(len(self.form.shape)):
            side = self.players.index(player) if player in self.players else None
            yield {0: ONE} if side is None else {self.kept[side][i]: p for i, p in sorted(mixes[side].items())}

    def play(self, mixes: Sequence[Mix]) -> Profile:
        play: dict[InformationSet, tuple[Formula, ...]] = {}
        for sets, strategies, mix in zip(self.form.sets, self.form.strategies, self._by_player(mixes)):
            if len(sets) == 1:
                play[sets[0]] = tuple(mix.get(i, ZERO) for i in range(len(strategies)))
            else:
                own = behaviour(sets, {strategies[i]: p for i, p in mix.items()})
                play |= {at: tuple(map(reduced, probabilities)) for at, probabilities in own.items()}
        return play

    def chooser(self, side: int) -> InformationSet:
        """The set at which a side chooses, if it has only one."""
        (at,) = (
            at for sets in self.form.sets for at in sets if at.player == self.players[side] and len(at.actions) > 1
        )
        return at

    def support(self, played: Sequence[int]) -> Support:
        """From a mask of strategies for each side, which chooses at one set."""
        support: Support = {at: (Use.IN,) for sets in self.form.sets for at in sets}
        for side, own in enumerate(played):
            at, actions = self.chooser(side), {self.kept[side][i] for i in members(own)}
            support[at] = tuple(Use.IN if action in actions else Use.OUT for action in range(len(at.actions)))
        return support

    def named(self, mixes: Sequence[Mix]) -> tuple[tuple[tuple[str, Formula], ...], ...]:
        return tuple(
            tuple((names[i], p) for i, p in mix.items()) for names, mix in zip(self._names, self._by_player(mixes))
        )

    @cached_property
    def _names(self) -> list[list[str]]:
        return [self.form.names(player) for player in range(len(self.form.shape))]

    def cell(self, row: int, column: int) -> tuple[Formula, ...]:
        width = 1 if self.players[1] is None else self.form.shape[self.players[1]]
        return self.form.cells[self.kept[0][row] * width + self.kept[1][column]]

    def earning(self, player: int, mixes: Sequence[dict[int, Weight]], one: Weight) -> list[list[tuple[int, Weight]]]:
        """Mixes that pay the player as an equilibrium does. A mover earns the same with each strategy that it plays."""
        return [[(min(mix), one)] if player == mover else list(mix.items()) for mix, mover in zip(mixes, self.players)]

    def payoffs(self, equilibrium: Sequence[Mix]) -> tuple[Formula, ...]:
        def payoff(player: int) -> Formula:
            x, y = self.earning(player, equilibrium, ONE)
            return reduced(total(p * q * self.cell(i, j)[player] for i, p in x for j, q in y))

        return tuple(map(payoff, range(len(self.form.shape))))


def bimatrix(stage: Stage, work: Work) -> Bimatrix:
    rows, columns, *_ = *stage.tree.movers, None, None
    height, width = (1 if p is None else reduced_strategy_count(stage.form, p) for p in (rows, columns))
    work.spend(height * width // 20, "writing out the strategic form")
    form, valid, gains = reduced_form(stage.tree), Region.EVERYWHERE, []
    for player in (rows, columns):
        entries = [ZERO if player is None else cell[player] for cell in form.cells]
        scale = _positive_scale(entries, stage.region)
        valid &= where(scale, Signs.GT) & where(scale.denominator, Signs.NE)
        scale *= stage.better
        gains.append([[entry / scale for entry in entries[i * width : (i + 1) * width]] for i in range(height)])
    own = [gains[0], [list(column) for column in zip(*gains[1])]]
    kept = _undominated(own, stage.region)
    first, second = ([[own[1 - side][j][i] for j in kept[1 - side]] for i in kept[side]] for side in (0, 1))
    if (len(kept[0]), len(kept[1])) != (height, width):
        valid &= stage.region
    return Bimatrix(form, (rows, columns), kept, (first, second), valid)


def _positive_scale(entries: Sequence[Formula], region: Region) -> Formula:
    """A formula that is positive on the region, and that divides the entries into polynomials."""
    number, factors = common_factor(entries).factored()
    scale = Formula(abs(number))
    for factor, exponent in factors:
        signs = signs_on(factor, region)
        if signs in (Signs.LT, Signs.GT):
            scale *= (factor if signs is Signs.GT else -factor) ** exponent
        elif exponent < 0:
            scale *= factor ** (exponent - exponent % 2)
    return scale


def _undominated(gains: Sequence[FormulaMatrix], region: Region) -> tuple[list[int], list[int]]:
    """What is left when strategies that another one plainly beats all over the region go, round by round."""
    box = box_around(region)

    def exceeds(left: Formula, right: Formula) -> bool:
        if left.number is not None and right.number is not None:
            return bool(left.number > right.number)
        return signs_in_box(left - right, box) is Signs.GT

    kept = [list(range(len(matrix))) for matrix in gains]
    side, quiet = 0, 0
    while quiet < 2:
        rows, others, before = gains[side], kept[1 - side], kept[side]
        kept[side] = [
            i for i in before if not any(all(exceeds(rows[k][j], rows[i][j]) for j in others) for k in before if k != i)
        ]
        side, quiet = 1 - side, quiet + 1 if kept[side] == before else 1
    return kept[0], kept[1]
