"""The pure equilibria of a Bayesian game for two, by cases on the strategy of the player who has fewer.

Dominance and cut-offs first thin those out. Each type of the other has its own best replies to that strategy.
It is left to test the strategy against them. For the symmetric equilibria, each strategy is tested against itself.
"""

import itertools
from collections.abc import Iterator, Sequence

from symgame.algebra import Formula, Region, Signs, implies, intersection, is_empty, simplify, where
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.strategic_form import strategy_count, surely
from symgame.model.finite.structure import is_simultaneous, is_table
from symgame.model.finite.tree import FiniteGame, InformationSet, Profile
from symgame.solve.finite.symmetries import symmetry_of
from symgame.solve.work import Work
from symgame.working.finite.records.choices import ActionPayoffs
from symgame.working.finite.records.pure_search import (
    Candidate,
    CandidatesTested,
    CommonPlansTested,
    Plan,
    PureProfiles,
    RepliesToEach,
    TypeByType,
    TypeReply,
    Vetoed,
    WorkedPlan,
)
from symgame.working.finite.search.action_payoffs import weigh
from symgame.working.finite.search.pivots import pivotal_gains
from symgame.working.finite.search.search_state import SearchState, TooLong, mover_at
from symgame.working.finite.search.type_gains import TypeGains, Types
from symgame.working.steps import Begin, Mover, Step, Steps, Topic

MOST_ROWS = 27
MOST_TESTED = 45
MOST_COLUMNS = 10
MOST_COLUMNS_ALONE = 12  # without the other player's strategy beside them
MOST_CANDIDATES = 300
MOST_COMPARISONS_WORKED = 9


def by_replies(game: FiniteGame, in_full: bool = False) -> Steps:
    """Unless `in_full`, one way to break a tie may stand for others."""
    if not _is_small_game_of_types(game):
        return ()
    gains = TypeGains(game)
    if in_full:
        gains.set_vetoes_aside()
    removed = tuple(gains.eliminate())
    cornered = next((game.players[side[0].player] for side in gains.sides if not gains.plans(side)), "")
    vetoes = tuple((game.players[player], action) for player, action in gains.vetoes.items())
    opening: Steps = (Begin(Topic.DOMINANCE),) if removed else ()
    opening += (TypeByType(vetoes, removed, gains.is_symmetric, cornered),) if removed or vetoes else ()
    search, found, has_more = ((), [], False) if cornered else _each_plan(gains, in_full)
    if not removed:
        opening, search = search[:1] + opening, search[1:]
    vetoed, blocked = _with_a_veto(gains)
    unplayed = () if found or not blocked else _unplayed(gains, blocked)
    distinct = {(one.plan, one.reply): one for one in (*found, *blocked)}
    first, second = (_movers(game, side) for side in gains.sides)
    return (*opening, *search, *vetoed, PureProfiles((first, second), (*distinct.values(),), has_more, unplayed))


def by_common_plan(game: FiniteGame) -> Steps:
    """The symmetric equilibria, if the players' types and actions correspond in order."""
    if not _is_small_game_of_types(game) or not (gains := TypeGains(game)).is_symmetric:
        return ()
    first, second = gains.sides
    originals = symmetry_of(game, Work()).originals
    if any(originals[twin] != (at, tuple(range(len(at.actions)))) for at, twin in zip(first, second)):
        return ()
    removed = tuple(gains.eliminate())
    cut_off, plans = gains.cut_off(first)
    if plans[MOST_ROWS:] or sum(len(at.actions) for at in first) > MOST_COLUMNS_ALONE:
        raise TooLong
    tested = tuple(_tested(game, first, second, plan, plan, Region.EVERYWHERE) for plan in plans)
    types, are_all = _movers(game, first), len(plans) == strategy_count(game.shape, first[0].player)
    return (
        *((Begin(Topic.DOMINANCE), TypeByType((), removed, True, "")) if removed else ()),
        Begin(Topic.CANDIDATES),
        *([cut_off] if cut_off else []),
        CommonPlansTested(types, tested, are_all, _worked(game, first, tested)),
        PureProfiles((types, _movers(game, second)), tuple(one for one in tested if one.when.cells), False),
    )


def _worked(game: FiniteGame, types: Types, tested: Sequence[Candidate]) -> tuple[WorkedPlan, ...]:
    """The candidates that need a condition on the parameters, or else all that stand."""
    standing = [one for one in tested if one.when.cells]
    standing = [one for one in standing if one.when != Region.EVERYWHERE] or standing
    if len(standing) * sum(len(at.actions) - 1 for at in types) > MOST_COMPARISONS_WORKED:
        return ()

    def keeps(used: str, options: ActionPayoffs) -> tuple[Region, ...]:
        paid = {action: payoff.value * game.better for action, payoff in options.options}
        return tuple(_shortest(where(paid[used] - paid[other], Signs.GE), game) for other in paid if other != used)

    return tuple(
        WorkedPlan(
            one, tuple(map(keeps, one.plan, one.options)), pivotal_gains(game, [*_play(types, one.plan).values()])
        )
        for one in standing
    )


def _is_small_game_of_types(game: FiniteGame) -> bool:
    tree = game.shape
    if game.pieces[1:] or len(tree.movers) != 2 or is_table(tree) or not is_simultaneous(tree):
        return False
    return all(strategy_count(tree, player) <= MOST_CANDIDATES for player in tree.movers)


def _movers(game: FiniteGame, side: Types) -> tuple[Mover, ...]:
    return tuple(mover_at(game, at) for at in side)


def _each_plan(gains: TypeGains, in_full: bool) -> tuple[Steps, list[Candidate], bool]:
    """The steps, the equilibria with the first player's plan first, and whether ties give more."""
    game, left = gains.game, {side: gains.cut_off(side) for side in gains.sides}
    first, second = sorted(gains.sides, key=lambda side: len(left[side][1]))
    cut_off, plans = left[first]
    if not 0 < len(plans) * len(second) <= MOST_ROWS or sum(len(at.actions) for at in first) > MOST_COLUMNS:
        raise TooLong
    replies, tested, skipped = [], list[Candidate](), list[Candidate]()
    for plan in plans:
        replies.append((plan, own := tuple(_reply(game, _play(first, plan), at) for at in second)))
        candidates = list(_candidates(game, first, second, plan, own))
        for candidate, is_needed in ((one, True) for one, _ in candidates) if in_full else _toughest(candidates, game):
            (tested if is_needed else skipped).append(candidate)
    if tested[MOST_TESTED:]:
        raise TooLong
    types = _movers(game, first), _movers(game, second)
    steps = (
        Begin(Topic.REPLY_FUNCTIONS),
        *([cut_off] if cut_off else []),
        RepliesToEach(types[0], tuple(replies), len(plans) == strategy_count(game.shape, first[0].player)),
        Begin(Topic.CANDIDATES),
        CandidatesTested(types, tuple(tested), bool(skipped)),
    )
    found = [_in_order(one, first == gains.sides[0]) for one in tested if one.when.cells]
    return steps, found, any(one.when.cells for one in skipped)


def _in_order(one: Candidate, is_so: bool) -> Candidate:
    return one if is_so else one._replace(plan=one.reply, reply=one.plan)


def _with_a_veto(gains: TypeGains) -> tuple[Steps, list[Candidate]]:
    game, steps, found = gains.game, list[Step](), list[Candidate]()
    for side, others in (gains.sides, gains.sides[::-1]):
        if (veto := gains.vetoes.get(side[0].player)) is None:
            continue
        switches, own = [(at, action, veto) for at in side for action in at.actions if action != veto], []
        for reply in itertools.product(*(at.actions for at in others)):
            when = _shortest(intersection(where(gains.expected(*each, reply), Signs.LE) for each in switches), game)
            if when.cells:
                plan = (veto,) * len(side)
                payoffs = expected_payoffs(game.shape, {**_play(side, plan), **_play(others, reply)})
                found.append(_in_order(Candidate(plan, reply, (), when, payoffs), side == gains.sides[0]))
                own.append((reply, when))
        if not (steps and gains.is_symmetric):
            rows = tuple(gains.gains(*each, in_full=True) for each in switches)
            steps.append(Vetoed(rows, _movers(game, others), tuple(own), gains.is_symmetric))
    return ((Begin(Topic.VETO), *steps) if steps else ()), found


def _unplayed(gains: TypeGains, equilibria: Sequence[Candidate]) -> tuple[Plan, ...]:
    played = {pair for one in equilibria for pair in itertools.product(one.plan, one.reply)}
    free = ([a for a in side[0].actions if a != gains.vetoes.get(side[0].player)] for side in gains.sides)
    return tuple(pair for pair in itertools.product(*free) if pair not in played)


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
            yield _tested(game, first, second, plan, reply, given), given


def _tested(game: FiniteGame, first: Types, second: Types, plan: Plan, reply: Plan, given: Region) -> Candidate:
    """Where, within the given region, the plan is best against the reply."""
    answers = [_reply(game, _play(second, reply), at) for at in first]
    stands = intersection(dict(own.best).get(label, Region.NOWHERE) for own, label in zip(answers, plan))
    payoffs = expected_payoffs(game.shape, {**_play(first, plan), **_play(second, reply)})
    return Candidate(plan, reply, tuple(x.options for x in answers), _shortest(given & stands, game), payoffs)


def _toughest(candidates: Sequence[tuple[Candidate, Region]], game: FiniteGame) -> Iterator[tuple[Candidate, bool]]:
    """A reply is not needed if another is best wherever it is, pays all the same, and pays no action more.

    A candidate in which both play alike is always kept, as a reader looks for it.
    """

    def covers(one: tuple[Candidate, Region], other: tuple[Candidate, Region]) -> bool:
        rows = zip(one[0].options, other[0].options)
        gaps = (a.payoff.value - b.payoff.value for left, right in rows for a, b in zip(left.options, right.options))
        no_more = intersection(where(gap * game.better, Signs.LE) for gap in gaps)
        return one[0].payoffs == other[0].payoffs and implies(other[1] & game.domain, one[1] & no_more)

    kept: list[tuple[Candidate, Region]] = []
    for one in candidates:
        if not any(covers(other, one) for other in kept):
            kept = [*(other for other in kept if not covers(one, other)), one]
    return ((one[0], one in kept or one[0].plan == one[0].reply) for one in candidates)
