"""The notes on cheap talk with a continuum of types complete the babbling equilibrium."""

from symgame.cli import main

GAME = """players S, R
param b > 0
nature picks t from uniform(0, 1), seen by S
S picks m from low, high
R picks a from [0, 1]
payoff -(a - t - b)^2, -(a - t)^2
"""


def notes(source, folder):
    (folder / "talk.game").write_text(source)
    assert main(["notes", str(folder / "talk.game"), "-o", str(folder / "talk.md")]) == 0
    return (folder / "talk.md").read_text(encoding="utf-8")


def test_babbling_has_a_belief_and_a_reply_off_the_path(tmp_path):
    said = notes(GAME, tmp_path)
    assert "under which the best reply is $1/2$" in said and "let R keep the prior there too" in said
    assert "are checked" not in said and "with probability" not in said
    assert "$k + b$ lies midway" in said and "cancels" not in said


def test_the_reply_is_not_copied_if_a_payoff_depends_on_the_message(tmp_path):
    said = notes(GAME.replace("-(a - t)^2", "-(a - t)^2 + a*(m == high)/10"), tmp_path)
    assert "babbling" not in said and "after a message that is sent" not in said


def test_nothing_is_midway_if_the_sender_scales_the_reply(tmp_path):
    assert "midway" not in notes(GAME.replace("-(a - t - b)^2", "-(a - 2*t + b)^2"), tmp_path)


def test_babbling_is_supposed_once_if_it_is_the_only_equilibrium(tmp_path):
    said = notes(GAME.replace("param b > 0", "let b = 1/2"), tmp_path)
    assert "keep the prior there too" in said and "Now suppose" not in said
