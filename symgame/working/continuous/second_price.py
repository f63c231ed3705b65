"""Games like a second-price auction: a pick decides only which of two results comes about, and not what either pays.

The best pick then leaves the mover indifferent at a tie. It is proved best in every state, so no expectation is needed.
"""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, Variable, simplify, union
from symgame.calculus.distributions import expected, supports
from symgame.calculus.functions import calls_in, depends_on, derivative, substitute
from symgame.calculus.integration import Piece, joined_pieces, region_depends_on
from symgame.calculus.signs import holds, possible, projected, with_values
from symgame.model.continuous.profiles import plays
from symgame.model.continuous.rules import Choice, ContinuousGame, Draw, End, Node, Pick, Split, Type, nodes_from
from symgame.working.continuous.claims import always, never
from symgame.working.steps import Step

Cases = list[tuple[Region, Formula]]


class Contest(NamedTuple):
    """What one mover faces, for one draw of the types that come from lists."""

    choice: Choice
    bar: Formula  # the pick at which the result changes, in the rival's pick
    gains: Cases  # from being above the bar and not below it, in cases of the drawn numbers
    payoffs: Cases


class SafePick(NamedTuple):
    choice: Choice
    pick: Formula
    bar: Formula
    gains: Cases  # against the rival's strategy, unless the pick is dominant


@dataclass(frozen=True)
class SafePicks(Step):
    picks: tuple[SafePick, ...]
    are_dominant: bool  # otherwise each is best against the other's strategy, whatever the other's type
    amounts: tuple[Formula, ...]  # the expected payoffs and reports, if each has one formula
    has_others: bool = False  # whether the answer has further equilibria


def safe_picks(game: ContinuousGame) -> SafePicks | None:
    """For two players who each pick one number, at once."""
    picks = [choice.variable for choice in game.choices]
    if len({choice.player for choice in game.choices}) != 2 or any(c.labels or c.seen & {*picks} for c in game.choices):
        return None
    if any(isinstance(node, Draw) and any(depends_on(x, picks) for x in node.odds) for node in nodes_from(game.root)):
        return None
    contests = [_contest(choice, cases, game) for choice in game.choices for cases in _states(choice, game)]
    found = [(each, _indifferent(each, game)) for each in contests if each]
    profile = {each.choice: pick for each, pick in found if pick is not None}
    if len(found) < len(contests) or any(pick is None or pick != profile[each.choice] for each, pick in found):
        return None
    are_dominant = all(_is_best(each, profile[each.choice], {}, game) for each, _ in found)
    if are_dominant and any(each.gains[1:] for each, _ in found):
        return None
    shown: dict[Choice, SafePick] = {}
    for each, _ in found:
        rivals = {} if are_dominant else {c.variable: x for c, x in profile.items() if c != each.choice}
        if not are_dominant and not (each.gains[1:] and _is_best(each, profile[each.choice], rivals, game)):
            return None
        gains = [(when, substitute(gain, rivals)) for when, gain in each.gains]
        shown.setdefault(each.choice, SafePick(each.choice, profile[each.choice], substitute(each.bar, rivals), gains))
    rules = {choice: ((Region.EVERYWHERE, pick),) for choice, pick in profile.items()}
    ends = [Piece(end.when, end.amounts) for end in plays(game.root, rules, game.domain & supports(game.draws))]
    mean, *others = joined_pieces(expected(ends, game.draws, game.domain))
    return SafePicks(
        tuple(sorted(shown.values(), key=lambda each: each.choice.player)), are_dominant, () if others else mean.values
    )


def _states(choice: Choice, game: ContinuousGame) -> Iterator[Cases]:
    """The mover's payoffs, for each draw from the lists that leads to the choice."""

    def ends(node: Node, drawn: tuple[Type, ...], when: Region, is_past: bool) -> Iterator[tuple[object, Region, End]]:
        match node:
            case End() if is_past and possible(when).cells:
                yield drawn, when, node
            case Draw(types, _, children):
                for kind, child in zip(types, children):
                    yield from ends(child, (*drawn, kind), when, is_past)
            case Pick() | Split():
                is_past = is_past or (isinstance(node, Pick) and node.choice == choice)
                for region, child in zip(node.regions, node.children):
                    yield from ends(child, drawn, when & region, is_past)

    states: dict[object, Cases] = {}
    for drawn, when, end in ends(game.root, (), game.domain & supports(game.draws), False):
        states.setdefault(drawn, []).append((when, end.amounts[choice.player] * game.better))
    return iter(states.values())


def _contest(choice: Choice, payoffs: Cases, game: ContinuousGame) -> Contest | None:
    own, rivals = choice.variable, [other.variable for other in game.choices if other.player != choice.player]
    borders = {f for when, _ in payoffs for f in when.polynomials if depends_on(f, [own]) and depends_on(f, rivals)}
    if len(borders) != 1 or depends_on(rate := derivative(border := borders.pop(), own), [own, *rivals]):
        return None
    if calls_in([border]) or not always(rate, Signs.NE, game.domain):
        return None
    bar, picks = Formula(own) - border / rate, [own, *rivals]
    above, below = (
        [(when, x) for when, x in payoffs if not never(when & holds(Formula(own) - bar, side))]
        for side in (Signs.GT, Signs.LT)
    )
    if any(depends_on(x, [own]) for _, x in above + below):
        return None
    gains: dict[Formula, list[Region]] = {}
    for (high, won), (low, lost) in itertools.product(above, below):
        gains.setdefault(won - lost, []).append(projected(high, picks) & projected(low, picks))
    inside = game.domain & supports(game.draws)
    cases = [(simplify(union(whens), inside), gain) for gain, whens in gains.items() if not never(union(whens))]
    if not cases or any(not never(a & b & inside) for (a, _), (b, _) in itertools.combinations(cases, 2)):
        return None
    return Contest(choice, bar, cases, payoffs)


def _indifferent(contest: Contest, game: ContinuousGame) -> Formula | None:
    """The bar at which the gain is zero, if the rival has the same type."""
    choice, bar, (_, gain) = contest.choice, contest.bar, contest.gains[0]
    rivals = [other.variable for other in game.choices if other != choice and depends_on(bar, [other.variable])]
    unseen = [draw.variable for draw in game.draws if draw.variable not in choice.seen]
    if len(rivals) != 1 or depends_on(bar, unseen) or not (rate := derivative(bar, rivals[0])):
        return None
    if not always(fall := -derivative(gain, rivals[0]) / rate, Signs.GT, game.domain):
        return None
    pick = bar + gain / fall
    pick = substitute(pick, dict.fromkeys(unseen, Formula(min(choice.seen)))) if choice.seen else pick
    if depends_on(pick, [*rivals, *unseen]):
        return None
    node = next(node for node in nodes_from(game.root) if isinstance(node, Pick) and node.choice == choice)
    outside = game.domain & supports(game.draws) & ~node.interval.around(pick)
    return pick if never(outside) and not region_depends_on(node.regions[0], rivals) else None


def _is_best(contest: Contest, pick: Formula, rivals: Mapping[Variable, Formula], game: ContinuousGame) -> bool:
    def put(cases: Sequence[tuple[Region, Formula]], values: Mapping[Variable, Formula]) -> Cases:
        return [(with_values(when, values), substitute(x, values)) for when, x in cases]

    pairs = itertools.product(
        put(contest.payoffs, {**rivals, contest.choice.variable: pick}), put(contest.payoffs, rivals)
    )
    return all(always(x - y, Signs.GE, here & there & game.domain) for (here, x), (there, y) in pairs)
