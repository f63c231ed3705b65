"""Says where a game with intervals has no pure equilibrium, and why."""

from collections.abc import Iterator

from symgame.algebra import Region, Undecided, implies, simplify
from symgame.algebra.writing import notation as n
from symgame.calculus.signs import possible
from symgame.model.continuous.rules import ContinuousGame
from symgame.render.document import Blocks, Inline, Math, Paragraph, joined, listed
from symgame.solve.continuous.absence import Absence, Upset, absences
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.continuous.induction import without_equilibrium
from symgame.solve.continuous.monotone import is_strongly_monotone
from symgame.solve.work import if_affordable
from symgame.writeup.continuous.histories import history_words, play_words
from symgame.writeup.textbook.formulas import math

BUDGET = 3000
MOST_POINTS_NAMED = 3


def gap_of(answer: Courses) -> Region | None:
    """Where the whole list has no family; None if that is not known, or has no form without the free variables."""
    if answer.whole is None or answer.missing:
        return None
    if is_strongly_monotone(answer.whole.stage, answer.game.better):
        return Region.NOWHERE
    try:
        return simplify(possible(without_equilibrium(answer.whole)), answer.game.domain)
    except Undecided:
        return None


def absence_blocks(answer: Courses) -> Blocks:
    gap, game = gap_of(answer), answer.game
    if not gap or not gap.cells:
        return () if answer.families else (Paragraph("None was proved." if answer.missing else "There is none."),)
    opening: Inline = ("There is none for ", math(gap, game.domain), ".")
    if gap == Region.EVERYWHERE:
        opening = "There is none."
    elif answer.question.symmetric and not answer.families:
        opening = ("No equilibrium is symmetric. There is none at all for ", math(gap, game.domain), ".")
    return (Paragraph(joined([opening, *reasons(answer, gap)], " ")),)


def reasons(answer: Courses, gap: Region) -> list[Inline]:
    """A sentence or two for each stage at which the search fails."""
    game, whole = answer.game, answer.whole
    assert whole is not None
    in_subgames = answer.question.concept.row.in_subgames
    try:
        found = if_affordable(BUDGET, lambda: list(absences(whole, game.better, in_subgames)))
    except Undecided:
        found = None
    said = [(_place(absence, gap, game), *_cause(absence, game)) for absence in found or ()]
    return list(dict.fromkeys(said)) or ["At every profile some player gains by moving."]


def _place(absence: Absence, gap: Region, game: ContinuousGame) -> Inline:
    history = absence.subgame.history
    events = history_words(history)
    if not (events or history.picks):
        when = simplify(absence.when & history.given, game.domain)
        return "" if implies(gap & game.domain, when) else ("Take ", math(when, game.domain), ". ")
    picks = ("any ", listed(Math(n.Letter(choice.variable.name)) for choice in history.picks))
    when = simplify(absence.when, history.given & gap)
    after = [part for part in (events, picks if history.picks and when == Region.EVERYWHERE else ()) if part]
    where = () if when == Region.EVERYWHERE else (" in which ", math(when, history.given))
    return ("The subgame", (" after ", listed(after)) if after else (), where, " has none. ")


def _cause(absence: Absence, game: ContinuousGame) -> Iterator[Inline]:
    agents = absence.subgame.stage.agents
    if agent := absence.unbounded:
        picks = [choice for choice in agent.choices if not choice.labels]
        letters = listed(Math(n.Letter(choice.variable.name)) for choice in picks)
        line = f" (line {picks[0].place.line})" if picks and picks[0].place else ""
        bound = "'s cost has no lower bound" if game.costs else "'s payoff has no upper bound"
        yield (game.players[agent.player], bound, (" in ", letters) if picks else (), line, ".")
    elif len(agents) == 1:
        yield (game.players[agents[0].player], " has no best choice: whatever they choose, another pays more.")
    else:
        gainers = sorted({player for upset in absence.upsets for player in upset.players})
        if not gainers:
            yield "At every profile some player gains by a small change."
        elif len(absence.upsets) > MOST_POINTS_NAMED or any(upset.family.free for upset in absence.upsets):
            yield ("Wherever no small change pays, ", _gains(gainers, game), " by a jump to another action.")
        else:
            points = dict.fromkeys(_upset(upset, absence.subgame.history.given, game) for upset in absence.upsets)
            yield (joined(points, " "), " Anywhere else some player gains by a small change.")


def _upset(upset: Upset, given: Region, game: ContinuousGame) -> Inline:
    play = [(choice, value) for choice, (value,) in upset.family.play.items()]
    return ("At ", play_words(play, given), ", ", _gains(list(upset.players), game), " by moving away.")


def _gains(players: list[int], game: ContinuousGame) -> Inline:
    return (listed((game.players[player] for player in players), "or"), " gains")
