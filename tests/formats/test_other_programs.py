"""What Gambit and Game Theory Explorer write, and what Gambit insists on."""

import pytest

import symgame
from symgame.formats import read_efg, write_efg
from tests.elaborate.trees import build


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.gbt", '<?xml version="1.0"?>\n<gambit:document version="0.1"/>', "Gambit workbook.*export it as .efg"),
        ("a.xml", '<gte version="0.1"><players/></gte>', "Game Theory Explorer.*.efg"),
        ("a.game", "<?xml?><game/>", "this is XML"),
    ],
)
def test_xml_is_named(tmp_path, name, text, words):
    (tmp_path / name).write_text(text)
    with pytest.raises(symgame.GameError, match=words):
        symgame.load(tmp_path / name)


def test_no_player_of_an_efg_file_is_called_chance():
    text = write_efg(build("players Chance, B\nChance moves:\n L: 1, 2"))
    assert '{ "Chance (player)" "B" }' in text
    assert read_efg(text).players == ("Chance", "B")


def test_rounded_odds_get_one_warning():
    thirds = " ".join(f'"{label}" 0.3333333333333333' for label in "abc")
    inner = "".join(f'c "" {n} "" {{ {thirds} }} 0\n' + 't "" 0\n' * 3 for n in (2, 3, 4))
    game = read_efg(f'EFG 2 R "" {{ "A" }}\nc "" 1 "" {{ {thirds} }} 0\n{inner}')
    assert len(game.warnings) == 1
    assert {str(odds) for node in game.shape.nodes if node.children for odds in node.odds} == {"1/3"}
