"""The words for the steps that are special to a simultaneous game with types."""

from symgame.algebra.writing import notation as n
from symgame.render.document import Items, Math, joined, listed
from symgame.working.finite.records.informed import KeenerType, OnlyPure, Posteriors
from symgame.writeup.narration.voice import Told, Voice, action, more, paragraph, tell


@tell.register
def _posteriors(step: Posteriors, voice: Voice) -> Told:
    yield paragraph("What a player sees is evidence about nature's draw. By Bayes' rule:")
    items = []
    for belief, chances in step.types:
        voice.spoken_of.clear()
        quotient = n.Quotient(voice.expression(chances[0]), n.sum_of([*map(voice.expression, chances)]))
        odds = [Math(n.relation(quotient, "=", voice.expression(belief.odds[0]))), *map(voice.formula, belief.odds[1:])]
        weights = listed((each, " on ", action(label)) for each, label in zip(odds, belief.labels))
        items.append((paragraph(voice.named(belief.mover), " puts probability ", weights, "."),))
    voice.spoken_of.clear()
    yield Items(tuple(items))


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
