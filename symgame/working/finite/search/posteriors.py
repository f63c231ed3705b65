"""What the types believe before they see any move, where their own type tells them something of the rest."""

from collections.abc import Iterator
from itertools import zip_longest

from symgame.algebra import Formula, Signs, product, reduced, signs_on, total
from symgame.model.finite.structure import has_chance, is_simultaneous
from symgame.model.finite.tree import Chance, FiniteGame, InformationSet
from symgame.working.finite.records.informed import Posterior
from symgame.working.finite.search.search_state import mover_at
from symgame.working.finite.search.signals import sets_above
from symgame.working.steps import Begin, Distribution, Steps, Topic

MOST_LINES = 12


def posteriors(game: FiniteGame) -> Steps:
    """Nothing if the beliefs can be read off nature's odds, or are too many to work out."""
    tree = game.shape
    if game.pieces[1:] or not has_chance(tree):
        return ()
    if any(isinstance(node, Chance) and node.draws_card for node in tree.distinct_nodes):
        return ()
    at_once = is_simultaneous(tree)
    sets = (at for at in sorted(tree.members) if at.actions[1:] and (at_once or not sets_above(tree, at)))
    steps = [step for at in sets for step in _updated(game, at)]
    lines = sum(len(step.chances) - 1 for step in steps)
    return (Begin(Topic.POSTERIORS), *steps) if 0 < lines <= MOST_LINES else ()


def _updated(game: FiniteGame, at: InformationSet) -> Iterator[Posterior]:
    tree, ways = game.shape, dict[tuple[str, ...], tuple[Formula, ...]]()
    for member in tree.members[at]:
        path = ((tree.nodes[above], branch) for above, branch in tree.path(member))
        ways[tree.draws[member]] = tuple(node.odds[branch] for node, branch in path if isinstance(node, Chance))
    if len(ways) < 2:
        return
    unknown = [i for i, labels in enumerate(zip_longest(*ways)) if len(set(labels)) > 1]
    telling = [i for i, odds in enumerate(zip_longest(*ways.values())) if i in unknown or len(set(odds)) > 1]
    chances = tuple(tuple(odds[i] for i in telling if i < len(odds)) for odds in ways.values())
    whole = reduced(total(map(product, chances)))
    if (whole != 1 or telling != unknown) and signs_on(whole, game.domain) is Signs.GT:
        are_alike = len(set(map(len, ways))) == 1  # otherwise a draw's place does not say which draw it is
        names = tuple(", ".join([draws[i] for i in unknown] if are_alike else draws) for draws in ways)
        odds = tuple(reduced(product(own) / whole) for own in chances)
        yield Posterior(Distribution(mover_at(game, at), names, odds), chances)
