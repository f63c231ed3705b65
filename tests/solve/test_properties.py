"""What must hold of every answer, on small random games that are full of ties."""

import random

import pytest

from symgame.algebra import Formula, sign
from symgame.elaborate import Source
from tests.solve.oracle import assert_right_at, contains, listed, solved, telling_points
from tests.solve.random_games import random_cells, random_table, random_tree, table_text

GAMES = {
    **{f"3x3 in p {seed}": random_table(seed, (3, 3), "p") for seed in range(3)},
    **{f"2x3 in p, q {seed}": random_table(seed, (2, 3), "pq") for seed in range(2)},
    **{f"3x4 {seed}": random_table(seed, (3, 4), size=1) for seed in range(3)},
    **{f"2x2x2 {seed}": random_table(seed, (2, 2, 2), size=1) for seed in range(4)},
    **{f"2x2x2 in p {seed}": random_table(seed, (2, 2, 2), "p") for seed in range(3)},
    **{f"{movers} {seed}": random_tree(seed, movers, "p") for movers in ("ABA", "NAB", "ABC") for seed in range(4)},
}


@pytest.mark.parametrize("name", GAMES)
def test_what_is_listed_has_no_regret_and_nothing_is_missing(name):
    answer = solved(GAMES[name])
    for point in telling_points(answer)[:7]:
        assert_right_at(answer, point, steps=2 if len(answer.game.shape.members) < 4 and "3x" not in name else 1)


@pytest.mark.parametrize(("concept", "selection"), [("nash", "all"), ("nash", "pure"), ("spe", "pure"), ("spe", "one")])
@pytest.mark.parametrize("name", ["ABA 0", "ABA 1", "NAB 0", "NAB 3", "ABC 1", "ABC 2", "2x2x2 in p 1", "3x3 in p 2"])
def test_each_selection(name, concept, selection):
    answer = solved(GAMES[name], concept, selection)
    assert selection == "all" or not any(family.free for family in answer.families)
    for point in telling_points(answer)[:4]:
        assert_right_at(answer, point, steps=1)


@pytest.mark.parametrize("name", [name for name, text in GAMES.items() if "param" in text])
def test_setting_a_parameter_commutes_with_solving(name):
    source = Source.read(GAMES[name])
    symbolic = solved(source.build())
    for point in telling_points(symbolic):
        numeric = solved(source.with_values({variable.name: value for variable, value in point.items()}).build())
        assert all(contains(numeric, {}, member.play) for member in listed(symbolic, point)), point
        assert all(contains(symbolic, point, member.play) for member in listed(numeric, {})), point


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("shape", "parameters"), [((3, 3), "p"), ((2, 2, 2), "")])
def test_order_and_scale_change_nothing(seed, shape, parameters):
    rng, cells = random.Random(seed), random_cells(seed, shape, parameters)
    seats = rng.sample(range(len(shape)), len(shape))
    orders = [rng.sample(range(size), size) for size in shape]
    scales = [(rng.randint(1, 9), rng.randint(-9, 9)) for _ in shape]
    moved = {
        tuple(orders[seat][choice[seat]] for seat in seats): [
            f"{scales[seat][0]}*({payoffs[seat]})/7 + ({scales[seat][1]})" for seat in seats
        ]
        for choice, payoffs in cells.items()
    }
    before, after = solved(table_text(cells, parameters)), solved(table_text(moved, parameters))
    old_sets, new_sets = (sorted(answer.game.shape.members) for answer in (before, after))
    assert len(before.families) == len(after.families)
    for point in telling_points(before):
        for member in listed(before, point):
            mixes = [sorted(zip(orders[seat], member.play[old_sets[seat]]), key=lambda pair: pair[0]) for seat in seats]
            assert contains(after, point, {at: tuple(p for _, p in mix) for at, mix in zip(new_sets, mixes)})


@pytest.mark.parametrize(
    ("shape", "seed"), [((2, 2, 2), seed) for seed in range(8)] + [((2, 2, 2, 2), 0), ((3, 3, 2), 0)]
)
def test_a_generic_game_has_an_odd_number_of_equilibria(shape, seed):
    answer = solved(random_table(seed, shape, size=9999))
    assert len(answer.families) % 2 == 1
    assert not any(family.free for family in answer.families)
    assert_right_at(answer, {}, steps=1)


def test_huge_coefficients_factor():
    big = 10**30
    answer = solved(
        table_text(
            {(0, 0): [f"{big}p", "1"], (0, 1): ["0", "0"], (1, 0): ["1", "0"], (1, 1): [f"{big + 7}q", "p"]}, "pq"
        )
    )
    point = dict(zip(answer.game.parameters, (Formula(1, 2), Formula(1, 3))))
    assert_right_at(answer, point)
    assert sum(sign(next(member.formulas()) * (1 - next(member.formulas()))) for member in listed(answer, point)) == 1
