"""The answer of `minimax`, as a document and as JSON."""

from symgame.algebra import Region
from symgame.render.document import Block, Document, Grid, Heading, Paragraph, Strong
from symgame.working.finite.records.payoff_tables import TableLeft
from symgame.working.finite.table_methods.minimax import MinimaxWorking, Security, SecurityCase
from symgame.working.steps import every
from symgame.writeup.json import Json, formula_json, game_json, region_json
from symgame.writeup.mathematics import math
from symgame.writeup.narration.narrator import narrate
from symgame.writeup.title import answer_document

MOST_CASES_WORKED = 10


def minimax_document(answer: MinimaxWorking) -> Document:
    game, blocks = answer.game, list[Block]()
    if len(answer.sides) > 1:
        caution = "This game is not zero-sum, so it has no value of its own. Each player's payoffs are taken in turn,"
        blocks.append(
            Paragraph(f"{caution} as if the other were out to harm them. That gives the player's security level.")
        )
    for side in answer.sides:
        heading = "Maximin and minimax" if len(answer.sides) == 1 else f"The security level of {side.player}"
        if len(answer.sides) == 1 and any(every(TableLeft, side.steps)):
            heading = "The value of the game"
        working: list[Block] = [Paragraph((Strong("In summary only."), " The cases are too many to work one by one."))]
        if len(side.cases) <= MOST_CASES_WORKED:
            working = narrate(side.steps, game, 2)
        blocks += [Heading(heading), *working, *_summary(side, game.domain)]
    return answer_document(game, blocks)


def _summary(side: Security, domain: Region) -> list[Block]:
    if len(side.cases) == 1:
        return []
    rows = ((case.when, case.pure.maximin, case.pure.minimax, case.value) for case in side.cases)
    cells = tuple(tuple(math(part, domain) for part in row) for row in rows)
    return [
        Heading("The cases together", 2),
        Grid(("when", f"{side.player} is sure of", "can be held to", "value"), cells),
    ]


def minimax_json(answer: MinimaxWorking) -> Json:
    """`cases` are about the first player's payoffs. In a game that is not zero-sum, `security` has both players'."""
    cases = {side.player: [_case_json(case, answer.game.domain) for case in side.cases] for side in answer.sides}
    return {
        **game_json(answer.game),
        "cases": cases[answer.sides[0].player],
        **({"security": cases} if len(cases) > 1 else {}),
    }


def _case_json(case: SecurityCase, domain: Region) -> Json:
    pure, table = case.pure, case.pure.table
    return {
        "when": region_json(case.when, domain),
        "maximin": formula_json(pure.maximin, domain),
        "minimax": formula_json(pure.minimax, domain),
        "value": formula_json(case.value, domain),
        "saddle_points": [list(table.names(cell)) for cell in pure.saddles],
        "mixes": {one.player: {name: formula_json(weight, domain) for name, weight in one.mix} for one in case.mixes},
    }
