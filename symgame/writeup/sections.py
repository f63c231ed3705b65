"""Lecture notes and exercise sheets, assembled from the named sections that a form of game supplies."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from symgame.model.game import Game
from symgame.render.document import Block, Blocks, Document, Heading, Inline, Items, PageBreak, Paragraph


class SectionName(StrEnum):
    GAME = auto()
    WORKING = auto()
    EQUILIBRIA = auto()
    PICTURES = auto()
    PARAMETERS = auto()
    WELFARE = auto()


@dataclass(frozen=True)
class Section:
    """Several sections may share a name. One with no heading runs on from the section before it."""

    name: SectionName
    heading: Inline
    blocks: Sequence[Block]
    question: Inline = ""  # what an exercise asks, to which the blocks are the solution

    def with_heading(self) -> Blocks:
        return (Heading(self.heading), *self.blocks) if self.heading else tuple(self.blocks)


def as_notes(game: Game, sections: Sequence[Section]) -> Document:
    blocks = tuple(block for section in sections for block in section.with_heading())
    return Document(blocks, game.title or "A worked game")


def as_exercise(game: Game, sections: Sequence[Section]) -> Document:
    """The game and the questions, and from a new page on, the solutions under the same numbers."""
    statement: list[Block] = []
    questions: list[Blocks] = []
    solutions: list[Block] = []
    for section in sections:
        if section.name is SectionName.GAME:
            statement += section.with_heading()
        elif section.question:
            questions.append((Paragraph(section.question),))
            solutions += [Heading((f"{len(questions)}. ", section.heading)), *section.blocks]
        else:
            solutions += section.with_heading()
    sheet = (*statement, Heading("Questions"), Items(tuple(questions), numbered=True))
    return Document((*sheet, PageBreak(), Heading("Solutions"), *solutions), game.title or "An exercise")
