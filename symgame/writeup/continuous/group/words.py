"""The words for the steps of a group whose size is a letter. Importing this module registers them."""

from symgame.algebra import Formula, Region, Signs, equalities, simplify, total
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import SIGNS
from symgame.algebra.writing.tidy import length
from symgame.calculus.functions import depends_on, derivative
from symgame.render.document import Algebra, AlgebraLine, Grid, Heading, Inline, Math, joined, listed
from symgame.working.claims import Relation
from symgame.working.continuous.claims import always, covers, graph
from symgame.working.continuous.group.equilibria import (
    MOST_ROWS,
    Corner,
    Interior,
    LabelPayoffs,
    NoAsymmetry,
    OwnProblem,
    StageSolved,
    Undercut,
    Verdict,
    Verdicts,
)
from symgame.working.continuous.pieces import is_knife_edge
from symgame.working.continuous.slopes import summands
from symgame.working.steps import Step
from symgame.writeup.continuous.group.formulas import collected, group_of, indexed, term_by_term, with_others
from symgame.writeup.continuous.group.phrases import chances_legend, member_index, others_legend
from symgame.writeup.continuous.trees.as_typed import typed_form
from symgame.writeup.continuous.words.algebra_lines import equalities as lines_of
from symgame.writeup.continuous.words.phrases import (
    about,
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
    whose,
    with_terms_apart,
)
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell
from symgame.writeup.textbook.formulas import written

LONGEST_AT_SIGHT = 25  # of a formula whose slope the reader has to see


def heading(step: Step) -> Inline:
    if not isinstance(step, StageSolved):
        return "Why the equilibrium is symmetric" if isinstance(step, NoAsymmetry) else "The method"
    after = (", after ", listed(map(action, step.labels))) if step.labels else ""
    if step.players[1:]:
        return ("The choices of ", listed(step.players), after)
    if any(isinstance(part, Verdicts) for part in step.steps):
        return (f"One {whose(step.players[0])} problem", after)
    numbers = [choice for choice in step.choices if not choice.labels]
    return (f"{whose(step.players[0])} choice", (" of ", letters(numbers)) if numbers else "", after)


def body(step: Step, voice: Voice) -> Told:
    if isinstance(step, StageSolved):
        if step.after and voice.is_new(StageSolved):
            yield more(
                "We use backward induction, and take ", letters(c for c in step.after if not c.copies), " as given."
            )
        for part in step.steps:
            yield from tell(part, voice.within(step.given))
    else:
        yield from _no_asymmetry(step, voice) if isinstance(step, NoAsymmetry) else tell(step, voice)


@tell.register(StageSolved)
@tell.register(NoAsymmetry)
def _section(step: Step, voice: Voice) -> Told:
    yield Heading(heading(step), voice.level)
    yield from body(step, voice)


def _line(*sides: n.Expression, reason: Inline = "") -> AlgebraLine:
    return AlgebraLine(Math(n.relation(sides[0], "=", sides[1]) if sides[1:] else sides[0]), "", reason)


@tell.register
def _own_problem(step: OwnProblem, voice: Voice) -> Told:
    game, first = group_of(voice), step.choices[0]
    if not any(crowd.player == first.player for crowd in game.crowds):
        yield paragraph(step.player)
        yield from _maximising(step, voice)
        return
    index, kind = member_index(game), (", of type ", listed(map(drawn, first.types)), ",") if first.types else ""
    if index and any(Formula(choice.variable) in game.copies.values() for choice in step.choices):
        member = (step.player, " ", Math(n.Letter(index)))
        yield more("Suppose that everyone but ", member, " chooses ", letters(step.choices), ". Then ", member, kind)
        yield from indexed(_maximising(step, voice), voice)
        return
    if voice.is_new("others"):
        yield more(f"Take one {step.player}, and let all the others play alike. ", others_legend(game))
        yield more(f"This {step.player}", kind)
    else:
        yield paragraph(f"One {step.player}", kind)
    yield from _maximising(step, voice)


def _maximising(step: OwnProblem, voice: Voice) -> Told:
    aim, extreme = ("minimise", "minimum") if voice.game.costs else ("maximise", "maximum")
    weighted = f" this {voice.payoff}, weighted by the probability of that type:" if step.choices[0].types else ""
    yield more("chooses ", letters(step.choices), f" to {aim}{weighted}")
    own = [choice.variable for choice in step.choices]
    edges = [(when, x) for when, x in step.pieces if is_knife_edge(when)]
    main = [piece for piece in step.pieces if piece not in edges]
    if len(step.pieces) > MOST_ROWS:
        yield more(f"a {voice.payoff} with more cases than can be printed.")
    elif len(main) == 1:
        plain = with_others(main[0][1], voice)
        typed = typed_form(main[0][1], group_of(voice).stand_ins) or plain
        yield Algebra(tuple(lines_of([typed, plain] if 3 * length(plain) < 2 * length(typed) else [typed])))
        for when, x in edges:
            yield more("If ", shown(when, voice), f", the {voice.payoff} is ", shown(x, voice), " instead.")
    else:
        lines = (_line(with_others(x, voice), reason=("if ", about(own, when, voice))) for when, x in step.pieces)
        yield Algebra(tuple(lines))
    beyond = [(about(own, when, voice), stated(turn.relation, voice)) for when, turn in step.beyond]
    where, voice = (", for ", about(own, step.main, voice)) if main[1:] else "", voice.within(step.main)
    if step.logarithm is not None:
        yield more("Where the payoff is positive we may maximise its logarithm, which up to a constant is")
        yield Algebra((_line(term_by_term([*filter(None, summands(step.logarithm))], voice)),))
    for slope in step.slopes:
        which = (" in ", letter(slope.pick)) if step.slopes[1:] else "", where, "," if where else ""
        if slope.sign:
            trend = "rises" if slope.sign.relation.signs is Signs.GT else "falls"
            yield more("The derivative", which, " is ", stated(slope.sign.relation, voice), f", so the {voice.payoff}")
            yield more(f"{trend} with ", letter(slope.pick), ".")
            for side, sign in beyond:
                yield more("For ", side, " it is ", sign, f", so the {voice.payoff}")
                yield more("falls." if trend == "rises" else "rises.")
            continue
        yield more("The first-order condition", which, " is")
        yield Algebra((_line(term_by_term(slope.terms, voice), n.Number(0)),))
        if slope.bend:
            bends = n.relation(term_by_term(slope.curvature, voice), SIGNS[slope.bend.relation.signs], n.Number(0))
            yield more("The second derivative is ", Math(bends), f", so this gives a {extreme}.")


@tell.register
def _interior(step: Interior, voice: Voice) -> Told:
    if any(chance in step.solution for mix in group_of(voice).mixes for chance in mix.chances):
        yield more("A player who mixes must be indifferent, so")
    elif step.copies:
        equal = (stated(Relation(own, Signs.EQ, Formula(theirs)), voice) for theirs, own in step.copies.items())
        yield from indexed([more("In a symmetric equilibrium ", listed(equal), ", so")], voice)
    else:
        yield more("So at an interior optimum")
    inside, picks = voice.within(step.when), [choice.variable for choice in step.solution]
    lefts = (term_by_term(x, inside) if x[1:] else collected(total(x), picks, voice) for x, _ in step.equations)
    lines = [_line(left, collected(right, picks, voice)) for left, (_, right) in zip(lefts, step.equations)]
    solved = {choice: x for choice, x in step.solution.items() if x != Formula(choice.variable)}
    voice.said.add((play(solved, voice), voice.case))
    if len(lines) == 1 == len(solved):
        yield Algebra((AlgebraLine((lines[0].content, "  ⇒  ", play(solved, voice))),))
    else:
        yield Algebra((*lines, *([AlgebraLine(play(solved, voice), "⇒")] if solved else [])))


@tell.register
def _corner(step: Corner, voice: Voice) -> Told:
    point, slope = values({step.pick: step.end}, voice), Math(chain(step.slope.relation, voice))
    yield more("The corner ", point, " is not an equilibrium, as the derivative there is ", slope, ".")


@tell.register
def _label_payoffs(step: LabelPayoffs, voice: Voice) -> Told:
    game = group_of(voice)
    yield paragraph(
        f"Take one {step.player}, and let the others all use the same strategy, independently. ",
        chances_legend(game),
        _how_many(step, voice),
        f" The expected {voice.payoff} from each action is then:",
    )
    rows = (
        (
            ("all choose ", action(sure), provided(", for ", others, voice))
            if sure
            else ("mix, ", shown(others, voice)),
            *(Math(collected(payoff, step.chances, voice)) for payoff in payoffs),
        )
        for others, sure, payoffs, _ in step.rows
    )
    yield Grid(("The others", *map(action, step.labels)), tuple(rows))
    pure = [(row, row.is_best) for row in step.rows if row.is_best is not None]
    if len(pure) == len(step.labels) and not any(is_best.cells for _, is_best in pure):
        yield paragraph(
            "If all choose the same action, anyone gains by switching. So a symmetric equilibrium is mixed."
        )
        return
    sentences = (
        ("If all choose ", action(row.sure), provided(" and ", row.others, voice), ", ", _content(is_best, voice))
        for row, is_best in pure
    )
    yield paragraph(joined(sentences, " "))


def _how_many(step: LabelPayoffs, voice: Voice) -> Inline:
    """What the expected payoffs use of the number of others who choose the first of two labels."""
    game = group_of(voice)
    mixed = [payoff for row in step.rows if not row.sure for payoff in row.payoffs]
    if step.chances[1:] or game.crowds[1:] or game.mixes[1:] or not any(depends_on(x, step.chances) for x in mixed):
        return ""
    [chance], label = step.chances, action(step.labels[0])
    p, others = n.Letter(chance.name), written(game.crowds[0].size - 1)
    rest = ("of the ", Math(others), " others")
    bases = {f.call[1] for x in mixed for f in x.variables if f.call[:1] == ("power",)}
    if not bases and not any(depends_on(derivative(x, chance), [chance]) for x in mixed):
        return (" On average ", Math(n.Product((others, p))), " ", rest, " choose ", label, ".")
    extremes = {1 - Formula(chance): ("none ", rest, " chooses "), Formula(chance): ("all ", rest, " choose ")}
    return tuple(
        (" The probability that ", who, label, " is ", Math(n.Raised(written(base), others)), ".")
        for base, who in extremes.items()
        if base in bases
    )


def _content(is_best: Region, voice: Voice) -> Inline:
    if not is_best.cells:
        return "anyone gains by switching."
    return ("no one gains by switching", provided(" as long as ", is_best, voice), ".")


@tell.register
def _undercut(step: Undercut, voice: Voice) -> Told:
    common: Inline = ("the same ", letter(step.pick), provided(", with ", step.when, voice))
    if is_knife_edge(step.when):
        common = shown(step.when, voice)
    voice.said.add((Undercut, step.when))
    yield paragraph(
        "If all choose ", common, f", anyone gains by going just {'above' if step.side > 0 else 'below'} it,"
    )
    yield more(f"which {voice.pays} {'nearly ' if step.is_limit else ''}", voice.relation(step.gain.relation), ".")


@tell.register
def _verdicts(step: Verdicts, voice: Voice) -> Told:
    if not step.rows:
        yield paragraph("At every symmetric profile, some small change pays.")
    unstable = []
    for row in step.rows:
        case = (play(row.play, voice), provided(" with ", row.when, voice))
        if row.stable is None:
            yield more("Whether ", case, " is an equilibrium was not decided.")
        elif (Undercut, graph({choice.variable: x for choice, x in row.play.items()})) in voice.said:
            continue
        elif not row.stable.cells and voice.is_new((case, voice.case)):
            unstable.append(case)
    if unstable:
        yield more("There is no equilibrium at ", joined(unstable, ", nor at "), ", as someone gains by deviating.")
    stable = _stable(step, voice)
    if [when for _, when in stable] == [Region.EVERYWHERE]:
        only = play(stable[0][0].play, voice)
        if stable[0][0] not in step.rows and all(row.stable is not None for row in step.rows):  # it ends a range
            yield more("Some deviation pays at every common choice except ", only, ".")
        elif len(picks := stable[0][0].play) == 1 and all(x == Formula(c.variable) for c, x in picks.items()):
            yield more("So whatever ", letters(picks), " the others all choose, it is best to choose the same.")
        elif not step.is_evident:
            yield more("At ", only, " no deviation pays, however large.")
        elif voice.is_new((only, voice.case)):
            yield more("So the symmetric equilibrium is ", only, ".")
    elif stable:
        check = "Allowing for corners" if step.is_evident else "Checking corners and large deviations as well"
        yield more("So" if group_of(voice).mixes else f"{check}, we find that", " the symmetric equilibria are")
        lines = (AlgebraLine(play(row.play, voice), "", provided("if ", when, voice)) for row, when in stable)
        yield Algebra(tuple(dict.fromkeys(lines)))


def _stable(step: Verdicts, voice: Voice) -> list[tuple[Verdict, Region]]:
    given = voice.game.domain & voice.case
    found: list[tuple[Verdict, Region]] = []
    for row in (row for row in step.rows if row.stable and row.stable.cells):
        when = simplify(row.when & (row.stable or Region.NOWHERE), given)
        pinned = {
            v: x
            for v, x in equalities(when).items()
            if Formula(v) in row.play.values() and v not in voice.game.parameters
        }
        row = row._replace(play={choice: x.substitute(pinned) for choice, x in row.play.items()})
        when = simplify(when.substitute(pinned), given) if pinned else when
        found.append((row, when))

    def repeats(row: Verdict, when: Region, other: Verdict, there: Region) -> bool:
        gaps = (x - other.play.get(choice, x + 1) for choice, x in row.play.items())
        return covers(there, when & given) and all(always(gap, Signs.EQ, when & given) for gap in gaps)

    for each in found[::-1]:
        if any(other is not each and repeats(*each, *other) for other in found):
            found = [other for other in found if other is not each]
    return found


def _no_asymmetry(step: NoAsymmetry, voice: Voice) -> Told:
    pick, index = letter(step.pick), member_index(group_of(voice))
    member = (step.player, " ", Math(n.Letter(index))) if index else f"one {step.player}"
    if not depends_on(step.marginal, [step.total]):
        yield paragraph("The best ", pick, " does not depend on what the others do, so everyone chooses the same.")
        return
    yield paragraph("In terms of the total ", letter(step.total), f", the marginal {voice.payoff} of ", member, " is")
    marginal = expression(step.marginal, voice)
    if length(marginal) > LONGEST_AT_SIGHT:
        marginal = with_terms_apart(step.marginal, (step.total, step.pick), voice)
    yield from indexed([Algebra((_line(marginal),))], voice)
    if step.change is None:
        yield paragraph("This never changes sign, so everyone chooses the same end of the interval.")
        return
    trend, more_or_less = ("rises", "lower") if voice.game.costs else ("falls", "higher")
    yield from indexed([paragraph("For a given ", letter(step.total), f" this {trend} with ", pick, ".")], voice)
    yield more(f"So if two players chose differently, the one who chose less would have the {more_or_less} marginal")
    yield more(f"{voice.payoff}. Then that player would gain by choosing more, or the other by choosing less.")
    yield more("So in any equilibrium in pure strategies everyone chooses the same.")
