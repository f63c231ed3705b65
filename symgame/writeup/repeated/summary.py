"""For the notes on one stage game played for ever: its equilibria repeated, and a table of all that was found."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from symgame.algebra import Formula, Region, implies
from symgame.algebra.generic import generic_part
from symgame.algebra.writing import notation as n
from symgame.calculus.functions import depends_on
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Block,
    Emphasis,
    Grid,
    Inline,
    Math,
    Paragraph,
    Span,
    joined,
    listed,
)
from symgame.solve.answers import Selection
from symgame.solve.repeated.automata.answers import Check
from symgame.solve.repeated.endless import Endless, line_of
from symgame.solve.repeated.stationary import mixes
from symgame.solve.repeated.triggers import Trigger
from symgame.writeup.columns import EACH
from symgame.writeup.repeated.automata.checks import payoff_cases
from symgame.writeup.repeated.automata.phrases import final_condition, spoken
from symgame.writeup.repeated.endless import scope, sustained_range, trigger_words
from symgame.writeup.repeated.line_words import LineWords, plain_words
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.title import incomplete

SCOPE = "The table collects these results, with what each player {}. The repeated game may have other equilibria too."
QUESTION = "What does each player get per round in the equilibria of the repeated game that you have found?"
MOST_ROWS = 6  # of each kind


def repeating_the_stage(answer: Endless) -> Iterator[Block]:
    if not answer.families:
        return
    which = "one of these equilibria" if answer.families[1:] or answer.families[0].free else "this equilibrium"
    if answer.question.selection is Selection.ONE or answer.omits_knife_edges:  # the stage game's list may be longer
        which = "the same equilibrium of the stage game"
    yield Paragraph(
        f"Playing {which} in every round, whatever has happened, is subgame perfect in the repeated game: a deviation "
        "gains nothing in its own round, and changes nothing later."
    )


def summary(
    answer: Endless, triggers: Sequence[Trigger], checks: Sequence[Check], nash: Mapping[str, Check]
) -> Section:
    """`nash` has the checks for a Nash equilibrium that are worth telling, by the name of the strategy."""
    game, rows = answer.game, list[tuple[Inline, ...]]()
    has_letters = game.parameters or any(f.free for f in (*answer.families, *(each.outcome for each in triggers)))
    always = "always" if has_letters else "yes"

    def add(name: Inline, holds: Inline, averages: Sequence[Formula | None], words: LineWords) -> None:
        rows.append((name, holds, *("–" if x is None else words.inline(x) for x in averages[: len(game.deciders)])))

    def named(words: LineWords) -> Inline:
        is_only_mix = any(move.mix[1:] for move in words.line.play) and sum(mixes(f) > 0 for f in answer.families) == 1
        return "the mixed equilibrium" if is_only_mix else words.outcome()

    own = [answer.at(each, 0) for each in answer.families if not (each.free and mixes(each))]
    repeated = {tuple(each.play.items()): (each, _averages(each.payoffs, game)) for each in own}
    for each in triggers if len(own) < len(answer.families) else ():  # of a continuum of mixes, only the threats
        repeated.setdefault(tuple(each.threat.play.items()), (each.threat, [*each.threat.payoffs]))
    for family, paid in [*repeated.values()][:MOST_ROWS]:
        words = LineWords(game, line_of(family, game.start, game))
        holds = always if family.when == Region.EVERYWHERE else Math(words.statement(family.when, game.domain))
        add((named(words), " in every round"), holds, paid, words)
    for check in checks:
        holds = Math(final_condition(check.when, check.given)) if has_letters else "yes" if check.when.cells else "no"
        cases = payoff_cases(check)
        averages = _averages(cases[0][1], game) if len(cases) == 1 else [None] * len(game.players)
        add(Emphasis(spoken(check.profile[0].name)), holds, averages, plain_words(game))
    for trigger in triggers:
        outcome, threat = trigger_words(trigger, game)
        holds = always if trigger.outcome.when == Region.EVERYWHERE else sustained_range(trigger, game)
        holds = "as found above" if trigger.picks[1:] and not triggers[1:] else holds
        how = (", punished by ", named(threat)) if len(answer.families) > 1 else ""
        agreed = (" for ", outcome.outcome()) if outcome.is_profile else (" in which ", outcome.plays())
        add(("grim trigger", agreed, how), holds, outcome.line.payoffs, outcome)
    names = tuple(game.players[player] for player in game.deciders)
    if names[2:] and all(len({*row[2:]}) == 1 for row in rows):
        names, rows = (EACH,), [row[:3] for row in rows]
    concept = "subgame perfect" if all(each.is_observed for each in game.rounds.values()) else "equilibrium"
    header = ("strategies", f"{concept} if" if has_letters else f"{concept}?", *names)
    groups = (Span("", 2), Span("per round", len(names)))
    lead = SCOPE.format("pays" if game.costs else "gets")
    blocks: list[Block] = [Paragraph(lead, "below"), Grid(header, tuple(rows), groups)] if rows else []
    if answer.question.selection is Selection.ONE:
        each_value = " for each value of the parameters" if game.parameters else ""
        blocks.append(Paragraph(f"Only one {scope(answer)} equilibrium is listed{each_value}."))
    elif answer.omits_knife_edges:
        blocks.append(Paragraph("Equilibria that need an equation among the parameters are left out."))
    for name, check in nash.items():
        case = "" if check.when == Region.EVERYWHERE else (" if ", Math(final_condition(check.when, check.given)))
        who = ("For all players to follow ", Emphasis(spoken(name)))
        blocks.append(Paragraph((who, " is still a Nash equilibrium", case, ".")))
    ranking = list(_ranking(checks))
    blocks += ranking
    blocks += (block for check in checks for block in _averaging(check, game))
    if not answer.families and not answer.triggers and not answer.missing:
        kind = scope(answer).removesuffix("stationary")
        blocks.append(
            Paragraph(f"Grim trigger needs an equilibrium of the stage game as its threat, and no {kind}one exists.")
        )
    elif answer.triggers == () and not answer.missing and not checks:
        kind = "pure " if scope(answer).startswith("pure") else ""
        said = f"The threat to answer every deviation with one {kind}equilibrium of the stage game sustains no other"
        generic = " for generic values of the parameters" if answer.omits_knife_edges else ""
        blocks.append(Paragraph(f"{said} outcome{generic}, but more elaborate strategies may."))
    elif any(trigger.threat.free for trigger in triggers):
        blocks.append(Paragraph("The stage game has a continuum of equilibria, and a threat may be any one of them."))
    question = f"{QUESTION} Which of the strategies is easiest to sustain?" if ranking else QUESTION
    return Section(SectionName.EQUILIBRIA, "Summary", [*blocks, *incomplete(answer.missing)], question if rows else "")


def _ranking(checks: Sequence[Check]) -> Iterator[Block]:
    """Nothing unless each strategy works in fewer cases than another, all in one chain."""

    def is_harder(one: Check, other: Check) -> bool:
        given = one.given & other.given
        return implies(one.when & given, other.when) and not implies(other.when & given, one.when)

    if not checks[1:] or not all(generic_part(each.when & each.given, each.given).cells for each in checks):
        return
    order = sorted(checks, key=lambda each: sum(is_harder(each, other) for other in checks))
    if all(is_harder(later, earlier) for earlier, later in pairwise(order)):
        first, *rest = (Emphasis(spoken(each.profile[0].name)) for each in order)
        if rest[1:]:
            said: Inline = (" is the easiest to sustain, followed by ", joined(rest, " and then "), ".")
        else:
            said = (" is easier to sustain than ", rest[0], ": it works whenever that does, and in other cases too.")
        yield Paragraph(("So the strategy ", first, said))


def _averaging(check: Check, game: RepeatedGame) -> Iterator[Block]:
    """Nothing unless the payoff varies from round to round."""
    cases, words = payoff_cases(check), plain_words(game)
    discounts = [letter for discount in game.discounts for letter in discount.letters]
    sums = {player: cases[0][1][player] for player in game.deciders if len(cases) == 1}
    varying = {i: whole for i, whole in sums.items() if depends_on(whole * (1 - game.discounts[i]), discounts)}
    if not varying:
        return
    alike: dict[Inline, list[str]] = {}
    for player, whole in varying.items():
        average = whole * (remainder := 1 - game.discounts[player])
        if average.denominator != whole.denominator:  # something cancels
            product = n.Product((words.expression(remainder), words.expression(whole)))
            alike.setdefault(Math(n.relation(product, "=", words.expression(average))), []).append(game.players[player])
    less = words.inline(1 - game.discounts[0]) if len({*game.discounts}) == 1 else "one less the discount factor,"
    lead = ("Under ", Emphasis(spoken(check.profile[0].name)), " the amount varies, so we give its average, which is ")
    yield Paragraph((lead, less, " times the discounted sum", ":" if alike else "."))
    if alike:
        yield Algebra(tuple(AlgebraLine(line, reason=("for ", listed(who))) for line, who in alike.items()))


def _averages(sums: Sequence[Formula], game: RepeatedGame) -> list[Formula | None]:
    return [game.average(amount, player) for player, amount in enumerate(sums)]
