"""The heading of each chapter, and what an exercise asks about it."""

from symgame.algebra.writing import notation as n
from symgame.model.game import Game
from symgame.render.document import Heading, Inline, Math
from symgame.working.continuous.types.records import (
    AdverseSelection,
    Aim,
    Chapter,
)
from symgame.writeup.narration.names import action
from symgame.writeup.narration.voice import Told, Voice, tell

# For each chapter, its heading and what an exercise asks.
PARTS = {
    Aim.INFORMED: ("{}'s best reply", "Find the best reply of each type of {}."),
    Aim.LAST_MOVE: ("{}'s last move", "Find the best last move of each type of {}."),
    Aim.AVERAGE: ("{}'s expected payoff", "Given those replies, find the expected payoff of {}."),
    Aim.SELECTION: ("Adverse selection", " Compare it with the prior mean. What does this imply for {}?"),
    Aim.DOMINANCE: (
        "Dominant strategies",
        "Show that each type of each player has a weakly dominant choice, and find it.",
    ),
    Aim.NO_REGRET: (
        "Best replies",
        "Find an equilibrium in which neither player would choose otherwise on learning the other's type.",
    ),
    Aim.CUT_OFF_FORM: ("Best replies are cut-off rules", "Show that every best reply is a cut-off rule."),
    Aim.LINEAR_FORM: ("Best replies are linear", "Show that an interior best reply is linear in the type."),
    Aim.CUT_OFFS: (
        "Finding the cut-offs",
        "Look for an equilibrium in cut-off strategies, and find its cut-offs.",
    ),
    Aim.SEQUEL: (
        "Finding the cut-offs",
        "Take the opening move as given. Find the cut-offs, the beliefs and the best replies that follow it.",
    ),
    Aim.LINES: (
        "An equilibrium in linear strategies",
        "Find an equilibrium in which strategies are linear in the types.",
    ),
    Aim.REPLIES: ("Best replies", "Find each best reply, given what the player has learnt."),
    Aim.CORNERS: ("The remaining cases", "Is there an equilibrium in which all types of one player act alike?"),
}


def part_of(chapter: Chapter, game: Game) -> tuple[str, Inline]:
    title, question = PARTS[chapter.aim]
    mover = "" if chapter.mover is None else game.players[chapter.mover]
    if chapter.steps and isinstance(step := chapter.steps[0], AdverseSelection):
        kind, reply = Math(n.Letter(step.area.variable.name)), action(step.label)
        asked = ("Find the mean of ", kind, f", given that {game.players[step.reply.player]} plays ", reply, ".")
        return title, (asked, question.format(mover))
    return title.format(mover), question.format(mover)


def body(chapter: Chapter, voice: Voice) -> Told:
    for step in chapter.steps:
        yield from tell(step, voice)


@tell.register
def _chapter(chapter: Chapter, voice: Voice) -> Told:
    yield Heading(part_of(chapter, voice.game)[0], voice.level)
    yield from body(chapter, voice)
