"""The words for beliefs and for the intuitive criterion."""

from symgame.algebra import ONE, Region, reduced, total
from symgame.algebra.writing import notation as n
from symgame.render.document import Emphasis, Grid, Inline, Math, Strong, listed
from symgame.working.finite.records.choices import ActionPayoffs, Bayes, Implied, OffPath, Replies, Weighs
from symgame.working.finite.records.results import Criterion, Temptation
from symgame.working.steps import Distribution
from symgame.writeup.narration.voice import Told, Voice, action, actions, more, subheading, tell


def _believed(play: Distribution) -> list[int]:
    """The situations worth naming: of two, the first is enough."""
    return [0] if len(play.labels) == 2 else list(range(len(play.labels)))


@tell.register
def _bayes(step: Bayes, voice: Voice) -> Told:
    play = step.beliefs
    if ONE in play.odds:
        yield more(f"By Bayes' rule, {voice.who(play.mover)} puts probability 1 on ", Emphasis(play.support[0]), ".")
        return
    chances = [voice.short.formula(chance) for chance in step.chances if chance]
    parts = []
    for i in _believed(play):
        ratio, value = (
            n.Quotient(voice.short.formula(step.chances[i]), n.sum_of(chances)),
            voice.short.formula(play.odds[i]),
        )
        is_plain = not step.chances[i] or reduced(total(step.chances)) == 1
        parts.append(
            (Emphasis(play.labels[i]), " the probability ", Math(value if is_plain else n.relation(ratio, "=", value)))
        )
    yield more(f"By Bayes' rule, {voice.who(play.mover)} gives ", listed(parts), ".")


@tell.register
def _off_path(step: OffPath, voice: Voice) -> Told:
    play = step.beliefs
    parts = listed(
        (Emphasis(play.labels[i]), " the probability ", voice.formula(play.odds[i])) for i in _believed(play)
    )
    yield more(f"Bayes' rule does not apply off the path, so let {voice.who(play.mover)} give ", parts, ".")


@tell.register
def _criterion(step: Criterion, voice: Voice) -> Told:
    yield more(
        "No type sends ",
        action(step.message),
        f". Each type's {voice.payoff} in equilibrium, and if it sent that instead:",
    )
    rows: list[tuple[Inline, ...]] = [(kind, *map(voice.formula, (earned, *paid))) for kind, earned, paid in step.types]
    courses = ((action(step.message), ", then ", action(reply)) for reply in step.replies)
    yield Grid(("type", "in equilibrium", *courses), tuple(rows))
    for when, hopeful, replies, tempted in step.objections:
        reply = ("then replies ", actions(replies, "or")) if replies else "replies to such a belief"
        opening = ("For ", voice.region(when), ", only ") if when != Region.EVERYWHERE else "Only "
        yield more(
            opening, listed(map(Emphasis, hopeful)), f" could gain by it, so {step.receiver} should rule out the rest."
        )
        yield more(
            f"But if {step.receiver} ",
            reply,
            ", ",
            Emphasis(tempted),
            " does gain: ",
            Strong("the criterion fails"),
            ".",
        )
    if not step.objections and len(step.hopeless) == len(step.types):
        yield more("No type could gain by it, so ", Strong("the criterion is met"), " at this message.")
    elif not step.objections and not step.hopeless and all(map(_is_numeric, step.types)):
        yield more("Each type could do at least as well by it, so none is ruled out:")
        yield more(Strong("the criterion is met"), " at this message.")
    elif not step.objections and step.deterrent:
        left = next(kind for kind, _, _ in step.types if kind not in step.hopeless)
        yield more(
            "Only ",
            Emphasis(left),
            f" could gain by it. If {step.receiver} rules out the rest, ",
            action(step.deterrent),
        )
        yield more(
            "is a best reply, and after that no type gains: ", Strong("the criterion is met"), " at this message."
        )
    elif not any(objection.when == Region.EVERYWHERE for objection in step.objections):
        opening = "Elsewhere, ruling" if step.objections else "Ruling"
        yield more(
            f"{opening} out the types that cannot gain still leaves, for each type, a sensible reply that deters it:"
        )
        yield more(Strong("the criterion is met"), " at this message.")


def _is_numeric(temptation: Temptation) -> bool:
    _, earned, paid = temptation
    return all(payoff.is_constant for payoff in (earned, *paid))


@subheading.register
def _part_of_a_candidate(step: Bayes | OffPath | Replies | Weighs | Implied, voice: Voice) -> str:
    """A course checks a candidate of a signalling game in these parts."""
    match step if voice.sender else None:
        case Bayes() | OffPath():
            return "Beliefs"
        case Replies(ActionPayoffs(mover)) | Weighs(ActionPayoffs(mover)) | Implied((Distribution(mover), *_)):
            return "Deviations" if mover.player == voice.sender else "Best reply"
    return ""
