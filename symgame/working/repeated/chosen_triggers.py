"""Which of the outcomes that grim trigger sustains are worked out in the notes."""

from collections.abc import Sequence

from symgame.algebra import Formula, Signs, implies, total
from symgame.calculus.signs import holds
from symgame.model.repeated.game import RepeatedGame
from symgame.working.repeated.trigger_incentives import Narrowed

MOST_WORKED = 2  # outcomes; the others follow the same lines


def most_telling(found: Sequence[Narrowed], game: RepeatedGame) -> list[Narrowed]:
    """The agreements that a course works out: the best that treats all alike, and the best that needs less patience.

    If there is none such, or another is better for everyone, those that pay most in all.
    """
    plain = [each for each in found if not each.trigger.outcome.free]

    def gains(better: Narrowed, worse: Narrowed) -> bool:
        gaps = [better.trigger.outcome.payoffs[i] - worse.trigger.outcome.payoffs[i] for i in game.deciders]
        return any(gaps) and all(implies(game.domain, holds(gap * game.better, Signs.GE)) for gap in gaps)

    def is_even(each: Narrowed) -> bool:
        return all(len({f.payoffs[i] for i in game.deciders}) == 1 for f in (each.trigger.outcome, each.trigger.threat))

    even = [each for each in plain if is_even(each)] if len(plain) == len(found) else []
    best = _paying_most(even, game)
    if not best or any(gains(rival, each) for each in best for rival in plain if not is_even(rival)):
        return _paying_most(found, game)
    needed = best[0].trigger.outcome.when
    easier = [
        each
        for each in even
        if gains(best[0], each)
        and implies(needed & game.domain, each.trigger.outcome.when)
        and not implies(
            each.trigger.outcome.when & game.domain, needed | each.trigger.unaided | best[0].trigger.unaided
        )
    ]
    first, worst = best[0].trigger, best[0].trigger.threat.payoffs[0]
    milder = [
        each._replace(is_milder=True)
        for each in even
        if each.trigger.outcome.play == first.outcome.play
        and implies(game.domain, holds((each.trigger.threat.payoffs[0] - worst) * game.better, Signs.GT))
    ]
    return [*best, *(each._replace(is_modest=True) for each in _paying_most(easier, game)), *milder][:MOST_WORKED]


def _paying_most(found: Sequence[Narrowed], game: RepeatedGame) -> list[Narrowed]:
    """A few whose outcomes no other is proved to beat in the sum of payoffs, each with its harshest threat."""

    def sums(each: Narrowed) -> tuple[Formula, Formula]:
        trigger = each.foremost
        outcome, threat = (total(f.payoffs[i] for i in game.deciders) for f in (trigger.outcome, trigger.threat))
        return outcome * game.better, threat * game.better

    def beats(rival: Narrowed, each: Narrowed) -> bool:
        if bool(rival.peak) != bool(each.peak):
            return bool(rival.peak)
        (outcome, threat), (own, own_threat) = sums(rival), sums(each)
        return implies(game.domain, holds(outcome - own if outcome != own else own_threat - threat, Signs.GT))

    kept = [each for each in found if not any(beats(rival, each) for rival in found)]
    by_sums: dict[object, Narrowed] = {}
    for each in sorted(kept, key=lambda each: len({each.trigger.outcome.payoffs[i] for i in game.deciders})):
        by_sums.setdefault(sums(each), each)
    return list(by_sums.values())[:MOST_WORKED]
