"""What an agent can get by deviating, and the conditions that this puts on an equilibrium.

Where a deviation leads to a subgame with several equilibria, the worst one for the deviator is all that counts: a
course of play holds exactly if some continuation makes each deviation no better.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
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
    pruned,
    simplify,
    union,
    unknown,
    without,
)
from symgame.calculus.functions import RUIN, calls_in, depends_on, substitute
from symgame.calculus.signs import holds, known, projected, with_values
from symgame.solve.continuous.stage import Agent, Outcome, Stage
from symgame.solve.objective import Face, Objective, objectives
from symgame.solve.work import Work

LEVEL = unknown("level", 10**12)


class Local(NamedTuple):
    """Points of an outcome that pass the agent's first-order conditions, or to which none apply."""

    when: Region
    objective: Objective | None = None
    face: Face | None = None


class Gain(NamedTuple):
    """Where the agent gains by some point of this piece. Its variables have primes."""

    when: Region
    piece: Objective | None  # None where the later play is a continuum


def primed(variable: Variable) -> Variable:
    return variable._replace(position=variable.position + 10**9, name=f"{variable.name}′")


class Deviations:
    def __init__(self, agent: Agent, stage: Stage, better: int, work: Work) -> None:
        self.agent, self.stage, self.better, self.work = agent, stage, better, work
        self.variables = tuple(choice.variable for choice in agent.choices)
        self.primes = {variable: Formula(primed(variable)) for variable in self.variables}
        self._locals: dict[int, list[Local]] = {}
        self._primed: dict[int, dict[Objective, Objective]] = {}

    def worth(self, outcome: Outcome) -> Formula | None:
        """What the agent maximises. None is −∞."""
        amount = outcome.amounts[self.agent.player]
        return None if RUIN in amount.variables else amount * self.better

    def own_part(self, whole: Outcome) -> int:
        """The position of the agent's outcome that is part of this one of the stage."""
        return next(i for i, outcome in enumerate(self.agent.outcomes) if outcome.ends <= whole.ends)

    # The worst continuations

    @cached_property
    def _continuations(self) -> list[tuple[Outcome, Formula | None]]:
        """Each way in which play may go on after a deviation, with its worth. Its free variables have primes."""
        found = []
        for outcome in self.agent.threats:
            worth, when = self.worth(outcome), outcome.when
            if worth is None or not depends_on(worth, outcome.free):
                found.append(
                    (outcome._replace(when=projected(when, outcome.free) if outcome.free else when, free=()), worth)
                )
            else:
                primes = {variable: Formula(primed(variable)) for variable in outcome.free}
                renamed = outcome._replace(when=with_values(when, primes), free=tuple(map(primed, outcome.free)))
                found.append((renamed, substitute(worth, primes)))
        return found

    def _held(self, level: Formula, signs: Signs, within: Region, but: Outcome | None = None) -> Region:
        """The part of the region in which some continuation is worth less than the level, or no more."""
        parts = []
        for outcome, worth in self._continuations:
            if worth is None or (but and outcome.ends == but.ends and not outcome.free):
                continue
            for cell in (within & outcome.when & holds(worth - level, signs)).cells:
                if not is_empty(known((part := Region((cell,))) & self.stage.given)):
                    self.work.spend(1, "finding the worst continuations")
                    parts.append(projected(part, outcome.free) if outcome.free else part)
        return union(simplify(part, self.stage.given) for part in parts)

    @cached_property
    def _tempting(self) -> Region:
        """Where a deviation is worth more than LEVEL, however play goes on."""
        given = self.stage.given
        feasible = union(projected(o.when, o.free) for o, worth in self._continuations if worth is not None)
        held = self._held(Formula(LEVEL), Signs.LE, Region.EVERYWHERE)
        return with_values(simplify(without(simplify(feasible, given) & given, held), given), self.primes)

    def _divided(self, outcome: Outcome, worth: Formula) -> tuple[Region, Region, Region]:
        """The outcome in three parts: where its worth is a limit of the least, where it is the least, and the rest.

        A threat that needs an equation in the agent's variables, such as a later mover's tie, can be avoided by any
        small change. So it does not lower the supremum, and the first-order conditions still hold on it.
        """
        given, when = self.stage.given, outcome.when
        threats = self._held(worth, Signs.LT, when, outcome) if self.stage.has_subgames else Region.NOWHERE
        if not threats.cells:
            return simplify(when, given), Region.NOWHERE, Region.NOWHERE
        ties = {cell: [f for f, signs in cell if signs is Signs.EQ and self._is_tie(f, when)] for cell in threats.cells}
        wide = Region(tuple(cell for cell, equations in ties.items() if not equations))
        apart = intersection(holds(equations[0], Signs.NE) for equations in ties.values() if equations)
        dense, stuck = [], []
        for cell in simplify(without(when & given, wide), given).cells:
            piece = Objective(cell, worth, self.variables, given)
            is_connected = len(self.variables) == 1 or piece.is_polyhedral
            avoidable = projected(piece.region & apart & given, self.variables) if is_connected else Region.NOWHERE
            avoidable = simplify(avoidable, given)
            dense.append(piece.region & avoidable if not implies(piece.region & given, avoidable) else piece.region)
            stuck.append(without(piece.region & given, avoidable))
        return union(dense), without(union(stuck), threats), wide | (union(stuck) & threats)

    def _is_tie(self, equation: Formula, region: Region) -> bool:
        return depends_on(equation, self.variables) and not is_empty(
            region & self.stage.given & holds(equation, Signs.NE)
        )

    def _pieces(self, position: int) -> dict[Objective, Objective]:
        """Of one continuation, each with its primed copy. The supremum over all is the most that the agent can get."""
        if position not in self._primed:
            outcome, worth = self._continuations[position]
            assert worth is not None
            dense, least, _ = self._divided(outcome, worth)
            variables = tuple(map(primed, self.variables))
            self._primed[position] = {
                piece: Objective(cell, substitute(piece.value, self.primes), variables, piece.given)
                for piece in self._objectives(dense | least, worth)
                for cell in with_values(piece.region, self.primes).cells
            }
        return self._primed[position]

    def _objectives(self, region: Region, worth: Formula) -> list[Objective]:
        pieces = objectives(region, worth, self.variables, self.stage.given)
        return [piece for piece in pieces if not is_empty(piece.region & self.stage.given)]

    # Conditions

    def local(self, position: int) -> list[Local]:
        """Parts of one of the agent's outcomes that hold every point at which the agent is content."""
        if position not in self._locals:
            self._locals[position] = list(self._local(position))
        return self._locals[position]

    def _local(self, position: int) -> Iterator[Local]:
        outcome = self.agent.outcomes[position]
        if (worth := self.worth(outcome)) is None:
            yield Local(outcome.when)
            return
        dense, least, threatened = self._divided(outcome, worth)
        for piece in self._objectives(dense | least, worth):
            yield from (Local(face.when, piece, face) for face in piece.faces)
        if threatened.cells:
            yield Local(threatened)

    def gains(self, position: int, local: Local, values: Mapping[Variable, Formula], when: Region) -> Iterator[Gain]:
        """Parts of the region, which do not overlap, in which the agent gains by leaving the point."""
        worth = self.worth(self.agent.outcomes[position])
        level = None if worth is None else substitute(worth, values)
        others = {**values, **self.primes}
        open_to_it = [
            position
            for position, (outcome, worth) in enumerate(self._continuations)
            if worth is not None and not is_empty(with_values(outcome.when, others) & when)
        ]
        if any(self._continuations[position][0].free for position in open_to_it):
            if level is None:
                raise Undecided
            variables = [*map(primed, self.variables)]
            tempting = with_values(self._tempting, {**values, LEVEL: level}, variables) & when
            if (gainful := projected(tempting, variables)).cells:
                yield Gain(gainful, None)
            return
        pieces = {piece: copy for position in open_to_it for piece, copy in self._pieces(position).items()}
        for piece, deviation in pieces.items():
            if not when.cells or (piece == local.objective and piece.is_single_peaked) or _shares_peak(local, piece):
                continue
            if (gainful := pruned(deviation.above(level, values, when, self.work))).cells:
                yield Gain(gainful, deviation)
                when = without(when, gainful)


def _shares_peak(local: Local, piece: Objective) -> bool:
    """Whether the point is stationary, and the piece carries the same hill on, past a line that matters to others.

    Comparing their heights instead would leave conditions such as log(1 + z) ≤ z, which are not seen to hold.
    """
    own, face, functions = local.objective, local.face, calls_in([piece.value])
    if not (own and face and functions) or face.binding or own == piece or own.value != piece.value:
        return False
    if depends_on(piece.value.denominator, piece.variables) or any(each.call[0] != "log" for each in functions):
        return False
    if any(signs is Signs.EQ for _, signs in own.cell):
        return False
    common = Region((tuple(condition for condition in piece.cell if condition in own.cell),))
    hull = intersection([common, *(holds(each.call[1], Signs.GT) for each in functions)])
    return len(hull.cells) == 1 and Objective(hull.cells[0], piece.value, piece.variables, piece.given).is_single_peaked
