"""With letters for the counts of a deck, the answer at each deck is that of the game with the counts set."""

import random

import pytest

from symgame.algebra import Formula, holds_at, is_empty
from symgame.elaborate import Source
from symgame.model.finite.tree import Decision
from symgame.solve.answers import Concept
from symgame.solve.finite.check import check
from symgame.solve.finite.table import table
from symgame.solve.work import Work
from tests.solve.oracle import contains, grid, listed, solved

THREAT = """
players Ann, Bob
integer param n >= 0
deck n of Low, 1 of High
deal a to Ann
Ann moves:
    out: 0, 2
    enter:
        Bob moves:
            fight: -1, -1
            share: 1, 1
"""


def card_game(seed):
    rng = random.Random(seed)

    def paid():
        return ", ".join(f"{rng.randint(-2, 2)} + ({rng.randint(-1, 1)})a" for _ in "AB")

    second = rng.choice(["", "deal b to B"])
    return f"""
players A, B
integer param n >= {1 if second else 0}
deck n of 0, {rng.choice("12")} of 1
deal a to A
{second}
A moves:
    out: {paid()}
    on:
        B moves:
            l: {paid()}
            r: {paid()}
"""


def same_sets(small, large):
    """For each set of the small deck's tree, that of the large deck's which the same moves lead to."""
    found, pending = {}, [(0, 0)]
    while pending:
        own, other = pending.pop()
        if isinstance(small.nodes[own], Decision):
            found[small.nodes[own].at] = large.nodes[other].at
        children = dict(zip(large.branches(other), large.nodes[other].children))
        pending += [(child, children[label]) for label, child in zip(small.branches(own), small.nodes[own].children)]
    return found


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("concept", "selection"), [("spe", "all"), ("spe", "pure"), ("spe", "one"), ("pbe", "all"), ("sequential", "pure")]
)
def test_each_deck_has_the_equilibria_of_its_own_tree(seed, concept, selection):
    source = Source.read(card_game(seed))
    symbolic = solved(source.build(), concept, selection)
    for point in ({source.parameters[0]: Formula(count)} for count in range(3)):
        if holds_at(source.domain, point):
            game = source.with_values({"n": point[source.parameters[0]]}).build()
            numeric = solved(game, concept, "all" if selection == "one" else selection)
            sets = same_sets(game.shape, symbolic.game.shape)
            assert listed(symbolic, point) or not numeric.families
            for member in listed(symbolic, point):
                assert contains(numeric, {}, {own: member.play[other] for own, other in sets.items()}), point
            for member in listed(numeric, {}) if selection != "one" else ():
                play = {other: member.play[own] for own, other in sets.items()}
                absent = [at for at in symbolic.game.shape.members if at not in play]
                assert all(contains(symbolic, point, play | rest) for rest in grid(absent, 1)), point


@pytest.mark.parametrize("concept", [Concept.SPE, Concept.PBE])
def test_a_threat_is_not_credible_once_the_card_is_known(concept):
    game = Source.read(THREAT).build()
    profile = dict.fromkeys(game.shape.members, (Formula(1), Formula(0)))
    when = check(game, profile, concept, Work()).when
    assert [holds_at(when, {game.parameters[0]: Formula(n)}) for n in (0, 1)] == [False, concept is Concept.SPE]


def test_a_subgame_is_cut_at_the_payoffs_of_the_small_deck():
    head, rules = THREAT.split("deal a to Ann\n")
    indented = "".join(f"        {line}\n" for line in ["deal a to Ann", *rules.splitlines()])
    game = Source.read(f"{head}Bob moves:\n    stop: 0, 0\n    go:\n{indented}").build()
    cases = table(game, truncated=True, work=Work()).cases
    at_zero = {game.parameters[0]: Formula(0)}
    assert {case.form.cells[1] for case in cases if holds_at(case.when, at_zero)} == {(Formula(1), Formula(1))}


def test_a_type_that_is_never_dealt_raises_no_objection():
    game = """
players S, R
integer param n >= 0
deck 1 of Weak, n of Strong
deal t to S
S moves:
    stay: 0, 0
    show off:
        R moves:
            fight:
                if t == Weak: payoff -2, 1
                else: payoff -1, -1
            yield:
                if t == Weak: payoff -1, 0
                else: payoff 1, 0
"""
    answer = solved(game, "pbe", "pure")
    verdicts = {
        n: {
            holds_at(label.intuitive, point)
            for family, label in zip(answer.families, answer.signalling)
            if family.payoffs[0] == 0 and not is_empty(family.when.substitute(point))
        }
        for n in (0, 1)
        for point in [{answer.game.parameters[0]: Formula(n)}]
    }
    assert verdicts == {0: {True}, 1: {False}}
