"""Many types and two signals: the cases go by how much better one signal is received than the other.

That one number decides what every type sends, so there are far fewer cases than candidates.
"""

from symgame.algebra import Formula, Signs, reduced, simplify, where
from symgame.model.finite.tree import InformationSet
from symgame.working.claims import Relation
from symgame.working.finite.records.choices import ActionPayoffs, Compares, Weighs
from symgame.working.finite.search.action_payoffs import compared, weigh
from symgame.working.finite.search.best_replies import beats, reply_by_cases
from symgame.working.finite.search.search_state import (
    Inference,
    SearchBranch,
    SearchState,
    is_untouched,
    narrowed,
    unknowns_in,
)
from symgame.working.finite.search.signals import senders
from symgame.working.rearrange import rearranged

MOST_TYPES_BY_KIND = 3


def by_reception(situation: SearchState) -> Inference | None:
    """The next split, if the game is of this kind: by a type's choice, and after the types, by a belief."""
    types = senders(situation.tree) if situation.has_beliefs else ()
    if len(types) <= MOST_TYPES_BY_KIND or any(len(at.actions) != 2 for at in types):
        return None
    if undecided := [at for at in types if at in situation.open]:
        return _by_a_type(situation, undecided, is_first=len(undecided) == len(types))
    replying = (at for at in situation.open if at in situation.cutoffs and at not in situation.off_path)
    return next(filter(None, (_by_the_belief(situation, at) for at in replying if situation.can_weigh(at))), None)


def _by_a_type(situation: SearchState, types: list[InformationSet], is_first: bool) -> Inference | None:
    weighed = [own for at in types if is_untouched(situation, at) and (own := weigh(situation, at)) and own.options[1:]]
    stakes = {_stake(options) for options in weighed}
    if len(weighed) < len(types) or len(stakes) > 1 or unknowns_in(*stakes):
        return None
    (first, *rest), branches = reply_by_cases(situation, types[0])
    return Inference((*(map(Weighs, weighed) if is_first else [first]), *rest), branches)


def _stake(options: ActionPayoffs) -> tuple[Formula, ...]:
    """How the gain from the first signal moves with each probability of a reply, up to a factor."""
    gain = reduced(options.options[0].payoff.value - options.options[1].payoff.value)
    slopes = [gain.derivative(letter) for letter in sorted(unknowns_in([gain]))]
    return tuple(reduced(slope / slopes[0]) for slope in slopes)


def _by_the_belief(situation: SearchState, at: InformationSet) -> Inference | None:
    """Above the cutoff, at it, or below it. The reply then follows."""
    if len(situation.allowed(at)) != 2 or not (options := weigh(situation, at)):
        return None
    first, second = situation.allowed(at)
    left, right = compared(situation, at, options, first, second)
    chain = rearranged(Relation(left, beats(situation), right), situation.region)
    sides = (where(reduced(left - right), signs) for signs in (beats(situation), Signs.EQ, beats(situation).mirrored))
    cases = ((narrowed(situation, side), simplify(side, situation.region)) for side in sides)
    branches = [SearchBranch(case, when=when) for case, when in cases if case]
    step = Compares(options.mover, at.actions[first], at.actions[second], chain)
    return Inference((step,), branches) if branches[1:] else None
