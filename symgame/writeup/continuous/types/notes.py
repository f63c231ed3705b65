"""The sections of the lecture notes and exercise sheet for a game with continuous types."""

from symgame.solve.continuous.types.equilibria import Strategies
from symgame.working.continuous.types.records import Aim, Chapter
from symgame.working.steps import Steps
from symgame.writeup.continuous.notes import working_sections
from symgame.writeup.continuous.statement import statement_blocks
from symgame.writeup.continuous.types.equilibria import equilibria_blocks, heading
from symgame.writeup.continuous.types.plots import figures
from symgame.writeup.continuous.types.words import HEADINGS, body
from symgame.writeup.narration.voice import Voice, joined_up
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand

QUESTIONS = {
    Aim.INFORMED: "Find the best reply of each type of a mover who needs no beliefs.",
    Aim.AVERAGE: "Given those replies, find what the earlier mover expects.",
    Aim.FORM: "What form does a strategy take, as a function of the type?",
    Aim.CONDITIONS: "Write down the conditions for such an equilibrium, and solve them.",
    Aim.OTHER_CASES: "Is there an equilibrium in which the actions are used in some other way?",
}


def sections(answer: Strategies, steps: Steps) -> list[Section]:
    game = answer.game
    voice = Voice(game, Shorthand(game.domain), level=2)
    chapters = [step for step in steps if isinstance(step, Chapter)]
    scope = heading(answer).removesuffix(" (incomplete)")
    task = f"Find the {scope[0].lower()}{scope[1:]}. Give the strategies and the expected payoffs."
    found = [
        Section(SectionName.GAME, "The game", statement_blocks(game, None)),
        *(Section(SectionName.WORKING, HEADINGS[c.aim], joined_up(body(c, voice)), QUESTIONS[c.aim]) for c in chapters),
        *working_sections(answer.courses, tuple(step for step in steps if not isinstance(step, Chapter))),
        Section(SectionName.EQUILIBRIA, heading(answer), equilibria_blocks(answer), task),
        Section(SectionName.PICTURES, "", figures(answer)[1][:1]),
    ]
    return [section for section in found if section.blocks]
