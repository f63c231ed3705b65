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
        (NICHE, "(b) The subgame Find the Nash equilibria of each proper subgame."),
        (NICHE, "How does the subgame-perfect outcome depend on x? Each of these is the path of some equilibrium"),
        (NICHE, "for x < 1, Entrant plays in, then Entrant plays large and Incumbent plays small."),
        (LEADER, "A gets 10 from x = 2, 15 from x = 3 and 12 from x = 4. So A plays x = 3."),
    ],
)
def test_the_sheet_says(game, phrase, tmp_path, capsys):
    (path := tmp_path / "stages.game").write_text(game)
    assert main(["notes", str(path), "--exercise"]) == 0
    assert phrase in " ".join(capsys.readouterr().out.split())


CLAUSE = """players Ann, Bob
param t > 0
simultaneously:
    Ann picks a from Sign, Refuse
    Bob picks b from Sign, Refuse
let f = 0
if a == Sign and b == Sign: let f = t
table Ann, Bob:
          | Work     | Shirk
    Work  | 4, 4     | f, 6 - f
    Shirk | 6 - f, f | 1, 1
"""
VETOES = """players Ann, Bob
Ann moves:
    veto X:
        Bob moves:
            veto Y: 1, 1
            veto Z: 2, 3
    veto Y:
        Bob moves:
            veto X: 1, 1
            veto Z: 3, 2
    veto Z:
        Bob moves:
            veto X: 2, 3
            veto Y: 3, 2
"""
RAISE = (
    "players A, B, C, D, E\n"
    + "".join(f"{name} picks {name.lower()} from 0, 1\n" for name in "ABCDE")
    + "report votes = a + b + c + d + e\nif votes >= 3: gain 2, 2, 2, 2, 2\ngain -a, -b, -c, -d, -e"
)


@pytest.fixture
def sheet(tmp_path, capsys):
    def written(game, *options):
        (path := tmp_path / "stages.game").write_text(game)
        assert main(["notes", str(path), "--exercise", *options]) == 0
        return " ".join(capsys.readouterr().out.split())

    return written


def test_a_tie_in_the_first_stage_is_set_aside_before_the_cases(sheet):
    text = sheet(CLAUSE, "--pure")
    assert text.count("borderline case t = 1") == 1
    assert text.index("borderline case t = 1") < text.index("1. Both players play Work")
    assert "for t = 1" not in text and "that is, t > 1" not in text
    assert text.count("each of these is an equilibrium of the whole game") == 4
    assert "In every row Ann and Bob each play Shirk after (Sign, Refuse), after (Refuse, Sign) and after" in text


@pytest.mark.parametrize("options", [(), ("--pure",)])
def test_each_course_of_play_gets_its_range(sheet, options):
    text = sheet(CLAUSE, *options)
    assert "subgame-perfect equilibrium, and for which values of t?" in text
    assert "(Sign, Sign), then (Work, Work) t ≥ 2" in text
    assert "(Sign, Refuse), then (Shirk, Shirk) t ≤ 1" in text
    assert "(Refuse, Refuse), then (Shirk, Shirk) always" in text


def test_vetoes_end_in_the_one_that_is_left(sheet):
    text = sheet(VETOES)
    assert "the one left at the end is X." in text
    assert "When Y and Z are struck out in that order, just one move is insincere: Ann strikes out Y but" in text
    assert "the one left" not in sheet(VETOES.replace("veto Y: 3, 2", "veto Y: 4, 2"))


def test_the_outcome_of_a_vote_has_its_reports(sheet):
    assert "This gives votes = 3." in sheet(RAISE)
