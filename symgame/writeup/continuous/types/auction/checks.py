"""Why a guessed bid function is an equilibrium just where `check` says."""

from symgame.algebra import Region
from symgame.algebra.writing import notation as n
from symgame.render.document import Algebra, AlgebraLine, Block, Lines, Math, Paragraph
from symgame.solve.continuous.types.auction.check import GuessCheck
from symgame.writeup.continuous.phrases import provided
from symgame.writeup.continuous.types.auction.equilibria import bid_lines
from symgame.writeup.continuous.types.auction.formulas import Writer


def reason_blocks(check: GuessCheck) -> list[Block]:
    game, blocks = check.solved.game, list[Block]()
    if check.when == Region.EVERYWHERE:
        return blocks
    write = Writer(game)
    if check.residual:
        blocks.append(
            Paragraph(("With this guess, the first-order condition needs, for every ", Math(write.type), " who bids,"))
        )
        blocks.append(Algebra((AlgebraLine(Math(n.relation(write(check.residual), "=", n.Number(0)))),)))
    for case in check.solved.cases:
        if case.is_only_one:
            opening = ("The only symmetric equilibrium", provided(" for ", case.when, game.domain), " is this:")
            blocks.append(Lines((opening, *bid_lines(case, game))))
    return blocks
