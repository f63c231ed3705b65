"""The equilibria of a finite game, for a web page."""

from collections.abc import Sequence
from dataclasses import replace

from symgame.algebra import ONE, Formula, Region
from symgame.model.family import Family
from symgame.model.finite.tree import InformationSet
from symgame.render.document import Inline, joined
from symgame.solve.answers import Equilibria
from symgame.solve.finite.tables.correlation import Correlated
from symgame.writeup.explorer.listing import Listed, Listing, NamedLines, listed_families
from symgame.writeup.finite.equilibria import heading
from symgame.writeup.finite.plots.regimes import parameter_figures
from symgame.writeup.narration.names import action
from symgame.writeup.textbook.formulas import math


def listing(answer: Equilibria, families: Sequence[Family]) -> Listing:
    """The families are whole strategies, or courses of play."""
    game = answer.game

    def mover(at: InformationSet) -> str:
        is_only = len(game.shape.information_sets(at.player)) == 1
        return game.players[at.player] if is_only else f"{game.players[at.player]} ({at.name})"

    def play(family: Family, given: Region) -> NamedLines:
        return [(mover(at), _mix(at, chances, given)) for at, chances in sorted(family.play.items())]

    found = listed_families(game, families, play)
    if any(len(family.play) < len(game.shape.members) for family in families):
        return Listing(f"{heading(answer)}, by the course of play", found)
    return Listing(heading(answer), found, lambda: parameter_figures(replace(answer, families=(*families,))))


def corner_listing(answer: Correlated) -> Listing:
    """A case for each set of correlated payoffs."""
    game, cases = answer.game, []
    for when, corners in answer.sets:
        points = (joined(math(payoff, game.domain & when) for payoff in corner.image) for corner in corners)
        cases.append(Listed(when, [("corner", ("(", point, ")")) for point in points]))
    return Listing(f"The set of correlated {'costs' if game.costs else 'payoffs'}, case by case", cases)


def _mix(at: InformationSet, chances: Sequence[Formula], given: Region) -> Inline:
    if ONE in chances:
        return action(at.actions[chances.index(ONE)])
    return joined((action(label), " with ", math(p, given)) for label, p in zip(at.actions, chances) if p)
