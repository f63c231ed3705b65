"""The section of the notes that sets moves in turn beside the same picks made at once, or in the other order."""

from contextlib import suppress
from typing import NamedTuple

from symgame.algebra import ZERO, Formula, Region, Signs, Undecided
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import length
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.model.family import Family
from symgame.render.document import Algebra, AlgebraLine, Block, Grid, Inline, Math, listed
from symgame.solve.answers import Concept, Selection
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.work import Work, if_affordable
from symgame.working.continuous.at_once import AtOnce, only_outcome, played_at_once, played_in_reverse
from symgame.working.continuous.claims import proved
from symgame.working.continuous.equations import value_in
from symgame.working.continuous.equilibria import explain_equilibria
from symgame.working.continuous.pieces import values_of
from symgame.working.continuous.records import LeftOut, Part
from symgame.working.steps import every
from symgame.writeup.continuous.regimes import gives_away, supposition
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.tie_steps import tell_all
from symgame.writeup.mathematics import report_name
from symgame.writeup.measures import verdicts_by_sign
from symgame.writeup.narration.voice import BREAK, More, Told, Voice, joined_up, more, paragraph
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand

BUDGET = 1500
LONGEST_ENTRY = 45
LONGEST_GAP = 20


class Timing(NamedTuple):
    """An order of play with its outcome."""

    outcome: Family[Choice]
    column: str
    phrase: str


def benchmark_sections(answer: Courses) -> list[Section]:
    """Nothing unless it is quick to find and short to state."""
    question = answer.question
    if answer.missing or question.concept is not Concept.SPE or question.selection is Selection.ONE:
        return []
    with suppress(Undecided, ZeroDivisionError):
        return if_affordable(BUDGET, lambda: _sections(played_at_once(answer, Work(BUDGET)), answer)) or []
    return []


def _sections(both: AtOnce | None, answer: Courses) -> list[Section]:
    if both is None:
        return []
    game = answer.game
    whole = Voice(game, Shorthand(game.domain))
    voice = whole.within(both.case)
    entries = (x for family in (both.in_turn, both.at_once) for x in (*values_of(family).values(), *family.payoffs))
    if any(length(say.expression(x, voice)) > LONGEST_ENTRY for x in entries):
        return []
    case = ("For ", say.shown(both.case, whole), ", suppose") if both.case != Region.EVERYWHERE else "Suppose"
    asked: Inline = case
    if gives_away(both.case, answer.families, game):
        named = supposition(both.case, both.in_turn, answer.families, game, "case")
        asked = (named, "Suppose") if named else ""
    is_same = values_of(both.in_turn) == values_of(both.at_once)
    if is_same and (commitment := _commitment(both, game, case, asked, voice)):
        return [commitment]
    if not both.conditions:
        return []
    change: Inline = " instead that the players choose at the same time."
    if len(game.choices) > len(game.players):
        seen = [c for c in game.choices if any(c.variable in x.seen and x.player != c.player for x in game.choices)]
        hidden = (say.letters(seen), " are" if seen[1:] else " is")
        change = (" instead that ", hidden, " not observed, so that in effect all choices are made at once.")
    question = (asked, change, " Find the Nash equilibrium, and compare the outcomes. Who is better off in which game?")
    in_turn = Timing(both.in_turn, "In turn", "With moves in turn")
    at_once = Timing(both.at_once, "At the same time", "Compared with simultaneous moves")
    verdict = [more("This is the same outcome as before.")] if is_same else _comparison(in_turn, at_once, game, voice)
    told = [more(case, change), *_equilibrium(both, game, voice), *verdict]
    return [Section(SectionName.BENCHMARK, "Comparison with simultaneous moves", joined_up(told), asked and question)]


def _commitment(both: AtOnce, game: ContinuousGame, case: Inline, asked: Inline, voice: Voice) -> Section | None:
    """Where the first mover merely best-replies to what is coming, it is the last mover who could use a lead."""
    answer = played_in_reverse(game, Work(BUDGET))
    outcome = only_outcome(answer.families, game.domain & both.case) if answer else None
    if not (answer and outcome) or values_of(outcome) == values_of(both.in_turn):
        return None
    steps = explain_equilibria(answer, Work(BUDGET))
    if any(every(LeftOut, steps)):
        return None
    lead, reply = answer.game.choices
    leader, follower = game.players[lead.player], game.players[reply.player]
    change = (
        (f" instead that {leader} can commit to ", say.letter(lead.variable), " first, and that "),
        (say.letter(reply.variable), " is chosen after seeing it."),
    )
    told: list[Block | More] = [more(case, change)]
    for part in (step for step in steps if isinstance(step, Part)):
        own = Voice(answer.game, voice.short, case=part.given)
        told += [BREAK, *tell_all(part.steps, own)]
    committed = Timing(outcome, "With commitment", "With commitment")
    told += _comparison(committed, Timing(both.in_turn, "Without", "Compared with the original order"), game, voice)
    question = (
        asked,
        change,
        f" Find the subgame-perfect outcome. What does commitment do for {leader} and {follower}?",
    )
    return Section(SectionName.BENCHMARK, "Comparison with commitment", joined_up(told), asked and question)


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


def _comparison(timing: Timing, standard: Timing, game: ContinuousGame, voice: Voice) -> Told:
    own, other = timing.outcome, standard.outcome
    picks: list[tuple[Inline, Formula, Formula]] = [
        *((say.letter(c.variable), values_of(own)[c.variable], values_of(other)[c.variable]) for c in game.choices),
        *zip(map(report_name, game.reports), own.reports, other.reports),
    ]
    payoffs = list(zip(game.players, own.payoffs, other.payoffs))
    rows = [*picks, *((f"{say.whose(name)} {voice.payoff}", x, y) for name, x, y in payoffs)]
    has_gaps = all(length(say.expression(x - y, voice)) <= LONGEST_GAP for _, x, y in rows)
    table = [(name, *(say.shown(z, voice) for z in (x, y, x - y))) for name, x, y in rows]
    header, width = ("", timing.column, standard.column, "Difference"), 4 if has_gaps else 3
    yield Grid(header[:width], tuple(row[:width] for row in table))
    given = game.domain & voice.case
    levels = _grouped([(name, x - y) for name, x, y in picks], given)
    words = {Signs.GT: "higher", Signs.LT: "lower", Signs.EQ: "the same"}
    if levels:
        yield paragraph(timing.phrase, ", ", verdicts_by_sign(levels, words), ".")
    gains = _grouped([(name, (x - y) * game.better) for name, x, y in payoffs], given)
    words = {Signs.GT: "better off", Signs.LT: "worse off", Signs.EQ: "just as well off"}
    if gains:
        yield more(standard.phrase, ", ", verdicts_by_sign(gains, words), ".")
    if unsure := [name for name in game.players if not any(name in names for names in gains.values())]:
        yield more("For ", listed(unsure), ", the comparison depends on the parameters.")


def _grouped(gaps: list[tuple[Inline, Formula]], given: Region) -> dict[Signs, list[Inline]]:
    """By sign, for those that have one."""
    found: dict[Signs, list[Inline]] = {}
    for name, gap in gaps:
        if fact := proved(gap, (Signs.EQ, Signs.GT, Signs.LT), ZERO, given):
            found.setdefault(fact.relation.signs, []).append(name)
    return found
