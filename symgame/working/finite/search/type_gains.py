"""What each type of two players gains by a switch, against each type and action of the other; and what that rules out.

A *veto* is an action that, played by all a player's types, leaves every type of the other indifferent, as a refusal to
trade does. With vetoes set aside, an action that is worse whenever it matters is strictly worse.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence

from symgame.algebra import ZERO, Formula, Signs, product, reduced, signs_on, total
from symgame.model.finite.tree import Chance, Decision, FiniteGame, InformationSet, Leaf
from symgame.working.finite.records.pure_search import CutOff, Gains, Outdone, Plan
from symgame.working.finite.search.search_state import TooLong, mover_at

Types = Sequence[InformationSet]


class TypeGains:
    def __init__(self, game: FiniteGame) -> None:
        self.game, tree = game, game.shape
        self.sides = [tuple(tree.information_sets(player)) for player in tree.movers]
        self.left = {at: list(at.actions) for side in self.sides for at in side}
        self.joint: dict[tuple[InformationSet, InformationSet], Formula] = defaultdict(lambda: ZERO)
        self.paid: dict[tuple[InformationSet, str, InformationSet, str], Formula] = defaultdict(lambda: ZERO)
        for position, leaf in enumerate(tree.nodes):
            if isinstance(leaf, Leaf):
                path = [(tree.nodes[above], branch) for above, branch in tree.path(position)]
                chance = product(node.odds[i] for node, i in path if isinstance(node, Chance))
                moves = [(n.at, n.at.actions[i]) for n, i in path if isinstance(n, Decision) and n.at in self.left]
                if len(moves) != 2:
                    raise TooLong
                for (at, action), (other, met) in (moves, moves[::-1]):
                    self.paid[at, action, other, met] += chance * leaf.payoffs[at.player] * game.better
                    self.joint[at, other] += chance / (len(at.actions) * len(other.actions))
        if any(len({at.actions for at in side}) > 1 for side in self.sides):
            raise TooLong
        self.vetoes: dict[int, str] = {}

    def rivals(self, at: InformationSet) -> Types:
        return self.sides[at in self.sides[0]]

    def sign(self, value: Formula) -> Signs:
        return signs_on(value, self.game.domain)

    def gains(self, at: InformationSet, action: str, over: str, in_full: bool = False) -> Gains:
        """Against the types that it may meet, and the actions that they have left."""
        met = [other for other in self.rivals(at) if self.joint[at, other]]
        whole = total(self.joint[at, other] for other in met)
        if any(self.sign(self.joint[at, other]) is not Signs.GT for other in met):
            raise TooLong
        amounts = tuple(
            tuple(
                (b, reduced((self.paid[at, action, other, b] - self.paid[at, over, other, b]) / self.joint[at, other]))
                for b in (other.actions if in_full else self.left[other])
            )
            for other in met
        )
        beliefs = tuple(reduced(self.joint[at, other] / whole) for other in met)
        others = tuple(mover_at(self.game, other) for other in met)
        return Gains(mover_at(self.game, at), action, over, others, beliefs, amounts)

    def expected(self, at: InformationSet, action: str, over: str, plan: Plan) -> Formula:
        rivals = self.rivals(at)
        gaps = (self.paid[at, action, other, b] - self.paid[at, over, other, b] for other, b in zip(rivals, plan))
        return reduced(total(gaps) / total(self.joint[at, other] for other in rivals))

    def set_vetoes_aside(self) -> None:
        for side, others in (self.sides, self.sides[::-1]):
            switches = [(at, action, at.actions[0]) for at in others for action in at.actions[1:]]
            found = [b for b in side[0].actions if not any(self.expected(*s, (b,) * len(side)) for s in switches)]
            if len(found) == 1:
                self.vetoes[side[0].player] = found[0]

    def plans(self, side: Types) -> list[Plan]:
        veto = {self.vetoes.get(side[0].player)}
        return [plan for plan in itertools.product(*(self.left[at] for at in side)) if set(plan) != veto]

    @property
    def is_symmetric(self) -> bool:
        first, second = self.sides
        twin = dict(zip((*first, *second), (*second, *first)))
        return [at.actions for at in first] == [at.actions for at in second] and all(
            value == self.paid[twin[at], a, twin[other], b]
            and self.joint[at, other] == self.joint[twin[at], twin[other]]
            for (at, a, other, b), value in [*self.paid.items()]
        )

    def eliminate(self) -> Iterator[Outdone]:
        """Round by round, until nothing goes or a player has only the veto left."""
        is_symmetric, number = self.is_symmetric, 0
        while all(map(self.plans, self.sides)):
            number += 1
            found = [(at, step) for at in self.left for a in self.left[at] if (step := self._outdone(at, a, number))]
            if not found:
                return
            for at, step in found:
                self.left[at].remove(step.gains.over)
                if not is_symmetric or at in self.sides[0]:
                    yield step

    def _outdone(self, at: InformationSet, action: str, number: int) -> Outdone | None:
        for better in self.left[at]:
            if better == action:
                continue
            gains = self.gains(at, better, action)
            worst = [x for own in gains.amounts if (x := self._least([x for _, x in own])) is not None]
            if (
                len(worst) == len(gains.amounts)
                and self.sign(total(map(product, zip(gains.beliefs, worst)))) is Signs.GT
            ):
                return Outdone(number, gains, tuple(worst) if any(self.sign(x) is not Signs.GT for x in worst) else ())
            if self.rivals(at)[0].player in self.vetoes and all(
                self.sign(x) in (Signs.GT, Signs.EQ) for own in gains.amounts for _, x in own
            ):
                plans = self.plans(self.rivals(at))
                if all(self.sign(self.expected(at, better, action, plan)) is Signs.GT for plan in plans):
                    return Outdone(number, gains, (), self.vetoes[self.rivals(at)[0].player])
        return None

    def _least(self, values: Sequence[Formula]) -> Formula | None:
        return next(
            (x for x in values if all(self.sign(y - x) in (Signs.GT, Signs.GE, Signs.EQ) for y in values)), None
        )

    def cut_off(self, side: Types) -> tuple[CutOff | None, list[Plan]]:
        """The plans that are left, if the gain from one of two actions falls from each type to the next."""
        plans, against = self.plans(side), self.plans(self.rivals(side[0]))
        for action, over in itertools.permutations(side[0].actions) if len(side[0].actions) == 2 else ():
            gains = [[self.expected(at, action, over, plan) for plan in against] for at in side]
            falls = [[reduced(x - y) for x, y in zip(*pair)] for pair in itertools.pairwise(gains)]
            least = [x for own in falls if (x := self._least(own)) is not None and self.sign(x) is Signs.GT]
            kept = [plan for plan in plans if (over, action) not in itertools.pairwise(plan)]
            if len(least) == len(falls) and len(kept) < len(plans):
                types, is_exact = tuple(mover_at(self.game, at) for at in side), all(len({*x}) == 1 for x in falls)
                return CutOff(types, action, over, tuple(least), is_exact), kept
        return None, plans
