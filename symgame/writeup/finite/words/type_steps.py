"""The words for the steps that only a simultaneous game with types has."""

import itertools
from collections.abc import Sequence

from symgame.algebra import product, reduced, total
from symgame.algebra.writing import notation as n
from symgame.render.document import Grid, Inline, Math, joined, listed
from symgame.working.finite.records.informed import KeenerType, OnlyPure, Posterior
from symgame.working.steps import Mover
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
    told: dict[object, str] = {}
    for player, own in itertools.groupby(steps, key=lambda step: step.belief.mover.player):
        types = list(own)
        twin = told.setdefault(tuple((step.belief.mover.knowing, *step.belief[1:]) for step in types), player)
        if twin != player:
            yield paragraph(f"The beliefs of {player} are those of {twin}, with the roles exchanged.")
            continue
        for step in types:
            voice.spoken_of.clear()
            yield from _in_a_table(step, voice) if step.chances[2:] else _as_a_quotient(step, voice)
    voice.spoken_of.clear()


def _believer(mover: Mover, voice: Voice) -> Inline:
    is_a_type = mover.knowing and voice.type_of(mover) == mover.knowing
    return type_name(mover.knowing, mover.player) if is_a_type else voice.named(mover)


def _as_a_quotient(step: Posterior, voice: Voice) -> Told:
    belief = step.belief
    forms = next(bayes_quotients(step.chances, belief.odds, voice))
    first = Math(n.Chain(tuple(forms), ("=",) * (len(forms) - 1)))
    one, other = (profile(label.split(", ")) for label in belief.labels)
    rest = (", and so ", voice.formula(belief.odds[1]), " to ", other)
    yield paragraph(_believer(belief.mover, voice), " assigns probability ", first, " to ", one, rest, ".")


def _in_a_table(step: Posterior, voice: Voice) -> Told:
    joint = [reduced(product(odds)) for odds in step.chances]
    commas = {label.count(", ") for label in step.belief.labels}  # with unequal numbers of draws, all are named
    if len(commas) == 1 and commas != {0} and voice.is_new(_in_a_table):
        yield more("A column names the draws that the player has not seen, in the order in which nature makes them.")
    whole = voice.formula(reduced(total(joint)))
    yield paragraph(
        "For ", _believer(step.belief.mover, voice), ", we divide each joint probability by their sum, ", whole, ":"
    )
    header = ("", *(profile(label.split(", ")) for label in step.belief.labels))
    rows = {"joint": joint, "belief": step.belief.odds}
    yield Grid(header, tuple((name, *map(voice.formula, odds)) for name, odds in rows.items()))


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
