"""Finds a stage's equilibria the way a course does: suppose who plays what, and see what follows.

Every inference either draws a conclusion that all equilibria of the case share, or splits the case into
parts that leave nothing out. A branch ends in a contradiction, or with every set playing a best
reply. So the branches that survive hold every equilibrium, and nothing else, as long as no player
can gain by changing several moves at once where no single change gains.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import prod

from symgame.algebra import (
    Formula,
    Region,
    Signs,
    Undecided,
    implies,
    where,
)
from symgame.algebra.generic import is_on_knife_edge, ties_real_parameters
from symgame.model.family import Family
from symgame.model.finite.tree import InformationSet, Tree
from symgame.solve.work import Work
from symgame.working.claims import Fact
from symgame.working.finite.records.choices import (
    ActionPayoffs,
    AlreadyListed,
    Bayes,
    Chooses,
    Implied,
    OffPath,
    Refuted,
    Replies,
    Requires,
    Tie,
    Weighs,
)
from symgame.working.finite.records.results import Reason
from symgame.working.finite.search.action_payoffs import payoffs_at, weigh
from symgame.working.finite.search.arrival import arrival
from symgame.working.finite.search.bayes_rule import form_beliefs
from symgame.working.finite.search.best_replies import forced_reply, reply_by_cases, subsets
from symgame.working.finite.search.candidates import are_senders, is_signal_reached, supposing
from symgame.working.finite.search.entry import going_in
from symgame.working.finite.search.glossary import Glossary
from symgame.working.finite.search.incentives import (
    against_the_prior,
    broken,
    change_of_plan,
    how_telling,
    meet_demand,
    require,
    same_replies,
)
from symgame.working.finite.search.pure_replies import pure_check
from symgame.working.finite.search.reception import by_reception
from symgame.working.finite.search.search_state import (
    Inference,
    SearchBranch,
    SearchState,
    TooLong,
    is_untouched,
    unknowns_in,
)
from symgame.working.finite.search.signals import opening_move, senders, sets_above
from symgame.working.finite.search.stages import always_reached
from symgame.working.steps import Distribution, Gap, Omitted, Split, Step, Steps, Subcase, every

BUDGET = 4_000  # steps; an argument that takes more would not be read
MOST_CASES = 32
MOST_CASES_IN_A_CANDIDATE = 30
MOST_TRIED = 64
MOST_CANDIDATES_AT_ONCE = 15


@dataclass
class Search:
    """One run of the argument, with the equilibria that it has arrived at so far."""

    work: Work
    pure: bool = False  # only pure equilibria are wanted
    skips_ties: bool = False  # a case that needs an equation among the parameters is named, and not followed
    room: int = MOST_CASES  # how many more cases there is room for
    listed: Sequence[Family] = ()  # the solver's equilibria, which may suggest a guess but prove nothing
    found: list[Family] = field(default_factory=list)
    reasons: set[Reason] = field(default_factory=set)  # why nothing is missed
    glossary: Glossary = field(default_factory=dict)
    has_gaps: bool = False
    has_used_beliefs: bool = False

    def explore_or_omit(self, situation: SearchState, then: Callable[[SearchState], Steps]) -> Steps:
        """Like `explore`, but an argument that grows too long is left out, with a step that says so."""
        room, found = self.room, list(self.found)
        try:
            return self.explore(situation, then)
        except (TooLong, Undecided):
            self.room, self.found, self.has_gaps = room, found, True
            return (Omitted(Gap.SEARCH),)

    def explore(self, situation: SearchState, then: Callable[[SearchState], Steps]) -> Steps:
        """The argument from here on. `then` takes over wherever every set of the stage is settled."""
        steps: list[Step] = []
        earlier = situation  # at the start of the case, or at the last play that was deduced
        while True:
            if situation.pure_are_listed and all(odds in (0, 1) for mix in situation.play.values() for odds in mix):
                return (*steps, AlreadyListed())
            if (move := self._next_move(situation)) is None:
                edge = _knife_edge(situation) if self.skips_ties else None
                return (*steps, Tie(edge)) if edge else (*steps, *then(situation))
            self.work.spend(1, "writing out the working")
            steps += move.steps
            if len(move.branches) > 1:
                return (*steps, *self._split(move.branches, situation, then))
            (branch,) = move.branches or [SearchBranch(None)]
            if branch.supposing:
                implied = Implied(branch.supposing, situation.values_behind(branch.supposing, earlier))
                earlier = situation
                steps.insert(_after_the_last_condition(steps), implied)
            steps += branch.steps
            if branch.situation is None:
                return (*_to_the_point(steps), Refuted(clashes=any(isinstance(last, Replies) for last in steps[-1:])))
            situation = branch.situation

    def make_room(self, cases: int) -> None:
        self.room -= cases
        if self.room < 0:
            raise TooLong

    def _split(
        self, branches: Sequence[SearchBranch], before: SearchState, then: Callable[[SearchState], Steps]
    ) -> Steps:
        is_first = before.has_beliefs and not before.supposed and branches[0].supposing and senders(before.tree)
        given, are_candidates = before.region, branches[0].kind or (is_first and before.open == [*before.sets])
        self.make_room(0 if are_candidates else len(branches) - 1)
        ties: list[Tie] = []
        cases: list[Subcase] = []
        listed: list[Distribution] = []
        replier = ""
        for situation, steps, when, plays, kind in branches:
            if self.skips_ties and situation and (edge := _knife_edge(situation)) and is_on_knife_edge(when):
                tied = next((step.play for step in steps if isinstance(step, Chooses) and step.indifferent), None)
                is_plain = len(situation.sets) == 1 and not unknowns_in(map(Formula, when.variables))
                ties.append(Tie(when, tied.mover, tied.support) if tied and is_plain else Tie(edge))
                continue
            explore = self._candidate if are_candidates else self.explore
            rest = explore(situation, then) if situation else (Refuted(),)
            last = (
                rest[0].options.mover.player if rest[1:] == (AlreadyListed(),) and isinstance(rest[0], Replies) else ""
            )
            if last and len(plays) == 1 and replier in ("", last):
                listed, replier = [*listed, *plays], last
            else:
                cases.append(Subcase((*steps, *rest), when, plays, kind, given))
        known = [AlreadyListed(tuple(listed), replier)] if listed else []
        return (*known, *([Split(tuple(cases))] if cases else []), *ties)

    def _candidate(self, situation: SearchState, then: Callable[[SearchState], Steps]) -> Steps:
        """Each candidate of a signalling game has room of its own, so that one long one does not hide the rest."""
        room, self.room = self.room, MOST_CASES_IN_A_CANDIDATE
        steps = self.explore_or_omit(situation, then)
        self.room = room
        return steps

    def arrive(self, situation: SearchState, whole: Tree, within: Region) -> Steps:
        """Records an equilibrium of the whole tree. Its condition is written as it reads inside `within`."""
        family, step = arrival(situation, whole, within, self.skips_ties)
        self.found.append(family)
        return (step,)

    def _next_move(self, situation: SearchState) -> Inference | None:
        """Conclusions come before cases, and cases on the path before those off it."""
        if situation.owed:
            return meet_demand(situation)
        if move := form_beliefs(situation):
            return move
        ready = [at for at in situation.open if situation.can_weigh(at)]
        for at in ready:
            if (move := forced_reply(situation, at)) and not (self.pure and _leaves_a_mix(move, at)):
                return move
            if move and at in situation.supports and at not in situation.off_path:  # any of the tied replies
                return _each_in_turn(move, at)
        supposed = [at for at in situation.sets if at in situation.supposed and situation.can_weigh(at)]
        if situation.cutoffs and (step := against_the_prior(situation)):
            return Inference((step,), [SearchBranch(None)])
        if situation.has_beliefs and (move := same_replies(situation)):
            return move
        if self.pure and situation.has_beliefs and (move := pure_check(situation, supposed)):
            return move
        for at in supposed:
            if broken(situation, at):
                return require(situation, at)
        for at in (at for at in ready if at in situation.cutoffs and not unknowns_in(situation.beliefs[at])):
            if not self.pure and is_untouched(situation, at):  # the parameters alone decide this reply
                return reply_by_cases(situation, at)
        if situation.has_beliefs and supposed[1:]:
            supposed.sort(key=partial(how_telling, situation))
        for at in sorted(supposed, key=lambda at: -len(situation.support(at))):
            if _waits_for_nobody(situation, at) or _has_linear_equations(situation, at):
                return require(situation, at)
        if not (self.pure or situation.has_beliefs) and (entry := going_in(situation)):
            inside, first, out = entry
            return Inference((), [inside, *filter(None, [supposing(situation, {first: (out,)})])])
        on_path = [at for at in ready if at not in situation.off_path]
        if situation.off_path and opening_move(situation.tree) and not is_signal_reached(situation):
            on_path = [at for at in ready if at in situation.supports] or on_path  # the types' play follows from these
            if on_path and on_path[0] in situation.supports:
                return self._suppose(situation, on_path)
        if known := [at for at in ready if at in situation.cutoffs and _is_pinned(situation, at)]:
            return _by_the_parameters(self._suppose(situation, known[:1]))
        for at in on_path:
            if not self.pure and _waits_for_nobody(situation, at) and is_untouched(situation, at):
                return reply_by_cases(situation, at)
        if supposed and not on_path:
            return require(situation, supposed[0])
        if not self.pure and (move := by_reception(situation)):
            return move
        if situation.cutoffs and not senders(situation.tree) and always_reached(situation):
            on_path = [at for at in situation.open if at in on_path or at in situation.cutoffs]  # perhaps fewer cases
        return (
            self._suppose(situation, on_path or ready or situation.open)
            if situation.open
            else change_of_plan(situation)
        )

    def _suppose(self, situation: SearchState, among: list[InformationSet]) -> Inference:
        """One case for each way in which one player can choose supports at these sets."""
        sets = _next_to_suppose(situation, among)
        if situation.off_path.issuperset(sets) and all(at in situation.supports for at in sets):
            sets = sets[:1] if prod(len(situation.supports[at]) for at in sets) > MOST_CANDIDATES_AT_ONCE else sets
        pure: list[list[tuple[int, ...]]] = [[(action,) for action in situation.allowed(at)] for at in sets]
        choices = pure if self.pure else [situation.supports.get(at) or subsets(situation.allowed(at)) for at in sets]
        choices = [[s for s in own if {*s} <= {*situation.allowed(at)}] for at, own in zip(sets, choices)]
        choices = [[support for support in own if support[1:]] for own in choices] if situation.all_mix else choices
        omitted: Steps = ()
        are_types = are_senders(situation, sets)
        if prod(map(len, choices)) > MOST_TRIED and are_types:
            choices, omitted, self.has_gaps = pure, (Omitted(Gap.MIXED_CANDIDATES),), True
        are_thinned = are_types or situation.has_beliefs or situation.exclusive
        if prod(map(len, choices)) > (MOST_TRIED if are_thinned else MOST_CANDIDATES_AT_ONCE):
            raise TooLong
        ordered = sorted(itertools.product(*choices), key=lambda supports: sum(map(len, supports)))
        candidates = (dict(zip(sets, supports)) for supports in ordered)
        branches = [*filter(None, (supposing(situation, own) for own in candidates if not situation.rules_out(own)))]
        if situation.cutoffs and not are_types:
            objections = [against_the_prior(branch.situation) if branch.situation else None for branch in branches]
            omitted += (*filter(None, objections),)[:1]
            branches = [branch for branch, objection in zip(branches, objections) if not objection]
        if len(branches) > MOST_CANDIDATES_AT_ONCE and not are_types:
            raise TooLong
        return Inference(omitted, branches)


def _knife_edge(situation: SearchState) -> Region | None:
    """An equation among the parameters that the case has come to need."""
    edges = (where(equation, Signs.EQ) for equation in situation.region.equations if ties_real_parameters(equation))
    return next((edge for edge in edges if not implies(situation.game.domain, edge)), None)


def _after_the_last_condition(steps: Sequence[Step]) -> int:
    """Checks of the parameters alone have narrowed no probability, so a conclusion belongs before them."""

    def is_check(step: Step) -> bool:
        if isinstance(step, Requires):
            return isinstance(step.claim, Fact) or not (step.equal or unknowns_in([step.claim.lines[0].gap]))
        return isinstance(step, Weighs)

    return len(steps) - len([*itertools.takewhile(is_check, reversed(steps))])


def _to_the_point(steps: Sequence[Step]) -> Iterator[Step]:
    """The steps of a refutation, without the beliefs that no later step turns on."""
    for i, step in enumerate(steps):
        if not isinstance(step, Bayes | OffPath) or step.beliefs.mover in (
            options.mover for options in every(ActionPayoffs, tuple(steps[i:]))
        ):
            yield step


def _leaves_a_mix(move: Inference, at: InformationSet) -> bool:
    after = move.branches[0].situation
    return after is not None and at in after.settled and len(after.support(at)) > 1


def _each_in_turn(tie: Inference, at: InformationSet) -> Inference:
    after = tie.branches[0].situation
    assert after is not None
    cases = filter(None, (supposing(after, {at: (action,)}) for action in after.support(at)))
    branches = [
        case._replace(situation=case.situation and case.situation.settling(at), when=Region.EVERYWHERE)
        for case in cases
    ]
    return Inference(tie.steps[:1], branches)


def _by_the_parameters(move: Inference) -> Inference:
    """Where the parameters decide a mover's support, the cases go by them, with those that need an equation last."""
    if len(move.branches) < 2:
        return move
    cases = (case._replace(steps=(Chooses(case.supposing[0]),), supposing=()) for case in move.branches)
    return move._replace(branches=sorted(cases, key=lambda case: is_on_knife_edge(case.when)))


def _is_pinned(situation: SearchState, at: InformationSet) -> bool:
    return at in situation.play and not unknowns_in(situation.play[at])


def _waits_for_nobody(situation: SearchState, at: InformationSet) -> bool:
    options = weigh(situation, at)
    return not options or situation.is_fixed(payoffs_at(situation, at, options).values())


def _has_linear_equations(situation: SearchState, at: InformationSet) -> bool:
    """Whether the set mixes, and its indifference is the quickest way to learn about the others."""
    options, support = weigh(situation, at), situation.support(at)
    if not options or len(support) < 2:
        return False
    payoffs = payoffs_at(situation, at, options)
    letters = unknowns_in(payoffs[action] for action in support)
    leaves_much_open = len(letters) >= len(support) and not situation.has_beliefs
    if leaves_much_open and all(_waits_for_nobody(situation, other) for other in situation.open):
        return False
    return all(not unknowns_in([payoffs[action].derivative(letter)]) for action in support for letter in letters)


def _next_to_suppose(situation: SearchState, among: list[InformationSet]) -> list[InformationSet]:
    """One player's sets: a player about whom something is known already, or else one with few candidates."""

    def first_moves(player: int) -> list[InformationSet]:
        own = [at for at in among if at.player == player]
        return [at for at in own if sets_above(situation.tree, at).isdisjoint(own)] or own[:1]

    def rank(sets: list[InformationSet]) -> tuple[bool, int]:
        return all(is_untouched(situation, at) for at in sets), prod(2 ** len(situation.allowed(at)) - 1 for at in sets)

    choices = [first_moves(player) for player in sorted({at.player for at in among})]
    if any(are_senders(situation, sets) and rank(sets)[1] > MOST_TRIED for sets in choices):
        replies = [at for at in situation.open if at in situation.supports]
        if replies and rank(replies)[1] <= MOST_CANDIDATES_AT_ONCE:  # the types' play follows from these
            return replies
    return next(
        (sets for sets in choices if situation.has_beliefs and are_senders(situation, sets)), min(choices, key=rank)
    )
