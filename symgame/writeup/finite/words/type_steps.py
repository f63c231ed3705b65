"""The words for the steps that only a simultaneous game with types has."""

from collections.abc import Sequence

from symgame.algebra.writing import notation as n
from symgame.render.document import Algebra, AlgebraLine, Math, joined, listed
from symgame.working.finite.records.informed import KeenerType, OnlyPure, Posterior
from symgame.writeup.finite.words.belief_steps import bayes_quotients
from symgame.writeup.narration.voice import (
    JointWords,
    Told,
    Voice,
    action,
    joint_words,
    more,
    paragraph,
    profile,
    tell,
    type_name,
)


def _posteriors(steps: Sequence[Posterior], voice: Voice) -> Told:
    yield paragraph("A player's own type is evidence about the rest of nature's move. We apply Bayes' rule.")
    for step in steps:
        belief = step.belief
        *first, _ = bayes_quotients(step.chances, belief.odds, voice)
        worked = [n.relation(forms[0], "=", forms[1]) if forms[1:] else forms[0] for forms in first]
        shown = zip(belief.labels, (*map(Math, worked), voice.formula(belief.odds[-1])))
        voice.spoken_of.clear()
        player, kind = belief.mover
        who = type_name(kind, player) if kind and voice.type_of(belief.mover) == kind else voice.who(belief.mover)
        yield paragraph(who, " assigns these probabilities:")
        yield Algebra(tuple(AlgebraLine((profile(label.split(", ")), ": ", odds)) for label, odds in shown))
    voice.spoken_of.clear()


@joint_words.register
def _all_posteriors(step: Posterior) -> JointWords:
    return JointWords(1, _posteriors)


@tell.register
def _keener_type(step: KeenerType, voice: Voice) -> Told:
    voice.spoken_of.clear()
    (keen, other), (own, its) = map(voice.named, step.movers), map(action, step.actions)
    margin = step.margin.relation
    by = voice.relation(margin) if margin.left.variables else voice.formula(margin.left)
    gains = ("from ", own, " than ", other, " does", (" from ", its) if its != own else "")
    yield paragraph("Compare the two types: ", keen, " always gains more ", gains, ", by ", by, ".")
    yield more("So if ", other, " ever plays ", its, ", then ", keen, " is sure to play ", own, ".")
    voice.spoken_of.clear()


@tell.register
def _only_pure(step: OnlyPure, voice: Voice) -> Told:
    other = next(player for player in voice.game.players if player != step.player)
    plans = listed((joined((action(play.support[0]) for play in plays), "/") for plays in step.strategies), "or")
    yield more(
        f"If {step.player} ",
        "does not mix" if step.are_all else ("plays ", plans),
        f", {other} has a single best reply.",
    )
    yield more("Then no one mixes, and the table has settled that case.")
    voice.spoken_of.clear()
