"""Lecture notes and exercise sheets, assembled from the named sections that a form of game supplies."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from symgame.diagnostics import mistake
from symgame.model.game import Game
from symgame.render.document import (
    Block,
    Blocks,
    Document,
    Emphasis,
    Heading,
    Inline,
    Items,
    PageBreak,
    Paragraph,
    Title,
    letter_mark,
)
from symgame.writeup.section_names import EVERY_SECTION
from symgame.writeup.section_names import SectionName as SectionName
from symgame.writeup.story import byline, story_blocks
from symgame.writeup.title import assumptions

QUESTIONS, SOLUTIONS = Heading("Questions"), Title("Solutions")


class Half(StrEnum):
    QUESTIONS = auto()
    SOLUTIONS = auto()


@dataclass(frozen=True)
class Question(Paragraph):
    """On a sheet."""

    section: SectionName = SectionName.WORKING


@dataclass(frozen=True)
class Section:
    """Several sections may share a name. One with no heading runs on from the section before it."""

    name: SectionName
    heading: Inline
    blocks: Sequence[Block]
    question: Inline = ""  # what an exercise asks, to which the blocks are the solution

    def with_heading(self) -> Blocks:
        return (Heading(self.heading), *self.blocks) if self.heading else tuple(self.blocks)


def chosen(game: Game, sections: Sequence[Section], wanted: Collection[str]) -> list[Section]:
    """The sections that are wanted, with the author's story at the head of the game."""
    kept = [section for section in sections if section.name in wanted]
    if not any(section.blocks for section in kept):
        names = dict.fromkeys(section.name for section in sections if section.blocks)
        raise mistake("nothing is left of these notes", hint=f"their sections are {', '.join(names)}")
    if kept[0].name is SectionName.GAME:
        kept[0] = replace(kept[0], blocks=(*story_blocks(game.words, assumptions(game)), *kept[0].blocks))
    return kept


def as_notes(game: Game, sections: Sequence[Section], wanted: Collection[str] = EVERY_SECTION) -> Document:
    blocks = tuple(block for section in chosen(game, sections, wanted) for block in section.with_heading())
    return Document(blocks, game.title or "A worked game", byline(game.words))


def as_exercise(game: Game, sections: Sequence[Section], wanted: Collection[str] = EVERY_SECTION) -> Document:
    """The game and the questions, and from a new page on, the solutions under the same letters."""
    statement: list[Block] = []
    questions: list[Blocks] = []
    solutions: list[Block] = []
    for section in chosen(game, sections, wanted):
        if section.name is SectionName.GAME:
            statement += section.with_heading()
        elif section.question:
            repeated = Paragraph(Emphasis(section.question), explains="below")
            solutions += [Heading((f"{letter_mark(len(questions))} ", section.heading)), repeated, *section.blocks]
            questions.append((Question(section.question, section=section.name),))
        else:
            solutions += section.with_heading()
    sheet = (*statement, QUESTIONS, Items(tuple(questions), lettered=True))
    blocks = (*sheet, PageBreak(), SOLUTIONS, *solutions) if questions else (*statement, *solutions)
    return Document(blocks, game.title or "An exercise", byline(game.words))


def questions_of(exercise: Document) -> list[Question]:
    lists = (block for block in exercise.blocks if isinstance(block, Items))
    return [each for block in lists for item in block.items for each in item if isinstance(each, Question)]


def half_of(exercise: Document, half: Half) -> Document:
    if SOLUTIONS not in exercise.blocks:
        raise mistake("these sections ask no question", hint="keep `working` or `equilibria`")
    middle = exercise.blocks.index(SOLUTIONS)
    blocks = exercise.blocks[: middle - 1] if half is Half.QUESTIONS else exercise.blocks[middle + 1 :]
    return replace(exercise, blocks=blocks)
