"""The route for a game in which each player makes one choice, knowing nothing.

A strict saddle point or iterated dominance may finish it. Otherwise the marked best replies give
the pure equilibria, and `mixing` gives the rest.
"""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from symgame.algebra import ZERO, Region, Signs, exists, implies, sample
from symgame.model.family import Family
from symgame.model.finite.play import is_pure
from symgame.model.finite.strategic_form import reduced_form, surely
from symgame.model.finite.tree import FiniteGame, Piece, Tree
from symgame.solve.finite.stage import Stage
from symgame.working.case_splits import by_cases, holds_on, in_reading_order, knife_edges_last, split
from symgame.working.finite.records.payoff_tables import Cell, Elimination, Guarantees, Kept, PayoffTable
from symgame.working.finite.records.results import Reason
from symgame.working.finite.routes.counting import Counting
from symgame.working.finite.routes.equalising import equalising_mixes
from symgame.working.finite.routes.graphical import by_the_kinks, by_the_peak
from symgame.working.finite.routes.mixing import Arrive, at_a_tie, brief_rules, mixed_equilibria, with_letters
from symgame.working.finite.search.search_state import SearchState, TooLong, with_values
from symgame.working.finite.search.suppositions import Search
from symgame.working.finite.table_methods.dominance import Eliminator
from symgame.working.finite.table_methods.envelope import envelope_of
from symgame.working.finite.table_methods.guarantees import guarantees, rows_and_columns, safest, seen_by, where_safest
from symgame.working.finite.table_methods.headcount import headcount
from symgame.working.finite.table_methods.marking import marked, strict_saddle, where_best
from symgame.working.finite.table_methods.matrices import fixed_on, payoff_table
from symgame.working.finite.table_methods.matrices import with_values as table_at
from symgame.working.finite.table_methods.unused import never_used
from symgame.working.steps import Begin, Step, Steps, Topic

MOST_CELLS = 150
LEAST_CELLS_TO_GUESS = 8  # a smaller constant-sum table has few enough candidates to try them all
MOST_CASES_OF_SUPPORTS = 5
MOST_CASES_OF_MARKS = 3  # with more, one table is marked with the replies that are best for some values only


def counting_route(game: FiniteGame, piece: Piece, search: Search, symmetric: bool) -> Steps:
    """Empty unless the payoffs depend only on how many play each of two actions."""
    if not (table := headcount(game, piece.tree)):
        return ()
    start = SearchState(game, piece.tree, piece.when, tuple(sorted(piece.tree.members)), glossary=search.glossary)
    return Counting(table, start, search, symmetric).whole_game()


def table_route(game: FiniteGame, piece: Piece, search: Search) -> Steps:
    form = reduced_form(piece.tree)
    if len(form.cells) > MOST_CELLS:
        raise TooLong
    actions = tuple(sets[0].actions if sets else ("-",) for sets in form.sets)
    table = replace(payoff_table(game.players, form), strategies=actions)
    if not search.pure and game.parameters and (opposed := _by_optimal_supports(game, piece, table, search)):
        return opposed
    attempts = itertools.count()

    def settled(region: Region) -> None:
        """Raises Depends unless the best replies among the undominated strategies are the same all over the region."""
        if next(attempts) == 2 * MOST_CASES_OF_MARKS - 1:  # each further case takes two attempts
            raise TooLong
        for when in where_best(table, _eliminated(game, table, region, search)[1].survivors, game.better).values():
            holds_on(region, when)

    try:
        regions = [region for region, _ in in_reading_order(by_cases(piece.when, settled))]
        if regions[1:] and len(form.cells) > 4 and _hold_throughout(search.listed, piece.when):
            regions = [piece.when]
    except TooLong:
        regions = [piece.when]
    regions = knife_edges_last(regions, piece.when)
    return split([(region, _one_case(game, piece.tree, table, region, search)) for region in regions], piece.when)


def _hold_throughout(families: Sequence[Family], region: Region) -> bool:
    """If so, each case of the best replies would only find the same mixes again."""
    return not all(map(is_pure, families)) and all(implies(region, exists(f.when, f.free)) for f in families)


def _is_worth_a_guess(tree: Tree, kept: Kept, better: int) -> bool:
    is_large = len(kept) == 2 and len(kept[0]) * len(kept[1]) >= LEAST_CELLS_TO_GUESS
    return is_large and Stage(tree, better).constant_sum is not None


def _by_optimal_supports(game: FiniteGame, piece: Piece, table: PayoffTable, search: Search) -> Steps:
    """A constant-sum table has a case wherever its optimal strategies change, whatever its best replies do."""
    if min(map(len, table.strategies)) < 3 or not _is_worth_a_guess(piece.tree, table.everything, game.better):
        return ()
    ranges = [exists(family.when, family.free) for family in search.listed]
    cases = itertools.islice(
        by_cases(piece.when, lambda region: [holds_on(region, when) for when in ranges]), MOST_CASES_OF_SUPPORTS + 1
    )
    regions = knife_edges_last((region for region, _ in in_reading_order(cases)), piece.when)
    if len(regions) > MOST_CASES_OF_SUPPORTS:
        return ()
    if len(regions) == 1:
        return _one_case(game, piece.tree, table, piece.when, search)
    search.reasons.add(Reason.SUPPORTS)
    with_letters(_start(game, piece.tree, piece.when, search), table.everything)  # the same letters in every case
    guesses = {
        region: equalising_mixes(
            _start(game, piece.tree, region, search),
            table.everything,
            partial(search.arrive, whole=piece.tree, within=region),
            search.listed,
        )
        for region in regions
    }
    if all(guesses.values()):
        return (Begin(Topic.MIXING), *split([*guesses.items()], piece.when))
    worked = (
        (Begin(Topic.MIXING), *steps) if steps else _one_case(game, piece.tree, table, region, search)
        for region, steps in guesses.items()
    )
    return split([*zip(regions, worked)], piece.when)


def _start(game: FiniteGame, tree: Tree, region: Region, search: Search) -> SearchState:
    return with_values(
        SearchState(game, tree, region, tuple(sorted(tree.members)), glossary=search.glossary), fixed_on(region)
    )


def _eliminated(game: FiniteGame, table: PayoffTable, region: Region, search: Search) -> tuple[Eliminator, Elimination]:
    eliminator = Eliminator(table_at(table, fixed_on(region)), game.better, Signs.GT, region, search.work)
    return eliminator, eliminator.rounds()


def _one_case(game: FiniteGame, tree: Tree, table: PayoffTable, region: Region, search: Search) -> Steps:
    start = _start(game, tree, region, search)
    eliminator, elimination = _eliminated(game, table, region, search)
    table, kept = elimination.table, elimination.survivors

    def arrived(done: SearchState) -> Steps:
        return search.arrive(done, tree, region)

    def arrive(cell: Cell, when: Region = Region.EVERYWHERE) -> Steps:
        play = {at: surely(at, cell[at.player]) for at in start.sets}
        return arrived(replace(start, play=play, region=region & when))

    steps: list[Step] = []
    if levels := _guarantees(table, game.better, region) if game.zero_sum and not start.values else None:
        steps += [Begin(Topic.MINIMAX), levels]
        if saddle := strict_saddle(marked(table, table.everything, game.better, region)[1], game.better, region):
            search.reasons.add(Reason.SADDLE)
            return (*steps, saddle, *arrive(saddle.cell))
    if elimination.rounds:
        search.reasons.add(Reason.DOMINANCE)
        steps += [Begin(Topic.DOMINANCE), *eliminator.dominant(elimination), elimination]
        if all(len(strategies) == 1 for strategies in kept):
            return (*steps, *arrive(tuple(strategy for (strategy,) in kept)))
    if start.values and not search.pure and list(map(len, kept)) == [2, 2]:
        search.reasons.add(Reason.SUPPORTS)
        return (*steps, Begin(Topic.REPLY_FUNCTIONS), *at_a_tie(with_letters(start, kept), arrived, search))
    marks, pure = marked(table, kept, game.better, region)
    unmarked = tuple(steps)
    if not levels or dict(pure.cells) != dict.fromkeys(levels.saddles, Region.EVERYWHERE):
        steps += [Begin(Topic.BEST_REPLIES), marks, pure]
    for cell, when in pure.cells:
        arrive(cell, when)
    search.reasons.add(Reason.CELLS)
    if search.pure:
        return tuple(steps)
    search.reasons.add(Reason.SUPPORTS)
    if drawn := _graphically(start, table, kept, arrived, search):
        return (*steps, Begin(Topic.MIXING), *drawn)
    is_opposed = _is_worth_a_guess(tree, kept, game.better)
    if is_opposed and (guessed := equalising_mixes(start, kept, arrived, search.listed)):
        return (*steps, Begin(Topic.MIXING), *guessed)
    unused: Steps = ()
    if len(kept) == 2 and len(kept[0]) * len(kept[1]) > 4:
        kept, unused = never_used(table, kept, game.better, region)
        marks = marked(table, kept, game.better, region)[0] if unused else marks
    situation = replace(with_letters(start, kept), pure_are_listed=True)
    heading, *mixed = mixed_equilibria(situation, marks, region, arrived, search)
    if heading == Begin(Topic.REPLY_FUNCTIONS) and not unused:  # the cases find the pure equilibria too
        return (*unmarked, heading, *mixed)
    return (*steps, heading, *unused, *mixed)


def _graphically(start: SearchState, table: PayoffTable, kept: Kept, arrive: Arrive, search: Search) -> Steps:
    """Empty unless one player has two strategies left, and the other has more or the game is declared zero-sum."""
    game = start.game
    is_constant_sum = Stage(start.tree, game.better).constant_sum is not None
    envelope = None if game.parameters else envelope_of(table, kept, game.better, is_constant_sum)
    if not envelope or not (envelope.lines[2:] or game.zero_sum):
        return ()
    if not is_constant_sum:
        return by_the_kinks(start, table, kept, envelope, arrive, search)
    steps = by_the_peak(start, kept, envelope, arrive)
    if steps and len(table.payoffs) == 4:
        return (*steps, Begin(Topic.REPLY_FUNCTIONS), *brief_rules(with_letters(start, kept)))
    return steps


def _guarantees(table: PayoffTable, better: int, region: Region) -> Guarantees | None:
    """None if the maximin or the minimax changes within the region."""
    own = seen_by(table, 0)
    rows, columns = rows_and_columns(own)
    point = {letter: ZERO for row in rows for entry in row for letter in entry.letters} | (sample(region) or {})
    low, high = safest(rows, better, point), safest(columns, -better, point)
    steady = where_safest(columns, -better, high, where_safest(rows, better, low, region))
    found = guarantees(own, better, low, high, region) if implies(region, steady) else None
    return found if found and found.gap.relation.signs in (Signs.EQ, Signs.LT, Signs.GT) else None
