"""The working behind `table`: the strategies, a cell worked out, and the subgames that were solved and cut."""

from symgame.algebra import Undecided
from symgame.model.finite.structure import is_table
from symgame.model.finite.subgames import nested_subgames, subtree
from symgame.model.finite.tree import FiniteGame
from symgame.solve.answers import Concept
from symgame.solve.finite.answers import Table
from symgame.solve.work import OutOfBudget, Work
from symgame.working.case_splits import split
from symgame.working.finite.routes.backward_induction import Induction
from symgame.working.finite.routes.simultaneous import MOST_CELLS
from symgame.working.finite.search.search_state import SearchState, TooLong
from symgame.working.finite.search.stages import drawing, single_changes_suffice
from symgame.working.finite.search.suppositions import BUDGET, Search
from symgame.working.finite.table_methods.marking import marked, planned, worked_cell
from symgame.working.finite.table_methods.matrices import payoff_table
from symgame.working.steps import Begin, Gap, Omitted, Steps, Topic


def explain_table(table: Table, work: Work) -> Steps:
    game, first = table.game, table.cases[0]
    if is_table(game.shape) and len(first.form.cells) <= MOST_CELLS:
        cases = [(case.when & game.domain, payoff_table(game.players, case.form)) for case in table.cases]
        marks = [(when, marked(one, one.everything, game.better, when)) for when, one in cases]
        return (Begin(Topic.BEST_REPLIES), *split(marks, game.domain))
    cutting = _cutting(game, work) if table.truncated else ()
    example = (worked_cell(game, first.tree, first.form),) if len(table.cases) == 1 else ()
    return (*cutting, Begin(Topic.STRATEGIES), *planned(game, first.tree, first.form), *example)


def _cutting(game: FiniteGame, work: Work) -> Steps:
    def drawn(cut: SearchState) -> Steps:
        return (drawing(cut.tree),)

    search, tree = Search(Work(BUDGET, work.on_progress)), game.shape
    try:
        if not all(single_changes_suffice(subtree(tree, root, {}), Concept.SPE) for root in nested_subgames(tree)[0]):
            raise TooLong
        cases = [
            (piece.when, Induction(game, piece, Concept.SPE, search).proper_subgames(drawn)) for piece in game.pieces
        ]
    except (TooLong, OutOfBudget, Undecided):
        return (Begin(Topic.SUBGAMES), Omitted(Gap.SUBGAMES))
    return split(cases, game.domain)
