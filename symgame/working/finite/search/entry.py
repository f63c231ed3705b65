"""One player stays out or goes in, perhaps in several ways, and another replies without seeing which."""

from symgame.algebra import Signs, reduced, signs_on, where
from symgame.model.finite.tree import Decision, InformationSet, Leaf
from symgame.working.claims import sharpest
from symgame.working.finite.records.choices import BetterEverywhere
from symgame.working.finite.search.best_replies import beats
from symgame.working.finite.search.search_state import SearchBranch, SearchState, narrowed, restricted


def going_in(situation: SearchState) -> tuple[SearchBranch, InformationSet, int] | None:
    """The case in which the reply is made, if one reply is then always better; and the action that stays out."""
    tree, root = situation.tree, situation.tree.nodes[0]
    if not isinstance(root, Decision) or len(situation.sets) != 2 or len(situation.open) != 2:
        return None
    first, (second,) = root.at, (at for at in situation.sets if at != root.at)
    ways = {action: root.children[action] for action in situation.allowed(first)}
    outs = [action for action, node in ways.items() if isinstance(tree.nodes[node], Leaf)]
    ins = {action: node for action, node in ways.items() if node in tree.members[second]}
    if len(outs) != 1 or len(ins) + 1 != len(ways) or not ins or len(situation.allowed(second)) != 2:
        return None
    if first not in situation.play or first.player == second.player:
        return None
    ends = {action: [tree.nodes[child] for child in tree.nodes[node].children] for action, node in ins.items()}
    paid = {a: [end.payoffs[second.player] for end in own if isinstance(end, Leaf)] for a, own in ends.items()}
    if any(len(own) < len(second.actions) for own in paid.values()):
        return None
    for better, worse in (situation.allowed(second), situation.allowed(second)[::-1]):
        if all(signs_on(reduced(p[better] - p[worse]), situation.region) is beats(situation) for p in paid.values()):
            condition = where(1 - situation.play[first][outs[0]], Signs.GT)
            case = narrowed(situation, condition)
            if not (case := case and restricted(case, second, [better])[0]):
                return None
            facts = tuple(sharpest(p[better], p[worse], situation.region) for p in paid.values())
            moves, names = tuple(first.actions[a] for a in ins), (second.actions[better], second.actions[worse])
            step = BetterEverywhere(situation.mover(second), *names, moves, facts)
            return SearchBranch(case.settling(second), (step,), condition), first, outs[0]
    return None
