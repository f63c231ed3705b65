"""The JSON of `solve` for a game with intervals."""

from symgame.algebra import Formula, Region
from symgame.algebra.writing.spelling import python
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.model.family import Family
from symgame.solve.continuous.equilibria import Courses
from symgame.writeup.continuous.actions import actions_of
from symgame.writeup.continuous.formulas import condition, written
from symgame.writeup.json import Json, game_json


def equilibria_json(answer: Courses) -> Json:
    game = answer.game
    return {
        **game_json(game),
        "concept": answer.question.concept.value,
        "scope": "pure",
        "complete": not answer.missing,
        **({"missing": answer.missing} if answer.missing else {}),
        "equilibria": [family_json(family, game) for family in answer.families],
    }


def family_json(family: Family[Choice], game: ContinuousGame) -> Json:
    def texts(names: tuple[str, ...], formulas: tuple[Formula, ...]) -> dict[str, str]:
        return {name: python(written(formula, inside)) for name, formula in zip(names, formulas)}

    inside: Region = game.domain & family.when
    return {
        "free": [variable.name for variable in family.free],
        "when": python(condition(family.when, game.domain)),
        "actions": {name: value and python(value) for name, value in actions_of(family, game).items()},
        "payoffs": texts(game.players, family.payoffs),
        **({"reports": texts(game.reports, family.reports)} if game.reports else {}),
    }
