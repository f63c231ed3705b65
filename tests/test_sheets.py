"""Problem sheets: their halves, several games, and numeric versions."""

import json
from fractions import Fraction

import pytest

import symgame
from symgame.cli import main
from symgame.diagnostics import GameError

TABLE = """players A, B
param {}
A picks a from U, D
B picks b from L, R
if a == U: payoff x, 1 + (b == L)
else: payoff 1, 1 + (b == R)
"""


def values(game, count=3, **options):
    versions = game.notes(variants=count, questions=True, **options).json()["versions"]
    return [{name: Fraction(x) for name, x in each["problems"][0]["values"].items()} for each in versions]


def words(result):
    return " ".join(str(result).split())


def test_the_halves_are_apart_and_each_solution_repeats_its_question():
    game = symgame.load("chicken")
    questions, solutions = words(game.notes(questions=True)), words(game.notes(solutions=True))
    assert "The game" in questions and "The game" not in solutions
    assert "1/2" in solutions and "1/2" not in questions
    assert "List all the Nash equilibria" in questions and "List all the Nash equilibria" in solutions


@pytest.mark.parametrize(("name", "secrets"), [("hawk_dove", ["V < C", "V > C", "C > V", "V = C"]), ("trust", ["1/2"])])
def test_questions_name_no_threshold(name, secrets):
    game = symgame.load(name)
    assert any(secret in words(game.notes(solutions=True)) for secret in secrets)
    assert not any(secret in words(game.notes(questions=True)) for secret in secrets)


@pytest.mark.parametrize(
    ("name", "threshold"),
    [("research", "4/3"), ("limit_output", "a²/16"), ("cournot", "2c1 − c2"), ("stackelberg", "3c2 − 2c1")],
)
def test_questions_on_one_case_do_not_name_its_threshold(name, threshold):
    game = symgame.load(name)
    assert threshold in words(game.notes(solutions=True)) and threshold not in words(game.notes(questions=True))


def test_questions_assert_no_play_of_a_repeated_game():
    questions = words(symgame.load("played_twice").notes(questions=True, pure=True))
    assert "Which action pairs can be played in round 1" in questions and "Can (M, M) be played" in questions
    assert questions.count("(M, M)") == 1 and "Show that" not in questions


def test_the_json_of_questions_has_no_answers():
    game = symgame.load("chicken")
    asked, solved = (
        game.notes(**{half: True}).json()["versions"][0]["problems"][0] for half in ("questions", "solutions")
    )
    assert set(asked) == {"title", "values", "players", "parameters", "domain"}
    assert len(solved["equilibria"]) == 3


def test_several_games_are_numbered_and_settings_go_where_their_letters_are():
    text = words(symgame.load("chicken").notes("hawk_dove", symgame.load("gunfight"), questions=True, set="V=2,p=1/4"))
    assert "Problem 1. " in text and "Problem 2. Hawk and dove, with V = 2 " in text
    assert "Problem 3. Wyatt Earp and the stranger, with p = 1/4" in text


def test_decimals_of_one_game_do_not_spread_to_another():
    text = words(symgame.load("gunfight").set("p=0.25").notes("chicken", solutions=True))
    assert "0.5" not in text.partition("Problem 2.")[2] and "1/2" in text.partition("Problem 2.")[2]


def test_versions_lie_in_the_interior_region_and_have_plain_and_different_answers():
    found = values(symgame.load("cournot"), 4)
    outputs = [
        tuple((v["a"] - 2 * v[own] + v[other]) / (3 * v["b"]) for own, other in (("c1", "c2"), ("c2", "c1")))
        for v in found
    ]
    assert len(set(outputs)) == 4
    assert all(0 < q <= 12 and q.denominator <= 3 for pair in outputs for q in pair)


def test_versions_take_the_regions_in_turn_where_play_is_the_same_all_over_each():
    assert sorted(v["x"] > 1 for v in values(symgame.parse(TABLE.format("x > 0")), 4)) == [False, False, True, True]


def test_versions_differ_in_their_play_and_not_only_in_their_payoffs():
    for seed in range(4):
        assert len({v["V"] / v["C"] for v in values(symgame.load("hawk_dove"), 4, seed=seed)}) == 4


def test_a_discount_factor_stays_a_letter_beside_another():
    source = "players A, B\nparam d in (0, 1), g > 3\nrepeat forever, discounted by d:\n    table A, B:\n"
    rows = "          | C    | D\n        C | 3, 3 | 0, g\n        D | g, 0 | 1, 1\n"
    assert [set(v) for v in values(symgame.parse(source + rows), 2)] == [{"g"}, {"g"}]


def test_assuming_chooses_the_region():
    game = symgame.load("hawk_dove")
    assert all(v["V"] < v["C"] for v in values(game))
    assert all(v["V"] > v["C"] for v in values(game, assume="V > C"))


def test_the_seed_decides_the_numbers_and_the_key_has_the_same():
    game = symgame.load("hawk_dove")
    assert values(game, seed=5) == values(game, seed=5)
    assert len({str(values(game, seed=seed)) for seed in range(4)}) > 1
    keys = game.notes(variants=3, solutions=True, seed=5).json()["versions"]
    for point, version in zip(values(game, seed=5), keys, strict=True):
        assert version["problems"][0]["equilibria"] == game.set(point).solve().json()["equilibria"]


@pytest.mark.parametrize(("low", "high"), [("0.51", "0.52"), ("5000", "9000"), ("-9", "-3")])
def test_a_narrow_or_remote_domain_has_values_too(low, high):
    found = {v["x"] for v in values(symgame.parse(TABLE.format(f"x in ({low}, {high})")))}
    assert len(found) == 3 and all(Fraction(low) < x < Fraction(high) for x in found)


def test_a_subject_stays_a_letter():
    assert [set(v) for v in values(symgame.load("hawk_dove"), 2, for_="V")] == [{"C"}, {"C"}]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("many_firms", {}),
        ("trust", {}),
        ("first_price", {}),
        ("stackelberg", {}),
        ("hawk_dove", {"concept": "correlated"}),
    ],
)
def test_other_forms_and_concepts_have_versions(name, options):
    text = words(symgame.load(name).notes(variants=2, **options))
    places = [text.index(title) for title in ("version 1", "version 2", "version 1, solutions", "version 2, solutions")]
    assert places == sorted(places)


def test_each_version_counts_its_pages_afresh_and_titles_stay_text():
    game = symgame.parse('game "R&D"\n' + TABLE.format("x > 0"))
    source = game.notes(variants=2, questions=True).latex()
    assert source.count("sgrestart") == 1 and source.count(r"R\&D") == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"variants": 0}, "from 1 to 100"),
        ({"variants": True}, "from 1 to 100"),
        ({"seed": 1}, "only chooses the numbers"),
        ({"questions": True, "solutions": True}, "do not go together"),
        ({"questions": True, "only": "game,pictures"}, "ask no question"),
        ({"variants": 2, "set": "V=1,C=2"}, "needs a parameter with no value"),
    ],
)
def test_mistakes_name_their_cause(options, cause):
    with pytest.raises(GameError, match=cause):
        str(symgame.load("hawk_dove").notes(**options))


def test_too_few_values_are_not_repeated():
    game = symgame.parse(TABLE.format("x in [2, 3]").replace("param", "integer param"))
    with pytest.raises(GameError, match="only 2 of the 3 versions"):
        game.notes(variants=3)


def test_the_shell_takes_several_games_and_names_the_one_at_fault(capsys):
    assert main(["notes", "chicken", "hawk_dove", "--questions", "--variants", "2", "--json"]) == 0
    assert [len(each["problems"]) for each in json.loads(capsys.readouterr().out)["versions"]] == [2, 2]
    assert main(["notes", "chicken", "cournot", "--questions", "--extreme"]) == 2
    assert "cournot: --extreme does not apply" in capsys.readouterr().err
    assert main(["notes", "chicken", "cournot"]) == 0
    assert "Game 2. Cournot" in capsys.readouterr().out


ENTRY = """game "Who pays?"
players A, B
param c > 0
A moves:
    stay: 0, 2
    enter:
        B moves:
            share: 1, 1
            fight: -1, c
"""


def test_a_title_that_is_a_question_takes_no_further_punctuation():
    game = symgame.parse(ENTRY)
    assert words(game.notes(solutions=True)).startswith("Who pays? Solutions")
    assert words(game.set(c=3).solve()).startswith("Who pays? With c = 3")
    assert words(game.solve()).startswith("Who pays? For c > 0")


def test_a_narrow_region_with_a_mix_serves_all_versions():
    table = "table A, B:\n      | U        | D\n    U | w/2, w/2 | w, 1\n    D | 1, w     | 1/2, 1/2\n"
    assert all(each["w"] < 2 for each in values(symgame.parse(f"players A, B\nparam w > 1\n{table}"), 4))


SYNERGY = """players Ann, Bob
param c > 0, s in (0, 2)
simultaneously:
    Ann picks x from [0, inf)
    Bob picks y from [0, inf)
payoff x*(c + s*y - x), y*(c + s*x - y)
"""


@pytest.mark.parametrize("seed", range(3))
def test_all_versions_ask_the_same_questions(seed):
    """There is a joint optimum only if s < 1."""
    assert words(symgame.parse(SYNERGY).notes(variants=4, questions=True, seed=seed)).count("the sum") in (0, 4)


def test_values_are_worked_into_a_typed_payoff():
    game = symgame.parse(SYNERGY.replace("x*(c + s*y - x)", "x*(2*c - y) - s*x^2/2")).set("c=4,s=1/2")
    assert "x(8 − y) − x²/4" in words(game.notes(questions=True))


def test_no_version_lies_at_an_end_of_the_domain():
    game = symgame.parse(SYNERGY.replace("s in (0, 2)", "s in [0, 1]"))
    assert all(0 < each["s"] < 1 for each in values(game, 5))


DISCRETION = """game "{}"
players Union, Bank
{}
payoff -(p - e)^2, -p^2 - (p - e - 3)^2
"""
UNION, BANK = "Union picks e from (-inf, inf)", "Bank picks p from (-inf, inf)"


@pytest.fixture
def two_orders():
    orders = (("Discretion", f"{UNION}\n{BANK}"), ("Commitment", f"{BANK}\n{UNION}"))
    return [symgame.parse(DISCRETION.format(*order)) for order in orders]


def test_a_handout_takes_two_games_in_turn_and_compares_them(two_orders):
    first, second = two_orders
    assert "Comparison We compare" not in words(first.notes(second))
    notes = words(first.notes(second, compare=True))
    assert notes.index("Game 1. Discretion") < notes.index("Game 2. Commitment") < notes.index("We compare the")
    assert "payoff of Bank −18 −9 “Commitment”" in notes
    assert "simultaneous moves" not in notes
    assert notes.endswith("So Union is just as well off in both, while Bank is better off in “Commitment”.")


def test_a_sheet_asks_for_the_comparison_and_only_its_key_gives_it(two_orders):
    first, second = two_orders
    questions, solutions = (first.notes(second, compare=True, **{half: True}) for half in ("questions", "solutions"))
    assert words(questions).endswith("“Discretion” and “Commitment”. Who is better off in which game?")
    assert "Bank is better off in “Commitment”" in words(solutions)
    assert "comparison" in solutions.json() and "comparison" not in questions.json()


def test_a_comparison_needs_two_games_with_the_same_letters(two_orders):
    first, second = two_orders
    with pytest.raises(GameError, match="just two games"):
        first.notes(compare=True)
    with pytest.raises(GameError, match="do not go together"):
        first.notes(second, compare=True, variants=2)
