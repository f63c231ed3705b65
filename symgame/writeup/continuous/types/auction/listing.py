"""The equilibria of an auction, for a web page."""

from symgame.solve.continuous.types.auction.equilibria import Biddings
from symgame.writeup.continuous.types.auction.equilibria import amount_lines, bid_lines, heading
from symgame.writeup.explorer.listing import Listed, Listing


def listing(answer: Biddings) -> Listing:
    cases = ((case.when, [*bid_lines(case, answer.game), *amount_lines(case, answer.game)]) for case in answer.cases)
    return Listing(heading(answer), [Listed(when, [("", line) for line in lines]) for when, lines in cases if lines])
