"""The section of the notes that sets moves in turn beside the same picks made at the same time."""

from contextlib import suppress

from symgame.algebra import ZERO, Formula, Region, Signs, Undecided
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import length
from symgame.model.continuous.rules import ContinuousGame
from symgame.render.document import Algebra, AlgebraLine, Grid, Inline, Math, joined, listed
from symgame.solve.answers import Concept, Selection
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.work import Work, if_affordable
from symgame.working.continuous.at_once import AtOnce, played_at_once
from symgame.working.continuous.claims import proved
from symgame.working.continuous.equations import value_in
from symgame.working.continuous.pieces import values_of
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.mathematics import report_name
from symgame.writeup.narration.voice import Told, Voice, joined_up, more, paragraph
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand

BUDGET = 1500
LONGEST_ENTRY = 45
LONGEST_GAP = 20


def benchmark_sections(answer: Courses) -> list[Section]:
    """Nothing unless it is quick to find and short to state."""
    question = answer.question
    if answer.missing or question.concept is not Concept.SPE or question.selection is Selection.ONE:
        return []
    with suppress(Undecided, ZeroDivisionError):
        return if_affordable(BUDGET, lambda: _sections(played_at_once(answer, Work(BUDGET)), answer.game)) or []
    return []


def _sections(both: AtOnce | None, game: ContinuousGame) -> list[Section]:
    if both is None:
        return []
    whole = Voice(game, Shorthand(game.domain))
    voice = whole.within(both.case)
    entries = (x for family in (both.in_turn, both.at_once) for x in (*values_of(family).values(), *family.payoffs))
    if any(length(say.expression(x, voice)) > LONGEST_ENTRY for x in entries):
        return []
    case = ("For ", say.shown(both.case, whole), ", suppose") if both.case != Region.EVERYWHERE else "Suppose"
    opening: Inline = (case, " instead that the players choose at the same time.")
    if len(game.choices) > len(game.players):
        seen = [c for c in game.choices if any(c.variable in x.seen and x.player != c.player for x in game.choices)]
        hidden = (say.letters(seen), " are" if seen[1:] else " is")
        opening = (case, " instead that ", hidden, " not observed, so that in effect all choices are made at once.")
    question = (opening, " Find the Nash equilibrium, and compare the outcomes. Who is better off in which game?")
    told = [more(opening), *_equilibrium(both, game, voice), *_comparison(both, game, voice)]
    return [Section(SectionName.BENCHMARK, "Comparison with simultaneous moves", joined_up(told), question)]


def _equilibrium(both: AtOnce, game: ContinuousGame, voice: Voice) -> Told:
    shape = "convex" if game.costs else "concave"
    has_several = len(both.conditions) > len(game.players)
    s = "s" if has_several else ""
    others = "the others' choices" if game.players[2:] else f"the other's choice{s}"
    yield more(f"Each player then takes {others} as given.")
    if not all(each.is_concave for each in both.conditions.values()):
        yield more("The first-order conditions for an interior solution are")
    else:
        yield more(f"Each {voice.payoff} is {shape} in the player's own choice{s}, and the first-order conditions are")
    lines = []
    for choice, (terms, solving, _) in both.conditions.items():
        first, last = solving.equations.lines[0], solving.equations.lines[-1]
        is_solved = value_in(last, choice.variable) is not None and solving.provided == Region.EVERYWHERE
        reply = ("  ⇔  ", say.stated(last, voice)) if is_solved and last != first else ""
        condition = n.relation(say.sum_of_terms(terms, voice), "=", n.Number(0))
        owner = say.letter(choice.variable) if has_several else game.players[choice.player]
        lines.append(AlgebraLine((Math(condition), reply), "", ("for ", owner)))
    yield Algebra(tuple(lines))
    yield more("Solving them together gives the Nash equilibrium, ", say.values(values_of(both.at_once), voice), ".")


def _comparison(both: AtOnce, game: ContinuousGame, voice: Voice) -> Told:
    turn, once = values_of(both.in_turn), values_of(both.at_once)
    if turn == once:
        yield more("This is the same outcome, so no one gains or loses by moving in turn.")
        return
    picks: list[tuple[Inline, Formula, Formula]] = [
        *((say.letter(c.variable), turn[c.variable], once[c.variable]) for c in game.choices),
        *zip(map(report_name, game.reports), both.in_turn.reports, both.at_once.reports),
    ]
    payoffs = list(zip(game.players, both.in_turn.payoffs, both.at_once.payoffs))
    rows = [*picks, *((f"{say.whose(name)} {voice.payoff}", x, y) for name, x, y in payoffs)]
    has_gaps = all(length(say.expression(x - y, voice)) <= LONGEST_GAP for _, x, y in rows)
    table = [(name, *(say.shown(z, voice) for z in (x, y, x - y))) for name, x, y in rows]
    header, width = ("", "In turn", "At the same time", "Difference"), 4 if has_gaps else 3
    yield Grid(header[:width], tuple(row[:width] for row in table))
    given = game.domain & voice.case
    levels = _grouped([(name, x - y) for name, x, y in picks], given)
    words = {Signs.GT: "higher", Signs.LT: "lower", Signs.EQ: "the same"}
    if levels:
        yield paragraph("With moves in turn, ", _verdicts(levels, words), ".")
    gains = _grouped([(name, (x - y) * game.better) for name, x, y in payoffs], given)
    words = {Signs.GT: "better off", Signs.LT: "worse off", Signs.EQ: "just as well off"}
    if gains:
        yield more("Compared with simultaneous moves, ", _verdicts(gains, words), ".")
    if unsure := [name for name in game.players if not any(name in names for names in gains.values())]:
        yield more("For ", listed(unsure), ", the comparison depends on the parameters.")


def _verdicts(groups: dict[Signs, list[Inline]], words: dict[Signs, str]) -> Inline:
    *rest, last = ((listed(names), " are " if names[1:] else " is ", words[sign]) for sign, names in groups.items())
    return (joined(rest), ", while ", last) if rest else last


def _grouped(gaps: list[tuple[Inline, Formula]], given: Region) -> dict[Signs, list[Inline]]:
    """By sign, for those that have one."""
    found: dict[Signs, list[Inline]] = {}
    for name, gap in gaps:
        if fact := proved(gap, (Signs.EQ, Signs.GT, Signs.LT), ZERO, given):
            found.setdefault(fact.relation.signs, []).append(name)
    return found
