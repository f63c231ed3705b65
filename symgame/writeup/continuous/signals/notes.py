"""The sections of the lecture notes and exercise sheet for a signalling game."""

from collections.abc import Iterator
from contextlib import suppress

from symgame.algebra import Undecided
from symgame.render.document import Figure, Inline
from symgame.solve.continuous.signals.equilibria import Signals
from symgame.solve.work import OutOfBudget, Work
from symgame.working.continuous.records import Part
from symgame.working.continuous.signals import Belief, Criterion, Deterrence, Pooling
from symgame.working.steps import Step, Steps
from symgame.writeup.continuous.equilibria import equilibria_blocks, heading
from symgame.writeup.continuous.plots.example import main_values
from symgame.writeup.continuous.signals.plots import signal_figures
from symgame.writeup.continuous.statement import statement_blocks
from symgame.writeup.continuous.words import signal_steps, stage_steps
from symgame.writeup.narration.voice import Voice, joined_up, tell
from symgame.writeup.sections import Section, SectionName
from symgame.writeup.shorthand import Shorthand

QUESTIONS: dict[type[Step], str] = {
    Belief: "What must beliefs and replies satisfy in equilibrium?",
    Deterrence: "Which belief deters an unsent signal best? What can each type get in spite of it?",
    Criterion: "Which equilibria pass the intuitive criterion?",
}


def sections(answer: Signals, steps: Steps, work: Work) -> list[Section]:
    figures: list[Figure] = []
    with suppress(Undecided, ZeroDivisionError, OutOfBudget):
        figures = signal_figures(answer, main_values(answer), work)
    working = list(_working(answer, steps))
    before = len(working) - isinstance(steps[-1], Criterion)  # the criterion speaks of the rows
    task = "List all the equilibria in pure strategies, with beliefs that support them."
    found = [
        Section(SectionName.GAME, "The game", statement_blocks(answer.parts.shared, None)),
        *working[:before],
        Section(SectionName.EQUILIBRIA, heading(answer), equilibria_blocks(answer), task),
        Section(SectionName.PICTURES, "", figures),
        *working[before:],
    ]
    return [section for section in found if section.blocks]


def _working(answer: Signals, steps: Steps) -> Iterator[Section]:
    voice = Voice(answer.game, Shorthand(answer.game.domain), level=2)
    for step in steps:
        if isinstance(step, Part):
            title = stage_steps.heading(step, answer.game)
            task: Inline = ("Solve the stage at which ", title, ", for any signal and belief.")
            yield Section(SectionName.WORKING, title, joined_up(stage_steps.body(step, voice)), task)
        elif isinstance(step, Belief | Deterrence | Pooling | Criterion):
            title = signal_steps.heading(step)
            task = QUESTIONS.get(type(step)) or (title, ": write down the incentive constraints, and solve them.")
            yield Section(SectionName.WORKING, title, joined_up(tell(step, voice))[1:], task)
        else:
            yield Section(SectionName.WORKING, "The method", joined_up(tell(step, voice)))
