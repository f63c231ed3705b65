"""The mixed equilibria of a 2 × 2 × 2 table, with a case for each choice of who mixes and what the others play."""

import itertools
from collections.abc import Callable

from symgame.working.finite.records.payoff_tables import Marks
from symgame.working.finite.records.supports import NoLoneMixer
from symgame.working.finite.search.candidates import supposing
from symgame.working.finite.search.search_state import SearchState
from symgame.working.finite.search.suppositions import Search
from symgame.working.steps import Split, Steps, Subcase


def by_who_mixes(situation: SearchState, marks: Marks, arrive: Callable[[SearchState], Steps], search: Search) -> Steps:
    """One who mixes alone has both actions marked as best replies to the others' play."""
    choices = [[*((action,) for action in own), *([own] if own[1:] else [])] for own in marks.kept]
    cases, has_lone_mixer = [], False
    for supports in sorted(itertools.product(*choices), key=lambda own: sum(map(len, own))):
        mixers = [player for player, support in enumerate(supports) if support[1:]]
        cells = itertools.product(*supports)
        is_tied = len(mixers) == 1 and all((cell, mixers[0]) in marks.best | marks.partly for cell in cells)
        if mixers[1:] or is_tied:
            branch = supposing(situation, {at: supports[at.player] for at in situation.open})
            assert branch and branch.situation
            cases.append(Subcase(search.explore_or_omit(branch.situation, arrive), supposing=branch.supposing))
            has_lone_mixer |= is_tied
    return (NoLoneMixer(but_for_ties=has_lone_mixer), Split(tuple(cases)))
