"""Why a strategy that both players use is an equilibrium: each type's payoffs, and the belief of a pivotal voter."""

from collections.abc import Sequence

from symgame.algebra import Formula, Region, Signs, reduced, signs_on, total
from symgame.render.document import Algebra, AlgebraLine, Inline, Strong, listed
from symgame.working.claims import Expectation, Relation, Term
from symgame.working.finite.records.informed import PivotalGains
from symgame.working.finite.records.pure_search import WorkedPlan
from symgame.working.steps import Mover
from symgame.writeup.finite.words.type_steps import when_pivotal
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import Told, Voice, more, paragraph


def common_plan(worked: WorkedPlan, types: Sequence[Mover], voice: Voice) -> Told:
    one, signs = worked.candidate, Signs.LE if voice.game.costs else Signs.GE
    moves = [(mover, action(label)) for mover, label in zip(types, one.plan)]
    plan: Inline = ("play ", voice.by_type(moves) or listed((move, voice.place(mover)) for mover, move in moves))
    plan = plan if len(set(one.plan)) > 1 else ("always play ", moves[0][1])
    yield paragraph(Strong(("Suppose that both ", plan, ".")))
    for used, options, keeps in zip(one.plan, one.options, worked.keeps):
        voice.spoken_of.clear()
        say = more if options is one.options[0] else paragraph
        yield say(f"The expected {voice.payoff}s of ", voice.named(options.mover), " are:")
        yield Algebra(tuple(AlgebraLine((action(o.action), ": ", voice.expansion(o.payoff))) for o in options.options))
        paid = {label: payoff.value for label, payoff in options.options}
        for other, when in zip((label for label in paid if label != used), keeps):
            needs = voice.relation(Relation(paid[used], signs, paid[other]))
            why: Inline = ("since ", needs) if paid[used] != paid[other] else f"since both {voice.pays[:-1]} the same"
            if when != Region.EVERYWHERE:
                why = ("if ", needs, ", that is, if ", voice.region(when))
            yield more("This type has no reason to switch from ", action(used), " to ", action(other), " ", why, ".")
    yield more("So this is an equilibrium", voice.condition(" exactly when ", one.when), ".")
    if worked.pivotal and len(set(one.plan)) > 1:
        yield from _given_the_pivot(worked.pivotal, one.when, voice)
    voice.spoken_of.clear()


def _given_the_pivot(step: PivotalGains, when: Region, voice: Voice) -> Told:
    """The same conditions, from what the other's vote tells of the state."""
    chances = [vote if step.count else 1 - vote for vote in step.votes]
    joints = [[belief * chance for belief, chance in zip(beliefs, chances)] for _, beliefs in step.types]
    if any(signs_on(reduced(total(joint)), voice.game.domain) is not Signs.GT for joint in joints):
        return
    first, second = map(action, step.actions)
    yield paragraph("There is a shorter argument. ", when_pivotal(step, voice))
    yield more("That has probability ", _by_state(chances, step, voice), ".")
    for (mover, beliefs), joint in zip(step.types, joints):
        voice.spoken_of.clear()
        odds = [reduced(each / total(joint)) for each in joint]
        gain = Expectation(tuple(Term((p,), stake) for p, stake in zip(odds, step.stakes) if p))
        yield paragraph(voice.named(mover), " starts with the belief ", _by_state(beliefs, step, voice, " on "), ".")
        yield more("Given that it is pivotal, Bayes' rule makes this ", _by_state(odds, step, voice, " on "), ".")
        yield more("Its gain from ", first, " over ", second, " is then ", voice.expansion(gain), ".")
    yield paragraph("A type may play ", first, " if its gain is at least 0, and ", second, " if it is at most 0.")
    if when != Region.EVERYWHERE:
        yield more("So we again need ", voice.region(when), ".")


def _by_state(odds: Sequence[Formula], step: PivotalGains, voice: Voice, link: str = " in state ") -> Inline:
    return listed((voice.formula(reduced(p)), link, action(state)) for p, state in zip(odds, step.states))
