"""A stage in which two players choose labels at once, as the table that is left once later play is put in."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symgame.algebra import Formula, Region, Signs, intersection, simplify, union
from symgame.calculus.signs import holds, with_values
from symgame.solve.continuous.induction import Subgame
from symgame.working.claims import Relation
from symgame.working.continuous.claims import covers, graph, never
from symgame.working.continuous.intersection import require_agreement
from symgame.working.continuous.pieces import Decision
from symgame.working.continuous.records import Reduced, Switch

MOST_LABELS = 3
Profile = tuple[int, ...]


class Mixing(NamedTuple):
    """The equilibrium of a 2 × 2 table in which both mix. Each pair has an entry for each player."""

    odds: tuple[Formula, Formula]  # of the player's first label
    payoffs: tuple[Formula, Formula]
    when: Region


def mixing_in(table: Reduced, domain: Region) -> Mixing | None:
    """Where neither player is indifferent against a label, it is the only equilibrium in which anyone mixes."""
    if any(len(choice.labels) != 2 for choice in table.choices):
        return None
    odds, payoffs, when = list[Formula](), list[Formula](), domain
    for player in range(2):
        (a, b), (c, d) = own_payoffs(table, player)
        when &= holds((a - c) * (d - b), Signs.GT)  # the best reply turns on the other's label
        if never(when):
            return None
        odds.insert(0, chance := (d - b) / (a - c + d - b))
        payoffs.append(chance * a + (1 - chance) * b)
    return Mixing((odds[0], odds[1]), (payoffs[0], payoffs[1]), simplify(when, domain))


def own_payoffs(table: Reduced, player: int) -> list[list[Formula]]:
    """A row for each of the player's own labels."""
    return [[cell[player] for cell in line] for line in (zip(*table.cells) if player else table.cells)]


def reduced_game(subgame: Subgame, decisions: Sequence[Decision]) -> Reduced | None:
    """None unless each pair of labels leads to one pair of payoffs throughout."""
    stage = subgame.stage
    choices = [choice for decision in decisions for choice in decision.agent.choices]
    if len(decisions) != 2 or len(choices) != 2 or not all(0 < len(c.labels) <= MOST_LABELS for c in choices):
        return None
    if choices[0].player == choices[1].player:
        return None
    payoffs: dict[Profile, tuple[Formula, Formula]] = {}
    for profile in itertools.product(*(range(len(choice.labels)) for choice in choices)):
        at = {choice.variable: Formula(i) for choice, i in zip(choices, profile)}
        reached = [(with_values(each.when, at), each) for each in stage.outcomes]
        reached = [(when, each) for when, each in reached if not never(when & stage.given)]
        pairs = {(decisions[0].payoff(each), decisions[1].payoff(each)) for _, each in reached}
        if len(pairs) != 1 or not covers(union(when for when, _ in reached), stage.given):
            return None
        [payoffs[profile]] = pairs

    def content(profile: Profile) -> Iterator[Region]:
        for player, other in itertools.product(range(2), payoffs):
            if other[1 - player] == profile[1 - player]:
                yield holds(payoffs[profile][player] - payoffs[other][player], Signs.GE)

    stable = ((profile, intersection(content(profile)) & stage.given) for profile in payoffs)
    equilibria = tuple(
        (dict(zip(choices, map(Formula, profile))), simplify(when, stage.given))
        for profile, when in stable
        if not never(when)
    )
    require_agreement(
        subgame, union(when & graph({c.variable: x for c, x in play.items()}) for play, when in equilibria)
    )
    switches = []
    for player, (one, two) in itertools.product(range(2), itertools.combinations(payoffs, 2)):
        if one[1 - player] == two[1 - player]:
            relation = Relation(payoffs[one][player], Signs.GE, payoffs[two][player])
            when = holds(relation.gap, Signs.GE) & stage.given
            against, mover = (choices[1 - player], one[1 - player]), decisions[player].mover
            when = Region.NOWHERE if never(when) else simplify(when, stage.given)
            switches.append(Switch(mover, against, choices[player], one[player], two[player], relation, when))
    rows, columns = (range(len(choice.labels)) for choice in choices)
    cells = tuple(tuple(payoffs[i, j] for j in columns) for i in rows)
    return Reduced((choices[0], choices[1]), cells, tuple(switches), equilibria)
