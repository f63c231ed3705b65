"""The words for what a mover compares, and for what they then choose."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from symgame.algebra import ZERO, Formula, Kind, Region, Signs, Variable, simplify
from symgame.algebra.writing import notation as n
from symgame.calculus.signs import with_values
from symgame.model.continuous.offers import round_of
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.model.family import Family
from symgame.render.document import Algebra, AlgebraLine, Inline, Items, Math, Matrix, Strong, joined, listed
from symgame.solve.continuous.deviations import primed
from symgame.solve.continuous.induction import existence
from symgame.working.claims import Relation
from symgame.working.continuous.claims import Substitution, always, covers, never, proved
from symgame.working.continuous.pieces import is_knife_edge
from symgame.working.continuous.records import Comparison, Contender, Contenders, NoBest, Reduced, Rule, Switch
from symgame.writeup.continuous.rules import Way, either_or, open_labels, rule, rule_words, ways_of
from symgame.writeup.continuous.trees.as_typed import distance_form
from symgame.writeup.continuous.words import algebra_lines as write
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.phrases import amount, provided, shown, who
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import Told, Voice, more, paragraph, tell

MOST_IN_A_SENTENCE = 3
MOST_REASONS = 5


@tell.register
def _contenders(step: Contenders, voice: Voice) -> Told:
    is_among_labels = all(choice.labels for row in step.rows for choice in row.play)
    names = [_name(row, voice) for row in step.rows]
    for play, side in step.passed:
        yield more("The point ", say.play(play, voice), f" cannot be best: the {voice.payoff} does not jump there, and")
        yield more(f"a slightly {'higher' if side > 0 else 'lower'} ", say.letters(play), " is better.")
    if is_among_labels and (distances := _distances(step, names, voice)):
        amounts = listed((Math(form), " from ", name) for name, form in distances)
        yield more(Strong(who(step.mover)), say.gets(voice.game), amounts, ", and so prefers the shorter distance.")
        return
    if is_among_labels:
        yield from _label_payoffs(step, names, voice)
    elif step.comparisons and not all(map(_free, step.rows)):  # or else they are the cases themselves
        if len(set(names)) < len(names) or len({_aside(row, voice) for row in step.rows}) > 1:
            names = [(name, _aside(row, voice)) for name, row in zip(names, step.rows)]
        yield more("So we compare these candidates.")
        yield Items(tuple((paragraph(_option(row, name, voice)),) for name, row in zip(names, step.rows)))

    def weighed(each: Comparison) -> Inline:
        """It opens with the case, if a name does not say which payoff is meant, or the winner is not always there."""
        is_shared = any(names.count(names[row - 1]) > 1 for row in (each.first, each.second))
        loser = step.rows[each.second - 1]
        is_partial = each.when == Region.EVERYWHERE and not covers(each.given, loser.when & voice.case)
        case = _if(simplify(each.given & voice.case, voice.case), voice) if is_shared or is_partial else ""
        return (case, "choosing ") if case else "Choosing "

    settled = [each for each in step.comparisons if each.when == Region.EVERYWHERE and each.relation.gap]
    verdicts = []
    for each in settled:
        verdict = " is worse than " if each.relation.signs is Signs.GT else " is no better than "
        why = _margin(each.relation, voice.within(each.given)) if len(settled) <= MOST_REASONS else ""
        verdicts.append((weighed(each), names[each.second - 1], verdict, names[each.first - 1], why, "."))
    if len(verdicts) >= MOST_IN_A_SENTENCE:
        yield more("Some of these can be ruled out.")
        yield Items(tuple((paragraph(each),) for each in verdicts))
    else:
        yield from map(more, verdicts)
    for each in (each for each in step.comparisons if each.when != Region.EVERYWHERE):
        yield more(weighed(each), names[each.first - 1], " is at least as good as ", names[each.second - 1], " when")
        sides = [say.as_typed(x * voice.game.better, voice.within(each.given)) for x in each.relation[::2]]
        condition = Math(n.Chain(tuple(sides), ("≤" if voice.game.costs else "≥",)))
        result = shown(each.when, voice.within(each.given))
        is_same = result in (condition, Math(n.Chain(tuple(reversed(sides)), ("≥" if voice.game.costs else "≤",))))
        yield Algebra((AlgebraLine(condition if is_same else (condition, "  ⇔  ", result)),))


def _distances(step: Contenders, names: Sequence[Inline], voice: Voice) -> list[tuple[Inline, n.Expression]]:
    """What each of two labels pays, if that was typed as minus a distance."""
    assert isinstance(voice.game, ContinuousGame)
    player = next(iter(step.rows[0].play)).player
    forms = [distance_form(row.payoff, player, voice.game) for row in step.rows]
    found = list(dict.fromkeys((name, form) for name, form in zip(names, forms) if form))
    return found if all(forms) and len(found) == 2 == len(set(names)) and not voice.game.costs else []


def _aside(row: Contender, voice: Voice) -> Inline:
    """Such as " (followed by enter)"."""
    later = dict(list(row.play.items())[1:])
    return (" (followed by ", say.play(later, voice), ")") if later else ""


def _option(row: Contender, name: Inline, voice: Voice) -> Inline:
    when = "" if _free(row) else _if(row.when, voice)
    payoff: Inline = Math(say.as_typed(row.payoff * voice.game.better, voice.within(row.when)))
    if row.expectation:
        payoff = (write.equalities(_expected(row, voice))[0].content, " in expectation")
    return (when, "choosing " if when else "Choosing ", name, f" {voice.pays} ", payoff, ".")


def _expected(row: Contender, voice: Voice) -> list[n.Expression]:
    assert row.expectation
    whole = write.weighted_sum(row.expectation, voice, is_in_full=True)
    return [whole, say.expression(row.payoff * voice.game.better, voice)]


def _label_payoffs(step: Contenders, names: Sequence[Inline], voice: Voice) -> Told:
    """Those with later picks put in are worked out."""
    given = say.given(step.known, voice)
    mover, verb, better = Strong(who(step.mover)), say.gets(voice.game), voice.game.better
    if len(step.rows) > MOST_IN_A_SENTENCE or any(row.when != Region.EVERYWHERE for row in step.rows):
        yield more(given, mover, " compares what each move leads to.")
        options = (_option(row, (name, _aside(row, voice)), voice) for name, row in zip(names, step.rows))
        yield Items(tuple((paragraph(each),) for each in options))
        return
    puts = {put.result: Substitution(put.formula * better, put.values) for put in step.workings}
    worked = {payoff: put for payoff, put in puts.items() if write.filled_in(put, voice)[1:]}
    assert isinstance(voice.game, ContinuousGame)
    if round_of(next(iter(step.rows[0].play)), voice.game):
        worked = {}  # the next round has ended with what it pays
    plain = [(row, name) for row, name in zip(step.rows, names) if row.payoff not in worked and not row.expectation]
    if plain:
        amounts = ((Math(say.as_typed(row.payoff * better, voice)), " from ", name) for row, name in plain)
        yield more(given, mover, verb, listed(amounts), ".")
    for row, name in zip(step.rows, names):
        if row.expectation:
            yield more("After ", name, f", {say.whose(step.mover.player)} expected {voice.payoff} is")
            yield Algebra(tuple(write.equalities(_expected(row, voice))))
        if row.expectation or row.payoff not in worked:
            continue
        yield more("After ", name, ", play continues with ", say.values(worked[row.payoff].values, voice), ", so")
        yield more(who(step.mover), verb.rstrip())
        yield Algebra(tuple(write.equalities(write.filled_in(worked[row.payoff], voice))))


def _if(region: Region, voice: Voice) -> Inline:
    return "" if region == Region.EVERYWHERE else ("If ", shown(region, voice), ", ")


def _free(row: Contender) -> list[Variable]:
    return [choice.variable for choice, x in row.play.items() if x == Formula(choice.variable)]


def _name(row: Contender, voice: Voice) -> Inline:
    if free := _free(row):
        return say.about(free, simplify(row.when & voice.case, voice.case), voice)
    return say.play(dict(list(row.play.items())[:1]), voice)


def _margin(payoffs: Relation, voice: Voice) -> Inline:
    """The difference, unless the comparison can be seen at once."""
    if not payoffs.left or not payoffs.right or (payoffs.left / payoffs.right).is_constant or payoffs.gap.is_constant:
        return (", as ", say.compared(payoffs.mirrored, voice))
    return (", as the difference is ", say.stated(Relation(payoffs.gap, payoffs.signs, ZERO), voice))


@tell.register
def _reduced(step: Reduced, voice: Voice) -> Told:
    (row, column), names = step.choices, [voice.game.players[choice.player] for choice in step.choices]
    yield more(f"With any later play put in, the {voice.payoff}s of {names[0]} and {names[1]} are as follows.")
    cells = tuple(tuple(tuple(amount(x, voice) for x in cell) for cell in line) for line in step.cells)
    yield Matrix(names[0], names[1], tuple(map(action, row.labels)), tuple(map(action, column.labels)), cells)
    own, theirs = ([x for x in step.switches if x.choice == choice] for choice in step.choices)
    is_alike = row.labels == column.labels and [x[3:] for x in own] == [x[3:] for x in theirs]
    yield Items(tuple((paragraph(_switch(each, voice)),) for each in (own if is_alike else step.switches)))
    if is_alike:
        yield more(f"The same holds for {names[1]}.")
    if not step.equilibria:
        yield more("In every cell one player would rather switch, so there is no equilibrium in pure strategies here.")
        return
    profiles = (
        ("(", joined(say.played(c, x, voice) for c, x in play.items()), ")", provided(" if ", when, voice))
        for play, when in step.equilibria
    )
    yield more("So both players play best replies at ", listed(profiles), ".")


def _switch(switch: Switch, voice: Voice) -> Inline:
    (rival, label), payoffs = switch.against, switch.payoffs
    first, second = (action(switch.choice.labels[i]) for i in (switch.first, switch.second))
    opening = ("Against ", action(rival.labels[label]), f", {who(switch.mover)} ")
    if not payoffs.gap:
        return (opening, "is indifferent between ", first, " and ", second, ".")
    if fact := proved(payoffs.left, (Signs.GT, Signs.LT), payoffs.right, voice.game.domain & voice.case):
        better, worse = (first, second) if fact.relation.signs is Signs.GT else (second, first)
        relation = fact.relation if fact.relation.signs is Signs.GT else fact.relation.mirrored
        return (opening, "prefers ", better, " to ", worse, ", as ", say.compared(relation, voice), ".")
    when = (", that is, if ", shown(switch.when, voice)) if switch.when != Region.EVERYWHERE else ", as always holds"
    return (
        opening,
        "does at least as well with ",
        first,
        " as with ",
        second,
        " if ",
        say.compared(payoffs, voice),
        when,
        ".",
    )


@tell.register
def _rule(step: Rule, voice: Voice) -> Told:
    choice, name = step.choices[0], who(step.mover) if step.mover else ""
    whole, best = rule(choice, step.families, step.given), say.best_of(step.mover, step.is_reply) if step.mover else ""
    if step.mover and choice.labels and (cases := tuple(_against_labels(step, voice))):
        yield more(f"So {best} is as follows.")
        yield Items(tuple((paragraph(case),) for case in cases))
        return
    has_turns = any(say.has_a_second_turn(family.play) for family in step.families)
    if has_turns and not step.mover and not any(family.free for family in step.families):
        yield paragraph("In equilibrium, play goes on in this order:")
        yield Items(tuple((paragraph(_course(family, voice)),) for family in step.families))
        return
    if step.like:
        opening = "In the same way, " if voice.is_new((step.like, voice.case)) else "Likewise, "
        yield paragraph(opening, best, " is")
    elif not step.mover:
        is_lone = len({choice.player for choice in step.choices}) == 1
        yield paragraph("So the best choices are" if is_lone else "So the equilibrium of this subgame is")
    elif options := either_or(choice, step.families, step.given):
        yield more(f"So {name} chooses ", options, ".")
        return
    elif labels := open_labels(choice, step.families, step.given):
        yield more("So either ", listed(labels, "or"), f" can be {best}.")
        return
    elif not whole and (usual := _but_for_an_edge(step, voice)):
        yield more(f"So {name} chooses ", usual[0], ". Another choice can be as good only if ", usual[1], ".")
        return
    elif whole and not isinstance(whole, n.Piecewise | n.Call):
        verb = f"{best} is" if step.is_reply else f"{name} chooses"
        yield more(f"So {verb} ", rule_words(choice, step.families, step.given), ".")
        return
    else:
        yield more(f"So {best} is")
    yield Algebra(tuple(_whole_plays(step, voice) if _needs_whole_plays(step) else _by_choice(step, voice)))


def _but_for_an_edge(step: Rule, voice: Voice) -> tuple[Inline, Inline] | None:
    """A number that is always best, and the knife edge of earlier picks on which others are too."""
    choice = step.choices[0]
    usual = next((f for f in step.families if not f.free and covers(f.when, step.given)), None)
    if usual is None or choice.labels or step.choices[1:]:
        return None
    edge = simplify(existence(f for f in step.families if f is not usual) & step.given, step.given)
    if not edge.cells or not is_knife_edge(edge):
        return None
    return say.played(choice, usual.play[choice][0], voice), shown(edge, voice)


def _course(family: Family[Choice], voice: Voice) -> Inline:
    case = ("If ", say.shown(family.when, voice), ": ") if family.when != Region.EVERYWHERE else ""
    return (case, say.moves({choice: x for choice, (x,) in family.play.items()}, voice), ".")


def _against_labels(step: Rule, voice: Voice) -> Iterator[Inline]:
    """The reply to each combination of the others' labels. Nothing if it turns on none."""
    assert isinstance(voice.game, ContinuousGame)
    used = {variable for family in step.families for variable in family.when.variables}
    rivals = [each for each in voice.game.choices if each.labels and each.variable in used and each not in step.choices]
    for positions in itertools.product(*(range(len(each.labels)) for each in rivals)) if rivals else ():
        play = dict(zip(rivals, map(Formula, positions)))
        values = {rival.variable: position for rival, position in play.items()}
        given = with_values(step.given, values)
        families = (replace(family, when=with_values(family.when, values)) for family in step.families)
        if left := [family for family in families if not never(family.when & given)]:
            against = listed((say.played(c, x, voice), f" by {voice.game.players[c.player]}") for c, x in play.items())
            yield ("Against ", against, ": ", rule_words(step.choices[0], left, given), ".")


def _needs_whole_plays(step: Rule) -> bool:
    """Whether a line for each choice would hide which values go together."""
    is_open = any(rule(choice, step.families, step.given) is None for choice in step.choices)
    if step.mover is None:
        return is_open
    return is_open and not step.choices[0].labels and any(len(family.play) > 1 for family in step.families)


def _whole_plays(step: Rule, voice: Voice) -> list[AlgebraLine]:
    words = _with_sequel if step.mover else say.play
    lines = []
    for family in step.families:
        play = {choice: x for choice, (x,) in family.play.items()}
        said, case = words(play, voice), family.when
        if step.mover and family.free:
            span, case = say.range_and_case(family, voice)
            rest = [say.played(choice, x, voice) for choice, x in play.items() if choice.variable not in family.free]
            said = (say.any_with(family.free, span, voice.within(case)), ", then " if rest else "", joined(rest))
        lines.append(AlgebraLine(said, "", provided("if ", case, voice)))
    return lines


def _by_choice(step: Rule, voice: Voice) -> list[AlgebraLine]:
    lines = []
    for choice in step.choices:
        whole = rule(choice, step.families, step.given)
        is_nested = isinstance(whole, n.Call) and any(isinstance(each, n.Call) for each in whole.arguments)
        if whole and not isinstance(whole, n.Piecewise | n.Label) and not (is_nested and step.mover):
            lines.append(AlgebraLine(rule_words(choice, step.families, step.given)))
            continue
        ways = _in_order(list(ways_of(choice, step.families, step.given)), choice, step.given)
        for way in ways:
            also = "or " if way is not ways[0] and ways[0].when == Region.EVERYWHERE else ""
            if way.value == Formula(choice.variable):
                for span, case in say.apart(way.when, way.free, voice):
                    anything = say.any_with(way.free, span, voice)
                    lines.append(AlgebraLine((also, anything), "", provided("if ", case, voice)))
                continue
            where = provided("with " if way.free else "if ", way.when, voice)
            lines.append(AlgebraLine((also, say.played(choice, way.value, voice)), "", where))
    return lines


def _in_order(ways: Sequence[Way], choice: Choice, given: Region) -> list[Way]:
    """One that is always best comes first. Three or more that turn on one other pick go from its low values up."""
    picks = {v for way in ways for v in way.when.variables if v.kind is Kind.FREE} - {choice.variable}
    if len(picks) != 1 or len(ways) < 3 or any(way.when == Region.EVERYWHERE for way in ways):
        return sorted(ways, key=lambda way: way.when != Region.EVERYWHERE)
    [pick] = picks
    moved = Formula(primed(pick))

    def is_above(way: Way, other: Way) -> bool:
        both = way.when & given & with_values(other.when & given, {pick: moved})
        return always(Formula(pick) - moved, Signs.GE, both)

    return sorted(ways, key=lambda way: sum(is_above(way, other) for other in ways if other is not way))


def _with_sequel(play: Mapping[Choice, Formula], voice: Voice) -> Inline:
    """Such as: x = a/2, then enter."""
    first, *later = (say.played(choice, action, voice) for choice, action in play.items())
    replies = dict([*play.items()][1:])
    if len({choice.types for choice in replies if choice.labels}) > 1:
        return (first, ", then ", say.play(replies, voice))
    return (first, ", then " if later else "", joined(later))


@tell.register
def _no_best(step: NoBest, voice: Voice) -> Told:
    yield paragraph(_if(step.when, voice), f"{who(step.mover)} has no best choice:")
    if step.approached:
        near, limit = say.destination(step.approached, voice), amount(step.approached.payoff, voice)
        yield more("with ", near, f" the {voice.payoff} approaches ", limit, ", but never reaches it.")
    else:
        yield more("whatever is chosen, something else is better.")
