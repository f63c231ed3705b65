"""Solves first the subgames whose movers know all that matters to them, with the types as parameters.

Such a mover's best reply needs no belief. Their subgame is replaced by what it pays, a type that nobody else sees is
averaged out, and the search starts again on the shorter game.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from symgame.algebra import Formula, Region, Signs, Undecided, Variable, simplify, union, without
from symgame.calculus.distributions import Distribution, supports
from symgame.calculus.functions import depends_on
from symgame.calculus.integration import Piece, region_depends_on
from symgame.calculus.signs import holds, possible
from symgame.calculus.volumes import with_volume
from symgame.model.continuous.noise import averaged, ending
from symgame.model.continuous.profiles import Rule
from symgame.model.continuous.rules import Choice, ContinuousGame, Draw, End, Move, Node, Pick, choices_from, nodes_from
from symgame.model.continuous.subgames import subgame_roots
from symgame.model.family import Family
from symgame.solve.continuous.induction import History, Induction, Subgame, after_branch
from symgame.solve.work import Work


class NoReply(Exception):
    """For some types, after some history, the subgame that starts at this choice has no pure equilibrium."""

    def __init__(self, choice: Choice) -> None:
        self.choice = choice


@dataclass(frozen=True)
class Tie:
    """Where types of positive probability have several equilibria, of which only the first was followed."""

    choice: Choice
    when: Region
    changes_payoffs: bool
    is_null: bool  # it has probability zero, unless a belief off the path puts weight on one type


@dataclass(frozen=True)
class Informed:
    subgame: Subgame
    types: tuple[Distribution, ...]
    courses: tuple[Family[Choice], ...]  # in regions that do not overlap
    ties: tuple[Tie, ...]


@dataclass
class Shortened:
    root: Node
    solved: list[Informed] = field(default_factory=list)

    @property
    def ties(self) -> list[Tie]:
        return [tie for each in self.solved for tie in each.ties]

    @property
    def rules(self) -> dict[Choice, Rule]:
        found: dict[Choice, Rule] = {}
        for course in (course for each in self.solved for course in each.courses):
            for choice, (action,) in course.play.items():
                found[choice] = (*found.get(choice, ()), (course.when, action))
        return found


def shortened(game: ContinuousGame, work: Work) -> Shortened:
    found = Shortened(averaged(game.root, game.draws, game.domain))
    while start := next(
        _informed(found.root, History(game.domain), frozenset(), subgame_roots(found.root), game), None
    ):
        node, history, told = start
        found.solved.append(solved := _solved(node, history, told, game, work))
        paid = ending([Piece(course.when, course.payoffs) for course in solved.courses], solved.subgame.history.given)
        found.root = averaged(_replaced(found.root, node, paid), game.draws, game.domain)
    return found


def _replaced(node: Node, old: Node, new: Node) -> Node:
    if node is old:
        return new
    return replace(node, children=tuple(_replaced(child, old, new) for child in node.children))  # type: ignore[arg-type]


def _informed(
    node: Node, history: History, told: frozenset[Variable], roots: set[Node], game: ContinuousGame
) -> Iterator[tuple[Node, History, frozenset[Variable]]]:
    """The largest such subgames. `told` are the draws that an earlier mover has seen."""
    draws = {draw.variable for draw in game.draws}
    if node in roots:
        choices = choices_from(node)
        seen = draws & {variable for choice in choices for variable in choice.seen}
        # Any other subgame is left to a method that follows all its ties.
        is_needed = seen or (told and any(choice.seen for choice in choices))
        if (
            is_needed
            and all(seen <= choice.seen for choice in choices)
            and not matter_to_movers(draws - seen, node, choices)
        ):
            yield node, history, told
            return
    if isinstance(node, Pick | Move):
        told |= draws & node.choice.seen
    for position, child in enumerate(node.children):
        yield from _informed(child, after_branch(history, node, position), told, roots, game)


def matter_to_movers(draws: set[Variable], root: Node, choices: list[Choice]) -> bool:
    def matter(node: Node) -> bool:
        if isinstance(node, End):
            return any(depends_on(node.amounts[choice.player], draws) for choice in choices)
        if isinstance(node, Draw):
            return any(depends_on(odds, draws) for odds in node.odds)
        return any(region_depends_on(region, draws) for region in node.regions)

    return any(map(matter, nodes_from(root)))


def _solved(node: Node, history: History, told: frozenset[Variable], game: ContinuousGame, work: Work) -> Informed:
    first = choices_from(node)[0]
    types = tuple(draw for draw in game.draws if draw.variable in first.seen)
    private = [draw.variable for draw in types if draw.variable not in told]
    # Only a number that depends on a type can be aimed at that type's tie. A label cannot.
    unaimed = [draw.variable for draw in types if not any(draw.variable in pick.seen for pick in history.picks)]
    given = simplify(history.given & supports(types))
    subgame = Induction(node, game.better, work).decided(node, history._replace(given=given))
    courses: list[Family[Choice]] = []
    ties = []
    for family in sorted(subgame.families, key=_labels):
        if family.free:
            if with_volume(family.when & given, private).cells:
                raise Undecided
            continue
        for earlier in courses:
            if (both := with_volume(earlier.when & family.when & _differ(earlier, family), private)).cells:
                gaps = union(holds(x - y, Signs.NE) for x, y in zip(earlier.payoffs, family.payoffs))
                is_null = not with_volume(both, unaimed).cells
                ties.append(Tie(first, both, bool(with_volume(both & gaps, private).cells), is_null))
        if (rest := possible(without(family.when & given, union(course.when for course in courses)))).cells:
            courses.append(replace(family, when=rest))
    if with_volume(without(given, union(course.when for course in courses)), private).cells:
        raise NoReply(first)
    return Informed(subgame, types, tuple(courses), tuple(ties))


def _labels(family: Family[Choice]) -> list[int]:
    """A tie goes to the label that is listed first."""
    return [int(action.number or 0) for choice, (action,) in sorted(family.play.items()) if choice.labels]


def _differ(first: Family[Choice], second: Family[Choice]) -> Region:
    if first.play.keys() != second.play.keys():
        return Region.EVERYWHERE
    gaps: list[Formula] = [first.play[choice][0] - second.play[choice][0] for choice in first.play]
    return union(holds(gap, Signs.NE) for gap in gaps)
