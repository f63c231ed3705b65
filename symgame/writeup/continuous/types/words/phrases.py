"""Phrases that several steps share: movers, guesses, payoffs in cases, and first-order conditions."""

from collections.abc import Sequence
from typing import cast

from symgame.algebra import Formula, Region, Variable
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import depends_on, derivative
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.render.document import Algebra, AlgebraLine, Inline, Math, joined, listed
from symgame.solve.continuous.types.shapes import Pattern
from symgame.working.continuous.areas import Area
from symgame.working.continuous.types.records import (
    Guess,
    Payoff,
)
from symgame.writeup.continuous.phrases import provided, times
from symgame.writeup.continuous.types.strategies import (
    clipped_line,
    cut_off_words,
    line_in_types,
    mover_name,
    playing,
)
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import Told, Voice, more, paragraph
from symgame.writeup.textbook.formulas import math, written

INTERIOR = "Suppose first that every type's choice is interior."
TALK = "We look for an equilibrium in which the replies differ,"


def name_of(choice: Choice, voice: Voice) -> str:
    return mover_name(choice, cast(ContinuousGame, voice.game))


def letters_of(variables: Sequence[Variable]) -> Inline:
    return listed(Math(n.Letter(variable.name)) for variable in variables)


def case_words(payoff: Payoff, given: Region) -> Inline:
    label, when, _ = payoff
    return joined(filter(None, [label and ("from ", action(label)), provided("if ", when, given)]), " ")


def payoff_lines(payoffs: Sequence[Payoff], given: Region) -> Told:
    """They end a sentence: in the text if they are two short ones, and else displayed."""
    if len(payoffs) == 2 and sum(payoff.value.size for payoff in payoffs) < 9:
        yield more(from_each(payoffs, given), ".")
    else:
        yield Algebra(tuple(AlgebraLine(math(p.value, given & p.when), "", case_words(p, given)) for p in payoffs))


def gets(voice: Voice) -> str:
    return "pays" if voice.game.costs else "gets"


def by_ranges(areas: Sequence[Area], value: Formula, given: Region) -> n.Expression:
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


def following(guesses: Sequence[Guess], voice: Voice) -> Inline:
    """Such as: Ann always plays keep and Bob plays x = 1."""

    def plays(guess: Guess) -> Inline:
        if guess.pattern is Pattern.CUT_OFFS:
            return playing(guess.choice, guess.rule, list(map(Formula, guess.unknowns)), Region.EVERYWHERE)
        return ("plays ", guess_words(guess))

    return listed((name_of(guess.choice, voice), " ", plays(guess)) for guess in guesses)


def first_order(
    peaks: Sequence[tuple[Formula, Formula | None]], choice: Choice, letter: Variable, given: Region
) -> Told:
    if peaks:
        yield paragraph("The first-order condition is")
        yield Algebra(tuple(AlgebraLine(peak_words(*each, choice, letter, given)) for each in peaks))


def peak_words(slope: Formula, peak: Formula | None, choice: Choice, letter: Variable, given: Region) -> Inline:
    flat = Math(n.relation(written(slope, given), "=", n.Number(0)))
    return flat if peak is None else (flat, "  ⇔  ", solved_pick(peak, choice, letter, given))


def solved_pick(peak: Formula, choice: Choice, letter: Variable, given: Region) -> Math:
    is_line = len(choice.seen) == 1 and not any(depends_on(derivative(peak, seen), choice.seen) for seen in choice.seen)
    solved = line_in_types(peak, choice, given) if is_line else written(peak, given)
    return Math(n.relation(n.Letter(letter.name), "=", solved))


def from_each(payoffs: Sequence[Payoff], given: Region) -> Inline:
    return listed((math(each.value, given & each.when), " ", case_words(each, given)) for each in payoffs)
