"""Actions and histories of a repeated game in words."""

from collections.abc import Sequence

from symgame.algebra import Formula, Kind, Region, simplify
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.tidy import tidy
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import Inline, Math, joined, listed
from symgame.solve.repeated.automata.chart import Chart, Position
from symgame.solve.repeated.automata.courses import Action, Event
from symgame.writeup.mathematics import math

MOST_ROUNDS_TOLD = 6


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
        said: Inline = value if is_plain else f"{action.name} = {value}"
    elif is_letter(action):
        said = ("any ", math(value))
    else:
        said = Math(n.relation(n.Letter(action.name), "=", tidy(value, game.domain)))
    seen = [each for each in action.knowing if not is_letter(each)]
    return (said, " after ", joined(action_words(each, game) for each in seen)) if seen else said


def actions_words(actions: Sequence[Action], game: RepeatedGame) -> Inline:
    return listed(action_words(action, game) for action in actions)


def event_words(event: Event, chart: Chart) -> Inline:
    """Such as (C, D), or (x ≠ k)."""
    parts = [action_words(a._replace(knowing=()), chart.game) for a in event.actions if not is_letter(a)]
    if any(map(is_letter, event.actions)):
        given = chart.region & event.ranges
        when = simplify(event.when, given)
        unsaid = [a for a in event.actions if is_letter(a) and not any(a.value == Formula(v) for v in when.variables)]
        parts += [math(when, given)] if when != Region.EVERYWHERE else []
        parts += [action_words(a._replace(knowing=()), chart.game) for a in unsaid]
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
