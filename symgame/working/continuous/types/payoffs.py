"""Expected payoffs in cases, and the integrals over an unseen type that give them."""

from collections.abc import Sequence
from dataclasses import replace

from symgame.algebra import (
    ONE,
    ZERO,
    Formula,
    Region,
    Signs,
    Variable,
    intersection,
    simplify,
    union,
)
from symgame.algebra.projection import bounds_on
from symgame.calculus.distributions import expected, supports
from symgame.calculus.functions import calls_in, depends_on, derivative
from symgame.calculus.integration import Piece, joined_pieces
from symgame.model.continuous.profiles import plays
from symgame.solve.continuous.types.bayesian import Attempt, BayesianStage
from symgame.solve.continuous.types.interim import hidden_from, tells_nothing, through
from symgame.working.claims import Expectation, Term
from symgame.working.continuous.areas import Area, areas_of
from symgame.working.continuous.types.records import Expects, Payoff


def payoff_cases(pieces: list[Piece], given: Region, action: str | None = None) -> tuple[Payoff, ...]:
    return tuple(Payoff(action, simplify(when, given), value) for when, (value,) in joined_pieces(pieces))


def in_order(payoffs: Sequence[Payoff], picks: Sequence[Variable]) -> tuple[Payoff, ...]:
    """From low values of the only pick to high ones, as far as each case has a bound that tells."""
    if len(picks) != 1:
        return tuple(payoffs)

    def place(payoff: Payoff) -> int:
        cases = (bounds for cell in payoff.when.cells for _, bounds in bounds_on(cell, picks[0]))
        sides = {side.within(Signs.GE) for bounds in cases for _, side in bounds}
        return (True in sides) - (False in sides)

    is_linear = all(f.degree(picks[0]) <= 1 and not calls_in([f]) for each in payoffs for f in each.when.polynomials)
    return tuple(sorted(payoffs, key=place) if is_linear else payoffs)


def peaks_of(payoffs: Sequence[Payoff], letter: Variable) -> tuple[tuple[Formula, Formula | None], ...]:
    """For each case that is curved in the letter, the derivative, and its zero if it is linear."""

    def zero(slope: Formula) -> Formula | None:
        parts = slope.numerator.coefficients(letter)
        is_linear = len(parts) == 2 and not any(depends_on(part, [letter]) for part in parts)
        return -parts[0] / parts[1] if is_linear else None

    slopes = (derivative(payoff.value, letter) for payoff in payoffs)
    return tuple((slope, zero(slope)) for slope in slopes if depends_on(slope, [letter]))


def with_areas(step: Expects, attempt: Attempt, stage: BayesianStage) -> Expects:
    """With the integral over the unseen type that gives the expected payoff of a pick."""
    setting, choice = stage.setting, step.choice
    hidden = hidden_from(choice, setting)
    if len(step.peaks) != 1 or len(hidden) != 1:
        return step
    profile = {shape.choice: shape.rule for shape in attempt.shapes} | {
        choice: ((Region.EVERYWHERE, Formula(step.letter)),)
    }
    given = step.given & step.payoffs[0].when
    root = through(setting, choice, lambda earlier: tells_nothing(earlier, choice, setting))
    ends = [Piece(play.when, play.amounts) for play in plays(root, profile, given & supports(hidden))]
    chances = {chance for _, (_, chance) in expected(ends, hidden, given)}
    if len(chances) != 1:
        return step
    chance = chances.pop()

    def given_the_move(pieces: list[Piece]) -> tuple[Area, ...]:
        return tuple(area._replace(density=area.density / chance) for area in areas_of(pieces, hidden, given))

    areas = given_the_move([Piece(when, (value * setting.better,)) for when, (value, _) in ends])
    is_cut = chance != ONE and {share for _, (_, share) in ends} <= {ZERO, ONE}
    reached = simplify(union(when for when, (_, share) in ends if share))
    belief = given_the_move([Piece(reached, (ONE,))]) if is_cut else ()
    return replace(step, areas=areas, chance=chance, belief=belief[0] if len(belief) == 1 else None)


def with_sums(step: Expects, attempt: Attempt, stage: BayesianStage) -> Expects:
    """With each label's payoff as a weighted sum or, if it depends on an unseen type, as integrals over that."""
    setting, choice = stage.setting, step.choice
    hidden, sums = hidden_from(choice, setting), list[Expectation | tuple[Area, ...]]()
    if [payoff.action for payoff in step.payoffs] != list(choice.labels):
        return step
    root = through(setting, choice, lambda earlier: tells_nothing(earlier, choice, setting))
    for position, payoff in enumerate(step.payoffs):
        profile = {shape.choice: shape.rule for shape in attempt.shapes}
        profile[choice] = ((Region.EVERYWHERE, Formula(position)),)
        given = step.given & payoff.when & intersection(shape.when for shape in attempt.shapes)
        ends = [
            (x.when, x.amounts[0] * setting.better, x.amounts[1])
            for x in plays(root, profile, given & supports(hidden))
        ]
        amounts = list(dict.fromkeys(amount for _, amount, _ in ends))
        pieces = [
            Piece(when, (amount, *(chance if amount == x else ZERO for x in amounts))) for when, amount, chance in ends
        ]
        means = {values for _, values in expected(pieces, hidden, given)}
        if len(means) != 1 or (mean := means.pop())[0] != payoff.value:  # as where a belief has been updated
            return step
        if any(depends_on(amount, [draw.variable for draw in hidden]) for amount in amounts):
            sums.append(areas_of([Piece(when, (amount,)) for when, amount, _ in ends], hidden, given))
        else:
            terms = tuple(Term((chance,), amount) for chance, amount in zip(mean[1:], amounts) if chance)
            is_whole = terms[1:] and Expectation(terms).value == payoff.value
            sums.append(Expectation(terms) if is_whole else ())
    return replace(step, sums=tuple(sums)) if any(sums) else step
