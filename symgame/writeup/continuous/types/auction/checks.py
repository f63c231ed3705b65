"""The answer of `check` for a guessed bid function: where it is an equilibrium, and why nowhere else."""

from dataclasses import replace

from symgame.algebra import Region
from symgame.algebra.writing import notation as n
from symgame.calculus.signs import possible
from symgame.render.document import Algebra, AlgebraLine, Block, Document, Lines, Math, Paragraph
from symgame.solve.continuous.types.auction.check import GuessCheck
from symgame.writeup.continuous.checks import check_document
from symgame.writeup.continuous.phrases import provided
from symgame.writeup.continuous.types.auction.equilibria import amount_lines, bid_lines
from symgame.writeup.continuous.types.auction.formulas import Writer
from symgame.writeup.textbook.formulas import math


def guess_document(check: GuessCheck) -> Document:
    document, game = check_document(replace(check, plays=()), "Bayes-Nash"), check.solved.game
    holding = [case for case in check.solved.cases if possible(case.when & check.when).cells]
    paid = [
        Lines((*([("For ", math(case.when, game.domain), ":")] if holding[1:] else []), *amount_lines(case, game)))
        for case in holding
    ]
    return replace(document, blocks=(*document.blocks, *paid, *_reasons(check)))


def _reasons(check: GuessCheck) -> list[Block]:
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
