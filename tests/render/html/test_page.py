"""Web pages, used as a reader would use them."""

import random
import re
from fractions import Fraction
from importlib.resources import files

import pytest
import sympy

import symgame
from symgame.algebra.writing import notation as n
from symgame.cli import main
from symgame.render.html.maths import mathml
from symgame.render.latex.maths import Style

CHOICE = """players Ann
param {domain}
Ann moves:
    stay: 0
    go: {gain}
"""


def choice(domain, gain):
    return symgame.parse(CHOICE.format(domain=domain, gain=gain)).solve()


def enter(page, **values):
    for name, value in values.items():
        box = page.get_by_label(f"value of {name}", exact=True)
        box.fill(str(value))
        box.press("Enter")


def shown(page):
    """The lines of each entry that is in sight."""
    return page.evaluate("""[...document.querySelectorAll(".entry:not([hidden])")].map((entry) =>
        [...entry.querySelectorAll("dd, .way:not([hidden])")].map((line) => line.textContent.replaceAll("\\xa0", " "))
            .filter(Boolean))""")


def test_a_threshold_is_hit_exactly_and_a_value_next_to_it_is_not(opened):
    page = opened(symgame.load("gunfight").solve())
    enter(page, p="0.8")
    assert shown(page)[-1] == ["Draw with x, Wait with 1−x", "Draw", "Wait", "12/5 = 2.4", "4−7x5", "where 0≤x≤1/2"]
    assert len(shown(page)) == 4
    enter(page, p="0.8000000000000000000000001")
    assert [lines[:3] for lines in shown(page)] == [["Draw", "Draw", "Draw"]]
    enter(page, p="3/5")
    assert shown(page)[2][2:4] == ["Draw with 5/6 ≈ 0.8333, Wait with 1/6 ≈ 0.1667", "47/15 ≈ 3.133"]


def test_the_keyboard_alone_reaches_a_threshold_between_the_steps(opened):
    page = opened(choice("0 < p < 1", "7p - 3"))
    page.keyboard.press("Tab")
    page.keyboard.type("0.42")
    page.keyboard.press("Tab")
    assert shown(page) == [["stay", "0"]]
    page.keyboard.press("ArrowRight")
    assert page.get_by_label("value of p").input_value() == "3/7"
    assert page.get_by_role("slider").get_attribute("aria-valuetext") == "3/7"
    assert any("with x" in lines[0] for lines in shown(page))
    page.keyboard.press("ArrowRight")
    assert shown(page) == [["go", "2/25 = 0.08"]]


@pytest.mark.parametrize(("gain", "button"), [("a^2 - 2", "≈ 1.414"), ("9a^2 - 1", "1/3"), ("a^3 - a - 1", "≈ 1.325")])
def test_a_button_hits_the_root_of_a_curved_boundary(opened, gain, button):
    page = opened(choice("a > 0", gain))
    page.get_by_role("button", name=button).click()
    assert any("with x" in lines[0] for lines in shown(page))
    assert page.locator(".undecided").count() == 0


def test_what_cannot_be_decided_is_said_to_be_so(opened):
    page = opened(choice("a > 0, b > 0", "a^2 - 2b"))
    enter(page, b=1)
    page.get_by_role("button", name="≈ 1.414").click()
    enter(page, b=2)
    enter(page, b=1)  # the page now knows only the digits of a
    assert "could not be decided" in page.inner_text("#count")
    assert page.locator(".entry:not([hidden]):not(.undecided)").count() == 0


@pytest.mark.parametrize("name", ["hawk_dove", "symmetric_2x2", "loves_me", "cournot", "limit_output"])
def test_the_page_agrees_with_solving_at_the_values(opened, name):
    game, generator = symgame.load(name), random.Random(1)
    answer = game.solve()
    page, compared = opened(answer), 0
    letters = [box.removeprefix("value of ") for box in page.evaluate(BOXES)]
    for _ in range(8):
        values = {letter: Fraction(generator.randint(1, 5), generator.choice([4, 6, 40])) for letter in letters}
        enter(page, **values)
        try:
            afresh = game.set(**values).solve().json()
        except symgame.GameError:
            assert page.inner_text("#count") == "These values lie outside the domain."
            continue
        if any(family["free"] for family in afresh["equilibria"]):
            assert any(lines[-1].startswith("where") for lines in shown(page))
            continue
        assert set(page.evaluate(PAYOFFS)) == {" ".join(f["payoffs"].values()) for f in afresh["equilibria"]}
        compared += 1
    assert compared


BOXES = "[...document.querySelectorAll('[type=text]')].map((box) => box.ariaLabel)"
PAYOFFS = """[...document.querySelectorAll(".entry:not([hidden])")].map((entry) => [...entry.querySelectorAll("dt")]
    .filter((name) => name.textContent.startsWith("payoff"))
    .map((name) => name.nextSibling.textContent.split("\\xa0")[0].replace("−", "-")).join(" "))"""


def test_the_marker_follows_the_values_and_leaves_a_map_that_no_longer_holds(opened):
    page = opened(symgame.load("cournot").solve())
    marker, frame = page.locator(".marker"), page.locator("svg polyline").first
    enter(page, c1="0.7", c2="0.35", b=5)  # the map runs to 1.4, and b moves no boundary
    dot, box = marker.bounding_box(), frame.bounding_box()
    assert (dot["x"] + dot["width"] / 2 - box["x"]) / box["width"] == pytest.approx(0.5, abs=0.01)
    assert (dot["y"] + dot["height"] / 2 - box["y"]) / box["height"] == pytest.approx(0.75, abs=0.01)
    enter(page, a=2)
    assert marker.get_attribute("visibility") == "hidden"
    assert page.inner_text(".placing") == "No marker: this map holds only at a = 1."
    page.get_by_role("button", name="Start again").click()
    assert marker.get_attribute("visibility") == "visible"


def test_a_box_refuses_what_is_no_value(opened):
    page = opened(symgame.load("many_firms").solve())
    enter(page, n=4, a=6, c=1)
    before = shown(page)
    for name, typed in [("n", "2.5"), ("a", "1,5"), ("a", "1/0"), ("a", "alert(1)"), ("a", "")]:
        enter(page, **{name: typed})
        assert page.get_by_role("group", name=name, exact=True).get_by_role("alert").inner_text().startswith("Type a")
        assert shown(page) == before
    enter(page, a=" −1e1 ")
    assert (shown(page), page.is_visible("#outside")) == ([], True)


def test_labels_stay_text(opened):
    label = "</title></script><img src=x onerror=alert(1)>&amp;'"
    text = f'''game "{label}"
players "<b>A", B
param constructor > 0
"<b>A" moves:
    "{label}": 1, 0
    y: constructor, 1
'''
    page = opened(symgame.parse(text).notes())
    enter(page, constructor="1/2")
    assert page.title() == label
    assert shown(page)[0][0] == label
    assert (page.locator("img, b").count(), page.locator("script").count()) == (0, 1)


@pytest.mark.parametrize(
    "name", ["gunfight", "stackelberg", "private_costs", "fifty_rounds", "many_firms", "first_price", "trust"]
)
def test_notes_on_every_form_fit_a_phone(opened, name):
    page = opened(symgame.load(name).notes(), width=340)
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert shown(page)
    assert not re.search(r"\?|undefined|unknown", str(shown(page)))


def test_enclosures_hold_the_true_value_and_are_exact_where_they_can_be(browser):
    page, generator = browser.new_page(), random.Random(2)
    script = files("symgame.render.html").joinpath("numbers.js").read_text(encoding="utf-8")
    page.add_script_tag(content=script)

    def ends(term):
        found = page.evaluate("(term) => Object.values(valueOf(term)).map((end) => end.join('/'))", term)
        return tuple(map(sympy.Rational, found))

    for _ in range(30):
        x, y = (sympy.Rational(generator.randint(1, 10 ** generator.randint(1, 3)), 97) for _ in range(2))
        for term, true in [
            (["log", str(x)], sympy.log(x)),
            (["exp", str(-x)], sympy.exp(-x)),
            (["exp", ["log", ["power", str(x), "1/3"]]], sympy.cbrt(x)),
            (["power", str(x), str(y)], sympy.exp(y * sympy.log(x), evaluate=False)),
        ]:
            low, high = ends(term)
            assert low <= true.evalf(120) * (1 + sympy.Rational(1, 10**100))
            assert high >= true.evalf(120) * (1 - sympy.Rational(1, 10**100))
            assert high - low < abs(high) / 10**45 or low == high
    assert ends(["power", "8/27", "-2/3"]) == (sympy.Rational(9, 4),) * 2


@pytest.mark.parametrize(
    "words",
    [
        "table gunfight",
        "tree beer_quiche",
        "plot hawk_dove",
        "dominance iterated_dominance --steps",
        "minimax football",
    ],
)
def test_other_verbs_write_a_page(tmp_path, words):
    assert main([*words.split(), "-o", str(tmp_path / "x.html")]) == 0
    text = (tmp_path / "x.html").read_text(encoding="utf-8")
    assert "<table" in text or "<svg" in text
    assert text.count("data-chart=") == ("<script" in text) == words.startswith("plot")


def test_numbers_past_the_range_of_floats(opened):
    page = opened(choice("a > 0", "a - 10^400"))
    enter(page, a="3e400")
    assert shown(page) == [["go", "2e400"]]


def test_a_power_of_the_discount_factor_is_decided_exactly(opened):
    page = opened(symgame.load("keeping_the_peace").solve())
    enter(page, k=1, d="2/3")
    assert "forgiving" in str(shown(page))
    enter(page, d="0.66666666666666666666")
    assert "forgiving" not in str(shown(page))


@pytest.mark.parametrize("options", ["--only game", "--questions"])
def test_no_slider_gives_away_an_answer_that_is_left_out(tmp_path, options):
    assert main(["notes", "gunfight", *options.split(), "-o", str(tmp_path / "x.html")]) == 0
    assert "<script" not in (tmp_path / "x.html").read_text(encoding="utf-8")


def test_slides_are_no_web_page(tmp_path, capsys):
    assert main(["notes", "gunfight", "--beamer", "-o", str(tmp_path / "x.html")]) == 2
    assert "--beamer does not go with a .html file" in capsys.readouterr().err


def test_formulas_keep_their_brackets():
    a, b = n.Letter("a"), n.Letter("beta")
    formula = n.Negative(n.Quotient(n.Power(n.Sum((a, n.Negative(n.Sum((a, b))))), 2), n.Product((n.Number(2), b))))
    assert re.sub("<[^>]*>", "", mathml(formula, Style.LINE)) == "−(a−(a+β))2/(2β)"
