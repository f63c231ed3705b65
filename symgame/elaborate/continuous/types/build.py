"""Makes a game with continuous types, by the walk that serves games with intervals."""

from dataclasses import fields

from symgame.algebra import Signs, is_empty, where
from symgame.diagnostics import past_limit
from symgame.elaborate.source import Source
from symgame.model.continuous.types.game import TypesGame
from symgame.model.form import Form


def build(source: Source) -> TypesGame:
    """An auction has a form of its own, which only its payoffs reveal."""
    auction: TypesGame | None = Form.AUCTION.module("elaborate", "build").auction_in(source)
    return auction or written_out(source)


def written_out(source: Source) -> TypesGame:
    for group in source.program.lettered_groups:
        message = f"with continuous types, only an auction of the usual kinds can be solved for every {group.size}"
        size = source.names[str(group.size)]
        least = next((k for k in range(2, 100) if not is_empty(source.domain & where(size - k, Signs.EQ))), 2)
        hint = (
            f"give the size a value, as in `--set {group.size}={least}`. In such an auction each member sees one draw "
            "and picks one number, and a payoff turns on only one rival's pick, of a fixed rank"
        )
        raise past_limit(message, group.place, hint)
    game = source.as_written()
    return TypesGame(**{field.name: getattr(game, field.name) for field in fields(game)})
