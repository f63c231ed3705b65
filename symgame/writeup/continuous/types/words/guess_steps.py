"""The words for the form of the strategies, and for what each mover expects against them."""

from collections.abc import Sequence
from typing import cast

from symgame.algebra import ONE, ZERO, Formula, Region, Signs
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.render.document import Algebra, AlgebraLine, Inline, Math, listed
from symgame.solve.continuous.types.shapes import Pattern
from symgame.solve.continuous.types.single_crossing import Parabola
from symgame.working.claims import Expectation
from symgame.working.continuous.areas import Area
from symgame.working.continuous.claims import always
from symgame.working.continuous.types.records import (
    BestReplyForm,
    Expects,
    Guess,
    Supposing,
)
from symgame.working.continuous.types.talk import is_cheap_talk
from symgame.writeup.continuous.integrals import integrated
from symgame.writeup.continuous.phrases import equation, interval, provided, times
from symgame.writeup.continuous.trees.as_typed import typed_form
from symgame.writeup.continuous.types.words.phrases import (
    INTERIOR,
    TALK,
    by_ranges,
    case_words,
    first_order,
    following,
    guess_words,
    letters_of,
    name_of,
    payoff_lines,
    peak_words,
    solved_pick,
)
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import BREAK, Told, Voice, more, paragraph, tell
from symgame.writeup.textbook.formulas import math, written

LONGEST = 8  # terms in an expected payoff that is worth printing


def _rivals(choice: Choice, voice: Voice) -> str:
    others = {other.player for other in cast(ContinuousGame, voice.game).choices} - {choice.player}
    return f"{voice.game.players[others.pop()]} does" if len(others) == 1 else "the others do"


@tell.register
def _form(step: BestReplyForm, voice: Voice) -> Told:
    choice, types, domain = step.guess.choice, letters_of(step.types), voice.game.domain
    who, form = name_of(choice, voice), guess_words(step.guess)
    is_first = voice.is_new((step.guess.pattern, step.is_proved))
    if not step.is_proved:
        kind = "a cut-off strategy" if choice.labels else "a linear strategy"
        opening = f"We look for an equilibrium in which {who} uses {kind}: " if is_first else f"Likewise, {who} plays "
        yield more(opening, form, ".")
    elif step.parabola and (worked := list(_linear_reply(step, step.parabola, is_first, voice))):
        yield from worked
    elif not is_first and not voice.is_new(step.guess.pattern):
        yield more(f"The same goes for {who}, with ", letters_of(step.guess.unknowns), ".")
    elif not is_first:
        yield more(f"In the same way, {who}'s best reply has the form", ": " if choice.labels else " ", form, ".")
    elif step.parabola:
        pick, shape = Math(n.Letter(choice.name)), "convex" if voice.game.costs else "concave"
        rates = listed(math(rate, domain) for rate in step.parabola.rates)
        yield more(
            f"Whatever {_rivals(choice, voice)}, {who}'s expected {voice.payoff} is a {shape} quadratic in ", pick, ","
        )
        yield more("and the solution of the first-order condition is linear in ", types, ", with slope ", rates, ".")
        yield more(f"So {who}'s best reply has the form ", form, ", for some constant")
        yield more(letters_of(step.guess.unknowns), ".")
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


def _linear_reply(step: BestReplyForm, parabola: Parabola, is_first: bool, voice: Voice) -> Told:
    """From the first-order condition. Nothing, unless that needs only the means of what the mover does not know."""
    game, choice, (payoff, *others) = cast(ContinuousGame, voice.game), step.guess.choice, parabola.payoffs
    draws, payoff = [draw.variable for draw in game.draws], payoff * game.better
    typed = [other.variable for other in game.choices if other != choice and not other.seen.isdisjoint(draws)]
    unknown = [x for x in (*typed, *draws) if x not in choice.seen and depends_on(payoff, [x])]
    slope, own = derivative(payoff, choice.variable), n.Letter(choice.name)
    if others or len(step.guess.unknowns) != 1 or any(depends_on(derivative(slope, x), unknown) for x in unknown):
        return
    mean = n.Letter("M" if "E" in game.letters else "E")
    means = {(letter := n.Letter(x.name)): n.Applied(mean, (letter,)) for x in unknown}

    def averaged(words: Inline) -> Inline:
        found: Inline = n.rewritten(words, lambda part: means.get(part) if isinstance(part, n.Letter) else None)
        return found

    peak = Formula(choice.variable) - slope / derivative(slope, choice.variable)
    start = written(substitute(peak, dict.fromkeys(step.types, ZERO)), game.domain)
    constant = averaged(Math(n.relation(n.Letter(step.guess.unknowns[0].name), "=", start)))
    who, form = name_of(choice, voice), guess_words(step.guess)
    voice.said.update([(Parabola, choice)] if unknown else [])
    if not is_first:
        yield more(f"In the same way, {who}'s best reply is ", form, ", where ", constant, ".")
        return
    whole = typed_form(payoff, game) or written(payoff, game.domain)
    is_linear = not any(depends_on(derivative(payoff, x), unknown) for x in unknown)
    expects = averaged(Math(whole)) if is_linear else Math(n.Applied(mean, (whole,)))
    if unknown:
        yield more("Write ", Math(mean), " for an expected value over what ", who, " does not know.")
    yield more(
        f"With type{'s' * bool(step.types[1:])} ", letters_of(step.types), f", {who}'s expected {voice.payoff} is"
    )
    yield Algebra((AlgebraLine(expects),))
    shape = "convex" if game.costs else "concave"
    yield paragraph(f"This is a {shape} quadratic in ", Math(own), ", and the first-order condition is")
    yield Algebra((AlgebraLine(averaged(peak_words(slope, peak, choice, choice.variable, game.domain))),))
    yield paragraph("The draws are independent, so the term " if unknown else "The term ", constant)
    yield more("is the same for every type.", " Keeping the choice in its range," if step.guess.rule[1:] else " So")
    yield more(f"{who}'s best reply is ", form, ".")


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
        yield more("Take the case in which ", following(partial, voice), ".")
    replies = [g for g in step.guesses if g.pattern is Pattern.CONSTANT and g.unknowns]
    if named := [g for g in replies if g.unknowns[0].name != g.choice.variable.name]:
        names = ((guess_words(g), f" for the choice of {name_of(g.choice, voice)}") for g in named)
        if TALK in voice.said:
            yield more("The best replies follow from Bayes' rule, as before.")
            return
        yield more("Write ", listed(names), ".")

    def on_average(guess: Guess, mean: Math) -> Inline:
        if not guess.choice.labels:
            return ("the mean of ", Math(n.Letter(guess.choice.name)), " is ", mean)
        first = action(guess.choice.labels[int(guess.rule[0][1].number or 0)])
        return (f"{name_of(guess.choice, voice)} plays ", first, " with probability ", mean)

    if means and not is_cheap_talk(cast(ContinuousGame, voice.game).root):
        yield more(
            "Then " if cuts or INTERIOR in voice.said else "Here ", listed(on_average(*each) for each in means), "."
        )


@tell.register
def _expects(step: Expects, voice: Voice) -> Told:
    who, given = name_of(step.choice, voice), step.given
    expects = (who, (", with type ", letters_of(step.types), ",") if step.types else "", " expects")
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
        yield Algebra((AlgebraLine(solved_pick(peak, step.choice, step.letter, given)),))
        return
    if {INTERIOR, (Parabola, step.choice)} <= voice.said and len(step.peaks) == 1 and step.peaks[0][1] is not None:
        yield more(f"Putting the means into the first-order condition, {who}'s best reply is")
        yield Algebra((AlgebraLine(solved_pick(step.peaks[0][1], step.choice, step.letter, given)),))
        return
    if step.sums:
        yield more(expects, to_pay)
        lines = (_summed(terms, payoff.value, step, voice) for terms, payoff in zip(step.sums, step.payoffs))
        yield Algebra(tuple(AlgebraLine(line, "", case_words(x, given)) for line, x in zip(lines, step.payoffs)))
    elif step.choice.labels or len(step.peaks) != 1:
        yield more(expects, to_pay)
        yield from payoff_lines(step.payoffs, given)
        if step.best is not None:
            yield more("In the equilibrium below, the best choice is ", equation(step.letter, step.best, given), ".")
    elif not step.areas and step.payoffs[0].when == Region.EVERYWHERE and _is_long(step.payoffs[0].value):
        yield more(f"In expectation, the first-order condition of {who} is")
        yield Algebra((AlgebraLine(peak_words(*step.peaks[0], step.choice, step.letter, given)),))
        return
    else:
        [(_, when, value)] = step.payoffs
        where = "" if INTERIOR in voice.said else provided("For ", when, given)
        inside = given & when
        if paying := _paying_types(step, inside, voice):
            yield more(where and (where, ", "), who, f"'s {voice.payoff} is zero unless ", paying, ".")
            yield more("So ", expects, to_pay)
        elif step.belief and voice.is_new(Area):
            yield paragraph(f"By Bayes' rule, {who} chooses ", letters_of([step.letter]), " in the belief that")
            yield more(_belief(step.belief, inside), ".")
            yield more("So", where and (", ", provided("for ", when, given), ","), " ", expects, to_pay)
        else:
            bayes = "" if step.chance == ONE else "by Bayes' rule, " if where else "By Bayes' rule, "
            yield more(where and (where, ", "), bayes, expects, to_pay)
        result = _about_its_peak(value, step, inside) or (
            by_ranges(step.areas, value, inside) if step.belief else _with_fraction_inside(value, inside)
        )
        yield Algebra((AlgebraLine(integrated(step.areas, result, inside, step.types)),))
    yield from first_order(step.peaks, step.choice, step.letter, given)


def _belief(belief: Area, given: Region) -> Inline:
    _, density, variable, low, high = belief
    start, end = map(Math, interval(low, high, given))
    spread = ("has the density ", math(density, given)) if depends_on(density, [variable]) else "is uniform"
    return (letters_of([variable]), " ", spread, " between ", start, " and ", end)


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
    return Math(n.identity(times(written(paying.payoff, step.given), chance), whole))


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
