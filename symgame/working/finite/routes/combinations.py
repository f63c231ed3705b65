"""Subgames in which players move at once: each is solved once, and their equilibria are then combined."""

import itertools
import operator
from collections.abc import Callable, Sequence
from dataclasses import replace

from symgame.algebra import Formula, Kind, Region, Signs, intersection, is_empty, pruned, reduced, simplify, total
from symgame.algebra.generic import is_on_knife_edge
from symgame.model.finite.play import expected_payoffs, reach
from symgame.model.finite.strategic_form import surely
from symgame.model.finite.tree import InformationSet, Leaf
from symgame.working.claims import Expectation, Term
from symgame.working.finite.records.choices import Combination, Exists, Replies, SameSubgame, Subgame, Tie, Worth
from symgame.working.finite.records.payoff_tables import PureCells
from symgame.working.finite.records.results import CellsCompleted, Found
from symgame.working.finite.routes.thresholds import where_best
from symgame.working.finite.search.action_payoffs import payoffs_at, weigh
from symgame.working.finite.search.best_replies import forced_reply
from symgame.working.finite.search.search_state import SearchState, SolvedTable, mover_at, narrowed, unknowns_in
from symgame.working.finite.search.stages import always_reached
from symgame.working.finite.search.suppositions import Search
from symgame.working.steps import Distribution, Split, Steps, Subcase, every

MOST_ACTIONS = 3
LARGEST_PAYOFF = 6  # terms; a longer one needs lines of algebra, and not a cell
Sequel = Callable[[SearchState], Steps]


def worth(solved: SearchState) -> Worth:
    """Those who mix know their payoffs from their indifference. The others' are written out."""
    tree, is_mixed = solved.tree, any(len(solved.support(at)) > 1 for at in solved.sets)
    onlookers = [i for i in range(tree.player_count) if i not in tree.movers and is_mixed and solved.sets[1:]]
    sums = tuple((solved.game.players[i], _by_payoff(solved, i)) for i in onlookers)
    return Worth(expected_payoffs(tree, solved.play), sums)


def _by_payoff(solved: SearchState, player: int) -> Expectation:
    chances: dict[Formula, list[Formula]] = {}
    for position, chance in reach(solved.tree, solved.play).items():
        if chance and isinstance(leaf := solved.tree.nodes[position], Leaf):
            chances.setdefault(leaf.payoffs[player], []).append(chance)
    return Expectation(tuple(Term((reduced(total(own)),), payoff) for payoff, own in chances.items()))


def marked_cells(stage: SearchState, pure: PureCells, search: Search, then: Sequel) -> Steps:
    """One case for each pure equilibrium of a table."""
    cases, ties = [], []
    search.make_room(len(pure.cells))
    for cell, when in pure.cells:
        if search.skips_ties and is_on_knife_edge(when):
            ties.append(Tie(when))
        elif case := narrowed(stage, when):
            case = replace(case, play={**case.play, **{at: surely(at, i) for at, i in zip(stage.sets, cell)}})
            needs = () if when == Region.EVERYWHERE else (Exists(when),)
            cases.append(Subcase((*needs, *then(case)), supposing=tuple(map(case.shown, stage.sets))))
    ends = [step for case in cases for step in case.steps if not isinstance(step, Exists)]
    if search.skips_ties and cases[1:] and all(isinstance(step, Found) for step in ends):
        return (CellsCompleted(tuple(every(Found, tuple(ends)))), *ties)
    return (*([Split(tuple(cases))] if cases[1:] else cases[0].steps if cases else []), *ties)


def each_tied_action(stage: SearchState, search: Search, then: Sequel) -> Steps:
    """In pure strategies, one case for each way to break a lone mover's tie. Empty if there is no such tie."""
    if not stage.sets or not always_reached(stage):
        return ()
    trial = forced_reply(replace(stage, glossary={}), at := stage.sets[0])
    match trial.steps if trial else ():
        case (Replies(tied=True) as step, *_):
            search.make_room(len(step.left) - 1)
            plays = (surely(at, at.actions.index(label)) for label in step.left)
            cases = [replace(stage, play={**stage.play, at: play}) for play in plays]
            return (step, Split(tuple(Subcase(then(case), supposing=(case.shown(at),)) for case in cases)))
    return ()


def solved_table(
    stage: SearchState, moves: tuple[str, ...], search: Search, solve: Callable[[SearchState, Sequel], Steps]
) -> SolvedTable | None:
    """None unless its equilibria are isolated, and bear on nothing outside it."""
    if copy := next(filter(None, (_as_a_copy(stage, moves, known) for known in stage.solved_tables)), None):
        return copy
    found: dict[object, SearchState] = {}

    def noted(solved: SearchState) -> Steps:
        key = (*(solved.play[at] for at in stage.sets), *solved.values.keys() - stage.values.keys())
        found[key] = replace(solved, region=solved.region | found[key].region) if key in found else solved
        return (worth(solved),)

    steps = solve(replace(stage, glossary={}), noted)  # its letters are gone by the end, so each may start afresh
    for solved in found.values():
        fixed = solved.values.keys() - stage.values.keys()
        if unknowns_in(odds for at in stage.sets for odds in solved.play[at]):
            return None
        if any(letter.kind is not Kind.FREE or letter.name in stage.letters for letter in fixed):
            return None
    if search.pure:  # the table shows what each pays
        steps = tuple(step for step in steps if not isinstance(step, Split))
    opening = Subgame(moves, len(stage.sets))
    return SolvedTable(moves, stage, (opening, *steps), [*found.values()]) if found and not search.has_gaps else None


def _as_a_copy(stage: SearchState, moves: tuple[str, ...], known: SolvedTable) -> SolvedTable | None:
    """If the table is a solved one, but for a constant in each player's payoffs, or an exchange of two roles."""
    old, new = known.stage.sets, stage.sets
    if [at.player for at in old] != [at.player for at in new]:
        return None

    def paid(state: SearchState, sets: Sequence[InformationSet], cell: Sequence[int]) -> list[Formula]:
        payoffs = expected_payoffs(state.tree, {at: surely(at, action) for at, action in zip(sets, cell)})
        return [payoffs[at.player] for at in sets]

    for roles in (old, old[::-1]) if len(old) == 2 else (old,):
        if [at.actions for at in roles] != [at.actions for at in new]:
            continue
        cells = itertools.product(*(range(len(at.actions)) for at in new))
        shifts = {tuple(map(operator.sub, paid(stage, new, cell), paid(known.stage, roles, cell))) for cell in cells}
        if len(shifts) > 1:
            continue
        found = []
        for solved in known.equilibria:
            if (region := pruned(stage.region & solved.region)).cells:
                play = {**stage.play, **{at: solved.play[role] for at, role in zip(new, roles)}}
                found.append(replace(stage, region=region, play=play))
        payoffs = tuple(expected_payoffs(stage.tree, each.play) for each in found)
        step = SameSubgame(moves, known.moves, roles != old, any(shifts.pop()), payoffs)
        return SolvedTable(moves, stage, (step,), found) if found else None
    return None


def remembering(situation: SearchState, table: SolvedTable) -> SearchState:
    is_new = not isinstance(table.steps[0], SameSubgame)
    return replace(situation, solved_tables=(*situation.solved_tables, table)) if is_new else situation


def combined(start: SearchState, tables: Sequence[SolvedTable]) -> list[tuple[SearchState, list[list[Distribution]]]]:
    """Each way to take one equilibrium from every subgame, with the play in each."""
    found = []
    for picks in itertools.product(*(table.equilibria for table in tables)):
        if (region := pruned(intersection(pick.region for pick in picks))).cells:
            play = {**start.play, **{at: pick.play[at] for pick in picks for at in pick.sets}}
            shown = [[pick.shown(at)._replace(mover=mover_at(start.game, at)) for at in pick.sets] for pick in picks]
            found.append((replace(start, region=region, play=play), shown))
    return found


def first_move(root: SearchState, plays: list[list[Distribution]], given: Region) -> Combination | None:
    """A row for the table of combinations, if one short comparison is all that is left."""
    if len(root.sets) != 1 or not always_reached(root) or not (options := weigh(root, at := root.sets[0])):
        return None
    payoffs = payoffs_at(root, at, options)
    if len(payoffs) > MOST_ACTIONS or unknowns_in(payoffs.values()):
        return None
    if any(payoff.size > LARGEST_PAYOFF for payoff in payoffs.values()):
        return None
    regions = ((at.actions[a], where_best(a, payoffs, root.game.better, Signs.GE)) for a in payoffs)
    best = tuple((a, simplify(when, root.region)) for a, when in regions if not is_empty(when & root.region))
    return Combination(tuple(map(tuple, plays)), simplify(root.region, given), options, best)
