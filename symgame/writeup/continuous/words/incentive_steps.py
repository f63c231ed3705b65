"""The words for a mover's payoff, its peak, and its comparison with a profile."""

from symgame.algebra import Formula, Region
from symgame.render.document import Inline, Items, Strong, joined, listed
from symgame.solve.answers import Reach
from symgame.working.continuous.incentives import Best, Compared, Maximised, Piece
from symgame.writeup.continuous.phrases import equation, provided, sentence
from symgame.writeup.narration.names import action, who
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell
from symgame.writeup.textbook.formulas import math


@tell.register
def _maximised(step: Maximised, voice: Voice) -> Told:
    inside = step.given & step.case
    name = Strong(who(step.mover))
    yield paragraph(name, f" has this {voice.payoff}", provided(", for ", step.case, step.given), ":")
    yield Items(tuple((paragraph(_piece(piece, inside, voice)),) for piece in step.pieces))
    yield paragraph(joined((_best(best, inside, voice) for best in step.best), " "))


def _piece(piece: Piece, given: Region, voice: Voice) -> Inline:
    labels = (" from ", listed(map(action, piece.labels))) if piece.labels else ""
    slopes = listed((math(slope, given), " in ", math(Formula(variable))) for variable, slope in piece.slopes)
    is_curved = any(variable in slope.letters for variable, slope in piece.slopes)
    has_peak = piece.is_single_peaked and is_curved and not piece.when.equations
    shape = f" Where it is flat, it is at its {_extreme(voice)}." if has_peak else ""
    return (
        math(piece.payoff, given),
        labels,
        provided(" for ", piece.when, given),
        (", with slope ", slopes) if piece.slopes else "",
        f".{shape}",
    )


def _extreme(voice: Voice) -> str:
    return "minimum" if voice.game.costs else "maximum"


def _best(best: Best, given: Region, voice: Voice) -> Inline:
    inside = given & best.when
    point = [*map(action, best.labels), *(equation(variable, value, inside) for variable, value in best.point)]
    if best.payoff is None:
        words = "has no bound" if best.reach is Reach.UNBOUNDED else f"has no {_extreme(voice)} in closed form"
        return sentence(best.when, given, f"the {voice.payoff} {words}.")
    if best.reach is Reach.ATTAINED:
        place = (", at ", listed(point)) if point else ""
        return sentence(best.when, given, f"the {_extreme(voice)} is ", math(best.payoff, inside), place, ".")
    near = (" near ", listed(point)) if point else ""
    limit = math(best.payoff, inside)
    return sentence(best.when, given, f"the {voice.payoff} approaches ", limit, near, ", but no action attains that.")


@tell.register
def _compared(step: Compared, voice: Voice) -> Told:
    kept: Inline = "−∞" if step.payoff is None else math(step.payoff, step.given)
    if step.content == Region.EVERYWHERE:
        verdict: Inline = "no change does better"
    elif step.content.cells:
        verdict = ("no change does better just if ", math(step.content, step.given))
    else:
        verdict = "a change does better"
    yield more(f"Keeping to the profile {voice.pays} ", kept, ", so ", verdict, ".")
