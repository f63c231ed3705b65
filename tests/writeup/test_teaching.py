"""What a lecturer would otherwise add by hand: state tables, empty threats, the way to a root, and every column."""

import pytest

from symgame.algebra import Formula, Region, Signs, holds_at, parameter, unknown, where
from symgame.cli import main
from symgame.model.finite.strategic_form import strategic_form, surely
from symgame.render.document import Document
from symgame.render.screen import Screen
from symgame.render.terminal import as_text
from symgame.working.claims import Relation
from symgame.working.finite.threats import contrast
from symgame.working.rearrange import rearranged
from symgame.writeup.finite.state_tables import states
from symgame.writeup.narration.voice import Voice
from symgame.writeup.shorthand import Shorthand
from tests.solve.oracle import build, example, solved
from tests.solve.random_games import random_tree

ENTRY = """players Entrant, Incumbent
param c
Entrant moves:
    Out: 0, 4
    In:
        Incumbent moves:
            Fight: -1, 2 - c
            Share: 2, 2
"""
X, P = unknown("x", 0), parameter("p", 0)
x, p = Formula(X), Formula(P)


@pytest.fixture
def printed(tmp_path, capsys):
    def run(verb, text, *options):
        (tmp_path / "a.game").write_text(text, encoding="utf-8")
        assert main([verb, str(tmp_path / "a.game"), *options]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


def test_a_bayesian_game_is_stated_as_its_tables(printed):
    notes = printed("notes", example("loves_me"))
    loves, scorns = notes.split("'s type is ")[1:]
    assert loves.startswith("loves, with probability p")
    assert "A │ 2, 3 0, 0" in loves
    assert scorns.startswith("scorns, with probability 1 − p")
    assert "A │ 2, 1 0, 2" in scorns


@pytest.mark.parametrize("name", ["loves_me_sequential", "beer_quiche", "kuhn_poker", "hawk_dove"])
def test_other_games_have_no_state_tables(name):
    assert not states(build(example(name)).shape)


def test_a_threat_is_named_where_it_is_not_credible(printed):
    notes = printed("notes", ENTRY)
    assert "Incumbent's threat to play Fight after In is not credible if c > 0: Incumbent gets 2 from Share" in notes
    assert "(Out, Fight) always 0, 4 only if c ≤ 0" in notes
    assert "This threat is what keeps Entrant from playing In." in notes


def test_a_threat_in_several_equilibria_is_told_once(printed):
    text = """players A, B
param k > 0
A moves:
    Pay:
        B moves:
            Free: 4, 1
            Keep: -1, 1 - k
    Refuse:
        B moves:
            Free: 5, -1
            Keep: 0, -k
"""
    notes = printed("notes", text)
    assert notes.count("to play Keep after Pay") == 1
    assert "B's threat to play Keep after Pay is not credible: B gets 1 from Free" in notes
    assert "This threat is what keeps A from playing Pay." in notes


def test_a_knife_edge_is_named_and_is_no_case_of_its_own(printed):
    notes = printed("notes", ENTRY)
    assert notes.index("If c = 0, Incumbent is indifferent") < notes.index("If c < 0:") < notes.index("If c > 0:")
    assert "If c = 0:" not in notes


def test_what_players_see_is_said_as_the_tree_shows_it(printed):
    assert "Entrant moves first, and every move is seen by all." in printed("notes", ENTRY)
    notes = printed("notes", example("selten_horse"))
    assert "dashed line" in notes and "seen by all" not in notes


def test_expected_payoffs_are_named_and_so_is_the_equilibrium_that_moves(printed):
    text = "players A, B\nparam s > 2\ntable A, B:\n | Stag | Hare\n Stag | s, s | 0, 2\n Hare | 2, 0 | 2, 2"
    notes = printed("notes", text)
    assert notes.index("Stag: sy + 0·(1 − y) = sy") < notes.index("sy = 2")
    assert "In the mixed equilibrium, the probability" in notes


def test_a_threat_on_an_interval_is_spelled_out(printed):
    text = "players U, F\nU picks w from [0, 1]\nF picks L from [0, inf)\npayoff w L, L - L^2 - w L"
    assert "but threatens to choose L = 0 after any other. Then U gets w(1 − w)/2 ≥ 0" in printed("notes", text)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("order", ["AB", "ABA", "NAB"])
def test_the_equilibria_without_a_threat_are_the_subgame_perfect_ones(seed, order):
    game = build(random_tree(seed, order, "p"))
    if not (found := contrast(game)):
        return
    form, families = strategic_form(game.shape), solved(game, "spe", "pure").families

    def play(cell):
        plans = (zip(sets, own[i]) for sets, own, i in zip(form.sets, form.strategies, cell))
        return {at: surely(at, action) for plan in plans for at, action in plan}

    for point in ({game.parameters[0]: Formula(i) / 4} for i in (1, 2, 3)):
        ours = [play(nash.cell) for nash in found.equilibria if holds_at(nash.perfect, point)]
        theirs = [dict(family.play) for family in families if holds_at(family.when, point)]
        assert {frozenset(each.items()) for each in ours} == {frozenset(each.items()) for each in theirs}


@pytest.mark.parametrize(
    ("left", "right", "lines"),
    [
        (8 * x * (2 - x), 6, "4x² − 8x + 3 = 0 ⇔ (2x − 1)(2x − 3) = 0 ⇔ x = 1/2 or x = 3/2 ⇔ x = 1/2 (no other"),
        (4 * x * (2 - x), 2, "(1 − x)² = 1/2 ⇔ 1 − x = √2/2 (as 1 − x ≥ 0) ⇔ x = (2 − √2)/2"),
        (1 - (1 - x) ** 3, 1 - p, "x³ − 3x² + 3x + p − 1 = 0 ⇔ (1 − x)³ = p ⇔ 1 − x = p^(1/3)"),
        (8 * x * (1 - x), 1, "(x − 1/2)² = 1/8 ⇔ x = (2 − √2)/4 or x = (2 + √2)/4"),
    ],
)
def test_no_step_is_skipped_on_the_way_to_a_root(left, right, lines):
    given = where(x, Signs.GT) & where(1 - x, Signs.GT) & where(p, Signs.GT)
    chain = rearranged(Relation(left, Signs.EQ, right + 0 * x), given)
    shown = Voice(build(ENTRY), Shorthand(Region.EVERYWHERE)).chain(chain)
    assert lines in " ".join(as_text(Document((shown,)), Screen()).split())


def test_a_root_out_of_range_is_named(printed):
    working = printed("solve", "players A\nA picks x from [0, 2]\npayoff x^3/3 - 2x^2 + 3x", "--steps")
    assert "(1 − x)(3 − x) = 0 ⇔ x = 1 The other root, 3, is out of range" in working


def test_dominance_names_every_column_though_two_compare_alike(printed):
    rows = ["  | L | C | R", "T | 2, 1 | 2, 2 | 4, 0", "M | 0, 3 | 3, 1 | 4, 0", "B | 1, 1 | 1, 2 | 3, 1"]
    working = printed("dominance", "\n    ".join(["players A, B\ntable A, B:", *rows]), "--steps")
    assert ": 2 > 1 against L and C; 4 > 3 against R." in working
