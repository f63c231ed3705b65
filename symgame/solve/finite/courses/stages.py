"""The equilibria of a stage that is a tree, whose leaves lead on to subgames.

One player alone can reach an end off the path: the one whose move on the way to it is the first that is not played.
So each support needs only that player's worst payoff there, and the courses of the ends that it reaches.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from symgame.algebra import Formula, Region, Signs, Variable, intersection, pruned, where
from symgame.algebra.roots import by_value
from symgame.algebra.simplify import bearing_on
from symgame.model.family import Family
from symgame.model.finite.play import branch_odds, expected_payoffs, reach
from symgame.model.finite.subgames import subtree
from symgame.model.finite.tree import Decision, Profile, Tree
from symgame.solve.answers import Question, Selection
from symgame.solve.finite.families import play_on, support_families
from symgame.solve.finite.pure import pure_equilibria
from symgame.solve.finite.routes import route_for
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.supports import Support, SupportSearch, played
from symgame.solve.subgames.course import (
    Combination,
    Continuation,
    Course,
    combinations,
    letters_for,
    with_equations_solved,
)
from symgame.solve.subgames.lone_choice import LoneChoice, Threats
from symgame.solve.subgames.recursion import End
from symgame.solve.work import Work

FEW_COMBINATIONS = 8  # so few are each solved as a game of their own, for which there are quick methods


def is_lone_choice(tree: Tree) -> bool:
    return isinstance(root := tree.nodes[0], Decision) and len(tree.nodes) == len(root.children) + 1


@dataclass(frozen=True)
class TreeStage:
    tree: Tree  # its leaves are the ends, in order
    ends: Sequence[End]
    question: Question
    better: int
    region: Region
    work: Work
    live: Region = Region.EVERYWHERE
    threats: Threats = End.threats

    def equilibria(self) -> Iterable[Course]:
        is_pure, concept = self.question.selection is Selection.PURE, self.question.concept
        if (lone := self._lone_choice()) is not None:
            return lone.pure() if is_pure else lone.mixed()
        every = combinations([end.continuations for end in self.ends], self.region, self.work)
        # Beliefs make play off the path depend on all that follows it, so no threat can stand in for a continuation.
        if concept.has_beliefs or not self.tree.movers or all(end.subgame is None for end in self.ends):
            return self._each_combination(every)
        if concept.row.in_subgames and len(few := [*itertools.islice(every, FEW_COMBINATIONS + 1)]) <= FEW_COMBINATIONS:
            return self._each_combination(few)
        return self._each_pure_profile() if is_pure else self._each_support()

    @cached_property
    def leaves(self) -> list[int]:
        return [position for position, node in enumerate(self.tree.nodes) if not node.children]

    def paying(self, payoffs: Iterable[tuple[Formula, ...]]) -> Tree:
        return subtree(self.tree, 0, dict(zip(self.leaves, payoffs)))

    def stages(self, combination: Combination) -> Iterator[Stage]:
        """The stage with these payoffs at its ends, on each cell of their region."""
        cut = Stage(self.paying(c.payoffs for c in combination.chosen), self.better, live=self.live)
        letters = {*cut.letters, *self.live.variables}
        for region in dict.fromkeys(bearing_on(Region((cell,)), letters) for cell in combination.when.cells):
            yield replace(cut, region=region)

    def _lone_choice(self) -> LoneChoice | None:
        root = self.tree.nodes[0]
        if not isinstance(root, Decision) or not is_lone_choice(self.tree):
            return None
        return LoneChoice(root.at, root.at.player, self.ends, self.better, self.region, self.work, self.threats)

    def _each_combination(self, every: Iterable[Combination]) -> Iterator[Course]:
        method, known = route_for(self.question).method, dict[Stage, list[Family]]()
        for combination in every:
            for stage in self.stages(combination):
                if stage not in known:
                    idle = Family(Region.EVERYWHERE, (), {}, ())
                    known[stage] = list(method(stage, self.work)) if self.tree.members else [idle]
                for family in known[stage]:
                    paid = replace(family, payoffs=expected_payoffs(stage.tree, family.play))
                    yield from self._joined(paid, combination)

    def _each_pure_profile(self) -> Iterator[Course]:
        stage = self._with_letters
        for family in pure_equilibria(stage, self.work):
            deviators = self._deviators(family.play)
            for combination in self._continuations_for(deviators):
                values = {
                    letter: following.payoffs[player]
                    for letters, following in zip(self._letters, combination.chosen)
                    for player, letter in letters.items()
                }
                paid = replace(family.substitute(values), when=family.when.substitute(values))
                yield from self._joined(paid, combination)

    def _each_support(self) -> Iterator[Course]:
        for support in SupportSearch(self._with_letters, self.work).supports():
            deviators = self._deviators(play_on(self.tree.members, support))
            for combination in self._continuations_for(deviators):
                for stage in self.stages(combination):
                    for family in self._on_support(stage, support):
                        yield from self._joined(family, combination)

    def _on_support(self, stage: Stage, support: Support) -> Iterator[Family]:
        return self.work.on_support(played(support), lambda share: support_families(stage, support, share))

    def _possible_payoffs(self, end: End, player: int) -> list[Formula]:
        return list(dict.fromkeys(c.payoffs[player] for c in (*end.continuations, *self.threats(end, player))))

    @cached_property
    def _letters(self) -> list[dict[int, Variable]]:
        """At each end, a letter for each player whose payoff there depends on the continuation."""
        found = []
        for end in self.ends:
            own = {variable for following in end.continuations for variable in following.free}
            letters = letters_for(len(self.ends) + end.number, self.tree.player_count)
            options = (self._possible_payoffs(end, player) for player in range(len(letters)))
            varies = (len(paid) != 1 or own.intersection(paid[0].variables) for paid in options)
            found.append({player: letters[player] for player, is_open in enumerate(varies) if is_open})
        return found

    @cached_property
    def _with_letters(self) -> Stage:
        """A stage whose equilibria include those under any continuations."""
        payoffs, bounds = [], [Region((self.region.shared,))]
        for end, letters in zip(self.ends, self._letters):
            options = [self._possible_payoffs(end, player) for player in range(self.tree.player_count)]
            payoffs.append(tuple(Formula(letters[i]) if i in letters else paid[0] for i, paid in enumerate(options)))
            for player, letter in letters.items():
                if (paid := options[player]) and all(payoff.is_constant for payoff in paid):
                    bounds.append(where(Formula(letter) - min(paid, key=by_value), Signs.GE))
                    bounds.append(where(Formula(letter) - max(paid, key=by_value), Signs.LE))
        return Stage(self.paying(payoffs), self.better, intersection(bounds))

    def _unplayed(self, end: int, play: Profile) -> list[int | None]:
        """Who owns each move on the way to the end that is never made; None for nature."""
        moves = ((self.tree.nodes[above], branch) for above, branch in self.tree.path(self.leaves[end]))
        unplayed = (node for node, branch in moves if not branch_odds(node, play)[branch])
        return [node.at.player if isinstance(node, Decision) else None for node in unplayed]

    def _deviators(self, play: Profile) -> dict[int, int]:
        """For each end off the path, the player whose payoff there may count. If nature bars the way, any will do."""
        return {end.number: owners[0] or 0 for end in self.ends if (owners := self._unplayed(end.number, play))}

    def _continuations_for(self, deviators: dict[int, int]) -> Iterator[Combination]:
        options = [
            self.threats(end, deviators[end.number]) if end.number in deviators else end.continuations
            for end in self.ends
        ]
        return combinations(options, self.region, self.work)

    def _joined(self, family: Family, combination: Combination) -> Iterator[Course]:
        """The stage's family, with what follows it."""
        if not (when := pruned(family.when & combination.when)).cells:
            return
        self.work.spend(1, "combining the subgames' equilibria")
        reached = reach(self.tree, family.play)
        onward: dict[int, Continuation] = {}
        supposed, deterred = dict(onward), {}
        for end, leaf, following in zip(self.ends, self.leaves, combination.chosen):
            if leaf in reached:
                onward[end.number] = following
            elif end.has_one_payoff:
                continue
            elif self.question.concept.has_beliefs:
                supposed[end.number] = following
            elif len(owners := set(self._unplayed(end.number, family.play))) == 1 and None not in owners:
                deterred[end.number] = owners.pop() or 0
        unreached = frozenset(at for at, nodes in self.tree.members.items() if reached.keys().isdisjoint(nodes))
        whole = replace(family, when=when, free=tuple(sorted({*family.free, *combination.free})))
        yield from with_equations_solved(Course(whole, onward, unreached, supposed, deterred), self.work)
