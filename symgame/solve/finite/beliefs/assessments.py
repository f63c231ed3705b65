"""Perfect Bayesian and sequential equilibria of a stage.

Each is a Nash equilibrium, so the search for those gives its supports on the path. Every other set
then gets each support that some belief can justify. Beliefs on the path follow from Bayes' rule, and
those off it are unknowns; for a sequential equilibrium they must be consistent too.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from symgame.algebra import (
    ONE,
    ZERO,
    Formula,
    Kind,
    Region,
    Signs,
    greatest,
    implies,
    is_empty,
    product,
    total,
    where,
    without,
)
from symgame.model.family import Family
from symgame.model.finite.play import branch_odds, expected_payoffs
from symgame.model.finite.tree import Decision, FiniteGame, InformationSet, Leaf, Profile
from symgame.solve.answers import Concept
from symgame.solve.finite.beliefs.consistency import consistent_patterns
from symgame.solve.finite.beliefs.support_cells import SupportCell, by_nature, by_play
from symgame.solve.finite.families import Conditions, in_range, play_on, played_in_full, region_of, solved, unknowns_of
from symgame.solve.finite.generic_first import generic_first
from symgame.solve.finite.local_search import LocalSearch, suits_local_search
from symgame.solve.finite.replies import Plan, Replies, played_values
from symgame.solve.finite.stage import Method, Stage
from symgame.solve.finite.supports import Support, SupportSearch, Use
from symgame.solve.work import Work

# The beliefs that a concept admits at the given sets off the path. Each way comes with its conditions.
OffPath: TypeAlias = Callable[[SupportCell, list[InformationSet], Work], Iterator[tuple[Profile, Conditions]]]


@dataclass(frozen=True)
class Assessments:
    """The methods for one concept with beliefs."""

    concept: Concept

    def all(self, stage: Stage, work: Work) -> Iterator[Family]:
        trembles = self.concept.row.consistent and implies(stage.region, stage.live)
        if suits_local_search(stage, trembles):
            supports = LocalSearch(stage, work, trembles).supports()
        else:
            supports = (exact for support in SupportSearch(stage, work).supports() for exact in _exact(support))
        return self._on_supports(stage, supports, _every_support, work)

    def pure(self, stage: Stage, work: Work) -> Iterator[Family]:
        return self._on_supports(stage, SupportSearch(stage, work).pure_supports(), _pure_supports, work)

    def supporting(self, profile: Profile) -> Method:
        """The method that finds the beliefs under which this profile is an equilibrium."""

        def method(stage: Stage, work: Work) -> Iterator[Family]:
            play = {at: profile[at] for at in stage.tree.members}
            for support_cell, off_path in self._support_cells(stage):
                for part in by_play(replace(support_cell, play=play)):
                    yield from (replace(family, play=play) for family in _with_beliefs(part, off_path, work))

        return method

    def _support_cells(self, stage: Stage) -> list[tuple[SupportCell, OffPath]]:
        live = stage.live if self.concept.row.consistent else Region.NOWHERE
        rules: list[tuple[Region, OffPath]] = [(live, consistent_beliefs), (~live, any_beliefs)]
        return [
            (support_cell, off_path)
            for region, off_path in rules
            for cell in region.cells
            if not is_empty(part := stage.region & Region((cell,)))
            for support_cell in by_nature(SupportCell(stage, part, {}, cell))
        ]

    def _on_supports(
        self, stage: Stage, supports: Iterable[Support], choices: Callable[[int], list[tuple[Use, ...]]], work: Work
    ) -> Iterator[Family]:
        support_cells = self._support_cells(stage)

        def on_support(stage: Stage, support: Support, work: Work) -> Iterator[Family]:
            for support_cell, off_path in support_cells:
                for completed in _completions(replace(support_cell, stage=stage), support, choices, work):
                    yield from _with_beliefs(completed, off_path, work)

        return generic_first(stage, supports, on_support, work)


def _every_support(size: int) -> list[tuple[Use, ...]]:
    return list(itertools.product((Use.IN, Use.OUT), repeat=size))[:-1]


def _pure_supports(size: int) -> list[tuple[Use, ...]]:
    return [tuple(Use.IN if action == chosen else Use.OUT for action in range(size)) for chosen in range(size)]


def _exact(support: Support) -> Iterator[Support]:
    """Beliefs depend on whether an action is played at all, so a tied one is taken both ways."""
    ways = [
        itertools.product(*((Use.IN, Use.OUT) if use is Use.TIED else (use,) for use in uses))
        for uses in support.values()
    ]
    return (dict(zip(support, chosen)) for chosen in itertools.product(*ways))


def _completions(
    support_cell: SupportCell, on_path: Support, choices: Callable[[int], list[tuple[Use, ...]]], work: Work
) -> Iterator[SupportCell]:
    """The cell with a support at every set, the last sets first, each of them best under some belief."""
    members = support_cell.stage.tree.members
    unreached = [at for at in reversed(members) if at not in on_path]
    pending: list[tuple[Support, InformationSet | None]] = [(on_path, None)]
    while pending:
        work.spend(1, "trying play off the path")
        support, newest = pending.pop()
        play = play_on(members, support)
        part = replace(support_cell, play=play, region=support_cell.region & region_of(played_in_full(play, support)))
        if newest is not None and part.dealt(newest):
            belief = {newest: part.any_belief(newest, part.dealt(newest))}
            conditions = in_range(play, belief) + best_play(part, newest, belief[newest], support[newest], work)
            if is_empty(part.region & region_of(conditions)):
                continue
        if (at := next((at for at in unreached if at not in support), None)) is None:
            yield part
        else:
            pending += [(support | {at: uses}, at) for uses in choices(len(at.actions))]


def _with_beliefs(support_cell: SupportCell, off_path: OffPath, work: Work) -> Iterator[Family]:
    tree, play = support_cell.stage.tree, support_cell.play
    known = {at: support_cell.by_bayes(at, odds) for at in tree.members if (odds := support_cell.on_path(at))}
    for chosen, conditions in off_path(support_cell, [at for at in tree.members if at not in known], work):
        beliefs = {**known, **chosen}
        conditions += [*support_cell.side, *in_range(play, beliefs)]
        for at, belief in beliefs.items():
            if support_cell.dealt(at):
                conditions += best_play(support_cell, at, belief, [Use.IN if p else Use.OUT for p in play[at]], work)
        own = [v for v in unknowns_of(play, chosen) if v.kind is Kind.FREE]
        for family in solved(
            Family(Region.EVERYWHERE, tuple(own), play, (), beliefs),
            conditions,
            support_cell.region,
            work,
            generic=support_cell.stage.generic,
        ):
            yield replace(family, payoffs=expected_payoffs(tree, family.play))


def best_play(
    support_cell: SupportCell, at: InformationSet, belief: tuple[Formula, ...], uses: Iterable[Use], work: Work
) -> Conditions:
    """Under the belief, the actions in use earn the same, and no plan from the set on earns more."""
    values, plans = prospects(support_cell, at, belief, work)
    best, *tied = (value for value, use in zip(values, uses) if use is not Use.OUT)
    return [(best - value, Signs.EQ) for value in tied] + [(best - plan.value, Signs.GE) for plan in plans]


def prospects(
    support_cell: SupportCell, at: InformationSet, belief: tuple[Formula, ...], work: Work
) -> tuple[list[Formula], list[Plan]]:
    """Under the belief, what each action gains if play then goes on as given, and the plans that may be best."""
    stage, play = support_cell.stage, support_cell.play
    form, gains = stage.form, [ZERO] * len(stage.form.followers)
    pending = [(node, weight) for node, weight in zip(stage.tree.members[at], belief) if weight]
    while pending:
        position, weight = pending.pop()
        node = stage.tree.nodes[position]
        if isinstance(node, Leaf):
            gains[form.joints[position][at.player]] += weight * node.payoffs[at.player] * stage.better
        elif isinstance(node, Decision) and node.at.player == at.player:
            pending += [(child, weight) for child in node.children]
        else:
            pending += [(child, weight * odds) for child, odds in zip(node.children, branch_odds(node, play)) if odds]
    choice, values = form.choice_at[at], played_values(form, play, gains)
    return [values[sequence] for sequence in choice.sequences], Replies(form, gains, Region.EVERYWHERE, work).at(choice)


def any_beliefs(support_cell: SupportCell, sets: list[InformationSet], _: Work) -> Iterator[tuple[Profile, Conditions]]:
    yield {at: support_cell.any_belief(at, support_cell.dealt(at)) for at in sets}, []


def consistent_beliefs(
    support_cell: SupportCell, sets: list[InformationSet], work: Work
) -> Iterator[tuple[Profile, Conditions]]:
    """The strict conditions keep a family from a boundary at which its formulas might not be consistent."""
    members, ways = support_cell.stage.tree.members, support_cell.ways
    reached = [(total(odds.values()), Signs.GT) for at in members if len(odds := support_cell.on_path(at)) > 1]
    slips = {
        at: {node: ways[node][0] for node in support_cell.possible(at)} for at in sets if support_cell.possible(at)
    }
    # Nature does not tremble, so any belief will do at a set that it never lets play reach.
    loose = {at: support_cell.any_belief(at, support_cell.dealt(at)) for at in sets if at not in slips}
    for believed, proportions, dependencies in consistent_patterns(slips, work):
        beliefs = {at: support_cell.any_belief(at, nodes) for at, nodes in believed.items()}
        belief = {node: p for at, mix in beliefs.items() for node, p in zip(members[at], mix)}
        conditions = reached + [(ways[node][1], Signs.GT) for pair in proportions for node in pair]
        conditions += [(belief[a] * ways[b][1] - belief[b] * ways[a][1], Signs.EQ) for a, b in proportions]
        for exponents in dependencies:
            left = product(belief[n] ** e if e > 0 else ways[n][1] ** -e for n, e in exponents.items())
            right = product(ways[n][1] ** e if e > 0 else belief[n] ** -e for n, e in exponents.items())
            conditions.append((left - right, Signs.EQ))
            conditions += [(factor, Signs.GT) for node in exponents for factor in (belief[node], ways[node][1])]
        yield loose | beliefs, conditions


def temptations(
    stage: Stage, profile: Profile, work: Work
) -> Iterator[tuple[Region, InformationSet, dict[InformationSet, int], Formula]]:
    """Where, at which set, by which plan and by how much a player gains, if all slips are equally unlikely."""
    whole = SupportCell(stage, stage.region, {at: profile[at] for at in stage.tree.members})
    for support_cell in (part for split in by_nature(whole) for part in by_play(split)):
        for at in filter(support_cell.dealt, stage.tree.members):
            ways = {node: support_cell.ways[node] for node in support_cell.possible(at)}
            fewest = min((len(slips) for slips, _ in ways.values()), default=0)
            odds = {node: odds for node, (slips, odds) in ways.items() if len(slips) == fewest}
            belief = support_cell.by_bayes(at, odds or dict.fromkeys(support_cell.dealt(at), ONE))
            values, plans = prospects(support_cell, at, belief, work)
            earned = total(p * value for p, value in zip(support_cell.play[at], values))
            for region, best in greatest([plan.value for plan in plans], support_cell.region):
                gain = plans[best].value - earned
                if (part := without(region, where(gain, Signs.LE))).cells:
                    yield part, at, dict(plans[best].actions), gain


def with_all_beliefs(families: Iterable[Family], game: FiniteGame) -> list[Family]:
    """A subgame that the deck cannot produce has no beliefs of its own, so it gets certainty of a first node."""
    default = {at: (ONE, *[ZERO] * (len(nodes) - 1)) for at, nodes in game.shape.members.items()}
    return [replace(family, beliefs=default | dict(family.beliefs)) for family in families]
