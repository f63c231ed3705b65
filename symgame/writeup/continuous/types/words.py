"""The words for each kind of step in the working of a game with continuous types."""

from collections.abc import Sequence
from typing import cast

import symgame.writeup.continuous.words  # noqa: F401
from symgame.algebra import Formula, Region, Variable
from symgame.algebra.writing import notation as n
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.render.document import Algebra, AlgebraLine, Grid, Heading, Inline, Lines, Math, joined, listed
from symgame.solve.continuous.types.shapes import Pattern
from symgame.working.continuous.types.records import (
    Aim,
    Average,
    BestReplyForm,
    Chapter,
    Expects,
    Finding,
    Guess,
    InformedReply,
    Payoff,
    Supposing,
    Trial,
    Trials,
)
from symgame.writeup.continuous.histories import value_words
from symgame.writeup.continuous.phrases import equation, provided
from symgame.writeup.continuous.types.strategies import clipped_line, cut_off_words, mover_name, rule_in_words
from symgame.writeup.narration.voice import Told, Voice, action, more, paragraph, tell
from symgame.writeup.textbook.formulas import math, written

HEADINGS = {
    Aim.INFORMED: "Moves that need no beliefs",
    Aim.AVERAGE: "Expected payoffs",
    Aim.FORM: "The form of a best reply",
    Aim.CONDITIONS: "The conditions for an equilibrium",
    Aim.OTHER_CASES: "The other cases",
}
MOST_FINDINGS = 6


def _who(choice: Choice, voice: Voice) -> str:
    return mover_name(choice, cast(ContinuousGame, voice.game))


def _letters(variables: Sequence[Variable]) -> Inline:
    return listed(Math(n.Letter(variable.name)) for variable in variables)


def body(chapter: Chapter, voice: Voice) -> Told:
    for step in chapter.steps:
        yield from tell(step, voice)


@tell.register
def _chapter(chapter: Chapter, voice: Voice) -> Told:
    yield Heading(HEADINGS[chapter.aim], voice.level)
    yield from body(chapter, voice)


def _payoffs(payoffs: Sequence[Payoff], given: Region) -> Algebra:
    return Algebra(
        tuple(
            AlgebraLine(
                math(value, given & when),
                "",
                joined(filter(None, [label and ("from ", action(label)), provided("if ", when, given)])),
            )
            for label, when, value in payoffs
        )
    )


def _gets(voice: Voice) -> str:
    return "pays" if voice.game.costs else "gets"


@tell.register
def _informed(step: InformedReply, voice: Voice) -> Told:
    who = _who(step.choice, voice)
    yield paragraph(f"{who} knows ", _letters(sorted(step.choice.seen)) or "all that matters")
    if step.payoffs:
        yield more(f"and {_gets(voice)}")
        yield _payoffs(step.payoffs, step.given)
        yield paragraph("So the best reply is: ", rule_in_words(step.choice, step.rule, step.given), ".")
    else:
        yield more("and in equilibrium plays: ", rule_in_words(step.choice, step.rule, step.given), ".")
    if step.choice.labels and len(step.rule) > 1 and not step.has_ties:
        yield more("A type who is indifferent has probability zero, so it does not matter what that type does.")


@tell.register
def _average(step: Average, voice: Voice) -> Told:
    who = voice.game.players[step.player]
    yield paragraph(f"Given those replies, {who} {_gets(voice)}")
    yield _payoffs(step.before, step.given)
    densities = (
        ("over ", Math(n.Letter(v.name)), " against its density", "" if f is None else (" ", math(f, step.given)))
        for v, f in step.densities
    )
    unseen = _letters([v for v, _ in step.densities])
    yield paragraph(
        f"{who} does not see ", unseen, ". Integrating ", listed(densities), f" gives the expected {voice.payoff}"
    )
    yield _payoffs(step.after, step.given)


def guess_words(guess: Guess) -> Inline:
    choice, anywhere = guess.choice, Region.EVERYWHERE
    if guess.pattern is Pattern.CUT_OFFS:
        return cut_off_words(choice, guess.rule, list(map(Formula, guess.unknowns)), anywhere)
    if guess.pattern is Pattern.CONSTANT:
        return value_words(choice, guess.rule[0][1], anywhere)
    return Math(n.relation(n.Letter(choice.name), "=", clipped_line(guess.rule, choice, anywhere)))


@tell.register
def _form(step: BestReplyForm, voice: Voice) -> Told:
    choice, types, domain = step.guess.choice, _letters(step.types), voice.game.domain
    who, form = _who(choice, voice), guess_words(step.guess)
    if not step.is_proved:
        kind = "in cut-offs" if choice.labels else ("that is linear in ", types)
        yield paragraph(f"For {who} we look for a strategy ", kind, ", such as: ", form, ".")
    elif step.parabola:
        yield paragraph(
            f"Whatever the others do, {who}'s {voice.payoff} is a quadratic in ",
            Math(n.Letter(choice.name)),
            " with second derivative ",
            math(step.parabola.curvature * voice.game.better, domain),
            ", and its best point moves with ",
            types,
            " at the rate ",
            listed(math(rate, domain) for rate in step.parabola.rates),
            ". The same holds on average, so every best reply has the form ",
            form,
            ".",
        )
    else:
        yield paragraph("Take any play of the others.")
        for lower, upper, gains, slopes in step.crossings:
            labels = action(choice.labels[upper]), " over ", action(choice.labels[lower])
            yield more(f"{who}'s gain from ", labels, " is ", listed((math(gain, domain) for gain in gains), "or"), ",")
            yield more("with slope ", listed((math(slope, domain) for slope in slopes), "or"), " in ", types, ".")
        yield more("So the expected gain rises with ", types, " wherever it can be zero, and every best reply is")
        yield more("a cut-off rule: ", form, ". An action may also go unused.")


@tell.register
def _supposing(step: Supposing, voice: Voice) -> Told:
    played = [(f"{_who(guess.choice, voice)}: ", guess_words(guess)) for guess in step.guesses]
    is_inside = any(guess.pattern is Pattern.CUT_OFFS and guess.unknowns for guess in step.guesses)
    inside = ", with each cut-off strictly inside the range of types" if is_inside else ""
    yield paragraph(f"Suppose that play is as follows{inside}.")
    yield Lines(tuple(played))


@tell.register
def _expects(step: Expects, voice: Voice) -> Told:
    knowing = (", knowing ", _letters(step.types), ",") if step.types else ""
    yield paragraph(_who(step.choice, voice), knowing, " then expects", " to pay" if voice.game.costs else "")
    yield _payoffs(step.payoffs, step.given)
    if not step.equations:
        return
    lines = []
    for position, (when, relation) in enumerate(step.equations):
        sides = (written(side, step.given) for side in (relation.left, relation.right))
        lines.append(AlgebraLine(Math(n.Chain(tuple(sides), ("=",))), "", provided("if ", when, step.given)))
        if step.peaks and (peak := step.peaks[position]) is not None:
            lines.append(AlgebraLine(equation(step.letter, peak, step.given), "⇔"))
    if step.choice.labels:
        yield paragraph("The type at a cut-off is indifferent:")
    else:
        yield paragraph(
            "The first-order condition", ", for every type whose pick is not at an end," if step.types else "", " is"
        )
    yield Algebra(tuple(lines))


def _values(finding: Finding, trial: Trial) -> Inline:
    return listed(equation(v, value, trial.given & finding.when) for v, value in sorted(finding.values.items()))


def _verdict(finding: Finding, trial: Trial, voice: Voice) -> Inline:
    objectors = listed((_who(choice, voice) for choice in finding.objectors), "or")
    if not finding.holds.cells:
        return ("no equilibrium, since ", objectors, " would deviate")
    rest = (", and elsewhere ", objectors, " would deviate") if finding.objectors else ""
    return ("an equilibrium", provided(" for ", finding.holds, trial.given), rest)


@tell.register
def _trial(trial: Trial, voice: Voice) -> Told:
    if not trial.findings:
        yield paragraph("These conditions have no solution.")
        return
    findings = sorted(trial.findings, key=lambda finding: not finding.holds.cells)
    if len(findings) == 1:
        values = _values(findings[0], trial)
        yield paragraph(("The solution is ", values, ". ") if values else "", "A check of every type's deviations")
        yield more("shows that this is ", _verdict(findings[0], trial, voice), ".")
        return
    yield paragraph("For each solution, we check whether any type would deviate.")
    yield Lines(tuple(_finding(finding, trial, voice) for finding in findings[:MOST_FINDINGS]))
    if len(findings) > MOST_FINDINGS:
        yield paragraph(f"{len(findings) - MOST_FINDINGS} more were checked, and are not printed.")


def _finding(finding: Finding, trial: Trial, voice: Voice) -> Inline:
    values = _values(finding, trial)
    return ((values, ": ") if values else "", _verdict(finding, trial, voice))


@tell.register
def _trials(step: Trials, voice: Voice) -> Told:
    def result(trial: Trial) -> Inline:
        kept = [finding for finding in trial.findings if finding.holds.cells] or trial.findings[:1]
        return joined((_finding(finding, trial, voice) for finding in kept), "; ") or "the conditions have no solution"

    shown = [i for i, guess in enumerate(step.trials[0].guesses) if guess.choice.labels]
    header = (*(_who(step.trials[0].guesses[i].choice, voice) for i in shown), "result")
    rows = ((*(guess_words(trial.guesses[i]) for i in shown), result(trial)) for trial in step.trials)
    yield paragraph("The other ways to use the actions are treated in the same way.")
    yield Grid(header, tuple(dict.fromkeys(rows)))
    if step.left_out:
        yield paragraph(f"{step.left_out} more cases were searched, and are not printed.")
