"""The words for the patterns of play that are not worked in full."""

from collections.abc import Sequence
from typing import cast

from symgame.algebra import Formula, Region
from symgame.calculus.functions import substitute
from symgame.model.continuous.rules import ContinuousGame
from symgame.render.document import Emphasis, Items, joined, listed
from symgame.solve.continuous.types.shapes import Pattern
from symgame.working.continuous.types.records import (
    Babbling,
    Checked,
    Corner,
    DominantCutOff,
    OtherCases,
    Supposing,
)
from symgame.writeup.continuous.phrases import provided, sentence
from symgame.writeup.continuous.types.strategies import (
    by_type,
    playing,
)
from symgame.writeup.continuous.types.words.phrases import INTERIOR, following, from_each, gets, name_of
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import BREAK, Told, Voice, joined_up, more, paragraph, tell
from symgame.writeup.textbook.formulas import math

MOST_CHECKED = 3  # further equilibria


@tell.register
def _other_cases(step: OtherCases, voice: Voice) -> Told:
    if step.corners:
        yield from _corners(step, voice)
        return
    if step.babbling:
        yield from _babbling(step.babbling, step.given, voice)
        return
    result = "give the other equilibria below" if step.has_equilibria else "give no further equilibrium"
    if Pattern.LINEAR in step.patterns:
        yield paragraph("Strategies may also be constant, and then need not solve a first-order condition.")
        yield more(f"We check these directly for deviations, and they {result}.")
        return
    if step.unreached:
        yield BREAK
        for guesses, unreached, holds in step.unreached:
            plays = following(guesses, voice)
            idle = listed(dict.fromkeys(name_of(choice, voice) for choice in unreached))
            yield more("There is also an equilibrium in which ", plays, provided(", if ", holds, step.given), ".")
            yield more("The later move of ", idle, " is then off the path, where Bayes' rule does not fix the belief.")
        return
    if 0 < len(step.checks) <= MOST_CHECKED:
        yield paragraph("A player may also leave an action unused, as in these cases.")
        yield Items(tuple(tuple(joined_up(_checked(movers, step.given, voice))) for movers in step.checks))
        if step.is_complete:
            yield paragraph("Under any cut-off rules other than those listed below, some type would deviate.")
        return
    if step.pulls and any(step.pulls):
        share = listed((math(pull, step.given) for pull in step.pulls), "or")
        others = "the other player's choice moves" if len(voice.game.players) == 2 else "the others' choices move"
        yield paragraph(f"There is no other, even with corner solutions. If {others} by at most some amount,")
        yield more("a best reply moves by at most ", share, " times that amount, and a corner can only reduce this.")
        yield more("That factor is below 1, so two equilibria cannot differ.")
        return
    if Pattern.CLIPPED in step.patterns:
        cases = "The cases with corner solutions" if INTERIOR in voice.said else "The other cases"
    else:
        cases = "The other patterns of play"
    yield paragraph(f"{cases} {result}. We leave out those checks.")


@tell.register
def _dominant_cut_off(step: DominantCutOff, voice: Voice) -> Told:
    choice, _, rule, unknowns = step.guess
    who, (low, high) = name_of(choice, voice), (action(choice.labels[int(x.number or 0)]) for _, x in rule)
    others = "the other player does" if len(voice.game.players) == 2 else "the others do"
    yield paragraph(
        f"{who}'s gain from ", high, " rather than ", low, " is either 0 or ", math(step.gain, step.given), ","
    )
    yield more(f"depending on what {others}. So it is weakly dominant to go by the sign of the latter:")
    yield more(who, " ", playing(choice, rule, [step.values[k] for k in unknowns], step.given), ".")
    if step.is_last:
        yield paragraph("Dominant strategies are best replies to each other, so these form an equilibrium.")


def _babbling(cases: Sequence[Babbling], given: Region, voice: Voice) -> Told:
    sender, receiver = cases[0].sender, voice.game.players[cases[0].receiver.player]
    replies = listed((math(x.reply, given & x.holds), provided(" if ", x.holds, given)) for x in cases)
    unused = "an unused message" if sender.labels[2:] else "the unused message"
    if Supposing in voice.said:  # the case that was worked has cut-offs, so it is not this one
        yield paragraph("Now suppose that every type sends ", action(sender.labels[0]), ". That reveals nothing,")
        yield more(f"so {receiver} keeps the prior, under which the best reply is ", replies, ".")
    yield more(f"After {unused}, Bayes' rule does not apply: let {receiver} keep the prior there too,")
    yield more("and make the same reply. Then no type gains by switching.")
    yield more("This is a ", Emphasis("babbling"), " equilibrium.")


def _checked(movers: Sequence[Checked], given: Region, voice: Voice) -> Told:
    values, holds = movers[0].finding
    inside = given & holds
    plays = (
        (name_of(each.choice, voice), " ", playing(each.choice, each.rule, [values[k] for k in each.unknowns], inside))
        for each, _, _ in movers
    )
    case = provided("", holds, given)
    yield more("Suppose that ", case and (case, ", and that "), joined(plays, "; "), ".")
    expects = " expects to pay " if voice.game.costs else " expects "
    each = ((name_of(guess.choice, voice), expects, from_each(payoffs, inside)) for guess, _, payoffs in movers)
    yield more("Then ", joined(each, "; "), ". So no type gains by deviating.")


def _corners(step: OtherCases, voice: Voice) -> Told:
    """A pair of constant strategies that is an equilibrium is told once, though each of the two leads to it."""
    told, cases = set(), []
    for corner in step.corners:
        pair = frozenset((guess.choice, guess.rule) for guess in (corner.fixed, corner.reply)), corner.when
        if pair not in told or corner.holds != Region.EVERYWHERE:
            with by_type(cast(ContinuousGame, voice.game)):
                cases.append(tuple(joined_up(_corner(corner, step.given, voice))))
        told.add(pair)
    yield paragraph("A player may also take the same action with every type.")
    yield Items(tuple(cases))
    second = name_of(step.corners[0].reply.choice, voice)
    if step.is_symmetric:
        yield paragraph("The same holds with the players' roles swapped.")
    elif len(cases) < len(step.corners):
        which = "Otherwise, supposing" if 2 * len(cases) > len(step.corners) else "Supposing"
        yield paragraph(f"{which} that {second} always takes one action leads back to these equilibria.")


def _corner(corner: Corner, given: Region, voice: Voice) -> Told:
    fixed, reply, inside = corner.fixed, corner.reply, given & corner.when
    first, second = name_of(fixed.choice, voice), name_of(reply.choice, voice)
    cuts = [substitute(Formula(cut), corner.values) for cut in reply.unknowns]
    case = provided("", corner.when, given)
    yield more(
        "Suppose that ", case and (case, ", and that "), first, " ", playing(fixed.choice, fixed.rule, [], given), "."
    )
    yield more(f"Then {second} {gets(voice)} ", from_each(corner.replying, inside), ",")
    yield more("and so ", playing(reply.choice, reply.rule, cuts, inside), ".")
    yield more(
        f"Against that, {first} expects ",
        "to pay " if voice.game.costs else "",
        from_each(corner.keeping, inside),
        ".",
    )
    if not corner.holds.cells:
        types = provided(" if ", corner.deviators, inside)
        yield more(f"So {first} would deviate", types, ", and this is not an equilibrium.")
    else:
        check = f"no type of {first} gains by deviating"
        yield more(sentence(corner.holds, inside, check, ", so this is an equilibrium."))
