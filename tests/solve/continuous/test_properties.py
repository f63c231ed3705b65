"""Random piecewise-quadratic games, held against the definition of equilibrium on an exact grid."""

import random
from fractions import Fraction
from itertools import product

import pytest

from symgame.algebra import Formula, Signs, intersection, is_empty, sample
from symgame.calculus.functions import substitute
from symgame.calculus.signs import holds
from tests.solve.continuous.solving import solved

COARSE = [Fraction(n, 6) for n in range(7)]
SEEDS = 12
HAIR = Fraction(1, 10**6)


class Payoff:
    """One quadratic in x, y and p on each side of a line, as text and as a function."""

    def __init__(self, rng, own, has_parameter):
        monomials = ["1", "x", "y", "x*y", f"{own}*{own}", *([f"p*{own}"] if has_parameter else [])]
        self.sides = [{m: rng.choice([-2, -1, 0, 0, 1, 2]) for m in monomials} for _ in range(2)]
        self.line = (rng.randint(-1, 2), rng.randint(-2, 1), Fraction(rng.randint(-1, 2), 2))
        self.is_strict = rng.random() < 0.5
        if rng.random() < 0.3:
            self.sides[1] = self.sides[0]

    def rules(self, name):
        first, second = (" + ".join(f"({c})*{m}" for m, c in side.items()) for side in self.sides)
        a, b, c = self.line
        test = f"({a})*x + ({b})*y {'<' if self.is_strict else '<='} {c}"
        return f"let {name} = {second}\nif {test}: let {name} = {first}\n"

    def __call__(self, x, y, p):
        a, b, c = self.line
        side = self.sides[0 if a * x + b * y < c or (a * x + b * y == c and not self.is_strict) else 1]
        values = {"1": 1, "x": x, "y": y, "x*y": x * y, "x*x": x * x, "y*y": y * y, "p*x": p * x, "p*y": p * y}
        return sum(c * values[m] for m, c in side.items())


def random_game(seed, moves, has_parameter):
    rng = random.Random(seed)
    while True:
        u, v = (Payoff(rng, own, has_parameter) for own in "xy")
        corners = list(product((Fraction(1, 9), Fraction(8, 9)), (0, 1)))
        if all(len({f.line[0] * x + f.line[1] * y < f.line[2] for x, y in corners}) == 2 for f in (u, v)):
            heading = "players A, B\n" + ("param p in [-1, 1]\n" if has_parameter else "")
            return f"{heading}{moves}\n{u.rules('u')}{v.rules('v')}payoff u, v", u, v


def near(*values):
    """A fine grid on [0, 1], with points beside the values and beside those of the coarse grid."""
    beside = {x + step for x in (*values, *COARSE, *(Fraction(n, 12) for n in range(13))) for step in (-HAIR, 0, HAIR)}
    return [x for x in beside | {Fraction(n, 97) for n in range(98)} if 0 <= x <= 1]


def members(answer, point):
    """Rational plays that the answer lists, one of each family."""
    for family in answer.families:
        region = family.when.substitute(point)
        if (values := sample(region)) is not None:
            play = [substitute(action, {**point, **values}).number for (action,) in family.play.values()]
            if None not in play:
                yield tuple(Fraction(int(x.p), int(x.q)) for x in play)


def is_listed(answer, point, play):
    def equal(family):
        pairs = zip(family.play.values(), play)
        return intersection(holds(substitute(action, point) - Formula(x), Signs.EQ) for (action,), x in pairs)

    return any(not is_empty(f.when.substitute(point) & equal(f)) for f in answer.families if holds_somewhere(f, point))


def holds_somewhere(family, point):
    return not is_empty(family.when.substitute(point))


def points_of(answer):
    values = [Fraction(-1), Fraction(0), Fraction(1, 2)] if answer.game.parameters else [Fraction(0)]
    return [(p, dict.fromkeys(answer.game.parameters, Formula(p))) for p in values]


AT_ONCE = "simultaneously:\n    A picks x from [0, 1]\n    B picks y from [0, 1]"
IN_TURN = "A picks x from [0, 1]\nB picks y from 0, 1"


@pytest.mark.parametrize("seed", range(SEEDS))
def test_listed_plays_are_just_those_with_no_gainful_deviation(seed):
    text, u, v = random_game(seed, AT_ONCE, seed % 2)
    answer = solved(text)
    for p, point in points_of(answer):
        for x, y in {*product(COARSE, COARSE), *members(answer, point)}:
            edges = [(c - b * y) / a for a, b, c in [u.line] if a] + [(c - a * x) / b for a, b, c in [v.line] if b]
            is_stable = all(u(z, y, p) <= u(x, y, p) and v(x, z, p) <= v(x, y, p) for z in near(x, y, *edges))
            assert is_listed(answer, point, (x, y)) == is_stable, (p, x, y)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_leader_is_held_to_the_worst_best_reply(seed):
    text, u, v = random_game(seed, IN_TURN, seed % 2)
    answer = solved(text)
    for p, point in points_of(answer):

        def replies(x, p=p):
            return [y for y in (0, 1) if v(x, y, p) >= v(x, 1 - y, p)]

        listed = list(members(answer, point))
        ties = [Fraction(n, d) for d in range(1, 9) for n in range(d + 1)]
        best = max(min(u(z, y, p) for y in replies(z)) for z in near(*ties, *(x for x, _ in listed)))
        for x, y in {*product(COARSE, (0, 1)), *listed}:
            assert is_listed(answer, point, (x, y)) == (y in replies(x) and u(x, y, p) >= best), (p, x, y)


@pytest.mark.parametrize("moves", [AT_ONCE, IN_TURN, "A picks x from [0, 1]\nB picks y from [0, 1]"])
@pytest.mark.parametrize("seed", range(SEEDS // 4))
def test_setting_a_parameter_commutes_with_solving(seed, moves):
    text, _, _ = random_game(100 + seed, moves, True)
    symbolic = solved(text)
    for p, point in points_of(symbolic):
        numeric = solved(text, f"p={p}")
        assert all(is_listed(symbolic, point, play) for play in members(numeric, {})), p
        assert all(is_listed(numeric, {}, play) for play in members(symbolic, point)), p
