"""Handouts on trees and signalling games read as a course would give them."""

import pytest

from symgame.cli import main
from symgame.render.pictures.trees.signalling_layout import is_signalling
from symgame.writeup.finite.trees.labelling import tree_figure
from tests.solve.oracle import build, example

SCHOOL = """players Worker, Firm
nature picks t from able with 1/4, weak with 3/4, seen by Worker
Worker picks e from Study, Skip
Firm picks j from Manager, Clerk
let cost = (2 if t == able else 7) * (e == Study)
if j == Manager: payoff 10 - cost, (10 if t == able else 0)
else: payoff 4 - cost, 4
"""
ADVERT = """players Firm, Consumer
param p in (0, 1), k > 0
nature picks quality from good with p, bad with 1 - p, seen by Firm
Firm picks m from Advertise, Quiet
Consumer picks r from Buy, Pass
let cost = k if m == Advertise else 0
if r == Pass: payoff -cost, 0
elif quality == good: payoff 4 - cost, 1
else: payoff 2 - cost, -1
"""
KIDNAPPING = """players Guy, Vivica
param r in (0, 10), w > 0
Guy moves:
    home: 0, 0
    kidnap:
        Vivica moves:
            pay:
                Guy moves:
                    release: r - 2, -r
                    kill: r - 5 + w, -r - 10
            refuse:
                Guy moves:
                    release: -2, 0
                    kill: w - 5, -10
"""
CHAIN_STORE = """players Chain, A, B
param m > 2
A moves:
    out: gain m, 1, 0
    enter:
        Chain moves:
            fight: gain 0, 0, 0
            share: gain 2, 2, 0
B moves:
    out: gain m, 0, 1
    enter:
        Chain moves:
            fight: gain 0, 0, 0
            share: gain 2, 0, 2
"""
LEMONS = """players Buyer, Seller
param p in (0, 1)
nature picks q from good with p, bad with 1 - p, seen by Seller
Buyer picks o from High, Low
Seller picks a from Accept, Reject
let price = 5 if o == High else 2
if a == Reject: payoff 0, 0
elif q == good: payoff 6 - price, price - 4
else: payoff 3 - price, price - 1
"""
BLUFF = """players Ann, Bob
zero-sum
param b > 0
nature picks card from high, low, seen by Ann
Ann moves:
    Fold: -1
    Raise:
        Bob moves:
            Pass: 1
            Call:
                if card == high: payoff 1 + b
                else: payoff -1 - b
"""
NICHE = """players Entrant, Incumbent
Entrant moves:
    Out: 0, 2
    In:
        table Entrant, Incumbent:
                  | Small  | Large
            Small | -6, -6 | -1, 1
            Large | 1, -1  | -3, -3
"""
RESEARCH = """players A, B
A picks k from [0, 4]
simultaneously:
    A picks x from [0, inf)
    B picks y from [0, inf)
payoff (8 - x - y + k)*x - k^2, (8 - x - y)*y
"""


@pytest.fixture
def notes(tmp_path, capsys):
    def run(text, *options):
        (path := tmp_path / "a.game").write_text(text, encoding="utf-8")
        assert main(["notes", str(path), *options]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


@pytest.mark.parametrize("form", [(), ("--solutions",)])
def test_signalling_goes_from_beliefs_through_each_kind(notes, form):
    said = notes(SCHOOL, "--concept", "pbe", *form)
    parts = [
        "Manager if μ > 2/5, Clerk if μ < 2/5 and any mix if μ = 2/5. The same holds after Skip, with ν in place of μ.",
        "Separating equilibria",
        "By Bayes' rule, μ = 1 and ν = 0.",
        "Pooling equilibria",
        "Off the path, after Study, Firm can play Clerk (if μ ≤ 2/5) or Manager with probability y (if",
        "Semi-separating equilibria",
        "= (1 − x)/(4 − x) Here ν < 2/5",
        "Then the able type gains by deviating (8 > 4), so the criterion fails",
    ]
    assert sorted(parts, key=said.index) == parts


def test_with_costs_the_cutoff_points_the_other_way(notes):
    said = notes(SCHOOL.replace("\n", "\ncosts\n", 1), "--concept", "pbe")
    assert "Manager if μ < 2/5, Clerk if μ > 2/5" in said


def test_equilibria_with_beliefs_are_numbered_and_each_tree_names_its_own(notes):
    said = notes(SCHOOL, "--concept", "pbe")
    assert "assigns to the able type after Study" in said and "). The intuitive criterion fails." in said
    assert "Equilibrium 1 (separating)." in said and "Equilibrium 2 (pooling on Skip)." in said
    assert said.count("in bold") == 1


def test_the_criterion_has_the_letters_of_its_own_equilibrium(notes):
    said = notes(ADVERT, "--concept", "pbe")
    item = said[said.index("Pooling, for p = 1/2. Firm always plays Quiet") :].partition(" 9. ")[0]
    assert "Consumer plays Buy with probability w ∈ [0, 1] after Quiet" in item
    assert item.endswith("The intuitive criterion is satisfied if w ≤ 1 − k/2 or w ≥ 1 − k/4.")


def test_the_criterion_names_types_and_replies_in_each_case(notes):
    said = notes(ADVERT, "--concept", "pbe")
    assert "Both types would gain if Consumer replied Buy. So no type is ruled out" in said
    assert "If 2 < k < 4, the bad type loses by deviating, whatever the reply." in said
    assert (
        "If k ≤ 2, no type is sure to lose by deviating: each does no worse after Buy. So no type is ruled out, "
        "Consumer may keep a belief under which it replies Pass, and the criterion is satisfied."
    ) in said


def test_the_list_has_the_ranges_of_the_working_and_each_outcome_once(notes):
    said = notes(ADVERT, "--concept", "pbe")
    assert "Equilibrium for p < 1/2 and k < 2:" in said and "5. Semi-separating, for p < 1/2 and k < 2." in said
    assert said.count("Pooling, for p > 1/2. Firm always plays Quiet") == 1


def test_a_type_that_moves_later_has_one_clause_and_beliefs_stay_in_the_list(notes):
    said = notes(LEMONS, "--concept", "pbe")
    assert "the good type plays Accept after High and Reject after Low; the bad type plays Accept" in said
    assert "Buyer's belief follows from nature's probabilities alone." in said


def test_signalling_has_its_kinds_without_beliefs_too(notes):
    said = notes(SCHOOL)
    assert "Pooling equilibria" in said and "1. Separating. Worker plays Study if able" in said
    assert "belief" not in said


def test_statics_name_the_listed_equilibrium(notes):
    assert "In equilibrium 5 (semi-separating), for p < 1/2 and k < 2:" in notes(ADVERT, "--concept", "pbe")


def test_a_message_may_end_the_game_in_the_signalling_layout():
    tree = tree_figure(build(BLUFF)).picture.tree
    assert is_signalling(tree.shown(range(len(tree.children))))


def test_a_bluff_is_worked_by_bayes_rule_in_the_chance_of_raising(notes):
    said = notes(BLUFF)
    assert "1/(x + 1) = (b + 2)/(2(b + 1)) ⇔ 2(b + 1) = (b + 2)(x + 1)" in said
    assert said.count("low type plays Raise with probability b/(b + 2)") == 2 and "weighted" not in said


def test_each_equilibrium_of_a_subgame_is_followed_back(notes):
    said = notes(NICHE)
    assert "These best replies meet in three Nash equilibria." in said
    assert "Then x = 2/9 and y = 2/9. From there each gets −19/9." in said


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (SCHOOL, "Worker sees nature's move. Firm sees Worker's move, but not nature's move."),
        (BLUFF, "We assume that b > 0."),
        (NICHE, "Entrant moves first. After In, Entrant and Incumbent choose at the same time."),
        (example("gunfight"), "Nature draws Stranger's type, which only Stranger sees."),
        (RESEARCH, "2. Having seen k, A chooses x ∈ [0, ∞) and B chooses y ∈ [0, ∞), at the same time."),
        (example("supply_chain"), "1. Maker chooses w ∈ (−∞, ∞) and e ∈ (−∞, ∞). 2. Having seen w and e, Retailer"),
    ],
    ids=["signal", "domain", "subgame", "types", "stages", "two picks"],
)
def test_the_game_says_who_sees_what(notes, text, sentence):
    assert sentence in notes(text, "--only", "game")


def test_players_that_are_numbers_get_a_title_and_each_removal_keeps_its_proviso(notes):
    text = """players 1, 2
1 moves:
    L:
        2 moves at guess:
            l: 2, 1
            r: 0, 0
    M:
        2 moves at guess:
            l: 0, 2
            r: 0, 1
    R: 1, 3
"""
    said = notes(text, "--concept", "pbe")
    assert "Player 1 gets 2 and Player 2 gets 1." in said
    assert "Given the same, Player 1 prefers L to R (2 > 1)." in said and "always prefers" not in said


def test_movers_on_different_branches_are_not_said_to_move_at_once(notes):
    text = """players Ann, Bob
nature picks who from a, b, publicly
if who == a: Ann picks x from [0, 1]
else: Bob picks x from [0, 1]
payoff x, 1 - x
"""
    said = notes(text, "--only", "game")
    assert "at the same time" not in said and "∈ [0, 1] if who = a." in said


@pytest.mark.parametrize("text", [KIDNAPPING, CHAIN_STORE])
def test_equilibria_of_different_regions_are_not_added_up(notes, text):
    said = notes(text, "--solutions")
    assert "Here are some of the Nash equilibria in pure strategies:" in said and "Among them" not in said
    assert "If not, give one that is not" in said and "Find the Nash equilibria in pure" not in said


@pytest.mark.parametrize(("profit", "count"), [(3, 64), (5, 56)])
def test_equilibria_that_exist_together_are_counted(notes, profit, count):
    said = notes(CHAIN_STORE.replace("param m > 2", f"let m = {profit}"))
    assert f"There are {count} Nash equilibria in pure strategies." in said


def test_pure_equilibria_of_a_subgame_are_read_off_its_table(notes):
    said = notes(NICHE, "--pure")
    assert "(Small, Large) 0 −1 Out" in said and "with probability" not in said


def test_ties_are_named_and_the_list_says_that_it_leaves_them_out(notes):
    said = notes(KIDNAPPING, "--solutions")
    assert "If w = 5, Guy is indifferent between home and kidnap at the start" in said
    assert "complete except at the thresholds w = 3 and w = 5" in said and "release with" not in said
    assert "You may leave out those that exist only at a threshold." in said and "for 3 < w < 5" in said
    assert "Along the equilibrium path, apart from ties:" in said


BURNING = """players Ann, Bob
param b > 0
Ann picks m from Keep, Burn
let c = b if m == Burn else 0
table Ann, Bob:
      | A        | B
    A | 3 - c, 1 | -c, 0
    B | -c, 0    | 1 - c, 3
"""


def test_subgames_are_solved_once_and_then_combined(notes):
    said = notes(BURNING, "--pure")
    assert said.count("The subgame after Burn") == 1 and "with probability" not in said
    assert "(B, B) (A, A) 1 3 − b Keep if b ≥ 2; Burn if b ≤ 2" in said
    assert "The subgame after Burn is that after Keep, but for a constant" in said
    assert "mixed (B, B) 3/4 1 − b Keep if b ≥ 1/4; Burn if b ≤ 1/4" in notes(BURNING)


def test_a_subgame_that_mirrors_another_is_not_solved_again(notes):
    text = """players A, B
A picks side from Near, Far
simultaneously:
    A picks x from Up, Down
    B picks y from Up, Down
let lead = x if side == Near else y
let other = y if side == Near else x
let first = 3 * (lead == Up) + (other == Up)
let second = 2 * (other == Down)
if side == Near: payoff first, second
else: payoff second, first
"""
    said = notes(text)
    assert "The subgame after Far is that after Near with the roles exchanged" in said
    assert "From there A gets 2 and B gets 3." in said


def test_play_that_fails_in_a_simultaneous_subgame_is_not_called_a_threat(notes):
    said = notes(NICHE)
    assert "play after In is not a Nash equilibrium of that subgame" in said and "This threat" not in said


def test_decisions_on_one_level_share_their_cases(notes):
    text = "players S, B\nparam v > 0\nS picks p from 1, 2, 3\nB moves:\n Buy: p, v - p\n Leave: 0, 0"
    said = notes(text)
    assert "1. If v < 1:" in said and "2. If 1 < v < 2:" in said and "4. If v > 3:" in said
    assert "at v = 2 after p = 2" in said and "complete except at the thresholds v = 1, v = 2 and v = 3" in said


def test_a_move_that_is_bad_only_after_a_later_mistake_is_not_the_threat(notes):
    text = """players A, B
A moves:
    Stop: 2, 0
    Go:
        B moves:
            Stop: 1, 3
            Go:
                A moves:
                    Stop: 4, 2
                    Go: 3, 5
"""
    said = notes(text)
    assert "A's plan to play Go after (Go, Go) is not credible" in said and "B's threat" not in said


def test_a_last_lottery_is_averaged_for_every_player(notes):
    text = """players P, D
param p in (0, 1)
D moves:
    Settle: 3, -3
    Refuse:
        P moves:
            Drop: -1, 0
            Trial:
                nature picks v from win with p, lose with 1 - p, publicly
                payoff 10 * (v == win) - 3, -10 * (v == win) - 2
"""
    assert "D expects −12p − 2(1 − p) = −10p − 2." in notes(text)


def test_a_reply_that_is_better_at_every_node_settles_all_entry_at_once(notes):
    text = """players C, I
param c > 0
C moves:
    Out: 2, 4
    Ready:
        I moves at entry:
            Yield: 4 - c, 3
            Fight: 3 - c, 1
    Unready:
        I moves at entry:
            Yield: 4, 3
            Fight: 0, 2
"""
    said = notes(text)
    assert "prefers Yield to Fight at every node (3 > 1 after Ready and 3 > 2 after Unready)" in said
    assert "weighted" not in said


def test_a_draw_whose_odds_depend_on_the_type_is_told_once_and_in_its_turn(notes):
    text = """players Pupil, Observer
param q in (0, 1)
nature picks t from 0, 1, 2, seen by Pupil
Pupil picks m from Boast, Quiet
let s = 0 if t == 0 else q if t == 1 else 1
nature picks r from pass with s, fail with 1 - s, publicly
Observer picks w from [0, 2]
payoff w - (m == Boast)*(2 if t == 0 else 1/4), -(w - t)^2
"""
    said = notes(text, "--only", "game")
    assert "2. Pupil chooses Boast or Quiet. 3. Nature draws r = pass or r = fail." in said
    assert "The probability of r = pass is 0 if t = 0, q if t = 1 and 1 if t = 2. Observer sees it." in said
