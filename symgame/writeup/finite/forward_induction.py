"""The section of the notes on a tree in which a move tells the other player what its maker means to play later."""

from collections.abc import Iterator
from contextlib import suppress

from symgame.algebra import Region, Signs, Undecided
from symgame.model.finite.play import is_pure, reach
from symgame.model.finite.strategic_form import StrategicForm, reduced_form, surely
from symgame.model.finite.structure import has_chance, has_perfect_information, is_simultaneous
from symgame.model.finite.tree import Decision, FiniteGame, Leaf, Profile, Tree
from symgame.render.document import Paragraph
from symgame.solve.answers import Equilibria, Selection
from symgame.solve.work import Work, if_affordable
from symgame.working.case_splits import Depends
from symgame.working.finite.records.payoff_tables import Elimination, PayoffTable
from symgame.working.finite.table_methods.dominance import Eliminator
from symgame.working.finite.table_methods.marking import planned
from symgame.working.finite.table_methods.matrices import payoff_table
from symgame.writeup.finite.dependence import course
from symgame.writeup.finite.weak_dominance import BUDGET, MOST_NODES, MOST_REMOVALS
from symgame.writeup.narration.narrator import narrate
from symgame.writeup.sections import Section, SectionName

MOST_CELLS = 24
IDEA = (
    "A player's earlier move can show what that player means to do later, since some plans would have made it a "
    "mistake. We follow this reasoning in the reduced strategic form."
)
RULE = (
    "A strategy is weakly dominated if another is never worse, and is sometimes better. "
    "In each round we remove all such strategies at once."
)
TASK = (
    "Which outcome does forward induction select? Remove weakly dominated strategies from the reduced strategic "
    "form, round by round."
)


def forward_induction_sections(answer: Equilibria) -> Iterator[Section]:
    """Only if that picks one of several equilibrium outcomes."""
    game, tree = answer.game, answer.game.shape
    if len(game.players) != 2 or game.pieces[1:] or tree.nodes[MOST_NODES:] or has_chance(tree):
        return
    if has_perfect_information(tree) or is_simultaneous(tree) or answer.question.symmetric:
        return
    ends = {_end(tree, f.play) for f in answer.families if is_pure(f) and f.when == Region.EVERYWHERE}
    if len({family.payoffs for family in answer.families}) < 2 or answer.question.selection is Selection.ONE:
        return
    form = reduced_form(tree)
    table = payoff_table(game.players, form)
    if len(table.payoffs) > MOST_CELLS or not (elimination := _to_one_cell(table, game)):
        return
    if not _starts_from_first_move(elimination, table, form, tree):
        return
    plans = (zip(sets, own[kept]) for sets, own, (kept,) in zip(form.sets, form.strategies, elimination.survivors))
    end = _end(tree, {at: surely(at, action or 0) for plan in plans for at, action in plan})
    if end in ends:
        verdict = ("So forward induction selects the equilibrium outcome in which ", course(game, end), ".")
        strategies = narrate(planned(game, tree, form), game, 2)
        blocks = (Paragraph(IDEA), *strategies, Paragraph(RULE), *narrate((elimination,), game, 2), Paragraph(verdict))
        yield Section(SectionName.EQUILIBRIA, "Forward induction", blocks, TASK)


def _to_one_cell(table: PayoffTable, game: FiniteGame) -> Elimination | None:
    """None unless a few plain removals, the same for all values of the parameters, leave one cell."""
    elimination = None
    with suppress(Depends, Undecided):
        elimination = if_affordable(BUDGET, Eliminator(table, game.better, Signs.GE, game.domain, Work(BUDGET)).rounds)
    if not elimination or any(own[1:] for own in elimination.survivors):
        return None
    reasons = [reason for removals in elimination.rounds for removal in removals for reason in removal.reasons]
    is_plain = all(len(one.mix) == 1 and one.when == Region.EVERYWHERE for one in reasons)
    return elimination if is_plain and len(reasons) <= MOST_REMOVALS else None


def _starts_from_first_move(elimination: Elimination, table: PayoffTable, form: StrategicForm, tree: Tree) -> bool:
    """Whether each plan that goes first is beaten by one with another opening. Otherwise this is mere caution."""
    root = tree.nodes[0]
    assert isinstance(root, Decision)
    player = root.at.player
    place = form.sets[player].index(root.at)
    opening = {name: plan[place] for name, plan in zip(table.strategies[player], form.strategies[player])}
    return all(
        each.player == player and opening[each.reasons[0].mix[0][0]] != opening[table.strategies[player][each.strategy]]
        for each in elimination.rounds[0]
    )


def _end(tree: Tree, play: Profile) -> int:
    return next(node for node, chance in reach(tree, play).items() if chance and isinstance(tree.nodes[node], Leaf))
