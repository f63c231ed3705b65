"""Observational learning: players move once, in turn, and are paid by their own move and a hidden state alone.

No one cares what later players do, so the game is solved from the first move on, by Bayes' rule.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from symgame.algebra import ZERO, Formula, Signs, dot, reduced, signs_on, total
from symgame.model.finite.play import expected_payoffs, reach
from symgame.model.finite.strategic_form import surely
from symgame.model.finite.tree import Chance, Decision, FiniteGame, InformationSet, Leaf
from symgame.working.finite.records.results import Conclusion
from symgame.working.finite.search.search_state import TooLong
from symgame.working.steps import Begin, Step, Steps, Topic

MOST_SETS = 30
Paid = tuple[tuple[tuple[Formula, Formula], ...], ...]  # by player, action and state


class Inferred(NamedTuple):
    """What a player makes of the moves so far and of a private signal."""

    player: str
    moves: tuple[str, ...]
    signal: tuple[str, ...]
    likelihoods: tuple[Formula, ...]  # of all that the player has seen, in each state
    belief: Formula  # in the first state
    chosen: str
    is_tied: bool


@dataclass(frozen=True)
class Inferences(Step):
    states: tuple[str, ...]
    prior: Formula
    actions: tuple[str, ...]
    paid: Paid
    rows: tuple[Inferred, ...]  # for the sets that play reaches


@dataclass(frozen=True)
class Learnt(Conclusion):
    rows: tuple[Inferred, ...]
    payoffs: tuple[Formula, ...]
    is_all_reached: bool


def by_learning(game: FiniteGame) -> Steps:
    """Empty for any other game. A tie goes to the action that the player's own signal favours."""
    tree, state = game.shape, game.shape.nodes[0]
    if (
        game.pieces[1:]
        or not isinstance(state, Chance)
        or len(state.labels) != 2
        or not 2 < len(tree.members) <= MOST_SETS
    ):
        return ()
    if len({at.actions for at in tree.members}) > 1 or not (paid := _own_payoffs(game)):
        return ()
    play, rows = dict[InformationSet, tuple[Formula, ...]](), []
    sets = sorted(tree.members, key=lambda at: len(tree.path(tree.members[at][0])))
    seen = {at: _seen(game, at) for at in sets}
    if not any(moves for moves, _ in seen.values()):
        return ()
    for at in sets:
        chances = reach(tree, {**{other: surely(other, 0) for other in sets}, **play})
        weights = _by_state(game, tree.members[at], chances)
        play[at] = surely(at, 0)
        if not any(weights):
            continue
        if signs_on(total(weights), game.domain) is not Signs.GT:
            raise TooLong
        payoffs = [reduced(dot(weights, own) / total(weights)) for own in paid[at.player]]
        best = _best(payoffs, game)
        alike = [
            n
            for other in sets
            if (other.player, seen[other][1]) == (at.player, seen[at][1])
            for n in tree.members[other]
        ]
        alone = [dot(_by_state(game, alike, chances), paid[at.player][action]) for action in best]
        chosen, *others = (best[i] for i in _best(alone, game))
        if others:
            raise TooLong
        play[at] = surely(at, chosen)
        likelihoods = tuple(reduced(weight / odds) for weight, odds in zip(weights, state.odds))
        belief, player = reduced(weights[0] / total(weights)), game.players[at.player]
        rows.append(Inferred(player, *seen[at], likelihoods, belief, at.actions[chosen], len(best) > 1))
    table = Inferences(state.labels, state.odds[0], sets[0].actions, paid, tuple(rows))
    return (Begin(Topic.BELIEFS), table, Learnt(table.rows, expected_payoffs(tree, play), len(rows) == len(sets)))


def _own_payoffs(game: FiniteGame) -> Paid:
    """Empty unless each moves once in every play, and nothing else bears on a payoff."""
    tree, paid = game.shape, dict[tuple[int, int, int], Formula]()
    for position, leaf in enumerate(tree.nodes):
        if isinstance(leaf, Leaf):
            (_, state), *path = tree.path(position)
            moves = [(node.at.player, branch) for at, branch in path if isinstance(node := tree.nodes[at], Decision)]
            if sorted(player for player, _ in moves) != [*range(len(game.players))]:
                return ()
            if any(paid.setdefault((*move, state), leaf.payoffs[move[0]]) != leaf.payoffs[move[0]] for move in moves):
                return ()
    actions = range(len(next(iter(tree.members)).actions))
    return tuple(tuple((paid[i, a, 0], paid[i, a, 1]) for a in actions) for i in range(len(game.players)))


def _seen(game: FiniteGame, at: InformationSet) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The players' moves and the draws on which all the set's nodes agree."""
    tree, known = game.shape, (list[str](), list[str]())
    paths = [tree.path(node) for node in tree.members[at]]
    if len(set(map(len, paths))) > 1:
        raise TooLong
    for steps in zip(*paths):
        label, *others = {tree.branches(node)[branch] for node, branch in steps}
        if not others:
            known[isinstance(tree.nodes[steps[0][0]], Chance)].append(label)
    return tuple(known[0]), tuple(known[1])


def _by_state(game: FiniteGame, nodes: Sequence[int], chances: dict[int, Formula]) -> list[Formula]:
    states = [game.shape.path(node)[0][1] for node in nodes]
    return [reduced(total(chances.get(n, ZERO) for n, own in zip(nodes, states) if own == state)) for state in (0, 1)]


def _best(payoffs: Sequence[Formula], game: FiniteGame) -> list[int]:
    """Raises TooLong if they are not the same throughout the domain."""
    signs = [[signs_on((own - other) * game.better, game.domain) for other in payoffs] for own in payoffs]
    best = [i for i, row in enumerate(signs) if set(row) <= {Signs.GT, Signs.EQ}]
    if not best:
        raise TooLong
    return best
