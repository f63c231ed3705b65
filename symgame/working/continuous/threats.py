"""A threat that lets a Nash equilibrium of a game in two stages end otherwise than the subgame-perfect one."""

import itertools
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from symgame.algebra import ZERO, Formula, Region, Signs, Undecided, Variable, factors_of, simplify, union, without
from symgame.algebra.elimination import eliminate
from symgame.calculus.functions import RUIN, Undefined, depends_on, substitute
from symgame.calculus.signs import holds, with_values
from symgame.model.continuous.rules import Choice, Draw, End, Move, Node, Pick, Split, nodes_from
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.work import Work
from symgame.working.continuous.claims import always, covers, graph, never
from symgame.working.continuous.pieces import Decision, ends_of, is_knife_edge
from symgame.working.continuous.records import Piece

MOST_TRIED = 12


class Threat(NamedTuple):
    """After any first move but one, the later movers play `punishment`, and the first mover gets at most `bound`."""

    choice: Choice
    punishment: Mapping[Choice, Formula]
    bound: Formula
    piece: Piece  # of the first mover's payoff, when the later movers play an equilibrium
    sustained: Region  # the first moves at which that is at least the bound
    exposed: Region  # first moves after which the piece's later play, and not the punishment, is the equilibrium


def threat_in(answer: Courses, work: Work) -> Threat | None:
    """For a first mover who picks one number and never moves again. It sustains moves that are not best for them."""
    game, whole = answer.game, answer.whole
    if whole is None or not whole.inner or len(whole.stage.moves) != 1 or not isinstance(game.root, Pick):
        return None
    decision, (first, *later) = Decision(game, whole, whole.stage.agents[0], work), game.choices
    if any(choice.player == first.player for choice in later) or any(outcome.free for outcome in whole.stage.outcomes):
        return None
    if len({choice.player for choice in later if not choice.labels}) > 1:
        return None  # rivals who shut down or flood the market together make no natural threat
    for punishment, ends in itertools.islice(_fixed_plays(game.root.children[0], decision), MOST_TRIED):
        payoffs = [(when, payoff * game.better) for when, payoff in ends]
        bounds = [payoff for _, payoff in payoffs if not depends_on(payoff, [first.variable])]
        for bound, piece in itertools.product([*bounds, ZERO], decision.pieces):
            if RUIN in bound.variables or not all(always(x - bound, Signs.LE, when) for when, x in payoffs):
                continue
            value, inside = piece.payoff.result, piece.when & decision.feasible
            if not piece.later or not depends_on(value, [first.variable]) or is_knife_edge(piece.when):
                continue
            sustained = inside & holds(value - bound, Signs.GE)
            gaps = ((family, value - family.payoffs[first.player] * game.better) for family in answer.families)
            if all(
                _has_room(sustained & holds(gap, Signs.LT), f.when & game.domain, first.variable) for f, gap in gaps
            ):
                same = graph({c.variable: x for c, x in piece.later.items() if c in punishment})
                carried_out = with_values(same, {c.variable: x for c, x in punishment.items()})
                elsewhere = union(other.when for other in decision.pieces if other is not piece)
                exposed = simplify(without(inside, elsewhere | carried_out), decision.feasible)
                return Threat(first, punishment, bound, piece, simplify(sustained, game.domain), exposed)
    return None


def _has_room(moves: Region, given: Region, variable: Variable) -> bool:
    """Whether there is such a move for all values of the parameters."""
    return not any(letter.call for letter in moves.variables) and covers(eliminate(moves, [variable]), given)


Ends = list[tuple[Region, Formula]]


def _fixed_plays(node: Node, decision: Decision) -> Iterator[tuple[dict[Choice, Formula], Ends]]:
    """Ways to play on that ignore the first move, each with what the first mover then gets."""
    later = {each.choice: each for each in nodes_from(node) if isinstance(each, Pick | Move)}
    for actions in itertools.product(*(_actions(each, decision) for each in later.values())):
        play = dict(zip(later, actions))
        made: dict[Choice, Formula] = {}
        try:
            ends = list(_ends(node, play, decision.feasible, decision.agent.player, made))
        except (ZeroDivisionError, Undefined, Undecided):
            continue
        yield made, ends


def _actions(node: Pick | Move, decision: Decision) -> list[Formula]:
    """Each label; or the ends of the interval, and the picks that leave nothing to the first mover."""
    if isinstance(node, Move):
        return list(map(Formula, range(len(node.choice.labels))))
    variable = node.choice.variable
    amounts = (each.amounts[decision.agent.player] for each in nodes_from(node) if isinstance(each, End))
    zeros = (x for amount in amounts for f in factors_of(amount) for x in ends_of(holds(f, Signs.EQ), variable))
    picks = [choice.variable for choice in decision.game.choices]
    points = [
        *ends_of(node.regions[0], variable),
        *(x.substitute(dict.fromkeys(picks, ZERO)) for x in zeros if x.is_polynomial),
    ]
    fixed = (x for x in dict.fromkeys(points) if not depends_on(x, picks))
    return [x for x in fixed if covers(with_values(node.regions[0], {variable: x}), decision.feasible)]


def _ends(
    node: Node, play: Mapping[Choice, Formula], when: Region, player: int, made: dict[Choice, Formula]
) -> Iterator[tuple[Region, Formula]]:
    """It notes in `made` the choices that are reached."""
    values = {choice.variable: action for choice, action in play.items()}
    match node:
        case End():
            yield when, substitute(node.amounts[player], values)
        case Pick(choice) | Move(choice):
            made[choice] = play[choice]
            branch = int(play[choice].number or 0) if choice.labels else 0
            yield from _ends(node.children[branch], play, when, player, made)
        case Split(regions, children):
            for region, child in zip(regions, children):
                if not never(inside := when & with_values(region, values)):
                    yield from _ends(child, play, inside, player, made)
        case Draw():
            raise Undecided
