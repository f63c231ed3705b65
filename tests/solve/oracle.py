"""Equilibrium by its definition, in exact numbers, and ways to look inside families. No solver code is used."""

import itertools
import random
from pathlib import Path

from symgame.algebra import ZERO, Formula, Region, Signs, holds_at, reduced, sample, sign, total, where
from symgame.algebra.radicals import value_at
from symgame.elaborate import Source
from symgame.model.finite.play import substituted
from symgame.model.finite.tree import Chance, Leaf
from symgame.solve.answers import Concept, Question, Selection
from symgame.solve.finite.equilibria import solve
from symgame.solve.work import Work

ROOT = Path(__file__).parents[2]


def example(name):
    return (ROOT / "examples" / f"{name}.game").read_text(encoding="utf-8")


def build(text):
    return Source.read(text).build()


def solved(game, concept="spe", selection="all", symmetric=False):
    game = build(game) if isinstance(game, str) else game
    answer = solve(game, Question(Concept(concept), Selection(selection), symmetric), Work())
    assert not answer.missing
    return answer


def tree_at(game, point):
    (piece,) = (piece for piece in game.pieces if holds_at(piece.when, point))
    return substituted(piece.tree, point)


def payoff(tree, play, player, start=0):
    node = tree.nodes[start]
    if isinstance(node, Leaf):
        return node.payoffs[player]
    odds = node.odds if isinstance(node, Chance) else play[node.at]
    return reduced(total(p * payoff(tree, play, player, child) for p, child in zip(odds, node.children) if p))


def mixes(size, steps):
    picks = itertools.combinations_with_replacement(range(size), steps)
    return [tuple(Formula(pick.count(action), steps) for action in range(size)) for pick in picks]


def grid(sets, steps):
    sets = list(sets)
    return [dict(zip(sets, choice)) for choice in itertools.product(*(mixes(len(at.actions), steps) for at in sets))]


def below(tree, starts):
    return {at for at, nodes in tree.members.items() if any(s <= n < tree.ends[s] for s in starts for n in nodes)}


def has_regret(tree, better, play, player, weights):
    """Whether some pure plan does better from the weighted nodes on."""

    def earned(profile):
        return total(weight * payoff(tree, profile, player, node) for node, weight in weights.items())

    own, now = [at for at in below(tree, weights) if at.player == player], earned(play)
    return any(sign((earned({**play, **plan}) - now) * better) > 0 for plan in grid(own, 1))


def subgames(tree):
    def is_closed(node):
        sets = below(tree, [node])
        return sets and all(node <= other < tree.ends[node] for at in sets for other in tree.members[at])

    return list(filter(is_closed, range(len(tree.nodes))))


def is_equilibrium(tree, better, play, concept="spe"):
    roots = [0] if concept == "nash" else subgames(tree)
    players = range(tree.player_count)
    return not any(has_regret(tree, better, play, player, {root: Formula(1)}) for root in roots for player in players)


def chances(tree, play, root=0):
    found = {root: Formula(1)}
    for position in range(root, tree.ends[root]):
        node = tree.nodes[position]
        if node.children:
            odds = node.odds if isinstance(node, Chance) else play[node.at]
            found |= {child: found[position] * p for child, p in zip(node.children, odds)}
    return found


def bayes(tree, play):
    """The beliefs that Bayes' rule fixes from the root or from a subgame."""
    fixed = {}
    for root in {0, *subgames(tree)}:
        reach = chances(tree, play, root)
        for at, nodes in tree.members.items():
            if sign(whole := total(reach.get(node, ZERO) for node in nodes)):
                fixed[at] = tuple(reduced(reach[node] / whole) for node in nodes)
    return fixed


def is_perfect_bayesian(tree, better, play, beliefs):
    if any(sign(a - b) for at, fixed in bayes(tree, play).items() for a, b in zip(fixed, beliefs[at])):
        return False
    return not any(
        has_regret(tree, better, play, at.player, dict(zip(nodes, beliefs[at]))) for at, nodes in tree.members.items()
    )


def at_values(family, values):
    values = values | {letter: value_at(radical, values) for letter, radical in family.radicals.items()}
    return family.substitute(values)


def members(family, point, count=3):
    """Some of the family's equilibria at the point, as families with nothing free."""
    region, rng, found = family.when.substitute(point), random.Random(1), []
    for attempt in range(count if family.free else 1):
        cut = Region.EVERYWHERE
        if attempt:
            cut = where(Formula(rng.choice(family.free)) - Formula(rng.randint(0, 6), 6), rng.choice(list(Signs)[1:7]))
        if (values := sample(region & cut)) is not None:
            found.append(at_values(family, point | values))
    return found


def listed(answer, point, count=3):
    return [member for family in answer.families for member in members(family, point, count)]


def contains(answer, point, play, beliefs=None):
    """Whether some family has this play at the point, with these beliefs or with any."""
    for family in answer.families:
        pairs = [pair for at in play for pair in zip(family.play[at], play[at])]
        pairs += [pair for at in beliefs or () for pair in zip(family.beliefs[at], beliefs[at])]
        values = point | {f.variables[0]: p for f, p in pairs if f in map(Formula, family.free)}
        if sample(family.when.substitute(values)) is not None:
            values |= {letter: value_at(radical, values) for letter, radical in family.radicals.items()}
            if not any(sign(formula.substitute(values) - p) for formula, p in pairs):
                return True
    return False


def telling_points(answer):
    """Values of the parameters in the domain: a coarse grid, and each rational threshold with its neighbours."""
    game, step = answer.game, Formula(1, 97)
    coarse = [Formula(n, 6) for n in (1, 3, 4)] if len(game.parameters) > 1 else [Formula(1, 7)]
    points = [dict(zip(game.parameters, values)) for values in itertools.product(coarse, repeat=len(game.parameters))]
    lines = {c.polynomial for family in answer.families for cell in family.when.cells for c in cell}
    for parameter in game.parameters[:1]:
        for start in points[:2]:
            others = {variable: value for variable, value in start.items() if variable != parameter}
            for line in sorted((line.substitute(others) for line in lines), key=lambda line: line.key):
                if line.variables == (parameter,) and line.degree() == 1:
                    constant, slope = line.coefficients(parameter)
                    points += [start | {parameter: -constant / slope + n * step} for n in (-1, 0, 1)]
    distinct = {tuple(point.values()): point for point in points}
    return [point for point in distinct.values() if holds_at(game.domain, point)]


def assert_right_at(answer, point, steps=2):
    """What is listed is an equilibrium with the stated payoffs, and every equilibrium on a grid is listed."""
    game, concept = answer.game, answer.question.concept
    tree, found = tree_at(game, point), listed(answer, point)
    assert found or answer.question.selection is Selection.PURE, point
    for member in found:
        assert all(sign(p) >= 0 for p in member.formulas()), point
        assert all(sign(total(mix) - 1) == 0 for mix in (*member.play.values(), *member.beliefs.values())), point
        assert is_equilibrium(tree, game.better, member.play, concept), (point, member)
        assert not concept.has_beliefs or is_perfect_bayesian(tree, game.better, member.play, member.beliefs), point
        assert not any(sign(payoff(tree, member.play, i) - paid) for i, paid in enumerate(member.payoffs)), point
    if answer.question.selection is Selection.ONE:
        assert len(found) == 1, point
    elif not concept.has_beliefs and not answer.question.symmetric:
        for play in grid(tree.members, 1 if answer.question.selection is Selection.PURE else steps):
            assert contains(answer, point, play) == is_equilibrium(tree, game.better, play, concept), (point, play)
