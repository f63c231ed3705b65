import json
from fractions import Fraction
from math import log, sqrt

import pytest

import symgame
from symgame.elaborate import Source
from symgame.render.pictures.images import image
from symgame.render.pictures.plain_text import plain
from symgame.verbs.report import report_on, work_for
from symgame.verbs.table_of_verbs import Call

PAIR = "players A, B\n{}\nsimultaneously:\n    A picks x from {}\n    B picks y from {}\n{}\n"


def pair(interval, rules, declarations=""):
    return PAIR.format(declarations, interval, interval, rules)


COURNOT = pair("[0, inf)", "payoff (a - x - y - c) x, (a - x - y - d) y", "param a, c, d > 0")
PRICES = pair(
    "[0, 10]",
    "let share = 1 if x < y else 1/2 if x == y else 0\npayoff share (x - 2)(10 - x), (1 - share)(y - 2)(10 - y)",
)
LEADER = """players A, B
A picks x from [0, inf)
B picks y from [0, inf)
let price = max(0, 13 - x - y)
payoff (price - 1) x, (price - 1) y
"""


def report(verb, text):
    source, call = Source.read(text), Call(verb)
    return report_on(source, source.build(), call, work_for(call))


def plots(text):
    return json.loads(json.dumps(report("plot", text).json(), allow_nan=False))


def picture(verb, text):
    return next(block.picture for block in report(verb, text).document().blocks if hasattr(block, "picture"))


def test_cournot_is_drawn_in_the_interior_regime_with_exact_ticks():
    found = plots(COURNOT)
    a, c, d = (float(Fraction(found["values"][name])) for name in "acd")
    ((x, y),) = found["plots"][0]["marked"]["points"]
    assert min(x, y) > 0
    assert (x, y) == pytest.approx(((a - 2 * c + d) / 3, (a - 2 * d + c) / 3))
    for x, y in (point for curve in found["plots"][0]["sets"][1]["curves"] for point in curve):
        assert y == pytest.approx(max(0, (a - d - x) / 2), abs=1e-8)
    assert "(a − d)/2" in [plain(text) for _, text in picture("plot", COURNOT).planes[0].up.ticks]


def test_prices_have_an_area_a_gap_and_an_open_end():
    (plane,) = picture("plot", PRICES).planes
    replies = plane.layers[1].relation
    assert replies.areas and replies.open_edges and replies.has_gap(0, 10)
    assert ((6, 6), (10, 6)) in [(curve[0], curve[-1]) for curve in replies.curves]
    assert (10, 6) in replies.points and (6, 6) not in replies.points
    assert plane.marked.points == [(2, 2)]


def test_a_continuum_of_equilibria_is_a_marked_curve():
    (plot,) = plots(pair("[0, 1]", "if x + y <= 1: payoff x, y\nelse: payoff 0, 0"))["plots"]
    (curve,) = plot["marked"]["curves"]
    assert all(x + y == pytest.approx(1) for x, y in curve)
    assert [1, 1] in plot["marked"]["points"]


def test_a_follower_has_one_rule():
    (plot,) = plots(LEADER)["plots"]
    assert [own["name"] for own in plot["sets"]] == ["B"]
    assert plot["marked"]["points"] == [[6, 3]]
    assert [12, 0] in plot["sets"][0]["points"]


def test_roots_and_logarithms_are_worked_out():
    contest = plots(pair("[0, inf)", "let p = x/(x + y) if x + y > 0 else 1/2\npayoff 4p - x, 4(1 - p) - y"))
    points = [point for curve in contest["plots"][0]["sets"][1]["curves"] for point in curve]
    assert points and all(y == pytest.approx(max(0, sqrt(4 * x) - x), abs=1e-4) for x, y in points)
    commons = plots(pair("[0, K]", "payoff log(x) + log(K - x - y), log(y) + log(K - x - y)", "param K > 0"))
    (curve,) = commons["plots"][-1]["sets"][0]["curves"]
    assert all(paid == pytest.approx(2 * log(k / 3), abs=1e-4) for k, paid in curve[1:])


def test_a_curve_may_end_at_a_logarithm():
    found = report("plot", pair("[0, inf)", "payoff -exp(-x - y) - c*x, -exp(-x - y) - y/2", "param c in (0, 1)"))
    assert not found.missing
    assert [round(log(2), 9), 0] in found.json()["plots"][0]["sets"][1]["points"]


def test_a_tree_has_one_leaf_for_all_cases_with_the_formulas_of_the_file():
    assert picture("tree", LEADER).text(100).splitlines() == [
        "A",
        "└─ x ∈ [0, ∞) → B",
        "   └─ y ∈ [0, ∞) → (price − 1)x, (price − 1)y",
        "price = max(0, 13 − x − y)",
    ]
    assert "B (not seeing x)" in picture("tree", PRICES).text(100)


def test_a_name_that_changes_is_not_explained_by_its_first_formula():
    text = picture("tree", pair("[0, 1]", "let s = x\nlet t = s\nlet s = y\npayoff t, s")).text(100)
    assert text.splitlines()[-1].endswith("→ x, y")


def test_the_json_of_a_tree_tells_who_sees_what():
    first, second = report("tree", LEADER).json()["nodes"][:2]
    assert (first["kind"], first["low"], first["high"], first["closed"]) == ("interval", "0", None, [True, False])
    assert second["sees"] == ["x"]


@pytest.mark.parametrize("verb", ["plot", "tree"])
def test_pictures_become_images(verb):
    assert b"<svg" in image(report(verb, PRICES).document(), "svg")
    assert getattr(symgame.parse(PRICES), verb)()._repr_png_().startswith(b"\x89PNG")
