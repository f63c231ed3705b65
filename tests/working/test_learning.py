"""Observational learning is worked forward, and its play is one of the solver's equilibria."""

from symgame.cli import main
from symgame.solve.answers import Question, Selection
from symgame.solve.finite.equilibria import solve
from symgame.solve.work import Work
from symgame.working.finite.routes.learning import by_learning
from tests.solve.oracle import build

HERD = """players Ann, Bob, Cy
nature picks project from good, bad, secretly
let worth = 1 if project == good else -1
let h = 2/3 if project == good else 1/3
nature picks s from high with h, low with 1 - h, seen by Ann
Ann picks a from invest, decline
nature picks t from high with h, low with 1 - h, seen by Bob
Bob picks b from invest, decline
nature picks u from high with h, low with 1 - h, seen by Cy
Cy picks c from invest, decline
payoff worth*(a == invest), worth*(b == invest), worth*(c == invest)
"""


def test_two_equal_choices_start_a_cascade(tmp_path, capsys):
    (path := tmp_path / "herd.game").write_text(HERD)
    assert main(["notes", str(path), "--pure"]) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert "Cy invest, invest low 4/27 2/27 2/3 invest" in text
    assert "Cy plays invest whatever the signal, after (invest, invest)." in text


def test_its_payoffs_are_an_equilibrium_s():
    game = build(HERD)
    families = solve(game, Question(selection=Selection.PURE), Work()).families
    assert by_learning(game)[-1].payoffs in {family.payoffs for family in families}


def test_it_does_not_apply_where_a_later_move_matters():
    assert by_learning(build(HERD.replace("payoff worth*(a == invest)", "payoff worth*(a == c)"))) == ()
