"""The answer of `solve`: a row for each course of play, where there is none, and what later movers do."""

from symgame.algebra.writing import notation as n
from symgame.model.continuous.rules import Choice, ContinuousGame
from symgame.model.continuous.subgames import subgame_roots
from symgame.model.family import Family
from symgame.render.document import Block, Blocks, Document, Heading, Inline, Lines, Math, Paragraph, listed
from symgame.solve.answers import Concept, Selection
from symgame.solve.continuous.equilibria import Courses
from symgame.solve.continuous.signals.equilibria import Signals
from symgame.solve.continuous.unproved import Unproved
from symgame.writeup.continuous.absence import absence_blocks
from symgame.writeup.continuous.later_moves import later_blocks
from symgame.writeup.continuous.rows import family_blocks as family_blocks
from symgame.writeup.continuous.signals.answer import belief_blocks, course_blocks, criterion_blocks
from symgame.writeup.textbook.formulas import written
from symgame.writeup.title import answer_document, equilibria_heading, incomplete

OFF_THE_PATH = "After a deviation, later movers may play anything that keeps it from paying."


def equilibria_document(answer: Courses) -> Document:
    return answer_document(answer.game, (Heading(heading(answer)), *equilibria_blocks(answer)))


def outcomes_document(answer: Courses) -> Document:
    """Only the courses of play."""
    return answer_document(answer.game, (Heading(heading(answer)), *_courses(answer), *left_open(answer)))


def scope(answer: Courses) -> str:
    """Which equilibria were looked for."""
    return "pure symmetric" if answer.question.symmetric else "pure"


def heading(answer: Courses) -> str:
    """Such as: Pure Nash equilibria."""
    game, is_one = answer.game, answer.question.selection is Selection.ONE
    each = "for each value of the parameters" if is_one and game.parameters else ""
    words = [
        "one" if is_one else "",
        scope(answer),
        concept_name(game, answer.question.concept),
        "equilibrium" if is_one else "equilibria",
        "for generic values of the parameters" if answer.omits_knife_edges else each,
    ]
    return equilibria_heading(words, answer.missing)


def concept_name(game: ContinuousGame, concept: Concept) -> str:
    """With one stage, subgame perfection adds nothing."""
    if concept.has_beliefs or _has_stages(game):
        return concept.row.title
    return "Bayes-Nash" if any(choice.types for choice in game.choices) else "Nash"


def _has_stages(game: ContinuousGame) -> bool:
    return len(subgame_roots(game.root)) > 1


def equilibria_blocks(answer: Courses) -> Blocks:
    if isinstance(answer, Signals):
        return (*_courses(answer), *belief_blocks(answer), *criterion_blocks(answer), *left_open(answer))
    is_unbound = not answer.question.concept.row.in_subgames and answer.families and _has_stages(answer.game)
    later = (Paragraph(OFF_THE_PATH),) if is_unbound else later_blocks(answer)
    return (*_courses(answer), *later, *left_open(answer))


def _courses(answer: Courses) -> Blocks:
    if isinstance(answer, Signals):
        return course_blocks(answer)
    later = answer.whole.inner if answer.whole and answer.question.concept.row.in_subgames else ()
    table = family_blocks(answer.families, answer.game, later=later) if answer.families else ()
    return (*table, *absence_blocks(answer))


def left_open(answer: Courses) -> Blocks:
    blocks: list[Block] = []
    if answer.omits_knife_edges:
        blocks.append(Paragraph("Equilibria that need an equation among the parameters are left out."))
    if answer.unproved:
        blocks += [
            Heading("Candidates, not proved", 2),
            Paragraph("These meet the first-order conditions. A larger move may still pay."),
            *family_blocks(answer.unproved, answer.game),
        ]
        lines = [line for row, f in enumerate(answer.unproved, 1) if (line := _second_order_words(row, f, answer.game))]
        blocks += [Lines(tuple(lines))] if lines else []
    return (*blocks, *incomplete(answer.missing))


def second_order(family: Family[Choice], game: ContinuousGame) -> list[tuple[str, n.Statement]]:
    """For each player at an interior point, what makes it a local maximum."""
    return [
        (game.players[player], n.relation(written(value, game.domain & family.when), "<", n.Number(0)))
        for player, value in (family.second_order() if isinstance(family, Unproved) else ())
    ]


def _second_order_words(row: int, family: Family[Choice], game: ContinuousGame) -> Inline:
    needs = [(Math(statement), f" for {player}") for player, statement in second_order(family, game)]
    return (f"The second-order conditions of row {row}: ", listed(needs), ".") if needs else ()
