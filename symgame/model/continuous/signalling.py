"""Signalling games: nature draws a type, the sender sees it and sends a signal, and the others see that and reply.

The signal is a number from an interval, or a label. A label counts as its position, so that both are one letter.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from symgame.algebra import ONE, Formula, Region, Signs, Variable, intersection, total, union, unknown, where
from symgame.calculus.functions import substitute
from symgame.calculus.signs import with_values
from symgame.model.continuous.rules import (
    Choice,
    ContinuousGame,
    Draw,
    End,
    Move,
    Node,
    Pick,
    Split,
    Type,
    choices_from,
    with_children,
)

Drawn = tuple[Type, ...]


class Sender(NamedTuple):
    """One type of the sender, at the move that is the signal."""

    drawn: Drawn
    prior: Formula
    node: Pick | Move

    @property
    def subscript(self) -> str:
        return self.node.choice.variable.name.removeprefix(self.node.choice.name).strip("_")

    @property
    def later(self) -> set[Choice]:
        return {choice for child in self.node.children for choice in choices_from(child)}


@dataclass(frozen=True)
class SignallingGame:
    game: ContinuousGame
    types: tuple[Sender, ...]

    @property
    def sender(self) -> int:
        return self.types[0].node.choice.player

    @cached_property
    def signal(self) -> Variable:
        """The letter for what the receivers see, whoever sent it."""
        return unknown(self.types[0].node.choice.name, -1)

    @cached_property
    def sendable(self) -> Region:
        first = self.types[0].node
        return with_values(union(first.regions), {first.choice.variable: Formula(self.signal)})

    @cached_property
    def unsure(self) -> set[Choice]:
        """The choices that are made without knowing the type."""
        return set.intersection(*(each.later for each in self.types))

    @cached_property
    def belief_free(self) -> frozenset[int]:
        """The labels after which none of those is made."""
        after = enumerate(self.types[0].node.children)
        return frozenset(k for k, child in after if self.unsure.isdisjoint(choices_from(child)))

    @cached_property
    def revealing(self) -> frozenset[int]:
        """Those of them that show the type to someone who replies, as a certificate does."""
        return frozenset(
            k
            for k in self.belief_free
            if any(c.player != self.sender for each in self.types for c in choices_from(each.node.children[k]))
        )

    @cached_property
    def belief_letters(self) -> tuple[Variable, ...]:
        """The chance of each type but the last."""
        taken = {letter.name for letter in (*self.game.parameters, *(choice.variable for choice in self.game.choices))}
        stem = next(name for name in ("mu", "nu", "beta", "belief") if name not in taken)
        names = [stem] if len(self.types) == 2 else [f"{stem}_{each.subscript}" for each in self.types[:-1]]
        return tuple(unknown(name, i - len(self.types)) for i, name in enumerate(names))

    @cached_property
    def belief(self) -> tuple[Formula, ...]:
        chances = [*map(Formula, self.belief_letters)]
        return (*chances, 1 - total(chances))

    @cached_property
    def simplex(self) -> Region:
        return intersection(where(chance, Signs.GE) for chance in self.belief)

    def posterior(self, pool: tuple[int, ...]) -> dict[Variable, Formula]:
        """By Bayes' rule, after a signal that just these types send."""
        weight = total(self.types[t].prior for t in pool)
        return {v: self.types[t].prior / weight if t in pool else Formula(0) for t, v in enumerate(self.belief_letters)}

    @cached_property
    def shared(self) -> ContinuousGame:
        """The game with one letter for every type's signal, so that a reply is one formula."""
        letters = {each.node.choice.variable: self.signal for each in self.types}

        def seeing(choice: Choice) -> Choice:
            seen = frozenset(letters.get(v, v) for v in choice.seen)
            return replace(choice, variable=letters.get(choice.variable, choice.variable), seen=seen)

        return replace(self.game, root=renamed(self.game.root, {c: seeing(c) for c in self.game.choices}))

    @property
    def signalled(self) -> Choice:
        """The sender's choice, with that letter."""
        return next(choice for choice in self.shared.choices if choice.variable == self.signal)

    @cached_property
    def copies(self) -> tuple[dict[Choice, Choice], ...]:
        """For each type, its own copy of each choice, such as w_h for the wage that type h is paid."""
        count, taken = len(self.types), {parameter.name for parameter in self.game.parameters}

        def copy(choice: Choice, t: int) -> Choice:
            own, name = self.types[t], choice.variable.name
            if sum(choice in each.later for each in self.types) > 1:
                name = f"{name}_{own.subscript}" + ("_" if f"{name}_{own.subscript}" in taken else "")
                choice = replace(choice, types=(*own.drawn, *choice.types))
            index = t if choice == own.node.choice else (choice.index + 1) * count + t
            return replace(choice, index=index, variable=unknown(name, index))

        return tuple({c: copy(c, t) for c in choices_from(each.node)} for t, each in enumerate(self.types))

    @cached_property
    def by_type(self) -> ContinuousGame:
        """The game with those copies, in which a course of play has one action for each choice."""
        nodes: dict[Node, Node] = {each.node: renamed(each.node, own) for each, own in zip(self.types, self.copies)}

        def rebuilt(node: Node) -> Node:
            return nodes.get(node) or with_children(node, map(rebuilt, node.children))

        return replace(self.game, root=rebuilt(self.game.root))


def signalling(game: ContinuousGame) -> SignallingGame | None:
    """The game's parts, if it is of this kind."""
    types = tuple(senders(game.root))
    moves = [each.node for each in types]
    if len(types) < 2 or not all(isinstance(node, Pick | Move) for node in moves):
        return None
    offers = {(n.choice.player, n.choice.name, n.interval if isinstance(n, Pick) else n.choice.labels) for n in moves}
    if len(offers) > 1 or len({node.choice for node in moves}) < len(moves):
        return None
    unsure = set.intersection(*(each.later for each in types))
    is_plain = all(sum(choice in each.later for each in types) == 1 for own in types for choice in own.later - unsure)
    is_seen = all(_sees(choice, each.node) for each in types for choice in each.later)
    return SignallingGame(game, types) if unsure and is_plain and is_seen else None


def senders(node: Node, drawn: tuple[Type, ...] = (), prior: Formula = ONE) -> Iterator[Sender]:
    """What follows nature's first draws."""
    if isinstance(node, Draw):
        for kind, odds, child in zip(node.types, node.odds, node.children):
            yield from senders(child, (*drawn, kind), prior * odds)
    else:
        yield Sender(drawn, prior, node)  # type: ignore[arg-type]


def _sees(choice: Choice, signal: Pick | Move) -> bool:
    if isinstance(signal, Pick):
        return signal.choice.variable in choice.seen
    return sum(choice in choices_from(child) for child in signal.children) == 1


def renamed(root: Node, choices: Mapping[Choice, Choice]) -> Node:
    """With these choices in place of the old ones, and their letters in every formula."""
    values = {old.variable: Formula(new.variable) for old, new in choices.items()}

    def put(formulas: tuple[Formula, ...]) -> tuple[Formula, ...]:
        return tuple(substitute(formula, values) for formula in formulas)

    def copy(node: Node) -> Node:
        children = tuple(map(copy, node.children))
        match node:
            case End(amounts):
                names = {name: put((x,))[0] if isinstance(x, Formula) else x for name, x in node.names.items()}
                return replace(node, amounts=put(amounts), names=names)
            case Pick(choice, interval):
                return Pick(choices[choice], interval.substitute(values), (children[0],))
            case Move(choice):
                return Move(choices[choice], children)
            case Draw(types, odds):
                return Draw(types, put(odds), children)
        return Split(tuple(with_values(region, values) for region in node.regions), children)

    return copy(root)
