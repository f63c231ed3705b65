"""The tree of a game with intervals as JSON. Its nodes are listed flat, in depth-first order."""

from collections.abc import Mapping

from symgame.algebra import Formula
from symgame.algebra.writing.spelling import python
from symgame.model.continuous.rules import ContinuousGame, Draw, End, Move, Node, Split, nodes_from
from symgame.writeup.json import Json, game_json
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import written


def tree_json(game: ContinuousGame) -> Json:
    positions = {node: position for position, node in enumerate(nodes_from(game.root))}
    return {**game_json(game), "nodes": [_node(game, node, positions) for node in positions]}


def _node(game: ContinuousGame, node: Node, positions: Mapping[Node, int]) -> Json:
    def text(formula: Formula | None) -> str | None:
        return None if formula is None else python(written(formula, game.domain))

    if isinstance(node, End):
        return {"kind": "leaf", "payoffs": dict(zip(game.players, map(text, node.amounts)))}
    children = {"children": [positions[child] for child in node.children]}
    if isinstance(node, Split):
        return {"kind": "cases", "when": [python(condition(region, game.domain)) for region in node.regions]} | children
    if isinstance(node, Draw):
        labels = [kind.label for kind in node.types]
        return {"kind": "chance", "branches": labels, "probabilities": list(map(text, node.odds))} | children
    choice = node.choice
    mover: Json = {
        "player": game.players[choice.player],
        "information_set": choice.index,
        "sees": [variable.name for variable in sorted(choice.seen)],
    }
    if isinstance(node, Move):
        return {"kind": "decision", **mover, "branches": list(choice.labels)} | children
    low, high, *closed = node.interval
    interval = {"name": choice.variable.name, "low": text(low), "high": text(high), "closed": closed}
    return {"kind": "interval", **mover, **interval} | children
