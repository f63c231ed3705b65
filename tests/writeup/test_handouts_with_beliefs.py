"""Games with beliefs are worked in full, also where they are not plain games of sender and receiver."""

import pytest

from symgame.cli import main
from symgame.render.document import Grid, Strong
from symgame.working.finite.routes.summary import verified
from symgame.writeup.narration.narrator import narrate
from tests.solve.oracle import example, solved

TYPES = "nature picks t from good with p, bad with 1 - p, seen by S\n"
OPENING = "players S, R\nparam p in (0, 1)\n" + TYPES
TALK = (
    OPENING
    + """S picks m from Yes, No
R picks a from Invest, Pilot, Drop
if a == Pilot: payoff 2, 3
elif a == Invest: payoff (4 if t == good else 0), (4 if t == good else 0)
else: payoff (0 if t == good else 3), (0 if t == good else 4)
"""
)
DEGREES = """players S, R
nature picks t from able with 1/3, weak with 2/3, seen by S
S picks e from None, BA, MA
R picks j from Hire, Reject
let years = 0 if e == None else 1 if e == BA else 2
payoff 5*(j == Hire) - years*(1 if t == able else 3), (j == Hire)*(1 if t == able else -1)
"""
ENTRY = (
    OPENING
    + """R moves:
    Out: 4, 0
    In:
        S moves:
            Share: (0 if t == good else 2), 2
            Fight:
                R moves:
                    Stay: (1 if t == good else 0), (-2 if t == good else 1)
                    Exit: 3, -1
"""
)
AUDIENCES = """players S, Bank, Rival
nature picks t from strong with 1/4, weak with 3/4, seen by S
S picks m from Pay, Keep
simultaneously:
    Bank picks b from Lend, Refuse
    Rival picks r from Enter, Out
let own = 2*(b == Lend) + (r == Out) - (m == Pay)*(1 if t == strong else 4)
payoff own, (b == Lend)*(1 if t == strong else -1), (r == Enter)*(-2 if t == strong else 1)
"""
NOISE = """players Worker, Boss
Worker picks a from Work, Shirk, secretly
nature picks y from good with (3/4 if a == Work else 1/4), bad with (1/4 if a == Work else 3/4), publicly
Boss picks d from Keep, Fire
payoff 2*(d == Keep) - (a == Work)/2, (d == Keep)*(1 if a == Work else -1)
"""
ADVERTISING = (
    OPENING
    + """S picks A from [0, inf)
R picks d from Buy, Pass
payoff (3 if t == good else 1)*(d == Buy) - A, (d == Buy)*(1 if t == good else -1)
"""
)
SCHOOLING = """players Worker, Firm
param q in (0, 1)
nature picks t from 2 with q, 1 with 1 - q, seen by Worker
Worker picks e from [0, inf)
Firm picks w from [0, inf)
payoff w - e^2/t, -(w - t*e)^2
"""


@pytest.fixture
def notes(tmp_path, capsys):
    def said(text, *options):
        (tmp_path / "a.game").write_text(text, encoding="utf-8")
        assert main(["notes", str(tmp_path / "a.game"), "--concept", "pbe", *options]) == 0
        words = " ".join(capsys.readouterr().out.split())
        assert "In summary only" not in words
        return words

    return said


def test_cheap_talk_has_cutoffs_for_three_replies_and_no_mirror_images(notes):
    said = notes(TALK)
    assert "Invest if μ > 3/4, Pilot if 1/4 < μ < 3/4 and Drop if μ < 1/4" in said
    assert "Yes if good and No if bad" in said and "No if good and Yes if bad" not in said
    assert "babbling" in said and "intuitive" not in said


def test_many_candidates_that_fail_are_summed_up_and_unsent_messages_are_told_apart(notes):
    said = notes(DEGREES)
    assert "The other five candidates fail in the same way" in said
    assert "(if ν = 1/2 and 0 < w ≤ 1/5). After MA, R can play Reject (if ρ ≤ 1/2)" in said


def test_pure_replies_off_the_path_are_tried_without_letters(notes):
    said = notes(DEGREES, "--pure")
    assert (
        "No type gains by BA if the reply is Reject." in said and "with probability" not in said.partition("Beliefs")[2]
    )


def test_a_pure_reply_at_a_threshold_is_listed_with_the_mixes_that_end_in_it(notes):
    said = notes(
        OPENING.replace("(0, 1)", "(0, 1), k > 0")
        + """S picks m from Cry, Quiet
R picks a from Run, Stay
payoff (a == Run)*(2 if t == good else 1) - k*(m == Cry)*(t == bad), -(a == Run) - 4*(a == Stay)*(t == good)
"""
    )
    assert said.count("Pooling, for p = 1/4. S always plays Quiet") == 1 and "Run (if w = 1 and μ ≥ 1/4)" in said
    assert "R may hold any belief, and play any best reply to it" in said and "w ≥ 1 " not in said


def test_staying_out_must_beat_every_plan_for_what_follows(notes):
    said = notes(ENTRY)
    parts = ["Semi-separating equilibria", "Equilibria without a signal", "from Out to In then Exit when"]
    assert sorted(parts, key=said.index) == parts
    assert "Equilibria for p ≥ 2/3 and μ ≤ 2/3" in said


def test_a_second_receiver_has_one_belief_about_the_type(notes):
    said = notes(AUDIENCES)
    assert "Write ρ for the probability that Rival assigns to the strong type after Pay" in said
    assert "By Bayes' rule, μ = 1, ν = 0, ρ = 1 and σ = 0." in said and "(strong, Lend)" not in said


def test_a_noisy_signal_is_no_type_and_its_pure_equilibrium_is_worked(notes):
    said = notes(NOISE)
    assert "the good type" not in said and "at the same time" not in said
    assert "Equilibrium: Worker plays Shirk; Boss always plays Fire." in said


def test_the_criterion_names_each_pooling_by_its_reply(notes):
    said = notes(ADVERTISING)
    assert said[said.index("Pooling, with the reply Buy") :].count("These never hold together") == 1
    assert "fails" in said[said.index("Pooling, with the reply Pass") : said.index("Pooling, with the reply Buy")]


def test_a_quadratic_constraint_is_solved_for_the_signal(notes):
    assert "q + 1 − √(q(q + 2)) ≤ e ≤ q + 1 + √(q(q + 2))" in notes(SCHOOLING)


def test_four_types_go_by_how_the_signals_are_received(notes):
    said = notes(
        """players S, R
param k > 0
nature picks type from good with 3/4, bad with 1/4, seen by S
nature picks state from A with 2/3, B with 1/3, seen by S
S picks policy from A, B
let u = (policy == state) if type == good else (policy != state)
R moves:
    keep: payoff u + k, (type == good)
    replace: payoff u, 3/4
"""
    )
    assert "the good type plays A in state A and B in state B" in said
    assert "3. If v > (ku + 1)/k" in said and "4. " not in said.partition("Perfect Bayesian")[0].replace("/4. ", "")


def test_talk_with_three_types_works_each_outcome_once(notes):
    said = notes(
        """players S, R
param b in (0, 1)
nature picks s from 0, 1, 2, seen by S
S picks m from Low, Mid, High
R picks a from 0..2
payoff -(a - s - b)^2, -(a - s)^2
""",
        "--pure",
    )
    working, _, listing = said.partition("Pure perfect Bayesian equilibria")
    assert "can be met with the belief and reply of one that is sent" in working and "Off the path" not in said
    assert working.count("Equilibrium") == listing.count("By Bayes' rule") == 6


def test_kuhn_poker_is_guessed_checked_and_shown_to_have_no_other_equilibrium(capsys):
    assert main(["notes", "kuhn_poker"]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "Why there are no other equilibria" in said and "In summary only" not in said


def test_a_receiver_of_a_number_has_a_column_for_each_outcome_of_a_test(notes):
    said = notes(
        """players Pupil, Observer
nature picks t from 0, 1, seen by Pupil
Pupil picks m from Boast, Quiet
nature picks r from pass with (1 + t)/3, fail with (2 - t)/3, publicly
Observer picks w from [0, 2]
payoff w - 2 * (m == Boast), -(w - t)^2
"""
    )
    assert "pooling 0 Quiet 1/2 2/3 1/3 4/9" in said


def test_two_decisions_of_one_player_are_not_taken_for_a_table(tmp_path, capsys):
    (tmp_path / "a.game").write_text(
        """players Prosecutor, Judge
param p in (0, 1/2)
Prosecutor picks x from [0, 1]
nature picks s from guilty with p, innocent with 1 - p, secretly
nature picks r from G with (1 if s == guilty else x), I with (0 if s == guilty else 1 - x), publicly
Judge picks v from Convict, Acquit
payoff (v == Convict), (v == Convict)*(s == guilty) + (v == Acquit)*(s == innocent)
"""
    )
    assert main(["notes", str(tmp_path / "a.game")]) == 0
    assert "Prosecutor chooses x = p/(1 − p)" in capsys.readouterr().out


def test_a_sender_who_moves_again_is_listed_in_sentences_and_asked_about_in_parts(notes):
    said = notes(
        OPENING
        + """S picks m from Threat, Nothing
R picks bill from Small, Large
S moves:
    Sign:
        if bill == Small: payoff (2 if t == good else 1), 1
        else: payoff (1 if t == good else -1), 2
    Veto: 0, 0
""",
        "--pure",
        "--exercise",
    )
    assert "R sees S's move, but" in said and "and draw the game that is left. (c) Which beliefs" in said
    assert "S's last move is Sign, except that it is Veto after (Threat, Large) if bad, and Veto after" in said


def test_the_check_of_an_equilibrium_marks_the_actions_that_are_played():
    answer = solved(example("kuhn_poker"), "pbe")
    family = max(answer.families, key=lambda family: len(family.free))
    step = verified(answer.game, answer.game.pieces[0], family, answer.question.concept)
    (grid,) = (block for block in narrate((step,), answer.game) if isinstance(block, Grid))
    for row, (play, options, _) in zip(grid.rows, step.choices, strict=True):
        bold = [part.content[0][0] for part in row[-1] if isinstance(part, Strong)]
        assert sorted(bold) == sorted(play.support), options.mover
