"""Makes a game with continuous types, by the walk that serves games with intervals."""

from collections.abc import Collection, Mapping
from dataclasses import fields

from symgame.algebra import Formula, Region, Variable
from symgame.diagnostics import past_limit
from symgame.elaborate.continuous.build import as_written
from symgame.elaborate.program import Program
from symgame.model.continuous.types.game import TypesGame
from symgame.model.form import Form


def build(
    program: Program,
    values: Mapping[str, Formula],
    parameters: tuple[Variable, ...],
    domain: Region,
    narrowed: Collection[str],
) -> TypesGame:
    """An auction has a form of its own, which only its payoffs reveal."""
    find_auction = Form.AUCTION.module("elaborate", "build").auction_in
    auction: TypesGame | None = find_auction(program, values, parameters, domain, narrowed)
    return auction or written_out(program, values, parameters, domain, narrowed)


def written_out(
    program: Program,
    values: Mapping[str, Formula],
    parameters: tuple[Variable, ...],
    domain: Region,
    narrowed: Collection[str],
) -> TypesGame:
    for group in program.expansion.symbolic if program.expansion else ():
        message = f"with continuous types, only an auction can be solved for every {group.size}"
        hint = (
            f"give the size a value, as in `--set {group.size}=2`. In an auction each member sees one draw and picks "
            "one number, and a payoff is linear in that and turns on no other pick but the best"
        )
        raise past_limit(message, group.place, hint)
    game = as_written(program, values, parameters, domain, narrowed)
    return TypesGame(**{field.name: getattr(game, field.name) for field in fields(game)})
