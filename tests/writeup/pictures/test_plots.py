import random
from fractions import Fraction
from itertools import pairwise

import pytest

from symgame.algebra import Formula, is_empty
from symgame.diagnostics import GameError
from symgame.render.document import Figure
from symgame.render.pictures.drawing import Area, Dot, Polyline, Size
from symgame.render.pictures.plain_text import plain
from symgame.render.screen import Screen
from symgame.render.terminal import as_text
from symgame.solve.answers import Question
from symgame.solve.finite.equilibria import solve
from symgame.solve.work import Work
from symgame.writeup.finite.plots.best_replies import SIDE, best_reply_figures
from symgame.writeup.finite.plots.plot_answer import plot_document, plot_json
from symgame.writeup.finite.plots.regimes import parameter_figures
from symgame.writeup.plots.figures import payoff_figures

PAGE, SLIDE = Size(455, 590), Size(398, 175)


@pytest.fixture
def answer(game):
    return lambda source: solve(game(source), Question(), Work())


def choice(declarations, *payoffs):
    """One player picks the best of some formulas, so the regions are where each is greatest."""
    return f"players A\n{declarations}\nA moves:\n" + "".join(f"    {a}: {f}\n" for a, f in zip("uvw", payoffs))


def random_table(seed, declarations, letters):
    rng = random.Random(seed)

    def payoff():
        return f"{rng.randint(-2, 2)} + ({rng.randint(-1, 1)})*{'*'.join(rng.choices(letters, k=rng.randint(1, 2)))}"

    rows = "".join(f"    {row} | {payoff()}, {payoff()} | {payoff()}, {payoff()}\n" for row in "UD")
    return f"players A, B\n{declarations}\ntable A, B:\n      | L | R\n{rows}"


def only_drawing(figures):
    (figure,) = figures
    (drawing,) = figure.picture.drawings(PAGE)
    return drawing


def bars(drawing, labels):
    """For each row's name, the ticks at its dots, with a bracket round those that are left out."""
    found = labels(drawing)
    ticks = {round(label.at[0]): text for text, label in found if label.at[1] < -5}
    dots = sorted((shape for shape in drawing.shapes if isinstance(shape, Dot)), key=lambda dot: dot.at)
    return {
        text: [f"({ticks[round(d.at[0])]})" if d.hollow else ticks[round(d.at[0])] for d in dots if _level(d, label)]
        for text, label in found
        if label.at[1] > 0
    }


def _level(dot, label):
    return label.box.bottom < dot.at[1] < label.box.top


def test_bars_end_at_the_exact_thresholds(answer, labels):
    assert bars(only_drawing(parameter_figures(answer("gunfight"))), labels) == {
        "(Wait, Draw/Wait)": ["(0)", "4/5"],
        "(mix, Draw/Draw)": ["1/2", "1/2"],
        "(mix, Draw/mix)": ["1/2", "4/5"],
        "(Draw, Draw/Draw)": ["1/2", "(1)"],
        "(mix, Draw/Wait)": ["4/5", "4/5"],
    }


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (choice("param a > 0", "a^2", "6"), {"(v)": ["(0)", "√6"], "(u)": ["√6"]}),
        (choice("param a in [0, 3]\nassume a != 1", "a", "2"), {"(v)": ["0", "(1)", "(1)", "2"], "(u)": ["2", "3"]}),
        (choice("integer param n >= 1", "2n", "101"), {"(v)": ["1", "50"], "(u)": ["51"]}),
    ],
    ids=["irrational", "a gap in the domain", "whole"],
)
def test_bars_on_other_lines(answer, labels, source, expected):
    assert expected.items() <= bars(only_drawing(parameter_figures(answer(source))), labels).items()


def test_a_continuum_that_shrinks_to_a_pure_end_is_no_mix_there(answer, labels):
    rows = "  | L | R\n  T | 1, 1 | 2, a\n  M | 1, 0 | 0, 0\n  B | 1, 0 | 0, 1\n"
    found = bars(
        only_drawing(parameter_figures(answer(f"players A, B\nparam a in (-1, 3)\ntable A, B:\n{rows}"))), labels
    )
    assert found["(mix, L)"] == ["(−1)", "(1)"]
    assert found["(M, L)"] == ["(−1)", "(3)"]


def test_crowded_thresholds_are_spread_out_and_the_picture_says_so(answer, labels):
    drawing = only_drawing(parameter_figures(answer(choice("param a in [0, 1000]", "a", "1/1000"))))
    assert bars(drawing, labels)["(v)"] == ["0", "1/1000"]
    assert "not to scale" in plain(drawing.notes)


def test_nothing_is_mapped_where_nothing_changes(answer):
    assert parameter_figures(answer("mini_le_her_2")) == []


def test_the_map_of_hawk_and_dove(answer, labels):
    drawing = only_drawing(parameter_figures(answer("hawk_dove")))
    places = {text: label.at for text, label in labels(drawing)}
    assert places["I"][0] > places["I"][1]
    assert places["II"][0] < places["II"][1]
    assert "V = C" in places
    assert list(map(plain, drawing.notes)) == ["I: (Hawk, Hawk)", "II: (Hawk, Dove), (Dove, Hawk), (mix, mix)"]


def test_a_curved_region_has_its_true_area(answer):
    drawing = only_drawing(parameter_figures(answer(choice("param a, b in [-2, 2]", "1", "a^2 + b^2"))))
    areas = {}
    for shape in drawing.shapes:
        if isinstance(shape, Area):
            twice = sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise((*shape.points, shape.points[0])))
            areas[shape.colour] = areas.get(shape.colour, 0) + twice
    assert min(areas.values()) / sum(areas.values()) == pytest.approx(3.1416 / 16, rel=0.01)


@pytest.mark.parametrize("seed", range(5))
def test_each_patch_of_a_map_holds_what_the_answer_says(answer, seed):
    found = answer(random_table(seed, "param a, b in (-3, 3)", "ab"))
    (figure,) = parameter_figures(found)
    for patch in (patch for strip in figure.picture.strips for patch in strip.patches):
        (x, low), (_, high) = (_middle(curve.points) for curve in (patch.lower, patch.upper))
        values = (Formula(Fraction(value)) for value in (x + 1e-9, 0.47 * low + 0.53 * high))
        point = dict(zip(found.game.parameters, values))
        assert len(patch.present) == sum(not is_empty(family.when.substitute(point)) for family in found.families)


def _middle(points):
    (x0, y0), (x1, y1) = points[(len(points) - 1) // 2], points[len(points) // 2]
    return (x0 + x1) / 2, (y0 + y1) / 2


def test_a_lattice_numbers_each_pair_of_counts(answer, labels):
    drawing = only_drawing(parameter_figures(answer(choice("integer param m, n in [1, 3]", "m", "n"))))
    inside = sorted((-label.at[1], label.at[0], text) for text, label in labels(drawing) if min(label.at) > 0)
    assert "".join(text for *_, text in inside) == "11=" + "1=2" + "=22"
    assert list(map(plain, drawing.notes))[:2] == ["1: (v)", "2: (u)"]


def test_more_parameters_are_sliced_where_most_is_seen(answer):
    text = as_text(plot_document(answer("symmetric_2x2")), Screen(200))
    assert all(
        words in text
        for words in (
            "IV: ",
            "of T and P at which each equilibrium exists, at R = 1 and S = 0.",
            "--set R=VALUE,S=VALUE",
        )
    )


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["2, 1", "0, 0", "0, 0", "1, 2"], {(0, 0), (1, 1), (0.667, 0.333)}),
        (["1, -1", "-1, 1", "-3, 3", "3, -3"], {(0.75, 0.5)}),
        (["1, 1", "0, 0", "1, 0", "1, 1"], {(0, 0), (0.5, 1), (1, 1)}),
    ],
    ids=["three", "one", "a continuum"],
)
def test_best_replies_meet_at_the_equilibria(game, cells, expected):
    source = "players A, B\ntable A, B:\n    | L | R\n  U | {} | {}\n  D | {} | {}\n".format(*cells)
    drawing = only_drawing(best_reply_figures(game(source), Question()))
    assert {tuple(round(v / SIDE, 3) for v in s.at) for s in drawing.shapes if isinstance(s, Dot)} == expected


def test_best_replies_respect_costs(game):
    (dot,) = (
        s for s in only_drawing(best_reply_figures(game("prisoners_dilemma"), Question())).shapes if isinstance(s, Dot)
    )
    confess = game("prisoners_dilemma").shape.information_sets(0)[0].actions.index("Confess")
    assert dot.at == (SIDE * (1 - confess),) * 2


def test_best_replies_come_case_by_case_with_exact_labels(game, labels):
    texts = [text for text, _ in labels(only_drawing(best_reply_figures(game("hawk_dove"), Question())))]
    assert {"If V < C", "If V > C", "V/C"} <= {*texts}
    assert best_reply_figures(game("gunfight"), Question()) == []


def test_payoffs_follow_each_family_and_span_each_continuum(answer):
    (figure,) = payoff_figures(answer("gunfight"))
    _, panel = figure.picture.panels
    title, graph = panel.title, panel.graph
    ends = {(plain(text), *(round(v, 3) for v in (*points[0], *points[-1]))) for text, points in graph.curves}
    assert title == "payoff to Stranger"
    assert {("p + 2", 0.5, 2.5, 1, 3), ("4", 0, 4, 0.8, 4), ("", 0.5, 2.5, 0.5, 3), ("", 0.8, 3.3, 0.8, 4)} <= ends


def test_the_value_at_whole_counts_is_a_row_of_dots(answer):
    (figure,) = payoff_figures(answer("mini_le_her_2"))
    (graph,) = (panel.graph for panel in figure.picture.panels)
    assert plain(figure.caption) == "The value of the game, against q, at k = 4."
    assert dict(graph.dots)[4] == pytest.approx(1 / 7)


def test_a_pole_does_not_flatten_the_graph(answer):
    drawing = only_drawing(payoff_figures(answer(choice("param a in (0, 1)", "1/a", "0"))))
    (curve,) = (shape for shape in drawing.shapes if isinstance(shape, Polyline) and shape.width > 1)
    assert sum(y > curve.points[-1][1] + 5 for _, y in curve.points) > 5


@pytest.mark.parametrize(
    ("declarations", "letters"),
    [
        ("param a", "a"),
        ("param a, b > 0", "ab"),
        ("param a, b\nassume a == 2b", "ab"),
        ("integer param a >= 0\nparam b in [0, 1]", "ab"),
        ("integer param a, b, c >= 1", "abc"),
    ],
)
@pytest.mark.parametrize("seed", range(2))
def test_no_label_lies_over_another(answer, labels, declarations, letters, seed):
    document = plot_document(answer(random_table(seed, declarations, letters)))
    figures = [block for block in document.blocks if isinstance(block, Figure)]
    assert all(labels(drawing) for f in figures for room in (PAGE, SLIDE) for drawing in f.picture.drawings(room))
    assert max(map(len, as_text(document, Screen(80)).splitlines())) <= 80


def test_a_game_with_nothing_to_plot_says_what_would_give_a_picture(answer):
    with pytest.raises(GameError, match="no parameter"):
        plot_document(answer("rock_paper_scissors"))


def test_numbers_past_the_reach_of_floats_are_left_out(answer):
    assert payoff_figures(answer(choice("param a in [1, 2]", "a*10^400", "0"))) == []
    with pytest.raises(GameError, match="no interval that can be drawn"):
        plot_document(answer(choice("param a in [1, 1 + 1/10^30]", "a", "1 + 1/10^31")))


def test_json_says_where_each_family_exists(answer):
    found = plot_json(answer("gunfight"))
    assert {family["exists"] for family in found["equilibria"] if family["free"]} == {"p == 1/2", "p == 4/5"}
    assert sorted(found["boundaries"]) == ["2*p - 1", "5*p - 4"]


def test_a_parameter_in_an_action_gets_its_subscript(game):
    built = game("players A, B\nparam c_L\ntable A, B:\n    | L | R\n    c_L | c_L, 1 | c_L, 0\n    D | 0, 1 | 0, 0\n")
    figures = [*parameter_figures(solve(built, Question(), Work())), *best_reply_figures(built, Question())]
    bars, replies = ("".join(part.source for part in figure.picture.tikz(*PAGE)) for figure in figures)
    assert "($c_{L}$," in bars
    assert "chance of $c_{L}$" in replies


def test_axes_without_an_end_share_a_scale_where_the_boundaries_slant(answer):
    (figure,) = parameter_figures(answer(choice("param b, c > 0", "b + 10", "c", "2*b + 9")))
    assert figure.picture.across.span == figure.picture.up.span
