"""What a course of play does under each name of the file, by nature's picks where it depends on them."""

from symgame.algebra import Region
from symgame.algebra.writing import notation as n
from symgame.model.continuous.rules import Choice, ContinuousGame, Type
from symgame.model.family import Family
from symgame.writeup.continuous.formulas import action, written


def actions_of(family: Family[Choice], game: ContinuousGame) -> dict[str, n.Expression | None]:
    """None for a move that is not made."""
    inside = game.domain & family.when
    found: dict[str, n.Expression | None] = {}
    for name in dict.fromkeys(choice.name for choice in game.choices):
        made = {c: action(c, value, inside) for c, (value,) in family.play.items() if c.name == name}
        if len(set(made.values())) > 1:
            found[name] = n.Piecewise(tuple((value, n.all_of([*map(_drawn, c.types)])) for c, value in made.items()))
        else:
            found[name] = next(iter(made.values()), None)
    return found


def _drawn(kind: Type) -> n.Statement:
    value = n.Label(kind.value) if isinstance(kind.value, str) else written(kind.value, Region.EVERYWHERE)
    return n.relation(n.Letter(kind.name or "nature"), "=", value)
