"""The JSON of `solve` for a game with intervals."""

from symgame.algebra import Formula, Region
from symgame.algebra.writing.spelling import python
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.model.family import Family
from symgame.render.document import Document, Paragraph, joined
from symgame.render.screen import Screen
from symgame.render.terminal import as_text
from symgame.solve.answers import Selection
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.continuous.signals.equilibria import Signals
from symgame.writeup.continuous.absence import gap_of, reasons
from symgame.writeup.continuous.actions import action, actions_of
from symgame.writeup.continuous.equilibria import scope, second_order
from symgame.writeup.continuous.histories import history_labels
from symgame.writeup.continuous.later_moves import later_stages, rules_of
from symgame.writeup.continuous.rules import ways_of
from symgame.writeup.continuous.signals.answer import signals_json, verdict_json
from symgame.writeup.json import Json, completeness_json, game_json
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import written


def equilibria_json(answer: Courses) -> Json:
    game = answer.game
    families = [family_json(family, game) for family in answer.families]
    if isinstance(answer, Signals):
        families = [own | verdict_json(f, v, answer) for own, f, v in zip(families, answer.families, answer.verdicts)]
    return {
        **game_json(game),
        "concept": answer.question.concept.value,
        "scope": scope(answer),
        **({"selection": "one"} if answer.question.selection is Selection.ONE else {}),
        **({"generic": True} if answer.question.generic else {}),
        **completeness_json(answer.missing),
        "equilibria": families,
        **(signals_json(answer) if isinstance(answer, Signals) else {}),
        **({"rules": rules} if (rules := rules_json(answer)) else {}),
        **({"none": _absence_json(answer, gap)} if (gap := gap_of(answer)) and gap.cells else {}),
        **({"unproved": [_unproved_json(family, game) for family in answer.unproved]} if answer.unproved else {}),
    }


def rules_json(answer: Courses) -> list[Json]:
    return [
        {
            "player": answer.game.players[choice.player],
            "name": choice.name,
            "after": history_labels(stage.history),
            "rule": whole and python(whole),
            "cases": [
                {
                    "free": [variable.name for variable in way.free],
                    "when": python(condition(way.when, stage.history.given)),
                    "action": python(action(choice, way.value, stage.history.given)),
                }
                for way in ways_of(choice, stage.families, stage.history.given)
            ],
        }
        for stage in later_stages(answer)
        for choice, whole in rules_of(stage).items()
    ]


def _absence_json(answer: Courses, gap: Region) -> Json:
    why = as_text(Document((Paragraph(joined(reasons(answer, gap), " ")),)), Screen())
    return {"when": python(condition(gap, answer.game.domain)), "why": " ".join(why.split())}


def _unproved_json(family: Family[Choice], game: ContinuousGame) -> Json:
    needs = [{"player": player, "when": python(statement)} for player, statement in second_order(family, game)]
    return family_json(family, game) | {"second_order": needs}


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
