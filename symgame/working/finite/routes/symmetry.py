"""The route for the symmetric equilibria of a game in which all move once, at the same time.

Every player uses the first player's letters, so only the first player's conditions are written out.
"""

from dataclasses import replace

from symgame.model.finite.tree import FiniteGame, Piece
from symgame.solve.answers import Concept
from symgame.working.finite.records.choices import Named
from symgame.working.finite.records.results import Reason
from symgame.working.finite.search.search_state import SearchState, TooLong, opened
from symgame.working.finite.search.stages import always_reached, moves_twice, stages_of
from symgame.working.finite.search.suppositions import Search
from symgame.working.steps import Begin, Steps, Topic


def symmetric_route(game: FiniteGame, piece: Piece, concept: Concept, search: Search) -> Steps:
    tree, first = piece.tree, piece.tree.information_sets(0)
    if len(stages_of(tree, concept)) > 1 or moves_twice(tree):
        raise TooLong
    if concept.has_beliefs and not always_reached(SearchState(game, tree, piece.when, tuple(tree.members))):
        raise TooLong
    situation = SearchState(game, tree, piece.when, tuple(first), glossary=search.glossary)
    for at in first:
        situation = opened(situation, at, range(len(at.actions)))
    play = {}
    for at in tree.members:
        twin = first[at.index]
        mix = dict(zip(twin.actions, situation.play[twin]))
        play[at] = tuple(mix[action] for action in at.actions) if set(at.actions) == set(mix) else situation.play[twin]
    search.reasons.add(Reason.SYMMETRY)
    cases = search.explore(replace(situation, play=play), lambda done: search.arrive(done, tree, piece.when))
    return (Begin(Topic.CANDIDATES), Named(tuple(map(situation.shown, first)), shared=True), *cases)
