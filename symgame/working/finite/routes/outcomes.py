"""Backward induction by outcomes, for a game of perfect information that is full of ties, such as a vote.

A result of a subgame is a result of the choice before it exactly if it pays the mover at least what some
choice is sure to pay. So each position needs only the set of its results, and no strategies.
Where a rule says which label an indifferent player takes, any other choice must pay strictly more than that one.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cmp_to_key

from symgame.algebra import Formula, Region, Signs, signs_on, simplify, union, where
from symgame.algebra.generic import is_on_knife_edge
from symgame.model.finite.structure import has_perfect_information
from symgame.model.finite.tree import Chance, FiniteGame
from symgame.working.case_splits import Depends, by_cases, holds_on, in_reading_order
from symgame.working.claims import Expectation, Term
from symgame.working.finite.records.positions import Course, Courses, Draw, Event, Fork, Option, Payoffs, Turn, Vote
from symgame.working.finite.search.positions import Position, Positions
from symgame.working.finite.search.search_state import TooLong
from symgame.working.steps import Begin, Gap, Omitted, Split, Steps, Subcase, Topic

MOST_NODES = 50_000
LONGEST_PLAY = 60
MOST_STEPS = 40
MOST_OPTIONS = 4  # of more, those that cannot be best are not followed
MOST_OPTIONS_SHOWN = 12  # unless that leaves very few, it takes this many
MOST_COURSES = 6
MOST_CASES = 4
MOST_ATTEMPTS = 60


def by_outcomes(game: FiniteGame, ties: tuple[str, ...] = ()) -> Steps:
    """Empty for a game with hidden moves. With a rule for ties, which no other route takes, a long working is cut."""
    tree = game.shape
    if game.pieces[1:] or tree.nodes[MOST_NODES:]:
        return ()
    draws = [node for node in tree.distinct_nodes if isinstance(node, Chance)]
    if not has_perfect_information(tree) or any(node.draws_card for node in draws):
        return ()
    if max((len(tree.path(nodes[0])) for nodes in tree.members.values()), default=0) > LONGEST_PLAY:
        return ()
    positions, attempts = Positions(game, ties), itertools.count()

    def solved(region: Region) -> _Induction:
        if next(attempts) > MOST_ATTEMPTS or not positions.start.branches:
            raise TooLong
        return _Induction(game, positions, region)

    cases = in_reading_order(by_cases(game.domain, solved))
    courses = replace(_courses(cases, game, bool(draws)), ties=ties)
    return (Begin(Topic.BACKWARD_INDUCTION), *_working(cases, game.domain, bool(ties)), courses)


def _working(cases: Sequence[tuple[Region, "_Induction"]], domain: Region, has_rule: bool) -> Steps:
    """What all the cases share comes first."""
    alike: dict[Steps, list[Region]] = {}
    for region, found in cases:
        alike.setdefault(tuple(found.solved.values()), []).append(region)
    regions = {steps: simplify(union(own), domain) for steps, own in alike.items()}
    strict = {steps: region for steps, region in regions.items() if not is_on_knife_edge(region)}
    if not 0 < len(strict) <= MOST_CASES or any(steps[MOST_STEPS:] for steps in strict):
        if has_rule:
            return (Omitted(Gap.SUBGAMES),)
        raise TooLong
    first, *others = strict
    shared = tuple(step for step in first[:-1] if all(step in steps for steps in others))
    if not others and len(regions) == 1:
        return first
    rest = (Subcase(tuple(step for step in steps if step not in shared), when) for steps, when in strict.items())
    return (*shared, Fork(len(strict) < len(regions), has_rule), Split(tuple(rest)))


def _courses(cases: Sequence[tuple[Region, "_Induction"]], game: FiniteGame, has_chance: bool) -> Courses:
    found: dict[tuple[tuple[Event, ...], Payoffs], list[Region]] = {}
    are_many = any(sum(map(len, one.ways.values())) > max(MOST_COURSES, len(one.ways)) for _, one in cases)
    for region, one in cases:
        for paid, ways in one.ways.items():
            for way in ways[:1] if are_many else ways:
                found.setdefault((way, paid), []).append(region)
    courses = (Course(*key, simplify(union(regions), game.domain)) for key, regions in found.items())
    is_unordered = any(isinstance(step, Turn) and step.is_unordered for _, one in cases for step in one.solved.values())
    covers_mixing = not any(one.results(position)[1:] for _, one in cases for position in one.solved)
    return Courses(tuple(courses), are_many or is_unordered, has_chance, covers_mixing)


class _Induction:
    """On a region in which every comparison has one answer. Raises `Depends` on any other."""

    def __init__(self, game: FiniteGame, positions: Positions, region: Region) -> None:
        self.game, self.positions, self.region, start = game, positions, region, positions.start
        self.results, self.best_end, self.branches = cache(self._results), cache(self._best_end), cache(self._branches)
        self.solved: dict[Position, Turn | Vote | Draw] = {}
        self._solve(start)
        self.ways = {r: list(itertools.islice(self._ways(start, r), MOST_COURSES + 1)) for r in self.results(start)}

    def _compare(self, left: Formula, right: Formula) -> int:
        """1 if the first is better, −1 if it is worse."""
        gain = (left - right) * self.game.better
        return 1 if holds_on(self.region, where(gain, Signs.GT)) else -holds_on(self.region, where(gain, Signs.LT))

    def _best(self, payoffs: Iterable[Formula], way: int = 1) -> Formula:
        """Or the worst, if `way` is −1. It asks no question about those that another always beats."""
        kept: list[Formula] = []

        def is_beaten(payoff: Formula, rival: Formula) -> bool:
            return signs_on((rival - payoff) * self.game.better * way, self.region).within(Signs.GE)

        for payoff in dict.fromkeys(payoffs):
            if not any(is_beaten(payoff, rival) for rival in kept):
                kept = [*(other for other in kept if not is_beaten(other, payoff)), payoff]
        return (max if way > 0 else min)(kept, key=cmp_to_key(self._compare))

    def _is_below(self, payoff: Formula, other: Formula) -> bool:
        return signs_on((other - payoff) * self.game.better, self.region) is Signs.GT

    def _paid(self, position: Position, player: int) -> tuple[Formula, ...]:
        return tuple(dict.fromkeys(result[player] for result in self.results(position)))

    def _best_end(self, position: Position, player: int) -> Formula | None:
        """None if it takes a comparison that turns on a parameter."""
        ends = [self.best_end(after, player) for _, after in position.branches]
        with suppress(Depends):
            known = [end for end in ends if end is not None]
            return None if known != ends else self._best(known) if ends else position.payoffs[player]
        return None

    def _sure(self, position: Position) -> Formula:
        return self._best(self._best(self._paid(after, position.movers[0]), -1) for _, after in position.branches)

    def _branches(self, position: Position) -> Sequence[tuple[Event, Position]]:
        """Where the order of a player's moves never changes the results, one order stands for all."""
        alike: dict[tuple[str, ...], list[tuple[Event, Position]]] = {}
        for event, after in position.branches:
            alike.setdefault(tuple(sorted(move.label for move in event.moves)), []).append((event, after))
        is_unordered = max(map(len, alike)) <= MOST_OPTIONS and all(
            len(own) == len({*itertools.permutations(labels)}) and len({self.results(after) for _, after in own}) == 1
            for labels, own in alike.items()
        )
        return [own[0] for own in alike.values()] if is_unordered else position.branches

    def _results(self, position: Position) -> tuple[Payoffs, ...]:
        if position.odds:
            return tuple(tuple(paid.value for paid in sums) for sums in self._sums(position))
        found = (result for _, _, result in self._played(position))
        return tuple(dict.fromkeys(found)) if position.branches else (position.payoffs,)

    def _sums(self, draw: Position) -> tuple[tuple[Expectation, ...], ...]:
        """One for each average that later ties allow."""
        found: dict[Payoffs, tuple[Expectation, ...]] = {}
        for count, results in enumerate(itertools.product(*(self.results(after) for _, after in draw.branches))):
            sums = tuple(Expectation(tuple(Term((p,), x) for p, x in zip(draw.odds, own))) for own in zip(*results))
            found.setdefault(tuple(paid.value for paid in sums), sums)
            if count >= MOST_COURSES:
                raise TooLong
        return tuple(found.values())

    def _played(self, position: Position) -> Iterator[tuple[Event, Position, Payoffs]]:
        """The branches that an equilibrium takes, each with the results that it has there."""
        if position.needed:
            for side in self._winners(position):
                event, after = position.branches[side]
                yield event, after, self.results(after)[0]
        elif position.movers:
            yield from (way for way in self._optimal(position) if not self._is_overruled(position, *way))

    def _optimal(self, turn: Position) -> Iterator[tuple[Event, Position, Payoffs]]:
        sure, mover = self._sure(turn), turn.movers[0]
        for event, after in self.branches(turn):
            yield from ((event, after, r) for r in self.results(after) if self._compare(r[mover], sure) >= 0)

    def _default(self, position: Position) -> tuple[str, Position | None]:
        """The label that an indifferent player takes here, if any, and where it leads."""
        offered = {event.moves[0].label: after for event, after in position.branches}
        return next(((label, offered[label]) for label in self.positions.ties if label in offered), ("", None))

    def _is_overruled(self, turn: Position, event: Event, _: Position, result: Payoffs) -> bool:
        (label, after), mover = self._default(turn), turn.movers[0]
        if after is None or event.moves[0].label == label:
            return False
        return self._compare(result[mover], self._best(self._paid(after, mover), -1)) <= 0

    def _leanings(self, vote: Position) -> list[int]:
        first, second = (self.results(after) for _, after in vote.branches)
        if first[1:] or second[1:]:
            raise TooLong  # then later ties can reward or punish a single voter
        return [self._compare(first[0][voter], second[0][voter]) for voter in vote.movers]

    def _winners(self, vote: Position) -> list[int]:
        default, first = self._default(vote)[0], vote.branches[0][0].moves[0].label
        leanings = [own or (0 if not default else 1 if default == first else -1) for own in self._leanings(vote)]
        can_win = (len(leanings) - leanings.count(-1) >= vote.needed, leanings.count(1) < vote.needed)
        return [side for side in (0, 1) if can_win[side]]

    def _ways(self, position: Position, result: Payoffs) -> Iterator[tuple[Event, ...]]:
        if not position.movers:
            yield ()
        for event, after, paid in self._played(position):
            if paid == result:
                yield from ((event, *rest) for rest in self._ways(after, result))

    def _solve(self, position: Position) -> None:
        if position.branches and position not in self.solved:
            kind = self._draw if position.odds else self._vote if position.needed else self._turn
            self.solved[position] = kind(position)
            if len(self.solved) > MOST_STEPS and not self.positions.ties:
                raise TooLong

    def _draw(self, position: Position) -> Draw:
        for _, after in position.branches:
            self._solve(after)
        is_last = not any(after.branches for _, after in position.branches)
        return Draw(self.positions.history(position), self._sums(position), is_last)

    def _turn(self, position: Position) -> Turn:
        mover, sure, branches = position.movers[0], self._sure(position), self.branches(position)
        bounds = dict(enumerate(self.best_end(after, mover) for _, after in branches if branches[MOST_OPTIONS:]))
        hopeless = {i: bound for i, bound in bounds.items() if bound is not None and self._is_below(bound, sure)}
        leaves_few = len(branches) - len(hopeless) < MOST_OPTIONS and not any(
            bound.variables for bound in (sure, *hopeless.values())
        )
        hopeless = hopeless if leaves_few or branches[MOST_OPTIONS_SHOWN:] else {}
        options = []
        for event, after in (branch for i, branch in enumerate(branches) if i not in hopeless):
            self._solve(after)
            options.append(Option(event, self._paid(after, mover)))
        rest = self._best(hopeless.values()) if hopeless else None
        chosen = tuple(dict.fromkeys(event for event, _, _ in self._played(position)))
        history, player = self.positions.history(position), self.game.players[mover]
        return Turn(
            history,
            player,
            tuple(options),
            rest,
            sure,
            chosen,
            self.results(position),
            len(branches) < len(position.branches),
            self._default(position)[0]
            if any(self._is_overruled(position, *x) for x in self._optimal(position))
            else "",
        )

    def _vote(self, position: Position) -> Vote:
        (yes, won), (no, lost) = position.branches
        self._solve(won)
        self._solve(lost)
        leanings = list(zip(position.movers, self._leanings(position)))
        pro, con, neither = (tuple(self.game.players[i] for i, own in leanings if own == s) for s in (1, -1, 0))
        labels = yes.moves[0].label, no.moves[0].label
        return Vote(
            self.positions.history(position),
            labels,
            (self.results(won)[0], self.results(lost)[0]),
            (position.needed, len(leanings) + 1 - position.needed),
            (pro, con),
            neither,
            tuple(labels[side] for side in self._winners(position)),
            self._default(position)[0],
        )
