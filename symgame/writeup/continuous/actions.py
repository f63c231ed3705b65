"""What a course of play does under each name of the file, by nature's picks where it depends on them."""

from collections.abc import Iterator

from symgame.algebra import Region, is_empty
from symgame.algebra.writing import notation as n
from symgame.calculus.signs import known, with_values
from symgame.model.continuous.rules import Choice, ContinuousGame, Draw, Move, Node, Pick, Split, Type, nodes_from
from symgame.model.family import Family
from symgame.writeup.continuous.formulas import action, written


def actions_of(family: Family[Choice], game: ContinuousGame) -> dict[str, n.Expression | None]:
    """None for a move that is not made. A name that a play can use again stands for its first use; x_2 is the next."""
    inside, found = game.domain & family.when, {}
    for name, choices in _by_name(game).items():
        made = {choice: action(choice, family.play[choice][0], inside) for choice in choices if choice in family.play}
        found[name] = next(iter(made.values()), None)
        if len(set(made.values())) > 1:
            draws = dict.fromkeys(pair for pair in _reached(game.root, family, inside, ()) if pair[0] in made)
            cases = ((made[choice], _telling(choice, drawn, made)) for choice, drawn in draws)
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


def _reached(
    node: Node, family: Family[Choice], inside: Region, drawn: tuple[Type, ...]
) -> Iterator[tuple[Choice, tuple[Type, ...]]]:
    """The choices on the path, each with the draws that lead to it."""
    if isinstance(node, Draw):
        for kind, child in zip(node.types, node.children):
            yield from _reached(child, family, inside, (*drawn, kind))
    elif isinstance(node, Split):
        values = {choice.variable: value for choice, (value,) in family.play.items()}
        for region, child in zip(node.regions, node.children):
            if child.children and not is_empty(known(with_values(region, values) & inside)):
                yield from _reached(child, family, inside, drawn)
    elif isinstance(node, Pick | Move) and node.choice in family.play:
        yield node.choice, drawn
        branch = family.play[node.choice][0].number if isinstance(node, Move) else 0
        yield from _reached(node.children[int(branch or 0)], family, inside, drawn)
