"""Nash equilibria of a game in stages: off the path the others need not play well, so they hold a deviator down."""

from functools import cache, partial

from symgame.algebra import ZERO, Formula, Region, Signs, intersection, simplify, union, unknown, without
from symgame.calculus.functions import RUIN
from symgame.calculus.signs import holds, projected
from symgame.model.continuous.rules import Choice, Node
from symgame.model.family import Family
from symgame.solve.continuous.induction import History, Induction, Subgame
from symgame.solve.continuous.stage import Continuations, Stage, stage_at
from symgame.solve.work import Work


class NashInduction(Induction):
    def __init__(self, root: Node, better: int, work: Work) -> None:
        super().__init__(root, better, work)
        self.levels = 0
        self._held = cache(self._held_to)

    def stage(self, root: Node, history: History, inner: tuple[Subgame, ...]) -> tuple[Stage, Region]:
        below = {subgame.root: subgame.families for subgame in inner}
        return stage_at(root, history.given, below, partial(self._threats, inner) if inner else None), Region.NOWHERE

    def _threats(self, subgames: tuple[Subgame, ...], player: int) -> Continuations:
        return {subgame.root: [self._held(subgame, player)] for subgame in subgames}

    def _held_to(self, subgame: Subgame, player: int) -> Family[Choice]:
        """The levels to which the others have pure strategies that hold the player, as a family with that payoff."""
        self.levels += 1
        level, given = unknown(f"level{self.levels}", 10**11 + self.levels), subgame.history.given
        stage = stage_at(subgame.root, given, self._threats(subgame.inner, player))
        held, feasible = [], []
        for outcome in stage.outcomes:
            amount = outcome.amounts[player]
            low = (
                Region.EVERYWHERE
                if RUIN in amount.variables
                else holds((amount - Formula(level)) * self.better, Signs.LE)
            )
            held.append(projected(outcome.when & low & given, outcome.free))
            feasible.append(projected(outcome.when & given, outcome.free))
        own = [choice.variable for choice in stage.moves if choice.player == player]
        others = {choice.variable: region for choice, region in stage.moves.items() if choice.player != player}
        escapes = projected(without(union(feasible), union(held)), own)
        self.work.spend(len(escapes.cells), "finding the harshest punishments")
        when = projected(without(intersection([given, *others.values()]), escapes), others)
        amounts = tuple(Formula(level) if i == player else ZERO for i in range(len(stage.outcomes[0].amounts)))
        return Family(simplify(when, given), (level,), {}, amounts)
