"""The bounds of Shaked and Sutton, which show that alternating offers leave only one pair of payoffs."""

from collections.abc import Iterator

from symgame.algebra import Formula
from symgame.algebra.writing import notation as n
from symgame.model.repeated.game import RepeatedGame
from symgame.render.document import (
    Algebra,
    AlgebraLine,
    Block,
    Math,
    Paragraph,
    listed,
)
from symgame.working.repeated.offers import Alternation
from symgame.writeup.repeated.line_words import plain_words


def uniqueness_blocks(step: Alternation, pie: Formula, game: RepeatedGame) -> Iterator[Block]:
    written, (first, _) = plain_words(game).expression, step.solved
    players = first.proposer, first.responder
    taken = {name.split("_")[0].rstrip("0123456789") for name in game.letters}
    stem = next((letter for letter in "mhuz" if not taken & {letter, letter.upper()}), "bound")
    low, high = ([n.Letter(f"{name}_{i}") for i in (1, 2)] for name in (stem, stem.upper()))
    d, (one, two) = [written(game.discounts[i]) for i in players], (game.players[i] for i in players)

    def less(i: int, amount: n.Expression) -> n.Expression:
        return n.Sum((written(pie), n.Negative(n.Product((d[i], amount)))))

    def bounds(i: int) -> tuple[Math, Math]:
        least, most = less(1 - i, high[1 - i]), less(1 - i, low[1 - i])
        return Math(n.relation(low[i], "≥", least)), Math(n.relation(high[i], "≤", most))

    ranges = [(Math(low[i]), " and ", Math(high[i])) for i in (0, 1)]
    meaning = f" be the infimum and the supremum of {one}'s payoffs as proposer, over all subgame-perfect equilibria"
    yield Paragraph(("Let ", ranges[0], meaning, ", and let ", ranges[1], f" be those of {two}."))
    accepted, rejected = (Math(n.Product((d[1], bound[1]))) for bound in (high, low))
    delayed, offered = Math(n.Product((n.Power(d[0], 2), high[0]))), Math(n.Product((d[0], high[0])))
    yield Paragraph(
        (
            (
                f"{two} surely accepts a share above ",
                accepted,
                ", so ",
                bounds(0)[0],
                f". {two} surely rejects one below ",
            ),
            (rejected, f", and then offers {one} at most ", offered, ", which is worth only ", delayed, " now. So "),
            (bounds(0)[1], ". With the roles exchanged,"),
        )
    )
    yield Algebra((AlgebraLine(listed(bounds(1))),))
    value = written(first.payoffs[first.proposer])
    yield Paragraph("Putting these into the first two bounds gives")
    chains = (
        (Math(n.relation(x, sign, less(1, less(0, x)))), "  ⇔  ", Math(n.relation(x, sign, value)))
        for x, sign in ((low[0], "≥"), (high[0], "≤"))
    )
    yield Algebra(tuple(map(AlgebraLine, chains)))
    yield Paragraph("So the two bounds meet, and every subgame-perfect equilibrium has the payoffs found above.")
