"""Slips in a game with intervals are refused at their line, and what only looks like one is read."""

import pytest

import symgame


def game(interval="[0, 1]", payoff="x(1 - x)", head="param a > 0"):
    return symgame.parse(
        f"players A, B\n{head}\nA picks x from {interval}\nB picks y from [0, 1]\npayoff {payoff}, y\n"
    )


def refusal(**parts):
    with pytest.raises(symgame.GameError) as caught:
        game(**parts).solve()
    first = caught.value.diagnostics[0]
    return first.place.line, f"{first.message}; {first.hint}"


@pytest.mark.parametrize(
    ("interval", "words"),
    [
        ("[1, 0]", "empty"),
        ("[a, 1]", "assume a <= 1"),
        ("[0, ∞)", "write `inf`"),
        ("[0, infinity)", "[0, inf)"),
        ("(inf, 0)", "lower end first"),
        *((slip, "how an interval is written") for slip in ("]0, 1[", "[0, 1[", "]0, 1]", "[0; 1]", "[0..1]")),
    ],
)
def test_slips_in_an_interval(interval, words):
    line, message = refusal(interval=interval)
    assert line == 3
    assert words in message


@pytest.mark.parametrize(
    ("payoff", "words"),
    [
        ("x/(x + y)", "is zero when"),
        ("sqrt(x - 1)", "negative"),
        ("-log(x)", "gains without bound"),
        ("log(x) - log(y)", "∞ − ∞"),
        ("(a - 1)log(x)", "can be 0"),
        ("exp(log(x))", "no value"),
        ("log(x)^2", "no value"),
        ("2^log(x)", "no value"),
        ("ln(x)", "`log(x)`"),
    ],
)
def test_payoffs_with_no_value(payoff, words):
    line, message = refusal(payoff=payoff)
    assert line == 5
    assert words in message


def test_minus_infinity_is_the_worst_cost_only_when_subtracted():
    rules = "players A\ncosts\nA picks x from [0, 4]\npayoff x {} log(x)\n"
    assert symgame.parse(rules.format("-")).solve()[0].actions == {"x": 1}
    with pytest.raises(symgame.GameError, match="without bound"):
        symgame.parse(rules.format("+")).solve()


@pytest.mark.parametrize(
    "interval", ["[0, inf]", "[0,1]", "[0,100]", "(0,1000)", "[0.1, 0.9]", "(-inf, +inf)", "[-1,1]"]
)
@pytest.mark.filterwarnings("error")
def test_intervals_that_are_no_slip(interval):
    assert str(game(interval).solve()[0].actions["x"]) == "1/2"


@pytest.mark.parametrize("word", ["log", "exp"])
@pytest.mark.parametrize("declared", ["param {} in (1, 3)\ngiven {} = 2", "let {} = 2"])
def test_a_declared_name_is_no_function(word, declared):
    text = f"players A\n{declared.format(word, word)}\nA picks x from 1, 2\npayoff {word}(3 - x)\n"
    assert symgame.parse(text).solve()[0].payoffs == {"A": 4}


def test_nor_is_it_one_after_an_option():
    declared = symgame.parse("players A\nparam exp, p > 0\nA picks x from 1, 2\npayoff p*x\n")
    assert declared.set("p=exp(2)").assume("exp(2) > 1").set(exp=3).solve()[0].payoffs == {"A": 12}
