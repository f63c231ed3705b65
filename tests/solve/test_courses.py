"""Courses of play, held against the full list of equilibria and against the definition."""

import random

import pytest

from symgame.algebra import Formula, Signs, holds_at, intersection, sample, sign, where
from symgame.solve.answers import Concept, Question, Selection
from symgame.solve.finite.courses.listing import courses_of_play
from symgame.solve.finite.courses.search import searches
from symgame.solve.finite.courses.subgame_rows import subgame_case
from symgame.solve.work import Work
from tests.solve.oracle import build, chances, grid, is_equilibrium, members, payoff, solved, telling_points, tree_at
from tests.solve.test_small_decks import THREAT, card_game


def tree_with_ties(seed, parameter=False, players="AB", decisions=5):
    """Lone moves, moves at once and moves of nature, with payoffs from 0 to 2 and some subgames repeated."""
    rng, left = random.Random(seed), [decisions]

    def leaf():
        return ", ".join("p" if parameter and rng.random() < 0.2 else str(rng.randint(0, 2)) for _ in players)

    def branches(labels, depth, chance):
        lines, last = [], None
        for label in labels:
            if last and len(last) < 4 and left[0] > 0 and rng.random() < 0.3:
                left[0] -= 1
            else:
                last = node(depth + 1) if left[0] > 0 and rng.random() < chance else None
            lines += [f"    {label}:", *(" " * 8 + line for line in last)] if last else [f"    {label}: {leaf()}"]
        return lines

    def node(depth):
        kind = rng.random()
        if kind < 0.1:
            return ["nature moves publicly:", *branches(["h with 1/3", "t with 2/3"], depth, 0.9)]
        if kind < 0.35 and left[0] > 1:
            left[0] -= 2
            first, second = rng.sample(players, 2)
            lines = [f"{first} moves secretly:"]
            for label in (f"u{depth}", f"d{depth}"):
                reply = [f"{second} moves:", *branches([f"l{depth}", f"r{depth}"], depth, 0.4)]
                lines += [f"    {label}:", *(" " * 8 + line for line in reply)]
            return lines
        left[0] -= 1
        return [f"{rng.choice(players)} moves:", *branches("abc"[: rng.choice([2, 2, 3])], depth, 0.7)]

    heading = [f"players {', '.join(players)}", *(["param p in [0, 2]"] if parameter else [])]
    return "\n".join([*heading, *node(0)]) + "\n"


def reached(tree, play):
    odds = chances(tree, {at: play.get(at, (Formula(0),) * len(at.actions)) for at in tree.members})
    return {at: play[at] for at, nodes in tree.members.items() if any(sign(odds[node]) for node in nodes)}


def can_equal(region, pairs, point):
    equal = (where(own.substitute(point) - value, Signs.EQ) for own, value in pairs)
    return sample(intersection([region.substitute(point), *equal])) is not None


def has_course(families, point, path, payoffs):
    for family in (family for family in families if path.keys() <= family.play.keys()):
        pairs = [pair for at in path for pair in zip(family.play[at], path[at])]
        try:
            if can_equal(family.when, [*pairs, *zip(family.payoffs, payoffs)], point):
                return True
        except ZeroDivisionError:  # the family does not hold at this point
            continue
    return False


def assert_same_courses(text, concept="spe", selection="all"):
    game = build(text)
    whole = solved(game, concept, selection)
    paths = courses_of_play(game, Question(Concept(concept), Selection(selection)), Work()).paths
    assert not paths.missing
    points = [*telling_points(whole), *telling_points(paths)]
    assert_same_at({tuple(point.values()): point for point in points}.values(), whole, paths)


def assert_same_at(points, whole, paths):
    for point in points:
        tree = tree_at(whole.game, point)
        for one, other in ((whole, paths), (paths, whole)):
            for member in (member for family in one.families for member in members(family, point, 5)):
                assert has_course(other.families, point, reached(tree, member.play), member.payoffs), (point, member)


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4, 6, 7, 8, 10, 11])
@pytest.mark.parametrize("parameter", [False, True])
@pytest.mark.parametrize("selection", ["all", "pure"])
@pytest.mark.parametrize("concept", ["spe", "nash"])
def test_courses_are_those_of_the_full_list(concept, selection, parameter, seed):
    size = 4 if (concept, selection) == ("nash", "all") else 5
    assert_same_courses(tree_with_ties(seed, parameter, decisions=size), concept, selection)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("concept", ["pbe", "sequential"])
def test_courses_with_beliefs(concept, seed):
    assert_same_courses(tree_with_ties(seed, decisions=4), concept)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("concept", ["spe", "nash"])
def test_three_players_with_costs(concept, seed):
    assert_same_courses(tree_with_ties(seed, players="ABC", decisions=4).replace("\n", "\ncosts\n", 1), concept)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("selection", ["all", "pure"])
def test_supports_with_threats_agree_with_the_full_list(monkeypatch, selection, seed):
    monkeypatch.setattr("symgame.solve.finite.courses.stages.FEW_COMBINATIONS", 0)
    assert_same_courses(tree_with_ties(100 + seed, seed % 2, decisions=6), "spe", selection)


@pytest.mark.parametrize("concept", ["spe", "nash", "sequential"])
@pytest.mark.parametrize("text", [THREAT, *map(card_game, range(4))])
def test_small_decks_have_subgames_of_their_own(text, concept):
    game = build(text)
    whole, paths = solved(game, concept), courses_of_play(game, Question(Concept(concept)), Work()).paths
    points = [{game.parameters[0]: Formula(count)} for count in range(4)]
    assert_same_at([point for point in points if holds_at(game.domain, point)], whole, paths)


@pytest.mark.parametrize("seed", range(12))
def test_every_equilibrium_takes_a_line_of_the_first_subgame(seed):
    game = build(tree_with_ties(200 + seed, decisions=4))
    tree, (search,) = game.shape, searches(game, Question(), Work())
    search.subgames.solve(0)
    lines = subgame_case(search, game).subgames[0].equilibria
    for play in (play for play in grid(tree.members, 2) if lines and is_equilibrium(tree, 1, play)):
        paid = [payoff(tree, play, player) for player in range(2)]
        assert has_course([line.family for line in lines], {}, {at: play[at] for at in lines[0].family.play}, paid)
