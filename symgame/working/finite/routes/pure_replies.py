"""The pure equilibria of a Bayesian game for two, by cases on the strategy of the player who has fewer.

Each type of the other has its own best replies to that strategy. It is left to test the strategy against them.
"""

import itertools
from collections.abc import Iterator, Sequence

from symgame.algebra import Formula, Region, Signs, implies, intersection, is_empty, simplify, where
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.strategic_form import strategy_count, surely
from symgame.model.finite.structure import is_simultaneous, is_table
from symgame.model.finite.tree import FiniteGame, InformationSet, Profile
from symgame.working.finite.records.choices import ActionPayoffs
from symgame.working.finite.records.pure_search import (
    Candidate,
    CandidatesTested,
    Plan,
    PureProfiles,
    RepliesToEach,
    TypeReply,
)
from symgame.working.finite.search.action_payoffs import weigh
from symgame.working.finite.search.search_state import SearchState, TooLong, mover_at
from symgame.working.steps import Begin, Steps, Topic

MOST_ROWS = 27
MOST_TESTED = 45
MOST_COLUMNS = 10
MOST_CANDIDATES = 300


def by_replies(game: FiniteGame) -> Steps:
    tree = game.shape
    if game.pieces[1:] or len(tree.movers) != 2 or is_table(tree) or not is_simultaneous(tree):
        return ()
    first, second = map(tree.information_sets, sorted(tree.movers, key=lambda player: strategy_count(tree, player)))
    if strategy_count(tree, first[0].player) * len(second) > MOST_ROWS or len({at.actions for at in second}) > 1:
        return ()
    if sum(len(at.actions) for at in first) > MOST_COLUMNS or strategy_count(tree, second[0].player) > MOST_CANDIDATES:
        return ()
    replies, tested, skipped = [], list[Candidate](), list[Candidate]()
    for plan in itertools.product(*(at.actions for at in first)):
        replies.append((plan, own := tuple(_reply(game, _play(first, plan), at) for at in second)))
        for candidate, is_needed in _toughest(list(_candidates(game, first, second, plan, own)), game):
            (tested if is_needed else skipped).append(candidate)
    if tested[MOST_TESTED:]:
        return ()
    types = tuple(mover_at(game, at) for at in first), tuple(mover_at(game, at) for at in second)
    return (
        Begin(Topic.REPLY_FUNCTIONS),
        RepliesToEach(types[0], tuple(replies)),
        Begin(Topic.CANDIDATES),
        CandidatesTested(types, tuple(tested), bool(skipped)),
        PureProfiles(types, tuple(c for c in tested if c.when.cells), any(c.when.cells for c in skipped)),
    )


def _play(sets: Sequence[InformationSet], plan: Plan) -> Profile:
    return {at: surely(at, at.actions.index(label)) for at, label in zip(sets, plan)}


def _reply(game: FiniteGame, play: Profile, at: InformationSet) -> TypeReply:
    options = weigh(SearchState(game, game.shape, game.domain, play=dict(play)), at)
    if options is None or options.weighted:  # the type may not be drawn at all
        raise TooLong
    best = ((option.action, _where_best(options, option.payoff.value, game)) for option in options.options)
    return TypeReply(options, tuple((label, when) for label, when in best if when.cells))


def _where_best(options: ActionPayoffs, payoff: Formula, game: FiniteGame) -> Region:
    when = intersection(where((payoff - other.payoff.value) * game.better, Signs.GE) for other in options.options)
    return _shortest(when, game)


def _shortest(when: Region, game: FiniteGame) -> Region:
    return Region.NOWHERE if is_empty(when & game.domain) else simplify(when, game.domain)


def _candidates(
    game: FiniteGame,
    first: Sequence[InformationSet],
    second: Sequence[InformationSet],
    plan: Plan,
    replies: Sequence[TypeReply],
) -> Iterator[tuple[Candidate, Region]]:
    """Each with the region in which its reply is best."""
    for best in itertools.product(*(reply.best for reply in replies)):
        reply, given = tuple(label for label, _ in best), intersection(when for _, when in best)
        if not is_empty(given & game.domain):
            answers = [_reply(game, _play(second, reply), at) for at in first]
            stands = intersection(dict(own.best).get(label, Region.NOWHERE) for own, label in zip(answers, plan))
            payoffs = expected_payoffs(game.shape, {**_play(first, plan), **_play(second, reply)})
            options = tuple(answer.options for answer in answers)
            yield Candidate(plan, reply, options, _shortest(given & stands, game), payoffs), given


def _toughest(candidates: Sequence[tuple[Candidate, Region]], game: FiniteGame) -> Iterator[tuple[Candidate, bool]]:
    """A reply is not needed if another is best wherever it is, pays all the same, and pays no action more."""

    def covers(one: tuple[Candidate, Region], other: tuple[Candidate, Region]) -> bool:
        rows = zip(one[0].options, other[0].options)
        gaps = (a.payoff.value - b.payoff.value for left, right in rows for a, b in zip(left.options, right.options))
        no_more = intersection(where(gap * game.better, Signs.LE) for gap in gaps)
        return one[0].payoffs == other[0].payoffs and implies(other[1] & game.domain, one[1] & no_more)

    kept: list[tuple[Candidate, Region]] = []
    for one in candidates:
        if not any(covers(other, one) for other in kept):
            kept = [*(other for other in kept if not covers(one, other)), one]
    return ((one[0], one in kept) for one in candidates)
