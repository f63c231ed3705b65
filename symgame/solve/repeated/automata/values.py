"""What each position is worth to a player: the solution of "value = gain + discount × expected next value"."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from symgame.algebra import ONE, ZERO, Formula, Region, Signs, intersection, is_empty, total, where
from symgame.calculus.functions import lowest, power
from symgame.solve.repeated.automata.chart import Chart, Clock, Position
from symgame.solve.repeated.automata.courses import Course


class Equation(NamedTuple):
    """A value is the constant, and the weighted values of other positions."""

    constant: Formula
    weights: Mapping[Position, Formula]


@dataclass(frozen=True)
class Values:
    chart: Chart
    player: int
    changed: Mapping[Position, Course]  # where the player leaves the profile; a counted phase goes by its first round

    def course(self, position: Position) -> Course:
        first = position._replace(clock=Clock.ALL) if position.clock else position
        return self.changed.get(first) or self.chart.kept(position)

    def one_round(self, position: Position, course: Course) -> Equation:
        weights: dict[Position, Formula] = {}
        for exit, chance in course.exits.items():
            following = self.chart.after(position, exit)
            weights[following] = weights.get(following, ZERO) + self.chart.discount(position, self.player) * chance
        return Equation(course.gains[self.player], {each: weight for each, weight in weights.items() if weight})

    def worth(self, position: Position, course: Course) -> Formula:
        """Of this round, with the values of what follows."""
        constant, weights = self.one_round(position, course)
        return lowest(constant + total(weight * self.of[following] for following, weight in weights.items()))

    def staying(self, first: Position) -> Formula:
        """The discounted chance that the count of a phase goes on."""
        return self.one_round(first, self.course(first)).weights.get(first._replace(clock=Clock.ALL_BUT_ONE), ZERO)

    @cached_property
    def _counted(self) -> list[Position]:
        return [position for position in self.chart.arrivals if position.clock is Clock.ALL]

    @cached_property
    def facts(self) -> Region:
        """What is true of the powers in the values."""
        ratios = [(ratio, self.chart.length(first)) for first in self._counted if (ratio := self.staying(first))]
        powers = [(ratio, power(ratio, length)) for ratio, length in ratios]
        return intersection(
            where(x, Signs.GT) & where(1 - x, Signs.GT) & where(ratio - x, Signs.GE) for ratio, x in powers
        )

    @cached_property
    def equations(self) -> dict[Position, Equation]:
        found = {position: self.one_round(position, self.course(position)) for position in self.chart.arrivals}
        for first in self._counted:
            rest, ratio = first._replace(clock=Clock.ALL_BUT_ONE), self.staying(first)
            if not ratio:
                found[rest] = found[first]
                continue
            if not is_empty(self.chart.game.domain & where(ratio, Signs.LE)):
                raise self.chart.needs_length(first, "the discount, or the chance to stay, can be zero")
            exit = next(exit for exit in self.course(first).exits if self.chart.after(first, exit) == rest)
            then, one = self.chart.after(first._replace(clock=Clock.ONE), exit), found[first]
            whole = power(ratio, self.chart.length(first))
            for position, end in ((first, whole), (rest, whole / ratio)):
                rounds = (ONE - end) / (ONE - ratio)
                weights = {each: rounds * weight for each, weight in one.weights.items() if each != rest}
                found[position] = Equation(rounds * one.constant, weights | {then: weights.get(then, ZERO) + end})
        return found

    @cached_property
    def of(self) -> dict[Position, Formula]:
        self.chart.work.spend(1 + len(self.equations) // 8, "summing the gains")
        return solved(self.equations)


def solved(equations: Mapping[Position, Equation]) -> dict[Position, Formula]:
    """By elimination from the last position back. No pivot is zero, since every loop is discounted."""
    rows = {position: (constant, dict(weights)) for position, (constant, weights) in equations.items()}
    users: dict[Position, set[Position]] = {position: set() for position in rows}
    for position, (_, weights) in rows.items():
        for other in weights:
            users[other].add(position)
    done = set()
    for position in reversed(rows):
        constant, weights = rows[position]
        pivot = ONE - weights.pop(position, ZERO)
        constant, weights = rows[position] = constant / pivot, {each: w / pivot for each, w in weights.items()}
        done.add(position)
        for user in users[position] - done:
            earlier, own = rows[user]
            share = own.pop(position)
            for other, weight in weights.items():
                own[other] = own.get(other, ZERO) + share * weight
                users[other].add(user)
            rows[user] = earlier + share * constant, own
    values: dict[Position, Formula] = {}
    for position, (constant, weights) in rows.items():
        values[position] = lowest(constant + total(weight * values[other] for other, weight in weights.items()))
    return values
