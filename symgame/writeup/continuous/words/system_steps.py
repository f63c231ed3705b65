"""The words for first-order conditions that are solved together."""

from collections.abc import Sequence

from symgame.algebra import ZERO, Formula, Kind, Region, Signs, simplify
from symgame.algebra.matrices import determinant
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import letters_in
from symgame.calculus.signs import holds
from symgame.render.document import Algebra, AlgebraLine, Inline, Items, Math, Paragraph, Strong, joined, listed
from symgame.working.continuous.claims import Substitution, proved
from symgame.working.continuous.equations import equation
from symgame.working.continuous.intersection import is_separate
from symgame.working.continuous.main_case import definite
from symgame.working.continuous.records import (
    AtBounds,
    Elimination,
    Meeting,
    Miss,
    NoOtherCase,
    OtherCorners,
    Outward,
    Overlap,
    Overshoot,
    RoundTrip,
    Stationary,
    System,
    Uniqueness,
)
from symgame.working.continuous.slopes import derivatives_by_term
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.phrases import expression, letter, provided, shown, stated, who
from symgame.writeup.narration.voice import BREAK, Told, Voice, joined_up, more, paragraph, tell

UNIQUENESS = {
    Uniqueness.BY_BRANCHES: "Solving each remaining combination of branches in the same way gives no further point.",
    Uniqueness.AT_BOUNDS: "These values are feasible. Setting any of the choices at an end of its range instead, and "
    "solving for the rest, gives no further equilibrium.",
    Uniqueness.CROSSING: "There is no other equilibrium, at a corner or elsewhere: the best replies do not jump and "
    "have slopes strictly between −1 and 1, so they cross only once.",
    Uniqueness.CONTRACTION: "There is no other equilibrium, at a corner or elsewhere. Between two equilibria some "
    "choice would differ the most, but the best value of each choice always moves by less than the largest change in "
    "the others.",
    Uniqueness.AGGREGATE: "There is no other equilibrium, at a corner or elsewhere. When the sum of the other choices "
    "rises, a best reply stays put or falls by less than that rise. So an equilibrium with a higher total could have "
    "no higher choice, which is impossible; and the total fixes each choice.",
    Uniqueness.CONCAVE: "These values are feasible and the {payoff} is strictly {shape}, so no corner does as well.",
}


@tell.register
def _system(step: System, voice: Voice) -> Told:
    if step.corners:
        yield paragraph(Strong(("The corner ", say.values(step.corners, voice), ".")))
        few = len(step.equations) < 2
        yield from _at_corner(step, voice) if few else solved_together(step, "The other choices solve", voice)
    elif step.equations:
        opening = "In equilibrium each choice is a best reply, so we solve"
        if not voice.is_new((System, voice.case)):
            opening = "The best replies may also meet where"
        if not voice.is_new((step.equations, voice.case)):
            opening = "There is a further solution of"
        if step.needs is not None:
            yield BREAK
        yield from solved_together(step, "So we solve" if step.needs is None else opening, voice)
    else:
        yield from _back(step, voice)
    if step.when == Region.EVERYWHERE:
        if step.met and step.equations and all(len(each.cells) == 1 for each in step.met):
            yield more("These values satisfy ", listed(say.conditions(step.met, voice)), ",")
            yield more("so they are indeed best replies.")
        elif step.corners:
            yield more("Each of these is a best reply, so this is an equilibrium.")
        return
    if not step.needs:
        what = "This is the solution if " if step.needs is None else "This solution exists and is feasible only if "
        yield more(what, shown(step.when, voice), ".")
        return
    needs = listed(say.conditions(step.needs, voice))
    if any(isinstance(shown(each, voice).notation, n.AnyOf) for each in step.needs):
        yield more("By the rules above, these are best replies if ", shown(step.when, voice), ".")
        return
    means = "" if needs == listed(say.conditions([step.when], voice)) else (", that is, if ", shown(step.when, voice))
    yield more("These are best replies if ", needs, means, ".")


@tell.register
def _overlap(step: Overlap, voice: Voice) -> Told:
    also = "" if voice.is_new((System, voice.case)) else " also"
    picks = [choice.variable for choice in step.choices]
    case = say.existence_of(step.when, picks, voice)
    span = simplify(step.when, case) if case != Region.EVERYWHERE else step.when
    conditions = [say.equals(v, x, voice) for v, x in step.solution.items()] + say.conditions([span], voice)
    if not voice.is_new((Overlap, step.indifferent, voice.case)):
        yield more("So is every point with ", listed(conditions), provided(", if ", case, voice), ".")
        return
    opening = ("If ", shown(case, voice), ", the") if case != Region.EVERYWHERE else "The"
    if not step.indifferent:
        yield paragraph(opening, f" best replies{also} coincide over a whole range.")
    else:
        movers = listed(map(who, step.indifferent))
        verb = " each have" if step.indifferent[1:] else " has"
        yield paragraph(opening, f" best replies{also} meet where ", movers, f"{verb} a whole range of them.")
    yield more("Every point", (" with ", listed(conditions)) if conditions else "", " is an equilibrium.")


def _at_corner(step: System, voice: Voice) -> Told:
    if step.equations:
        yield more("Then ", say.values({v: x for v, x in step.solution.items() if v not in step.corners}, voice), ".")


def solved_together(step: System, opening: Inline, voice: Voice) -> Told:
    yield from _eliminated(step, opening, voice)
    yield from _back(step, voice)


def _back(step: System, voice: Voice) -> Told:
    if step.back:
        is_copy = all(put.formula in map(Formula, put.values) for _, put in step.back)
        yield more("So" if is_copy else "Substituting back,")
        yield say.put_back(step.back, voice)


def _eliminated(step: System, opening: Inline, voice: Voice) -> Told:
    is_continuum = len(step.solution) < len(step.equations) + len(step.corners)
    is_own = not any(_is_restated(each) for each in step.eliminations)  # a bound is no first-order condition
    if step.needs is None and not is_continuum and not step.is_listed and is_separate(step) and is_own:
        for each in sorted(step.eliminations, key=lambda each: each.numbers):
            pick = shown(each.solving.equations.lines[-1].left, voice)
            supposed = say.supposing(each.solving, voice)
            which = (" for ", pick) if step.equations[1:] else ""
            name = ("The first-order condition", which) if step.are_first_order else ("The equation for ", pick)
            yield more(name, (supposed, ",") if supposed else "", " is")
            yield _lines(each, voice)
            yield from say.divided_out(each.solving, voice)
        return
    if step.eliminations and all(map(_is_at_sight, step.eliminations)) and not is_continuum:
        solved = (stated(each.solving.equations.lines[-1], voice) for each in reversed(step.eliminations))
        is_branch = step.needs is not None and not step.corners
        yield more("The best replies include " if is_branch else "This gives ", listed(solved), ".")
        return
    if not step.is_listed:
        yield more(opening)
        yield Algebra(
            tuple(AlgebraLine((f"({i})  ", stated(x, voice))) for i, x in enumerate(step.equations, step.first_number))
        )
    if is_continuum:
        yield more("These can have a continuum of solutions, with ", say.values(step.solution, voice), ".")
    elif not step.eliminations:
        yield more("We omit the algebra of solving these. Substituting confirms the solution")
        yield more(say.values(step.solution, voice), ".")
    elif step.is_guess:
        first, second = step.solution
        alike = say.equals(second, Formula(first), voice)
        if step.difference is None:
            yield more("These are symmetric, so we look for a solution with ", alike, ":")
        else:
            yield more("Subtracting one from the other gives")
            yield Algebra((AlgebraLine(stated(equation(step.difference), voice)),))
            yield more("which holds only if ", alike, ". With that put in,")
        yield say.equivalences(say.solved(step.eliminations[0].solving, voice))
        if step.difference is None:
            yield more("We omit the search for solutions in which they differ.")
        return
    for each in (each for each in step.eliminations if not _is_restated(each)):
        elimination = each._replace(
            numbers=tuple(k + (step.first_number - 1) * (1 if k > 0 else -1) for k in each.numbers)
        )
        if _is_at_sight(elimination):
            yield more(_instruction(elimination), ", ", stated(elimination.solving.equations.lines[-1], voice), ".")
            continue
        yield more(_instruction(elimination), say.supposing(elimination.solving, voice), ":")
        yield _lines(elimination, voice)
        yield from say.divided_out(elimination.solving, voice)


def _is_alone(step: Elimination) -> bool:
    return len(step.numbers) == 1 and not step.left.values and not step.right.values


def _is_at_sight(step: Elimination) -> bool:
    """Whether one equation alone gives its unknown in one step."""
    lines = step.solving.equations.lines
    return _is_alone(step) and len(lines) <= 2 and not step.solving.nonzero and not step.solving.polynomial


def _is_restated(step: Elimination) -> bool:
    return len(step.solving.equations.lines) == 1 and not step.left.values and not step.right.values


def _instruction(step: Elimination) -> Inline:
    if step.numbers[-1] < 0:
        return f"Write ({step.numbers[0]}) and ({-step.numbers[1]}) with one term on each side, and divide them"
    source = f"({step.numbers[0]})" if len(step.numbers) == 1 else "({}) minus ({})".format(*step.numbers)
    if used := {**step.left.values, **step.right.values}:
        return ("Substitute for ", listed(map(letter, used)), f" in {source}")
    return "Subtract ({1}) from ({0})".format(*step.numbers) if step.numbers[1:] else f"From {source}"


def _lines(step: Elimination, voice: Voice) -> Algebra:
    first = n.relation(say.put_in(step.left, voice), "=", say.put_in(step.right, voice))
    solved = say.solved(step.solving, voice)
    is_repeat = all(map(say.is_reordering, first.operands, solved[0].operands))
    return say.equivalences(solved if is_repeat else [first, *solved])


@tell.register
def _no_other_case(step: NoOtherCase, voice: Voice) -> Told:
    yield BREAK
    if not step.reasons and not step.misses:
        yield more(UNIQUENESS[step.why].format(payoff=voice.payoff, shape="convex" if voice.game.costs else "concave"))
    if step.misses:
        yield more("The remaining pairs of branches give nothing new.")
        yield Items(tuple((paragraph(_miss(miss, voice)),) for miss in step.misses))
        if step.has_mirrors:
            yield more("The other pairs are like these, with the players swapped.")
    for reason in step.reasons:
        yield from _overshoot(reason, voice) if isinstance(reason, Overshoot) else _round_trip(reason, voice)


def _miss(miss: Miss, voice: Voice) -> Inline:
    free = listed(map(letter, miss.free))
    picks = (say.values(miss.values, voice), (", with ", free, " free,") if miss.free else "")
    picks = picks if miss.values else (free, " both free")
    needs = (" would need ", listed(say.conditions(miss.needs, voice)))
    if not miss.when.cells:
        return ("Having ", picks, needs, ", which is then impossible.")
    return ("Having ", picks, needs, ". That leaves ", shown(miss.when, voice), ", which is covered above.")


def _round_trip(trip: RoundTrip, voice: Voice) -> Told:
    corner, reply, back = (say.values(values, voice) for values in trip)
    if not voice.is_new((voice.case, *(x for values in trip for x in values.values()))):
        yield more("The same goes for ", corner, ".")
    elif not trip.reply:
        yield more("No equilibrium has ", corner, ", as there is no best reply to it.")
    elif not trip.back:
        yield more("No equilibrium has ", corner, " together, as ", reply, " would then be best.")
    elif voice.is_new((voice.case, NoOtherCase)):
        yield more("No equilibrium has ", corner, ": the best reply to it is ", reply, ",")
        yield more("and the best reply to that is ", back, ".")
    else:
        yield more("Likewise ", corner, " leads to ", reply, ", and then to ", back, ".")


def _overshoot(step: Overshoot, voice: Voice) -> Told:
    when, way = shown(step.when, voice), "higher" if step.side > 0 else "lower"
    if not voice.is_new((voice.case, Overshoot, step.side)):
        yield more("The same goes for ", when, ".")
        return
    yield more("No equilibrium has ", when, f": against {say.best_of(step.mover, True)} there,")
    yield more(f"{who(step.rival)} would rather choose a {way} ", letter(step.pick), ".")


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
def _meeting(step: Meeting, voice: Voice) -> Told:
    if step.families and step.is_by_dominance:
        if any(x.kind is Kind.FREE for f in step.families if not f.free for x in letters_in(f.formulas())):
            yield paragraph("No best reply depends on what is chosen at the same time, so these are the choices made.")
            return
        yield paragraph("No best reply depends on what anyone else chooses, so each is a dominant choice.")
        yield more("In equilibrium every player makes that choice.")
        return
    if not step.families:
        yield more("No choices are best replies to each other, so there is no equilibrium in pure strategies.")
        return
    places = [say.points(family, voice) for family in step.families]
    yield more("In equilibrium each choice is a best reply, so we look where the best replies meet. They do so at")
    yield Items(tuple((Paragraph((place, ".")),) for place in places)) if places[1:] else more(places[0], ".")


@tell.register
def _stationary(step: Stationary, voice: Voice) -> Told:
    better = voice.game.better
    if step.bound:
        yield more(_binding(step, voice), say.values(step.bound, voice), ".")
    if step.payoff.values:
        put = Substitution(step.payoff.formula * better, step.payoff.values)
        filled = say.put_in(put, voice, say.with_terms_apart(put.formula, put.values, voice))
        yield more(f"The {voice.payoff} is then")
        yield Algebra(
            tuple(say.equalities([*([filled] if all(put.values.values()) else []), expression(put.result, voice)]))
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
