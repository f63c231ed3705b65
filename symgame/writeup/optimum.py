"""What the answer of `optimum` says for any form of game, its working, and the loss in equilibrium."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import Any, TypeVar

from symgame.algebra import ONE, Formula, Region, Undecided, simplify
from symgame.algebra.generic import is_on_knife_edge
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.spelling import python
from symgame.calculus.signs import projected
from symgame.model.family import Family
from symgame.model.game import Game
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Blocks,
    Code,
    Grid,
    Heading,
    Inline,
    Math,
    Paragraph,
    joined,
    listed,
)
from symgame.solve.optimum import Loss, Optimum, best, losses, total_payoff
from symgame.solve.work import Work, if_affordable
from symgame.working.measures import GoalPiece, GoalValues
from symgame.writeup.json import Json
from symgame.writeup.measures import play_words
from symgame.writeup.narration.voice import JointWords, Told, Voice, counted, joint_words, paragraph, tell
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.textbook.conditions import condition
from symgame.writeup.textbook.formulas import math, written

AnyGame = TypeVar("AnyGame", bound=Game)
MOST_SHOWN = 12  # values or pieces in the working
MOST_TOLD_IN_NOTES = 5
BUDGET_IN_NOTES = 1500
LONGEST_IN_A_SENTENCE = 16  # characters of a formula


def aim(optimum: Optimum) -> Inline:
    """Such as: the largest sum of payoffs."""
    if optimum.goal.text:
        return ("the largest value of ", Code(optimum.goal.text))
    return "the least sum of costs" if optimum.game.costs else "the largest sum of payoffs"


def with_goal_column(optimum: Optimum, game: AnyGame) -> tuple[AnyGame, list[Family[Any]]]:
    """The game and the families, with the goal as one more report, unless it is a column already."""
    sign = 1 if optimum.goal.text else game.better
    families = [replace(f, reports=(*f.reports[:-1], sign * f.reports[-1])) for f in optimum.families]
    if len(optimum.goal.cases) == 1 and optimum.goal.cases[0][1] * sign in optimum.goal.amounts:
        return game, [replace(family, reports=family.reports[:-1]) for family in families]
    return replace(game, reports=(*game.reports, "goal" if optimum.goal.text else "sum")), families


def gap_blocks(optimum: Optimum) -> Blocks:
    if not optimum.gap.cells:
        return ()
    when = "N" if optimum.gap == Region.EVERYWHERE else ("For ", math(optimum.gap, optimum.game.domain), ", n")
    return (Paragraph((when, "othing is best: whatever is chosen, something else does better.")),)


def optimum_json(optimum: Optimum, family_json: Callable[[Family[Any]], Json]) -> Json:
    domain = optimum.game.domain
    optima = [
        family_json(replace(f, reports=f.reports[:-1])) | {"value": python(written(f.reports[-1], f.when & domain))}
        for f in optimum.families
    ]
    none = {"none": {"when": python(condition(optimum.gap, domain))}} if optimum.gap.cells else {}
    return {"optima": optima, **none}


def planner_sections(
    equilibria: Sequence[Family[Any]], game: Game, courses: Callable[[Work], Iterable[Family[Any]]]
) -> list[Section]:
    """The optimum beside the equilibria, away from thresholds, where that is quick to find and short to tell."""

    def worked() -> tuple[Optimum, list[Loss]]:
        work = Work(BUDGET_IN_NOTES)
        optimum = best(courses(work), game, total_payoff(game), work)
        return optimum, losses(equilibria, optimum)

    found = None
    if not game.zero_sum and game.head_counts != (ONE,):
        with suppress(Undecided):
            found = if_affordable(BUDGET_IN_NOTES, worked)
    if not found or found[0].missing:
        return []
    optimum, lost = found[0], [loss for loss in found[1] if not is_on_knife_edge(loss.when)]
    tops = [family for family in optimum.families if not is_on_knife_edge(family.when)]
    if not all(0 < len(rows) <= MOST_TOLD_IN_NOTES for rows in (tops, lost)):
        return []
    sentences: list[Inline] = [
        ("A planner who sets every move wants ", aim(optimum), "."),
        *_choices(tops, game),
    ]
    if _is_one_at_a_time(equilibria, lost, game):  # so no payoffs are needed to tell them apart
        lost = [loss._replace(payoffs=()) for loss in lost]
    amounts = ((amount, loss.when) for loss in lost for amount in (*loss.payoffs, loss.best - loss.value))
    is_long = bool(lost[0].payoffs) and any(
        len(python(written(amount, when & game.domain))) > LONGEST_IN_A_SENTENCE for amount, when in amounts
    )
    sentences += [("The table shows how much is lost in equilibrium:",)] if is_long else _losses(lost, game)
    question = ("Which play gives ", aim(optimum), "? How much of it, if any, is lost in equilibrium?")
    blocks = (Paragraph(joined(sentences, " ")), *([_loss_table(lost, game)] if is_long else []), *gap_blocks(optimum))
    return [Section(SectionName.WELFARE, "What a planner would do", blocks, question)]


def _is_one_at_a_time(equilibria: Sequence[Family[Any]], lost: Sequence[Loss], game: Game) -> bool:
    """Whether each equilibrium has one loss, and no two exist together away from thresholds."""
    generic = [family for family in equilibria if not is_on_knife_edge(family.when)]
    regions = [family.when for family in generic if not family.free]
    if len(generic) == len(regions) == len(lost):
        with suppress(Undecided):
            return all(is_on_knife_edge(simplify(a & b, game.domain)) for a, b in combinations(regions, 2))
    return False


def _opening(when: Region, game: Game, words: str) -> Inline:
    return words.capitalize() if when == Region.EVERYWHERE else ("For ", math(when, game.domain), f", {words}")


def _choices(tops: Sequence[Family[Any]], game: Game) -> Iterator[Inline]:
    alike: dict[tuple[Region, Formula], list[Inline]] = {}
    for top in tops:
        when, ranges = top.when, Region.EVERYWHERE
        with suppress(Undecided):
            if top.free:
                when = simplify(projected(top.when & game.domain, top.free), game.domain)
                ranges = simplify(top.when, when & game.domain)
        play = play_words(game.measures(top), top.when & game.domain)
        free = "" if ranges == Region.EVERYWHERE else (", for any " if play else "", math(ranges, when & game.domain))
        alike.setdefault((when, game.better * top.reports[-1]), []).append((play, free))
    for (when, value), plays in alike.items():
        amount = math(value, when & game.domain)
        ways = (", for example when ", plays[0]) if plays[2:] else (", when ", joined(plays, ", or when "))
        yield (_opening(when, game, "the best is "), amount, ways, ".")


def _losses(found: Sequence[Loss], game: Game) -> Iterator[Inline]:
    for when, payoffs, value, top in found:
        inside = when & game.domain
        paid = joined(math(payoff, inside) for payoff in payoffs)
        result = ("falls short by ", math(top - value, inside)) if top != value else "does just as well"
        which = (f"with {'costs' if game.costs else 'payoffs'} (", paid, ") ") if payoffs else ""
        yield (_opening(when, game, "the equilibrium "), which, result, ".")


def _loss_table(found: Sequence[Loss], game: Game) -> Grid:
    rows = [
        (
            "always" if when == Region.EVERYWHERE else math(when, game.domain),
            joined(math(payoff, when & game.domain) for payoff in payoffs),
            math(top - value, when & game.domain),
        )
        for when, payoffs, value, top in found
    ]
    first = 1 if all(loss.when == Region.EVERYWHERE for loss in found) else 0
    header = ("when", f"equilibrium {'costs' if game.costs else 'payoffs'}", "loss")
    return Grid(header[first:], tuple(row[first:] for row in rows))


def _pieces(steps: Sequence[GoalPiece], voice: Voice) -> Told:
    yield Heading("The planner's problem", voice.level)
    for step in steps[:MOST_SHOWN]:
        inside = step.when & voice.game.domain
        where = "" if step.when == Region.EVERYWHERE else (" for ", math(step.when, voice.game.domain))
        yield paragraph("The goal is ", math(step.value, inside), where, ". Its slopes are:")
        slopes = ((Math(n.Letter(letter.name)), math(slope, inside)) for letter, slope in step.slopes.items())
        yield Algebra(tuple(AlgebraLine(("in ", letter, ": ", slope)) for letter, slope in slopes))
    if len(steps) > MOST_SHOWN:
        yield paragraph(f"It has {counted(len(steps) - MOST_SHOWN, 'more piece')}, not printed.")
    yield paragraph(
        "At a best point no move that stays in range has a positive slope: inside, every slope is zero. "
        "Each such point is kept just where no other point gives more."
    )


@joint_words.register
def _together(step: GoalPiece) -> JointWords:
    return JointWords(1, _pieces)


@tell.register
def _values(step: GoalValues, voice: Voice) -> Told:
    yield Heading("What the planner can reach", voice.level)
    values = listed([math(value, voice.game.domain) for value in step.values[:MOST_SHOWN]], "or")
    more = f", or one of {len(step.values) - MOST_SHOWN:,} more values" if len(step.values) > MOST_SHOWN else ""
    yield paragraph("Play can make the goal ", values, f"{more}. Each is best just where none of the others is larger.")
