"""Makes a game with continuous types, by the walk that serves games with intervals."""

from collections.abc import Collection, Mapping
from dataclasses import fields

from symgame.algebra import Formula, Region, Variable
from symgame.diagnostics import past_limit
from symgame.elaborate.continuous.build import as_written
from symgame.elaborate.program import Program
from symgame.model.continuous.types.game import TypesGame


def build(
    program: Program,
    values: Mapping[str, Formula],
    parameters: tuple[Variable, ...],
    domain: Region,
    narrowed: Collection[str],
) -> TypesGame:
    if program.expansion and program.expansion.symbolic:
        message = "the size of a group is a letter, and the method for continuous types needs each player by name"
        raise past_limit(message, hint="give the size a value with --set")
    game = as_written(program, values, parameters, domain, narrowed)
    return TypesGame(**{field.name: getattr(game, field.name) for field in fields(game)})
