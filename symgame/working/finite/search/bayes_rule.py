"""Gives a mover beliefs: by Bayes' rule on the path of play, and as unknowns off it."""

from dataclasses import replace

from symgame.algebra import Signs, reduced, signs_on, simplify, total, where
from symgame.model.finite.tree import Decision, InformationSet, Tree
from symgame.working.finite.records.choices import Bayes, OffPath
from symgame.working.finite.search.action_payoffs import chances_of
from symgame.working.finite.search.glossary import BELIEFS, Meaning
from symgame.working.finite.search.search_state import Inference, SearchBranch, SearchState, lettered, narrowed
from symgame.working.steps import Distribution


def sets_above(tree: Tree, at: InformationSet) -> set[InformationSet]:
    nodes = (tree.nodes[above] for node in tree.members[at] for above, _ in tree.path(node))
    return {node.at for node in nodes if isinstance(node, Decision)}


def node_names(tree: Tree, at: InformationSet) -> tuple[str, ...]:
    """Each node of the set by the moves that lead to it, less those that lead to them all."""
    paths = [[tree.branches(node)[branch] for node, branch in tree.path(member)] for member in tree.members[at]]
    shared = {i for i, labels in enumerate(zip(*paths)) if len(set(labels)) == 1}
    whole = [", ".join(path) for path in paths]
    short = [", ".join(label for i, label in enumerate(path) if i not in shared) for path in paths]
    return tuple(short if all(short) and len(set(short)) == len(short) else whole)


def form_beliefs(situation: SearchState) -> Inference | None:
    """For the first set without beliefs whose chances depend on no play that is still open."""
    for at in situation.sets:
        if not situation.can_weigh(at) and situation.is_fixed(chances_of(situation.tree, situation.play, at)):
            return _beliefs_at(situation, at)
    return None


def _beliefs_at(situation: SearchState, at: InformationSet) -> Inference:
    chances = chances_of(situation.tree, situation.play, at)
    whole, names = reduced(total(chances)), node_names(situation.tree, at)
    signs = signs_on(whole, situation.region)
    if signs is Signs.GT:
        beliefs = tuple(reduced(chance / whole) for chance in chances)
        step = Bayes(Distribution(situation.mover(at), names, beliefs), tuple(chances))
        return Inference((step,), [SearchBranch(replace(situation, beliefs={**situation.beliefs, at: beliefs}))])
    if signs is Signs.EQ:
        situation, letters = lettered(situation, [Meaning(at, node, BELIEFS) for node in range(len(chances))])
        after = replace(
            situation, beliefs={**situation.beliefs, at: tuple(letters)}, off_path=situation.off_path | {at}
        )
        return Inference((OffPath(Distribution(situation.mover(at), names, tuple(letters))),), [SearchBranch(after)])
    sides = (where(whole, Signs.GT), where(whole, Signs.EQ))
    cases = [(narrowed(situation, side), simplify(side, situation.region)) for side in sides]
    return Inference((), [SearchBranch(case, when=when) for case, when in cases if case])
