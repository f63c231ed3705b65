"""The words for the working of a signalling game."""

from collections.abc import Iterator

from symgame.algebra import ZERO, Formula, Kind, Region, simplify
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.algebra.writing.tidy import added
from symgame.calculus.equations import Solution
from symgame.model.continuous.rules import Choice
from symgame.render.document import Algebra, AlgebraLine, Block, Heading, Inline, Items, Math, joined, listed
from symgame.solve.continuous.deviations import primed
from symgame.working.continuous.signals import Belief, Constraint, Criterion, Deterrence, Pool, Pooling, Trial
from symgame.writeup.continuous.histories import play_words, value_words
from symgame.writeup.continuous.phrases import equation, provided
from symgame.writeup.continuous.signals.answer import drawn_words, passing_words, signal_words, types_words
from symgame.writeup.narration.voice import More, Told, Voice, counted, joined_up, more, paragraph, tell
from symgame.writeup.textbook.formulas import math, written


def heading(step: Belief | Deterrence | Pooling | Criterion) -> Inline:
    if isinstance(step, Pooling):
        shared = [types_words(pool) for pool in step.pools if len(pool) > 1]
        return ("Pooling of ", joined(shared, ", and of ")) if step.kind == "semi-separating" else step.kind.title()
    return {Belief: "Beliefs", Deterrence: "Signals that nobody sends", Criterion: "Which beliefs are plausible?"}[
        type(step)
    ]


@tell.register
def _belief(step: Belief, voice: Voice) -> Told:
    yield Heading(heading(step), voice.level)
    chances = listed((math(chance), " to ", drawn_words(drawn)) for drawn, chance in step.chances)
    yield paragraph(
        "The signal is seen, but the type is not. After a signal, let the belief give the chance ", chances, "."
    )
    yield more(
        "In equilibrium, replies are best for the belief, and after a signal that is sent it follows Bayes' rule."
    )


@tell.register
def _deterrence(step: Deterrence, voice: Voice) -> Told:
    letter, domain = Formula(step.signal.variable), voice.game.domain
    yield Heading(heading(step), voice.level)
    yield paragraph("Bayes' rule says nothing after such a signal, so any belief that deters every type will do.")
    for when, believed, play in step.worst:
        is_all = simplify(when, step.given) == Region.EVERYWHERE
        after = ("After ", signal_words(step.signal, letter, when, step.given), ", no") if not is_all else "No"
        reply = (", with the reply ", play_words(play.items(), step.given & when)) if play else ""
        yield more(after, " belief is worse for any type than certainty of ", drawn_words(believed), reply, ".")
    if step.elsewhere.cells:
        is_all = simplify(step.elsewhere, step.given) == Region.EVERYWHERE
        after = (
            ("After ", signal_words(step.signal, letter, step.elsewhere, step.given), ", no") if not is_all else "No"
        )
        yield more(after, " sure belief is the worst for all types, so the belief must be fitted to the equilibrium.")
    if step.fallbacks:
        yield more("Under the worst beliefs, the best that each type can do is this:")
        items = []
        for drawn, when, payoff, signal in step.fallbacks:
            start, inside = (drawn_words(drawn), provided(", for ", when, domain), ": "), domain & when
            if payoff is None:
                items.append((paragraph(start, f"the {voice.payoff} has no bound in closed form."),))
            else:
                at = (", by ", play_words([(step.signal, signal)], inside)) if signal is not None else ""
                items.append((paragraph(start, f"a {voice.payoff} of ", math(payoff, inside), at, "."),))
        yield Items(tuple(items))


@tell.register
def _pooling(step: Pooling, voice: Voice) -> Told:
    yield Heading(heading(step), voice.level)
    if len(step.trials) == 1:
        yield from _trial(step.trials[0], step.signal, voice)
    elif step.trials:
        yield paragraph("There is a case for each choice of replies to the signals that are sent.")
        yield Items(tuple(tuple(joined_up(_trial(each, step.signal, voice))) for each in step.trials), numbered=True)
    if count := step.failures_left_out:
        other = "other " if step.trials else ""
        yield paragraph(
            f"In each of the {counted(count, f'{other}case')} of replies, some type gains by another signal."
        )


def _pool(pool: Pool, signal: Choice, given: Region) -> Inline:
    belief = listed(equation(letter, chance, given) for letter, chance in pool.belief.items())
    reply = (", and the reply is ", play_words(pool.play.items(), given)) if pool.play else ""
    verb = " sends " if len(pool.types) == 1 else " send "
    return (
        "If ",
        types_words(pool.types),
        verb,
        value_words(signal, pool.signal, given),
        ", then ",
        belief,
        reply,
        ".",
    )


def _trial(trial: Trial, signal: Choice, voice: Voice) -> Iterator[Block | More]:
    domain = voice.game.domain
    yield paragraph(joined((_pool(pool, signal, trial.given) for pool in trial.pools), " "))
    if trial.needs != Region.EVERYWHERE:
        yield more("That needs ", math(trial.needs, domain), ".")
    said: set[object] = set()
    for constraint in trial.constraints:
        if (key := (constraint.drawn, constraint.relation)) not in said:
            said.add(key)
            yield from _constraint(constraint, voice)
    if not trial.solved:
        yield paragraph("No different signals meet every constraint, so there is no such equilibrium.")
    else:
        ways = [words for each in trial.solved if (words := _solution(each, signal, domain))]
        just_if = (" just if ", joined(ways, "; or if ")) if len(ways) == len(trial.solved) else ""
        yield paragraph("With every unsent signal deterred, this is an equilibrium", just_if, ".")


def _solution(solution: Solution, signal: Choice, domain: Region) -> Inline:
    sent = [] if signal.labels else [equation(letter, value, domain) for letter, value in solution.values.items()]
    return listed([*sent, *([] if solution.when == Region.EVERYWHERE else [math(solution.when, domain)])])


def _constraint(constraint: Constraint, voice: Voice) -> Iterator[Block | More]:
    inside, (left, signs, right) = constraint.given & constraint.case, constraint.relation
    rival = ("imitating ", types_words(constraint.imitated)) if constraint.imitated else "its best deviation"
    case = provided(", for ", constraint.case, voice.game.domain)
    yield paragraph("The type ", drawn_words(constraint.drawn), " must not gain by ", rival, case, ":")
    first = Math(n.relation(_apart(left, inside), SIGNS[signs], _apart(right, inside)))
    if not constraint.result.cells or constraint.result == Region.EVERYWHERE:
        yield Algebra((AlgebraLine(first, reason="always true" if constraint.result.cells else "never true"),))
        return
    moved = Math(n.relation(_apart(constraint.relation.gap, inside), SIGNS[signs], n.Number(0)))
    lines = dict.fromkeys([first, moved, math(constraint.result, inside)])
    yield Algebra(tuple(AlgebraLine(line, "⇔" if i else "") for i, line in enumerate(lines)))


def _apart(payoff: Formula, given: Region) -> n.Expression:
    """With what the signal adds or costs as a term of its own, such as h − e/h."""
    signals = [letter for letter in payoff.variables if letter.kind is Kind.FREE]
    if not signals or any(letter in payoff.denominator.variables for letter in signals):
        return written(payoff, given)
    rest = payoff.substitute(dict.fromkeys(signals, ZERO))
    return added(written(part, given) for part in (rest, payoff - rest) if part)


@tell.register
def _criterion(step: Criterion, voice: Voice) -> Told:
    yield Heading(heading(step), voice.level)
    yield paragraph(
        "The intuitive criterion rules out belief in a type that would lose by an unsent signal whatever was believed. "
        "An equilibrium fails if some type then gains by that signal, under every belief that is left."
    )
    unsent, items = Formula(primed(step.signal.variable)), []
    for row, given, objections, passing in step.rows:
        reasons: list[Inline] = [
            (
                ("Only ", types_words(types, "or"), " could gain by "),
                () if step.signal.labels else ("a signal ", math(unsent), " with "),
                signal_words(step.signal, unsent, signals, given),
                ", and does once that is believed. " if len(types) == 1 else ", and one does once that is believed. ",
            )
            for types, signals in objections
        ]
        start: Inline = (*reasons, "So it") if reasons else "No signal does that, so it"
        items.append((paragraph(f"Row {row} of the equilibria: ", start, passing_words(passing, given)),))
    yield Items(tuple(items))
