"""The working for evolutionary stability says why a resident fails."""

from symgame.cli import main

BOURGEOIS = """players Row, Column
param C > 0
table Row, Column:
              | Hawk                 | Dove     | Bourgeois
    Hawk      | (2 - C)/2, (2 - C)/2 | 2, 0     | (6 - C)/4, (2 - C)/4
    Dove      | 0, 2                 | 1, 1     | 1/2, 3/2
    Bourgeois | (2 - C)/4, (6 - C)/4 | 3/2, 1/2 | 1, 1
"""


def test_a_constant_difference_and_a_neutral_mutant_are_named(tmp_path, capsys):
    (path := tmp_path / "owners.game").write_text(BOURGEOIS)
    assert main(["notes", str(path), "--concept", "ess"]) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert "Their difference is −1/2, whatever x is." in text and "from 0 to 0" not in text
    assert "The lead is 0 against a mutant that moves only to Bourgeois" in text
