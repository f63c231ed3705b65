"""The words for why the best replies meet nowhere else."""

from symgame.algebra import Region
from symgame.render.document import Inline, Items, listed
from symgame.working.continuous.records import (
    Miss,
    NoOtherCase,
    Overshoot,
    RoundTrip,
    Uniqueness,
)
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.phrases import letter, shown, who
from symgame.writeup.narration.voice import BREAK, Told, Voice, more, paragraph, tell

UNIQUENESS = {
    Uniqueness.BY_BRANCHES: "Combining the other cases of the best replies in the same way gives no further point.",
    Uniqueness.AT_BOUNDS: "These values are feasible. Setting any of the choices at an end of its range instead, and "
    "solving for the rest, gives no further equilibrium.",
    Uniqueness.CROSSING: "There is no other equilibrium, at a corner or elsewhere: the best replies do not jump and "
    "have slopes strictly between −1 and 1, so they cross only once.",
    Uniqueness.CONTRACTION: "There is no other equilibrium, at a corner or elsewhere. Each choice responds to the "
    "others with slopes whose absolute values add up to less than 1, so the best replies are a contraction and meet "
    "only once.",
    Uniqueness.AGGREGATE: "There is no other equilibrium, at a corner or elsewhere. When the sum of the other choices "
    "rises, a best reply stays put or falls by less than that rise. So in equilibrium each choice is a function of "
    "the total of all the choices, and does not rise with it. Only one total can then equal the sum of the choices.",
    Uniqueness.CONCAVE: "These values are feasible and the {payoff} is strictly {shape}, so no corner does as well.",
}


@tell.register
def _no_other_case(step: NoOtherCase, voice: Voice) -> Told:
    yield BREAK
    if not step.reasons and not step.misses:
        yield more(UNIQUENESS[step.why].format(payoff=voice.payoff, shape="convex" if voice.game.costs else "concave"))
    if step.misses:
        yield more("The best replies meet nowhere else.")
        yield Items(tuple((paragraph(_miss(miss, voice)),) for miss in step.misses))
        if step.has_mirrors:
            yield more("The same holds with the players swapped.")
    for reason in step.reasons:
        yield from _overshoot(reason, voice) if isinstance(reason, Overshoot) else _round_trip(reason, voice)


def _miss(miss: Miss, voice: Voice) -> Inline:
    free, values = listed(map(letter, miss.free)), say.values(miss.values, voice)
    needs = listed(conditions := say.conditions(miss.needs, voice))
    if miss.when == Region.EVERYWHERE:
        return ("The case ", values if miss.values else needs, " is covered above.")
    if not miss.needs and not miss.when.cells:
        return ("No feasible choices have ", values, ".")
    if not miss.free:
        claim: Inline = ("The choices ", values, " are best replies only if ", needs)
    else:
        several = (" is a range of best values of ", free, " only if ", needs)
        if miss.reach != Region.EVERYWHERE:
            return ("There", several, ", but the reply ", values, " always has ", shown(miss.reach, voice), ".")
        claim = (("With ", values, ", there") if miss.values else "There", several)
    if not miss.when.cells:
        return (claim, ", which cannot then hold together." if conditions[1:] else ", which then fails.")
    return (claim, ". That leaves ", shown(miss.when, voice), ", which is covered above.")


def _round_trip(trip: RoundTrip, voice: Voice) -> Told:
    corner, reply, back = (say.values(values, voice) for values in trip)
    if not voice.is_new((voice.case, *(x for values in trip for x in values.values()))):
        yield more("The same goes for ", corner, ".")
    elif not trip.reply:
        yield more("No equilibrium has ", corner, ", as there is no best reply to it.")
    elif not trip.back:
        yield more("No equilibrium has ", corner, " together, as ", reply, " would then be best.")
    elif voice.is_new((voice.case, NoOtherCase)):
        yield more("No equilibrium has ", corner, ": the best reply to it is ", reply, ",")
        yield more("and the best reply to that is ", back, ".")
    else:
        yield more("Likewise ", corner, " leads to ", reply, ", and then to ", back, ".")


def _overshoot(step: Overshoot, voice: Voice) -> Told:
    when, way = shown(step.when, voice), "higher" if step.side > 0 else "lower"
    if not voice.is_new((voice.case, Overshoot, step.side)):
        yield more("The same goes for ", when, ".")
        return
    yield more("No equilibrium has ", when, f": against {say.best_of(step.mover, True)} there,")
    yield more(f"{who(step.rival)} would rather choose a {way} ", letter(step.pick), ".")
