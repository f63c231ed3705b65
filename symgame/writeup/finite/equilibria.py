"""The answer of `solve`: its heading, the table of families, where there is none, and remarks."""

from dataclasses import replace

from symgame.algebra import simplify, union, without
from symgame.algebra.generic import generic_part
from symgame.model.finite.decks import has_proper_subgame
from symgame.model.finite.structure import is_simultaneous
from symgame.render.document import (
    Block,
    Blocks,
    Code,
    Document,
    Heading,
    Inline,
    Paragraph,
    joined,
    listed,
)
from symgame.solve.answers import Concept, Equilibria, Question, Selection
from symgame.writeup.finite.family_rows import family_blocks
from symgame.writeup.finite.introduction import concept_name, refines_nothing
from symgame.writeup.finite.tables.risk_dominance import risk_blocks
from symgame.writeup.mathematics import math
from symgame.writeup.title import answer_document, equilibria_heading, incomplete


def equilibria_document(answer: Equilibria) -> Document:
    return answer_document(
        answer.game, (Heading(heading(answer)), *equilibria_blocks(answer), *risk_blocks(answer), *remarks(answer))
    )


def heading(answer: Equilibria) -> str:
    """Such as: Pure Bayes-Nash equilibria."""
    question, is_one = answer.question, answer.question.selection is Selection.ONE
    each = "for each value of the parameters" if is_one and answer.game.parameters else ""
    nouns = ("strategy", "strategies") if question.concept is Concept.ESS else ("equilibrium", "equilibria")
    words = [
        {Selection.PURE: "pure", Selection.EXTREME: "extreme", Selection.ONE: "one"}.get(question.selection, ""),
        "symmetric" if question.symmetric else "",
        concept_name(answer.game, question.concept),
        nouns[not is_one],
        "for generic values of the parameters" if answer.omits_knife_edges else each,
    ]
    return equilibria_heading(words, answer.missing)


def remarks(answer: Equilibria) -> Blocks:
    is_weak = answer.question.concept is Concept.SPE and not answer.game.zero_sum and refines_nothing(answer.game)
    advice = (" To ask for best play off the path too, use ", Code("--concept pbe"), ".")
    return _remarks(answer, advice if is_weak else None)


def remarks_in_notes(answer: Equilibria) -> Blocks:
    """Students read these, so they name no option of the command."""
    tree, is_perfect = answer.game.shape, answer.question.concept is Concept.SPE
    is_whole = not is_simultaneous(tree) and not any(map(has_proper_subgame, answer.game.pieces))
    if [len(group) for group in answer.alike] == [len(answer.game.players)]:
        answer = replace(answer, alike=())  # the working has used it
    return _remarks(answer, "" if is_perfect and is_whole else None)


def _remarks(answer: Equilibria, advice: "Inline | None") -> Blocks:
    """With `advice`, even an empty one, they say that the game has no proper subgame."""
    blocks: list[Block] = []
    if answer.alike:
        groups = (listed(answer.game.players[player] for player in group) for group in answer.alike)
        blocks.append(Paragraph(("The game treats ", joined(groups, " alike, and "), " alike.")))
    if answer.omits_knife_edges:
        blocks.append(Paragraph("Equilibria that need an equation among the parameters are left out."))
    if advice is not None:
        said = "This game has no proper subgame, so these are all its Nash equilibria."
        if answer.question != Question(generic=answer.question.generic) or answer.omits_knife_edges or answer.missing:
            said = "This game has no proper subgame, so every Nash equilibrium is subgame-perfect."
        blocks.append(Paragraph((said, advice)))
    return (*blocks, *incomplete(answer.missing))


def equilibria_blocks(answer: Equilibria) -> Blocks:
    """The table of equilibria, with the definitions of its letters."""
    if not answer.families:
        return (Paragraph("None was found." if answer.missing else "There is none."),)
    blocks = family_blocks(answer.families, answer.game, answer.signalling, answer.alike)
    return (*blocks, *_where_none(answer))


def _where_none(answer: Equilibria) -> Blocks:
    """Pure equilibria need not exist for every value of the parameters."""
    game = answer.game
    if answer.question.selection is not Selection.PURE or answer.missing or not game.parameters:
        return ()
    if any(family.free for family in answer.families):
        return ()
    left = without(game.domain, union(family.when for family in answer.families))
    left, opening = simplify(left, game.domain), "There is none for "
    if answer.omits_knife_edges:
        left, opening = generic_part(left, game.domain), "Knife edges aside, there is none for "
    return (Paragraph((opening, math(left, game.domain), ".")),) if left.cells else ()
