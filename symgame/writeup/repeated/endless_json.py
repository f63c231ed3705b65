"""The JSON of `solve` for an endless game."""

from dataclasses import replace
from typing import Any

from symgame.algebra import simplify, without
from symgame.model.ending import State
from symgame.model.family import Family
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.answers import Selection
from symgame.solve.repeated.endless import Endless, course_of, line_of
from symgame.solve.repeated.positions import Position
from symgame.solve.repeated.stationary import Place, stages_of
from symgame.solve.repeated.triggers import Trigger
from symgame.writeup.json import Json, completeness_json, game_json
from symgame.writeup.repeated.endless import scope
from symgame.writeup.repeated.rounds_json import line_json, state_json


def endless_json(answer: Endless) -> Json:
    game, selection = answer.game, answer.question.selection
    return {
        **game_json(game),
        "players": [game.players[player] for player in game.deciders],
        "concept": answer.question.concept.value,
        "scope": scope(answer),
        **({} if selection is Selection.ALL else {"selection": selection.value}),
        **({"generic": True} if answer.question.generic else {}),
        **completeness_json(answer.missing),
        "equilibria": [_family_json(family, answer) for family in answer.families],
        **({} if answer.triggers is None else {"triggers": [_trigger_json(each, game) for each in answer.triggers]}),
    }


def position_of(state: State | None) -> Position:
    return Position(0, ()) if state is None else Position(1, state)


def _round_json(family: Family[Any], state: State | None, game: RepeatedGame) -> Json:
    course, whole = course_of(family, state, game), line_of(family, state, game)
    found = line_json(course, position_of(state), game)
    del found["then"]
    found["payoffs"] = {game.players[player]: found["payoffs"][game.players[player]] for player in game.deciders}
    return found | ({"plan": line_json(whole, position_of(state), game)["actions"]} if whole != course else {})


def _family_json(family: Family[Place], answer: Endless) -> Json:
    game, states = answer.game, [stage.state for stage in stages_of(answer.game)]
    rounds = [_round_json(answer.at(family, i), state, game) for i, state in enumerate(states)]
    by_state = [
        {"state": state_json(state, game), **{key: each[key] for key in each if key not in ("free", "when")}}
        for state, each in zip(states, rounds)
        if state is not None
    ]
    return rounds[0] | {"states": by_state}


def sustained(trigger: Trigger, game: RepeatedGame) -> Family[Any]:
    """The outcomes that need the threat, with discounted sums for payoffs."""
    outcome = trigger.outcome
    when = simplify(without(outcome.when, trigger.unaided), game.domain) if trigger.unaided.cells else outcome.when
    return replace(outcome, when=when, payoffs=tuple(u / (1 - d) for u, d in zip(outcome.payoffs, game.discounts)))


def _trigger_json(trigger: Trigger, game: RepeatedGame) -> Json:
    threat = _round_json(replace(trigger.threat, when=trigger.outcome.when), game.start, game)
    plan = {"threat_plan": threat["plan"]} if "plan" in threat else {}
    return _round_json(sustained(trigger, game), game.start, game) | {"threat": threat["actions"], **plan}
