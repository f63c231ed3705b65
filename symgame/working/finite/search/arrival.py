"""Turns a case in which every set is settled into a family of equilibria, and the step that states it."""

from collections.abc import Sequence
from dataclasses import replace

from symgame.algebra import (
    ONE,
    Formula,
    Region,
    Signs,
    Variable,
    equalities,
    signs_on,
    simplify,
    total,
)
from symgame.model.family import Family
from symgame.model.finite.play import expected_payoffs, is_pure, reach, substituted
from symgame.model.finite.structure import has_chance, is_simultaneous
from symgame.model.finite.subgames import subgame_roots
from symgame.model.finite.tree import Chance, Tree
from symgame.working.claims import sharpened
from symgame.working.finite.records.results import Found
from symgame.working.finite.search.action_payoffs import expectation
from symgame.working.finite.search.search_state import (
    SearchState,
    are_probabilities,
    unknowns_in,
    with_values,
)
from symgame.working.steps import Distribution, Mover


def arrival(situation: SearchState, whole: Tree, within: Region, skips_ties: bool) -> tuple[Family, Found]:
    situation = replace(situation, is_a_table=False)
    if unknowns_in(map(Formula, situation.region.variables)) and is_simultaneous(whole):
        values = equalities(simplify(situation.region))  # inequalities may have left a probability one value
        situation = with_values(situation, values) if unknowns_in(map(Formula, values)) else situation
    play, region = situation.play, situation.region
    copied = {at: situation.beliefs[model] for at, model in situation.copying.items() if model in situation.beliefs}
    beliefs = {**situation.beliefs, **copied}  # after a message that no type sends
    payoffs = expected_payoffs(substituted(whole, situation.values), play)
    mixes = [*play.values(), *beliefs.values()]
    free = tuple(sorted(unknowns_in(odds for mix in mixes for odds in mix)))
    family = Family(region, free, play, payoffs, beliefs)

    bounds = are_probabilities((Formula(letter), 1 - Formula(letter)) for letter in free)
    bounds &= are_probabilities(mix for mix in mixes if 1 - total(map(Formula, unknowns_in(mix))) in mix)
    believed = tuple(map(situation.belief, sorted(situation.off_path)))
    plays = tuple(_in_letters(situation.shown(at), free, region) for at in sorted(play.keys() - copied))
    named = (value for at in sorted(situation.off_path) for value in situation.beliefs_in_letters(at))
    fixed = tuple(value for value in named if str(value.left) != str(value.right))
    has_draws = (skips_ties and isinstance(whole.nodes[0], Chance)) or (has_chance(whole) and is_simultaneous(whole))
    is_average = has_draws and is_pure(family) and not situation.values
    sums = tuple(expectation(whole, play, i, [(0, ONE)]) for i in range(len(payoffs))) if is_average else ()
    aside = _in_unreached_subgames(situation, whole) if skips_ties else ()
    return family, Found(plays, believed, payoffs, sharpened(region, within & bounds), fixed, sums, aside=aside)


def _in_unreached_subgames(situation: SearchState, whole: Tree) -> tuple[Mover, ...]:
    chances, roots = reach(whole, situation.play), filter(None, subgame_roots(whole))
    missed = [range(root, whole.ends[root]) for root in roots if not chances.get(root)]
    return tuple(situation.mover(at) for at, nodes in whole.members.items() if any(nodes[0] in own for own in missed))


def _in_letters(play: Distribution, letters: Sequence[Variable], region: Region) -> Distribution:
    """A quotient that the region's equation makes equal to a letter, or to its complement, is written as that."""

    def plain(odds: Formula) -> Formula:
        if not region.equations or not unknowns_in([odds.denominator]):
            return odds
        short = (form for letter in letters for form in (Formula(letter), 1 - Formula(letter)))
        return next((form for form in short if signs_on(odds - form, region) is Signs.EQ), odds)

    return Distribution(play.mover, play.labels, tuple(map(plain, play.odds)))
