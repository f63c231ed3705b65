"""The words for the equations on cut-offs and coefficients, and for their solutions."""

from symgame.algebra import Formula, Region, Signs
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import substitute
from symgame.render.document import Algebra, AlgebraLine, Inline, Math, joined, listed
from symgame.solve.continuous.types.shapes import Pattern
from symgame.working.claims import Relation
from symgame.working.continuous.claims import always
from symgame.working.continuous.records import System
from symgame.working.continuous.types.records import (
    Conditions,
    Finding,
    Solutions,
)
from symgame.writeup.continuous.phrases import equation, provided, sentence
from symgame.writeup.continuous.types.words.phrases import INTERIOR, TALK, from_each, gets, name_of
from symgame.writeup.continuous.words.phrases import stated
from symgame.writeup.narration.voice import BREAK, Told, Voice, more, paragraph, tell
from symgame.writeup.textbook.formulas import written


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
        points = [_midpoint(plain, voice) for _, plain in step.cancelled]
        if len(points) == 1 and points[0]:
            yield more(TALK, " and then this holds when ", points[0], " lies midway between them:")
        else:
            yield more(TALK, " so we may take one side from the other and divide by the gap between the replies:")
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


def _midpoint(solved: Relation, voice: Voice) -> Math | None:
    """What the equation for a cut-off sets equal to the mean of two replies, if it is of that form."""
    replies = [Formula(letter) for letter in solved.right.variables if letter not in voice.game.parameters]
    if len(replies) != 2:
        return None
    shift = (replies[0] + replies[1]) / 2 - solved.right
    if not {*shift.variables} <= {*voice.game.parameters}:
        return None
    terms = [written(term, voice.game.domain) for term in (solved.left, shift) if term]
    return Math(n.sum_of(terms))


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
            yield more(f"The type of {name_of(choice, voice)} who would gain most by changing is")
            yield more(
                equation(letter, value, step.given), f", who {gets(voice)} ", from_each(payoffs, step.given), "."
            )
        for choice, payoffs in step.untyped:
            pays = from_each([payoff._replace(when=Region.EVERYWHERE) for payoff in payoffs], step.given)
            yield more(f"{name_of(choice, voice)} then expects ", "to pay " if voice.game.costs else "", pays, ".")
        yield more(sentence(step.findings[0].holds, step.given, check, ", so we have an equilibrium."))
    if rest:
        kept = "solutions" if rest[1:] else "solution"
        further = (
            "other solutions" if rest[1:] or len(rest[0].values) < len(step.findings[0].values) else "another solution"
        )
        opening = f"The conditions have {further}" if step.are_derived else f"We keep the {kept}"
        yield more(opening, " from which no type gains by deviating: ", joined(map(solution, rest), "; "), ".")
