"""The graphical method, and the cases of a 2 × 2 × 2 table. Each run is also compared with the solver's list."""

import random

import pytest

from symgame.algebra import Formula
from symgame.working.finite.records.envelopes import LinesDrawn
from symgame.working.steps import Subcase, every
from tests.working.finite.routes.test_mixing import worked


def table(rows, declared=""):
    lines = [f"    r{i} | " + " | ".join(map(str, row)) for i, row in enumerate(rows)]
    columns = "".join(f" | c{j}" for j in range(len(rows[0])))
    return "\n".join(["players A, B", declared, "table A, B:", f"      {columns}", *lines])


def test_the_peak_of_the_lower_envelope_is_the_value():
    (drawn,) = every(LinesDrawn, worked(table([[1, 3, 7], [8, 4, 2]], "zero-sum")))
    assert not drawn.envelope.is_upper
    assert drawn.envelope.optimal == ((Formula(1, 3), Formula(11, 3), ("c1", "c2")),)


def test_a_crossing_below_the_envelope_is_no_case():
    steps = worked(table([["1, 7", "7, 2", "3, 6"], ["7, 2", "2, 7", "4, 5"]]))
    (drawn,) = every(LinesDrawn, steps)
    assert [corner.chance for corner in drawn.envelope.corners[1:-1]] == [Formula(1, 3), Formula(3, 4)]
    assert len(list(every(Subcase, steps))) == 2


@pytest.mark.parametrize("declared", ["", "costs", "zero-sum", "zero-sum\ncosts"])
def test_tables_full_of_ties(declared):
    rng, drawn = random.Random(declared), 0
    for _ in range(25):
        height, width = rng.choice([(2, 3), (2, 4), (3, 2), (4, 2)])
        size = 1 if "zero" in declared else 2
        rows = [[", ".join(rng.choices("01234", k=size)) for _ in range(width)] for _ in range(height)]
        drawn += any(every(LinesDrawn, worked(table(rows, declared))))
    assert drawn


def test_three_players_have_a_case_for_each_choice_of_who_mixes():
    layers = {"X": [["0,0,3", "2,1,0"], ["1,3,1", "0,0,2"]], "Y": [["3,2,1", "0,1,2"], ["1,0,0", "2,3,3"]]}
    lines = ["players A, B, C", "C moves secretly:"]
    for name, rows in layers.items():
        lines += [f"    {name}:", *(f"        {line}" for line in table(rows).splitlines()[2:])]
    mixers = [
        sum(len(play.support) > 1 for play in case.supposing) for case in every(Subcase, worked("\n".join(lines)))
    ]
    assert mixers == [2] * 6 + [3]
