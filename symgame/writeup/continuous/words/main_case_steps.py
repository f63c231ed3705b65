"""The words for a mover's first-order conditions in several picks, their curvature and their corners."""

from collections.abc import Sequence

from symgame.algebra import ZERO, Formula, Region, Signs
from symgame.algebra.matrices import determinant
from symgame.algebra.writing import notation as n
from symgame.calculus.signs import holds
from symgame.render.document import Algebra, AlgebraLine, Inline, Items, Math, joined, listed
from symgame.working.continuous.claims import Substitution, proved
from symgame.working.continuous.main_case import definite
from symgame.working.continuous.records import (
    AtBounds,
    OtherCorners,
    Outward,
    Stationary,
)
from symgame.working.continuous.slopes import derivatives_by_term
from symgame.writeup.continuous.words import algebra_lines as write
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.phrases import expression, letter, provided, shown, stated, who
from symgame.writeup.narration.voice import Told, Voice, joined_up, more, paragraph, tell


@tell.register
def _other_corners(step: OtherCorners, voice: Voice) -> Told:
    yield more("Otherwise some choice is at an end of its range, and its derivative need not be zero.")
    yield Items(tuple(tuple(joined_up(_at_bounds(case, voice))) for case in step.cases))


def _at_bounds(case: AtBounds, voice: Voice) -> Told:
    if case.shared:
        bounds = listed(shown(holds(bound, Signs.EQ), voice) for bound in case.shared)
        yield more("If ", shown(case.when, voice), ", the choices are held to ", bounds, ".")
        yield more("With that put in, the best ones are ", say.values(case.changed, voice), ".")
        return
    yield more("If ", shown(case.when, voice), ", then ", say.values(case.corners, voice), ".")
    if case.changed:
        yield more("The other conditions then change the solution to ", say.values(case.changed, voice), ".")
    signs = (
        ("for ", letter(variable), " is ", say.compared(fact.relation, voice))
        for variable, fact in zip(case.corners, case.slopes)
    )
    yield more("The derivative ", joined(signs, ", and that "), ", so moving away does not pay.")


@tell.register
def _outward(step: Outward, voice: Voice) -> Told:
    signs = (("for ", letter(v), " is ", say.compared(fact.relation, voice)) for v, fact in step.slopes.items())
    yield paragraph(f"Would {who(step.mover)} gain by leaving the boundary? At this point the derivative")
    yield more(joined(signs, ", and that "), ", so a small move does not pay.")
    yield more(curvature(step.hessian, voice), f", so the {voice.payoff} is")
    yield more(f"{'convex' if voice.game.costs else 'concave'}, and a large move does not pay either.")


@tell.register
def _stationary(step: Stationary, voice: Voice) -> Told:
    better = voice.game.better
    if step.bound:
        yield more(_binding(step, voice), say.values(step.bound, voice), ".")
    if step.payoff.values:
        put = Substitution(step.payoff.formula * better, step.payoff.values)
        filled = write.put_in(put, voice, say.with_terms_apart(put.formula, put.values, voice))
        yield more(f"The {voice.payoff} is then")
        if not step.slopes:
            voice.is_new((step.mover, step.payoff.result))  # so that it is not said again
        yield Algebra(
            tuple(write.equalities([*([filled] if all(put.values.values()) else []), expression(put.result, voice)]))
        )
    if not step.slopes:
        return
    if step.first_number:
        what = "first-order conditions are" if len(step.slopes) > 1 else "first-order condition is"
        yield paragraph(f"In the same way, for {who(step.mover)} the {what}") if step.like else more(f"The {what}")
        sums = (say.sum_of_terms(derivatives_by_term(step.payoff.result * better, v)[0], voice) for v in step.slopes)
        lines = (
            AlgebraLine((f"({i})  ", Math(n.relation(x, "=", n.Number(0)))), "", ("for ", letter(v)))
            for i, (v, x) in enumerate(zip(step.slopes, sums), step.first_number)
        )
        yield Algebra(tuple(lines))
    if not step.like:
        shape = f", so the {voice.payoff} is {'convex' if voice.game.costs else 'concave'}"
        verdict = (shape, provided(" if ", step.concave, voice)) if step.concave.cells else ""
        terms = [x for v in step.slopes for x in derivatives_by_term(step.payoff.result * better, v)[1]]
        if len(step.slopes) == 1 and terms[1:]:
            yield more("The second derivative is ", Math(say.sum_of_terms(terms, voice)), verdict, ".")
        else:
            yield more(curvature(step.hessian, voice), verdict, ".")


def _binding(step: Stationary, voice: Voice) -> Inline:
    """It is followed by the values at which the bounds bind."""
    changes = listed(map(letter, step.bound))
    if not step.is_forced:
        return "We first look at the boundary on which "
    move = {1: "raising", -1: "lowering", 0: "changing"}[step.trend]
    limit: Inline = " as far as that allows, so "
    if step.willing:
        choice, label = step.willing
        limit = (
            f" until {voice.game.players[choice.player]} is only just willing to choose ",
            say.played(choice, label, voice),
            ": ",
        )
    return (f"{who(step.mover)} gains by {move} ", changes, limit)


def curvature(hessian: Sequence[Sequence[Formula]], voice: Voice) -> Inline:
    """The second derivatives, with what shows that they make a peak."""
    entries = [[say.amount(x, voice) for x in row] for row in hessian]
    own = list(dict.fromkeys(_with_sign(row[i] * voice.game.better, voice) for i, row in enumerate(hessian)))
    if len(hessian) == 1:
        return ("The second derivative is ", own[0])
    diagonal = ("The own second derivatives are " if own[1:] else "Each own second derivative is ", listed(own))
    if not any(x for i, row in enumerate(hessian) for x in row[:i]):
        return (diagonal, " and there are no cross terms")
    if len(hessian) == 2:
        minor = _with_sign(determinant(hessian), voice)
        return (diagonal, " and the cross derivative is ", entries[0][1], ". The Hessian has determinant ", minor)
    rows = ("The Hessian has the rows ", listed(("(", joined(row), ")") for row in entries))
    is_peak = definite(hessian, voice.game.domain & voice.case) == Region.EVERYWHERE
    return (rows, f", and is {'positive' if voice.game.costs else 'negative'} definite") if is_peak else rows


def _with_sign(value: Formula, voice: Voice) -> Math:
    fact = proved(value, (Signs.LT, Signs.GT), ZERO, voice.game.domain & voice.case)
    return stated(fact.relation, voice) if fact else shown(value, voice)
