"""Games whose equilibria are in the textbooks."""

import pytest

from symgame.algebra import Formula, Region, Signs, holds_at, implies, square_root, where
from symgame.elaborate import Source
from symgame.model.finite.play import is_pure
from symgame.solve.answers import Question, Selection
from symgame.solve.finite.equilibria import solve
from symgame.solve.work import Work
from tests.solve.oracle import (
    ROOT,
    assert_right_at,
    build,
    contains,
    example,
    is_equilibrium,
    listed,
    solved,
    telling_points,
)

HARD = sorted((ROOT / "tests" / "games" / "hard").glob("*.game"))


def rows(answer):
    """Each family's condition, and the probability of the first action at each set."""
    return [(family.when, [mix[0] for mix in family.play.values()]) for family in answer.families]


def between(low, x, high):
    return where(x - low, Signs.GE) & where(x - high, Signs.LE)


def test_gunfight_has_five_maximal_families():
    answer = solved(example("gunfight"))
    p, half, last = Formula(answer.game.parameters[0]), Formula(1, 2), Formula(4, 5)
    x = Formula(answer.families[-1].free[0])
    assert rows(answer) == [
        (where(p - half, Signs.GE), [1, 1, 1]),
        (where(p - last, Signs.LE), [0, 1, 0]),
        (between(half, p, last), [half, 1, (4 - 5 * p) / (3 - 3 * p)]),
        (where(p - half, Signs.EQ) & between(half, x, 1), [x, 1, 1]),
        (where(p - last, Signs.EQ) & between(0, x, half), [x, 1, 0]),
    ]
    assert answer.families[3].payoffs == (Formula(7, 2), Formula(7, 2) - x)


def test_hawk_and_dove_mix_up_to_the_threshold():
    answer = solved(example("hawk_dove"))
    v, c = map(Formula, answer.game.parameters)
    assert len(answer.families) == 6
    assert (where(v - c, Signs.LE), [v / c, v / c]) in rows(answer)


def test_a_closed_form_is_not_hidden_in_a_continuum():
    answer = solved(example("symmetric_2x2"))
    t, r, p, s = map(Formula, answer.game.parameters)
    assert [(s - p) / (t - r - p + s)] * 2 in [play for _, play in rows(answer)]


def test_a_tie_in_a_subgame_hands_up_every_mix():
    answer = solved(example("indifferent_mover"))
    assert sorted(tuple(map(str, f.payoffs)) for f in solved(answer.game, selection="pure").families) == [
        ("4", "3"),
        ("5", "2"),
    ]
    assert len(answer.families) == 3
    assert_right_at(answer, {})


def test_kuhn_poker_bluffs_with_up_to_a_third():
    first, second = solved(example("kuhn_poker")).families
    (x,) = map(Formula, first.free)
    assert first.when == between(Formula(2, 3), x, 1)
    assert first.payoffs == second.payoffs == (Formula(-1, 18), Formula(1, 18))
    assert len(second.free) == 1  # after a check that she never makes with the king


def test_a_threshold_can_be_irrational():
    answer = solved((ROOT / "tests/games/hard/square_root_threshold.game").read_text())
    (alpha,) = answer.game.parameters
    thresholds = {-square_root(Formula(6)), square_root(Formula(6))}
    assert any(
        holds_at(f.when.substitute({v: Formula(0) for v in f.free}), {alpha: root})
        for f in answer.families
        for root in thresholds
    )
    for root in thresholds:
        assert_right_at(answer, {alpha: root})


@pytest.mark.parametrize("path", HARD, ids=lambda path: path.stem)
def test_games_that_trip_other_solvers(path):
    answer = solved(path.read_text(encoding="utf-8"))
    for point in telling_points(answer):
        assert_right_at(answer, point, steps=1 if "seventy" in path.stem else 2)


def test_there_are_seventy_five():
    assert len(solved((ROOT / "tests/games/hard/seventy_five_equilibria.game").read_text()).families) == 75


def test_classical_le_her():
    (family,) = solved(example("le_her"), selection="one").families
    assert family.payoffs[0] == Formula(11327, 22100)
    assert {mix[0] for mix in family.play.values()} == {*map(Formula, (0, 1)), Formula(3, 8), Formula(5, 8)}


def test_mini_le_her_2_has_one_saddle_point():
    answer = solved(example("mini_le_her_2"))
    q, k = map(Formula, answer.game.parameters)
    (family,) = answer.families
    assert family.when == Region.EVERYWHERE
    assert family.payoffs[0] == q * k * (q - 1) / ((q + k) * (q + k - 1) * (q + k - 2))


def test_mini_le_her_3_mixes_from_fourteen_cards_on():
    answer = solved(example("mini_le_her_3"))
    j, q, k = map(Formula, answer.game.parameters)
    (mixed,) = (family for family in answer.families if not family.free and not is_pure(family))
    assert k * (k - 1) / ((q - 1) * (j - k)) in mixed.formulas()
    assert implies(mixed.when & answer.game.domain, where(j - k, Signs.GT))
    for counts, value in (((4, 4, 4), Formula(2, 15)), ((5, 6, 3), Formula(38, 455))):
        members = listed(answer, dict(zip(answer.game.parameters, map(Formula, counts))))
        assert {member.payoffs[0] for member in members} == {value}


@pytest.fixture(scope="module")
def any_deck():
    source = Source.read(example("mini_le_her_2").replace(">= 2", ">= 0")).assume("q + k >= 3")
    return source, solved(source.build())


@pytest.mark.parametrize("counts", [(0, 3), (1, 2), (2, 1), (3, 0), (3, 1), (1, 4), (2, 2)])
def test_counts_of_zero_and_one_agree_with_the_smaller_tree(any_deck, counts):
    """The smaller tree may have more subgames, so its own answer lies between the symbolic one and Nash."""
    source, answer = any_deck
    point = dict(zip(source.parameters, map(Formula, counts)))
    small = solved(source.with_values({v.name: value for v, value in point.items()}).build())
    twins = {at: _counterpart(small.game, answer.game, at) for at in small.game.shape.members}
    for member in listed(answer, point):
        assert is_equilibrium(small.game.shape, 1, {at: member.play[twin] for at, twin in twins.items()}, "nash")
        assert member.payoffs == small.families[0].payoffs
    for member in listed(small, {}):
        play = {twins[at]: mix for at, mix in member.play.items()}
        assert any(_admits(family, point, play) for family in answer.families)


def test_a_count_may_be_zero_where_the_domain_has_no_conditions():
    answer = solved("players A\ninteger param n\ndeck n^2 of 1, 1 of 2\ndeal a to A\nA picks x from 1..2\npayoff x")
    low, high = answer.game.shape.members
    play = {low: (Formula(1), Formula(0)), high: (Formula(0), Formula(1))}
    assert [contains(answer, {answer.game.parameters[0]: Formula(n)}, play) for n in (-1, 0, 1)] == [False, True, False]


def _counterpart(small, large, at):
    node = 0
    for above, branch in small.shape.path(small.shape.members[at][0]):
        node = large.shape.nodes[node].children[large.shape.branches(node).index(small.shape.branches(above)[branch])]
    return large.shape.nodes[node].at


def _admits(family, point, play):
    same = Region.EVERYWHERE
    for at, mix in play.items():
        same &= where(family.play[at][0].substitute(point) - mix[0], Signs.EQ)
    return not implies(family.when.substitute(point) & same, Region.NOWHERE)


def test_min_and_max_split_the_answer():
    answer = solved("players A\nparam p\nA moves:\n  safe: 1\n  capped: min(p, 2)\n  wild: abs(p) - 5")
    for value in (-7, -6, 0, 1, 2, 7, 8):
        assert_right_at(answer, {answer.game.parameters[0]: Formula(value)})


def test_a_long_centipede_does_not_recurse():
    game = build(example("centipede").replace("param g", "# g").replace("g * pot", "pot + 1").replace("1..2", "1..600"))
    assert len(solved(game, selection="one").families) == 1


def test_a_threshold_may_be_too_large_for_a_float():
    assert len(solved("players A\nparam a\nA moves:\n  u: a\n  v: 10^400").families) == 3


LEMONS = """players Seller, Buyer
param g in (0, 1)
param P in (0, 10)
nature picks good from 1 with g, 0 with 1 - g, seen by Seller
Seller moves:
    keep: 0, 0
    offer:
        Buyer moves:
            refuse: 0, 0
            buy: P - 2 - 4good, 3 + 5good - P
"""


def test_an_edge_that_another_family_holds_is_not_listed_again():
    answer = solved(LEMONS)
    assert all(len(family.when.cells) == 1 for family in answer.families)
    for values in ((Formula(1, 2), Formula(1)), (Formula(1, 2), Formula(7))):
        assert_right_at(answer, dict(zip(answer.game.parameters, values)))


def test_a_free_name_is_no_word_of_the_game():
    answer = solved("players A, B\nA picks x from 0..2\nB picks y from 0..1\npayoff y*(2 - x), y*x")
    assert {variable.name for family in answer.families for variable in family.free} == {"y"}


def test_values_that_cannot_be_ruled_in_or_out_are_reported_as_missing():
    """Whether 1141y² + 1 is ever a square is beyond a search: the least such y has 26 digits."""
    text = "players A\ninteger param x, y >= 1\nA moves:\n  u: (x^2 - 1141y^2 - 1)^2\n  v: 1/2"
    answer = solve(build(text), Question(selection=Selection.ONE), Work())
    assert "could not be decided" in answer.missing
    assert len(answer.families) == 1


def test_each_support_of_a_coordination_game_costs_one_step():
    rows = "".join(f"    r{i} | {' | '.join('1, 1' if i == j else '0, 0' for j in range(10))}\n" for i in range(10))
    game = build(f"players A, B\ntable A, B:\n    | {' | '.join('abcdefghij')}\n{rows}")
    answer = solve(game, Question(), Work(budget=2000))
    assert (len(answer.families), answer.missing) == (2**10 - 1, "")


def test_many_free_probabilities_keep_their_bounds_and_lose_what_the_domain_says():
    answer = solved("players A, B\nparam p > 0\nA picks x from 1..9\nB picks y from 0..1\npayoff p*x, 0")
    (family,) = answer.families
    assert len(family.free) == 9
    assert {c for cell in family.when.cells for c in cell} == {
        c for x in map(Formula, family.free) for bound in (x, 1 - x) for c in where(bound, Signs.GE).cells[0]
    }
