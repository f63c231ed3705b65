"""The names that a strategy may read: at a move what its player has seen, and after the round what everyone has."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from symgame.algebra import Formula, Kind, Region, union
from symgame.calculus.functions import letters_in
from symgame.model.ending import Ending, Made, Value
from symgame.model.repeated.plays import Decision, Node, Stop, Turn, stops, visits

NOT_MADE = ""  # the value of a move among labels that a play does not have. It equals no label


class View(NamedTuple):
    names: Mapping[str, Value]
    region: Region  # in the parameters and the numbers that were seen


class Sights(NamedTuple):
    """Of one round."""

    turns: Mapping[Decision, tuple[Turn, View]]
    stops: Mapping[Stop, View]  # those after which the game may go on
    public: Collection[str]  # the names that everyone knows after some play
    movers: Collection[str]  # the names of the moves, and of the players who make them
    labelled: Collection[str]  # those of them that stand for a public move among labels


def sights_of(root: Node, start: Mapping[str, Value], players: Sequence[str], domain: Region) -> Sights:
    """`start` has the names with which the round begins."""
    members: dict[Decision, list[tuple[Turn, Region]]] = {}
    alike: dict[Hashable, list[tuple[Stop, Region]]] = {}
    for node, when, _ in visits(root, domain):
        if isinstance(node, Turn):
            members.setdefault(node.at, []).append((node, when))
        elif isinstance(node, Stop) and node.ending.next is not None:
            alike.setdefault(node.ending.signal, []).append((node, when))
    turns = {at: (nodes[0][0], _before(nodes, start, players)) for at, nodes in members.items()}
    moves = [move for stop in stops(root) for move in stop.ending.moves]
    unmade = dict.fromkeys(_names([m for m in moves if m.is_public and isinstance(m.value, str)], players), NOT_MADE)
    views = {}
    for ends in alike.values():
        seen = [move for move in ends[0][0].ending.moves if move.is_public]
        shared = _shared([stop.ending for stop, _ in ends], seen)
        for stop, when in ends:
            made = _names(stop.ending.moves, players)
            absent = {name: value for name, value in unmade.items() if name not in made}
            views[stop] = View({**absent, **shared, **_by_name(seen, players)}, _as_seen(when, seen))
    public = {name for view in views.values() for name in view.names}
    return Sights(turns, views, public, _names(moves, players), unmade)


def _names(moves: Sequence[Made], players: Sequence[str]) -> set[str]:
    return {move.name for move in moves} | {players[move.player] for move in moves if move.player is not None}


def _before(nodes: Sequence[tuple[Turn, Region]], start: Mapping[str, Value], players: Sequence[str]) -> View:
    first = nodes[0][0]
    endings = [stop.ending for turn, _ in nodes for stop in stops(turn)]
    picked = {move.name for ending in endings for move in ending.moves}
    cards = {name: value for name, value in _shared(endings, first.seen).items() if name not in picked}
    earlier = [_by_name(_above(turn), ()) for turn, _ in nodes]
    inferred = {
        name: value
        for name, value in earlier[0].items()
        if _is_known(value, first.seen) and all(each.get(name) == value for each in earlier)
    }
    names = {**cards, **start, **inferred, **_by_name(first.seen, players)}
    return View(names, union(_as_seen(when, first.seen) for _, when in nodes))


def _above(turn: Turn) -> Sequence[Made]:
    moves = next(stops(turn)).ending.moves
    return moves[: moves.index(turn.moves[0])]


def _by_name(moves: Sequence[Made], players: Sequence[str]) -> dict[str, Value]:
    """A player's name stands for their move, if they made just one."""
    own = {name: [move.value for move in moves if move.player == player] for player, name in enumerate(players)}
    named = {move.name: move.value for move in moves if move.name}
    return {name: values[0] for name, values in own.items() if len(values) == 1} | named


def _shared(endings: Sequence[Ending], seen: Sequence[Made]) -> dict[str, Value]:
    """The names that have one value in plays that cannot be told apart."""
    return {
        name: value
        for name, value in endings[0].names.items()
        if _is_known(value, seen) and all(ending.names.get(name) == value for ending in endings)
    }


def _is_known(value: Value, seen: Iterable[Made]) -> bool:
    if isinstance(value, str) or value.is_constant:
        return True
    numbers = [move.value for move in seen if move.is_interval]
    return all(letter.kind is not Kind.FREE or Formula(letter) in numbers for letter in letters_in([value]))


def _as_seen(region: Region, seen: Sequence[Made]) -> Region:
    return Region.of(tuple(c for c in cell if _is_known(c.polynomial, seen)) for cell in region.cells)
