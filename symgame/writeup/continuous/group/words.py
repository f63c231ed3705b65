"""The words for the steps of a group whose size is a letter. Importing this module registers them."""

from symgame.algebra import ZERO, Formula, Region, Signs
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import added, length
from symgame.calculus.functions import depends_on, derivative, substitute
from symgame.model.continuous.group.game import GroupGame
from symgame.render.document import Algebra, AlgebraLine, Grid, Heading, Inline, Math, joined, listed
from symgame.working.continuous.claims import always
from symgame.working.continuous.group.equilibria import (
    MOST_ROWS,
    Corner,
    Interior,
    LabelPayoffs,
    NoAsymmetry,
    OwnProblem,
    StageSolved,
    Verdict,
    Verdicts,
)
from symgame.working.steps import Step
from symgame.writeup.continuous.group.phrases import chances_legend, others_legend
from symgame.writeup.continuous.words.phrases import (
    chain,
    drawn,
    expression,
    letter,
    letters,
    play,
    provided,
    shown,
    stated,
    values,
)
from symgame.writeup.narration.voice import Told, Voice, action, more, paragraph, tell
from symgame.writeup.textbook.formulas import written


def heading(step: Step) -> Inline:
    if not isinstance(step, StageSolved):
        return "Why no pure equilibrium is asymmetric" if isinstance(step, NoAsymmetry) else "The method"
    before = [*map(action, step.labels), *(letter(pick.variable) for pick in step.after)]
    return ("The choice of ", listed(step.players), (", after ", listed(before)) if before else "")


def body(step: Step, voice: Voice) -> Told:
    if isinstance(step, StageSolved):
        for part in step.steps:
            yield from tell(part, voice.within(step.given))
    else:
        yield from _no_asymmetry(step, voice) if isinstance(step, NoAsymmetry) else tell(step, voice)


@tell.register(StageSolved)
@tell.register(NoAsymmetry)
def _section(step: Step, voice: Voice) -> Told:
    yield Heading(heading(step), voice.level)
    yield from body(step, voice)


def _game(voice: Voice) -> GroupGame:
    assert isinstance(voice.game, GroupGame)
    return voice.game


def _line(*sides: n.Expression, reason: Inline = "") -> AlgebraLine:
    return AlgebraLine(Math(n.relation(sides[0], "=", sides[1]) if sides[1:] else sides[0]), "", reason)


def _with_others(formula: Formula, voice: Voice) -> n.Expression:
    """With the others' total as one term, (n − 1)q_others, where that is shorter."""
    game = _game(voice)
    rivals = game.crowds[0].size - 1
    totals = {letter: Formula(letter) / rivals for letter in game.copies}
    terms = {letter.name: n.Product((written(rivals), n.Letter(letter.name))) for letter in totals}
    plain, joint = expression(formula, voice), expression(substitute(formula, totals), voice)
    if game.crowds[1:] or length(joint) >= length(plain):
        return plain
    found: n.Expression = n.rewritten(joint, lambda part: terms.get(part.name) if isinstance(part, n.Letter) else None)
    return found


def _collected(formula: Formula, step: Interior, voice: Voice) -> n.Expression:
    """One that is linear in the picks has a term for each, as in a − c − (n + 1)q."""
    picks = [choice.variable for choice in step.solution if depends_on(formula, [choice.variable])]
    rates = [derivative(formula, pick) for pick in picks]
    if not picks or not formula.is_polynomial or any(depends_on(rate, picks) for rate in rates):
        return expression(formula, voice)
    given, terms = voice.game.domain & voice.case, []
    for pick, rate in zip(picks, rates):
        is_negative = always(rate, Signs.LT, given)
        size = -rate if is_negative else rate
        term = n.Letter(pick.name) if size == 1 else n.Product((written(size, given), n.Letter(pick.name)))
        terms.append(n.Negative(term) if is_negative else term)
    rest = substitute(formula, dict.fromkeys(picks, ZERO))
    return added([written(rest, given), *terms] if rest else terms)


@tell.register
def _own_problem(step: OwnProblem, voice: Voice) -> Told:
    game, first = _game(voice), step.choices[0]
    is_member = any(crowd.player == first.player for crowd in game.crowds)
    kind = (", of type ", listed(map(drawn, first.types)), ",") if first.types else ""
    if is_member and voice.is_new("others"):
        yield paragraph(f"Take one {step.player}, and let all the others play alike. ", others_legend(game))
        yield more(f"This {step.player}", kind)
    else:
        yield paragraph(f"One {step.player}" if is_member else step.player, kind)
    weighted = ", weighted by the chance of that type," if first.types else ""
    yield more("chooses ", letters(step.choices), f". Their {voice.payoff}{weighted} is")
    if len(step.pieces) > MOST_ROWS:
        yield more("made of more cases than can be printed.")
    else:
        yield Algebra(
            tuple(_line(_with_others(x, voice), reason=provided("if ", when, voice)) for when, x in step.pieces)
        )
    for pick, slope, bend in step.slopes:
        where = provided(", for ", step.main, voice) if step.pieces[1:] else ""
        yield paragraph("Its derivative in ", letter(pick), where, "," if where else "", " is")
        yield Algebra((_line(_with_others(slope, voice)),))
        if bend:
            best, there = "minimum" if game.costs else "maximum", " on that piece" if step.pieces[1:] else ""
            yield paragraph(
                "The second derivative is ",
                stated(bend.relation, voice),
                f", so any zero of the first is a {best}{there}.",
            )


@tell.register
def _interior(step: Interior, voice: Voice) -> Told:
    if any(chance in step.solution for mix in _game(voice).mixes for chance in mix.chances):
        yield paragraph("A member mixes only among actions that pay the same, so")
    elif step.copies:
        yield paragraph("In a symmetric equilibrium ", values(step.copies, voice), ". So an interior one has")
    else:
        yield paragraph("At an interior optimum,")
    lines = [_line(_collected(left, step, voice), _collected(right, step, voice)) for left, right in step.equations]
    solved = {choice: x for choice, x in step.solution.items() if x != Formula(choice.variable)}
    yield Algebra((*lines, *([AlgebraLine(play(solved, voice), "⇒")] if solved else [])))


@tell.register
def _corner(step: Corner, voice: Voice) -> Told:
    point, slope = values({step.pick: step.end}, voice), Math(chain(step.slope.relation, voice))
    yield paragraph("At ", point, " the derivative is ", slope, ", so that corner is no equilibrium.")


@tell.register
def _label_payoffs(step: LabelPayoffs, voice: Voice) -> Told:
    game = _game(voice)
    yield paragraph(
        f"Take one {step.player}, and let each of the others choose independently, with the same chances. ",
        chances_legend(game),
        f" This member's expected {voice.payoff} from each action is then:",
    )
    rows = (
        (
            ("all pick ", action(sure), provided(", for ", others, voice)) if sure else ("mix, ", shown(others, voice)),
            *(shown(payoff, voice) for payoff in payoffs),
        )
        for others, sure, payoffs, _ in step.rows
    )
    yield Grid(("The others", *map(action, step.labels)), tuple(rows))
    sentences = [
        ("If all pick ", action(row.sure), provided(" and ", row.others, voice), ", ", _content(row.is_best, voice))
        for row in step.rows
        if row.is_best is not None
    ]
    yield paragraph(joined(sentences, " "))


def _content(is_best: Region, voice: Voice) -> Inline:
    if not is_best.cells:
        return "a member gains by switching."
    return ("no member gains by switching", provided(" where ", is_best, voice), ".")


@tell.register
def _verdicts(step: Verdicts, voice: Voice) -> Told:
    every = ", for every size of the group" if voice.is_new("sizes") else ""
    if not step.rows:
        yield paragraph("At every symmetric profile, some small change pays.")
    elif len(step.rows) == 1 and step.rows[0].stable == step.rows[0].when == Region.EVERYWHERE:
        yield paragraph(
            "So ",
            play(step.rows[0].play, voice),
            f" is the only candidate. No deviation from it pays, large or small{every}.",
        )
    else:
        yield paragraph(
            f"With corners and kinks, these are all the candidates. Each is tested against every deviation{every}."
        )
        rows = (
            (play(row.play, voice), provided("", row.when, voice) or "always", _outcome(row, voice))
            for row in step.rows
        )
        yield Grid(("Candidate", "arises if", "Does some deviation pay?"), tuple(dict.fromkeys(rows)))


def _outcome(row: Verdict, voice: Voice) -> Inline:
    if row.stable is None:
        return "not decided"
    if row.stable == Region.EVERYWHERE:
        return "no"
    who = (", for ", listed(row.gainers, "or")) if row.gainers else ""
    return ("yes", who, (", unless ", shown(row.stable, voice)) if row.stable.cells else "")


def _no_asymmetry(step: NoAsymmetry, voice: Voice) -> Told:
    pick, total = letter(step.pick), letter(step.total)
    has_total = depends_on(step.marginal, [step.total])
    naming = ("Write ", total, " for the sum of all the ", pick, ". ") if has_total else ""
    yield paragraph(naming, f"Each {step.player}'s marginal {voice.payoff} is")
    yield Algebra((_line(expression(step.marginal, voice)),))
    low, high = ("at least", "at most") if voice.game.costs else ("at most", "at least")
    yield paragraph(
        f"If two members picked differently, this would be {low} zero for the one who picks least, and {high} zero for "
        "the one who picks most."
    )
    if step.change is None:
        yield more("But it has one sign throughout.")
    else:
        sign = "positive" if voice.game.costs else "negative"
        yield more(
            ("But at a fixed ", total, ",") if has_total else "But",
            " its derivative in ",
            pick,
            " is ",
            shown(step.change, voice),
            f", which is {sign}.",
        )
    yield more("So all members pick the same.")
