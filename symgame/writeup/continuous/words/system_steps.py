"""The words for first-order conditions that are solved together."""

from symgame.algebra import Formula, Kind, Region, simplify
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import letters_in
from symgame.render.document import Algebra, AlgebraLine, Inline, Items, Paragraph, Strong, listed
from symgame.working.continuous.equations import equation
from symgame.working.continuous.intersection import is_separate
from symgame.working.continuous.records import (
    Elimination,
    Meeting,
    Overlap,
    System,
)
from symgame.writeup.continuous.words import algebra_lines as write
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.phrases import letter, provided, shown, stated, who
from symgame.writeup.narration.voice import BREAK, Told, Voice, more, paragraph, tell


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
        yield write.put_back(step.back, voice)


def _eliminated(step: System, opening: Inline, voice: Voice) -> Told:
    is_continuum = len(step.solution) < len(step.equations) + len(step.corners)
    is_own = not any(_is_restated(each) for each in step.eliminations)  # a bound is no first-order condition
    if step.needs is None and not is_continuum and not step.is_listed and is_separate(step) and is_own:
        for each in sorted(step.eliminations, key=lambda each: each.numbers):
            pick = shown(each.solving.equations.lines[-1].left, voice)
            supposed = write.supposing(each.solving, voice)
            which = (" for ", pick) if step.equations[1:] else ""
            name = ("The first-order condition", which) if step.are_first_order else ("The equation for ", pick)
            yield more(name, (supposed, ",") if supposed else "", " is")
            yield _lines(each, voice)
            yield from write.divided_out(each.solving, voice)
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
        yield write.equivalences(write.solved(step.eliminations[0].solving, voice))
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
        yield more(_instruction(elimination), write.supposing(elimination.solving, voice), ":")
        yield _lines(elimination, voice)
        yield from write.divided_out(elimination.solving, voice)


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
    first = n.relation(write.put_in(step.left, voice), "=", write.put_in(step.right, voice))
    solved = write.solved(step.solving, voice)
    is_repeat = all(map(write.is_reordering, first.operands, solved[0].operands))
    return write.equivalences(solved if is_repeat else [first, *solved])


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
