"""Advice names no option that was given already, or that cannot be added."""

import pytest

import symgame
from symgame.diagnostics import past_limit
from symgame.verbs.advice import advice_for
from symgame.verbs.table_of_verbs import Call


def hint_of(ask):
    with pytest.raises(symgame.GameError) as raised:
        ask()
    return raised.value.diagnostics[0].hint


@pytest.mark.parametrize("timeout", [None, 60])
def test_a_table_that_is_too_large(timeout):
    game = symgame.load("le_her")
    rest = "try --truncated, or try --undominated, or use `solve`, which needs no table"
    assert hint_of(lambda: game.table(timeout=timeout)) == f"try --reduced, or {rest}"
    assert hint_of(lambda: game.table(reduced=True, timeout=timeout)) == rest


@pytest.mark.parametrize(
    ("call", "has_letters", "left"),
    [
        (Call("solve"), True, "raise --budget, or try --one, or give values with --set"),
        (Call("solve", one=True), True, "raise --budget, or give values with --set"),
        (Call("solve", pure=True), True, "raise --budget, or give values with --set"),
        (Call("minimax"), False, "raise --budget"),
    ],
)
def test_only_the_ways_that_are_open_stay(call, has_letters, left):
    def ask():
        with advice_for(call, has_letters):
            raise past_limit("too much", hint="raise --budget, or try --one, or give values with --set")

    assert hint_of(ask) == left


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({}, "Raise --budget, or try `solve --one`."),
        ({"one": True}, "Raise --budget."),
        ({"extreme": True}, "Raise --budget, or ask for --one in place of --extreme."),
    ],
)
def test_an_incomplete_answer(options, advice):
    with pytest.warns(UserWarning, match="incomplete"):
        assert symgame.load("mini_le_her_2").solve(budget=1, **options).missing.endswith(advice)
