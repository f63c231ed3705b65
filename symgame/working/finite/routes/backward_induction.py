"""The route for a tree: subgames from the last to the first, each solved and cut off.

A subgame that is one decision is a step of backward induction. Any other is a stage for the search
of candidates. Whatever follows is argued once for each way in which a subgame can be solved.
"""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from symgame.algebra import ONE, Formula, Region, Signs, exists, implies, is_empty, simplify, where
from symgame.model.finite.play import expected_payoffs, substituted
from symgame.model.finite.strategic_form import reduced_form, surely
from symgame.model.finite.structure import is_simultaneous, is_table
from symgame.model.finite.subgames import subtree
from symgame.model.finite.tree import FiniteGame, InformationSet, Piece, Tree
from symgame.solve.answers import Concept
from symgame.solve.finite.symmetries import Symmetry
from symgame.working.claims import Relation
from symgame.working.finite.records.choices import (
    Averages,
    Combinations,
    Exists,
    Implied,
    Named,
    Opening,
    Replies,
    SameSubgame,
    Subgame,
    SubgameEquilibria,
    Supposed,
    Tie,
)
from symgame.working.finite.records.payoff_tables import Marks, PureCells
from symgame.working.finite.records.reply_rules import ReplyRule
from symgame.working.finite.records.results import Reason
from symgame.working.finite.routes.combinations import (
    Sequel,
    combined,
    each_tied_action,
    first_move,
    marked_cells,
    remembering,
    solved_table,
    worth,
)
from symgame.working.finite.routes.mixing import where_replies_meet
from symgame.working.finite.routes.signalling import by_kind, with_letters_named
from symgame.working.finite.routes.symmetry import is_own_image, with_copied_play
from symgame.working.finite.routes.thresholds import OpenDecision, open_decision, strict_cases
from symgame.working.finite.routes.two_types import with_fewer_candidates, without_pure_cases
from symgame.working.finite.search.action_payoffs import expectation, weigh
from symgame.working.finite.search.bayes_rule import replies_to_beliefs
from symgame.working.finite.search.belief_classes import belief_classes
from symgame.working.finite.search.best_replies import forced_reply, reply_rules, without_dominated
from symgame.working.finite.search.candidates import supposing
from symgame.working.finite.search.search_state import (
    Inference,
    SearchBranch,
    SearchState,
    SolvedTable,
    TooLong,
    narrowed,
    opened,
    unknowns_in,
    with_any_play,
)
from symgame.working.finite.search.signals import opening_move
from symgame.working.finite.search.stages import (
    always_reached,
    averaged,
    drawing,
    last_lotteries,
    moves_to,
    moves_twice,
    require_all_dealt,
    stages_of,
)
from symgame.working.finite.search.suppositions import Search
from symgame.working.finite.table_methods.marking import strict_saddle, tabulated
from symgame.working.steps import Begin, Omitted, Split, Step, Steps, Subcase, Topic, every

MOST_SETS = 40
MOST_SETS_IN_A_STAGE = 8
MOST_LOTTERIES = 4
MOST_REPLY_RULES = 3
MOST_TYPES_WITH_RULES = 6
MOST_BELIEFS_UNASKED = 2
MOST_CELLS_WITH_CASES = 8


@dataclass(frozen=True)
class Induction:
    game: FiniteGame
    piece: Piece
    concept: Concept
    search: Search
    supports: Mapping[InformationSet, tuple[int, ...]] = field(default_factory=dict)  # asked for by the user
    is_at_root: bool = False  # the subgames are cut, and beliefs are to be found in what is left
    symmetry: Symmetry | None = None  # if only symmetric play is wanted

    @cached_property
    def stages(self) -> dict[int, list[int]]:
        return stages_of(self.piece.tree, self.concept)

    def whole_game(self) -> Steps:
        tree = self.piece.tree
        ends = last_lotteries(tree) if self.search.skips_ties and len(self.stages) > 1 else []
        risky = [end for end in ends if len({expected_payoffs(tree, {}, n) for n in tree.nodes[end].children}) > 1]
        if not ends or len(risky) > MOST_LOTTERIES:
            return self._begun(self._root)
        # Each is averaged once, for every player, so that no later payoff comes from nowhere.
        shorter = replace(self, piece=replace(self.piece, tree=averaged(tree)))
        opening, *rest = shorter._begun(shorter._root)
        return (opening, *(_averages(self.game, tree, end, subtree(tree, end, {})) for end in risky), *rest)

    def proper_subgames(self, then: Sequel) -> Steps:
        """Solves them, and hands each truncated game to `then`."""
        return self._begun(lambda solved: then(self._entered(solved, 0)))

    def _begun(self, then: Sequel) -> Steps:
        tree, when = self.piece.tree, self.piece.when
        if len(tree.members) - len(self.supports) > MOST_SETS:
            raise TooLong
        require_all_dealt(self.piece)
        opening: Steps = ()
        if len(self.stages) > 1:
            self.search.reasons.add(Reason.INDUCTION if self._is_perfect else Reason.SUBGAMES)
            subgames = Topic.SUBGAMES if len(self.stages) > 2 else Topic.SUBGAME
            opening = (Begin(Topic.BACKWARD_INDUCTION if self._is_perfect else subgames),)
        classes = belief_classes(self.game, self.concept) if self.concept.has_beliefs else {}
        start = SearchState(self.game, tree, when, classes=classes, glossary=self.search.glossary)
        return (*opening, *self._subgames(start, frozenset(), then))

    @cached_property
    def _is_perfect(self) -> bool:
        return all(len(nodes) == 1 and nodes[0] in self.stages for nodes in self.piece.tree.members.values())

    def _entered(self, situation: SearchState, root: int) -> SearchState:
        whole = substituted(self.piece.tree, situation.values)
        tree = subtree(
            whole, root, {inner: expected_payoffs(whole, situation.play, inner) for inner in self.stages[root]}
        )
        sets, is_a_table = tuple(sorted(tree.members)), is_table(tree) and not self.supports
        return replace(situation, tree=tree, sets=sets, has_beliefs=False, is_a_table=is_a_table)

    def _subgames(self, situation: SearchState, done: frozenset[int], then: Sequel) -> Steps:
        """The plain decisions come first, so that the cases need not repeat them."""
        steps: list[Step] = []
        while ready := [r for r, inner in self.stages.items() if r and r not in done and done.issuperset(inner)]:
            before, copies = done, list[Step]()
            for root in ready:
                if not (stage := self._entered(situation, root)).sets:
                    steps.append(_averages(self.game, self.piece.tree, root, stage.tree))
                    done |= {root}
                elif plain := self._plain(stage):
                    steps.append(plain[0])
                    situation, done = plain[1], done | {root}
            # A branch of single decisions is finished first, or its last step would stand under a table's heading.
            for root in ready if done == before else ():
                if table := self._with_one_equilibrium(self._entered(situation, root), root):
                    (copies if isinstance(table.steps[0], SameSubgame) else steps).extend(table.steps)
                    situation = replace(remembering(situation, table), play=table.equilibria[0].play)
                    done |= {root}
            steps += copies
            if done == before:
                break
        if not ready:
            return (*steps, *then(situation))
        if found := {root: one for root in ready if (one := self._open(self._entered(situation, root)))}:
            cases = strict_cases([*found.values()], self.search, lambda s: self._subgames(s, done.union(found), then))
            return (*steps, *cases)
        if self.symmetry and not all(is_own_image(self._entered(situation, r), self.symmetry) for r in ready):
            raise TooLong  # the equilibria of two subgames would have to be matched
        tables = [root for root in ready if (stage := self._entered(situation, root)).is_a_table and stage.sets[1:]]
        if tables and (together := self._tables(situation, tables, done, then)):
            return (*steps, *together)
        root = ready[0]

        def cut(solved: SearchState) -> Steps:
            return (worth(solved), *self._subgames(solved, done | {root}, then))

        stage = self._entered(situation, root)
        return (*steps, moves_to(self.piece.tree, root, stage.tree), *self._stage(stage, cut))

    def _solved_table(self, stage: SearchState, root: int) -> SolvedTable | None:
        """On trial, so it takes up none of the room for cases."""
        if not (self.search.skips_ties and stage.is_a_table and stage.sets[1:]):
            return None
        room, has_gaps = self.search.room, self.search.has_gaps
        if symmetry := self.symmetry:  # a table that was solved for its symmetric play says nothing of the rest
            alike = (t for t in stage.solved_tables if is_own_image(t.stage, symmetry) == is_own_image(stage, symmetry))
            stage = replace(stage, solved_tables=tuple(alike))
        table = solved_table(stage, moves_to(self.piece.tree, root, stage.tree).moves, self.search, self._stage)
        self.search.room, self.search.has_gaps = room, has_gaps
        return table

    def _with_one_equilibrium(self, stage: SearchState, root: int) -> SolvedTable | None:
        table = self._solved_table(stage, root)
        is_plain = table and not table.equilibria[1:] and implies(stage.region, table.equilibria[0].region)
        return table if is_plain else None

    def _tables(self, start: SearchState, roots: list[int], done: frozenset[int], then: Sequel) -> Steps:
        """Empty if it is plainer to go on inside the cases of one subgame."""
        done, tables = done.union(roots), list[SolvedTable]()
        for root in roots:
            if not (table := self._solved_table(self._entered(start, root), root)):
                return ()
            start, tables = remembering(start, table), [*tables, table]
        if len(ways := combined(start, tables)) < 2:
            return ()
        in_order = sorted(tables, key=lambda table: isinstance(table.steps[0], SameSubgame))
        solved = tuple(step for table in in_order for step in table.steps)
        is_last = len(done) + 1 == len(self.stages)
        rows = [first_move(self._entered(way, 0), plays, start.region) if is_last else None for way, plays in ways]
        if not all(rows) and len(roots) == 1:
            return ()
        self.search.make_room(len(ways) - 1)
        sequels = [self._subgames(way, done, then) for way, _ in ways]
        if all(rows):
            moves, rest = tuple(table.moves for table in tables), tuple(itertools.chain(*sequels))
            choice = Combinations(moves, tuple(filter(None, rows)), not self.search.pure, rest)
            return (*solved, Begin(Topic.FIRST_MOVE), choice)
        by_range = all(is_empty(a.region & b.region) for (a, _), (b, _) in itertools.combinations(ways, 2))
        cases = (
            Subcase(sequel, simplify(way.region, start.region), () if by_range else tuple(itertools.chain(*plays)))
            for (way, plays), sequel in zip(ways, sequels)
        )
        return (*solved, Begin(Topic.FIRST_MOVE), Split(tuple(cases)))

    def _plain(self, stage: SearchState) -> tuple[Replies, SearchState] | None:
        """The step and its outcome, if the stage is one decision with one best action."""
        if len(stage.sets) != 1 or stage.sets[0] in self.supports or not always_reached(stage):
            return None
        match forced_reply(stage, stage.sets[0]):
            case Inference((Replies(left=(_,)) as step,), [SearchBranch(SearchState() as after)]):
                return replace(step, worth=expected_payoffs(after.tree, after.play)), after
        return None

    def _open(self, stage: SearchState) -> OpenDecision | None:
        return open_decision(stage, not self.search.pure) if self.search.skips_ties else None

    def _root(self, situation: SearchState) -> Steps:
        def arrive(solved: SearchState) -> Steps:
            if self.symmetry and self.symmetry.copied(solved.play, solved.play) != solved.play:
                raise TooLong  # two subgames that mirror each other were solved in different ways
            return self.search.arrive(solved, self.piece.tree, self.piece.when)

        stage = self._entered(situation, 0)
        if plain := self._plain(stage):
            return (plain[0], *arrive(plain[1]))
        if decision := self._open(stage):
            return strict_cases([decision], self.search, arrive)
        if len(self.stages) == 1 or len(stage.sets) < 2:
            return ((Subgame((), 1),) if len(self.stages) > 1 else ()) + self._stage(stage, arrive)
        rest = replace(self, is_at_root=self.concept.has_beliefs)._stage(stage, arrive)
        return (Begin(Topic.TRUNCATED_GAME), drawing(stage.tree), *rest)

    def _stage(self, stage: SearchState, then: Sequel) -> Steps:
        if len(set(stage.sets).difference(self.supports)) > MOST_SETS_IN_A_STAGE:
            raise TooLong
        stage = replace(stage, has_beliefs=self.concept.has_beliefs and not always_reached(stage))
        self.search.has_used_beliefs |= stage.has_beliefs
        if any(at in self.supports for at in stage.sets):
            return self._as_asked(stage, then)
        if self.symmetry and is_own_image(stage, self.symmetry):
            self.search.reasons.add(Reason.SYMMETRY)
            shown = tuple(step for step in tabulated(stage) if isinstance(step, Marks))
            own, named, sequel = with_copied_play(stage, self.symmetry, then)
            return (*shown, named, *self.search.explore(own, sequel))
        if len(stage.sets) < 2 and not stage.has_beliefs:
            self.search.reasons |= set() if len(self.stages) > 1 else {Reason.SUPPORTS}
            is_pure = self.search.pure and len(self.stages) > 1
            return (each_tied_action(stage, self.search, then) if is_pure else ()) or self.search.explore(stage, then)
        stage, beliefs = replies_to_beliefs(stage)
        table = () if stage.has_beliefs else tabulated(stage)
        steps = self._part(Topic.BELIEFS, beliefs) + self._part(Topic.STRATEGIC_FORM, table)
        if finish := self._by_saddle(stage, table):
            return (*steps, finish[0], *then(finish[1]))
        is_part = len(self.stages) > 1 and stage.is_a_table
        if self.search.pure and is_part and table and isinstance(cells := table[-1], PureCells):
            return (*steps, *marked_cells(stage, cells, self.search, then))
        stage, dominated = without_dominated(stage)
        is_by_type = is_simultaneous(self.piece.tree) and len(self.stages) == 1 and not self.search.pure
        is_crowded = any(m.partly and len(m.table.payoffs) > MOST_CELLS_WITH_CASES for m in every(Marks, table))
        is_settled = is_by_type and sum(len(stage.allowed(at)) > 1 for at in stage.sets) < 2
        if (is_crowded and (dominated or is_by_type)) or (is_settled and any(m.partly for m in every(Marks, table))):
            steps, table = self._part(Topic.BELIEFS, beliefs), ()  # the marks would hide what each type does
        elif dominated and len(self.stages) > 1 and all(len(stage.allowed(at)) == 1 for at in stage.sets):
            steps = tuple(step for step in steps if not isinstance(step, PureCells))  # dominance says more
        if dominated:
            steps += self._part(Topic.DOMINANCE, dominated)
            self.search.reasons.add(Reason.DOMINANCE)
        if _is_clearer_with_beliefs(stage):
            stage, beliefs = replies_to_beliefs(replace(stage, has_beliefs=True))
            if self.concept.has_beliefs:  # the table would be a detour
                steps, table = self._part(Topic.DOMINANCE, dominated), ()
            steps += self._part(Topic.BELIEFS, beliefs)
        stage = _lettered(stage)
        rest = self._candidates(stage, then) if stage.open or stage.has_beliefs else then(stage)
        if is_by_type and table and len(stage.tree.movers) == 2 and not dominated:
            rest = without_pure_cases(rest, len(stage.open))
        return (*steps, *rest)

    def _candidates(self, stage: SearchState, then: Sequel) -> Steps:
        """With each best reply as a function first, if the movers are few and sure to move."""
        self.search.reasons.add(Reason.BELIEFS if stage.has_beliefs else Reason.SUPPORTS)
        named = Named(tuple(map(stage.shown, stage.open)))
        is_by_type = is_simultaneous(self.piece.tree) and len(self.stages) == 1
        few = (
            1 < len(stage.open) <= (MOST_TYPES_WITH_RULES if is_by_type else MOST_REPLY_RULES)
            and not stage.has_beliefs
            and always_reached(stage)
        )
        rules = reply_rules(stage) if few else ()
        if len(self.stages) > 1 and not all(_is_one_bound(rule.chain.result) for rule in every(ReplyRule, rules)):
            rules = ()  # a reply that turns on a parameter too is plainer case by case
        if rules and len(self.stages) > 1:
            return (named, *rules, *self._by_equilibrium(stage, then))
        is_two_by_two = rules and len(stage.open) == 2 and is_by_type
        met = is_two_by_two and not self.search.pure and where_replies_meet(stage, self.piece.when, then, self.search)
        if stage.has_beliefs and (opening := opening_move(stage.tree)) and opening[0] in stage.open:
            return self._with_and_without_signal(stage, *opening, then)
        stage, order = with_fewer_candidates(stage, self.search.work) if rules and is_by_type else (stage, ())
        cases = met or (*order, *self.search.explore_or_omit(stage, then))
        if parts := by_kind(cases, stage):
            return with_letters_named(parts, named)
        if rules:
            return self._part(Topic.REPLY_FUNCTIONS, (named, *rules)) + self._part(Topic.MATCHING, cases)
        if not stage.open:  # only the beliefs were left to find
            return cases
        if len(stage.open) == 1 < len(self.stages) and unknowns_in(every(Formula, cases)).isdisjoint(
            unknowns_in(named.plays[0].odds)
        ):
            return cases
        topic = Topic.LAST_CHOICE if len(stage.open) == 1 else Topic.CANDIDATES
        if stage.has_beliefs:
            is_last = len({at.player for at in stage.open}) == 1
            return with_letters_named([self._part(Topic.LAST_CHOICE if is_last else Topic.CANDIDATES, cases)], named)
        needs_no_letters = (isinstance(cases[0], Omitted) and len(cases) == 1) or (
            is_by_type and (topic is Topic.LAST_CHOICE or self.search.pure)
        )
        return self._part(topic, cases if needs_no_letters else (named, *cases))

    def _with_and_without_signal(self, stage: SearchState, at: InformationSet, action: int, then: Sequel) -> Steps:
        """For a game in which another move decides whether the informed player gets to signal."""
        named, forced = Named(tuple(map(stage.shown, stage.open))), list[Step]()
        for each in filter(stage.can_weigh, stage.open):  # what holds in both parts is said once
            match forced_reply(stage, each):
                case Inference((Replies(left=(_,)) as step,), [SearchBranch(SearchState() as after)]):
                    forced, stage = [*forced, step], after
        parts: list[Steps] = [tuple(forced)]
        for signs, topic in ((Signs.GT, Topic.CANDIDATES), (Signs.EQ, Topic.NO_SIGNAL)):
            if case := narrowed(stage, where(stage.play[at][action], signs)):
                if signs is Signs.EQ and len(at.actions) == 2 and at in case.open:
                    case = replace(case, supposed=case.supposed | {at})
                opening = Opening(stage.mover(at), at.actions[action], signs is Signs.GT)
                cases = (opening, *self.search.explore_or_omit(case, then))
                parts += by_kind(cases, stage) or [(Begin(topic), *cases)]
        return with_letters_named(parts, named)

    def _by_equilibrium(self, stage: SearchState, then: Sequel) -> Steps:
        """A subgame's equilibria are read off its best replies, so each case tells only what follows from one."""
        outcomes: list[Subcase | None] = []

        def noted(solved: SearchState) -> Steps:
            outcomes.append(_as_a_case(solved, stage, steps := then(solved)))
            return steps

        cases = self.search.explore_or_omit(stage, noted)
        if len(stage.open) > 2 or not outcomes or not all(outcomes) or any(every(Omitted, cases)):
            return cases
        found = tuple(filter(None, outcomes))
        ties = [Tie(tie.when) for tie in every(Tie, cases) if tie not in every(Tie, found)]
        needs = (step.when for case in found for step in case.steps[:1] if isinstance(step, Exists))
        depend = any(when != Region.EVERYWHERE for when in needs)
        each = (Split(found),) if found[1:] or depend else (Implied(found[0].supposing), *found[0].steps)
        return (SubgameEquilibria(len(found), self.search.pure, depend), *each, *ties)

    def _part(self, topic: Topic, steps: Steps) -> Steps:
        """The parts of a stage get headings only if it is the whole game, or all that beliefs bear on."""
        return (Begin(topic), *steps) if steps and (len(self.stages) == 1 or self.is_at_root) else steps

    def _by_saddle(self, stage: SearchState, table: Steps) -> tuple[Step, SearchState] | None:
        if not (self.game.zero_sum and table and isinstance(table[-1], PureCells)) or moves_twice(stage.tree):
            return None
        if (saddle := strict_saddle(table[-1], self.game.better, stage.region)) is None:
            return None
        self.search.reasons.add(Reason.SADDLE)
        form, play = reduced_form(stage.tree), dict(stage.play)
        for sets, strategies, chosen in zip(form.sets, form.strategies, saddle.cell):
            play |= {at: surely(at, action or 0) for at, action in zip(sets, strategies[chosen])}
        return saddle, replace(stage, play=play)

    def _as_asked(self, stage: SearchState, then: Sequel) -> Steps:
        """Tries the supports that the user named, with no shortcut that could hide why they fail."""
        asked = {at: self.supports[at] for at in stage.sets if at in self.supports}
        for at in stage.sets:
            stage = opened(stage, at, asked.get(at, range(len(at.actions))))
        branch = supposing(stage, asked)
        assert branch is not None and branch.situation is not None
        mixing = tuple(stage.shown(at) for at in stage.sets if len(stage.support(at)) > 1)
        opening = (Supposed(branch.supposing), Named(mixing)) if mixing else (Supposed(branch.supposing),)
        return (*opening, *self.search.explore(branch.situation, then))


def _averages(game: FiniteGame, whole: Tree, root: int, lottery: Tree) -> Averages:
    players = range(1 if game.zero_sum else len(game.players))
    return Averages(
        moves_to(whole, root, lottery).moves, tuple(expectation(lottery, {}, i, [(0, ONE)]) for i in players)
    )


def _as_a_case(solved: SearchState, stage: SearchState, sequel: Steps) -> Subcase | None:
    """An equilibrium of a subgame with what follows from it, unless it is one of a continuum."""
    plays = [solved.shown(at) for at in stage.sets]
    is_isolated = not unknowns_in(odds for play in plays for odds in play.odds)
    own = unknowns_in(odds for at in stage.sets for odds in stage.play[at])
    fixes_others = solved.values.keys() - stage.values.keys() - own
    if not is_isolated or fixes_others:
        return None
    mixing = [at for at in stage.sets if ONE not in solved.play[at]]
    pairs = (pair for at in mixing for pair in zip(stage.play[at], solved.play[at]))
    values = tuple(Relation(odds, Signs.EQ, value) for odds, value in pairs if odds in map(Formula, own))
    when = simplify(solved.region, exists(stage.region, sorted(own)))
    return Subcase(
        (Exists(when, values), *sequel) if values or when != Region.EVERYWHERE else sequel, supposing=tuple(plays)
    )


def _is_one_bound(region: Region) -> bool:
    return sum(map(len, region.cells)) < 2


def _is_clearer_with_beliefs(stage: SearchState) -> bool:
    """Where every set is reached, beliefs change no equilibrium. They help if they vary with the play."""
    if stage.has_beliefs or not always_reached(stage):
        return False
    if sum(len(stage.classes.get(at, nodes)) - 1 for at, nodes in stage.tree.members.items()) > MOST_BELIEFS_UNASKED:
        return False
    anything = with_any_play(stage)
    return any(len(stage.allowed(at)) > 1 and (own := weigh(anything, at)) and own.weighted for at in stage.sets)


def _lettered(stage: SearchState) -> SearchState:
    """Letters for the actions that are left. A set with one action left is settled."""
    for at in stage.sets:
        stage = opened(stage, at, stage.allowed(at))
    return replace(stage, settled=stage.settled.union(at for at in stage.sets if len(stage.allowed(at)) == 1))
