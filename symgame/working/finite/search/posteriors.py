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
    beliefs = [each for at in sets for each in _updated(game, at)]
    if not any(is_updated for _, is_updated in beliefs):
        return ()
    # Beside those, the beliefs that are nature's own odds are given too, unless the player has no type.
    steps = [step for step, is_updated in beliefs if is_updated or (at_once and step.belief.mover.knowing)]
    lines = sum(len(step.chances) - 1 for step in steps)
    return (Begin(Topic.POSTERIORS), *steps) if 0 < lines <= MOST_LINES else ()


def _updated(game: FiniteGame, at: InformationSet) -> Iterator[tuple[Posterior, bool]]:
    """With whether it takes Bayes' rule."""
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
    if signs_on(whole, game.domain) is Signs.GT:
        are_alike = len(set(map(len, ways))) == 1  # otherwise a draw's place does not say which draw it is
        names = tuple(", ".join([draws[i] for i in unknown] if are_alike else draws) for draws in ways)
        odds = tuple(reduced(product(own) / whole) for own in chances)
        about = _owner(game, at, unknown[0]) if are_alike and len(unknown) == 1 else ""
        yield Posterior(Distribution(mover_at(game, at), names, odds), chances, about), whole != 1 or telling != unknown


def _owner(game: FiniteGame, at: InformationSet, draw: int) -> str:
    """The one other player whose type is just this draw, if there is one."""
    tree = game.shape

    def knows_just(player: int) -> bool:
        seen = [{tree.draws[node][draw:][:1] for node in tree.members[own]} for own in tree.information_sets(player)]
        return all(len(labels) == 1 for labels in seen) and 1 < len(seen) == len(set().union(*seen))

    owners = [game.players[player] for player in tree.movers if player != at.player and knows_just(player)]
    return owners[0] if len(owners) == 1 else ""
