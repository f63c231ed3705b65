"""The words for each kind of step in the working of a game with continuous types."""

from collections.abc import Sequence
from typing import cast

from symgame.algebra import ONE, Formula, Region, Signs, Variable
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.model.game import Game
from symgame.render.document import Algebra, AlgebraLine, Heading, Inline, Items, Math, joined, listed
from symgame.solve.continuous.types.shapes import Pattern
from symgame.working.claims import Expectation, Relation
from symgame.working.continuous.areas import Area
from symgame.working.continuous.claims import always
from symgame.working.continuous.records import System
from symgame.working.continuous.types.records import (
    Aim,
    Average,
    BestReplyForm,
    Chapter,
    Checked,
    Conditions,
    Corner,
    Expects,
    Finding,
    Guess,
    InformedReply,
    OtherCases,
    Payoff,
    Solutions,
    Supposing,
)
from symgame.writeup.continuous.integrals import integrated
from symgame.writeup.continuous.phrases import equation, interval, provided, sentence, times
from symgame.writeup.continuous.types.strategies import (
    by_type,
    clipped_line,
    cut_off_words,
    line_in_types,
    mover_name,
    playing,
    rule_in_words,
)
from symgame.writeup.continuous.words.phrases import stated
from symgame.writeup.narration.voice import BREAK, Told, Voice, action, joined_up, more, paragraph, tell
from symgame.writeup.textbook.formulas import math, written

# For each chapter, its heading and what an exercise asks.
PARTS = {
    Aim.INFORMED: ("{}'s best reply", "Find the best reply of each type of {}."),
    Aim.LAST_MOVE: ("{}'s last move", "Find the best last move of each type of {}."),
    Aim.AVERAGE: ("{}'s expected payoff", "Given those replies, find the expected payoff of {}."),
    Aim.DOMINANCE: (
        "Dominant strategies",
        "Show that each type of each player has a weakly dominant choice, and find it.",
    ),
    Aim.NO_REGRET: (
        "Best replies",
        "Find an equilibrium in which neither player would choose otherwise on learning the other's type.",
    ),
    Aim.CUT_OFF_FORM: ("Best replies are cut-off rules", "Show that every best reply is a cut-off rule."),
    Aim.LINEAR_FORM: ("Best replies are linear", "Show that an interior best reply is linear in the type."),
    Aim.CUT_OFFS: (
        "Finding the cut-offs",
        "Look for an equilibrium in cut-off strategies, and find its cut-offs.",
    ),
    Aim.SEQUEL: (
        "Finding the cut-offs",
        "Take the opening move as given. Find the cut-offs, the beliefs and the best replies that follow it.",
    ),
    Aim.LINES: (
        "An equilibrium in linear strategies",
        "Find an equilibrium in which strategies are linear in the types.",
    ),
    Aim.REPLIES: ("Best replies", "Find each best reply, given what the player has learnt."),
    Aim.CORNERS: ("The remaining cases", "Is there an equilibrium in which all types of one player act alike?"),
}
INTERIOR = "Suppose first that every type's choice is interior."
TALK = "We look for replies that differ, so their difference cancels:"
MOST_CHECKED = 3  # further equilibria
LONGEST = 8  # terms in an expected payoff that is worth printing


def part_of(chapter: Chapter, game: Game) -> tuple[str, str]:
    title, question = PARTS[chapter.aim]
    mover = "" if chapter.mover is None else game.players[chapter.mover]
    return title.format(mover), question.format(mover)


def _who(choice: Choice, voice: Voice) -> str:
    return mover_name(choice, cast(ContinuousGame, voice.game))


def _letters(variables: Sequence[Variable]) -> Inline:
    return listed(Math(n.Letter(variable.name)) for variable in variables)


def _rivals(choice: Choice, voice: Voice) -> str:
    others = {other.player for other in cast(ContinuousGame, voice.game).choices} - {choice.player}
    return f"{voice.game.players[others.pop()]} does" if len(others) == 1 else "the others do"


def body(chapter: Chapter, voice: Voice) -> Told:
    for step in chapter.steps:
        yield from tell(step, voice)


@tell.register
def _chapter(chapter: Chapter, voice: Voice) -> Told:
    yield Heading(part_of(chapter, voice.game)[0], voice.level)
    yield from body(chapter, voice)


def _case(payoff: Payoff, given: Region) -> Inline:
    label, when, _ = payoff
    return joined(filter(None, [label and ("from ", action(label)), provided("if ", when, given)]), " ")


def _payoffs(payoffs: Sequence[Payoff], given: Region) -> Told:
    """They end a sentence: in the text if they are two short ones, and else displayed."""
    if len(payoffs) == 2 and sum(payoff.value.size for payoff in payoffs) < 9:
        yield more(_from_each(payoffs, given), ".")
    else:
        yield Algebra(tuple(AlgebraLine(math(p.value, given & p.when), "", _case(p, given)) for p in payoffs))


def _gets(voice: Voice) -> str:
    return "pays" if voice.game.costs else "gets"


@tell.register
def _informed(step: InformedReply, voice: Voice) -> Told:
    who = _who(step.choice, voice)
    rule = rule_in_words(step.choice, step.rule, step.given, cast(ContinuousGame, voice.game))
    is_first = voice.is_new(InformedReply)
    yield paragraph(
        "We work backward. " if is_first and cast(ContinuousGame, voice.game).choices[1:] else "", f"{who} knows"
    )
    yield more(_letters(sorted(step.choice.seen)) or "all that matters", ",")
    if step.payoffs:
        aim = ("chooses ", Math(n.Letter(step.choice.name)), " to minimise" if voice.game.costs else " to maximise")
        yield more("and ", _gets(voice) if step.choice.labels else aim)
        yield from _payoffs(step.payoffs, step.given)
        yield from _straight_cases(step, voice)
        yield from _first_order(step.peaks, step.choice, step.choice.variable, step.given)
        yield more("So the best reply is: ", rule, ".")
    else:
        yield more("and in equilibrium plays: ", rule, ".")
    if step.choice.labels and len(step.rule) > 1 and not step.has_ties:
        yield more("A tie has probability zero, so it does not matter how it is broken.")


def _straight_cases(step: InformedReply, voice: Voice) -> Told:
    """Why the first-order condition is taken in one case only."""
    if step.choice.labels or len(step.peaks) != 1 or len(step.payoffs) != 2:
        return
    for _, when, value in step.payoffs:
        slope = derivative(value, step.choice.variable)
        for signs, trend in ((Signs.LT, "falls"), (Signs.GT, "rises")):
            if not depends_on(slope, [step.choice.variable]) and always(slope, signs, step.given & when):
                pick = Math(n.Letter(step.choice.name))
                yield more(provided("For ", when, step.given), f" this {trend} with ", pick, ",")
                yield more("so only the other case can have an interior optimum.")


@tell.register
def _average(step: Average, voice: Voice) -> Told:
    who, unseen = voice.game.players[step.player], [v for v, _ in step.densities]
    if step.supposed is None:
        yield paragraph(f"Given this reply, {who} {_gets(voice)}")
    else:
        case = provided("For ", step.supposed, voice.game.domain & step.given) or "In the first case above"
        yield paragraph(case, f", {who} {_gets(voice)}")
    with by_type(cast(ContinuousGame, voice.game)):
        before = list(_payoffs(step.before, step.given))
    yield from before
    densities = [math(f, step.given) for _, f in step.densities if f is not None]
    known = (", which has density ", densities[0]) if len(unseen) == len(densities) == 1 else ""
    yield more(f"{who} does not know ", _letters(unseen), known, f". So the expected {voice.payoff} is")

    lines = []
    for payoff, areas in zip(step.after, step.areas):
        inside = step.given & payoff.when
        value = written(payoff.value, inside) if step.supposed is None else _by_ranges(areas, payoff.value, inside)
        lines.append(AlgebraLine(integrated(areas, value, inside), "", _case(payoff, step.given)))
    yield Algebra(tuple(lines))


def _by_ranges(areas: Sequence[Area], value: Formula, given: Region) -> n.Expression:
    """A term for each integral, if each is an amount times the length of its range."""
    terms = [
        times(written(amount * density, given), written(high - low, given))
        for amount, density, variable, low, high in areas
        if low is not None and high is not None and not depends_on(amount * density, [variable])
    ]
    return n.sum_of(terms) if terms and len(terms) == len(areas) else written(value, given)


def guess_words(guess: Guess) -> Inline:
    choice, anywhere = guess.choice, Region.EVERYWHERE
    if guess.pattern is Pattern.CUT_OFFS:
        return cut_off_words(choice, guess.rule, list(map(Formula, guess.unknowns)), anywhere)
    if guess.pattern is Pattern.CONSTANT:
        [(_, value)] = guess.rule
        return action(choice.labels[int(value.number or 0)]) if choice.labels else math(value)
    return Math(n.relation(n.Letter(choice.name), "=", clipped_line(guess.rule, choice, anywhere)))


def _following(guesses: Sequence[Guess], voice: Voice) -> Inline:
    """Such as: Ann always plays keep and Bob plays x = 1."""

    def plays(guess: Guess) -> Inline:
        if guess.pattern is Pattern.CUT_OFFS:
            return playing(guess.choice, guess.rule, list(map(Formula, guess.unknowns)), Region.EVERYWHERE)
        return ("plays ", guess_words(guess))

    return listed((_who(guess.choice, voice), " ", plays(guess)) for guess in guesses)


@tell.register
def _form(step: BestReplyForm, voice: Voice) -> Told:
    choice, types, domain = step.guess.choice, _letters(step.types), voice.game.domain
    who, form = _who(choice, voice), guess_words(step.guess)
    is_first = voice.is_new((step.guess.pattern, step.is_proved))
    if not step.is_proved:
        kind = "a cut-off strategy" if choice.labels else "a linear strategy"
        opening = f"We look for an equilibrium in which {who} uses {kind}: " if is_first else f"Likewise, {who} plays "
        yield more(opening, form, ".")
    elif not is_first and not voice.is_new(step.guess.pattern):
        yield more(f"The same goes for {who}, with ", _letters(step.guess.unknowns), ".")
    elif not is_first:
        yield more(f"In the same way, {who}'s best reply has the form", ": " if choice.labels else " ", form, ".")
    elif step.parabola:
        pick, shape = Math(n.Letter(choice.name)), "convex" if voice.game.costs else "concave"
        rates = listed(math(rate, domain) for rate in step.parabola.rates)
        yield more(
            f"Whatever {_rivals(choice, voice)}, {who}'s expected {voice.payoff} is a {shape} quadratic in ", pick, ","
        )
        yield more("and the solution of the first-order condition is linear in ", types, ", with slope ", rates, ".")
        yield more(f"So {who}'s best reply has the form ", form, ".")
    else:
        for lower, upper, gains, _ in step.crossings:
            labels = action(choice.labels[upper]), " rather than ", action(choice.labels[lower])
            cases = f", depending on what {_rivals(choice, voice)}" if gains[1:] else ""
            yield more(
                f"{who}'s gain from ", labels, " is ", listed((math(x, domain) for x in gains), "or"), cases, "."
            )
        if all(always(slope, Signs.GT, domain) for crossing in step.crossings for slope in crossing.slopes):
            yield more("In every case it rises with ", types, ", and so does the expected gain.")
        else:
            yield more("In no case does it fall as ", types, " rises, so the expected gain does not fall either.")
        yield more("A best reply is therefore a cut-off rule: ", form, ".")


@tell.register
def _supposing(step: Supposing, voice: Voice) -> Told:
    yield BREAK
    cuts = [guess for guess in step.guesses if guess.pattern is Pattern.CUT_OFFS and guess.unknowns]
    means = [(guess, math(mean, voice.game.domain)) for guess, mean in zip(step.guesses, step.means) if mean]
    if cuts and voice.is_new(Supposing):
        yield more(
            "Suppose first that ", "the cut-offs lie" if cuts[1:] or cuts[0].unknowns[1:] else "the cut-off lies"
        )
        yield more("strictly inside the range of types.")
    elif len(means) == sum(guess.pattern is Pattern.CLIPPED for guess in step.guesses) and any(
        g.rule[1:] for g, _ in means
    ):
        voice.said.add(INTERIOR)
        yield more(INTERIOR)
    partial = [g for g in step.guesses if g.choice.labels and len(g.rule) < len(g.choice.labels)]
    if partial:
        yield more("Take the case in which ", _following(partial, voice), ".")
    replies = [g for g in step.guesses if g.pattern is Pattern.CONSTANT and g.unknowns]
    if named := [g for g in replies if g.unknowns[0].name != g.choice.variable.name]:
        names = ((guess_words(g), f" for the choice of {_who(g.choice, voice)}") for g in named)
        if TALK in voice.said:
            yield more("The best replies follow from Bayes' rule, as before.")
            return
        yield more("Write ", listed(names), ".")

    def on_average(guess: Guess, mean: Math) -> Inline:
        if not guess.choice.labels:
            return ("the mean of ", Math(n.Letter(guess.choice.name)), " is ", mean)
        first = action(guess.choice.labels[int(guess.rule[0][1].number or 0)])
        return (f"{_who(guess.choice, voice)} plays ", first, " with probability ", mean)

    if means:
        yield more(
            "Then " if cuts or INTERIOR in voice.said else "Here ", listed(on_average(*each) for each in means), "."
        )


@tell.register
def _expects(step: Expects, voice: Voice) -> Told:
    who, given = _who(step.choice, voice), step.given
    expects = (who, (", with type ", _letters(step.types), ",") if step.types else "", " expects")
    to_pay = " to pay" if voice.game.costs else ""
    if step.types and step.choice.labels and not voice.is_new((Expects, step.choice, step.payoffs)):
        return  # they are as in the case before
    if step.is_like_first and step.choice.labels:
        if voice.is_new((Expects, step.is_like_first)):
            others = len(cast(ContinuousGame, voice.game).choices) > 2
            yield more("The same holds for ", "the others" if others else who, ", with the roles swapped.")
        return
    if step.is_like_first and len(step.peaks) == 1 and (peak := step.peaks[0][1]) is not None:
        yield paragraph(f"In the same way, {who}'s best reply is")
        yield Algebra((AlgebraLine(_solved(peak, step.choice, step.letter, given)),))
        return
    if step.sums:
        yield more(expects, to_pay)
        lines = (_summed(terms, payoff.value, step, voice) for terms, payoff in zip(step.sums, step.payoffs))
        yield Algebra(tuple(AlgebraLine(line, "", _case(x, given)) for line, x in zip(lines, step.payoffs)))
    elif step.choice.labels or len(step.peaks) != 1:
        yield more(expects, to_pay)
        yield from _payoffs(step.payoffs, given)
        if step.best is not None:
            yield more("In the equilibrium below, the best choice is ", equation(step.letter, step.best, given), ".")
    elif not step.areas and step.payoffs[0].when == Region.EVERYWHERE and _is_long(step.payoffs[0].value):
        yield more(f"In expectation, the first-order condition of {who} is")
        yield Algebra((AlgebraLine(_peak(*step.peaks[0], step.choice, step.letter, given)),))
        return
    else:
        [(_, when, value)] = step.payoffs
        where = "" if INTERIOR in voice.said else provided("For ", when, given)
        inside = given & when
        if paying := _paying_types(step, inside, voice):
            yield more(where and (where, ", "), who, f"'s {voice.payoff} is zero unless ", paying, ".")
            yield more("So ", expects, to_pay)
        elif step.belief and voice.is_new(Area):
            yield paragraph(f"By Bayes' rule, {who} chooses ", _letters([step.letter]), " in the belief that")
            yield more(_belief(step.belief, inside), ".")
            yield more("So", where and (", ", provided("for ", when, given), ","), " ", expects, to_pay)
        else:
            bayes = "" if step.chance == ONE else "by Bayes' rule, " if where else "By Bayes' rule, "
            yield more(where and (where, ", "), bayes, expects, to_pay)
        result = _about_its_peak(value, step, inside) or (
            _by_ranges(step.areas, value, inside) if step.belief else _with_fraction_inside(value, inside)
        )
        yield Algebra((AlgebraLine(integrated(step.areas, result, inside, step.types)),))
    yield from _first_order(step.peaks, step.choice, step.letter, given)


def _belief(belief: Area, given: Region) -> Inline:
    _, density, variable, low, high = belief
    start, end = map(Math, interval(low, high, given))
    spread = ("has the density ", math(density, given)) if depends_on(density, [variable]) else "is uniform"
    return (_letters([variable]), " ", spread, " between ", start, " and ", end)


def _summed(terms: Expectation | Sequence[Area], value: Formula, step: Expects, voice: Voice) -> Math:
    if not isinstance(terms, Expectation):
        return integrated(terms, written(value, step.given), step.given, step.types)
    paying, *others = sorted(terms.terms, key=lambda term: not term.payoff)
    if any(term.payoff for term in others):
        return voice.expansion(terms)
    rest, whole = 1 - paying.chances[0], written(value, step.given)
    if len(rest.factored()[1]) < 2 or not rest.is_polynomial:
        return Math(whole)
    chance = n.Sum((n.Number(1), n.Negative(voice.expression(rest))))  # it pays unless several things all happen
    return Math(n.relation(times(written(paying.payoff, step.given), chance), "=", whole))


def _is_long(value: Formula) -> bool:
    return any(factor.size > LONGEST for factor, _ in value.factored()[1])


def _paying_types(step: Expects, given: Region, voice: Voice) -> Math | None:
    """The other's types over which the one integral runs, if those are not all."""
    if len(step.areas) != 1 or step.chance != ONE:
        return None
    [(_, _, variable, low, high)] = step.areas
    draw = next(draw for draw in cast(ContinuousGame, voice.game).draws if draw.variable == variable)
    if (low == draw.low) == (high == draw.high):
        return None
    sign, end = ("<", high) if low == draw.low else (">", low)
    return None if end is None else Math(n.relation(n.Letter(variable.name), sign, written(end, given)))


def _about_its_peak(value: Formula, step: Expects, given: Region) -> n.Expression | None:
    """A quadratic loss after Bayes' rule: the squared distance from the mean, and the variance."""
    peak, bend = step.peaks[0][1], derivative(derivative(value, step.letter), step.letter) / 2
    if step.chance == ONE or peak is None or bend not in (ONE, -ONE):
        return None
    top, mean = substitute(value, {step.letter: peak}), written(peak, given)
    if len(top.factored()[1]) != 1 or isinstance(mean, n.Negative):
        return None
    square = n.Power(n.Sum((n.Letter(step.letter.name), n.Negative(mean))), 2)
    return n.Sum((square if bend == ONE else n.Negative(square), written(top, given)))


def _with_fraction_inside(value: Formula, given: Region) -> n.Expression:
    """Such as q(a − q − 1/4)."""
    match whole := written(value, given):
        case n.Quotient(n.Product((first, n.Sum())), n.Number()):
            factors = (factor * side for factor, _ in value.factored()[1] for side in (1, -1))
            rests = (written(value / factor, given) for factor in factors if written(factor, given) == first)
            return next((n.Product((first, rest)) for rest in rests if isinstance(rest, n.Sum)), whole)
    return whole


def _first_order(
    peaks: Sequence[tuple[Formula, Formula | None]], choice: Choice, letter: Variable, given: Region
) -> Told:
    if peaks:
        yield paragraph("The first-order condition is")
        yield Algebra(tuple(AlgebraLine(_peak(*each, choice, letter, given)) for each in peaks))


def _peak(slope: Formula, peak: Formula | None, choice: Choice, letter: Variable, given: Region) -> Inline:
    flat = Math(n.relation(written(slope, given), "=", n.Number(0)))
    return flat if peak is None else (flat, "  ⇔  ", _solved(peak, choice, letter, given))


def _solved(peak: Formula, choice: Choice, letter: Variable, given: Region) -> Math:
    is_line = len(choice.seen) == 1 and not any(depends_on(derivative(peak, seen), choice.seen) for seen in choice.seen)
    solved = line_in_types(peak, choice, given) if is_line else written(peak, given)
    return Math(n.relation(n.Letter(letter.name), "=", solved))


@tell.register
def _conditions(step: Conditions, voice: Voice) -> Told:
    if not step.equations:
        return
    reasons = []
    if Pattern.CUT_OFFS in step.patterns:
        reasons.append("The type at a cut-off must be indifferent between the actions on either side.")
    if step.patterns & {Pattern.LINEAR, Pattern.CLIPPED}:
        reasons.append("These best replies must be the lines that we started from, so the coefficients must match.")
    if step.system and all(line in _as_solved(step.system) for line in step.equations):
        if reasons:
            yield paragraph(" ".join(reasons), " So ", listed(stated(each, voice) for each in step.equations), ".")
        return
    yield paragraph(" ".join(reasons))
    if step.cancelled:
        voice.said.add(TALK)
        yield more(TALK)
        yield Algebra(
            tuple(AlgebraLine((stated(first, voice), "  ⇔  ", stated(plain, voice))) for first, plain in step.cancelled)
        )
    if step.spread:
        yield from _subtracted(step, step.spread, voice)
    elif step.alike:
        pairs = listed(equation(own, first, voice.game.domain) for own, first in step.alike.items())
        yield more("The game is symmetric, so we try ", pairs, ".")
    if step.system:
        yield from (part for part in tell(step.system, voice) if part != BREAK)
        return
    yield more("That leaves" if step.spread else "So we need")
    domain, equations = voice.game.domain, step.equations[: 1 if step.spread else None]
    sides = ([written(substitute(side, step.alike), domain) for side in (left, right)] for left, _, right in equations)
    lines = (n.relation(left, "=", right) for left, right in sides)
    yield Algebra(tuple(AlgebraLine(Math(line)) for line in lines))


def _as_solved(system: System) -> list[Relation]:
    return [Relation(Formula(letter), Signs.EQ, value) for letter, value in system.solution.items()]


def _subtracted(step: Conditions, spread: Formula, voice: Voice) -> Told:
    domain, (own, first) = voice.game.domain, next(iter(step.alike.items()))
    yield more("So we need")
    yield Algebra(tuple(AlgebraLine(stated(each, voice)) for each in step.equations))
    gap = n.Sum((written(first), n.Negative(n.Letter(own.name))))
    factor = spread * spread.denominator if always(spread.denominator, Signs.GT, domain) else spread
    product = gap if factor.is_constant else n.Product((written(factor, domain), gap))
    yield more(
        "Subtracting the second equation from the first leaves ", Math(n.relation(product, "=", n.Number(0))), "."
    )
    if not factor.is_constant:
        yield more("As ", Math(n.relation(written(factor, domain), ">", n.Number(0))), ",")
    yield more("So" if factor.is_constant else "we have", " ", equation(own, first, domain), ".")
    if rest := [equation(*pair, domain) for pair in step.alike.items()][1:]:
        yield more("In the same way, ", listed(rest), ".")


@tell.register
def _solutions(step: Solutions, voice: Voice) -> Told:
    def solution(finding: Finding) -> Inline:
        values = listed(equation(v, value, step.given & finding.holds) for v, value in finding.values.items())
        return joined(filter(None, [values, provided("for ", finding.holds, step.given)]))

    rest = step.findings[step.are_derived :]
    if not step.findings:
        none = "No solution of these conditions is an equilibrium."
        yield paragraph(none if step.is_solvable else "There is no solution in the range supposed.")
    elif step.are_derived:
        check = "nobody gains by deviating"
        if step.is_sufficient:
            cuts = "the cut-offs lie" if len(step.findings[0].values) > 1 else "the cut-off lies"
            check = f"{cuts} in the range supposed"
        elif INTERIOR in voice.said:
            check = "every type's choice is indeed in range"
        elif step.is_concave:
            shape = "cost is convex" if voice.game.costs else "payoff is concave"
            check = f"at these values each expected {shape} in the range above, and no choice outside it does better"
        elif step.has_cut_offs and step.findings[0].holds != Region.EVERYWHERE:
            check = f"the solution lies in the range supposed and {check}"
        yield BREAK
        for choice, letter, value, payoffs in step.tempted:
            yield more(f"The type of {_who(choice, voice)} who would gain most by changing is")
            yield more(
                equation(letter, value, step.given), f", who {_gets(voice)} ", _from_each(payoffs, step.given), "."
            )
        for choice, payoffs in step.untyped:
            pays = _from_each([payoff._replace(when=Region.EVERYWHERE) for payoff in payoffs], step.given)
            yield more(f"{_who(choice, voice)} then expects ", "to pay " if voice.game.costs else "", pays, ".")
        yield more(sentence(step.findings[0].holds, step.given, check, ", so we have an equilibrium."))
    if rest:
        kept = "solutions" if rest[1:] else "solution"
        further = (
            "other solutions" if rest[1:] or len(rest[0].values) < len(step.findings[0].values) else "another solution"
        )
        opening = f"The conditions have {further}" if step.are_derived else f"We keep the {kept}"
        yield more(opening, " from which no type gains by deviating: ", joined(map(solution, rest), "; "), ".")


@tell.register
def _other_cases(step: OtherCases, voice: Voice) -> Told:
    if step.corners:
        yield from _corners(step, voice)
        return
    result = "give the other equilibria below" if step.has_equilibria else "give no further equilibrium"
    if Pattern.LINEAR in step.patterns:
        yield paragraph("Strategies may also be constant, and then need not solve a first-order condition.")
        yield more(f"We check these directly for deviations, and they {result}.")
        return
    if step.unreached:
        yield BREAK
        for guesses, unreached, holds in step.unreached:
            plays = _following(guesses, voice)
            idle = listed(dict.fromkeys(_who(choice, voice) for choice in unreached))
            yield more("There is also an equilibrium in which ", plays, provided(", if ", holds, step.given), ".")
            yield more("The later move of ", idle, " is then off the path, where Bayes' rule does not fix the belief.")
        return
    if 0 < len(step.checks) <= MOST_CHECKED:
        yield paragraph("A player may also leave an action unused, as in these cases.")
        yield Items(tuple(tuple(joined_up(_checked(movers, step.given, voice))) for movers in step.checks))
        yield paragraph("The remaining patterns of play are checked in the same way. The list below has all that pass.")
        return
    if Pattern.CLIPPED in step.patterns:
        cases = "The cases with corner solutions" if INTERIOR in voice.said else "The other cases"
    else:
        cases = "The other patterns of play"
    if TALK in voice.said:
        yield paragraph("All types may also make the same choice. That reveals nothing, so the reply to it is the one")
        yield more("that is best under the prior. This and the other patterns of play are checked for deviations,")
        yield more(f"and {result}.")
        return
    yield paragraph(f"{cases} are checked in the same way, and {result}.")


def _checked(movers: Sequence[Checked], given: Region, voice: Voice) -> Told:
    values, holds = movers[0].finding
    inside = given & holds
    plays = (
        (_who(each.choice, voice), " ", playing(each.choice, each.rule, [values[k] for k in each.unknowns], inside))
        for each, _, _ in movers
    )
    case = provided("", holds, given)
    yield more("Suppose that ", case and (case, ", and that "), joined(plays, "; "), ".")
    expects = " expects to pay " if voice.game.costs else " expects "
    each = ((_who(guess.choice, voice), expects, _from_each(payoffs, inside)) for guess, _, payoffs in movers)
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
    second = _who(step.corners[0].reply.choice, voice)
    if step.is_symmetric:
        yield paragraph("The same holds with the players' roles swapped.")
    elif len(cases) < len(step.corners):
        which = "Otherwise, supposing" if 2 * len(cases) > len(step.corners) else "Supposing"
        yield paragraph(f"{which} that {second} always takes one action leads back to these equilibria.")


def _corner(corner: Corner, given: Region, voice: Voice) -> Told:
    fixed, reply, inside = corner.fixed, corner.reply, given & corner.when
    first, second = _who(fixed.choice, voice), _who(reply.choice, voice)
    cuts = [substitute(Formula(cut), corner.values) for cut in reply.unknowns]
    case = provided("", corner.when, given)
    yield more(
        "Suppose that ", case and (case, ", and that "), first, " ", playing(fixed.choice, fixed.rule, [], given), "."
    )
    yield more(f"Then {second} {_gets(voice)} ", _from_each(corner.replying, inside), ",")
    yield more("and so ", playing(reply.choice, reply.rule, cuts, inside), ".")
    yield more(
        f"Against that, {first} expects ",
        "to pay " if voice.game.costs else "",
        _from_each(corner.keeping, inside),
        ".",
    )
    if not corner.holds.cells:
        types = provided(" if ", corner.deviators, inside)
        yield more(f"So {first} would deviate", types, ", and this is not an equilibrium.")
    else:
        check = f"no type of {first} gains by deviating"
        yield more(sentence(corner.holds, inside, check, ", so this is an equilibrium."))


def _from_each(payoffs: Sequence[Payoff], given: Region) -> Inline:
    return listed((math(each.value, given & each.when), " ", _case(each, given)) for each in payoffs)
