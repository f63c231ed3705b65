"""The section of the notes that shows what else Nash equilibrium allows in a game with intervals and stages."""

from collections.abc import Iterator
from contextlib import suppress

from symgame.algebra import Signs, Undecided
from symgame.render.document import Inline, Paragraph, Strong, listed
from symgame.solve.answers import Concept, Selection
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.work import Work, if_affordable
from symgame.working.claims import Relation
from symgame.working.continuous.threats import Threat, threat_in
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.narration.voice import Voice
from symgame.writeup.sections import Section
from symgame.writeup.shorthand import Shorthand
from symgame.writeup.threats import DEFINITIONS, threat_section

BUDGET = 250
TASK = "Find a Nash equilibrium that is not subgame-perfect, and say which threat in it is not credible."


def threat_sections(answer: Courses) -> Iterator[Section]:
    """Nothing unless a plain threat sustains another outcome."""
    question = answer.question
    if (
        answer.missing
        or not answer.families
        or question.concept is not Concept.SPE
        or question.selection is Selection.ONE
    ):
        return
    with suppress(Undecided):
        if threat := if_affordable(BUDGET, lambda: threat_in(answer, Work(BUDGET))):
            yield threat_section(_blocks(threat, Voice(answer.game, Shorthand(answer.game.domain))), TASK)


def _blocks(threat: Threat, voice: Voice) -> list[Paragraph]:
    choice, punishment, bound, piece, sustained, exposed = threat
    players, x = voice.game.players, say.letter(choice.variable)
    leader, movers = players[choice.player], list(dict.fromkeys(players[each.player] for each in punishment))
    gets, most = ("has a cost of", "at least") if voice.game.costs else ("gets", "at most")
    kept = say.compared(Relation(piece.payoff.result, Signs.GE, bound), voice.within(sustained))
    construction = (
        (
            "This game has other Nash equilibria. Fix ",
            say.any_with([choice.variable], sustained, voice),
            f", and let {leader} choose it. ",
        ),
        ("Suppose that ", say.moves(piece.later, voice), " after this ", x, ", but "),
        ("threaten" if movers[1:] else "threatens", " to choose ", say.play(punishment, voice), " after any other. "),
        (f"Then {leader} {gets} ", kept, f", and {most} ", say.amount(bound, voice), " by deviating. "),
        (
            "On the path ",
            listed(movers),
            " play best replies" if movers[1:] else " plays a best reply",
            ", so this is a Nash equilibrium.",
        ),
    )
    why: Inline = ("There are deviations after which ", listed(movers, "or"), " would do better not to carry it out.")
    if exposed.cells and all(f.degree(choice.variable) < 2 for f in exposed.polynomials):
        deviation, reply = say.any_with([choice.variable], exposed, voice), say.moves(piece.later, voice)
        deviation = (", to ", deviation) if choice.variable in exposed.variables else ""
        why = (f"If {leader} does deviate", deviation, ", backward induction shows that ", reply, " instead.")
    verdict = ("But the ", Strong("threat is not credible"), ". ", why, " Subgame perfection rules out such threats.")
    return [Paragraph(DEFINITIONS), Paragraph(construction), Paragraph(verdict)]
