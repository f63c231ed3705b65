"""The words for payoffs that jump."""

from symgame.algebra import Region
from symgame.render.document import Inline, Items, Strong, joined, listed
from symgame.working.continuous.records import Content, Gain, Ordering
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.phrases import letter, provided, shown, stated
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell, who


@tell.register
def _ordering(step: Ordering, voice: Voice) -> Told:
    yield paragraph(Strong(("Suppose ", shown(step.when, voice), ".")))
    if step.mirrors:
        yield more("This is the case ", shown(step.mirrors, voice), " with the players swapped.")
    else:
        yield more("Then ", listed((player, " gets ", shown(x, voice)) for player, x in step.payoffs.items()), ".")
    if step.gains:
        yield Items(tuple((paragraph(_gain(gain, voice)),) for gain in step.gains))
    if not step.is_whole:
        yield more("Further deviations, which are not printed, rule out more.")
    if not step.left.cells:
        so = "One of these always applies, so" if len(step.gains) > 1 and step.is_whole else "So"
        yield more(f"{so} there is no equilibrium in this case.")
    elif step.left == Region.EVERYWHERE:
        yield more("Every such point is an equilibrium.")
    else:
        yield more("That leaves ", shown(step.left, voice), ".")


def _gain(gain: Gain, voice: Voice) -> Inline:
    opening = (("If ", shown(gain.when, voice), ", ") if gain.when != Region.EVERYWHERE else "", who(gain.mover))
    deviation = gain.deviation
    if gain.is_small:
        move = " gains by raising " if deviation.side > 0 else " gains by lowering "
        return (
            opening,
            move,
            letter(deviation.variable),
            " a little, as the derivative is ",
            stated(gain.proof.relation, voice),
            ".",
        )
    pays = ", which pays nearly " if deviation.is_limit else ", which pays "
    return (
        opening,
        " gains by moving to ",
        say.destination(deviation, voice),
        pays,
        stated(gain.proof.relation, voice),
        ".",
    )


@tell.register
def _content(step: Content, voice: Voice) -> Told:
    if voice.is_new((Content, step.at)):
        yield paragraph(Strong(("No one gains if ", shown(step.at, voice), ".")))
    ways = ((shown(fact.relation.left, voice), provided(" if ", when, voice)) for when, fact in step.alternatives)
    yield more(who(step.mover), " gets ", shown(step.payoff, voice), ", and no other ", letter(step.variable))
    yield more("pays more: it pays ", joined(ways, "; "), ".")
    if step.stands_for_both:
        yield more("The same holds for the other player.")
