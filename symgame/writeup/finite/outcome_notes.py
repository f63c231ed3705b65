"""The sections of the notes on a game of perfect information that is solved by its outcomes."""

from dataclasses import replace

from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Figure
from symgame.solve.answers import Question
from symgame.working.finite.records.positions import Courses, Vote
from symgame.working.steps import Steps, Topic, every
from symgame.writeup.finite.statement import the_game
from symgame.writeup.finite.threats import threat_sections
from symgame.writeup.narration.narrator import TOPICS, narrate
from symgame.writeup.sections import Section, SectionName

MOST_NODES_BESIDE_A_STORY = 150  # a larger tree is drawn only in part, which tells less than the story


def ends_in_outcomes(steps: Steps) -> bool:
    return any(isinstance(step, Courses) for step in steps[-1:])


def outcome_sections(game: FiniteGame, question: Question, steps: Steps) -> list[Section]:
    _, *induction, courses = steps
    assert isinstance(courses, Courses)
    statement = the_game(game)
    if game.words.story and game.shape.nodes[MOST_NODES_BESIDE_A_STORY:]:
        statement = replace(statement, blocks=[block for block in statement.blocks if not isinstance(block, Figure)])
    task = "Solve the game by backward induction."
    if any(every(Vote, steps)):
        task += " For each vote, compare the results to which the two sides lead."
    pure = "" if courses.covers_mixing else " in pure strategies"
    result = f"Which payoffs can a subgame-perfect equilibrium{pure} give, and by what play?"
    title = "The subgame-perfect outcome" + ("s" if courses.courses[1:] else "")
    return [
        statement,
        Section(SectionName.WORKING, TOPICS[Topic.BACKWARD_INDUCTION], narrate(tuple(induction), game, 2), task),
        Section(SectionName.EQUILIBRIA, title, narrate((courses,), game, 2), result),
        *threat_sections(game, question),
    ]
