"""What the statements do: the tree, the cards, and who knows what."""

from fractions import Fraction
from math import prod

import pytest

from symgame.algebra import Formula, total
from symgame.elaborate import Source
from symgame.model.finite.tree import Chance, Leaf
from tests.elaborate.trees import EXAMPLES, HEAD, build, flat, payoffs, set_names


def expected_payoff(rows):
    """The first player's, in a flat tree in which only nature moves."""
    values = {}
    for position, row in reversed(list(enumerate(rows))):
        values[position] = row[0] if isinstance(row, list) else total(o * values[c] for c, o in zip(row[0], row[2]))
    return values[0]


@pytest.mark.parametrize(
    ("name", "nodes", "sets"),
    [
        ("gunfight", 15, [1, 2]),
        ("kuhn_poker", 58, [6, 6]),
        ("mini_le_her_2", 47, [2, 6]),
        ("le_her", 5591, [13, 170]),
        ("leduc_poker", 1939, [144, 144]),
        ("selten_horse", 9, [1, 1, 1]),
        ("four_players", 19, [1, 2, 1, 4]),
    ],
)
def test_sizes_of_the_examples(name, nodes, sets):
    tree = build(EXAMPLES[name]).shape
    assert (len(tree.nodes), [len(tree.information_sets(i)) for i in range(len(sets))]) == (nodes, sets)


@pytest.mark.parametrize(
    ("name", "player", "names"),
    [
        ("gunfight", 0, ["start"]),
        ("gunfight", 1, ["gunslinger", "cowpoke"]),
        ("kuhn_poker", 0, ["holding J", "holding J, after check, bet", "holding Q"]),
        ("mini_le_her_2", 1, ["dealt Q, after E, shown Q", "holding Q, after D"]),
        ("selten_horse", 2, ["unsure"]),
    ],
)
def test_sets_are_named_by_what_is_known(name, player, names):
    assert set_names(build(EXAMPLES[name]), player)[: len(names)] == names


def test_more_names():
    typed = build(
        "players A\nnature picks t from 1..2, seen by A\nA picks m from beer, tea\nA picks z from 0\npayoff t"
    )
    assert set_names(typed, 0)[3:5] == ["t = 2", "t = 2, after beer"]
    rounds = "players A, B\nfor t in 1..2:\n simultaneously:\n  A picks x from C, D\n  B picks y from C, D\npayoff 0, 0"
    assert set_names(build(rounds), 0) == set_names(build(rounds), 1)
    assert set_names(build(rounds), 1)[:3] == ["start", "after (C, C)", "after (C, D)"]
    assert build(rounds).knowledge == tuple(
        f"sees {other}'s earlier moves (but not one made at the same time)" for other in "BA"
    )


def test_who_knows_what():
    assert build(EXAMPLES["gunfight"]).knowledge == ("sees nothing", "sees nature's move (gunslinger or cowpoke)")
    assert build(EXAMPLES["kuhn_poker"]).knowledge[1] == "sees their own card and Ann's move"
    assert build(EXAMPLES["chicken"]).knowledge == build(EXAMPLES["volunteers"]).knowledge == ()


def test_an_unseen_move_leaves_no_trace():
    rules = """players A, B
nature moves secretly:
    early: A picks x from 0..1, secretly
    late: pass
B picks y from 0..1
payoff 0, y"""
    tree = build(rules).shape
    assert [len(tree.members[at]) for at in tree.information_sets(1)] == [3]


def test_actions_of_one_set_may_come_in_any_order():
    rules = "players A, B\nA moves secretly:\n L:\n  B moves:\n   l: 1, 1\n   r: 2, 2\n R:\n  B moves:\n"
    assert build(rules + "   r: 4, 4\n   l: 3, 3") == build(rules + "   l: 3, 3\n   r: 4, 4")


def test_a_named_set_does_not_affect_later_moves():
    game = build("players A, B\nA picks x from 0..1\nB picks y at fog from 0\nB picks z from 0\npayoff 0, 0")
    assert set_names(game, 1) == ["fog", "after x = 0, y = 0", "after x = 1, y = 0"]
    assert not game.warnings


def test_a_named_set_with_one_node_draws_a_warning():
    game = Source.read(EXAMPLES["selten_horse"].replace("unsure", "unsur", 1), "horse.game").build()
    first = game.warnings[0]
    assert (first.place.line, first.source, first.hint) == (7, "horse.game", "did you mean `unsure`?")


def test_a_face_down_card_is_drawn_when_it_is_needed():
    rules = "players A\ndeck 1 of 1..2\ndeal a\ndeal b\nswap a, b\n"
    rules += "A picks x from 0..1\nif x == 1 and b > 0: payoff b\npayoff 0"
    nodes = build(rules).shape.nodes
    assert [type(node).__name__ for node in nodes] == ["Decision", "Leaf", "Chance", "Leaf", "Leaf"]
    assert (nodes[2].draws_card, nodes[2].name) == (True, "b")


def test_impossible_deals_are_left_out_and_zero_probabilities_stay():
    dealt = build("players A\ndeck 1 of J, 0 of Q, 2 of K\ndeal a to A\ndeal b to A\npayoff 0").shape
    assert [(n.labels, n.odds) for n in dealt.nodes if isinstance(n, Chance)] == [
        (("J", "K"), (Formula(1, 3), Formula(2, 3))),
        (("K",), (1,)),
        (("J", "K"), (Formula(1, 2), Formula(1, 2))),
    ]
    assert build("players A\nnature moves publicly:\n a with 0: 1\n b with 1: 2").shape.nodes[0].odds == (0, 1)


def test_ranks_may_mix_numbers_and_labels():
    game = build("players A\ndeck 1 of 9..10, 1 of J\ndeal a\nif a > 9: payoff 1\npayoff 0")
    assert payoffs(game.shape) == [(0,), (1,), (1,)]


def test_the_higher_of_two_cards():
    game = build("players A\ndeck 1 of Low, 1 of High\ndeal a\nif max(a, Low) == High: payoff 1\npayoff 0")
    assert payoffs(game.shape) == [(0,), (1,)]


def test_a_new_deck_leaves_dealt_cards_with_the_old_one():
    rules = "players A\ndeck 1 of 1..2\ndeal a\ndeck 1 of 1..2\ndeal b\npayoff a*b"
    assert expected_payoff(flat(build(rules))) == Formula(9, 4)


@pytest.mark.parametrize(
    "rules",
    [
        "assume q + k >= 2\ndeck q of Q, k of K\ndeal a\ndeal b\nif a == Q and b == Q: payoff 1/(q - 1)\npayoff 0",
        "assume q + k >= 1, k == 0 or q + k >= 2\ndeck q of Q, k of K\ndeal a\nif a == Q: payoff 3\ndeal b\n"
        "if b == Q: payoff 1\npayoff 2",
    ],
)
def test_symbolic_counts_are_right_at_zero_and_one(rules):
    source = Source.read("players A\ninteger param q, k >= 0\n" + rules)
    for q, k in [(1, 1), (0, 2), (2, 0), (1, 2), (3, 1), *[(1, 0)] * ("k == 0" in rules)]:
        small = source.set(f"q={q}, k={k}").build()
        assert expected_payoff(flat(source.build(), q=q, k=k)) == expected_payoff(flat(small))


def test_ranges_and_loops():
    game = build(
        "players A\nlet s = 0\nfor t in 1..3, 10: let s = s + t\nA picks x from 0..1 by 1/4, 2.5\npayoff s + x"
    )
    assert game.shape.nodes[0].at.actions == ("0", "1/4", "1/2", "3/4", "1", "5/2")
    assert payoffs(game.shape)[1] == (Formula(65, 4),)


def test_an_option_in_the_parameters_keeps_its_label_when_they_are_set():
    source = Source.read("players A\nparam V >= 0\nA picks x from 0, V/2\npayoff x")
    assert {s.build().shape.nodes[0].at.actions for s in (source, source.set("V=0"))} == {("0", "V/2")}


def test_zero_sum_leaves_have_both_payoffs():
    game = build("players A, B\nzero-sum\ncosts\nA moves:\n L: 2\n R: (1, -1)")
    assert (payoffs(game.shape), game.zero_sum, game.costs) == ([(2, -2), (1, -1)], True, True)


@pytest.mark.parametrize(
    ("rules", "pieces"),
    [
        ("payoff min(p, 1/2), max(p, 1/2)", 2),
        ("payoff abs(p - q), min(p, q)", 2),
        ("payoff max(p, 1) + abs(q), 0", 1),
        ("let unused = min(p, q)\npayoff min(p, q) + max(p, q), 0", 1),
        ("if p < 1/3 or p > 2/3: payoff 1, 1\npayoff 0, 0", 2),
        ("if p != q: payoff 1/(p - q), 0\npayoff 0, 0", 2),
        (
            "if p < q: let r = p\nelse: let r = 1/2\nnature picks t from 0 with r, 1 with 1 - r, secretly\npayoff t, 0",
            2,
        ),
    ],
)
def test_pieces_are_few_and_agree_with_setting_the_parameters(rules, pieces):
    source = Source.read(HEAD + rules)
    game = source.build()
    assert len(game.pieces) == pieces
    for p in map(Fraction, ["1/4", "1/3", "1/2", "3/4"]):
        assert flat(game, p=p, q=Fraction(1, 2)) == flat(source.set(f"p={p}, q=1/2").build())


def test_a_card_that_only_one_case_needs_is_drawn_in_all():
    game = build(HEAD + "deck 1 of 1..2\ndeal c\nif p < 1/2: payoff c, 0\npayoff 0, 0")
    assert [payoffs(piece.tree) for piece in game.pieces] == [[(1, 0), (2, 0)], [(0, 0), (0, 0)]]


def test_an_if_that_the_domain_settles_may_hold_a_move():
    assert len(build(HEAD + "if p > 0: A picks x from 0..1\npayoff x, 0").shape.nodes) == 3


def test_nothing_recurses_on_the_depth():
    looped = Source.read(EXAMPLES["centipede"].replace("1..2", "1..1000")).build()
    assert set_names(looped, 1)[-1] == "after pass 1999 times"
    assert looped.shape.nodes[-1] == Leaf((prod([Formula(looped.parameters[0])] * 2000) / 2,) * 2)
    levels = [f"{' ' * 2 * n}A moves:\n{' ' * 2 * n} out: {n}\n{' ' * 2 * n} on{n}:\n" for n in range(1200)]
    nested = build("players A\n" + "".join(levels) + " " * 2400 + "payoff 0")
    assert len(set(set_names(nested, 0))) == 1200


def test_each_bidder_is_told_of_their_own_value():
    game = Source.read("""players A, B
nature picks v from 1, 3, seen by A
nature picks w from 1, 3, seen by B
A picks a from 0, 1 secretly
B picks b from 0, 1
payoff v*a, w*b""").build()
    assert game.knowledge == ("sees v", "sees w")
    assert [at.name for at in sorted(game.shape.members)] == ["v = 1", "v = 3", "w = 1", "w = 3"]
