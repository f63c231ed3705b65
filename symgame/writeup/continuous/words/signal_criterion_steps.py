"""The words for the intuitive criterion in a signalling game with intervals."""

from symgame.algebra import Formula, Kind, Region, simplify
from symgame.calculus.signs import possible
from symgame.model.continuous.rules import Choice
from symgame.render.document import Algebra, AlgebraLine, Heading, Inline, joined, listed
from symgame.solve.continuous.deviations import primed
from symgame.working.claims import Relation
from symgame.working.continuous.claims import region_of
from symgame.working.continuous.signal_criterion import Criterion, Refined, Temptation
from symgame.writeup.continuous.phrases import equation
from symgame.writeup.continuous.signals.answer import (
    choice_words,
    passing_words,
    reply_words,
    signal_words,
    types_words,
)
from symgame.writeup.continuous.signals.ranges import between
from symgame.writeup.continuous.words.signal_steps import compared, pooled
from symgame.writeup.narration.voice import BREAK, Told, Voice, more, paragraph, tell
from symgame.writeup.textbook.formulas import math


@tell.register
def _criterion(step: Criterion, voice: Voice) -> Told:
    yield Heading("The intuitive criterion", voice.level)
    yield paragraph(
        "A signal off the path is equilibrium-dominated for a type if it pays that type less than the equilibrium "
        "does, whatever is believed. The criterion gives such types no weight after that signal. An equilibrium "
        "fails it if another type is then sure to gain by the signal."
    )
    pools = [row.pools for row in step.rows]
    for position, row in enumerate(step.rows, 1):
        name: Inline = pooled(row.pools) if row.kind == "semi-separating" else row.kind.capitalize()
        alike = [other for other in step.rows if other.pools == row.pools]
        details = [_detail(other, step.signal) for other in alike]
        if len(set(details)) == len(alike) > 1:
            name = (name, _detail(row, step.signal))
        elif alike[1:]:
            name = (name, f", case {pools[:position].count(row.pools)} of the table")
        yield Heading(name, voice.level + 1)
        yield from _refined(row, step.signal)


def _detail(row: Refined, signal: Choice) -> Inline:
    """What tells it from other equilibria with the same pools."""
    sent = (" on ", listed(choice_words(signal, x, row.given) for x in row.signals)) if signal.labels else ""
    is_told = len(row.replies) == 1 and (not signal.labels or all(choice.labels for choice in row.replies[0]))
    return (sent, (", with the reply ", reply_words(row.replies[0], row.given)) if is_told else "")


def _refined(row: Refined, signal: Choice) -> Told:
    for temptation in row.temptations:
        if temptation.bounds:
            yield from _tested(temptation, row, signal)
            yield from _deviation(temptation, row, signal)
        else:
            unsent = Formula(primed(signal.variable))
            signals = signal_words(signal, unsent, temptation.signals, row.given)
            which = signals if signal.labels else ("a signal ", math(unsent), " with ", signals)
            yield more("Only ", types_words(temptation.types, "or"), " could gain by ", which, ",")
            yield more("and one of them" if temptation.types[1:] else "and it", " does gain once that is believed.")
    if len(row.signals) == len(signal.labels):
        yield more("Every signal is sent, so the criterion has nothing to restrict.")
    elif not row.temptations:
        yield from _untempted(row, signal)
    elif not row.passing.cells and any(x.kind is Kind.FREE for x in row.given.variables):
        yield more("So every equilibrium of this kind fails.")
    else:
        yield more("So the equilibrium", passing_words(row.passing, row.given))


def _tested(temptation: Temptation, row: Refined, signal: Choice) -> Told:
    unsent, inside = primed(signal.variable), row.given & temptation.sendable

    def line(relation: Relation, reason: Inline = "") -> AlgebraLine:
        """It is solved where that gives something plain."""
        first, result = compared(relation, row.given), simplify(possible(region_of(relation) & inside), inside)
        if result in (Region.NOWHERE, Region.EVERYWHERE):
            return AlgebraLine(
                (first, ", which always holds" if result.cells else ", which never holds"), reason=reason
            )
        is_plain = signal.labels or {*result.variables} == {unsent}
        span = math(result, inside) if is_plain else between(result, unsent, row.given)
        return AlgebraLine(joined(dict.fromkeys([first, span or first]), "  ⇔  "), reason=reason)

    *losses, (winner, gain) = temptation.bounds
    target = math(Formula(unsent)) if temptation.label is None else choice_words(signal, temptation.label, row.given)
    yield more("A deviation to ", target, " is equilibrium-dominated for ", types_words(t for t, _ in losses))
    yield more("if, even with the most favourable belief,")
    yield Algebra(tuple(line(loss, types_words([t]) if losses[1:] else "") for t, loss in losses))
    yield paragraph("It is then put down to ", types_words([winner]), ", which gains by it if")
    yield Algebra((line(gain),))


def _deviation(temptation: Temptation, row: Refined, signal: Choice) -> Told:
    """It names a signal that meets the conditions."""
    unsent, given = primed(signal.variable), row.given
    *losses, (winner, _) = temptation.bounds
    both = "All these hold" if losses[1:] else "Both hold"
    unless = (", unless ", math(row.passing, given)) if row.passing.cells else ""
    if not temptation.signals.cells:
        yield paragraph("These never hold together, nor do they with the roles of the types exchanged.")
    elif signal.labels:
        yield paragraph("The equilibrium fails wherever ", both.lower(), ".") if row.passing.cells else BREAK
    elif span := between(temptation.signals, unsent, given):
        yield paragraph(both, " for ", span, ".")
        if not row.temptations[1:]:
            yield more("The criterion needs that range to be empty." if unless else "That range is never empty.")
    elif row.temptations[1:]:
        yield BREAK
    elif temptation.example is not None:
        yield paragraph(both, " at ", equation(unsent, temptation.example, given), unless, ".")
    elif temptation.side:
        gain = "still gains" if temptation.margin is None else ("gains ", math(temptation.margin, given))
        yield paragraph("At the ", math(Formula(unsent)), " where ", types_words([losses[0][0]]), " just breaks even,")
        yield more(types_words([winner]), " ", gain, ".")
        yield more(
            both, " for a slightly ", "higher " if temptation.side > 0 else "lower ", math(Formula(unsent)), unless, "."
        )
    else:
        yield BREAK


def _untempted(row: Refined, signal: Choice) -> Told:
    """Whatever tempts one of two types is not equilibrium-dominated for the other."""
    unsent = Formula(primed(signal.variable))
    if not any(region.cells for _, region in row.tempting):
        no_gain = "Neither type is sure to gain by a deviation, even if it is recognised"
        reason = no_gain if row.tempting else "No signal off the path tempts a type in this way"
        yield more(reason, ", so the equilibrium passes.")
        return
    for (drawn, region), (other, _) in zip(row.tempting, reversed(row.tempting)):
        who, signals = types_words([drawn]), signal_words(signal, unsent, region, row.given)
        if not region.cells:
            yield more("No deviation is sure to pay ", who, " more, even if it is recognised.")
            continue
        which = (
            signals
            if signal.labels
            else (math(unsent), " with ", between(region, unsent.variables[0], row.given) or signals)
        )
        yield more("If it were recognised, ", who, " would gain by a deviation to ", which, ".")
        yield more("But no such signal is equilibrium-dominated for ", types_words([other]), ", so that type")
        yield more("cannot be ruled out.")
    yield more("So the equilibrium passes.")
