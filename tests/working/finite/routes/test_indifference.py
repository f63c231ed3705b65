import random
from dataclasses import replace

import pytest

from symgame.algebra import Formula, Signs, holds_at, reduced, where
from symgame.diagnostics import GameError
from symgame.model.finite.play import is_pure
from symgame.render.screen import Screen
from symgame.render.terminal import as_text
from symgame.solve.work import Work
from symgame.working.finite.records.choices import Requires
from symgame.working.finite.records.results import Found
from symgame.working.finite.routes.indifference import _at_sets, _with_supports, indifference
from symgame.working.finite.search.agreement import agree
from symgame.working.steps import every
from symgame.writeup.finite.indifference import indifference_document
from tests.solve.oracle import build, example, solved
from tests.solve.random_games import random_table, random_tree
from tests.working.finite.rechecking import recheck


def test_the_closed_form_and_its_range():
    game = build(example("hawk_dove"))
    prize, cost = map(Formula, game.parameters)
    solution = indifference(game, Work()).equations[0].solution
    assert [value for _, value in solution.values] == [prize / cost, prize / cost]
    assert solution.when == where(cost - prize, Signs.GE)


def test_pure_equilibria_are_left_out():
    assert indifference(build(example("prisoners_dilemma")), Work()).equilibria.families == ()


@pytest.mark.parametrize(
    "text",
    [
        *map(example, ["scorned", "rock_paper_scissors", "irrational", "four_players", "kuhn_poker"]),
        *(random_table(seed, (3, 3), size=5) for seed in range(3)),
        *(random_tree(seed, "NAB") for seed in range(3)),
    ],
)
def test_the_solution_solves_the_equations(text):
    answer = indifference(build(text), Work())
    recheck(answer.steps)
    for family, found in zip(answer.equilibria.families, answer.equations, strict=True):
        values = dict(found.solution.values)
        assert all(not reduced(one.relation.gap.substitute(values)) for one in found.equations)
        assert set(values.values()) <= set(family.formulas())


def test_a_support_that_works():
    game = build(example("gunfight"))
    answer = indifference(game, Work(), {"Earp": ["Draw", "Wait"], "Stranger": ["Draw/Draw", "Draw/Wait"]})
    p = Formula(game.parameters[0])
    (family,) = answer.equilibria.families
    assert family.when == where(2 * p - 1, Signs.GT) & where(5 * p - 4, Signs.LT)


def test_a_support_that_fails_says_why():
    answer = indifference(build(example("rock_paper_scissors")), Work(), {"Row": ["Rock"], "Column": ["Paper"]})
    assert not answer.equilibria.families
    assert not list(every(Found, answer.trial))
    assert [step.mover.player for step in every(Requires, answer.trial) if not step.holds] == ["Row"]


def test_a_player_who_moves_twice_mixes_whole_strategies():
    """Either change alone would lose, so only the strategic form shows that l/l is no best reply."""
    text = """players A, B
A picks first from l, r, secretly
B picks guess from l, r, secretly
A picks second from l, r
if first != second: payoff 0, 0
elif first == l: payoff 1, 0
else: payoff 2, 0
"""
    assert not indifference(build(text), Work(), {"A": ["l/l/l"], "B": ["l"]}).equilibria.families
    assert indifference(build(text), Work(), {"A": ["r/l/r"], "B": ["l"]}).equilibria.families


@pytest.mark.parametrize(
    ("supports", "words"), [({"Rwo": ["Hawk"]}, "not a player"), ({"Row": ["Hawks"]}, "did you mean Hawk")]
)
def test_mistakes_in_a_support(supports, words):
    with pytest.raises(GameError, match=words):
        indifference(build(example("hawk_dove")), Work(), supports)


def test_a_support_whose_equilibrium_is_a_root():
    both = ["0", "1"]
    answer = indifference(build(example("volunteers")), Work(), {"A": both, "B": both, "C": both})
    assert len(answer.equilibria.families) == 1


@pytest.mark.parametrize("seed", range(24))
def test_given_supports_carry_just_the_solvers_equilibria(seed):
    """Small payoffs make many systems singular, for one value of p or for all."""
    rng = random.Random(seed)
    game = build(random_table(seed, (2, 3), "p", size=1) if seed % 3 else random_table(seed, (3, 3), size=1))
    whole = solved(game).families
    chosen = rng.choice([family for family in whole if not is_pure(family)] or whole)
    used = {game.players[at.player]: [a for a, odds in zip(at.actions, mix) if odds] for at, mix in chosen.play.items()}
    for named in (used, {"A": ["0", "1"], "B": ["0", "1", "2"]}, {"A": ["0", "1"], "B": ["0", "1"]}):
        found = [replace(f, when=f.when & game.domain) for f in indifference(game, Work(1), named).equilibria.families]
        assert agree(found, [_with_supports(family, _at_sets(game, named)[1]) for family in whole], game.domain)


NINE_LETTERS = """players A, B
zero-sum
param a, b, c, d, e, f, g, h, i
table A, B:
      | R | P | S
    R | a | b | c
    P | d | e | f
    S | g | h | i
"""


def test_nine_letters_need_no_search():
    game = build(NINE_LETTERS)
    answer = indifference(game, Work(1), {"A": ["R", "P", "S"], "B": ["R", "P", "S"]})
    usual, singular = answer.equilibria.families

    def at(*entries):
        return dict(zip(game.parameters, map(Formula, entries)))

    point = at(0, -1, 2, 1, 0, -3, -2, 3, 0)
    assert holds_at(usual.when, point)
    assert [odds.substitute(point) * 6 for odds in usual.formulas()] == [3, 2, 1] * 2
    assert not holds_at(usual.when, at(0, 1, 2, -1, 0, 3, -2, -3, 0))  # a saddle point
    assert not holds_at(usual.when, at(*[5] * 9))
    assert holds_at(singular.when, at(*[5] * 9) | dict.fromkeys(singular.free, Formula(1, 4)))
    assert len(as_text(indifference_document(answer), Screen()).splitlines()) < 80
