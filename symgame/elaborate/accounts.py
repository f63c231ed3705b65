"""What a play has gained and reported so far, and the leaf that this gives at its end."""

from collections.abc import Sequence
from typing import NamedTuple

from symgame.algebra import ZERO, Formula, Signs
from symgame.diagnostics import Place, mistake
from symgame.elaborate import arithmetic, ruin
from symgame.elaborate.program import Program
from symgame.elaborate.scope import Scope
from symgame.model.ending import Made, State, Value
from symgame.model.game import Leaf
from symgame.syntax.slips import quoted
from symgame.syntax.spelling import spell_formula


class Earlier(NamedTuple):
    """The rounds that are over, in a repeated game that is written out as one tree."""

    rounds: int = 0  # with the opening
    payoffs: tuple[Formula, ...] = ()
    weights: tuple[Formula, ...] = ()  # of the present round, for each player
    seen: tuple[int, ...] = ()  # by each player before it

    def with_round(self, gains: tuple[Formula, ...]) -> tuple[Formula, ...]:
        if not self.rounds:
            return gains
        return tuple(paid + weight * gain for paid, weight, gain in zip(self.payoffs, self.weights, gains))


class Account(NamedTuple):
    payoffs: tuple[Formula, ...] = ()  # empty until something is paid
    leaves_rest: bool = False  # one number was given for two players, so the second gets the rest
    reports: tuple[tuple[str, Formula], ...] = ()
    # Kept only in a repeated game.
    moves: tuple[Made, ...] = ()
    shown: tuple[tuple[str, Value], ...] = ()
    states: tuple[State, ...] = ()
    earlier: Earlier = Earlier()

    def paid(self, amounts: Sequence[Formula], program: Program, scope: Scope, place: Place) -> "Account":
        is_single = program.declared.zero_sum and len(amounts) == 1
        if is_single:
            amounts = amounts[0], -amounts[0]
        if self.payoffs:
            budget = scope.cases.budget
            for pair in zip(self.payoffs, amounts):
                arithmetic.check_pair(*pair, budget, place)
                ruin.check_sum(pair[0], pair[1], scope, place)
            amounts = [arithmetic.checked(a + b, budget, place) for a, b in zip(self.payoffs, amounts)]
        return self._replace(payoffs=tuple(amounts), leaves_rest=self.leaves_rest or is_single)

    def reported(self, name: str, value: Formula) -> "Account":
        return self._replace(reports=tuple((dict(self.reports) | {name: value}).items()))

    def leaf(self, total: Formula, program: Program, scope: Scope, place: Place) -> Leaf:
        payoffs = self.payoffs or (ZERO,) * len(program.declared.players)
        if program.declared.zero_sum and (self.payoffs or not program.repetition):
            both = payoffs[0] + payoffs[1]
            if both or (self.payoffs and not self.leaves_rest):
                _check_total(both, total, scope, place)
            payoffs = payoffs[0], total - payoffs[0]
        reports = dict(self.reports)
        leaf = Leaf(payoffs, reports=tuple(reports.get(name, ZERO) for name in program.reports))
        if scope.cases.has_functions:
            ruin.check_end(leaf, -1 if program.declared.costs else 1, scope, place)
        return leaf


def _check_total(both: Formula, total: Formula, scope: Scope, place: Place) -> None:
    if (when := scope.cases.failure(both - total, Signs.EQ, scope.drawn, place)) is not None:
        kind, amount = ("constant-sum", quoted(spell_formula(total))) if total else ("zero-sum", "zero")
        hint = f"give the first player's payoff alone, or remove `{kind}`"
        raise mistake(f"the game is {kind}, but these payoffs do not add up to {amount}{when}", place, hint)
