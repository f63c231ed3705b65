"""The words for the steps that shorten the working of a simultaneous game with types."""

from math import prod

from symgame.render.document import Grid, Inline, Strong, joined, listed
from symgame.working.finite.records.informed import KeenerType, OnlyPure, TypesReply
from symgame.writeup.finite.words.result_steps import by_player
from symgame.writeup.narration.voice import Told, Voice, action, counted, more, paragraph, tell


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
    yield more("That gives only pure equilibria, which the table has shown.")
    voice.spoken_of.clear()


@tell.register
def _types_reply(step: TypesReply, voice: Voice) -> Told:
    informed, player = step.example[0].mover.player, step.options.mover.player
    labels = list(dict.fromkeys(option.action for options, _ in step.replies for option in options.options))
    rows = []
    for options, best in step.replies:
        paid = {option.action: voice.formula(option.payoff.value) for option in options.options}
        cells: list[Inline] = [Strong(paid[name]) if name in best else paid.get(name, "–") for name in labels]
        rows.append(((informed, voice.place(options.mover)), *cells, listed(map(action, best), "or")))
    yield more(f"Each type of {informed} then {voice.gets} the following.")
    yield Grid(("", *map(action, labels), "best reply"), tuple(rows))
    count = prod(len(best) for _, best in step.replies)
    expected = listed((voice.formula(o.payoff.value), " from ", action(o.action)) for o in step.options.options)
    opening = f"That leaves {informed} {counted(count, 'strategy', 'strategies')}."
    yield paragraph(opening, " If ", by_player(step.example, voice), f", then {player} expects ", expected, ".")
    if step.when.cells:
        yield more("So this is an equilibrium", voice.condition(" for ", step.when), ".")
    else:
        yield more(f"So {player} would switch", ", and the same goes for the others." if count > 1 else ".")
    if count > 1 and step.equilibria:
        others = counted(step.equilibria - 1, "more equilibrium", "more equilibria")
        within = voice.condition(", and none unless ", step.anywhere) if step.equilibria > 1 else ""
        yield more(f"The same comparison for the other strategies gives {others}", within, ".")
