"""The author's words and choices, from the file to the page."""

import pytest

import symgame
from symgame.diagnostics import GameError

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
    assert short == repr(game.notes(skip="working,pictures,parameters")) and len(short) < len(whole)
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
    assert "probability r" in repr(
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
