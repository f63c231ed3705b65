"""A Bayesian game as a textbook states it: a payoff table for each of nature's draws."""

from symgame.algebra import product
from symgame.model.finite.strategic_form import reduced_form
from symgame.model.finite.structure import is_simultaneous, is_table
from symgame.model.finite.subgames import subtree
from symgame.model.finite.tree import Chance, FiniteGame, Tree
from symgame.render.document import Block, Case, Cases, Inline, joined
from symgame.working.finite.table_methods.matrices import payoff_table
from symgame.writeup.finite.words.table_steps import MOST_CELLS, plain_table
from symgame.writeup.narration.voice import Voice, joined_up
from symgame.writeup.shorthand import Shorthand

MOST_STATES = 9


def states(tree: Tree) -> list[int]:
    """The nodes at which nature has finished, if they are few and all the players then move at once."""
    roots, position = [], 0
    while position < len(tree.nodes):
        node = tree.nodes[position]
        if isinstance(node, Chance) and node.draws_card:
            return []
        roots += [] if isinstance(node, Chance) else [position]
        position = position + 1 if isinstance(node, Chance) else tree.ends[position]
    if not 1 < len(roots) <= MOST_STATES or sum(not node.children for node in tree.nodes) > MOST_CELLS:
        return []
    parts = (subtree(tree, root, {}) for root in roots)
    are_tables = all(is_table(part) and len(part.members) == tree.player_count for part in parts)
    return roots if are_tables and is_simultaneous(tree) else []


def state_tables(game: FiniteGame, piece: int) -> list[Block]:
    tree, voice = game.pieces[piece].tree, Voice(game, Shorthand(game.domain))
    cases = []
    for root in states(tree):
        draws = [(node, branch) for at, branch in tree.path(root) if isinstance(node := tree.nodes[at], Chance)]
        chance = voice.formula(product(node.odds[branch] for node, branch in draws))
        label = ("Table for ", joined(_drawn(*draw) for draw in draws), ", with probability ", chance)
        table = payoff_table(game.players, reduced_form(subtree(tree, root, {})))
        cases.append(Case(label, tuple(joined_up(plain_table(table, table.everything, voice)))))
    return [Cases(tuple(cases))]


def _drawn(node: Chance, branch: int) -> Inline:
    return f"{node.name} = {node.labels[branch]}" if node.name else node.labels[branch]
