"""The answer of `indifference`, as a document and as JSON."""

from symgame.algebra import Formula
from symgame.algebra.writing import notation as n
from symgame.algebra.writing.spelling import python
from symgame.algebra.writing.tidy import tidy, with_radicals
from symgame.model.finite.tree import FiniteGame
from symgame.render.document import Block, Document, Heading, Paragraph, Strong
from symgame.working.finite.records.choices import Named
from symgame.working.finite.routes.indifference import IndifferenceWorking
from symgame.working.finite.search.equations import Equations
from symgame.writeup.finite.family_rows import family_blocks
from symgame.writeup.finite.json import equilibria_json
from symgame.writeup.json import Json, region_json
from symgame.writeup.narration.narrator import narrate
from symgame.writeup.narration.step_data import steps_json
from symgame.writeup.narration.voice import Voice
from symgame.writeup.shorthand import Shorthand
from symgame.writeup.title import answer_document, incomplete


def indifference_document(answer: IndifferenceWorking) -> Document:
    game, families = answer.game, answer.equilibria.families
    blocks: list[Block] = narrate(answer.opening, answer.whole) if answer.whole else []
    blocks.append(Heading("The support" if answer.trial else "Indifference conditions"))
    blocks += narrate(answer.steps, game)
    if families and answer.is_shortened:
        blocks += [
            Heading("The equilibria" + (" with this support" if answer.trial else "")),
            *family_blocks(families, game),
        ]
    elif answer.trial and not families:
        blocks.append(Paragraph(Strong("No equilibrium has this support.")))
    elif not families:
        blocks.append(
            Paragraph("None was found in which anyone mixes." if answer.missing else "No one mixes in any equilibrium.")
        )
    blocks += incomplete(answer.missing)
    return answer_document(answer.whole or game, blocks)


def indifference_json(answer: IndifferenceWorking) -> Json:
    found = equilibria_json(answer.equilibria)
    for family, equations in zip(found["equilibria"], answer.equations):
        family |= _equations_json(equations, answer.game)
    return found | ({"steps": steps_json(answer.trial, answer.game)} if answer.trial else {})


def _equations_json(found: Equations, game: FiniteGame) -> Json:
    voice, solution = Voice(game, Shorthand(game.domain)), found.solution

    def value(formula: Formula) -> str:
        return python(with_radicals(tidy(formula, game.domain), solution.radicals, game.domain))

    sides = ((voice.written_out(one.left.payoff), voice.written_out(one.right.payoff)) for one in found.equations)
    named = next(step for step in found.steps if isinstance(step, Named))
    return {
        "equations": [python(n.relation(left, "=", right)) for left, right in sides],
        "solution": {letter.name: value(formula) for letter, formula in solution.values},
        "in_range": region_json(solution.when, game.domain),
        "unknowns": {
            str(odds): {"player": play.mover.player, "at": play.mover.knowing, "action": label}
            for play in named.plays
            for label, odds in zip(play.labels, play.odds)
            if odds.variables and odds == Formula(odds.variables[0])
        },
    }
