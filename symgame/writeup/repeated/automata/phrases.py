"""Actions and histories of a repeated game in words."""

from collections.abc import Sequence

from symgame.algebra import Formula, Kind, Region, simplify
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.readable import readable
from symgame.algebra.writing.subject import current_subjects, solving_for
from symgame.algebra.writing.tidy import tidy
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Emphasis, Inline, Math, joined, listed
from symgame.solve.repeated.automata.chart import Chart, Position
from symgame.solve.repeated.automata.courses import Action, Event
from symgame.working.repeated.thresholds import in_whole_numbers
from symgame.writeup.mathematics import math

MOST_ROUNDS_TOLD = 6


def spoken(name: str) -> str:
    """The name of a strategy or a phase, as it is read."""
    return name.replace("_", " ")


def condition(region: Region, given: Region) -> n.Statement:
    """A condition with d^k in it cannot be solved for d, so it is solved for d^k."""
    powers = [letter for letter in region.variables if letter.call[:1] == ("power",)]
    bases = {letter.name for power in powers for letter in power.call[1].letters}
    with solving_for((*(power.name for power in powers), *(name for name in current_subjects() if name not in bases))):
        return readable(region, given)


def final_condition(region: Region, given: Region) -> n.Statement:
    """One on a power of a number is solved for the exponent."""
    return condition(in_whole_numbers(region, given), given)


def is_letter(action: Action) -> bool:
    """Whether a number from an interval is left open."""
    letters = () if isinstance(action.value, str) else action.value.variables
    return (
        len(letters) == 1
        and action.value == Formula(letters[0])
        and letters[0].kind is Kind.FREE
        and not letters[0].call
        and letters[0].name.startswith(action.name)
    )


def action_words(action: Action, game: RepeatedGame) -> Inline:
    value = action.value
    if isinstance(value, str):
        is_plain = action.name in game.players or not action.name or value[:1].isalpha()
        said: Inline = Emphasis(value) if is_plain else f"{action.name} = {value}"
        if action.name in game.twin_picks:
            said = (Math(n.Letter(action.name)), " = ", Emphasis(value))
    elif is_letter(action):
        said = (
            "any ",
            math(value),
            "" if action.among == Region.EVERYWHERE else (" with ", math(action.among, game.domain)),
        )
    elif not action.name:
        said = math(value, game.domain)
    else:
        said = Math(n.relation(n.Letter(action.name), "=", tidy(value, game.domain)))
    seen = [each for each in action.knowing if not is_letter(each)]
    return (said, " after ", joined(action_words(each, game) for each in seen)) if seen else said


def actions_words(actions: Sequence[Action], game: RepeatedGame) -> Inline:
    return listed(action_words(action, game) for action in actions)


def event_words(event: Event, chart: Chart) -> Inline:
    """Such as (C, D), or (x ≠ k)."""
    given = chart.region & event.ranges
    when = simplify(event.when, given) if any(map(is_letter, event.actions)) else Region.EVERYWHERE
    bounded = list(map(Formula, when.variables))
    parts = [
        math(when, given)
        if action.value in bounded and is_letter(action)
        else action_words(action._replace(knowing=()), chart.game)
        for action in event.actions
    ]
    parts = [part for i, part in enumerate(parts) if not isinstance(part, Math) or part not in parts[:i]]
    return ("(", joined(parts), ")")


def history_words(chart: Chart, position: Position) -> Inline:
    """Such as: after (C, D), then (D, D) 3 times."""
    if not (rounds := chart.history(position)):
        return "at the start"
    told: list[Inline] = [
        (event_words(event, chart), "" if times == 1 else (" ", math(times), " times"))
        for event, times in rounds[:MOST_ROUNDS_TOLD]
    ]
    return ("after ", joined([*told, *(["…"] if rounds[MOST_ROUNDS_TOLD:] else [])], ", then "))


def earlier_words(actions: Sequence[Action], game: RepeatedGame) -> Inline:
    told = [math(a.value) if is_letter(a) and isinstance(a.value, Formula) else action_words(a, game) for a in actions]
    return (" on seeing ", listed(told)) if told else ""
