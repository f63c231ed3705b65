"""The route for the symmetric equilibria of a game, or of a subgame, in which all move once, at the same time.

Players who are alike use the letters of the first of them, so only that player's conditions are written out.
"""

from dataclasses import replace

from symgame.model.finite.tree import FiniteGame, Piece
from symgame.solve.answers import Concept
from symgame.solve.finite.symmetries import Symmetry
from symgame.working.finite.records.choices import Named
from symgame.working.finite.records.results import Reason
from symgame.working.finite.routes.combinations import Sequel
from symgame.working.finite.routes.needs import with_fewer_supports
from symgame.working.finite.routes.two_types import in_order, with_a_cut_off
from symgame.working.finite.search.best_replies import reply_rules
from symgame.working.finite.search.search_state import SearchState, TooLong, opened
from symgame.working.finite.search.stages import always_reached, moves_twice, stages_of
from symgame.working.finite.search.suppositions import Search
from symgame.working.steps import Begin, Steps, Topic


def symmetric_route(game: FiniteGame, piece: Piece, concept: Concept, symmetry: Symmetry, search: Search) -> Steps:
    tree = piece.tree
    first = sorted(at for at in tree.members if at.player in symmetry.leaders)
    if len(stages_of(tree, concept)) > 1 or moves_twice(tree):
        raise TooLong
    if concept.has_beliefs and not always_reached(SearchState(game, tree, piece.when, tuple(tree.members))):
        raise TooLong
    situation = SearchState(game, tree, piece.when, tuple(first), glossary=search.glossary)
    for at in first:
        situation = opened(situation, at, range(len(at.actions)))
    copying = {at: symmetry.originals[at][0] for at in sorted(tree.members) if at not in first}
    situation = replace(situation, play=symmetry.copied(situation.play, tree.members), copying=copying)
    search.reasons.add(Reason.SYMMETRY)
    named = Named(tuple(map(situation.shown, first)), tuple(map(situation.shown, copying)))
    rules: Steps = ()
    order: Steps = ()
    if [(at.player, len(at.actions)) for at in first] == [(0, 2)] * 2 and always_reached(situation):
        rules, (situation, order) = reply_rules(situation), in_order(situation, *first)
    elif len(set(symmetry.leaders)) == 1 and always_reached(situation):
        cut, order = with_a_cut_off(situation, first)
        rules, situation = reply_rules(situation) if order else (), cut
    situation, needs = with_fewer_supports(situation)
    cases = search.explore(situation, lambda done: search.arrive(done, tree, piece.when))
    if order:
        return (Begin(Topic.REPLY_FUNCTIONS), named, *rules, Begin(Topic.CANDIDATES), *order, *cases)
    return (Begin(Topic.CANDIDATES), named, *needs, *cases)


def is_own_image(stage: SearchState, symmetry: Symmetry) -> bool:
    """Whether the symmetry maps the stage to itself, and so restricts its play."""
    originals = [symmetry.originals[at][0] for at in stage.sets]
    return set(originals) < set(stage.sets) and stage.is_a_table


def with_copied_play(stage: SearchState, symmetry: Symmetry, then: Sequel) -> tuple[SearchState, Named, Sequel]:
    """A stage in which only the leaders' play is sought, its letters, and a sequel that sees every set again."""
    copying = {at: first for at in stage.sets if (first := symmetry.originals[at][0]) != at}
    own = replace(stage, sets=tuple(at for at in stage.sets if at not in copying))
    for at in own.sets:
        own = opened(own, at, range(len(at.actions)))
    own = replace(own, play={**own.play, **symmetry.copied(own.play, copying)}, copying=copying)
    named = Named(tuple(map(own.shown, own.sets)), tuple(map(own.shown, copying)))
    return own, named, lambda solved: then(replace(solved, sets=stage.sets, copying={}))
