"""The working behind `check` and `table`."""

from dataclasses import replace

import pytest

from symgame.algebra import Formula, Region
from symgame.model.finite.strategic_form import surely
from symgame.solve.answers import Concept
from symgame.solve.finite.check import check
from symgame.solve.finite.table import table
from symgame.solve.work import Work
from symgame.working.finite import explain_check, explain_table
from symgame.working.finite.records.choices import Replies, Stays
from symgame.working.finite.records.payoff_tables import CellWorked, Planned
from symgame.working.finite.search.agreement import Disagreement
from symgame.working.steps import Illustration, every
from tests.solve.oracle import build, example
from tests.working.finite.rechecking import recheck


def first_actions(name, concept):
    game = build(example(name))
    return check(game, {at: surely(at, 0) for at in game.shape.members}, Concept(concept), Work())


def test_each_type_is_compared_with_its_other_action():
    steps = explain_check(first_actions("gunfight", "spe"), Work())
    movers = [step.changes.mover for step in every(Stays, steps)]
    assert movers == [("Earp", ""), ("Stranger", "gunslinger"), ("Stranger", "cowpoke")]
    assert recheck(steps) > 0


def test_a_player_who_moves_twice_is_compared_with_whole_strategies():
    steps = explain_check(first_actions("centipede", "nash"), Work())
    assert [option.action for option in next(every(Stays, steps)).changes.options] == ["pass/take", "pass/pass"]
    recheck(steps)


def test_a_verdict_that_differs_from_the_working_is_refused():
    with pytest.raises(Disagreement):
        explain_check(replace(first_actions("gunfight", "spe"), when=Region.EVERYWHERE), Work())


def test_the_worked_cell_is_the_tables():
    answer = table(build(example("loves_me")), work=Work())
    steps, form = explain_table(answer, Work()), answer.cases[0].form
    assert [(step.player, step.count) for step in every(Planned, steps)] == [("Bob", 2), ("Alice", 4)]
    (worked,) = every(CellWorked, steps)
    cell = [form.names(player).index(name) for player, (_, name) in enumerate(worked.strategies)]
    assert tuple(expectation.value for _, expectation in worked.payoffs) == form.cell(cell)


def test_subgames_are_solved_and_the_truncated_game_is_drawn():
    steps = explain_table(table(build(example("tree_to_table")), truncated=True, work=Work()), Work())
    assert [step.worth for step in every(Replies, steps)] == [(Formula(2), Formula(2)), (Formula(1), Formula(3))]
    (drawing,) = every(Illustration, steps)
    assert len(drawing.tree.nodes) == 3
