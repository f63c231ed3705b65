"""A large tree brought down to a table: its subgames are cut, and then its strictly dominated actions removed.

No equilibrium of the truncated tree plays such an action where it can be reached, so none is lost. A round
takes what is dominated throughout the case, and the case is split only when nothing is.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import prod

from symgame.algebra import ZERO, Region, implies, is_empty, simplify
from symgame.diagnostics import GameError
from symgame.model.family import Family
from symgame.model.finite.play import substituted
from symgame.model.finite.sequence_form import SequenceForm, sequence_form
from symgame.model.finite.strategic_form import reduced_form, reduced_strategy_count, strategy_count
from symgame.model.finite.subgames import nested_subgames, restricted, subtree
from symgame.model.finite.tree import FiniteGame, InformationSet, Piece, Tree, table_tree
from symgame.solve.finite.answers import Table, TableCase
from symgame.solve.finite.table import tabulate_reduced, tabulate_whole, truncations
from symgame.solve.work import Work, limits_as_errors
from symgame.syntax.limits import CELLS
from symgame.working.case_splits import Depends, by_cases, in_reading_order, split
from symgame.working.finite.records.payoff_tables import ActionRemoval, SubgamesCut, TableLeft, TreeElimination
from symgame.working.finite.table_methods.dominated_actions import ActionsLeft
from symgame.working.finite.table_methods.matrices import fixed_on, payoff_table
from symgame.working.steps import Begin, Distribution, Mover, Steps, Topic

MOST_CELLS = 150  # of a table that a course would work on
SHARE_OF_THE_BUDGET = 10
MOST_SETS_KEPT = 6  # a player with more has those with one action left dropped from the names of strategies


@dataclass(frozen=True)
class Undominated:
    """One case. Cases overlap only where a subgame has equilibria with different payoffs."""

    region: Region
    cut: Family  # play in the subgames
    left: dict[InformationSet, tuple[str, ...]]  # at the sets that lost an action
    tree: Tree
    elimination: TreeElimination
    steps: Steps

    @property
    def cells(self) -> int:
        return reduced_cells(self.tree)

    def leading_to_table(self, game: FiniteGame, *, is_drawn: bool) -> Steps:
        form = reduced_form(self.tree)
        sets = tuple(tuple(at.name for at in own) for own in form.sets)
        return (*self.steps, TableLeft(payoff_table(game.players, form), sets, is_drawn))

    def as_table(self, game: FiniteGame) -> FiniteGame:
        """The game in which each player picks a plan of what is left."""
        form = reduced_form(self.tree)
        sets = [
            InformationSet(player, 0, own[0].name if len(own) == 1 else "start", tuple(form.names(player)))
            for player, own in enumerate(form.sets)
        ]
        piece = Piece(self.region, table_tree(sets, form.cells))
        return replace(game, pieces=(piece,), domain=self.region, knowledge=())


def reduced_cells(tree: Tree) -> int:
    form = sequence_form(tree)
    return prod(reduced_strategy_count(form, player) for player in range(tree.player_count))


def is_too_large(tree: Tree) -> bool:
    """Whether even the reduced strategic form is past the limit."""
    whole = prod(strategy_count(tree, player) for player in range(tree.player_count))
    return whole > CELLS and reduced_cells(tree) > CELLS


def undominated(game: FiniteGame, work: Work) -> list[Undominated]:
    found: list[Undominated] = []
    for cut, tree in truncations(game, work):
        with limits_as_errors(work):
            argue = partial(_eliminated, game, cut, sequence_form(tree), work)
            found += [case for _, case in in_reading_order(by_cases(cut.when & game.domain, argue))]
    return found


def small_tables(game: FiniteGame, work: Work) -> list[Undominated]:
    """The cases, if the strategic form is too large and it is dominance that brings it down to one small table."""
    tree = game.shape
    if not is_too_large(tree):
        return []
    truncated = subtree(tree, 0, dict.fromkeys(nested_subgames(tree)[0], (ZERO,) * tree.player_count))
    if reduced_cells(truncated) <= MOST_CELLS:
        return []
    try:
        cases = undominated(game, Work(work.budget // SHARE_OF_THE_BUDGET, work.on_progress))
    except GameError:
        return []
    return cases if all(case.cells <= MOST_CELLS for case in cases) and not _overlap(cases) else []


def _overlap(cases: list[Undominated]) -> bool:
    """Whether some values of the parameters have more than one table."""
    pairs = ((case, other) for i, case in enumerate(cases) for other in cases[:i])
    return any(case.cut.free for case in cases) or not all(is_empty(a.region & b.region) for a, b in pairs)


def undominated_steps(game: FiniteGame, cases: list[Undominated]) -> Steps:
    return split([(case.region, case.steps) for case in cases], game.domain)


def undominated_table(game: FiniteGame, cases: list[Undominated], *, reduced: bool) -> Table:
    tabulate = tabulate_reduced if reduced else tabulate_whole
    tables = (
        TableCase(simplify(c.region, game.domain), tabulate(c.tree), c.tree, c.cut.free, c.cut.play, c.left)
        for c in cases
    )
    return Table(game, tuple(tables), reduced, truncated=any(case.cut.play for case in cases), undominated=True)


def _eliminated(game: FiniteGame, cut: Family, form: SequenceForm, work: Work, region: Region) -> Undominated:
    if values := fixed_on(region):
        form = sequence_form(substituted(form.tree, values))
    state, rounds = ActionsLeft(form, frozenset(), game.better, region, work), []
    while removals := dict(_round(game, state)):
        rounds.append(tuple(removals.values()))
        state = replace(state, struck=state.struck | removals.keys())
    kept = {c.at: [c.sequences.index(sequence) for sequence in state.allowed(c)] for c in form.choices}
    crowded = {at.player for at in kept if len(form.tree.information_sets(at.player)) > MOST_SETS_KEPT}
    tree = restricted(form.tree, kept, {at for at in kept if at.player in crowded and len(kept[at]) == 1})
    left = {at: tuple(at.actions[a] for a in own) for at, own in kept.items() if len(own) < len(at.actions)}
    remaining = tuple((_mover(game, at), at.actions) for at in sorted(tree.members))
    elimination = TreeElimination(tuple(rounds), remaining)
    plays = tuple(Distribution(_mover(game, at), at.actions, mix) for at, mix in sorted(cut.play.items()))
    cutting = (Begin(Topic.SUBGAMES), SubgamesCut(plays)) if plays else ()
    return Undominated(region, cut, left, tree, elimination, (*cutting, Begin(Topic.DOMINANCE), elimination))


def _round(game: FiniteGame, state: ActionsLeft) -> Iterator[tuple[int, ActionRemoval]]:
    """The sequences that are dominated throughout the case. Raises Depends if all are so only on a part of it."""
    beaten = [(choice, *found) for choice in state.open_choices() for found in state.beaten(choice)]
    beaten = [entry for entry in beaten if not is_empty(state.region & entry[2].when)]
    throughout = [entry for entry in beaten if implies(state.region, entry[2].when)]
    if beaten and not throughout:
        raise Depends(beaten[0][2].when)
    for choice, sequence, (_, reasons) in sorted(throughout, key=lambda entry: entry[0].at):
        action = choice.at.actions[choice.sequences.index(sequence)]
        yield sequence, ActionRemoval(_mover(game, choice.at), action, reasons)


def _mover(game: FiniteGame, at: InformationSet) -> Mover:
    return Mover(game.players[at.player], at.name)
