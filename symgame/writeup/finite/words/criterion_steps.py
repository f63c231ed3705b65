"""The words for what an unsent message could bring each type, and for the intuitive criterion."""

from collections.abc import Sequence

from symgame.algebra import Region, Signs
from symgame.render.document import Grid, Inline, Items, Strong, listed
from symgame.working.claims import Relation
from symgame.working.finite.records.choices import (
    Deters,
    Temptation,
)
from symgame.working.finite.records.results import Criterion, Judgement
from symgame.writeup.narration.names import action, actions, are_number_words, type_name
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell


def _temptations(
    message: str, replies: Sequence[str], types: Sequence[Temptation], shown: Sequence[int], voice: Voice
) -> Told:
    yield more(f"Compare each type's {voice.payoff} with what a deviation to ", action(message), " could bring:")
    rows: list[tuple[Inline, ...]] = [
        (kind, *map(voice.formula, (earned, *(paid[i] for i in shown)))) for kind, earned, paid in types
    ]
    yield Grid(
        ("type", "in equilibrium", *((action(message), ", then ", action(replies[i])) for i in shown)), tuple(rows)
    )


@tell.register
def _deters(step: Deters, voice: Voice) -> Told:
    yield from _temptations(step.message, step.replies, step.types, range(len(step.replies)), voice)
    ways = [
        (action(r), voice.condition(" (for ", when), "" if when == Region.EVERYWHERE else ")")
        for r, when in zip(step.replies, step.when)
        if when.cells
    ]
    if ways:
        yield paragraph("No type gains by ", action(step.message), " if the reply is ", listed(ways, "or"), ".")
    else:
        yield paragraph("Whatever the reply, some type gains by ", action(step.message), ".")
    voice.spoken_of.clear()


@tell.register
def _criterion(step: Criterion, voice: Voice) -> Told:
    message, shown = action(step.message), [i for i, reply in enumerate(step.replies) if reply not in step.never_best]
    if step.never_best:
        yield more("After ", message, f", no belief makes {step.receiver} reply ", actions(step.never_best, "or"), ".")
    yield from _temptations(step.message, step.replies, step.types, shown, voice)
    verdicts = [(each.when, _judged(each, step, voice)) for each in step.judgements]
    if len(verdicts) == 1:
        yield paragraph(verdicts[0][1])
    else:
        yield Items(tuple((paragraph("If ", voice.region(when), ", ", words),) for when, words in verdicts))


def _judged(judgement: Judgement, step: Criterion, voice: Voice) -> Inline:
    (_, hopeful, replies, tempted, deterrent, hopes), receiver = judgement, step.receiver
    scope = "" if step.is_only else (" at ", action(step.message))
    passes, is_pair = (Strong("the criterion is satisfied"), scope, "."), len(step.types) == 2
    if not hopeful:
        return ("no type", " could gain by deviating, whatever the reply. So ", passes)
    if len(hopeful) == len(step.types):
        every = "both types" if is_pair else "all types" if hopeful[1:] else _types(hopeful)
        why = (every, f" would gain if {receiver} replied ", actions(replies, "or"))
        kept = ("a belief under which it replies ", action(deterrent)) if deterrent else "its belief"
        ruling = (f". So no type is ruled out, {receiver} may keep ", kept, ", and ", passes)
        safe = listed((_types([kind]), " does no worse after ", action(hope)) for kind, hope in zip(hopeful, hopes))
        if len(set(hopes)) == 1:
            safe = ("each", " does no worse after ", action(hopes[0]))
        reason = (": ", safe) if hopes and all(hopes) else ""
        return (why if replies else ("no type", " is sure to lose by deviating", reason), ruling)
    hopeless = [kind for kind, _, _ in step.types if kind not in hopeful]
    loses = (_types(hopeless), " lose" if hopeless[1:] else " loses", " by deviating, whatever the reply. ")
    belief = (loses, f"So {receiver} should believe that it faces the ", actions(hopeful, "or"), " type")
    if tempted:
        _, earned, paid = next(each for each in step.types if each.kind == tempted)
        better = Signs.of(voice.game.better)
        gains = listed(voice.relation(Relation(paid[step.replies.index(reply)], better, earned)) for reply in replies)
        then = (". Then ", _types([tempted]), " gains by deviating (", gains, "), so ", Strong("the criterion fails"))
        return (belief, ", and reply ", actions(replies, "or"), then, ".")
    if deterrent:
        return (
            belief,
            ". But then ",
            action(deterrent),
            " is a best reply, and with it no type gains. With such a belief, ",
            passes,
        )
    return (belief, ". But none of these types gains after every best reply to such a belief. So ", passes)


def _types(names: Sequence[str]) -> Inline:
    if names[1:] and are_number_words(names):
        return ("types ", actions(names))
    return ("the ", actions(names), " types") if names[1:] else type_name(names[0])
