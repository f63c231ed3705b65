"""What a course of play does under each name of the file, and what it pays, by nature's draws."""

from collections.abc import Iterator
from typing import NamedTuple

from symgame.algebra import ONE, ZERO, Formula, Region, Undecided, is_empty, total
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import added
from symgame.calculus.functions import substitute
from symgame.calculus.signs import known, with_values
from symgame.model.continuous.rules import Choice, ContinuousGame, Draw, End, Move, Node, Pick, Split, Type, nodes_from
from symgame.model.family import Family
from symgame.writeup.textbook.formulas import written


def action(choice: Choice, value: Formula, given: Region = Region.EVERYWHERE) -> n.Expression:
    """A number, or the label at that position."""
    if not choice.labels or value.number is None:
        return written(value, given)
    meant = choice.values[int(value.number)]
    return n.Label(meant) if isinstance(meant, str) else written(meant, given)


def actions_of(family: Family[Choice], game: ContinuousGame) -> dict[str, n.Expression | None]:
    """None for a move that is not made. A name that a play can use again stands for its first use; x_2 is the next."""
    inside, found = game.domain & family.when, {}
    for name, choices in _by_name(game).items():
        made = {choice: action(choice, family.play[choice][0], inside) for choice in choices if choice in family.play}
        found[name] = next(iter(made.values()), None)
        if len(set(made.values())) > 1:
            draws = [(v.node.choice, v.drawn) for v in _path(family, game) if isinstance(v.node, Pick | Move)]
            cases = ((made[choice], _telling(choice, drawn, made)) for choice, drawn in draws if choice in made)
            found[name] = n.Piecewise(tuple(dict.fromkeys(cases)))
    return found


def drawn_as(kind: Type) -> n.Statement:
    """Such as k = h."""
    value = n.Label(kind.value) if isinstance(kind.value, str) else written(kind.value)
    return n.relation(n.Letter(kind.name or "nature"), "=", value)


def _by_name(game: ContinuousGame) -> dict[str, list[Choice]]:
    earlier: dict[Node, tuple[str, ...]] = {game.root: ()}
    uses: dict[Choice, int] = {}
    for node in nodes_from(game.root):
        names = earlier[node]
        if isinstance(node, Pick | Move):
            names = (*names, node.choice.name)
            uses.setdefault(node.choice, names.count(node.choice.name))
        earlier |= dict.fromkeys(node.children, names)
    found: dict[str, list[Choice]] = {}
    for choice, use in sorted(uses.items()):
        found.setdefault(choice.name if use == 1 else f"{choice.name}_{use}", []).append(choice)
    return found


def _telling(choice: Choice, drawn: tuple[Type, ...], made: dict[Choice, n.Expression]) -> n.Statement:
    """The mover's own type, if that tells the choice from the others; else all the draws that lead to it."""
    is_told = choice.types and all(o == choice or (o.types and not {*choice.types} <= {*o.types}) for o in made)
    alike = all([kind.name for kind in other.types] == [kind.name for kind in choice.types] for other in made)
    return n.all_of([drawn_as(kind) for kind in (choice.types if is_told and alike else drawn)])


class Visit(NamedTuple):
    node: Node
    drawn: tuple[Type, ...] = ()
    odds: Formula = ONE


def _path(family: Family[Choice], game: ContinuousGame) -> Iterator[Visit]:
    """The nodes that the course can reach, in depth-first order."""
    values = {choice.variable: value for choice, (value,) in family.play.items()}
    inside, pending = game.domain & family.when, [Visit(game.root)]
    while pending:
        yield (visit := pending.pop())
        node, drawn, odds = visit
        if isinstance(node, Draw):
            later = [Visit(child, (*drawn, t), odds * p) for child, t, p in zip(node.children, node.types, node.odds)]
        elif isinstance(node, Split):
            parts = (known(with_values(region, values) & inside) for region in node.regions)
            later = [visit._replace(node=child) for child, part in zip(node.children, parts) if not is_empty(part)]
        elif isinstance(node, Pick | Move) and node.choice in family.play:
            branch = family.play[node.choice][0].number if isinstance(node, Move) else 0
            later = [visit._replace(node=node.children[int(branch or 0)])]
        else:
            later = []
        pending += reversed(later)


def payoff_by_draws(family: Family[Choice], player: int, game: ContinuousGame) -> n.Expression | None:
    """An expected payoff as the sum over nature's draws, if each draw leads to one formula."""
    values, inside = {c.variable: value for c, (value,) in family.play.items()}, game.domain & family.when
    odds: dict[Formula, Formula] = {}
    try:
        for node, _, chance in _path(family, game):
            if isinstance(node, End) and (amount := substitute(node.amounts[player], values)):
                odds[amount] = odds.get(amount, ZERO) + chance
    except (ZeroDivisionError, Undecided):
        return None
    if len(odds) < 2 or total(amount * chance for amount, chance in odds.items()) != family.payoffs[player]:
        return None
    return added(written(amount * chance, inside) for amount, chance in odds.items())
