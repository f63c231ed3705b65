import itertools

import pytest

from symgame.algebra import Formula, Signs, holds_at, intersection, is_empty, total, unknown, where
from symgame.diagnostics import LimitError
from symgame.model.finite.strategic_form import strategic_form
from symgame.solve.work import Work
from symgame.working.finite.records.payoff_tables import Dominant, OrdersTried, OtherOrder
from symgame.working.finite.table_methods.dominance import dominance
from tests.solve.oracle import build, example, tree_at
from tests.solve.random_games import random_table
from tests.working.finite.rechecking import recheck


def table(rows, heading=""):
    lines = "".join(f"    {name} | {row}\n" for name, row in zip("umd", rows))
    return build(f"players A, B\n{heading}\ntable A, B:\n      | l | r\n{lines}")


def survivors(case):
    return [
        [names[i] for i in kept] for names, kept in zip(case.elimination.table.strategies, case.elimination.survivors)
    ]


def test_rounds():
    (case,) = dominance(build(example("iterated_dominance")), Work()).cases
    assert survivors(case) == [["Medium"], ["Middle"]]
    assert len(case.elimination.rounds) == 4


def test_lower_costs_dominate():
    (case,) = dominance(build(example("prisoners_dilemma")), Work()).cases
    assert case.steps[:2] == (Dominant("Husband", "Confess", True), Dominant("Wife", "Confess", True))


def test_a_mixed_dominator_is_named_with_round_weights():
    (case,) = dominance(table(["3, 0 | 0, 0", "1, 0 | 1, 0", "0, 0 | 3, 0"]), Work()).cases
    (((removal,),), half) = case.elimination.rounds, Formula(1, 2)
    assert [reason.mix for reason in removal.reasons] == [(("u", half), ("d", half))]


def test_a_mix_dominates_up_to_a_threshold():
    game = table(["3, 0 | 0, 0", "p, 0 | p, 0", "0, 0 | 3, 0"], "param p in (0, 3)")
    low, high = dominance(game, Work()).cases
    assert low.when == where(2 * Formula(game.parameters[0]) - 3, Signs.LT)
    assert (survivors(low)[0], survivors(high)[0]) == (["u", "d"], ["u", "m", "d"])


def test_weak_dominance_says_when_the_order_matters():
    (case,) = dominance(table(["1, 1 | 0, 0", "1, 1 | 2, 1", "0, 0 | 2, 1"]), Work(), weak=True).cases
    other = case.steps[-1]
    assert isinstance(other, OtherOrder)
    assert other.survivors != case.elimination.survivors
    (case,) = dominance(build(example("prisoners_dilemma")), Work(), weak=True).cases
    assert case.steps[-1] == OrdersTried(all_of_them=True)


def test_weak_dominance_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="strategic form"):
        dominance(build(example("le_her")), Work(), weak=True)


def ever_best(form, kept, player, own):
    """By duality, a strategy is undominated just if it is a best reply to some belief about the others."""
    others = list(itertools.product(*kept[:player], *kept[player + 1 :]))
    belief = [Formula(unknown(f"b{i}", i)) for i in range(len(others))]

    def paid(strategy):
        return total(
            b * form.cell((*rest[:player], strategy, *rest[player:]))[player] for b, rest in zip(belief, others)
        )

    conditions = [*(where(b, Signs.GE) for b in belief), where(total(belief) - 1, Signs.EQ)]
    return not is_empty(intersection(conditions + [where(paid(own) - paid(s), Signs.GE) for s in kept[player]]))


@pytest.mark.parametrize(("seed", "shape"), list(itertools.product(range(4), [(4, 3), (3, 2, 2)])))
def test_what_survives_is_what_stays_a_best_reply(seed, shape):
    game = build(random_table(seed, shape, "p", size=4))
    answer = dominance(game, Work())
    recheck(answer.steps)
    for top in range(7):
        point = {game.parameters[0]: Formula(top, 6)}
        form, kept, before = strategic_form(tree_at(game, point)), tuple(tuple(range(size)) for size in shape), None
        while kept != before:
            before = kept
            kept = tuple(tuple(s for s in own if ever_best(form, before, i, s)) for i, own in enumerate(before))
        assert [case.elimination.survivors for case in answer.cases if holds_at(case.when, point)] == [kept]


def survivors_at(text, *values):
    game = build(text)
    point = dict(zip(game.parameters, map(Formula, values)))
    (case,) = (case for case in dominance(game, Work()).cases if holds_at(case.when, point))
    return case.elimination.survivors


def test_letters_that_no_case_bounds():
    text = """players R, C
param a, b
table R, C:
      | L    | M    | N
    U | b, 1 | a, 0 | 1, 0
    V | 6, 0 | 5, 1 | 5, 0
    D | 4, 0 | 5, 0 | 2, 1
"""
    assert survivors_at(text, 0, 0) == ((1, 2), (1, 2))
    assert survivors_at(text, 0, 7) == ((0, 1, 2), (0, 1, 2))


def test_a_threshold_past_the_range_of_floats():
    text = "players A, B\nparam a > 0\ntable A, B:\n  | l | r\n  u | a - 10^400, 1 | 0, 0\n  d | 0, 0 | 1, 2\n"
    assert survivors_at(text, 10**400 - 1) == ((1,), (1,))
    assert survivors_at(text, 10**400) == ((0, 1), (0, 1))
