"""The answer of `solve --outcomes`: equilibria with the same course of play share a row."""

from dataclasses import replace

from symgame.algebra import Kind, exists, simplify, variables_of
from symgame.model.family import Family
from symgame.render.answers.equilibria import heading, remarks, rows_blocks, rows_of
from symgame.render.answers.introduction import title, who_knows_what
from symgame.render.answers.unreached import reached_sets
from symgame.render.document import Blocks, Document, Heading, Paragraph
from symgame.solve.answers import Equilibria


def outcomes(answer: Equilibria) -> list[Family]:
    """Families whose play is given only at the sets that it reaches."""
    game = answer.game
    found: dict[object, Family] = {}
    for family in answer.families:
        reached = reached_sets(game, family)
        play = {at: mix for at, mix in sorted(family.play.items()) if at in reached}
        seen = variables_of([*(p for mix in play.values() for p in mix), *family.payoffs])
        hidden = [variable for variable in family.free if variable not in seen]
        when = exists(family.when & game.domain, hidden) if hidden else family.when
        key = (tuple(play.items()), family.payoffs, tuple(family.radicals.items()))
        if key in found:
            when |= found[key].when
        free = tuple(sorted({v for v in (*seen, *when.variables) if v.kind is Kind.FREE and v not in family.radicals}))
        found[key] = Family(when, free, play, family.payoffs, radicals=family.radicals)
    return [replace(family, when=simplify(family.when, game.domain)) for family in found.values()]


def outcomes_document(answer: Equilibria) -> Document:
    return Document((*who_knows_what(answer.game), *outcomes_section(answer), *remarks(answer)), title(answer.game))


def outcomes_section(answer: Equilibria) -> Blocks:
    game, paths = answer.game, outcomes(answer)
    body: Blocks = (Paragraph("None was found." if answer.missing else "There is none."),)
    if paths:
        rows, short = rows_of(paths, game)
        body = (*rows_blocks(rows, game), *short.definitions())
        if len({tuple(path.play) for path in paths}) > 1:
            body += (Paragraph("A dash marks a set that play does not reach."),)
    return (Heading(f"{heading(answer)}, by the course of play"), *body)
