"""Stable, perfect and correlated equilibria and risk dominance, held against their definitions on seeded tables."""

import itertools
import random
from fractions import Fraction

import pytest
import sympy
from flint import fmpq

import symgame
from symgame.algebra import Formula, Region, Signs
from symgame.algebra.matrices import strictly_copositive
from symgame.algebra.simplex import CONSTANT, Solution, solve_in_fractions

a = sympy.Symbol("a")
VALUES = [sympy.Rational(n, 2) for n in range(-5, 6)]


def table(rng, rows, columns, letters=0):
    entries = [[sympy.Integer(rng.randint(-1, 2)) for _ in range(columns)] for _ in range(rows)]
    for _ in range(letters):
        entries[rng.randrange(rows)][rng.randrange(columns)] = a
    return sympy.Matrix(entries)


def is_feasible(rows):
    """Each row is coefficients, a constant, and the signs that their sum may have."""

    def exact(value):
        return fmpq(int(sympy.Rational(value).p), int(sympy.Rational(value).q))

    sparse = [
        ({i: exact(c) for i, c in [*enumerate(row), (CONSTANT, constant)] if c}, signs) for row, constant, signs in rows
    ]
    return isinstance(solve_in_fractions(sparse), Solution)


def unit_rows(size, signs):
    return [([int(i == j) for j in range(size)], 0, signs) for i in range(size)]


def subsets(items):
    return (part for size in range(len(items)) for part in itertools.combinations(items, size + 1))


def grid(size, steps):
    parts = (p for p in itertools.product(range(steps + 1), repeat=size) if sum(p) == steps)
    return [[sympy.Rational(n, steps) for n in p] for p in parts]


def mix_of(family, player):
    return list(family.play[player][0].values())


def stationary_points(quadratic, linear, faces):
    """For y·Qy + c·y on a simplex: its one stationary point on each face that has just one."""
    for face in faces:
        system = sympy.Matrix([[*(quadratic[i, j] for j in face), -1] for i in face] + [[1] * len(face) + [0]])
        if system.det():
            weights = dict(zip(face, system.solve(sympy.Matrix([*(-linear[i] for i in face), 1]))))
            if all(weight >= 0 for weight in weights.values()):
                yield sympy.Matrix([weights.get(i, 0) for i in range(len(linear))])


def is_stable(payoffs, mix):
    """By Maynard Smith's conditions. The best mutant is among the stationary points, on the smallest face it has."""
    x = sympy.Matrix(mix)
    earned, own = payoffs * x, x.dot(payoffs * x)
    if max(earned) > own:
        return False
    faces = subsets([i for i, value in enumerate(earned) if value == own])
    mutants = stationary_points(payoffs + payoffs.T, -payoffs.T * x, faces)
    return all(y == x or x.dot(payoffs * y) > y.dot(payoffs * y) for y in mutants)


@pytest.mark.parametrize("seed", range(24))
def test_stable_strategies_are_just_those_that_no_mutant_invades(seed):
    rng = random.Random(seed)
    size = 2 + seed % 3
    payoffs = table(rng, size, size, letters=1 + seed % 2)
    answer = symgame.from_arrays(payoffs, payoffs.T, players="AB").solve(concept="ess")
    for value in [*rng.sample(VALUES, 2), 0, 1]:
        fixed = payoffs.subs(a, value)
        listed = [tuple(mix_of(f, "A")) for f in (family.subs(a=value) for family in answer) if f.when]
        level = stationary_points(fixed, [0] * size, subsets(range(size)))
        candidates = {*map(tuple, level), *map(tuple, grid(size, 2)), *listed}
        assert sorted(listed) == sorted(mix for mix in candidates if is_stable(fixed, mix))
    assert str(answer.steps)


@pytest.mark.parametrize(("diagonal", "passes"), [(Fraction(1), False), (Fraction(11, 10), True)])
def test_copositivity_of_horns_matrix_which_is_not_definite_plus_positive(diagonal, passes):
    row = [Formula(diagonal), *map(Formula, (-1, 1, 1, -1))]
    horn = [row[-i:] + row[:-i] for i in range(5)]
    assert bool(strictly_copositive(horn, Region.EVERYWHERE).cells) == passes


def survives_trembles(payoffs, mix):
    """Whether the mix is a best reply to a completely mixed strategy, and so to all between that and its partner."""
    own = sympy.Matrix(mix).T * payoffs
    better = [(list(own - payoffs[i, :]), 0, Signs.GE) for i in range(payoffs.rows)]
    return is_feasible(better + unit_rows(payoffs.cols, Signs.GT))


def members(families, steps=4):
    for family in families:
        for values in itertools.product([sympy.Rational(n, steps) for n in range(steps + 1)], repeat=len(family.free)):
            if (one := family.subs(dict(zip(family.free, values)))).when:
                yield tuple(mix_of(one, "A")), tuple(mix_of(one, "B"))


def holds(family, profile):
    played = dict(zip([*mix_of(family, "A"), *mix_of(family, "B")], [*profile[0], *profile[1]]))
    one = family.subs({letter: played[letter] for letter in family.free})
    return bool(one.when) and (tuple(mix_of(one, "A")), tuple(mix_of(one, "B"))) == profile


@pytest.mark.parametrize("seed", range(16))
def test_perfect_equilibria_are_the_nash_ones_that_survive_trembles(seed):
    rng = random.Random(seed)
    rows, columns = rng.choice([(3, 2), (3, 3), (4, 2)])
    first, second = table(rng, rows, columns, letters=1), table(rng, rows, columns)
    game = symgame.from_arrays(first, second, players="AB")
    nash, perfect = game.solve(concept="nash"), game.solve(concept="perfect")
    for value in (0, 1, rng.choice(VALUES)):
        every, kept = ([family.subs(a=value) for family in answer] for answer in (nash, perfect))
        for x, y in {*members(every, 2), *members(kept, 2)}:
            expected = any(holds(family, (x, y)) for family in every)
            expected &= survives_trembles(first.subs(a, value), x) and survives_trembles(second.T, y)
            assert any(holds(family, (x, y)) for family in kept) == expected
    assert str(perfect.steps)


def test_a_mix_of_undominated_actions_can_be_dominated():
    game = symgame.from_arrays([[2, 0, 0], [0, 2, 0], [1, 1, 1]], [[0, 0, 0]] * 3, players="AB", actions=["UMD", "LCR"])
    half = {"L": 0.5, "C": 0.5}
    assert game.check(A="U", B=half, concept="perfect")
    assert game.check(A={"U": 0.5, "M": 0.5}, B=half, concept="nash")
    mixed = game.check(A={"U": 0.5, "M": 0.5}, B=half, concept="perfect")
    assert not mixed
    assert "equal mix of U and M is weakly dominated by D" in str(mixed.steps)


def obedient(payoffs, shape):
    """The definition, as rows over the cells."""
    cells = list(itertools.product(*map(range, shape)))
    rows = [*unit_rows(len(cells), Signs.GE), ([1] * len(cells), -1, Signs.EQ)]
    for player, own in enumerate(payoffs):
        for told, other in itertools.permutations(range(shape[player]), 2):
            gains = [(own[c] - own[(*c[:player], other, *c[player + 1 :])]) if c[player] == told else 0 for c in cells]
            rows.append((gains, 0, Signs.GE))
    return rows, [[own[cell] for cell in cells] for own in payoffs]


@pytest.mark.parametrize("seed", range(12))
def test_the_corners_span_just_the_payoffs_of_obedient_distributions(seed):
    rng = random.Random(seed)
    shape = [(2, 2), (2, 3), (3, 3), (2, 2, 2), (3, 3)][seed % 5]
    size = int(sympy.prod(shape))
    entries = [[rng.randint(0, 6) for _ in range(size)] for _ in shape]
    if seed % 5 == 4:
        entries[1] = list(sympy.Matrix(3, 3, entries[0]).T)
    if len(shape) == 2:
        entries[0][rng.randrange(size)] = a
    arrays = [sympy.Array(own, shape) for own in entries]
    answer = symgame.from_arrays(*(own.tolist() for own in arrays)).solve(concept="correlated")
    thresholds = {
        root for each in answer.payoff_sets for r in each.when.atoms(sympy.Rel) for root in sympy.solve(r.lhs - r.rhs)
    }
    values = [*sorted(root for root in thresholds if root.is_Rational)[:4], -1, sympy.Rational(7, 2), 8]
    for value in values if thresholds else values[:1]:
        found = rng.choice([each for each in answer.payoff_sets if each.when.subs(a, value)])
        corners = [[f.subs(a, value) for f in corner.values()] for corner in found.corners]
        rows, paid = obedient([own.subs(a, value) for own in arrays], shape)
        for corner in corners:
            assert is_feasible(rows + [(own, -f, Signs.EQ) for own, f in zip(paid, corner)])
            others = [other for other in corners if other is not corner]
            between = [(column, -f, Signs.EQ) for column, f in zip(zip(*others), corner)]
            assert not is_feasible([*between, *unit_rows(len(others), Signs.GE), ([1] * len(others), -1, Signs.EQ)])
        for _ in range(12):
            weights = [rng.randint(-9, 9) for _ in shape]
            sums = [sum(w * f for w, f in zip(weights, each)) for each in (*zip(*paid), *corners)]
            assert not is_feasible([*rows, (sums[:size], -max(sums[size:]), Signs.GT)])


CHICKEN = symgame.from_arrays([[6, 2], [7, 0]], [[6, 7], [2, 0]], players="AB", actions=["SD", "SD"])


def test_the_correlated_equilibria_of_chicken():
    answer = CHICKEN.solve(concept="correlated")
    corners = [corner["payoffs"]["A"] for corner in answer.json()["payoff_sets"][0]["corners"]]
    assert corners == ["2", "18/5", "21/4", "7"]
    third = answer[0].subs(dict.fromkeys(answer[0].free, Fraction(1, 3)))
    assert (third.when, third.payoffs["A"], third.distribution["D", "D"]) == (True, 5, 0)
    assert CHICKEN.check(p_11="1/3", p_12="1/3", p_21="1/3", concept="correlated").strict
    greedy = CHICKEN.check(p_11=0.6, p_12=0.2, p_21=0.2, concept="correlated")
    assert (greedy.when, greedy.deviations[0].gain) == (False, Fraction(1, 4))
    with pytest.raises(symgame.GameError, match="add up to 1"):
        CHICKEN.check(p_11=0.5, concept="correlated")


@pytest.mark.parametrize("seed", range(8))
def test_the_risk_dominant_equilibrium_is_the_one_that_needs_less_confidence(seed):
    rng = random.Random(seed)
    u, v, w = (rng.randint(1, 4) for _ in range(3))
    game = symgame.from_arrays([[a, 1], [0, 1 + u]], [[v + 2, 2], [0, w]], players="AB")
    contest = game.solve().json()["risk_dominance"][0]
    for value in VALUES:
        assert sympy.sympify(contest["when"]).subs(a, value) == (value > 0)
        if value > 0:
            needed = u / (value + u) + sympy.Rational(w, v + w)
            verdicts = [bool(sympy.sympify(each["dominant"]).subs(a, value)) for each in contest["equilibria"]]
            assert verdicts == [needed < 1, needed > 1]


def test_stability_follows_labels_and_costs():
    text = "players A, B\ncosts\ntable A, B:\n     | D | H\n  H | -2, 0 | 1, 1\n  D | -1, -1 | 0, -2\n"
    game = symgame.parse(text)
    (family,) = game.solve(concept="ess")
    assert family.play["A"] == family.play["B"] == [{"H": Fraction(1, 2), "D": Fraction(1, 2)}]
    assert game.check(family.play, concept="ess")
    assert "do not share one strategy" in str(game.check("H", "D", concept="ess"))


@pytest.mark.parametrize(
    ("name", "concept", "words"),
    [
        ("gunfight", "correlated", "applies to a table"),
        ("battle_of_the_sexes", "ess", "symmetric"),
        ("three_players", "perfect", "two players"),
    ],
)
def test_a_concept_that_does_not_apply_names_those_that_do(name, concept, words):
    with pytest.raises(symgame.GameError, match=f"{words}.*choose from"):
        symgame.load(name).solve(concept=concept)


@pytest.mark.parametrize("concept", ["ess", "perfect", "correlated"])
def test_a_budget_leaves_an_answer_that_says_so(concept):
    with pytest.warns(UserWarning, match="incomplete"):
        assert not symgame.load("symmetric_2x2").solve(concept=concept, budget=2).complete


@pytest.mark.parametrize(("concept", "words"), [("ess", "replicator"), ("correlated", "shaded")])
@pytest.mark.parametrize("name", ["hawk_dove", "rock_paper_scissors"])
def test_the_notes_have_the_concepts_picture(name, concept, words):
    latex = symgame.load(name).notes(concept=concept).latex()
    assert "tikzpicture" in latex
    assert words in latex
