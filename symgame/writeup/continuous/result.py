"""The section of the notes that states the equilibria: in sentences if they are few, and else as a table."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from symgame.algebra import ONE, ZERO, Formula, Region, Signs
from symgame.algebra.writing.tidy import length
from symgame.calculus.functions import calls_in, substitute
from symgame.model.continuous.offers import round_of
from symgame.model.continuous.rules import Choice, ContinuousGame, Draw, End, Pick, nodes_from
from symgame.model.family import Family
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Block,
    Blocks,
    Heading,
    Inline,
    Items,
    Lines,
    Paragraph,
    joined,
    listed,
)
from symgame.solve.answers import Selection
from symgame.solve.continuous.equilibria import Courses
from symgame.working.claims import Relation
from symgame.working.continuous.claims import Substitution, proved
from symgame.working.continuous.menus import BestMenu
from symgame.working.continuous.pieces import values_of
from symgame.working.continuous.records import LeftOut
from symgame.working.steps import Steps, every
from symgame.writeup.continuous.absence import absence_blocks, gap_of
from symgame.writeup.continuous.equilibria import concept_name, equilibria_blocks, heading, left_open
from symgame.writeup.continuous.later_moves import (
    LaterStage,
    forced_ties,
    later_blocks,
    later_stages,
    rules_of,
    settled_ties,
)
from symgame.writeup.continuous.regimes import threshold
from symgame.writeup.continuous.rounds import round_table, verb_for
from symgame.writeup.continuous.rows import by_type, payoffs_of
from symgame.writeup.continuous.trees.as_typed import by_parts
from symgame.writeup.continuous.words import algebra_lines as write
from symgame.writeup.continuous.words import phrases as say
from symgame.writeup.continuous.words.menu_steps import only
from symgame.writeup.mathematics import report_name
from symgame.writeup.narration.algebra_writer import ONE_LINE
from symgame.writeup.narration.voice import Voice
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand
from symgame.writeup.textbook.formulas import full_length, math

MOST_IN_SENTENCES = 3
LONGEST_WITH_FUNCTIONS = 30


def result_section(answer: Courses, steps: Steps) -> Section:
    game, families, question = answer.game, answer.families, answer.question
    name, voice = concept_name(game, question.concept), Voice(game, Shorthand(game.domain))
    has_stages = bool(answer.whole and answer.whole.inner)
    task = f"State the {name} equilibria in pure strategies in full, with their outcomes and {voice.payoff}s."
    if not has_stages:
        task = f"What {voice.payoff}s do the {name} equilibria in pure strategies give?"
    if not families:
        task = f"Is there a {name} equilibrium in pure strategies?"
    is_whole = question.selection is not Selection.ONE and not question.symmetric and not left_open(answer)
    is_whole = is_whole and (question.concept.row.in_subgames or not has_stages)
    is_argued = not has_stages and not any(every(LeftOut, steps))  # so the working says why there is none
    if is_whole and is_argued and not families:
        blocks: Blocks = (Paragraph(f"The game therefore has no {name} equilibrium in pure strategies."),)
        return Section(SectionName.EQUILIBRIA, "Conclusion", blocks, task)
    if not is_whole or not 0 < len(families) <= MOST_IN_SENTENCES:
        return Section(SectionName.EQUILIBRIA, heading(answer), equilibria_blocks(answer), task)
    if len(families) == 1 and not families[0].free and families[0].when == Region.EVERYWHERE:
        order = _first_or_second(families[0], voice) if has_stages else []
        task += " Is it better to move first or second?" if order else ""
        return Section(SectionName.EQUILIBRIA, f"The {name} equilibrium", [*_only(answer, name, voice), *order], task)
    what = "equilibrium outcomes" if has_stages else "equilibria"
    items = tuple((Paragraph((_outcome(family, voice), ". ", payoff_words(family, game))),) for family in families)
    found: list[Block] = [Paragraph(f"In pure strategies, the {what} are as follows."), Items(items)]
    if len(families) == 1 and not families[0].free:
        found = [Paragraph((_outcome(families[0], voice), ". ", payoff_words(families[0], game)))]
        found.append(
            Paragraph(f"There is then no other equilibrium{' outcome' if has_stages else ''} in pure strategies.")
        )
    elif len(families) == 1:
        only = (say.points(families[0], voice), ". ", payoff_words(families[0], game))
        found = [Paragraph((f"In pure strategies, the {what} are given by ", only))]
    none = _where_none(answer) if is_argued else absence_blocks(answer)
    for_which, verdict = threshold(families, game)
    blocks = (*found, *verdict, *by_type(game.choices), *none, *later_blocks(answer))
    return Section(SectionName.EQUILIBRIA, f"The {name} equilibria", blocks, (task, for_which))


def menu_section(best: BestMenu, game: ContinuousGame) -> Section:
    voice = Voice(game, Shorthand(game.domain))
    items: list[Blocks] = []
    for family in best.families:
        terms = (say.played(choice, x, voice) for choice, (x,) in sorted(family.play.items()) if not choice.labels)
        case = ("If ", say.shown(family.when, voice), ", the") if family.when != Region.EVERYWHERE else "The"
        items.append((Paragraph((case, " menu has ", listed(terms), ". ", payoff_words(family, game))),))
    for each, family in ((x, family) for x in best.exclusions for family in x.best):
        deal = (", with ", say.values(each.deal, voice)) if each.deal else ""
        serves = ("If ", say.shown(family.when, voice), f", {game.players[best.menu.designer]} serves ", only(each))
        items.append((Paragraph((serves, deal, ". ", payoff_words(family, game))),))
    both = "When every type is served, " if any(each.best for each in best.exclusions) else ""
    chooser = game.players[next(iter(best.menu.taken)).player]
    rest = (
        (f"{both}{chooser} takes ", say.play(best.menu.taken, voice), ". "),
        "A type who is indifferent takes the deal that is meant for it. ",
        "The other equilibria, such as those with the deals swapped, give the same payoffs.",
    )
    blocks = (*([Items(tuple(items))] if items[1:] else items[0]), Paragraph(rest))
    return Section(
        SectionName.EQUILIBRIA, "The optimal menu", blocks, "State the optimal menu, and the expected payoffs."
    )


def _where_none(answer: Courses) -> Blocks:
    if not (gap := gap_of(answer)) or not gap.cells:
        return ()
    return (Paragraph(("For ", math(gap, answer.game.domain), " there is no equilibrium in pure strategies.")),)


def _outcome(family: Family[Choice], voice: Voice) -> Inline:
    """It opens with its condition, so that it reads as a sentence."""
    span, when = say.range_and_case(family, voice) if family.free else (Region.EVERYWHERE, family.when)
    if family.free and when == Region.EVERYWHERE:
        when = say.existence_of(family.when, family.free, voice)
    case = ("If ", say.shown(when, voice), ", then ") if when != Region.EVERYWHERE else ""
    fixed = {choice: x for choice, (x,) in family.play.items() if choice.variable not in family.free}
    if not family.free:
        return (case, say.moves(fixed, voice.within(when)))
    players = dict.fromkeys(voice.game.players[choice.player] for choice in family.play if choice not in fixed)
    anything = (listed(players), " may choose ", say.any_with(family.free, span, voice.within(when)))
    return (case, anything, (", and ", say.moves(fixed, voice)) if fixed else "")


def _only(answer: Courses, name: str, voice: Voice) -> Iterator[Block]:
    [family], stages = answer.families, later_stages(answer)
    play = {choice: action for choice, (action,) in sorted(family.play.items())}
    later = [choice for stage in stages for choice in stage.choices]
    is_whole = all(choice in play or choice in later for choice in answer.game.choices) and _has_one_rule(
        answer, stages
    )
    opening = f"The game has a unique {name} {'equilibrium' if is_whole else 'outcome'} in pure strategies"
    if not stages:
        yield Paragraph(f"{opening}:")
        play = dict(sorted(play.items(), key=lambda pair: pair[0].player))
        yield Algebra((AlgebraLine(say.play(play, voice)),))
        yield from by_type(play)
        worked = _payoffs_worked_out(family, answer.game, voice) or _long_payoffs(family, answer.game, voice)
        yield from worked or [Paragraph(payoff_words(family, answer.game))]
        return
    first = {choice: action for choice, action in play.items() if choice not in later}
    rules = [block for block in later_blocks(answer, one_will_do=not is_whole) if not isinstance(block, Heading)]
    lines: list[Inline] = [
        (say.moves(dict(own), voice), ".") for _, own in groupby(first.items(), lambda pair: pair[0].player)
    ]
    lines += [line for block in rules if isinstance(block, Lines) for line in block.lines]
    if len(first) == 1 and round_of(pick := next(iter(first)), answer.game):
        offers = f"In round 1, {answer.game.players[pick.player]} {verb_for(pick, answer.game)} "
        lines[0] = (offers, say.play(first, voice), ".")
    yield Paragraph(f"{opening}. {'The strategies are:' if is_whole else 'These strategies lead to it:'}")
    yield Items(tuple((Paragraph(line),) for line in lines))
    yield from (block for block in rules if not isinstance(block, Lines))
    outcome = ("So the outcome is ", say.play(play, voice))
    if any(choice.labels for choice in play):
        outcome = ("So in equilibrium ", say.moves(play, voice))
    displayed = _long_payoffs(family, answer.game, voice)
    yield Paragraph((outcome, ".") if displayed else (outcome, ". ", payoff_words(family, answer.game)))
    yield from displayed
    yield from round_table(answer)
    yield from by_type(play)


def _first_or_second(family: Family[Choice], voice: Voice) -> list[Block]:
    """Who does better, if two players differ only in who moves first."""
    game = voice.game
    assert isinstance(game, ContinuousGame)
    nodes = list(nodes_from(game.root))
    picks, ends = [x for x in nodes if isinstance(x, Pick)], [x for x in nodes if isinstance(x, End)]
    if len(game.players) != 2 or len(picks) != 2 or len(nodes) != 3 or len({x.choice.player for x in picks}) != 2:
        return []
    first, second = (pick.choice for pick in picks)
    swap = {first.variable: Formula(second.variable), second.variable: Formula(first.variable)}
    if picks[0].interval != picks[1].interval or substitute(ends[0].amounts[0], swap) != ends[0].amounts[1]:
        return []
    lead = (family.payoffs[first.player] - family.payoffs[second.player]) * game.better
    if not (fact := proved(lead, (Signs.GT, Signs.LT), ZERO, game.domain)):
        return []
    winner, turn, gap = (first, "first", lead) if fact.relation.signs is Signs.GT else (second, "second", -lead)
    verdict = f"The players differ only in who moves first, and it is better to move {turn}."
    if gap.is_constant:
        return [Paragraph((verdict, f" {game.players[winner.player]} does better by ", say.shown(gap, voice), "."))]
    return [
        Paragraph(f"{verdict} {game.players[winner.player]} does better by"),
        Algebra((AlgebraLine(say.stated(Relation(gap, Signs.GT, ZERO), voice)),)),
    ]


def _payoffs_worked_out(family: Family[Choice], game: ContinuousGame, voice: Voice) -> list[Block]:
    """For payoffs that are one short formula each."""
    values = values_of(family)
    ends = [node for node in nodes_from(game.root) if isinstance(node, End)]
    if (
        ends[1:]
        or not game.players[1:]
        or game.reports
        or game.draws
        or not all(values.values())
        or calls_in(family.payoffs)
    ):
        return []
    is_alike, lines = len(set(family.payoffs)) == 1, []
    for player, amount in list(zip(game.players, ends[0].amounts))[: 1 if is_alike else None]:
        put, typed = Substitution(amount, values), say.as_typed(amount, voice)
        filled = write.put_in(put, voice, typed)
        middle = filled if length(filled) <= ONE_LINE // 2 else by_parts(amount, values, game, voice.case)
        if max(length(typed), length(middle)) > ONE_LINE:
            return []
        sides = [typed, middle, say.expression(put.result, voice)]
        lines += write.equalities(sides, "" if is_alike else f"for {player}")
    opening = f"Substituting, the {voice.payoff}s are"
    if is_alike:
        opening = f"Each player has the same {voice.payoff}. For {game.players[0]}, substituting gives"
    return [Paragraph(opening), Algebra(tuple(lines))]


def _long_payoffs(family: Family[Choice], game: ContinuousGame, voice: Voice) -> list[Block]:
    """A line for each, if they are sums of logarithms or the like that would break across the lines of a sentence."""
    is_long = any(
        calls_in([x]) and full_length(say.expression(x, voice)) > LONGEST_WITH_FUNCTIONS for x in family.payoffs
    )
    if not is_long or game.reports or game.draws:
        return []
    amounts = payoffs_of(family, game)
    if len(set(amounts)) == 1 and game.players[1:]:
        return [Paragraph(f"Each player{say.gets(game).rstrip()}"), Algebra((AlgebraLine(amounts[0]),))]
    lines = (AlgebraLine(amount, "", f"for {player}") for player, amount in zip(game.players, amounts))
    return [Paragraph(f"The {voice.payoff}s are"), Algebra(tuple(lines))]


def _has_one_rule(answer: Courses, stages: Sequence[LaterStage]) -> bool:
    """Whether the later movers' strategies are unique: they have no ties, or only ones that must go one way."""
    tied = [stage for stage in stages if None in rules_of(stage).values()]
    forced = forced_ties(answer, stages)
    are_settled = (settled_ties(s, forced) if s in tied else len(s.families) == 1 for s in stages)
    return not tied or all(are_settled)


def payoff_words(family: Family[Choice], game: ContinuousGame, is_mixed: bool = False) -> Inline:
    amounts = payoffs_of(family, game)
    verb = say.gets(game)
    if len(set(amounts)) == 1 and game.head_counts != (ONE,):
        gets: Inline = ("Each player", verb, amounts[0])
    else:
        names = [say.each_of(player, game) for player in range(len(game.players))]
        names[0] = names[0] if game.head_counts[0] == ONE else f"Each {game.players[0]}"
        runs = [(x, [name for name, _ in run]) for x, run in groupby(zip(names, amounts), lambda pair: pair[1])]
        each = " each have a cost of " if game.costs else " each get "
        parts = [(listed(owners), each if owners[1:] else verb, amount) for amount, owners in runs]
        gets = listed(parts) if len(runs) == len(names) else joined(parts, ", and ")
    reports = [(report_name(name), math(x, game.domain & family.when)) for name, x in zip(game.reports, family.reports)]
    if is_mixed or any(isinstance(node, Draw) for node in nodes_from(game.root)):
        means = listed(
            ("that of " if i else "The expected value of ", name, " is ", x) for i, (name, x) in enumerate(reports)
        )
        return (gets, " in expectation.", (" ", means, ".") if reports else "")
    return (gets, (", with ", listed((name, " = ", x) for name, x in reports)) if reports else "", ".")
