"""The working for a trigger strategy: keeping to the outcome against leaving it, solved for the discount."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product

from symgame.algebra import Formula, Region, Signs, Variable, implies, is_empty, simplify
from symgame.calculus.functions import substitute
from symgame.calculus.signs import holds, known, with_values
from symgame.model.repeated.game import RepeatedGame
from symgame.solve.repeated.triggers import Temptation, Trigger
from symgame.working.claims import Rearrangement, Relation
from symgame.working.rearrange import rearranged, slope
from symgame.working.steps import Step


@dataclass(frozen=True)
class Deterrence(Step):
    """Keeping pays `kept` now and `agreed` in each later round; leaving pays `best` now and `threatened` later."""

    players: tuple[str, ...]  # all those for whom the comparison is the same
    knowing: str
    action: str | Formula | None
    case: Region
    discount: Formula
    kept: Formula
    agreed: Formula
    best: Formula
    threatened: Formula
    supposing: Region  # what the last lines take for granted, to divide by it
    chain: Rearrangement  # it starts from the averages per round
    mirrors: tuple[tuple[tuple[str, ...], tuple[Variable, Variable]], ...] = ()  # who else, with which picks exchanged


def deterrences(trigger: Trigger, game: RepeatedGame) -> Iterator[Deterrence]:
    alike: dict[object, list[Temptation]] = {}
    for each in trigger.temptations:
        if not is_empty(known(each.when & trigger.outcome.when & game.domain)):
            later = (trigger.outcome.payoffs[each.player], trigger.threat.payoffs[each.player])
            alike.setdefault((each._replace(player=0), game.discounts[each.player], later), []).append(each)
    steps: list[Deterrence] = []
    for same in alike.values():
        step = _deterrence(same[0], tuple(game.players[each.player] for each in same), trigger, game)
        for (i, earlier), pair in product(enumerate(steps), combinations(trigger.outcome.free, 2)):
            if _is_mirror(earlier, step, pair, trigger.given):
                steps[i] = replace(earlier, mirrors=(*earlier.mirrors, (step.players, pair)))
                break
        else:
            steps.append(step)
    yield from steps


def _is_mirror(first: Deterrence, second: Deterrence, pair: tuple[Variable, Variable], given: Region) -> bool:
    """Whether exchanging the two picks turns one player's comparison into another's."""
    if first.players == second.players or first.knowing or second.knowing:
        return False
    exchange = dict(zip(pair, map(Formula, reversed(pair))))

    def terms(step: Deterrence) -> list[str | Formula | None]:
        return [step.action, step.discount, step.kept, step.agreed, step.best, step.threatened]

    if [substitute(x, exchange) if isinstance(x, Formula) else x for x in terms(first)] != terms(second):
        return False
    mirrored, own = with_values(first.case & given, exchange), second.case & given
    return implies(mirrored, own) and implies(own, mirrored)


def _deterrence(first: Temptation, players: tuple[str, ...], trigger: Trigger, game: RepeatedGame) -> Deterrence:
    assert first.best is not None  # an unbounded gain leaves nothing of the trigger's region
    d, given = game.discounts[first.player], trigger.given & first.when
    agreed, threatened = trigger.outcome.payoffs[first.player], trigger.threat.payoffs[first.player]
    signs = Signs.LE if game.costs else Signs.GE
    averages = Relation((1 - d) * first.kept + d * agreed, signs, (1 - d) * first.best + d * threatened)
    subject, supposing = next((v for v in d.letters if v.name == game.subject), next(iter(d.letters), None)), None
    if subject and (rate := slope(averages.gap, subject)) is not None:
        rises = holds(rate * game.better, Signs.GT)
        if not implies(given, rises) and not is_empty(known(rises & given & trigger.outcome.when)):
            supposing = simplify(rises, given)
    chain = rearranged(averages, given & (supposing or Region.EVERYWHERE), subject)
    case, supposing = simplify(first.when, trigger.given), supposing or Region.EVERYWHERE
    return Deterrence(
        players, first.knowing, first.action, case, d, first.kept, agreed, first.best, threatened, supposing, chain
    )
