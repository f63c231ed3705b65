"""The notes on games in two stages say what an exercise on them asks."""

import pytest

from symgame.cli import main

ENTRY = """players A, B
simultaneously:
    A picks a from In, Out
    B picks b from In, Out
if a == In and b == In:
    simultaneously:
        A picks x from [0, inf)
        B picks y from [0, inf)
    payoff (9 - x - y) x - 10, (9 - x - y) y - 10
elif a == In: payoff 41/4, 0
elif b == In: payoff 0, 41/4
else: payoff 0, 0
"""
UNEQUAL = ENTRY.replace("payoff 41/4, 0", "payoff k, 0").replace("A, B\n", "A, B\nparam k in [-1, 9]\n")
NICHE = """players Entrant, Incumbent
param x > 0
Entrant moves:
    out: x, 4
    in:
        table Entrant, Incumbent:
                  | small  | large
            small | -6, -6 | -1, 1
            large | 1, -1  | -3, -3
"""
LEADER = "players A, B\nA picks x from 2..4\nB picks y from 1..3\npayoff (15 - 2x - 2y) x, (15 - 2x - 2y) y"


@pytest.mark.parametrize(
    ("game", "phrase"),
    [
        (ENTRY, "each player chooses In with probability 41/45. On average, each player gets 0."),
        (ENTRY, "Find the pure equilibrium choices between In and Out"),
        (UNEQUAL, "exactly if k > 0. Then there is"),
        (UNEQUAL, "A chooses In with probability 41/45 and B chooses In with probability k/(k + 1)"),
        (NICHE, "(a) The subgame Find the Nash equilibria of the proper subgame."),
        (NICHE, "How does the subgame-perfect outcome depend on x? Each of these is the path of some equilibrium"),
        (NICHE, "for x < 1, Entrant plays in, then Entrant plays large and Incumbent plays small."),
        (LEADER, "A gets 10 from x = 2, 15 from x = 3 and 12 from x = 4. So A plays x = 3."),
    ],
)
def test_the_sheet_says(game, phrase, tmp_path, capsys):
    (path := tmp_path / "stages.game").write_text(game)
    assert main(["notes", str(path), "--exercise"]) == 0
    assert phrase in " ".join(capsys.readouterr().out.split())
