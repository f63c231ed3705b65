"""The symmetric equilibria: players whom the game treats alike play alike, so the leaders' conditions are enough."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

from symgame.algebra import ZERO, Formula, Region, Signs, intersection, product, signs_on, total
from symgame.model.family import Family
from symgame.model.finite.sequence_form import Choice, SequenceForm
from symgame.model.finite.subgames import subgame_roots
from symgame.model.finite.tree import Tree
from symgame.solve.finite.families import (
    in_range,
    play_on,
    played_in_full,
    region_of,
    solved,
    support_conditions,
    unknowns_of,
)
from symgame.solve.finite.replies import played_values, realisation
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.supports import Support, Use
from symgame.solve.finite.symmetries import Symmetry
from symgame.solve.work import Work

TRYING = "trying the symmetric supports"

# The direct gain of a sequence, as a polynomial: a coefficient for each choice of sequences by the others.
Gain: TypeAlias = dict[tuple[int, ...], Formula]


def symmetric_equilibria(symmetry: Symmetry, stage: Stage, work: Work) -> Iterator[Family]:
    form, leaders = stage.form, sorted({*symmetry.leaders})
    gains = _leaders_gains(symmetry, stage)
    terms = sum(map(len, gains.values()))
    for support in _supports(form, [choice for leader in leaders for choice in form.followers[leader]], {}):
        work.spend(1 + terms // 1000, TRYING)
        if _plays_dominated_action(stage, support, gains):
            continue
        work.spend(terms // 20, TRYING)
        own = play_on(sorted(at for at in stage.tree.members if at.player in leaders), support)
        play = symmetry.copied(own, sorted(stage.tree.members))
        weights, values = realisation(form, play), [ZERO] * len(form.followers)
        for sequence, gain in gains.items():
            values[sequence] = total(
                payoff * product(weights[other] ** count for other, count in Counter(others).items())
                for others, payoff in gain.items()
            )
        conditions = in_range(own) + support_conditions(form, support, own, values, work)
        earned = played_values(form, play, values)
        payoffs = tuple(earned[leader] * stage.better for leader in symmetry.leaders)
        template = Family(Region.EVERYWHERE, unknowns_of(own), play, payoffs)
        yield from solved(template, conditions, stage.region & region_of(played_in_full(own, support)), work)


def _leaders_gains(symmetry: Symmetry, stage: Stage) -> dict[int, Gain]:
    """What a leader gets depends only on how many others play each of the leaders' sequences."""
    form, as_leader = stage.form, dict(enumerate(symmetry.leaders))
    for choice in form.choices:
        original, places = symmetry.originals[choice.at]
        as_leader |= {s: form.choice_at[original].sequences[place] for s, place in zip(choice.sequences, places)}
    rows: dict[int, dict[tuple[int, ...], list[Formula]]] = {}
    for leader in sorted({*symmetry.leaders}):
        for joint, payoffs in form.payoffs.items():
            others = tuple(sorted(as_leader[s] for player, s in enumerate(joint) if player != leader))
            rows.setdefault(joint[leader], {}).setdefault(others, []).append(payoffs[leader])
    return {s: {others: total(row) * stage.better for others, row in own.items()} for s, own in rows.items()}


def _plays_dominated_action(stage: Stage, support: Support, gains: dict[int, Gain]) -> bool:
    """Whether a last move in the support is weakly dominated against the support, which is then played in vain."""
    form = stage.form
    used = {s for at, uses in support.items() for s, use in zip(form.choice_at[at].sequences, uses) if use is Use.IN}
    used.update(range(stage.tree.player_count))
    for at in support:
        last = [s for s in form.choice_at[at].sequences if not form.followers[s]]
        met = {s: {others: f for others, f in gains.get(s, {}).items() if used.issuperset(others)} for s in last}
        for own, rival in itertools.product(used.intersection(last), last):
            gaps = (met[rival].get(others, ZERO) - met[own].get(others, ZERO) for others in met[own] | met[rival])
            if _is_gain(gaps, stage.region):
                return True
    return False


def _is_gain(gaps: Iterable[Formula], region: Region) -> bool:
    is_strict = False
    for gap in gaps:
        if not (signs := signs_on(gap, region)).within(Signs.GE):
            return False
        is_strict |= signs is Signs.GT
    return is_strict


def _supports(form: SequenceForm, ahead: list[Choice], chosen: Support) -> Iterator[Support]:
    """Every support on the sets that the leaders' own moves allow, smaller ones first."""
    if not ahead:
        yield chosen
        return
    choice, *rest = ahead
    for size in range(1, len(choice.sequences) + 1):
        for played in itertools.combinations(choice.sequences, size):
            uses = tuple(Use.IN if sequence in played else Use.OUT for sequence in choice.sequences)
            following = [later for sequence in played for later in form.followers[sequence]]
            yield from _supports(form, rest + following, chosen | {choice.at: uses})


def keeps_subgames(symmetry: Symmetry, tree: Tree) -> bool:
    """Whether each set lies in the same subgames as the one that it copies, so that they can be solved one by one."""
    roots = subgame_roots(tree)

    def within(nodes: list[int]) -> list[int]:
        return [root for root in roots if root <= nodes[0] < tree.ends[root]]

    copies = ((at, original) for at, (original, _) in symmetry.originals.items() if at != original)
    return all(within(tree.members[at]) == within(tree.members[original]) for at, original in copies)


def symmetric_part(symmetry: Symmetry, families: Iterable[Family], region: Region, work: Work) -> Iterator[Family]:
    """The members of the families in which everybody follows their leader."""
    for family in families:
        copied = symmetry.copied(family.play, family.play)
        alike = [(p - q, Signs.EQ) for at, mix in family.play.items() for p, q in zip(mix, copied[at])]
        if family.free:
            for cell in family.when.cells:
                yield from solved(family, [*cell, *alike], region, work)
        else:
            yield replace(family, when=intersection([family.when, region_of(alike)]))
