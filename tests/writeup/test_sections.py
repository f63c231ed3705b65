from symgame.model.game import Game
from symgame.render.document import Emphasis, Heading, Items, PageBreak, Paragraph, Title
from symgame.writeup.sections import Question, Section, SectionName, as_exercise, as_notes

GAME = Game(("Ann", "Bob"), title="Duopoly")
RULES, ANSWER, PICTURE = Paragraph("rules"), Paragraph("answer"), Paragraph("picture")
SECTIONS = [
    Section(SectionName.GAME, "The game", [RULES]),
    Section(SectionName.EQUILIBRIA, "Equilibria", [ANSWER], "Find them."),
    Section(SectionName.PICTURES, "", [PICTURE]),
]


def test_notes_need_only_sections():
    assert as_notes(GAME, SECTIONS).blocks == (Heading("The game"), RULES, Heading("Equilibria"), ANSWER, PICTURE)


def test_an_exercise_asks_first_and_letters_its_solutions():
    questions = Items(((Question("Find them.", section=SectionName.EQUILIBRIA),),), lettered=True)
    sheet = (Heading("The game"), RULES, Heading("Questions"), questions)
    solutions = (
        Title("Solutions"),
        Heading(("(a) ", "Equilibria")),
        Paragraph(Emphasis("Find them."), explains="below"),
        ANSWER,
        PICTURE,
    )
    assert as_exercise(GAME, SECTIONS).blocks == (*sheet, PageBreak(), *solutions)
