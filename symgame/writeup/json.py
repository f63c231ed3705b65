"""The parts of every answer's JSON: formulas and regions as strings in Python's syntax, and the opening keys."""

from typing import Any, TypeAlias

from symgame.algebra import Formula, Region, simplify
from symgame.algebra.writing.readable import readable
from symgame.algebra.writing.spelling import python
from symgame.algebra.writing.tidy import tidy
from symgame.model.game import Game

Json: TypeAlias = dict[str, Any]


def formula_json(formula: Formula, domain: Region = Region.EVERYWHERE) -> str:
    return str(formula.number) if formula.number is not None else python(tidy(formula, domain))


def region_json(region: Region, domain: Region) -> str:
    """Of a region that is already simplified. It can be evaluated at every point of the domain."""
    return python(readable(region, domain))


def game_json(game: Game) -> Json:
    """The keys with which every answer opens."""
    return {
        "players": list(game.players),
        "parameters": [parameter.name for parameter in game.parameters],
        "domain": region_json(simplify(game.domain), Region.EVERYWHERE),
    }


def completeness_json(missing: str) -> Json:
    return {"complete": not missing, **({"missing": missing} if missing else {})}
