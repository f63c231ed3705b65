"""Says in words what an answer lacks after a limit stopped the work."""

from symgame.model.finite.tree import FiniteGame, InformationSet
from symgame.solve.answers import Question, Selection
from symgame.solve.work import Supports, Work

MOST_NAMED = 6
MOST_SETS_NAMED = 8

UNDECIDED = (
    "It could not be decided whether these conditions leave some values of the parameters out. "
    "Narrow the domain with --assume, or give a parameter a value with --set."
)
UNLABELLED = "The intuitive criterion passed the budget, so the families have no labels. Raise --budget."


def what_is_missing(game: FiniteGame, question: Question, work: Work, stopped_while: str = "") -> str:
    """`stopped_while` is empty if the work came to its end, with only some supports left open."""
    budget = f"the budget of {work.budget:,} steps"
    sentences = [
        f"The work passed {budget} while {stopped_while}, so there may be more equilibria."
        if stopped_while
        else f"Some supports need more than their share of {budget}, so there may be more equilibria."
    ]
    if work.has_given_up:
        sentences = [f"The search is far beyond {budget}, so it was stopped early, and there may be more equilibria."]
    elif named := [_in_words(game, supports) for supports in work.left_open[:MOST_NAMED] if supports]:
        more = len(work.left_open) - len(named)
        which = "Left open are" if not stopped_while else "Among those left open are"
        sentences.append(f"{which} the supports {'; '.join(named)}" + (f"; and {more} more." if more else "."))
    return " ".join([*sentences, way_on("--budget", question)])


def way_on(limit: str, question: Question) -> str:
    """What to try next, given what was asked for already."""
    if question.selection is Selection.ONE:
        return f"Raise {limit}."
    if question.selection is Selection.ALL:
        return f"Raise {limit}, or try `solve --one`."  # not every verb that solves has that option
    return f"Raise {limit}, or ask for --one in place of --{question.selection}."


def _in_words(game: FiniteGame, supports: Supports) -> str:
    """Such as (Row: a, b | Column: without c)."""

    def at_set(at: InformationSet) -> str:
        who = game.players[at.player] + (f" at {at.name}" if len(game.shape.information_sets(at.player)) > 1 else "")
        uses = list(zip(at.actions, supports[at]))
        if None not in supports[at]:
            return f"{who}: {', '.join(action for action, used in uses if used)}"
        words = [f"with {action}" if used else f"without {action}" for action, used in uses if used is not None]
        return f"{who}: {', '.join(words) or 'any'}"

    sets = sorted(supports)
    named = " | ".join(map(at_set, sets[:MOST_SETS_NAMED]))
    return f"({named} | …)" if len(sets) > MOST_SETS_NAMED else f"({named})"
