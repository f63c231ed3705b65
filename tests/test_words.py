"""The author's words and choices, from the file to the page."""

import random
import re
from functools import cache

import pytest

import symgame
from symgame.algebra.writing.numerals import Numerals
from symgame.algebra.writing.spelling import python
from symgame.algebra.writing.tidy import tidy
from symgame.diagnostics import GameError
from symgame.elaborate import Source
from symgame.render.document import Document, Math
from symgame.render.typed_numbers import with_typed_numbers
from symgame.verbs.files import example_names, example_text
from symgame.verbs.table_of_verbs import VERBS

WORDS = 'game "A test"\nauthor "R&D"\ndate "Week 3"\nstory "It costs $c/2$."\nstory "Then it ends."\n'
TABLE = "table A, B:\n  | L | R\n  U | c, 0 | 0, 1\n  D | 0, 1 | 1, 0\n"
FORMS = {
    "finite": 'players A, B\nparam c > 0 "the cost"\n' + TABLE,
    "intervals": 'players A\nparam c > 0 "the cost"\nA picks x from [0, inf)\npayoff x - c*x^2\n',
    "group": 'players n of A\ninteger param n >= 2\nparam c > 0 "the cost"\n'
    "each A picks x from [0, inf)\npayoff x(c - sum(x))\n",
}


def game_with(lines):
    return symgame.parse(f"players A, B\nparam c > 0\n{lines}\n{TABLE}")


def opening(game, **options):
    return " ".join(repr(game.notes(only="game", **options)).split())


@pytest.mark.parametrize("form", FORMS)
def test_the_words_show_in_notes_slides_sheets_and_notebooks(form, tmp_path):
    game = symgame.parse(WORDS + FORMS[form])
    assert opening(game).startswith("A test R&D Week 3 The game It costs c/2. Then it ends. Here c is the cost.")
    pages = [game._repr_markdown_(), game.notes()._repr_markdown_(), game.notes().latex()]
    for options in ({}, {"beamer": True}, {"exercise": True}):
        game.notes(**options).save(tmp_path / "notes.tex")
        pages.append((tmp_path / "notes.tex").read_text())
    for page in pages:
        assert all(words in page for words in ("Week 3", "It costs $c/2$", "$c$ is the cost")) and "R&D" not in page


@pytest.mark.parametrize("form", FORMS)
def test_sections_are_chosen_by_name(form):
    game = symgame.parse(WORDS + FORMS[form])
    whole, short = repr(game.notes()), repr(game.notes(only=["game", "equilibria"]))
    assert short == repr(game.notes(skip="working,pictures,parameters,benchmark,welfare")) and len(short) < len(whole)
    assert "It costs" in short and "It costs" not in repr(game.notes(skip="game"))
    assert "computer" not in whole


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"only": "gaem"}, "no section “gaem”"),
        ({"only": "game", "skip": "game"}, "no section is left"),
        ({"only": "parameters"}, "nothing is left"),
    ],
)
def test_a_choice_of_nothing_is_refused(options, message):
    with pytest.raises(GameError, match=message):
        repr(symgame.load("chicken").notes(**options))


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ('"It pays $5 or $10, or \\$x\\$."', "It pays $5 or $10, or $x$."),
        ('"So $P = a - b(q1 + q2)$, $ u(x) $ and $(3, 1)$."', "So P = a − b(q1 + q2), u(x) and (3, 1)."),
        ('"If $p in [0, inf)$ then $58.3%, 0.50$."', "If p ∈ [0, ∞) then 58.3%, 0.50."),
        ('"On $[0, 1]$, $(0, c/2]$ or $[0,inf)$."', "On [0, 1], (0, c/2] or [0, ∞)."),
        ("“Say “yes” to #1.”  # why", "Say “yes” to #1."),
        ('"Say ""#1"" \\input{x}"', "Say “#1” \\input{x}"),
    ],
)
def test_a_story_is_text_but_for_its_formulas(typed, shown):
    assert shown in opening(game_with(f"story {typed}"))


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ('param a, b > 0 "the slopes."', "Here a and b are the slopes."),
        ('param a > 0, b in (0, 1) "a share of $a$"', "Here b is a share of a."),
        ('param a "one", b "two"', "Here a is one and b is two."),
        ('integer param n >= 2 "the size"\ngiven n = 3', "Here n = 3 is the size."),
    ],
)
def test_a_meaning_belongs_to_the_names_that_share_its_range(line, shown):
    assert shown in opening(game_with(line))


@pytest.mark.parametrize(
    ("line", "message", "column"),
    [
        ('story "So $\\alpha$."', "\\\\", 12),
        ('story "So $1 if c > 0 else 2$."', "can be typeset", 12),
        ('story "The "#1" firm"', "cuts off this story", 13),
        ("letters p, c", "already a parameter", 12),
        ("letters p, p", "listed twice", 12),
    ],
)
def test_a_mistake_in_the_words_has_its_place(line, message, column):
    with pytest.raises(GameError, match=message) as caught:
        game_with(line)
    place = caught.value.diagnostics[0].place
    assert (place.line, place.column) == (3, column)


def test_the_new_keywords_are_still_names():
    game = symgame.parse("players Author, Date\nparam story, letters\nAuthor moves:\n  date: story, letters\n")
    assert len(game.solve()) == 1


def test_letters_name_the_probabilities_in_order():
    said = " ".join(repr(game_with("letters r, s").notes()).split())
    assert "U with probability r and B play L with probability s" in said
    assert "Here r is the probability" in repr(
        symgame.parse(symgame.load("bystanders").source.replace("assume", "letters r\nassume")).notes()
    )


@pytest.mark.parametrize("ending", ["game", "nfg", "efg"])
def test_the_words_survive_conversion(ending, tmp_path):
    game = symgame.parse(WORDS + 'story "Say “é” for $5."\ncosts\n' + FORMS["finite"]).set(c=2)
    game.convert(tmp_path / f"a.{ending}")
    back = opening(symgame.parse(symgame.load(tmp_path / f"a.{ending}").source))
    assert "R&D Week 3 The game It costs c/2. Then it ends. Say “é” for $5." in back
    assert "c = 2" in back.partition("$5")[2] and "the cost" in back and "lower is better" in back


def test_bare_leaves_only_what_the_table_needs():
    assert [line.split()[0] for line in repr(symgame.load("chicken").table(bare=True)).splitlines()[:2]] == [
        "Dean",
        "James",
    ]
    cards = repr(symgame.load("mini_le_her_2").table(truncated=True, bare=True))
    assert "in units of" in cards and "N = q + k" in cards and not {"*", "°"} & set(cards) and "Mini" not in cards
    assert "If Talia plays NC" in repr(symgame.load("street_garden").table(bare=True))


@pytest.mark.parametrize("verb", ["tree", "plot"])
@pytest.mark.parametrize("name", ["gunfight", "stackelberg"])
def test_bare_leaves_one_picture(name, verb):
    document = getattr(symgame.load(name), verb)(bare=True)._document()
    assert not document.title and [block.caption for block in document.blocks] == [""]


def two_by_two(*cells, head=""):
    return symgame.parse(
        "players A, B\nzero-sum\n{}\ntable A, B:\n | L | R\n U | {} | {}\n D | {} | {}\n".format(head, *cells)
    )


@pytest.mark.parametrize(
    ("game", "shown", "hidden"),
    [
        (two_by_two("58.3", "95.0", "92.9", "69.9"), ["58.3y + 95(1 − y) = 95 − 36.7y", "95.0", "251/597"], "583"),
        (two_by_two("58.3%", "95%", "92.9%", "69.9%"), ["95% − 36.7%·y", "69.9% < 92.9%"], "583"),
        (two_by_two("1.5", "0", "0", "1.5"), ["1.5", "probability 1/2"], "3/2"),
        (two_by_two("0.25", "7/10", "1/3", "0"), ["0.25", "7/10", "1/3"], "1/4"),
        (two_by_two("1/4", "0", "0", "3/2", head='story "In 2.5 days, "5%"."  # 0.25'), ["1/4", "3/2"], "0.25"),
        (symgame.load("gunfight").set("p=30%"), ["with 30%", "with 70%", "= 5.9"], "/10"),
        (symgame.load("gunfight").set(p=0.3), ["with 0.3", "with 0.7"], "/10"),
        (symgame.load("cournot").set("a=10.5,b=0.5,c1=1,c2=2"), ["max(0, 9.5 − 0.5q2)"], "21/2"),
    ],
)
def test_numbers_stay_as_typed(game, shown, hidden):
    notes = " ".join(repr(game.notes()).split())
    assert [text for text in shown if text not in notes] == []
    assert hidden not in notes + repr(game.solve().steps) + repr(game.solve(steps=True))


@pytest.mark.parametrize("pays_percent", [False, True])
def test_a_decimal_is_exact(pays_percent):
    source, chance = Source.read("players A\nparam x\npayoff x\n"), random.Random(1)
    for _ in range(200):
        top = f"{chance.randint(-999, 999)}x^{chance.randint(1, 2)} + {chance.randint(-99, 99)}"
        formula = source.formula(f"({top})/{chance.choice([2, 3, 8, 10, 40, 1000])}")
        shown = with_typed_numbers(Document((), Math(tidy(formula))), Numerals(("0.25",), pays_percent=pays_percent))
        assert source.formula(python(shown.title.notation)) == formula


def test_decimal_does_not_repeat_a_typed_decimal():
    assert "5.6 = 5.6" not in (said := repr(symgame.load("football").solve(decimal=True))) and "5.6" in said


@pytest.mark.parametrize("ending", ["nfg", "efg"])
def test_decimals_survive_conversion(ending, tmp_path):
    symgame.load("football").convert(tmp_path / f"a.{ending}")
    game = symgame.load(tmp_path / f"a.{ending}")
    assert "5.6" in repr(game.table()) and "5.6" in game.source


def test_tables_and_figures_have_labels_unless_bare():
    game = symgame.parse(WORDS + FORMS["finite"])
    keys = re.findall(r"\{((?:tab|fig):[^}]*)\}", game.notes().latex() + game.table().latex())
    assert {"tab:a-test:notes:1", "fig:a-test:notes:1", "tab:a-test:table:1"} < set(keys)
    assert len(set(keys)) == len(keys)
    assert "label" not in game.table(bare=True).latex()


@pytest.mark.parametrize("name", example_names())
def test_every_example_has_a_story_and_a_meaning_for_each_letter(name):
    program = Source.read(*example_text(name)).program
    explained = [letter.name for meaning in program.words.meanings for letter in meaning.letters]
    assert program.words.story and explained == list(program.declared.parameters)


@pytest.mark.parametrize("name", ["mini_le_her_2", "mini_le_her_3"])
def test_mini_le_her_states_its_rules(name):
    said = " ".join(repr(symgame.load(name)._document().blocks).split())
    assert all(rule in said for rule in ("dealt one card", "exchange cards with Beth", "on the desk (E)", "wins 1"))


@cache
def form_of(text):
    """An auction is known only once it is built."""
    source = Source.read(text)
    return source.build().form if "uniform" in text else source.form


@pytest.mark.parametrize("form", VERBS["notes"].forms)
def test_every_form_of_game_tells_its_story_and_takes_a_choice(form):
    texts = sorted((example_text(name).content for name in example_names()), key=len)
    game = symgame.parse(next(text for text in texts if form_of(text) is form))
    first_words = game._source.words.story[0][0][:20]
    assert first_words in opening(game) and first_words not in repr(game.notes(skip="game"))


def test_a_fraction_for_a_parameter_joins_the_divisor_that_was_typed():
    game = symgame.parse("players A\nparam k > 0\nA picks x from [0, inf)\npayoff x - k*x^2/2\n")
    notes = str(game.set("k=1/2").notes())
    assert "x − x²/4" in notes
    assert "(1/2)x²" not in notes


def test_a_whole_number_that_is_assumed_to_have_one_value_is_not_also_called_whole():
    game = symgame.load("many_firms")
    assert "whole" in str(game.notes(only="game"))
    assert "whole" not in str(game.assume("n = 3").notes(only="game"))
