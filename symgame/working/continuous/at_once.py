"""The same game with its picks made at the same time, as a benchmark for moves in turn."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from symgame.algebra import Formula, Kind, Region, Signs, Variable, intersection, simplify
from symgame.algebra.generic import is_on_knife_edge
from symgame.calculus.functions import depends_on, derivative, letters_in, substitute
from symgame.calculus.signs import holds, with_values
from symgame.model.continuous.rules import Choice, ContinuousGame, End, Node, Pick, Split, nodes_from, with_children
from symgame.model.family import Family
from symgame.solve.answers import Question
from symgame.solve.continuous.equilibria import Courses, solve
from symgame.solve.work import Work
from symgame.working.continuous.claims import covers
from symgame.working.continuous.equations import equation, solved_for, vanishes
from symgame.working.continuous.main_case import definite
from symgame.working.continuous.pieces import values_of
from symgame.working.continuous.records import Solving
from symgame.working.continuous.slopes import derivatives_by_term

MOST_CONDITIONS = 2
MOST_PICKS = 4


class Condition(NamedTuple):
    terms: tuple[Formula, ...]  # of the slope, one for each logarithm, root or power in the payoff
    solving: Solving
    is_concave: bool  # whether the player's whole payoff is, in their own picks


class AtOnce(NamedTuple):
    """The only outcome of each game in this case of the parameters."""

    case: Region
    in_turn: Family[Choice]
    at_once: Family[Choice]
    conditions: dict[Choice, Condition]  # of the first order at once; none if they do not settle the picks


def played_at_once(answer: Courses, work: Work) -> AtOnce | None:
    """None unless the players only pick numbers, and at once nothing changes or each payoff is at a strict peak.

    That leaves out a wage, a tax or a wholesale price, which nothing but the later reply holds down.
    """
    game = answer.game
    if not _has_only_picks(game) or not answer.families:
        return None
    other = solve(replace(game, root=_unseen(game.root, game)), Question(), work)
    if other.missing:
        return None
    if len(answer.families) == len(other.families) == 1 and _is_among(other.families[0], answer.families[0], game):
        same = other.families[0].with_roots_as_functions()
        return AtOnce(Region.EVERYWHERE, same, same, _first_order(game, same, game.domain))
    for at_once in (family.with_roots_as_functions() for family in other.families if not family.free):
        for in_turn in (family for family in answer.families if not family.free):
            case = simplify(in_turn.when & at_once.when, game.domain)
            if len(case.cells) != 1 or len(case.cells[0]) > MOST_CONDITIONS or is_on_knife_edge(case):
                continue
            case = intersection(holds(f, signs.both(Signs.NE)) for f, signs in case.cells[0])
            given = case & game.domain
            is_alone = _is_one_outcome(answer.families, given) and _is_one_outcome(other.families, given)
            if is_alone and (conditions := _first_order(game, at_once, given)):
                return AtOnce(case, in_turn.with_roots_as_functions(), at_once, conditions)
    return None


def played_in_reverse(game: ContinuousGame, work: Work) -> Courses | None:
    """For two players with a pick each: the last mover commits to a pick, and the other sees it."""
    first, second = game.root, game.root.children[0]
    if not (isinstance(first, Pick) and isinstance(second, Pick) and len(game.choices) == len(game.players) == 2):
        return None
    leads = replace(second.choice, index=first.choice.index, seen=frozenset())
    follows = replace(first.choice, index=second.choice.index, seen=frozenset([leads.variable]))
    root = replace(second, choice=leads, children=(replace(first, choice=follows, children=second.children),))
    answer = solve(replace(game, root=root), Question(), work)
    return None if answer.missing else answer


def only_outcome(families: Sequence[Family[Choice]], given: Region) -> Family[Choice] | None:
    found = next((family for family in families if covers(family.when, given) and not family.free), None)
    return found.with_roots_as_functions() if found and _is_one_outcome(families, given) else None


def _is_among(point: Family[Choice], outcomes: Family[Choice], game: ContinuousGame) -> bool:
    """Whether it is one of these outcomes for all values of the parameters, and they all pay the same."""
    if point.free or point.payoffs != outcomes.payoffs or not covers(point.when, game.domain):
        return False
    values = values_of(point)
    is_alike = all(substitute(x, values) == values[variable] for variable, x in values_of(outcomes).items())
    return is_alike and covers(with_values(outcomes.when, values), game.domain)


def _has_only_picks(game: ContinuousGame) -> bool:
    nodes = list(nodes_from(game.root))
    picks = [node for node in nodes if isinstance(node, Pick)]
    ends = (end for pick in picks for end in pick.interval[:2] if isinstance(end, Formula))
    return (
        all(isinstance(node, Pick | Split | End) for node in nodes)
        and not (game.draws or game.before_averaging)
        and len(picks) == len(game.choices) <= MOST_PICKS
        and {choice.player for choice in game.choices} == set(range(len(game.players)))
        and any(choice.seen - _own(choice, game) for choice in game.choices)
        and not any(letter.kind is Kind.FREE for letter in letters_in(ends))
    )


def _own(choice: Choice, game: ContinuousGame) -> frozenset[Variable]:
    return frozenset(each.variable for each in game.choices if each.player == choice.player)


def _unseen(node: Node, game: ContinuousGame) -> Node:
    if isinstance(node, Pick):
        node = replace(node, choice=replace(node.choice, seen=node.choice.seen & _own(node.choice, game)))
    return with_children(node, (_unseen(child, game) for child in node.children))


def _is_one_outcome(families: Sequence[Family[Choice]], given: Region) -> bool:
    return sum(bool(simplify(family.when & given).cells) for family in families) == 1


def _first_order(game: ContinuousGame, family: Family[Choice], given: Region) -> dict[Choice, Condition]:
    """Empty unless every pick is where its slope is zero, and the second-order conditions hold strictly."""
    node, values, inside = game.root, values_of(family), given
    while not isinstance(node, End):
        assert isinstance(node, Pick | Split)
        reached = (x for x in zip(node.regions, node.children) if covers(with_values(x[0], values), given))
        if not (branch := next(reached, None)):
            return {}
        inside, node = inside & branch[0], branch[1]
    found, is_smooth = {}, not any(isinstance(each, Split) for each in nodes_from(game.root))
    for choice in game.choices:
        slope = derivative(node.amounts[choice.player], choice.variable)
        own, payoff = sorted(_own(choice, game)), node.amounts[choice.player] * game.better
        hessian = tuple(tuple(derivative(derivative(payoff, x), y) for x in own) for y in own)
        if not depends_on(slope, [choice.variable]) or not vanishes(slope, values):
            return {}
        if definite(tuple(tuple(substitute(x, values) for x in row) for row in hessian), given) != Region.EVERYWHERE:
            return {}
        found[choice] = Condition(
            derivatives_by_term(node.amounts[choice.player], choice.variable)[0],
            solved_for(equation(slope), choice.variable, inside, values),
            is_smooth and definite(hessian, inside) == Region.EVERYWHERE,
        )
    return found
