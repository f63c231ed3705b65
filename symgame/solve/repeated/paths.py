"""Whole courses of play, put together from the lines of the rounds where they are few."""

import itertools
from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, implies, intersection, is_empty, pruned, reduced, simplify, where
from symgame.solve.repeated.lines import Line, RoundByRound
from symgame.solve.repeated.positions import Position, after

MOST_PATHS = 48


class Path(NamedTuple):
    when: Region
    lines: tuple[tuple[Position, Line], ...]
    is_sure: bool = True  # whether each round so far has had just one end that goes on


def paths(answer: RoundByRound) -> list[Path] | None:
    """None if they are many, if they hold a continuum, or if later play may depend on how a mix came out."""
    if not answer.lines:
        return []
    game, start = answer.game, next(iter(answer.lines))
    pending = [Path(line.when, ((start, line),)) for line in reversed(answer.first_lines)]
    found: list[Path] = []
    while pending:
        when, lines, is_sure = pending.pop()
        position, line = lines[-1]
        onward = {(end.state, end.payoffs) for end in line.onward}
        if line.free or len(onward) > 1 or len(found) + len(pending) >= MOST_PATHS:
            return None
        if not onward:
            found.append(Path(simplify(when, game.domain), lines))
            continue
        ((state, payoffs),) = onward
        later, is_sure = after(game, position, state), is_sure and len(line.onward) == 1
        if later in answer.threats and any(each.free or each.radicals for each in answer.lines[later]):
            return None
        ways = [
            Path(both, (*lines, (later, each)), is_sure)
            for each in answer.lines[later]
            if (both := _together(when, each, game.domain)).cells
            if (both := both if later not in answer.threats else pruned(both & _paying(each, payoffs))).cells
        ]
        overlap = any(pruned(a.when & b.when & game.domain).cells for a, b in itertools.combinations(ways, 2))
        if overlap and not is_sure:
            return None
        pending += reversed(ways)
    return _without_repeats(found, game.domain)


def _together(when: Region, line: Line, domain: Region) -> Region:
    return when if line.when in (Region.EVERYWHERE, when) else pruned(when & line.when & domain)


def _paying(line: Line, payoffs: tuple[Formula, ...]) -> Region:
    return intersection(where(reduced(own - wanted), Signs.EQ) for own, wanted in zip(line.payoffs, payoffs))


def _without_repeats(found: list[Path], domain: Region) -> list[Path]:
    """At a threshold, two lines that differ in the payoffs that they ask for may lead to the same play."""
    alike: dict[object, Path] = {}
    for path in found:
        key = tuple(line.play for _, line in path.lines)
        if (first := alike.get(key)) is None or implies(first.when & domain, path.when):
            alike[key] = path
        elif first.lines[0][1].payoffs == path.lines[0][1].payoffs:
            alike[key] = first._replace(when=simplify(first.when | path.when, domain))
        elif not implies(path.when & domain, first.when):
            alike[key, path.when] = path
    return [path for path in alike.values() if not is_empty(path.when & domain)]
