"""The words for one mover's problem. The working maximises, so a cost is turned back to its own sign here."""

from collections.abc import Sequence

from symgame.algebra import ZERO, Formula, Kind, Region, Signs, Variable, equalities
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.algebra.writing.tidy import length
from symgame.calculus.functions import calls_in, depends_on, derivative
from symgame.calculus.signs import holds
from symgame.model.continuous.rules import ContinuousGame
from symgame.render.document import Algebra, Inline, Items, Math, Strong, listed
from symgame.working.continuous.claims import Inequality, Substitution
from symgame.working.continuous.equations import value_in
from symgame.working.continuous.problems import is_at_peak
from symgame.working.continuous.records import (
    Concave,
    Dismissed,
    Earned,
    Flanked,
    Likewise,
    OneHill,
    Piece,
    Problem,
    Slope,
    Solving,
)
from symgame.working.continuous.slopes import summands
from symgame.writeup.continuous.trees.as_typed import typed_terms
from symgame.writeup.continuous.words import algebra_lines as write
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.phrases import amount, expression, letter, provided, shown, who
from symgame.writeup.narration.names import counted
from symgame.writeup.narration.voice import BREAK, Told, Voice, joined_up, more, paragraph, tell

LONGEST_IN_A_SENTENCE = 24


@tell.register
def _problem(step: Problem, voice: Voice) -> Told:
    name, numbers = Strong(who(step.mover)), [choice for choice in step.choices if not choice.labels]
    given = say.given(step.known, voice)
    first, variable = step.pieces[0], numbers[0].variable
    if not voice.is_new((Problem, voice.case)):
        yield BREAK
    if step.pieces[1:]:
        yield more(given, name, " chooses ", say.letters(numbers), f". There are {counted(len(step.pieces), 'case')}.")
        yield Items(tuple(tuple(joined_up(_case(step, piece, variable, voice))) for piece in step.pieces))
        yield BREAK
        return
    if step.is_whole:
        foresees = (" anticipates that ", say.sequel(first.later, voice), ", and so") if first.later else ""
        aim = " to minimise" if voice.game.costs else " to maximise"
        expected = f" the expected {voice.payoff}" if first.expectation else ""
        where = "" if calls_in([first.payoff.result]) else provided("for ", first.when, voice)
        yield more(given, name, foresees, " chooses ", say.letters(numbers), aim, expected)
        yield Algebra(tuple(write.equalities(_sides(first, voice), where)))
        yield from _slope(_by_chain_rule(first, first.slope, variable, voice), variable, voice) if first.slope else ()
    else:
        yield more(given, name, " chooses ", say.letters(numbers), ", foreseeing what follows." if first.later else ".")
        yield from _case(step, first, variable, voice)
    yield from _verdict(step, first.slope, variable, voice) if first.slope else ()


def _supposing(piece: Piece, own: Sequence[Variable], voice: Voice) -> Inline:
    """It is followed by what the mover then gets."""
    sequel = say.sequel(piece.later, voice) if piece.later else ""
    if piece.stand_ins:
        movers = (voice.game.players[choice.player] for choice in (*piece.later, *piece.stand_ins))
        sequel = (listed(dict.fromkeys(movers), "or"), " chooses ", say.play(piece.later, voice))
    if piece.when == Region.EVERYWHERE:
        return ("If ", sequel, ", ") if sequel else "Then "
    return (
        "If ",
        say.about(own, piece.when, voice),
        ", ",
        (sequel, ", and ") if sequel else "",
    )


def _case(step: Problem, piece: Piece, variable: Variable, voice: Voice) -> Told:
    sides = list(dict.fromkeys(_sides(piece, voice)))
    opening = (
        _supposing(piece, [] if step.choices[1:] else [variable], voice),
        step.mover.player,
        say.gets(voice.game).rstrip(),
    )
    if sum(map(length, sides)) <= LONGEST_IN_A_SENTENCE and not (piece.slope and piece.slope.first_order):
        yield more(opening, " ", write.equalities(sides)[0].content, ".")
    else:
        yield more(opening)
        yield Algebra(tuple(write.equalities(sides)))
    if piece.slope and piece.slope.value:
        yield from _slope(_by_chain_rule(piece, piece.slope, variable, voice), variable, voice)
        if step.pieces[1:]:
            yield from _verdict(step, piece.slope, variable, voice)


def _sides(piece: Piece, voice: Voice) -> list[n.Expression]:
    assert isinstance(voice.game, ContinuousGame)
    better = voice.game.better
    if piece.expectation:
        whole = write.weighted_sum(piece.expectation, voice, is_in_full=bool(say.branches(piece.later, voice)))
        return [whole, expression(piece.payoff.result * better, voice)] if piece.later else [whole]
    put = Substitution(piece.payoff.formula * better, piece.payoff.values)
    if not put.values and (fixed := equalities(piece.when)) and not any(x.variables for x in fixed.values()):
        return [expression(Substitution(put.formula, fixed).result, voice)]
    if not put.values:
        return [say.as_typed(put.formula, voice)]
    return write.filled_in(put, voice.within(piece.when))


def _by_chain_rule(piece: Piece, slope: Slope, variable: Variable, voice: Voice) -> Slope:
    """With a term for each one that was typed, if one of those is the square of a long sum."""
    assert isinstance(voice.game, ContinuousGame)
    better = voice.game.better
    if piece.expectation or slope.logarithm is not None or not piece.payoff.result.is_polynomial or slope.terms[1:]:
        return slope
    terms = typed_terms(piece.payoff.formula * better, piece.payoff.values, voice.game)
    squares = (factor for term in terms if term for factor, power in term.factored()[1] if power == 2)
    if not any(factor.size > 3 and depends_on(factor, [variable]) for factor in squares):
        return slope
    rates = tuple(filter(None, (derivative(term * better, variable) for term in terms)))
    is_multiplied_out = any(isinstance(expression(rate, voice), n.Sum) for rate in rates)
    return slope if is_multiplied_out else slope._replace(terms=rates)


def _slope(slope: Slope, variable: Variable, voice: Voice) -> Told:
    x, better = letter(variable), voice.game.better
    if slope.logarithm is not None:
        yield more("This is never negative, so we look where it is positive, and maximise its logarithm.")
        yield more("Up to a constant, that is")
        yield Algebra(tuple(write.equalities([say.sum_of_terms([*filter(None, summands(slope.logarithm))], voice)])))
    if slope.first_order:
        yield from _first_order(slope, slope.first_order, voice)
    elif not slope.value:
        yield more("This does not depend on ", x, ".")
    elif slope.sign:
        trend = "rises" if slope.sign.relation.signs.allows(better) else "falls"
        why = (", as its derivative is ", _signed(expression(slope.value * better, voice), slope.sign, voice))
        yield more(f"This {trend} with ", x, "" if slope.value.is_constant else why, ".")
    elif slope.decider is not None:
        up, down = (shown(holds(slope.decider * better, signs), voice) for signs in (Signs.GT, Signs.LT))
        yield more("Its derivative is ", amount(slope.value, voice), ", so it rises with ", x, " if ", up, ",")
        yield more("falls if ", down, ", and is otherwise constant.")
    else:
        yield more("This is linear in ", x, ", so the sign of its slope, ", amount(slope.value, voice), ", decides.")


def _first_order(slope: Slope, solving: Solving, voice: Voice) -> Told:
    supposed = write.supposing(solving, voice)
    yield more("The first-order condition", (supposed, ",") if supposed else "", " is")
    first = n.relation(_sum(slope.terms, voice.within(solving.equations.given)), "=", n.Number(0))
    yield write.equivalences([first, *write.solved(solving, voice)[1:]])
    yield from write.divided_out(solving, voice)


def _sum(terms: Sequence[Formula], voice: Voice) -> n.Expression:
    return say.sum_of_terms([term * voice.game.better for term in terms] or [ZERO], voice)


def _signed(value: n.Expression, fact: Inequality, voice: Voice) -> Math:
    signs = fact.relation.signs.mirrored if voice.game.costs else fact.relation.signs
    return Math(n.relation(value, SIGNS[signs], n.Number(0)))


def _verdict(step: Problem, slope: Slope, variable: Variable, voice: Voice) -> Told:
    """Where the piece is best."""
    pays = (f", and it {voice.pays} ", amount(step.best.payoff, voice)) if step.best and not step.is_whole else ""
    if not slope.first_order:
        if step.best and pays:
            best = say.equals(variable, step.best.play[step.choices[0]], voice)
            yield more("The best such choice is therefore ", best, pays, ".")
        elif slope.sign and slope.value and not step.is_whole:
            end = "highest" if slope.sign.relation.signs.allows(1) else "lowest"
            yield more(f"So the {end} such ", letter(variable), " is the best of them.")
        return
    curvature = _sum(slope.curvature, voice)
    extreme, sign = ("minimum", "positive") if voice.game.costs else ("maximum", "negative")
    is_all = step.is_whole and not step.pieces[1:]
    if is_all and slope.concave and slope.corners and not voice.is_new((Slope, voice.case)):
        yield more(f"Again this is the {extreme} if it is feasible, and otherwise the nearest corner is best.")
        return
    if slope.concave:
        yield more("The second derivative is ", _signed(curvature, slope.concave, voice), ",")
    elif slope.single_peaked:
        yield more("The second derivative, ", Math(curvature), f", is {sign} wherever the first is zero,")
    elif slope.convex:
        other = "maximum" if voice.game.costs else "minimum"
        yield more("The second derivative is ", _signed(curvature, slope.convex, voice), f", so this is a {other}.")
        yield more("The best choice in this range can only be at one of its ends.")
        return
    else:
        yield more(f"This need not be a {extreme}, as the second derivative is ", Math(curvature), ".")
        return
    if is_at_peak(step):
        own = say.best_of(step.mover, bool(step.known)) if is_all else "the best such choice"
        is_bounded = variable in voice.case.variables or not is_all
        when = step.pieces[0].when
        meets = (" satisfies ", say.about([variable], when, voice))
        inside = ("and this ", letter(variable), " is feasible" if is_all or when == Region.EVERYWHERE else meets)
        yield more((inside, ", so it is ") if is_bounded else "so this is ", own, pays, ".")
    elif is_all:
        yield from _corners(slope, variable, extreme, voice)
    else:
        yield from _peak_in_range(slope, variable, extreme, voice)
        if step.best and pays:
            yield more(f"That {voice.pays} ", amount(step.best.payoff, voice), ".")


def _corners(slope: Slope, variable: Variable, extreme: str, voice: Voice) -> Told:
    """For a payoff with one formula."""
    root = "this" if slope.first_order and value_in(slope.first_order.equations.lines[-1], variable) else "a root"
    yield more(f"so {root} is the {extreme}", "." if slope.reached == Region.EVERYWHERE else " if it is feasible.")
    for point, binds in slope.corners:
        case = ("If ", shown(binds, voice), ",") if binds != Region.EVERYWHERE else "But"
        corner = say.equals(variable, point, voice)
        if not slope.corners[1:] and sum(letter.kind is Kind.FREE for letter in binds.variables) > 1:
            yield more("Otherwise the corner ", corner, " is best.")
        else:
            yield more(case, " the corner ", corner, " is best instead.")


def _peak_in_range(slope: Slope, variable: Variable, extreme: str, voice: Voice) -> Told:
    yield more(f"so this is a {extreme}.")
    if slope.reached == Region.EVERYWHERE:
        yield more("It lies in the range of this case.")
    elif slope.reached == Region.NOWHERE:
        yield more("But it lies outside the range of this case.")
    elif slope.reached is None:
        yield more("It counts only if it lies in the range of this case.")
    else:
        yield more("This solution is valid if ", shown(slope.reached, voice), ".")
    for point, binds in slope.corners:
        case = ("If ", shown(binds, voice), ",") if binds != Region.EVERYWHERE else "So"
        yield more(case, " the end point ", say.equals(variable, point, voice), " is best instead.")


@tell.register
def _flanked(step: Flanked, voice: Voice) -> Told:
    main = say.about([step.variable], step.main, voice)
    x, improves = letter(step.variable), "falls" if voice.game.costs else "rises"
    yield more(f"The {voice.payoff} is continuous, and it never {improves} as ", x, " moves away from the range")
    yield more(main, ".")
    for point, binds in step.open_ends:
        case = ("If ", shown(binds, voice), ",") if binds != Region.EVERYWHERE else "So"
        yield more(case, " the end point ", say.equals(step.variable, point, voice), " is best.")
    if step.has_flats:
        yield more(f"Where the {voice.payoff} is flat, all those choices are equally good.")
    if step.instead:
        when, piece = step.instead
        yield more("If ", shown(when, voice), ", every feasible ", letter(step.variable), " falls in the case")
        yield more(say.about([step.variable], piece, voice), ".")


@tell.register
def _concave(step: Concave, voice: Voice) -> Told:
    trend, shape = ("falls", "convex") if voice.game.costs else ("rises", "concave")
    yield more(f"The {voice.payoff} does not jump where the cases meet, and its slope never {trend} with")
    yield more(
        letter(step.variable), f", so it is {shape}. It is therefore best where the slope is zero or changes sign,"
    )
    yield more("or else at an end of the range.")


@tell.register
def _one_hill(step: OneHill, voice: Voice) -> Told:
    up, down = ("falls", "rises") if voice.game.costs else ("rises", "falls")
    beyond = down if step.is_strict else f"never {up}"
    x = letter(step.variable)
    if step.is_smooth:
        yield more(f"But the sign of the first derivative shows that the {voice.payoff}")
    else:
        yield more(f"The {voice.payoff} does not jump where the cases meet. Taking them together, it")
    if step.sides[1:]:
        top = "a single peak" if step.top is None else shown(step.top, voice)
        yield more(f"{up} with ", x, " up to ", top, f", and {beyond} beyond it.")
    else:
        yield more(f"{beyond if step.sides == (1,) else up} with ", x, " throughout.")
    if step.flat.cells:
        yield more("The exception is ", shown(step.flat, voice), ", where every ", x, " is equally good.")


@tell.register
def _earned(step: Earned, voice: Voice) -> Told:
    gets = (step.mover.player, " then", say.gets(voice.game), amount(step.payoff, voice), ".")
    if step.rivals:
        yield paragraph(gets, " Now hold ", say.values(step.rivals, voice), " fixed,")
        yield more(f"and let {step.mover.player} deviate beyond the range that we supposed.")
    elif voice.is_new((step.mover, step.payoff)):
        yield more(gets)


@tell.register
def _likewise(step: Likewise, voice: Voice) -> Told:
    yield more(f"The same holds for {who(step.mover)}.")


@tell.register
def _dismissed(step: Dismissed, voice: Voice) -> Told:
    payoff, _, bound = step.bound.relation
    gets: Inline = amount(payoff, voice.within(step.piece.when))
    if payoff != bound and Substitution(payoff, equalities(step.piece.when)).result == bound:
        gets = amount(bound, voice)
    elif payoff != bound:
        sides = (expression(x * voice.game.better, voice) for x in (payoff, bound))
        gets = Math(n.Chain(tuple(sides), ("≥" if voice.game.costs else "≤",)))
    elif step.piece.expectation and step.piece.later and payoff:
        whole = write.weighted_sum(step.piece.expectation, voice, is_in_full=True)
        gets = (Math(n.identity(whole, expression(payoff * voice.game.better, voice))), " in expectation")
    verdict = "worse" if step.is_less else "no better"
    verb = say.gets(voice.game)
    yield (more if step.piece.payoff.values and not step.piece.later else paragraph)(
        _supposing(step.piece, () if step.variables[1:] else step.variables, voice),
        step.mover.player,
        verb,
        gets,
        f", which is {verdict}.",
    )
