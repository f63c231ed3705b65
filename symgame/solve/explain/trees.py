"""The route for a tree: subgames from the last to the first, each solved and cut off.

A subgame that is one decision is a step of backward induction. Any other is a stage for the search
of candidates. Whatever follows is argued once for each way in which a subgame can be solved.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import prod

from symgame.algebra import Signs, implies, signs_on, total
from symgame.derivation.choices import Named, Reason, Replies, Subgame, Supposed, Worth
from symgame.derivation.steps import Begin, Drawing, Step, Steps, Topic
from symgame.derivation.tables import PureCells
from symgame.model.game import Decision, Game, InformationSet, Piece, Tree
from symgame.model.play import expected_payoffs, substituted
from symgame.model.sequence import sequence_form
from symgame.model.strategic import reduced_form, reduced_strategy_count, surely
from symgame.model.subgames import dealt_regions, nested_subgames, subtree
from symgame.solve.answers import Concept
from symgame.solve.explain.beliefs import sets_above
from symgame.solve.explain.candidates import Search, supposing
from symgame.solve.explain.marking import marked, planned, strict_saddle, worked_cell
from symgame.solve.explain.replies import forced_reply, reply_rules, without_dominated
from symgame.solve.explain.situation import Branch, Move, Situation, TooLong, opened
from symgame.solve.explain.weighing import chances_of
from symgame.solve.matrices import movers_table

MOST_SETS = 40
MOST_SETS_IN_A_STAGE = 8
MOST_CELLS_SHOWN = 32
MOST_REPLY_RULES = 3


@dataclass(frozen=True)
class TruncatedTree:
    """The subject of a drawing: what is left when the subgames are replaced by their payoffs."""

    tree: Tree
    averaged: bool  # nature's last moves are replaced too


def drawing(tree: Tree) -> Drawing:
    shorter = averaged(tree)
    return Drawing(TruncatedTree(shorter, averaged=shorter is not tree))


def averaged(tree: Tree) -> Tree:
    """The tree with nature's last moves replaced by their expected payoffs."""
    ends = (n for n, node in enumerate(tree.nodes) if node.children and tree.ends[n] == n + len(node.children) + 1)
    return subtree(
        tree, 0, {n: expected_payoffs(tree, {}, n) for n in ends if n and not isinstance(tree.nodes[n], Decision)}
    )


def moves_twice(tree: Tree) -> bool:
    """Whether some player can move again after a move of their own."""
    return any(above.player == at.player for at in tree.members for above in sets_above(tree, at))


def stages_of(tree: Tree, concept: Concept) -> dict[int, list[int]]:
    return {0: []} if concept is Concept.NASH else nested_subgames(tree)


def single_changes_suffice(tree: Tree, concept: Concept) -> bool:
    """Whether no player moves twice within one stage, so that a gain from any change shows at a single set."""
    stages = stages_of(tree, concept).items()
    return not any(moves_twice(subtree(tree, root, dict.fromkeys(inner, ()))) for root, inner in stages)


def require_all_dealt(piece: Piece) -> None:
    """With very few cards some sets do not exist, and anything may be played there. The working does not cover that."""
    dealt = dealt_regions(piece.tree)
    if not all(implies(piece.when, dealt[node]) for nodes in piece.tree.members.values() for node in nodes):
        raise TooLong


def always_reached(stage: Situation) -> bool:
    """Whether play gets to each set with a positive chance, whatever actions are used."""
    anything = stage
    for at in stage.sets:
        anything = opened(anything, at, stage.allowed(at))
    chances = (total(chances_of(stage.tree, anything.play, at)) for at in stage.sets)
    return all(signs_on(chance, anything.region) is Signs.GT for chance in chances)


def moves_to(tree: Tree, root: int, stage: Tree) -> Subgame:
    return Subgame(tuple(tree.branches(node)[branch] for node, branch in tree.path(root)), len(stage.members))


def tabulated(situation: Situation) -> Steps:
    """The stage's table with its best replies marked, if two or three players move and it is small."""
    tree, form = situation.tree, sequence_form(situation.tree)
    if not 2 <= len(tree.movers) <= 3 or prod(reduced_strategy_count(form, p) for p in tree.movers) > MOST_CELLS_SHOWN:
        return ()
    game, strategic = situation.game, reduced_form(tree)
    table = movers_table(game.players, strategic)
    has_plans = any(len(sets) > 1 for sets in strategic.sets)
    how = (*planned(game, tree, strategic), worked_cell(game, tree, strategic)) if has_plans else ()
    return (*how, *marked(table, table.everything, game.better, situation.region))


@dataclass(frozen=True)
class Induction:
    game: Game
    piece: Piece
    concept: Concept
    search: Search
    supports: Mapping[InformationSet, tuple[int, ...]] = field(default_factory=dict)  # asked for by the user

    @cached_property
    def stages(self) -> dict[int, list[int]]:
        return stages_of(self.piece.tree, self.concept)

    def whole_game(self) -> Steps:
        return self._begun(self._root)

    def proper_subgames(self, then: Callable[[Situation], Steps]) -> Steps:
        """Solves them, and hands each truncated game to `then`."""
        return self._begun(lambda solved: then(self._entered(solved, 0)))

    def _begun(self, then: Callable[[Situation], Steps]) -> Steps:
        tree, when = self.piece.tree, self.piece.when
        if len(tree.members) - len(self.supports) > MOST_SETS:
            raise TooLong
        require_all_dealt(self.piece)
        opening: Steps = ()
        if len(self.stages) > 1:
            self.search.reasons.add(Reason.INDUCTION if self._is_perfect else Reason.SUBGAMES)
            opening = (Begin(Topic.BACKWARD_INDUCTION if self._is_perfect else Topic.SUBGAMES),)
        return (*opening, *self._subgames(Situation(self.game, tree, when), frozenset(), then))

    @cached_property
    def _is_perfect(self) -> bool:
        return all(len(nodes) == 1 and nodes[0] in self.stages for nodes in self.piece.tree.members.values())

    def _entered(self, situation: Situation, root: int) -> Situation:
        whole = substituted(self.piece.tree, situation.values)
        tree = subtree(
            whole, root, {inner: expected_payoffs(whole, situation.play, inner) for inner in self.stages[root]}
        )
        return replace(situation, tree=tree, sets=tuple(sorted(tree.members)), has_beliefs=False)

    def _subgames(self, situation: Situation, done: frozenset[int], then: Callable[[Situation], Steps]) -> Steps:
        """The plain decisions come first, so that the cases need not repeat them."""
        steps: list[Step] = []
        while ready := [r for r, inner in self.stages.items() if r and r not in done and done.issuperset(inner)]:
            plain = [root for root in ready if self._plain(self._entered(situation, root))]
            if not plain:
                break
            for root in plain:
                step, situation = self._plain(self._entered(situation, root)) or (None, situation)
                steps += [step] if step else []
            done = done.union(plain)
        if not ready:
            return (*steps, *then(situation))
        root = ready[0]

        def cut(solved: Situation) -> Steps:
            worth = Worth(expected_payoffs(solved.tree, solved.play))
            return (worth, *self._subgames(solved, done | {root}, then))

        stage = self._entered(situation, root)
        return (*steps, moves_to(self.piece.tree, root, stage.tree), *self._stage(stage, cut))

    def _plain(self, stage: Situation) -> tuple[Replies, Situation] | None:
        """The step and its outcome, if the stage is one decision with one best action."""
        if len(stage.sets) != 1 or stage.sets[0] in self.supports or not always_reached(stage):
            return None
        match forced_reply(stage, stage.sets[0]):
            case Move((Replies(left=(_,)) as step,), [Branch(Situation() as after)]):
                return replace(step, worth=expected_payoffs(after.tree, after.play)), after
        return None

    def _root(self, situation: Situation) -> Steps:
        def arrive(solved: Situation) -> Steps:
            return self.search.arrive(solved, self.piece.tree, self.piece.when)

        stage = self._entered(situation, 0)
        if plain := self._plain(stage):
            return (plain[0], *arrive(plain[1]))
        if len(self.stages) == 1 or len(stage.sets) < 2:
            return (Subgame((), 1),) * (len(self.stages) > 1) + self._stage(stage, arrive)
        return (Begin(Topic.TRUNCATED_GAME), drawing(stage.tree), *self._stage(stage, arrive))

    def _stage(self, stage: Situation, then: Callable[[Situation], Steps]) -> Steps:
        if len(set(stage.sets).difference(self.supports)) > MOST_SETS_IN_A_STAGE:
            raise TooLong
        stage = replace(stage, has_beliefs=self.concept.has_beliefs and not always_reached(stage))
        self.search.has_used_beliefs |= stage.has_beliefs
        if any(at in self.supports for at in stage.sets):
            return self._as_asked(stage, then)
        if len(stage.sets) < 2:
            self.search.reasons |= set() if len(self.stages) > 1 else {Reason.SUPPORTS}
            return self.search.explore(stage, then)
        headed = len(self.stages) == 1  # the stage is the whole game, so its parts get headings
        table = () if stage.has_beliefs else tabulated(stage)
        steps = [Begin(Topic.STRATEGIC_FORM)] * (headed and bool(table)) + list[Step](table)
        if finish := self._by_saddle(stage, table):
            return (*steps, finish[0], *then(finish[1]))
        stage, dominated = without_dominated(stage)
        steps += [Begin(Topic.DOMINANCE)] * (headed and bool(dominated)) + list(dominated)
        self.search.reasons |= {Reason.DOMINANCE} if dominated else set()
        stage = _lettered(stage)
        if not stage.open:
            return (*steps, *then(stage))
        self.search.reasons.add(Reason.BELIEFS if stage.has_beliefs else Reason.SUPPORTS)
        named = Named(tuple(map(stage.shown, stage.open)))
        few = 1 < len(stage.open) <= MOST_REPLY_RULES and not stage.has_beliefs and always_reached(stage)
        rules = reply_rules(stage) if few else ()
        candidates = [Begin(Topic.CANDIDATES)] * headed
        steps += (
            [*[Begin(Topic.REPLY_FUNCTIONS)] * headed, named, *rules, *candidates] if rules else [*candidates, named]
        )
        return (*steps, *self.search.explore_or_omit(stage, then))

    def _by_saddle(self, stage: Situation, table: Steps) -> tuple[Step, Situation] | None:
        if not (self.game.zero_sum and table and isinstance(table[-1], PureCells)) or moves_twice(stage.tree):
            return None
        if (saddle := strict_saddle(table[-1], self.game.better, stage.region)) is None:
            return None
        self.search.reasons.add(Reason.SADDLE)
        form, play = reduced_form(stage.tree), dict(stage.play)
        for sets, strategies, chosen in zip(form.sets, form.strategies, saddle.cell):
            play |= {at: surely(at, action or 0) for at, action in zip(sets, strategies[chosen])}
        return saddle, replace(stage, play=play)

    def _as_asked(self, stage: Situation, then: Callable[[Situation], Steps]) -> Steps:
        """Tries the supports that the user named, with no shortcut that could hide why they fail."""
        asked = {at: self.supports[at] for at in stage.sets if at in self.supports}
        for at in stage.sets:
            stage = opened(stage, at, asked.get(at, range(len(at.actions))))
        branch = supposing(stage, asked)
        assert branch is not None and branch.situation is not None
        mixing = tuple(stage.shown(at) for at in stage.sets if len(stage.support(at)) > 1)
        opening = (Supposed(branch.supposing), *(Named(mixing),) * bool(mixing))
        return (*opening, *self.search.explore(branch.situation, then))


def _lettered(stage: Situation) -> Situation:
    """Letters for the actions that are left. A set with one action left is settled."""
    for at in stage.sets:
        stage = opened(stage, at, stage.allowed(at))
    return replace(stage, settled=stage.settled.union(at for at in stage.sets if len(stage.allowed(at)) == 1))
