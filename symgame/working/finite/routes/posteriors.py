"""What each type believes about nature's draw, where that takes Bayes' rule."""

from collections.abc import Iterator

from symgame.algebra import Formula, Region, Signs, product, reduced, signs_on, total
from symgame.model.finite.tree import Chance, FiniteGame, InformationSet, Piece, Tree
from symgame.working.finite.records.informed import Posterior, Posteriors
from symgame.working.finite.search.search_state import mover_at
from symgame.working.steps import Begin, Distribution, Steps, Topic

MOST_POSTERIORS = 8
MOST_STATES = 4
Draws = tuple[tuple[int, int], ...]  # each move of nature on the way to a node, as its position and branch


def with_posteriors(game: FiniteGame, piece: Piece, steps: Steps) -> Steps:
    """They come before the first part that argues type by type. The strategic form needs only the prior."""
    found = tuple(_posteriors(game, piece.tree, piece.when))
    starts = (i for i, step in enumerate(steps) if isinstance(step, Begin) and step.topic is not Topic.STRATEGIC_FORM)
    if not 0 < len(found) <= MOST_POSTERIORS or (start := next(starts, None)) is None:
        return steps
    return (*steps[:start], Begin(Topic.POSTERIORS), Posteriors(found), *steps[start:])


def _posteriors(game: FiniteGame, tree: Tree, region: Region) -> Iterator[Posterior]:
    for at in sorted(tree.members):
        ways = _draws_before(tree, at)
        labels = [[tree.branches(node)[branch] for node, branch in way] for way in ways]
        hidden = next((i for i, drawn in enumerate(zip(*labels)) if len(set(drawn)) > 1), None)
        if hidden is None or len(at.actions) < 2:
            continue
        chances: dict[str, Formula] = {}
        priors: dict[str, Formula] = {}
        for way, names in zip(ways, labels):
            odds = _odds(tree, way)
            chances[names[hidden]] = reduced(chances.get(names[hidden], 0) + product(odds))
            priors[names[hidden]] = odds[hidden]
        whole = reduced(total(chances.values()))
        if signs_on(whole, region) is not Signs.GT or len(chances) > MOST_STATES:
            continue
        beliefs = tuple(reduced(chance / whole) for chance in chances.values())
        if beliefs != tuple(priors.values()):
            yield Posterior(Distribution(mover_at(game, at), tuple(chances), beliefs), tuple(chances.values()))


def _draws_before(tree: Tree, at: InformationSet) -> list[Draws]:
    paths = (tree.path(member) for member in tree.members[at])
    return [*dict.fromkeys(tuple(move for move in path if isinstance(tree.nodes[move[0]], Chance)) for path in paths)]


def _odds(tree: Tree, draws: Draws) -> list[Formula]:
    return [node.odds[branch] for position, branch in draws if isinstance(node := tree.nodes[position], Chance)]
