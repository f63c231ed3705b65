import random
from collections import Counter
from importlib import resources

import pytest

from symgame.algebra import ONE, ZERO, Formula, Region
from symgame.model.finite.tree import Chance, Decision, FiniteGame, InformationSet, Leaf, Piece, Tree
from symgame.model.form import Form
from symgame.render.pictures.drawing import Dot, Polyline, Size
from symgame.render.pictures.plain_text import plain
from symgame.render.pictures.trees.layout import LAST_SHRINK
from symgame.render.screen import Screen
from symgame.render.terminal import as_text
from symgame.solve.finite.table import table
from symgame.solve.work import Work
from symgame.verbs.repeated.parts import first_round
from symgame.verbs.table_of_verbs import VERBS
from symgame.writeup.continuous.trees import labelling as interval_trees
from symgame.writeup.finite.trees.labelling import tree_figure
from symgame.writeup.finite.trees.tree_answer import tree_document, tree_json

EXAMPLES = sorted(p.name[:-5] for p in resources.files("symgame.examples").iterdir() if p.name.endswith(".game"))
PAGE, SLIDE, NARROW = Size(455, 590), Size(398, 185), Size(260, 900)
LONG_CENTIPEDE = "players A, B\nfor t in 1..1000:\n" + "".join(
    f"    {player} moves:\n        take: t, 1\n        go: pass\n" for player in "AB"
)


def random_game(seed):
    """Labels of any width, and information sets that cut across each other and across depths."""
    rng, nodes, sets = random.Random(seed), [], []

    def labels(count):
        return tuple(rng.choice("iWn") * rng.choice([1, 1, 4, 9, 40]) + str(i) for i in range(count))

    def grow(depth):
        position, count = len(nodes), rng.choice([1, 2, 2, 2, 3, 4])
        nodes.append(Leaf(tuple(Formula(rng.randint(-9, 9) ** rng.choice([1, 1, 5]), 7) for _ in "ABC")))
        if depth and rng.random() < depth / 4:
            return position
        if rng.random() < 0.25:
            odds = (Formula(1, count),) * count
            nodes[position] = Chance(labels(count), odds, tuple(grow(depth + 1) for _ in range(count)))
            return position
        if not sets or rng.random() < 0.55:
            player = rng.randrange(3)
            sets.append(InformationSet(player, sum(at.player == player for at in sets), str(position), labels(count)))
        at = rng.choice(sets[-3:])
        nodes[position] = Decision(at, tuple(grow(depth + 1) for _ in at.actions))
        return position

    grow(0)
    return FiniteGame(("A", "Long name", "C"), pieces=(Piece(Region.EVERYWHERE, Tree(tuple(nodes))),))


def check(picture, labels):
    for room in (PAGE, SLIDE, NARROW):
        for drawing in picture.drawings(room):
            assert drawing.fits(Size(room.width / LAST_SHRINK, room.height / LAST_SHRINK))
            branches = [shape for shape in drawing.shapes if isinstance(shape, Polyline) and not shape.dashed]
            crossed = [
                text
                for text, label in labels(drawing)
                if not label.backed and any(line.crosses(label.box.grown(-1)) for line in branches)
            ]
            assert crossed == []


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_label_lies_over_another_or_over_a_branch(game, labels, name):
    built = game(name)
    if built.form is Form.REPEATED:
        built = first_round(built)
    if built.form not in VERBS["tree"].forms:
        pytest.skip(f"{built.form.words} has no tree")
    figure = interval_trees.tree_figure if built.form is Form.CONTINUOUS else tree_figure
    check(figure(built).picture, labels)


@pytest.mark.parametrize("seed", range(40))
def test_nor_in_a_random_tree_with_a_solution_written_on_it(labels, seed):
    game = random_game(seed)
    tree = game.shape
    play = {at: (Formula(1, len(at.actions)),) * len(at.actions) for at in tree.members if at.index % 2}
    beliefs = {at: (Formula(1, len(nodes)),) * len(nodes) for at, nodes in tree.members.items() if seed % 2}
    values = {position: (ONE, ZERO, ONE) for position in range(len(tree.nodes)) if position % 3 == seed % 5}
    check(tree_figure(game, play=play, values=values, beliefs=beliefs).picture, labels)


def test_dashes_join_exactly_the_nodes_of_each_information_set(game, labels):
    (drawing,) = tree_figure(game("gunfight")).picture.drawings(PAGE)
    colours = {(round(s.at[0]), s.at[1]): s.colour for s in drawing.shapes if isinstance(s, Dot)}
    links = [shape for shape in drawing.shapes if isinstance(shape, Polyline) and shape.dashed]
    assert all(colours[round(x), y] == link.colour for link in links for x, y in link.points)
    assert sorted(Counter(link.colour for link in links).values()) == [1, 2]
    assert {"Nature", "gunslinger", "p", "cowpoke", "1 − p"} <= {text for text, _ in labels(drawing)}


def test_play_is_bold_and_a_mix_shows_its_probabilities(game, labels):
    gunfight = game("gunfight")
    earp, gunslinger, _ = sorted(gunfight.shape.members)
    play = {earp: (Formula(1, 3), Formula(2, 3)), gunslinger: (ONE, ZERO)}
    (drawing,) = tree_figure(gunfight, play=play).picture.drawings(PAGE)
    assert sum(isinstance(shape, Polyline) and shape.width > 1 for shape in drawing.shapes) == 4 + 2
    assert Counter(text for text, _ in labels(drawing))["2/3"] == 2


def test_two_types_and_two_messages_have_nature_in_the_middle(game, labels):
    beer = game("beer_quiche")
    beliefs = {at: (Formula(1, 4), Formula(3, 4)) for at in beer.shape.information_sets(1)}
    p = Formula(beer.parameters[0])
    play = dict.fromkeys(beer.shape.members, (p / (1 - p), (1 - 2 * p) / (1 - p)))
    check(tree_figure(beer, play=play, beliefs=beliefs).picture, labels)
    (drawing,) = tree_figure(beer, play=play, beliefs=beliefs).picture.drawings(PAGE)
    (nature,) = (shape.at for shape in drawing.shapes if isinstance(shape, Dot) and shape.hollow)
    sides = {(text, label.at[0] > nature[0], label.at[1] > nature[1]) for text, label in labels(drawing)}
    assert {("beer", False, True), ("beer", False, False), ("quiche", True, True), ("quiche", True, False)} <= sides
    assert {("3, 1", False, True), ("1, 1", True, False), ("[1/4]", False, True), ("[3/4]", True, False)} <= sides


def test_the_parts_of_a_split_tree_hold_every_leaf_once(game):
    le_her = game("mini_le_her_3")
    drawings = tree_figure(le_her).picture.drawings(PAGE)
    leaves = sum(isinstance(shape, Dot) and shape.radius < 1 for drawing in drawings for shape in drawing.shapes)
    assert leaves == sum(isinstance(node, Leaf) for node in le_her.shape.nodes)
    assert plain(drawings[-1].notes).startswith(f"Part {len(drawings)} of {len(drawings)}")


@pytest.mark.parametrize("source", ["le_her", LONG_CENTIPEDE + "payoff 0, 0\n"], ids=["wide", "deep"])
def test_an_abridged_tree_says_so(game, labels, source):
    picture = tree_figure(game(source)).picture
    check(picture, labels)
    assert plain(picture.drawings(PAGE)[0].notes).startswith("Abridged")
    assert "Abridged" in picture.text(80)
    assert max(map(len, picture.text(80).splitlines())) <= 80


def test_the_terminal_lists_the_tree(game):
    assert tree_figure(game("selten_horse")).picture.text(80).splitlines()[:6] == [
        "P1",
        "├─ D → P3 (unsure)",
        "│  ├─ L → 3, 2, 2",
        "│  └─ R → 0, 0, 0",
        "└─ C → P2",
        "   ├─ d → P3 (unsure)",
    ]


def test_a_truncated_tree_has_values_in_place_of_its_subgames(game):
    entry = game(
        "players A, B\nparam c > 0\nA moves:\n  out: 0, 2\n  in:\n    B moves:\n      x: -1, 1\n      y: 1, c\n"
    )
    text = as_text(tree_document(entry, table(entry, reduced=False, truncated=True, work=Work())), Screen(80))
    assert all(line in text for line in ("└─ in → −1, 1", "└─ in → 1, c", "subgame is replaced"))


def test_json_lists_the_nodes_flat(game):
    (case,) = tree_json(game("gunfight"))["cases"]
    assert case["nodes"][:4] == [
        {"kind": "chance", "probabilities": ["p", "1 - p"], "branches": ["gunslinger", "cowpoke"], "children": [1, 8]},
        {"kind": "decision", "player": "Earp", "information_set": 0, "branches": ["Draw", "Wait"], "children": [2, 5]},
        {
            "kind": "decision",
            "player": "Stranger",
            "information_set": 0,
            "branches": ["Draw", "Wait"],
            "children": [3, 4],
        },
        {"kind": "leaf", "payoffs": {"Earp": "2", "Stranger": "3"}},
    ]
