"""The words for a pick that decides only which of two results comes about."""

from collections.abc import Iterator

from symgame.algebra import Formula, Region
from symgame.algebra.writing import notation as n
from symgame.calculus.distributions import supports
from symgame.model.continuous.rules import ContinuousGame
from symgame.render.document import Inline, Math, Paragraph, joined, listed
from symgame.working.continuous.second_price import SafePick, SafePicks
from symgame.writeup.continuous.phrases import provided
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.textbook.formulas import math, written


def safe_section(step: SafePicks, game: ContinuousGame) -> Section:
    """In place of the list of all equilibria, which would bury this one."""
    plays = listed((_mover(each, game), " chooses ", _rule(each, game)) for each in step.picks)
    blocks = [Paragraph(joined([(plays, "."), *_amounts(step, game)], " "))]
    if step.has_others:
        blocks.append(Paragraph("The other Bayes-Nash equilibria are not listed here."))
    title = "The equilibrium in dominant strategies" if step.are_dominant else "An ex post equilibrium"
    task = "State this equilibrium" + (", with the expected payoffs." if step.amounts else ".")
    return Section(SectionName.EQUILIBRIA, title, blocks, task)


def _amounts(step: SafePicks, game: ContinuousGame) -> Iterator[Inline]:
    if paid := [(math(x, game.domain), f" for {who}") for who, x in zip(game.players, step.amounts)]:
        yield (f"The expected {'cost' if game.costs else 'payoff'} is ", listed(paid), ".")
    for name, value in zip(game.reports, step.amounts[len(game.players) :]):
        yield (f"The expected {name} is ", math(value, game.domain), ".")


@tell.register
def _safe_picks(step: SafePicks, voice: Voice) -> Told:
    game, (first, *others) = voice.game, step.picks
    assert isinstance(game, ContinuousGame)
    profile = listed(_rule(each, game) for each in step.picks)
    if not step.are_dominant:
        yield more("We try the choices at which a player would not mind how a tie is broken, if both had")
        yield more("the same type: ", profile, ".")
    above, below = _side(first, ">", game), _side(first, "<", game)
    yield more("The" if step.are_dominant else "Against the other's strategy, the", f" {voice.payoff} of")
    yield more(_mover(first, game), " depends on ", say.letter(first.choice.variable), " only through whether")
    yield more("it is above, below or equal to ", math(first.bar, game.domain), ".")
    yield more("The gain from ", above, " over ", below, " is ", _gains(first, game), ".")
    yield more("Choosing ", _rule(first, game), " gives ", above, " whenever this gain is positive, and ", below)
    yield more("whenever it is negative. So it is")
    yield more("best whatever the rival does: it is weakly dominant." if step.are_dominant else "a best reply.")
    yield paragraph("In the same way,")
    clauses = (
        (_rule(each, game), " is dominant for " if step.are_dominant else " is a best reply for ", _mover(each, game))
        for each in others
    )
    if others[1:]:
        yield more(listed(clauses), ".")
    else:
        yield more(*clauses, ", whose gain from ", _side(others[0], ">", game), " is ", _gains(others[0], game), ".")
    yield more("So these strategies form an equilibrium.")
    if step.has_others:
        yield paragraph("There are other equilibria too, since a player loses nothing by a different choice as long as")
        yield more("it never makes the result worse against what the rival actually does.")


def _mover(each: SafePick, game: ContinuousGame) -> Inline:
    types = each.choice.types
    return (game.players[each.choice.player], (" with ", listed(map(say.drawn, types))) if types else "")


def _rule(each: SafePick, game: ContinuousGame) -> Math:
    return _against(each, "=", each.pick, game)


def _side(each: SafePick, sign: str, game: ContinuousGame) -> Math:
    return _against(each, sign, each.bar, game)


def _against(each: SafePick, sign: str, value: Formula, game: ContinuousGame) -> Math:
    return Math(n.relation(n.Letter(each.choice.variable.name), sign, written(value, game.domain)))


def _gains(each: SafePick, game: ContinuousGame) -> Inline:
    inside: Region = game.domain & supports(game.draws)
    return listed((math(gain, inside), provided(" if ", when, inside)) for when, gain in each.gains)
