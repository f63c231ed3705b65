"""The words for the working of a signalling game."""

from collections.abc import Iterator

from symgame.algebra import Formula, Kind, Region, simplify
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.algebra.writing.tidy import added
from symgame.calculus.equations import Solution
from symgame.model.continuous.rules import Choice
from symgame.render.document import Algebra, AlgebraLine, Heading, Inline, Items, Math, joined, listed
from symgame.solve.continuous.deviations import primed
from symgame.working.claims import Relation
from symgame.working.continuous.records import Task
from symgame.working.continuous.signals import (
    Belief,
    Constraint,
    Criterion,
    Deterrence,
    Drawn,
    Fallback,
    Pool,
    Pooling,
    Refined,
    Trial,
)
from symgame.writeup.continuous.histories import play_words
from symgame.writeup.continuous.phrases import equation, provided
from symgame.writeup.continuous.signals.answer import (
    belief_words,
    choice_words,
    net_of_signal,
    passing_words,
    reply_words,
    signal_range,
    signal_words,
    types_words,
)
from symgame.writeup.narration.voice import BREAK, Told, Voice, counted, joined_up, more, paragraph, tell
from symgame.writeup.textbook.formulas import math, written


def heading(step: Belief | Deterrence | Pooling | Criterion) -> Inline:
    if not isinstance(step, Pooling):
        return {Belief: "Beliefs", Deterrence: "Beliefs off the path", Criterion: "The intuitive criterion"}[type(step)]
    if step.kind != "semi-separating":
        return f"{step.kind.title()} equilibria"
    return _pooled(step.pools)


def _pooled(pools: tuple[tuple[Drawn, ...], ...]) -> Inline:
    return ("Pooling of ", joined((types_words(pool) for pool in pools if len(pool) > 1), ", and of "))


@tell.register
def _belief(step: Belief, voice: Voice) -> Told:
    yield Heading(heading(step), voice.level)
    yield paragraph(belief_words(step.signal, step.chances, voice.game))
    voice.said.add(Task.STAGE)  # this is no backward induction


@tell.register
def _deterrence(step: Deterrence, voice: Voice) -> Told:
    sender = voice.game.players[step.signal.player]

    def after(when: Region, start: str) -> Inline:
        if simplify(when, step.given) == Region.EVERYWHERE:
            return start.capitalize()
        signals = signal_words(step.signal, Formula(step.signal.variable), when, step.given)
        return ("After " if step.signal.labels else "For ", signals, f", {start}")

    yield Heading(heading(step), voice.level)
    yield paragraph("After a signal that no type sends, Bayes' rule does not restrict the belief.")
    for when, believed, play in step.worst:
        reply = (", which brings the reply ", reply_words(play, step.given & when)) if play else ""
        yield more(after(when, "the worst"), f" that can happen to {sender} is to be taken for")
        yield more(types_words([believed]), reply, ".")
    if step.worst:
        which, them = ("these beliefs", "them") if step.worst[1:] else ("this belief", "it")
        yield more(f"If anything deters a deviation, {which} will, so we use {them} off the path.")
    if step.elsewhere.cells:
        yield more(after(step.elsewhere, "no one belief"), " is the worst for all types,")
        yield more("so the belief must be fitted to the equilibrium.")
    if step.fallbacks:
        yield more(f"A type who deviates then {'pays' if voice.game.costs else 'gets'}")
        yield Algebra(tuple(_fallback(each, step, voice) for each in step.fallbacks))


def _fallback(fallback: Fallback, step: Deterrence, voice: Voice) -> AlgebraLine:
    drawn, when, payoff, signal, objective = fallback
    who, inside = (types_words([drawn]), provided(" for ", when, voice.game.domain)), step.given & when
    if payoff is None:
        return AlgebraLine(f"a {voice.payoff} with no bound in closed form", reason=who)
    at = "" if signal is None else play_words([(step.signal, signal)], inside)
    if objective is None or objective == payoff:
        bound = "at least " if voice.game.costs else "at most "
        return AlgebraLine((bound, math(payoff, inside)), reason=(who, at and (", by ", at)))
    line = n.relation(net_of_signal(objective, inside), "≥" if voice.game.costs else "≤", written(payoff, inside))
    return AlgebraLine(Math(line), reason=(who, at and (", with equality at ", at)))


@tell.register
def _pooling(step: Pooling, voice: Voice) -> Told:
    yield Heading(heading(step), voice.level)
    if len(step.trials) == 1:
        yield from _trial(step.trials[0], step, voice)
    elif step.trials:
        yield Items(tuple(tuple(joined_up(_trial(each, step, voice))) for each in step.trials), numbered=True)
    if count := step.failures_left_out:
        cases = counted(count, "other case" if step.trials else "case")
        yield paragraph(f"In each of the {cases} of signals and replies, some type gains by deviating.")


def _trial(trial: Trial, step: Pooling, voice: Voice) -> Told:
    signal, domain = step.signal, voice.game.domain

    def sends(pool: Pool) -> Inline:
        who = types_words(pool.types) if trial.pools[1:] else "both types" if len(pool.types) == 2 else "all types"
        return (who, " choose " if pool.types[1:] else " chooses ", choice_words(signal, pool.signal, trial.given))

    yield paragraph("Suppose that ", listed(map(sends, trial.pools)), ".")
    for position, pool in enumerate(trial.pools):
        belief = listed(equation(letter, chance, trial.given) for letter, chance in pool.belief.items())
        reply = (", so the reply is ", reply_words(pool.play, trial.given)) if pool.play else ""
        after = ("After ", choice_words(signal, pool.signal, trial.given))
        if not trial.pools[1:]:
            yield more("The signal then reveals nothing: ", belief, reply, provided(" if ", trial.needs, domain), ".")
        else:
            yield more(after, ", it gives " if position else ", Bayes' rule gives ", belief, reply, ".")
    if trial.pools[1:] and trial.needs != Region.EVERYWHERE:
        yield more("These replies need ", math(trial.needs, domain), ".")
    if pinning := trial.pinning:
        yield more("Now ", types_words([pinning.drawn]), " must do no worse than with its best deviation:")
        yield Algebra(tuple(_solved(pinning, "")))
    distinct: dict[object, Constraint] = {}
    for each in trial.constraints:
        if each.relation.gap:
            distinct.setdefault((each.drawn, each.relation), each)
    broken = [each for each in distinct.values() if not each.result.cells and each.case == Region.EVERYWHERE]
    if broken and not trial.solved:
        yield more("But then ", types_words([broken[0].drawn]), " would rather ", _deviation(broken[0], signal), ",")
        left, signs, right = broken[0].relation
        yield more("since ", _compared(Relation(left, signs.complement, right), broken[0].given), ".")
        yield more("So there is no such equilibrium.")
        return
    if constraints := list(distinct.values()):
        yield more("Given this, the incentive" if pinning else "The incentive")
        yield more("constraints are" if constraints[1:] else "constraint is")
        yield Algebra(tuple(line for each in constraints for line in _solved(each, _label(each, signal, domain))))
    if not trial.solved:
        reason = "These cannot all hold" if step.has_worst_beliefs else "No beliefs deter every deviation"
        apart = " with different signals" if trial.pools[1:] and not signal.labels else ""
        yield paragraph(reason, apart, ", so there is no such equilibrium.")
        return
    ways = [words for each in trial.solved if (words := _solution(each, signal, domain))]
    exactly = (" if and only if ", joined(dict.fromkeys(ways), "; or ")) if len(ways) == len(trial.solved) else ""
    opening = "So" if step.has_worst_beliefs else "With beliefs that deter every other signal,"
    yield paragraph(opening, " this is an equilibrium", exactly, ".")


def _solution(solution: Solution, signal: Choice, domain: Region) -> Inline:
    sent = [] if signal.labels else [equation(letter, value, domain) for letter, value in solution.values.items()]
    return listed([*sent, *([] if solution.when == Region.EVERYWHERE else [signal_range(solution.when, domain)])])


def _deviation(constraint: Constraint, signal: Choice) -> Inline:
    if constraint.imitated:
        return ("mimic ", types_words(constraint.imitated))
    return (
        "deviate"
        if constraint.unsent is None
        else ("switch to ", choice_words(signal, constraint.unsent, constraint.given))
    )


def _label(constraint: Constraint, signal: Choice, domain: Region) -> Inline:
    case = provided(", for ", constraint.case, domain)
    return (types_words([constraint.drawn]), " does not ", _deviation(constraint, signal), case)


def _compared(relation: Relation, given: Region) -> Math:
    left, signs, right = relation
    return Math(n.relation(net_of_signal(left, given), SIGNS[signs], net_of_signal(right, given)))


def _solved(constraint: Constraint, label: Inline) -> Iterator[AlgebraLine]:
    """A linear one takes one line. A quadratic is brought to its standard form on the way."""
    inside, gap = constraint.given & constraint.case, constraint.relation.gap
    first = _compared(constraint.relation, inside)
    if constraint.result in (Region.NOWHERE, Region.EVERYWHERE):
        yield AlgebraLine((first, ", which is true" if constraint.result.cells else ", which is false"), reason=label)
        return
    result = signal_range(constraint.result, inside)
    curved = [x for x in gap.variables if x.kind is Kind.FREE and gap.degree(x) > 1]
    lead = gap.coefficients(curved[0])[-1].number if curved and gap.is_polynomial else None
    if lead is None:
        yield AlgebraLine(joined(dict.fromkeys([first, result]), "  ⇔  "), reason=label)
        return
    signs = constraint.relation.signs if lead > 0 else constraint.relation.signs.mirrored
    powers = (
        Formula(curved[0]) ** i * x
        for i, x in enumerate((gap.numerator * (1 if lead > 0 else -1)).coefficients(curved[0]))
    )
    standard = Math(n.relation(added(written(term) for term in reversed([*powers]) if term), SIGNS[signs], n.Number(0)))
    yield AlgebraLine(first, reason=label)
    is_long = len(gap.variables) > 1
    yield from (
        AlgebraLine(line, "⇔") for line in ((standard, result) if is_long else (joined([standard, result], "  ⇔  "),))
    )


@tell.register
def _criterion(step: Criterion, voice: Voice) -> Told:
    yield Heading(heading(step), voice.level)
    yield paragraph(
        "A signal off the path should not be attributed to a type that would lose by it, whatever was believed. "
        "An equilibrium fails the criterion if, with such beliefs ruled out, another type gains by that signal."
    )
    pools = [row.pools for row in step.rows]
    for position, row in enumerate(step.rows, 1):
        name: Inline = _pooled(row.pools) if row.kind == "semi-separating" else row.kind.capitalize()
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
    unsent = Formula(primed(signal.variable))
    for types, region, bounds in row.temptations:
        signals = signal_words(signal, unsent, region, row.given)
        if bounds:
            *losers, (winner, _) = bounds
            lose = " lose even at best, and" if losers[1:] else " loses even at best, and"
            yield more("By deviating to ", math(unsent), ", ", types_words(drawn for drawn, _ in losers), lose)
            yield more(types_words([winner]), " gains once it is recognised, if")
            yield Algebra(tuple(AlgebraLine(_compared(x, row.given), reason=types_words([t])) for t, x in bounds))
            if not region.cells:
                yield paragraph("No signal does both, nor does any with the roles exchanged.")
                continue
            polynomials = (f for f in region.polynomials if len(f.letters) > 1)
            is_solved = all(f.degree(primed(signal.variable)) < 2 for f in polynomials)
            yield paragraph("That is, if ", signals, ".") if is_solved else BREAK
        else:
            which = signals if signal.labels else ("a signal ", math(unsent), " with ", signals)
            yield more("Only ", types_words(types, "or"), " could gain by ", which, ",")
            yield more("and one of them" if types[1:] else "and it", " does gain once that is believed.")
    if len(row.signals) == len(signal.labels):
        yield more("Every signal is sent, so the criterion has nothing to restrict.")
    elif not row.temptations:
        yield more("No signal off the path tempts a type in this way, so the equilibrium passes.")
    elif not row.passing.cells and not signal.labels:
        yield more("There is always such a signal, so every equilibrium of this kind fails.")
    else:
        yield more("So the equilibrium", passing_words(row.passing, row.given))
