"""Alike voters with private signals of one state: a vote counts only where it is pivotal."""

from collections import defaultdict
from collections.abc import Sequence
from math import comb

from symgame.algebra import ONE, ZERO, Formula, Signs, product, reduced, signs_on, total
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.strategic_form import surely
from symgame.model.finite.structure import is_simultaneous
from symgame.model.finite.tree import Chance, Decision, FiniteGame, Leaf, Tree
from symgame.working.finite.records.choices import Named
from symgame.working.finite.records.informed import PivotalGains
from symgame.working.finite.search.action_payoffs import chances_of
from symgame.working.finite.search.search_state import mover_at
from symgame.working.steps import Steps


def with_pivotal_gains(steps: Steps, game: FiniteGame) -> Steps:
    """After the letters for a symmetric strategy, what each type gains in those letters."""
    for i, step in enumerate(steps):
        if isinstance(step, Named) and step.copies and (gains := pivotal_gains(game, [p.odds for p in step.plays])):
            return (*steps[: i + 1], gains, *steps[i + 1 :])
    return steps


def pivotal_gains(game: FiniteGame, mixes: Sequence[tuple[Formula, ...]]) -> PivotalGains | None:
    """If every player uses these mixes, one for each type."""
    tree, root, others = game.shape, game.shape.nodes[0], len(game.players) - 1
    types = tree.information_sets(0)
    if game.pieces[1:] or not others or not isinstance(root, Chance) or not is_simultaneous(tree):
        return None
    if not 1 < len(types) == len(mixes) or any(at.actions != types[0].actions[:2] for at in tree.members):
        return None
    if any(at.index >= len(types) for at in tree.members) or not (pivot := _pivot(tree, root.labels, game.better)):
        return None
    count, stakes = pivot
    play = {at: mixes[at.index] for at in tree.members}
    joint = [
        [
            total(p for n, p in zip(tree.members[at], chances_of(tree, play, at)) if tree.draws[n][0] == state)
            for at in types
        ]
        for state in root.labels
    ]
    votes = [
        reduced(total(p * play[at][0] for p, at in zip(row, types)) / prior) for row, prior in zip(joint, root.odds)
    ]
    chances = [comb(others, count) * vote**count * (1 - vote) ** (others - count) for vote in votes]
    rows = []
    for i, at in enumerate(types):
        if signs_on(whole := total(row[i] for row in joint), game.domain) is not Signs.GT:
            return None
        beliefs = tuple(reduced(row[i] / whole) for row in joint)
        gain = total(map(product, zip(beliefs, chances, stakes)))
        first, second = (expected_payoffs(tree, {**play, at: surely(at, action)})[0] for action in (0, 1))
        if reduced(gain - (first - second) * game.better / whole):  # the signals are not independent and alike
            return None
        rows.append((mover_at(game, at), beliefs))
    if others == 1 and all(ONE in beliefs for _, beliefs in rows):  # the first draw is a type, and no hidden state
        return None
    return PivotalGains(types[0].actions, count, others, root.labels, stakes, tuple(votes), tuple(rows))


def _pivot(tree: Tree, states: tuple[str, ...], better: int) -> tuple[int, tuple[Formula, ...]] | None:
    """The one number of others on the first action at which the first player's choice matters, and its gains there."""
    paid: dict[tuple[str, int, int], set[Formula]] = defaultdict(set)
    for position, leaf in enumerate(tree.nodes):
        if isinstance(leaf, Leaf):
            moves = {n.at.player: i for above, i in tree.path(position) if isinstance(n := tree.nodes[above], Decision)}
            if len(moves) < tree.player_count:
                return None
            own = moves.pop(0)
            paid[tree.draws[position][0], [*moves.values()].count(0), own].add(leaf.payoffs[0] * better)
    if any(len(payoffs) > 1 for payoffs in paid.values()):
        return None
    gains = {
        count: tuple(reduced(total(paid[state, count, 0]) - total(paid[state, count, 1])) for state in states)
        for count in range(tree.player_count)
    }
    pivots = [(count, stakes) for count, stakes in gains.items() if set(stakes) != {ZERO}]
    return pivots[0] if len(pivots) == 1 else None
