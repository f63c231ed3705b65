"""The JSON of `solve` for a repeated game in which every play ends."""

from collections.abc import Sequence
from typing import TypeAlias

from symgame.algebra import Formula
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.spelling import python
from symgame.model.ending import State, Value
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.answers import Selection
from symgame.solve.repeated.lines import Line, Played, RoundByRound
from symgame.solve.repeated.positions import Position, part_at
from symgame.writeup.json import Json, completeness_json, game_json
from symgame.writeup.repeated.line_words import LineWords, plain_words
from symgame.writeup.repeated.round_by_round import scope


def rounds_json(answer: RoundByRound) -> Json:
    game, selection = answer.game, answer.question.selection
    first, *later = answer.lines or [Position(0, ())]
    return {
        **game_json(game),
        "concept": answer.question.concept.value,
        "scope": scope(answer),
        **({} if selection is Selection.ALL else {"selection": selection.value}),
        **({"generic": True} if answer.question.generic else {}),
        **completeness_json(answer.missing),
        "equilibria": [line_json(line, first, game) for line in answer.first_lines],
        "rounds": [_round_json(p, answer) for p in later if any(line.play for line in answer.lines[p])],
    }


def _round_json(position: Position, answer: RoundByRound) -> Json:
    game = answer.game
    found: Json = {"round": position.round} if game.count else {}
    found["state"] = state_json(position.state, game)
    found["equilibria"] = [line_json(line, position, game) for line in answer.lines[position]]
    for player, threats in zip(game.players, answer.threats.get(position, ())):
        words = (LineWords(game, Line(when, free, (), (), (payoff,))) for when, payoff, free in threats)
        worst = [_region_json(each) | {"payoff": python(each.expression(each.line.payoffs[0]))} for each in words]
        found.setdefault("threats", {})[player] = worst
    return found


def state_json(state: State, game: RepeatedGame) -> Json:
    return {name: python(plain_words(game).expression(value)) for name, value in state if name in game.state_names}


def _region_json(words: LineWords) -> Json:
    when = words.statement(words.line.when, words.game.domain)
    return {"free": [variable.name for variable in words.line.free], "when": python(when)}


def line_json(line: Line, position: Position, game: RepeatedGame) -> Json:
    words = LineWords(game, line)

    def named(names: Sequence[str], values: Sequence[Formula]) -> Json:
        return {name: python(words.expression(value)) for name, value in zip(names, values)}

    def written(action: Action) -> object:
        if isinstance(action, list):
            return [{"after": {k: written(v) for k, v in seen.items()}, "action": written(x)} for seen, x in action]
        return {k: python(v) for k, v in action.items()} if isinstance(action, dict) else action and python(action)

    then = [
        {
            "after": [move.label for move in end.ending.moves if not move.is_interval],
            "state": state_json(end.state, game),
            "payoffs": named(game.players, end.payoffs),
        }
        for end in line.onward
    ]
    return {
        **_region_json(words),
        "actions": {name: written(action) for name, action in actions_of(words, position).items()},
        "payoffs": named(game.players, line.payoffs),
        **({"reports": named(game.reports, line.reports)} if line.reports else {}),
        "then": then,
    }


# A value, or a mix, or one of those for each thing seen; None for a move that is not made.
Action: TypeAlias = "n.Expression | dict[str, n.Expression] | list[tuple[dict[str, n.Expression], Action]] | None"


def actions_of(words: LineWords, position: Position) -> dict[str, Action]:
    moves = (move for ending in part_at(words.game, position).endings for move in ending.moves)
    names = dict.fromkeys(
        [*(move.name for move in moves if move.player in words.game.deciders), *(m.name for m in words.line.play)]
    )
    return {name: _action(words, [move for move in words.line.play if move.name == name]) for name in names}


def _action(words: LineWords, moves: Sequence[Played]) -> Action:
    def label(value: Value) -> str:
        return value if isinstance(value, str) else python(words.expression(value))

    def condition(move: Played) -> n.Statement:
        return n.all_of([n.relation(n.Letter(name), "=", words.expression(value)) for name, value in move.seen])

    if not moves:
        return None
    if len({move.mix for move in moves}) == 1:
        mix = moves[0].mix
        return words.expression(mix[0][0]) if len(mix) == 1 else {label(x): words.expression(p) for x, p in mix}
    is_told = len({move.seen for move in moves}) == len(moves) and all(
        k.isidentifier() for m in moves for k, _ in m.seen
    )
    if is_told and all(len(move.mix) == 1 for move in moves):
        return n.Piecewise(tuple((words.expression(move.mix[0][0]), condition(move)) for move in moves))
    return [({name: words.expression(value) for name, value in move.seen}, _action(words, [move])) for move in moves]
