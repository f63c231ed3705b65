"""The notes say who learns what without the file's own names, and state a belief before they use it."""

import pytest

from symgame.cli import main

STATES = "players A, B\nnature picks state from a with 9/13, b with 3/13, c with 1/13, secretly\n"
PAYOFFS = """if x == L and y == L: payoff 2, 2
elif x == R and y == R: payoff 1, 1
elif x == R and state == a: payoff 3, 0
else: payoff 0, 0
"""
SHOWN = """let signal_1 = "a" if state == a else "b or c"
let signal_2 = "c" if state == c else "a or b"
show signal_1 to A
show signal_2 to B
A picks x from L, R, secretly
B picks y from L, R, secretly
"""
NAMED = """if state == a: A picks x at a from L, R, secretly
else: A picks x at "b or c" from L, R, secretly
if state == c: B picks y at c from L, R, secretly
else: B picks y at "a or b" from L, R, secretly
"""
DISCLOSURE = """players Seller, Buyer
param q in (0, 1), r in (0, 1)
nature picks quality from high with 1/2, low with 1/2, seen by Seller
nature picks evidence from proof with q, no proof with 1 - q, seen by Seller
let message = "nothing"
if evidence == proof:
    Seller picks act from show, hide, secretly
    if act == show: let message = quality
show message to Buyer
Buyer moves:
    buy: r, (1 if quality == high else 0) - r
    pass: 0, 0
"""
SIGNALS = """players Ann, Bob
nature picks project from good with 1/2, bad with 1/2, secretly
let h = 2/3 if project == good else 1/3
nature picks s1 from high with h, low with 1 - h, seen by Ann
Ann picks a from invest, decline
nature picks s2 from high with h, low with 1 - h, seen by Bob
Bob picks b from invest, decline
let worth = 2 if project == good else -3
payoff worth*(a == invest), worth*(b == invest)
"""


@pytest.fixture
def notes(tmp_path, capsys):
    def said(text, *options):
        (tmp_path / "a.game").write_text(text, encoding="utf-8")
        assert main(["notes", str(tmp_path / "a.game"), *options]) == 0
        return " ".join(capsys.readouterr().out.split())

    return said


@pytest.mark.parametrize("moves", [SHOWN, NAMED])
def test_a_partition_of_the_states_is_told_with_its_posteriors(notes, moves):
    said = notes(STATES + moves + PAYOFFS)
    assert "A learns only whether nature draws a. B learns only whether nature draws c." in said
    assert "signal_" not in said and "knows only" not in said
    assert said.index("(9/13)/(9/13 + 3/13) = 3/4 to a") < said.index("type “a or b” gets at least (3/4)·1 + (1/4)·0")


def test_a_signal_with_names_of_its_own_is_tied_to_the_states(notes):
    said = notes(STATES + SHOWN.replace('"a" if', '"red" if').replace('"b or c"', '"blue"') + PAYOFFS, "--only", "game")
    assert "A learns only a signal, which is red if nature draws a, and blue if nature draws b or c." in said


def test_what_is_disclosed_is_not_taken_for_a_type_of_the_receiver(notes):
    said = notes(DISCLOSURE, "--concept", "pbe")
    assert "Buyer plays buy when shown high and pass when shown low" in said and "message" not in said
    assert "buy if μ > r" in said and "Some probability x meets that condition exactly when r ≤ 1/2" in said
    assert said.count("Buyer gets q/(2(2 − q)).") == 2  # the term in the Buyer's own mix is zero at the tie


def test_private_signals_do_not_read_as_one_public_signal(notes):
    said = notes(SIGNALS, "--only", "game")
    assert "a draw for each of Ann and Bob, and they see only their own. No one sees whether" in said


AT_ONCE = "simultaneously:\n    Ann picks a from invest, decline\n    Bob picks b from invest, decline"


def test_signals_that_bear_on_no_payoff_do_not_multiply_the_tables(notes):
    said = notes(
        SIGNALS.replace("Ann picks a from invest, decline\n", "").replace("Bob picks b from invest, decline", AT_ONCE),
        "--only",
        "game",
    )
    assert said.count("│ invest decline") == 2
    assert "Ann's draw is high with probability 2/3 and low with probability 1/3. Independently, Bob's" in said


def test_a_player_who_learns_that_one_action_was_not_taken_is_not_called_blind(notes):
    text = "players A, B\nA picks a from Out, L, R, secretly\nif a == Out: payoff 1, 1\nB picks b from L, R\n"
    said = notes(text + "payoff 2*(a == b), (a != b)\n", "--only", "game")
    assert "does not see" not in said and "A dashed line joins" in said


MAIL = """players Ann, Bob
param e in (0, 1) "the probability that a message is lost"
nature picks state from a with 2/3, b with 1/3, seen by Ann
if state == b:
    nature picks message from lost with e, delivered with 1 - e, secretly
    if message == delivered:
        show message to Bob
        nature picks reply from lost with e, confirmed with 1 - e, secretly
        if reply == confirmed: show reply to Ann
if state == a:
    table Ann, Bob:
          | A     | B
        A | 1, 1  | 0, -2
        B | -2, 0 | 0, 0
else:
    table Ann, Bob:
          | A     | B
        A | 0, 0  | 0, -2
        B | -2, 0 | 1, 1
"""


def test_news_that_comes_on_some_branches_only_makes_types_with_posteriors(notes):
    said = notes(MAIL, "--pure")
    assert "= 1/(2 − e) to (b, lost)" in said and "= 2/(e + 2) to a" in said
    assert "Ann has three types" in said and "Both types of Ann" not in said and "start" not in said
    assert "e ≤ 1/3 A A B A B (e² − 2e + 3)/3" in said
    assert said.count("Nature draws b") == 1
    assert "each type of Ann to each pure strategy of Bob" in notes(MAIL, "--pure", "--questions")
