"""A pure strategy for each player of a game with intervals, and the plays that it leads to."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from symgame.algebra import ONE, Formula, Region, Variable, is_empty
from symgame.calculus.functions import substitute
from symgame.calculus.signs import known, with_values
from symgame.model.continuous.rules import Choice, Draw, End, Move, Node, Pick, Split

# Cases in the parameters and the picks that the mover sees. Among labels, the formula is the position of one.
Rule: TypeAlias = tuple[tuple[Region, Formula], ...]
Profile: TypeAlias = Mapping[Choice, Rule]


class Play(NamedTuple):
    when: Region
    amounts: tuple[Formula, ...]  # expected
    actions: Mapping[Choice, Formula]  # at the choices that are reached


def plays(node: Node, profile: Profile, given: Region) -> list[Play]:
    """Cases that divide `given`. A choice that the profile leaves out keeps its letter, and its range."""
    return list(_plays(node, profile, given, {}))


def _plays(node: Node, profile: Profile, when: Region, values: Mapping[Variable, Formula]) -> Iterator[Play]:
    when = Region(tuple(cell for cell in when.cells if not is_empty(known(Region((cell,))))))
    if not when.cells:
        return
    match node:
        case End(amounts):
            yield Play(when, tuple(substitute(amount, values) for amount in amounts), {})
        case Draw():
            yield from _expected(node, profile, when, values)
        case Split(regions, children):
            for region, child in zip(regions, children):
                yield from _plays(child, profile, when & with_values(region, values), values)
        case Pick() | Move():
            for region, action, child in _options(node, profile, when, values):
                for play in _plays(child, profile, region, {**values, node.choice.variable: action}):
                    yield play._replace(actions={node.choice: action, **play.actions})


def _options(
    node: Pick | Move, profile: Profile, when: Region, values: Mapping[Variable, Formula]
) -> Iterator[tuple[Region, Formula, Node]]:
    if node.choice not in profile:
        for i, (region, child) in enumerate(zip(node.regions, node.children)):
            action = Formula(i) if isinstance(node, Move) else Formula(node.choice.variable)
            yield when & with_values(region, values), action, child
        return
    for case, action in profile[node.choice]:
        if not is_empty(known(region := when & with_values(case, values))):
            branch = next(i for i in range(len(node.children)) if isinstance(node, Pick) or action == i * ONE)
            yield region, substitute(action, values), node.children[branch]


def _expected(node: Draw, profile: Profile, when: Region, values: Mapping[Variable, Formula]) -> list[Play]:
    found = [Play(when, (), {})]
    for odds, child in zip(node.odds, node.children):
        weight = substitute(odds, values)
        found = [
            Play(
                play.when,
                tuple(weight * x + (earlier.amounts[i] if earlier.amounts else 0) for i, x in enumerate(play.amounts)),
                {**earlier.actions, **play.actions},
            )
            for earlier in found
            for play in _plays(child, profile, earlier.when, values)
        ]
    return found
