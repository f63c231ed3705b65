"""The words for the steps that shorten the working of a simultaneous game with types."""

from symgame.render.document import joined, listed
from symgame.working.finite.records.informed import KeenerType, OnlyPure
from symgame.writeup.narration.voice import Told, Voice, action, more, paragraph, tell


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
