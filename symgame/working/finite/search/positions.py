"""A tree of perfect information as positions: equal subgames are one, and so is a whole vote or a run of own moves."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from symgame.algebra import Formula
from symgame.model.finite.tree import Chance, Decision, FiniteGame, Leaf, Node
from symgame.working.finite.records.positions import Event, History, Move, Payoffs


@dataclass(frozen=True, eq=False)
class Position:
    """The end of the game, if it has no branches. Otherwise a draw, one mover's choice, or a vote."""

    movers: tuple[int, ...] = ()
    branches: tuple[tuple[Event, "Position"], ...] = ()
    needed: int = 0  # votes for the first branch
    odds: tuple[Formula, ...] = ()
    payoffs: Payoffs = ()


def _kind(node: Node) -> object:
    """What a node is, apart from its place in the tree."""
    if isinstance(node, Decision):
        return node.at.player, node.at.actions
    return (node.labels, node.odds) if isinstance(node, Chance) else node


class Positions:
    """For a game in which every move is seen. A choice that offers one of the labels in `ties` stands alone."""

    def __init__(self, game: FiniteGame, ties: tuple[str, ...] = ()) -> None:
        self._players, self._nodes, self.ties = game.players, game.shape.nodes, ties
        self._first = list(range(len(self._nodes)))  # for each node, one that stands for all with its subgame
        known: dict[object, int] = {}
        for index, node in reversed(list(enumerate(self._nodes))):
            following = tuple(self._first[child] for child in node.children)
            if len(set(following)) == 1 and not (following[1:] and self._nodes[following[0]].children):
                self._first[index] = following[0]  # the move is forced, or the payoffs are settled
            else:
                self._first[index] = known.setdefault((_kind(node), following), index)
        self._made: dict[int, Position] = {}
        self.start = self._position(0)

    def _position(self, index: int) -> Position:
        index = self._first[index]
        if index not in self._made:
            node = self._nodes[index]
            if isinstance(node, Leaf):
                self._made[index] = Position(payoffs=node.payoffs)
            elif isinstance(node, Chance):
                events = (Event("", (Move(label, node.name),)) for label in node.labels)
                branches = tuple(zip(events, map(self._position, node.children)))
                self._made[index] = Position(branches=branches, odds=node.odds)
            else:
                self._made[index] = self._vote(index) or self._turn(index)
        return self._made[index]

    def _turn(self, index: int) -> Position:
        node = self._nodes[index]
        assert isinstance(node, Decision)
        mover, branches = node.at.player, list[tuple[Event, Position]]()
        for label, after in zip(node.at.actions, map(self._position, node.children)):
            offered = {*node.at.actions, *(event.moves[0].label for event, _ in after.branches)}
            goes_on = after.movers == (mover,) and offered.isdisjoint(self.ties)
            sequels = after.branches if goes_on else ((Event("", ()), after),)
            move = Move(label, node.at.pick)
            branches += [(Event(self._players[mover], (move, *own.moves)), end) for own, end in sequels]
        return Position((mover,), tuple(branches))

    def _vote(self, index: int) -> Position | None:
        """The longest run of different voters from here that ends in one of two subgames, by the count alone."""
        top, found = self._nodes[index], None
        assert isinstance(top, Decision)
        labels, voters, counts = top.at.actions, list[int](), [(index, 0)]
        while len(labels) == 2 and not any(map(str.isdecimal, labels)):
            level = [(self._nodes[at], count) for at, count in counts]
            sets = {(n.at.player, n.at.actions) if isinstance(n, Decision) else (-1, ()) for n, _ in level}
            voter, offered = sets.pop()
            if sets or offered != labels or voter in voters:
                break
            voters.append(voter)
            counts = [(child, count + 1 - i) for node, count in level for i, child in enumerate(node.children)]
            won, lost = self._first[counts[0][0]], self._first[counts[-1][0]]
            needed = min(count for at, count in counts if self._first[at] == won)
            if voters[1:] and needed and all(self._first[at] == (won if n >= needed else lost) for at, n in counts):
                found = tuple(voters), (won, lost), needed
        if not found:
            return None
        branches = (
            (Event("", (Move(label),), is_vote=True), self._position(end)) for label, end in zip(labels, found[1])
        )
        return Position(found[0], tuple(branches), found[2])

    @cached_property
    def _histories(self) -> dict[Position, list[tuple[Event, ...]]]:
        """The shortest come first."""
        found: dict[Position, list[tuple[Event, ...]]] = defaultdict(list)
        level: list[tuple[Position, tuple[Event, ...]]] = [(self.start, ())]
        while level:
            for position, events in level:
                found[position].append(events)
            level = [(end, (*events, event)) for at, events in level for event, end in at.branches if end.branches]
        return found

    def history(self, position: Position) -> History:
        """What all ways to the position share, if that tells it from every other; else the shortest way."""
        first, *others = own = self._histories[position]
        if not others:
            return History(first)
        if all(len(events) == len(first) for events in others):
            shared = [i for i, event in enumerate(first) if all(events[i] == event for events in others)]
            every = (events for found in self._histories.values() for events in found if len(events) == len(first))
            if sum(all(events[i] == first[i] for i in shared) for events in every) == len(own):
                return History(tuple(first[i] for i in shared), is_partial=True)
        return History(first, is_example=True)
