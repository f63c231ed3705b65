"""The condition under which the notes list the corners of a repeated game's feasible payoffs."""

import symgame

REPEATED = """players A, B
param T in (4, 6)
param d in (0, 1)
repeat forever, discounted by d:
    table A, B:
          | C | D
        C | {}
        D | {}
"""


def notes(*rows):
    return " ".join(str(symgame.parse(REPEATED.format(*rows)).notes()).split())


def test_a_tie_that_leaves_the_corners_alone_is_no_condition():
    said = notes("5, 5 | 0, T", "T, 0 | 1, 1")
    assert "The feasible payoffs are the weighted averages of (0, T), (1, 1), (T, 0) and (5, 5)" in said


def test_a_corner_that_comes_and_goes_is_a_condition():
    said = notes("5/2, 5/2 | 0, T", "T, 0 | 1, 1")
    assert "For T ≥ 5, the feasible payoffs are the weighted averages of (0, T), (1, 1) and (T, 0)" in said


def test_a_condition_that_fixes_a_letter_puts_its_value_in_the_corners():
    said = notes("6, 6 | 0, 4", "7, T - 5 | 1, 0")
    assert "For T = 5, the feasible payoffs are the weighted averages of (0, 4), (1, 0), (7, 0) and (6, 6)" in said
