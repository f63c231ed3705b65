"""How one round goes when the players keep to their phases, except at some decisions that are left free."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from symgame.algebra import ZERO, Formula, Region, Variable
from symgame.calculus.functions import substitute
from symgame.calculus.signs import possible, with_values
from symgame.diagnostics import past_limit
from symgame.model.ending import Made, State, Value
from symgame.model.repeated.automata import Conduct
from symgame.model.repeated.plays import Decision, Division, Lottery, Node, Stop, Turn, Visit, visits
from symgame.solve.work import Work

Numbers = Mapping[Variable, Formula]


class Exit(NamedTuple):
    """What a play hands to the next round."""

    state: State
    targets: tuple[str | None, ...]  # for each player, the phase that a `next` names


class Action(NamedTuple):
    name: str  # of the move; a player's own for a move with no name
    value: Value  # a label, or a number from an interval
    knowing: tuple["Action", ...] = ()
    among: Region = Region.EVERYWHERE  # where a number that keeps its letter lies, if it is one of many best ones


class Course(NamedTuple):
    """One plan for the free decisions, in one case. Amounts are expected, and a free number keeps its letter."""

    when: Region
    gains: tuple[Formula, ...]
    exits: Mapping[Exit, Formula]  # with their chances; the rest is that of the game's end
    plan: Mapping[Decision, Action]  # at every decision that is reached

    def at(self, numbers: Numbers) -> "Course":
        return Course(
            self.when,
            tuple(substitute(gain, numbers) for gain in self.gains),
            {exit: substitute(chance, numbers) for exit, chance in self.exits.items()},
            {
                at: action
                if isinstance(action.value, str)
                else action._replace(value=substitute(action.value, numbers))
                for at, action in self.plan.items()
            },
        )


class Event(NamedTuple):
    """Moves that were made. A number that keeps its letter is told by the region."""

    actions: tuple[Action, ...]
    when: Region = Region.EVERYWHERE
    ranges: Region = Region.EVERYWHERE  # of those numbers


class Subgame(NamedTuple):
    root: Node
    earlier: Event
    letters: tuple[Variable, ...]  # the numbers picked before it
    decisions: frozenset[Decision]  # those that lie in no smaller subgame


def nameless(actions: Sequence[Action]) -> tuple[Action, ...]:
    """A lone action without the name of its move, so that it can be told of several players at once."""
    return tuple(actions) if actions[1:] else tuple(action._replace(name="") for action in actions)


@dataclass(frozen=True)
class Phased:
    """A round, with each player in a phase. Before and after the rounds there is no conduct, and nobody moves."""

    root: Node
    conduct: Sequence[Conduct]
    work: Work

    @cached_property
    def turns(self) -> dict[Decision, Turn]:
        return {node.at: node for node, _, _ in visits(self.root) if isinstance(node, Turn)}

    @cached_property
    def _cards(self) -> dict[Decision, tuple[Action, ...]]:
        """What else each decision knows of nature's draws: cards, and what was shown later."""
        found: dict[Decision, tuple[Action, ...]] = {}
        for node, _, trail in visits(self.root):
            if isinstance(node, Turn):
                seen = {move.name for move in node.seen}
                draws = [Action(n.name, n.labels[i]) for n, i in trail if isinstance(n, Lottery) and n.name not in seen]
                found[node.at] = tuple(draw for draw in found.get(node.at, draws) if draw in draws)
        return found

    def decisions_of(self, players: Collection[int]) -> frozenset[Decision]:
        return frozenset(at for at in self.turns if at[0] in players)

    def courses(self, root: Node, free: Collection[Decision], given: Region) -> list[Course]:
        return list(self._courses(root, free, given, {}, {}))

    def _courses(
        self, node: Node, free: Collection[Decision], when: Region, numbers: Numbers, plan: Mapping[Decision, Action]
    ) -> Iterator[Course]:
        if isinstance(node, Stop):
            gains = tuple(substitute(gain, numbers) if numbers else gain for gain in node.ending.gains)
            for part, exit in self._exits(node, when, numbers):
                yield Course(part, gains, {exit: Formula(1)} if exit else {}, plan)
        elif isinstance(node, Lottery):
            found = [Course(when, (), {}, plan)]
            for odds, child in zip(node.odds, node.children):
                if chance := substitute(odds, numbers):
                    found = [
                        _added(before, chance, course)
                        for before in found
                        for course in self._courses(child, free, before.when, numbers, before.plan)
                    ]
            yield from found
        else:
            for child, part, later, action in self._branches(node, free, when, numbers):
                if not isinstance(node, Turn) or action is None:
                    yield from self._courses(child, free, part, later, plan)
                elif node.at not in free or (made := plan.get(node.at, action)) == action:
                    yield from self._courses(child, free, part, later, {**plan, node.at: action})
                elif made.knowing != action.knowing and any(move.is_interval for move in node.seen):
                    message = f"the choice of {node.name} follows a number that may tell another player's secret"
                    raise past_limit(message, hint="list that number's options, as in `0..1 by 1/4`")

    def plays(self, free: Collection[Decision], given: Region) -> Iterator[tuple[Exit, Event]]:
        """Each way in which the round can go on to another."""
        pending: list[tuple[Node, Event, Numbers]] = [(self.root, Event((), given), {})]
        while pending:
            node, event, numbers = pending.pop()
            below = []
            if isinstance(node, Stop):
                exits = self._exits(node, event.when, numbers)
                yield from ((exit, event._replace(when=part)) for part, exit in exits if exit)
            elif isinstance(node, Lottery):
                for label, child in zip(node.labels, node.children):  # as in a tree, even a chance of zero is a history
                    below.append((child, event._replace(actions=(*event.actions, Action(node.name, label))), numbers))
            else:
                ranges = event.ranges
                if isinstance(node, Turn) and node.at in free:
                    ranges &= with_values(node.allowed, numbers)
                for child, part, later, action in self._branches(node, free, event.when, numbers):
                    below.append((child, Event((*event.actions, *filter(None, [action])), part, ranges), later))
            pending += reversed(below)

    def _branches(
        self, node: Turn | Division, free: Collection[Decision], when: Region, numbers: Numbers
    ) -> Iterator[tuple[Node, Region, Numbers, Action | None]]:
        self.work.spend(len(node.children) // 8, "playing the strategies")
        if isinstance(node, Division):
            for region, child in zip(node.regions, node.children):
                if (part := _within(when, region, numbers)).cells:
                    yield child, part, numbers, None
            return
        cases: Sequence[tuple[Region, Value]] = self.conduct[node.at[0]].rules[node.at]
        if node.at in free:
            cases = [(node.allowed, Formula(node.letter) if node.letter else move.label) for move in node.moves]
        seen = (*self._cards[node.at], *(_as_action(move, numbers) for move in node.seen))
        for region, value in cases:
            if not (part := _within(when, region, numbers)).cells:
                continue
            if isinstance(value, str):
                child = next(child for move, child in zip(node.moves, node.children) if move.label == value)
                yield child, part, numbers, Action(node.name, value, seen)
            else:
                assert node.letter is not None
                number = substitute(value, numbers)
                later = numbers if node.at in free else {**numbers, node.letter: number}
                yield node.children[0], part, later, Action(node.name, number, seen)

    def _exits(self, stop: Stop, when: Region, numbers: Numbers) -> list[tuple[Region, Exit | None]]:
        if (state := stop.ending.next) is None:
            return [(when, None)]
        found: list[tuple[Region, tuple[str | None, ...]]] = [(when, ())]
        for conduct in self.conduct:
            found = [
                (part, (*targets, target))
                for before, targets in found
                for region, target in conduct.reactions[stop]
                if (part := _within(before, region, numbers)).cells
            ]
        return [(part, Exit(state, targets)) for part, targets in found]


def _as_action(move: Made, numbers: Numbers) -> Action:
    if move.is_interval and isinstance(move.value, Formula):
        return Action(move.name, substitute(move.value, numbers))
    return Action(move.name, move.label)


def _within(when: Region, region: Region, numbers: Numbers) -> Region:
    if region == Region.EVERYWHERE or (region := with_values(region, numbers)) == Region.EVERYWHERE:
        return when
    return possible(when & region)


def _added(before: Course, chance: Formula, course: Course) -> Course:
    gains = tuple(chance * gain + (before.gains[i] if before.gains else ZERO) for i, gain in enumerate(course.gains))
    exits = dict(before.exits)
    for exit, odds in course.exits.items():
        exits[exit] = exits.get(exit, ZERO) + chance * odds
    return Course(course.when, gains, exits, course.plan)


def subgames(root: Node) -> list[Subgame]:
    """The round and its proper subgames, if each round is taken to start one."""
    turns = [visit for visit in visits(root) if isinstance(visit.node, Turn)]
    labels = {visit.node: tuple(action.value for action in _actions(visit)) for visit in turns}
    members: dict[Decision, list[Turn]] = {}
    for visit in turns:
        assert isinstance(visit.node, Turn)
        members.setdefault(visit.node.at, []).append(visit.node)

    def starts_one(visit: Visit) -> bool:
        trail, numbers = tuple(action.value for action in _actions(visit)), set(map(Formula, _letters(visit)))
        return all(
            labels[other][: len(trail)] == trail and numbers <= {move.value for move in other.seen}
            for node, _, _ in visits(visit.node)
            if isinstance(node, Turn)
            for other in members[node.at]
        )

    starts = {root: Visit(root, Region.EVERYWHERE, ())}
    starts |= {v.node: v for v in visits(root) if isinstance(v.node, Turn | Lottery) and v.trail and starts_one(v)}
    decisions: dict[Node, set[Decision]] = {}
    for node, _, trail in turns:
        assert isinstance(node, Turn)
        nearest = next((each for each in (node, *(above for above, _ in reversed(trail))) if each in starts), root)
        decisions.setdefault(nearest, set()).add(node.at)
    return [
        Subgame(node, Event(_actions(visit), visit.when, visit.when), _letters(visit), frozenset(decisions[node]))
        for node, visit in starts.items()
        if node in decisions
    ]


def _actions(visit: Visit) -> tuple[Action, ...]:
    return tuple(
        Action(node.name, node.labels[i]) if isinstance(node, Lottery) else _as_action(node.moves[i], {})
        for node, i in visit.trail
    )


def _letters(visit: Visit) -> tuple[Variable, ...]:
    return tuple(node.letter for node, _ in visit.trail if isinstance(node, Turn) and node.letter)
