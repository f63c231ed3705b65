"""`check`, `replies`, `dominance` and `for_`, as a user asks for them."""

import pytest
from sympy import Eq, Rational, oo, sqrt, symbols

import symgame

a, p, s, x, y = symbols("a p s x y")
TABLE = "table A, B:\n    | Stag | Hare\n    Stag | s, s | 0, 1\n    Hare | 1, 0 | 1, 1"
HUNT = symgame.parse(f"players A, B\nparam s > 1\n{TABLE}")
PICKS = "A picks x from [0, inf)\n{}B picks y from [0, inf)\n"
MARKET = "payoff (a - x - y) x, (a - x - y) y"
AT_ONCE = "players A, B\nparam a > 0\nsimultaneously:\n    " + PICKS.format("    ")
COURNOT = symgame.parse(AT_ONCE + MARKET)
STACKELBERG = symgame.parse("players A, B\nparam a > 0\n" + PICKS.format("") + MARKET)


def test_strategies_go_in_the_order_of_the_players():
    assert HUNT.check("Stag", "Stag") and not HUNT.check("Stag", "Hare")
    assert COURNOT.check(a / 3, a / 3).strict


def test_a_new_probability_has_its_range():
    found = HUNT.check(A="Stag:p,Hare", B="Stag:p,Hare", for_=p).json()
    assert found["domain"] == "s > 1 and 0 <= p <= 1"
    assert set(found["when"].split(" or ")) == {"p == 0", "p == 1", "p == 1/s"}


@pytest.mark.parametrize(
    ("subject", "payoff", "when"),
    [
        ("a", "a - 2b", "a >= 2*b"),
        ("b", "a - 2b", "b <= a/2"),
        ("a", "a^2 - 4b", "a >= 2*sqrt(b)"),
        ("b", "a^2 - 4b", "b <= a**2/4"),
        ("b", "a - b - b^2", "b <= (sqrt(4*a + 1) - 1)/2"),
        ("b", "b(a - 1) - 1", "b*(a - 1) >= 1"),
    ],
)
@pytest.mark.parametrize("moves", ["0, 1", "[0, 1]"])
def test_conditions_are_solved_for_the_subject(subject, payoff, when, moves):
    game = symgame.parse(f"players A\nparam a, b > 0\nA picks x from {moves}\npayoff x({payoff})")
    game.check("1").json()  # no wording may be remembered from this
    assert game.check("1", for_=subject).json()["when"] == when


def test_a_threat_is_nash_but_not_subgame_perfect():
    threat = {"x": 0, "y": "a/2 if x == 0 else a"}
    assert STACKELBERG.check(threat, concept="nash") and not STACKELBERG.check(threat)
    assert STACKELBERG.check(x=a / 2, y="max(0, (a - x)/2)")


def test_a_rule_that_leaves_its_range_is_no_equilibrium():
    found = STACKELBERG.check(x=a / 2, y=(a - x) / 2, concept="nash")
    assert not found
    assert [(each["player"], each["when"]) for each in found.json()["out_of_range"]] == [("B", "x > a")]


def test_a_deviation_has_its_action_and_gain():
    first = COURNOT.check(x=0, y=0, steps=True).deviations[0]
    assert (first.player, first.actions, first.gain) == ("A", {"x": a / 2}, a**2 / 4)


def test_a_finite_game_has_replies_to_pure_and_mixed_play():
    found = HUNT.replies("A")
    assert [(reply.strategy, reply.when) for reply in found] == [("Stag", y >= 1 / s), ("Hare", y <= 1 / s)]
    assert found.letters[y][::2] == ("B", "Stag")
    assert [(r["against"]["B"], r["strategy"]) for r in found.json()["pure"]] == [("Stag", "Stag"), ("Hare", "Hare")]


def test_replies_to_a_label_name_it():
    text = "players A, B\nsimultaneously:\n    A picks x from [0, 2]\n    B picks m from up, down\n"
    found = symgame.parse(text + "payoff (x if m == up else -x), 0").replies("A").json()["replies"]
    assert [(r["when"], r["actions"]["x"]) for r in found] == [("m == 'up'", "2"), ("m == 'down'", "0")]


def test_the_intervals_of_a_duopoly_shrink_to_its_equilibrium():
    (case,) = COURNOT.dominance().cases
    assert [each["x"] for each in case.rounds[:3]] == [(0, a / 2), (a / 4, a / 2), (a / 4, 3 * a / 8)]
    assert case.survivors == {"x": (a / 3, a / 3), "y": (a / 3, a / 3)}


def test_an_interval_may_stay_unbounded():
    game = symgame.parse(AT_ONCE + "payoff x(a - x + y), y(a - y + x)")
    assert game.dominance().survivors["x"] == (a, oo)


def test_a_new_letter_is_found():
    game = symgame.parse(AT_ONCE + "payoff a*x - x^3/3, -y")
    assert game.check(x=s, y=0, for_=s).when.subs(a, 2).subs(s, sqrt(2))
    assert COURNOT.set(a=1).check(s, s, for_=s).when == Eq(s, Rational(1, 3))


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: COURNOT.check(x=1, y=x), "B does not see `x`"),
        (lambda: COURNOT.check(x=1), "y has no formula"),
        (lambda: COURNOT.check(x=1, y=1, z=1), "there is no pick “z”"),
        (lambda: COURNOT.check(x=1, y=1, for_="k"), "neither a parameter nor in the profile"),
        (lambda: COURNOT.set(a=1).check(x=a, y=1, for_="a"), "a has a value"),
        (lambda: COURNOT.replies("C"), "there is no player “C”"),
        (lambda: STACKELBERG.dominance(), "it needs one stage"),
        (lambda: HUNT.solve(for_="k"), "there is no letter “k”"),
        (lambda: HUNT.check("Stag:p^2+2,Hare", "Stag", for_="p"), "no value of p"),
    ],
)
def test_mistakes_name_their_cause(ask, words):
    with pytest.raises(symgame.GameError, match=words):
        ask()
