"""Backward induction by outcomes, for a game of perfect information that is full of ties, such as a vote.

A result of a subgame is a result of the choice before it exactly if it pays the mover at least what some
choice is sure to pay. So each position needs only the set of its results, and no strategies.
"""

import itertools
from collections.abc import Iterable, Iterator
from functools import cache, cmp_to_key

from symgame.algebra import Formula, Signs, Undecided, signs_on
from symgame.model.finite.structure import has_chance, has_perfect_information
from symgame.model.finite.tree import FiniteGame
from symgame.solve.answers import Concept, Question, Selection
from symgame.working.finite.records.positions import Course, Courses, Event, Option, Payoffs, Turn, Vote
from symgame.working.finite.search.positions import Position, Positions
from symgame.working.finite.search.search_state import TooLong
from symgame.working.steps import Begin, Steps, Topic

MOST_NODES = 50_000
LONGEST_PLAY = 60
MOST_STEPS = 30
MOST_OPTIONS = 4  # of more, those that cannot be best are not followed
MOST_COURSES = 6


def induction_by_outcomes(game: FiniteGame, question: Question) -> Steps:
    """Empty if it does not apply, if a comparison turns on a parameter, or if it would be long."""
    tree, is_list = game.shape, question.selection in (Selection.ALL, Selection.PURE) and not question.symmetric
    if not is_list or question.concept is not Concept.SPE or game.pieces[1:] or tree.nodes[MOST_NODES:]:
        return ()
    if has_chance(tree) or not has_perfect_information(tree):
        return ()
    if max(len(tree.path(nodes[0])) for nodes in tree.members.values()) > LONGEST_PLAY:
        return ()
    try:
        return _Induction(game).steps()
    except (TooLong, Undecided):
        return ()


class _Induction:
    def __init__(self, game: FiniteGame) -> None:
        self.game, self.positions = game, Positions(game)
        self.results, self.best_end = cache(self._results), cache(self._best_end)
        self.solved: dict[Position, Turn | Vote] = {}

    def steps(self) -> Steps:
        start = self.positions.start
        if not start.branches:
            raise TooLong
        self._solve(start)
        ways = {paid: list(itertools.islice(self._ways(start, paid), MOST_COURSES + 1)) for paid in self.results(start)}
        are_many = sum(map(len, ways.values())) > max(MOST_COURSES, len(ways))
        courses = tuple(Course(way, paid) for paid, own in ways.items() for way in (own[:1] if are_many else own))
        covers_mixing = not any(self.results(position)[1:] for position in self.solved)
        return (Begin(Topic.BACKWARD_INDUCTION), *self.solved.values(), Courses(courses, are_many, covers_mixing))

    def _compare(self, left: Formula, right: Formula) -> int:
        """1 if the first is better, −1 if it is worse."""
        signs = signs_on((left - right) * self.game.better, self.game.domain)
        if signs not in (Signs.LT, Signs.EQ, Signs.GT):
            raise TooLong
        return (signs is Signs.GT) - (signs is Signs.LT)

    def _ranked(self, payoffs: Iterable[Formula]) -> tuple[Formula, ...]:
        return tuple(sorted(dict.fromkeys(payoffs), key=cmp_to_key(self._compare), reverse=True))

    def _paid(self, position: Position, player: int) -> tuple[Formula, ...]:
        return self._ranked(result[player] for result in self.results(position))

    def _best_end(self, position: Position, player: int) -> Formula:
        ends = [self.best_end(after, player) for _, after in position.branches]
        return self._ranked(ends)[0] if ends else position.payoffs[player]

    def _sure(self, position: Position) -> Formula:
        return self._ranked(self._paid(after, position.movers[0])[-1] for _, after in position.branches)[0]

    def _results(self, position: Position) -> tuple[Payoffs, ...]:
        found = (result for _, _, result in self._played(position))
        return tuple(dict.fromkeys(found)) if position.branches else (position.payoffs,)

    def _played(self, position: Position) -> Iterator[tuple[Event, Position, Payoffs]]:
        """The branches that an equilibrium takes, each with the results that it has there."""
        if position.needed:
            for side in self._winners(position):
                event, after = position.branches[side]
                yield event, after, self.results(after)[0]
        elif position.branches:
            sure, mover = self._sure(position), position.movers[0]
            for event, after in position.branches:
                yield from ((event, after, r) for r in self.results(after) if self._compare(r[mover], sure) >= 0)

    def _leanings(self, vote: Position) -> list[int]:
        first, second = (self.results(after) for _, after in vote.branches)
        if first[1:] or second[1:]:
            raise TooLong  # then later ties can reward or punish a single voter
        return [self._compare(first[0][voter], second[0][voter]) for voter in vote.movers]

    def _winners(self, vote: Position) -> list[int]:
        leanings = self._leanings(vote)
        can_win = (len(leanings) - leanings.count(-1) >= vote.needed, leanings.count(1) < vote.needed)
        return [side for side in (0, 1) if can_win[side]]

    def _ways(self, position: Position, result: Payoffs) -> Iterator[tuple[Event, ...]]:
        if not position.branches:
            yield ()
        for event, after, paid in self._played(position):
            if paid == result:
                yield from ((event, *rest) for rest in self._ways(after, result))

    def _solve(self, position: Position) -> None:
        if position.branches and position not in self.solved:
            step = self._vote(position) if position.needed else self._turn(position)
            self.solved[position] = step
            if len(self.solved) > MOST_STEPS:
                raise TooLong

    def _turn(self, position: Position) -> Turn:
        mover, sure, branches = position.movers[0], self._sure(position), position.branches
        bounds = [self.best_end(after, mover) for _, after in branches]
        hopeless = [i for i, bound in enumerate(bounds) if self._compare(bound, sure) < 0]
        hopeless = hopeless if branches[MOST_OPTIONS:] and hopeless[1:] else []
        options = []
        for event, after in (branch for i, branch in enumerate(branches) if i not in hopeless):
            self._solve(after)
            options.append(Option(event, self._paid(after, mover)))
        rest = self._ranked(bounds[i] for i in hopeless)[0] if hopeless else None
        chosen = tuple(dict.fromkeys(event for event, _, _ in self._played(position)))
        history, player = self.positions.history(position), self.game.players[mover]
        return Turn(history, player, tuple(options), rest, sure, chosen, self.results(position))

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
        )
