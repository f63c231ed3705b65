"""The short routes to the pure equilibria of large simultaneous games find what the solver finds."""

import random

import pytest

from symgame.algebra import ONE, Region, implies, union
from symgame.cli import main
from symgame.solve.answers import Question, Selection
from symgame.solve.finite.equilibria import solve
from symgame.solve.work import Work
from symgame.working.finite.routes.pure_counts import by_counts
from symgame.working.finite.routes.pure_replies import by_replies
from tests.solve.oracle import build

PURE = Question(selection=Selection.PURE)
TAKEOVER = """players Raider, Target
param k > 1
nature picks v from 0, 1, 2, seen by Target
simultaneously:
    Raider picks bid from 0..2
    Target picks ask from 0..2
if bid >= ask: payoff k*v - bid, bid - v
else: payoff 0, 0
"""


def same_regions(left, right, domain):
    def joined(pairs):
        return {key: union(when for other, when in pairs if other == key) for key, _ in pairs}

    left, right = joined(left), joined(right)
    pairs = [(left.get(key, Region.NOWHERE), right.get(key, Region.NOWHERE)) for key in {*left, *right}]
    return all(implies(a & domain, b) and implies(b & domain, a) for a, b in pairs)


@pytest.mark.parametrize("seed", range(12))
def test_the_counts_are_those_of_the_solver(seed):
    chance = random.Random(seed)
    paid = [
        f"{chance.randrange(4)} + {chance.randint(-2, 2)}*count(r == {own}) + count(r == {chance.choice('abd')})"
        for own in "abd"
    ]
    game = build(
        f"players 3 of P\n{'costs' if seed % 2 else ''}\nparam c in [0, 4]\neach P picks r from a, b, d\n"
        f"payoff {paid[0]} + c if r == a else ({paid[1]} if r == b else {paid[2]})"
    )
    expected = [
        (tuple(sum(mix[i] == ONE for mix in family.play.values()) for i in range(3)), family.when)
        for family in solve(game, PURE, Work()).families
    ]
    assert same_regions([(row.counts, row.when) for row in by_counts(game)[-1].equilibria], expected, game.domain)


@pytest.mark.parametrize("seed", range(12))
def test_each_outcome_of_a_bayesian_game_keeps_its_region(seed):
    chance = random.Random(seed)
    lines = ["players A, B", "costs" if seed % 2 else "", "param c in [0, 3]", "nature picks s from 0, 1, seen by A"]
    lines += [
        "nature picks t from 0, 1, seen by B",
        "simultaneously:",
        "    A picks x from 0..1",
        "    B picks y from 0..2",
    ]
    for s, t, x, y in ((s, t, x, y) for s in (0, 1) for t in (0, 1) for x in (0, 1) for y in (0, 1, 2)):
        paid = f"{chance.randrange(3)} - c*x, {chance.randrange(2)}"
        lines.append(f"if s == {s} and t == {t} and x == {x} and y == {y}: payoff {paid}")
    game = build("\n".join([*lines[:-1], lines[-1].partition(": ")[2]]))
    families = solve(game, PURE, Work()).families
    found = [(one.plan, one.when) for one in by_replies(game)[-1].equilibria]
    own = game.shape.information_sets(0)
    expected = [(tuple(at.actions[f.play[at].index(ONE)] for at in own), f.when) for f in families]
    assert same_regions(found, expected, game.domain)


def test_the_notes_test_only_the_toughest_replies(tmp_path, capsys):
    (path := tmp_path / "takeover.game").write_text(TAKEOVER)
    assert main(["notes", str(path), "--pure"]) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert "k ≤ 2 0 0 2 2 0 0 k ≥ 2 2 0 2 2 k − 2 1 k = 2 1 0 1 2 (k − 2)/3 1/3 Every other pure equilibrium" in text
