"""The answers of `tree` and `plot` as JSON."""

from symgame.algebra import Kind, exists, simplify
from symgame.model.finite.tree import Chance, Decision, FiniteGame, Tree
from symgame.render.pictures.documents import cases_of
from symgame.render.pictures.plots.sorts import boundaries
from symgame.solve.answers import Equilibria, Table
from symgame.writeup.finite.json import equilibria_json
from symgame.writeup.json import Json, formula_json, game_json, region_json


def tree_json(game: FiniteGame, truncated: Table | None = None) -> Json:
    """Each case lists its nodes flat, in depth-first order, so that a deep tree needs no deep nesting."""
    sets = sorted(game.shape.members)
    return {
        **game_json(game),
        "information_sets": {name: [at.name for at in sets if at.player == i] for i, name in enumerate(game.players)},
        "cases": [
            {
                "when": region_json(when, game.domain),
                "free": [variable.name for variable in when.variables if variable.kind is Kind.FREE],
                "nodes": [_node(game, tree, position) for position in range(len(tree.nodes))],
            }
            for when, tree in cases_of(game, truncated)
        ],
    }


def _node(game: FiniteGame, tree: Tree, position: int) -> Json:
    node = tree.nodes[position]
    if isinstance(node, Decision):
        found = {"kind": "decision", "player": game.players[node.at.player], "information_set": node.at.index}
    elif isinstance(node, Chance):
        found = {"kind": "chance", "probabilities": [formula_json(odds, game.domain) for odds in node.odds]}
    else:
        payoffs = (formula_json(payoff, game.domain) for payoff in node.payoffs)
        return {"kind": "leaf", "payoffs": dict(zip(game.players, payoffs))}
    return found | {"branches": list(tree.branches(position)), "children": list(node.children)}


def plot_json(answer: Equilibria) -> Json:
    """What `solve` gives, with the parameter values at which each family exists, and the boundaries of those."""
    game, found = answer.game, equilibria_json(answer)
    shadows = [simplify(exists(family.when & game.domain, family.free), game.domain) for family in answer.families]
    for family, shadow in zip(found["equilibria"], shadows):
        family["exists"] = region_json(shadow, game.domain)
    return found | {"boundaries": [formula_json(polynomial) for polynomial in boundaries(shadows)]}
