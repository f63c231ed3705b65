"""From a support to its families of equilibria.

The actions in a support earn the same, and no plan that starts with another action earns more.
Those equations are solved where the support is played in full. Each solution is then taken up to
its boundary, where probabilities may be zero, so that it holds on the largest region it can.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

from symgame.algebra import ZERO, Formula, Region, Signs, Variable, intersection, total, unknown, variables_of, where
from symgame.algebra.systems import closure, solve_cell
from symgame.model.family import Family
from symgame.model.finite.play import expected_payoffs
from symgame.model.finite.sequence_form import SequenceForm
from symgame.model.finite.tree import InformationSet, Profile
from symgame.solve.finite.replies import Replies, direct_gains
from symgame.solve.finite.stage import Stage
from symgame.solve.finite.supports import Support, Use
from symgame.solve.work import Work

Conditions: TypeAlias = list[tuple[Formula, Signs]]


def probability(at: InformationSet, action: int) -> Variable:
    """The unknown for an action. Unknowns sort as the players, their sets and the actions do."""
    return unknown(f"P{at.player}_{at.index}_{action}", (at.player * 10**6 + at.index) * 10**5 + action)


def mix_over(unknowns: list[Variable | None]) -> tuple[Formula, ...]:
    """Probabilities that sum to 1: zero for None, and the last unknown stands for what the others leave."""
    *others, last = (variable for variable in unknowns if variable is not None)
    rest = 1 - total(map(Formula, others))
    return tuple(ZERO if variable is None else rest if variable == last else Formula(variable) for variable in unknowns)


def play_on(sets: Iterable[InformationSet], support: Support) -> Profile:
    """Unknown probabilities on the support, and on every action of a set that the support leaves open."""
    return {
        at: mix_over([None if use is Use.OUT else probability(at, i) for i, use in enumerate(uses)])
        for at in sets
        for uses in [support.get(at, (Use.TIED,) * len(at.actions))]
    }


def unknowns_of(*profiles: Profile) -> tuple[Variable, ...]:
    return variables_of(p for profile in profiles for mix in profile.values() for p in mix)


def in_range(*profiles: Profile) -> Conditions:
    """Every probability is at least 0, and so at most 1."""
    mixes = [mix for profile in profiles for mix in profile.values()]
    return [(bound, Signs.GE) for mix in mixes for p in mix if p.variables for bound in (p, 1 - p)]


def played_in_full(play: Profile, support: Support) -> Conditions:
    conditions = []
    for at, uses in support.items():
        for p, use in zip(play[at], uses):
            if use is Use.IN:
                conditions.append((p, Signs.GT))
            if uses.count(Use.IN) > (1 if use is Use.IN else 0):  # another action is played
                conditions.append((1 - p, Signs.GT))
    return conditions


def region_of(conditions: Conditions) -> Region:
    return intersection(where(formula, signs) for formula, signs in conditions)


def nash_conditions(stage: Stage, support: Support, play: Profile, work: Work) -> Conditions:
    return support_conditions(stage.form, support, play, direct_gains(stage.form, play, stage.better), work)


def support_conditions(
    form: SequenceForm, support: Support, play: Profile, gains: list[Formula], work: Work
) -> Conditions:
    values = list(gains)
    replies = Replies(form, gains, region_of(in_range(play)), work)
    conditions: Conditions = []
    for choice in reversed(form.choices):
        if choice.at in support:
            uses = list(zip(choice.sequences, support[choice.at]))
            best, *tied = (values[sequence] for sequence, use in uses if use is not Use.OUT)
            rivals = [plan for sequence, use in uses if use is Use.OUT for plan in replies.after(sequence)]
            conditions += [(best - value, Signs.EQ) for value in tied]
            conditions += [(best - plan.value, Signs.GE) for plan in rivals]
            values[choice.parent] += best
    return conditions


def support_families(stage: Stage, support: Support, work: Work) -> Iterator[Family]:
    """They hold every equilibrium in the stage's region that plays the support in full."""
    play = play_on(stage.tree.members, support)
    conditions = in_range(play) + nash_conditions(stage, support, play, work)
    inside = stage.region & region_of(played_in_full(play, support))
    for family in solved(
        Family(Region.EVERYWHERE, unknowns_of(play), play, ()), conditions, inside, work, generic=stage.generic
    ):
        yield replace(family, payoffs=expected_payoffs(stage.tree, family.play))


def solved(
    template: Family, conditions: Conditions, inside: Region, work: Work, *, generic: bool = False
) -> Iterator[Family]:
    """Solves the conditions for the template's free variables. The results cover `inside`, and reach beyond it."""
    skip = work.skip_knife_edge if generic else None
    for cell in (inside & region_of(conditions)).cells:
        for case in solve_cell(cell, template.free, work.spender("solving the indifference conditions"), skip):
            family = template.substitute(case.values)
            yield replace(family, when=closure(conditions, [*family.formulas(), *family.payoffs], case))
