"""The answer of `tree`, as a document and as JSON."""

from symgame.algebra import Kind, Region, simplify
from symgame.model.finite.tree import Chance, Decision, FiniteGame, Tree
from symgame.render.document import Block, Document, Figure, Paragraph, Strong
from symgame.solve.finite.answers import Table
from symgame.writeup.finite.trees.labelling import tree_figure
from symgame.writeup.json import Json, formula_json, game_json, region_json
from symgame.writeup.mathematics import math
from symgame.writeup.title import title, who_knows_what


def _cases(game: FiniteGame, truncated: Table | None) -> list[tuple[Region, Tree]]:
    """The trees to show, each with where it holds."""
    cases = truncated.cases if truncated else game.pieces
    return [(simplify(case.when, game.domain), case.tree) for case in cases]


def tree_document(game: FiniteGame, truncated: Table | None = None) -> Document:
    """The game's tree or, given its truncated table, what is left of it when the subgames are cut."""
    blocks: list[Block] = [*who_knows_what(game)]
    is_cut = truncated is not None and len(truncated.cases[0].tree.nodes) < len(game.shape.nodes)
    if truncated and not is_cut:
        blocks.append(Paragraph("The game has no proper subgame to cut."))
    cases = _cases(game, truncated)
    for number, (when, tree) in enumerate(cases, 1):
        if when != Region.EVERYWHERE:
            blocks.append(Paragraph(Strong(("If ", math(when, game.domain), ":"))))
        elif len(cases) > 1:
            blocks.append(Paragraph(Strong(f"Case {number}:")))
        caption = "Each largest proper subgame is replaced by its equilibrium payoffs." if is_cut else ""
        figure = tree_figure(game, tree, caption=caption)
        blocks.append(figure if number == len(cases) else Figure(figure.picture))
    return Document(tuple(blocks), title(game))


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
            for when, tree in _cases(game, truncated)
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
