"""The words for the working of a signalling game."""

from collections.abc import Iterator, Mapping

from symgame.algebra import Formula, Kind, Region, Signs, simplify
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.algebra.writing.tidy import added
from symgame.calculus.signs import never
from symgame.model.continuous.rules import Choice
from symgame.model.continuous.signalling import Drawn
from symgame.render.document import Algebra, AlgebraLine, Heading, Inline, Items, Math, joined, listed
from symgame.working.claims import Relation
from symgame.working.continuous.records import Task
from symgame.working.continuous.signals import (
    DISCLOSURE,
    Belief,
    Constraint,
    Deterrence,
    Fallback,
    Pool,
    Pooling,
    Range,
    Trial,
)
from symgame.writeup.continuous.histories import play_words
from symgame.writeup.continuous.phrases import equation, provided
from symgame.writeup.continuous.signals.answer import (
    belief_words,
    choice_words,
    net_of_signal,
    reply_words,
    signal_words,
    types_words,
)
from symgame.writeup.continuous.signals.ranges import bounds_of, signal_range
from symgame.writeup.continuous.words.signal_benchmark_steps import least_cost_words
from symgame.writeup.narration.names import counted
from symgame.writeup.narration.voice import Told, Voice, joined_up, more, paragraph, tell
from symgame.writeup.textbook.formulas import math, written


def heading(step: Belief | Deterrence | Pooling) -> Inline:
    if not isinstance(step, Pooling):
        return {Belief: "Beliefs", Deterrence: "Beliefs off the path"}[type(step)]
    if step.kind == DISCLOSURE:
        return "The candidates"
    if step.kind != "semi-separating":
        return f"{step.kind.title()} equilibria"
    return pooled(step.pools)


def pooled(pools: tuple[tuple[Drawn, ...], ...]) -> Inline:
    return ("Pooling of ", joined((types_words(pool) for pool in pools if len(pool) > 1), ", and of "))


@tell.register
def _belief(step: Belief, voice: Voice) -> Told:
    yield Heading(heading(step), voice.level)
    yield paragraph(belief_words(step.signal, step.chances, voice.game, step.after))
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
    if step.is_cheap_talk:
        yield more("The messages cost nothing, so we can give such a message the belief and the reply of one that")
        yield more("is sent. It then offers no type anything new. Renaming the messages in an equilibrium gives")
        yield more("another with the same payoffs, so we work with just one way to name them.")
        return
    if step.holding:
        yield more(f"Whatever is believed, each type can make sure of {'paying' if voice.game.costs else 'getting'}")
        yield Algebra(tuple(_secured(each, step, voice) for each in step.fallbacks))
        yield paragraph("No equilibrium leaves a type worse off than that. Now take ", holding_words(step), ".")
        yield more("No deviation then does better than these amounts. So if anything deters a deviation,")
        yield more("this belief will, and we use it off the path.")
        return
    for when, believed, play in step.worst:
        if not play:
            yield more(after(when, "no one replies"), ", so the belief does not matter.")
            continue
        reply = (", which brings the reply ", reply_words(play, step.given & when))
        yield more(after(when, "the worst"), f" that can happen to {sender} is to be taken for")
        yield more(types_words([believed]), reply, ".")
    if used := [each for each in step.worst if each.play]:
        which, them = ("these beliefs", "them") if used[1:] else ("this belief", "it")
        yield more(f"If anything deters a deviation, {which} will, so we use {them} off the path.")
    if step.elsewhere.cells:
        yield more(after(step.elsewhere, "no one belief"), " is the worst for all types,")
        yield more("so we ask of each candidate whether some belief deters them all.")
    if step.fallbacks:
        how = "to one of the other signals" if step.elsewhere.cells else "then"
        yield more(f"A type who deviates {how} {'pays' if voice.game.costs else 'gets'}")
        yield Algebra(tuple(_fallback(each, step, voice) for each in step.fallbacks))


def _secured(fallback: Fallback, step: Deterrence, voice: Voice) -> AlgebraLine:
    drawn, when, payoff, signal, _, near, among = fallback
    assert payoff is not None
    inside, how = step.given & when, list[Inline]()
    if signal is not None:
        how = [", by ", play_words([(step.signal, signal)], inside)]
    elif near is not None:
        how = [", in the limit as ", math(Formula(step.signal.variable)), " nears ", math(near, inside)]
    elif among.cells and (signals := simplify(among, inside)) != Region.EVERYWHERE:
        how = [", by any ", math(signals, inside)]
    who = (types_words([drawn]), provided(" for ", when, voice.game.domain))
    return AlgebraLine(math(payoff, inside), reason=(who, *how))


def _fallback(fallback: Fallback, step: Deterrence, voice: Voice) -> AlgebraLine:
    drawn, when, payoff, signal, objective, *_ = fallback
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
    has_cases = len(step.trials) + step.failures_left_out > 1 and not step.signal.labels
    if step.trials and has_cases:
        yield from _supposed(step.trials[0], step.signal, with_replies=False)
        yield more(
            "We take each possible ",
            "pair of replies" if len(step.pools) == 2 else "set of replies" if step.pools[1:] else "reply",
            " in turn.",
        )
    told = [
        [*(_replies if has_cases else _opening)(each, step.signal, voice), *_trial(each, step, voice)]
        for each in step.trials
    ]
    if len(told) == 1:
        yield from told[0]
    elif told:
        yield Items(tuple(tuple(joined_up(iter(each))) for each in told), numbered=True)
    if count := step.failures_left_out:
        cases = counted(count, "other case" if step.trials else "case")
        yield paragraph(f"In each of the {cases} of signals and replies, some type gains by deviating.")
    yield from least_cost_words(step.least_cost, step.signal, voice)


def _supposed(trial: Trial, signal: Choice, with_replies: bool) -> Told:
    def sends(pool: Pool) -> Inline:
        who = types_words(pool.types) if trial.pools[1:] else "both types" if len(pool.types) == 2 else "all types"
        return (who, " choose " if pool.types[1:] else " chooses ", choice_words(signal, pool.signal, trial.given))

    yield paragraph("Suppose that ", listed(map(sends, trial.pools)), ".")
    for position, pool in enumerate(pool for pool in trial.pools if pool.belief):
        belief = listed(equation(letter, chance, trial.given) for letter, chance in pool.belief.items())
        reply = (", so the reply is ", reply_words(pool.play, trial.given)) if pool.play and with_replies else ""
        after = ("After ", choice_words(signal, pool.signal, trial.given))
        if not trial.pools[1:]:
            yield more("The signal then reveals nothing: ", belief, reply, ".")
        else:
            yield more(after, ", it gives " if position else ", Bayes' rule gives ", belief, reply, ".")


def _opening(trial: Trial, signal: Choice, voice: Voice) -> Told:
    yield from _supposed(trial, signal, with_replies=True)
    yield from _needs(trial, voice)


def _replies(trial: Trial, signal: Choice, voice: Voice) -> Told:
    def reply(pool: Pool) -> Inline:
        after = (" after ", choice_words(signal, pool.signal, trial.given)) if trial.pools[1:] else ""
        return (reply_words(pool.play, trial.given), after)

    each = [reply_words(pool.play, trial.given) for pool in trial.pools]
    is_one = each[1:] and len(set(each)) == 1
    words = (
        (each[0], " after every signal sent" if each[2:] else " after both signals")
        if is_one
        else listed(map(reply, trial.pools))
    )
    yield paragraph("Let the reply be ", words, ".")
    yield from _needs(trial, voice)


def _needs(trial: Trial, voice: Voice) -> Told:
    if trial.needs != Region.EVERYWHERE:
        yield more(
            "These replies need " if trial.pools[1:] else "That reply needs ", math(trial.needs, voice.game.domain), "."
        )


def _trial(trial: Trial, step: Pooling, voice: Voice) -> Told:
    signal, domain = step.signal, voice.game.domain
    if pinning := trial.pinning:
        is_limited = not set(trial.needs.variables).isdisjoint(
            x for x in pinning.relation.gap.variables if x.kind is Kind.FREE
        )
        yield more("Now ", types_words([pinning.drawn]), " must do no worse than with its best deviation:")
        yield Algebra(tuple(_solved(pinning, "in that range" if is_limited else "")))
    distinct: dict[object, Constraint] = {}
    for each in trial.constraints:
        if each.relation.gap or each.imitated or step.kind == DISCLOSURE:
            distinct.setdefault((each.drawn, each.relation), each)
    broken = [each for each in distinct.values() if not each.result.cells and each.case == Region.EVERYWHERE]
    if broken and not trial.solved:
        yield more("But then ", types_words([broken[0].drawn]), " would rather ", _deviation(broken[0], signal), ",")
        left, signs, right = broken[0].relation
        yield more("since ", compared(Relation(left, signs.complement, right), broken[0].given), ".")
        yield more("So there is no such equilibrium.")
        return
    if constraints := list(distinct.values()):
        yield more("Given this, the incentive" if pinning else "The incentive")
        yield more("constraints are" if constraints[1:] else "constraint is")
        yield Algebra(tuple(line for each in constraints for line in _solved(each, _label(each, signal, domain))))
    elif trial.solved and step.has_worst_beliefs and not pinning:
        yield more("No type then gains by a deviation.")
    if not trial.solved:
        reason = "These cannot all hold" if constraints[1:] else "That cannot hold"
        reason = reason if step.has_worst_beliefs else "No beliefs deter every deviation"
        apart = " with different signals" if trial.pools[1:] and not signal.labels else ""
        yield paragraph(reason, apart, ", so there is no such equilibrium.")
        return
    ways = [words for each in trial.ranges if (words := _solution(each, signal, domain))]
    exactly = (" if and only if ", joined(dict.fromkeys(ways), "; or ")) if len(ways) == len(trial.ranges) else ""
    opening = "So" if step.has_worst_beliefs else "With beliefs that deter every other signal,"
    yield paragraph(opening, " this is an equilibrium", exactly, ".")
    if len(trial.ranges) == 1 and trial.ranges[0].exists != Region.EVERYWHERE:
        yield more(_room(trial.ranges[0], domain))


def _room(found: Range, domain: Region) -> Inline:
    """For which parameters the range is not empty."""
    letters = [letter for letter in found.when.variables if letter.kind is Kind.FREE]
    lows, highs = bounds_of(found.when, letters[0], domain) if len(letters) == 1 else ([], [])
    steps = [
        Math(n.relation(written(low, domain), "<" if is_open or is_also_open else "≤", written(high, domain)))
        for low, is_open in lows
        for high, is_also_open in highs
        if not never(high - low, Signs.LE if is_open or is_also_open else Signs.LT, domain)
    ]
    ways = dict.fromkeys(
        [
            *(steps if len(steps) == 1 and len(lows + highs) == len(found.when.cells[0]) else []),
            math(found.exists, domain),
        ]
    )
    return ("Such an equilibrium exists if and only if ", joined(ways, ", that is, "), ".")


def _solution(solution: Range, signal: Choice, domain: Region) -> Inline:
    sent = [] if signal.labels else [equation(letter, value, domain) for letter, value in solution.values.items()]
    return listed([*sent, *([] if solution.when == Region.EVERYWHERE else [signal_range(solution.when, domain)])])


def _deviation(constraint: Constraint, signal: Choice) -> Inline:
    if constraint.imitated and constraint.unsent is None:
        return ("mimic ", types_words(constraint.imitated))
    return (
        "deviate"
        if constraint.unsent is None
        else ("switch to ", choice_words(signal, constraint.unsent, constraint.given))
    )


def _label(constraint: Constraint, signal: Choice, domain: Region) -> Inline:
    case = provided(", for ", constraint.case, domain)
    return (types_words([constraint.drawn]), " does not ", _deviation(constraint, signal), case)


def compared(relation: Relation, given: Region) -> Math:
    left, signs, right = relation
    return Math(n.relation(net_of_signal(left, given), SIGNS[signs], net_of_signal(right, given)))


def _solved(constraint: Constraint, label: Inline) -> Iterator[AlgebraLine]:
    """A linear one takes one line. A quadratic is brought to its standard form on the way."""
    inside, gap = constraint.given & constraint.case, constraint.relation.gap
    first = compared(constraint.relation, inside)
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


def holding_words(step: Deterrence) -> Inline:
    """The one belief that supports every equilibrium, with the replies to it."""

    def reply(when: Region, play: Mapping[Choice, Formula]) -> Inline:
        signals = (" for ", math(simplify(when, step.given), step.given)) if step.holding[1:] else ""
        return (reply_words(play, step.given & when), signals)

    replies = listed(reply(when, play) for when, _, play in step.holding)
    return ("the belief that the deviator is ", types_words([step.holding[0].believed]), ", with the reply ", replies)
