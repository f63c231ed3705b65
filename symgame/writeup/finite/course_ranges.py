"""For a game with simultaneous stages, the values of the parameters at which each course of play is an outcome."""

from collections.abc import Iterator, Sequence

from symgame.algebra import Formula, Region, Signs, exists, is_empty, simplify, where
from symgame.algebra.generic import is_on_knife_edge
from symgame.model.family import Family
from symgame.model.finite.play import is_pure, reach
from symgame.model.finite.structure import has_chance, has_perfect_information, is_simultaneous
from symgame.model.finite.tree import FiniteGame, Tree
from symgame.render.document import Grid, Inline, Paragraph, joined
from symgame.solve.answers import Concept, Equilibria
from symgame.solve.work import if_affordable
from symgame.working.finite.search.search_state import are_probabilities
from symgame.writeup.mathematics import math
from symgame.writeup.narration.names import action
from symgame.writeup.plots.figures import kind_asked_for
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.title import the_parameters

MOST_COURSES = 10
BUDGET = 1_000


def course_range_sections(answer: Equilibria, paths: Sequence[Family]) -> Iterator[Section]:
    game, tree = answer.game, answer.game.shape
    if is_simultaneous(tree) or has_perfect_information(tree) or has_chance(tree):
        return
    if answer.question.concept is not Concept.SPE or answer.omits_knife_edges or any(path.radicals for path in paths):
        return
    ranges = if_affordable(BUDGET, lambda: _ranges(paths, game)) or {}
    lasting = {leaf: when for leaf, when in sorted(ranges.items()) if not is_on_knife_edge(when)}
    if len(lasting) > MOST_COURSES or all(when == Region.EVERYWHERE for when in lasting.values()):
        return
    what, kind = the_parameters(game), f"{kind_asked_for(answer.question)}subgame-perfect equilibrium"
    sure = "" if all(map(is_pure, paths)) else " with certainty"
    rows = tuple(
        (_stages(tree, leaf), "always" if when == Region.EVERYWHERE else math(when, game.domain))
        for leaf, when in lasting.items()
    )
    but_for_ties = ", except at a threshold" if len(lasting) < len(ranges) else ""
    blocks = (
        Paragraph(f"A course of play occurs{sure} in some {kind} exactly when its condition holds:"),
        Grid(("course of play", "when"), rows),
        Paragraph(f"No other course of play does{but_for_ties}.", explains="above"),
    )
    task = (f"Which courses of play can occur{sure} in a {kind}, and for which values of ", what, "?")
    yield Section(SectionName.PARAMETERS, "What can happen in equilibrium", blocks, task)


def _ranges(paths: Sequence[Family], game: FiniteGame) -> dict[int, Region]:
    """For each end of the tree, where some equilibrium is sure to get to it."""
    found: dict[int, Region] = {}
    for path in paths:
        given = path.when & game.domain & are_probabilities((Formula(x), 1 - Formula(x)) for x in path.free)
        for node, chance in reach(game.shape, path.play).items():
            is_end = chance and not game.shape.nodes[node].children
            if is_end and not is_empty(when := exists(given & where(chance - 1, Signs.EQ), path.free)):
                found[node] = found[node] | when if node in found else when
    return {leaf: simplify(when, game.domain) for leaf, when in found.items()}


def _stages(tree: Tree, leaf: int) -> Inline:
    """Such as: In, then (Opera, Opera)."""
    hidden = {node for nodes in tree.members.values() if nodes[1:] for node in nodes}
    stages: list[list[Inline]] = []
    for node, branch in tree.path(leaf):
        stages += [] if stages and node in hidden else [[]]
        stages[-1].append(action(tree.branches(node)[branch]))
    return joined((("(", joined(moves), ")") if moves[1:] else moves[0] for moves in stages), ", then ")
