"""The words for one mover's problem."""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase

from symgame.algebra import Formula, Region, Signs
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.model.continuous.rules import Choice
from symgame.render.document import Algebra, AlgebraLine, Emphasis, Grid, Inline, Items, Math, Strong, joined, listed
from symgame.working.continuous.equations import value_in
from symgame.working.continuous.records import Comparison, Contenders, Corner, NoBest, Piece, Problem, Rule, Slope, Tie
from symgame.writeup.continuous.rules import rule, rule_words, ways_of
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.phrases import expression, letter, provided, shown, stated
from symgame.writeup.narration.voice import BREAK, Told, Voice, more, paragraph, tell, who


@tell.register
def _problem(step: Problem, voice: Voice) -> Told:
    name, numbers = who(step.mover), [choice for choice in step.choices if not choice.labels]
    expected = "expected " if step.pieces and step.pieces[0].expectation else ""
    aim = f"minus the {expected}cost" if voice.game.costs else f"the {expected}payoff"
    if step.like:
        yield paragraph("In the same way, ", Strong(name), " maximises")
    else:
        rivals = (" takes ", say.letters(step.others), " as given, and") if step.others else ""
        opening = paragraph(Strong(name), rivals, " chooses ", say.letters(numbers), f" to maximise {aim}")
        if len(step.pieces) > 1:
            yield paragraph(opening.text, ", which is in pieces:")
        else:
            [piece] = step.pieces
            case = "" if step.is_whole else provided(" in the case that ", piece.when, voice)
            yield paragraph(opening.text, case, _anticipating(piece, ". With ", voice), ":" if not piece.later else "")
    if len(step.pieces) == 1 or step.like or not any(piece.later for piece in step.pieces):
        yield Algebra(tuple(line for i, piece in enumerate(step.pieces, 1) for line in _payoff(step, piece, i, voice)))
        return
    items = ((paragraph(_case(p, voice), ":"), Algebra(tuple(say.equalities(_sides(p, voice))))) for p in step.pieces)
    yield Items(tuple(items), numbered=True)


def _case(piece: Piece, voice: Voice) -> Inline:
    if piece.when == Region.EVERYWHERE:
        return ("With ", say.play(piece.later, voice), " to follow") if piece.later else "In any case"
    return (
        "If ",
        shown(piece.when, voice),
        (", with ", say.play(piece.later, voice), " to follow") if piece.later else "",
    )


def _anticipating(piece: Piece, before: str, voice: Voice) -> Inline:
    return (before, say.play(piece.later, voice), " to follow, that is") if piece.later else ""


def _sides(piece: Piece, voice: Voice) -> list[n.Expression]:
    if not piece.expectation:
        if not piece.payoff.result and not all(piece.payoff.values.values()):  # 0, and not (0)(w - r) = 0
            return [n.Number(0)]
        return [say.put_in(piece.payoff, voice), expression(piece.payoff.result, voice.within(piece.when))]
    terms = ([expression(x, voice) for x in (*chances, payoff)] for chances, payoff in piece.expectation.terms)
    flat = ([part for f in term for part in (f.factors if isinstance(f, n.Product) else (f,))] for term in terms)
    return [n.sum_of([n.product_of(term) for term in flat])]


def _payoff(step: Problem, piece: Piece, number: int, voice: Voice) -> list[AlgebraLine]:
    if len(step.pieces) == 1:
        sides = _sides(piece, voice)[-1 if step.like else 0 :]
        return say.equalities(sides, provided("for ", piece.when, voice) if step.is_whole or step.like else "")
    count = "" if step.like else f"({number})  "
    return [AlgebraLine((count, shown(piece.payoff.result, voice)), "", ("if ", shown(piece.when, voice)))]


@tell.register
def _slope(step: Slope, voice: Voice) -> Told:
    x, slope = letter(step.variable), shown(step.slope, voice)
    on = f"On piece {step.piece} the" if step.piece else "The"
    if step.sign and step.sign.relation.signs is Signs.EQ:
        yield more(f"{on} payoff does not depend on ", x, ".")
    elif step.sign:
        trend = "rises" if step.sign.relation.signs is Signs.GT else "falls"
        yield more(f"{on} derivative is ", stated(step.sign.relation, voice), f", so the payoff {trend} with ", x, ".")
    elif step.rising is not None:
        yield more(f"{on} payoff is linear in ", x, ", with slope ", slope, ", so an end is best unless that is zero.")
        yield more(
            "It rises" if step.rising.cells else "It never rises",
            provided(" if ", step.rising, voice) if step.rising.cells else "",
            ".",
        )
    elif step.first_order:
        lines, supposed = step.first_order.equations.lines, say.supposing(step.first_order, voice)
        yield more(
            f"{on} first-order condition in ",
            x,
            (supposed, ",") if supposed else "",
            " is",
        )
        inside = voice.within(step.first_order.equations.given)
        first = n.relation(_sum(step.terms, inside), "=", n.Number(0))
        yield say.equivalences([first, *(say.chain(line, voice) for line in lines[len(step.terms) == 1 :])])
        yield from say.divided_out(step.first_order, voice)
        yield more(_second_order(step, value_in(lines[-1], step.variable) is not None, voice))
        for corner in (corner for corner in step.corners if corner.binds.cells or not step.piece):
            yield more(_corner(step, corner, voice))
        if step.piece:
            yield BREAK


def _sum(terms: Sequence[Formula], voice: Voice) -> n.Expression:
    return expression(terms[0], voice) if len(terms) == 1 else say.summed(terms, voice.game.domain & voice.case)


def _second_order(step: Slope, is_solved: bool, voice: Voice) -> Inline:
    best = "the maximum of the piece if it lies there" if step.piece else "the maximum if it is in range"
    verdict, curvature = f"{'this' if is_solved else 'a root'} is {best}.", _sum(step.curvature, voice)
    if step.concave:
        bends = Math(n.relation(curvature, SIGNS[step.concave.relation.signs], n.Number(0)))
        return ("The second derivative is ", bends, f", so the payoff is concave, and {verdict}")
    if step.single_peaked:
        return ("The second derivative, ", Math(curvature), f", is negative wherever the first is zero, so {verdict}")
    return ("The second derivative is ", Math(curvature), ". So far a root is only a candidate, as the ends are.")


def _corner(step: Slope, corner: Corner, voice: Voice) -> Inline:
    at = ("At ", say.equals(step.variable, corner.point, voice), " the derivative is ", shown(corner.slope, voice))
    if not corner.binds.cells:
        return (at, f", which is {'positive' if corner.is_lower else 'negative'}, so that end is never best.")
    sign = "not positive" if corner.is_lower else "not negative"
    best = "that end is the best of the piece" if step.piece else "that corner is best"
    if corner.binds == Region.EVERYWHERE:
        return (at, f", which is {sign}, so {best}.")
    return (at, f". It is {sign} if ", shown(corner.binds, voice), f", and then {best}.")


@tell.register
def _contenders(step: Contenders, voice: Voice) -> Told:
    is_among_labels = all(choice.labels for row in step.rows for choice in row.play)
    has_conditions = any(row.when != Region.EVERYWHERE for row in step.rows)
    if len(step.rows) == 1:
        [row] = step.rows
        only = (say.play(row.play, voice), provided(", for ", row.when, voice))
        yield more("So the only candidate is ", only, ", which pays ", shown(row.payoff, voice), ".")
        return
    if is_among_labels:
        yield paragraph(Strong(who(step.mover)), " compares what each move leads to:")
    else:
        yield paragraph("That leaves these candidates for a best choice:")
    rows = (
        (f"({name})", _with_sequel(row.play, voice), shown(row.payoff, voice.within(row.when)), shown(row.when, voice))
        for name, row in zip(ascii_lowercase, step.rows)
    )
    width = 4 if has_conditions else 3
    header = ("", "Move" if is_among_labels else "Candidate", "Payoff", "Applies if")
    yield Grid(header[:width], tuple(row[:width] for row in rows))
    yield from _comparisons(step.comparisons, "Where both apply, " if has_conditions else "Here ", voice)


def _comparisons(comparisons: Sequence[Comparison], opening: str, voice: Voice) -> Told:
    def name(row: int) -> str:
        return f"({ascii_lowercase[row - 1]})"

    above: dict[int, list[int]] = {}
    for each in (each for each in comparisons if each.when == Region.EVERYWHERE):
        above.setdefault(each.second, []).append(each.first)
    if above:
        losers = ((name(row), " pays no more than ", listed(map(name, rows), "or")) for row, rows in above.items())
        yield paragraph(opening, joined(losers, "; "), ".")
    for each in (each for each in comparisons if each.when != Region.EVERYWHERE):
        yield more(
            "And " if above else opening, f"{name(each.first)} pays at least as much as {name(each.second)} when"
        )
        condition, result = stated(each.relation, voice), shown(each.when, voice.within(each.given))
        yield Algebra((AlgebraLine(condition if condition == result else (condition, "  ⇔  ", result)),))


@tell.register
def _rule(step: Rule, voice: Voice) -> Told:
    if step.mover is None:
        yield paragraph("So play at this stage is")
    else:
        yield more(f"So the best {'reply' if step.is_reply else 'choice'} of {who(step.mover)} is")
    if _needs_whole_plays(step):
        plays = (({choice: x for choice, (x,) in family.play.items()}, family.when) for family in step.families)
        yield Algebra(
            tuple(
                AlgebraLine((_with_sequel if step.mover else say.play)(play, voice), "", provided("if ", when, voice))
                for play, when in plays
            )
        )
        return
    lines = []
    for choice in step.choices:
        whole = rule(choice, step.families, step.given)
        if whole and not isinstance(whole, n.Piecewise | n.Label):
            lines.append(AlgebraLine(rule_words(choice, step.families, step.given)))
            continue
        for way in (ways := ways_of(choice, step.families, step.given)):
            where = provided("with " if way.free else "if ", way.when, voice) or ("always" if len(ways) > 1 else "")
            lines.append(AlgebraLine(say.played(choice, way.value, voice), "", where))
    yield Algebra(tuple(lines))


def _needs_whole_plays(step: Rule) -> bool:
    """Whether a line for each choice would hide which values go together."""
    if step.mover is None:
        return any(rule(choice, step.families, step.given) is None for choice in step.choices)
    return not step.choices[0].labels and any(len(family.play) > 1 for family in step.families)


def _with_sequel(play: Mapping[Choice, Formula], voice: Voice) -> Inline:
    """Such as: x = a/2, then enter."""
    first, *later = (say.played(choice, action, voice) for choice, action in play.items())
    return (first, ", then " if later else "", joined(later))


@tell.register
def _no_best(step: NoBest, voice: Voice) -> Told:
    what = f"{who(step.mover)} has no best choice"
    yield paragraph(("If ", shown(step.when, voice), ", ") if step.when != Region.EVERYWHERE else "", what, ":")
    if step.approached:
        limit = shown(step.approached.payoff, voice)
        yield more(
            "with ", say.destination(step.approached, voice), " the payoff comes as close as one likes to ", limit, ","
        )
        yield more("but no choice reaches that, so each is beaten by another.")
    else:
        yield more("the payoff has no maximum, so each choice is beaten by another.")


@tell.register
def _tie(step: Tie, voice: Voice) -> Told:
    variable, point, _, payoff, _ = step.deviation
    good = {choice: action for choice, action in step.chosen.items() if choice.variable != variable}
    name = who(step.mover)
    at = say.equals(variable, point, voice)
    yield paragraph(Emphasis("The tie."), " At ", at, " later play may go either way: ", say.play(good, voice), ",")
    yield more("or else ", say.play(step.other, voice), f". In the second case {name} would get")
    yield more(shown(step.loss.relation.left, voice), " there, while ", say.destination(step.deviation, voice))
    yield more("breaks the tie and pays nearly ", shown(payoff, voice), ", which is more.")
    yield more("So an equilibrium with ", at, " must settle the tie the first way.")
    yield BREAK
