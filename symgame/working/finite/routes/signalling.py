"""Arranges the candidates of a signalling game as a course does: separating, pooling, and then semi-separating."""

import itertools
from collections import Counter

from symgame.algebra import Formula
from symgame.working.claims import Fact
from symgame.working.finite.records.choices import (
    ActionPayoffs,
    FailedCandidate,
    FailedCandidates,
    FreeMessages,
    Named,
    Opening,
    Replies,
    Requires,
)
from symgame.working.finite.records.results import Found
from symgame.working.finite.search.search_state import SearchState, unknowns_in
from symgame.working.finite.search.signals import free_messages, is_first_naming, is_long_talk
from symgame.working.steps import Begin, Omitted, Split, Step, Steps, Subcase, Topic, every

KINDS = {"separating": Topic.SEPARATING, "pooling": Topic.POOLING, "semi-separating": Topic.SEMI_SEPARATING}
MOST_IN_FULL = 5  # candidates of one kind


def by_kind(steps: Steps, stage: SearchState) -> list[Steps]:
    """What comes before the candidates, and then a part for each kind. None if the steps end in other cases."""
    *before, last = steps
    if not isinstance(last, Split) or not last.cases[0].kind:
        return []
    cases = last.cases
    if messages := free_messages(stage.tree):
        before.append(FreeMessages(messages, is_long_talk(stage.game.shape)))
        cases = tuple(case for case in cases if is_first_naming(messages, [play.support for play in case.supposing]))
    opening = [step for step in before if isinstance(step, Opening)]  # each part says it
    kinds = ((topic, [case for case in cases if case.kind == kind]) for kind, topic in KINDS.items())
    parts = ((Begin(topic), *opening, *_worked(own)) for topic, own in kinds if own)
    return [tuple(step for step in before if step not in opening), *parts]


def _worked(cases: list[Subcase]) -> Steps:
    """Of many candidates, those that fail are summed up after the first."""
    failing = [case for case in cases if not any(every(Found, case)) and not any(every(Omitted, case))]
    rest = failing[1:] if len(cases) > MOST_IN_FULL and failing[2:] else []
    table = (FailedCandidates(tuple(map(_failed, rest))),) if rest else ()
    return (Split(tuple(case for case in cases if not any(case is other for other in rest))), *table)


def _failed(case: Subcase) -> FailedCandidate:
    conditions = [step for step in case.steps if isinstance(step, Requires)]
    is_direct = len(conditions) == 1 and isinstance(conditions[0].claim, Fact) and not conditions[0].holds
    replies = tuple(step for step in case.steps if isinstance(step, Replies) and len(step.left) == 1)
    return FailedCandidate(case.supposing, replies, conditions[0] if is_direct else None)


def with_letters_named(parts: list[Steps], named: Named) -> Steps:
    """Each part names the letters that it needs, so that it can be read alone."""
    steps = list[Step]()
    for part in parts:
        heading = [*itertools.takewhile(lambda step: isinstance(step, Begin | Opening), part)]
        unseen = (*every(FailedCandidates, part), *(each for each in every(ActionPayoffs, part) if each.belief))
        used = unknowns_in(Counter(every(Formula, part)) - Counter(every(Formula, unseen)))
        new = tuple(play for play in named.plays if used & unknowns_in(play.odds))
        steps += [*heading, *([Named(new)] if new else []), *part[len(heading) :]]
    return tuple(steps)
